"""The order in which a reader takes a page's records: a recursive XY-cut over their boxes."""

from dataclasses import dataclass, replace
from itertools import pairwise
from math import inf

from lixtopdf.extract.rows import Match
from lixtopdf.extract.sheets import SAME_ROW, Sheet
from lixtopdf.extract.spatial import Region
from lixtopdf.spatial.box import around
from lixtopdf.wrapper.model import Pattern

# In font sizes: a lane starts this far left of its records, for text that is set a little off.
_LEEWAY = 0.5
# In font sizes: texts with a smaller gap above or below are level with one another.
_LEVEL = 0.5
# In points: a ruling above a text may cut this far into its box.
_OVERSHOOT = 1
# A row that costs this much may not be quite what it is taken for.
_DOUBTFUL = 0.3


@dataclass(slots=True)
class Pane:
    """A part of a page that is read from top to bottom."""

    region: Region
    matches: list[Match]


def panes_of(sheet: Sheet, matches: list[Match], patterns: tuple[Pattern, ...]) -> list[Pane]:
    """Cut a page into panes, in reading order, and bound each match by its neighbours there."""
    panes = _cut(Region(sheet), sorted(matches, key=lambda match: match.top), patterns)
    for pane in panes:
        _put_parents_first(pane, patterns)
        for upper, lower in pairwise(pane.matches):
            above, below = upper.spot.phrase.baseline, lower.spot.phrase.baseline
            if below - above > SAME_ROW * upper.frame.em:
                upper.floor, lower.ceiling = below, above
    return panes


def _cut(region: Region, matches: list[Match], patterns: tuple[Pattern, ...]) -> list[Pane]:
    """Cut a region into lanes side by side or, failing that, into a band for each parent."""
    lanes = _lanes(matches)
    outermost = min((match.level for match in matches), default=0)
    parents = [match for match in matches if match.level == outermost]
    outer, across = patterns[outermost], patterns[-1].order == "across"
    if len(parents) < len(matches):
        beside = outer.children != "below" or (across and outer.order != "across")
        lanes = _by_parents(lanes, outermost, beside)
    if len(lanes) > 1:
        starts = [_start(left, right, patterns) for left, right in pairwise(lanes)]
        return [
            pane
            for lane, (x0, x1) in zip(lanes, pairwise([region.x0, *starts, region.x1]), strict=True)
            for pane in _cut(replace(region, x0=x0, x1=x1), lane, patterns)
        ]
    inner = [match for match in matches if match.level > outermost]
    banded = outer.children == "below" or (outer.children == "beside" and across)
    if not banded or len(_lanes(inner)) == 1:
        return [Pane(region, matches)]
    panes = []
    tops = [region.y0, *(parent.box.y0 for parent in parents), region.y1]
    for parent, (top, bottom) in zip([None, *parents], pairwise(tops), strict=True):
        band = [match for match in inner if top <= match.top < bottom]
        if parent:
            end = min((match.box.y0 for match in band), default=bottom)
            panes.append(Pane(replace(region, y0=top, y1=max(end, parent.box.y1)), [parent]))
            top = end
        panes += _cut(replace(region, y0=top, y1=bottom), band, patterns)
    return panes


def _start(left: list[Match], right: list[Match], patterns: tuple[Pattern, ...]) -> float:
    """Return where the right lane starts: before its records or, if they are centred, halfway."""
    match = min(right, key=lambda match: match.box.x0)
    first = match.frame.slots[0]
    if first.align == "centre" and not match.frame.headed:
        return (left[0].box.x0 + left[0].box.x1 + match.box.x0 + match.box.x1) / 4
    margin = (patterns[match.level].margin + _LEEWAY) * match.frame.em
    start = min(match.box.x0, first.x0) - margin
    return max(start, min(other.box.x1 for other in left))


def _lanes(matches: list[Match]) -> list[list[Match]]:
    """Group matches that stand under one another. Each lane keeps their order."""
    if not matches:
        return [[]]
    # A doubtful row may have taken in cells of two lanes, so it only fills the room between them.
    sure = _merged([(m.box.x0, m.box.x1) for m in matches if m.cost < _DOUBTFUL])
    spans = [(m.box.x0, m.box.x1) for m in matches if m.cost >= _DOUBTFUL]
    spans = [span for span in spans if sum(span[0] <= x1 and x0 <= span[1] for x0, x1 in sure) < 2]
    starts = [x0 for x0, _ in _merged(sure + spans)]
    if len(starts) == 1:
        return [matches]
    return [
        [match for match in matches if x0 <= match.box.x0 < x1]
        for x0, x1 in pairwise([-inf, *starts[1:], inf])
    ]


def _merged(spans: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """Return the stretches that these cover, from left to right."""
    found: list[tuple[float, float]] = []
    for x0, x1 in sorted(spans):
        if found and x0 <= found[-1][1]:
            found[-1] = found[-1][0], max(x1, found[-1][1])
        else:
            found.append((x0, x1))
    return found


def _by_parents(lanes: list[list[Match]], level: int, beside: bool) -> list[list[Match]]:
    """Join the neighbouring lanes that are read as one, such as parents and their children.

    Lanes that both have parents stay apart if they stand side by side. A lane without any stays
    apart if it runs on past its neighbour's parents, unless children belong `beside` those.
    """
    groups = [lanes[0]]
    for lane in lanes[1:]:
        here = [match for match in lane if match.level == level]
        there = [match for match in groups[-1] if match.level == level]
        if here and there:
            apart = _side_by_side(groups[-1], lane)
        else:
            children = groups[-1] if here else lane
            apart = not beside and any(_side_by_side([p], children) for p in here or there)
        if apart:
            groups.append(lane)
        else:
            groups[-1] = sorted(groups[-1] + lane, key=lambda match: match.top)
    return groups


def _side_by_side(left: list[Match], right: list[Match]) -> bool:
    if len(left) == 1:
        box, reach = left[0].box, _LEVEL * left[0].frame.em
        return any(m.box.y0 < box.y1 + reach and m.box.y1 > box.y0 - reach for m in right)
    return left[0].box.y0 < right[-1].box.y1 and right[0].box.y0 < left[-1].box.y1


def _put_parents_first(pane: Pane, patterns: tuple[Pattern, ...]) -> None:
    """Move a parent that stands beside its children to the top of the first."""
    for level, pattern in reversed(list(enumerate(patterns))):
        if pattern.children not in ("beside", "around"):
            continue
        bottom, ruled = -inf, False
        for parent in (match for match in pane.matches if match.level == level):
            reach, baseline = SAME_ROW * parent.frame.em, parent.top
            parent.top -= reach
            if pattern.children == "around":
                parent.top, bottom, ruled = _span(parent, pane, baseline, bottom)
        later = [match for match in pane.matches if match.level > level and match.top > bottom]
        if ruled and later:
            later[0].detached = later[0].level == level + 1
    pane.matches.sort(key=lambda match: (match.top, match.level))


def _span(parent: Match, pane: Pane, baseline: float, bottom: float) -> tuple[float, float, bool]:
    """Return the top and bottom of a merged cell, and whether rulings gave them.

    Without rulings it reaches as far down from its text as up.
    """
    sheet, key = parent.spot.sheet, parent.spot.phrase
    # The rulings of a merged cell run on between its children. Others are lines inside it.
    child = next((m.spot.phrase for m in pane.matches if m.level > parent.level), key)
    across = around([key, child])
    above = sheet.rulings(bottom - parent.frame.em, key.y0 + _OVERSHOOT, key)
    if above:
        below = sheet.rulings(key.baseline, inf, across) or sheet.rulings(key.baseline, inf, key)
        return above[-1], below[0] if below else baseline, bool(below)
    tops = (m.top for m in pane.matches if m.level > parent.level and m.top > bottom)
    top = min(next(tops, baseline), baseline) - parent.frame.em / 2
    # A cell that goes on from the page before is open at its top.
    if parent.frame.walls and (below := sheet.rulings(key.baseline, inf, across)):
        return top, below[0], True
    return top, 2 * baseline - top, False
