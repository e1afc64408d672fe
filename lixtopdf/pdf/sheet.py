"""One page of a file, interpreted once and then read or rendered."""

from functools import partial
from math import sqrt

import pymupdf
from pymupdf import mupdf

from lixtopdf.errors import DocumentError
from lixtopdf.pdf.clips import legible
from lixtopdf.pdf.content import Content, Raster
from lixtopdf.pdf.drawings import add_shapes
from lixtopdf.pdf.pictures import pictures_of, run
from lixtopdf.pdf.scans import with_scans_read
from lixtopdf.pdf.spans import Block, Span, main_turn, on_page, spans_of, words_of
from lixtopdf.pdf.visibility import visible
from lixtopdf.pdf.words import RIGHT_TO_LEFT
from lixtopdf.spatial.box import Box
from lixtopdf.spatial.frame import Frame

# The size of MuPDF's text page that holds about 400,000 characters: ten broadsheets of small print.
_MOST_BYTES = 32_000_000
# A3 at 400 dpi, or 100 MB in colour.
_MOST_PIXELS = 32_000_000
_TEXT = pymupdf.TEXT_CLIP | pymupdf.TEXT_PRESERVE_SPANS


class Sheet:
    def __init__(self, page: pymupdf.Page) -> None:
        self._page = page
        self._drawn = _recorded(page)
        bounds = mupdf.fz_bound_display_list(self._drawn)
        self.box = Box(0, 0, bounds.x1 - bounds.x0, bounds.y1 - bounds.y0)

    def content(self) -> Content:
        frame = Frame()
        text, spans, vectors = self._text(frame)
        if turn := main_turn(spans):
            frame = Frame.of_page(turn, self.box.width, self.box.height)
            text, spans, vectors = self._text(frame)
        upright, matrix = frame.inward(self.box), _matrix(frame)
        content = Content(upright.width, upright.height, frame)
        pictures = pictures_of(self._drawn, matrix, upright)
        content.pictures = [picture.box for picture in pictures]
        add_shapes(content, vectors, self._page)
        spans = legible(spans, content.horizontals, partial(self._play, frame))
        spans = visible(spans, vectors, pictures, upright, partial(self.raster, frame))
        content.scanned = 2 * sum([span.painted for span in spans]) < len(spans)
        content.words = words_of(text, spans)
        content.right_to_left = any(RIGHT_TO_LEFT.search(s.text) for s in spans if not s.plain)
        return with_scans_read(content, self.box, partial(self.raster, grey=True))

    def pixmap(
        self, frame: Frame, clip: Box, scale: float, grey: bool = False
    ) -> tuple[pymupdf.Pixmap, float]:
        """Draw a box of the frame, at the scale or the greatest that fits, and return which."""
        scale = min(scale, sqrt(_MOST_PIXELS / max(clip.width * clip.height, 1)))
        space = pymupdf.csGRAY if grey else pymupdf.csRGB
        area = mupdf.fz_round_rect(mupdf.FzRect(*(scale * edge for edge in clip)))
        area.x1, area.y1 = max(area.x1, area.x0 + 1), max(area.y1, area.y0 + 1)
        pixmap = mupdf.fz_new_pixmap_with_bbox(space.this, area, mupdf.FzSeparations(), 0)
        mupdf.fz_clear_pixmap_with_value(pixmap, 0xFF)
        device = mupdf.fz_new_draw_device(mupdf.FzMatrix(), pixmap)
        run(self._drawn, device, _matrix(frame, scale), mupdf.FzRect(area))
        return pymupdf.Pixmap("raw", pixmap), scale

    def raster(self, frame: Frame, clip: Box, scale: float, grey: bool = False) -> Raster:
        pixmap, scale = self.pixmap(frame, clip, scale, grey)
        return Raster(pixmap.width, pixmap.height, pixmap.stride, pixmap.samples, scale)

    def _play(self, frame: Frame, device: mupdf.FzDevice, area: Box) -> None:
        run(self._drawn, device, _matrix(frame), mupdf.FzRect(*area))

    def _text_page(self, frame: Frame, flags: int) -> mupdf.FzStextPage:
        page = mupdf.FzStextPage(mupdf.FzRect(*frame.inward(self.box)))
        device = mupdf.fz_new_stext_device(page, mupdf.FzStextOptions(flags))
        run(self._drawn, device, _matrix(frame))
        return page

    def _text(self, frame: Frame) -> tuple[pymupdf.TextPage, list[Span], list[Block]]:
        """Return a text page with its spans and vector blocks. A dense plot costs the vectors."""
        for flags in (_TEXT | pymupdf.TEXT_COLLECT_VECTORS, _TEXT):
            page = self._text_page(frame, flags)
            # Otherwise PyMuPDF skips lines without an area in one listing, but not in the other.
            page.m_internal.mediabox = mupdf.fz_infinite_rect
            text = pymupdf.TextPage(page)
            if mupdf.ll_fz_pool_size(page.m_internal.pool) <= _MOST_BYTES:
                blocks = text.extractDICT()["blocks"]
                written = [b for b in blocks if b["type"] == mupdf.FZ_STEXT_BLOCK_TEXT]
                vectors = [b for b in blocks if b["type"] == mupdf.FZ_STEXT_BLOCK_VECTOR]
                return text, on_page(spans_of(text, written), frame.inward(self.box)), vectors
            del page, text
        number = self._page.number + 1
        raise DocumentError(
            f"page {number} has too much text (the limit is about 400,000 characters)"
        )


def _recorded(page: pymupdf.Page) -> mupdf.FzDisplayList:
    """Return what a page draws. Following its tags as well can take several times as long."""
    drawn = mupdf.FzDisplayList(mupdf.fz_bound_page(page.this))
    device = mupdf.fz_new_list_device(drawn)
    device.m_internal.begin_structure = device.m_internal.end_structure = None
    mupdf.fz_run_page(page.this, device, mupdf.FzMatrix(), mupdf.FzCookie())
    mupdf.fz_close_device(device)
    return drawn


def _matrix(frame: Frame, scale: float = 1.0) -> mupdf.FzMatrix:
    return mupdf.FzMatrix(*frame.matrix_inward(scale))
