"""A table's columns, from its vertical rules and the white space that runs down its body."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from lixtopdf.understand.tables.pieces import WIDE_SPACE, Piece, Strip
from lixtopdf.understand.tables.rules import Rules

ALIGNED = 0.3  # font sizes: edges this close were set to the same tab stop
SPACE = 0.2  # font sizes: the narrowest space between words
NARROW = 1.0  # font sizes: a gutter that may be no more than spaces
OVERHANG = 0.5  # font sizes that text may stick out of its ruled column
UNRULED_LINES = 3  # lines that must show a gutter where the table rules its other gutters
CROSSING_SHARE = 0.25  # of the lines that show such a gutter: how many may cross it


@dataclass(slots=True)
class Column:
    """The stretch that a column's text takes up."""

    x0: float
    x1: float


class Columns:
    """Columns that do not overlap, left to right."""

    def __init__(self, columns: Sequence[Column] = ()) -> None:
        self.starts = [column.x0 for column in columns]
        self.ends = [column.x1 for column in columns]

    def __len__(self) -> int:
        return len(self.starts)

    def under(self, x0: float, x1: float) -> tuple[int, int]:
        """Return the first and last column that a stretch overlaps. In a gutter, last < first."""
        return bisect_right(self.ends, x0), bisect_left(self.starts, x1) - 1

    def absorb(self, piece: Piece) -> None:
        """Widen the piece's column or start a new one, unless the piece spans several."""
        first, last = self.under(piece.x0, piece.x1)
        if last < first:
            self.starts.insert(first, piece.x0)
            self.ends.insert(first, piece.x1)
        elif first == last:
            if piece.x0 < self.starts[first]:
                self.starts[first] = piece.x0
            if piece.x1 > self.ends[first]:
                self.ends[first] = piece.x1

    def merge(self, index: int) -> None:
        """Close the gutter to the right of a column."""
        del self.ends[index], self.starts[index + 1]

    def nearest(self, piece: Piece) -> int:
        return max(
            range(len(self)),
            key=lambda i: min(piece.x1, self.ends[i]) - max(piece.x0, self.starts[i]),
        )

    def middle(self, first: int, last: int) -> float:
        return (self.starts[first] + self.ends[last]) / 2


def find_columns(heading: list[Strip], body: list[Strip], posts: Rules) -> Columns:
    """Return the columns, and part the pieces in which two columns had run together."""
    strips = heading + body
    left, right = min(s.x0 for s in strips), max(s.x1 for s in strips)
    edges = sorted(
        {
            post.at
            for post in posts.between(left, right)
            if any(post.start < strip.middle < post.end for strip in strips)
        }
    )
    if not edges:
        columns = _from_white_space(body)
        _close_unused(columns, body, heading)
        _add_empty(columns, heading)
        _open_narrow(columns, body, heading)
        return columns
    lanes = list(zip(_deal(heading, edges), _deal(body, edges), strict=True))
    found = [_from_white_space(lines) for _, lines in lanes]
    for columns, (above, lines) in zip(found, lanes, strict=True):
        _close_unused(columns, lines, above)
    mostly_ruled = sum(map(len, found)) < 2 * sum(map(bool, found))
    joined = Columns()
    for columns, (above, lines) in zip(found, lanes, strict=True):
        if not lines:
            columns = _from_white_space(above[-1:])
        _close_weak(columns, lines, above, mostly_ruled)
        for x0, x1 in zip(columns.starts, columns.ends, strict=True):
            joined.starts.append(max([x0, *joined.ends[-1:]]))
            joined.ends.append(max(x1, joined.starts[-1]))
    _part_runs(body, joined)
    return joined


def place(strips: list[Strip], columns: Columns, posts: Rules) -> None:
    """Give each piece its first and last column."""
    for strip in strips:
        taken = -1
        for piece in strip.pieces:
            first, last = columns.under(piece.x0, piece.x1)
            if last < first:
                first = last = _beside(piece, last, columns, posts)
            elif first < last:
                slack = ALIGNED * piece.size
                first += first == taken or columns.ends[first] - piece.x0 < slack
                last -= first < last and piece.x1 - columns.starts[last] < slack
            piece.first, piece.last, taken = first, last, last
        for piece, following in pairwise(strip.pieces):
            if piece.first < piece.last == following.first == following.last:
                piece.last -= 1


def _beside(piece: Piece, before: int, columns: Columns, posts: Rules) -> int:
    """Choose between the two columns on either side of a piece that stands in a gutter."""
    if before < 0 or before + 1 == len(columns):
        return max(before, 0)
    y = (piece.y0 + piece.y1) / 2
    walled_left = posts.parts(columns.ends[before], piece.x0, y)
    if walled_left != posts.parts(piece.x1, columns.starts[before + 1], y):
        return before + walled_left
    return before + (piece.x0 - columns.ends[before] > columns.starts[before + 1] - piece.x1)


def _deal(strips: list[Strip], edges: list[float]) -> list[list[Strip]]:
    """Return what lies between each pair of edges. Pieces that cross an edge are left out."""
    lanes: list[list[Strip]] = [[] for _ in range(len(edges) + 1)]
    for strip in strips:
        last = -1
        for piece in strip.pieces:
            slack = min(OVERHANG * piece.size, (piece.x1 - piece.x0) / 2)
            lane = bisect_left(edges, piece.x0 + slack)
            if lane < len(edges) and edges[lane] < piece.x1 - slack:
                continue
            if lane == last:
                lanes[lane][-1] = Strip([*lanes[lane][-1].pieces, piece])
            else:
                lanes[lane].append(Strip([piece]))
            last = lane
    return lanes


def _from_white_space(strips: list[Strip]) -> Columns:
    """Project the fullest lines first, so that cells which span are known when they come."""
    fullest = sorted(strips, key=lambda strip: (-len(strip.pieces), strip.x1 - strip.x0))
    if not fullest:
        return Columns()
    if len(fullest[0].pieces) == 1:
        return Columns([Column(min(s.x0 for s in strips), max(s.x1 for s in strips))])
    columns = Columns()
    for strip in fullest:
        for piece in strip.pieces:
            # A line with one piece may be a title in the middle of the table.
            if len(strip.pieces) > 1 or piece.x0 < columns.ends[0]:
                columns.absorb(piece)
    _part_runs(strips, columns)
    for _ in range(len(columns) - 1):
        shown, crossed = _votes(columns, [s for s in strips if len(s.pieces) > 1])
        for strip in strips:
            first, last = columns.under(strip.x0, strip.x1)
            if len(strip.pieces) == 1:
                crossed.update(i for i in range(first, last) if shown[i] < 2)
        for index in list(crossed):
            if columns.starts[index + 1] - columns.ends[index] < NARROW * fullest[0].size:
                crossed[index] *= 2  # spaces in a column of text line up by chance
        outvoted = [index for index, count in crossed.items() if count > shown[index]]
        if not outvoted:
            break
        # Closing one gutter changes the votes on its neighbours, so those wait for the next round.
        closing: set[int] = set()
        for index in sorted(outvoted, key=lambda i: shown[i] - crossed[i]):
            if closing.isdisjoint((index - 1, index + 1)):
                closing.add(index)
        for index in sorted(closing, reverse=True):
            columns.merge(index)
        for strip in fullest:
            for piece in strip.pieces:
                if len(strip.pieces) > 1:
                    columns.absorb(piece)
    return columns


def _votes(columns: Columns, strips: list[Strip]) -> tuple[Counter[int], Counter[int]]:
    """Count, for each gutter, the lines with text on both its sides and those that cross it."""
    shown: list[int] = []
    crossed: list[int] = []
    for strip in strips:
        before = -2
        for piece in strip.pieces:
            first, last = columns.under(piece.x0, piece.x1)
            if first == before + 1:
                shown.append(before)
            if first < last:
                crossed += range(first, last)
            before = last
    return Counter(shown), Counter(crossed)


def _close_unused(columns: Columns, body: list[Strip], heading: list[Strip]) -> None:
    """Join neighbours that no line uses both of: they are one column, indented or centred."""
    while len(columns) > 1:
        shown, _ = _votes(columns, body)
        unused = [i for i in range(len(columns) - 1) if not shown[i]]
        if not unused:
            return
        headed = {
            i
            for strip in heading
            for pair in pairwise(strip.pieces)
            if columns.nearest(pair[1]) - (i := columns.nearest(pair[0])) == 1
        }
        spans = [columns.under(piece.x0, piece.x1) for strip in heading for piece in strip.pieces]
        titled = {first for first, last in spans if first == last}
        unused = [i for i in unused if i not in headed and not {i, i + 1} <= titled]
        if not unused:
            return
        columns.merge(min(unused, key=lambda i: columns.starts[i + 1] - columns.ends[i]))


def _close_weak(columns: Columns, body: list[Strip], heading: list[Strip], ruled: bool) -> None:
    """Between two rules, keep only the gutters that the text insists on."""
    if len(columns) < 2:
        return
    shown, crossed = _votes(columns, body)
    parted = any(len(strip.pieces) > 1 for strip in heading)
    pairs = [pair for strip in body for pair in pairwise(strip.pieces)]
    numbers = sum(a.value and b.value and b.text[0] not in "([±" for a, b in pairs)
    # Under one heading, a marker and its text are one cell, and so are a number and its error.
    amounts = not heading or 2 * sum(b.value for _, b in pairs) > len(pairs)
    wanted = parted or 2 * numbers > max(len(pairs), len(body)) or (amounts and not ruled)
    least = max(1, min(UNRULED_LINES, len(body))) if parted else UNRULED_LINES
    for index in reversed(range(len(columns) - 1)):
        if not wanted or shown[index] < least or crossed[index] > CROSSING_SHARE * shown[index]:
            columns.merge(index)


def _add_empty(columns: Columns, heading: list[Strip]) -> None:
    """Add the columns that have a heading and nothing under it."""
    for strip in heading[-1:]:
        spans = [columns.under(piece.x0, piece.x1) for piece in strip.pieces]
        used = {i for first, last in spans for i in range(first, last + 1)} | {-1, len(columns)}
        for piece, (first, last) in zip(strip.pieces, spans, strict=True):
            if last < first and first in used and last in used:
                columns.absorb(piece)


def _open_narrow(columns: Columns, body: list[Strip], heading: list[Strip]) -> None:
    """Open the gutters that are one space wide: all rows start a word there, under a heading."""
    if not heading or len(columns) < 2:
        return
    held: list[list[Piece]] = [[] for _ in range(len(columns))]
    for strip in body:
        for piece in strip.pieces:
            if len(piece.words) > 1 and len(strip.pieces) > 1:
                first, last = columns.under(piece.x0, piece.x1)
                if first == last:
                    held[first].append(piece)
    count = len(columns)
    for index in reversed(range(count)):
        if len(held[index]) >= max(UNRULED_LINES, len(body) / 3):
            start, end = columns.starts[index], columns.ends[index]
            titles = [p for p in heading[-1].pieces if p.x0 < end and p.x1 > start]
            for x0, x1 in reversed(_narrow_gutters(held[index], titles)):
                columns.starts.insert(index + 1, x1)
                columns.ends.insert(index, x0)
    if len(columns) > count:
        _part_runs(body, columns)


def _narrow_gutters(pieces: list[Piece], titles: list[Piece]) -> list[tuple[float, float]]:
    if len(titles) < 2 and not (titles and titles[0].style.mono):
        return []
    filled = Columns()
    for word in sorted((w for piece in pieces for w in piece.words), key=lambda w: w.x0):
        if filled.ends and word.x0 - filled.ends[-1] < SPACE * word.style.size:
            filled.ends[-1] = max(filled.ends[-1], word.x1)
        else:
            filled.starts.append(word.x0)
            filled.ends.append(word.x1)
    slack = ALIGNED * pieces[0].size
    gutters = []
    for index in range(1, len(filled)):
        x0, x1, end = filled.ends[index - 1], filled.starts[index], filled.ends[index]
        words = {w.text for piece in pieces for w in piece.words if x1 <= w.x0 < end}
        apart = any(
            a.x0 < x0 and a.x1 < x1 + slack and x0 < b.x0 < end for a, b in pairwise(titles)
        )
        flush = any(abs(w.x0 - x1) < slack for title in titles for w in title.words[1:])
        if apart or (flush and (len(words) > 1 or min(words).isdigit())):
            gutters.append((x0, x1))
    return gutters


def _part_runs(strips: list[Strip], columns: Columns) -> None:
    for strip in strips:
        if len(strip.pieces) > 1:
            strip.pieces = [part for p in strip.pieces for part in part_run(p, columns)]


def part_run(piece: Piece, columns: Columns, *, heading: bool = False) -> list[Piece]:
    """Cut a piece where a space in it lies in a gutter and the words line up with the columns."""
    words = piece.words
    if len(words) == 1:
        return [piece]
    first, last = columns.under(piece.x0, piece.x1)
    slack = ALIGNED * piece.size
    for index in range(first, last):
        start, end = columns.starts[index + 1], columns.ends[index + 1]
        for cut, (left, right) in enumerate(pairwise(words), 1):
            if right.glued or left.x1 > start + slack or right.x0 < columns.ends[index] - slack:
                continue
            wide = not piece.style.mono and right.x0 - left.x1 > WIDE_SPACE * piece.size
            flush_right = any(abs(word.x1 - end) < slack for word in words[cut:])
            if heading:
                typed = piece.style.mono and abs(right.x0 - start) < slack
                fits = wide or typed or (flush_right and abs(left.x1 - columns.ends[index]) < slack)
            else:
                tabbed = abs(right.x0 - start) < slack / 3
                fits = wide or tabbed or (flush_right and Piece(words[cut:]).value)
            if fits:
                return [Piece(words[:cut]), *part_run(Piece(words[cut:]), columns, heading=heading)]
    return [piece]
