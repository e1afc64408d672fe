"""A table while it is being built."""

from dataclasses import dataclass

from lixtopdf.understand.tables.columns import Columns
from lixtopdf.understand.tables.pieces import Piece, Strip
from lixtopdf.understand.tables.rules import Mesh


@dataclass(slots=True, eq=False)
class Slot:
    """A cell's pieces, in reading order, and the rows and columns that it reaches, inclusive."""

    pieces: list[Piece]
    top: int
    bottom: int
    first: int
    last: int


@dataclass(slots=True)
class Draft:
    heading: list[Strip]
    body: list[Strip]
    columns: Columns
    mesh: Mesh
    slots: list[Slot]
    heading_rows: int
    row_count: int
