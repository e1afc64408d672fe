"""The pictures, click targets and overlays of the visible pages, fetched when first needed."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple, TypeVar, cast

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from lixtopdf.errors import LixtoError
from lixtopdf.gui.jobs import remote
from lixtopdf.gui.jobs.messages import Drawing, Layer, Offers, Picture
from lixtopdf.gui.model.library import Entry, Library
from lixtopdf.gui.model.workers import Job, Worker
from lixtopdf.spatial.box import Box

T = TypeVar("T")
R = TypeVar("R")

BUDGET = 160 * 2**20
"""Bytes. Several screens of pages on a 4K display."""
PAGE_DATA = 2**19
"""Bytes, roughly, that the targets or an overlay of a dense page take."""
PAGE_PATIENCE = 20.0
"""Seconds. A page that is not drawn by then has hung the reader."""


class Tile(NamedTuple):
    page: int
    scale: float
    """Device pixels to the point."""
    clip: Box | None = None


class PageStore(QObject):
    """Each getter returns None for now and emits `arrived` later if it has to ask a worker."""

    arrived = Signal(int)
    pictured = Signal()

    def __init__(self, library: Library, reader: Worker) -> None:
        super().__init__()
        self._library, self._reader = library, reader
        self._kept: OrderedDict[Hashable, tuple[object, int]] = OrderedDict()
        self._size = 0
        self._latest: dict[tuple[Entry, int], Tile] = {}
        self._broken: dict[tuple[Entry, int], LixtoError] = {}

    def error(self, page: int) -> LixtoError | None:
        """Return why a page cannot be shown."""
        entry = self._library.current
        return self._broken.get((entry, page)) if entry else None

    def picture(self, tile: Tile, wanted: Callable[[], bool], *, first: bool) -> QImage | None:
        if (entry := self._library.current) is None:
            return None

        def convert(picture: Picture) -> tuple[QImage, int]:
            width, height, stride, rgb = picture
            image = QImage(rgb, width, height, stride, QImage.Format.Format_RGB888)
            image = image.convertToFormat(QImage.Format.Format_RGB32)
            if tile.clip is None and (first or self.stand_in(tile.page) is None):
                self._latest[entry, tile.page] = tile
            return image, image.sizeInBytes()

        work = partial(remote.pages.render, entry.source, *tile)
        return self._get(entry, tile.page, tile, work, convert, wanted, first, PAGE_PATIENCE)

    def stand_in(self, page: int) -> QImage | None:
        """Return a picture of the whole page at whatever scale is at hand."""
        entry = self._library.current
        tile = self._latest.get((entry, page)) if entry else None
        kept = self._kept.get((entry, page, tile))
        return cast(QImage, kept[0]) if kept else None

    def offers(self, page: int, wanted: Callable[[], bool]) -> Offers | None:
        if (entry := self._library.current) is None:
            return None
        work = partial(remote.clicks.offers, entry.source, page)
        return self._get(entry, page, Offers, work, lambda o: (o, PAGE_DATA), wanted)

    def overlay(self, page: int, layer: Layer, wanted: Callable[[], bool]) -> Drawing | None:
        if (entry := self._library.current) is None:
            return None
        work = partial(remote.overlays.draw, entry.source, page, layer)
        return self._get(entry, page, layer, work, lambda d: (d, PAGE_DATA), wanted)

    def _get(
        self,
        entry: Entry,
        page: int,
        what: Hashable,
        work: Callable[[], T],
        convert: Callable[[T], tuple[R, int]],
        wanted: Callable[[], bool],
        first: bool = False,
        patience: float = 3 * PAGE_PATIENCE,
    ) -> R | None:
        key = (entry, page, what)
        if key in self._kept:
            self._kept.move_to_end(key)
            return cast("R | None", self._kept[key][0])
        # Just after a switch, a view may still ask for a page of the document before.
        if (entry, page) in self._broken or not entry.outline or page > len(entry.outline.sizes):
            return None

        def keep(result: T) -> None:
            self._kept[key] = kept = convert(result)
            self._size += kept[1]
            while self._size > BUDGET:
                self._size -= self._kept.popitem(last=False)[1][1]
            self.arrived.emit(page)
            if isinstance(what, Tile):
                self.pictured.emit()

        def failed(error: LixtoError) -> None:
            if isinstance(what, Tile):
                self._broken[entry, page] = error
            else:
                self._kept[key] = (None, 0)
                self._library.complained.emit(f"Page {page} of {entry.name}: {error}")
            self.arrived.emit(page)

        def still_wanted() -> bool:
            return entry is self._library.current and wanted()

        self._reader.ask(Job(work, keep, failed, still_wanted, key, patience), first=first)
        return None
