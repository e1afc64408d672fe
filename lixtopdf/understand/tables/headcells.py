"""The tree of cells in a table's heading: which columns each spans, and on which level."""

from itertools import pairwise

from lixtopdf.understand.tables.columns import Columns, part_run, place
from lixtopdf.understand.tables.draft import Slot
from lixtopdf.understand.tables.pieces import Piece, Strip
from lixtopdf.understand.tables.rules import Mesh, Rule, Rules

CENTRED = 1.0  # font sizes between the centres of a heading and of the columns that it spans


def heading_slots(strips: list[Strip], columns: Columns, mesh: Mesh) -> tuple[list[Slot], int]:
    """Return the heading's cells and its number of rows."""
    if not strips:
        return [], 0
    for strip in strips:
        strip.pieces = [
            part
            for piece in strip.pieces
            for part in (
                [piece]
                if strip is not strips[-1] and len(strip.pieces) == 1
                else part_run(piece, columns, heading=True)
            )
        ]
    place(strips, columns, mesh.down)
    for strip in strips:
        _join_within_columns(strip)
    slots: list[Slot] = []
    for index in range(len(strips)):
        _spread(strips, index, columns, mesh)
        for piece in strips[index].pieces:
            _stack(piece, slots, mesh.across)
    depth = max(slot.top for slot in slots) + 1
    _stretch(slots, depth, columns, mesh.across)
    return slots, depth


def _join_within_columns(strip: Strip) -> None:
    pieces = strip.pieces[:1]
    for piece in strip.pieces[1:]:
        if piece.first <= pieces[-1].last:
            whole = Piece([*pieces[-1].words, *piece.words])
            whole.first, whole.last = pieces[-1].first, max(piece.last, pieces[-1].last)
            pieces[-1] = whole
        else:
            pieces.append(piece)
    strip.pieces = pieces


def _spread(strips: list[Strip], index: int, columns: Columns, mesh: Mesh) -> None:
    """Widen each piece of a line to the columns that it heads."""
    strip, lower = strips[index], [p for s in strips[index + 1 :] for p in s.pieces]
    pieces = strip.pieces
    periods = _periods(strip, strips[-1]) if lower else {}
    for place_, piece in enumerate(pieces):
        low = pieces[place_ - 1].last + 1 if place_ else 0
        high = pieces[place_ + 1].first - 1 if place_ + 1 < len(pieces) else len(columns) - 1
        span = (
            _walled(piece, strip, columns, mesh.down)
            or _underlined(piece, strip, lower, columns, mesh.across)
            or periods.get(place_)
        )
        if span is None and lower and _straddles(piece, columns):
            span = _centred(piece, max(low, min(1, piece.first)), high, columns)
        if span is not None and span[0] <= piece.last and span[1] >= piece.first:
            piece.first, piece.last = max(span[0], low), min(span[1], high)


def _covered(columns: Columns, x0: float, x1: float) -> tuple[int, int] | None:
    held = [i for i in range(len(columns)) if x0 <= columns.middle(i, i) <= x1]
    return (held[0], held[-1]) if held else None


def _walled(piece: Piece, strip: Strip, columns: Columns, down: Rules) -> tuple[int, int] | None:
    """Return the columns between the rules to a piece's left and right, if it is alone there."""
    y, x = (piece.y0 + piece.y1) / 2, (piece.x0 + piece.x1) / 2
    walls = [post.at for post in down.all if post.start < y < post.end]
    if not walls:
        return None
    x0 = max((at for at in walls if at < x), default=min(columns.starts[0], strip.x0))
    x1 = min((at for at in walls if at > x), default=max(columns.ends[-1], strip.x1))
    span = _covered(columns, x0, x1)
    if span is None or sum(x0 < (other.x0 + other.x1) / 2 < x1 for other in strip.pieces) > 1:
        return None
    gutters = [(columns.ends[i] - 1, columns.starts[i + 1] + 1) for i in range(*span)]
    if all(down.between(*gutter) for gutter in gutters):
        return span
    centred = abs(x - (x0 + x1) / 2) < 2 * CENTRED * piece.size
    return span if centred else None


def _underlined(
    piece: Piece, strip: Strip, lower: list[Piece], columns: Columns, across: Rules
) -> tuple[int, int] | None:
    """Return the columns of the rule that lies between a piece and the headings under it."""
    x = (piece.x0 + piece.x1) / 2
    below = [other for other in lower if other.first <= piece.last and other.last >= piece.first]
    if not below:
        return None
    rules: list[Rule] = across.between(strip.middle, (below[0].y0 + below[0].y1) / 2)
    for rule in rules:
        over = sum(rule.start < (p.x0 + p.x1) / 2 < rule.end for p in strip.pieces)
        if rule.start < x < rule.end and over == 1:
            return _covered(columns, rule.start, rule.end)
    return None


def _periods(strip: Strip, leaves: Strip) -> dict[int, tuple[int, int]]:
    """Match the pieces of a line to runs of the lowest headings that repeat."""
    texts = [piece.text for piece in leaves.pieces]
    for start, text in enumerate(texts):
        starts = [index for index, other in enumerate(texts) if other == text]
        period = starts[1] - start if len(starts) > 1 else 0
        if period < 2 or any(b - a != period for a, b in pairwise(starts)):
            continue
        spans = {}
        for index in starts:
            run = leaves.pieces[index : index + period]
            first, last = run[0].first, run[-1].last
            over = [i for i, p in enumerate(strip.pieces) if p.first <= last and p.last >= first]
            if len(over) != 1:
                return {}
            spans[over[0]] = (first, last)
        different = len({strip.pieces[i].text for i in spans}) == len(starts)
        return spans if different else {}
    return {}


def _straddles(piece: Piece, columns: Columns) -> bool:
    first, last = columns.under(piece.x0, piece.x1)
    return first != last


def _centred(piece: Piece, low: int, high: int, columns: Columns) -> tuple[int, int] | None:
    """Return the widest run of columns within bounds that a piece is centred over."""
    x = (piece.x0 + piece.x1) / 2
    spans = [
        (first, last)
        for first in range(low, piece.first + 1)
        for last in range(piece.last, high + 1)
        if abs(columns.middle(first, last) - x) < CENTRED * piece.size
    ]
    return max(spans, key=lambda span: span[1] - span[0], default=None)


def _stack(piece: Piece, slots: list[Slot], across: Rules) -> None:
    """Add a piece to the cell above it if it is that cell's next line, or else start a cell."""
    above = [slot for slot in slots if slot.first <= piece.last and slot.last >= piece.first]
    if above:
        slot = max(above, key=lambda slot: slot.top)
        line = slot.pieces[-1]
        x = (piece.x0 + piece.x1) / 2
        ruled = across.parts((line.y0 + line.y1) / 2, (piece.y0 + piece.y1) / 2, x)
        if not ruled and (slot.first, slot.last) == (piece.first, piece.last):
            slot.pieces.append(piece)
            return
    row = max((slot.top + 1 for slot in above), default=0)
    slots.append(Slot([piece], row, row, piece.first, piece.last))


def _stretch(slots: list[Slot], depth: int, columns: Columns, across: Rules) -> None:
    """Let each lowest heading reach the body, and start lower where a rule closes it above."""
    top = min(slot.pieces[0].y0 for slot in slots)
    for slot in slots:
        if any(o.top > slot.top and o.first <= slot.last and o.last >= slot.first for o in slots):
            continue
        slot.bottom = depth - 1
        line, x = slot.pieces[0], columns.middle(slot.first, slot.last)
        if slot.top == 0 and across.parts(top + line.size / 2, (line.y0 + line.y1) / 2, x):
            slot.top = depth - 1
