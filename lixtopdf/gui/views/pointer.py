"""Where the mouse or the keyboard points on the pages, and what is there."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt

from lixtopdf.gui.jobs.messages import Layer, Shape
from lixtopdf.gui.model.spots import Spot
from lixtopdf.gui.views.painting import HANDLE, handles, padded
from lixtopdf.gui.views.scroller import Scroller
from lixtopdf.induce.propose.aims import Group
from lixtopdf.spatial.box import Box, grown
from lixtopdf.wrapper.examples import Mark

REACH = 3.0
"""Pixels by which the pointer may miss a value."""
OFF_LINE = 20
"""An arrow key goes this many times as far along a line or column as it strays from it."""

_Edge = Qt.Edge


class Hit(NamedTuple):
    """What a click would take, or select if it is a value already."""

    page: int
    boxes: tuple[Box, ...]
    spot: Spot | None = None
    text: str = ""

    @property
    def marks(self) -> tuple[Mark, ...]:
        return tuple(Mark(self.page, box) for box in self.boxes)


class Handle(NamedTuple):
    """One edge of the selected value."""

    spot: Spot
    mark: Mark
    edge: Qt.Edge


@dataclass(eq=False)
class Drag:
    page: int
    start: QPointF
    """In the page's points."""
    handle: Handle | None
    box: Box | None = None
    """None until the pointer has moved far enough for a drag."""
    text: Box | None = None
    """Around the characters that letting go would take."""

    def extend_to(self, point: QPointF) -> None:
        x0, y0, x1, y1 = self.start.x(), self.start.y(), point.x(), point.y()
        if self.handle:
            edge, box = self.handle.edge, self.handle.mark.box
            x0 = point.x() if edge is _Edge.LeftEdge else box.x0
            x1 = point.x() if edge is _Edge.RightEdge else box.x1
            y0 = point.y() if edge is _Edge.TopEdge else box.y0
            y1 = point.y() if edge is _Edge.BottomEdge else box.y1
        self.box = Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


class Pointer:
    """Positions are in the viewport's pixels, and points in those of a page."""

    def __init__(self, view: Scroller) -> None:
        self._view, self._session = view, view.session
        self.position: QPointF | None = None
        """The mouse's, unless it is elsewhere or the keyboard has taken over."""
        self.hit: Hit | None = None
        self.group: tuple[int, Group] | None = None
        self.drag: Drag | None = None
        self.blocks: list[tuple[int, Shape]] = []
        """The one or two blocks that were chosen for their relation, with their page."""

    def forget(self) -> None:
        self.hit = self.group = self.drag = None
        self.blocks = []

    def rest_on(self, page: int, point: QPointF, *, keep_group: bool = False) -> None:
        self.hit = self.hit_at(page, point)
        if not (keep_group and self.group and self._has_untaken(*self.group)):
            self.group = self._group_at(page, point)

    def step(self, dx: int, dy: int) -> None:
        """Move the keyboard's cursor to the nearest value in a direction."""
        view, self.position = self._view, None
        shown = view.visible_pages()
        old = self.hit if self.hit and self.hit.page in shown else None
        origin = view.rect_of(old.page, old.boxes[0]) if old else QRectF(0, 0, 1, 1)
        dx, dy = (dx, dy) if old else (0, 1)

        def distance(mark: Mark) -> float:
            rect = view.rect_of(mark.page, mark.box)
            shift = rect.center() - origin.center()
            wide = max(0.0, rect.left() - origin.right(), origin.left() - rect.right())
            ahead = shift.x() * dx + shift.y() * dy
            aside = abs(shift.y()) * OFF_LINE if dx else wide * 2 + abs(shift.x()) / OFF_LINE
            return ahead + aside if ahead > origin.height() / 2 else math.inf

        pages = range(max(1, shown[0] - 1), min(view.page_count, shown[-1] + 1) + 1)
        marks = (Mark(page, t.boxes[0]) for page in pages for t in view.offers(page).targets)
        best = min(marks, key=distance, default=None)
        if best and distance(best) < math.inf:
            x0, y0, x1, y1 = best.box
            view.reveal(best.page, best.box)
            self.rest_on(best.page, QPointF((x0 + x1) / 2, (y0 + y1) / 2))

    def hit_at(self, page: int, point: QPointF) -> Hit | None:
        spots = [] if self._session.is_armed else self._session.spots(page)
        for reach in (0.0, REACH / self._view.zoom):
            for spot in reversed(spots):
                boxes = tuple(mark.box for mark in spot.marks if mark.page == page)
                if _within(boxes, point, reach):
                    return Hit(page, boxes, spot, f"{spot.field}: {spot.text}")
            for target in self._view.offers(page).targets:
                if _within(target.boxes, point, reach):
                    return Hit(page, target.boxes, text=target.text)
        return None

    def block_at(self, page: int, point: QPointF) -> Shape | None:
        blocks = self._view.overlay(page, Layer.BLOCKS).shapes
        return next((block for block in blocks if _within([block.box], point, 0)), None)

    def problems_at(self, page: int, point: QPointF) -> list[str]:
        entry, reach = self._session.library.current, REACH / self._view.zoom
        problems = entry.findings.problems_on(page) if entry and entry.findings else ()
        return [p.message for p in problems if p.box and _within([p.box], point, reach)]

    def handle_at(self, position: QPointF) -> Handle | None:
        spot = self._session.spot
        if spot is None or spot.record.reject or self._session.is_armed:
            return None
        for mark in spot.marks:
            for edge, point in handles(self._view.rect_of(mark.page, mark.box)).items():
                if padded(QRectF(point, point), HANDLE + 1).contains(position):
                    return Handle(spot, mark, edge)
        return None

    def _group_at(self, page: int, point: QPointF) -> tuple[int, Group] | None:
        for group in self._view.offers(page).groups:
            if _within([group.box], point, REACH / self._view.zoom):
                return (page, group) if self._has_untaken(page, group) else None
        return None

    def _has_untaken(self, page: int, group: Group) -> bool:
        room, spots = grown(group.box, 1), self._session.spots(page)
        taken = {s.field for s in spots if room.holds(*s.marks[0].box[:2])}
        return len(taken) < group.fields


def _within(boxes: Sequence[Box], point: QPointF, reach: float) -> bool:
    x, y = point.x(), point.y()
    return any(
        x0 - reach <= x <= x1 + reach and y0 - reach <= y <= y1 + reach for x0, y0, x1, y1 in boxes
    )
