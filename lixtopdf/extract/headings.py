"""Finding a row's headings on a page, and from them the places of its columns."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, permutations
from statistics import median
from string import digits

from lixtopdf.concepts.ontology import builtin
from lixtopdf.concepts.text import fold
from lixtopdf.extract.frames import Frame, Slot, at_seams, is_seam
from lixtopdf.extract.sheets import Sheet
from lixtopdf.layout.text import Phrase, Word
from lixtopdf.spatial.box import Box, around
from lixtopdf.spatial.tbrr import THICKNESS
from lixtopdf.wrapper.model import Column, Group, Row

# In font sizes: the widest space, and the greatest line pitch, inside one heading.
_SPACE, _PITCH = 2.5, 1.9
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
# Shares of their words that two headings have in common: less is another wording, more the same.
_UNLIKE, _ALIKE = 0.3, 0.6
# The share of the way to the next heading within which a renamed one is looked for.
_RENAMED_REACH = 0.7
# In characters, and as a share of a heading: the least that stands for all of it.
_SHORTEST_PART, _PART_SHARE = 4, 0.35
# In words: a longer block is no heading.
_LONGEST_HEADING = 7

_DIGITS = re.compile(r"\d+")

Heading = Column | Group


@dataclass(slots=True, eq=False)
class Found:
    """A heading on the page."""

    words: list[Word]
    box: Box
    partial: bool = False
    """It is only a part of a longer heading."""

    @property
    def middle(self) -> float:
        return (self.box.x0 + self.box.x1) / 2


Band = dict[int, Found]
"""The headings that stand together on a page, by their index in the row."""


@lru_cache(maxsize=16384)
def _key(text: str) -> str:
    """Figures in a heading may change between documents, so any stands for any other."""
    return _DIGITS.sub("0", fold(text)) or text.replace(" ", "")


def _whole_key(text: str) -> str:
    return "".join(_key(word) for word in text.split() if fold(word)) or _key(text)


def _middle(heading: Heading) -> float:
    return sum(heading.heading_at or ()) / 2


class Headings:
    """Binds the headings of one row."""

    def __init__(self, row: Row) -> None:
        self.row = row
        parts: list[Heading] = [*row.columns, *row.groups]
        self.headings = [part for part in parts if part.heading]
        self._keys = [_whole_key(heading.heading) for heading in self.headings]
        self._middles = [_middle(heading) for heading in self.headings]
        counts = Counter(self._keys)
        self._counts = [counts[key] for key in self._keys]
        self._least = max(min(row.least, 0.5) * len(self._keys), min(2, len(self._keys)))
        self._by_start: dict[str, list[str]] = {}
        for key in dict.fromkeys(self._keys):
            for length in range(1, len(key) + 1):
                self._by_start.setdefault(key[:length], []).append(key)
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
            if abs(left.top - right.top) < left.em and left.slots[-1].x0 < edge < left.bounds[-1]:
                left.bounds[-1] = right.bounds[0] = edge
        best = max((frame.share for frame in frames), default=0)
        for frame in frames:
            frame.alien = frame.share < self.row.least or (frame.share < best and bool(frame.notes))
        return sorted(frames, key=lambda frame: frame.top)

    def _occurrences(self, sheet: Sheet) -> dict[str, list[Found]]:
        found: dict[str, list[Found]] = {}
        starts = self._by_start
        for phrase in sheet.phrases if sheet.page.turned else ():
            if phrase.turn and (key := _whole_key(phrase.text)) in self._keys:
                box = Box(phrase.x0, phrase.y0, phrase.x1, phrase.baseline)
                found.setdefault(key, []).append(Found(phrase.words, box))
        # Most words of a table are figures, all different, and few headings start with one.
        figures = "" if "0" in starts else digits
        for word in sheet.page.words:
            if word.text[0] in figures or (start := _key(word.text)) not in starts or word.turn:
                continue
            for key in starts[start]:
                if words := _spelt(sheet, [word], key[len(start) :]):
                    found.setdefault(key, []).append(Found(words, around(words)))
        known = {word for places in found.values() for place in places for word in place.words}
        for places in found.values():
            for place in places if len(places) > 1 else ():
                place.partial = _is_partial(sheet, place, known)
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
        lines = [s for s in sheet.lines if any(abs(s.baseline - box.y1) < reach for box in near)]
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
                misread = sheet.page.scanned and ratio(key, _key(text)) >= _MISREAD
                synonym = concept and builtin().labels_of(text)[:1] == concept
                if (misread or synonym or _shortens(_key(text), key)) and taken.isdisjoint(words):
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
            expected = self._expected(band, index, em)
            best = min(
                free,
                key=lambda f: (f.partial, abs(f.middle - expected) + abs(f.box.y1 - start.box.y1)),
            )
            if not self._is_anothers(index, best, band, em):
                band[index] = best
                words.update(best.words)
        if len(band) < self._least:
            return {}
        box = around(f.box for f in band.values())
        there = [p for p in _phrases_in(sheet, box) if not words.isdisjoint(p.words)]
        if len(words) < _KNOWN_SHARE * sum(len(phrase.words) for phrase in there):
            return {}
        return band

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
        middles = {name: place.middle for name, place in places.items()}
        if len(band) == len(self.headings) and max(origins) - min(origins) <= _UNMOVED * em:
            slots = [
                _under(column, places[column.name].box, em)
                if column.name in places
                else Slot.of(column, median(origins), em)
                for column in self.row.columns
            ]
            frame = Frame(slots, em, headed=True, top=box.y1, headings=words)
            return self._ruled(sheet, frame, middles)
        known = {word for other in bands for place in other.values() for word in place.words}
        strangers = _strangers(sheet, box, known, em, lone=len(bands) == 1)
        words += _lengthen(band, strangers)
        stand_ins, notes = self._stand_ins(band, places, strangers, em)
        words += [word for place in (*stand_ins.values(), *strangers) for word in place.words]
        slots = self._moved_slots(band, places | stand_ins, em)
        _add_unknown_columns(slots, strangers, list(places.values()))
        frame = Frame(slots, em, headed=True, top=box.y1, headings=words, notes=notes)
        frame = self._ruled(sheet, frame, middles)
        frame.share = len(band) / len(self.headings)
        return frame.fitted(sheet.between(box.y1 + em / 2, box.y1 + _FITTING_DEPTH * em))

    def _stretched(self, sheet: Sheet, band: Band, em: float) -> float:
        """Return the font size that the spread of the headings implies, if that is near to `em`."""
        order = sorted(band, key=lambda index: band[index].middle)
        first, last = order[0], order[-1]
        if (span := self._middles[last] - self._middles[first]) <= 0:
            return em
        spread = (band[last].middle - band[first].middle) / span
        limit = _SCANNED_STRETCH if sheet.page.scanned else _STRETCH
        return spread if abs(spread / em - 1) < limit else em

    def _stand_ins(
        self, band: Band, places: dict[str, Found], strangers: list[Found], em: float
    ) -> tuple[dict[str, Found], dict[str, str]]:
        """Take out the strangers that head columns in other words. Return them, and the notes."""
        found, notes = {}, {}
        for column in self.row.columns:
            if column.name in places or not column.heading:
                continue
            middle = _middle(column)
            others = (abs(_middle(h) - middle) for h in self.headings if h is not column)
            width = column.at[1] - column.at[0]
            reach = max(width / 2 + 1, _RENAMED_REACH * min(others, default=0))
            place = _reworded(strangers, column.heading) or _renamed(
                strangers, self._place(band, middle, em), reach * em, self.headings
            )
            if place is None:
                notes[column.name] = f"the heading “{column.heading}” is missing"
                continue
            found[column.name] = place
            if _likeness(place, column.heading) < _UNLIKE:
                notes[column.name] = f"the heading “{column.heading}” is worded differently"
        return found, notes

    def _moved_slots(self, band: Band, places: dict[str, Found], em: float) -> list[Slot]:
        """Place each column by its heading or, if it never had one, by the nearest."""
        return [
            _under(column, places[column.name].box, em)
            if column.name in places
            else Slot.of(column, self._place(band, column.at[0], em) - column.at[0] * em, em)
            for column in self.row.columns
            if column.name in places or not column.heading
        ]

    def _ruled(self, sheet: Sheet, frame: Frame, middles: dict[str, float]) -> Frame:
        """Take the bounds from the rulings, where one stands between each pair of columns."""
        if not self.row.ruled:
            return frame
        y = frame.top + frame.em
        xs = [ruling.x0 for ruling in sheet.page.verticals if ruling.y0 <= y <= ruling.y1]
        places = [bisect_right(xs, middles.get(s.name, (s.x0 + s.x1) / 2)) for s in frame.slots]
        if xs and all(a < b for a, b in pairwise(places)):
            inner = [xs[place - 1] for place in places[1:]]
            start = xs[places[0] - 1] if places[0] else frame.bounds[0]
            end = xs[places[-1]] if places[-1] < len(xs) else frame.bounds[-1]
            frame.bounds, frame.ruled = [start, *inner, end], True
        return frame


def _shortens(part: str, key: str) -> bool:
    """Whether a text is enough of a heading's start or end to stand for it."""
    long = len(part) >= max(_SHORTEST_PART, _PART_SHARE * len(key))
    return long and (key.startswith(part) or key.endswith(part))


def _lengthen(band: Band, strangers: list[Found]) -> list[Word]:
    """Take out the strangers that go on from a heading, widen that, and return their words."""
    words = []
    for stranger in list(strangers):
        if longer := next((place for place in band.values() if _runs_on(place, stranger)), None):
            longer.box = around([longer.box, stranger.box])
            strangers.remove(stranger)
            words += stranger.words
    return words


def _add_unknown_columns(slots: list[Slot], strangers: list[Found], known: list[Found]) -> None:
    """Give each stranger that is clear of the known columns a slot, and sort the slots."""
    for number, place in enumerate(strangers):
        box = place.box
        inside = any(slot.x0 < place.middle < slot.x1 for slot in slots)
        if not (inside or any(k.box.x0 < box.x1 and k.box.x1 > box.x0 for k in known)):
            slots.append(Slot(f"?{number}", box.x0, box.x1, "centre"))
    slots.sort(key=lambda slot: slot.x0 + slot.x1)


def _spelt(sheet: Sheet, words: list[Word], rest: str) -> list[Word] | None:
    """Extend a heading's first words, along the line or onto the next, until it is complete."""
    if not rest:
        return words
    last = words[-1]
    size = last.style.size
    x0, x1 = min([w.x0 for w in words]) - size, max([w.x1 for w in words]) + size
    near = [
        word
        for line in sheet.between(last.baseline - size / 2, last.baseline + _PITCH * size)
        for word in line.words
        if (
            max(word.x0 - last.x1, last.x0 - word.x1) <= _SPACE * size
            if line.baseline < last.baseline + size / 2
            else word.x0 < x1 + 3 * size and word.x1 > x0 - 3 * size
        )
    ]
    fitting = [w for w in near if rest.startswith(_key(w.text)) and w not in words]
    # Punctuation that stands alone, as in "State / Territory", is not in the key.
    fitting += [
        w for w in near if not fold(w.text) and w not in words and 0 <= w.x0 - last.x1 < size
    ]
    for word in sorted(fitting, key=lambda w: abs(w.x0 + w.x1 - last.x0 - last.x1))[:3]:
        if spelt := _spelt(
            sheet, [*words, word], rest[len(_key(word.text)) if fold(word.text) else 0 :]
        ):
            return spelt
    return None


def _is_partial(sheet: Sheet, place: Found, known: set[Word]) -> bool:
    """Whether words of no known heading run on into a heading's first word, or from its last."""
    for phrase in () if place.words[0].turn else _phrases_in(sheet, place.box):
        for before, word in pairwise(phrase.words):
            outside = word if before in place.words else before if word in place.words else None
            unknown = outside and outside not in known and fold(outside.text)
            if unknown and not is_seam(before, word):
                return True
    return False


def _phrases_in(sheet: Sheet, box: Box) -> list[Phrase]:
    lines = sheet.between(box.y0, box.y1 + 1)
    return [p for line in lines for p in line.phrases if p.x1 > box.x0 and p.x0 < box.x1]


def _strangers(sheet: Sheet, band: Box, known: set[Word], em: float, lone: bool) -> list[Found]:
    """Return the headings in a band that the wrapper does not know, with their lines joined."""
    wide = band._replace(x0=0, x1=sheet.page.width) if lone else band
    strangers: list[Found] = []
    for phrase in _phrases_in(sheet, wide):
        words = [word for word in phrase.words if word not in known and fold(word.text)]
        if not words:
            continue
        box = around(words)
        for other in strangers:
            if other.box.x0 < box.x1 and other.box.x1 > box.x0:
                other.words += words
                other.box = box if other.box.width > box.width + 6 * em else around(other.words)
                break
        else:
            strangers.append(Found(words, box))
    return strangers


def _runs_on(heading: Found, more: Found) -> bool:
    """Whether unknown words go on from a heading's last word, after one space."""
    last, word = heading.words[-1], more.words[0]
    level = abs(word.baseline - last.baseline) < last.style.size / 2
    return (
        level
        and 0 <= word.x0 - last.x1 < last.style.size
        and not (word.turn or is_seam(last, word))
    )


def _likeness(place: Found, heading: str) -> float:
    """Return the share of their words, figures aside, that two headings have in common."""
    found = {_key(word.text) for word in place.words if not word.text.isdigit()}
    wanted = {_key(word) for word in heading.split() if not word.isdigit()}
    return len(found & wanted) / (len(found | wanted) or 1)


def _reworded(strangers: list[Found], heading: str) -> Found | None:
    """Take out, and return, an unknown heading that has most of the words of a missing one."""
    best = max(strangers, key=lambda place: _likeness(place, heading), default=None)
    if best is None or _likeness(best, heading) <= _ALIKE:
        return None
    strangers.remove(best)
    return best


def _renamed(
    strangers: list[Found], expected: float, reach: float, known: list[Heading]
) -> Found | None:
    """Take out, and return, the unknown heading that stands where a missing one is expected."""
    near = [
        place
        for place in strangers
        if abs(place.middle - expected) <= reach
        if all(_likeness(place, other.heading) <= _ALIKE for other in known)
    ]
    if not near:
        return None
    strangers.remove(nearest := min(near, key=lambda place: abs(place.middle - expected)))
    return nearest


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
