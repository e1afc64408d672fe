"""Lines of which clipping leaves too little to read.

MuPDF drops only the characters that lie wholly outside their clip, so the tips remain of a line
that did not fit into its cell. Asking for clips is slow, and is done only for lines that a ruling
passes through or that run into another.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any

from pymupdf import mupdf

from lixtopdf.pdf.spans import Span
from lixtopdf.spatial.box import Box

# In font sizes: the height of a capital, and the least of it that can be read.
_CAPITAL, _LEGIBLE = 0.7, 0.22
# In font sizes: lines with baselines this close run into each other, as no typesetter would have.
_CROWDED = 0.8
# In points: how exactly two calculations of a character's origin agree.
_SAME = 0.01

_BASELINE = attrgetter("baseline")


def legible(
    spans: list[Span],
    rulings: list[tuple[float, float, float]],
    play: Callable[[mupdf.FzDevice, Box], None],
) -> list[Span]:
    """Return the spans without the slivers. `play` shows a device what is drawn in a box."""
    slivers = set()
    for baseline, row in groupby(_suspects(spans, rulings), _BASELINE):
        suspects = set(row)
        x0, x1 = min(span.box[0] for span in suspects), max(span.box[2] for span in suspects)
        size = max(span.style.size for span in suspects)
        device = _Device(baseline, size)
        play(device, Box(x0, baseline - size, x1, baseline + size / 2))
        slivers |= {span for span in suspects if device.cuts(span)}
    return [span for span in spans if span not in slivers] if slivers else spans


def _suspects(spans: list[Span], rulings: list[tuple[float, float, float]]) -> Iterator[Span]:
    rows = [list(row) for _, row in groupby(sorted(spans, key=_BASELINE), _BASELINE)]
    rulings = sorted(rulings)
    heights = [y for y, _, _ in rulings]
    for above, row, below in zip([[], *rows], rows, [*rows[1:], []], strict=False):
        baseline, size = row[0].baseline, row[0].style.size
        top, bottom = baseline - (_CAPITAL + _LEGIBLE / 4) * size, baseline + _LEGIBLE / 4 * size
        stretches = rulings[bisect_left(heights, top) : bisect_left(heights, bottom)]
        for other in (above, below):
            if other and abs(other[0].baseline - baseline) < _CROWDED * size:
                stretches += [(s.baseline, s.box[0], s.box[2]) for s in other if s.text.strip()]
        for span in row if stretches else ():
            left, right = span.box[0] + size / 4, span.box[2] - size / 4
            for _, x0, x1 in () if span.turn else stretches:
                if x0 < right and x1 > left:
                    yield span
                    break


class _Device(mupdf.FzDevice2):  # type: ignore[misc]
    """Notes the characters on one baseline whose clip passes through it."""

    def __init__(self, baseline: float, size: float) -> None:
        super().__init__()
        self._baseline, self._size = baseline, size
        self._clips: list[tuple[float, float, float]] = []
        self.use_virtual_fill_text()

    def fill_text(self, context: Any, text: Any, matrix: Any, *rest: Any) -> None:
        clip = mupdf.ll_fz_device_current_scissor(self.m_internal)
        if not _too_little(clip.y0, clip.y1, self._baseline, self._size):
            return
        a, b, c, d, e, f = matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f
        span = text.head
        while span is not None:
            for item in map(mupdf.FzTextSpan(span).items, range(span.len)):
                x, y = item.x, item.y
                if abs(b * x + d * y + f - self._baseline) < _SAME:
                    self._clips.append((a * x + c * y + e, clip.y0, clip.y1))
            span = span.next

    def cuts(self, span: Span) -> bool:
        clips = [
            (x, top, bottom)
            for x, top, bottom in self._clips
            if _too_little(top, bottom, span.baseline, span.style.size)
        ]
        # More than its start is compared, since the next row's text may start in the same place.
        return bool(clips) and all(
            any(abs(x - glyph.x0) < _SAME for x, _, _ in clips)
            for glyph in span.glyphs.of_line(span.block, span.line)[:3]
            if glyph.x1 > glyph.x0
        )


def _too_little(top: float, bottom: float, baseline: float, size: float) -> bool:
    return min(bottom, baseline) - max(top, baseline - _CAPITAL * size) < _LEGIBLE * size
