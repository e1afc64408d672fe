"""The grid of cells that some text and rules form, once it is known to be one table."""

from itertools import pairwise, product
from statistics import median

from lixtopdf.spatial.box import Box, around
from lixtopdf.understand.tables.columns import ALIGNED, Columns, find_columns, place
from lixtopdf.understand.tables.draft import Draft, Slot
from lixtopdf.understand.tables.headcells import heading_slots
from lixtopdf.understand.tables.headings import count_heading
from lixtopdf.understand.tables.model import Cell
from lixtopdf.understand.tables.pieces import STRETCHED_SPACE, Piece, Strip
from lixtopdf.understand.tables.rows import Row, find_rows, runs_on
from lixtopdf.understand.tables.rules import Mesh, Rules

TALLEST_SPAN = 6  # rows: lines in a taller ruled box are a column without rules, not one cell
RULED_SHARE = 0.75  # of the pieces of a line: with as many ruled lanes, rules part the columns
TITLE_CENTRED = 2.0  # font sizes between the centres of a line and of the columns that it heads


def draft_table(strips: list[Strip], mesh: Mesh, columns: Columns | None = None) -> Draft:
    strips = [Strip(strip.pieces) for strip in strips]  # pieces get cut, and the draft may fail
    if columns is None and mesh.down.all:
        _close_spaces(strips, mesh.down)
    count = count_heading(strips, mesh.across)
    heading, body = strips[:count], strips[count:]
    columns = columns or find_columns(heading, body, mesh.down)
    if not columns:
        columns = Columns()
        columns.absorb(max((p for s in strips for p in s.pieces), key=lambda p: p.x1 - p.x0))
    slots, depth = heading_slots(heading, columns, mesh)
    place(body, columns, mesh.down)
    rows = find_rows(body, columns, mesh.across)
    by_row = [_row_slots(row, index) for index, row in enumerate(rows, depth)]
    _widen(by_row, rows, columns, mesh)
    _deepen(by_row, rows, columns, mesh)
    slots = _untangled(slots + [slot for row in by_row for slot in row])
    return Draft(heading, body, columns, mesh, slots, depth, depth + len(rows))


def _close_spaces(strips: list[Strip], posts: Rules) -> None:
    """Where rules part the columns, take a small gap between words without one for a space."""
    left, right = min(s.x0 for s in strips), max(s.x1 for s in strips)
    lanes = len({post.at for post in posts.between(left, right)}) + 1
    if lanes < RULED_SHARE * median(len(strip.pieces) for strip in strips):
        return
    for strip in strips:
        pieces = strip.pieces[:1]
        for piece in strip.pieces[1:]:
            before = pieces[-1]
            if (
                not (piece.value or before.value or piece.words[0].turn)
                and piece.x0 - before.x1 < STRETCHED_SPACE * piece.size
                and not posts.parts(before.x1 - piece.size, piece.x0 + piece.size, strip.middle)
                and any(post.start < strip.middle < post.end for post in posts.all)
            ):
                pieces[-1] = Piece([*before.words, *piece.words])
            else:
                pieces.append(piece)
        strip.pieces = pieces


def finish(draft: Draft, keep_columns: bool = False) -> tuple[tuple[Cell, ...], int]:
    """Return the cells, without the rows and columns that none needs, and the heading's rows."""
    slots = sorted(draft.slots, key=lambda slot: (slot.top, slot.first))
    rows = _renumber([(slot.top, slot.bottom) for slot in slots])
    given = [(index, index) for index in range(len(draft.columns))] if keep_columns else []
    columns = _renumber(given + [(slot.first, slot.last) for slot in slots])
    cells = []
    for slot in slots:
        row, column = rows[slot.top], columns[slot.first]
        spans = rows[slot.bottom + 1] - row, columns[slot.last + 1] - column
        if len(slot.pieces) == 1 and not slot.pieces[0].words[0].turn:
            p = slot.pieces[0]
            text, box, words = p.text, Box(p.x0, p.y0, p.x1, p.y1), tuple(p.words)
        else:
            pieces = _in_reading_order(slot.pieces)
            words = tuple(word for piece in pieces for word in piece.words)
            text, box = _text(pieces), around(words)
        cells.append(Cell(row, column, *spans, text, box, words))
    cells.sort(key=lambda cell: (cell.row, cell.column))
    return tuple(cells), rows[min(draft.heading_rows, len(rows) - 1)]


def _untangled(slots: list[Slot]) -> list[Slot]:
    """Take back the spans that reach into another cell. The smaller cell is the surer one."""
    spanning = [slot for slot in slots if slot.top < slot.bottom or slot.first < slot.last]
    if not spanning:
        return slots
    holders = {(s.top, s.first): s for s in slots if s.top == s.bottom and s.first == s.last}
    for slot in sorted(spanning, key=lambda s: (s.bottom - s.top + 1) * (s.last - s.first + 1)):
        places = list(product(range(slot.top, slot.bottom + 1), range(slot.first, slot.last + 1)))
        free = [place for place in places if place not in holders]
        if not free:
            holders[places[0]].pieces += slot.pieces
            slot.pieces = []
        elif len(free) < len(places):
            slot.top, slot.first = slot.bottom, slot.last = free[0]
            holders[free[0]] = slot
        else:
            holders.update(dict.fromkeys(places, slot))
    return [slot for slot in slots if slot.pieces]


def _renumber(spans: list[tuple[int, int]]) -> list[int]:
    """Keep as few lines of the grid as give every span one; return the count before each line."""
    kept = {first for first, last in spans if first == last}
    for first, last in sorted({span for span in spans if span[0] < span[1]}, key=lambda s: s[1]):
        if kept.isdisjoint(range(first, last + 1)):
            kept.add(last)
    before = [0]
    for index in range(max(last for _, last in spans) + 1):
        before.append(before[-1] + (index in kept))
    return before


def _in_reading_order(pieces: list[Piece]) -> list[Piece]:
    if all(piece.words[0].turn for piece in pieces):
        upwards = pieces[0].words[0].y0 >= pieces[0].words[-1].y0
        return sorted(pieces, key=lambda piece: piece.x0, reverse=not upwards)
    return pieces


def _text(pieces: list[Piece]) -> str:
    text = pieces[0].text
    for above, below in pairwise(pieces):
        broken = len(above.text) > 1 and above.text[-1] in "-–/" and above.text[-2] != " "
        unspaced = min(above.text[-1], below.text[0]) >= "\u3000" and above.text[-1] < "\uac00"
        wrapped = below.x0 < above.x1
        text += below.text if wrapped and (broken or unspaced) else " " + below.text
    return text


def _row_slots(row: Row, index: int) -> list[Slot]:
    """Gather a row's pieces into cells. Pieces that share a column share a cell."""
    pieces = row[0].pieces if len(row) == 1 else [p for strip in row for p in strip.pieces]
    order = {id(piece): rank for rank, piece in enumerate(pieces)} if len(row) > 1 else None
    if order:
        # A long line under several cells carries on the first of them.
        starts = {piece.first for piece in pieces if piece.first == piece.last}
        for piece in pieces:
            if (
                piece.first < piece.last
                and len(starts & set(range(piece.first, piece.last + 1))) > 1
            ):
                piece.last = piece.first
    slots: list[Slot] = []
    for piece in sorted(pieces, key=lambda piece: piece.first) if order else pieces:
        if slots and piece.first <= slots[-1].last:
            slots[-1].pieces.append(piece)
            slots[-1].last = max(slots[-1].last, piece.last)
        else:
            slots.append(Slot([piece], index, index, piece.first, piece.last))
    if order:
        for slot in slots:
            slot.pieces.sort(key=lambda piece: order[id(piece)])
    return slots


def _widen(by_row: list[list[Slot]], rows: list[Row], columns: Columns, mesh: Mesh) -> None:
    """Let a cell span the gutters whose rule stops at its row, or that it is centred over."""
    count = len(columns)
    posts = [
        mesh.down.between(columns.ends[i] - 1, columns.starts[i + 1] + 1) for i in range(count - 1)
    ]
    middles = [(row[0].y0 + row[-1].y1) / 2 for row in rows]
    short = [index for index, slots in enumerate(by_row) if len(slots) < count]
    if not short:
        return
    walls = [[any(p.start < y < p.end for p in gutter) for y in middles] for gutter in posts]
    ruled = [2 * sum(gutter) > len(rows) for gutter in walls]
    for index in short:
        slots = by_row[index]
        open_ = [ruled[i] and not walls[i][index] for i in range(count - 1)]
        for place_, slot in enumerate(slots):
            first, last = slot.first, slot.last
            while first > 0 and open_[first - 1]:
                first -= 1
            while last < count - 1 and open_[last]:
                last += 1
            low = slots[place_ - 1].last if place_ else -1
            high = slots[place_ + 1].first if place_ + 1 < len(slots) else count
            if low < first and last < high:
                slot.first, slot.last = first, last
        if len(slots) == 1 and slots[0].first > 0 and not any(ruled):
            piece = slots[0].pieces[0]
            off = abs((piece.x0 + piece.x1) / 2 - columns.middle(1, count - 1))
            if not piece.value and (off < TITLE_CENTRED * piece.size or piece.first < piece.last):
                slots[0].first, slots[0].last = 1, count - 1


def _deepen(by_row: list[list[Slot]], rows: list[Row], columns: Columns, mesh: Mesh) -> None:
    """Let a cell span the rows between which a rule runs in other columns but not in its own."""
    gaps = [
        mesh.across.between(above[-1].middle, below[0].middle) for above, below in pairwise(rows)
    ]
    if not mesh.down.all and 2 * sum(map(bool, gaps)) <= len(gaps):
        return
    for column in range(len(columns)):
        x = columns.middle(column, column)
        closed = [not gap or any(rule.start < x < rule.end for rule in gap) for gap in gaps]
        cuts = [0, *(i for i, shut in enumerate(closed, 1) if shut), len(rows)]
        for start, stop in pairwise(cuts):
            if stop - start > 1:
                _fill_box(by_row[start:stop], column, boxed=len(cuts) > 2)


def _fill_box(rows: list[list[Slot]], column: int, boxed: bool) -> None:
    """Make one cell of what a column holds in some rows, if it reads as one."""
    held = [(row, slot) for row in rows for slot in row if slot.first <= column <= slot.last]
    if not held or any((slot.first, slot.last) != (column, held[0][1].last) for _, slot in held):
        return
    whole = held[0][1]
    if any(
        s.first <= whole.last and s.last >= column and s.first != column for r in rows for s in r
    ):
        return
    if len(held) > 1:
        lines = [slot.pieces[0] for _, slot in held]
        level = all(
            any(
                abs(o.pieces[0].y1 - slot.pieces[0].y1) < ALIGNED * slot.pieces[0].size
                for o in row
                if o is not slot
            )
            for row, slot in held
        )
        wrapped = all(runs_on(*pair) for pair in pairwise(lines))
        small = boxed and len(rows) <= TALLEST_SPAN and len(held) < len(rows)
        if any(line.value for line in lines) or not (wrapped or small or (boxed and not level)):
            return
    top = min((slot.top for slot in rows[0]), default=whole.top)
    bottom = top + len(rows) - 1 if rows[0] else whole.bottom
    for row, slot in held[1:]:
        whole.pieces += slot.pieces
        row.remove(slot)
    whole.top, whole.bottom = min(top, whole.top), max(bottom, held[-1][1].bottom)
