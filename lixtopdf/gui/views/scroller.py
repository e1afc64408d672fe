"""A column of pages that scrolls and zooms, and paints only what is in view."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, product

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QNativeGestureEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from lixtopdf.gui.jobs.messages import Drawing, Layer, Offers
from lixtopdf.gui.model.pagestore import Tile
from lixtopdf.gui.model.session import Session
from lixtopdf.gui.model.timers import delayed
from lixtopdf.gui.views import theme
from lixtopdf.spatial.box import Box

GAP = 12.0
"""Points around each page."""
ZOOM_RANGE = (0.1, 12.0)
"""Pixels to the point."""
WIDEST_FIT = 2.0
"""Pixels to the point. On a wide screen, a page fitted to the width would show a few lines."""
ZOOM_STEP = 1.25
TILE = 1024
"""Device pixels. A page of more than a few such squares is rendered square by square."""
WHOLE_PAGE_TILES = 3
SETTLE = 120
"""Milliseconds after the last change of zoom before pages are rendered at the new scale."""


class Scroller(QAbstractScrollArea):
    moved = Signal()
    """The page in view or the zoom has changed."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._store = session.pages
        self.zoom = 1.0
        self._fit: str | None = "width"
        self._sizes: Sequence[tuple[float, float]] = ()
        self._tops = [GAP]
        self._width = 1.0
        self._tiles: set[Tile] = set()
        self._awaited: tuple[int, Box | None] | None = None
        """What to reveal once the document is open."""
        self._settling = delayed(self, SETTLE, self.viewport().update)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        session.revealed.connect(self.reveal)
        session.library.switched.connect(self._switch)
        session.library.changed.connect(self._load)
        self._store.arrived.connect(lambda: self.viewport().update())

    @property
    def page_count(self) -> int:
        return len(self._sizes)

    def visible_pages(self) -> range:
        top = self.verticalScrollBar().value() / self.zoom
        first, last = self._page_at(top), self._page_at(top + self.viewport().height() / self.zoom)
        return range(first, last + 1) if self._sizes else range(0)

    def rect_of(self, page: int, box: Box | None = None) -> QRectF:
        """Return where a box, or else the whole page, lies in the viewport."""
        width, height = self._sizes[page - 1]
        x0, y0, x1, y1 = box or (0, 0, width, height)
        left = (self._width - width) / 2 * self.zoom + self._margin()
        top = self._tops[page - 1] * self.zoom - self.verticalScrollBar().value()
        corner = QPointF(round(left) + x0 * self.zoom, round(top) + y0 * self.zoom)
        return QRectF(corner.x(), corner.y(), (x1 - x0) * self.zoom, (y1 - y0) * self.zoom)

    def place_of(self, position: QPointF) -> tuple[int, QPointF]:
        """Return the page at a position in the viewport, and the point on it."""
        page = self._page_at((position.y() + self.verticalScrollBar().value()) / self.zoom)
        return page, self.point_on(page, position)

    def point_on(self, page: int, position: QPointF) -> QPointF:
        return (position - self.rect_of(page).topLeft()) * (1 / self.zoom)

    def offers(self, page: int) -> Offers:
        """Return what can be clicked on a page, which is nothing until that has arrived."""
        return self._store.offers(page, partial(self._is_near, page)) or Offers((), ())

    def overlay(self, page: int, layer: Layer) -> Drawing:
        return self._store.overlay(page, layer, partial(self._is_near, page)) or Drawing()

    def go_to(self, page: int) -> None:
        if 1 <= page <= self.page_count:
            self.verticalScrollBar().setValue(round((self._tops[page - 1] - GAP / 2) * self.zoom))
            self._note_page(page)

    def reveal(self, page: int, box: Box | None) -> None:
        """Scroll a box into view, unless it is there."""
        self._awaited = None if self._sizes else (page, box)
        if box is None or not 1 <= page <= self.page_count:
            self.go_to(page)
            return
        rect, view = self.rect_of(page, box), QRectF(self.viewport().rect())
        across, down = self.horizontalScrollBar(), self.verticalScrollBar()
        if rect.top() < view.top() + 2 * GAP or rect.bottom() > view.bottom() - GAP:
            offset = min(rect.center().y() - view.center().y(), rect.top() - 2 * GAP)
            down.setValue(round(down.value() + offset))
        if rect.left() < view.left() or rect.right() > view.right():
            across.setValue(round(across.value() + rect.center().x() - view.center().x()))

    def zoom_by(self, factor: float, anchor: QPointF | None = None) -> None:
        """Zoom, keeping the point under the anchor where it is."""
        self._fit = None
        self._set_zoom(self.zoom * factor, anchor or QRectF(self.viewport().rect()).center())

    def fit(self, what: str) -> None:
        """Fit the "width" or the whole "page", now and when the window is resized."""
        self._fit = what
        self._refit()
        if what == "page" and (entry := self.session.library.current):
            self.go_to(entry.page)

    def paint_page(self, painter: QPainter, page: int) -> None:
        """Draw what lies over a page. Subclasses do."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), self.palette().dark())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            pages = self.visible_pages()
            tiles = {page: list(self._tiles_of(page)) for page in pages}
            self._tiles = {tile for group in tiles.values() for tile in group}
            for page in pages:
                self._paint_paper(painter, page, tiles[page])
            for page in pages:
                if self._store.stand_in(page) is not None:
                    self.paint_page(painter, page)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refit()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        third = self.verticalScrollBar().value() + self.viewport().height() / 3
        self._note_page(self._page_at(third / self.zoom))
        self.viewport().update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / 120), event.position())
        else:
            super().wheelEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() is pinch:
            self.zoom_by(1 + event.value(), event.position())
            return True
        return super().viewportEvent(event)

    def _switch(self) -> None:
        self._awaited = None
        self._load()

    def _load(self) -> None:
        entry = self.session.library.current
        sizes = entry.outline.sizes if entry and entry.outline else ()
        if sizes is not self._sizes:
            page = entry.page if entry else 1
            self._sizes = sizes
            self._tops = list(accumulate((height + GAP for _, height in sizes), initial=GAP))
            self._width = max((width for width, _ in sizes), default=1.0) + 2 * GAP
            self._refit()
            self._settling.stop()
            self.go_to(page)
            if self._awaited:
                self.reveal(*self._awaited)
            self.moved.emit()
        self.viewport().update()

    def _note_page(self, page: int) -> None:
        if (entry := self.session.library.current) and self._sizes and entry.page != page:
            entry.page = page
            self.moved.emit()

    def _page_at(self, y: float) -> int:
        return max(1, min(bisect_right(self._tops, y + GAP / 2), len(self._sizes)))

    def _margin(self) -> float:
        spare = self.viewport().width() - self._width * self.zoom
        return max(0.0, spare / 2) - self.horizontalScrollBar().value()

    def _refit(self) -> None:
        zoom, view, entry = self.zoom, self.viewport().size(), self.session.library.current
        if self._fit and self._sizes and entry:
            zoom = min(WIDEST_FIT, view.width() / self._width)
            if self._fit == "page":
                zoom = min(zoom, view.height() / (self._sizes[entry.page - 1][1] + GAP))
        self._set_zoom(zoom, QPointF(0, 0))

    def _set_zoom(self, zoom: float, anchor: QPointF) -> None:
        across, down, view = self.horizontalScrollBar(), self.verticalScrollBar(), self.viewport()
        x, y = (anchor.x() - self._margin()) / self.zoom, (anchor.y() + down.value()) / self.zoom
        zoom = min(max(zoom, ZOOM_RANGE[0]), ZOOM_RANGE[1])
        if zoom != self.zoom:
            self.zoom = zoom
            self._settling.start()
        for bar, length, room, value in (
            (across, self._width, view.width(), x * zoom - anchor.x()),
            (down, self._tops[-1], view.height(), y * zoom - anchor.y()),
        ):
            bar.setRange(0, max(0, int(length * zoom) - room))
            bar.setPageStep(room)
            bar.setSingleStep(32)
            bar.setValue(round(value))
        view.update()
        self.moved.emit()

    def _tiles_of(self, page: int) -> Iterator[Tile]:
        scale = self.zoom * self.devicePixelRatioF()
        width, height = self._sizes[page - 1]
        side = TILE / scale
        if width * height <= WHOLE_PAGE_TILES * side**2:
            yield Tile(page, scale)
            return
        # A small picture of the whole page comes first, and stands in while the user scrolls.
        yield Tile(page, TILE / max(width, height))
        start = self.point_on(page, QPointF(0, 0))
        end = self.point_on(page, QPointF(self.viewport().rect().bottomRight()))
        columns, rows = (
            range(max(0, int(low // side)), math.ceil(min(high, limit) / side))
            for low, high, limit in ((start.x(), end.x(), width), (start.y(), end.y(), height))
        )
        for x, y in product(columns, rows):
            right, bottom = min((x + 1) * side, width), min((y + 1) * side, height)
            yield Tile(page, scale, Box(x * side, y * side, right, bottom))

    def _paint_paper(self, painter: QPainter, page: int, tiles: list[Tile]) -> None:
        paper = self.rect_of(page)
        painter.fillRect(paper.adjusted(-1, -1, 1, 2), theme.faded(theme.INK, 0.25))
        painter.fillRect(paper, Qt.GlobalColor.white)
        if error := self._store.error(page):
            painter.setPen(theme.INK)
            room = paper.intersected(QRectF(self.viewport().rect()))
            painter.drawText(room, Qt.AlignmentFlag.AlignCenter, f"Page {page}: {error}")
            return
        stand_in, ratio = self._store.stand_in(page), self.devicePixelRatioF()
        sharp = []
        if stand_in is None or not self._settling.isActive():
            for tile in reversed(tiles):
                image = self._store.picture(tile, partial(self._shows, tile), first=True)
                if tile.scale == self.zoom * ratio:
                    sharp.append((self.rect_of(page, tile.clip).topLeft(), image))
        if stand_in is not None and not (sharp and all(image is not None for _, image in sharp)):
            painter.drawImage(paper, stand_in)
        for corner, image in sharp:
            if image is not None:
                image.setDevicePixelRatio(ratio)
                painter.drawImage(corner, image)

    def _is_near(self, page: int) -> bool:
        return any(abs(page - shown) <= 1 for shown in self.visible_pages())

    def _shows(self, tile: Tile) -> bool:
        return tile in self._tiles
