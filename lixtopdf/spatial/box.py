"""Rectangles, in points from the top left corner of a page."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple, Protocol


class Boxed(Protocol):
    """Anything that has a rectangle: a box, a word, a phrase, a block."""

    @property
    def x0(self) -> float: ...
    @property
    def y0(self) -> float: ...
    @property
    def x1(self) -> float: ...
    @property
    def y1(self) -> float: ...


class Box(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    def holds(self, x: float, y: float) -> bool:
        return self.x0 <= x <= self.x1 and self.y0 <= y <= self.y1


box_of: Callable[[tuple[float, float, float, float]], Box] = partial(tuple.__new__, Box)
"""Makes a box of four edges in half the time of `Box`, where there is one for each value."""


def around(things: Iterable[Boxed]) -> Box:
    """Return the smallest box that holds all the things, of which there is at least one."""
    first, *others = things
    x0, y0, x1, y1 = first.x0, first.y0, first.x1, first.y1
    # Comparing takes a third as long as calling min and max.
    for thing in others:
        if thing.x0 < x0:
            x0 = thing.x0
        if thing.y0 < y0:
            y0 = thing.y0
        if thing.x1 > x1:
            x1 = thing.x1
        if thing.y1 > y1:
            y1 = thing.y1
    return box_of((x0, y0, x1, y1))


def shared(a: Boxed, b: Boxed) -> Box | None:
    """Return the box that two things have in common, if they touch."""
    box = Box(max(a.x0, b.x0), max(a.y0, b.y0), min(a.x1, b.x1), min(a.y1, b.y1))
    return box if box.x0 <= box.x1 and box.y0 <= box.y1 else None


def grown(thing: Boxed, by: float) -> Box:
    return Box(thing.x0 - by, thing.y0 - by, thing.x1 + by, thing.y1 + by)


def touch(a: Boxed, b: Boxed) -> bool:
    return a.x0 <= b.x1 and b.x0 <= a.x1 and a.y0 <= b.y1 and b.y0 <= a.y1


def area(thing: Boxed) -> float:
    return (thing.x1 - thing.x0) * (thing.y1 - thing.y0)


def overlap(a: Boxed, b: Boxed) -> tuple[float, float]:
    """Return the width and the height that two things have in common. A gap is negative."""
    return min(a.x1, b.x1) - max(a.x0, b.x0), min(a.y1, b.y1) - max(a.y0, b.y0)


def shared_area(a: Boxed, b: Boxed) -> float:
    width, height = overlap(a, b)
    return width * height if width > 0 and height > 0 else 0.0
