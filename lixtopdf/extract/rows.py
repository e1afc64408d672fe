"""Runs a filter over a page: which rows are records, and which nearly are."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf

from lixtopdf.extract.evidence import Spot, Verdict, same_look, verdict
from lixtopdf.extract.frames import Cells, Frame, Slot, edge_of, is_sign
from lixtopdf.extract.headings import Headings
from lixtopdf.extract.sheets import SAME_ROW, Sheet, leading_style
from lixtopdf.extract.spatial import Region, from_label, label_hits
from lixtopdf.extract.texts import broad_kind
from lixtopdf.layout.text import Line, Phrase, phrase_of
from lixtopdf.spatial.box import Box, around
from lixtopdf.wrapper.conditions import (
    NEIGHBOURS,
    Aligned,
    Condition,
    HasStyle,
    HasText,
    Indent,
    IsConcept,
    Matches,
    Spaced,
    Spatial,
    Test,
)
from lixtopdf.wrapper.model import Filter

LIMIT = 0.999
"""A row whose failed conditions weigh this much is no record."""

BY_ORDER = 0.3
"""What it costs to take a row's cells by their order, where they are not at their places."""
# The share of a table's columns that a line must fill to be the heading of another table.
_HEADING_SHARE = 0.6
# In font sizes: how far a row without headings reaches out. Another lane may stand close by.
_LANE_REACH = 0.6
# In font sizes: how far from its key a ruled row reaches, and half the pitch of loose lines.
_HIGHEST_ROW, _HALF_LINE = 8, 0.92
# In font sizes: a row this near under a line of other headings belongs to those.
_UNDER_HEADINGS = 3
# In font sizes: the widest gutter that a key runs on over, and how far it may outgrow its column.
_NARROW_GUTTER, _KEY_SLACK = 1.3, 0.3


@dataclass(slots=True, eq=False)
class Match:
    """A row that a filter has weighed."""

    spot: Spot
    frame: Frame
    filter: Filter
    cost: float
    failed: list[Condition]
    by_order: bool = False
    level: int = 0
    detached: bool = False
    """It starts a merged cell whose text is on the next page."""
    box: Box = field(init=False)
    top: float = field(init=False)
    """Where it comes in the flow."""
    ceiling: float = -inf
    floor: float = inf
    """The baselines of the records before and after it in its pane."""

    def __post_init__(self) -> None:
        self.box = around(self.spot.cells.values())
        self.top = self.spot.phrase.baseline


class RowFinder:
    """One filter, ready to run."""

    def __init__(self, filter: Filter) -> None:
        self.filter, self._near = filter, max(filter.near, LIMIT)
        self.headings = Headings(filter.row) if any(c.heading for c in filter.row.columns) else None
        self._key = next(column for column in filter.row.columns if column.name == filter.key)
        self._index = filter.row.columns.index(self._key)
        # The weightiest first, and among those the ones that need no look around the page.
        active = sorted(
            (c for c in filter.conditions if not c.off),
            key=lambda c: (getattr(c, "of", "") in NEIGHBOURS or isinstance(c, Spaced), -c.weight),
        )
        self._tests = [(judge(c), c.weight, c) for c in active]
        # What can be told from the key alone, before its row is cut into cells.
        alone = len(filter.row.columns) == 1
        own = [test for test in self._tests if getattr(test[2], "of", None) in ("", filter.key)]
        self._looks = [
            (holds, weight) for holds, weight, c in own if isinstance(c, HasStyle) and not c.ground
        ]
        self._first = [
            (holds, weight)
            for holds, weight, c in own
            if isinstance(c, IsConcept | Indent) or (alone and isinstance(c, HasText | Matches))
        ]
        after = filter.row.columns[self._index + 1 :]
        self._may_run_on = bool(after) and after[0].at[0] - self._key.at[1] <= _NARROW_GUTTER
        self._rigid = any(isinstance(c, Aligned) and c.weight >= LIMIT for c in active)
        self._numeric = {
            c.of for c in active if isinstance(c, IsConcept) and c.of and "text" not in c.is_
        }

    def frames(self, sheet: Sheet, carried: list[Frame]) -> list[Frame]:
        """Return the frames that hold on a page, and claim their headings."""
        if self.headings is None:
            return []
        frames = [frame.carried() for frame in carried] + self.headings.frames(sheet)
        for frame in frames:
            sheet.claimed.update(frame.headings)
        return frames

    def matches(self, sheet: Sheet, frames: list[Frame]) -> tuple[list[Match], list[Frame]]:
        """Return the records and near misses, and the frames that stay open after the page."""
        if self.headings is None:
            return list(self._free(sheet)), []
        found: list[Match] = []
        still_open = []
        for frame in frames:
            bottom = min((_top_of(f) for f in frames if _replaces(f, frame)), default=inf)
            if not frame.alien and self._under(sheet, frame, bottom, found) and bottom == inf:
                still_open.append(frame)
        return found, still_open

    def _under(self, sheet: Sheet, frame: Frame, bottom: float, found: list[Match]) -> bool:
        """Add the rows under a heading. Return whether no other table has taken its place."""
        lines = sheet.between(frame.top + frame.em / 4, bottom)
        reach, key = SAME_ROW * frame.em, self.filter.key
        stranger = -inf
        for index, line in enumerate(lines):
            cells = own = frame.cells(line)
            if not own:
                continue
            if (index and line.baseline - lines[index - 1].baseline < reach) or (
                index + 1 < len(lines) and lines[index + 1].baseline - line.baseline < reach
            ):
                cells = _row(sheet, frame, line)
            anchor = own.get(key) or next(filter(sheet.is_free, own.values()), None)
            if anchor is None or not sheet.is_free(anchor) or cells.get(key, anchor) is not anchor:
                continue
            match = self._row_at(sheet, frame, line, anchor, cells)
            if (match is None or match.cost > 0) and self._heads_a_table(sheet, frame, cells):
                if frame.headings and not sheet.page.scanned and _is_set_off(frame, cells, found):
                    return False
                stranger = line.baseline
            elif match:
                if match.cost < LIMIT and line.baseline - stranger < _UNDER_HEADINGS * frame.em:
                    return False
                found.append(match)
            elif len(cells) > 1:
                stranger = -inf
        return True

    def _row_at(
        self, sheet: Sheet, frame: Frame, line: Line, anchor: Phrase, cells: Cells
    ) -> Match | None:
        """Weigh a row as it stands and, if that falls short, with the other lines of its cells."""
        key, scale = self.filter.key, frame.em / self.filter.row.size
        match = self._weighed(Spot(sheet, anchor, scale, cells, frame, key), frame)
        if (match and match.cost <= 0) or key not in frame.cells(line):
            return match
        if not (tall := _tall_row(sheet, frame, line, key)):
            return match
        other = self._weighed(Spot(sheet, anchor, scale, tall | cells, frame, key), frame)
        return _better(match, other)

    def _heads_a_table(self, sheet: Sheet, frame: Frame, cells: Cells) -> bool:
        """Whether a line has words in most columns, and also where the records have figures."""
        if len(cells) < max(2, _HEADING_SHARE * len(frame.slots)):
            return False
        figures = self._numeric & cells.keys()
        return bool(figures) and all(
            broad_kind(cell.text) == "text" and any(map(str.isalpha, cell.text))
            for cell in cells.values()
        )

    def _free(self, sheet: Sheet) -> Iterator[Match]:
        row, key, scale = self.filter.row, self._key, sheet.scale
        em, name = row.size * scale, key.name
        frames: dict[int, Frame] = {}
        offset = edge_of(Slot.of(key, 0, em), key.align)
        # Most of a page's phrases are in a few styles, which rule them out at once.
        costs: dict[int, float] = {}
        for line in sheet.lines:
            for phrase in line.phrases:
                if (cost := costs.get(id(style := leading_style(phrase)))) is None:
                    spot = Spot(sheet, phrase, scale, {name: phrase})
                    cost = sum([weight for holds, weight in self._looks if not holds(spot)])
                    costs[id(style)] = cost
                if cost >= self._near or not sheet.is_free(phrase):
                    continue
                start = self._start(phrase, em) if self._may_run_on else phrase
                if self._is_ruled_out(Spot(sheet, start, scale, {name: start}, None, name), cost):
                    continue
                origin = edge_of(start, key.align) - offset
                if (place := round(origin * 4)) not in frames:
                    frames[place] = Frame(
                        [Slot.of(c, origin, em) for c in row.columns], em, reach=_LANE_REACH
                    )
                if match := self._at(sheet, frames[place], line, phrase):
                    yield match

    def _is_ruled_out(self, key: Spot, cost: float) -> bool:
        """Whether a key fails so much by itself that its row is not even a near miss."""
        failed = 0.0
        for holds, weight in self._first:
            if not holds(key):
                failed += weight
                if cost + failed >= self._near:
                    return True
        return False

    def _start(self, phrase: Phrase, em: float) -> Phrase:
        """Return the key's share of a phrase that may run on into the next column."""
        if len(phrase.words) == 1:
            return phrase
        end = phrase.x0 + (self._key.at[1] - self._key.at[0] + _KEY_SLACK) * em
        return phrase_of([w for w in phrase.words if w.x1 <= end] or phrase.words[:1])

    def _at(self, sheet: Sheet, frame: Frame, line: Line, phrase: Phrase) -> Match | None:
        key, scale = self.filter.key, sheet.scale
        if len(frame.slots) == 1:
            return self._weighed(Spot(sheet, phrase, scale, {key: phrase}, frame, key), frame)
        cells = _row(sheet, frame, line)
        best = None
        if key in cells and abs(cells[key].x0 - phrase.x0) < frame.em:
            best = self._weighed(Spot(sheet, cells[key], scale, cells, frame, key), frame)
        if best and best.cost <= BY_ORDER:
            return best
        if len(row := sheet.row(phrase)) < len(frame.slots):
            return best
        row = [other for other in row if len(other.text) > 1 or not is_sign(other.text)]
        start = row.index(phrase) - self._index if phrase in row else -1
        row = row[start : start + len(frame.slots)] if start >= 0 else []
        if len(row) < len(frame.slots) or not all(map(sheet.is_free, row)):
            return best
        cells = {slot.name: p for slot, p in zip(frame.slots, row, strict=True)}
        slots = [Slot(s.name, p.x0, p.x1, s.align) for s, p in zip(frame.slots, row, strict=True)]
        moved = Frame(slots, frame.em)
        spot = Spot(sheet, phrase, scale, cells, frame if self._rigid else moved, key)
        return _better(best, self._weighed(spot, moved, by_order=True))

    def _weighed(self, spot: Spot, frame: Frame, by_order: bool = False) -> Match | None:
        cost, failed = BY_ORDER * by_order, []
        for holds, weight, condition in self._tests:
            if not holds(spot):
                cost += weight
                if cost >= self._near:
                    return None
                failed.append(condition)
        return Match(spot, frame, self.filter, cost, failed, by_order)


def _better(first: Match | None, second: Match | None) -> Match | None:
    return second if second and (first is None or second.cost < first.cost) else first


def judge(condition: Condition) -> Verdict:
    """Return the function that says whether a row meets a filter's condition."""
    if isinstance(condition, Test):
        return verdict(condition)
    assert isinstance(condition, Spatial)
    latest: dict[Sheet, set[object]] = {}

    def holds(spot: Spot) -> bool:
        sheet = spot.sheet
        if sheet not in latest:
            latest.clear()
            latest[sheet] = {
                word
                for hit in label_hits(condition, sheet)
                for phrase in from_label(condition, hit, Region(sheet))
                for word in phrase.words
            }
        return spot.phrase.words[0] in latest[sheet]

    return holds


def best_of(matches: list[Match]) -> list[Match]:
    """Of matches that share their key or most of their cells, keep the one that fits best."""
    taken: set[object] = set()
    kept = set()
    for match in sorted(matches, key=_rank):
        words = [cell.words[0] for cell in match.spot.cells.values()]
        if taken.isdisjoint(words) or (
            match.spot.phrase.words[0] not in taken
            and 3 * len(taken.intersection(words)) < len(words)
        ):
            taken.update(words)
            kept.add(match)
    return [match for match in matches if match in kept]


def _rank(match: Match) -> tuple[float, bool, int]:
    spot = match.spot
    return match.cost, spot.cells.get(spot.key) is not spot.phrase, -len(spot.cells)


def _row(sheet: Sheet, frame: Frame, line: Line) -> Cells:
    """Return a line's cells, and for its empty columns those of lines a little off its baseline."""
    reach = SAME_ROW * frame.em
    near = sheet.between(line.baseline - reach, line.baseline + reach)
    if len(near) == 1:
        return frame.cells(line)
    cells: Cells = {}
    for other in (*near[::-1], line):
        cells.update(frame.cells(other))
    return cells


def _tall_row(sheet: Sheet, frame: Frame, line: Line, key: str) -> Cells:
    """Return the cells on the other lines of a key's ruled row, or half a loose line away."""
    own, reach = frame.cells(line)[key], _HIGHEST_ROW * frame.em
    above = sheet.rulings(own.y0 - reach, own.y0 + frame.em / 3, own)
    below = above and sheet.rulings(own.baseline, own.y1 + reach, own)
    near = sheet.between(above[-1], below[0]) if below else []
    if not near or sum(key in frame.cells(other) for other in near) > 1:
        near = sheet.between(
            line.baseline - _HALF_LINE * frame.em, line.baseline + _HALF_LINE * frame.em
        )
    cells: Cells = {}
    others = [other for other in near if other is not line]
    for other in sorted(others, key=lambda other: -abs(other.baseline - line.baseline)):
        if key not in frame.cells(other):
            cells.update((n, cell) for n, cell in frame.cells(other).items() if sheet.is_free(cell))
    return cells


def _top_of(frame: Frame) -> float:
    return min((word.y0 for word in frame.headings), default=0.0)


def _replaces(later: Frame, frame: Frame) -> bool:
    shared = min(later.slots[-1].x1, frame.slots[-1].x1) - max(later.slots[0].x0, frame.slots[0].x0)
    return later.top > frame.top + frame.em and shared > frame.em


def _is_set_off(frame: Frame, cells: Cells, found: list[Match]) -> bool:
    """Whether a line is set as the headings are, and the records are not."""
    if not found:
        return False
    look, spot = frame.headings[0].style, found[-1].spot
    return not same_look(spot.phrase.style, look, spot.sheet) and all(
        same_look(cell.style, look, spot.sheet) for cell in cells.values()
    )
