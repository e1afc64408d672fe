"""Runs a filter over a page: which rows are records, and which nearly are."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf
from typing import TypeGuard

from lixtopdf.extract.evidence import Spot, Verdict, same_look, verdict
from lixtopdf.extract.frames import Cells, Frame, Slot, edge_of, is_seam, is_sign
from lixtopdf.extract.headings import Headings, headings_of
from lixtopdf.extract.sheets import MISJUDGED, SAME_ROW, Hit, Sheet, leading_style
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
    InSection,
    IsConcept,
    Matches,
    Present,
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
# A line that costs so much less than its neighbour is the row, if rulings are so many font sizes
# from the two at most.
_FULLER, _CELL = 0.45, 1.8
# In records: how many show whether a table's rows are ruled off from one another.
_RULED = 3
# As a ratio: a text whose size is so far off is not even nearly a key.
_OTHER_SIZE = 1.3
# In font sizes: a row this near under a line of other headings belongs to those.
_UNDER_HEADINGS = 3
# In font sizes: the widest gutter that a key runs on over, and how far it may outgrow its column.
_NARROW_GUTTER, _KEY_SLACK = 1.3, 0.3

Tests = list[tuple[Verdict, float, Condition]]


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
        self.headings = (
            headings_of(filter.row) if any(c.heading for c in filter.row.columns) else None
        )
        self._key = next(column for column in filter.row.columns if column.name == filter.key)
        self._index = filter.row.columns.index(self._key)
        active = sorted((c for c in filter.conditions if not c.off), key=_turn)
        self._tests = [(judge(c), c.weight, c) for c in active]
        # Most rows have all the cells that are asked for, which one comparison shows.
        names = {column.name for column in filter.row.columns}
        asked = [c for c in active if isinstance(c, Present) and c.of in names and not c.negate]
        self._asked = {c.of for c in asked}
        self._of_full = [test for test in self._tests if not any(test[2] is c for c in asked)]
        # What can be told from the key alone, before its row is cut into cells.
        alone = len(filter.row.columns) == 1
        own = [test for test in self._tests if getattr(test[2], "of", None) in ("", filter.key)]
        self._looks = [t for t in own if isinstance(t[2], HasStyle) and not t[2].ground]
        kinds = IsConcept | Indent | InSection | (HasText | Matches if alone else Indent)
        self._first = [test for test in own if isinstance(test[2], kinds)]
        # A reader looks for a labelled record by its label, and for a title among texts its size.
        self._labels = [(c.has, holds) for holds, _, c in self._tests if _is_key_label(c)]
        sizes = (c for *_, c in self._looks if isinstance(c, HasStyle) and c.weight >= LIMIT)
        worded = any(isinstance(c, HasText) and c.has for *_, c in own)
        self._size = next(
            (c.size for c in sizes if filter.near <= Filter.near and not worded), None
        )
        # A row that is only its key need not pass those again. An indent depends on the frame.
        self._told = {id(c) for *_, c in self._looks + self._first if not isinstance(c, Indent)}
        self._rest = [test for test in self._tests if id(test[2]) not in self._told]
        after = filter.row.columns[self._index + 1 :]
        self._may_run_on = bool(after) and after[0].at[0] - self._key.at[1] <= _NARROW_GUTTER
        self._rigid = any(isinstance(c, Aligned) and c.weight >= LIMIT for c in active)
        self._numeric = {
            c.of for c in active if isinstance(c, IsConcept) and c.of and "text" not in c.is_
        }

    def frames(
        self, sheet: Sheet, carried: list[Frame], known: dict[Headings, list[Frame]]
    ) -> list[Frame]:
        """Return the frames that hold on a page, and claim their headings.

        Patterns that have one row share its frames through `known`.
        """
        if self.headings is None:
            return []
        if self.headings not in known:
            known[self.headings] = self.headings.frames(sheet)
        frames = [frame.carried() for frame in carried] + known[self.headings]
        for frame in frames:
            sheet.claimed.update(frame.headings)
        return frames

    def matches(self, sheet: Sheet, frames: list[Frame]) -> tuple[list[Match], list[Frame]]:
        """Return the records and near misses, and the frames that stay open after the page."""
        if self.headings is None:
            # Nothing but the rows themselves shows how far apart a scan's columns stand.
            spread = sheet.page.scanned and len(self.filter.row.columns) > 1
            tries = (list(self._free(sheet, ratio)) for ratio in (MISJUDGED if spread else [1]))
            return max(tries, key=lambda rows: sum([max(1 - m.cost, 0) for m in rows])), []
        found: list[Match] = []
        still_open = []
        for frame in frames:
            bottom = min((_top_of(f) for f in frames if _replaces(f, frame)), default=inf)
            if not frame.alien and self._under(sheet, frame, bottom, found) and bottom == inf:
                still_open.append(frame)
        return found, still_open

    def cost_alone(self, sheet: Sheet, phrase: Phrase) -> float:
        """Return what a text costs as a whole row, if the filter's rows are single texts."""
        row, key = self.filter.row, self._key
        if self.headings or len(row.columns) > 1:
            return inf
        frame = Frame([Slot(key.name, phrase.x0, phrase.x1, key.align)], row.size * sheet.scale)
        spot = Spot(sheet, phrase, sheet.scale, {key.name: phrase}, frame, key.name)
        match = self._weighed(spot, frame)
        return match.cost if match else inf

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
            odd = match is None or (match.cost > 0 and not _looks_like_a_record(match))
            if odd and self._heads_a_table(sheet, frame, cells):
                if frame.headings and not sheet.page.scanned and _is_set_off(frame, cells, found):
                    return False
                stranger = line.baseline
            elif match:
                if match.cost < LIMIT and line.baseline - stranger < _UNDER_HEADINGS * frame.em:
                    return False
                if found and _completes(found[-1], match):
                    continue
                if not (frame.walls and found and _share_a_cell(found, match)):
                    found.append(match)
                elif match.cost < found[-1].cost:
                    found[-1] = match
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
        # One line of a wrapped text may look like a figure.
        odd = {n for n in tall if n not in self._numeric and broad_kind(tall[n].text) == "text"}
        whole = tall | {
            n: c for n, c in cells.items() if n not in odd or broad_kind(c.text) == "text"
        }
        other = self._weighed(Spot(sheet, anchor, scale, whole, frame, key), frame)
        return _better(match, other)

    def _heads_a_table(self, sheet: Sheet, frame: Frame, cells: Cells) -> bool:
        """Whether a line has words in most columns, and also where the records have figures."""
        if len(cells) < max(2, _HEADING_SHARE * len(frame.slots)):
            return False
        figures = self._numeric & cells.keys()
        if not figures or any(": " in cell.text and not cell.turn for cell in cells.values()):
            return False
        if not all(
            broad_kind(cell.text) == "text" and any(map(str.isalpha, cell.text))
            for cell in cells.values()
        ):
            return False
        # A title that spans the columns has plain spaces where they part.
        return any(is_seam(a.words[-1], b.words[0]) for a, b in pairwise(cells.values()))

    def _free(self, sheet: Sheet, stretch: float) -> Iterator[Match]:
        row, key, scale = self.filter.row, self._key, sheet.scale
        em, name = row.size * scale * stretch, key.name
        frames: dict[int, Frame] = {}
        offset = edge_of(Slot.of(key, 0, em), key.align)
        # Most of a page's phrases are in a few styles, which rule them out at once.
        looks: dict[int, tuple[float, list[Condition]]] = {}
        labels = [(holds, hits) for label, holds in self._labels if (hits := sheet.find(label))]
        for line in _lines_at(sheet, labels[0][1], em) if labels else sheet.lines:
            for phrase in line.phrases:
                if (look := looks.get(id(style := leading_style(phrase)))) is None:
                    spot = Spot(sheet, phrase, scale, {name: phrase})
                    failed = [c for holds, _, c in self._looks if not holds(spot)]
                    ratio = style.size / (self._size * scale) if self._size and failed else 1
                    other = not 1 / _OTHER_SIZE < ratio < _OTHER_SIZE
                    look = looks[id(style)] = (
                        inf if other else sum([c.weight for c in failed]),
                        failed,
                    )
                if look[0] >= self._near or not sheet.is_free(phrase):
                    continue
                start = self._start(phrase, em) if self._may_run_on else phrase
                spot, failed = Spot(sheet, start, scale, {name: start}, None, name), look[1].copy()
                if labels and not labels[0][0](spot):
                    continue
                if self._cost(self._first, spot, look[0], failed) >= self._near:
                    continue
                origin = edge_of(start, key.align) - offset
                if (place := round(origin * 4)) not in frames:
                    frames[place] = Frame(
                        [Slot.of(c, origin, em) for c in row.columns], em, reach=_LANE_REACH
                    )
                frame = spot.frame = frames[place]
                if len(row.columns) > 1:
                    match = self._at(sheet, frame, line, phrase)
                else:
                    match = self._lone(spot, frame, [c for c in failed if id(c) in self._told])
                if match:
                    yield match

    def _lone(self, spot: Spot, frame: Frame, failed: list[Condition]) -> Match | None:
        """Finish weighing a row that is only its key."""
        cost = self._cost(self._rest, spot, sum([c.weight for c in failed], 0.0), failed)
        return Match(spot, frame, self.filter, cost, failed) if cost < self._near else None

    def _start(self, phrase: Phrase, em: float) -> Phrase:
        """Return the key's share of a phrase that may run on into the next column."""
        if len(phrase.words) == 1:
            return phrase
        end = phrase.x0 + (self._key.at[1] - self._key.at[0] + _KEY_SLACK) * em
        return phrase_of([w for w in phrase.words if w.x1 <= end] or phrase.words[:1])

    def _at(self, sheet: Sheet, frame: Frame, line: Line, phrase: Phrase) -> Match | None:
        key, scale = self.filter.key, sheet.scale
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
        failed: list[Condition] = []
        tests = self._of_full if self._asked <= spot.cells.keys() else self._tests
        cost = self._cost(tests, spot, BY_ORDER * by_order, failed)
        return (
            Match(spot, frame, self.filter, cost, failed, by_order) if cost < self._near else None
        )

    def _cost(self, tests: Tests, spot: Spot, cost: float, failed: list[Condition]) -> float:
        """Add to a cost, and to the failed conditions, until the row is not even a near miss."""
        for holds, weight, condition in tests:
            if not holds(spot):
                cost += weight
                if cost >= self._near:
                    break
                failed.append(condition)
        return cost


def _is_key_label(condition: Condition) -> TypeGuard[HasText]:
    """Whether a condition asks for a label to the left of the key, and decides by itself."""
    if not isinstance(condition, HasText) or condition.negate or not condition.has:
        return False
    return condition.of in ("left", "start") and condition.weight >= LIMIT


def _lines_at(sheet: Sheet, hits: list[Hit], em: float) -> list[Line]:
    heights = [hit.phrase.baseline for hit in hits]
    return list(dict.fromkeys(s for y in heights for s in sheet.between(y - em, y + em)))


def _turn(condition: Condition) -> tuple[bool, bool, float]:
    """Test first what needs no look around the page, then the weightiest. Few rows are totals."""
    afar = getattr(condition, "of", "") in NEIGHBOURS or isinstance(condition, Spaced)
    total = afar and isinstance(condition, HasText) and condition.concept == "total"
    return afar, total, -condition.weight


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


def _completes(upper: Match, lower: Match) -> bool:
    """Whether a line without a key ends a wrapped text, and has the figures that its row lacks."""
    above, below = upper.spot.cells, lower.spot.cells
    if lower.spot.key in below or upper.frame is not lower.frame or upper.cost >= LIMIT:
        return False
    figures = {name for name, cell in below.items() if broad_kind(cell.text) == "number"}
    return bool(figures) and figures.isdisjoint(above) and not below.keys().isdisjoint(above)


def _share_a_cell(found: list[Match], lower: Match) -> bool:
    """Whether a line and the last match are one ruled row, which only one of them fills."""
    upper = found[-1]
    sheet, em = upper.spot.sheet, upper.frame.em
    first, second = upper.spot.phrase, lower.spot.phrase
    if upper.frame is not lower.frame or abs(upper.cost - lower.cost) < _FULLER:
        return False
    if len(upper.spot.cells) == len(lower.spot.cells):
        return False
    if sheet.rulings(first.baseline, second.y0 + em / 3, first) or not _opens_a_cell(upper):
        return False
    # Where each row has had a ruling over it, a cell may be of any height.
    if lower.cost > upper.cost and all(_opens_a_cell(m) for m in found[-_RULED:] if m.cost < LIMIT):
        return lower.frame.slots[0].name not in lower.spot.cells
    below = sheet.rulings(second.baseline, second.y1 + _CELL * em, second)
    return second.y0 - first.y1 <= em and bool(below)


def _opens_a_cell(match: Match) -> bool:
    key, em = match.spot.phrase, match.frame.em
    return bool(match.spot.sheet.rulings(key.y0 - _CELL * em, key.y0 + em / 3, key))


def _top_of(frame: Frame) -> float:
    return min((word.y0 for word in frame.headings), default=0.0)


def _replaces(later: Frame, frame: Frame) -> bool:
    shared = min(later.slots[-1].x1, frame.slots[-1].x1) - max(later.slots[0].x0, frame.slots[0].x0)
    return later.top > frame.top + frame.em and shared > frame.em


def _looks_like_a_record(match: Match) -> bool:
    """Whether a row is set as the records are, where their headings are not."""
    look, spot = match.frame.look, match.spot
    if look is None or same_look(spot.phrase.style, look, spot.sheet):
        return False
    return not any(isinstance(condition, HasStyle) for condition in match.failed)


def _is_set_off(frame: Frame, cells: Cells, found: list[Match]) -> bool:
    """Whether a line is set as the headings are, and the records are not."""
    if not found:
        return False
    look, spot = frame.headings[0].style, found[-1].spot
    return not same_look(spot.phrase.style, look, spot.sheet) and all(
        same_look(cell.style, look, spot.sheet) for cell in cells.values()
    )
