"""Weighs a filter's conditions: the look-alikes that fit well count as further examples."""

from dataclasses import dataclass, replace

from lixtopdf.extract.evidence import Spot
from lixtopdf.extract.rows import LIMIT
from lixtopdf.extract.texts import is_label
from lixtopdf.induce.evidence import LONG, Setting, cell_conditions
from lixtopdf.induce.labels import is_plain_label
from lixtopdf.induce.lanes import indents
from lixtopdf.induce.negatives import Negatives
from lixtopdf.induce.rejection import shape_of
from lixtopdf.induce.scores import Scores, is_about_surroundings, true_of
from lixtopdf.wrapper.conditions import Condition, HasStyle, HasText, Matches, Present

# A look-alike that costs less than this counts as a further example, in so many rounds.
_CONFIDENT, _ROUNDS = 0.75, 3
# A condition that a smaller share of the look-alikes meets was a coincidence.
_SUPPORT = 0.6
# The most that its surroundings count against a row that says enough by itself.
_SURROUNDINGS = 0.6
# Wording of this weight marks a row out. Its style then counts no more than the second.
_WORDED, _STYLE = 0.45, 0.6
# Wording of this weight tells a record wherever it stands.
_OWN_WORDS = 0.8
# The most that the gaps in a long row count, where its key vouches for it.
_GAPS = 1.2
# A style is eased only if no further candidate comes to cost less than this.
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
        context = [self._unless_data(c, self._cells(examples) + context) for c in context]
        conditions = self._cells(examples) + context
        by_row_label = any(isinstance(c, HasText) and c.of == "start" for c in context)
        if not (self.setting.headed or self.setting.cross or by_row_label):
            alike = scores.records(conditions, known)
            worded = any(_wording(c) and c.weight >= _OWN_WORDS for c in context)
            context = context + indents(examples, alike, self.has_lanes, worded)
        records = examples
        for _ in range(_ROUNDS):
            conditions = self._cells(records) + context
            conditions = self.negatives.excluded(conditions, examples, known, scores)
            own = [c for c in conditions if not (self.telling and _is_incidental(c))]
            confident = (
                s for s in scores.under(own, _CONFIDENT) if s not in known and s.key in s.cells
            )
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

    def _unless_data(self, condition: Condition, conditions: list[Condition]) -> Condition:
        """Ask for a cell's form in place of its words, if like rows have other words there."""
        words, of = _wording(condition), getattr(condition, "of", "")
        cells = [spot.cells[of] for spot in self.examples if of in spot.cells]
        forms = {shape_of(cell.text) for cell in cells}
        if (
            not is_label(words)
            or is_plain_label(words)
            or len(forms) != 1
            or words == cells[0].text
        ):
            return condition
        form = Matches(of=of, regex=forms.pop(), weight=condition.weight)
        alike = set(self.scores.under([form if c is condition else c for c in conditions], 0.5))
        others = {spot.cells[of].words[0].text for spot in alike if of in spot.cells}
        outnumbered = 2 * len(alike & self.scores.failing(condition)) > len(alike)
        return form if outnumbered and len(others) > 2 else condition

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
        """Let an edition differ in what the sample's records are not told from other text by."""
        around = [c for c in conditions if _is_incidental(c)]
        conditions = self._eased(conditions, around, _SURROUNDINGS, LIMIT)
        if len(self.examples) == 1 and any(getattr(c, "ground", "") for c in conditions):
            # A tinted title is one whatever stands around it.
            conditions = _capped(
                conditions, list(filter(_is_incidental, conditions)), _SURROUNDINGS
            )
        if self.setting.headed and self.telling:
            filled = [c for c in conditions if isinstance(c, Present) and not c.negate]
            if len(filled) > LONG:
                gaps: list[Condition] = [c for c in filled if c.of != self.setting.key]
                conditions = self._eased(conditions, gaps, _GAPS, _MARGIN)
        if not any(is_label(_wording(c)) and c.weight >= _WORDED for c in conditions):
            return conditions
        return self._eased(conditions, list(filter(_is_own_style, conditions)), _STYLE, _MARGIN)

    def _eased(
        self, conditions: list[Condition], some: list[Condition], most: float, limit: float
    ) -> list[Condition]:
        """Cap the weight of some conditions, unless another candidate then comes under a limit."""
        eased = _capped(conditions, some, most)
        before, after = (
            [len(self.scores.under(one, most)) for most in (LIMIT, limit)]
            for one in (conditions, eased)
        )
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
