"""The table in an area that is known to hold one."""

from bisect import bisect_left
from itertools import groupby, pairwise

from lixtopdf.layout.page import Page
from lixtopdf.spatial.box import Box, around
from lixtopdf.understand.tables.areas import Area
from lixtopdf.understand.tables.captions import find_caption
from lixtopdf.understand.tables.columns import Column, Columns
from lixtopdf.understand.tables.find import table_of
from lixtopdf.understand.tables.grid import draft_table
from lixtopdf.understand.tables.model import Table
from lixtopdf.understand.tables.pieces import Piece, Strip, read_strips, with_turned
from lixtopdf.understand.tables.rules import Mesh, Rules, drawn, shaded


def table_in(page: Page, area: Area) -> Table | None:
    """Return the words whose centres lie in the area as a table, or None if there are none."""
    box = page.from_display(area.box) if area.box else Box(0, 0, page.width, page.height)
    mesh = drawn(page)
    everything, typed = read_strips(page, mesh.down)
    strips = [Strip(pieces) for strip in everything if (pieces := _held(strip, box))]
    strips = with_turned(strips, page, box)
    if not strips:
        return None
    mesh = mesh.plus(Mesh(Rules(typed), Rules())).within(box)
    if not mesh.down.all:
        mesh = mesh.plus(shaded(page).within(box))
    columns = None
    if area.columns:
        # On a page that is displayed on its side, the columns are heights.
        edges = sorted(page.from_display(Box(at, at, at, at)).x0 for at in area.columns)
        strips, columns = _cut(strips, [at for at in edges if box.x0 < at < box.x1], box)
    caption = find_caption(around(strips), strips[0].size, everything)
    return table_of(draft_table(strips, mesh, columns), page, caption, keep_columns=bool(columns))


def _held(strip: Strip, box: Box) -> list[Piece]:
    held = []
    for piece in strip.pieces:
        y = (piece.y0 + piece.y1) / 2
        words = [word for word in piece.words if box.holds((word.x0 + word.x1) / 2, y)]
        if words:
            held.append(piece if len(words) == len(piece.words) else Piece(words))
    return held


def _cut(strips: list[Strip], edges: list[float], box: Box) -> tuple[list[Strip], Columns]:
    """Give each word to the column that holds its centre."""
    bounds = list(pairwise([box.x0, *edges, box.x1]))
    lanes: list[list[Piece]] = [[] for _ in bounds]
    parted = []
    for strip in strips:
        pieces = []
        words = [word for piece in strip.pieces for word in piece.words]
        for lane, run in groupby(words, lambda word: bisect_left(edges, (word.x0 + word.x1) / 2)):
            piece = Piece(list(run))
            piece.x0, piece.x1 = max(piece.x0, bounds[lane][0]), min(piece.x1, bounds[lane][1])
            pieces.append(piece)
            lanes[lane].append(piece)
        parted.append(Strip(pieces))
    columns = [
        Column(min(p.x0 for p in pieces), max(p.x1 for p in pieces)) if pieces else Column(*bound)
        for pieces, bound in zip(lanes, bounds, strict=True)
    ]
    return parted, Columns(columns)
