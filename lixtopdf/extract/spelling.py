"""Spells a heading out of a page's words, over spaces and line breaks."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from lixtopdf.concepts.text import fold
from lixtopdf.extract.frames import is_seam
from lixtopdf.extract.sheets import Sheet
from lixtopdf.layout.text import Phrase, Word
from lixtopdf.spatial.box import Box
from lixtopdf.wrapper.model import Column, Group

# In font sizes: the widest space, and the greatest line pitch, inside one heading.
_SPACE, _PITCH = 2.5, 1.9

_DIGITS = re.compile(r"\d+")

Heading = Column | Group


@dataclass(slots=True, eq=False)
class Found:
    """A heading on the page."""

    words: list[Word]
    box: Box
    partial: bool = False
    """It is only a part of a longer heading."""

    @property
    def middle(self) -> float:
        return (self.box.x0 + self.box.x1) / 2


@lru_cache(maxsize=16384)
def key_of(text: str) -> str:
    """Figures in a heading may change between documents, so any stands for any other."""
    return _DIGITS.sub("0", fold(text)) or text.replace(" ", "")


def whole_key(text: str) -> str:
    return "".join(key_of(word) for word in text.split() if fold(word)) or key_of(text)


def middle_of(heading: Heading) -> float:
    return sum(heading.heading_at or ()) / 2


def spelt(sheet: Sheet, words: list[Word], rest: str) -> list[Word] | None:
    """Extend a heading's first words, along the line or onto the next, until it is complete."""
    if not rest:
        return words
    last = words[-1]
    size = last.style.size
    x0, x1 = min([w.x0 for w in words]) - size, max([w.x1 for w in words]) + size
    near: list[Word] = []
    for line in sheet.between(last.baseline - size / 2, last.baseline + _PITCH * size):
        if line.baseline < last.baseline + size / 2:
            left, right = last.x0 - _SPACE * size, last.x1 + _SPACE * size
        else:
            left, right = x0 - 3 * size, x1 + 3 * size
        for word in line.words:
            if word.x1 > left:
                if word.x0 >= right:
                    break
                near.append(word)
    fitting = [w for w in near if rest.startswith(key_of(w.text)) and w not in words]
    # Punctuation that stands alone, as in "State / Territory", is not in the key.
    fitting += [
        w for w in near if 0 <= w.x0 - last.x1 < size and not fold(w.text) and w not in words
    ]

    def remoteness(word: Word) -> tuple[bool, float]:
        """A heading goes on along its line if it can."""
        follows = abs(word.baseline - last.baseline) < size / 2 and 0 <= word.x0 - last.x1 < size
        return not follows, abs(word.x0 + word.x1 - last.x0 - last.x1)

    for word in sorted(fitting, key=remoteness)[:3]:
        if whole := spelt(
            sheet, [*words, word], rest[len(key_of(word.text)) if fold(word.text) else 0 :]
        ):
            return whole
    return None


def is_partial(sheet: Sheet, place: Found, known: set[Word]) -> bool:
    """Whether words of no known heading run on into a heading's first word, or from its last."""
    for phrase in () if place.words[0].turn else phrases_in(sheet, place.box):
        for before, word in pairwise(phrase.words):
            outside = word if before in place.words else before if word in place.words else None
            unknown = outside and outside not in known and fold(outside.text) and not outside.raised
            if unknown and not is_seam(before, word):
                return True
    return False


def phrases_in(sheet: Sheet, box: Box) -> list[Phrase]:
    lines = sheet.between(box.y0, box.y1 + 1)
    return [p for line in lines for p in line.phrases if p.x1 > box.x0 and p.x0 < box.x1]
