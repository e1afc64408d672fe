"""Puts a new mark among the examples: into which field and which pattern."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from lixtopdf.errors import ExampleError
from lixtopdf.induce.propose.aims import MOST_LEVELS, Aim, Placed, overlap
from lixtopdf.induce.propose.likeness import alike, follows_like, is_listed, is_peer
from lixtopdf.induce.propose.marks import snapped
from lixtopdf.induce.propose.names import name_from
from lixtopdf.induce.propose.records import (
    example_for,
    on_the_line,
    record_for,
    records_near,
    share_a_line,
)
from lixtopdf.induce.propose.scene import Scene, first_mark
from lixtopdf.induce.propose.survey import survey
from lixtopdf.induce.sample import stacked
from lixtopdf.wrapper.examples import Example, Examples, Level, Mark

SAME_RATE = 1.8
"""Values belong to one pattern if neither recurs more than this many times as often."""
LINES_PER_ROW = 3.5
"""A table's row may have this many lines, which look like a list of their own."""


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
    record = aim.record or record_for(scene, field, marks[0])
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
        scene = with_value(scene, record_for(scene, field, marks[0]), field, marks)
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
    old = example_for(scene, record) if record else None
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
    anchor = example_for(scene, record) or record_for(replace(scene, matches=()), name, marks[0])
    if anchor and scene.rate_of_level(level) and not on_the_line(scene, [anchor], marks[0]):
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
        if on_the_line(scene, records_near(scene, level.name, mark), mark):
            return Aim(pattern=level.name)
    if rate and repeating:
        level, own = min(repeating, key=lambda found: abs(math.log(found[1] / rate)))
        example = next(iter(scene.marked(level.name)), None)
        beside = len(scene.item(first_mark(example), example.document).row) if example else 0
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
        beside = on_the_line(scene, records_near(scene, example.pattern, mark), mark)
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
    in_place = is_peer(item, model) and share_a_line(other.box, mark.box)
    return (same_wording or in_place) and not any(field in record.fields for record in records)
