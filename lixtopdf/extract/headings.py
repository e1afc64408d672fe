"""Finding a row's headings on a page, and from them the places of its columns."""

from collections import Counter
from functools import lru_cache
from itertools import permutations, product
from math import inf
from statistics import median
from string import ascii_letters, digits

from lixtopdf.concepts.ontology import builtin
from lixtopdf.extract.frames import Frame, Slot, at_seams
from lixtopdf.extract.sheets import Sheet
from lixtopdf.extract.spelling import (
    Found,
    Heading,
    is_partial,
    key_of,
    middle_of,
    phrases_in,
    spelt,
    whole_key,
)
from lixtopdf.extract.strangers import (
    Lacking,
    add_unknown_columns,
    gaps_in,
    is_unlike,
    lengthen,
    renamed,
    reworded,
    strangers_in,
)
from lixtopdf.extract.walls import cell_at, walled, walls_under, with_lanes_parted, words_in_cell
from lixtopdf.layout.text import Word
from lixtopdf.spatial.box import Box, around
from lixtopdf.spatial.tbrr import THICKNESS
from lixtopdf.wrapper.model import Column, Group, Row

# In font sizes: headings that are all this near to where the sample had them have not moved.
_UNMOVED = 0.35
# In font sizes: how far down the text is read to see where moved columns now stand.
_FITTING_DEPTH = 60
# The share of a band's words that must be known headings. With less, it heads another table.
_KNOWN_SHARE = 0.5
# Out of 100: how alike a heading that OCR has read must be.
_MISREAD = 70
# As ratios: how far the headings' spread may be from what their font size implies, and still be
# the better measure of the scale. OCR only estimates sizes.
_STRETCH, _SCANNED_STRETCH = 0.008, 0.15
# The share of the way to the next heading within which a renamed one is looked for.
_RENAMED_REACH = 0.7
# In characters, and as a share of a heading: the least that stands for all of it.
_SHORTEST_PART, _PART_SHARE = 4, 0.35
# In words: a longer block is no heading.
_LONGEST_HEADING = 7

# In rows: a batch may try several wrappers, each with a few.
_CACHED_ROWS = 256

Band = dict[int, Found]
"""The headings that stand together on a page, by their index in the row."""


class Headings:
    """Binds the headings of one row."""

    def __init__(self, row: Row) -> None:
        self.row = row
        parts: list[Heading] = [*row.columns, *row.groups]
        self.headings = [part for part in parts if part.heading]
        self._keys = [whole_key(heading.heading) for heading in self.headings]
        self._middles = [middle_of(heading) for heading in self.headings]
        counts = Counter(self._keys)
        self._counts = [counts[key] for key in self._keys]
        self._least = max(min(row.least, 0.5) * len(self._keys), min(2, len(self._keys)))
        self._by_start: dict[str, list[str]] = {}
        for key in dict.fromkeys(self._keys):
            for length in range(1, len(key) + 1):
                self._by_start.setdefault(key[:length], []).append(key)
        # Most words are ruled out by their first letter or figure.
        self._no_starts = {c for c in ascii_letters + digits if key_of(c) not in self._by_start}
        # A heading that the row has once, and a long one, is the surest place to start from.
        self._seeds = sorted(
            range(len(self._keys)), key=lambda i: (self._counts[i], -len(self._keys[i]))
        )

    def frames(self, sheet: Sheet) -> list[Frame]:
        """Return a frame for each place where the headings stand, from top to bottom."""
        found = self._occurrences(sheet)
        bands: list[Band] = []
        used: set[Found] = set()
        for seed in self._seeds:
            for start in found.get(self._keys[seed], ()):
                if start not in used and (band := self._band(sheet, seed, start, found, used)):
                    bands.append(band)
                    used.update(band.values())
        frames = [self._frame(sheet, band, bands) for band in bands]
        # Lanes side by side end where the next begins.
        for left, right in permutations(frames, 2):
            edge = right.slots[0].x0 - right.em / 4
            if abs(left.top - right.top) < left.em and left.slots[-1].x0 < edge:
                if edge < left.bounds[-1]:
                    left.bounds[-1] = right.bounds[0] = edge
                right.bounds[0] = max(right.bounds[0], left.bounds[-1])
        best = max((frame.share for frame in frames), default=0)
        for frame in frames:
            frame.alien = frame.share < self.row.least or (frame.share < best and bool(frame.notes))
        return sorted(frames, key=lambda frame: frame.top)

    def _occurrences(self, sheet: Sheet) -> dict[str, list[Found]]:
        found: dict[str, list[Found]] = {}
        starts = self._by_start
        for phrase in sheet.phrases if sheet.page.turned else ():
            if phrase.turn and (key := whole_key(phrase.text)) in self._keys:
                box = Box(phrase.x0, phrase.y0, phrase.x1, phrase.baseline)
                found.setdefault(key, []).append(Found(phrase.words, box))
        for word in sheet.page.words:
            if (
                word.text[0] in self._no_starts
                or (start := key_of(word.text)) not in starts
                or word.turn
            ):
                continue
            for key in starts[start]:
                if words := spelt(sheet, [word], key[len(start) :]):
                    found.setdefault(key, []).append(Found(words, around(words)))
        known = {word for places in found.values() for place in places for word in place.words}
        for places in found.values():
            for place in places if len(places) > 1 else ():
                place.partial = is_partial(sheet, place, known)
            places.sort(key=lambda place: place.partial)
        if sheet.page.scanned or 2 <= len(found) < len(set(self._keys)):
            self._add_stand_ins(sheet, found)
        return found

    def _add_stand_ins(self, sheet: Sheet, found: dict[str, list[Found]]) -> None:
        """Add the synonyms of the headings that the page lacks, and what OCR made of them."""
        from rapidfuzz.fuzz import ratio

        taken = {word for places in found.values() for place in places for word in place.words}
        near = [place.box for places in found.values() for place in places]
        reach = (self.row.heading_height + 1) * self.row.size * sheet.book.scale
        levels = {box.y1 for box in near}
        lines = [s for s in sheet.lines if any(abs(s.baseline - y) < reach for y in levels)]
        texts = [piece.words for line in lines for p in line.phrases for piece in at_seams(p)]
        if sheet.page.scanned:
            texts += [[word] for line in lines for word in line.words]
            texts += [b.words for b in sheet.page.blocks if len(b.words) <= _LONGEST_HEADING]
        for heading, key in zip(self.headings, self._keys, strict=True):
            if key in found:
                continue
            concept = builtin().labels_of(heading.heading)[:1]
            for words in texts:
                text = " ".join(word.text for word in words)
                misread = sheet.page.scanned and ratio(key, key_of(text)) >= _MISREAD
                synonym = concept and builtin().labels_of(text)[:1] == concept
                if (misread or synonym or _shortens(key_of(text), key)) and taken.isdisjoint(words):
                    found.setdefault(key, []).append(Found(words, around(words)))

    def _em(self, sheet: Sheet, words: list[Word]) -> float:
        if sheet.page.scanned or not self.row.heading_size:
            return self.row.size * sheet.book.scale
        return self.row.size * median(word.style.size for word in words) / self.row.heading_size

    def _band(
        self, sheet: Sheet, seed: int, start: Found, found: dict[str, list[Found]], used: set[Found]
    ) -> Band:
        """Gather the other headings around one, each nearest to where it is expected."""
        em = self._em(sheet, start.words)
        reach = (self.row.heading_height + 0.3) * em
        near = {
            key: [f for f in places if f not in used and abs(f.box.y1 - start.box.y1) <= reach]
            for key, places in found.items()
        }
        if sum(bool(near.get(key)) for key in self._keys) < self._least:
            return {}
        band = {seed: start}
        words = set(start.words)
        for index in self._seeds:
            free = [f for f in near.get(self._keys[index], ()) if words.isdisjoint(f.words)]
            if index == seed or not free:
                continue
            lane = _up_to_next(start, near[self._keys[seed]], near[self._keys[index]])
            ranked = self._in_rank(index, near[self._keys[index]])
            if ranked is None and seed == 0 and self._counts[seed] == 1:
                ranked = self._in_rank(index, lane)
            expected = self._expected(band, index, em)
            nearest = min(
                free,
                key=lambda f: (f.partial, abs(f.middle - expected) + abs(f.box.y1 - start.box.y1)),
            )
            best = ranked if ranked and ranked in free else nearest
            if best is ranked or not self._is_anothers(index, best, band, em):
                band[index] = best
                words.update(best.words)
        if len(band) < self._least:
            return {}
        self._hand_over(band, em)
        box = around(f.box for f in band.values())
        there = [p for p in phrases_in(sheet, box) if not words.isdisjoint(p.words)]
        share = min(_KNOWN_SHARE, self.row.least)
        if len(words) < share * sum(len(phrase.words) for phrase in there):
            return {}
        return band

    def _hand_over(self, band: Band, em: float) -> None:
        """Give a heading to a missing one that ends in its words, if it stands in that place."""
        keys = self._keys
        missing = [index for index in range(len(keys)) if index not in band]
        for lost, index in product(missing, list(band)):
            if index in band and lost not in band and keys[lost].endswith(keys[index]):
                others = {i: place for i, place in band.items() if i != index}
                own, there = (
                    abs(self._place(others or band, self._middles[i], em) - band[index].middle)
                    for i in (index, lost)
                )
                if there < em < own:
                    band[lost] = band.pop(index)

    def _in_rank(self, index: int, places: list[Found]) -> Found | None:
        """Pair headings of one wording by their order, if all are there and no groups tell more."""
        if self.row.groups or not 1 < self._counts[index] == len(places):
            return None
        twins = [i for i, key in enumerate(self._keys) if key == self._keys[index]]
        rank = sum(self._middles[twin] < self._middles[index] for twin in twins)
        return sorted(places, key=lambda place: place.middle)[rank]

    def _is_anothers(self, index: int, place: Found, band: Band, em: float) -> bool:
        """Whether a heading of the same wording is expected nearer to this place."""
        if self._counts[index] == 1:
            return False
        distances = {
            i: abs(self._expected(band, i, em) - place.middle)
            for i, key in enumerate(self._keys)
            if key == self._keys[index] and i not in band
        }
        return distances[index] > min(distances.values())

    def _expected(self, band: Band, index: int, em: float) -> float:
        """Return where a heading should be. One of several alike moves with its group."""
        if self._counts[index] > 1:
            band = {i: f for i, f in band.items() if isinstance(self.headings[i], Group)} or band
        return self._place(band, self._middles[index], em)

    def _place(self, band: Band, x: float, em: float) -> float:
        """Map a place in the row to the page, by the nearest heading that was found."""
        middles = self._middles
        sure = [index for index in band if self._counts[index] == 1] or band
        _, _, nearest = min([(abs(middles[i] - x), order, i) for order, i in enumerate(sure)])
        return band[nearest].middle + (x - middles[nearest]) * em

    def _frame(self, sheet: Sheet, band: Band, bands: list[Band]) -> Frame:
        """Lay the row's columns under a band of its headings."""
        words = [word for place in band.values() for word in place.words]
        em = self._stretched(sheet, band, self._em(sheet, words))
        box = around(place.box for place in band.values())
        origins = [place.middle - self._middles[index] * em for index, place in band.items()]
        places = {
            column.name: place
            for index, place in band.items()
            if isinstance(column := self.headings[index], Column)
        }
        walls = walls_under(sheet, box.y1, em) if self.row.ruled else []
        if walls and len(bands) > 1:
            boxes = (around(place.box for place in other.values()) for other in bands)
            walls = with_lanes_parted(walls, [b for b in boxes if abs(b.y1 - box.y1) < em], em)
        if len(band) == len(self.headings) and max(origins) - min(origins) <= _UNMOVED * em:
            slots = [
                _under(column, places[column.name].box, em)
                if column.name in places
                else Slot.of(column, median(origins), em)
                for column in self.row.columns
            ]
            frame = Frame(slots, em, headed=True, top=box.y1, headings=words)
            return walled(frame, walls, {})
        known = {word for other in bands for place in other.values() for word in place.words}
        # The first or the last heading may be the one that is worded differently.
        ends = (self._place(band, x, em) for x in (min(self._middles), max(self._middles)))
        wide = around([box, *(box._replace(x0=x - em, x1=x + em) for x in ends)])
        strangers = strangers_in(sheet, wide, known, em, lone=len(bands) == 1)
        words += lengthen(list(band.values()), strangers)
        words += [word for place in strangers for word in place.words]
        stand_ins = self._by_cells(sheet, box, places, strangers, walls)
        words += [word for place in stand_ins.values() for word in place.words]
        notes = self._add_by_words(stand_ins, band, places, strangers, em)
        slots = self._moved_slots(band, places | stand_ins, em)
        unheaded = {column.name for column in self.row.columns if not column.heading}
        add_unknown_columns(slots, strangers, list(places.values()), unheaded)
        frame = Frame(slots, em, headed=True, top=box.y1, headings=words, notes=notes)
        middles = {name: place.middle for name, place in (places | stand_ins).items()}
        frame = walled(frame, walls, middles)
        frame.share = len(band) / len(self.headings)
        # The next table may have other widths.
        pairs = ((band[i], place) for other in bands for i, place in other.items() if i in band)
        tops = (place.box.y0 for own, place in pairs if abs(own.middle - place.middle) > em / 2)
        bottom = min([box.y1 + _FITTING_DEPTH * em, *(top for top in tops if top > box.y1 + em)])
        return frame.fitted(sheet.between(box.y1 + em / 2, bottom))

    def _stretched(self, sheet: Sheet, band: Band, em: float) -> float:
        """Return the font size that the spread of the headings implies, if that is near to `em`."""
        order = sorted(band, key=lambda index: band[index].middle)
        first, last = order[0], order[-1]
        if (span := self._middles[last] - self._middles[first]) <= 0:
            return em
        spread = (band[last].middle - band[first].middle) / span
        limit = _SCANNED_STRETCH if sheet.page.scanned else _STRETCH
        return spread if abs(spread / em - 1) < limit else em

    def _by_cells(
        self,
        sheet: Sheet,
        band: Box,
        places: dict[str, Found],
        strangers: list[Found],
        walls: list[float],
    ) -> dict[str, Found]:
        """Take out the words of the ruled cells that are as many as the missing headings there."""
        found = {}
        for column, cell in gaps_in(self.row.columns, places, walls):
            if inside := words_in_cell(sheet, band, walls, cell):
                found[column.name] = Found(inside, around(inside))
                strangers[:] = [s for s in strangers if cell_at(walls, s.middle) != cell]
        return found

    def _add_by_words(
        self,
        found: dict[str, Found],
        band: Band,
        places: dict[str, Found],
        strangers: list[Found],
        em: float,
    ) -> dict[str, str]:
        """Add the strangers that head columns in other words. Return what is amiss with each."""
        headed = [column for column in self.row.columns if column.heading]
        for column in (c for c in headed if c.name not in places and c.name not in found):
            if place := reworded(strangers, column.heading):
                found[column.name] = place
        known = places | found
        gaps = [known.get(column.name) or self._lacking(column, band, em) for column in headed]
        found |= renamed(gaps, strangers, self.headings)
        notes = {}
        for column in (column for column in headed if column.name not in places):
            if column.name not in found:
                notes[column.name] = f"the heading “{column.heading}” is missing"
            elif is_unlike(found[column.name], column.heading):
                notes[column.name] = f"the heading “{column.heading}” is worded differently"
        return notes

    def _lacking(self, column: Column, band: Band, em: float) -> Lacking:
        middle = middle_of(column)
        others = (abs(middle_of(h) - middle) for h in self.headings if h is not column)
        width = column.at[1] - column.at[0]
        reach = max(width / 2 + 1, _RENAMED_REACH * min(others, default=0))
        return Lacking(column, self._place(band, middle, em), reach * em)

    def _moved_slots(self, band: Band, places: dict[str, Found], em: float) -> list[Slot]:
        """Place each column by its heading or, if it never had one, by the nearest."""
        return [
            _under(column, places[column.name].box, em)
            if column.name in places
            else Slot.of(column, self._place(band, column.at[0], em) - column.at[0] * em, em)
            for column in self.row.columns
            if column.name in places or not column.heading
        ]


@lru_cache(maxsize=_CACHED_ROWS)
def headings_of(row: Row) -> Headings:
    """Return the binder of a row's headings, which serves all the files of a batch."""
    return Headings(row)


def _up_to_next(start: Found, twins: list[Found], places: list[Found]) -> list[Found]:
    """Return the headings between a table's first and that of the next table in its row."""
    end = min((twin.middle for twin in twins if twin.middle > start.middle), default=inf)
    return [place for place in places if start.middle < place.middle < end]


def _shortens(part: str, key: str) -> bool:
    """Whether a text is enough of a heading's start or end to stand for it."""
    long = len(part) >= max(_SHORTEST_PART, _PART_SHARE * len(key))
    return long and (key.startswith(part) or key.endswith(part))


def _under(column: Column, heading: Box, em: float) -> Slot:
    """Place a column by its heading, keeping the edge that the two shared in the sample."""
    start, end = column.heading_at or column.at
    flush = 2 * THICKNESS
    if column.align == "left" and abs(start - column.at[0]) <= flush:
        origin = heading.x0 - start * em
    elif column.align == "right" and abs(end - column.at[1]) <= flush:
        origin = heading.x1 - end * em
    else:
        origin = (heading.x0 + heading.x1 - (start + end) * em) / 2
    return Slot.of(column, origin, em)
