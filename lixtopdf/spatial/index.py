"""Window queries, hit tests and the neighbour graph of a fixed set of boxes."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property
from typing import Generic, TypeVar

import numpy as np
import shapely
from rtree.index import Index as RTree

from lixtopdf.spatial.box import Boxed, area

T = TypeVar("T", bound=Boxed)


class Side(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    ABOVE = "above"
    BELOW = "below"


class Index(Generic[T]):
    """Finds things by where they are. Results keep the order in which the things were given."""

    def __init__(self, things: Iterable[T]) -> None:
        self.things = list(things)
        sides = [(t.x0, t.y0, t.x1, t.y1) for t in self.things]
        self._boxes = np.array(sides, float).reshape(-1, 4)

    def touching(self, window: Boxed) -> list[T]:
        """Return the things that have a point in common with the window."""
        found = self._windows.query(shapely.box(window.x0, window.y0, window.x1, window.y1))
        return [self.things[i] for i in sorted(found.tolist())]

    def at(self, x: float, y: float, reach: float = 0.0) -> T | None:
        """Return the smallest thing under a point, or else the nearest one within reach."""
        if not self.things:
            return None
        nearest = [self.things[i] for i in sorted(self._points.nearest((x, y, x, y), 1))]
        best = min(nearest, key=area)
        away = np.hypot(max(best.x0 - x, x - best.x1, 0), max(best.y0 - y, y - best.y1, 0))
        return best if away <= reach else None

    def neighbour(self, box: Boxed, side: Side) -> T | None:
        """Return the nearest thing that faces one side of the box, with its centre beyond it."""
        if not self.things:
            return None
        along = 0 if side in (Side.LEFT, Side.RIGHT) else 1
        across, forward = 1 - along, side in (Side.RIGHT, Side.BELOW)
        own = [box.x0, box.y0, box.x1, box.y1]
        edge = own[along + 2] if forward else own[along]
        beam = own.copy()
        beam[along], beam[along + 2] = (edge, self._extent) if forward else (-self._extent, edge)
        found = np.sort(self._windows.query(shapely.box(beam[0], beam[1], beam[2], beam[3])))
        boxes = self._boxes[found]
        start, end = boxes[:, along], boxes[:, along + 2]
        beyond = (start + end > 2 * edge) if forward else (start + end < 2 * edge)
        facing = (
            beyond & (boxes[:, across] < own[across + 2]) & (boxes[:, across + 2] > own[across])
        )
        if not facing.any():
            return None
        return self.things[int(found[facing][np.argmin((start if forward else -end)[facing])])]

    def neighbours(self, box: Boxed) -> dict[Side, T]:
        """Return the neighbour on each side that has one."""
        return {side: t for side in Side if (t := self.neighbour(box, side)) is not None}

    def graph(self) -> list[dict[Side, T]]:
        """Return the neighbours of every thing."""
        return [self.neighbours(thing) for thing in self.things]

    @cached_property
    def _extent(self) -> float:
        return float(np.abs(self._boxes).max())

    @cached_property
    def _windows(self) -> shapely.STRtree:
        return shapely.STRtree(np.asarray(shapely.box(*self._boxes.T)))

    @cached_property
    def _points(self) -> RTree:
        return RTree((i, box, None) for i, box in enumerate(self._boxes.tolist()))
