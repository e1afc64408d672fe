"""The tables of a whole document, page by page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lixtopdf.layout.document import Document
from lixtopdf.layout.page import Page
from lixtopdf.understand.tables.areas import Area
from lixtopdf.understand.tables.continuation import as_continuation, continues, joined
from lixtopdf.understand.tables.find import find_tables
from lixtopdf.understand.tables.given import table_in
from lixtopdf.understand.tables.model import Table

FOOT = 0.65  # of the page's height: a table that ends higher had room for more rows
HEAD = 0.35  # of the page's height: a table that starts lower has more than a letterhead above it
FURNITURE_LINES = 8  # between two parts of a table, on either page: notes, running heads, titles


class Sighting(NamedTuple):
    """A page, its tables, and the areas on it that hold no text."""

    page: Page
    tables: list[Table]
    empty: list[Area]


def survey(document: Document, areas: Sequence[Area] = ()) -> Iterator[Sighting]:
    """Find the tables or, given areas, read only those. Parts that run on are marked."""
    by_page: dict[int | None, list[Area]] = {}
    for area in areas:
        by_page.setdefault(area.page, []).append(area)
    first = last = None
    for number in document.numbers:
        wanted = by_page.get(None, []) + by_page.get(number, [])
        if areas and not wanted:
            continue
        page = document.page(number)
        read = [table_in(page, area) for area in wanted]
        tables = [table for table in read if table] if areas else find_tables(page)
        if first and last and tables and _opens(tables[0], page) and continues(last, tables[0]):
            tables[0] = as_continuation(first, tables[0])
        if tables and not tables[-1].continued:
            first = tables[-1]
        last = tables[-1] if tables and _closes(tables[-1], page) else None
        yield Sighting(page, tables, [a for a, t in zip(wanted, read, strict=True) if t is None])


def whole_tables(document: Document, areas: Sequence[Area] = ()) -> list[Table]:
    """Return each table with the rows from all its pages."""
    groups: list[list[Table]] = []
    for sighting in survey(document, areas):
        for table in sighting.tables:
            if not table.continued:
                groups.append([])
            groups[-1].append(table)
    return [joined(parts) for parts in groups]


def _opens(table: Table, page: Page) -> bool:
    above = sum(line.y1 <= table.box.y0 for line in page.lines)
    return table.box.y0 < HEAD * page.height and above <= FURNITURE_LINES


def _closes(table: Table, page: Page) -> bool:
    below = sum(line.y0 >= table.box.y1 for line in page.lines)
    return table.box.y1 > FOOT * page.height and below <= FURNITURE_LINES
