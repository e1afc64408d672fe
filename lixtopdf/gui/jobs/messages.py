"""What passes between the window and its workers. Boxes are on the page as displayed."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from lixtopdf.induce.propose.aims import Group, Target
from lixtopdf.spatial.box import Box
from lixtopdf.spatial.tbrr import Relations


class Source(NamedTuple):
    """How to open a document."""

    path: str
    password: str | None = None


class Outline(NamedTuple):
    sizes: Sequence[tuple[float, float]]
    """The width and height of each page."""
    sha256: str


class Picture(NamedTuple):
    width: int
    height: int
    stride: int
    rgb: bytes


class Offers(NamedTuple):
    """What can be clicked on one page."""

    targets: Sequence[Target]
    groups: Sequence[Group]


class Layer(StrEnum):
    WORDS = "Words"
    LINES = "Lines"
    BLOCKS = "Blocks"
    ROLES = "Roles"
    RULINGS = "Rulings"
    TABLES = "Tables"
    ORDER = "Reading order"
    GRAPH = "TBRR graph"


class Shape(NamedTuple):
    box: Box
    label: str = ""
    colour: str = ""
    """As `#rrggbb`, where it is not the layer's own."""
    font_size: float = 0.0


class Arrow(NamedTuple):
    start: Box
    end: Box
    label: str = ""

    @classmethod
    def named(cls, start: Box, end: Box, relations: Relations) -> "Arrow":
        return cls(start, end, f"x {relations.x}, y {relations.y}")


@dataclass(frozen=True, slots=True)
class Drawing:
    """Things to draw over one page."""

    shapes: Sequence[Shape] = ()
    arrows: Sequence[Arrow] = ()


class Reasons(NamedTuple):
    """Why a value was taken: its landmarks and relations to draw, and the rule in words."""

    page: int
    drawing: Drawing
    words: str
