"""What a wrapper found in one document, packed so that the window unpacks only what it shows.

Unpickling 100,000 records at once would freeze the interface for seconds. Here they travel as
bytes, one bundle for each page and for each run of rows.
"""

import heapq
import pickle
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from lixtopdf.extract.result import Problem, Record, Result, Status, Value
from lixtopdf.spatial.box import Box
from lixtopdf.wrapper.examples import Mark

ROWS_PER_BUNDLE = 128
"""A few screens of the records table, which unpack in about a millisecond."""
DOUBTS_KEPT = 20
"""Records per document. Nobody checks more than this before the wrapper changes again."""

_Spot = tuple[int, float, float, float, float]


class Match(NamedTuple):
    """One record, as the page shows it."""

    pattern: str
    marks: Mapping[str, tuple[Mark, ...]]
    texts: Mapping[str, str]
    row: int
    """The first of the document's rows that holds it."""
    certainty: float


class Row(NamedTuple):
    page: int
    texts: tuple[str, ...]
    """One for each field, as it will be exported."""
    spots: tuple[_Spot | None, ...]

    def mark(self, column: int) -> Mark | None:
        spot = self.spots[column]
        return _mark(spot) if spot else None


class Doubt(NamedTuple):
    certainty: float
    field: str
    mark: Mark


@dataclass(frozen=True, slots=True)
class Change:
    """How one document's values differ from those of the wrapper before."""

    gained: int = 0
    lost: int = 0
    altered: int = 0
    """The three are counts of records, and only fields that both wrappers have are compared."""
    boxes: Mapping[int, bytes] = field(default_factory=dict)

    def on(self, page: int) -> list[Box]:
        """Return the places on the page where a value came, went or changed."""
        return [Box(*box) for box in _unpack(self.boxes[page])] if page in self.boxes else []


@dataclass(frozen=True, slots=True, eq=False)
class Findings:
    status: Status
    problems: Sequence[Problem]
    fields: tuple[str, ...]
    row_count: int
    counts: Mapping[str, int]
    """How many records each pattern has, and how many values each field."""
    doubts: Sequence[Doubt]
    """The least certain records, least first."""
    pages: Mapping[int, bytes]
    bundles: Sequence[bytes]

    def matches(self, page: int) -> list[Match]:
        return _matches(self.pages[page]) if page in self.pages else []

    def problems_on(self, page: int) -> list[Problem]:
        return [problem for problem in self.problems if problem.page == page]

    def row(self, index: int) -> Row:
        bundle, offset = divmod(index, ROWS_PER_BUNDLE)
        return Row(*_unpack(self.bundles[bundle])[offset])

    def only_mark(self, name: str) -> Mark | None:
        """Return where a field's value is, if it has just one and that is in the first row."""
        return self.row(0).mark(self.fields.index(name)) if self.counts.get(name) == 1 else None

    def without_pages(self) -> "Findings":
        """Return a lighter copy, for a job that reads only the rows."""
        return replace(self, pages={}, problems=(), doubts=())

    def rows(self) -> Iterator[Row]:
        return (Row(*row) for bundle in self.bundles for row in pickle.loads(bundle))


def pack(result: Result, fields: Sequence[str], shown: Callable[[Value], str]) -> Findings:
    pages: defaultdict[int, list[tuple[Record, int]]] = defaultdict(list)
    counts: Counter[str] = Counter()
    doubts = []
    for record, row in _numbered(result.records, 0):
        for page in {mark.page for value in record.values.values() for mark in value.marks}:
            pages[page].append((record, row))
        counts[pattern_key(record.pattern)] += 1
        counts.update(record.values.keys())
        if record.certainty < 1 and record.values:
            name, value = next(iter(record.values.items()))
            doubts.append(Doubt(record.certainty, name, value.marks[0]))
    rows = (
        (
            row.page,
            tuple(shown(row.values[f]) if f in row.values else "" for f in fields),
            tuple(_spot(row.values[f].marks[0]) if f in row.values else None for f in fields),
        )
        for row in result.rows()
    )
    bundles, row_count = [], 0
    while bundle := list(islice(rows, ROWS_PER_BUNDLE)):
        bundles.append(pickle.dumps(bundle))
        row_count += len(bundle)
    return Findings(
        result.status,
        result.problems,
        tuple(fields),
        row_count,
        dict(counts),
        heapq.nsmallest(DOUBTS_KEPT, doubts, key=lambda doubt: doubt.certainty),
        {page: pickle.dumps([_flat(*found) for found in own]) for page, own in pages.items()},
        bundles,
    )


def pattern_key(pattern: str) -> str:
    """Return a pattern's key in `Findings.counts`, where a field may have the same name."""
    return f"<{pattern}>"


def compare(before: Findings, after: Findings) -> Change:
    """Count the records that came, went and changed. Records that share a value are the same."""
    shared = set(before.fields) & set(after.fields)
    gained = lost = altered = 0
    boxes = {}
    for page in before.pages.keys() | after.pages.keys():
        if before.pages.get(page) == after.pages.get(page):
            continue
        old, new = (_records(findings, page, shared) for findings in (before, after))
        old_values, new_values = frozenset().union(*old), frozenset().union(*new)
        # A record that runs over pages is counted on its first.
        old, new = ({r for r in own if min(s[0] for _, s in r) == page} for own in (old, new))
        gained += sum(record.isdisjoint(old_values) for record in new)
        lost += sum(record.isdisjoint(new_values) for record in old)
        altered += sum(not record.isdisjoint(old_values) for record in new - old)
        if differing := [spot[1:] for _, spot in old_values ^ new_values if spot[0] == page]:
            boxes[page] = pickle.dumps(differing)
    return Change(gained, lost, altered, boxes)


def _records(findings: Findings, page: int, fields: set[str]) -> set[frozenset[tuple[str, _Spot]]]:
    packed = pickle.loads(findings.pages[page]) if page in findings.pages else []
    return {
        frozenset((name, spot) for name in fields & spots.keys() for spot in spots[name])
        for _, spots, *_ in packed
    } - {frozenset()}


def _numbered(records: list[Record], row: int) -> Iterator[tuple[Record, int]]:
    for record in records:
        yield record, row
        last = row
        for child, last in _numbered(record.children, row):
            yield child, last
        row = last + 1


def _flat(record: Record, row: int) -> tuple[object, ...]:
    spots = {name: [_spot(mark) for mark in value.marks] for name, value in record.values.items()}
    texts = {name: value.text for name, value in record.values.items()}
    return record.pattern, spots, texts, row, record.certainty


def _spot(mark: Mark) -> _Spot:
    return (mark.page, *mark.box)


def _mark(spot: _Spot) -> Mark:
    return Mark(spot[0], Box(*spot[1:]))


@lru_cache(maxsize=32)
def _unpack(bundle: bytes) -> Any:
    return pickle.loads(bundle)


@lru_cache(maxsize=16)
def _matches(bundle: bytes) -> list[Match]:
    return [
        Match(pattern, {name: tuple(map(_mark, group)) for name, group in spots.items()}, *rest)
        for pattern, spots, *rest in pickle.loads(bundle)
    ]
