"""Weighs a filter's conditions: the look-alikes that fit well count as further examples."""

from dataclasses import dataclass, replace

from lixtopdf.extract.evidence import Spot
from lixtopdf.induce.evidence import Setting, cell_conditions
from lixtopdf.induce.labels import is_plain_label
from lixtopdf.induce.lanes import indents
from lixtopdf.induce.negatives import Negatives
from lixtopdf.induce.scores import Scores, is_about_surroundings, true_of
from lixtopdf.wrapper.conditions import Condition, HasStyle, HasText

# A look-alike that costs less than this counts as a further example, in so many rounds.
_CONFIDENT, _ROUNDS = 0.75, 3
# A condition that a smaller share of the look-alikes meets was a coincidence.
_SUPPORT = 0.6
# The most that its surroundings count against a row that says enough by itself.
_SURROUNDINGS = 0.6
# Wording of this weight marks a row out. Its style then counts no more than the second.
_WORDED, _STYLE = 0.45, 0.6
# Conditions are eased only if no further candidate comes to cost less than this.
_MARGIN = 1.2
# A condition that weighs less is not worth reading.
_NEGLIGIBLE = 0.03


@dataclass(slots=True)
class Weigher:
    setting: Setting
    examples: list[Spot]
    scores: Scores
    negatives: Negatives
    telling: bool
    """The row says enough by itself, and is not judged by what happens to be near an example."""
    has_lanes: bool

    def conditions(self, context: list[Condition]) -> list[Condition]:
        """Return the filter's conditions, given those on what stands around the examples."""
        examples, scores = self.examples, self.scores
        known = self.negatives.among(list(scores.matches), examples)
        conditions = self._cells(examples) + context
        by_row_label = any(isinstance(c, HasText) and c.of == "start" for c in context)
        if not (self.setting.headed or self.setting.cross or by_row_label):
            context = context + indents(examples, scores.records(conditions, known), self.has_lanes)
        records = examples
        for _ in range(_ROUNDS):
            conditions = self._cells(records) + context
            conditions = self.negatives.excluded(conditions, examples, known, scores)
            own = [c for c in conditions if not (self.telling and _is_incidental(c))]
            confident = (spot for spot in scores.under(own, _CONFIDENT) if spot not in known)
            records = list(dict.fromkeys([*examples, *confident]))
        conditions = [kept for c in conditions if (kept := self._supported(c, records))]
        if self.telling:
            conditions = _capped(
                conditions, list(filter(_is_incidental, conditions)), _SURROUNDINGS
            )
        conditions = self._relaxed(self.negatives.excluded(conditions, examples, known, scores))
        return [
            replace(c, weight=round(c.weight, 2)) for c in conditions if c.weight >= _NEGLIGIBLE
        ]

    def _cells(self, records: list[Spot]) -> list[Condition]:
        return true_of(self.examples, cell_conditions(self.setting, self.examples, records))

    def _supported(self, condition: Condition, records: list[Spot]) -> Condition | None:
        """Weigh a condition by how many of the records bear it out."""
        met = len(records) - len(self.scores.failing(condition).intersection(records))
        # Wording that no second record has may be the example's own data.
        words = _wording(condition)
        doubtful = any(map(str.isalpha, words)) and not is_plain_label(words) and met < 2
        if met < _SUPPORT * len(records) or (doubtful and (condition.weight < 1 or records[1:])):
            return None
        return replace(condition, weight=condition.weight * (met / len(records)) ** 2)

    def _relaxed(self, conditions: list[Condition]) -> list[Condition]:
        """Where wording tells the records from all else, let an edition set them differently."""
        if not any(_wording(c) and c.weight >= _WORDED for c in conditions):
            return conditions
        styles = [c for c in conditions if _is_own_style(c)]
        eased = _capped(conditions, styles, _STYLE)
        before, after = (len(self.scores.under(some, _MARGIN)) for some in (conditions, eased))
        return eased if before == after else conditions


def _capped(conditions: list[Condition], some: list[Condition], most: float) -> list[Condition]:
    """Scale some of the conditions down, so that together they weigh no more than so much."""
    share = most / max(sum(condition.weight for condition in some), most)
    return [replace(c, weight=c.weight * share) if c in some else c for c in conditions]


def _wording(condition: Condition) -> str:
    return condition.has if isinstance(condition, HasText) and not condition.negate else ""


def _is_own_style(condition: Condition) -> bool:
    plain = isinstance(condition, HasStyle) and not (condition.colour or condition.ground)
    return plain and not is_about_surroundings(condition)


def _is_incidental(condition: Condition) -> bool:
    return is_about_surroundings(condition) and condition.weight < 1
