"""Learns where across the page a pattern's records stand, if no headings say so."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from lixtopdf.extract.evidence import Spot, indent_of
from lixtopdf.extract.frames import edge_of
from lixtopdf.extract.rows import Match, judge
from lixtopdf.induce.columns import ALIGNMENTS
from lixtopdf.spatial.box import around
from lixtopdf.wrapper.conditions import Condition, Indent, Outermost
from lixtopdf.wrapper.model import Alignment

# Look-alikes that cost less than this may show a lane; those under the second fit exactly.
_FITTING, _EXACT = 0.75, 0.25
# In font sizes: no lane is narrower, and no page of a book is set further off its neighbour.
_NARROWEST, _MIRRORED = 3.0, 5.0
# Records in more lanes are the cells of a grid, whose columns have no fixed width.
_MOST_LANES = 7
# In font sizes: edges this near are flush.
_FLUSH = 0.2
# In font sizes: the least and the most by which a record may be off its place.
_LEAST_SLACK, _MOST_SLACK = 0.5, 5.0
# The weight of a record's place, where the sample has no look-alike elsewhere.
_UNCONTESTED = 0.3


@dataclass(frozen=True, slots=True)
class _Gauge:
    """Measures one edge of one column from the left of the page's text."""

    column: str
    edge: Alignment

    def __call__(self, spot: Spot) -> float:
        cell = spot.cells[self.column]
        return round(indent_of(spot, edge_of(cell, self.edge), spot.sheet.margin_of(cell)), 1)

    def holds(self, spot: Spot, places: list[float]) -> bool:
        return judge(Indent(of=self.column, at=tuple(places), edge=self.edge))(spot)


def indents(
    examples: list[Spot], alike: list[Match], has_lanes: bool, worded: bool
) -> list[Condition]:
    """Return the conditions on a record's place: in any lane of records, and not in between."""
    gauge = _gauge(examples, [match.spot for match in alike])
    alike = [match for match in alike if gauge.column in match.spot.cells]
    places = list(dict.fromkeys(map(gauge, examples)))
    # Examples in three lanes are tiles, which may stand anywhere across the page.
    if _count(places) > 2:
        return []
    homes = {match.spot.sheet for match in alike if gauge.holds(match.spot, places)}
    fitting = [m for m in alike if m.cost < _FITTING and not gauge.holds(m.spot, places)]
    if has_lanes:
        width = min(around(e.cells.values()).width / e.phrase.style.size for e in examples)
        beside = [match for match in fitting if match.spot.sheet in homes]
        exact = [match for match in beside if match.cost < _EXACT and not match.by_order]
        lanes = (_lanes(places, [gauge(m.spot) for m in some], width) for some in (beside, exact))
        places += next(filter(None, lanes), [])
        if _count(places) > _MOST_LANES:
            return []
    for sheet in dict.fromkeys(m.spot.sheet for m in fitting if m.spot.sheet not in homes):
        places += _mirrored(gauge, places, [m.spot for m in fitting if m.spot.sheet is sheet])
    # What has the records' own words, and all else that they have, is one of them.
    others = [match for match in alike if not (worded and match.cost < _EXACT)]
    strays = [match.spot for match in others if not gauge.holds(match.spot, places)]
    return _against(strays, examples, gauge, places)


def _count(places: list[float]) -> int:
    """Return in how many lanes these places are."""
    return 1 + sum(right - left > _NARROWEST for left, right in pairwise(sorted(places)))


def _gauge(examples: list[Spot], alike: list[Spot]) -> _Gauge:
    """Return the gauge for the edge of the row's first column that most look-alikes share."""
    frame = examples[0].frame
    assert frame
    first = next(slot for slot in frame.slots if all(slot.name in e.cells for e in examples))

    def flush(gauge: _Gauge) -> int:
        known = set(map(gauge, examples))
        found = (gauge(spot) for spot in alike if first.name in spot.cells)
        return sum(any(abs(at - place) < _FLUSH for place in known) for at in found) - len(known)

    return max((_Gauge(first.name, edge) for edge in (first.align, *ALIGNMENTS)), key=flush)


def _lanes(known: list[float], others: list[float], width: float) -> list[float]:
    """Return those of the places across the page that are further lanes of records.

    Lanes are evenly spaced, and the first starts at the margin. Look-alikes in other places are
    columns of one table.
    """
    apart = max(0.7 * width, _NARROWEST)
    far = Counter(at for at in others if all(abs(at - place) > apart for place in known))
    best: list[float] = []
    for pitch in sorted({abs(at - known[0]) for at in (*far, *known[1:])}):
        if pitch <= _NARROWEST:
            continue
        steps = {at: (at - known[0]) / pitch for at in (*far, *known)}
        lanes = [at for at in far if abs(steps[at] - round(steps[at])) < 1 / pitch + 0.03]
        taken = {round(steps[at]) for at in (*lanes, *known)}
        tiled = min(lanes + known) < pitch and max(taken) - min(taken) < len(taken)
        inside = sum(far[at] for at in lanes)
        if tiled and 2 * inside >= far.total() and inside > sum(far[at] for at in best):
            best = lanes
    return best


def _mirrored(gauge: _Gauge, places: list[float], spots: list[Spot]) -> list[float]:
    """Return the places on a page that is set further left or right, as in a book."""
    if any(gauge.holds(spot, places) for spot in spots):
        return []
    usual = (at for at, count in Counter(map(gauge, spots)).items() if count > 1)
    return [at for at in usual if any(abs(at - p) < _MIRRORED for p in places)][: len(places)]


def _against(
    strays: list[Spot], examples: list[Spot], gauge: _Gauge, places: list[float]
) -> list[Condition]:
    """Return conditions that are as loose as the look-alikes in other places allow."""
    found: list[Condition] = []
    outermost = Outermost(of=gauge.column)
    is_outermost = judge(outermost)
    if gauge.edge == "left" and all(map(is_outermost, examples)):
        found += [] if all(map(is_outermost, strays)) else [outermost]
        strays = list(filter(is_outermost, strays))
    room = min((abs(gauge(spot) - at) for spot in strays for at in places), default=4.0)
    indent = Indent(
        of=gauge.column,
        at=tuple(sorted(places)),
        edge=gauge.edge,
        slack=round(min(max(0.4 * room, _LEAST_SLACK), _MOST_SLACK), 1),
        weight=1.0 if strays else _UNCONTESTED,
    )
    return [*found, indent]
