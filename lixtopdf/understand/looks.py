"""How prominently a heading is set."""

from typing import NamedTuple

from lixtopdf.understand.passages import Passage


class Look(NamedTuple):
    """How a heading is set. Of two looks, the greater one is the more prominent."""

    size: float
    bold: bool
    capitals: bool
    centred: bool
    upright: bool


def look_of(passage: Passage) -> Look:
    style, row = passage.style, passage.rows[0]
    size = max(word.style.size for word in row.words if word.style.size < 1.5 * style.size)
    capitals = passage.text.isupper() and sum(map(str.isupper, passage.text)) > 4
    return Look(round(size * 2) / 2, style.bold, capitals, passage.centred, not style.italic)
