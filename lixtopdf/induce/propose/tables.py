"""The tables of a page, and the headings that they give to its values."""

from collections import Counter
from weakref import WeakKeyDictionary

from lixtopdf.induce.propose.items import LABEL_WORDS, Item
from lixtopdf.induce.propose.survey import survey
from lixtopdf.layout.page import Page
from lixtopdf.understand.tables.find import find_tables
from lixtopdf.understand.tables.model import Table

_tables: WeakKeyDictionary[Page, list[Table]] = WeakKeyDictionary()


def tables_of(page: Page) -> list[Table]:
    """Return the tables, but none that was read across lanes."""
    if page not in _tables:
        gutters, found = survey(page).gutters, find_tables(page)
        _tables[page] = [t for t in found if not any(t.box.x0 < x < t.box.x1 for x in gutters)]
    return _tables[page]


def column_wordings(table: Table) -> list[str]:
    """Return each column's heading, with the one above it where two columns have the same."""
    paths = [
        (*(above for above in path[:-1] if len(above.split()) <= LABEL_WORDS), *path[-1:])
        for path in table.column_paths()
    ]
    counts = Counter(path[-1:] for path in paths)
    wordings = [" ".join(path[-1:] if counts[path[-1:]] == 1 else path[-2:]) for path in paths]
    # What most columns have in common is a title.
    return [w if wordings.count(w) <= max(2, len(wordings) / 2) else "" for w in wordings]


def spanning_columns(table: Table) -> set[int]:
    """Return the columns whose cells stand beside several rows, and so name groups of them."""
    body = [cell for cell in table.cells if cell.row >= table.heading_rows]
    spans = Counter(cell.column for cell in body if cell.rows > 2)
    return {c for c, count in spans.items() if 2 * count > sum(cell.column == c for cell in body)}


def table_with(page: Page, item: Item) -> Table | None:
    """Return the table in whose body the value stands, in one column."""
    return next((table for table in tables_of(page) if _column_of(item, table) is not None), None)


def table_heading(page: Page, item: Item) -> str:
    table = table_with(page, item)
    column = _column_of(item, table) if table else None
    return column_wordings(table)[column] if table and column is not None else ""


def _column_of(item: Item, table: Table) -> int | None:
    body = (cell for cell in table.cells if cell.row >= table.heading_rows and cell.columns == 1)
    return next((cell.column for cell in body if item.first.words[0] in cell.words), None)
