"""Draws a table row by row, in any of the usual looks."""

from dataclasses import dataclass
from itertools import accumulate, groupby

from tests.generator.canvas import ALIGN, BLACK, PALE, Font, width_of, wrap

NARROWEST = 10.5  # font sizes, for a column of wrapping text: the longest word must fit


@dataclass(frozen=True)
class Column:
    name: str
    heading: object = ""
    align: str = "left"
    wraps: bool = False
    group: object = ""  # a heading that spans this column and its neighbours
    least: float = 0  # width of its text in font sizes, whatever the rows hold


@dataclass(frozen=True)
class Look:
    font: Font
    heading: Font
    rulings: str = "none"  # or "grid", "rows", "heading", "stripes", "columns"
    ink: str = BLACK
    band: str | None = None  # the colour behind the headings
    headings: str = "plain"  # or "centred", "wrapped", "vertical"
    valign: str = "top"
    pad: float = 0.5  # font sizes left and right of a cell's text
    air: float = 0.3  # font sizes above and below it
    stretch: bool = True
    widest: float = 1000  # font sizes, past which a column that wraps does so


class Table:
    """Columns as wide as `rows` need. A row maps the names of columns to their content."""

    def __init__(self, sheet, columns, rows, look, width=None, offset=0):
        self.sheet, self.columns, self.look, self.offset = sheet, columns, look, offset
        self.pad, self.air = look.pad * look.font.size, look.air * look.font.size
        self.count = 0
        room = width or sheet.right - sheet.left - offset
        natural = [self._natural(column, rows) for column in columns]
        widest = max(look.widest, NARROWEST) * look.font.size
        capped = [c.wraps and w > widest for c, w in zip(columns, natural, strict=True)]
        widths = [(widest if c else w) + 2 * self.pad for c, w in zip(capped, natural, strict=True)]
        floor = NARROWEST * look.font.size + 2 * self.pad
        spare = [max(0, w - floor) * c.wraps for c, w in zip(columns, widths, strict=True)]
        excess = sum(widths) - room
        self.fits = excess <= sum(spare)
        if excess > 0 and any(spare):
            widths = [w - excess * s / sum(spare) for w, s in zip(widths, spare, strict=True)]
        elif excess < 0 and look.stretch:
            free = [0 if c else w for c, w in zip(capped, widths, strict=True)]
            widths = [w - excess * f / sum(free) for w, f in zip(widths, free, strict=True)]
        self.edges = [0, *accumulate(widths)]

    def _natural(self, column, rows):
        look = self.look
        lines = [line for row in rows for line in wrap(look.font(row.get(column.name)))]
        if look.headings != "vertical":
            lines += wrap(look.heading(column.heading), 0 if look.headings == "wrapped" else 1e9)
        return max([column.least * look.font.size, look.font.leading, *map(width_of, lines)])

    def x(self, index):
        return self.sheet.left + self.offset + self.edges[index]

    def _lines(self, index, runs):
        return wrap(runs, self.edges[index + 1] - self.edges[index] - 2 * self.pad)

    def cell(self, index, top, height, lines, valign="top", align=None, span=1):
        look, x0, x1 = self.look, self.x(index), self.x(index + span)
        align = align or self.columns[index].align
        if look.rulings == "grid":
            self.sheet.shape(x0, top, x1, top + height, stroke=look.ink)
        elif look.rulings == "columns" and index:
            self.sheet.shape(x0, top, x0, top + height, stroke=look.ink)
        x = x0 + self.pad + ALIGN[align] * (x1 - x0 - 2 * self.pad)
        slack = height - 2 * self.air - len(lines) * look.font.leading
        self.sheet.block(x, top + self.air + ALIGN[valign] * slack, lines, look.font.leading, align)

    def rule(self, first=0, weight=0.5):
        y = self.sheet.y
        self.sheet.shape(self.x(first), y, self.x(-1), y, stroke=self.look.ink, weight=weight)

    def fill(self, height, colour, first=0):
        y = self.sheet.y
        self.sheet.shape(self.x(first), y, self.x(-1), y + height, fill=colour)

    def header(self):
        sheet, look = self.sheet, self.look
        runs = [look.heading(column.heading) for column in self.columns]
        cells = [self._lines(i, heading) for i, heading in enumerate(runs)]
        vertical = look.headings == "vertical"
        height = max(map(width_of, runs)) if vertical else max(map(len, cells)) * look.font.leading
        height += 2 * self.air
        upper = any(c.group for c in self.columns) * (look.font.leading + 2 * self.air)
        if look.band:
            self.fill(upper + height, look.band)
        for group, members in groupby(enumerate(self.columns), lambda pair: pair[1].group):
            indexes = [i for i, _ in members]
            top = sheet.y + (upper if group else 0)
            bottom = sheet.y + upper + height
            if group:
                lines = [look.heading(group)]
                self.cell(indexes[0], sheet.y, upper, lines, align="centre", span=len(indexes))
                x0, x1 = self.x(indexes[0]) + 3, self.x(indexes[-1] + 1) - 3
                sheet.shape(x0, top, x1, top, stroke=look.ink)
            for i in indexes:
                align = "centre" if look.headings == "centred" else None
                self.cell(i, top, bottom - top, [] if vertical else cells[i], "bottom", align)
                if vertical:
                    x = (self.x(i) + self.x(i + 1)) / 2 + 0.3 * look.font.size
                    sheet.write(x, bottom - self.air, runs[i], angle=90)
        sheet.y += upper + height
        if look.rulings in ("rows", "heading", "columns"):
            self.rule(weight=0.9)
        self.count = 0

    def _cells(self, row, font):
        return [self._lines(i, font(row.get(c.name))) for i, c in enumerate(self.columns)]

    def height(self, row):
        lines = max(1, *map(len, self._cells(row, self.look.font)))
        return lines * self.look.font.leading + 2 * self.air

    def row(self, row, font=None, first=0, closed=True):
        """Draw a row from column `first` on. One that is not `closed` goes on in the next."""
        sheet, look = self.sheet, self.look
        height = self.height(row)
        sheet.need(height)
        if look.rulings == "stripes" and self.count % 2:
            self.fill(height, PALE, first)
        font = font or look.font
        for i, lines in enumerate(self._cells(row, look.font)[first:], first):
            lines = [
                [r._replace(font=font) if r.font == look.font else r for r in n] for n in lines
            ]
            self.cell(i, sheet.y, height, lines, look.valign)
        sheet.y += height
        if closed:
            self.close(first)

    def close(self, first=0):
        self.count += 1
        if self.look.rulings == "rows":
            self.rule(first, 0.3)

    def across(self, runs, fill=None):
        """A line of text over the whole width, such as the heading of a section."""
        height = runs[0].font.leading + 2 * self.air
        self.sheet.need(height)
        if fill:
            self.fill(height, fill)
        self.cell(0, self.sheet.y, height, [runs], "centre", "left", len(self.columns))
        self.sheet.y += height
