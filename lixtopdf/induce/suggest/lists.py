"""Finds the lists in a run of pages: tables, like rows, cards of labelled values, and entries."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from lixtopdf.induce.propose.listing import Cell, Listing, listing_of
from lixtopdf.induce.propose.survey import survey
from lixtopdf.induce.propose.tables import column_wordings, tables_of
from lixtopdf.induce.propose.wording import labelled
from lixtopdf.induce.suggest.entries import entries
from lixtopdf.induce.suggest.parts import in_parts
from lixtopdf.induce.suggest.rows import like_rows
from lixtopdf.induce.suggest.shifts import joined_across
from lixtopdf.layout.page import Page
from lixtopdf.understand.tables.continuation import continues
from lixtopdf.understand.tables.model import Table

FEWEST_LABELS = 3
"""Fewer labels that come equally often are no card."""


def lists_in(pages: Sequence[Page]) -> Iterator[Listing]:
    found = chain(
        _joined_tables(pages), joined_across(like_rows(pages)), _cards(pages), entries(pages)
    )
    return (in_parts(listing) for listing in found if listing.rows)


def _joined_tables(pages: Sequence[Page]) -> Iterator[Listing]:
    """Yield the tables, with those that carry one on or have the same headings as one."""
    joined: dict[object, Listing] = {}
    last: Table | None = None
    key: object = None
    for page in pages:
        for table in tables_of(page) if not survey(page).gutters else ():
            if (listing := listing_of(page, table)) and listing.repeats:
                if not (last and continues(last, table)):
                    key = tuple(column_wordings(table)) if table.heading_rows else id(table)
                first, last = joined.get(key, Listing({}, [], repeats=True)), table
                wordings = dict(sorted((listing.wordings | first.wordings).items()))
                joined[key] = Listing(wordings, first.rows + listing.rows, repeats=True)
    yield from joined.values()


def _cards(pages: Sequence[Page]) -> Iterator[Listing]:
    """Yield the records that are made of labelled values, where the same labels come again."""
    pairs = [(page, label.text, item) for page in pages for label, item in labelled(page)]
    texts: defaultdict[str, list[str]] = defaultdict(list)
    for _, label, item in pairs:
        texts[label].append(item.text)
    varying = Counter(len(own) for own in texts.values() if len(set(own)) > 1)
    count = max(varying, key=lambda n: n * varying[n], default=0)
    if varying[count] < FEWEST_LABELS:
        return
    labels = [label for label, own in texts.items() if count / 2 < len(own) <= count]
    rows: list[dict[int, Cell]] = []
    for page, label, item in (pair for pair in pairs if pair[1] in labels):
        if not rows or labels.index(label) in rows[-1]:
            rows.append({})
        rows[-1][labels.index(label)] = Cell.of(page, item)
    yield Listing(dict(enumerate(labels)), rows, repeats=True)
