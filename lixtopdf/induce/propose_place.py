"""Puts a new mark among the examples: into which field, which pattern and which record."""

import dataclasses
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from lixtopdf.errors import ExampleError
from lixtopdf.induce.propose import Item, item_at, snapped, stacked, survey
from lixtopdf.induce.propose_evidence import (
    alike,
    follows_like,
    is_listed,
    is_peer,
    name_from,
    rate_of,
    wording_of,
)
from lixtopdf.induce.propose_types import MOST_LEVELS, Aim, Placed, overlap, same_record
from lixtopdf.layout.document import Document
from lixtopdf.layout.page import Page
from lixtopdf.spatial.box import Box, around
from lixtopdf.wrapper.examples import Example, Examples, Level, Mark

SAME_RATE = 1.8
"""Values belong to one pattern if neither recurs more than this many times as often."""
STRETCH = 3
"""How many times as far apart two values of one record can be as they are in another."""
LINES_PER_ROW = 3.5
"""A table's row may have this many lines, which look like a list of their own."""


@dataclass(frozen=True)
class Scene:
    """The examples so far, and the document that is being marked."""

    examples: Examples
    documents: Mapping[str, Document]
    name: str
    matches: Sequence[Example] = ()
    """The records that the wrapper finds near the mark."""
    _rates: dict[str, float] = dataclasses.field(default_factory=dict, init=False)

    @property
    def fields(self) -> list[str]:
        return [name for level in self.examples.levels for name in level.fields]

    def level_of(self, field: str) -> Level:
        return next(level for level in self.examples.levels if field in level.fields)

    def marked(self, pattern: str) -> list[Example]:
        return [e for e in self.examples.examples if e.pattern == pattern and not e.reject]

    def page(self, mark: Mark, document: str | None = None) -> Page:
        return self.documents[document or self.name].page(mark.page)

    def item(self, mark: Mark, document: str | None = None) -> Item:
        return item_at(self.page(mark, document), mark)

    def wording(self, mark: Mark, document: str | None = None) -> str:
        return wording_of(self.page(mark, document), self.item(mark, document))

    def rate(self, mark: Mark, document: str | None = None) -> float:
        opened = self.documents[document or self.name]
        return rate_of(opened, opened.page(mark.page), self.item(mark, document))

    def rate_of_level(self, level: Level) -> float:
        """Return how often a pattern's records recur on a page, or 0 if it occurs once."""
        if level.name not in self._rates:
            self._rates[level.name] = self._rate_of_level(level)
        return self._rates[level.name]

    def _rate_of_level(self, level: Level) -> float:
        examples = self.marked(level.name)
        rate = self.rate(_first(examples[0]), examples[0].document) if examples else 0.0
        repeats = level != self.examples.levels[0] or len(examples) > len(self.marked_in(level))
        return rate or float(repeats)

    def marked_in(self, level: Level) -> set[str]:
        return {example.document for example in self.marked(level.name)}

    def upright(self, mark: Mark) -> Box:
        return self.page(mark).from_display(mark.box)


def place(scene: Scene, marks: Sequence[Mark], aim: Aim) -> Placed:
    """Add a value to the examples. Whatever the aim leaves open, the page decides."""
    document = scene.documents[scene.name]
    marks = tuple(snapped(document.page(mark.page), mark) for mark in marks)
    field = aim.field
    if field is None and aim.pattern is None and aim.depth is None:
        field = _missed_field(scene, marks[0])
    if field is None:
        kind = scene.item(marks[0]).kind
        field = name_from(scene.wording(marks[0]), kind, scene.fields)
        scene = with_field(scene, field, marks[0], aim)
    record = aim.record or _record_for(scene, field, marks[0])
    if aim.extend and record:
        marks = tuple(dict.fromkeys((*record.fields[field], *marks)))
    return Placed(with_value(scene, record, field, marks).examples, (field,), marks[0])


def move(scene: Scene, field: str, aim: Aim) -> Examples:
    """Move a field, with its marks, to another pattern or to a new one."""
    source, examples = scene.level_of(field), scene.examples
    values = [(e.document, e.fields[field]) for e in scene.marked(source.name) if field in e.fields]
    levels = [replace(v, fields=tuple(f for f in v.fields if f != field)) for v in examples.levels]
    rest = [
        replace(e, fields={name: marks for name, marks in e.fields.items() if name != field})
        for e in examples.examples
    ]
    if aim.depth is not None:
        aim = Aim(depth=sum(bool(level.fields) for level in levels[: aim.depth]))
    kept = Examples(
        tuple(level for level in levels if level.fields or level.name == aim.pattern),
        tuple(example for example in rest if example.fields),
        examples.hashes,
    )
    scene = with_field(Scene(kept, scene.documents, values[0][0]), field, values[0][1][0], aim)
    for name, marks in values:
        scene = replace(scene, name=name)
        scene = with_value(scene, _record_for(scene, field, marks[0]), field, marks)
    return scene.examples


def with_field(
    scene: Scene, field: str, mark: Mark, aim: Aim, *, repeats: bool | None = None
) -> Scene:
    """Add a field with no mark yet, and a pattern for it if it needs one."""
    if aim.pattern is None and aim.depth is None:
        aim = aim_for(scene, mark)
    levels = list(scene.examples.levels)
    if aim.depth is not None:
        if len(levels) >= MOST_LEVELS:
            raise ExampleError(f"Patterns can be nested only {MOST_LEVELS} deep.")
        if aim.depth == len(levels) and (repeats or is_listed(scene.page(mark), scene.item(mark))):
            wording = "row"
        else:
            wording = "group" if aim.depth or repeats or scene.rate(mark) else "document"
        taken = [level.name for level in levels]
        aim = Aim(pattern=name_from(wording, "text", taken), depth=aim.depth)
        levels.insert(aim.depth or 0, Level(aim.pattern or "", ()))
    levels = [replace(v, fields=(*v.fields, field)) if v.name == aim.pattern else v for v in levels]
    # Nobody has yet said whether the records that were complete have this field.
    examples = tuple(
        replace(e, partial=True) if e.pattern == aim.pattern and not e.reject else e
        for e in scene.examples.examples
    )
    return replace(scene, examples=Examples(tuple(levels), examples, scene.examples.hashes))


def with_value(scene: Scene, record: Example | None, field: str, marks: tuple[Mark, ...]) -> Scene:
    """Set a field of an example, or of a match that becomes one, or of a new record."""
    pattern = scene.level_of(field).name
    old = _example_for(scene, record) if record else None
    if old:
        new = replace(old, fields={**old.fields, field: marks})
    else:
        # One value of the match ties the mark to its record. The others nobody has vouched for.
        tie = (
            [(name, m) for name, m in record.fields.items() if name != field][:1] if record else []
        )
        new = Example(pattern, {**dict(tie), field: marks}, scene.name, partial=True)
    examples = [
        new if e is old else e
        for e in scene.examples.examples
        if not (e.reject and e.document == scene.name and overlap(e.fields.get(field, ()), marks))
    ]
    hashes = {**scene.examples.hashes, scene.name: scene.documents[scene.name].sha256}
    examples += [] if old else [new]
    return replace(scene, examples=Examples(scene.examples.levels, tuple(examples), hashes))


def with_record(scene: Scene, fields: Mapping[str, tuple[Mark, ...]]) -> Scene:
    """Mark several values as one record, which may be an example already."""
    (name, marks), *_ = fields.items()
    level = scene.level_of(name)
    record = Example(level.name, fields, scene.name, partial=True)
    anchor = _example_for(scene, record) or _record_for(replace(scene, matches=()), name, marks[0])
    if anchor and scene.rate_of_level(level) and not _on_the_line(scene, [anchor], marks[0]):
        anchor = None
    for name, marks in fields.items():
        scene = with_value(scene, anchor, name, marks)
        anchor = Example(level.name, {name: marks}, scene.name)
    return scene


def aim_for(scene: Scene, mark: Mark, rate: float | None = None) -> Aim:
    """Choose the pattern of a new field by how often its like recurs."""
    levels, rate = scene.examples.levels, rate or scene.rate(mark)
    rates = [scene.rate_of_level(level) for level in levels]
    if not rate and levels and not rates[0]:
        return Aim(pattern=levels[0].name)
    repeating = [(level, own) for level, own in zip(levels, rates, strict=True) if own]
    for level, _ in reversed(repeating):
        if _on_the_line(scene, _records(scene, level.name, mark), mark):
            return Aim(pattern=level.name)
    if rate and repeating:
        level, own = min(repeating, key=lambda found: abs(math.log(found[1] / rate)))
        example = next(iter(scene.marked(level.name)), None)
        beside = len(scene.item(_first(example), example.document).row) if example else 0
        # A row of a table is no mere second line of a record that is not one itself.
        most = LINES_PER_ROW if beside > 3 else SAME_RATE * (len(scene.item(mark).row) <= 3)
        if 1 / SAME_RATE <= rate / own <= most or len(levels) == MOST_LEVELS:
            return Aim(pattern=level.name)
    if len(levels) == MOST_LEVELS:
        return Aim(pattern=levels[0].name)
    return Aim(depth=sum(own < rate for own in rates))


def _missed_field(scene: Scene, mark: Mark) -> str | None:
    """Return the field that the value would have been matched in, had the wrapper been right."""
    fitting = []
    for example in (e for e in scene.examples.examples if not e.reject):
        beside = _on_the_line(scene, _records(scene, example.pattern, mark), mark)
        for field, (other, *_) in example.fields.items():
            if not (beside and field in beside.fields) and _is_like(scene, mark, example, field):
                left, right = other.box.x0 - mark.box.x0, other.box.x1 - mark.box.x1
                fitting.append((min(abs(left), abs(right)), field))
    return min(fitting)[1] if fitting else None


def _is_like(scene: Scene, mark: Mark, example: Example, field: str) -> bool:
    """Tell whether the text at a mark is to its page what an example's value is to its own."""
    other = example.fields[field][0]
    item, model = scene.item(mark), scene.item(other, example.document)
    if item is model:
        return False
    wording = scene.wording(mark)
    same_wording = bool(wording) and wording == scene.wording(other, example.document)
    if scene.rate_of_level(scene.level_of(field)):
        if item.label or model.label:
            return same_wording
        if len(item.row) == len(model.row) == 1:
            pages = scene.page(mark), scene.page(other, example.document)
            return is_peer(item, model) and follows_like(pages[0], item, pages[1], model)
        in_column = is_peer(item, model) and alike(item.row, model.row)
        has_panels = sum(i.text == wording for i in survey(scene.page(mark)).items) > 1
        in_panel = has_panels and not stacked(item.first, model.first)
        is_shifted = len(item.row) == len(model.row) > 2 and stacked(item.first, model.first)
        is_elsewhere = example.document != scene.name or in_panel or is_shifted
        return in_column or (same_wording and item.kind == model.kind and is_elsewhere)
    if example.document == scene.name:
        # A second heading in the same style shows that the first was not the only one.
        is_heading = len(item.row) == 1 and item.style.size > scene.page(mark).body_size
        return is_heading and mark.page != other.page and item.style == model.style
    records = (e for e in (*scene.examples.examples, *scene.matches) if e.document == scene.name)
    in_place = is_peer(item, model) and _level(other.box, mark.box)
    return (same_wording or in_place) and not any(field in record.fields for record in records)


def _record_for(scene: Scene, field: str, mark: Mark) -> Example | None:
    """Return the example or match that the value belongs to, or None if it starts a record."""
    level = scene.level_of(field)
    own = [e for e in scene.marked(level.name) if e.document == scene.name]
    if own and not scene.rate_of_level(level):
        # A second value of a field that was taken to occur once shows that it repeats.
        return next((e for e in reversed(own) if field not in e.fields), None)
    records = _records(scene, level.name, mark)
    on_line = _on_the_line(scene, records, mark)
    if model := next((e for e in own if field in e.fields and len(e.fields) > 1), None):
        if field not in own[-1].fields and _carries_on(scene, own[-1], model, field, mark):
            return own[-1]
        at = scene.upright(model.fields[field][0])
        others = {n: scene.upright(marks[0]) for n, marks in model.fields.items() if n != field}
        if beside := {name: box for name, box in others.items() if _level(at, box)}:
            # In panels, several records share a line. The example shows which one this is.
            fitting = [r for r in records if _lies_like(scene, r, mark, at, beside)]
            return _on_the_line(scene, fitting, mark)
        if not on_line:
            below = at.y0 < around(others.values()).y0
            return _nearest_open(scene, records, field, mark, below=below)
    if on_line and field in on_line.fields:
        # It corrects that value, or else belongs to a record beside that one.
        old = scene.upright(on_line.fields[field][0])
        return (
            on_line
            if stacked(old, scene.upright(mark)) or not _level(old, scene.upright(mark))
            else None
        )
    if on_line or any(field in e.fields for e in own):
        return on_line
    return _nearest_open(scene, records, field, mark, below=False) or (own[-1] if own else None)


def _carries_on(scene: Scene, record: Example, model: Example, field: str, mark: Mark) -> bool:
    """Tell whether a mark is on another line of the record in hand, as it is in the model."""
    at, box = scene.upright(model.fields[field][0]), scene.upright(mark)
    shared = {n: scene.upright(model.fields[n][0]) for n in record.fields if n in model.fields}
    if not shared or any(_level(at, other) for other in shared.values()):
        return False
    name = min(shared, key=lambda n: abs(shared[n].y0 - at.y0))
    if (start := record.fields[name][0]).page != mark.page:
        return mark.page == start.page + 1 and not scene.matches
    top = scene.upright(start).y0
    drop, usual = box.y0 - top, at.y0 - shared[name].y0
    others = (m.fields[name][0] for m in scene.matches if name in m.fields)
    tops = (
        scene.upright(m).y0 for m in others if stacked(m.box, start.box) and m.page == mark.page
    )
    is_parted = any(top + box.height < other < box.y0 for other in tops)
    is_near = abs(drop) <= STRETCH * (abs(usual) + min(at.height, box.height))
    return drop * usual > 0 and is_near and not is_parted


def _lies_like(
    scene: Scene, record: Example, mark: Mark, at: Box, others: Mapping[str, Box]
) -> bool:
    """Tell whether a mark lies to a record's values as the box `at` does to the `others`."""
    box = scene.upright(mark)
    for name in others.keys() & record.fields.keys():
        own, model = scene.upright(record.fields[name][0]), others[name]
        shift = box.x0 - at.x0, box.x1 - at.x1
        moved = Box(model.x0 + min(shift), model.y0, model.x1 + max(shift), model.y1)
        if record.fields[name][0].page == mark.page and stacked(own, moved):
            return True
    return others.keys().isdisjoint(record.fields)


def _records(scene: Scene, pattern: str, mark: Mark) -> list[Example]:
    """Return the pattern's examples and other matches on the mark's page."""
    marked = [e for e in scene.marked(pattern) if e.document == scene.name]
    matched = [m for m in scene.matches if m.pattern == pattern and not _example_for(scene, m)]
    return [record for record in (*marked, *matched) if _boxes(scene, record, mark.page)]


def _on_the_line(scene: Scene, records: Sequence[Example], mark: Mark) -> Example | None:
    """Of the records on the mark's line, return the nearest, preferring those to its left."""
    box = scene.upright(mark)

    def distance(record: Example) -> float:
        own = around(_boxes(scene, record, mark.page))
        return max(0.0, box.x0 - own.x1, 2 * (own.x0 - box.x1))

    level = (r for r in records if any(_level(b, box) for b in _boxes(scene, r, mark.page)))
    return min(level, key=distance, default=None)


def _nearest_open(
    scene: Scene, records: Sequence[Example], field: str, mark: Mark, *, below: bool
) -> Example | None:
    """Return the nearest record above the mark, or below it, unless it has the field marked."""
    box = scene.upright(mark)

    def distance(record: Example) -> float:
        own = around(_boxes(scene, record, mark.page))
        drop = own.y1 - box.y0 if below else box.y1 - own.y0
        return drop + max(0.0, box.x0 - own.x1, own.x0 - box.x1) / 4 if drop > 0 else math.inf

    nearest = min(records, key=distance, default=None)
    if nearest is None or distance(nearest) == math.inf:
        return None
    return None if field in nearest.fields and nearest in scene.examples.examples else nearest


def _example_for(scene: Scene, record: Example) -> Example | None:
    return next((e for e in scene.marked(record.pattern) if same_record(e, record)), None)


def _boxes(scene: Scene, record: Example, page: int) -> list[Box]:
    marks = (mark for group in record.fields.values() for mark in group)
    return [scene.upright(mark) for mark in marks if mark.page == page]


def _first(example: Example) -> Mark:
    return next(iter(example.fields.values()))[0]


def _level(a: Box, b: Box) -> bool:
    """Tell whether two boxes share most of a line."""
    return min(a.y1, b.y1) - max(a.y0, b.y0) > min(a.height, b.height) / 2
