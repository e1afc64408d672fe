"""Reads a page as rows of the values that a reader would point at."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from lixtopdf.induce.propose.items import FIGURES, Item, aligned, items_in
from lixtopdf.induce.propose.lanes import gutters_of, parted
from lixtopdf.induce.propose.wrapping import wrapped
from lixtopdf.induce.sample import stacked
from lixtopdf.layout.page import Page
from lixtopdf.layout.text import Line, Phrase

NEARBY = 8.0
"""Font sizes above and below in which a gap must recur to part two columns."""
STACK_PITCH = 1.9
"""Font sizes between the baselines of a heading's lines, or of a label and the value under it."""
ROW_SLACK = 0.45
"""Font sizes by which the baselines of the cells of one row may differ."""


@dataclass(frozen=True, slots=True)
class Survey:
    rows: list[list[Item]]
    """From top to bottom, and lane after lane."""
    items: list[Item]
    gutters: list[float]
    """Where each lane but the first starts."""
    listed: dict[Item, bool] = field(default_factory=dict)
    """For the first item of each row that was asked about, whether the row is one of a list."""


_surveys: WeakKeyDictionary[Page, Survey] = WeakKeyDictionary()


def survey(page: Page) -> Survey:
    if page not in _surveys:
        lines = _lines(page)
        gutters = gutters_of(lines)
        rows = wrapped(page, [row for lane in parted(lines, gutters) for row in _rows(lane)])
        for row in rows:
            for item in row:
                item.row = row
        _surveys[page] = Survey(rows, [item for row in rows for item in row], gutters)
    return _surveys[page]


def just_above(page: Page, item: Item, pitch: float = STACK_PITCH) -> Item | None:
    reach = pitch * item.style.size
    above = (
        other
        for other in survey(page).items
        if item.style.size / 2 < item.first.baseline - other.lines[-1].baseline <= reach
        and stacked(other.first, item.first)
    )
    return max(above, key=lambda other: other.lines[-1].baseline, default=None)


def _lines(page: Page) -> list[list[Item]]:
    near = {
        line: [
            o for o in page.lines if abs(o.baseline - line.baseline) <= NEARBY * (line.y1 - line.y0)
        ]
        for line in page.lines
    }
    items = {
        p: list(items_in(p, near[line])) for line in near for p in line.phrases if not p.leader
    }
    for line in near:
        labelled = [p for p in line.phrases if any(item.is_label for item in items.get(p, ()))]
        if len(labelled) == 1 and _is_cell(labelled[0], line, items):
            items[labelled[0]] = list(items_in(labelled[0], near[line], labels=False))
    lines = ([item for p in line.phrases for item in items.get(p, ())] for line in near)
    return list(filter(None, lines))


def _is_cell(phrase: Phrase, line: Line, items: Mapping[Phrase, list[Item]]) -> bool:
    """Tell whether a text with a colon stands inside a row, in a column of texts that have none."""
    if phrase not in line.phrases[1:-1] or any(i.style != phrase.style for i in items[phrase]):
        return False
    column = [own for p, own in items.items() if p.style == phrase.style and aligned(p, phrase)]
    plain = sum(not own[0].is_label for own in column)
    return all(item.kind not in FIGURES for item in items[phrase]) and 2 * plain > len(column) > 2


def _rows(lines: list[list[Item]]) -> list[list[Item]]:
    rows: list[list[Item]] = []
    for items in lines:
        if rows and _is_one_row(rows[-1], items):
            rows[-1] = sorted(rows[-1] + items, key=lambda item: item.first.x0)
        else:
            rows.append(items)
    return rows


def _is_one_row(upper: list[Item], lower: list[Item]) -> bool:
    drop = lower[0].first.baseline - upper[0].first.baseline
    return drop <= ROW_SLACK * lower[0].style.size and not any(
        stacked(a.first, b.first) for a in upper for b in lower
    )
