"""A PDF file as a sequence of pages, which are read when they are asked for."""

import gc
import hashlib
from collections import OrderedDict
from collections.abc import Container, Iterator
from contextlib import contextmanager
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Self

from lixtopdf.errors import DocumentError
from lixtopdf.layout.page import Page
from lixtopdf.pdf.content import Raster
from lixtopdf.pdf.file import PdfFile
from lixtopdf.pdf.tags import Tag
from lixtopdf.spatial.box import Box

__all__ = ["Document", "Raster"]

# In words: what a page costs by itself.
_EMPTY_PAGE = 200
# So many pages are kept whatever their size, since they are compared with their neighbours.
_KEPT_PAGES = 6


class Document:
    kept_words = 60_000
    """The pages that are kept hold at most this many words. A thousand take about 1 MB."""

    def __init__(
        self,
        path: str | PathLike[str],
        password: str | None = None,
        pages: Container[int] | None = None,
    ) -> None:
        """Open the file. Of `pages`, which count from 1, those that it has are selected."""
        self.path = Path(path)
        self._file = PdfFile(self.path, password)
        self.page_count = self._file.page_count
        self.numbers = list(range(1, self.page_count + 1))
        if pages is not None:
            self.numbers = [number for number in self.numbers if number in pages]
            if not self.numbers:
                self.close()
                raise DocumentError(
                    f"none of the pages asked for exists: the last is {self.page_count}"
                )
        self._kept: OrderedDict[int, Page] = OrderedDict()
        self._weight = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[Page]:
        return map(self.page, self.numbers)

    def close(self) -> None:
        self._file.close()

    @property
    def repaired(self) -> bool:
        """Whether content may have been lost. Ask after reading: a broken page shows only then."""
        return self._file.damaged

    @cached_property
    def sha256(self) -> str:
        with self.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def page(self, number: int) -> Page:
        """Return a page, selected or not. One that was dropped from the cache is a new object."""
        if number in self._kept:
            self._kept.move_to_end(number)
            return self._kept[number]
        with _no_collection():
            page = Page(number, self._file.content(self._existing(number)))
        self._kept[number] = page
        self._weight += _EMPTY_PAGE + page.weight
        while self._weight > self.kept_words and len(self._kept) > _KEPT_PAGES:
            self._weight -= _EMPTY_PAGE + self._kept.popitem(last=False)[1].weight
        return page

    def tags(self, number: int) -> list[Tag]:
        """Return the blocks of text that a tagged PDF declares on a page."""
        return self._file.tags(self._existing(number))

    def size(self, number: int) -> tuple[float, float]:
        """Return the width and height of a page as displayed, without reading it."""
        return self._file.size(self._existing(number))

    def render(self, number: int, scale: float, clip: Box | None = None) -> Raster:
        """Draw the page as displayed, or a box of it, in RGB with `scale` pixels a point."""
        return self._file.render(self._existing(number), scale, clip)

    def png(self, number: int, scale: float, clip: Box | None = None) -> bytes:
        """Return what `render` draws as a PNG file."""
        return self._file.png(self._existing(number), scale, clip)

    def _existing(self, number: int) -> int:
        if not 1 <= number <= self.page_count:
            raise DocumentError(f"there is no page {number}: the last is {self.page_count}")
        return number


@contextmanager
def _no_collection() -> Iterator[None]:
    """Reading a page makes thousands of objects and no cycles, so collecting is wasted on it."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
