"""Finds the record that a new mark belongs to."""

import math
from collections.abc import Mapping, Sequence

from lixtopdf.induce.propose.aims import same_record
from lixtopdf.induce.propose.scene import Scene
from lixtopdf.induce.sample import stacked
from lixtopdf.spatial.box import Box, around
from lixtopdf.wrapper.examples import Example, Mark

STRETCH = 3
"""How many times as far apart two values of one record can be as they are in another."""


def record_for(scene: Scene, field: str, mark: Mark) -> Example | None:
    """Return the example or match that the value belongs to, or None if it starts a record."""
    level = scene.level_of(field)
    own = [e for e in scene.marked(level.name) if e.document == scene.name]
    if own and not scene.rate_of_level(level):
        # A second value of a field that was taken to occur once shows that it repeats.
        return next((e for e in reversed(own) if field not in e.fields), None)
    records = records_near(scene, level.name, mark)
    on_line = on_the_line(scene, records, mark)
    if model := next((e for e in own if field in e.fields and len(e.fields) > 1), None):
        if field not in own[-1].fields and _is_further_line(scene, own[-1], model, field, mark):
            return own[-1]
        at = scene.upright(model.fields[field][0])
        others = {n: scene.upright(marks[0]) for n, marks in model.fields.items() if n != field}
        if beside := {name: box for name, box in others.items() if share_a_line(at, box)}:
            # In panels, several records share a line. The example shows which one this is.
            fitting = [r for r in records if _lies_like(scene, r, mark, at, beside)]
            return on_the_line(scene, fitting, mark)
        if not on_line:
            below = at.y0 < around(others.values()).y0
            return _nearest_open(scene, records, field, mark, below=below)
    if on_line and field in on_line.fields:
        # It corrects that value, or else belongs to a record beside that one.
        old = scene.upright(on_line.fields[field][0])
        return (
            on_line
            if stacked(old, scene.upright(mark)) or not share_a_line(old, scene.upright(mark))
            else None
        )
    if on_line or any(field in e.fields for e in own):
        return on_line
    return _nearest_open(scene, records, field, mark, below=False) or (own[-1] if own else None)


def _is_further_line(scene: Scene, record: Example, model: Example, field: str, mark: Mark) -> bool:
    """Tell whether a mark is on another line of the record in hand, as it is in the model."""
    at, box = scene.upright(model.fields[field][0]), scene.upright(mark)
    shared = {n: scene.upright(model.fields[n][0]) for n in record.fields if n in model.fields}
    if not shared or any(share_a_line(at, other) for other in shared.values()):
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


def records_near(scene: Scene, pattern: str, mark: Mark) -> list[Example]:
    """Return the pattern's examples and other matches on the mark's page."""
    marked = [e for e in scene.marked(pattern) if e.document == scene.name]
    matched = [m for m in scene.matches if m.pattern == pattern and not example_for(scene, m)]
    return [record for record in (*marked, *matched) if _boxes(scene, record, mark.page)]


def on_the_line(scene: Scene, records: Sequence[Example], mark: Mark) -> Example | None:
    """Of the records on the mark's line, return the nearest, preferring those to its left."""
    box = scene.upright(mark)

    def distance(record: Example) -> float:
        own = around(_boxes(scene, record, mark.page))
        return max(0.0, box.x0 - own.x1, 2 * (own.x0 - box.x1))

    level = (r for r in records if any(share_a_line(b, box) for b in _boxes(scene, r, mark.page)))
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


def example_for(scene: Scene, record: Example) -> Example | None:
    return next((e for e in scene.marked(record.pattern) if same_record(e, record)), None)


def _boxes(scene: Scene, record: Example, page: int) -> list[Box]:
    marks = (mark for group in record.fields.values() for mark in group)
    return [scene.upright(mark) for mark in marks if mark.page == page]


def share_a_line(a: Box, b: Box) -> bool:
    """Tell whether two boxes share most of a line."""
    return min(a.y1, b.y1) - max(a.y0, b.y0) > min(a.height, b.height) / 2
