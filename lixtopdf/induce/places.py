"""Proposes the spatial conditions that describe where a marked value stands."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import hypot

from lixtopdf.extract.frames import edge_of
from lixtopdf.extract.search import Scope
from lixtopdf.extract.sheets import SAME_ROW, Sheet
from lixtopdf.extract.spatial import label_hits
from lixtopdf.extract.texts import MORE, broad_kind
from lixtopdf.induce.labels import (
    CERTAIN,
    LIKELY,
    POSSIBLE,
    Wording,
    concept_of,
    first_words,
    is_plain_label,
    last_words,
    wording_of,
)
from lixtopdf.induce.sample import Marked
from lixtopdf.layout.text import Phrase
from lixtopdf.spatial.box import Box, Boxed
from lixtopdf.spatial.tbrr import THICKNESS
from lixtopdf.wrapper.conditions import Spatial
from lixtopdf.wrapper.model import Alignment

OWN_LABEL = 4.0
"""The weight of the label that a reader takes for the value's own."""
_EDGES: dict[Alignment, str] = {"left": "same-start", "right": "same-end", "centre": "same-centre"}
_TOWARDS = {
    "left": (("after",), ("overlap",)),
    "right": (("before",), ("overlap",)),
    "above": (("overlap",), ("after",)),
    "below": (("overlap",), ("before",)),
}
RANK = 99
"""A stand-in for `pick`, which is then set to the value's rank."""


@dataclass(slots=True)
class Place:
    """A marked value, with the phrase at which its text starts and the scope of its record."""

    mark: Marked
    phrase: Phrase
    scope: Scope

    @property
    def sheet(self) -> Sheet:
        return self.mark.sheet

    @property
    def align(self) -> Alignment:
        """The edge that it shares with the texts above and below it."""
        near, phrase = THICKNESS * self.phrase.style.size / 2, self.phrase
        others = [p for side in ("above", "below") if (p := self.sheet.beside(phrase, side))]
        usual: Alignment = "right" if broad_kind(phrase.text) == "number" else "left"
        return max(
            _EDGES,
            key=lambda a: (
                sum(abs(edge_of(p, a) - edge_of(phrase, a)) <= near for p in others),
                a == usual,
            ),
        )


def label_conditions(place: Place, wording: Wording, repeats: bool) -> Iterator[Spatial]:
    """Yield the conditions that tie a value to labels. Where records repeat, so do their labels."""
    sheet, phrase, value = place.sheet, place.phrase, place.mark.first
    least = 0.0 if repeats else POSSIBLE
    inline = list(_inline(place, wording, repeats))
    yield from inline
    own = max((c.weight for c in inline), default=0.0) >= OWN_LABEL
    found: list[tuple[float, Spatial]] = []
    for side, (x, y) in _TOWARDS.items():
        other: Phrase | None = phrase
        for step in range(1, {"left": 40 if _is_transposed(place) else 4, "above": 5}.get(side, 2)):
            if (other := other and _next(sheet, other, phrase, side)) is None:
                break
            if not (label := wording_of(other.text)):
                continue
            figures = step > 1 and side == "above" and broad_kind(value.text) != "text"
            sure = wording.likelihood(label, sheet, other, value if step == 1 or figures else None)
            if sure < least or (not sure and step > 1 and not _is_transposed(place)) or place.mark.touches(sheet, other):
                continue
            gap = max(phrase.x0 - other.x1, other.x0 - phrase.x1, phrase.y0 - other.y1, other.y0 - phrase.y1)
            reach = (gap + (phrase.x1 - phrase.x0 if side == "left" else 0)) / other.style.size
            condition = Spatial(
                label=label,
                concept=concept_of(label) if not label.endswith(MORE) else "",
                x=x,
                y=y,
                pick=RANK,
                alike=side == "above" and step > 1,
                within=round(reach + (6 if side in ("left", "right") else 1.5), 1) if step == 1 else None,
                weight=1.0 if side in ("left", "above") else 0.6,
            )
            if side == "left" and step == 1:
                sure = 0.2 if _is_a_value_too(sheet, other, phrase) else max(sure, 0.95 * (sure > 0))
            elif sure < CERTAIN and value.style.bold and (other.style.bold or value.style.size > 1.15 * other.style.size or other.words[0] in sheet.furniture):
                sure = 0.3  # A title has no label.
            found.append((_ownership(side, step, max(sure, 0.4 * repeats), label, other, phrase), condition))
            if side == "left" and repeats and place.scope.match:
                # Where each record is a column, its row's label is any number of cells away.
                if other is sheet.row(phrase)[0] and _is_transposed(place):
                    own = True
                    yield replace(condition, pick=0, within=None, weight=OWN_LABEL)
    found.sort(key=lambda pair: -pair[0])
    for rank, (ownership, condition) in enumerate(found[:3]):
        primary = rank == 0 and not own and ownership >= 0.3
        yield replace(condition, weight=OWN_LABEL) if primary else condition
    if not repeats:
        yield from _offsets(place, wording)


def _is_transposed(place: Place) -> bool:
    match = place.scope.match
    return match is not None and any(getattr(c, "of", "") == "start" and c.tag == "text" for c in match.filter.conditions)


def _next(sheet: Sheet, other: Phrase, phrase: Phrase, side: str) -> Phrase | None:
    """Return the next text in a direction, keeping to the value's own column or row."""
    if side in ("left", "right"):
        return sheet.beside(other, side)
    probe = replace(other, x0=phrase.x0, x1=phrase.x1, style=phrase.style)
    return sheet.beside(probe, side)


def _is_a_value_too(sheet: Sheet, left: Phrase, value: Phrase) -> bool:
    """Whether a text beside a value stands, as that does, under a label."""
    upper, own = sheet.beside(left, "above"), sheet.beside(value, "above")
    if upper is None or own is None or left.style != value.style or is_plain_label(left.text):
        return False
    if broad_kind(own.text) != "text" or sheet.beside(own, "left") is not upper:
        return False
    return upper.style == own.style != value.style and abs(upper.baseline - own.baseline) < own.style.size


def _ownership(side: str, step: int, sure: float, label: str, other: Phrase, value: Phrase) -> float:
    """Return how likely a reader is to take a label for the value's own."""
    if side == "left":
        return sure * (1.0 if step == 1 else 0.45) * (0.5 if ":" + MORE in label else 1)
    if side != "above" or ":" + MORE in label:
        return 0.1 * sure
    lines = (value.baseline - other.baseline) / value.style.size
    return sure * (0.9 if step == 1 else 0.4) * (1.0 if lines < 3.2 else 0.5)


def _inline(place: Place, wording: Wording, repeats: bool) -> Iterator[Spatial]:
    """Yield the labels that stand in the value's own phrase."""
    sheet, phrase, value = place.sheet, place.phrase, place.mark.first
    before, found, after = phrase.text.partition(value.text)
    if not found:
        before, after = phrase.text, ""
    start = first_words(before) if before[:1].isalpha() else []
    for options, x in ((last_words(before), "after"), (start, "after"), (first_words(after), "before")):
        # All that stands before a colon is the label. Other words may hold data, so few are taken.
        ranked = [
            (wording.likelihood(label, sheet, phrase, value), len(label) * (1 if is_plain_label(label) or repeats else -1), label)
            for label in options
        ]
        sure, _, label = max(ranked, default=(0.0, 0, ""))
        if label and not wording.is_marked(sheet, phrase, label) and (repeats or sure >= POSSIBLE or before.strip() == label):
            leads = phrase.text.startswith(label) and (sure >= CERTAIN or broad_kind(value.text) != "text")
            yield Spatial(
                label=label,
                concept=concept_of(label) if x == "after" else "",
                x=(x,),
                y=("overlap",),
                inline=not leads,
                pick=1,
                weight=OWN_LABEL if x == "after" or not before.strip() or not any(map(str.isalpha, before)) else 1.5,
            )
            return


def _offset(place: Place, reference: Boxed, em: float, **to: object) -> Spatial:
    align = place.align
    dx = (edge_of(place.phrase, align) - edge_of(reference, align)) / em
    dy = (place.phrase.y1 - reference.y1) / em
    condition = Spatial(x=(_EDGES[align],), y=("overlap",), dx=round(dx, 1) or 0.01, dy=round(dy, 1))
    return replace(condition, **to)  # type: ignore[arg-type]


def _offsets(place: Place, wording: Wording) -> Iterator[Spatial]:
    """Yield the value's offsets from the two nearest labels that the page has only once."""
    sheet, phrase = place.sheet, place.phrase
    count = 0
    for other in sorted(sheet.phrases, key=lambda p: hypot((p.x0 - phrase.x0) / 4, p.y0 - phrase.y0))[:40]:
        label = wording_of(other.text)
        if other is phrase or not label or wording.likelihood(label, sheet, other, None) < LIKELY:
            continue
        steady = place.align == "left" or not label.endswith(MORE)
        if steady and len(label_hits(Spatial(label=label), sheet)) == 1:
            yield _offset(place, other, other.style.size, label=label, weight=0.8)
            if (count := count + 1) == 2:
                return


def relative_conditions(place: Place) -> Iterator[Spatial]:
    """Yield the conditions that tie a value to its key, to other fields, or to the page."""
    sheet, phrase, match = place.sheet, place.phrase, place.scope.match
    em = phrase.style.size
    if match is None:
        x, y = sheet.corner
        unit = sheet.book.size * sheet.book.scale
        yield _offset(place, Box(x, y, x, y + unit), unit, page=True, weight=0.8)
        yield Spatial(page=True, alike=True, pick=RANK, weight=0.8)
    else:
        key = match.spot.phrase
        edge = edge_of(key, match.spot.align)
        if match.spot.sheet is sheet:
            yield _offset(place, Box(edge, key.y0, edge, key.y1), key.style.size, weight=1.0)
        yield from _beside(place, match.spot.sheet, key, 1.5)
        later = match.spot.sheet is not sheet or phrase.baseline > key.baseline + SAME_ROW * em
        earlier = not later and phrase.baseline < key.baseline - SAME_ROW * em
        if later or earlier:
            yield Spatial(y=("after" if later else "before",), alike=True, pick=RANK, weight=1.5)
        if later:
            yield Spatial(y=("after",), alike=True, pick=-1, weight=0.5)
    near = sorted(
        (hypot((p.x0 - phrase.x0) / 4, p.y0 - phrase.y0), name)
        for name, (home, p) in place.scope.chosen.items()
        if home is sheet and not (match and p is match.spot.phrase)
    )
    for _, name in near[:2]:
        other = place.scope.chosen[name][1]
        if other is phrase:
            yield Spatial(field=name, x=("equals",), y=("equals",), weight=OWN_LABEL)
            return
        yield from (replace(c, field=name) for c in _beside(place, sheet, other, 1.0))


def _beside(place: Place, home: Sheet, other: Phrase, weight: float) -> Iterator[Spatial]:
    """Yield how a value lies in the row or the column of another text."""
    phrase = place.phrase
    near = 2 * THICKNESS * phrase.style.size
    if home is place.sheet and abs(phrase.baseline - other.baseline) < SAME_ROW * phrase.style.size:
        x = ("after" if phrase.x0 > other.x0 else "before",)
        yield Spatial(x=x, y=("overlap",), pick=RANK, weight=weight / 2)
        yield Spatial(x=x, y=("overlap",), alike=True, pick=RANK, weight=weight)
        if x == ("before",):
            yield Spatial(x=x, y=("overlap",), pick=-RANK, weight=weight)
        return
    y = ("after" if home is not place.sheet or phrase.baseline > other.baseline else "before",)
    flush = [a for a in (place.align, *_EDGES) if abs(edge_of(phrase, a) - edge_of(other, a)) <= near]
    if flush or (phrase.x0 < other.x1 and phrase.x1 > other.x0):
        x = (_EDGES[flush[0]],) if flush else ("overlap",)
        if flush and y == ("before",):
            yield Spatial(x=("overlap",), y=y, alike=True, pick=RANK, weight=weight)
        yield Spatial(x=x, y=y, pick=RANK, weight=weight)
        yield Spatial(x=x, y=y, alike=True, pick=RANK, weight=weight)
