"""Replays a wrapper on a document. Runs of pages can be scanned apart and then assembled."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import islice

from lixtopdf.concepts.convert import convert, is_blank, settle, wording
from lixtopdf.extract import audit, editions, family, leftovers
from lixtopdf.extract.drafts import Draft, Scan
from lixtopdf.extract.folios import folio_of, missing_pages
from lixtopdf.extract.nesting import Nest
from lixtopdf.extract.result import Problem, Record, Result, Status
from lixtopdf.extract.sheets import Book
from lixtopdf.extract.texts import broad_kind
from lixtopdf.layout.document import Document
from lixtopdf.wrapper.checks import PageNumbers, Sum
from lixtopdf.wrapper.model import Field, Pattern, Wrapper
from lixtopdf.wrapper.validity import ontology_of

# In pages: how many are read to choose among wrappers, and to see how values are written.
_SAMPLED = 20
_EVIDENCE_PAGES = 3
# The share of the landmarks, or of a record's evidence, that leaves no doubt of the family.
_NEARLY_ALL, _MOST = 0.8, 0.6
# Records that nest three deep, with hardly a parent empty and no child left over, need only this.
_SOME = 0.4
# In records: if none of the first so many is filled, no later one is looked at.
_GLANCE = 100
# In records, and in values of each: so many are not found in another family.
_RICH = 4
REPAIRED = "the file is damaged and was repaired, so content may be missing"


def extract(wrapper: Wrapper, document: Document) -> Result:
    """Return the records that a wrapper finds in a document, and the problems."""
    return assemble(wrapper, str(document.path), [scan(wrapper, document, document.numbers)])


def fit(wrapper: Wrapper, document: Document) -> float:
    """Return how well a wrapper suits a document, up to 1. It is 0 for one of another family."""
    found = scan(wrapper, document, document.numbers[:_SAMPLED])
    result = assemble(wrapper, "", [found])
    if result.status is Status.NO_MATCH:
        return 0.0
    certainty = sum(draft.certainty for draft in found.drafts) / (len(found.drafts) or 1)
    # Of two that fit, the one that knows more of the template is the more particular.
    known = len(found.landmarks) / (len(found.landmarks) + 1)
    return (
        2 * family.share(wrapper, found.landmarks) * known + certainty + (not result.problems)
    ) / 4


def scan(wrapper: Wrapper, document: Document, numbers: Sequence[int]) -> Scan:
    """Find the records that start on a run of the document's selected pages."""
    with closing(family.open_book(wrapper, document)) as book:
        return scan_book(wrapper, book, numbers)


def scan_book(wrapper: Wrapper, book: Book, numbers: Sequence[int]) -> Scan:
    patterns = wrapper.patterns
    scanner, concessions = editions.fitted(wrapper, book)
    found = Scan(doubts=concessions if book.numbers[0] in numbers[:1] else [])
    fonts = family.fonts_of(wrapper) if family.is_vague(wrapper) else set()
    summed = [_summed(pattern) for pattern in patterns]
    converts = any(field.conversion for pattern in patterns for field in pattern.fields)
    paged = any(isinstance(c, PageNumbers) and not c.off for p in patterns for c in p.checks)
    # The last record before the run may claim the lines at its top.
    if numbers and (before := book.step(numbers[0], -1)) is not None:
        scanner.records(before)
    for number in numbers:
        for one in scanner.records(number):
            pattern = patterns[one.draft.level]
            if len(one.draft.values) < pattern.least:
                found.doubts.append(
                    audit.about(f"this has too few fields for a {pattern.name}", one.draft)
                )
                continue
            found.drafts.append(one.draft)
            if columns := summed[one.draft.level]:
                one.draft.totals = leftovers.totals_under(one, columns)
        reading = scanner.reading(number)
        found.problems += leftovers.unread(reading.sheet)
        found.doubts += leftovers.doubts(reading, patterns)
        if paged and (folio := folio_of(reading.sheet)):
            found.folios.append(folio)
        if fonts:
            found.fonts |= fonts if reading.sheet.page.scanned else fonts & reading.sheet.fonts
        if family.share(wrapper, found.landmarks) <= _NEARLY_ALL:
            found.landmarks |= family.landmarks_on(reading, wrapper, found.landmarks)
        if converts and number in book.document.numbers[:_EVIDENCE_PAGES]:
            found.evidence += [phrase.text for phrase in reading.sheet.phrases]
    scanner.close()
    if book.document.repaired:
        found.problems.append(Problem(REPAIRED))
    return found


def assemble(wrapper: Wrapper, file: str, scans: Sequence[Scan]) -> Result:
    """Nest and check what the scans found. They are given in the order of their pages."""
    patterns = wrapper.patterns
    nest = Nest(patterns)
    for part in scans:
        for draft in part.drafts:
            nest.add(draft)
    roots = nest.finish()
    problems = list(dict.fromkeys(problem for part in scans for problem in part.problems))
    problems.sort(key=lambda problem: problem.page is None)
    known = _is_of_family(wrapper, scans, roots, nest.orphans)
    if not known and _are_rich(scans, patterns):
        problems.append(Problem("the records fit, but little else is as in the wrapper's sample"))
    elif not known:
        if problems:
            return Result(file, Status.CHECK, [], problems)
        message = "this is not the kind of document that the wrapper is for"
        return Result(file, Status.NO_MATCH, [], [Problem(message)])
    problems += [problem for part in scans for problem in part.doubts]
    if not roots:
        problems.append(Problem(f"no {patterns[0].name} was found"))
    problems += _orphaned(nest.orphans, patterns)
    levels = audit.levels(roots, [p.name for p in patterns], ontology_of(wrapper.concepts))
    evidence = [text for part in scans for text in part.evidence]
    for pattern, records in zip(patterns, levels, strict=True):
        problems += _faults(pattern, records, scans)
        for field in pattern.fields:
            problems += _convert(field, records, evidence)
    problems.sort(key=lambda problem: (problem.page or 0, problem.box.y0 if problem.box else 0))
    status = Status.CHECK if problems else Status.OK
    return Result(file, status, _records(roots, patterns), problems)


def _orphaned(orphans: list[Draft], patterns: tuple[Pattern, ...]) -> Iterator[Problem]:
    for draft in orphans:
        if patterns[draft.level].orphans == "keep":
            inner, outer = patterns[draft.level].name, patterns[draft.level - 1].name
            yield audit.about(f"this {inner} is in no {outer}", draft)


def _faults(pattern: Pattern, records: audit.Records, scans: Sequence[Scan]) -> Iterator[Problem]:
    """Yield the doubts about a pattern's records, and the breaches of its checks."""
    yield from [doubt for draft in records for doubt in draft.doubts.values()]
    if pattern.children in ("around", "above"):
        lost = (draft.children[0] for draft in records if draft.children and not draft.values)
        yield from (audit.about(f"this is in no {pattern.name}", child) for child in lost)
    for check in pattern.checks:
        if check.off:
            continue
        yield from audit.breaches(check, records)
        if isinstance(check, PageNumbers):
            yield from missing_pages([f for part in scans for f in part.folios], check.ends)


def _is_of_family(
    wrapper: Wrapper, scans: Sequence[Scan], roots: list[Draft], orphans: list[Draft]
) -> bool:
    known = family.share(wrapper, set().union(*(part.landmarks for part in scans)))
    if known < family.FAMILY:
        return False
    if not family.is_vague(wrapper):
        return known > _NEARLY_ALL or _is_filled(roots, wrapper.pattern)
    # With few landmarks to go by, the fonts and the records must bear the family out.
    drafts = [draft for part in scans for draft in part.drafts]
    keyed = {level for level, pattern in enumerate(wrapper.patterns) if pattern.filters}
    named = known > _NEARLY_ALL and any(len(m.text) > family.SHORT for m in wrapper.landmarks)
    borne_out = named or (len(keyed) > 2 and not orphans)
    inner = [draft for root in roots for draft in root.children]
    whole = sum(bool(draft.children) for draft in inner) > _NEARLY_ALL * len(inner)
    least = _MOST if named else _NEARLY_ALL
    if (borne_out and whole and not named) or _are_rich(scans, wrapper.patterns):
        least = _SOME
    return (
        (any(part.fonts for part in scans) or not family.fonts_of(wrapper) or borne_out)
        and keyed <= {draft.level for draft in drafts if draft.certainty > least}
        and 2 * len(orphans) < len(drafts)
        and _is_filled(roots, wrapper.pattern)
    )


def _are_rich(scans: Sequence[Scan], patterns: tuple[Pattern, ...]) -> bool:
    """Whether most records have so many of their values, of so many kinds, that it is no chance."""
    inner = (d for part in scans for d in part.drafts if d.level == len(patterns) - 1)
    drafts = list(islice(inner, _GLANCE))
    least = max(_RICH, _MOST * len(patterns[-1].fields))
    full = sum(
        len(draft.values) - len(draft.doubts) >= least
        and (len(draft.shares) > 1 or len({broad_kind(v.text) for v in draft.values.values()}) > 3)
        for draft in drafts
    )
    return bool(patterns[-1].filters) and full >= max(_RICH, _MOST * len(drafts))


def _is_filled(roots: list[Draft], pattern: Pattern) -> bool:
    """Whether there is a record with more to it than a stray value or two."""
    return any(
        root.children or pattern.filters or 2 * len(root.values) >= len(pattern.fields)
        for root in islice(roots, _GLANCE)
    )


def _summed(pattern: Pattern) -> dict[str, str]:
    """Return the column of each field whose printed totals are checked."""
    names = {c.field for c in pattern.checks if isinstance(c, Sum) and not (c.equals or c.off)}
    return {f.name: f.locators[0].column for f in pattern.fields if f.name in names}


def _convert(field: Field, records: audit.Records, evidence: list[str]) -> Iterator[Problem]:
    if field.conversion is None:
        return
    values = [draft.values[field.name] for draft in records if field.name in draft.values]
    conversion = settle(field.conversion, [value.text for value in values])
    if any(convert(value.text, conversion) is None for value in values):
        conversion = settle(conversion, evidence)
    for value in values:
        value.converted = convert(value.text, conversion)
        if value.converted is None and not is_blank(value.text):
            cause = f"cannot be read in just one way as: {wording(conversion)}"
            yield audit.at(
                f"{field.name} is left as {leftovers.quoted(value.text)}, which {cause}", value
            )


def _records(drafts: list[Draft], patterns: tuple[Pattern, ...]) -> list[Record]:
    return [
        Record(
            patterns[draft.level].name,
            draft.page,
            draft.values,
            _records(draft.children, patterns) if draft.children else [],
            draft.certainty,
        )
        for draft in drafts
    ]
