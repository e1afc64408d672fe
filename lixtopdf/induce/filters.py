"""Learns a pattern's filter: finds the look-alikes of its examples, and what they all share."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from lixtopdf.extract.evidence import Spot, indent_of
from lixtopdf.extract.frames import Frame, edge_of
from lixtopdf.extract.rows import BY_ORDER, LIMIT, Match, RowFinder, best_of, judge
from lixtopdf.extract.sheets import Sheet
from lixtopdf.extract.texts import broad_kind, is_label
from lixtopdf.induce.anchors import Anchor, level_with
from lixtopdf.induce.columns import ALIGNMENTS, Template, template_of
from lixtopdf.induce.evidence import Setting, cell_conditions, context_conditions
from lixtopdf.induce.headings import HeadingFinder
from lixtopdf.induce.labels import Wording, is_plain_label
from lixtopdf.induce.rejection import separators
from lixtopdf.induce.sample import Instance, Marked, Sample, overlap
from lixtopdf.induce.sections import section_of
from lixtopdf.spatial.box import around
from lixtopdf.wrapper.conditions import (
    Condition,
    HasStyle,
    HasText,
    Indent,
    InSection,
    Outermost,
    Spaced,
)
from lixtopdf.wrapper.model import Alignment, Filter, Row

# A look-alike that costs less than this counts as a further example.
_CONFIDENT = 0.75
# One that costs less than this fits as well as the examples.
_EXACT = 0.25
# A row that costs more than this is not looked at again.
_CONSIDERED = 2.5
# A condition that a smaller share of the look-alikes meets was a coincidence.
_SUPPORT = 0.6
# The most that its surroundings count against a row that says enough by itself.
_NEIGHBOURS = 0.6
# The most that its style counts against a row which its wording marks out.
_STYLE_AT_MOST = 0.6
# In font sizes: no lane of records is narrower.
_NARROWEST_LANE = 3.5


@dataclass(slots=True)
class Learnt:
    """A filter, and what it finds in the sample."""

    filter: Filter
    template: Template
    instances: list[Instance]
    matches: list[Match]


class FilterLearner:
    def __init__(
        self, sample: Sample, wording: Wording, level: int, anchor: Anchor, children: list[Learnt]
    ) -> None:
        self._children = children
        self._childrens: frozenset[str] = frozenset()
        inner = [match for learnt in children for match in learnt.matches]
        self._sample, self._wording, self._level, self._anchor = sample, wording, level, anchor
        self._inner = {word for match in inner for word in match.spot.phrase.words}

        self.unwanted: list[Marked | Spot] = []
        """Look-alikes that turned out to lack a record's other fields."""

    def learn(self) -> list[Learnt]:
        """Return one filter, or more where the examples are laid out in different ways."""
        waiting = [i for i in self._sample.positives(self._level) if self._anchor.key in i.values]
        waiting.sort(key=lambda instance: -len(instance.values))
        found = []
        while waiting:
            learnt = self._learn(waiting) or (self._learn(waiting[:1]) if waiting[1:] else None)
            if learnt is None:
                break
            found.append(self._scoped(learnt))
            waiting = [i for i in waiting if i not in learnt.instances]
        return found

    def _scoped(self, learnt: Learnt) -> Learnt:
        """Keep a filter to its examples' section, or to that of its children."""
        examples = [
            m.spot
            for i in learnt.instances
            if (m := self._match_of(i, learnt.matches, learnt.template))
        ]
        known = (c for child in self._children for c in child.filter.conditions)
        section = next((c for c in known if isinstance(c, InSection) and not c.negate), None)
        # Headings that a table has to itself say more than a title.
        if (
            not self._children
            and examples
            and sum(bool(c.heading) for c in learnt.filter.row.columns) < 3
        ):
            section = section_of(self._sample, examples, learnt.matches)
        if section is None or not all(map(holds := judge(section), examples)):
            return learnt
        conditions = (*learnt.filter.conditions, replace(section, weight=Filter.near))
        matches = [match for match in learnt.matches if holds(match.spot)]
        return replace(
            learnt, filter=replace(learnt.filter, conditions=conditions), matches=matches
        )

    def _learn(self, instances: list[Instance]) -> Learnt | None:
        if shared := self._in_childrens_table(instances):
            return shared
        template = template_of(self._sample, instances, self._anchor)
        free = self._weigh(template, template.row(), instances, headed=False)
        if free is None or self._anchor.cross:
            return free
        template.refit(free.matches, free.filter.key)
        free = self._weigh(template, template.row(), free.instances, headed=False) or free
        headed = replace(template, strips=[replace(strip, heading=[]) for strip in template.strips])
        if self._is_in_a_table(free) and (
            row := HeadingFinder(self._sample, headed, free.matches).row()
        ):
            learnt = self._weigh(headed, row, instances, headed=True)
            if learnt and len(learnt.instances) >= len(free.instances):
                return self._refitted(learnt, row)
        return free

    def _in_childrens_table(self, instances: list[Instance]) -> Learnt | None:
        """Learn a parent that has columns of its own under its children's headings."""
        instance = instances[0]
        key = instance.values[self._anchor.key]
        for child in self._children:
            near = [
                m for m in child.matches if m.spot.sheet is key.sheet and m.frame.top < key.first.y0
            ]
            if not near or not any(column.heading for column in child.filter.row.columns):
                continue
            frame = min(near, key=lambda m: abs(m.top - key.first.baseline)).frame
            strips = {s.name: replace(s, fields=[]) for s in child.template.strips}
            for name in self._anchor.fields:
                host = next(i.values[name] for i in instances if name in i.values).first
                slot = frame.slot_of(host)
                if (
                    slot is None
                    or slot.name not in strips
                    or not strips[slot.name].heading
                    or not slot.is_aligned(host, 4 * frame.em)
                ):
                    break
                if any(
                    is_label(p.text) and p.x1 <= host.x0 and frame.slot_of(p) is slot
                    for p in key.sheet.row(host)
                ):
                    break
                strips[slot.name].fields.append(name)
            else:
                taken = {s.name for s in child.template.strips if s.fields}
                own = {name for name, strip in strips.items() if strip.fields}
                if own - taken or len(own) > 2:
                    template = replace(child.template, strips=list(strips.values()))
                    self._childrens = frozenset(strips.keys() - own)
                    return self._weigh(template, child.filter.row, instances, headed=True)
        return None

    def _is_in_a_table(self, free: Learnt) -> bool:
        """Whether the row is one of a table, and not a title or a line of labelled values."""
        key, sheet = free.template.key, free.template.sheet
        labelled = any(
            isinstance(c, HasText) and c.has and c.weight >= 1 and is_plain_label(c.has)
            for c in free.filter.conditions
        )
        if self._children and len(free.template.strips) < 3:
            return False
        return not labelled and (len(sheet.row(key)) > 1 or len(free.template.strips) > 1)

    def _refitted(self, learnt: Learnt, row: Row) -> Learnt:
        template = learnt.template
        before = template.strips[0].x0
        template.refit(learnt.matches, learnt.filter.key)
        moved = (before - template.strips[0].x0) / template.em

        def at(span: tuple[float, float]) -> tuple[float, float]:
            return round(span[0] + moved, 2), round(span[1] + moved, 2)

        olds = {column.name: column for column in row.columns}
        pairs = ((new, olds[new.name]) for new in template.row().columns)
        columns = tuple(
            replace(new, heading=old.heading, heading_at=old.heading_at and at(old.heading_at))
            for new, old in pairs
        )
        groups = tuple(replace(group, heading_at=at(group.heading_at)) for group in row.groups)
        row = replace(row, columns=columns, groups=groups)
        again = self._weigh(template, row, learnt.instances, headed=True)
        return again if again and len(again.instances) == len(learnt.instances) else learnt

    def _weigh(
        self, template: Template, row: Row, instances: list[Instance], headed: bool
    ) -> Learnt | None:
        strip = template.strip_of(self._anchor.key)
        if strip is None:
            return None
        bare = Filter(key=strip.name, row=row)
        homes = list(dict.fromkeys(i.values[self._anchor.key].sheet for i in instances))
        rows = self._run(bare, homes if not headed else None, self._is_marked(instances))
        own = {i: m for i in instances if (m := self._match_of(i, rows, template))}
        if instances[0] not in own:
            return None
        instances, examples = list(own), [match.spot for match in own.values()]
        parent = self._level < len(self._sample.levels) - 1
        setting = Setting(
            template,
            strip.name,
            headed,
            parent,
            self._anchor.cross,
            self._foreign(template, examples),
        )
        context = _true_of(
            examples, context_conditions(setting, examples, instances, self._wording)
        )
        conditions = _true_of(examples, cell_conditions(setting, examples, examples)) + context
        candidates = self._run(replace(bare, conditions=tuple(conditions), near=_CONSIDERED))
        examples = [m.spot for i in instances if (m := self._match_of(i, candidates, template))]
        if len(examples) < len(instances):
            return None
        scores = _Scores([match.spot for match in candidates], {m.spot: m for m in candidates})
        negatives = self._negatives(candidates, examples)
        if not (headed or self._anchor.cross):
            context += self._indents(examples, conditions, scores, negatives)
        records = examples
        kinds = {
            broad_kind(v.text) for n, v in instances[0].values.items() if n in self._anchor.fields
        }
        telling = len(self._anchor.fields) > 1 and kinds != {"text"}
        for _ in range(3):
            conditions = _true_of(examples, cell_conditions(setting, examples, records)) + context
            conditions = self._exclude(conditions, examples, negatives, scores)
            # A row that says enough by itself is not judged by what happens to be near the example.
            own = [c for c in conditions if not (telling and _is_about_neighbours(c))]
            records = [s for s in scores.under(own, _CONFIDENT) if s not in negatives]
            records = list(dict.fromkeys([*examples, *records]))
        conditions = [c for c in map(scores.supported(records), conditions) if c is not None]
        near = sum(c.weight for c in conditions if _is_about_neighbours(c))
        if telling and near > _NEIGHBOURS:
            conditions = [
                replace(c, weight=c.weight * _NEIGHBOURS / near) if _is_about_neighbours(c) else c
                for c in conditions
            ]
        conditions = self._exclude(conditions, examples, negatives, scores)
        conditions = _relaxed(conditions, scores)
        conditions = [replace(c, weight=round(c.weight, 2)) for c in conditions if c.weight >= 0.03]
        spots = scores.under(conditions, LIMIT)
        matches = [replace(scores.matches[s], cost=scores.cost(conditions, s)) for s in spots]
        return Learnt(
            replace(bare, conditions=tuple(conditions)), template, instances, best_of(matches)
        )

    def _is_marked(self, instances: list[Instance]) -> Callable[[Sheet, float], bool]:
        keys = [instance.values[self._anchor.key] for instance in instances]
        return lambda sheet, y: any(
            k.sheet is sheet and abs(k.first.baseline - y) < k.first.style.size for k in keys
        )

    def _run(
        self,
        filter: Filter,
        sheets: list[Sheet] | None = None,
        wanted: Callable[[Sheet, float], bool] | None = None,
    ) -> list[Match]:
        finder, found = RowFinder(filter), []
        carried: list[Frame] = []
        for sheet in sheets or self._sample.sheets():
            sheet.claimed = set()
            if wanted and sheets:
                sheet.claimed = {
                    w for s in sheet.lines if not wanted(sheet, s.baseline) for w in s.words
                }
            carried = carried if sheet.number != sheet.book.numbers[0] else []
            matches, carried = finder.matches(sheet, finder.frames(sheet, carried))
            found += matches
        return found

    def _match_of(
        self, instance: Instance, matches: list[Match], template: Template
    ) -> Match | None:
        """Return the match that has each of an example's row fields in its column."""
        key = instance.values[self._anchor.key]
        for match in matches:
            spot = match.spot
            if spot.sheet is not key.sheet or not key.touches(spot.sheet, spot.phrase):
                continue
            if all(
                (strip := template.strip_of(name))
                and (cell := spot.cells.get(strip.name))
                and value.touches(spot.sheet, cell)
                for name, value in instance.values.items()
                if name in self._anchor.fields and level_with(key, value)
            ):
                return match
        return None

    def _foreign(self, template: Template, examples: list[Spot]) -> frozenset[str]:
        """Return the unmarked columns in which another pattern's examples stand, beside ours."""
        found = set(self._childrens)
        for strip in (strip for strip in template.strips if not strip.fields):
            for spot in examples:
                cell = spot.cells.get(strip.name)
                if cell and (
                    cell.words[0] in self._inner
                    or any(
                        value.touches(spot.sheet, cell)
                        for other in self._sample.instances
                        if other.level != self._level
                        for value in other.values.values()
                    )
                ):
                    found.add(strip.name)
        return frozenset(found)

    def _negatives(self, candidates: list[Match], examples: list[Spot]) -> dict[Spot, bool]:
        """Return the candidates that are no records, and for each whether the user said so."""
        rejects = self._sample.rejects(self._level)
        others = [
            value
            for instance in self._sample.instances
            if instance.level != self._level and not instance.reject
            for value in instance.values.values()
        ]
        own = {
            name
            for name in examples[0].cells
            if name in self._anchor.fields
            if not any(
                v.touches(e.sheet, e.cells[name])
                for v in others
                for e in examples
                if name in e.cells
            )
        }
        shares_rows = any(word in self._inner for spot in examples for word in spot.phrase.words)
        found: dict[Spot, bool] = {}
        for spot in (match.spot for match in candidates if match.spot not in examples):
            sheet, key = spot.sheet, spot.phrase
            if any(self._is_rejected(spot, reject) for reject in rejects):
                found[spot] = True
            elif (
                any(v.touches(sheet, c) for v in others for n, c in spot.cells.items() if n in own)
                or (not shares_rows and key.words[0] in self._inner)
                or any(
                    isinstance(u, Spot) and u.sheet is sheet and overlap(u.phrase, key)
                    for u in self.unwanted
                )
                or self._is_inside_an_example(spot, examples)
            ):
                found[spot] = False
        return found

    def _is_rejected(self, spot: Spot, reject: Instance) -> bool:
        values = [v for n, v in reject.values.items() if n in self._anchor.fields]
        cells = spot.cells.values()
        return any(
            v.touches(spot.sheet, c) for v in values or reject.values.values() for c in cells
        )

    def _is_inside_an_example(self, spot: Spot, examples: list[Spot]) -> bool:
        """Whether a candidate's key is some other text of a marked record."""
        if any(e.sheet is spot.sheet and overlap(e.phrase, spot.phrase) for e in examples):
            return False
        keys = (i.values.get(self._anchor.key) for i in self._sample.positives(self._level))
        if self._children and any(key and key.touches(spot.sheet, spot.phrase) for key in keys):
            return False  # Replay takes the further lines of a parent's key for what they are.
        return any(
            value.touches(spot.sheet, spot.phrase)
            for instance in self._sample.positives(self._level)
            for value in instance.values.values()
        )

    def _indents(
        self,
        examples: list[Spot],
        conditions: list[Condition],
        scores: "_Scores",
        negatives: dict[Spot, bool],
    ) -> list[Condition]:
        """Return the condition on where the key stands across the page: in any lane of records."""
        accepted = [s for s in scores.under(conditions, LIMIT) if s not in negatives]
        accepted = [
            m.spot
            for m in best_of(
                [replace(scores.matches[s], cost=scores.cost(conditions, s)) for s in accepted]
            )
        ]
        frame = examples[0].frame
        assert frame
        first = next(s.name for s in frame.slots if all(s.name in e.cells for e in examples))

        accepted = [spot for spot in accepted if first in spot.cells]

        def at_edge(spot: Spot, edge: Alignment) -> float:
            return round(indent_of(spot, edge_of(spot.cells[first], edge), spot.sheet.corner[0]), 1)

        def flush(edge: Alignment) -> int:
            known = {at_edge(spot, edge) for spot in examples}
            return sum(
                any(abs(at_edge(s, edge) - at) < 0.2 for at in known) for s in accepted
            ) - len(known)

        edge = max((frame.by_name[first].align, *ALIGNMENTS), key=flush)

        def indent(spot: Spot) -> float:
            return at_edge(spot, edge)

        places = list(dict.fromkeys(map(indent, examples)))
        # Examples in three lanes are tiles, which may stand anywhere across the page.
        if sum(b - a > 3 for a, b in pairwise(sorted(places))) > 1:
            return []
        width = min(around(spot.cells.values()).width for spot in examples) / frame.em
        if any(isinstance(c, HasText) and c.of == "start" for c in conditions):
            return []

        def is_known(spot: Spot) -> bool:
            return judge(Indent(of=first, at=tuple(places), edge=edge))(spot)

        homes = {spot.sheet for spot in accepted if is_known(spot)}
        fitting = [
            s for s in accepted if not is_known(s) and scores.cost(conditions, s) < _CONFIDENT
        ]
        near = [s for s in fitting if s.sheet in homes]
        exact = [
            s
            for s in near
            if not scores.matches[s].by_order and scores.cost(conditions, s) < _EXACT
        ]
        lanes = _lanes(places, list(map(indent, near)), width) or _lanes(
            places, list(map(indent, exact)), width
        )
        places += lanes if self._could_be_a_lane(examples[0], examples) else []
        # Pages with none at the known places are set further left or right, as in a book.
        for sheet in dict.fromkeys(spot.sheet for spot in fitting if spot.sheet not in homes):
            found = Counter(indent(s) for s in fitting if s.sheet is sheet and not is_known(s))
            places += (
                [
                    at
                    for at, count in found.items()
                    if count > 1 and min(abs(at - p) for p in places) < 5
                ][: len(places)]
                if not any(is_known(s) for s in fitting if s.sheet is sheet)
                else []
            )
        strays = [spot for spot in accepted if not is_known(spot)]
        found: list[Condition] = []
        outermost = Outermost(of=first)
        details = (
            [s for s in strays if not judge(outermost)(s)]
            if edge == "left" and all(map(judge(outermost), examples))
            else []
        )
        if details:
            found.append(outermost)
            strays = [spot for spot in strays if spot not in details]
        # Another document may have its records anywhere short of where the sample has other texts.
        room = min((abs(indent(spot) - at) for spot in strays for at in places), default=4.0)
        slack = round(min(max(room / 2.5, 0.5), 5), 1)
        return [
            *found,
            Indent(
                of=first,
                at=tuple(sorted(places)),
                edge=edge,
                slack=slack,
                weight=1.0 if strays else 0.3,
            ),
        ]

    def _could_be_a_lane(self, spot: Spot, examples: list[Spot]) -> bool:
        """A lone figure beside the marked one is in another column of the same table."""
        alone = len(spot.cells) == 1 and len(self._sample.levels[self._level].fields) == 1
        return not (alone and self._level == 0 and broad_kind(examples[0].phrase.text) != "text")

    def _exclude(
        self,
        conditions: list[Condition],
        examples: list[Spot],
        negatives: dict[Spot, bool],
        scores: "_Scores",
    ) -> list[Condition]:
        """Raise weights, and add conditions, until no known non-record passes."""
        conditions = list(conditions)
        passing = [s for s in scores.under(conditions, LIMIT) if s not in negatives]
        for spot, firm in sorted(negatives.items(), key=lambda pair: not pair[1]):
            lack = (Filter.near if firm else 1.25) - scores.cost(conditions, spot)
            if lack <= (0 if firm else 0.25):
                continue
            options = [c for c in conditions if not scores.holds(c, spot)]
            if firm or self._children or all(map(_is_about_surroundings, options)):
                new = separators(self._sample, spot, examples, passing, firm)
                options += [c for c in _true_of(examples, new) if not scores.holds(c, spot)]
            if not options:
                continue
            losses = {c: sum(not scores.holds(c, s) for s in passing[:300]) for c in options}
            # Rather a record's own look than its surroundings, and rather a known condition.
            rank = {
                c: (0.5 if _is_about_surroundings(c) else 2) if c in conditions else c.weight
                for c in options
            }
            many = max(
                (0.2 if self._level == len(self._sample.levels) - 1 else 0.7) * len(passing),
                min(losses.values()),
            )
            options = sorted(
                dict.fromkeys(options), key=lambda c: (losses[c] > many, -rank[c], losses[c])
            )
            best = options[0]
            if (
                not firm
                and losses[best] > 0.5 * len(passing)
                and self._level == len(self._sample.levels) - 1
            ):
                continue
            # Two signs that say the same share the weight, so that an edition may lack either.
            seconds = [
                c
                for c in options[1:]
                if c.tag != best.tag
                and rank[c] >= 0.55
                and abs(losses[c] - losses[best]) <= 0.35 * losses[best]
            ]
            chosen = [best, *seconds[:1]]
            for one in chosen:
                more = (lack + 0.01) / len(chosen)
                if one in conditions:
                    conditions[conditions.index(one)] = replace(one, weight=one.weight + more)
                else:
                    conditions.append(replace(one, weight=more))
        return conditions


class _Scores:
    """Remembers which candidates meet which conditions."""

    def __init__(self, spots: list[Spot], matches: dict[Spot, Match]) -> None:
        self.spots, self.matches = spots, matches
        self._failing: dict[Condition, set[Spot]] = {}

    def _fails(self, condition: Condition) -> set[Spot]:
        if condition not in self._failing:
            key = replace(condition, weight=1.0)
            if key not in self._failing:
                holds = judge(key)
                self._failing[key] = {spot for spot in self.spots if not holds(spot)}
            self._failing[condition] = self._failing[key]
        return self._failing[condition]

    def holds(self, condition: Condition, spot: Spot) -> bool:
        return spot not in self._fails(condition)

    def cost(self, conditions: list[Condition], spot: Spot) -> float:
        return self._costs(conditions)[spot]

    def _costs(self, conditions: list[Condition]) -> dict[Spot, float]:
        if getattr(self, "_latest", None) != conditions:
            self._latest = list(conditions)
            self._totals = {s: BY_ORDER * m.by_order for s, m in self.matches.items()}
            for condition in conditions:
                for spot in self._fails(condition):
                    self._totals[spot] += condition.weight
        return self._totals

    def under(self, conditions: list[Condition], limit: float) -> list[Spot]:
        return [spot for spot, cost in self._costs(conditions).items() if cost < limit]

    def supported(self, records: list[Spot]) -> Callable[[Condition], Condition | None]:
        def weigh(condition: Condition) -> Condition | None:
            failing = self._fails(condition)
            met = sum(spot not in failing for spot in records)
            # Wording that no second record has may be the example's own data.
            if isinstance(condition, HasText) and condition.has and not condition.negate:
                worded = any(map(str.isalpha, condition.has)) and not is_plain_label(condition.has)
                if worded and met < 2 and (condition.weight < 1 or len(records) > 1):
                    return None
            if met < _SUPPORT * len(records):
                return None
            return replace(condition, weight=condition.weight * (met / len(records)) ** 2)

        return weigh


def _relaxed(conditions: list[Condition], scores: "_Scores") -> list[Condition]:
    """Where wording tells the records from all else, let another edition set them differently."""
    if not any(
        isinstance(c, HasText) and c.has and not c.negate and c.weight >= 0.45 for c in conditions
    ):
        return conditions
    total = sum(c.weight for c in conditions if _is_own_style(c))
    if total <= _STYLE_AT_MOST:
        return conditions
    eased = [
        replace(c, weight=c.weight * _STYLE_AT_MOST / total) if _is_own_style(c) else c
        for c in conditions
    ]
    safe = len(scores.under(conditions, 1.2)) == len(scores.under(eased, 1.2))
    return eased if safe else conditions


def _is_own_style(condition: Condition) -> bool:
    return (
        isinstance(condition, HasStyle)
        and not _is_about_surroundings(condition)
        and not (condition.colour or condition.ground)
    )


def _lanes(known: list[float], others: list[float], width: float) -> list[float]:
    """Return those of the places across the page that are further lanes of records.

    Lanes are evenly spaced, and the first starts at the margin. Look-alikes in other places are
    columns of one table.
    """
    far = Counter(
        at for at in others if all(abs(at - place) > max(0.7 * width, 3) for place in known)
    )
    best: list[float] = []
    for pitch in {abs(at - known[0]) for at in (*far, *known[1:])}:
        if pitch < _NARROWEST_LANE:
            continue
        steps = {at: (at - known[0]) / pitch for at in far}
        lanes = [
            at for at, step in steps.items() if abs(step - round(step)) * pitch < 1 + 0.03 * pitch
        ]
        every = sorted(
            {
                0,
                *(round(steps[at]) for at in lanes),
                *(round((at - known[0]) / pitch) for at in known),
            }
        )
        tiled = min(lanes + known) < pitch and every[-1] - every[0] < len(every)
        inside = sum(far[at] for at in lanes)
        if tiled and 2 * inside >= far.total() and inside > sum(far[at] for at in best):
            best = lanes
    return best


def _is_about_surroundings(condition: Condition) -> bool:
    return isinstance(condition, Spaced) or getattr(condition, "of", "") in ("above", "below")


def _is_about_neighbours(condition: Condition) -> bool:
    return _is_about_surroundings(condition) and condition.weight < 1


def _true_of(
    examples: list[Spot], conditions: "Iterator[Condition] | list[Condition]"
) -> list[Condition]:
    return [c for c in conditions if all(map(judge(c), examples))]
