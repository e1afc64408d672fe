"""Whether a draft is a table, or a chart, a list, a formula, a form or prose that lines up."""

import re
from itertools import pairwise
from statistics import median

from lixtopdf.layout.page import Page
from lixtopdf.spatial.box import Box
from lixtopdf.understand.tables.draft import Draft, Slot
from lixtopdf.understand.tables.headings import FULL_RULE
from lixtopdf.understand.tables.lanes import is_prose
from lixtopdf.understand.tables.pieces import Piece
from lixtopdf.understand.vocabulary import BULLET, DASH, ENUMERATOR, NOTE_MARK, SECTION_NUMBER

FRAMED_DENSITY = 0.2  # of the slots: a ruled table may be a sparse matrix of ticks
OPEN_DENSITY = 0.45  # of the slots: without rules, only text shows the grid
ALIGNED_SHARE = 0.7  # of the cells: those that must line up with their column
ALIGNED = 0.6  # font sizes: a digit more or a mark does not break the alignment
DRAWN_SHARE = 0.15  # of the area: more under curves or pictures makes a figure
MARK_SIZE = 2.5  # font sizes: a smaller drawing is a tick, a flag or a logo in a cell
AXIS_TICKS = 4  # numbers in even steps that make an axis

_MATHS = re.compile(r"[=∑∏∫√∂∈≡≈⎛-⎭\U0001d400-\U0001d7ff]")
_CODE = re.compile(r"[{};]$|^(?://|#|/\*)|\w\(.*\)|:=|==|</?\w+")
_TICK = re.compile(r"[$€£]?([-−–]?\d[\d ,]*(?:\.\d+)?) ?%?")
_PAGE = re.compile(r"(?:[A-Z]?\d{0,2}[-–])?\d{1,4}|[ivxlc]+")


def is_table(draft: Draft, page: Page, box: Box, caption: str | None, framed: bool) -> bool:
    """Weigh a draft. `caption` is the kind of the caption next to it, if there is one."""
    rows: dict[int, list[Slot]] = {}
    columns: dict[int, list[Slot]] = {}
    for slot in draft.slots:
        rows.setdefault(slot.top, []).append(slot)
        if slot.top >= draft.heading_rows and slot.first == slot.last:
            columns.setdefault(slot.first, []).append(slot)
    full = sum(len(row) > 1 for row in rows.values())
    if full < 2 or len(columns) < 2:
        return False
    body = [columns[index] for index in sorted(columns)]
    area = sum((s.bottom - s.top + 1) * (s.last - s.first + 1) for s in draft.slots)
    density = area / (len(rows) * len({slot.first for slot in draft.slots}))
    captioned = caption == "table"
    if not captioned and _is_drawing(draft, page, box, body, density):
        return False
    if framed:
        return density >= FRAMED_DENSITY and (captioned or not _is_layout(draft, body))
    if _aligned_share(body) < ALIGNED_SHARE:
        return False
    if captioned:
        return True
    ruled = _has_heading_rule(draft, box)
    numeric = [column for column in body[1:] if _mostly(column, "value")]
    if full < 3 and not (ruled and numeric and len(body) > 2):
        return False
    if density < OPEN_DENSITY and not (ruled and numeric):
        return False
    if _is_list(body) or _is_contents(body) or _is_notation(draft):
        return False
    if caption == "figure" and not ruled:
        return False
    if len(numeric) > 1:
        return True
    wordy = [column for column in body if _mostly(column, "prose")]
    if len(body) == 2 or len(wordy) + 1 >= len(body):
        headed = ruled or _has_marked_heading(draft)
        if numeric:
            return headed or not _mostly(body[0], "label")
        return headed and not _mostly(body[0], "label") and (ruled or not wordy)
    if sum(_mostly(column, "label") for column in body) * 2 >= len(body) - 1:
        return ruled and not any(slot.pieces[-1].text.endswith(":") for slot in rows[min(rows)])
    return bool(numeric) or ruled or _has_marked_heading(draft) or (full > 3 and not wordy)


def _mostly(column: list[Slot], kind: str) -> bool:
    if kind == "value":
        count = sum(
            s.pieces[0].value or (s.pieces[0].text[0].isdigit() and len(s.pieces[0].words) < 3)
            for s in column
        )
    elif kind == "prose":
        count = sum(is_prose(slot.pieces[0]) for slot in column)
    else:
        count = sum(
            slot.pieces[-1].text.endswith((":", "：")) or slot.pieces[0].text.startswith(":")
            for slot in column
        )
    return 2 * count > len(column)


def _has_heading_rule(draft: Draft, box: Box) -> bool:
    if not draft.heading or max(len(strip.pieces) for strip in draft.heading) < 2:
        return False
    low, high = draft.heading[-1].middle, draft.body[0].middle
    return draft.mesh.across.cover(low, high, box.x0, box.x1) > FULL_RULE


def _has_marked_heading(draft: Draft) -> bool:
    heading = [piece for strip in draft.heading for piece in strip.pieces]
    body = [piece for strip in draft.body for piece in strip.pieces]
    return (
        len(heading) > 1
        and len(draft.heading[0].pieces) > 1
        and all(piece.style.bold and not is_prose(piece) for piece in heading)
        and 2 * sum(piece.style.bold for piece in body) < len(body)
    )


def _aligned_share(body: list[list[Slot]]) -> float:
    aligned = total = 0
    for column in body:
        pieces = [slot.pieces[0] for slot in column]
        slack = ALIGNED * pieces[0].size
        best = 0
        for places in (
            [p.x1 for p in pieces],
            [p.x0 for p in pieces],
            [(p.x0 + p.x1) / 2 for p in pieces],
        ):
            middle = sorted(places)[len(places) // 2]
            # The first column is indented by level, and numbers hang on their decimal points.
            reach = slack * (4 if column is body[0] else 2 if pieces[0].value else 1)
            best = max(best, sum(abs(place - middle) <= reach for place in places))
            if best == len(pieces):
                break
        aligned, total = aligned + best, total + len(pieces)
    return aligned / total


def _is_drawing(draft: Draft, page: Page, box: Box, body: list[list[Slot]], density: float) -> bool:
    size = draft.body[0].size
    drawn = 0.0
    for shape in (*page.curves, *page.pictures):
        width = min(shape.x1, box.x1) - max(shape.x0, box.x0)
        height = min(shape.y1, box.y1) - max(shape.y0, box.y0)
        behind = width >= box.width - size
        if min(width, height) > 0 and max(width, height) > MARK_SIZE * size and not behind:
            drawn += width * height
    if drawn > DRAWN_SHARE * box.width * box.height and density < 0.9:
        return True
    axes = [column for column in (body[0], body[-1]) if _is_axis([s.pieces[0] for s in column])]
    others = sum(len(column) for column in body if not any(column is axis for axis in axes))
    return bool(axes) and (density < 0.75 or others < len(axes[0]) / 2)


def _is_axis(pieces: list[Piece]) -> bool:
    """Say whether numbers fall in even steps down a column, evenly spaced, as ticks do."""
    ticks = [
        (float(re.sub("[ ,]", "", re.sub("[−–]", "-", found[1]))), piece.y1)
        for piece in pieces
        if (found := _TICK.fullmatch(piece.text))
    ]
    if len(ticks) < AXIS_TICKS:
        return False
    steps = [(a - b, low - high) for (a, high), (b, low) in pairwise(ticks)]
    fall, pitch = median(step for step, _ in steps), median(step for _, step in steps)
    even = sum(abs(a - fall) < abs(fall) / 100 and abs(b - pitch) < pitch / 10 for a, b in steps)
    return fall > 0 and even >= AXIS_TICKS - 1 and 2 * even > len(steps)


def _is_layout(draft: Draft, body: list[list[Slot]]) -> bool:
    """Say whether rules only part columns of prose."""
    pieces = [piece for strip in draft.body for piece in strip.pieces]
    inner = draft.mesh.across.between(draft.body[0].middle, draft.body[-1].middle)
    return (
        len(inner) < 2
        and not _has_marked_heading(draft)
        and (2 * sum(map(is_prose, pieces)) > len(pieces))
    )


def _is_marker(text: str) -> bool:
    patterns = (BULLET, DASH, ENUMERATOR, NOTE_MARK)
    return (
        any(p.fullmatch(text) for p in patterns)
        or bool(SECTION_NUMBER.fullmatch(text + " ", 0, len(text) + 1))
        or len(text) <= 2
        or bool(re.fullmatch(r"[A-Z]?[\d.]{1,8}", text))
    )


def _is_list(body: list[list[Slot]]) -> bool:
    """Say whether the columns are markers and their items, or items that start with bullets."""
    markers = [
        2 * sum(_is_marker(slot.pieces[0].text) for slot in column) > len(column) for column in body
    ]
    if all(
        markers[index] if index % 2 == 0 else not _mostly(column, "value")
        for index, column in enumerate(body)
    ) and len(body) in (2, 4):
        return True
    if len(body) == 3 and markers[:2] == [True, True] and _mostly(body[2], "prose"):
        return True
    slots = [slot for column in body for slot in column]
    return 2 * sum(
        bool(BULLET.match(s.pieces[0].text)) and len(s.pieces[0].text) > 2 for s in slots
    ) > len(slots)


def _is_contents(body: list[list[Slot]]) -> bool:
    """Say whether titles lead to page numbers that never fall."""
    if len(body) > 3 or _mostly(body[-2], "value"):
        return False
    texts = [slot.pieces[-1].text for slot in body[-1]]
    if sum(bool(_PAGE.fullmatch(text)) for text in texts) < 0.8 * len(texts):
        return False
    numbers = [[int(n) for n in re.findall(r"\d+", text)] for text in texts]
    rising = sum(a <= b for a, b in pairwise(numbers))
    return rising >= 0.9 * (len(numbers) - 1) and numbers[0] != numbers[-1]


def _is_notation(draft: Draft) -> bool:
    """Say whether the text is mathematics or a program."""
    strips = draft.heading + draft.body
    maths = sum(any(_MATHS.search(piece.text) for piece in strip.pieces) for strip in strips)
    if 5 * maths > 2 * len(strips):
        return True
    if not strips[0].pieces[0].style.mono:
        return False
    return 2 * sum(any(_CODE.search(p.text) for p in s.pieces) for s in strips) > len(strips)
