"""Words and their styles, as a file draws them and as layout hands them on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Protocol

# A word's box, in font sizes from its baseline. Fonts' own figures differ wildly.
ASCENT = 0.8
DESCENT = 0.2
# In font sizes: wider than kerning, narrower than the spaces of tightly set text.
SPACE = 0.14
# In font sizes: two strings that overlap by more than any kerning were not drawn as one.
KERNING = 0.2
# In font sizes: how far a copy that is drawn for boldness or shadow lies from its original.
OVERPRINT = 0.12
# OCR's confidence, from 0 to 1, below which a person should check a word.
DOUBTFUL = 0.8

RIGHT_TO_LEFT = re.compile("[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


@dataclass(frozen=True, slots=True)
class Style:
    font: str
    """The family, without a subset prefix, weight or slant."""
    size: float
    bold: bool = False
    italic: bool = False
    mono: bool = False
    colour: int = 0
    """0xRRGGBB."""


@lru_cache(maxsize=4096)
def interned(style: Style) -> Style:
    """Return the one object that stands for all equal styles in use."""
    return style


class Source(Protocol):
    """Where a word came from. It is asked for the places of characters only if they are needed."""

    def edges(self, word: "Word") -> Sequence[float]:
        """Return the boundaries of the word's characters along its baseline."""


@dataclass(slots=True, eq=False)
class Word:
    """Characters of one style, with no space among them."""

    x0: float
    y0: float
    x1: float
    y1: float
    text: str
    style: Style
    baseline: float
    """A y, or an x if the word is turned by 90 or 270 degrees."""
    source: Source = field(repr=False)
    glued: bool = False
    """There is no space between it and the word to its left."""
    turn: int = 0
    """Degrees clockwise: 90 reads downwards and 270 upwards."""
    spaced: bool = False
    """It ends a string, and a space character was drawn after it. Of use at the end of a line."""
    raised: bool = False
    """It is a superscript, such as a footnote's mark."""
    leader: bool = False
    """It is a row of dots or underscores that leads the eye."""
    confidence: float = 1.0
    """From 0 to 1. Only OCR gives less than 1."""

    @property
    def doubtful(self) -> bool:
        return self.confidence < DOUBTFUL


@dataclass(frozen=True, slots=True)
class Known:
    """The source of a word whose characters' places are at hand."""

    places: Sequence[float]

    def edges(self, word: Word) -> Sequence[float]:
        return self.places


def even_edges(start: float, end: float, characters: int) -> list[float]:
    return [start + (end - start) * i / characters for i in range(characters + 1)]


def word_at(text: str, edges: Sequence[float], baseline: float, style: Style) -> Word:
    """Return an upright word with these boundaries between its characters."""
    top, bottom = baseline - ASCENT * style.size, baseline + DESCENT * style.size
    return Word(min(edges), top, max(edges), bottom, text, style, baseline, Known(edges))
