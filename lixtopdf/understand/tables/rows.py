"""The rows of a table's body: which lines start a row, and which carry on a wrapped cell."""

import math
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from lixtopdf.understand.tables.columns import ALIGNED, Columns
from lixtopdf.understand.tables.pieces import Piece, Strip, is_number
from lixtopdf.understand.tables.rules import Rules
from lixtopdf.understand.vocabulary import BULLET, JOINING

WIDEST_LEADING = 1.65  # font sizes between baselines: lines further apart are not one paragraph
PADDING = 0.12  # font sizes: the least space between rows that the eye tells from line spacing
STAGGER = 0.25  # of a line's height: an overlap that only cells centred in one row show
CAPITALS = 0.15  # of a column's lines: with fewer capitals, its cells start with small letters
RULED_ROWS = 3  # bands: a body with fewer has rules around groups of rows, not between rows
GROUP_ROWS = 4  # lines with a label and more: too many for one row of wrapped cells

Row = list[Strip]


def find_rows(body: list[Strip], columns: Columns, across: Rules) -> list[Row]:
    bands = [body[:1]]
    for above, below in pairwise(body):
        if _ruled_off(above, below, columns, across):
            bands.append([])
        bands[-1].append(below)
    if len(bands) == len(body):
        return bands
    reader = _Reader(bands, columns)
    split = [reader.rows(band) for band in bands]
    full = [sum(map(_is_full, rows)) for rows in split]
    numeric = [_count_numeric(rows, reader) for rows in split]
    # Rules lie either between all rows, or around groups of them.
    grouped = (
        (len(bands) < RULED_ROWS and max(full) > 1)
        or len(bands) == 1
        or 2 * sum(count for count in numeric if count > 1) > sum(full)
        or 2 * sum(count for count in full if count >= GROUP_ROWS) > sum(full)
    )
    return [
        row
        for band, rows, count in zip(bands, split, numeric, strict=True)
        for row in (rows if grouped or count > 1 else [band])
    ]


def _count_numeric(rows: list[Row], reader: "_Reader") -> int:
    """Count a band's rows of numbers. Shares or errors under a row's numbers make no new row."""
    count = 0
    for row in rows:
        pieces = row[0].pieces
        if count and len(row) == 1:
            label = pieces[0] if pieces[0].first == 0 else None
            if label is None and all(piece.value and piece.text[-1] in "%)]" for piece in pieces):
                plain = [piece for piece in rows[0][0].pieces if piece.value and piece.first]
                if not any(piece.text[-1] in "%)]" for piece in plain):
                    continue
            if label and label.text[0].islower() and not reader.small[0] and len(rows) == 2:
                continue
        count += _is_full(row) and _has_number(row)
    return count


def runs_on(above: Piece, below: Piece) -> bool:
    """Say whether the wording shows that one line is the rest of the other."""
    if below.value:
        return not above.value and _unfinished(above)
    return _unfinished(above) or below.text[0].islower() or below.text[0] in "(&"


def _unfinished(piece: Piece) -> bool:
    return piece.text[-1] in "-,/&–" or (len(piece.words) > 1 and piece.words[-1].text in JOINING)


def _ruled_off(above: Strip, below: Strip, columns: Columns, across: Rules) -> bool:
    for rule in across.between(above.middle, below.middle):
        underline = rule.at < above.y1 + ALIGNED * above.size and any(
            piece.x0 - 1 <= rule.start and rule.end <= piece.x1 + 1 for piece in above.pieces
        )
        first, last = columns.under(rule.start, rule.end)
        if not underline and first <= last:
            return True
    return False


def _is_full(row: Row) -> bool:
    """Say whether a row has a label and something beside it, or a number and something else."""
    pieces = [piece for strip in row for piece in strip.pieces]
    if len({piece.first for piece in pieces}) < 2:
        return False
    return any(piece.first == 0 for piece in pieces) or _has_number(row)


def _has_number(row: Row) -> bool:
    return any(
        p.first > 0 and is_number(p) and p.text[0] not in "([" for s in row for p in s.pieces
    )


class _Reader:
    """Weighs wording, room and spacing to tell a wrapped line from a new row."""

    def __init__(self, bands: list[Row], columns: Columns) -> None:
        self.columns = columns
        steps = [pair for band in bands for pair in pairwise(band) if not staggered(*pair)]
        opening = [
            below.y1 - above.y1
            for above, below in steps
            if len(below.pieces) > 1
            and below.pieces[0].first == 0
            and not any(piece.text[0].islower() for piece in below.pieces)
        ]
        self.pitch = median(opening) if opening else 0.0
        wraps = [
            lower.y1 - upper.y1
            for band in bands
            for upper, lower in _stacked(band)
            if lower.text[0].islower() and not upper.value
        ]
        self.leading = min(wraps, default=math.inf)
        self.padded = any(self._tight(*pair) for pair in steps)
        # Where a column's cells do not start with capitals, a small letter tells nothing.
        balance = [0.0] * len(columns)
        for piece in (piece for band in bands for strip in band for piece in strip.pieces):
            if not piece.value:
                balance[piece.first] += CAPITALS if piece.text[0].islower() else CAPITALS - 1
        self.small = [count > 0 for count in balance]

    def rows(self, band: Row) -> list[Row]:
        rows = [band[:1]]
        cells = {piece.first: piece for piece in band[0].pieces}
        for index in range(1, len(band)):
            strip = band[index]
            following = band[index + 1] if index + 1 < len(band) else None
            if not self._continues(cells, band[index - 1], strip, following):
                rows.append([])
                cells = {}
            rows[-1].append(strip)
            for piece in strip.pieces:
                cells[piece.first] = piece
        return rows

    def _tight(self, above: Strip | Piece, below: Strip | Piece) -> bool:
        """Say whether two lines are as close as those of one cell, where rows are further apart."""
        step, slack = below.y1 - above.y1, PADDING * below.size
        return step < self.pitch - slack and step < self.leading + slack

    def _continues(
        self, cells: dict[int, Piece], above: Strip, strip: Strip, following: Strip | None
    ) -> bool:
        """Say whether a line belongs to the row whose cells end, so far, with these pieces."""
        pairs = [(cells[p.first], p) for p in strip.pieces if p.first in cells]
        if any(lower.value and upper.value and not _open_range(upper) for upper, lower in pairs):
            return False
        if staggered(above, strip):
            return True
        if strip.y1 - above.y1 > WIDEST_LEADING * max(strip.size, above.size):
            return False
        labelled, tight = strip.pieces[0].first == 0, self._tight(above, strip)
        if not pairs:
            beside_label = set(cells) == {0} and not cells[0].text.endswith(":")
            spanning = any(p.first < p.last for p in (*cells.values(), *strip.pieces))
            return not spanning and (beside_label or (tight and not labelled))
        if labelled and 0 not in cells:
            return all(self._worded(*pair) for pair in pairs)
        if labelled and cells[0].led:
            return False
        if labelled and any(upper.style.bold != lower.style.bold for upper, lower in pairs):
            return False
        worded = [self._worded(upper, lower) for upper, lower in pairs]
        if labelled and len(strip.pieces) > 1 and len(cells) > 1:
            if any(upper.value or lower.value for upper, lower in pairs):
                return False
            if worded[0] or 2 * sum(worded) > len(worded):
                return True
            return tight and (any(worded) or all(self._filled(pairs)))
        if any(worded):
            return True
        if 0 in cells and following is not None and self._opens_next(strip, following):
            return False
        if labelled:
            return self._label_wraps(*pairs[0], len(cells) > 1, tight, strip, following)
        if any(upper.value for upper, _ in pairs) or (len(cells) == 1 and len(strip.pieces) > 1):
            return tight and not any(piece.value for piece in strip.pieces)
        if tight or any(BULLET.match(lower.text) for _, lower in pairs):
            return True
        if self.padded or len(strip.pieces) >= max(2, len(self.columns) - 1):
            return False
        return all(self._filled(pairs)) or (len(strip.pieces) == 1 and len(self.columns) > 2)

    def _opens_next(self, strip: Strip, following: Strip) -> bool:
        """Say whether a line is the top of a tall cell whose row has its label further down."""
        if strip.pieces[0].first == 0 or following.pieces[0].first > 0:
            return False
        return staggered(strip, following) or (
            not following.pieces[0].text[0].islower()
            and any(
                upper.first == lower.first and self._worded(upper, lower)
                for upper in strip.pieces
                for lower in following.pieces
            )
        )

    def _label_wraps(
        self,
        upper: Piece,
        lower: Piece,
        after_values: bool,
        tight: bool,
        strip: Strip,
        following: Strip | None,
    ) -> bool:
        """Decide about two lines in the first column of which one has nothing beside it."""
        if upper.text.endswith(":") or lower.text.endswith(":") or upper.value:
            return False
        if not all(self._filled([(upper, lower)])):
            return False
        slack = ALIGNED * lower.size
        if after_values and following is not None:
            # A line that opens the next row is closer to that row than to this one.
            before, after = lower.y1 - upper.y1, following.y1 - strip.y1
            if abs(before - after) > PADDING * lower.size:
                return before < after
            label = following.pieces[0]
            if label.first == 0 and (self._worded(lower, label) or label.x0 > lower.x0 + slack):
                return False
        hanging = lower.x0 > upper.x0 + slack
        if hanging and following is not None and abs(following.x0 - lower.x0) < slack:
            return False
        return tight or (len(upper.words) > 1 and (hanging or len(upper.words) > 2))

    def _worded(self, upper: Piece, lower: Piece) -> bool:
        if upper.value:
            return False
        if self.small[lower.first]:
            return _unfinished(upper)
        return runs_on(upper, lower)

    def _filled(self, pairs: list[tuple[Piece, Piece]]) -> Iterator[bool]:
        """Say for each pair whether the upper line had no room for the lower one's first word."""
        for upper, lower in pairs:
            word = lower.words[0]
            room = self.columns.ends[upper.last] - self.columns.starts[upper.first]
            yield upper.x1 - upper.x0 + word.x1 - word.x0 + upper.size > room


def _stacked(band: Row) -> Iterator[tuple[Piece, Piece]]:
    """Yield each piece with the one above it in its column."""
    last: dict[int, Piece] = {}
    for strip in band:
        for piece in strip.pieces:
            if piece.first in last and piece.y1 - last[piece.first].y1 > piece.size / 2:
                yield last[piece.first], piece
            last[piece.first] = piece


def _open_range(piece: Piece) -> bool:
    return len(piece.text) > 2 and piece.text[-1] in "–," and piece.text[0].isalnum()


def staggered(above: Strip, below: Strip) -> bool:
    """Say whether two lines overlap in height, as those of cells centred in one row do."""
    return above.y1 - below.y0 > STAGGER * (below.y1 - below.y0) and not any(
        a.x0 < b.x1 and b.x0 < a.x1 for a in above.pieces for b in below.pieces
    )
