"""Runs a wrapper over a document's pages."""

from collections import OrderedDict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from math import inf

from lixtopdf.extract.drafts import Draft
from lixtopdf.extract.extents import is_own_label
from lixtopdf.extract.fields import FieldReader, Located
from lixtopdf.extract.flow import Pane, panes_of
from lixtopdf.extract.frames import Frame, lane_starts
from lixtopdf.extract.headings import Headings
from lixtopdf.extract.rows import LIMIT, Match, RowFinder, best_of
from lixtopdf.extract.runs import PROSE
from lixtopdf.extract.search import Scope
from lixtopdf.extract.sheets import SAME_ROW, Book, Sheet
from lixtopdf.extract.spatial import Region
from lixtopdf.extract.texts import broad_kind
from lixtopdf.wrapper.conditions import HasText, Spaced
from lixtopdf.wrapper.model import Pattern

# In pages: how far after its key a record's field is looked for.
_LONGEST_RECORD = 40
# In lines: the most that a running foot takes.
_FOOT = 4
# In font sizes: the greatest pitch of the lines of a wrapped title, and of one in a ruled cell.
_WRAPPED, _BOXED = 1.4, 1.9
# No page has more lanes of titles.
_LANES = 8
# A title that fails a condition of such weight, and costs so much less as an inner one, is that.
_TELLING, _CLEARLY = 0.7, 0.25


@dataclass(slots=True)
class Reading:
    """The records that start on one page."""

    sheet: Sheet
    panes: list[Pane] = field(default_factory=list)
    near: list[Match] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)
    carried: dict[RowFinder, list[Frame]] = field(default_factory=dict)
    whole: list[tuple[int, Scope, dict[str, Located]]] = field(default_factory=list)
    """For each pattern that takes whole pages, where its values start on this one."""


@dataclass(slots=True)
class Found:
    """A draft, with how it was found."""

    draft: Draft
    scope: Scope
    places: dict[str, Located]


class Scanner:
    """Pages are asked for in order. A record is read to its end, on later pages too."""

    def __init__(self, patterns: tuple[Pattern, ...], book: Book) -> None:
        self.patterns, self.book = patterns, book
        self._finders = [[RowFinder(f) for f in pattern.filters] for pattern in patterns]
        self._readers = [FieldReader(pattern) for pattern in patterns]
        # The rest of a parent's row may be its first child's, so it claims these columns alone.
        self._columns = [
            {*(f.key for f in p.filters), *(loc.column for f in p.fields for loc in f.locators)}
            for p in patterns
        ]
        self._readings: OrderedDict[int, Reading] = OrderedDict()

    def records(self, number: int) -> list[Found]:
        """Return the records that start on a page, in reading order."""
        while self._readings and next(iter(self._readings)) < (self.book.step(number, -1) or 0):
            self._readings.popitem(last=False)
        reading = self.reading(number)
        found = [Found(Draft(level, number, {}), scope, at) for level, scope, at in reading.whole]
        latest: dict[int, Pane] = {}
        places = (place for one in found for place in one.places.values())
        labelled = {
            place.choice.phrase for place in places if place.choice and place.choice.anchored
        }
        for pane, match, scope in self._matches(reading):
            key, level = match.spot.phrase, match.level
            if key in labelled and (match.cost or len(match.spot.cells) == 1):
                continue  # It is a value of the page's own record, and only looks like a key.
            draft = Draft(
                level, number, {}, 1 - match.cost / 2, leads=latest.get(level) is not pane
            )
            draft.detached = match.detached
            draft.lane, draft.place = (pane.region.x0, pane.region.x1), (key.x0, key.baseline)
            latest[level] = pane
            found.append(Found(draft, scope, self._readers[level].locate(scope)))
        for level, reader in enumerate(self._readers):
            reader.settle([one.places for one in found if one.draft.level == level])
        # Inner records first: a line between a title and a row is rather the row's.
        for one in sorted(found, key=lambda one: -one.draft.level):
            self._readers[one.draft.level].read(one.scope, one.places, one.draft)
        return [one for one in found if one.draft.values]

    def close(self) -> None:
        """Let go of the pages, whose scopes point back here and so would wait for the collector."""
        self._readings.clear()

    def scopes(self, number: int) -> Iterator[tuple[int, Scope]]:
        """Yield the level and the scope of each record of a page, without reading its fields."""
        reading = self.reading(number)
        yield from ((level, scope) for level, scope, _ in reading.whole)
        yield from ((match.level, scope) for _, match, scope in self._matches(reading))

    def _matches(self, reading: Reading) -> Iterator[tuple[Pane, Match, Scope]]:
        for at, pane in enumerate(reading.panes):
            for index, match in enumerate(pane.matches):
                yield pane, match, Scope(match, self._territory(reading, at, index))

    def reading(self, number: int) -> Reading:
        if number not in self._readings:
            self._readings[number] = self._read(number, self._carried_into(number))
        return self._readings[number]

    def _carried_into(self, number: int) -> dict[RowFinder, list[Frame]]:
        """Return the columns that hold at the top of a page, reading back as far as that takes."""
        headed = [f for finders in self._finders for f in finders if f.headings]
        before = self.book.step(number, -1)
        if before is not None and before in self._readings:
            return self._readings[before].carried
        if before is None or not headed:
            return {}
        start = before
        while (earlier := self.book.step(start, -1)) is not None and headed:
            sheet = self.book.sheet(start)
            headed = [f for f in headed if f.headings and not f.headings.frames(sheet)]
            start = earlier if headed else start
        carried: dict[RowFinder, list[Frame]] = {}
        while start != number:
            carried = self._read(start, carried).carried
            start = self.book.step(start, 1) or number
        return carried

    def _read(self, number: int, carried: dict[RowFinder, list[Frame]]) -> Reading:
        sheet = self.book.sheet(number)
        sheet.claimed, sheet.rows, sheet.searched = set(), set(), set()
        reading, matches = Reading(sheet), []
        known: dict[Headings, list[Frame]] = {}
        frames = {f: f.frames(sheet, carried.get(f, []), known) for f in chain(*self._finders)}
        for finder, some in frames.items():
            reading.frames += [f for f in [f for f in some if f.headings] or some if not f.alien]
            if (ours := [f for f in some if not f.alien]) and not sheet.page.scanned:
                sheet.scale = ours[-1].em / finder.filter.row.size
        sheet.lanes = lane_starts(reading.frames)
        for level, finders in enumerate(self._finders):
            weighed, innermost = [], level == len(self._finders) - 1
            outer = set().union(*self._columns[:level])
            for finder in finders:
                found, reading.carried[finder] = finder.matches(sheet, frames[finder])
                weighed += found
            if sheet.page.scanned:
                inner = (f for some in self._finders[level + 1 :] for f in some if not f.headings)
                weighed = _unrivalled(weighed, [m for f in inner for m in f.matches(sheet, [])[0]])
            for match in _unwrapped(best_of(weighed), self.patterns[level]):
                match.level = level
                if match.cost >= LIMIT:
                    reading.near.append(match)
                if match.cost >= LIMIT or self._is_rather_inner(match) or _is_an_entry(match):
                    continue
                matches.append(match)
                own, baseline = self._columns[level], match.spot.phrase.baseline
                for name, cell in match.spot.cells.items():
                    if name in own or (
                        innermost and cell.baseline == baseline and name not in outer
                    ):
                        sheet.rows.update(cell.words)
            sheet.claimed |= sheet.rows
        reading.panes = panes_of(sheet, matches, self.patterns)
        for level, pattern in enumerate(self.patterns):
            if not pattern.filters:
                if sheet.page.scanned:
                    self._readers[level].pass_logo(sheet)
                scope = Scope(None, self._pages_from(sheet))
                reading.whole.append((level, scope, self._readers[level].locate(scope)))
        return reading

    def _is_rather_inner(self, match: Match) -> bool:
        """Whether a lone text fits an inner pattern clearly better."""
        if len(match.spot.cells) > 1 or all(c.weight < _TELLING for c in match.failed):
            return False
        inner = (finder for finders in self._finders[match.level + 1 :] for finder in finders)
        costs = (finder.cost_alone(match.spot.sheet, match.spot.phrase) for finder in inner)
        return min(costs, default=inf) < min(match.cost - _CLEARLY, LIMIT)

    def _pages_from(self, sheet: Sheet) -> Iterator[Region]:
        yield Region(sheet)
        if (number := self.book.step(sheet.number, 1)) is not None:
            yield Region(self.reading(number).sheet, continued=True)

    def _territory(self, reading: Reading, at: int, index: int) -> Iterator[Region]:
        """Yield the regions from a record's key to the next record that is not inside it."""
        pane = reading.panes[at]
        match = pane.matches[index]
        key, pattern = match.spot.phrase, self.patterns[match.level]
        top = min(match.top, key.baseline - SAME_ROW * match.frame.em)
        end = _end(pane.matches, index + 1, match)
        region, foot = pane.region, reading.sheet.baselines[-_FOOT:][0] if end == inf else inf
        yield Region(
            region.sheet,
            region.x0,
            top,
            region.x1,
            min(end, region.y1),
            frame=match.frame,
            foot=max(foot, key.y1),
        )
        if end < inf:
            return
        for later, following in self._panes_after(reading, at):
            region = following.region
            stranger = region.x1 <= pane.region.x0 or region.x0 >= pane.region.x1
            if pattern.order == "across" and stranger:
                continue
            end = _end(following.matches, 0, match)
            twin = next((m for m in following.matches if m.filter is match.filter), None)
            frame = twin.frame if twin else next(iter(later.frames), match.frame)
            if later is not reading and frame.headings and frame.top > end:
                return  # The page starts with a new parent, and the headings come after it.
            if twin:
                shift = frame.slots[0].edge - match.frame.slots[0].edge
            else:
                shift = _left(following) - _left(pane) if stranger else 0.0
            top = max(region.y0, frame.top if frame.top < end and later is not reading else 0)
            yield Region(
                later.sheet, region.x0, top, region.x1, min(end, region.y1), True, shift, frame
            )
            if end < inf:
                return

    def _panes_after(self, reading: Reading, at: int) -> Iterator[tuple[Reading, Pane]]:
        yield from ((reading, pane) for pane in reading.panes[at + 1 :])
        for step in range(1, _LONGEST_RECORD):
            if (number := self.book.step(reading.sheet.number, step)) is None:
                return
            later = self.reading(number)
            yield from ((later, pane) for pane in later.panes)


def _is_an_entry(match: Match) -> bool:
    """Whether a lone key starts with the label of another field, as at the top of a column."""
    key = match.spot.phrase
    if len(match.spot.cells) > 1 or ":" not in key.text or not is_own_label(match.spot.sheet, key):
        return False
    asked = (c.has for c in match.filter.conditions if isinstance(c, HasText) and c.has)
    return not any(map(key.text.startswith, asked)) and match.cost > 0


def _unrivalled(titles: list[Match], inner: list[Match]) -> list[Match]:
    """Leave out the titles that fit an inner pattern better. On a scan, their styles look alike."""
    return [
        title
        for title in titles
        if len(title.spot.cells) > 1
        or not any(m.spot.phrase is title.spot.phrase and m.cost < title.cost for m in inner)
    ]


def _unwrapped(matches: list[Match], pattern: Pattern) -> Iterator[Match]:
    """Leave out the further lines of a wrapped key, which look like its first."""
    if not pattern.child and all(len(f.row.columns) > 1 for f in pattern.filters):
        yield from matches
        return
    # The lines that a further one may go on from. Lanes side by side have one each.
    recent: deque[Match] = deque(maxlen=_LANES)
    for match in matches:
        further = any(
            _goes_on(last, match, pattern) and (pattern.child or _may_wrap(last, match, pattern))
            for last in recent
        )
        if not further:
            yield match
        if further or match.cost < LIMIT:
            recent.append(match)


def _may_wrap(upper: Match, lower: Match, pattern: Pattern) -> bool:
    """Whether a lone key lacks the room above it, or comes before the last one's other fields."""
    if len(lower.spot.cells) > 1:
        return False
    lines = any(not field.locators or not field.locators[0].column for field in pattern.fields)
    full = len(upper.spot.phrase.words) > PROSE and lines
    return full or any(isinstance(condition, Spaced) for condition in lower.failed)


def _goes_on(upper: Match, lower: Match, pattern: Pattern) -> bool:
    first, second, sheet = upper.spot.phrase, lower.spot.phrase, upper.spot.sheet
    size = first.style.size
    if not (
        0 < second.baseline - first.baseline <= (_BOXED if upper.frame.walls else _WRAPPED) * size
        and first.x0 < second.x1
        and first.x1 > second.x0
    ):
        return False
    if broad_kind(first.text) != "text" or sheet.rulings(
        first.baseline, second.y0 + size / 5, first
    ):
        return False
    # Beside its children a parent may have a single line, unless rulings say where it ends.
    return (pattern.children == "below" and len(lower.spot.cells) == 1) or (
        pattern.children == "around" and bool(sheet.rulings(-inf, inf, first))
    )


def _end(matches: list[Match], start: int, record: Match) -> float:
    """Return the height at which the next record of the same level, or of an outer one, starts."""
    for index in range(start, len(matches)):
        match = matches[index]
        if match.level <= record.level:
            return min(match.top, match.spot.phrase.baseline - match.frame.em / 4)
    return inf


def _left(pane: Pane) -> float:
    return min((phrase.x0 for phrase in pane.region.phrases()), default=0.0)
