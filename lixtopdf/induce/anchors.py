"""Which of a pattern's fields make its row, and which of those is its key."""

import math
from dataclasses import dataclass
from itertools import combinations

from lixtopdf.extract.passages import LABELLED
from lixtopdf.extract.sheets import SAME_ROW, Sheet
from lixtopdf.extract.texts import broad_kind
from lixtopdf.induce.sample import Instance, Marked, Sample, stacked
from lixtopdf.layout.text import Phrase

# In characters: a shorter text among figures is a flag or a placeholder, not a row heading.
_SHORTEST_STUB = 5
# In font sizes: how far the row headings of one table may be indented from one another.
_STUB_INDENT = 2


@dataclass(frozen=True, slots=True)
class Anchor:
    """The row by which a pattern finds its records."""

    key: str
    fields: tuple[str, ...]
    """Those that stand in the key's row."""
    cross: bool = False
    """The records are the cells of a table, and share its headings."""


def anchors(sample: Sample, level: int) -> list[Anchor]:
    """Return the rows that a pattern could be built around, the likeliest first."""
    positives = sample.positives(level)
    names = [n for n in sample.levels[level].fields if not _is_shared(n, positives)]
    names = names or list(sample.levels[level].fields)
    counts = {name: sum(name in i.values for i in positives) for name in names}
    usual = [name for name in names if counts[name] == max(counts.values())]
    rows: dict[frozenset[str], Anchor] = {}
    for key in sorted(usual, key=lambda name: _weakness(name, positives)):
        fields = tuple(name for name in names if _in_row(key, name, positives))
        # Of two values that are stacked in one cell, the lower is found from the upper.
        fields = tuple(
            n for n in fields if n == key or not any(_is_under(i, n, fields) for i in positives)
        )
        if not any(key in row for row in rows):
            rows[frozenset(fields)] = Anchor(key, fields)
    fullest = max(positives, key=lambda instance: len(instance.values))

    def height(anchor: Anchor) -> tuple[float, float]:
        value = fullest.values.get(anchor.key)
        return (value.sheet.number, value.first.baseline) if value else (math.inf, 0)

    from_top = sorted(rows.values(), key=height)
    widest = max(from_top, key=lambda anchor: len(anchor.fields))
    for anchor in from_top[::-1]:
        if cross := _as_cross(sample, level, anchor):
            return [cross, widest]
    return list(dict.fromkeys([from_top[0], widest, *from_top[1:2]]))


def _is_shared(name: str, positives: list[Instance]) -> bool:
    """Whether two records have the very same text for a field, as cells have their heading."""
    for a, b in combinations([i for i in positives if name in i.values], 2):
        same = [n for n in a.values if n in b.values and _same_place(a.values[n], b.values[n])]
        if name in same and len(same) < len(a.values.keys() & b.values.keys()):
            return True
    return False


def _same_place(a: Marked, b: Marked) -> bool:
    return a.touches(b.sheet, b.first)


def _weakness(name: str, positives: list[Instance]) -> tuple[bool, bool, bool, float]:
    """Rank a field as a key: a good one has one line, starts a phrase, and is a figure at left."""
    values = [instance.values[name] for instance in positives if name in instance.values]
    return (
        any(len(value.pieces) > 1 for value in values),
        any(value.first.x0 > value.host.x0 + 1 for value in values),
        any(broad_kind(value.text) == "text" for value in values),
        values[0].first.x0,
    )


def _in_row(key: str, name: str, positives: list[Instance]) -> bool:
    both = [i for i in positives if {key, name} <= i.values.keys()]
    return bool(both) and all(
        level_with(i.values[key], i.values[name])
        or _is_centred_on(i.values[key], i.values[name])
        or _is_beside_wrapped(i, key, name)
        for i in both
    )


def _is_centred_on(key: Marked, value: Marked) -> bool:
    """Whether a key stands beside the middle of a wrapped value, between two of its lines."""
    box, text = value.box, key.first
    off = abs(box.y0 + box.y1 - text.y0 - text.y1) / 2
    return value.sheet is key.sheet and off < text.style.size / 2 and not stacked(box, text)


def _is_under(instance: Instance, name: str, others: tuple[str, ...]) -> bool:
    """Whether a value stands under that of one of some other fields."""
    if (value := instance.values.get(name)) is None:
        return False
    lower = value.first
    boxes = (v.box for n, v in instance.values.items() if n in others and n != name)
    return any(stacked(b, lower) and b.y1 < lower.baseline - lower.style.size / 4 for b in boxes)


def _is_beside_wrapped(instance: Instance, key: str, name: str) -> bool:
    """Whether a value has a column to itself, and stands by a wrapped cell of the row."""
    value, others = instance.values[name], [v for n, v in instance.values.items() if n != name]
    row = [v for v in others if level_with(instance.values[key], v)]
    if any(stacked(v.box, value.box) for v in row):
        return False
    return any(
        len(v.pieces) > 1 and v.sheet is value.sheet and v.box.y0 < value.first.baseline < v.box.y1
        for v in row
    )


def level_with(key: Marked, value: Marked) -> bool:
    """Whether some line of a value is in the row in which a key starts."""
    if value.sheet is not key.sheet:
        return False
    anchor, reach = key.first, SAME_ROW * key.first.style.size
    return any(
        s is key.sheet and abs(p.baseline - anchor.baseline) < reach for s, p in value.pieces
    )


def _as_cross(sample: Sample, level: int, anchor: Anchor) -> Anchor | None:
    """Return the anchor on the cell alone, if a row is one of a cross table."""
    positives = sample.positives(level)
    outer = [v for up in range(level) for i in sample.positives(up) for v in i.values.values()]
    keys = [instance.values[anchor.key] for instance in positives if anchor.key in instance.values]
    if any(_has_panels(key.sheet, key.host, key.host.x0) for key in keys):
        return None
    for instance in positives:
        if (key := instance.values.get(anchor.key)) is None:
            continue
        row = {name: value for name, value in instance.values.items() if level_with(key, value)}
        above = filter(_may_head_a_column, outer)
        for heading in (*(v for n, v in instance.values.items() if n not in row), *above):
            if cells := _cross_cells(row, heading, outer):
                best = min(cells, key=lambda name: _weakness(name, positives))
                return Anchor(best, cells, cross=True)
    return None


def _may_head_a_column(value: Marked) -> bool:
    """Whether a value has no label, and is of the kind of most texts beside it."""
    host = value.hosts[-1]
    kinds = [broad_kind(p.text) for p in value.sheet.row(host) if p.style == host.style]
    return not LABELLED.match(host.text) and 2 * kinds.count(broad_kind(host.text)) >= len(kinds)


def _cross_cells(row: dict[str, Marked], heading: Marked, outer: list[Marked]) -> tuple[str, ...]:
    """Return the fields of a row's cell under a heading, if like cells stand under others."""
    last = max(row.values(), key=lambda value: value.first.x0)
    sheet, cell = last.sheet, last.host
    if not (siblings := _siblings(sheet, heading, cell)):
        return ()
    home = _nearest(siblings, cell)
    alike = [p for p in sheet.row(cell) if p is not cell and _is_like(p, cell)]
    unmarked = [p for p in alike if not any(v.touches(sheet, p) for v in row.values())]
    if any(value.touches(sheet, p) for value in outer for p in unmarked):
        return ()
    start = min(p.x0 for p in (cell, *alike))
    if all(_nearest(siblings, p) is home for p in unmarked) or _has_panels(sheet, cell, start):
        return ()
    cells = [n for n, v in row.items() if v.first.x1 > start and _nearest(siblings, v.host) is home]
    stubs = [value for name, value in row.items() if name not in cells]
    if stubs:
        return tuple(cells) if all(stub.first.x1 < start for stub in stubs) else ()
    first, parents = sheet.row(cell)[0], [value for value in outer if value.sheet is sheet]
    if first.x1 < start:
        in_parent = any(_is_stub_like(value, first, heading) for value in parents)
    else:
        # The heading of a row of tall cells is centred beside them, on no line of theirs.
        in_parent = heading not in outer and any(
            v.box.x1 < siblings[0].x0 and v.box.y0 > heading.box.y1 for v in parents
        )
    return tuple(cells) if in_parent else ()


def _has_panels(sheet: Sheet, cell: Phrase, start: float) -> bool:
    """Whether row headings stand among a row's figures, as in panels side by side."""
    return broad_kind(cell.text) != "text" and any(
        p.x0 > start and broad_kind(p.text) == "text" and len(p.text) >= _SHORTEST_STUB
        for p in sheet.row(cell)
    )


def _is_stub_like(value: Marked, stub: Phrase, heading: Marked) -> bool:
    """Whether a value is set like a row heading, and stands in its column below a heading."""
    return (
        abs(value.host.x0 - stub.x0) < _STUB_INDENT * stub.style.size
        and value.host.style == stub.style
        and value.first.baseline > heading.first.baseline
    )


def _siblings(sheet: Sheet, heading: Marked, cell: Phrase) -> list[Phrase]:
    """Return the texts like a heading on its line, if it could head the columns of a cell's row."""
    host = heading.hosts[-1]
    if heading.sheet is not sheet or host.baseline > cell.baseline - SAME_ROW * cell.style.size:
        return []
    left = sheet.row(cell)[0]
    found = [p for p in sheet.row(host) if p.style == host.style and p.x0 > left.x1]
    if len(found) < 2 or host not in found:
        return []
    # No heading stands over what is further left than the room that each of them has.
    return found if cell.x1 > found[0].x0 - (found[1].x0 - found[0].x0) / 2 else []


def _is_like(phrase: Phrase, cell: Phrase) -> bool:
    return phrase.style == cell.style and broad_kind(phrase.text) == broad_kind(cell.text)


def _nearest(headings: list[Phrase], cell: Phrase) -> Phrase:
    return min(headings, key=lambda h: abs(h.x0 + h.x1 - cell.x0 - cell.x1))
