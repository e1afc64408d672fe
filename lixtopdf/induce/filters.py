"""Learns a pattern's filter: its row, the headings over it if there are any, and its conditions."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from lixtopdf.extract.evidence import Spot
from lixtopdf.extract.frames import Frame, lane_starts
from lixtopdf.extract.rows import Match, RowFinder, judge
from lixtopdf.extract.sheets import Sheet
from lixtopdf.extract.texts import broad_kind, is_label
from lixtopdf.induce.anchors import Anchor, level_with
from lixtopdf.induce.columns import Template, template_of
from lixtopdf.induce.context import context_conditions
from lixtopdf.induce.evidence import Setting, cell_conditions
from lixtopdf.induce.headings import HeadingFinder
from lixtopdf.induce.labels import Wording, is_plain_label
from lixtopdf.induce.negatives import Negatives
from lixtopdf.induce.sample import Instance, Marked, Sample
from lixtopdf.induce.scores import Scores, true_of
from lixtopdf.induce.sections import section_of
from lixtopdf.induce.weights import Weigher
from lixtopdf.wrapper.conditions import HasText, InSection
from lixtopdf.wrapper.model import Filter, Row

# A row that costs more than this is not looked at again.
_CONSIDERED = 2.5
# In columns: a row with so many is one of a table, and so many headings name that table.
_TABLE = 3
# In font sizes: how far a parent's value may be off the edge of a column that it stands in.
_IN_COLUMN = 2.0
# As a ratio to the records' size: larger text is the page's title, and no heading of a column.
_TITLE = 1.35
# In columns: so many headings may be all that an edition has in common with the sample.
_PAIR = 2
# A table that has this share of as many headings as were marked may be the same table.
_MARKED = 0.9
# A label of this weight in a row is what the row is known by.
_KNOWN_BY = 0.8


@dataclass(slots=True)
class Learnt:
    """A filter, and what it finds in the sample."""

    filter: Filter
    template: Template
    instances: list[Instance]
    matches: list[Match]
    cross: bool

    @property
    def headings(self) -> int:
        return sum(bool(column.heading) for column in self.filter.row.columns)


class FilterLearner:
    def __init__(
        self,
        sample: Sample,
        wording: Wording,
        level: int,
        anchor: Anchor,
        children: list[Learnt],
        unwanted: list[Spot],
    ) -> None:
        self._sample, self._wording, self._level, self._anchor = sample, wording, level, anchor
        self._children = children
        inner = [match.spot for learnt in children for match in learnt.matches]
        frames: dict[Sheet, set[Frame]] = {sheet: set() for sheet in sample.sheets()}
        for match in (m for learnt in children for m in learnt.matches if m.frame.headed):
            frames[match.spot.sheet].add(match.frame)
        for sheet, some in frames.items():
            sheet.lanes = lane_starts(some)
        self._negatives = Negatives(sample, level, anchor, inner, unwanted)

    def learn(self) -> list[Learnt]:
        """Return one filter, or more where the examples are laid out in different ways."""
        waiting = [i for i in self._sample.positives(self._level) if self._anchor.key in i.values]
        # Of the fullest examples, the earliest is the nearest to the table's headings.
        waiting.sort(key=lambda i: (-len(i.values), self._key(i).sheet.number))
        found = []
        while waiting:
            learnt = self._learn(waiting) or (self._learn(waiting[:1]) if waiting[1:] else None)
            if learnt is None:
                break
            found.append(self._scoped(learnt))
            waiting = [i for i in waiting if i not in learnt.instances]
        return found

    def _key(self, instance: Instance) -> Marked:
        return instance.values[self._anchor.key]

    def _learn(self, instances: list[Instance]) -> Learnt | None:
        """Find the look-alikes by the key alone. They show the columns, and those the headings."""
        for child in self._children:
            if shared := self._in_table_of(child, instances):
                return shared
        template = template_of(self._sample, instances, self._anchor)
        free = self._weigh(template, template.row(), instances)
        if free is None or self._anchor.cross:
            return free
        template.refit(free.matches, free.filter.key)
        free = self._weigh(template, template.row(), free.instances) or free
        if not self._is_in_a_table(free):
            return free
        template = replace(template, strips=[replace(s, heading=[]) for s in template.strips])
        row = HeadingFinder(self._sample, template, free.matches).row()
        if row is None or (row.heading_size or 0) > _TITLE * row.size:
            return free
        headed = self._weigh(template, _tolerant(row, template), instances)
        if not headed or len(headed.instances) < len(free.instances):
            return free
        again = self._weigh(template, _refitted(headed), headed.instances)
        return again if again and again.instances == headed.instances else headed

    def _is_in_a_table(self, free: Learnt) -> bool:
        """Whether the row is one of a table, and not a title or a line of labelled values."""
        template = free.template
        labelled = any(
            isinstance(c, HasText)
            and c.has
            and c.weight >= _KNOWN_BY
            and (c.first or is_plain_label(c.has))
            for c in free.filter.conditions
        )
        if labelled or (self._children and len(template.strips) < _TABLE):
            return False
        # Beside the title of a card, or of an entry in newspaper columns, stand other titles.
        alone = len(self._anchor.fields) == len(self._sample.levels[self._level].fields)
        return len(template.strips) > 1 or (alone and len(template.sheet.row(template.key)) > 1)

    def _in_table_of(self, child: Learnt, instances: list[Instance]) -> Learnt | None:
        """Learn a parent that has columns of its own under its children's headings."""
        key = self._key(instances[0])
        near = [
            m for m in child.matches if m.spot.sheet is key.sheet and m.frame.top < key.first.y0
        ]
        if not (near and child.headings):
            return None
        frame = min(near, key=lambda match: abs(match.top - key.first.baseline)).frame
        later = (m for m in child.matches if m.spot.sheet is key.sheet and m.top > key.first.y0)
        if any(first.frame.top > key.first.y0 for first in islice(later, 1)):
            return None  # Its children's headings come after it.
        strips = {strip.name: replace(strip, fields=[]) for strip in child.template.strips}
        for name in self._anchor.fields:
            column = _column_of(next(i.values[name] for i in instances if name in i.values), frame)
            if column not in strips or not strips[column].heading:
                return None
            strips[column].fields.append(name)
        own = {name for name, strip in strips.items() if strip.fields}
        if own <= {s.name for s in child.template.strips if s.fields} and len(own) < _TABLE:
            return None
        template = replace(child.template, strips=list(strips.values()))
        return self._weigh(template, child.filter.row, instances, frozenset(strips.keys() - own))

    def _scoped(self, learnt: Learnt) -> Learnt:
        """Keep a filter to its examples' section, or to that of its children."""
        examples = list(self._spots(learnt.instances, learnt.matches, learnt.template).values())
        known = (c for child in self._children for c in child.filter.conditions)
        section = next((c for c in known if isinstance(c, InSection) and not c.negate), None)
        # A long row tells its table by itself, as do several headings or a row with more under it.
        lines = len(self._anchor.fields) < len(self._sample.levels[self._level].fields)
        vague = learnt.headings < _TABLE and len(learnt.template.strips) <= (1 if lines else _TABLE)
        if examples and vague and not self._children:
            section = section_of(self._sample, examples, learnt.matches)
        if section is None or not all(map(holds := judge(section), examples)):
            return learnt
        conditions = (*learnt.filter.conditions, replace(section, weight=Filter.near))
        scoped = replace(learnt.filter, conditions=conditions)
        return replace(learnt, filter=scoped, matches=[m for m in learnt.matches if holds(m.spot)])

    def _weigh(
        self,
        template: Template,
        row: Row,
        instances: list[Instance],
        foreign: frozenset[str] = frozenset(),
    ) -> Learnt | None:
        """Learn the conditions for a row, from those of the examples that fit it."""
        strip = template.strip_of(self._anchor.key)
        if strip is None:
            return None
        bare, headed = Filter(key=strip.name, row=row), any(c.heading for c in row.columns)
        rows = self._run(bare) if headed else self._rows_at(bare, instances)
        own = self._spots(instances, list(rows), template)
        if instances[0] not in own:
            return None
        instances, examples = list(own), list(own.values())
        foreign |= self._foreign(template, examples)
        parent = self._negatives.of_parent
        setting = Setting(template, strip.name, headed, parent, self._anchor.cross, foreign)
        context = true_of(examples, context_conditions(setting, examples, instances, self._wording))
        first = (*true_of(examples, cell_conditions(setting, examples, examples)), *context)
        candidates = list(self._run(replace(bare, conditions=first, near=_CONSIDERED)))
        examples = list(self._spots(instances, candidates, template).values())
        if len(examples) < len(instances):
            return None
        scores = Scores(candidates)
        traits = self._is_telling(instances[0]), self._has_lanes(examples[0])
        conditions = Weigher(setting, examples, scores, self._negatives, *traits).conditions(
            context
        )
        learnt = replace(bare, conditions=tuple(conditions))
        return Learnt(learnt, template, instances, scores.records(conditions), setting.cross)

    def _is_telling(self, instance: Instance) -> bool:
        values = (value for name, value in instance.values.items() if name in self._anchor.fields)
        return len(self._anchor.fields) > 1 and any(broad_kind(v.text) != "text" for v in values)

    def _has_lanes(self, example: Spot) -> bool:
        """A lone figure beside the marked one is in another column of the same table."""
        if any(child.cross for child in self._children) or example.sheet.lanes:
            return False
        alone = self._level == 0 and len(self._sample.levels[0].fields) == 1
        figures = [p for p in example.sheet.row(example.phrase) if broad_kind(p.text) == "number"]
        alone |= self._negatives.of_parent and len(example.cells) == 1 and len(figures) > _TABLE
        return not alone or broad_kind(example.phrase.text) == "text"

    def _run(self, filter: Filter) -> Iterator[Match]:
        finder = RowFinder(filter)
        for book in self._sample.books:
            carried: list[Frame] = []
            for sheet in map(book.sheet, book.numbers):
                sheet.claimed = set()
                matches, carried = finder.matches(sheet, finder.frames(sheet, carried, {}))
                yield from matches

    def _rows_at(self, filter: Filter, instances: list[Instance]) -> Iterator[Match]:
        """Yield the rows on the examples' own lines. With no conditions, any text starts one."""
        for key in map(self._key, instances):
            y, size = key.first.baseline, key.first.style.size
            others = (line for line in key.sheet.lines if abs(line.baseline - y) >= size)
            key.sheet.claimed = {word for line in others for word in line.words}
            yield from RowFinder(filter).matches(key.sheet, [])[0]

    def _spots(
        self, instances: list[Instance], matches: list[Match], template: Template
    ) -> dict[Instance, Spot]:
        """Return, for each example that has one, the match with its values in their columns."""
        found = (
            (
                instance,
                next((m.spot for m in matches if self._is(instance, m.spot, template)), None),
            )
            for instance in instances
        )
        return {instance: spot for instance, spot in found if spot}

    def _is(self, instance: Instance, spot: Spot, template: Template) -> bool:
        key = self._key(instance)
        return key.touches(spot.sheet, spot.phrase) and all(
            (strip := template.strip_of(name))
            and (cell := spot.cells.get(strip.name))
            and value.touches(spot.sheet, cell)
            for name, value in instance.values.items()
            if name in self._anchor.fields and level_with(key, value)
        )

    def _foreign(self, template: Template, examples: list[Spot]) -> set[str]:
        """Return the unmarked columns in which another pattern's values stand, beside ours."""
        return {
            strip.name
            for strip in template.strips
            for spot in examples
            if not strip.fields and (cell := spot.cells.get(strip.name))
            if self._negatives.is_anothers(spot, cell)
        }


def _column_of(value: Marked, frame: Frame) -> str:
    """Return the column that a value has to itself, if it has one."""
    text = value.first
    slot = frame.slot_of(text)
    if slot is None or not slot.is_aligned(text, 2 * _IN_COLUMN * frame.em):
        return ""
    before = (p for p in value.sheet.row(text) if p.x1 <= text.x0 and is_label(p.text))
    return "" if any(frame.slot_of(phrase) is slot for phrase in before) else slot.name


def _tolerant(row: Row, template: Template) -> Row:
    """In a wide table, let the columns that nobody marked come and go."""
    marked = {strip.name for strip in template.strips if strip.fields}
    headed = [column.name in marked for column in row.columns if column.heading]
    if row.least > Row.least or sum(headed) < _PAIR:
        return row
    return replace(row, least=round(min(row.least, _MARKED * sum(headed) / len(headed)), 2))


def _refitted(learnt: Learnt) -> Row:
    """Return a row with headings, with its columns fitted to the records that it found."""
    template, row = learnt.template, learnt.filter.row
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
    return replace(row, columns=columns, groups=groups)
