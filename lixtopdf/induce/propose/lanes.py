"""Parts a page whose list runs in lanes side by side, each with lines of its own.

Lanes are one set of columns printed again further right. Where the lines of both sides keep step,
they may as well be the halves of one row, and are left whole.
"""

from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

from lixtopdf.induce.propose.items import ALIGNED, FIGURES, Item
from lixtopdf.spatial.box import around

FEWEST = 4
"""Values that must share an edge to make a column."""
NARROWEST = 12.0
"""Font sizes. A shorter shift leads from one column of a table to the next."""
REPEATED = 0.8
"""The share of the values in columns whose column is printed again in another lane."""
IN_STEP = 0.7
"""The share of lines that are the same in two lanes, from which these are read as one."""


class Look(NamedTuple):
    size: int
    is_figure: bool


class Column(NamedTuple):
    look: Look
    x: float
    """The right edge of figures, or the left edge of texts."""
    items: list[Item]


def gutters_of(lines: list[list[Item]]) -> list[float]:
    """Return where each lane but the first starts."""
    columns = _columns(lines)
    shifts = {
        round(b.x - a.x, 1)
        for a, b in combinations(columns, 2)
        if a.look == b.look and b.x - a.x >= NARROWEST * a.look.size and a in columns[:FEWEST]
    }
    for shift in sorted(shifts):
        if (gutters := _gutters(columns, shift)) and not _keep_step(*parted(lines, gutters)[:2]):
            return gutters
    return []


def _look(item: Item) -> Look:
    return Look(round(item.style.size), item.kind in FIGURES or item.text[0].isdigit())


def _columns(lines: list[list[Item]]) -> list[Column]:
    edges: defaultdict[Look, list[tuple[float, Item]]] = defaultdict(list)
    for item in (item for line in lines for item in line):
        look = _look(item)
        edges[look].append((item.first.x1 if look.is_figure else item.first.x0, item))
    columns: list[Column] = []
    for look, own in edges.items():
        for x, item in sorted(own, key=lambda edge: edge[0]):
            if not columns or not _is_at(columns[-1], look, x):
                columns.append(Column(look, x, []))
            columns[-1].items.append(item)
    return sorted((c for c in columns if len(c.items) >= FEWEST), key=lambda column: column.x)


def _is_at(column: Column, look: Look, x: float) -> bool:
    return column.look == look and abs(column.x - x) <= ALIGNED * look.size


def _gutters(columns: list[Column], shift: float) -> list[float]:
    """Return where each further lane starts, if the columns repeat at this distance."""
    pairs = [(a, b) for a, b in combinations(columns, 2) if _is_at(b, a.look, a.x + shift)]
    paired = [column for column in columns if any(column in pair for pair in pairs)]
    if len(paired) < FEWEST:
        return []
    box = around(item.first for column in paired for item in column.items)
    beside = [
        c._replace(items=[i for i in c.items if box.y0 <= i.first.baseline <= box.y1])
        for c in columns
    ]
    if _count(paired) < REPEATED * _count(beside):
        return []
    start = min(
        *(item.first.x0 for a, _ in pairs for item in a.items),
        *(item.first.x0 - shift for _, b in pairs for item in b.items),
    )
    # A table has a column of labels at its left, which none of its other columns is like.
    if any(c.x < start and 2 * len(c.items) > len(paired[0].items) for c in beside):
        return []
    start -= paired[0].look.size
    return [start + n * shift for n in range(1, int((paired[-1].x - start) / shift) + 1)]


def _count(columns: list[Column]) -> int:
    return sum(len(column.items) for column in columns)


def parted(lines: list[list[Item]], gutters: list[float]) -> list[list[list[Item]]]:
    """Return the lines of each lane."""
    lanes: list[list[list[Item]]] = [[] for _ in range(len(gutters) + 1)]
    for line in lines:
        parts: defaultdict[int, list[Item]] = defaultdict(list)
        for item in line:
            middle = (item.first.x0 + item.first.x1) / 2
            parts[sum(x < middle for x in gutters)].append(item)
        for lane, part in parts.items():
            lanes[lane].append(part)
    return lanes


def _keep_step(left: list[list[Item]], right: list[list[Item]]) -> bool:
    """Tell whether the right lane's lines stand level with lines of the left one."""
    level = sum(
        any(
            abs(a[0].first.baseline - b[0].first.baseline) <= ALIGNED * b[0].style.size / 2
            and _look(a[0]) == _look(b[0])
            for a in left
        )
        for b in right
    )
    return level >= IN_STEP * len(right)
