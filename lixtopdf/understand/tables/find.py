"""The tables on a page: first those in frames of rules, then those that white space shapes."""

from lixtopdf.layout.page import Page
from lixtopdf.spatial.box import Box, around, overlap
from lixtopdf.understand.tables.captions import Caption, find_caption
from lixtopdf.understand.tables.draft import Draft
from lixtopdf.understand.tables.framed import framed_strips, is_grid, with_labels
from lixtopdf.understand.tables.grid import draft_table, finish
from lixtopdf.understand.tables.headings import UNRULED_LINES, holds_data
from lixtopdf.understand.tables.judge import is_table
from lixtopdf.understand.tables.lanes import split_lanes
from lixtopdf.understand.tables.model import Table
from lixtopdf.understand.tables.pieces import (
    Strip,
    around_heights,
    inside,
    mended,
    read_strips,
    with_turned,
)
from lixtopdf.understand.tables.regions import WIDEST_GAP, Region
from lixtopdf.understand.tables.rules import TOUCH, Frame, Mesh, Rules, drawn, frames, shaded
from lixtopdf.understand.tables.stacked import split_stacked
from lixtopdf.understand.vocabulary import caption_kind


def find_tables(page: Page) -> list[Table]:
    """Return the tables of a page, from top to bottom, and left to right where level."""
    finder = _Finder(page)
    if any(len(strip.pieces) > 1 for strip in finder.free):
        finder.in_frames(finder.mesh)
        if page.fills and any(len(strip.pieces) > 1 for strip in finder.free):
            finder.mesh = finder.mesh.plus(shaded(page))
            finder.in_frames(finder.mesh)
        finder.in_white_space()
    return _in_order(finder.tables)


class _Finder:
    def __init__(self, page: Page) -> None:
        self.page = page
        mesh = drawn(page)
        self.free, typed = read_strips(page, mesh.down)
        self.mesh = Mesh(Rules(mesh.across.all + typed), mesh.down) if typed else mesh
        self.tables: list[Table] = []

    def in_frames(self, mesh: Mesh) -> None:
        for frame in frames(mesh):
            strips = framed_strips(frame, self.free)
            if strips and is_grid(frame, strips) and not self._heads_more(frame, strips):
                strips = with_labels(strips, frame, self.free)
                region = Region(strips, mesh.across)
                region.grow_frame(self.free, frame.box)
                self._offer(with_turned(region.strips, self.page, frame.box), frame)

    def _heads_more(self, frame: Frame, strips: list[Strip]) -> bool:
        """Say whether a frame holds only the heading of a table that goes on without rules."""
        if any(map(holds_data, strips)):
            return False
        box, size = frame.box, strips[-1].size
        below = inside(self.free, Box(box.x0, box.y1, box.x1, box.y1 + WIDEST_GAP * size))
        return len(strips) < UNRULED_LINES and any(
            len(s.pieces) > 2 and holds_data(s) for s in below
        )

    def in_white_space(self) -> None:
        self.free = split_lanes(self.free, self.mesh.across)
        seeds = [s for s in self.free if len(s.pieces) > 1 and not caption_kind(s.pieces[0].text)]
        # The best start is a full row of numbers with one like it nearby, unlike a formula.
        counts = [0, *(len(seed.pieces) for seed in seeds), 0]
        fullness = {
            seed: min(counts[i], max(counts[i - 1], counts[i + 1]))
            for i, seed in enumerate(seeds, 1)
        }
        seeds.sort(key=lambda s: (not holds_data(s), -fullness[s], len(s.pieces)))
        tried: set[Strip] = set()
        for seed in seeds:
            near = around_heights(self.free, seed.y0, seed.y1)
            if seed in tried or seed not in self.free[near]:
                continue
            index = self.free.index(seed, near.start)
            region = Region([seed], self.mesh.across)
            region.grow(self.free, index - 1, index + 1)
            tried.update(region.strips)
            if len(region.strips) > 1:
                for strips in split_stacked(region.strips, self.mesh.across):
                    self._offer(strips, None)

    def _offer(self, strips: list[Strip], frame: Frame | None) -> None:
        if sum(len(strip.pieces) > 1 for strip in strips) < (1 if frame else 2) or len(strips) < 2:
            return
        box = around(strips)
        if frame is None:
            # Nothing in the table's box may be lost, whichever lane it was put in.
            strips = with_turned(mended(inside(self.free, box)), self.page, box)
            box = around(strips)
        if any(
            table.box.y1 > box.y0 and min(overlap(box, table.box)) > TOUCH for table in self.tables
        ):
            return
        reach = strips[0].size
        mesh = self.mesh.within(Box(box.x0 - reach, box.y0 - reach, box.x1 + reach, box.y1 + reach))
        draft = draft_table(strips, mesh)
        caption = find_caption(box, reach, self.free)
        # A table's caption below may be that of the next table, so it vouches for nothing.
        kind = caption.kind if caption and (caption.kind == "figure" or not caption.below) else None
        if is_table(draft, self.page, box, kind, frame is not None):
            self.tables.append(table_of(draft, self.page, caption))
            self._take(strips)

    def _take(self, strips: list[Strip]) -> None:
        taken = {piece for strip in strips for piece in strip.pieces}
        near = around_heights(self.free, strips[0].y0, strips[-1].y1)
        kept = []
        for strip in self.free[near]:
            pieces = [piece for piece in strip.pieces if piece not in taken]
            if pieces:
                kept.append(strip if len(pieces) == len(strip.pieces) else Strip(pieces))
        self.free[near] = kept


def table_of(
    draft: Draft, page: Page, caption: Caption | None, keep_columns: bool = False
) -> Table:
    cells, heading_rows = finish(draft, keep_columns)
    box = around([cell.box for cell in cells])
    if caption is None or caption.kind == "figure":
        return Table(page.number, box, cells, heading_rows)
    return Table(page.number, box, cells, heading_rows, caption.text, caption.words)


def _in_order(tables: list[Table]) -> list[Table]:
    levels: list[list[Table]] = []
    for table in sorted(tables, key=lambda table: table.box.y0):
        if not levels or table.box.y0 > (levels[-1][0].box.y0 + levels[-1][0].box.y1) / 2:
            levels.append([])
        levels[-1].append(table)
    return [table for level in levels for table in sorted(level, key=lambda table: table.box.x0)]
