"""Finds what holds throughout the sample, and writes it into the wrapper as checks."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from lixtopdf.concepts.convert import is_blank
from lixtopdf.extract import audit, leftovers
from lixtopdf.extract.nesting import Nest
from lixtopdf.extract.scanner import Scanner
from lixtopdf.extract.texts import broad_kind
from lixtopdf.induce.sample import Sample
from lixtopdf.wrapper.checks import (
    Check,
    Complete,
    HasChildren,
    OfKind,
    Product,
    Required,
    Running,
    Sum,
)
from lixtopdf.wrapper.model import Pattern, Wrapper, nest

# Arithmetic that holds in fewer records may be chance.
_ENOUGH = 3
# A field that this share of the records has, and every example, is missed where it is absent.
_NEARLY_ALL = 0.97
# Products are looked for among at most this many columns of numbers.
_MOST_FACTORS = 6


def with_invariants(wrapper: Wrapper, sample: Sample) -> Wrapper:
    patterns = wrapper.patterns
    book = sample.books[0]
    scanner, tree = Scanner(patterns, book), Nest(patterns)
    strays = [0] * len(patterns)
    for number in book.numbers:
        for one in scanner.records(number):
            fields = patterns[one.draft.level].fields
            columns = {f.name: f.locators[0].column for f in fields if f.locators[0].column}
            one.draft.totals = leftovers.totals_under(one, columns)
            tree.add(one.draft)
        for level in range(len(patterns)):
            strays[level] += len(list(leftovers.unclaimed(scanner.reading(number), level)))
    levels = list(audit.levels(tree.finish(), [p.name for p in patterns], book.ontology))
    whole = len(book.numbers) == book.document.page_count
    checked = []
    for level, (pattern, records) in enumerate(zip(patterns, levels, strict=True)):
        outer = patterns[level - 1] if level and whole else None
        checks = [
            check
            for check in _proposed(pattern, outer, records)
            if not any(True for _ in audit.breaches(check, records))
        ]
        if pattern.filters and not pattern.child and not strays[level]:
            checks.append(Complete())
        marked = {v.first.baseline for i in sample.positives(level) for v in i.values.values()}
        orphans = [draft for draft in tree.orphans if draft.level == level]
        skip = orphans and not any(draft.place[1] in marked for draft in orphans)
        checked.append(replace(pattern, checks=tuple(checks), orphans="skip" if skip else "keep"))
    return replace(wrapper, pattern=nest(checked))


def _proposed(pattern: Pattern, outer: Pattern | None, records: audit.Records) -> Iterator[Check]:
    drafts = [draft for draft in records if draft.values]
    texts = {f.name: [d.values[f.name].text for d in drafts if f.name in d.values] for f in pattern.fields}
    kinds = {name: {broad_kind(t) for t in column if not is_blank(t)} for name, column in texts.items()}
    numbers = [name for name in texts if kinds[name] == {"number"}]
    for name, column in texts.items():
        yield Required(field=name)
        if kinds[name] and kinds[name] <= {"number", "calendar", "clock"}:
            yield OfKind(field=name, is_=tuple(sorted(kinds[name])))
        if name in numbers and len(set(column)) >= _ENOUGH and all(map(str.isdigit, column)):
            yield Running(field=name)
    if pattern.child:
        yield HasChildren()
    for name in numbers:
        if len(texts[name]) < 2:
            continue
        if any(draft.totals.get(name) for draft in drafts):
            yield Sum(field=name)
        for field in outer.fields if outer else ():
            values = [p.values.get(field.name) for p, _ in records.groups if p]
            if all(value and broad_kind(value.text) == "number" for value in values):
                yield Sum(field=name, equals=field.name)
    if len(numbers) <= _MOST_FACTORS:
        for a, b in combinations(numbers, 2):
            varied = min(len(set(texts[name])) for name in (a, b)) > 1
            for c in numbers if varied and len(drafts) >= _ENOUGH else ():
                if c not in (a, b) and any({a, b, c} <= draft.values.keys() for draft in drafts):
                    yield Product(field=a, times=b, equals=c)
