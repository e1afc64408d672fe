"""Tells which values and rows are alike, and so which stand in a list."""

from collections.abc import Sequence
from itertools import islice

from lixtopdf.concepts.ontology import builtin
from lixtopdf.induce.propose.items import Item, aligned
from lixtopdf.induce.propose.survey import survey
from lixtopdf.induce.propose.tables import table_heading
from lixtopdf.layout.page import Page
from lixtopdf.spatial.box import Boxed

ALIKE = 0.7
"""The share of two rows' items that must stand in the same columns for them to be of one list."""
LONG_LIST = 5
"""Rows. Fewer pairs of text and figure are more often a summary than a list."""


def alike(a: Sequence[Item], b: Sequence[Item]) -> bool:
    """Tell whether two rows have the same kinds of value in the same columns."""
    if min(len(a), len(b)) < ALIKE * max(len(a), len(b)):
        return False
    spans = [(y.first.x0, y.first.x1, y) for y in b]
    shared = 0
    for x in a:
        left, right = x.first.x0, x.first.x1
        shared += any(is_peer(x, y) for x0, x1, y in spans if x0 <= right and left <= x1)
    return shared >= ALIKE * max(len(a), len(b))


def is_peer(a: Item, b: Item) -> bool:
    """Tell whether two items could be values of one column."""
    return (
        (aligned(a.first, b.first) or (a.style is b.style and _is_within(a.first, b.first)))
        and (a.kind == b.kind or "code" in (a.kind, b.kind))
        and a.is_label == b.is_label
        and abs(a.style.size - b.style.size) < 0.1 * a.style.size
    )


def follows_like(page: Page, item: Item, other_page: Page, other: Item) -> bool:
    """Tell whether two lines of one style are headings, or else come after the same style."""

    def before(page: Page, item: Item) -> object:
        rows = survey(page).rows
        return rows[rows.index(item.row) - 1][0].style if item.row in rows else None

    is_heading = item.style.size > page.body_size or item.style.bold
    return item.style == other.style and (
        is_heading or before(page, item) == before(other_page, other)
    )


def is_listed(page: Page, item: Item) -> bool:
    """Tell whether the value stands in a row of a list, and not among labelled values."""
    listed, row = survey(page).listed, item.row
    if row[0] not in listed:
        listed[row[0]] = _is_listed(page, row)
    return listed[row[0]]


def _is_listed(page: Page, row: list[Item]) -> bool:
    labels = [item.text for item in row if item.is_label]
    if len(row) < 2 or 2 * len(labels) >= len(row):
        return False
    same = (r for r in survey(page).rows if [i.text for i in r if i.is_label] == labels)
    others = len(list(islice((r for r in same if r is not row and alike(row, r)), LONG_LIST)))
    if len(row) == 2:
        is_pair = row[0].style.bold > row[1].style.bold or is_known(row[0])
        if {item.kind for item in row} == {"text"}:
            return not is_pair and others + 1 >= LONG_LIST and bool(table_heading(page, row[0]))
        return not is_pair and others + 1 >= LONG_LIST
    has_figures = sum(other.kind != "text" for other in row) >= 2
    is_form = 2 * sum(map(is_known, row)) >= len(row)
    return not is_form and others >= (1 if has_figures else LONG_LIST - 2)


def _is_within(a: Boxed, b: Boxed) -> bool:
    """Tell whether each text lies across the other's middle."""
    return 2 * a.x0 < b.x0 + b.x1 < 2 * a.x1 and 2 * b.x0 < a.x0 + a.x1 < 2 * b.x1


def is_known(item: Item) -> bool:
    return item.is_label or (item.kind == "text" and bool(builtin().labels_of(item.text)))
