"""The candidates that are known to be no records, and the weights that keep them out."""

from dataclasses import dataclass, field, replace
from itertools import permutations

from lixtopdf.concepts.convert import is_blank
from lixtopdf.extract.evidence import Spot
from lixtopdf.extract.rows import LIMIT
from lixtopdf.extract.sheets import SAME_ROW
from lixtopdf.extract.texts import broad_kind
from lixtopdf.induce.anchors import Anchor
from lixtopdf.induce.evidence import LONG
from lixtopdf.induce.rejection import separators
from lixtopdf.induce.sample import Instance, Marked, Sample, overlap, stacked
from lixtopdf.induce.scores import Scores, is_about_surroundings, true_of
from lixtopdf.layout.text import Phrase, Word
from lixtopdf.spatial.box import around
from lixtopdf.wrapper.conditions import Condition, HasStyle, HasText
from lixtopdf.wrapper.model import Filter

# What a text that is known to be something else is made to cost, if it costs less than 1.
_CLEAR = 1.25
# The share of the look-alikes that a condition may cost before others are preferred. Most of a
# parent's look-alikes may be its children.
_LOSS, _PARENTS_LOSS = 0.2, 0.7
# The rank of a condition that the filter has, if it is about the surroundings and if it is not.
# New ones rank by their weights, and from the third on are general enough to second another.
_WEAK, _KNOWN, _GENERAL = 0.5, 2.0, 0.55
# Two conditions whose losses differ by no more than this share say the same.
_ALIKE = 0.35
# In font sizes: a child that is this near to a parent's height stands beside it.
_BESIDE = 1.5


@dataclass(slots=True)
class Negatives:
    sample: Sample
    level: int
    anchor: Anchor
    children: list[Spot]
    """The records of the inner patterns."""
    unwanted: list[Spot] = field(default_factory=list)
    """Look-alikes that turned out to lack a record's other fields."""

    inner: set[Word] = field(init=False)
    """The words of the children's keys."""

    def __post_init__(self) -> None:
        self.inner = {word for spot in self.children for word in spot.phrase.words}

    @property
    def of_parent(self) -> bool:
        return self.level < len(self.sample.levels) - 1

    def _others(self) -> list[Marked]:
        others = (i for i in self.sample.instances if i.level != self.level and not i.reject)
        return [value for instance in others for value in instance.values.values()]

    def is_anothers(self, spot: Spot, cell: Phrase) -> bool:
        """Whether a cell is a value of another pattern."""
        marked = any(value.touches(spot.sheet, cell) for value in self._others())
        return marked or cell.words[0] in self.inner

    def among(self, candidates: list[Spot], examples: list[Spot]) -> dict[Spot, bool]:
        """Return the candidates that are no records, and for each whether the user said so."""
        others, rejects = self._others(), self.sample.rejects(self.level)

        def is_marked(spot: Spot, column: str) -> bool:
            cell = spot.cells.get(column)
            return cell is not None and any(value.touches(spot.sheet, cell) for value in others)

        own = [n for n in self.anchor.fields if not any(is_marked(e, n) for e in examples)]
        shares_rows = any(word in self.inner for spot in examples for word in spot.phrase.words)
        beside = bool(self.children) and all(map(self._is_beside_children, examples))
        figures = _figure_columns(examples)
        found: dict[Spot, bool] = {}
        for spot in (spot for spot in candidates if spot not in examples):
            if any(self._is_rejected(spot, r) for r in rejects) or self._is_a_corner(
                spot, examples
            ):
                found[spot] = True
            elif (
                any(is_marked(spot, column) for column in own)
                or (not shares_rows and spot.phrase.words[0] in self.inner)
                or _is_among(spot, self.unwanted)
                or (beside and self._is_over_a_child(spot))
                or _is_a_heading(spot, figures)
                or intrudes(spot, self.sample.positives(self.level), self.anchor)
                or (self._is_inside_an_example(spot) and not _is_shifted(spot, examples))
            ):
                found[spot] = False
        return found

    def _is_a_corner(self, spot: Spot, examples: list[Spot]) -> bool:
        """Whether a text stands over the examples, beside the column heading of an inner record."""
        if not self.of_parent or not any(stacked(e.phrase, spot.phrase) for e in examples):
            return False
        row = spot.sheet.row(spot.phrase)
        for inner in self.sample.positives(self.level + 1):
            for upper, lower in permutations(inner.values.values(), 2):
                if (
                    any(upper.touches(spot.sheet, phrase) for phrase in row)
                    and any(
                        e.sheet is spot.sheet and lower.host in e.sheet.row(e.phrase)
                        for e in examples
                    )
                    and upper.box.y1 < lower.box.y0
                ):
                    return True
        return False

    def _is_over_a_child(self, spot: Spot) -> bool:
        return any(c.sheet is spot.sheet and stacked(c.phrase, spot.phrase) for c in self.children)

    def _is_beside_children(self, spot: Spot) -> bool:
        key = spot.phrase
        level = (c.phrase for c in self.children if c.sheet is spot.sheet)
        near = any(abs(p.baseline - key.baseline) < _BESIDE * key.style.size for p in level)
        return near and not self._is_over_a_child(spot)

    def _is_rejected(self, spot: Spot, reject: Instance) -> bool:
        in_row = [value for name, value in reject.values.items() if name in self.anchor.fields]
        values = in_row or list(reject.values.values())
        return any(v.touches(spot.sheet, cell) for v in values for cell in spot.cells.values())

    def _is_inside_an_example(self, spot: Spot) -> bool:
        """Replay knows the further lines of a parent's key for what they are, so those are not."""
        touched = [
            name
            for instance in self.sample.positives(self.level)
            for name, value in instance.values.items()
            if value.touches(spot.sheet, spot.phrase)
        ]
        return bool(touched) and not (self.of_parent and self.anchor.key in touched)

    def excluded(
        self,
        conditions: list[Condition],
        examples: list[Spot],
        negatives: dict[Spot, bool],
        scores: Scores,
    ) -> list[Condition]:
        """Raise weights, and add conditions, until none of the negatives passes."""
        conditions, positives = list(conditions), self.sample.positives(self.level)
        passing = [spot for spot in scores.under(conditions, LIMIT) if spot not in negatives]
        for spot, firm in sorted(negatives.items(), key=lambda pair: not pair[1]):
            cost = scores.costs(conditions)[spot]
            if cost >= (Filter.near if firm else 1):
                continue
            options = [c for c in conditions if spot in scores.failing(c)]
            # What stands above a record is the end of another, and says little.
            options = [c for c in options if firm or not _is_of_the_line_above(c)]
            if firm or self.of_parent or all(map(is_about_surroundings, options)):
                new = true_of(examples, separators(self.sample, spot, examples, passing, firm))
                options += [c for c in new if spot in scores.failing(c)]
            losses = {c: len(scores.failing(c).intersection(passing)) for c in options}
            chosen = self._best(losses, conditions, len(passing))
            sure = firm or self.of_parent or intrudes(spot, positives, self.anchor)
            if chosen and not sure and 2 * losses[chosen[0]] > len(passing):
                continue
            for one in chosen:
                more = ((Filter.near if firm else _CLEAR) - cost + 0.01) / len(chosen)
                if one in conditions:
                    conditions[conditions.index(one)] = replace(one, weight=one.weight + more)
                else:
                    conditions.append(replace(one, weight=more))
        return conditions

    def _best(
        self, losses: dict[Condition, int], known: list[Condition], passing: int
    ) -> list[Condition]:
        """Choose a record's own look before its surroundings, and a known condition before a new.

        A second that says the same shares the weight, so that another edition may lack either.
        """
        if not losses:
            return []
        rank = {
            c: (_WEAK if is_about_surroundings(c) else _KNOWN) if c in known else c.weight
            for c in losses
        }
        many = max((_PARENTS_LOSS if self.of_parent else _LOSS) * passing, min(losses.values()))
        best, *rest = sorted(losses, key=lambda c: (losses[c] > many, -rank[c], losses[c]))
        seconds = (c for c in rest if c.tag != best.tag and rank[c] >= _GENERAL)
        alike = [c for c in seconds if abs(losses[c] - losses[best]) <= _ALIKE * losses[best]]
        return [best, *alike[:1]]


def intrudes(spot: Spot, examples: list[Instance], anchor: Anchor) -> bool:
    """Whether a row stands between an example's key and a value of it further down."""
    text, slack = spot.phrase, SAME_ROW * spot.phrase.style.size
    for example in () if anchor.cross else examples:
        if (key := example.values.get(anchor.key)) and key.sheet is spot.sheet:
            own = [v.box for v in example.values.values() if v.sheet is key.sheet]
            box = around(b for b in own if b.y1 > key.first.y0)
            if key.box.y1 + slack < text.baseline <= box.y1 and stacked(box, text):
                return True
    return False


def _is_of_the_line_above(condition: Condition) -> bool:
    """Whether a condition is about that line, and is not the label that leads a record in."""
    if isinstance(condition, HasText):
        return condition.of == "above" and not condition.has.endswith(":")
    return isinstance(condition, HasStyle) and condition.of == "above"


def _figure_columns(examples: list[Spot]) -> list[str]:
    return [
        name
        for name in examples[0].cells
        if all(name in e.cells and broad_kind(e.cells[name].text) == "number" for e in examples)
    ]


def _is_a_heading(spot: Spot, figures: list[str]) -> bool:
    """Whether a row has no digit, and words wherever the examples have figures."""
    filled = len(figures) > 1 and all(name in spot.cells for name in figures)
    return filled and not any(
        any(map(str.isdigit, cell.text)) or is_blank(cell.text) for cell in spot.cells.values()
    )


def _is_shifted(spot: Spot, examples: list[Spot]) -> bool:
    """Whether a row is an example's, read from another cell. Replay keeps the better reading."""
    own = {cell.words[0] for example in examples for cell in example.cells.values()}
    shared = sum(cell.words[0] in own for cell in spot.cells.values())
    return _is_among(spot, examples) or 2 * shared > len(spot.cells) > LONG


def _is_among(spot: Spot, spots: list[Spot]) -> bool:
    return any(other.sheet is spot.sheet and overlap(other.phrase, spot.phrase) for other in spots)
