"""Induction: tries the ways to anchor each pattern, and keeps the one that explains most."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from lixtopdf.errors import ExampleError
from lixtopdf.extract.drafts import Draft
from lixtopdf.extract.nesting import Nest
from lixtopdf.extract.scanner import Found
from lixtopdf.extract.sheets import Book
from lixtopdf.induce.anchors import Anchor, anchors
from lixtopdf.induce.filters import FilterLearner
from lixtopdf.induce.invariants import with_invariants
from lixtopdf.induce.labels import Wording
from lixtopdf.induce.landmarks import landmarks
from lixtopdf.induce.patterns import Plan, build, scan
from lixtopdf.induce.sample import Instance, Sample
from lixtopdf.layout.document import Document
from lixtopdf.wrapper.conditions import HasText
from lixtopdf.wrapper.examplefile import verify
from lixtopdf.wrapper.examples import Examples
from lixtopdf.wrapper.model import Pattern, Wrapper
from lixtopdf.wrapper.relearning import keeping_edits
from lixtopdf.wrapper.validity import ontology_of

# A look-alike with a smaller share of the evidence for its other fields is no record.
_SOUND = 0.5
# Look-alikes that have less than this share of their values to themselves are parts of one form.
_OWN = 0.7


@dataclass(frozen=True, slots=True)
class Fault:
    """How the records differ from an example."""

    example: Instance
    field: str
    message: str


@dataclass(slots=True)
class Trial:
    """A chain of patterns, and what it gives on the sample."""

    plans: list[Plan]
    patterns: tuple[Pattern, ...]
    found: dict[Book, list[Found]]
    records: dict[Book, list[Draft]]
    """Those of all levels, with their pieces joined."""
    faults: list[Fault]

    def at(self, level: int) -> list[Draft]:
        return [
            draft for drafts in self.records.values() for draft in drafts if draft.level == level
        ]

    def wrong(self, level: int) -> int:
        return sum(fault.example.level == level for fault in self.faults)


def learn(
    examples: Examples,
    documents: Mapping[str, Document],
    *,
    name: str = "",
    base: Wrapper | None = None,
) -> Wrapper:
    """Return a wrapper that gives back the examples, and the records that are like them.

    Documents that no example names help to tell template from data. What was edited by hand in
    `base` is kept.
    """
    verify(examples)
    sample = Sample(examples, documents, ontology_of(base.concepts if base else ()))
    wording = Wording(sample)
    trial = Search(sample, wording).best()
    lost = [field.name for p in trial.patterns for field in p.fields if not field.locators]
    for fault in trial.faults:
        if lost or not fault.field or fault.field in _contradicted(trial):
            raise ExampleError(fault.message)
    wrapper = Wrapper(
        name=name or (base.name if base else ""),
        size=round(sample.size, 2),
        landmarks=landmarks(sample, wording, trial.patterns),
        pattern=trial.patterns[0],
        examples=examples,
    )
    # A field that misses one of its examples is still of use, if its values are all reported.
    unsure = {fault.field for fault in trial.faults}
    wrapper = wrapper.map_fields(
        lambda f: replace(
            f, locators=tuple(replace(one, guess=f.name in unsure) for one in f.locators)
        )
    )
    return keeping_edits(with_invariants(wrapper, sample), base)


def _contradicted(trial: Trial) -> set[str]:
    """Return the fields of the examples of which several values are missed."""
    counts = Counter(fault.example for fault in trial.faults)
    return {fault.field for fault in trial.faults if counts[fault.example] > 1}


class Search:
    def __init__(self, sample: Sample, wording: Wording) -> None:
        self._sample, self._wording = sample, wording

    def best(self) -> Trial:
        """Settle the patterns from the innermost out. Until then, the outer ones take whole pages."""
        sample = self._sample
        plans = [Plan(None, []) for _ in sample.levels]
        options = [anchors(sample, level) for level in range(len(plans))]
        for level in reversed(range(len(plans))):
            plans[level] = self._plan(level, options[level][0], plans)
        trial = self._try(plans)
        for level in reversed(range(len(plans))):
            trials = [self._weeded(trial, level)]
            for anchor in options[level][1:]:
                if level == 0 and not self._repeats(trials[0]) and len(trials) > 1:
                    break
                other = [*trial.plans]
                other[level] = self._plan(level, anchor, other)
                trials.append(self._weeded(self._try(other), level))
            trial = min(
                trials,
                key=lambda t: (
                    len(t.faults),
                    -self._merit(t, level)
                    * (1.15 if _is_headed(t.plans[level]) else 1.1 if t is trials[0] else 1),
                ),
            )
        if trial.wrong(0) or not self._repeats(trial):
            once = self._try([Plan(None, []), *trial.plans[1:]])
            if len(once.faults) <= len(trial.faults):
                return once
        return trial

    def _plan(
        self, level: int, anchor: Anchor, plans: list[Plan], unwanted: "list | None" = None
    ) -> Plan:
        inner = [learnt for plan in plans[level + 1 :] for learnt in plan.filters]
        learner = FilterLearner(self._sample, self._wording, level, anchor, inner)
        learner.unwanted = unwanted or []
        filters = learner.learn()
        return Plan(anchor if filters else None, filters)

    def _try(self, plans: list[Plan]) -> Trial:
        patterns = build(self._sample, self._wording, plans)
        found = scan(self._sample, patterns)
        records = {}
        for book, some in found.items():
            nest = Nest(patterns)
            for one in some:
                nest.add(
                    replace(
                        one.draft,
                        values=dict(one.draft.values),
                        shares=dict(one.draft.shares),
                        ranks=dict(one.draft.ranks),
                        children=[],
                    )
                )
            records[book] = _flat(nest.finish())
        faults = [
            fault
            for instance in self._sample.instances
            for fault in _faults(
                instance, records[instance.book], found[instance.book], self._sample
            )
        ]
        return Trial(plans, patterns, found, records, faults)

    def _soundness(self, trial: Trial, draft: Draft) -> float:
        """Return the mean share of the evidence for the searched fields that every example has."""
        positives = self._sample.positives(draft.level)
        searched = [
            field.name
            for field in trial.patterns[draft.level].fields
            if not any(locator.column for locator in field.locators)
            if all(field.name in instance.values or instance.partial for instance in positives)
        ]
        shares = [draft.shares.get(name, 0.0) for name in searched]
        return sum(shares) / len(shares) if shares else 1.0

    def _merit(self, trial: Trial, level: int) -> float:
        """Return how many sound values of their own the records have, less the unsound records."""
        drafts = [draft for draft in trial.at(level) if draft.values]
        places = {(name, v.page, v.box) for draft in drafts for name, v in draft.values.items()}
        flaws = sum(1 - self._soundness(trial, draft) for draft in drafts)
        flaws += 1.5 * sum(not draft.children for draft in drafts if trial.plans[level + 1 :])
        return len(places) - flaws * len(trial.patterns[level].fields)

    def _weeded(self, trial: Trial, level: int) -> Trial:
        """Learn a filter again without the look-alikes that lack the other fields of a record."""
        anchor = trial.plans[level].anchor
        drafts = trial.at(level)
        barren = {(d.page, d.place) for d in drafts if not d.children and trial.plans[level + 1 :]}

        unwanted = [
            one.scope.match.spot
            for found in trial.found.values()
            for one in found
            if one.draft.level == level and one.scope.match
            if sum(
                c.weight
                for c in one.scope.match.failed
                if getattr(c, "of", "") != "below" and c.tag != "space"
            )
            > 0.15
            if self._soundness(trial, one.draft) < _SOUND / 2
            or (one.draft.page, one.draft.place) in barren
        ]
        if not (anchor and unwanted):
            return trial
        plans = [*trial.plans]
        plans[level] = self._plan(level, anchor, plans, unwanted)
        again = self._try(plans)
        return (
            again
            if len(again.faults) <= len(trial.faults)
            and self._merit(again, level) > self._merit(trial, level)
            else trial
        )

    def _repeats(self, trial: Trial) -> bool:
        """Whether the outermost pattern's records come anywhere, or at most one to a page."""
        plan, positives = trial.plans[0], self._sample.positives(0)
        if plan.anchor is None:
            return False
        pages = [i.values[plan.anchor.key].sheet for i in positives if plan.anchor.key in i.values]
        if len(set(pages)) < len(pages):
            return True
        drafts = [draft for draft in trial.at(0) if draft.values]
        sound = [draft for draft in drafts if self._soundness(trial, draft) >= 0.7]
        one_row = len(plan.anchor.fields) == len(trial.patterns[0].fields)
        headed = _is_headed(plan)
        values = [(name, v.page, v.box) for draft in sound for name, v in draft.values.items()]
        if not plan.anchor.cross and len(positives) == 1 and len(set(values)) < _OWN * len(values):
            return False
        if len(trial.plans) > 1:
            sound = [draft for draft in sound if draft.children]
        elif one_row and headed and len(plan.anchor.fields) > 2:
            return True
        if len(trial.plans) == 1 and not one_row:
            # A form has its fields all over the page, and its look-alikes find few of their own.
            own = next((len(i.values) for i in positives), 0)
            sound = [draft for draft in sound if len(draft.values) >= _OWN * own]
        if len(sound) < 2 or 2 * len(sound) < len(drafts):
            return False
        heights = [draft.place[1] for draft in sound]
        paged = (
            len({draft.page for draft in sound}) == len(sound) and max(heights) - min(heights) < 30
        )
        if len(trial.plans) == 1 and one_row and len(plan.anchor.fields) < 3 and not headed:
            return len(sound) >= 3 and not paged
        labelled = any(
            isinstance(c, HasText)
            and c.has
            and c.weight >= 0.9
            and c.of not in ("above", "below")
            and any(map(str.isalpha, c.has))
            for c in plan.filters[0].filter.conditions
        )
        # A title on every page is the page's. One that comes only now and then may start anywhere.
        filled = {draft.page for draft in trial.at(len(trial.plans) - 1)}
        starts = {
            one.draft.page for some in trial.found.values() for one in some if not one.draft.level
        }
        return not paged or (one_row and (labelled or not filled <= starts))


def _is_headed(plan: Plan) -> bool:
    return any(column.heading for learnt in plan.filters for column in learnt.filter.row.columns)


def _flat(drafts: list[Draft]) -> list[Draft]:
    return [inner for draft in drafts for inner in (draft, *_flat(draft.children))]


def _faults(
    instance: Instance, records: list[Draft], found: list[Found], sample: Sample
) -> Iterator[Fault]:
    drafts = [d for d in (*records, *(one.draft for one in found)) if d.level == instance.level]
    values = instance.values

    def closeness(draft: Draft) -> tuple[int, int]:
        here = sum(mark.stands_at(draft.values.get(name)) for name, mark in values.items())
        return sum(m.is_given_by(draft.values.get(n)) for n, m in values.items()), here

    if instance.reject:
        if any(closeness(draft) == (len(values), len(values)) for draft in drafts):
            like = ", ".join(str(other.number) for other in sample.positives(instance.level))
            message = (
                f"example {instance.number} is rejected, but nothing tells it from example {like}"
            )
            yield Fault(instance, "", message)
        return
    pages = {mark.sheet.number for mark in values.values()}
    drafts = [d for d in drafts if any(v.page in pages for v in d.values.values())] + [
        d for d in drafts if not d.place[1] and d in records
    ]
    best = max(drafts, key=closeness, default=None)
    for name in sample.levels[instance.level].fields:
        mark, value = values.get(name), best.values.get(name) if best else None
        if (not mark.is_given_by(value)) if mark else (value is not None and not instance.partial):
            wanted = f"“{mark.text}”" if mark else "nothing"
            got = f"“{value.text}”" if value else "nothing"
            others = [str(i.number) for i in sample.positives(instance.level) if i is not instance]
            clash = f"; it may contradict example {' or '.join(others)}" if others else ""
            message = f'no rule gives {wanted} for "{name}"; the best one gives {got}{clash}'
            yield Fault(instance, name, f"example {instance.number}: {message}")
