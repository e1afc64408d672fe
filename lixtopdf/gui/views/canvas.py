"""The page view: what the mouse and the keys do on a page."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication, QPushButton, QToolTip

from lixtopdf.gui.jobs.messages import Layer
from lixtopdf.gui.model.marking import Marking
from lixtopdf.gui.model.review import Review
from lixtopdf.gui.model.session import Session
from lixtopdf.gui.views.annotations import Annotations
from lixtopdf.gui.views.painting import padded
from lixtopdf.gui.views.placing import beside, least_hiding
from lixtopdf.gui.views.pointer import Drag, Hit, Pointer
from lixtopdf.gui.views.scroller import Scroller
from lixtopdf.gui.views.widgets import tip
from lixtopdf.spatial.box import Box
from lixtopdf.spatial.tbrr import relate_boxes
from lixtopdf.wrapper.examples import Mark

BUTTON_GAP = 4
"""Pixels between a table and its button."""

_Key, _Cursor, _Modifier = Qt.Key, Qt.CursorShape, Qt.KeyboardModifier
_ARROWS = {
    _Key.Key_Left: (-1, 0),
    _Key.Key_Right: (1, 0),
    _Key.Key_Up: (0, -1),
    _Key.Key_Down: (0, 1),
}


class Canvas(Scroller):
    menu_wanted = Signal(QPoint, object)
    """Where on the screen, and the marks of the unmarked text there, if any."""

    def __init__(self, session: Session, marking: Marking, review: Review) -> None:
        super().__init__(session)
        self._marking = marking
        self.pointer = Pointer(self)
        self._annotations = Annotations(self, self.pointer, review)
        self._button_for: object = None
        self.take_all = QPushButton(self.viewport())
        self.take_all.setObjectName("primary")
        self.take_all.hide()
        self.take_all.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.take_all.setCursor(_Cursor.PointingHandCursor)
        self.take_all.clicked.connect(self.take_group)
        self.setAccessibleName("Page")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setMouseTracking(True)
        review.changed.connect(self.viewport().update)
        for signal in (session.changed, session.pages.arrived, self.moved):
            signal.connect(self._refresh)

    def take_group(self) -> None:
        """Mark all fields of the table or block at the pointer, or else of the first in view."""
        groups = ((p, g) for p in self.visible_pages() for g in self.offers(p).groups)
        if chosen := self.pointer.group or next(groups, None):
            self._marking.take_group(Mark(chosen[0], chosen[1].box))
        else:
            self.session.complain("There is no table or block of labelled values on this page.")

    def paint_page(self, painter: QPainter, page: int) -> None:
        self._annotations.paint(painter, page)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton and self.page_count:
            handle = self.pointer.handle_at(event.position())
            self.pointer.drag = Drag(*self.place_of(event.position()), handle)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # The first click has marked or selected the value. A second must not do more.
        event.accept()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointer.position = event.position()
        if drag := self.pointer.drag:
            point = self.point_on(drag.page, event.position())
            moved = (point - drag.start).manhattanLength() * self.zoom
            # A handle is dragged at once, since a full stop is only a few pixels wide.
            if drag.box or moved >= (1 if drag.handle else QApplication.startDragDistance() / 2):
                drag.extend_to(point)
                self._light_text(drag)
        self._refresh()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self.pointer.drag = self.pointer.drag, None
        if drag is None:
            return
        extend = bool(event.modifiers() & _Modifier.ShiftModifier)
        if drag.box and drag.handle:
            self._marking.resize(drag.handle.spot, drag.handle.mark, Mark(drag.page, drag.box))
        elif drag.box:
            self._marking.mark([Mark(drag.page, drag.box)], extend=extend, dragged=True)
        elif event.modifiers() & _Modifier.ControlModifier:
            self._choose_block(drag.page, drag.start)
        else:
            self._click(drag.page, drag.start, extend)
        self._refresh()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Leave:
            self.pointer.position = self.pointer.hit = self.pointer.group = None
            self._refresh()
        elif isinstance(event, QHelpEvent) and self.page_count:
            messages = self.pointer.problems_at(*self.place_of(QPointF(event.pos())))
            QToolTip.showText(event.globalPos(), tip("\n".join(messages)) if messages else "", self)
            return True
        return super().viewportEvent(event)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self._refresh()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        hit = self.pointer.hit
        if event.reason() is QContextMenuEvent.Reason.Mouse and self.page_count:
            hit = self.pointer.hit_at(*self.place_of(QPointF(event.pos())))
        if hit and hit.spot:
            self._take(hit, extend=False)
        if hit:
            self.menu_wanted.emit(event.globalPos(), () if hit.spot else hit.marks)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, pointer = _Key(event.key()), self.pointer
        if key in _ARROWS and self.page_count:
            pointer.step(*_ARROWS[key])
            self.setAccessibleDescription(pointer.hit.text if pointer.hit else "")
            self._refresh()
        elif key in (_Key.Key_Return, _Key.Key_Enter, _Key.Key_Space) and pointer.hit:
            self._take(pointer.hit, bool(event.modifiers() & _Modifier.ShiftModifier))
        elif key in (_Key.Key_Home, _Key.Key_End):
            self.go_to(1 if key is _Key.Key_Home else self.page_count)
        else:
            super().keyPressEvent(event)

    def _switch(self) -> None:
        self.pointer.forget()
        super()._switch()

    def _click(self, page: int, point: QPointF, extend: bool) -> None:
        offers = self.session.pages.offers(page, lambda: True)
        if hit := self.pointer.hit_at(page, point):
            self._take(hit, extend)
        elif offers and not offers.targets:
            self.session.complain("This page has no text that can be read, so nothing to mark.")
        elif offers and (self.session.node or self.session.aim):
            self.session.select_node(None)
        else:
            self._marking.click(page, point.x(), point.y(), extend=extend)

    def _take(self, hit: Hit, extend: bool) -> None:
        if hit.spot and not (extend or self.session.is_armed):
            self.session.select(hit.spot.field, hit.marks[0])
        else:
            self._marking.mark(hit.marks, extend=extend)

    def _choose_block(self, page: int, point: QPointF) -> None:
        pointer = self.pointer
        self.session.set_layer(Layer.BLOCKS, True)
        if (block := pointer.block_at(page, point)) is None:
            pointer.blocks = []
            return
        pointer.blocks = [*(b for b in pointer.blocks[-1:] if b[0] == page), (page, block)]
        if len(pointer.blocks) == 1:
            self.session.tell("Ctrl-click a second block to see how the two are related.")
        else:
            x, y = relate_boxes(pointer.blocks[0][1].box, block.box, block.font_size)
            self.session.tell(f"From left to right: A {x} B. From top to bottom: A {y} B.")

    def _light_text(self, drag: Drag) -> None:
        """Show which characters the drag holds."""

        def found(asked: Box, text: Box | None) -> None:
            drag.text = text
            self.viewport().update()
            if drag.box != asked:
                self._light_text(drag)

        if drag.box and drag is self.pointer.drag:
            self._marking.find_text(Mark(drag.page, drag.box), partial(found, drag.box), drag)

    def _refresh(self) -> None:
        pointer, cursor = self.pointer, _Cursor.CrossCursor
        if (position := pointer.position) is not None and self.page_count:
            # The button stays while the pointer crosses the gap between it and its table.
            nearby = padded(QRectF(self.take_all.geometry()), 1.5 * BUTTON_GAP).contains(position)
            pointer.rest_on(*self.place_of(position), keep_group=nearby)
            if handle := pointer.drag.handle if pointer.drag else pointer.handle_at(position):
                pointer.hit = None
                upright = handle.edge in (Qt.Edge.LeftEdge, Qt.Edge.RightEdge)
                cursor = _Cursor.SizeHorCursor if upright else _Cursor.SizeVerCursor
            elif pointer.hit:
                cursor = _Cursor.PointingHandCursor
        self.viewport().setCursor(cursor)
        self._place_button()
        self.viewport().update()

    def _place_button(self) -> None:
        """Put the button against its table, in view and where it hides least."""
        if not self.pointer.group or self.pointer.drag or self.session.is_armed:
            self._button_for = None
            self.take_all.hide()
            return
        page, group = self.pointer.group
        table, view = self.rect_of(page, group.box), QRectF(self.viewport().rect())
        if self._button_for == (table, view):
            return
        self._button_for = table, view
        what = "columns" if group.is_table else "values"
        self.take_all.setText(f"Take all {group.fields} {what}")
        self.take_all.adjustSize()
        size = self.take_all.size().toSizeF()
        places = beside(padded(table, BUTTON_GAP).intersected(view), size, view)
        texts = [self.rect_of(page, box) for t in self.offers(page).targets for box in t.boxes]
        self.take_all.setVisible(bool(places))  # it never covers the table's values
        if places:
            self.take_all.move(least_hiding(places, texts).topLeft().toPoint())
