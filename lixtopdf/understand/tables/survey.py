"""The tables of a whole document, page by page."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lixtopdf.concepts.ontology import builtin
from lixtopdf.layout.document import Document
from lixtopdf.layout.page import Page
from lixtopdf.understand.tables.areas import Area
from lixtopdf.understand.tables.continuation import as_continuation, continues, joined
from lixtopdf.understand.tables.find import find_tables
from lixtopdf.understand.tables.given import table_in
from lixtopdf.understand.tables.model import Table

FOOT = 0.6  # of the page's height: a table that ends higher had room for more rows
LINES_BELOW = 8  # under a table that runs on: its notes and the running foot
NEW_LINES = 2  # above its next part, that the page before did not have: a running head
TITLE_REACH = 3.5  # font sizes of white between a title and its table

_DIGITS = re.compile(r"\d+")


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
    first: Table | None = None
    last: tuple[Table, Page] | None = None  # the table that may run on
    for number in document.numbers:
        wanted = by_page.get(None, []) + by_page.get(number, [])
        if areas and not wanted:
            continue
        page = document.page(number)
        read = [table_in(page, area) for area in wanted]
        tables = [table for table in read if table] if areas else find_tables(page)
        if (
            first
            and last
            and tables
            and continues(last[0], tables[0])
            and _opens(tables[0], page, last[1])
        ):
            tables[0] = as_continuation(first, tables[0])
        if tables and not tables[-1].continued:
            first = tables[-1]
        last = (tables[-1], page) if tables and _closes(tables[-1], page) else None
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


def _opens(table: Table, page: Page, before: Page) -> bool:
    """Say whether a table has nothing new above it, least of all a title of its own."""
    old = {_DIGITS.sub("", phrase.text) for phrase in before.phrases}
    captioned = set(table.caption_words)
    new = [
        line
        for line in page.lines
        if line.y1 <= table.box.y0 + 1
        and line.words[0] not in captioned
        and any(_DIGITS.sub("", phrase.text) not in old for phrase in line.phrases)
    ]
    if not new or len(new) > NEW_LINES:
        return not new
    last, size = new[-1], table.cells[-1].words[0].style.size
    style = last.phrases[0].style
    title = len(last.phrases) == 1 and (style.bold or style.size > size)
    if not title or table.box.y0 - last.y1 > TITLE_REACH * size:
        return True
    return bool(builtin().find("continued", last.text))


def _closes(table: Table, page: Page) -> bool:
    below = sum(line.y0 >= table.box.y1 for line in page.lines)
    return table.box.y1 > FOOT * page.height and below <= LINES_BELOW
