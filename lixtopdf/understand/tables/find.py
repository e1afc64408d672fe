"""The tables on a page: first those in frames of rules, then those that white space shapes."""

from lixtopdf.layout.page import Page
from lixtopdf.spatial.box import Box, around
from lixtopdf.understand.tables.captions import Caption, find_caption
from lixtopdf.understand.tables.draft import Draft
from lixtopdf.understand.tables.framed import framed_strips, is_grid, with_labels
from lixtopdf.understand.tables.grid import draft_table, finish
from lixtopdf.understand.tables.headings import holds_data
from lixtopdf.understand.tables.judge import is_table
from lixtopdf.understand.tables.lanes import split_lanes
from lixtopdf.understand.tables.model import Table
from lixtopdf.understand.tables.pieces import Strip, inside, mended, read_strips, with_turned
from lixtopdf.understand.tables.regions import Region, split_stacked
from lixtopdf.understand.tables.rules import Frame, Mesh, Rules, drawn, frames, shaded
from lixtopdf.understand.vocabulary import caption_kind


def find_tables(page: Page) -> list[Table]:
    """Return the tables of a page, by their tops and then from left to right."""
    finder = _Finder(page)
    if any(len(strip.pieces) > 1 for strip in finder.free):
        finder.in_frames(finder.mesh)
        if page.fills and any(len(strip.pieces) > 1 for strip in finder.free):
            finder.mesh = finder.mesh.plus(shaded(page))
            finder.in_frames(finder.mesh)
        finder.in_white_space()
    return sorted(finder.tables, key=lambda table: (round(table.box.y0 / 20), table.box.x0))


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
        below = inside(self.free, Box(box.x0, box.y1, box.x1, box.y1 + 4 * size))
        return len(strips) < 8 and any(len(s.pieces) > 2 and holds_data(s) for s in below)

    def in_white_space(self) -> None:
        self.free = split_lanes(self.free, self.mesh.across)
        seeds = [s for s in self.free if len(s.pieces) > 1 and not caption_kind(s.pieces[0].text)]
        seeds.sort(key=lambda strip: (not holds_data(strip), -len(strip.pieces)))
        tried: set[Strip] = set()
        for seed in seeds:
            if seed in tried or seed not in self.free:
                continue
            index = self.free.index(seed)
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
        if any(_overlap(box, table.box) for table in self.tables):
            return
        reach = strips[0].size
        mesh = self.mesh.within(Box(box.x0 - reach, box.y0 - reach, box.x1 + reach, box.y1 + reach))
        draft = draft_table(strips, mesh)
        caption = find_caption(box, self.free)
        if is_table(draft, self.page, box, caption and caption.kind, frame is not None):
            self.tables.append(table_of(draft, self.page, box, caption))
            self._take(strips)

    def _take(self, strips: list[Strip]) -> None:
        taken = {piece for strip in strips for piece in strip.pieces}
        free = []
        for strip in self.free:
            pieces = [piece for piece in strip.pieces if piece not in taken]
            if pieces:
                free.append(strip if len(pieces) == len(strip.pieces) else Strip(pieces))
        self.free = free


def table_of(draft: Draft, page: Page, box: Box, caption: Caption | None) -> Table:
    cells, heading_rows = finish(draft)
    box = around([cell.box for cell in cells])
    if caption is None or caption.kind == "figure":
        return Table(page.number, box, cells, heading_rows)
    return Table(page.number, box, cells, heading_rows, caption.text, caption.words)


def _overlap(a: Box, b: Box) -> bool:
    return min(a.x1, b.x1) - max(a.x0, b.x0) > 1 and min(a.y1, b.y1) - max(a.y0, b.y0) > 3
