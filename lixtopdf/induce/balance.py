"""Weighs a locator's conditions, and sets how much a text needs."""

from collections import Counter
from dataclasses import replace

from lixtopdf.extract.search import Choice, Search, places_of
from lixtopdf.induce.places import OWN_LABEL, RANK, Place
from lixtopdf.wrapper.conditions import Condition, Spatial, Test
from lixtopdf.wrapper.model import Locator

STANDS_IN = 0.7
"""In a form, this share of all the other evidence makes up for the value's own label."""
# The furthest rank that says anything.
_FURTHEST = 6
# The share of the other records that must bear a condition out.
_BORNE_OUT = 0.5
# A rival with this share of the value's score is too near.
_NEAR = 0.85
# More spatial conditions than this add little safety, and make a rule hard to read.
_MOST_PLACES = 6
# The most conditions on the key, and on any other one reference.
_ON_KEY, _ON_OTHER = 4, 2
# What a value needs besides its own label: less than any one test of its looks.
_BESIDES = 0.45
# A value without a label needs its looks and this share of its places, or this share of all.
_SOME_PLACES, _MOST_OF_ALL = 0.2, 0.62
# A condition that has kept this share of an own label's weight still leads its locator.
_LEADS = 0.6
# The weight of a condition falls by this share for each text that is counted on the way.
_PER_RANK = 0.25


def supported(locator: Locator, choices: list[Choice], marked: int) -> Locator:
    """Weigh each condition by how many of the other records bear it out."""
    conditions = []
    for condition in locator.conditions:
        support = (sum(condition in c.met for c in choices) + marked) / (len(choices) + marked)
        if support >= _BORNE_OUT:
            conditions.append(replace(condition, weight=condition.weight * support**3))
    if not any(isinstance(condition, Spatial) for condition in conditions):
        return locator
    return replace(locator, conditions=tuple(conditions))


def deciding(search: Search, place: Place) -> set[Condition]:
    """Return the conditions that tell a marked value from a rival that comes too near."""
    choices = search.choices(place.scope, 0)
    own = next((choice for choice in choices if choice.phrase is place.phrase), None)
    if own is None:
        return set()
    rivals = [c for c in choices if c.text != own.text and c.score > _NEAR * own.score]
    if not rivals:
        return set()
    return set(own.met) - set(max(rivals, key=lambda choice: choice.score).met)


def with_rank(condition: Spatial, locator: Locator, places: list[Place]) -> Spatial | None:
    """Return a condition, with its rank filled in, if it holds of every marked value."""
    picks = [condition.pick]
    if abs(condition.pick) == RANK:
        picks = [rank * condition.pick // RANK for rank in range(1, _FURTHEST + 1)]
    for pick in picks:
        ranked = replace(condition, pick=pick)
        search = Search(replace(locator, conditions=(ranked, *locator.conditions)))
        if all(_meets(search, place, ranked) for place in places):
            return replace(ranked, weight=ranked.weight / (1 + _PER_RANK * max(abs(pick) - 1, 0)))
    return None


def _meets(search: Search, place: Place, condition: Spatial) -> bool:
    choices = search.choices(place.scope, condition.weight)
    return any(choice.phrase is place.phrase and condition in choice.met for choice in choices)


def pruned(locator: Locator) -> Locator:
    """Keep the weightiest conditions, and no more than two on any one reference."""
    kept: list[Condition] = []
    counts: Counter[str] = Counter()
    for condition in sorted(locator.conditions, key=lambda c: -c.weight):
        if isinstance(condition, Spatial):
            to = condition.reference()
            on_key = not (condition.label or condition.concept or condition.field or condition.page)
            if counts.total() >= _MOST_PLACES or counts[to] >= (_ON_KEY if on_key else _ON_OTHER):
                continue
            counts[to] += 1
        kept.append(condition)
    return replace(locator, conditions=tuple(sorted(kept, key=lambda c: isinstance(c, Test))))


def main_of(locator: Locator) -> Spatial:
    return max((c for c in locator.conditions if isinstance(c, Spatial)), key=lambda c: c.weight)


def balanced(locator: Locator, optional: bool) -> Locator:
    """Set the threshold. A value's own label nearly suffices.

    In a form, so does all else together, for a label may be reworded. The label of an optional
    value is missing because the value is.
    """
    own = main_of(locator)
    tests = sum(c.weight for c in locator.conditions if isinstance(c, Test))
    total = sum(c.weight for c in locator.conditions)
    if own.weight < _LEADS * OWN_LABEL:
        least = min(tests + _SOME_PLACES * (total - tests), _MOST_OF_ALL * total)
        # A value that is shrunk to fit, or of an unusual kind, fails every count of like texts.
        plain = [c.weight for c in places_of(locator) if not c.alike]
        faintest = min(c.weight for c in locator.conditions if isinstance(c, Test) or c is own)
        if len(plain) > 1 and sum(plain) + faintest > tests:
            least = min(least, sum(plain) + faintest)
        return replace(locator, least=least)
    rest = sum(
        c.weight
        for c in locator.conditions
        if not (isinstance(c, Spatial) and c.reference() == own.reference())
    )
    weight = max(own.weight, rest if optional else STANDS_IN * rest)
    conditions = tuple(replace(c, weight=weight) if c is own else c for c in locator.conditions)
    return replace(locator, conditions=conditions, least=weight + min(rest / 10, _BESIDES))
