"""Finds the heading of the column that a value stands in."""

from collections.abc import Iterator, Sequence

from lixtopdf.induce.propose.items import Item
from lixtopdf.induce.propose.likeness import alike, is_listed
from lixtopdf.induce.propose.survey import just_above, survey
from lixtopdf.induce.propose.tables import table_heading, table_with
from lixtopdf.induce.sample import stacked
from lixtopdf.layout.page import Page
from lixtopdf.layout.text import Word
from lixtopdf.understand.tables.model import Table

BETTER_FIT = 0.2
"""A further row of headings is preferred if it heads this share of the columns more."""
GOOD_FIT = 0.6
"""The share of the columns that a row must head, to overrule the headings of a table."""


def heading_of(page: Page, item: Item) -> str:
    """Return the heading of the value's column, which may have several lines."""
    table = table_with(page, item)
    given = table_heading(page, item)
    row = _heading_row(page, item.row) if len(item.row) > 2 or is_listed(page, item) else None
    # Tables that stand one right under the other may have been taken for one.
    if table and given and not (row and _is_inside(row, table) and _fit(row, item.row) >= GOOD_FIT):
        return given
    over = [other for other in row or () if stacked(other.first, item.first)]
    if row and not over:
        # A heading may be centred over a column whose values are short and set to one side.
        over = [h for h in row if not any(stacked(h.first, i.first) for i in item.row)]
        over = [h for h in over if min(item.row, key=lambda i: _gap(h, i)) is item]
    if not over:
        return ""
    heading = min(over, key=lambda h: (_gap(h, item), abs(h.first.x0 - item.first.x0)))
    return " ".join(reversed([_part_over(h, item) for h in _stack(page, heading)]))


def _heading_row(page: Page, body: list[Item]) -> list[Item] | None:
    """Return the nearest row of headings above a row, unless a further one fits much better."""
    rows = survey(page).rows
    best, most = None, -BETTER_FIT
    for row in reversed(rows[: rows.index(body)] if body in rows else []):
        if is_heading_row(row, body) and (fit := _fit(row, body)) > most + BETTER_FIT:
            best, most = (best, most) if _is_data(page, row) else (row, fit)
    return best


def _fit(row: Sequence[Item], body: Sequence[Item]) -> float:
    """Return the share of columns that have a heading to themselves, less any that are figures."""
    under = [[item for item in body if stacked(h.first, item.first)] for h in row]
    headed = {items[0] for items in under if len(items) == 1}
    return (len(headed) - sum(h.kind == "number" for h in row) / 2) / len(body)


def _is_inside(row: Sequence[Item], table: Table) -> bool:
    body = {word for cell in table.cells if cell.row >= table.heading_rows for word in cell.words}
    return all(item.words[0] in body for item in row)


def is_heading_row(row: Sequence[Item], body: Sequence[Item]) -> bool:
    """Tell whether a row could head the columns of another."""
    if any(item.label or item.is_label for item in row) or 2 * len(row) < min(len(body), 8):
        return False
    over = [(h, i) for h in row for i in body if stacked(h.first, i.first)]
    if not over or any(h.kind == i.kind != "text" for h, i in over):
        return False
    return any(h.kind == "text" != i.kind for h, i in over) or all(
        h.style != i.style for h, i in over
    )


def _is_data(page: Page, row: list[Item]) -> bool:
    """Tell whether other rows are set just like this one, but say something else."""
    styles = [item.style for item in row]
    twins = (r for r in survey(page).rows if [i.style for i in r] == styles and alike(r, row))
    return len({tuple(item.text for item in twin) for twin in twins}) > 3


def _stack(page: Page, heading: Item) -> Iterator[Item]:
    """Yield a heading's lines from the bottom up."""
    line: Item | None = heading
    while line and line.style == heading.style and not line.label:
        yield line
        top, line = line.first, just_above(page, line)
        if line and any(line.first.baseline < r.y0 < top.baseline for r in page.horizontals):
            break


def _part_over(heading: Item, item: Item) -> str:
    """Return the heading, or its words over the value where it runs on over other columns."""
    rivals = [i for i in item.row if i is not item and stacked(heading.first, i.first)]
    if not rivals:
        return heading.text

    def nearest(word: Word) -> Item:
        return min([item, *rivals], key=lambda i: max(i.first.x0 - word.x1, word.x0 - i.first.x1))

    return " ".join(word.text for word in heading.words if nearest(word) is item) or heading.text


def _gap(a: Item, b: Item) -> float:
    return max(0.0, a.first.x0 - b.first.x1, b.first.x0 - a.first.x1)
