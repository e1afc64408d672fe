"""Tests a document's records against a pattern's checks. A new kind of check registers here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import singledispatch
from itertools import chain, pairwise
from operator import itemgetter

from lixtopdf.concepts.convert import Conversion, convert, is_blank, settle
from lixtopdf.concepts.ontology import Ontology
from lixtopdf.extract.drafts import Draft
from lixtopdf.extract.leftovers import quoted
from lixtopdf.extract.result import Problem, Value
from lixtopdf.extract.texts import is_any
from lixtopdf.spatial.box import around
from lixtopdf.wrapper.checks import (
    Check,
    HasChildren,
    OfKind,
    Product,
    Required,
    Running,
    Sum,
    Unbroken,
    Usual,
)

_COUNT = re.compile(r"\D?(\d{1,9})\D?")
# This many of a column's texts, the longest, are enough to show which sign is its decimal mark.
_SAMPLED_TEXTS = 50
# In records: fewer may all lack a usual field by chance.
_SEVERAL = 7


class Numbers:
    """Reads the values of one column as numbers."""

    def __init__(self, values: list[Value]) -> None:
        texts = {value.text for value in values}
        longest = sorted(texts, key=lambda text: (-len(text), text))[:_SAMPLED_TEXTS]
        self._conversion = settle(Conversion("money"), longest)
        if not self._conversion.decimal:
            # A sign that could be either is taken to separate thousands.
            decimal = "," if any("." in text for text in texts) else "."
            self._conversion = Conversion("money", decimal)

    def of(self, value: Value | None) -> Decimal | None:
        number = convert(value.text, self._conversion) if value else None
        return number if isinstance(number, Decimal) else None


@dataclass(slots=True)
class Records:
    """All the records of one pattern, parent by parent."""

    name: str
    groups: list[tuple[Draft | None, list[Draft]]]
    ontology: Ontology

    def __iter__(self) -> Iterator[Draft]:
        return chain.from_iterable(map(itemgetter(1), self.groups))

    def numbers(self, field: str) -> Numbers:
        totals = [value for draft in self for value in draft.totals.get(field, ())]
        values = [draft.values[field] for draft in self if field in draft.values]
        return Numbers(values + totals)


def at(message: str, value: Value) -> Problem:
    """Return a problem that points at a value."""
    return Problem(message, value.page, value.box)


def about(message: str, draft: Draft) -> Problem:
    """Return a problem that points at what a record has on its first page."""
    boxes = [value.box for value in draft.values.values() if value.page == draft.page]
    return Problem(message, draft.page, around(boxes) if boxes else None)


@singledispatch
def breaches(check: Check, records: Records) -> Iterator[Problem]:
    """Yield the places where a check does not hold. Some checks are made on the page instead."""
    return iter(())


@breaches.register
def _(check: Required, records: Records) -> Iterator[Problem]:
    for draft in records:
        is_expected = check.field in draft.suspects or not check.if_shown
        if is_expected and check.field not in draft.values:
            yield about(f"this {records.name} has no {check.field}", draft)


@breaches.register
def _(check: Usual, records: Records) -> Iterator[Problem]:
    drafts = list(records)
    if len(drafts) >= _SEVERAL and not any(check.field in draft.values for draft in drafts):
        yield about(f"no {records.name} has {check.field}, which is usual", drafts[0])


@breaches.register
def _(check: OfKind, records: Records) -> Iterator[Problem]:
    verdicts: dict[str, bool] = {}
    for draft in records:
        if value := draft.values.get(check.field):
            if (text := value.text) not in verdicts:
                verdicts[text] = is_any(check.is_, text, records.ontology)
            if not verdicts[text] and not is_blank(text):
                kinds = " or ".join(check.is_)
                message = f"{check.field} is {quoted(text)}, which is not of the kind {kinds}"
                yield at(message, value)


@breaches.register
def _(check: Unbroken, records: Records) -> Iterator[Problem]:
    for draft in records:
        if check.field in draft.broken:
            value = draft.values[check.field]
            yield at(f"{check.field} is {quoted(value.text)}, which may be two columns", value)


@breaches.register
def _(check: Running, records: Records) -> Iterator[Problem]:
    for _, drafts in records.groups:
        values = (draft.values.get(check.field) for draft in drafts)
        counts = [
            (int(found[1]), value)
            for value in values
            if value and (found := _COUNT.fullmatch(value.text))
        ]
        if check.from_one and counts and counts[0][0] != 1:
            yield at(f"{check.field} starts at {counts[0][0]}, not at 1", counts[0][1])
        for (before, _), (count, value) in pairwise(counts):
            if count not in (before + 1, 1):
                yield at(f"{check.field} jumps from {before} to {count}", value)


@breaches.register
def _(check: Sum, records: Records) -> Iterator[Problem]:
    numbers = records.numbers(check.field)
    running = Decimal(0)
    # A total may sum its group, its page, or everything since any earlier total.
    starts = {running}
    page = 0
    for parent, drafts in records.groups:
        first = running
        starts.add(first)
        for draft in drafts:
            if draft.page != page:
                starts.add(running)
                page = draft.page
            running += numbers.of(draft.values.get(check.field)) or 0
            printed = [] if check.equals else draft.totals.get(check.field, [])
            totals = [total for value in printed if (total := numbers.of(value)) is not None]
            if totals and not any(running - t in starts or running + t in starts for t in totals):
                yield at(f"{check.field} does not add up to {quoted(printed[0].text)}", printed[0])
            if printed:
                starts.add(running)
        value = parent.values.get(check.equals) if parent and drafts else None
        if value and numbers.of(value) not in (None, running - first):
            message = f"{check.field} adds up to {running - first}, not to {quoted(value.text)}"
            yield at(message, value)


@breaches.register
def _(check: Product, records: Records) -> Iterator[Problem]:
    names = (check.field, check.times, check.equals)
    columns = [records.numbers(name) for name in names]
    for draft in records:
        values = map(draft.values.get, names)
        a, b, product = (column.of(value) for column, value in zip(columns, values, strict=True))
        if a is None or b is None or product is None:
            continue
        if abs(abs(a * b) - abs(product)) > _rounding(a, b, product):
            found = f"{check.field} times {check.times} is {a * b}"
            yield at(f"{found}, but {check.equals} is {product}", draft.values[check.equals])


def _rounding(a: Decimal, b: Decimal, product: Decimal) -> Decimal:
    """Return by how much rounding for print can put a product off. Whole factors are exact."""
    pairs = ((a, b), (b, a))
    errors = (abs(other) * _unit(factor) / 2 for other, factor in pairs if factor % 1)
    return _unit(product) + sum(errors)


def _unit(number: Decimal) -> Decimal:
    """Return the worth of a number's last digit."""
    return Decimal(1).scaleb(int(number.as_tuple().exponent))


@breaches.register
def _(check: HasChildren, records: Records) -> Iterator[Problem]:
    for draft in records:
        if not draft.children:
            yield about(f"nothing was found inside this {records.name}", draft)


def levels(roots: list[Draft], names: list[str], ontology: Ontology) -> Iterator[Records]:
    """Yield the records of each pattern, outermost first."""
    groups: list[tuple[Draft | None, list[Draft]]] = [(None, roots)]
    for name in names:
        yield Records(name, groups, ontology)
        groups = [(draft, draft.children) for _, drafts in groups for draft in drafts]
