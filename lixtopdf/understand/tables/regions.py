"""Where a table that is held together by white space begins and ends.

A region starts from one line of several pieces, or from a ruled frame, and takes in the lines
below and above it for as long as they keep to its columns.
"""

import math
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from lixtopdf.spatial.box import Box
from lixtopdf.understand.tables.columns import Columns
from lixtopdf.understand.tables.headings import FULL_RULE, MOST_LINES, count_heading, holds_data
from lixtopdf.understand.tables.lanes import is_prose
from lixtopdf.understand.tables.pieces import LEVEL, Piece, Strip, inside
from lixtopdf.understand.tables.rows import WIDEST_LEADING, runs_on, staggered
from lixtopdf.understand.tables.rules import Rule, Rules
from lixtopdf.understand.tables.stacked import heads_numbers
from lixtopdf.understand.vocabulary import NOTE, caption_kind

WIDEST_GAP = 3.6  # font sizes of white between two lines of one table
HEADING_GAP = 1.6  # font sizes of white between two lines of a heading
SET_OFF = 0.8  # font sizes of white, beyond what the rows have, that may end a table
FITTING = 0.7  # of a row's pieces: those that must keep to the columns after such a space
SETTLED_LINES = 3  # lines: with fewer, not all the columns have shown yet
SIZE_RATIO = 1.35  # between the type sizes within one table
SPANNING_LINES = 3  # in a row that cross the columns: more are a paragraph
WRAPPED_LINES = 25  # in a row with text in one column only
RULE_SLACK = 2.0  # font sizes by which the rules of one table may differ in length


class Region:
    def __init__(self, strips: list[Strip], across: Rules) -> None:
        self.strips = strips
        self.across = across
        self.columns = Columns()
        self.size = strips[len(strips) // 2].size
        self.numeric = any(map(holds_data, strips))
        for strip in sorted(strips, key=lambda strip: -len(strip.pieces)):
            self._absorb(strip)

    @property
    def x0(self) -> float:
        return self.columns.starts[0]

    @property
    def x1(self) -> float:
        return self.columns.ends[-1]

    def grow(self, free: list[Strip], above: int, below: int) -> None:
        """Take in strips from `free[below]` downwards and from `free[above]` upwards."""
        rest = self._extend(self._lines(free, below, 1), upwards=False)
        self._close(rest)
        self._extend(self._lines(free, above, -1), upwards=True)
        top = self.strips[0].middle
        while above >= 0 and free[above].middle >= top:
            above -= 1
        self._crown(self._lines(free, above, -1))

    def grow_frame(self, free: list[Strip], box: Box) -> None:
        """Take in the rows of numbers that follow a frame, and the heading that stands on it."""
        if not self.numeric:
            return
        x0, x1 = box.x0 - self.size, box.x1 + self.size
        under = inside(free, Box(x0, box.y1, x1, box.y1 + (SET_OFF + 0.5) * self.size))
        if under and self._is_more(under[0]):
            rest = inside(free, Box(x0, box.y1, x1, math.inf))
            self._close(self._extend(self._lines(rest, 0, 1), upwards=False))
        if count_heading(self.strips, self.across) == 0:
            top = box.y0 - MOST_LINES * WIDEST_LEADING * self.size
            above = inside(free, Box(x0, top, x1, box.y0))
            self._crown(self._lines(above, len(above) - 1, -1))

    def _is_more(self, strip: Strip) -> bool:
        return holds_data(strip) and self._fits(strip) and 2 * len(strip.pieces) > len(self.columns)

    def _absorb(self, strip: Strip) -> None:
        for piece in strip.pieces:
            self.columns.absorb(piece)

    def _lines(self, free: list[Strip], index: int, step: int) -> Iterator[Strip]:
        """Yield the lines in the region's lane, up to the first that cannot be in a table."""
        last = self.strips[-1 if step > 0 else 0]
        while 0 <= index < len(free):
            strip = free[index]
            index += step
            if abs(strip.middle - last.middle) > (2 * WIDEST_GAP + 2) * self.size:
                return
            if strip.x1 <= self.x0 - (step > 0) * 2 * self.size or strip.x0 >= self.x1:
                continue
            if abs(strip.middle - last.middle) < LEVEL * self.size:
                continue
            gap = strip.y0 - last.y1 if step > 0 else last.y0 - strip.y1
            text = strip.pieces[0].text
            if gap > WIDEST_GAP * self.size and not self._is_bridged(last, strip, gap):
                return
            if caption_kind(text) or _is_note(strip):
                return
            if max(strip.size, strip.pieces[-1].size) > SIZE_RATIO * self.size:
                return
            yield strip
            last = strip

    def _is_bridged(self, last: Strip, strip: Strip, gap: float) -> bool:
        """Say whether a wide gap is only padding in a table that rules its rows."""
        reach = 2 * WIDEST_GAP * self.size
        if gap > reach:
            return False
        if self._rule(*sorted((last.middle, strip.middle))):
            return self._is_more(strip)
        return self._is_detail(strip) and all(
            self._rule(*stretch)
            for stretch in ((last.y0 - reach, last.y0), (strip.y1, strip.y1 + reach))
        )

    def _crossings(self, strip: Strip) -> int:
        """Count the pieces that lie across a gutter."""
        count = 0
        for piece in strip.pieces:
            first, last = self.columns.under(piece.x0, piece.x1)
            count += first < last
        return count

    def _is_row(self, strip: Strip) -> bool:
        if len(strip.pieces) < 2:
            return False
        crossings = self._crossings(strip)
        if not crossings:
            return len(self.columns) > 2 or strip.x0 < self.columns.starts[-1]
        fitting = len(strip.pieces) - crossings
        return fitting > crossings or (fitting == crossings and strip.pieces[-1].value)

    def _is_centred_row(self, one: Strip, other: Strip) -> bool:
        """Say whether two lines are a row's wrapped label and the value centred beside it."""
        upper, lower = sorted((one, other), key=lambda strip: strip.middle)
        pieces = sorted(one.pieces + other.pieces, key=lambda piece: piece.x0)
        return staggered(upper, lower) and pieces[-1].value and self._fits(Strip(pieces))

    def _is_detail(self, strip: Strip) -> bool:
        """Say whether a line is indented like the details of an item, unlike a paragraph."""
        return self.columns.ends[0] < strip.x0 and strip.x1 < self.x1 + self.size

    def _is_text(self, strip: Strip) -> bool:
        """Say whether a line is running text across the region."""
        return any(
            is_prose(p)
            and p.x0 < self.columns.ends[0]
            and p.x1 > max(self.x0 + FULL_RULE * (self.x1 - self.x0), *self.columns.starts[1:2], 0)
            for p in strip.pieces
        )

    def _extend(self, lines: Iterator[Strip], upwards: bool) -> list[Strip]:
        """Take in lines up to the last that is a row. Return those that were seen after it."""
        pending: list[Strip] = []
        spanning = 0
        for strip in lines:
            if self._is_row(strip) or (pending and self._is_centred_row(pending[-1], strip)):
                if self._is_break(pending, strip, upwards):
                    break
                if upwards:
                    self.strips[:0] = [strip, *reversed(pending)]
                else:
                    self.strips += [*pending, strip]
                if holds_data(strip) or not self.numeric:
                    self._absorb(strip)
                pending, spanning = [], 0
                continue
            spanning += self._crossings(strip) > 0 and not self._is_detail(strip)
            if self._is_text(strip) or spanning > SPANNING_LINES or len(pending) > WRAPPED_LINES:
                break
            pending.append(strip)
        return pending

    def _is_break(self, pending: list[Strip], row: Strip, upwards: bool) -> bool:
        """Say whether a row that lies beyond a space or a rule belongs to something else."""
        near = self.strips[0 if upwards else -1]
        lines = [row, *reversed(pending), near] if upwards else [near, *pending, row]
        widest = max(below.y0 - above.y1 for above, below in pairwise(lines))
        spaced = (
            widest > SET_OFF * self.size and widest > self._usual_gap(upwards) + SET_OFF * self.size
        )
        ruled = self._rule(lines[0].middle, lines[-1].middle) is not None
        if not spaced and not ruled:
            return False
        if upwards and self._has_heading():
            if not self._fits(row):
                return True
            return (spaced and (ruled or not holds_data(row))) or (
                len(row.pieces) < len(self.columns) and ruled
            )
        if self._fits(row) or (len(row.pieces) == 1 and not spaced):
            return False
        # A row that fits badly is still inside the table if the table's rule is beyond it too.
        reach = WIDEST_GAP * self.size
        beyond = (row.y0 - reach, row.middle) if upwards else (row.middle, row.y1 + reach)
        if ruled and widest < HEADING_GAP * self.size and self._rule(*beyond):
            return False
        return not upwards or (spaced and (bool(pending) or holds_data(row)))

    def _has_heading(self) -> bool:
        top = self.strips[: MOST_LINES + 1]
        row = next(filter(holds_data, top), None)
        return row is not None and any(heads_numbers(line, row) for line in top[: top.index(row)])

    def _usual_gap(self, upwards: bool) -> float:
        near = self.strips[:MOST_LINES] if upwards else self.strips[-MOST_LINES:]
        gaps = [below.y0 - above.y1 for above, below in pairwise(near)]
        return max(median(gaps), 0) if gaps else SET_OFF * self.size

    def _fits(self, row: Strip) -> bool:
        """Say whether nearly all the pieces of a row have a column each, beyond the first."""
        spans = [self.columns.under(piece.x0, piece.x1) for piece in row.pieces]
        own = {first for first, last in spans if first == last}
        count = len(own)
        if len(self.strips) < SETTLED_LINES:
            count += sum(0 <= last < first < len(self.columns) for first, last in spans)
        if spans[0][0] < spans[0][1] and row.pieces[-1].value:
            count += 1  # the label of a total may run on under empty cells
        alike = max(row.size, self.size) < SIZE_RATIO * min(row.size, self.size)
        return alike and bool(own - {0}) and count >= FITTING * len(spans)

    def _rule(self, low: float, high: float) -> Rule | None:
        """Return a rule that runs the width of the region between two heights."""
        if self.across.cover(low, high, self.x0, self.x1) < (1 + FULL_RULE) / 2:
            return None
        rules = [r for r in self.across.between(low, high) if r.start < self.x1 and r.end > self.x0]
        return Rule(rules[0].at, min(r.start for r in rules), max(r.end for r in rules))

    def _is_own(self, rule: Rule) -> bool:
        """Tell the table's rules from one that runs across the page above a narrow table."""
        return self.x1 - self.x0 > FULL_RULE * (rule.end - rule.start)

    def _close(self, rest: list[Strip]) -> None:
        """Take in the rest of the last row: its wrapped cells, or all down to the closing rule."""
        for strip in rest:
            last, piece = self.strips[-1], strip.pieces[0]
            if self._rule(last.middle, strip.middle):
                return
            rule = self._rule(strip.middle, rest[-1].y1 + HEADING_GAP * self.size)
            ruled = rule is not None and self._is_own(rule)
            if not (ruled and self._is_detail(strip)):
                upper = next(_over(piece, self.strips[-WRAPPED_LINES:]), None)
                if upper is None or upper.size != piece.size or self._crossings(strip):
                    return
                close = strip.y1 - last.y1 <= WIDEST_LEADING * self.size
                indented = piece.x0 > self.x0 + self.size / 2 and piece.style is upper.style
                if not close or piece.text[0] in "*†‡§":
                    return
                if not (ruled or runs_on(upper, piece) or indented):
                    return
            self.strips.append(strip)

    def _crown(self, lines: Iterator[Strip]) -> None:
        """Take in the upper lines of the heading, which span columns or stand in only one."""
        seen: list[Strip] = []
        sure = 0
        last = self.strips[0]
        body_only = holds_data(last)
        for strip in lines:
            rule = self._rule(strip.middle, last.middle)
            if rule and (seen or not body_only):
                sure = len(seen) if self._is_own(rule) else sure
                if holds_data(strip):
                    break
                # A rule over the heading closes it, unless a level above has a rule of its own.
                if len(strip.pieces) == 1 and not self._is_spanner(strip):
                    break
            if last.y0 - strip.y1 > HEADING_GAP * self.size * (1 + (body_only and not seen)):
                break
            if body_only and not seen and self._names_columns(strip):
                seen, sure, last = [strip], 1, strip
                continue
            if self._is_text(strip) or len(seen) >= MOST_LINES:
                break
            seen.append(strip)
            if sure == len(seen) - 1 and self._heads(strip, last, rule is not None, body_only):
                sure = len(seen)
            last = strip
        else:
            rule = self._rule(last.y0 - HEADING_GAP * self.size, last.middle)
            if seen and rule and self._is_own(rule):
                sure = len(seen)
        self.strips[:0] = reversed(seen[:sure])

    def _names_columns(self, strip: Strip) -> bool:
        """Say whether a line has a word or two for each column, though only spaces part them."""
        words = [word for piece in strip.pieces for word in piece.words]
        spans = [self.columns.under(word.x0, word.x1) for word in words]
        count = len(self.columns)
        return (
            2 < count <= len({first for first, _ in spans}) + 1
            and len(words) < 2 * count
            and all(first == last for first, last in spans)
        )

    def _is_spanner(self, strip: Strip) -> bool:
        above = self._rule(strip.y0 - self.size, strip.middle)
        return above is not None and strip.x0 > self.columns.ends[0]

    def _heads(self, strip: Strip, below: Strip, ruled: bool, body_only: bool) -> bool:
        """Say whether a line is part of the heading even if no rule above it says so."""
        slack = RULE_SLACK * self.size
        if strip.x0 < self.x0 - 2 * slack or strip.x1 > self.x1 + 2 * slack:
            return False
        if len(strip.pieces) > 1:
            close = below.y0 - strip.y1 < SET_OFF * self.size and self._is_detail(strip)
            return (body_only or not ruled or close) and not holds_data(strip)
        if strip.x0 < self.columns.ends[0]:
            label = below.pieces[0]
            return (
                strip.x1 < self.columns.ends[0] + slack
                and not ruled
                and (
                    below.y1 - strip.y1 < WIDEST_LEADING * self.size
                    and label.x0 < strip.x1
                    and runs_on(strip.pieces[0], label)
                )
            )
        if ruled and not body_only:
            return False
        underlined = self.across.parts(strip.middle, below.middle, (strip.x0 + strip.x1) / 2)
        close = below.y1 - strip.y1 < WIDEST_LEADING * self.size
        centred = abs(strip.x0 + strip.x1 - self.x0 - self.x1) < slack and len(self.columns) > 2
        alike = strip.pieces[0].style == below.pieces[-1].style
        if body_only and below is self.strips[0] and len(self.columns) == 2:
            return True
        return underlined or (close and alike and not centred)


def _over(piece: Piece, strips: list[Strip]) -> Iterator[Piece]:
    for strip in reversed(strips):
        yield from (other for other in strip.pieces if other.x0 < piece.x1 and piece.x0 < other.x1)


def _is_note(strip: Strip) -> bool:
    text = strip.pieces[0].text
    return len(strip.pieces) <= 2 and not strip.pieces[-1].value and bool(NOTE.match(text))
