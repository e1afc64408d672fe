"""The page view: what the pointer and the keys do on a page, and what is drawn over it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication, QPushButton

from lixtopdf.gui.jobs.messages import Arrow, Drawing, Layer, Offers, Shape
from lixtopdf.gui.model.marking import Marking
from lixtopdf.gui.model.review import Review
from lixtopdf.gui.model.session import Session, Spot
from lixtopdf.gui.views import theme
from lixtopdf.gui.views.painting import HANDLE, LAYER_COLOURS, Easel, handles, padded
from lixtopdf.gui.views.scroller import Scroller
from lixtopdf.induce.propose_types import Group
from lixtopdf.spatial.box import Box, around
from lixtopdf.spatial.tbrr import relate_boxes
from lixtopdf.wrapper.examples import Mark

REACH = 3.0
"""Pixels by which the pointer may miss a value."""

_Key, _Edge, _Cursor = Qt.Key, Qt.Edge, Qt.CursorShape
_ARROWS = {
    _Key.Key_Left: (-1, 0),
    _Key.Key_Right: (1, 0),
    _Key.Key_Up: (0, -1),
    _Key.Key_Down: (0, 1),
}


class Hit(NamedTuple):
    """What a click would take, or select if it is a value already."""

    page: int
    boxes: tuple[Box, ...]
    spot: Spot | None = None
    text: str = ""

    @property
    def marks(self) -> tuple[Mark, ...]:
        return tuple(Mark(self.page, box) for box in self.boxes)


@dataclass
class Drag:
    page: int
    start: QPointF
    """In the page's points."""
    grasped: tuple[Spot, Mark, Qt.Edge] | None
    box: Box | None = None
    """None until the pointer has moved far enough for a drag."""


class Canvas(Scroller):
    menu_wanted = Signal(QPoint, object)
    """Where on the screen, and the marks of the unmarked text there, if any."""

    def __init__(self, session: Session, marking: Marking, review: Review) -> None:
        super().__init__(session)
        self._marking, self._review = marking, review
        self._hover: Hit | None = None
        self._pointer: QPointF | None = None
        self._drag: Drag | None = None
        self._group: tuple[int, Group] | None = None
        self._blocks: list[tuple[int, Shape]] = []
        self._awaited: tuple[int, Box | None] | None = None
        self.take_all = QPushButton(self.viewport())
        self.take_all.setObjectName("primary")
        self.take_all.hide()
        self.take_all.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.take_all.setCursor(_Cursor.PointingHandCursor)
        self.take_all.clicked.connect(self.take_group)
        self.setAccessibleName("Page")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setMouseTracking(True)
        session.changed.connect(self._refresh)
        session.revealed.connect(self._reveal)
        session.library.switched.connect(self._forget)
        review.changed.connect(self.viewport().update)
        self.store.arrived.connect(self._refresh)
        self.moved.connect(self._refresh)

    def take_group(self) -> None:
        """Mark all fields of the table or block at the pointer, or else of the first in view."""
        groups = ((p, g) for p in self.visible_pages() for g in self._offers(p).groups)
        if chosen := self._group or next(groups, None):
            self._marking.take_group(Mark(chosen[0], chosen[1].box))
        else:
            self.session.complain("There is no table or block of labelled values on this page.")

    # The pointer

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton and self.page_count:
            page = self.page_under(event.position())
            start = self.point_on(page, event.position())
            self._drag = Drag(page, start, self._handle_at(event.position()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # The first click has marked or selected the value. A second must not do more.
        event.accept()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        if drag := self._drag:
            point = self.point_on(drag.page, event.position())
            moved = (point - drag.start).manhattanLength() * self.zoom
            if drag.box or moved >= QApplication.startDragDistance() / 2:
                drag.box = _dragged(drag, point)
        self._refresh()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag = self._drag, None
        if drag is None:
            return
        extend = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if drag.box and drag.grasped:
            spot, old, _ = drag.grasped
            self._marking.resize(spot, old, Mark(drag.page, drag.box))
        elif drag.box:
            self._marking.mark([Mark(drag.page, drag.box)], extend=extend, dragged=True)
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._choose_block(drag.page, drag.start)
        else:
            self._click(drag.page, drag.start, extend)
        self._refresh()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Leave:
            self._pointer = self._hover = self._group = None
            self._refresh()
        return super().viewportEvent(event)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self._refresh()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        hit = self._hover
        if event.reason() is QContextMenuEvent.Reason.Mouse and self.page_count:
            page = self.page_under(QPointF(event.pos()))
            hit = self._hit(page, self.point_on(page, QPointF(event.pos())))
        if hit and hit.spot:
            self._take(hit, extend=False)
        if hit:
            self.menu_wanted.emit(event.globalPos(), () if hit.spot else hit.marks)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = _Key(event.key())
        if key in _ARROWS and self.page_count:
            self._step(*_ARROWS[key])
        elif key in (_Key.Key_Return, _Key.Key_Enter, _Key.Key_Space) and self._hover:
            self._take(self._hover, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif key in (_Key.Key_Home, _Key.Key_End):
            self.go_to(1 if key is _Key.Key_Home else self.page_count)
        else:
            super().keyPressEvent(event)

    def _click(self, page: int, point: QPointF, extend: bool) -> None:
        if hit := self._hit(page, point):
            self._take(hit, extend)
        elif self.store.offers(page, lambda: True) is None:
            self._marking.click(page, point.x(), point.y(), extend=extend)
        elif not self._offers(page).targets:
            self.session.complain("This page has no text that can be read, so nothing to mark.")
        elif self.session.node or self.session.aim:
            self.session.select_node(None)
        else:
            self.session.complain("That is blank paper. Click on a value, or drag around one.")

    def _take(self, hit: Hit, extend: bool) -> None:
        if hit.spot and not (extend or self.session.aim or self.session.pointing):
            self.session.select(hit.spot.field, hit.marks[0])
        else:
            self._marking.mark(hit.marks, extend=extend)

    def _choose_block(self, page: int, point: QPointF) -> None:
        self.session.set_layer(Layer.BLOCKS, True)
        if (block := self._block_at(page, point)) is None:
            self._blocks = []
            return
        self._blocks = [*(b for b in self._blocks[-1:] if b[0] == page), (page, block)]
        if len(self._blocks) == 1:
            self.session.tell("Ctrl-click a second block to see how the two are related.")
        else:
            x, y = relate_boxes(self._blocks[0][1].box, block.box, block.font_size)
            self.session.tell(f"From left to right: A {x} B. From top to bottom: A {y} B.")

    def _step(self, dx: int, dy: int) -> None:
        """Move the keyboard's cursor to the nearest value in a direction."""
        self._pointer = None
        old = self._hover if self._hover and self._hover.page in self.visible_pages() else None
        origin = self.rect_of(old.page, old.boxes[0]) if old else QRectF(0, 0, 1, 1)
        dx, dy = (dx, dy) if old else (0, 1)

        def distance(page: int, box: Box) -> float:
            rect = self.rect_of(page, box)
            shift = rect.center() - origin.center()
            wide = max(0.0, rect.left() - origin.right(), origin.left() - rect.right())
            ahead = shift.x() * dx + shift.y() * dy
            aside = abs(shift.y()) * 20 if dx else wide * 2 + abs(shift.x()) / 20
            return ahead + aside if ahead > origin.height() / 2 else float("inf")

        shown = self.visible_pages()
        pages = range(max(1, shown[0] - 1), min(self.page_count, shown[-1] + 1) + 1)
        boxes = [(page, t.boxes[0]) for page in pages for t in self._offers(page).targets]
        best = min(boxes, key=lambda found: distance(*found), default=None)
        if best and distance(*best) < float("inf"):
            page, box = best
            self.reveal(page, box)
            centre = QPointF(box.x0 + box.x1, box.y0 + box.y1) * 0.5
            self._hover, self._group = self._hit(page, centre), self._group_at(page, centre)
            self.setAccessibleDescription(self._hover.text if self._hover else "")
        self._refresh()

    # What is where

    def _offers(self, page: int) -> Offers:
        return self.store.offers(page, partial(self._is_near, page)) or Offers((), ())

    def _overlay(self, page: int, layer: Layer) -> Drawing:
        return self.store.overlay(page, layer, partial(self._is_near, page)) or Drawing()

    def _is_near(self, page: int) -> bool:
        return any(abs(page - shown) <= 1 for shown in self.visible_pages())

    def _hit(self, page: int, point: QPointF) -> Hit | None:
        x, y = point.x(), point.y()
        directed = self.session.aim or self.session.pointing
        for reach in (0.0, REACH / self.zoom):
            for spot in () if directed else reversed(self.session.spots(page)):
                boxes = tuple(mark.box for mark in spot.marks if mark.page == page)
                if _within(boxes, x, y, reach):
                    text = spot.match.texts.get(spot.field, "") if spot.match else ""
                    return Hit(page, boxes, spot, f"{spot.field}: {text}")
            for target in self._offers(page).targets:
                if _within(target.boxes, x, y, reach):
                    return Hit(page, target.boxes, text=target.text)
        return None

    def _group_at(self, page: int, point: QPointF) -> tuple[int, Group] | None:
        for group in self._offers(page).groups:
            if _within([group.box], point.x(), point.y(), REACH / self.zoom):
                marked = (s for s in self.session.spots(page) if s.marks[0].page == page)
                taken = {s.field for s in marked if group.box.holds(*s.marks[0].box[:2])}
                return (page, group) if len(taken) < group.fields else None
        return None

    def _block_at(self, page: int, point: QPointF) -> Shape | None:
        blocks = self._overlay(page, Layer.BLOCKS).shapes
        return next((b for b in blocks if b.box.holds(point.x(), point.y())), None)

    def _handle_at(self, position: QPointF) -> tuple[Spot, Mark, Qt.Edge] | None:
        spot = self.session.spot
        if spot is None or spot.record.reject or self.session.aim:
            return None
        for mark in spot.marks:
            for edge, point in handles(self.rect_of(mark.page, mark.box)).items():
                if padded(QRectF(point, point), HANDLE).contains(position):
                    return spot, mark, edge
        return None

    def _reveal(self, page: int, box: Box | None) -> None:
        self._awaited = None if self.page_count else (page, box)
        self.reveal(page, box)

    def _forget(self) -> None:
        self._hover = self._drag = self._group = self._awaited = None
        self._blocks = []

    def _refresh(self) -> None:
        if self._awaited and self.page_count:
            self._reveal(*self._awaited)
        cursor = _Cursor.CrossCursor
        if self._pointer is not None and self.page_count:
            page = self.page_under(self._pointer)
            point = self.point_on(page, self._pointer)
            self._hover = self._hit(page, point)
            # The button stays while the pointer crosses the gap between it and its table.
            nearby = padded(QRectF(self.take_all.geometry()), 2 * REACH).contains(self._pointer)
            if not (nearby and self.take_all.isVisible()):
                self._group = self._group_at(page, point)
            if grasped := self._drag.grasped if self._drag else self._handle_at(self._pointer):
                upright = grasped[2] in (_Edge.LeftEdge, _Edge.RightEdge)
                cursor = _Cursor.SizeHorCursor if upright else _Cursor.SizeVerCursor
            elif self._hover:
                cursor = _Cursor.PointingHandCursor
        self.viewport().setCursor(cursor)
        self._place_button()
        self.viewport().update()

    def _place_button(self) -> None:
        idle = not (self._drag or self.session.aim or self.session.pointing)
        if self._group and self._group[0] <= self.page_count and idle:
            page, group = self._group
            what = "columns" if group.is_table else "values"
            self.take_all.setText(f"Take all {group.fields} {what}")
            self.take_all.adjustSize()
            rect, size = self.rect_of(page, group.box), self.take_all.size()
            left = min(rect.right() + 4, self.viewport().width()) - size.width()
            top = rect.top() - size.height() - 4
            self.take_all.move(round(max(0, left)), round(top))
            self.take_all.setVisible(top > -size.height() / 3)  # it never covers the table's values
        else:
            self.take_all.hide()

    # Painting

    def paint_page(self, painter: QPainter, page: int) -> None:
        session, entry = self.session, self.session.library.current
        if entry is None or self.store.stand_in(page) is None:
            return
        view = QRectF(self.viewport().rect())
        easel = Easel(painter, page, self.rect_of(page), self.zoom, view, self.font())
        self._offers(page)
        self._paint_layers(easel, page)
        easel.boxes(self._review.found_on(page), theme.FOUND, fill=0.5)
        spots, selected = session.spots(page), session.spot
        easel.spots(spots, self._colour, session.node.field if session.node else None)
        if entry.change:
            easel.boxes(entry.change.on(page), theme.INK, line=1, dashed=True)
        problems = entry.findings.problems if entry.findings else ()
        boxes = [problem.box for problem in problems if problem.page == page and problem.box]
        easel.boxes(boxes, theme.ALARM, line=1, fill=0.06, dashed=True, pad=3)
        if (focus := self._review.focus) and focus.page == page:
            easel.boxes([focus.box], theme.ALARM, line=2, pad=3)
        if selected:
            easel.keep_clear(easel.boxes_of(selected))
        if selected and selected.marked and selected.marks[0].page == page:
            easel.tag(selected.marks[0].box, selected.field, self._colour(selected.field))
        # Just after marking, the user is looking for the next value, which labels would hide.
        named = bool(selected and not selected.marked)
        easel.drawing(self._review.reasons_on(page), theme.LANDMARK, fill=0.1, labelled=named)
        if selected:
            easel.selection(selected, self._colour(selected.field))
        self._paint_pointer(easel, page)
        if Layer.ROLES in session.layers and page == self.visible_pages()[-1]:
            shapes = (s for p in self.visible_pages() for s in self._overlay(p, Layer.ROLES).shapes)
            easel.legend({shape.label: shape.colour for shape in shapes})

    def _paint_layers(self, easel: Easel, page: int) -> None:
        layers = self.session.layers
        for layer in sorted(layers - {Layer.GRAPH, Layer.ROLES}):
            easel.drawing(self._overlay(page, layer), QColor(LAYER_COLOURS[layer]))
        if Layer.ROLES in layers:
            for shape in self._overlay(page, Layer.ROLES).shapes:
                easel.boxes([shape.box], QColor(shape.colour), fill=0.15, line=1)
        if not layers & {Layer.BLOCKS, Layer.GRAPH}:
            return
        colour, graph = QColor(LAYER_COLOURS[Layer.GRAPH]), self._overlay(page, Layer.GRAPH)
        if Layer.GRAPH in layers:
            easel.boxes((shape.box for shape in graph.shapes), colour, line=1, pad=0.5)
            for arrow in graph.arrows:
                easel.arrow(arrow, theme.faded(colour, 0.45), labelled=False)
        chosen = [block for number, block in self._blocks if number == page]
        for block, letter in zip(chosen, "AB", strict=False):
            easel.boxes([block.box], colour, line=2, fill=0.1)
            easel.tag(block.box, letter, colour)
        if len(chosen) == 2:
            x, y = relate_boxes(chosen[0].box, chosen[1].box, chosen[1].font_size)
            easel.arrow(Arrow(chosen[0].box, chosen[1].box, f"x {x}, y {y}"), colour)
        elif self._pointer and (under := self._block_at(page, self.point_on(page, self._pointer))):
            easel.boxes([under.box], colour, line=2)
            for arrow in graph.arrows:
                if arrow.start == under.box:
                    easel.arrow(arrow, colour)

    def _paint_pointer(self, easel: Easel, page: int) -> None:
        if self._drag and self._drag.box:
            if self._drag.page == page:
                easel.boxes([self._drag.box], theme.POINTER, fill=0.12, line=1, pad=0)
            return
        if self._group and self._group[0] == page and self.take_all.isVisible():
            easel.boxes([self._group[1].box], theme.POINTER, line=1, dashed=True, pad=4)
        if (hit := self._hover) and hit.page == page:
            if hit.spot:
                easel.boxes(hit.boxes, self._colour(hit.spot.field), line=1)
                if hit.spot != self.session.spot:
                    easel.tag(around(hit.boxes), hit.spot.field, self._colour(hit.spot.field))
            else:
                easel.boxes(hit.boxes, theme.POINTER, fill=0.1, line=1)

    def _colour(self, name: str) -> QColor:
        return theme.field_colour(self.session.colours[name])


def _within(boxes: Sequence[Box], x: float, y: float, reach: float) -> bool:
    return any(
        x0 - reach <= x <= x1 + reach and y0 - reach <= y <= y1 + reach for x0, y0, x1, y1 in boxes
    )


def _dragged(drag: Drag, point: QPointF) -> Box:
    x0, y0, x1, y1 = drag.start.x(), drag.start.y(), point.x(), point.y()
    if drag.grasped:
        _, mark, edge = drag.grasped
        x0, y0, x1, y1 = mark.box
        x0 = point.x() if edge is _Edge.LeftEdge else x0
        x1 = point.x() if edge is _Edge.RightEdge else x1
        y0 = point.y() if edge is _Edge.TopEdge else y0
        y1 = point.y() if edge is _Edge.BottomEdge else y1
    return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
