"""Evaluates spatial conditions: the phrases that stand in a TBRR relation to a reference."""

from collections.abc import Callable, Iterable, Iterator
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from operator import attrgetter
from functools import cache
from math import inf

from lixtopdf.extract.frames import Frame
from lixtopdf.extract.sheets import SAME_ROW, Hit, Sheet
from lixtopdf.extract.texts import MORE, core, starts_with_value
from lixtopdf.layout.text import Line, Phrase
from lixtopdf.spatial.box import Box, Boxed
from lixtopdf.spatial.tbrr import THICKNESS, Relation, relate
from lixtopdf.wrapper.conditions import Spatial
from lixtopdf.wrapper.validity import RELATION_SETS

# The share of an offset by which it may be off: scales are known only so well.
_DRIFT = 0.015
_BEFORE, _OVERLAP, _AFTER = (RELATION_SETS[name] for name in ("before", "overlap", "after"))


@dataclass(frozen=True, slots=True)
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
        lines = (replace(line, phrases=list(filter(keep, line.phrases))) for line in self.lines())
        return replace(self, only=[line for line in lines if line.phrases])

    def lines(self, top: float = -inf, bottom: float = inf) -> list[Line]:
        if self.only is not None:
            key = attrgetter("baseline")
            return self.only[bisect_left(self.only, top, key=key) : bisect_right(self.only, bottom, key=key)]
        return self.sheet.between(max(top, self.y0), min(bottom, self.y1))

    def phrases(self) -> list[Phrase]:
        return [p for line in self.lines() for p in line.phrases if self.holds(p)]

    def holds(self, phrase: Phrase) -> bool:
        return (
            self.y0 <= phrase.baseline <= self.y1
            and phrase.x1 > self.x0
            and phrase.x0 < self.x1
            and not (
                (self.continued or phrase.baseline >= self.foot)
                and phrase.words[0] in self.sheet.furniture
            )
        )


@cache
def _relations(names: tuple[str, ...]) -> frozenset[Relation]:
    return frozenset().union(*(RELATION_SETS[name] for name in names))


def label_hits(condition: Spatial, sheet: Sheet) -> list[Hit]:
    """Return where a condition's label stands as a label, and not as part of a longer one."""
    label = condition.label
    hits = sheet.find(label) if label else []
    if not condition.inline:
        hits = [hit for hit in hits if hit.leads]
        whole = [hit for hit in hits if not hit.goes_on or label.endswith(MORE)]
        beside = condition.y == ("overlap",) or not condition.pick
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
    phrase, own = hit.phrase, []
    if condition.y == ("overlap",) and not condition.dx and region.holds(phrase):
        if condition.x == ("after",) and hit.goes_on and not condition.label.endswith(MORE):
            own = [phrase]
        elif condition.x == ("before",) and not hit.leads:
            own = [phrase]
    if own and condition.pick == 1 and (counts is None or counts(phrase)):
        return own
    others = related(condition, phrase, phrase.style.size, region)
    found = (p for group in (own, others) for p in group if counts is None or counts(p))
    return picked(condition.pick, found)


def picked(pick: int, phrases: Iterator[Phrase]) -> list[Phrase]:
    if pick > 0:
        return [p for n, p in zip(range(1, pick + 1), phrases, strict=False) if n == pick]
    found = list(phrases)
    return found[pick:][:1] if -len(found) <= pick < 0 else [] if pick else found


def related(condition: Spatial, reference: Boxed, em: float, region: Region) -> Iterator[Phrase]:
    """Yield the region's phrases that have one of the relations, the nearest first."""
    dx, dy = condition.dx * em, condition.dy * em
    box = Box(reference.x0 + dx, reference.y0 + dy, reference.x1 + dx, reference.y1 + dy)
    across, down = _relations(condition.x), _relations(condition.y)
    thick = THICKNESS * em
    thick_x = 2 * thick + _DRIFT * abs(dx) if dx or region.sheet.page.scanned else thick
    reach = inf if condition.within is None else condition.within * em
    if down <= _OVERLAP:
        lines = region.lines(box.y0, box.y1 + SAME_ROW * em)

    else:
        top, bottom = box.y0 - reach - em, box.y1 + reach + 2 * em
        lines = region.lines(box.y1 if down <= _AFTER else top, box.y1 if down <= _BEFORE else bottom)
        lines = lines[::-1] if down <= _BEFORE else lines
    # Only text that touches the reference can overlap it, which spares most phrases the test.
    low, high = (box.x0 - thick_x, box.x1 + thick_x) if across <= _OVERLAP else (-inf, inf)
    itself = condition.x == condition.y == ("equals",)
    centred = condition.x == ("same-centre",)

    def distance(phrase: Phrase) -> float:
        return max(phrase.x0 - box.x1, box.x0 - phrase.x1)

    if down <= _OVERLAP:
        rows: Iterable[list[Phrase]] = [sorted([p for s in lines for p in s.phrases], key=distance)]
    elif down <= _BEFORE and not across <= _OVERLAP:
        rows = (sorted(line.phrases, key=distance) for line in lines)
    else:
        rows = (line.phrases for line in lines)
    for phrase in (phrase for row in rows for phrase in row):
        if phrase.x1 < low or phrase.x0 > high or (phrase is reference and not itself):
            continue
        if (
            relate(phrase.x0, phrase.x1, box.x0, box.x1, thick_x) in across
            and relate(phrase.y0, phrase.y1, box.y0, box.y1, thick) in down
            and not (centred and abs(phrase.x0 + phrase.x1 - box.x0 - box.x1) > 2 * thick_x)
            and distance(phrase) <= reach
            and max(phrase.y0 - box.y1, box.y0 - phrase.y1) <= reach
            and region.holds(phrase)
        ):
            yield phrase
