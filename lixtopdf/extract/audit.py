"""Tests a document's records against a pattern's checks. A new kind of check registers here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import singledispatch
from itertools import pairwise

from lixtopdf.concepts.convert import Conversion, convert, is_blank, settle
from lixtopdf.concepts.ontology import Ontology
from lixtopdf.extract.drafts import Draft
from lixtopdf.extract.leftovers import quoted
from lixtopdf.extract.result import Problem, Value
from lixtopdf.extract.texts import is_of_kind
from lixtopdf.spatial.box import around
from lixtopdf.wrapper.checks import Check, HasChildren, OfKind, Product, Required, Running, Sum, Unbroken

_COUNT = re.compile(r"\D?(\d{1,9})\D?")


@dataclass(slots=True)
class Records:
    """All the records of one pattern, parent by parent."""

    name: str
    groups: list[tuple[Draft | None, list[Draft]]]
    ontology: Ontology

    def __iter__(self) -> Iterator[Draft]:
        return (draft for _, drafts in self.groups for draft in drafts)

    def numbers(self, field: str) -> "Numbers":
        totals = [value for draft in self for value in draft.totals.get(field, ())]
        return Numbers([d.values[field] for d in self if field in d.values] + totals)


class Numbers:
    """Reads the values of one column as numbers."""

    def __init__(self, values: list[Value]) -> None:
        texts = {value.text for value in values}
        self._conversion = settle(Conversion("money"), sorted(texts, key=lambda t: (-len(t), t))[:50])
        if not self._conversion.decimal:
            self._conversion = Conversion("money", "," if any("." in t for t in texts) else ".")

    def of(self, value: Value | None) -> Decimal | None:
        number = convert(value.text, self._conversion) if value else None
        return number if isinstance(number, Decimal) else None


def at(message: str, value: Value) -> Problem:
    return Problem(message, value.page, value.box)


def about(message: str, draft: Draft) -> Problem:
    boxes = [value.box for value in draft.values.values() if value.page == draft.page]
    return Problem(message, draft.page, around(boxes) if boxes else None)


@singledispatch
def breaches(check: Check, records: Records) -> Iterator[Problem]:
    """Yield the places where a check does not hold. Some checks are made on the page instead."""
    return iter(())


@breaches.register
def _(check: Required, records: Records) -> Iterator[Problem]:
    for draft in records:
        if check.field not in draft.values and (check.field in draft.suspects or not check.if_shown):
            yield about(f"this {records.name} has no {check.field}", draft)


@breaches.register
def _(check: OfKind, records: Records) -> Iterator[Problem]:
    verdicts: dict[str, bool] = {}
    for draft in records:
        if value := draft.values.get(check.field):
            if (text := value.text) not in verdicts:
                verdicts[text] = any(_is_a(k, text, records.ontology) for k in check.is_)
            if not verdicts[text] and not is_blank(text):
                kinds = " or ".join(check.is_)
                yield at(f"{check.field} is {quoted(text)}, which is not of the kind {kinds}", value)


@breaches.register
def _(check: Unbroken, records: Records) -> Iterator[Problem]:
    for draft in records:
        if check.field in draft.broken:
            value = draft.values[check.field]
            yield at(f"{check.field} is {quoted(value.text)}, which may be two columns", value)


def _is_a(kind: str, text: str, ontology: Ontology) -> bool:
    known = None if ontology.own else is_of_kind(kind, text)
    return ontology.holds(kind, text) if known is None else known


@breaches.register
def _(check: Running, records: Records) -> Iterator[Problem]:
    for _, drafts in records.groups:
        values = (draft.values.get(check.field) for draft in drafts)
        counts = [(int(m[1]), v) for v in values if v and (m := _COUNT.fullmatch(v.text))]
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
        starts.add(first := running)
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
            yield at(f"{check.field} adds up to {running - first}, not to {quoted(value.text)}", value)


@breaches.register
def _(check: Product, records: Records) -> Iterator[Problem]:
    names = (check.field, check.times, check.equals)
    columns = [records.numbers(name) for name in names]
    for draft in records:
        a, b, c = (column.of(draft.values.get(n)) for column, n in zip(columns, names, strict=True))
        # Each of the three may have been rounded for print.
        if a is not None and b is not None and c is not None:
            slack = _unit(c) + sum(abs(x) * _unit(y) / 2 for x, y in ((a, b), (b, a)) if y % 1)
            if abs(abs(a * b) - abs(c)) > slack:
                message = f"{check.field} times {check.times} is {a * b}, but {check.equals} is {c}"
                yield at(message, draft.values[check.equals])


def _unit(number: Decimal) -> Decimal:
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
