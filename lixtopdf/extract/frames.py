"""A wrapper's row laid on a page: which column each piece of a line belongs to."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from math import inf
from unicodedata import category

from lixtopdf.extract.sheets import merged
from lixtopdf.layout.text import Line, Phrase, Style, Word, cut, edges, phrase_of
from lixtopdf.spatial.box import Boxed
from lixtopdf.spatial.tbrr import THICKNESS
from lixtopdf.wrapper.model import Alignment, Column

# In font sizes: how far a column's text may start before, or end after, its aligned edge.
_OVERHANG = 0.45
# In font sizes: how far the outermost columns reach beyond what the sample showed.
_OUTER_REACH = 2.0
# In font sizes: how exactly a word must meet a column's edge for a run of text to be cut there.
_AT_EDGE = 0.15
# In font sizes: no space between words is wider, unless the font is monospaced.
_SPACE = 0.42
# In font sizes: two words whose letters are this alike in width are monospaced.
_SAME_ADVANCE = 0.002

# In words: a longer run with plain spaces is prose, whatever columns it passes through.
_PROSE = 14

# In letters: a shorter word before a row may be a flag or a code.
_SHORT_WORD = 3

_FLAG = re.compile(r"[A-Z*†‡]{1,2}")

Cells = dict[str, Phrase]


def edge_of(box: Boxed, align: Alignment) -> float:
    if align == "left":
        return box.x0
    return box.x1 if align == "right" else (box.x0 + box.x1) / 2


@dataclass(slots=True, eq=False)
class Slot:
    """A column's place on a page, in points."""

    name: str
    x0: float
    x1: float
    align: Alignment
    touching: bool = False
    sign: bool = False
    figure: bool = False
    y0: float = 0.0
    y1: float = 0.0

    @classmethod
    def of(cls, column: Column, origin: float, em: float) -> "Slot":
        x0, x1 = origin + em * column.at[0], origin + em * column.at[1]
        return cls(column.name, x0, x1, column.align, column.touching, column.sign, column.figure)

    @property
    def edge(self) -> float:
        return edge_of(self, self.align)

    @property
    def middle(self) -> float:
        return (self.x0 + self.x1) / 2

    def is_aligned(self, phrase: Phrase, em: float) -> bool:
        if self.align == "left":
            off = phrase.x0 - self.x0
        elif self.align == "right":
            off = phrase.x1 - self.x1
        else:
            off = (phrase.x0 + phrase.x1) / 2 - (self.x0 + self.x1) / 2
        return abs(off) <= 2 * THICKNESS * em


@dataclass(slots=True, eq=False)
class Frame:
    """Slots from left to right, with the bounds between and around them."""

    slots: list[Slot]
    em: float
    bounds: list[float] = field(default_factory=list)
    walls: list[float] = field(default_factory=list)
    """The vertical rulings of its table. Between two slots, one is their bound."""
    headed: bool = False
    """It was bound to headings, on this page or an earlier one."""
    reach: float = _OUTER_REACH
    top: float = 0.0
    """Under its headings, if this page has them."""
    headings: list[Word] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)
    """What is amiss with the heading of a column."""
    share: float = 1.0
    """How many of the wrapper's headings it has."""
    alien: bool = False
    """It heads another table, which has some of the same headings."""
    look: Style | None = None
    """How its headings are set, on this page or an earlier one."""
    by_name: dict[str, Slot] = field(init=False)
    _cells: dict[Line, Cells] = field(init=False)

    def __post_init__(self) -> None:
        if not self.bounds:
            self.bounds = _bounds(self.slots, self.em, self.reach)
            _snap(self.bounds, self.slots, self.walls)
        self.by_name = {slot.name: slot for slot in self.slots}
        self.look = self.headings[0].style if self.headings else self.look
        self._cells = {}

    @property
    def ruled(self) -> bool:
        """Whether a wall parts every two columns."""
        return bool(self.walls) and set(self.bounds[1:-1]).issubset(self.walls)

    def carried(self) -> "Frame":
        """Return the frame as it holds on the next page."""
        return replace(self, top=0.0, headings=[], notes={})

    def room(self, column: str) -> float:
        """Return how wide a column's text can be before it comes close to the next column."""
        index = self.slots.index(slot := self.by_name[column])
        start = slot.x0 if slot.align == "left" else self.bounds[index]
        return self.bounds[index + 1] - start - self.em

    def cells(self, line: Line) -> Cells:
        """Return the line's text by column. Text outside the frame is left out."""
        cells = self._cells.get(line)
        if cells is not None:
            return cells
        cells = self._cells[line] = {}
        bounds, slots = self.bounds, self.slots
        count, inset = len(slots), _AT_EDGE * self.em
        start = bounds[0] - inset
        for phrase in line.phrases:
            if phrase.x1 < start:
                continue
            first = bisect_right(bounds, phrase.x0 + inset) - 1
            if first >= count:
                break
            if first >= 0 and phrase.x1 - inset <= bounds[first + 1]:
                slot = slots[first]
                if len(phrase.words) > 1 and (phrase.x0 < slot.x0 or phrase.x1 > slot.x1):
                    phrase = _trimmed(phrase, slot)
                cells[slot.name] = (
                    _joined(cells[slot.name], phrase, slot) if slot.name in cells else phrase
                )
            elif phrase.x1 > bounds[0]:
                for piece in self._pieces(phrase):
                    if own := self.slot_of(piece):
                        name = own.name
                        cells[name] = _joined(cells[name], piece, own) if name in cells else piece
        return cells

    def slot_of(self, phrase: Phrase) -> Slot | None:
        """Return the slot that a text lines up with, or else the one that it covers most."""
        bounds = self.bounds
        first = max(bisect_right(bounds, phrase.x0) - 1, 0)
        touched = range(first, min(bisect_right(bounds, phrase.x1), len(self.slots)))
        for index in touched:
            if self.slots[index].is_aligned(phrase, self.em):
                return self.slots[index]
        shares = [(min(phrase.x1, bounds[i + 1]) - max(phrase.x0, bounds[i]), i) for i in touched]
        if not shares or sum(share for share, _ in shares) < (phrase.x1 - phrase.x0) / 2:
            return None
        return self.slots[max(shares)[1]]

    def _pieces(self, phrase: Phrase) -> list[Phrase]:
        """Cut a run of text wherever the edge of a column falls between two of its words."""
        if phrase.words[0].turn:
            return [phrase]
        words = phrase.words
        near = _AT_EDGE * self.em
        starts: set[Word] = set()
        for slot in self.slots:
            if slot.touching:
                words = [part for word in words for part in _cut_at(word, slot.x0, near)]
                starts.update(w for w in words[1:] if w.glued and abs(w.x0 - slot.x0) <= 2 * near)
        gaps = [(before, word, is_seam(before, word)) for before, word in pairwise(words)]
        if len(words) > _PROSE and not (phrase.style.mono or any(seam for *_, seam in gaps)):
            return [phrase]
        for left, right in pairwise([None, *self.slots, None]) if gaps else ():
            if not ((right and right.x1 < phrase.x0) or (left and left.x0 > phrase.x1)):
                starts.update(_starts_between(gaps, left, right, near))
        if not starts:
            return [phrase]
        cuts = [0, *(i for i, word in enumerate(words) if word in starts), len(words)]
        return [phrase_of(words[start:stop]) for start, stop in pairwise(cuts)]

    def fitted(self, lines: list[Line]) -> "Frame":
        """Return the frame with each slot moved to where the text of these lines stands."""
        found: dict[str, list[Phrase]] = {slot.name: [] for slot in self.slots}
        flush: Counter[str] = Counter()
        ruled = self.ruled
        for line in lines:
            if 2 * len(nominal := self.cells(line)) >= len(self.slots):
                for name, cell in nominal.items():
                    flush[name] += 1 if self.by_name[name].is_aligned(cell, self.em / 2) else -1
            inside = [
                p for p in line.phrases if self.bounds[0] < (p.x0 + p.x1) / 2 < self.bounds[-1]
            ]
            if len(inside) < len(self.slots):
                inside = [piece for phrase in inside for piece in at_seams(phrase)]
            if ruled:
                cells = nominal
            elif len(inside) == len(self.slots):
                cells = dict(zip(found, inside, strict=True))
            else:
                # Of two texts that are nearest to one slot, the narrower is a new column's.
                by_width = sorted(inside, key=lambda phrase: phrase.x1 - phrase.x0)
                cells = {self._nearest(phrase).name: phrase for phrase in by_width}
            if 2 * len(cells) >= len(self.slots):
                for name, phrase in cells.items():
                    found[name].append(phrase)
        slots = [s if flush[s.name] > 0 else _fitted(s, found[s.name], self.em) for s in self.slots]
        for left, right in pairwise(slots):
            left.x1 = min(left.x1, right.x0) if left.align == "left" else left.x1
        if any(left.edge >= right.edge for left, right in pairwise(slots)):
            return self
        return replace(self, slots=slots, bounds=self.bounds if ruled else [])

    def _nearest(self, phrase: Phrase) -> Slot:
        return max(self.slots, key=partial(_share, phrase))


def lane_starts(frames: Iterable[Frame]) -> list[float]:
    """Return the left edge of each table that stands clear of those to its left."""
    starts, end = [], -inf
    for frame in sorted(frames, key=lambda frame: frame.slots[0].x0):
        if frame.slots[0].x0 > end:
            starts.append(frame.slots[0].x0)
        end = max(end, frame.slots[-1].x0)
    return starts


def is_sign(text: str) -> bool:
    return len(text) == 1 and category(text) == "Sc"


def _joined(cell: Phrase, more: Phrase, slot: Slot) -> Phrase:
    """In accounts a currency sign stands far from a column's first figure, and heads them all."""
    if not slot.sign and more.x0 - cell.x1 > _OVERHANG * more.style.size:
        if is_sign(cell.text):
            return more
        if is_sign(more.text):
            return cell
    if slot.figure and _FLAG.fullmatch(cell.text):
        return more
    return merged([cell, more])


def _trimmed(phrase: Phrase, slot: Slot) -> Phrase:
    """Leave out a flag before a figure, or the next column's currency sign, outside a slot."""
    first, last = phrase.words[0], phrase.words[-1]
    if slot.figure and first.x1 < slot.x0 and _FLAG.fullmatch(first.text):
        return phrase_of(phrase.words[1:])
    if not (slot.sign or slot.figure) and last.x0 > slot.x1 and is_sign(last.text):
        return phrase if phrase.words[-2].text[-1].isdigit() else phrase_of(phrase.words[:-1])
    return phrase


def _fitted(slot: Slot, phrases: list[Phrase], em: float) -> Slot:
    if not phrases:
        return slot
    steps = [round(edge_of(phrase, slot.align) / (THICKNESS * em)) for phrase in phrases]
    usual, count = Counter(steps).most_common(1)[0]
    if count == 1 and len(phrases) > 1:
        return slot
    flush = [p for p, step in zip(phrases, steps, strict=True) if step == usual]
    return replace(slot, x0=min(p.x0 for p in flush), x1=max(p.x1 for p in flush))


def _starts_between(
    gaps: list[tuple[Word, Word, bool]], left: Slot | None, right: Slot | None, near: float
) -> list[Word]:
    """Of neighbouring words, and whether a seam parts them, return those that start a column."""
    end = left.x1 if left and left.align == "right" else inf
    start = right.x0 if right and right.align == "left" else inf
    worded = gaps[0][0].text.isalpha() and len(gaps[0][0].text) > _SHORT_WORD
    return [
        word
        for before, word, seam in gaps
        if abs(before.x1 - end) <= near
        # Before the first column, a space between words is at its edge by chance.
        or (abs(word.x0 - start) <= near and (left or seam or word.style.mono or not worded))
        or (
            left
            and right
            and (
                _in_gutter(before, word, left, right, near)
                or (seam and _parts(before, word, left, right))
                or _ends_flush(word, right, near)
            )
        )
    ]


def _ends_flush(word: Word, slot: Slot, near: float) -> bool:
    """Whether a word is the one figure of a column that is flush right."""
    flush = slot.align == "right" and abs(word.x1 - slot.x1) <= near and word.text[0].isdigit()
    return flush and word.x0 - slot.x0 < (slot.x1 - slot.x0) / 3


def _in_gutter(before: Word, word: Word, left: Slot, right: Slot, near: float) -> bool:
    """Whether a space holds all of the gutter between two columns."""
    return (
        left.x0 < before.x1 <= left.x1 + near
        and right.x0 - near <= word.x0 < right.x1
        and (word.x1 <= right.x1 + near or right.align == "left")
    )


def is_seam(before: Word, word: Word) -> bool:
    """Whether two words were placed apart, and are not simply joined by a space."""
    gap, size = word.x0 - before.x1, word.style.size
    if len(before.text) == len(word.text) == 1 and word.text.isalpha():
        return False  # Letter-spaced text.
    if (mono := word.style.mono) or word.text.isalpha():
        advance = (word.x1 - word.x0) / len(word.text)
        even = abs((before.x1 - before.x0) / len(before.text) - advance) < _SAME_ADVANCE * size
        if mono or (even and gap > _SPACE * size):
            return abs(gap - advance) > _AT_EDGE * size / 3 and not word.glued
    return gap > _SPACE * size


def at_seams(phrase: Phrase) -> list[Phrase]:
    words = phrase.words
    cuts = [i for i, pair in enumerate(pairwise(words), 1) if is_seam(*pair)]
    if not cuts or words[0].turn:
        return [phrase]
    return [phrase_of(words[start:stop]) for start, stop in pairwise([0, *cuts, len(words)])]


def _parts(before: Word, word: Word, left: Slot, right: Slot) -> bool:
    return _share(before, left) > _share(before, right) and _share(word, right) > _share(word, left)


def _share(text: Boxed, slot: Slot) -> float:
    """Return the width that two things have in common, in half the time of min and max."""
    return (text.x1 if text.x1 < slot.x1 else slot.x1) - (text.x0 if text.x0 > slot.x0 else slot.x0)


def _cut_at(word: Word, x: float, near: float) -> list[Word]:
    if word.x0 + near < x < word.x1 - near:
        for index, edge in enumerate(edges(word)):
            if abs(edge - x) <= 2 * near and 0 < index < len(word.text):
                return [cut(word, 0, index), cut(word, index, len(word.text))]
    return [word]


def _snap(bounds: list[float], slots: list[Slot], walls: list[float]) -> None:
    """Move each bound to the wall between its slots, and the outer ones to the table's sides."""
    if not walls:
        return
    cells = [bisect_right(walls, slot.middle) for slot in slots]
    for index, (left, right) in enumerate(pairwise(cells), 1):
        if left < right:
            bounds[index] = walls[right - 1]
    if len(set(cells)) == len(cells):
        bounds[0] = walls[cells[0] - 1] if cells[0] else bounds[0]
        bounds[-1] = walls[cells[-1]] if cells[-1] < len(walls) else bounds[-1]


def _bounds(slots: list[Slot], em: float, reach: float) -> list[float]:
    first, last = slots[0], slots[-1]
    bounds = [first.x0 - reach * em]
    for left, right in pairwise(slots):
        middle = (left.x1 + right.x0) / 2
        if right.align == "left" and left.align != "right":
            bound = min(max(middle, right.x0 - _OVERHANG * em), right.x0)
        elif left.align == "right" and right.align != "left":
            bound = max(min(middle, left.x1 + _OVERHANG * em), left.x1)
        else:
            bound = middle
        bounds.append(max(bound, bounds[-1]))
    reach = _OVERHANG if last.align == "right" else reach
    return [*bounds, max(last.x1 + reach * em, bounds[-1])]
