"""Draws marks, matches, overlays and name tags over one page."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPolygonF

from lixtopdf.gui.jobs.messages import Arrow, Drawing
from lixtopdf.gui.model.spots import Spot
from lixtopdf.gui.views import theme
from lixtopdf.gui.views.placing import beside, least_hiding
from lixtopdf.spatial.box import Box

PAD = 1.5
"""Pixels between text and the line around it."""
HANDLE = 3.5
"""Pixels from the centre of a handle to its edge."""


def padded(rect: QRectF, by: float = PAD) -> QRectF:
    return rect.adjusted(-by, -by, by, by)


def handles(rect: QRectF) -> dict[Qt.Edge, QPointF]:
    """Return where each edge of a selected value can be grasped."""
    centre, outer = rect.center(), padded(rect, PAD + HANDLE - 1)
    sides = {
        Qt.Edge.LeftEdge: QPointF(outer.left(), centre.y()),
        Qt.Edge.RightEdge: QPointF(outer.right(), centre.y()),
    }
    if rect.width() < 6 * HANDLE:
        return sides  # four handles would crowd it
    return sides | {
        Qt.Edge.TopEdge: QPointF(centre.x(), outer.top() + 1),
        Qt.Edge.BottomEdge: QPointF(centre.x(), outer.bottom() - 1),
    }


class Easel:
    """A painter that takes boxes in a page's points. Lines and text keep their size in pixels."""

    def __init__(
        self, painter: QPainter, page: int, paper: QRectF, zoom: float, view: QRectF, font: QFont
    ) -> None:
        self._painter, self._page, self._zoom, self._view = painter, page, zoom, view
        self._left, self._top = paper.left(), paper.top()
        self._low, self._high = (view.top() - self._top) / zoom, (view.bottom() - self._top) / zoom
        font = QFont(font)
        font.setPointSizeF(font.pointSizeF() * 0.85)
        self._metrics = QFontMetricsF(font)
        self._tags: list[QRectF] = []
        self._texts: list[Box] = []
        painter.setFont(font)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)

    def rect(self, box: Box) -> QRectF:
        x0, y0, x1, y1 = box
        zoom = self._zoom
        return QRectF(
            self._left + x0 * zoom, self._top + y0 * zoom, (x1 - x0) * zoom, (y1 - y0) * zoom
        )

    def boxes(
        self,
        boxes: Iterable[Box],
        colour: QColor,
        *,
        fill: float = 0.0,
        line: float = 0.0,
        dashed: bool = False,
        pad: float = PAD,
    ) -> None:
        # Records may share a value, as in a cross table, and it is tinted only once.
        rects = [padded(self.rect(box), pad) for box in set(filter(self._in_view, boxes))]
        painter = self._painter
        if rects and fill:
            # Like a highlighter, which leaves black text black.
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.faded(colour, fill))
            painter.drawRects(rects)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        if rects and line:
            pen = QPen(colour, line, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)
            pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
            painter.setPen(pen)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRects(rects)

    def spots(
        self, spots: Sequence[Spot], colour_of: Callable[[str], QColor], chosen: str | None
    ) -> None:
        """Tint the matches, outline the marks, and strike out what was rejected."""
        groups: defaultdict[tuple[str, bool, bool], list[Box]] = defaultdict(list)
        for spot in spots:
            groups[spot.field, spot.marked, spot.record.reject].extend(self.boxes_of(spot))
        for (name, marked, rejected), boxes in groups.items():
            if rejected:
                self.boxes(boxes, theme.ALARM, line=1, dashed=True)
                self._painter.setPen(QPen(theme.ALARM, 2))
                for rect in map(self.rect, boxes):
                    middle = rect.center().y()
                    self._painter.drawLine(QLineF(rect.left(), middle, rect.right(), middle))
            else:
                fill = 0.38 if name == chosen else 0.26
                self.boxes(
                    boxes, colour_of(name), fill=fill, line=2 * marked, pad=PAD if marked else 0.5
                )

    def boxes_of(self, spot: Spot) -> list[Box]:
        return [mark.box for mark in spot.marks if mark.page == self._page]

    def spare(self, texts: Iterable[Box]) -> None:
        """Have tags hide as little as they can of these texts."""
        self._texts += texts

    def keep_clear(self, boxes: Iterable[Box]) -> None:
        """Let no tag cover these boxes."""
        self._tags += map(self.rect, boxes)

    def selection(self, spot: Spot, colour: QColor) -> None:
        boxes = self.boxes_of(spot)
        self.boxes(boxes, theme.INK if not spot.marked else colour, line=2)
        self._painter.setPen(QPen(theme.INK, 1))
        self._painter.setBrush(Qt.GlobalColor.white)
        for box in boxes if not spot.record.reject else ():
            for point in handles(self.rect(box)).values():
                self._painter.drawRect(padded(QRectF(point, point), HANDLE - 1))

    def drawing(
        self, drawing: Drawing, colour: QColor, *, fill: float = 0.0, labelled: bool = True
    ) -> None:
        """Draw shapes with their labels, and arrows, whose labels are optional."""
        self.boxes((shape.box for shape in drawing.shapes), colour, fill=fill, line=1, pad=0.5)
        for arrow in drawing.arrows:
            self.arrow(arrow, colour if labelled else theme.faded(colour, 0.6), labelled=labelled)
        for shape in drawing.shapes:
            if shape.label:
                self.tag(shape.box, shape.label, colour)

    def arrow(self, arrow: Arrow, colour: QColor, *, labelled: bool = True) -> None:
        start, end = arrow.start, arrow.end
        if max(start.y1, end.y1) < self._low or min(start.y0, end.y0) > self._high:
            return
        a, b = self.rect(start), self.rect(end)
        x = _facing(a.left(), a.right(), b.left(), b.right())
        y = _facing(a.top(), a.bottom(), b.top(), b.bottom())
        if x[0] == x[1] and abs(y[1] - y[0]) > 2 * b.height():
            x = (min(a.right(), b.right()) + PAD,) * 2  # beside the texts between, not through them
        elif y[0] == y[1] and abs(x[1] - x[0]) > 2 * b.height():
            y = (min(a.bottom(), b.bottom()) + PAD,) * 2
        line = QLineF(x[0], y[0], x[1], y[1])
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._painter.setPen(QPen(colour, 1.3))
        self._painter.setBrush(colour)
        self._painter.drawLine(line)
        angle, head = math.atan2(line.dy(), line.dx()), min(6.0, line.length())
        barbs = (QPointF(math.cos(angle + t), math.sin(angle + t)) * head for t in (-0.4, 0.4))
        self._painter.drawPolygon(QPolygonF([line.p2(), *(line.p2() - barb for barb in barbs)]))
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if arrow.label and labelled:
            size = self._tag_size(arrow.label)
            stops = (QRectF(line.pointAt(t), QSizeF()) for t in (0.5, 0.3, 0.7))
            rings = (padded(stop, by) for stop in stops for by in (PAD, size.height()))
            self._chip_beside(rings, arrow.label, colour)

    def tag(self, box: Box, text: str, colour: QColor) -> None:
        """Name a box."""
        if self._in_view(box):
            rect = padded(self.rect(box), PAD + 1).adjusted(-2 * HANDLE, 0, 2 * HANDLE, 0)
            self._chip_beside([rect], text, colour)

    def legend(self, entries: dict[str, str]) -> None:
        """List names in their colours, in the view's bottom right corner."""
        bottom = self._view.bottom() - 6
        for name, colour in sorted(entries.items(), reverse=True):
            rect = QRectF(QPointF(), self._tag_size(name))
            rect.moveBottomRight(QPointF(self._view.right() - 6, bottom))
            self._chip(rect, name, QColor(colour))
            bottom -= rect.height() + 2

    def _chip_beside(self, subjects: Iterable[QRectF], text: str, colour: QColor) -> None:
        size = self._tag_size(text)
        if places := [place for rect in subjects for place in beside(rect, size, self._view)]:
            top = (min(place.top() for place in places) - self._top) / self._zoom
            bottom = (max(place.bottom() for place in places) - self._top) / self._zoom
            texts = [self.rect(box) for box in self._texts if box.y1 > top and box.y0 < bottom]
            self._chip(least_hiding(places, texts, self._tags), text, colour)

    def _chip(self, rect: QRectF, text: str, colour: QColor) -> None:
        self._tags.append(rect)
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(colour)
        self._painter.drawRoundedRect(rect, 3, 3)
        luma = 0.3 * colour.redF() + 0.59 * colour.greenF() + 0.11 * colour.blueF()
        self._painter.setPen(theme.INK if luma > 0.52 else Qt.GlobalColor.white)
        self._painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, text)
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)

    def _tag_size(self, text: str) -> QSizeF:
        return QSizeF(self._metrics.horizontalAdvance(text) + 8, self._metrics.height() + 1)

    def _in_view(self, box: Box) -> bool:
        return box.y1 >= self._low and box.y0 <= self._high


def _facing(a0: float, a1: float, b0: float, b1: float) -> tuple[float, float]:
    """Return where the shortest line from interval a to interval b starts and ends."""
    if a1 <= b0:
        return a1, b0
    if b1 <= a0:
        return a0, b1
    middle = (max(a0, b0) + min(a1, b1)) / 2
    return middle, middle
