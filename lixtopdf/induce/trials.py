"""Tries a chain of patterns on the sample, with the extractor's own code, and judges the result."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from lixtopdf.extract.drafts import Draft
from lixtopdf.extract.evidence import Spot
from lixtopdf.extract.nesting import Nest
from lixtopdf.extract.rows import Match
from lixtopdf.extract.scanner import Found
from lixtopdf.extract.sheets import Book
from lixtopdf.induce.evidence import LONG
from lixtopdf.induce.labels import Wording
from lixtopdf.induce.negatives import intrudes
from lixtopdf.induce.patterns import Plan, build, scan
from lixtopdf.induce.sample import Instance, Sample
from lixtopdf.wrapper.conditions import Spaced
from lixtopdf.wrapper.model import Pattern

# In records: how much a parent with nothing in it counts against a trial.
_BARREN = 1.5
# A look-alike with a smaller share of the evidence for its other fields is no record.
_UNSOUND = 0.25
# One whose own failings weigh more than this can be told from the records.
_UNLIKE = 0.15


@dataclass(frozen=True, slots=True)
class Fault:
    """How the records differ from an example. A rejected one that is found has no field."""

    example: Instance
    field: str
    message: str


class Trial:
    def __init__(self, sample: Sample, wording: Wording, plans: list[Plan]) -> None:
        self.sample, self.plans = sample, plans
        self.patterns = build(sample, wording, plans)
        self._found = scan(sample, self.patterns)
        self._records = {book: _joined(some, self.patterns) for book, some in self._found.items()}
        self.faults = [fault for example in sample.instances for fault in self._faults(example)]

    def found(self, level: int) -> list[Found]:
        """Return a pattern's records page by page."""
        return [one for some in self._found.values() for one in some if one.draft.level == level]

    def records(self, level: int) -> list[Draft]:
        """Return a pattern's records, with their pieces joined."""
        drafts = (draft for some in self._records.values() for draft in some)
        return [draft for draft in drafts if draft.level == level and draft.values]

    def is_barren(self, draft: Draft) -> bool:
        return draft.level < len(self.plans) - 1 and not draft.children

    def soundness(self, draft: Draft) -> float:
        """Return the mean share of the evidence for the searched fields that every example has."""
        positives = self.sample.positives(draft.level)
        fields = self.patterns[draft.level].fields
        searched = [f for f in fields if not any(locator.column for locator in f.locators)]
        shares = [
            draft.shares.get(field.name, 0.0)
            for field in searched
            if all(field.name in example.values or example.partial for example in positives)
        ]
        # A long row is a record by itself, and the lines under it may be optional.
        if (columns := len(fields) - len(searched)) > LONG and len(positives) == 1:
            shares += [1.0] * columns
        return sum(shares) / len(shares) if shares else 1.0

    def impostors(self, level: int) -> list[Spot]:
        """Return the look-alikes that lack a record's fields, or children of their own."""
        records = self.records(level)
        barren = {(d.page, d.place) for d in records if self.is_barren(d)}
        crowded = 2 * len(barren) > len(records)
        marks = [value for i in self.sample.positives(level) for value in i.values.values()]
        found, usurped = [], None
        for one in self.found(level):
            if (match := one.scope.match) is None:
                continue
            spot, empty = match.spot, (one.draft.page, one.draft.place) in barren
            if any(mark.touches(spot.sheet, spot.phrase) for mark in marks):
                usurped = spot.sheet if empty and crowded else None
            elif usurped is spot.sheet or (empty and crowded):
                # What follows a marked parent that is left empty has taken its children.
                found.append(spot)
                usurped = usurped if empty else None
            elif _is_unlike(match) and (empty or self.soundness(one.draft) < _UNSOUND):
                found.append(spot)
        return found

    def cuts_an_example(self, level: int) -> bool:
        """Whether another record starts in the middle of a marked one."""
        plan, examples = self.plans[level], self.sample.positives(level)
        return any(plan.anchor and intrudes(m.spot, examples, plan.anchor) for m in plan.matches)

    def merit(self, level: int) -> float:
        """Return how many values of their own the records have, less those of the unsound ones."""
        drafts = self.records(level)
        flaws = sum(1 - self.soundness(d) + _BARREN * self.is_barren(d) for d in drafts)
        return distinct_values(drafts) - flaws * len(self.patterns[level].fields)

    def _faults(self, example: Instance) -> Iterator[Fault]:
        book: Book = example.book
        joined = [draft for draft in self._records[book] if draft.level == example.level]
        drafts = joined + [f.draft for f in self._found[book] if f.draft.level == example.level]
        others = [str(i.number) for i in self.sample.positives(example.level) if i is not example]
        marks, start = example.values, f"example {example.number}"

        def closeness(draft: Draft) -> tuple[int, int]:
            pairs = [(mark, draft.values.get(name)) for name, mark in marks.items()]
            return sum(m.is_given_by(v) for m, v in pairs), sum(m.stands_at(v) for m, v in pairs)

        if example.reject:
            if any(closeness(draft) == (len(marks), len(marks)) for draft in drafts):
                cause = f"nothing tells it from example {' or '.join(others)}"
                yield Fault(example, "", f"{start} is rejected, but {cause}")
            return
        pages = {mark.sheet.number for mark in marks.values()}
        near = [draft for draft in drafts if any(v.page in pages for v in draft.values.values())]
        near += [] if self.patterns[example.level].filters else joined
        best = max(near, key=closeness, default=None)
        clash = f"; it may contradict example {' or '.join(others)}" if others else ""
        for name in self.sample.levels[example.level].fields:
            mark, value = marks.get(name), best.values.get(name) if best else None
            if mark.is_given_by(value) if mark else value is None or example.partial:
                continue
            wanted, got = (f"“{one.text}”" if one else "nothing" for one in (mark, value))
            message = f'{start}: no rule gives {wanted} for "{name}"; the best one gives {got}'
            yield Fault(example, name, message + clash)


def _is_unlike(match: Match) -> bool:
    """A true parent with no child has other text below it, and other space around it, too."""
    own = (c for c in match.failed if getattr(c, "of", "") != "below" and not isinstance(c, Spaced))
    return sum(condition.weight for condition in own) > _UNLIKE


def distinct_values(drafts: list[Draft]) -> int:
    return len({(name, v.page, v.box) for draft in drafts for name, v in draft.values.items()})


def _joined(found: list[Found], patterns: tuple[Pattern, ...]) -> list[Draft]:
    """Return the records of all levels. The drafts of the single pages are left as they are."""
    nest = Nest(patterns)
    for draft in (one.draft for one in found):
        values, shares, ranks = dict(draft.values), dict(draft.shares), dict(draft.ranks)
        nest.add(replace(draft, values=values, shares=shares, ranks=ranks, children=[]))
    return _flat(nest.finish())


def _flat(drafts: list[Draft]) -> list[Draft]:
    return [inner for draft in drafts for inner in (draft, *_flat(draft.children))]
