"""Vertical rulings as the walls between a table's columns."""

from bisect import bisect_right
from dataclasses import replace
from itertools import pairwise

from lixtopdf.extract.frames import Frame, Slot
from lixtopdf.extract.sheets import Sheet
from lixtopdf.layout.text import Word
from lixtopdf.spatial.box import Box

# In font sizes: rulings that are nearer than this are one double line.
_DOUBLE = 0.6
# In lines: how far under the headings a row is looked for. Titles there span the columns.
_DEPTH = 6
# In heights of the known headings: how far above and below them their cells may reach.
_PADDING = 4


def walls_under(sheet: Sheet, top: float, em: float) -> list[float]:
    """Return, from left to right, the rulings of the fullest row at the head of a table."""
    lines = sheet.between(top - em, sheet.page.height)[:_DEPTH]
    rows = (walls_at(sheet, line.baseline - em / 4, em) for line in lines[::-1])
    return max(rows, key=len, default=[])


def walls_at(sheet: Sheet, y: float, em: float) -> list[float]:
    xs = [ruling.x0 for ruling in sheet.page.verticals if ruling.y0 <= y <= ruling.y1]
    return xs[:1] + [right for left, right in pairwise(xs) if right - left > _DOUBLE * em]


def with_lanes_parted(walls: list[float], lanes: list[Box], em: float) -> list[float]:
    """Add a wall before each band of headings that no ruling parts from the one on its left."""
    pairs = pairwise(sorted(lanes)) if walls else ()
    gaps = ((left.x1, right.x0) for left, right in pairs if left.x1 < right.x0)
    return sorted(
        [*walls, *(b - em / 2 for a, b in gaps if cell_at(walls, a) == cell_at(walls, b))]
    )


def cell_at(walls: list[float], x: float) -> int:
    """Return which of the spaces before, between and after the walls a place is in."""
    return bisect_right(walls, x)


def words_in_cell(sheet: Sheet, band: Box, walls: list[float], cell: int) -> list[Word]:
    """Return a cell's words in a band of headings, which reaches to rulings that are near."""
    reach = _PADDING * band.height
    over = band._replace(x0=walls[cell - 1] + 2, x1=walls[cell] - 2)
    above = sheet.rulings(band.y0 - reach, band.y0 + 1, over)
    below = sheet.rulings(band.y1 - 1, band.y1 + reach, over)
    lines = sheet.between(above[-1] if above else band.y0, below[0] if below else band.y1 + 1)
    words = [w for line in lines for w in line.words if cell_at(walls, (w.x0 + w.x1) / 2) == cell]
    # A value may share its heading's cell.
    return [word for word in words if word.style.bold == words[0].style.bold]


def walled(frame: Frame, walls: list[float], middles: dict[str, float]) -> Frame:
    """Return the frame with its columns between walls. Those in `middles` go by that place."""
    cells = [cell_at(walls, middles.get(slot.name, slot.middle)) for slot in frame.slots]
    if not walls or any(left > right for left, right in pairwise(cells)):
        return frame
    slots = [
        _seated(slot, walls, cell) if cells.count(cell) == 1 else slot
        for slot, cell in zip(frame.slots, cells, strict=True)
    ]
    empty = (cell for cell in range(cells[0], cells[-1]) if cell not in cells)
    slots += [Slot(f"?cell-{cell}", walls[cell - 1], walls[cell], "centre") for cell in empty]
    return replace(frame, slots=sorted(slots, key=lambda slot: slot.middle), walls=walls, bounds=[])


def _seated(slot: Slot, walls: list[float], cell: int) -> Slot:
    """Move a slot into its cell, and cut off what is then still outside."""
    left = walls[cell - 1] if cell else slot.x0
    right = walls[cell] if cell < len(walls) else slot.x1
    shift = max(left - slot.x0, 0.0) if slot.align == "left" else 0.0
    shift += min(right - slot.x1, 0.0) if slot.align == "right" else 0.0
    x0, x1 = max(slot.x0 + shift, left), min(slot.x1 + shift, right)
    return replace(slot, x0=x0, x1=x1) if x0 < x1 else replace(slot, x0=left, x1=right)
