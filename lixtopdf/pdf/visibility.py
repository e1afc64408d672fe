"""Which of the text that a file draws can be seen.

Colours and drawing order name the suspects, and a picture of the page decides: a rectangle over a
word may be a highlight, and white text may stand on a gradient.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from operator import attrgetter
from typing import NamedTuple

from lixtopdf.pdf.content import Raster
from lixtopdf.pdf.drawings import THIN
from lixtopdf.pdf.pictures import Picture
from lixtopdf.pdf.spans import Block, Span
from lixtopdf.pdf.words import ASCENT, DESCENT
from lixtopdf.spatial.box import Box, around, shared

# Out of 255: a smaller difference in every channel cannot be seen.
_CONTRAST = 10
# In font sizes above the baseline: a shape that covers this band leaves nothing to read.
_CORE_TOP, _CORE_BOTTOM = 0.5, 0.1
# In font sizes: a shape that overlaps a span by less hides none of its characters.
_BITE = 0.25
# In points: smaller text is a speck at any usual zoom.
_SMALLEST = 0.5
# Pixels per point that show the strokes of small print.
_SCALE = 2.0
# The share of its box that even a full stop fills.
_INK = 0.01
# The least share of its box that must have another colour for text to stand out.
_GROUND = 0.25
_PAPER = 0xFFFFFF


class _Suspect(NamedTuple):
    span: Span
    area: Box
    """The part of the span that may be hidden."""
    replaced: bool
    """Other text is seen in its place, so ink there proves nothing."""
    colour: int | None = None
    """Its own, if it seems to be that of the ground."""


class _Level:
    """Finds the upright spans that lie in a band of the page."""

    def __init__(self, spans: list[Span]) -> None:
        self._spans = sorted([s for s in spans if not s.turn], key=attrgetter("baseline"))
        self._baselines = [span.baseline for span in self._spans]

    def between(self, top: float, bottom: float) -> list[Span]:
        return self._spans[
            bisect_left(self._baselines, top) : bisect_right(self._baselines, bottom)
        ]

    def over(self, area: Box) -> Iterator[Span]:
        for span in self.between(area.y0 + area.height / 3, area.y1 + area.height / 4):
            overlap = min(span.box[2], area.x1) - max(span.box[0], area.x0)
            if overlap > min(_BITE * span.style.size, area.width / 2) and span.text.strip():
                yield span


def visible(
    spans: list[Span],
    vectors: list[Block],
    pictures: list[Picture],
    page: Box,
    draw: Callable[[Box, float], Raster],
) -> list[Span]:
    """Return the spans that can be seen or that transcribe a picture, with hidden parts noted."""
    painted = [span for span in spans if span.painted and span.style.size >= _SMALLEST]
    level = _Level(painted)
    suspects = _suspects(painted, level, vectors, pictures)
    if not suspects and len(painted) == len(spans):
        return painted
    unpainted = [s for s in spans if not s.painted and not any(level.over(_area(s)))]
    paged = any(2 * p.box.width * p.box.height > page.width * page.height for p in pictures)
    if not paged or len(unpainted) <= len(painted):
        # Unless it is plainly the OCR layer of a scan, unpainted text needs ink under it.
        suspects += [_Suspect(span, _area(span), False) for span in unpainted if span.text.strip()]
    doubts = [suspect.area for suspect in suspects if not suspect.replaced]
    window = cache(lambda: shared(around(doubts), page) or page)
    picture = cache(lambda: draw(window(), _SCALE))
    kept = {*painted, *unpainted}
    for span, area, replaced, colour in suspects:
        if replaced or not _has_ink(picture(), window(), area, colour):
            if area == _area(span) or span.turn:
                kept.discard(span)
            span.hidden += ((area.x0, area.x1),)
            span.plain = False
    return [span for span in spans if span in kept]


def _suspects(
    spans: list[Span], level: _Level, vectors: list[Block], pictures: list[Picture]
) -> list[_Suspect]:
    suspects = []
    grounds: dict[Span, int | None] = {}
    for vector in vectors:
        x0, y0, x1, y1 = vector["bbox"]
        if y1 - y0 <= THIN or x1 - x0 <= THIN or vector["stroked"] or not vector["alpha"]:
            continue
        order, opaque = vector["number"], vector["isrect"] and vector["alpha"] == 0xFF
        colour = vector["color"] & 0xFFFFFF if opaque else None
        for span in level.between(y0, y1 + THIN):
            left, _, right, _ = span.box
            if right <= x0 or left >= x1:
                continue
            if span.block > order:
                if x0 <= (left + right) / 2 <= x1 and y0 <= span.baseline - span.style.size / 3:
                    grounds[span] = colour
            elif opaque and (area := _covered(span, Box(x0, y0, x1, y1))):
                replaced = any(other.block > order for other in level.over(area))
                suspects.append(_Suspect(span, area, replaced))
    for picture in pictures:
        box = picture.box
        for span in level.between(box.y0, box.y1):
            if area := _covered(span, box):
                grounds[span] = None
                if picture.may_cover:
                    suspects.append(_Suspect(span, area, False))
    for span in spans:
        colour, ground = span.style.colour, grounds.get(span, _PAPER)
        if ground is not None and _alike(colour, ground) and span.text.strip():
            area = _area(span)
            replaced = any(not _alike(other.style.colour, colour) for other in level.over(area))
            suspects.append(_Suspect(span, area, replaced and not span.turn, colour))
    return suspects


@lru_cache(maxsize=256)
def _alike(colour: int, other: int) -> bool:
    return all(
        abs(a - b) <= _CONTRAST for a, b in zip(colour.to_bytes(3), other.to_bytes(3), strict=True)
    )


def _area(span: Span) -> Box:
    x0, y0, x1, y1 = span.box
    if span.turn:
        return Box(x0, y0, x1, y1)
    size = span.style.size
    return Box(x0, span.baseline - ASCENT * size, x1, span.baseline + DESCENT * size)


def _covered(span: Span, shape: Box) -> Box | None:
    size = span.style.size
    if (
        shape.y0 > span.baseline - _CORE_TOP * size
        or shape.y1 < span.baseline - _CORE_BOTTOM * size
    ):
        return None
    whole = _area(span)
    part = shared(whole, shape)
    if not part or part.width < min(_BITE * size, whole.width / 2) or not span.text.strip():
        return None
    return part


def _has_ink(picture: Raster, window: Box, area: Box, colour: int | None) -> bool:
    """Whether anything but flat colour and straight lines shows in an area of the window."""
    import numpy as np

    pixels = np.frombuffer(picture.samples, np.uint8).reshape(picture.height, picture.width, -1)
    left, top = int(window.x0 * picture.scale), int(window.y0 * picture.scale)
    x0, y0, x1, y1 = (int(edge * picture.scale) for edge in area)
    # A pixel is left out on each side, where the edge of a cover is blurred.
    part = pixels[
        max(y0 - top + 1, 0) : max(y1 - top, 0), max(x0 - left + 1, 0) : max(x1 - left, 0)
    ]
    if min(part.shape[:2]) < 2:
        return True
    if colour is not None:
        unlike = np.abs(part - np.array(list(colour.to_bytes(3)))).max(axis=2) > _CONTRAST
        if unlike.mean() < _GROUND:
            return False
    # Rulings and the edges of fills do not change along one of the axes. Letters change along both.
    change = np.diff(np.diff(part.astype(np.int16), axis=0), axis=1)
    inked = np.count_nonzero(np.abs(change).max(axis=2) > _CONTRAST)
    return bool(inked > min(_INK * change.shape[0] * change.shape[1], 16))
