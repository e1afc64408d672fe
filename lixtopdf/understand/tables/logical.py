"""A table's logical form: each value with its paths of row and column headings.

After Xinxin Wang, "Tabular Abstraction, Editing, and Formatting" (1996).
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from lixtopdf.understand.tables.model import Cell, Table
from lixtopdf.understand.tables.pieces import is_value

INDENT = 0.4  # font sizes: the least indent that sets one label under another
GROUPED = 0.3  # of the rows: a label that is left blank this often stands for the rows below it


class Entry(NamedTuple):
    page: int
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    """Both paths start with the outermost heading."""
    cell: Cell


@dataclass(slots=True)
class _Level:
    """A label that may govern the rows below it."""

    text: str
    indent: float
    section: bool
    """It has a row to itself."""
    flush: bool | None = None
    """Whether the rows under a section are not indented. Unknown until one is seen."""


def entries(parts: Iterable[Table]) -> Iterator[Entry]:
    """Yield the values of one table, given as its parts on successive pages.

    A table that is folded into panels side by side is read one panel after the other.
    """
    reader = None
    for part in parts:
        reader = reader or _Reader(part)
        yield from reader.read(part)


class _Reader:
    def __init__(self, first: Table) -> None:
        self.paths = first.column_paths()
        self.width = _panel_width(self.paths)
        self.stub = _stub_width(first, self.width)
        self.band: tuple[str, ...] = ()
        self.levels: list[_Level] = []
        self.above: dict[int, str] = {}

    def read(self, part: Table) -> Iterator[Entry]:
        for start in range(0, part.column_count, self.width):
            rows: dict[int, list[Cell]] = {}
            for cell in part.cells:
                if cell.row >= part.heading_rows and start <= cell.column < start + self.width:
                    for row in range(cell.row, cell.row + cell.rows):
                        rows.setdefault(row, []).append(cell)
            body = [sorted(rows[row], key=lambda cell: cell.column) for row in sorted(rows)]
            yield from self._panel(part.page, body, start)

    def _panel(self, page: int, body: list[list[Cell]], start: int) -> Iterator[Entry]:
        labels = [row[0] for row in body if row[0].column == start]
        margin = min((cell.box.x0 for cell in labels), default=0.0)
        indented = _is_flush_left(labels)
        grouped = {
            place
            for place in range(self.stub)
            if sum(all(c.column != start + place for c in row) for row in body)
            > GROUPED * len(body)
        }
        for index, row in enumerate(body):
            stub = {c.column - start: c for c in row if c.column - start < self.stub}
            values = [cell for cell in row if cell.column - start >= self.stub]
            if not stub and len(values) == 1 and values[0].columns > 1:
                self.band, self.levels = (values[0].text,), []
                continue
            outer: tuple[str, ...] = tuple(level.text for level in self.levels if level.section)
            if 0 in stub:
                indent = (stub[0].box.x0 - margin) / stub[0].words[0].style.size if indented else 0
                section = len(row) == 1 and self.stub > 0 and _opens(body, index, indented)
                outer = self._descend(_Level(stub[0].text, indent, section))
                if section:
                    continue
            for place in range(self.stub):
                if place in stub:
                    self.above = {p: text for p, text in self.above.items() if p < place}
                    self.above[place] = stub[place].text
                elif place not in grouped and not any(
                    p < place < p + cell.columns for p, cell in stub.items()
                ):
                    self.above.pop(place, None)
            path = (*self.band, *outer, *(self.above[place] for place in sorted(self.above)))
            for cell in values:
                for column in range(cell.column, cell.column + cell.columns):
                    yield Entry(page, path, self.paths[column], cell)

    def _descend(self, label: _Level) -> tuple[str, ...]:
        """Return the labels that govern one, and let it govern those that follow."""
        while self.levels:
            last = self.levels[-1]
            if label.indent > last.indent + INDENT:
                last.flush = bool(last.flush)
                break
            if last.section and not label.section and last.flush is not False:
                last.flush = True
                break
            self.levels.pop()
        outer = tuple(level.text for level in self.levels)
        self.levels.append(label)
        return outer


def _opens(body: list[list[Cell]], index: int, indented: bool) -> bool:
    """Tell the title of a section from a row whose values are all blank."""
    label = body[index][0]
    if index == 0 or index + 1 == len(body) or label.columns > 1 or label.text.endswith(":"):
        return True
    following = body[index + 1][0]
    style = label.words[0].style
    return (
        following.words[0].style != style
        or is_value(following.text) != is_value(label.text)
        or (indented and following.box.x0 > label.box.x0 + INDENT * style.size)
        or (len(body[0]) == 1 and body[0][0].words[0].style == style)
    )


def _is_flush_left(labels: list[Cell]) -> bool:
    """Say whether labels start at a few tab stops, unlike those set right or centred."""
    words = [cell for cell in labels if not is_value(cell.text)]
    starts = len({round(cell.box.x0) for cell in words})
    ends = len({round(cell.box.x1) for cell in words})
    middles = len({round((cell.box.x0 + cell.box.x1) / 2) for cell in words})
    return 2 * len(words) > len(labels) and starts <= min(ends, middles)


def _panel_width(paths: list[tuple[str, ...]]) -> int:
    """Return after how many columns the headings repeat, or the number of columns."""
    for width in range(2, len(paths) // 2 + 1):
        if len(set(paths[:width])) > 1 and paths == paths[:width] * (len(paths) // width):
            return width
    return len(paths)


def _stub_width(table: Table, width: int) -> int:
    """Return how many columns at the left hold row headings: those before the first of numbers."""
    balance = [0] * width
    rows = set()
    for cell in table.cells:
        if cell.row >= table.heading_rows and cell.column < width:
            balance[cell.column] += 1 if is_value(cell.text) else -1
            rows.add(cell.row)
    if width == 1 or (len(rows) == 1 and balance[0] > 0):
        return 0
    return next((column for column in range(1, width) if balance[column] > 0), 1)
