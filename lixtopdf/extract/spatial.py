"""Evaluates spatial conditions: the phrases that stand in a TBRR relation to a reference."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from math import inf
from operator import attrgetter

from lixtopdf.extract.frames import Frame
from lixtopdf.extract.passages import ENUMERATOR
from lixtopdf.extract.sheets import MISJUDGED, SAME_ROW, Hit, Sheet
from lixtopdf.extract.texts import MORE, core, squeezed, starts_with_value
from lixtopdf.layout.lines import line_of
from lixtopdf.layout.text import Line, Phrase
from lixtopdf.spatial.box import Boxed
from lixtopdf.spatial.tbrr import THICKNESS, Relation, relate
from lixtopdf.wrapper.conditions import Spatial
from lixtopdf.wrapper.validity import RELATION_SETS

# In font sizes: how far below a label the value in its box may be.
_BOX_HEIGHT = 3.0
# A step down the page takes a reader as far from a title as so many steps across it.
_ACROSS = 4
# The share of an offset by which it may be off: scales are known only so well.
_DRIFT = 0.015
_BASELINE, _PHRASES = attrgetter("baseline"), attrgetter("phrases")
_BEFORE, _OVERLAP, _AFTER = (RELATION_SETS[name] for name in ("before", "overlap", "after"))


@dataclass(slots=True, eq=False)
class Region:
    """A part of a page. It holds the phrases whose baselines lie in it, and that reach into it."""

    sheet: Sheet
    x0: float = -inf
    y0: float = -inf
    x1: float = inf
    y1: float = inf
    continued: bool = False
    """It goes on from another column or page."""
    shift: float = 0.0
    """How far to the right of that one it stands."""
    frame: Frame | None = None
    """The columns that hold in it."""

    foot: float = inf
    """From this height down, it leaves out the running foot."""
    only: list[Line] | None = None
    """Its lines, where they are cut down to some of their phrases."""

    def narrowed(self, keep: Callable[[Phrase], bool]) -> "Region":
        """Return the region with only some of its phrases."""
        rows = ((line, list(filter(keep, line.phrases))) for line in self.lines())
        return self.holding([line_of(row, line.baseline) for line, row in rows if row])

    def holding(self, lines: list[Line]) -> "Region":
        """Return the region with only these lines."""
        bounds = self.x0, self.y0, self.x1, self.y1
        return Region(self.sheet, *bounds, self.continued, self.shift, self.frame, self.foot, lines)

    def lines(self, top: float = -inf, bottom: float = inf) -> list[Line]:
        if self.only is not None:
            first = bisect_left(self.only, top, key=_BASELINE)
            return self.only[first : bisect_right(self.only, bottom, key=_BASELINE)]
        y0, y1 = self.y0, self.y1
        return self.sheet.between(top if top > y0 else y0, bottom if bottom < y1 else y1)

    def phrases(self) -> list[Phrase]:
        return [p for line in self.lines() for p in line.phrases if self.holds(p)]

    def holds(self, phrase: Phrase) -> bool:
        return (
            self.y0 <= phrase.baseline <= self.y1
            and phrase.x1 > self.x0
            and phrase.x0 < self.x1
            and not ((self.continued or phrase.baseline >= self.foot) and self._is_running(phrase))
        )

    def _is_running(self, phrase: Phrase) -> bool:
        """Whether a text is a running head or foot, and no field that often falls there."""
        sheet = self.sheet
        if phrase.words[0] not in sheet.furniture:
            return False
        if not any(squeezed(core(word.text)) in sheet.book.labels for word in phrase.words):
            return True
        # A field is set like the body, or is nearer to it than to the rest of the head or foot.
        y, size = phrase.baseline, phrase.style.size
        above, below = sheet.between(-inf, y - size), sheet.between(y + size, inf)
        if not (above and below):
            return True
        outer, inner = (above[-1], below[0]) if len(above) < len(below) else (below[0], above[-1])
        if inner.phrases[0].style == phrase.style != outer.phrases[0].style:
            return False
        return abs(outer.baseline - y) < abs(inner.baseline - y)


@dataclass(frozen=True, slots=True)
class _Way:
    """What a condition's relations mean for the search."""

    across: frozenset[Relation]
    down: frozenset[Relation]
    in_column: bool
    level: bool
    upwards: bool
    downwards: bool
    centred: bool


@cache
def _way(x: tuple[str, ...], y: tuple[str, ...]) -> _Way:
    across, down = (frozenset().union(*map(RELATION_SETS.__getitem__, names)) for names in (x, y))
    sides = across <= _OVERLAP, down <= _OVERLAP, down <= _BEFORE, down <= _AFTER
    return _Way(across, down, *sides, centred=x == ("same-centre",))


def label_hits(condition: Spatial, sheet: Sheet) -> list[Hit]:
    """Return where a condition's label stands as a label, and not as part of a longer one."""
    beside = condition.y == ("overlap",) or condition.x == ("any",) or not condition.pick
    asked = condition.label, condition.concept, condition.under, condition.inline, beside
    if (hits := sheet.labelled.get(asked)) is None:
        hits = _worded_hits(condition, beside, sheet)
        titles = label_hits(Spatial(label=condition.under), sheet) if condition.under else []
        if hits and titles:
            nearest = [_first_after(title.phrase, hits) for title in titles]
            hits = [hit for hit in hits if hit in nearest]
        sheet.labelled[asked] = hits
    return hits


def _first_after(title: Phrase, hits: list[Hit]) -> Hit | None:
    later = (hit for hit in hits if hit.phrase.baseline > title.y0)
    return min(later, key=lambda hit: remoteness(hit.phrase, title), default=None)


def remoteness(phrase: Phrase, other: Phrase) -> float:
    """Return how far apart two texts are to a reader, who moves along a line more readily."""
    return abs(phrase.baseline - other.baseline) + abs(phrase.x0 - other.x0) / _ACROSS


def _worded_hits(condition: Spatial, beside: bool, sheet: Sheet) -> list[Hit]:
    label = condition.label
    hits = sheet.find(label) if label else []
    if ENUMERATOR.fullmatch(label):
        hits = [hit for hit in hits if hit.phrase.text[hit.start : hit.stop] == label]
        return [hit for hit in hits if hit.leads or condition.inline]
    if not condition.inline:
        hits = [hit for hit in hits if hit.leads]
        whole = [hit for hit in hits if not hit.goes_on or label.endswith(MORE)]
        if label.endswith(":") and any(":" in hit.phrase.text[: hit.stop] for hit in hits):
            # The bare word is then something else, such as a title.
            whole = whole if any(":" in hit.phrase.text for hit in whole) else []
        hits = whole or [hit for hit in hits if beside and _ends_there(hit)]
    elif label.endswith(":"):
        hits = [hit for hit in hits if _ends_there(hit)]
    if hits or not condition.concept or (label and core(label) not in sheet.book.reworded):
        return hits
    return list(_concept_hits(condition, sheet))


def _concept_hits(condition: Spatial, sheet: Sheet) -> Iterator[Hit]:
    ontology = sheet.book.ontology
    for phrase in sheet.phrases:
        text = phrase.text
        if condition.concept in ontology.labels_of(text):
            yield Hit(phrase, 0, len(text))
            continue
        starts = [0]
        if condition.inline:
            starts += [start for start, _ in ontology.find(condition.concept, text) if start]
        done = 0
        for start in starts:
            found = ontology.label_at_start(text[start:]) if start >= done else None
            if found:
                done = start + found.stop
                hit = Hit(phrase, start, start + len(text[start:done].rstrip()))
                if condition.concept in found.labels and (
                    condition.inline or _ends_there(hit) or starts_with_value(text[done:])
                ):
                    yield hit


def _ends_there(hit: Hit) -> bool:
    """Whether a reader sees the label end: at a colon, before a figure, or as the style changes."""
    text = hit.phrase.text
    if text[: hit.stop][-1:] in ":：#" or not text[hit.stop :].lstrip(" .")[:1].isalpha():
        return True
    return hit.phrase.words[0].style != hit.phrase.words[-1].style


def from_label(
    condition: Spatial, hit: Hit, region: Region, counts: Callable[[Phrase], bool] | None = None
) -> list[Phrase]:
    """Return the phrases in relation to one label. The rest of its own phrase may be one."""
    phrase = hit.phrase
    follows = condition.x == ("after",) and hit.goes_on and not condition.label.endswith(MORE)
    precedes = condition.x == ("before",) and not hit.leads
    level = condition.y == ("overlap",) and not condition.dx
    own = [phrase] if (follows or precedes) and level and region.holds(phrase) else []
    if own and condition.pick == 1 and (counts is None or counts(phrase)):
        return own
    others = related(condition, phrase, phrase.style.size, region)
    if condition.x == ("overlap",) and condition.y == ("after",) and condition.pick == 1:
        others = _with_boxed(others, phrase, region)
    return picked(condition.pick, filter(counts, chain(own, others)))


def _with_boxed(below: Iterator[Phrase], label: Phrase, region: Region) -> Iterator[Phrase]:
    """Yield the texts below a label, and before them one that stands to the side in its box."""
    first = next(below, None)
    sheet = region.sheet
    outside = first is None or sheet.rulings(label.baseline, first.y0 + first.style.size / 2, label)
    boxed = box_mate(sheet, label, "below") if outside else None
    # What is set like the label is another label, in a box within the box.
    if boxed and boxed is not first and boxed.style != label.style and region.holds(boxed):
        yield boxed
    if first:
        yield first
        yield from below


def box_mate(sheet: Sheet, phrase: Phrase, side: str) -> Phrase | None:
    """Return the one text on the next line above or below, between the same two rulings."""
    y, size = (phrase.y0 + phrase.y1) / 2, phrase.style.size
    walls = [ruling.x0 for ruling in sheet.page.verticals if ruling.y0 < y < ruling.y1]
    left = max((x for x in walls if x < phrase.x0 + size / 2), default=None)
    right = min((x for x in walls if x > phrase.x1 - size / 2), default=None)
    if left is None or right is None:
        return None

    def inside(phrases: list[Phrase]) -> list[Phrase]:
        return [p for p in phrases if left < (p.x0 + p.x1) / 2 < right]

    if len(inside(sheet.row(phrase))) > 1:
        return None
    near, far = SAME_ROW * size, _BOX_HEIGHT * size
    if side == "below":
        lines = sheet.between(phrase.baseline + near, phrase.baseline + far)
    else:
        lines = sheet.between(phrase.baseline - far, phrase.baseline - near)[::-1]
    mates = next(filter(None, (inside(line.phrases) for line in lines)), [])
    if len(mates) != 1:
        return None
    top, bottom = sorted((y, (mates[0].y0 + mates[0].y1) / 2))
    return None if sheet.rulings(top, bottom, phrase) else mates[0]


def picked(pick: int, phrases: Iterator[Phrase]) -> list[Phrase]:
    """Return the nth phrase, counted from the end if n is negative, or all of them for 0."""
    if pick > 0:
        return list(islice(phrases, pick - 1, pick))
    found = list(phrases)
    return found[::-1][-pick - 1 : -pick] if pick else found


def related(condition: Spatial, reference: Boxed, em: float, region: Region) -> Iterator[Phrase]:
    """Yield the region's phrases that have one of the relations, the nearest first."""
    if not (region.sheet.page.scanned and (condition.dx or condition.dy)):
        return _related(condition, reference, em, region)
    # On a scan an offset has a sure direction, but its unit is an estimate.
    tries = (list(_related(condition, reference, em * ratio, region)) for ratio in MISJUDGED)
    return iter(next(filter(None, tries), []))


def _related(condition: Spatial, reference: Boxed, em: float, region: Region) -> Iterator[Phrase]:
    dx, dy = condition.dx * em, condition.dy * em
    x0, y0, x1, y1 = reference.x0 + dx, reference.y0 + dy, reference.x1 + dx, reference.y1 + dy
    way = _way(condition.x, condition.y)
    thick = THICKNESS * em
    thick_x = 2 * thick + _DRIFT * abs(dx) if dx or region.sheet.page.scanned else thick
    reach = inf if condition.within is None else condition.within * em
    low, high = region.x0, region.x1
    if way.in_column:
        # Only text that touches the reference can overlap it, which spares most phrases the test.
        low, high = max(low, x0 - thick_x), min(high, x1 + thick_x)
    by_gap = way.level or (way.upwards and not way.in_column)

    def gap(phrase: Phrase) -> float:
        after, before = phrase.x0 - x1, x0 - phrase.x1
        return after if after > before else before

    for row in _rows_towards(y0, y1, way, em, reach, region):
        for phrase in sorted(row, key=gap) if by_gap and len(row) > 1 else row:
            if (
                phrase.x0 <= high
                and phrase.x1 >= low
                and (phrase is not reference or condition.x == condition.y == ("equals",))
                and relate(phrase.x0, phrase.x1, x0, x1, thick_x) in way.across
                and relate(phrase.y0, phrase.y1, y0, y1, thick) in way.down
                and not (way.centred and abs(phrase.x0 + phrase.x1 - x0 - x1) > 2 * thick_x)
                and (reach == inf or max(gap(phrase), phrase.y0 - y1, y0 - phrase.y1) <= reach)
                and region.holds(phrase)
            ):
                yield phrase


def _rows_towards(
    top: float, bottom: float, way: _Way, em: float, reach: float, region: Region
) -> Iterable[list[Phrase]]:
    """Return the phrases of each line that may have a vertical relation, the nearest first."""
    if way.level:
        level = region.lines(top, bottom + SAME_ROW * em)
        return [[phrase for line in level for phrase in line.phrases]]
    if way.upwards:
        return map(_PHRASES, reversed(region.lines(top - reach - em, bottom)))
    start = bottom if way.downwards else top - reach - em
    return map(_PHRASES, region.lines(start, bottom + reach + 2 * em))
