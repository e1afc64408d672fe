"""Where a table's heading ends, and the tree of cells that it holds."""

import re
from itertools import combinations, pairwise, takewhile

from lixtopdf.understand.tables.columns import Columns, part_run, place
from lixtopdf.understand.tables.draft import Slot
from lixtopdf.understand.tables.pieces import Piece, Strip, is_number
from lixtopdf.understand.tables.rows import runs_on
from lixtopdf.understand.tables.rules import Mesh, Rule, Rules

MOST_LINES = 12  # in a heading: three levels, each wrapped in narrow columns
UNRULED_LINES = 8  # in a heading that no rule closes
FULL_RULE = 0.6  # of the table's width: a rule may be broken at every gutter
CENTRED = 1.0  # font sizes between the centres of a heading and of the columns that it spans

_PERIOD = re.compile(r"\D{0,2}(?:1[89]|20)\d\d(?:[-–/]\d{2,4})?\D{0,3}|\(\d{1,2}\)|\W*0{3}s?\W*")
_DIGITS = re.compile(r"\d+(?:[, ]\d{3})*")


def holds_data(strip: Strip) -> bool:
    """Say whether a line has numbers beside its first piece, other than years or column numbers."""
    return any(is_number(piece) and not is_period(piece) for piece in strip.pieces[1:])


def is_period(piece: Piece) -> bool:
    return _PERIOD.fullmatch(piece.text) is not None


def count_heading(strips: list[Strip], across: Rules) -> int:
    """Return how many of the strips are the heading."""
    top = strips[: MOST_LINES + 1]
    data = [index for index, strip in enumerate(top) if holds_data(strip)]
    # Numbers may be headings, but not if a later line of numbers is just like them.
    body = next((a for a, b in combinations(data, 2) if _alike(top[a], top[b])), len(top))
    if body == 0:
        return 0
    left, right = min(s.x0 for s in strips), max(s.x1 for s in strips)
    stub = min((strip.pieces[0] for strip in strips), key=lambda piece: piece.x0)
    cuts = [
        index
        for index, (above, below) in enumerate(pairwise(top[: body + 1]), 1)
        if across.cover(above.middle, below.middle, stub.x0, stub.x1) > 0
        and across.cover(above.middle, below.middle, left, right) > FULL_RULE
    ]
    count = 0
    if cuts:
        labelled = sum(index < cuts[0] and top[index].x0 < stub.x1 for index in data)
        if labelled < 2 and (data or 2 * cuts[0] <= len(strips) + 2):
            count = _last_level(top, cuts, data)
            if any(len(strip.pieces) > 1 for strip in top[:count]):
                return count
    # No rule closes the heading, or only a title stands above the rule.
    rest, first = top[count:], next((index for index in data if index >= count), 0) - count
    lines = _emphasised(rest)
    if 0 < first <= UNRULED_LINES and not _text_rows(rest[:first], stub):
        lines = first
    lone = lines
    while lone > 1 and len(rest[lone - 1].pieces) == 1:
        lone -= 1
    lines = next((i for i in range(lone, lines) if _is_label(rest[i], rest[i - 1], stub)), lines)
    if not lines and not count:
        lines = 1 + sum(1 for _ in takewhile(_wraps, pairwise(rest[:UNRULED_LINES])))
    return min(count + lines, len(strips) - 1)


def _text_rows(lines: list[Strip], stub: Piece) -> bool:
    """Say whether several lines start with a label: all but one are rows without numbers."""
    labels = [strip.pieces[0] for strip in lines if len(strip.pieces) > 1 and strip.x0 < stub.x1]
    return sum(label.text[0].isupper() or label.value for label in labels) > 1


def _is_label(strip: Strip, above: Strip, stub: Piece) -> bool:
    """Say whether a lone piece opens the body, and is not a further line of a heading."""
    piece, upper = strip.pieces[0], above.pieces[0]
    if above.pieces[-1].style.bold and not piece.style.bold and piece.text[0].isupper():
        return True
    if strip.x0 < stub.x1:
        return not (above.x0 < stub.x1 and upper.style is piece.style and runs_on(upper, piece))
    return (
        len(above.pieces) > 2 and sum(p.x0 < piece.x1 and piece.x0 < p.x1 for p in above.pieces) > 1
    )


def _wraps(pair: tuple[Strip, Strip]) -> bool:
    above, below = pair
    worded = any(p.text[0].islower() or p.text[0] == "(" for p in below.pieces)
    return worded and below.x0 > above.pieces[0].x1 and above.pieces[0].text[0].isupper()


def _alike(first: Strip, second: Strip) -> bool:
    """Say whether two lines are set alike and have numbers of the same forms in the same places."""
    numbers = [piece for piece in first.pieces[1:] if is_number(piece)]
    whole = [int(piece.text) for piece in numbers if piece.text.isdecimal() and len(piece.text) < 9]
    if len(whole) == len(numbers) > 1 and all(a < b for a, b in pairwise(whole)):
        return False  # grades, ages or doses
    if first.x0 > second.pieces[0].x1 or first.pieces[0].value != second.pieces[0].value:
        return False
    same = sum(
        a.style is b.style and _shape(a) == _shape(b)
        for a in numbers
        for b in second.pieces
        if a.x0 < b.x1 and b.x0 < a.x1
    )
    return 2 * same > len(numbers)


def _shape(piece: Piece) -> str:
    return _DIGITS.sub("0", piece.text).lstrip("-−–+")


def _last_level(top: list[Strip], cuts: list[int], data: list[int]) -> int:
    """Follow the rules down for as long as each band divides the columns further."""
    count = cuts[0]
    for cut in cuts[1:]:
        above, band = top[:count], top[count:cut]
        widest = max(len(strip.pieces) for strip in above)
        stub_end = min(strip.pieces[0].x1 for strip in top[cut:])
        corner = widest > 1 and min(strip.x0 for strip in above) > stub_end
        labelled = min(strip.x0 for strip in band) < stub_end
        finer = max(len(strip.pieces) for strip in band) > widest + corner
        plainer = widest > 1 and _emphasised([above[-1], band[0]]) == 1 and not data
        if any(count <= index < cut for index in data) or (labelled and (plainer or not finer)):
            break
        count = cut
    return count


def _emphasised(top: list[Strip]) -> int:
    """Count the opening lines that are bold where the body is not."""
    for index, strip in enumerate(top[: UNRULED_LINES + 1]):
        if not all(piece.style.bold for piece in strip.pieces) or (index and holds_data(strip)):
            return index
    return 0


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
