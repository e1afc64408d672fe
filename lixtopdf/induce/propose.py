"""Divides a page into the values that a reader would point at, which is what a click takes."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from weakref import WeakKeyDictionary

from lixtopdf.concepts.ontology import builtin
from lixtopdf.errors import ExampleError
from lixtopdf.induce.propose_types import Target
from lixtopdf.layout.page import Page
from lixtopdf.layout.text import Line, Phrase, Style, Word, phrase_of, text_of
from lixtopdf.spatial.box import Box, Boxed, around
from lixtopdf.understand.tables.find import find_tables
from lixtopdf.understand.tables.model import Table
from lixtopdf.wrapper.examples import Mark

ALIGNED = 0.35
"""Font sizes by which the edges of two values in one column may differ."""
LABEL_WORDS = 6
"""More words than this before a colon are a sentence."""
NEARBY_LINES = 6
"""Lines above and below in which a gap must recur to part two columns."""
PROSE = 40
"""Characters. A full line this long runs on, even with nothing beside it."""
TITLE = 1.4
"""Text this many times the usual size is set line by line, and not wrapped."""
ROW_SLACK = 0.45
"""Font sizes by which the baselines of the cells of one row may differ."""
FIGURES = ("number", "calendar", "clock")
"""The families of value that are read as one figure."""

_COLON = (":", "：")
_BARS = ("|", "•", "·")
_FILLER = re.compile(r"(?![!<>*†‡?✓✗]{1,2}$)[\W_]*")  # rules and bullets, but not flags


@dataclass(eq=False, slots=True)
class Item:
    """One value or label: a piece of a line, and the lines that it wraps onto."""

    lines: list[Phrase]
    kind: str
    """number, calendar, clock, code or text."""
    label: "Item | None" = None
    """The label with which it shares a phrase."""
    is_label: bool = False
    row: list["Item"] = field(default_factory=list, repr=False)
    """The items that start on its line, from left to right, itself among them."""

    @property
    def first(self) -> Phrase:
        return self.lines[0]

    @property
    def style(self) -> Style:
        return self.first.style

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def words(self) -> list[Word]:
        return [word for line in self.lines for word in line.words]


@dataclass(frozen=True, slots=True)
class Survey:
    rows: list[list[Item]]
    """From top to bottom."""
    items: list[Item]
    listed: dict[Item, bool] = field(default_factory=dict)
    """For the first item of each row that was asked about, whether the row is one of a list."""


_surveys: WeakKeyDictionary[Page, Survey] = WeakKeyDictionary()
_tables: WeakKeyDictionary[Page, list[Table]] = WeakKeyDictionary()


def survey(page: Page) -> Survey:
    if page not in _surveys:
        rows = _wrapped(page, _rows(page))
        for row in rows:
            for item in row:
                item.row = row
        _surveys[page] = Survey(rows, [item for row in rows for item in row])
    return _surveys[page]


def tables_of(page: Page) -> list[Table]:
    if page not in _tables:
        _tables[page] = find_tables(page)
    return _tables[page]


def column_wordings(table: Table) -> list[str]:
    """Return each column's heading, with the one above it where two columns have the same."""
    paths = table.column_paths()
    counts = Counter(path[-1:] for path in paths)
    return [" ".join(path[-1:] if counts[path[-1:]] == 1 else path[-2:]) for path in paths]


def targets(page: Page) -> list[Target]:
    """Return what each click on the page would take."""
    found = [(item.words, item.text) for item in survey(page).items]
    found += [(phrase.words, phrase.text) for phrase in page.turned]
    return [Target(tuple(m.box for m in marks_of(page, words)), text) for words, text in found]


def marks_of(page: Page, words: Sequence[Word]) -> tuple[Mark, ...]:
    """Return one mark that selects just these words, or else one for each of their lines."""
    lines = [[words[0]]]
    for last, word in pairwise(words):
        if abs(word.baseline - last.baseline) > last.style.size / 2 and not word.turn:
            lines.append([])
        lines[-1].append(word)
    if len(lines) > 1 and _letters(page.select(around(words))) == _letters(words):
        lines = [list(words)]
    return tuple(Mark(page.number, page.to_display(around(line))) for line in lines)


def snapped(page: Page, mark: Mark) -> Mark:
    """Shrink a box that was drawn by hand to the characters that it selects."""
    words = page.select(page.from_display(mark.box))
    if not words:
        raise ExampleError("There is no text there. Click on a value, or drag around one.")
    tight = around(words)
    same = _letters(page.select(tight)) == _letters(words)
    return Mark(page.number, page.to_display(tight)) if same else mark


def item_at(page: Page, mark: Mark) -> Item:
    """Return the item that a mark starts in. Turned text, which is in none, makes its own."""
    words = page.select(page.from_display(mark.box))
    if not words:
        raise ExampleError(f"A mark on page {mark.page} holds no text.")
    x, y = (words[0].x0 + words[0].x1) / 2, (words[0].y0 + words[0].y1) / 2
    for item in survey(page).items:
        if any(Box(p.x0, p.y0, p.x1, p.y1).holds(x, y) for p in item.lines):
            return item
    alone = _item(words[:1])
    alone.row = [alone]
    return alone


def family_of(text: str) -> str:
    ontology = builtin()
    kind = ontology.kind_of(text)
    lineage = ontology.lineage(kind)
    return next((f for f in FIGURES if f in lineage), "text" if kind == "text" else "code")


def aligned(a: Phrase, b: Phrase) -> bool:
    """Tell whether two texts share their left edge, their right edge or their centre."""
    slack, left, right = ALIGNED * a.style.size, a.x0 - b.x0, a.x1 - b.x1
    return abs(left) <= slack or abs(right) <= slack or abs(left + right) <= slack


def stacked(a: Boxed, b: Boxed) -> bool:
    return a.x0 < b.x1 and b.x0 < a.x1


def _letters(words: Sequence[Word]) -> int:
    return sum(len(word.text) for word in words)


def _item(words: list[Word], label: Item | None = None, *, is_label: bool = False) -> Item:
    phrase = phrase_of(words)
    return Item([phrase], family_of(phrase.text), label, is_label)


def _rows(page: Page) -> list[list[Item]]:
    rows: list[list[Item]] = []
    for index, line in enumerate(page.lines):
        near = page.lines[max(0, index - NEARBY_LINES) : index + NEARBY_LINES + 1]
        items = [
            item
            for phrase in line.phrases
            if not phrase.leader
            for words in _columns_in(phrase.words, near)
            for item in _labels_and_values(words)
        ]
        if items and rows and _is_one_row(rows[-1], items):
            rows[-1] = sorted(rows[-1] + items, key=lambda item: item.first.x0)
        elif items:
            rows.append(items)
    return rows


def _is_one_row(upper: list[Item], lower: list[Item]) -> bool:
    drop = lower[0].first.baseline - upper[0].first.baseline
    return drop <= ROW_SLACK * lower[0].style.size and not any(
        stacked(a.first, b.first) for a in upper for b in lower
    )


def _columns_in(words: list[Word], near: Sequence[Line]) -> Iterator[list[Word]]:
    """Part figures from the text beside them where the gap runs down the lines around."""
    if len(words) == 1 or family_of(text_of(words)) in FIGURES:
        yield words
        return
    if bar := next((i for i, word in enumerate(words[1:-1], 1) if word.text in _BARS), None):
        yield from _columns_in(words[:bar], near)
        yield from _columns_in(words[bar + 1 :], near)
        return
    start = 0
    for index, (a, b) in enumerate(pairwise(words), 1):
        leads = index - start == 1 and family_of(a.text) in FIGURES
        ends = index == len(words) - 1 and family_of(b.text) in FIGURES
        restyled = leads and a.style.bold != b.style.bold
        two_dates = family_of(a.text) == family_of(b.text) == "calendar"
        if (leads or ends) and not b.glued and (two_dates or restyled or _is_river(a, b, near)):
            yield words[start:index]
            start = index
    yield words[start:]


def _is_river(a: Word, b: Word, near: Sequence[Line]) -> bool:
    slack, middle = ALIGNED * b.style.size / 2, (a.x1 + b.x0) / 2
    along = across = 0
    for line in near:
        place = bisect_right(line.words, middle, key=lambda word: word.x0)
        left = line.words[place - 1] if place else None
        right = line.words[place] if place < len(line.words) else None
        if left and left.x1 > middle:
            across += 1
        elif left and right and len(line.phrases) > 1:
            ends = abs(left.x1 - a.x1) <= slack or abs(left.x0 - a.x0) <= slack
            along += ends and (abs(right.x0 - b.x0) <= slack or abs(right.x1 - b.x1) <= slack)
    return along >= 3 and along > 2 * across


def _labels_and_values(words: list[Word]) -> Iterator[Item]:
    label = None
    if len(words) > 1 and words[0].text in _COLON:
        words = words[1:]  # it ends a label that stands further left
    while words:
        length = _label_length(words)
        if length and label is None:
            label = _item(words[:length], is_label=True)
            yield label
        else:
            length = _value_length(words) if label else len(words)
            yield _item(words[:length], label)
            label = None
        words = words[length:]


def _label_length(words: list[Word]) -> int:
    """Return how many of the first words are a label, which may be all of them."""
    for count, word in enumerate(words[:LABEL_WORDS], 1):
        text = text_of(words[:count])
        if word.text.endswith(_COLON) and any(map(str.isalpha, text)):
            return count
        rest = words[count:]
        if (
            rest
            and rest[0].text not in _COLON
            and word.style.bold != rest[0].style.bold
            and family_of(text) == "text"
        ):
            evenly = all(other.style.bold == rest[0].style.bold for other in rest)
            if evenly and (word.style.bold or count > 1 or builtin().labels_of(text)):
                return count
    if len(words) > 1 and (match := builtin().label_at_start(text := text_of(words))):
        count = len(text[: match.stop].split())
        if count < len(words) and family_of(text_of(words[count:])) != "text":
            return count
    return 0


def _value_length(words: list[Word]) -> int:
    """Return how many words the value has: it ends before the next label."""
    for index, word in enumerate(words[1:], 1):
        if word.text.endswith(_COLON):
            typed = (n for n in range(index, 0, -1) if family_of(text_of(words[:n])) != "text")
            return next(typed, index)
    return len(words)


def _wrapped(page: Page, rows: list[list[Item]]) -> list[list[Item]]:
    """Join to each item the lines that carry it on."""
    row_of = {item: row for row in rows for item in row}
    ending = {item.first.words[-1]: item for item in row_of}
    starting = {item.first.words[0]: item for item in row_of}
    joined: set[Item] = set()
    for block in page.blocks:
        for upper, lower in pairwise(block.phrases):
            head, tail = ending.get(upper.words[-1]), starting.get(lower.words[0])
            if not head or not tail or head.is_label or tail.is_label:
                continue
            room = block.x1 - upper.x1 - (lower.words[0].x1 - lower.words[0].x0)
            is_full = len(upper.text) >= PROSE and room < upper.style.size
            if _carries_on(page, row_of[head], head, row_of[tail], tail, is_full):
                head.lines.append(tail.first)
                ending[tail.first.words[-1]] = head
                joined.add(tail)
    kept = ([i for i in row if i not in joined and not _FILLER.fullmatch(i.text)] for row in rows)
    return [row for row in kept if row]


def _carries_on(
    page: Page, upper: list[Item], head: Item, lower: list[Item], tail: Item, is_full: bool
) -> bool:
    if head.kind in FIGURES or (tail.kind in FIGURES and len(lower) > 1):
        return False
    if len(upper) == 1 + bool(head.label) or head.style.size > TITLE * page.body_size:
        return is_full and len(lower) == 1
    beneath = [next((b for b in lower if stacked(a.first, b.first)), None) for a in upper]
    pairs = [(a, b) for a, b in zip(upper, beneath, strict=True) if a is not head]
    if any(b and b.kind in FIGURES and b.kind == a.kind for a, b in pairs):
        return False  # the lower line is a row of its own
    if _share_a_cell(page, head.lines[-1], tail.first):
        return True
    # A wrapped line has nothing under the start of its row, and no figures of its own.
    has_figures = any(b.kind in FIGURES and b is not tail for b in lower)
    indent = tail.first.x0 - head.first.x0
    return (
        pairs[0][1] is None
        and (is_full or not (tail.kind == "code" and len(lower) > 1))
        and not (has_figures and head in (upper[0], upper[-1]))
        and (aligned(head.first, tail.first) or 0 < indent < 2 * head.style.size or is_full)
    )


def _share_a_cell(page: Page, upper: Phrase, lower: Phrase) -> bool:
    """Tell whether rulings close the lines in so tightly that they are one cell's text."""
    rulings, reach = page.horizontals, 2 * upper.style.size
    above = rulings[bisect_left(rulings, upper.y0 - reach, key=lambda r: r.y0) :]
    levels = [r.y0 for r in above if r.y0 <= lower.y1 + reach and stacked(r, upper)]
    return bool(page.verticals and levels) and levels[0] < upper.y1 and levels[-1] > lower.y0
