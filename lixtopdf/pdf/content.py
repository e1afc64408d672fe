"""What is drawn on a page, before layout gives it any structure."""

from dataclasses import dataclass, field

from lixtopdf.pdf.words import Word
from lixtopdf.spatial.box import Box
from lixtopdf.spatial.frame import Frame


@dataclass(slots=True, eq=False)
class Ruling:
    """A straight line along an axis. It has no thickness: y0 equals y1, or x0 equals x1."""

    x0: float
    y0: float
    x1: float
    y1: float


@dataclass(slots=True, eq=False)
class Fill:
    """A filled rectangle that is too thick to be a ruling."""

    x0: float
    y0: float
    x1: float
    y1: float
    colour: int
    """0xRRGGBB."""


@dataclass(frozen=True, slots=True)
class Raster:
    """A picture with 8 bits a channel, RGB or grey, in rows of `stride` bytes."""

    width: int
    height: int
    stride: int
    samples: bytes = field(repr=False)
    scale: float
    """Pixels per point: less than was asked for where that would have been too many pixels."""


@dataclass(slots=True)
class Content:
    """The visible things on a page, in a frame in which most of its text is upright."""

    width: float
    height: float
    frame: Frame
    words: dict[int, list[Word]] = field(default_factory=dict)
    """By their turn, each list in drawing order and in the coordinates of `Frame.turned(turn)`.

    So far a word may be part of one, its characters run from left to right in any script, and
    `glued` says only that no space character was drawn before it.
    """
    horizontals: list[tuple[float, float, float]] = field(default_factory=list)
    """The y, x0 and x1 of each piece of ruling."""
    verticals: list[tuple[float, float, float]] = field(default_factory=list)
    """The x, y0 and y1 of each piece of ruling."""
    fills: list[Fill] = field(default_factory=list)
    curves: list[Box] = field(default_factory=list)
    pictures: list[Box] = field(default_factory=list)
    unread: list[Box] = field(default_factory=list)
    scanned: bool = False
    right_to_left: bool = False
    """Some of the text is in a script that runs from right to left."""
