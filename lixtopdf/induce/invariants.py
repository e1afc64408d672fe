"""Finds what holds throughout the sample, and writes it into the wrapper as checks."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from lixtopdf.concepts.convert import is_blank
from lixtopdf.extract import audit, leftovers
from lixtopdf.extract.fields import is_labelled
from lixtopdf.extract.folios import folio_of, missing_pages
from lixtopdf.extract.nesting import Nest
from lixtopdf.extract.rows import Match
from lixtopdf.extract.scanner import Scanner
from lixtopdf.extract.sheets import Book
from lixtopdf.extract.texts import broad_kind
from lixtopdf.induce.sample import Instance, Sample, overlap
from lixtopdf.wrapper.checks import (
    Check,
    Complete,
    HasChildren,
    OfKind,
    PageNumbers,
    Product,
    Required,
    Running,
    Sum,
    Unbroken,
)
from lixtopdf.wrapper.conditions import Indent
from lixtopdf.wrapper.model import Filter, Pattern, Wrapper, nest

# Arithmetic that holds in fewer records may be chance.
_ENOUGH = 3
# In records: a field that so many all have is taken to be required.
_MANY = 12
# The shares of the records up to which an exception does not disprove a check.
_RARE, _RARELY_CHILDLESS = 0.02, 0.15
# In fields: with more than this to search for, a key that comes with hardly any is no record.
_SEARCHED = 4
# Products are looked for among at most this many columns of numbers.
_MOST_FACTORS = 6


def with_invariants(wrapper: Wrapper, sample: Sample) -> Wrapper:
    patterns = wrapper.patterns
    book = sample.books[0]
    scanner, tree = Scanner(patterns, book), Nest(patterns)
    strays = [0] * len(patterns)
    misses: dict[Filter, list[Match]] = defaultdict(list)
    for number in book.numbers:
        for one in scanner.records(number):
            fields = patterns[one.draft.level].fields
            columns = {f.name: f.locators[0].column for f in fields if f.locators[0].column}
            one.draft.totals = leftovers.totals_under(one, columns)
            tree.add(one.draft)
        for match in leftovers.near_misses(scanner.reading(number)):
            misses[match.filter].append(match)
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
            if _holds(check, records, sample.positives(level))
        ]
        if (
            pattern.filters
            and not pattern.child
            and strays[level] <= _RARE * sum(1 for _ in records)
        ):
            checks.append(Complete())
        checks += () if level else _page_numbers(book)
        marked = {v.first.baseline for i in sample.positives(level) for v in i.values.values()}
        orphans = [draft for draft in tree.orphans if draft.level == level]
        skip = orphans and not any(draft.place[1] in marked for draft in orphans)
        parents = (
            [draft for draft in records if draft.values]
            if pattern.child and pattern.filters
            else []
        )
        barren = [draft for draft in parents if not draft.children]
        # Those on pages that have no children at all are titles of something else.
        pages = {child.page for draft in parents for child in draft.children}
        stray = barren and not any(
            draft.page in pages or draft.page + 1 in pages for draft in barren
        )
        if (stray or 2 * len(barren) > len(parents)) and not any(
            draft.place[1] in marked for draft in barren
        ):
            pattern = replace(pattern, childless="skip")
        searched = sum(not field.locators[0].column for field in pattern.fields)
        if pattern.filters and not pattern.child and searched > _SEARCHED:
            fewest = min(
                len(i.values) if not i.partial else len(pattern.fields)
                for i in sample.positives(level)
            )
            pattern = replace(
                pattern, least=min(len(pattern.fields) - searched + 2, (fewest + 1) // 2)
            )
        filters = tuple(_calmed(f, misses[f]) for f in pattern.filters)
        checked.append(
            replace(
                pattern, filters=filters, checks=tuple(checks), orphans="skip" if skip else "keep"
            )
        )
    return replace(wrapper, pattern=nest(checked))


def _holds(check: Check, records: audit.Records, examples: list[Instance]) -> bool:
    """Whether a check holds in the sample. The rare exception may well be a mistake of ours."""
    breaches = list(audit.breaches(check, records))
    if not breaches or not isinstance(check, Required | HasChildren):
        return not breaches
    marks = [value for example in examples for value in example.values.values()]
    boxes = [(v.sheet.number, v.sheet.page.to_display(v.first)) for v in marks]
    marked = any(
        b.page == page and b.box and overlap(b.box, box) for b in breaches for page, box in boxes
    )
    rare = _RARELY_CHILDLESS if isinstance(check, HasChildren) else _RARE
    return not marked and len(breaches) <= rare * sum(1 for _ in records)


def _calmed(filter: Filter, misses: list[Match]) -> Filter:
    """Lower the bar for near misses to that of the sample's titles and the like."""
    costs = [match.cost for match in misses if _is_no_loss(match, len(misses))]
    return replace(filter, near=max(round(min(costs) - 0.01, 2), 1.0)) if costs else filter


def _page_numbers(book: Book) -> list[Check]:
    """A sample that is an excerpt shows that the family's files need not be whole."""
    sheets = map(book.sheet, sorted({*book.numbers, book.document.page_count}))
    folios = list(filter(None, map(folio_of, sheets)))
    for ends in (bool(folios), False):
        if not any(missing_pages(folios, ends)):
            return [PageNumbers(ends=ends)]
    return []


def _is_no_loss(miss: Match, count: int) -> bool:
    """A whole row that merely stands elsewhere may be in a lane that the examples did not show."""
    cells = len(miss.spot.cells)
    elsewhere = cells > 1 and all(isinstance(condition, Indent) for condition in miss.failed)
    return not elsewhere and (cells < 3 or count > _MANY)


def _proposed(pattern: Pattern, outer: Pattern | None, records: audit.Records) -> Iterator[Check]:
    drafts = [draft for draft in records if draft.values]
    texts = {
        f.name: [d.values[f.name].text for d in drafts if f.name in d.values]
        for f in pattern.fields
    }
    kinds = {
        name: {broad_kind(t) for t in column if not is_blank(t)} for name, column in texts.items()
    }
    numbers = [name for name in texts if kinds[name] == {"number"}]
    for name, column in texts.items():
        locator = next(f for f in pattern.fields if f.name == name).locators[0]
        # A few records do not show which fields are optional.
        if len(drafts) >= _MANY or not (locator.column or is_labelled(locator)):
            yield Required(field=name)
        elif not locator.column:
            yield Required(field=name, if_shown=True)
        elif locator.part or pattern.child:
            yield Required(field=name)
        if locator.column and not locator.part and kinds[name] & {"text", "code"}:
            yield Unbroken(field=name)
        if kinds[name] and kinds[name] <= {"number", "calendar", "clock"}:
            # Bare digits may be an identifier, which elsewhere has letters too.
            codes = {"code"} if all(text.isdigit() and len(text) > 3 for text in column) else set()
            yield OfKind(field=name, is_=tuple(sorted(kinds[name] | codes)))
        if name in numbers and len(set(column)) >= _ENOUGH and all(map(str.isdigit, column)):
            firsts = [some[0].values.get(name) for _, some in records.groups if some]
            from_one = len(firsts) >= _ENOUGH and all(v and v.text == "1" for v in firsts)
            yield Running(field=name, from_one=from_one)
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
    read = {name: records.numbers(name) for name in numbers}
    if len(numbers) <= _MOST_FACTORS:
        for a, b in combinations(numbers, 2):
            varied = min(len(set(texts[name])) for name in (a, b)) > 1
            for c in numbers if varied and len(drafts) >= _ENOUGH else ():
                if (
                    c not in (a, b)
                    and sum(all(read[n].of(d.values.get(n)) for n in (a, b, c)) for d in drafts)
                    >= _ENOUGH
                ):
                    yield Product(field=a, times=b, equals=c)
