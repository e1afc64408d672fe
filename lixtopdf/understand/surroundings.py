"""What the pages around a page tell about it: the style of body text, and how words are spelt."""

import re
from collections import Counter
from functools import cached_property

from lixtopdf.layout.page import Page
from lixtopdf.layout.text import Style
from lixtopdf.pdf.words import RIGHT_TO_LEFT
from lixtopdf.understand import vocabulary
from lixtopdf.understand.rows import is_long

# A short phrase is more often a cell or label than body text, so its characters count this much.
_SHORT_WEIGHT = 0.1
# The largest size with this share of the commonest one's text is the body's: notes can outweigh it.
_RIVAL = 0.5
# Text in which fewer lines than this share end in a hyphen was set without breaking words.
_HYPHENATED = 0.025
# In lines: fewer do not show whether words are broken.
_ENOUGH_LINES = 40
# Monospaced type is the body's, and no sign of code, if it has this share of the text.
_TYPEWRITTEN = 0.85

_WORD = re.compile(rf"{vocabulary.LETTER}+(?:-{vocabulary.LETTER}+)*+(?![-‐\xad]\n)")
_BROKEN = re.compile(r"[^\W\d_][-‐\xad]\n")
_LETTER = re.compile(r"[^\W\d_]")


class Survey:
    """Counts over the text of one page."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.long_phrases = 0
        weights: dict[int, float] = {}
        styles: dict[int, Style] = {}
        for phrase in page.phrases:
            weight: float = len(phrase.text)
            if not is_long(phrase.text) or phrase.leader:
                weight *= _SHORT_WEIGHT
            else:
                self.long_phrases += 1
            key = id(phrase.style)
            styles[key] = phrase.style
            weights[key] = weights.get(key, 0) + weight
        self.styles = [(styles[key], weight) for key, weight in weights.items()]

    @cached_property
    def text(self) -> str:
        return "\n".join([phrase.text for phrase in self.page.phrases]) + "\n"

    @cached_property
    def words(self) -> Counter[str]:
        """Whole words and compounds, without those that a line's end breaks off."""
        return Counter(_WORD.findall(self.text))

    @cached_property
    def broken_lines(self) -> int:
        return len(_BROKEN.findall(self.text))


class Surroundings:
    """A page among its neighbours."""

    def __init__(self, own: Survey, others: list[Survey]) -> None:
        self.page = own.page
        self.neighbours = [survey.page for survey in others]
        self._surveys = [own, *others]
        self.body = _body_style([own, *self._surveys])
        weights = [(style.mono, weight) for s in self._surveys for style, weight in s.styles]
        mono = sum(weight for mono, weight in weights if mono)
        self.mono_is_code = mono < _TYPEWRITTEN * sum(weight for _, weight in weights)
        leftward = 0 if own.text.isascii() else len(RIGHT_TO_LEFT.findall(own.text))
        self.from_right = leftward > 0 and 2 * leftward > len(_LETTER.findall(own.text))

    def count(self, word: str) -> int:
        """Return how often a word is printed, as it is or with the other case of its initial."""
        forms = {word, word.lower(), word.capitalize()}
        return sum(self.count_exactly(form) for form in forms)

    def count_exactly(self, word: str) -> int:
        return sum(survey.words[word] for survey in self._surveys)

    def is_used_elsewhere(self, style: Style) -> bool:
        return any(own == style for survey in self._surveys[1:] for own, _ in survey.styles)

    def is_printed(self, text: str) -> bool:
        return any(text in survey.text for survey in self._surveys)

    @cached_property
    def ends_lines_in_spaces(self) -> bool:
        """Whether a space is drawn where a line breaks between words, so that its lack tells."""
        ends = [phrase.words[-1] for phrase in self.page.phrases if is_long(phrase.text)]
        return 4 * sum(word.spaced for word in ends) > len(ends)

    @cached_property
    def breaks_words(self) -> bool:
        """Whether the typesetter hyphenates, so that a hyphen at a line's end may be its own."""
        lines = sum(survey.long_phrases for survey in self._surveys)
        broken = sum(survey.broken_lines for survey in self._surveys)
        return lines < _ENOUGH_LINES or broken >= _HYPHENATED * lines


def _body_style(surveys: list[Survey]) -> Style:
    styles: dict[Style, float] = {}
    for survey in surveys:
        for style, weight in survey.styles:
            styles[style] = styles.get(style, 0) + weight
    mono = sum(weight for style, weight in styles.items() if style.mono)
    if mono < _TYPEWRITTEN * sum(styles.values()):
        styles = {style: weight for style, weight in styles.items() if not style.mono}
    if not styles:
        return Style("", surveys[0].page.body_size)
    most = max(styles.values())
    main = max(styles, key=styles.__getitem__)
    rivals = [s for s, weight in styles.items() if weight >= _RIVAL * most and s.bold <= main.bold]
    return max(rivals, key=lambda style: (round(style.size), styles[style]))
