"""Reading order, by a recursive cut of the page along its white space (after Nagy and Seth).

Columns are cut before bands, and bands that share a gutter are put together again, so that two
paragraphs which happen to end at the same height do not part their columns.
"""

from bisect import bisect_left
from collections.abc import Callable
from itertools import pairwise
from operator import attrgetter

from lixtopdf.spatial.tbrr import THICKNESS
from lixtopdf.understand.element import FLOATS, Role
from lixtopdf.understand.passages import SAME_SIZE, Passage
from lixtopdf.understand.spans import Span, union
from lixtopdf.understand.stacking import share_width
from lixtopdf.understand.surroundings import Surroundings

# In body sizes: white space across the page that is too tall to be a chance of two columns.
_CLEAR_BAND = 2.8
# A column is a sidebar if it is at most this share of the main one's width, in other type.
_SIDEBAR = 0.55
# Of the short passages in a column, this share must be level with others to be their labels.
_LEVEL = 0.7
# Cuts nest no deeper on any page that was laid out to be read.
_DEPTH = 40
# In body sizes: the type of a heading that can head several columns.
_SPANNING = 1.25

_Extent = Callable[[Passage], Span]
_ACROSS, _DOWN = attrgetter("x0", "x1"), attrgetter("y0", "y1")


def in_reading_order(passages: list[Passage], near: Surroundings) -> list[Passage]:
    """Sort a page's passages, and mark those in sidebars."""
    return _Cutter(near).order(passages, 0)


class _Cutter:
    def __init__(self, near: Surroundings) -> None:
        self._size, self._from_right = near.body.size, near.from_right
        self._thickness = THICKNESS * near.body.size
        self._rulings = near.page.horizontals

    def order(self, passages: list[Passage], depth: int) -> list[Passage]:
        if len(passages) < 2 or depth > _DEPTH:
            return sorted(passages, key=lambda passage: passage.y0)
        columns = self._columns(passages)
        bands = self._cut(passages, _DOWN)
        if len(columns) > 1:
            parts = self._sections(bands)
            if len(parts) == 1:
                parts = self._side_by_side(columns, bands)
        elif len(bands) > 1:
            parts = self._sections(bands)
        else:
            return self._entangled(passages, depth)
        return [passage for part in parts for passage in self.order(part, depth + 1)]

    def _columns(self, passages: list[Passage]) -> list[list[Passage]]:
        columns = self._cut(passages, _ACROSS)
        return columns[::-1] if self._from_right else columns

    def _cut(self, passages: list[Passage], extent: _Extent) -> list[list[Passage]]:
        """Part the passages wherever white space runs between them along one axis."""
        parts: list[list[Passage]] = []
        reach = float("-inf")
        for passage in sorted(passages, key=lambda passage: extent(passage)[0]):
            start, end = extent(passage)
            if start > reach - self._thickness:
                parts.append([])
            parts[-1].append(passage)
            reach = max(reach, end)
        return parts

    def _sections(self, bands: list[list[Passage]]) -> list[list[Passage]]:
        """Put together the bands through which a gutter runs."""
        sections = [list(bands[0])]
        spans = self._spans([(p.x0, p.x1) for p in bands[0]])
        for above, band in pairwise(bands):
            own = self._spans([(p.x0, p.x1) for p in band])
            shared = self._spans(spans + own)
            if len(shared) > 1 and not self._starts_afresh(sections[-1], above, band, spans, own):
                sections[-1] += band
                spans = shared
                continue
            sections.append(list(band))
            spans = own
        return self._with_column_tops(sections)

    def _with_column_tops(self, sections: list[list[Passage]]) -> list[list[Passage]]:
        """Give columns the passages above them where one column starts higher than the others."""
        merged = [sections[-1]]
        for section in reversed(sections[:-1]):
            below = merged[-1]
            columns = self._columns(below)
            gap = min(p.y0 for p in below) - max(p.y1 for p in section)
            if len(columns) > 1 and gap < _CLEAR_BAND * self._size:
                joint = self._columns(section + below)
                later = set(section).isdisjoint(joint[0]) and len(self._columns(section)) == 1
                if len(joint) == len(columns) and later and any(p.is_prose for p in section):
                    below += section
                    continue
            merged.append(section)
        return merged[::-1]

    def _spans(self, spans: list[Span]) -> list[Span]:
        return union(spans, -self._thickness)

    def _starts_afresh(
        self,
        section: list[Passage],
        above: list[Passage],
        band: list[Passage],
        spans: list[Span],
        own: list[Span],
    ) -> bool:
        """Whether a band opens a new section, although the gutter above runs on through it."""
        bottom = max(passage.y1 for passage in above)
        gap = (band[0].y0 - bottom) / self._size
        if self._ruled_off(bottom, band[0].y0, self._spans(spans + own)):
            return True
        floats = any(p.role in FLOATS or p.role is Role.CAPTION for p in (*above, *band))
        if not any(p.is_prose or p.role in FLOATS or p.role is Role.CAPTION for p in section):
            # A masthead or a date over the later column is read before the columns.
            if len(spans) == 1:
                return len(own) == 1 and not floats
            plain = any(not p.style.bold and p.style.size <= self._size for p in above)
            apart = len(own) > len(spans) or (plain and gap > _CLEAR_BAND / 2)
            return gap > _CLEAR_BAND or (apart and any(p.is_prose for p in band))
        if floats:
            return False
        if len(own) == 1 and len(columns := self._columns(above)) > 1:
            # Under columns that end level, a large line with nothing beside it spans them.
            ends = [max(p.y1 for p in column) for column in columns]
            level = max(ends) - min(ends) < 2 * self._size
            first = own[0][1] > spans[-1][0] if self._from_right else own[0][0] < spans[0][1]
            large = band[0].style.size > _SPANNING * self._size
            return first and level and large and gap > _CLEAR_BAND / 2
        return gap > _CLEAR_BAND and len(own) > 1 and not any(p.is_prose for p in above)

    def _ruled_off(self, top: float, bottom: float, spans: list[Span]) -> bool:
        """Whether a ruling between two heights runs across all the gutters."""
        first, last = (bisect_left(self._rulings, y, key=lambda r: r.y0) for y in (top, bottom))
        return any(r.x0 < spans[0][1] and r.x1 > spans[-1][0] for r in self._rulings[first:last])

    def _side_by_side(
        self, columns: list[list[Passage]], bands: list[list[Passage]]
    ) -> list[list[Passage]]:
        for labels, named in (columns[:2], columns[:-3:-1]):
            if len(bands) == 1 or not self._are_labels(labels, named):
                continue
            starts = sorted(passage.y0 - self._size for passage in labels)
            parts: list[list[Passage]] = [[] for _ in range(len(starts) + 1)]
            for band in bands:
                parts[bisect_left(starts, band[0].y0)] += band
            parts = [part for part in parts if part]
            if len(parts) > 1:
                return parts
        main = max(columns, key=_width)
        sidebars = [column for column in columns if self._is_sidebar(column, main)]
        for column in sidebars:
            for passage in column:
                passage.aside = True
        return [column for column in columns if column not in sidebars] + sidebars

    def _are_labels(self, column: list[Passage], following: list[Passage]) -> bool:
        """Whether a column holds labels or side headings, each level with what it names."""
        if any(p.is_prose or p.role in FLOATS or len(p.rows) > 3 for p in column):
            return False
        tops = sorted(passage.y0 for passage in following)
        level = 0
        for label in column:
            at = bisect_left(tops, label.y0 - self._size)
            level += at < len(tops) and tops[at] < label.y0 + self._size
        return level >= _LEVEL * len(column)

    def _is_sidebar(self, column: list[Passage], main: list[Passage]) -> bool:
        if _width(column) > _SIDEBAR * _width(main) or sum(p.is_prose for p in main) < 2:
            return False
        rows = [row for p in column if p.role not in FLOATS for row in p.rows]
        small = sum(row.size < self._size * (1 - SAME_SIZE) for row in rows)
        return len(rows) > 2 and 2 * small > len(rows)

    def _entangled(self, passages: list[Passage], depth: int) -> list[Passage]:
        """Order passages that no straight cut parts, as where text flows round a picture."""
        insets = [p for p in passages if p.role in FLOATS or p.role is Role.CAPTION]
        if not insets or len(insets) == len(passages):
            insets = [max(passages, key=lambda passage: passage.x1 - passage.x0)]
        left_out = set(insets)
        ordered = self.order([p for p in passages if p not in left_out], depth + 1)
        for inset in sorted(insets, key=lambda passage: passage.y0):
            place = len(ordered)
            while place and not (
                ordered[place - 1].y0 <= inset.y0
                and share_width(ordered[place - 1], inset, self._size)
            ):
                place -= 1
            ordered.insert(place, inset)
        return ordered


def _width(column: list[Passage]) -> float:
    return max(passage.x1 for passage in column) - min(passage.x0 for passage in column)
