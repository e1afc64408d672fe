"""Pieces of rulings, fills and curves."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any

import pymupdf

from lixtopdf.pdf.content import Content, Fill
from lixtopdf.pdf.spans import Block
from lixtopdf.spatial.box import Box

# In points: the thickest line that is a ruling and not a bar. Too thin to hold any text.
THIN = 3.2
# In points: how far the ends of a line along an axis may differ across it.
_SLOPE = 0.6
# In points: a stroked shape that is smaller than this both ways is a symbol, and frames no text.
_SYMBOL = 16.0
# The darkest value of a channel in a colour that cannot be told from white paper.
_PAPER = 0xF8
# With more pairs of white lines and tints than this, the lines are the grid of a tinted table.
_MOST_PAIRS = 20_000

Edges = tuple[float, float, float, float]
Piece = tuple[Edges, int]
"""The box and colour of a piece of ruling."""


@lru_cache(maxsize=256)
def _is_white(colour: int) -> bool:
    return min(colour.to_bytes(3)) >= _PAPER


def add_shapes(content: Content, vectors: list[Block], page: pymupdf.Page) -> None:
    """Sort the vector blocks of a text page, and thin pictures, into the content.

    A block gives only a shape's box, which for a stroke is grown by an unknown amount.
    That is enough for thin lines and the borders of fills. For other strokes the paths are fetched.
    """
    pieces: list[Piece] = []
    strokes: list[Piece] = []
    outlined = False
    right, bottom = content.width, content.height
    for vector in vectors:
        box = x0, y0, x1, y1 = vector["bbox"]
        colour = vector["color"] & 0xFFFFFF
        if not (vector["alpha"] and 0 <= x0 <= x1 <= right and 0 <= y0 <= y1 <= bottom):
            if not vector["alpha"] or not (seen := _within(box, (0, 0, right, bottom))):
                continue
            box = x0, y0, x1, y1 = seen
        width, height = x1 - x0, y1 - y0
        narrow = width if width < height else height
        if not vector["stroked"]:
            if narrow <= THIN and (vector["isrect"] or width + height > _SYMBOL):
                pieces.append((box, colour))
            elif vector["isrect"]:
                content.fills.append(Fill(x0, y0, x1, y1, colour))
            elif not _is_white(colour):
                content.curves.append(Box(*box))
        elif not vector["isrect"] and width <= _SYMBOL and height <= _SYMBOL:
            content.curves.append(Box(*box))
        elif vector["isrect"] and narrow <= 2 * THIN:
            half = narrow / 2
            strokes.append(((x0 + half, y0 + half, x1 - half, y1 - half), colour))
        elif vector["isrect"] and content.fills and _borders(box, fill := content.fills[-1]):
            if colour != fill.colour:
                strokes += [(side, colour) for side in _sides(fill.x0, fill.y0, fill.x1, fill.y1)]
        else:
            outlined = True
    pieces += _strokes(page, content) if outlined else strokes
    pieces += [(box, 0) for box in content.pictures if min(box.width, box.height) <= THIN]
    content.pictures = [box for box in content.pictures if min(box.width, box.height) > THIN]
    _add_rulings(content, _seen(pieces, content.fills))


def _borders(box: Edges, fill: Fill) -> bool:
    growth = (fill.x0 - box[0], fill.y0 - box[1], box[2] - fill.x1, box[3] - fill.y1)
    return 0 <= min(growth) <= max(growth) < min(growth) + _SLOPE < _SYMBOL


def _sides(x0: float, y0: float, x1: float, y1: float) -> list[Edges]:
    return [(x0, y0, x1, y0), (x0, y1, x1, y1), (x0, y0, x0, y1), (x1, y0, x1, y1)]


def _seen(pieces: list[Piece], fills: list[Fill]) -> list[Edges]:
    """Leave out the white lines that touch no tint."""
    whites = [box for box, colour in pieces if _is_white(colour)]
    seen = [box for box, colour in pieces if not (whites and _is_white(colour))]
    tints = [fill for fill in fills if not _is_white(fill.colour)] if whites else []
    if len(whites) * len(tints) > _MOST_PAIRS:
        return seen + whites
    for x0, y0, x1, y1 in whites if tints else ():
        left, top, right, bottom = x0 - _SLOPE, y0 - _SLOPE, x1 + _SLOPE, y1 + _SLOPE
        for tint in tints:
            if tint.y0 <= bottom and tint.y1 >= top and tint.x0 <= right and tint.x1 >= left:
                seen.append((x0, y0, x1, y1))
                break
    return seen


def _add_rulings(content: Content, boxes: list[Edges]) -> None:
    for x0, y0, x1, y1 in boxes:
        width, height = x1 - x0, y1 - y0
        # A speck may be a dot of a dotted line in either direction.
        speck = width <= THIN and height <= THIN
        if speck or width >= height:
            content.horizontals.append(((y0 + y1) / 2, x0, x1))
        if speck or height > width:
            content.verticals.append(((x0 + x1) / 2, y0, y1))


def _strokes(page: pymupdf.Page, content: Content) -> Iterator[Piece]:
    """Yield the stroked lines that lie along an axis, and add other strokes to the curves."""
    a, b, c, d, e, f = page.rotation_matrix * pymupdf.Matrix(*content.frame.matrix_inward())

    def placed(x0: float, y0: float, x1: float, y1: float) -> Edges:
        return _ordered(
            a * x0 + c * y0 + e, b * x0 + d * y0 + f, a * x1 + c * y1 + e, b * x1 + d * y1 + f
        )

    clips = [(-1, tuple(page.rect * page.derotation_matrix))]
    for path in page.get_cdrawings(extended=True):
        while clips[-1][0] >= path["level"]:
            clips.pop()
        kind, clip = path["type"], clips[-1][1]
        if kind == "clip":
            clips.append((path["level"], _within(path["scissor"], clip) or (0, 0, 0, 0)))
        if "s" not in kind or not path.get("stroke_opacity", 1):
            continue
        x0, y0, x1, y1 = path["rect"]
        if kind == "fs" and path.get("fill") == path.get("color") and min(x1 - x0, y1 - y0) > THIN:
            continue  # the edge of a fill, in the fill's colour
        colour = _packed(path.get("color") or (0, 0, 0))
        lines, curved = _lines(path["items"])
        for line in lines:
            if seen := _within(line, clip, THIN):
                yield placed(*seen), colour
        if curved and not _is_white(colour) and (seen := _within(path["rect"], clip)):
            content.curves.append(Box(*placed(*seen)))


@lru_cache(maxsize=256)
def _packed(channels: tuple[float, ...]) -> int:
    return int.from_bytes([round(255 * min(max(channel, 0), 1)) for channel in channels])


def _lines(items: list[Any]) -> tuple[list[Edges], bool]:
    """Return the parts of a path that lie along an axis, and whether it has others."""
    lines = []
    curved = False
    for kind, *points in items:
        if kind == "re":
            lines += _sides(*_ordered(*points[0]))
        elif kind == "c":
            curved = True
        else:
            corners = [points[0][i] for i in (0, 1, 3, 2, 0)] if kind == "qu" else points
            for (x0, y0), (x1, y1) in pairwise(corners):
                if abs(x1 - x0) > _SLOPE and abs(y1 - y0) > _SLOPE:
                    curved = True
                else:
                    lines.append(_ordered(x0, y0, x1, y1))
    return lines, curved


def _ordered(x0: float, y0: float, x1: float, y1: float) -> Edges:
    if x0 > x1:
        x0, x1 = x1, x0
    return (x0, y0, x1, y1) if y0 <= y1 else (x0, y1, x1, y0)


def _within(box: Edges, clip: Any, reach: float = 0.0) -> Edges | None:
    x0, y0, x1, y1 = box
    left, top, right, bottom = clip
    if left <= x0 and top <= y0 and x1 <= right and y1 <= bottom:
        return box
    x0, y0 = max(x0, left - reach), max(y0, top - reach)
    x1, y1 = min(x1, right + reach), min(y1, bottom + reach)
    return (x0, y0, x1, y1) if x0 <= x1 and y0 <= y1 else None
