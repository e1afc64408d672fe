"""Tells the template's wording from the sample's data, which a wrapper must not store."""

import re
from functools import cached_property

from lixtopdf.concepts.ontology import builtin
from lixtopdf.concepts.text import fold
from lixtopdf.extract.passages import ENUMERATOR
from lixtopdf.extract.sheets import Book, Sheet
from lixtopdf.extract.texts import MORE, broad_kind, core, occurrences, starts_with_value
from lixtopdf.induce.sample import Sample, overlap
from lixtopdf.layout.text import Phrase, Style

CERTAIN, LIKELY, POSSIBLE = 1.0, 0.8, 0.5
# No label is longer, in words and in characters.
_WORDS, _CHARACTERS = 8, 60
# In characters: after so long a label, what follows in brackets is an aside, which may vary.
_ASIDE = 14
# In words: the longest label inside running text, before a value and after one.
_LEADING, _TRAILING = 4, 3
# As ratios of font sizes: the smallest and the largest that a label is, against its value.
_SMALLEST, _LARGEST = 0.5, 1.25
# In points: how exactly texts line up on the left.
_FLUSH = 1.0
# In texts: how far along a column or a row other labels are looked for.
_IN_LINE = 3
# In labels: by how many an unmarked document is known to be of the sample's family.
_COMPARED = 20
_HEAD = re.compile(r"[^:：]{2,40}[:：](?!\d\d|//)")
_BEFORE_FIGURES = re.compile(r"(?:[^\s\d]+\s+)+(?=\S*\d)|[^\x00-\u2fff\d]{2,}(?=\d)")
# A figure that numbers a box, a line or a column is short.
_LONG_FIGURE = re.compile(r"\d{4}|\d[.,/:-]\d")
_RUN = re.compile(r"(\S)\1{3,}")
_FIGURES_ALONE = re.compile(r"\S*\d\S*")


def concept_of(label: str) -> str:
    """Return the built-in kind of label that a text is, if any."""
    return next(iter(builtin().labels_of(core(label))), "")


def wording_of(text: str) -> str:
    """Return the part of a text that can be a label. An ellipsis stands for the rest."""
    text = text.strip()
    if (aside := text.find(" (")) > _ASIDE and not text.endswith(":"):
        text = text[:aside] + MORE
    if any(map(str.isdigit, text)) and (dates := builtin().find("calendar", text)):
        text = text[: dates[0][0]].rstrip() + MORE
    head = _HEAD.match(text)
    if head and head.end() < len(text.rstrip(MORE)) and not _LONG_FIGURE.search(head[0]):
        text = head[0] + MORE
    elif _LONG_FIGURE.search(text) or "%" in text or "@" in text:
        if lead := _BEFORE_FIGURES.match(text):
            text = lead[0].rstrip() + MORE
        elif any(map(str.isdecimal, text)):
            return ""
    words = text.split()
    if len(words) > _WORDS or len(text) > _CHARACTERS or "\ufffd" in text:
        return ""
    return text if any(map(str.isalpha, text)) and broad_kind(text) in ("text", "code") else ""


def last_words(text: str) -> list[str]:
    """Return the labels that a text may end in, the fullest first."""
    tail = _FIGURES_ALONE.split(text.rstrip())[-1] if text.isascii() else re.split(r"\d", text)[-1]
    # An earlier colon ends an earlier label.
    body = re.split(r"(?:[:：;|]|(?<=\w{4})\.) (?=.*\w)", tail)[-1].split()
    found = [" ".join(body[-n:]) for n in range(min(len(body), _LEADING), 0, -1)]
    return [label for label in found if _is_whole(label)]


def shortened(signs: str) -> str:
    """Return signs without most of a long run, which fills whatever room there is."""
    return _RUN.sub(r"\1\1\1", signs)


def _is_whole(label: str) -> bool:
    """Whether some words can be a label, and are not the end of an aside."""
    paired = label.count(")") <= label.count("(") or ENUMERATOR.fullmatch(label)
    return bool(paired) and label[0].isalnum() and any(map(str.isalpha, label))


def first_words(text: str) -> list[str]:
    """Return the labels that a text may start with, the fullest first."""
    body = re.split(r"\d", text.lstrip(" )]-–,;|/"))[0].split()
    body = body[: next((i + 1 for i, word in enumerate(body) if word.endswith(":")), len(body))]
    found = [" ".join(body[:n]) for n in range(min(len(body), _TRAILING), 0, -1)]
    return [label for label in found if any(map(str.isalpha, label))]


class Wording:
    """Judges whether texts of the sample are labels."""

    def __init__(self, sample: Sample) -> None:
        self._sample = sample
        self._values = {fold(piece.text) for value in sample.marked() for _, piece in value.pieces}

    def likelihood(self, label: str, sheet: Sheet, phrase: Phrase, value: Phrase | None) -> float:
        """Return how sure it is that a label, which a phrase holds, is part of the template.

        The value is the marked text that the phrase stands next to, if it does.
        """
        if not fold(core(label)) or self.is_value(label) or self.is_marked(sheet, phrase, label):
            return 0.0
        if self._kin and any(_has(book, label) for book in self._kin):
            return CERTAIN
        if is_plain_label(label):
            return CERTAIN
        if self._kin or _follows_label(sheet, phrase):
            return 0.0
        style = phrase.words[0].style
        if value is None:
            return LIKELY if style in self._label_styles else 0.0
        if _stands_out(style, value.style) or style in self._label_styles:
            return LIKELY
        return POSSIBLE if starts_with_value(value.text) or _among_labels(sheet, phrase) else 0.0

    def is_value(self, label: str) -> bool:
        """Whether a text is the same as one that was marked."""
        return fold(core(label)) in self._values

    def is_title(self, sheet: Sheet, phrase: Phrase) -> bool:
        """Whether a text heads a part of a form: it is bold, and others like it stand in line."""
        label = wording_of(phrase.text)
        if not phrase.style.bold or label != phrase.text or self.is_value(label):
            return False
        if phrase.style in self._value_styles:
            return False
        return is_plain_label(label) or any(
            other.style == phrase.style and abs(other.x0 - phrase.x0) < _FLUSH
            for other in sheet.phrases
            if other is not phrase
        )

    def is_marked(self, sheet: Sheet, phrase: Phrase, label: str) -> bool:
        """Whether a phrase has a label only inside a marked value."""
        rest = phrase.text
        for value in self._sample.marked():
            for home, piece in value.pieces:
                if home is sheet and overlap(piece, phrase):
                    rest = rest.replace(piece.text, "\0", 1)
        return not any(occurrences(label, rest))

    @cached_property
    def plain_labels(self) -> dict[str, Phrase]:
        """The texts on the marked pages that are labels by their wording alone."""
        found: dict[str, Phrase] = {}
        for sheet in dict.fromkeys(value.sheet for value in self._sample.marked()):
            for phrase in sheet.phrases:
                label = wording_of(phrase.text) if broad_kind(phrase.text) == "text" else ""
                if label and is_plain_label(label) and fold(label) not in self._values:
                    found.setdefault(label, phrase)
        return found

    @cached_property
    def _label_styles(self) -> set[Style]:
        """Styles that plain labels have, and no marked value."""
        # A label that runs on into its value in one style says nothing about that style.
        styles = {
            phrase.words[0].style
            for label, phrase in self.plain_labels.items()
            if not label.endswith(MORE) or phrase.words[0].style != phrase.words[-1].style
        }
        return styles - self._value_styles

    @cached_property
    def _value_styles(self) -> set[Style]:
        return {piece.style for value in self._sample.marked() for _, piece in value.pieces}

    @cached_property
    def _kin(self) -> list[Book]:
        """The unmarked documents that are of the sample's family, and no copies of it."""
        labels = list(self.plain_labels)[:_COMPARED]
        own = {book.document.sha256 for book in self._sample.books}
        return [
            book
            for book in self._sample.others
            if book.document.sha256 not in own
            if labels and 2 * sum(_has(book, label) for label in labels) >= len(labels)
        ]


def is_plain_label(label: str) -> bool:
    """Whether a text is a label by its wording alone."""
    if label.rstrip(MORE).endswith((":", "：", "#")) or ENUMERATOR.fullmatch(label):
        return True
    return bool(concept_of(label))


def _follows_label(sheet: Sheet, phrase: Phrase) -> bool:
    """Whether a text is the value of an entry that nobody marked."""
    left = sheet.beside(phrase, "left")
    return left is not None and left.text.endswith((":", "："))


def _has(book: Book, label: str) -> bool:
    return any(book.sheet(number).find(label) for number in book.numbers)


def _stands_out(label: Style, value: Style) -> bool:
    return _SMALLEST * value.size <= label.size <= _LARGEST * value.size and label != value


def _among_labels(sheet: Sheet, phrase: Phrase) -> bool:
    """Whether a text stands in a column, or a row, of labels."""
    for side in ("above", "below", "left", "right"):
        other = phrase
        for _ in range(_IN_LINE):
            if (following := sheet.beside(other, side)) is None:
                break
            other = following
            flush = side in ("left", "right") or abs(other.x0 - phrase.x0) < _FLUSH
            if flush and other.style == phrase.style and is_plain_label(other.text):
                return True
    return False
