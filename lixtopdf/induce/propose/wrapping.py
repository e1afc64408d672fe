"""Joins to a value the lines that it wraps onto."""

import re
from bisect import bisect_left
from itertools import pairwise

from lixtopdf.induce.propose.items import FIGURES, Item, aligned
from lixtopdf.induce.sample import stacked
from lixtopdf.layout.page import Page
from lixtopdf.layout.text import Phrase

PROSE = 40
"""Characters. A full line this long runs on, even with nothing beside it."""
TITLE = 1.4
"""Text this many times the usual size is set line by line, and not wrapped."""
_FILLER = re.compile(r"(?![!<>*†‡?✓✗]{1,2}$)[\W_]*")  # rules and bullets, but not flags


def wrapped(page: Page, rows: list[list[Item]]) -> list[list[Item]]:
    """Join to each item the lines that carry it on."""
    row_of = {item: row for row in rows for item in row}
    ending = {item.first.words[-1]: item for item in row_of}
    starting = {item.first.words[0]: item for item in row_of}
    joined: set[Item] = set()
    for block in page.blocks:
        for upper, lower in pairwise(block.phrases):
            head, tail = ending.get(upper.words[-1]), starting.get(lower.words[0])
            if not head or not tail or head.is_label or tail.is_label:
                continue
            room = block.x1 - upper.x1 - (lower.words[0].x1 - lower.words[0].x0)
            is_full = len(upper.text) >= PROSE and room < upper.style.size
            if _carries_on(page, row_of[head], head, row_of[tail], tail, is_full):
                head.lines.append(tail.first)
                ending[tail.first.words[-1]] = head
                joined.add(tail)
                _lift_figures(row_of[head], head, row_of[tail], tail)
    kept = ([i for i in row if i not in joined and not _FILLER.fullmatch(i.text)] for row in rows)
    return [row for row in kept if row]


def _lift_figures(upper: list[Item], head: Item, lower: list[Item], tail: Item) -> None:
    """Figures that stand on the last line of a wrapped text belong to the row that it starts."""
    if lower[0] is tail and _ends_row(upper, head, lower):
        upper += lower[1:]
        del lower[1:]


def _ends_row(upper: list[Item], head: Item, lower: list[Item]) -> bool:
    """Tell whether a row stops at a text, and the next line has only figures to the right of it."""
    rest = (item for item in lower[1:] if not _FILLER.fullmatch(item.text))
    stops = head is upper[-1] and len(upper) > 1
    return stops and all(item.kind in FIGURES and item.first.x0 > head.first.x1 for item in rest)


def _carries_on(
    page: Page, upper: list[Item], head: Item, lower: list[Item], tail: Item, is_full: bool
) -> bool:
    if head.kind in FIGURES or (tail.kind in FIGURES and len(lower) > 1):
        return False
    if len(upper) == 1 + bool(head.label) or head.style.size > TITLE * page.body_size:
        return is_full and len(lower) == 1
    beneath = [next((b for b in lower if stacked(a.first, b.first)), None) for a in upper]
    pairs = [(a, b) for a, b in zip(upper, beneath, strict=True) if a is not head]
    if any(b and b.kind in FIGURES and b.kind == a.kind for a, b in pairs):
        return False  # the lower line is a row of its own
    if _share_a_cell(page, head.lines[-1], tail.first):
        return True
    # A wrapped line has nothing under the start of its row, and no figures of its own.
    has_figures = any(b.kind in FIGURES and b is not tail for b in lower)
    has_figures &= not _ends_row(upper, head, lower)
    indent = tail.first.x0 - head.first.x0
    return (
        pairs[0][1] is None
        and (is_full or not (tail.kind == "code" and len(lower) > 1))
        and not (has_figures and head in (upper[0], upper[-1]))
        and (aligned(head.first, tail.first) or 0 < indent < 2 * head.style.size or is_full)
    )


def _share_a_cell(page: Page, upper: Phrase, lower: Phrase) -> bool:
    """Tell whether rulings close the lines in so tightly that they are one cell's text."""
    rulings, reach = page.horizontals, 2 * upper.style.size
    above = rulings[bisect_left(rulings, upper.y0 - reach, key=lambda r: r.y0) :]
    levels = [r.y0 for r in above if r.y0 <= lower.y1 + reach and stacked(r, upper)]
    return bool(page.verticals and levels) and levels[0] < upper.y1 and levels[-1] > lower.y0
