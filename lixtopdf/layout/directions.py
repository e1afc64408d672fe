"""Text that does not run from left to right: other scripts, and turned text."""

import re
import unicodedata
from dataclasses import replace

from lixtopdf.layout.text import Line, Phrase, Word, edges, text_of
from lixtopdf.pdf.words import RIGHT_TO_LEFT, Known, even_edges
from lixtopdf.spatial.frame import Frame

_PRESENTATION_FORMS = re.compile("[\ufb1d-\ufdff\ufe70-\ufefc]+")
# Numbers and Latin words keep their order inside a word that is read from the right.
_KEEPS_ORDER = re.compile(r"\d+(?:[.,:/٫٬]\d+)*|[A-Za-z]+|.", re.DOTALL)


def put_in_reading_order(lines: list[Line]) -> None:
    """Turn round the characters of words that are read from the right."""
    for line in lines:
        for phrase in line.phrases:
            if RIGHT_TO_LEFT.search(phrase.text):
                for word in phrase.words:
                    if RIGHT_TO_LEFT.search(word.text):
                        _reverse(word)
                phrase.text = text_of(phrase.words)


def _reverse(word: Word) -> None:
    text = "".join(reversed(_KEEPS_ORDER.findall(word.text)))
    text = _PRESENTATION_FORMS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    same_length = len(text) == len(word.text)
    places = edges(word)[::-1] if same_length else even_edges(word.x1, word.x0, len(text))
    word.text, word.source = text, Known(places)


def turned(phrase: Phrase, turn: int) -> Phrase:
    """Return a phrase that was built in its own frame as it stands on the page."""
    frame = Frame.turned(turn)
    words = [_turned_word(word, turn, frame) for word in phrase.words]
    baseline = words[0].baseline
    return Phrase(*frame.outward(phrase), phrase.text, words, phrase.style, baseline)


def _turned_word(word: Word, turn: int, frame: Frame) -> Word:
    x0, y0, x1, y1 = frame.outward(word)
    points = [
        (x * frame.cos - word.baseline * frame.sin, x * frame.sin + word.baseline * frame.cos)
        for x in edges(word)
    ]
    along = 1 if turn % 180 == 90 else 0
    source, baseline = Known([point[along] for point in points]), points[0][1 - along]
    return replace(word, x0=x0, y0=y0, x1=x1, y1=y1, baseline=baseline, source=source, turn=turn)
