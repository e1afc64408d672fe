"""Fits a wrapper's filters to another edition of its template, in which none of them holds."""

from collections import Counter
from dataclasses import replace

from lixtopdf.extract.family import leading_labels
from lixtopdf.extract.result import Problem
from lixtopdf.extract.rewording import relabelled
from lixtopdf.extract.rows import LIMIT, Match
from lixtopdf.extract.scanner import Scanner
from lixtopdf.extract.sheets import Book
from lixtopdf.wrapper.conditions import Condition, FirstRow, HasText, IsConcept, Present
from lixtopdf.wrapper.model import Pattern, Wrapper, chain_of, nest

# In pages: how many are read to see whether a pattern is found at all.
_PAGES = 4
# No row that fails this much is a record, in any edition.
_FURTHEST = 1.8
# Where no table has the usual headings, one with this share of them will do, in so many font sizes.
_FEW, _TALL = 0.2, 2.6
# As a factor: how much more the conditions weigh once no headings vouch for a row.
_UNHEADED = 1.5
# The least that the words around a title weigh once its looks are given up.
_WORDING = 0.8


def fitted(wrapper: Wrapper, book: Book) -> tuple[Scanner, list[Problem]]:
    """Return a scanner for a document, and what had to be given up to find its parents.

    Records inside a parent that is nowhere show that the parent is printed differently. The texts
    that come nearest to it are then taken for it.
    """
    known = {landmark.text for landmark in wrapper.landmarks}
    patterns, problems = relabelled(wrapper.patterns, leading_labels(wrapper.pattern), known, book)
    scanner, innermost = Scanner(patterns, book), patterns[-1]
    if _lacks_headings(scanner):
        scanner = Scanner(_chained([_with_few_headings(p) for p in patterns]), book)
        message = f"few of the headings of the {innermost.name} table were found"
        if not _has_innermost(scanner):
            scanner = Scanner(_chained([*patterns[:-1], _without_headings(innermost)]), book)
            message = f"the headings of the {innermost.name} table were not found"
        problems.append(Problem(message))
    found = _levels_found(scanner)
    lost = [
        level for level, p in enumerate(patterns) if p.filters and level < max(found, default=0)
    ]
    for level in (level for level in lost[::-1] if level not in found):
        if nearest := _nearest(scanner.patterns, book, level):
            chain = list(scanner.patterns)
            chain[level] = _without(chain[level], nearest.failed)
            scanner = Scanner(_chained(chain), book)
            sheet, cause = nearest.spot.sheet, max(nearest.failed, key=lambda c: c.weight).words()
            message = (
                f"this was taken for a {chain[level].name}, though it does not hold that {cause}"
            )
            problems.append(Problem(message, sheet.number, sheet.page.to_display(nearest.box)))
    return scanner, problems


def _lacks_headings(scanner: Scanner) -> bool:
    """Whether the innermost rows should have headings, and a short document has none."""
    numbers = scanner.book.numbers
    return (
        len(numbers) <= _PAGES
        and any(c.heading for f in scanner.patterns[-1].filters for c in f.row.columns)
        and not any(scanner.reading(number).frames for number in numbers)
    )


def _has_innermost(scanner: Scanner) -> bool:
    panes = (pane for number in scanner.book.numbers for pane in scanner.reading(number).panes)
    return any(m.level == len(scanner.patterns) - 1 for pane in panes for m in pane.matches)


def _with_few_headings(pattern: Pattern) -> Pattern:
    rows = ((f, replace(f.row, least=_FEW, heading_height=_TALL)) for f in pattern.filters)
    return replace(pattern, filters=tuple(replace(f, row=row) for f, row in rows))


def _chained(patterns: list[Pattern]) -> tuple[Pattern, ...]:
    return chain_of(nest(patterns))


def _without_headings(pattern: Pattern) -> Pattern:
    """Let the rows be found by their keys. Nothing vouches for them then, so they must fit well."""
    filters = []
    for one in pattern.filters:
        columns = tuple(replace(c, heading="", heading_at=None) for c in one.row.columns)
        conditions = tuple(
            replace(c, weight=_UNHEADED * c.weight)
            for c in one.conditions
            if not isinstance(c, FirstRow)
        )
        filters.append(
            replace(one, row=replace(one.row, columns=columns, groups=()), conditions=conditions)
        )
    return replace(pattern, filters=tuple(filters))


def _levels_found(scanner: Scanner) -> set[int]:
    wanted = sum(bool(pattern.filters) for pattern in scanner.patterns)
    found: set[int] = set()
    for number in scanner.book.numbers[:_PAGES] if wanted > 1 else ():
        found |= {m.level for pane in scanner.reading(number).panes for m in pane.matches}
        if len(found) == wanted:
            break
    return found


def _nearest(patterns: tuple[Pattern, ...], book: Book, level: int) -> Match | None:
    """Return the best of the near misses that have the right cells, and records after them."""
    wide = [
        replace(p, filters=tuple(replace(f, near=_FURTHEST) for f in p.filters)) for p in patterns
    ]
    scanner = Scanner(tuple(wide), book)
    misses = []
    for number in book.numbers[:_PAGES]:
        reading = scanner.reading(number)
        tops = [m.top for pane in reading.panes for m in pane.matches if m.level > level]
        # An inner pattern may have taken the title for one of its own, though not gladly.
        loose = {m.spot.phrase for pane in reading.panes for m in pane.matches if m.cost}
        misses += [
            match
            for match in reading.near
            if match.level == level and match.cost >= LIMIT and match.top <= max(tops, default=0)
            if reading.sheet.is_free(match.spot.phrase) or match.spot.phrase in loose
            if not any(map(_is_essential, match.failed))
        ]
    counts = Counter(tuple(match.failed) for match in misses)
    return min(misses, key=lambda m: (round(m.cost, 1), -counts[tuple(m.failed)]), default=None)


def _is_essential(condition: Condition) -> bool:
    if isinstance(condition, HasText):
        return condition.negate
    return isinstance(condition, Present | IsConcept) and condition.weight >= LIMIT


def _without(pattern: Pattern, failed: list[Condition]) -> Pattern:
    """Drop some conditions. The others must then all hold, since less is left to go by."""
    filters = (
        replace(
            f,
            conditions=tuple(
                replace(c, weight=max(2 * c.weight, _WORDING * isinstance(c, HasText)))
                for c in f.conditions
                if c not in failed
            ),
        )
        for f in pattern.filters
    )
    return replace(pattern, filters=tuple(filters))
