"""Induction: tries the ways to anchor each pattern, and keeps the one that explains most."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from lixtopdf.errors import ExampleError
from lixtopdf.extract.evidence import Spot
from lixtopdf.induce.anchors import Anchor, anchors
from lixtopdf.induce.filters import FilterLearner
from lixtopdf.induce.invariants import with_invariants
from lixtopdf.induce.labels import Wording
from lixtopdf.induce.landmarks import landmarks
from lixtopdf.induce.patterns import Plan
from lixtopdf.induce.repetition import lacks_its_label, repeats
from lixtopdf.induce.sample import Sample
from lixtopdf.induce.trials import Trial
from lixtopdf.layout.document import Document
from lixtopdf.wrapper.examplefile import verify
from lixtopdf.wrapper.examples import Examples
from lixtopdf.wrapper.model import Field, Wrapper
from lixtopdf.wrapper.relearning import keeping_edits
from lixtopdf.wrapper.validity import ontology_of

# By what factor a row under headings, and else the topmost row, is preferred as the anchor.
_HEADED, _TOPMOST = 1.2, 1.1
# The share of its merit that an anchor loses if all the fields are searched for outside its record.
_FAR = 0.4
# Marked records that head their pages are a list, if that explains so many times as much.
_RICHER = 1.3


def learn(
    examples: Examples,
    documents: Mapping[str, Document],
    *,
    name: str = "",
    base: Wrapper | None = None,
) -> Wrapper:
    """Return a wrapper that gives back the examples, and the records that are like them.

    Documents that no example names help to tell template from data. What was edited by hand in
    `base` is kept. A field that misses just one value of an example is learnt as a guess, whose
    values are all reported.
    """
    verify(examples)
    sample = Sample(examples, documents, ontology_of(base.concepts if base else ()))
    wording = Wording(sample)
    trial = Search(sample, wording).best()
    lost = any(not field.locators for pattern in trial.patterns for field in pattern.fields)
    counts = Counter(fault.example for fault in trial.faults)
    for fault in trial.faults:
        if lost or not fault.field or counts[fault.example] > 1:
            raise ExampleError(fault.message)
    wrapper = Wrapper(
        name=name or (base.name if base else ""),
        size=round(sample.size, 2),
        landmarks=landmarks(sample, wording, trial.patterns),
        pattern=trial.patterns[0],
        examples=examples,
    )
    unsure = {fault.field for fault in trial.faults}
    wrapper = wrapper.map_fields(lambda field: _guessed(field) if field.name in unsure else field)
    return keeping_edits(with_invariants(wrapper, sample), base)


def _guessed(field: Field) -> Field:
    return replace(field, locators=tuple(replace(one, guess=True) for one in field.locators))


class Search:
    def __init__(self, sample: Sample, wording: Wording) -> None:
        self._sample, self._wording = sample, wording

    def best(self) -> Trial:
        """Start from each pattern's likeliest anchor, and try its others from the inside out."""
        levels = range(len(self._sample.levels))[::-1]
        options = {level: anchors(self._sample, level) for level in levels}
        plans = [Plan(None, []) for _ in levels]
        for level in levels:
            plans = self._planned(plans, level, options[level][0])
        trial = self._try(plans)
        for level in levels:
            trial = self._best_at(trial, level, options[level][1:])
            if trial.plans[level].anchor not in (None, options[level][0]) and level:
                trial = self._with_new_parents(trial, level)
        listed = repeats(trial)
        if any(fault.example.level == 0 for fault in trial.faults) or not listed:
            whole_pages = self._try([Plan(None, []), *trial.plans[1:]])
            richer = (
                len(trial.plans) == 1
                and len(self._sample.positives(0)) > 1
                and trial.merit(0) > _RICHER * whole_pages.merit(0) > 0
            )
            if len(whole_pages.faults) + (listed or richer) <= len(trial.faults):
                return whole_pages
        elif len(self._sample.positives(0)) == 1 and len(trial.plans) > 1:
            whole_pages = self._try([Plan(None, []), *trial.plans[1:]])
            if len(whole_pages.faults) <= len(trial.faults) and lacks_its_label(trial, whole_pages):
                return whole_pages
        return trial

    def _with_new_parents(self, trial: Trial, level: int) -> Trial:
        """Learn the outer patterns again, now that their children have another anchor."""
        plans = trial.plans
        for outer in range(level)[::-1]:
            if anchor := plans[outer].anchor:
                plans = self._planned(plans, outer, anchor)

        def rank(one: Trial) -> tuple[int, float]:
            return len(one.faults), -sum(map(one.merit, range(len(plans))))

        return min(trial, self._try(plans), key=rank)

    def _best_at(self, trial: Trial, level: int, others: list[Anchor]) -> Trial:
        first = self._weeded(trial, level)
        # A form has many rows to anchor on, and is a form whichever is tried.
        others = others if level or repeats(first) else others[:1]
        tried = (self._try(self._planned(trial.plans, level, anchor)) for anchor in others)

        def rank(one: Trial) -> tuple[int, bool, float]:
            headed = any(learnt.headings for learnt in one.plans[level].filters)
            favour = (_HEADED if headed else 1) * (_TOPMOST if one is first else 1)
            # What stands above a record's key is found less surely than what follows it.
            fields = one.patterns[level].fields
            far = sum(any(locator.anywhere for locator in field.locators) for field in fields)
            merit = favour * one.merit(level) * (1 - _FAR * far / len(fields))
            return len(one.faults), one.cuts_an_example(level), -merit

        return min([first, *(self._weeded(one, level) for one in tried)], key=rank)

    def _planned(
        self, plans: list[Plan], level: int, anchor: Anchor, unwanted: Sequence[Spot] = ()
    ) -> list[Plan]:
        """Return the plans with one pattern's filters learnt anew."""
        inner = [learnt for plan in plans[level + 1 :] for learnt in plan.filters]
        learner = FilterLearner(self._sample, self._wording, level, anchor, inner, list(unwanted))
        filters = learner.learn()
        return [*plans[:level], Plan(anchor if filters else None, filters), *plans[level + 1 :]]

    def _try(self, plans: list[Plan]) -> Trial:
        return Trial(self._sample, self._wording, plans)

    def _weeded(self, trial: Trial, level: int) -> Trial:
        """Learn a filter again without the look-alikes that lack a record's fields or children."""
        unwanted = trial.impostors(level)
        if not ((anchor := trial.plans[level].anchor) and unwanted):
            return trial
        again = self._try(self._planned(trial.plans, level, anchor, unwanted))
        better = len(again.faults) <= len(trial.faults) and again.merit(level) > trial.merit(level)
        return again if better else trial
