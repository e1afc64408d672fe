"""Finds what holds throughout the sample, and writes it into the wrapper as checks."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from math import inf

from lixtopdf.concepts.convert import is_blank
from lixtopdf.extract import audit, leftovers
from lixtopdf.extract.drafts import Draft
from lixtopdf.extract.fields import is_labelled
from lixtopdf.extract.folios import folio_of, missing_pages
from lixtopdf.extract.highlights import vivid_colours
from lixtopdf.extract.nesting import Nest
from lixtopdf.extract.rows import Match
from lixtopdf.extract.scanner import Scanner
from lixtopdf.extract.sheets import Book
from lixtopdf.extract.texts import broad_kind
from lixtopdf.induce.sample import Instance, Sample, overlap
from lixtopdf.induce.scores import is_about_surroundings
from lixtopdf.wrapper.checks import (
    Check,
    Complete,
    HasChildren,
    Highlights,
    OfKind,
    PageNumbers,
    Product,
    Required,
    Running,
    Sum,
    Unbroken,
    Usual,
)
from lixtopdf.wrapper.conditions import HasStyle, HasText, Indent, Present
from lixtopdf.wrapper.model import Field, Filter, Pattern, Wrapper, nest

# Arithmetic that holds in fewer records may be chance.
_ENOUGH = 3
# In records: a field that so many all have is taken to be required.
_MANY = 12
# The shares of the records up to which an exception does not disprove a check.
_RARE, _RARELY_CHILDLESS = 0.02, 0.15
# In fields: with more than this to search for, a key that comes with hardly any is no record.
_SEARCHED = 2
# Products are looked for among at most this many columns of numbers.
_MOST_FACTORS = 6
# In cells: a near miss with so many looks like a row, and not like a title.
_ROW_LIKE = 3
# In digits: a bare number that is so long may be an identifier.
_IDENTIFIER = 4


@dataclass(slots=True)
class _Replay:
    """What the patterns find in a book, and what they pass over."""

    levels: list[audit.Records]
    orphans: list[Draft]
    strays: list[int]
    """For each pattern, how many lines among its records nothing has taken."""
    misses: dict[Filter, list[Match]]
    colours: set[str]
    """The vivid colours of the texts that are no values."""


def with_invariants(wrapper: Wrapper, sample: Sample) -> Wrapper:
    """Return the wrapper with the checks that hold in the first marked document."""
    patterns, book = wrapper.patterns, sample.books[0]
    replay = _replay(patterns, book)
    checked = []
    for level, (pattern, records) in enumerate(zip(patterns, replay.levels, strict=True)):
        examples = sample.positives(level)
        orphans = [draft for draft in replay.orphans if draft.level == level]
        skip = _childless_are_titles(pattern, records, examples)
        checked.append(
            replace(
                pattern,
                filters=tuple(
                    _calmed(f, replay.misses[f], pattern, records) for f in pattern.filters
                ),
                checks=tuple(_checks(patterns, level, replay, sample)),
                orphans="skip" if orphans and not _any_marked(orphans, examples) else "keep",
                childless="skip" if skip else pattern.childless,
                least=_least_fields(pattern, examples),
            )
        )
    return replace(wrapper, pattern=nest(checked))


def _replay(patterns: tuple[Pattern, ...], book: Book) -> _Replay:
    scanner, tree = Scanner(patterns, book), Nest(patterns)
    strays = [0] * len(patterns)
    misses: dict[Filter, list[Match]] = defaultdict(list)
    colours: set[str] = set()
    for number in book.numbers:
        for one in scanner.records(number):
            fields = patterns[one.draft.level].fields
            columns = {f.name: f.locators[0].column for f in fields if f.locators[0].column}
            one.draft.totals = leftovers.totals_under(one, columns)
            tree.add(one.draft)
        for match in leftovers.near_misses(scanner.reading(number)):
            misses[match.filter].append(match)
        for level in range(len(patterns)):
            strays[level] += len(leftovers.unclaimed(scanner.reading(number), level))
        colours |= vivid_colours(scanner.reading(number).sheet)
    levels = list(audit.levels(tree.finish(), [p.name for p in patterns], book.ontology))
    return _Replay(levels, list(tree.orphans), strays, misses, colours)


def _checks(
    patterns: tuple[Pattern, ...], level: int, replay: _Replay, sample: Sample
) -> Iterator[Check]:
    pattern, records, book = patterns[level], replay.levels[level], sample.books[0]
    whole = len(book.numbers) == book.document.page_count
    outer = patterns[level - 1] if level and whole else None
    for check in _proposed(pattern, outer, records):
        if _holds(check, records, sample.positives(level)):
            yield check
    few_strays = replay.strays[level] <= _RARE * sum(1 for _ in records)
    if pattern.filters and not pattern.child:
        yield Complete(but_usual=not few_strays)
    if level == 0:
        yield Highlights(but=tuple(sorted(replay.colours)))
        yield from _page_numbers(book)


def _any_marked(drafts: list[Draft], examples: list[Instance]) -> bool:
    baselines = {value.first.baseline for example in examples for value in example.values.values()}
    return any(draft.place[1] in baselines for draft in drafts)


def _childless_are_titles(
    pattern: Pattern, records: audit.Records, examples: list[Instance]
) -> bool:
    """Whether the parents without children are the most, or stand where no children do."""
    if not (pattern.child and pattern.filters):
        return False
    parents = [draft for draft in records if draft.values]
    barren = [draft for draft in parents if not draft.children]
    if not barren or _any_marked(barren, examples):
        return False
    pages = {child.page for draft in parents for child in draft.children}
    elsewhere = not any(draft.page in pages for draft in barren)
    return elsewhere or 2 * len(barren) > len(parents)


def _least_fields(pattern: Pattern, examples: list[Instance]) -> int:
    """Return how many fields make a record: its columns and two more, or half an example's."""
    searched = sum(not field.locators[0].column for field in pattern.fields)
    if not pattern.filters or pattern.child or searched <= _SEARCHED:
        return pattern.least
    fewest = min(len(pattern.fields if i.partial else i.values) for i in examples)
    return min(len(pattern.fields) - searched + 2, (fewest + 1) // 2)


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


def _calmed(
    filter: Filter, misses: list[Match], pattern: Pattern, records: audit.Records
) -> Filter:
    """Lower the bar for near misses to that of the sample's titles and the like."""
    # Where a third of the rows with the records' own wording fail, those are likely records too.
    worded = [c for c in filter.conditions if isinstance(c, HasText) and c.has and not c.negate]
    lost = [miss for miss in misses if worded and not any(c in miss.failed for c in worded)]
    if not pattern.child and 2 * len(lost) > sum(1 for _ in records):
        return filter
    searched = not pattern.child and any(not f.locators[0].column for f in pattern.fields)
    costs = [match.cost for match in misses if _is_no_loss(match, len(misses), searched)]
    return replace(filter, near=max(round(min(costs) - 0.01, 2), 1.0)) if costs else filter


def _page_numbers(book: Book) -> list[Check]:
    """A sample that is an excerpt shows that the family's files need not be whole."""
    sheets = map(book.sheet, sorted({*book.numbers, book.document.page_count}))
    folios = list(filter(None, map(folio_of, sheets)))
    for ends in (bool(folios), False):
        if not any(missing_pages(folios, ends, most=inf)):
            return [PageNumbers(ends=ends)]
    return []


def _is_no_loss(miss: Match, count: int, searched: bool) -> bool:
    """A whole row may be in a lane, or in a style, that the examples did not show."""
    cells = len(miss.spot.cells)
    elsewhere = cells > 1 and all(isinstance(condition, Indent) for condition in miss.failed)
    own = [c for c in miss.failed if not is_about_surroundings(c)]
    plain = cells > 1 and not miss.spot.phrase.style.bold  # A bold one sums up.
    whole = plain and bool(own) and all(isinstance(c, HasStyle) for c in own)
    # A record of several lines may lack one cell of its row.
    gap = len(miss.frame.slots) > 1 and len(own) == 1 and isinstance(own[0], Present) and searched
    return not (elsewhere or whole or gap) and (cells < _ROW_LIKE or count > _MANY)


def _proposed(pattern: Pattern, outer: Pattern | None, records: audit.Records) -> Iterator[Check]:
    """Yield the checks that are worth trying on the sample."""
    drafts = [draft for draft in records if draft.values]
    texts = {
        f.name: [d.values[f.name].text for d in drafts if f.name in d.values]
        for f in pattern.fields
    }
    timed = any(_kinds(column) == {"clock"} for column in texts.values())
    for field in pattern.fields:
        yield from _required(field, bool(pattern.child), len(drafts))
        if not field.locators[0].column and len(drafts) < 2 * len(texts[field.name]) < 2 * len(
            drafts
        ):
            yield Usual(field=field.name)
        yield from _of_texts(field, texts[field.name], records, timed)
    if pattern.child and (pattern.children == "below" or len(drafts) >= _MANY):
        yield HasChildren()
    numbers = {name: column for name, column in texts.items() if _kinds(column) == {"number"}}
    for name, column in numbers.items():
        if len(column) > 1:
            yield from _sums(name, drafts, outer, records)
    if len(numbers) <= _MOST_FACTORS:
        yield from _products(numbers, drafts, records)


def _kinds(texts: list[str]) -> set[str]:
    return {broad_kind(text) for text in texts if not is_blank(text)}


def _required(field: Field, parent: bool, count: int) -> Iterator[Check]:
    """A few records do not show which columns and labelled values are optional."""
    locator = field.locators[0]
    if count >= _MANY or not (locator.column or is_labelled(locator)):
        yield Required(field=field.name)
    elif not locator.column:
        yield Required(field=field.name, if_shown=True)
    elif locator.part or parent:
        yield Required(field=field.name)


def _of_texts(
    field: Field, texts: list[str], records: audit.Records, timed: bool
) -> Iterator[Check]:
    """Yield the checks that a field's texts suggest: whole cells, one kind, running numbers."""
    name, locator, kinds = field.name, field.locators[0], _kinds(texts)
    digits = all(map(str.isdigit, texts))
    if locator.column and not locator.part and kinds & {"text", "code"}:
        yield Unbroken(field=name)
    if kinds and kinds <= {"number", "calendar", "clock"}:
        # An identifier may have letters too in another file.
        codes = {"code"} if digits and min(map(len, texts)) >= _IDENTIFIER else set()
        # Among times, a figure with decimals may be seconds, which run into minutes.
        clocks = {"clock"} if timed and not digits and "number" in kinds else set()
        yield OfKind(field=name, is_=tuple(sorted(kinds | codes | clocks)))
    if kinds == {"number"} and digits and len(set(texts)) >= _ENOUGH:
        firsts = [some[0].values.get(name) for _, some in records.groups if some]
        from_one = len(firsts) >= _ENOUGH and all(v and v.text == "1" for v in firsts)
        yield Running(field=name, from_one=from_one)


def _sums(
    name: str, drafts: list[Draft], outer: Pattern | None, records: audit.Records
) -> Iterator[Check]:
    """Yield that a column adds up to its printed totals, or to a number of its parent."""
    if any(draft.totals.get(name) for draft in drafts):
        yield Sum(field=name)
    for field in outer.fields if outer else ():
        values = [parent.values.get(field.name) for parent, _ in records.groups if parent]
        if all(value and broad_kind(value.text) == "number" for value in values):
            yield Sum(field=name, equals=field.name)


def _products(
    numbers: dict[str, list[str]], drafts: list[Draft], records: audit.Records
) -> Iterator[Check]:
    """Yield that two columns that vary multiply to a third, where enough records have all three."""
    read = {name: records.numbers(name) for name in numbers}

    def complete(*names: str) -> int:
        return sum(all(read[n].of(draft.values.get(n)) for n in names) for draft in drafts)

    varied = [name for name, texts in numbers.items() if len(set(texts)) > 1]
    for a, b in combinations(varied, 2):
        for c in numbers:
            if c not in (a, b) and complete(a, b, c) >= _ENOUGH:
                yield Product(field=a, times=b, equals=c)
