"""Finds the sample's list in another document, and which of its columns is which."""

from collections import Counter
from collections.abc import Mapping
from itertools import pairwise

from lixtopdf.extract.texts import squeezed
from lixtopdf.induce.propose.listing import Listing
from lixtopdf.induce.suggest.family import Excerpt
from lixtopdf.induce.suggest.lists import lists_in
from lixtopdf.induce.suggest.trial import Trial
from lixtopdf.wrapper.examples import Mark

SAME_LIST = 0.5
"""The share of a list's cells that must be in columns of the sample's list."""

Place = tuple[int, int, str]


def counterpart(model: Listing, trial: Trial, witness: Excerpt) -> Listing | None:
    """Return the witness's own list, with its columns numbered as the model's are."""
    part = trial.parts[-1]
    columns = {name: column for column, name in part.fields.items()}
    found = {
        _place(value.marks[0], value.text): columns[name]
        for draft in trial.drafts(part, witness.name, witness.numbers)
        for name, value in draft.values.items()
    }
    voted = [(_votes(listing, model, found), listing) for listing in lists_in(witness.pages)]
    if not voted:
        return None
    votes, listing = max(voted, key=lambda pair: pair[0].total())
    numbers: dict[int, int] = {}
    for (own, column), _ in votes.most_common():
        if own not in numbers and column not in numbers.values():
            numbers[own] = column
    if _size(listing.renumbered(numbers)) <= SAME_LIST * _size(listing):
        return None
    return listing.renumbered(numbers | _in_between(numbers, listing, model))


def _place(mark: Mark, text: str) -> Place:
    return mark.page, round(mark.box.x0), squeezed(text)


def _size(listing: Listing) -> int:
    return sum(map(len, listing.rows))


def _votes(
    listing: Listing, model: Listing, found: Mapping[Place, int]
) -> Counter[tuple[int, int]]:
    """Count the cells that tie a column to one of the model: by heading, or by what was found."""
    headed = {
        wording: column
        for column, wording in model.wordings.items()
        if wording and all([*one.wordings.values()].count(wording) == 1 for one in (model, listing))
    }
    ties = (
        (own, column)
        for row in listing.records()
        for own, cell in row.items()
        for column in (
            headed.get(listing.wordings[own]),
            found.get(_place(cell.marks[0], cell.text)),
        )
    )
    return Counter((own, column) for own, column in ties if column is not None)


def _in_between(numbers: Mapping[int, int], listing: Listing, model: Listing) -> dict[int, int]:
    """Pair the columns that stand between the same two known ones, if they are as many."""
    end = max(*listing.wordings, *model.wordings) + 1
    paired: dict[int, int] = {}
    for (a, b), (c, d) in pairwise([(-1, -1), *sorted(numbers.items()), (end, end)]):
        own = [column for column in sorted(listing.wordings) if a < column < c]
        others = [n for n in sorted(model.wordings) if b < n < d and n not in numbers.values()]
        if len(own) == len(others):
            paired.update(zip(own, others, strict=True))
    return paired
