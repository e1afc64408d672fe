"""Joins the lists that are one list set further right: in another lane, or on a facing page."""

from collections.abc import Iterable

from lixtopdf.induce.propose.items import ALIGNED
from lixtopdf.induce.propose.listing import Cell, Listing, shape_of
from lixtopdf.induce.propose.survey import survey
from lixtopdf.spatial.box import around

FEWEST_COLUMNS = 3
"""Any two lists of a name and a figure are alike."""


def joined_across(listings: Iterable[Listing]) -> list[Listing]:
    joined: list[Listing] = []
    for listing in (listing for listing in listings if listing.rows):
        for first in joined:
            if numbers := _same_columns(listing, first):
                spare = max(first.wordings) + 1
                rare = {c: spare + c for c in listing.wordings if c not in numbers}
                more = listing.renumbered(numbers | rare)
                first.wordings.update(more.wordings | first.wordings)
                first.rows.extend(more.rows)
                break
        else:
            joined.append(listing)
    return joined


def _same_columns(later: Listing, first: Listing) -> dict[int, int]:
    """Map one list's columns to the other's, if its typical row is the other's but for a shift."""
    a, b = later.typical()[0], first.typical()[0]
    kinds = [[is_text for _, is_text in sorted(shape_of(row))] for row in (a, b)]
    if kinds[0] != kinds[1] or len(a) < FEWEST_COLUMNS:
        return {}
    pages = {cell.page for row in first.rows for cell in row.values()}
    cell, model = a[min(a)], b[min(b)]
    if cell.page in pages and not survey(cell.page).gutters:
        return {}
    numbers = dict(zip(sorted(a), sorted(b), strict=True))
    shifts = [_shifts(a[own], b[other]) for own, other in numbers.items()]
    slack = 2 * ALIGNED * model.words[0].style.size
    is_shifted = any(
        all(any(abs(s - by) <= slack for s in own) for own in shifts) for by in shifts[-1]
    )
    return numbers if is_shifted else {}


def _shifts(cell: Cell, model: Cell) -> tuple[float, float, float]:
    """Return how far apart their left edges, their right edges and their centres are."""
    a, b = around(cell.words), around(model.words)
    return a.x0 - b.x0, a.x1 - b.x1, (a.x0 + a.x1 - b.x0 - b.x1) / 2
