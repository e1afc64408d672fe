"""Chooses what is drawn over a page: overlays, values, problems, reasons and the pointer."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from lixtopdf.gui.jobs.messages import Arrow, Layer
from lixtopdf.gui.model.review import Review
from lixtopdf.gui.model.spots import Spot
from lixtopdf.gui.views import theme
from lixtopdf.gui.views.painting import Easel
from lixtopdf.gui.views.pointer import Pointer
from lixtopdf.gui.views.scroller import Scroller
from lixtopdf.spatial.box import around
from lixtopdf.spatial.tbrr import relate_boxes

LAYER_COLOURS = {
    Layer.WORDS: "#56b4e9",
    Layer.LINES: "#009e73",
    Layer.BLOCKS: "#0072b2",
    Layer.RULINGS: "#d55e00",
    Layer.TABLES: "#cc79a7",
    Layer.ORDER: "#882255",
    Layer.GRAPH: "#332288",
}


class Annotations:
    def __init__(self, view: Scroller, pointer: Pointer, review: Review) -> None:
        self._view, self._session = view, view.session
        self._pointer, self._review = pointer, review

    def paint(self, painter: QPainter, page: int) -> None:
        view, session = self._view, self._session
        room = QRectF(view.viewport().rect())
        easel = Easel(painter, page, view.rect_of(page), view.zoom, room, view.font())
        self._paint_layers(easel, page)
        easel.spare(box for target in view.offers(page).targets for box in target.boxes)
        easel.boxes(self._review.found_on(page), theme.FOUND, fill=0.7)
        easel.spots(session.spots(page), self._colour, session.node and session.node.field)
        self._paint_findings(easel, page)
        if session.layers & {Layer.BLOCKS, Layer.GRAPH}:
            self._paint_relations(easel, page)
        if spot := session.spot:
            self._paint_selection(easel, page, spot)
        self._paint_pointer(easel, page)
        if Layer.ROLES in session.layers and page == view.visible_pages()[-1]:
            shapes = (s for p in view.visible_pages() for s in view.overlay(p, Layer.ROLES).shapes)
            easel.legend({shape.label: shape.colour for shape in shapes})

    def _paint_layers(self, easel: Easel, page: int) -> None:
        for layer in sorted(self._session.layers):
            drawing = self._view.overlay(page, layer)
            if layer is Layer.ROLES:
                for shape in drawing.shapes:
                    easel.boxes([shape.box], QColor(shape.colour), fill=0.15, line=1)
            else:
                easel.drawing(drawing, QColor(LAYER_COLOURS[layer]), labelled=False)

    def _paint_findings(self, easel: Easel, page: int) -> None:
        """Outline what the last correction changed, the problems, and the one in hand."""
        entry = self._session.library.current
        if entry and entry.change:
            easel.boxes(entry.change.on(page), theme.INK, line=1, dashed=True)
        if entry and entry.findings:
            boxes = [problem.box for problem in entry.findings.problems_on(page) if problem.box]
            easel.boxes(boxes, theme.ALARM, line=1, fill=0.06, dashed=True, pad=3)
        if (focus := self._review.focus) and focus.page == page:
            easel.boxes([focus.box], theme.ALARM, line=2, pad=3)

    def _paint_relations(self, easel: Easel, page: int) -> None:
        """Name the relation of the chosen blocks, or those of the block under the pointer."""
        colour, pointer = QColor(LAYER_COLOURS[Layer.GRAPH]), self._pointer
        chosen = [block for number, block in pointer.blocks if number == page]
        for block, letter in zip(chosen, "AB", strict=False):
            easel.boxes([block.box], colour, line=2, fill=0.1)
            easel.tag(block.box, letter, colour)
        if len(chosen) == 2:
            a, b = chosen
            easel.arrow(Arrow.named(a.box, b.box, relate_boxes(a.box, b.box, b.font_size)), colour)
            return
        point = pointer.position and self._view.point_on(page, pointer.position)
        if point and (under := pointer.block_at(page, point)):
            easel.boxes([under.box], colour, line=2)
            easel.keep_clear([under.box])
            for arrow in self._view.overlay(page, Layer.GRAPH).arrows:
                if arrow.start == under.box:
                    easel.arrow(arrow, colour)

    def _paint_selection(self, easel: Easel, page: int, spot: Spot) -> None:
        reasons, colour = self._review.reasons_on(page), self._colour(spot.field)
        easel.keep_clear([*easel.boxes_of(spot), *(shape.box for shape in reasons.shapes)])
        # Just after marking, the user is looking for the next value, which labels would hide.
        easel.drawing(reasons, theme.LANDMARK, fill=0.1, labelled=not spot.marked)
        if spot.marked and spot.marks[0].page == page:
            easel.tag(spot.marks[0].box, spot.field, colour)
        easel.selection(spot, colour)

    def _paint_pointer(self, easel: Easel, page: int) -> None:
        drag, group, hit = self._pointer.drag, self._pointer.group, self._pointer.hit
        if drag and drag.box:
            if drag.page == page:
                easel.boxes([drag.box], theme.POINTER, line=1, pad=0)
                easel.boxes([drag.text] if drag.text else [], theme.POINTER, fill=0.35, pad=0)
            return
        if group and group[0] == page and not self._session.is_armed:
            easel.boxes([group[1].box], theme.POINTER, line=1, dashed=True, pad=4)
        if hit is None or hit.page != page:
            return
        if hit.spot is None:
            easel.boxes(hit.boxes, theme.POINTER, fill=0.1, line=1)
        elif hit.spot != self._session.spot:
            easel.boxes(hit.boxes, self._colour(hit.spot.field), line=1)
            easel.tag(around(hit.boxes), hit.spot.field, self._colour(hit.spot.field))

    def _colour(self, name: str) -> QColor:
        return theme.field_colour(self._session.colours[name])
