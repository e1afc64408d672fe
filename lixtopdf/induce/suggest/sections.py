"""Finds the titles that part a list into sections."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from lixtopdf.induce.propose.items import ALIGNED, Item
from lixtopdf.induce.propose.listing import Cell, Listing, is_total
from lixtopdf.induce.propose.tables import spanning_columns, tables_of
from lixtopdf.induce.suggest.rows import Row, rows_of
from lixtopdf.layout.page import Page
from lixtopdf.layout.text import Word

TITLE_ROWS = 3
"""Rows that may stand between two sections: a title, a subtitle and the column headings."""
TITLE_LINES = 2
"""A text of more lines is a note."""
FEWEST_TITLES = 3
"""Different titles. Fewer may be any two texts that happen to look alike."""
TITLED = 0.6
"""The share of the breaks in a list that must have a title."""


def titles_of(listing: Listing, pages: Sequence[Page]) -> Listing | None:
    """Return the titles that stand beside runs of the list's records, or else above them."""
    listed = {word for row in listing.rows for cell in row.values() for word in cell.words}
    beside = [
        Cell(page, cell.words, cell.text)
        for page in pages
        for table in tables_of(page)
        if not listed.isdisjoint(table.words)
        for column in sorted(spanning_columns(table))[:1]
        for cell in table.cells
        if cell.column == column and cell.row >= table.heading_rows
    ]
    titles = beside or _above(list(_breaks(rows_of(pages), listed)))
    if _variety(titles) < FEWEST_TITLES:
        return None
    return Listing({0: "section"}, [{0: cell} for cell in titles], repeats=True)


def _breaks(rows: Sequence[Row], listed: set[Word]) -> Iterator[tuple[list[Row], Item]]:
    """Yield the rows before each run of records, with the first value of that run."""
    between: list[Row] = []
    for row in rows:
        if all(item.words[0] not in listed for item in row.items):
            between.append(row)
        elif between:
            yield between[-TITLE_ROWS:], row.items[0]
            between = []


def _above(breaks: Sequence[tuple[list[Row], Item]]) -> list[Cell]:
    """Of the kinds of lone text that stand out from the records, return the most varied."""
    kinds: defaultdict[object, dict[int, Cell]] = defaultdict(dict)
    for index, (rows, first) in enumerate(breaks):
        for distance, (page, (item, *others), _) in enumerate(reversed(rows)):
            if others or not _could_be_title(item):
                continue
            if item.style.bold > first.style.bold or item.style.size > first.style.size:
                kinds[item.style].setdefault(index, Cell.of(page, item))
            elif item.first.x0 < first.first.x0 - ALIGNED * item.style.size:
                kinds[item.style, distance][index] = Cell.of(page, item)
    usual = (list(own.values()) for own in kinds.values() if len(own) >= TITLED * len(breaks))
    # What stands before the first run is as often the document's own title, so it is no model.
    titles = max(usual, key=_variety, default=[])
    return titles[1:] + titles[:1]


def _could_be_title(item: Item) -> bool:
    is_text = item.kind == "text" and not item.is_label
    return is_text and len(item.lines) <= TITLE_LINES and not is_total([item.text])


def _variety(cells: Sequence[Cell]) -> int:
    return len({cell.text for cell in cells})
