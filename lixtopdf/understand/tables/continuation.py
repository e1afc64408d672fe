"""Tables that run on from one page to the next."""

from collections.abc import Sequence
from dataclasses import replace

from lixtopdf.layout.text import Style
from lixtopdf.understand.tables.model import Cell, Table
from lixtopdf.understand.tables.pieces import is_value
from lixtopdf.understand.vocabulary import CAPTION

MATCHING = 0.8  # of the columns: a column that is nearly empty says little


def continues(earlier: Table, later: Table) -> bool:
    """Say whether the first table of a page carries on the last table of the page before."""
    if later.page != earlier.page + 1 or later.column_count != earlier.column_count:
        return False
    if later.caption and _label(later) != _label(earlier):
        return False
    if later.heading_rows and later.column_paths() == earlier.column_paths():
        return True
    return not _has_own_heading(later, earlier) and _same_columns(earlier, later)


def as_continuation(first: Table, later: Table) -> Table:
    """Mark a part as continued. It keeps heading rows only if they repeat the first part's."""
    repeated = later.column_paths() == first.column_paths()
    return replace(later, continued=True, heading_rows=later.heading_rows if repeated else 0)


def joined(parts: Sequence[Table]) -> Table:
    """Return one table with the rows of all the parts, and the page and box of the first."""
    first = parts[0]
    cells, count = list(first.cells), first.row_count
    for part in parts[1:]:
        skipped = as_continuation(first, part).heading_rows
        cells += [replace(c, row=c.row - skipped + count) for c in part.cells if c.row >= skipped]
        count += part.row_count - skipped
    return replace(first, cells=tuple(cells))


def _label(table: Table) -> str:
    label = CAPTION.match(table.caption)
    return label[0].casefold() if label else ""


def _has_own_heading(table: Table, earlier: Table) -> bool:
    """Say whether a table's top differs from rows of the earlier one in type or kind of text."""
    usual = {_look(cell) for cell in earlier.cells if cell.row >= earlier.heading_rows}
    top = [cell for cell in table.cells if cell.row < table.heading_rows]
    return sum(_look(cell) in usual for cell in top) < MATCHING * len(top)


def _look(cell: Cell) -> tuple[int, Style, bool]:
    return cell.column, cell.words[0].style, is_value(cell.text)


def _same_columns(earlier: Table, later: Table) -> bool:
    upper, lower = _extents(earlier), _extents(later)
    shared = upper.keys() & lower.keys()
    if not shared:
        return False
    # Facing pages have different margins.
    shift = lower[min(shared)][0] - upper[min(shared)][0]
    return any(
        sum(
            upper[i][0] + by < lower[i][1]
            and lower[i][0] < upper[i][1] + by
            and upper[i][2] == lower[i][2]
            for i in shared
        )
        >= MATCHING * len(shared)
        for by in (0, shift)
    )


def _extents(table: Table) -> dict[int, tuple[float, float, bool]]:
    """Return where each column's body starts and ends, and whether it is mostly numbers."""
    columns: dict[int, list[Cell]] = {}
    for cell in table.cells:
        if cell.row >= table.heading_rows and cell.columns == 1:
            columns.setdefault(cell.column, []).append(cell)
    return {
        index: (
            min(cell.box.x0 for cell in cells),
            max(cell.box.x1 for cell in cells),
            2 * sum(is_value(cell.text) for cell in cells) > len(cells),
        )
        for index, cells in columns.items()
    }
