"""Where a marked value stands: against its key, other fields, or the page."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from lixtopdf.extract.frames import edge_of
from lixtopdf.extract.rows import Match
from lixtopdf.extract.search import Scope
from lixtopdf.extract.sheets import SAME_ROW, Sheet
from lixtopdf.extract.spatial import remoteness
from lixtopdf.extract.texts import broad_kind
from lixtopdf.induce.sample import Marked, stacked
from lixtopdf.layout.text import Phrase
from lixtopdf.spatial.box import Box, Boxed
from lixtopdf.spatial.tbrr import THICKNESS
from lixtopdf.wrapper.conditions import Spatial
from lixtopdf.wrapper.model import Alignment

OWN_LABEL = 4.0
"""The weight of the label that a reader takes for the value's own."""
RANK = 99
"""A stand-in for `pick`, which is then set to the value's rank."""
PROSE = 7
"""In words: a longer value is running text."""
# The weights of the other evidence. A count from the key outlasts more changes than an offset.
STRONG, FAIR, _OFFSET, WEAK = 1.5, 1.0, 0.8, 0.6
# In font sizes: a label further above a value is not clearly its own.
JUST_ABOVE = 3.2
# In font sizes: the least offset. It tells "at the same edge" from "at no offset".
_NO_OFFSET = 0.01
_EDGES: dict[Alignment, str] = {"left": "same-start", "right": "same-end", "centre": "same-centre"}
OVERLAP, BEFORE, AFTER = ("overlap",), ("before",), ("after",)


@dataclass(slots=True)
class Place:
    """A marked value, with the phrase at which its text starts and the scope of its record."""

    mark: Marked
    phrase: Phrase
    scope: Scope
    others: list[Marked]
    """All the marked values of its pattern."""

    @property
    def sheet(self) -> Sheet:
        return self.mark.sheet

    @property
    def align(self) -> Alignment:
        """The edge that it shares with the texts above and below it."""
        near, phrase = THICKNESS * self.phrase.style.size / 2, self.phrase
        others = [p for side in ("above", "below") if (p := self.sheet.beside(phrase, side))]
        usual: Alignment = "right" if broad_kind(phrase.text) == "number" else "left"

        def shared(align: Alignment) -> tuple[int, bool]:
            edge = edge_of(phrase, align)
            return sum(abs(edge_of(p, align) - edge) <= near for p in others), align == usual

        return max(_EDGES, key=shared)


def offset_of(
    place: Place,
    reference: Boxed,
    em: float,
    weight: float = _OFFSET,
    align: Alignment | None = None,
) -> Spatial:
    align = align or place.align
    dx = round((edge_of(place.phrase, align) - edge_of(reference, align)) / em, 1) or _NO_OFFSET
    dy = round((place.phrase.y1 - reference.y1) / em, 1)
    return Spatial(x=(_EDGES[align],), y=OVERLAP, dx=dx, dy=dy, weight=weight)


def relative_conditions(place: Place) -> Iterator[Spatial]:
    """Yield the conditions that tie a value to its key, to other fields, or to the page."""
    sheet, phrase, match = place.sheet, place.phrase, place.scope.match
    if match is None:
        x, y = sheet.corner
        unit = sheet.book.size * sheet.book.scale
        yield replace(offset_of(place, Box(x, y, x, y + unit), unit), page=True)
        yield Spatial(page=True, alike=True, pick=RANK, weight=_OFFSET)
    else:
        yield from _from_key(place, match)
    near = sorted(
        (remoteness(other, phrase), name)
        for name, (home, other) in place.scope.chosen.items()
        if home is sheet and not (match and other is match.spot.phrase)
    )
    for _, name in near[:2]:
        _, other = place.scope.chosen[name]
        if other is phrase:
            yield Spatial(field=name, x=("equals",), y=("equals",), weight=OWN_LABEL)
            return
        yield from (replace(c, field=name) for c in _beside(place, sheet, other, FAIR))
        indent = (phrase.x0 - other.x0) / phrase.style.size
        if match and phrase.y0 > other.baseline and 2 * THICKNESS < indent < JUST_ABOVE:
            # It hangs from the other value, wherever an edition puts that column.
            offset = offset_of(place, other, other.style.size, FAIR)
            yield replace(offset, field=name, y=AFTER, dy=0.0, alike=True, pick=RANK)


def _from_key(place: Place, match: Match) -> Iterator[Spatial]:
    sheet, phrase, key = place.sheet, place.phrase, match.spot.phrase
    same_page, apart = match.spot.sheet is sheet, SAME_ROW * phrase.style.size
    if same_page:
        edge = edge_of(key, match.spot.align)
        start = Box(edge, key.y0, edge, key.y1)
        yield (offset := offset_of(place, start, key.style.size, FAIR))
        if phrase.baseline > key.baseline + apart and not stacked(phrase, key):
            # Optional lines move a value down, and leave it in its column.
            yield replace(offset, y=AFTER, dy=0.0, alike=True, pick=RANK)
            yield replace(offset, y=AFTER, dy=0.0, alike=True, pick=-1)
        elif phrase.baseline < key.baseline - apart and not stacked(phrase, key):
            # With nothing over or under it, a text does not show on which side it is flush.
            for align in dict.fromkeys((place.align, "right")):
                offset = offset_of(place, start, key.style.size, FAIR, align)
                yield replace(offset, y=BEFORE, dy=0.0, alike=True, pick=RANK)
    yield from _beside(place, match.spot.sheet, key, STRONG)
    if not same_page or phrase.baseline > key.baseline + apart:
        yield Spatial(y=AFTER, alike=True, pick=RANK, weight=STRONG)
        yield Spatial(y=AFTER, alike=True, pick=-1, weight=FAIR / 2)
        if len(place.mark.text.split()) > PROSE:
            # Running text that follows its key may start with a quotation, or in any other way.
            yield Spatial(y=AFTER, pick=1, weight=2 * OWN_LABEL)
    elif phrase.baseline < key.baseline - apart:
        x = (*BEFORE, *OVERLAP) if _heads_from_left(phrase, key, sheet) else ("any",)
        yield Spatial(x=x, y=BEFORE, alike=True, pick=RANK, weight=STRONG)


def _heads_from_left(heading: Phrase, key: Phrase, sheet: Sheet) -> bool:
    """Whether a heading over several keys is flush with the first of them, and not centred."""
    near = 2 * THICKNESS * key.style.size
    under = [p for p in sheet.row(key) if p.x0 < heading.x1 and p.x1 > heading.x0]
    return len(under) > 1 and abs(under[0].x0 - heading.x0) < near < abs(under[-1].x1 - heading.x1)


def _beside(place: Place, home: Sheet, other: Phrase, weight: float) -> Iterator[Spatial]:
    """Yield how a value lies in the row or the column of another text."""
    phrase, size = place.phrase, place.phrase.style.size
    if home is place.sheet and abs(phrase.baseline - other.baseline) < SAME_ROW * size:
        x = AFTER if phrase.x0 > other.x0 else BEFORE
        yield Spatial(x=x, y=OVERLAP, pick=RANK, weight=weight / 2)
        yield Spatial(x=x, y=OVERLAP, alike=True, pick=RANK, weight=weight)
        if x == BEFORE:
            yield Spatial(x=x, y=OVERLAP, pick=-RANK, weight=weight)
        return
    y = AFTER if home is not place.sheet or phrase.baseline > other.baseline else BEFORE
    flush = [
        align
        for align in (place.align, *_EDGES)
        if abs(edge_of(phrase, align) - edge_of(other, align)) <= 2 * THICKNESS * size
    ]
    if flush or (phrase.x0 < other.x1 and phrase.x1 > other.x0):
        x = (_EDGES[flush[0]],) if flush else OVERLAP
        if flush and y == BEFORE:
            yield Spatial(x=OVERLAP, y=y, alike=True, pick=RANK, weight=weight)
        twins = phrase.style == other.style and broad_kind(phrase.text) == broad_kind(other.text)
        if y == BEFORE and twins and broad_kind(phrase.text) != "text":
            # A year that is set as the figures under it is known by being the topmost.
            yield Spatial(x=OVERLAP, y=y, alike=True, pick=-1, weight=2 * weight)
        yield Spatial(x=x, y=y, pick=RANK, weight=weight)
        yield Spatial(x=x, y=y, alike=True, pick=RANK, weight=weight)
