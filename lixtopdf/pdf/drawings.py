"""Pieces of rulings, fills, curves and pictures."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import pymupdf

from lixtopdf.pdf.content import Content, Fill
from lixtopdf.pdf.spans import Block
from lixtopdf.spatial.box import Box
from lixtopdf.spatial.frame import Frame

# In points: the thickest line that is a ruling and not a bar. Too thin to hold any text.
THIN = 3.2
# In points: the usual width of a stroke.
_PEN = 0.7
# In points: how far the ends of a line along an axis may differ across it.
_SLOPE = 0.6
# In points: a stroked shape that is smaller than this both ways is a symbol, and frames no text.
_SYMBOL = 16.0
# The darkest value of a channel in a colour that cannot be told from white paper.
_PAPER = 0xF8


def is_white(colour: int) -> bool:
    return min(colour.to_bytes(3)) >= _PAPER


def add_shapes(content: Content, vectors: list[Block], page: pymupdf.Page) -> None:
    """Sort the vector blocks of a text page, and thin pictures, into the content.

    A block gives only a shape's box, which for a stroke is grown by its width on every side. That
    is enough for lines and rectangles. The page's paths are fetched only if it has other strokes.
    """
    frames: list[Block] = []
    pieces: list[tuple[Any, int]] = []
    strokes: list[tuple[Any, int]] = []
    outlined = False
    for vector in vectors:
        box = x0, y0, x1, y1 = vector["bbox"]
        colour = vector["color"] & 0xFFFFFF
        if not vector["alpha"]:
            continue
        width, height = x1 - x0, y1 - y0
        narrow = width if width < height else height
        if vector["stroked"]:
            if vector["isrect"] and narrow <= 2 * THIN:
                half = narrow / 2
                strokes.append(((x0 + half, y0 + half, x1 - half, y1 - half), colour))
            elif vector["isrect"]:
                frames.append(vector)
            elif width > _SYMBOL or height > _SYMBOL:
                outlined = True
            else:
                content.curves.append(Box(*box))
        elif narrow <= THIN and (vector["isrect"] or width + height > _SYMBOL):
            pieces.append((box, colour))
        elif vector["isrect"]:
            content.fills.append(Fill(x0, y0, x1, y1, colour))
        elif not is_white(colour):
            content.curves.append(Box(*box))
    pieces += (
        _strokes(page, content.frame, content.curves) if outlined else strokes + _sides(frames)
    )
    pieces += [(box, 0) for box in content.pictures if min(box.width, box.height) <= THIN]
    content.pictures = [box for box in content.pictures if min(box.width, box.height) > THIN]
    _add_rulings(content, pieces)


def _sides(frames: list[Block]) -> list[tuple[Any, int]]:
    """Return the sides of stroked rectangles, whose boxes are too large by an unknown width."""
    xs = _meeting_points([frame["bbox"][0::2] for frame in frames])
    ys = _meeting_points([frame["bbox"][1::2] for frame in frames])
    sides = []
    for frame, (x0, x1), (y0, y1) in zip(frames, xs, ys, strict=True):
        colour = frame["color"] & 0xFFFFFF
        sides += [((x0, y0, x1, y0), colour), ((x0, y1, x1, y1), colour)]
        sides += [((x0, y0, x0, y1), colour), ((x1, y0, x1, y1), colour)]
    return sides


def _meeting_points(extents: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """Shrink the extents. Where one starts just before another ends, they share a side halfway."""
    starts, ends = sorted({start for start, _ in extents}), sorted({end for _, end in extents})
    new_starts = {start: start + _PEN for start in starts}
    new_ends = {end: end - _PEN for end in ends}
    for start in starts:
        i = bisect_left(ends, start)
        if i < len(ends) and ends[i] - start <= 2 * THIN:
            new_starts[start] = new_ends[ends[i]] = (start + ends[i]) / 2
    return [(new_starts[start], new_ends[end]) for start, end in extents]


def _add_rulings(content: Content, pieces: list[tuple[Any, int]]) -> None:
    whites = {colour for colour in {colour for _, colour in pieces} if is_white(colour)}
    if whites and not all(is_white(fill.colour) for fill in content.fills):
        from lixtopdf.spatial.index import Index

        tints = Index(fill for fill in content.fills if not is_white(fill.colour))
        pieces = [p for p in pieces if p[1] not in whites or tints.touching(Box(*p[0]))]
    elif whites:
        pieces = [piece for piece in pieces if piece[1] not in whites]
    for (x0, y0, x1, y1), _ in pieces:
        width, height = x1 - x0, y1 - y0
        # A speck may be a dot of a dotted line in either direction.
        speck = width <= THIN and height <= THIN
        if speck or width >= height:
            content.horizontals.append(((y0 + y1) / 2, x0, x1))
        if speck or height > width:
            content.verticals.append(((x0 + x1) / 2, y0, y1))


def _strokes(page: pymupdf.Page, frame: Frame, curves: list[Box]) -> Iterator[tuple[Any, int]]:
    """Yield the stroked lines that lie along an axis, and add other strokes to the curves."""
    a, b, c, d, e, f = page.rotation_matrix * pymupdf.Matrix(*frame.matrix_inward())

    def placed(x0: float, y0: float, x1: float, y1: float) -> tuple[float, float, float, float]:
        x0, y0 = a * x0 + c * y0 + e, b * x0 + d * y0 + f
        x1, y1 = a * x1 + c * y1 + e, b * x1 + d * y1 + f
        return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)

    clips = [(-1, tuple(page.rect * page.derotation_matrix))]
    for path in page.get_cdrawings(extended=True):
        while clips[-1][0] >= path["level"]:
            clips.pop()
        if path["type"] == "clip":
            clips.append((path["level"], _within(path["scissor"], clips[-1][1]) or (0, 0, 0, 0)))
        elif "s" in path["type"] and path.get("stroke_opacity", 1):
            red, green, blue = (
                round(255 * min(max(v, 0), 1)) for v in path.get("color") or (0,) * 3
            )
            colour = red << 16 | green << 8 | blue
            if path["type"] == "fs" and path.get("fill") == path.get("color"):
                x0, y0, x1, y1 = path["rect"]
                if min(x1 - x0, y1 - y0) > THIN:
                    continue  # the edge of a fill, in the fill's colour
            curved = False
            for x0, y0, x1, y1, straight in _segments(path["items"]):
                if not straight or (abs(x1 - x0) > _SLOPE and abs(y1 - y0) > _SLOPE):
                    curved = True
                    continue
                line = (min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
                if seen := _within(line, clips[-1][1], path.get("width") or 0):
                    yield placed(*seen), colour
            if curved and not is_white(colour) and (seen := _within(path["rect"], clips[-1][1])):
                curves.append(Box(*placed(*seen)))


def _segments(items: list[Any]) -> Iterator[tuple[float, float, float, float, bool]]:
    for kind, *points in items:
        if kind == "re":
            x0, y0, x1, y1 = points[0]
            points = [(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)]
        elif kind == "qu":
            points = [points[0][corner] for corner in (0, 1, 3, 2, 0)]
        for start, end in pairwise(points):
            yield start[0], start[1], end[0], end[1], kind != "c"


def _within(box: Any, clip: Any, reach: float = 0.0) -> tuple[float, float, float, float] | None:
    x0, y0 = max(box[0], clip[0] - reach), max(box[1], clip[1] - reach)
    x1, y1 = min(box[2], clip[2] + reach), min(box[3], clip[3] + reach)
    return (x0, y0, x1, y1) if x0 <= x1 and y0 <= y1 else None
