"""Evaluates the conditions that test one piece of text. A new kind of test registers here."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import singledispatch
from math import inf
from operator import attrgetter
from typing import Literal

from lixtopdf.concepts.convert import is_blank
from lixtopdf.concepts.text import fold
from lixtopdf.extract.frames import Cells, Frame, Slot, edge_of
from lixtopdf.extract.sheets import WHITE, Sheet, leading_style, merged, misread
from lixtopdf.extract.texts import broad_kind, is_any, is_prose, is_total, occurrences, starts_with
from lixtopdf.extract.totals import is_totalled
from lixtopdf.layout.text import Phrase, Style
from lixtopdf.wrapper.conditions import (
    NEIGHBOURS,
    Aligned,
    Alone,
    Apart,
    Filled,
    FirstRow,
    HasRole,
    HasStyle,
    HasText,
    Indent,
    InSection,
    IsConcept,
    Matches,
    Outermost,
    Present,
    Prose,
    Spaced,
    Test,
)
from lixtopdf.wrapper.model import Alignment

# As a ratio: font sizes this near are the same. OCR only estimates them.
_SAME_SIZE, _SAME_SCANNED_SIZE = 0.06, 0.11
# In pages: how far back the title of a section is looked for.
_LONGEST_SECTION = 50
# The share of a distance by which it may be off.
_DRIFT = 0.02
# In font sizes: text that starts further right than this is in another column.
_DEEPEST_INDENT = 5
# In texts: how many verdicts a test remembers, which is about a page of them.
_REMEMBERED = 1024
# Out of 255: the eye does not tell tints apart whose channels are so near.
_SAME_TINT = 6
# A column of codes has one without a digit now and then.
_ACRONYM = re.compile("[A-Z]{2,5}")
_LEFT = attrgetter("x0")


@dataclass(slots=True, eq=False)
class Spot:
    """A candidate: a phrase and, in a filter, the row around it."""

    sheet: Sheet
    phrase: Phrase
    scale: float
    cells: Cells = field(default_factory=dict)
    frame: Frame | None = None
    key: str = ""
    _specimen: Phrase | Literal[False] | None = None

    def specimen(self) -> Phrase | Literal[False]:
        """Return a cell that stands for the row's style, if all its cells are set alike."""
        if self._specimen is None:
            style, self._specimen = self.phrase.style, self.phrase
            for cell in self.cells.values():
                if cell.style is not style or cell.words[0].style is not style:
                    self._specimen = False
                    break
        return self._specimen

    def subject(self, of: str) -> Phrase | None:
        if not of:
            return self.phrase
        if of not in NEIGHBOURS:
            return self.cells.get(of)
        if of == "row":
            return merged(sorted(self.cells.values(), key=_LEFT) or [self.phrase])
        if of == "start":
            return self.sheet.row(self.phrase)[0]
        if of == "stub":
            return self.sheet.stub(self.phrase)
        if of == "top":
            return self.sheet.top(self.phrase)
        other = self.sheet.beside(self.phrase, of)
        return other if other and self.sheet.in_one_lane(other, self.phrase) else None

    def slot_of(self, phrase: Phrase) -> Slot | None:
        for name, cell in self.cells.items():
            if cell is phrase and self.frame:
                return self.frame.by_name.get(name)
        return None

    @property
    def align(self) -> Alignment:
        slot = self.slot_of(self.phrase)
        return slot.align if slot else "left"


__all__ = [
    "Spot",
    "Verdict",
    "indent_of",
    "leading_style",
    "same_look",
    "same_size",
    "space_above",
    "space_beside",
    "verdict",
]

Fact = Callable[[Spot, Phrase], bool]
Verdict = Callable[[Spot], bool]


def verdict(test: Test) -> Verdict:
    """Return the function that says whether a candidate meets a test.

    An empty cell meets every test but `present`, so that its absence is charged only once.
    """
    holds, of, negate = _fact(test), test.of, test.negate
    if not of:
        return lambda spot: holds(spot, spot.phrase) != negate
    if of == "row" and isinstance(test, HasStyle) and not test.ground:
        return lambda spot: (
            negate != (holds(spot, cell) if (cell := spot.specimen()) else _mostly(holds, spot))
        )
    if of == "row" and isinstance(test, HasStyle | Aligned):
        return lambda spot: _mostly(holds, spot) != negate
    if of == "row" and isinstance(test, HasText) and test.concept == "total" and not test.first:
        return lambda spot: (
            is_totalled(spot.sheet, [*spot.cells.values()] or [spot.phrase]) != negate
        )
    if of in NEIGHBOURS:
        return lambda spot: ((p := spot.subject(of)) is not None and holds(spot, p)) != negate
    if isinstance(test, Present):
        # A column that this table lacks is reported once, with its headings.
        return lambda spot: (
            (of in spot.cells) != negate or not (spot.frame and of in spot.frame.by_name)
        )
    return lambda spot: (p := spot.cells.get(of)) is None or holds(spot, p) != negate


def _mostly(holds: Fact, spot: Spot) -> bool:
    """Whether more than half of a row's cells are so."""
    needed = spare = len(spot.cells) // 2 + 1
    for cell in spot.cells.values() or [spot.phrase]:
        if holds(spot, cell):
            needed -= 1
        else:
            spare -= 1
        if not (needed and spare):
            break
    return not needed


def same_size(a: float, b: float, sheet: Sheet) -> bool:
    return abs(a - b) <= (_SAME_SCANNED_SIZE if sheet.page.scanned else _SAME_SIZE) * b


def same_look(a: Style, b: Style, sheet: Sheet) -> bool:
    if a is b:
        return True
    upright = sheet.page.scanned or a.italic == b.italic
    return a.bold == b.bold and upright and same_size(a.size, b.size, sheet)


@singledispatch
def _fact(test: Test) -> Fact:
    raise NotImplementedError(test.tag)


@_fact.register
def _(test: Present) -> Fact:
    return lambda spot, phrase: True


@_fact.register
def _(test: Filled) -> Fact:
    return lambda spot, phrase: sum(name in spot.cells for name in test.columns) >= test.least


@_fact.register
def _(test: IsConcept) -> Fact:
    # A text is weighed as a cell of several rows that it might be in, and columns repeat values.
    known: dict[str, bool] = {}
    coded, may_be_blank = "code" in test.is_, bool(test.of) and not test.negate

    def holds(spot: Spot, phrase: Phrase) -> bool:
        if (found := known.get(text := phrase.text)) is None:
            if len(known) > _REMEMBERED:
                known.clear()
            found = known[text] = is_any(test.is_, text, spot.sheet.book.ontology) or bool(
                coded and _ACRONYM.fullmatch(text)
            )
        if found or not may_be_blank:
            return found
        # A dash may stand for a figure, but a record is not known by one.
        known_by = test.of == spot.key and not (spot.frame and spot.frame.headed)
        return not known_by and is_blank(text)

    return holds


@_fact.register
def _(test: HasStyle) -> Fact:
    judged: dict[tuple[int, float], bool] = {}
    latest: Sheet | None = None

    def holds(spot: Spot, phrase: Phrase) -> bool:
        nonlocal latest
        style, sheet = leading_style(phrase) if spot.cells else phrase.style, spot.sheet
        if sheet is not latest:
            latest = sheet
            judged.clear()
        # A page has few styles, each of which lives as long as the page.
        if (found := judged.get(key := (id(style), spot.scale))) is None:
            found = judged[key] = _has_style(test, style, spot)
        if found and test.ground and not sheet.page.scanned:
            return _has_ground(sheet, phrase, test.ground)
        return found

    return holds


def _has_style(test: HasStyle, style: Style, spot: Spot) -> bool:
    sheet = spot.sheet
    scales = spot.scale, sheet.book.scale
    if test.size and not any(same_size(style.size, test.size * s, sheet) for s in scales):
        return False
    if test.bold not in (None, style.bold):
        return False
    return sheet.page.scanned or (
        test.italic in (None, style.italic)
        # Another edition may be set in another font.
        and (test.font in ("", style.font) or not sheet.has_font(test.font, style.size))
        and (not test.colour or test.colour.lower() == f"#{style.colour:06x}")
    )


def _has_ground(sheet: Sheet, phrase: Phrase, colour: str) -> bool:
    """Another edition may use another tint, but it will use one."""
    ground = sheet.ground(phrase)
    if ground == colour or WHITE in (colour, ground):
        return ground == colour
    return _same_tint(ground, colour) or not any(_same_tint(g, colour) for g in sheet.grounds)


def _same_tint(a: str, b: str) -> bool:
    channels = zip(bytes.fromhex(a[1:]), bytes.fromhex(b[1:]), strict=False)
    return all(abs(one - other) <= _SAME_TINT for one, other in channels)


@_fact.register
def _(test: FirstRow) -> Fact:
    def holds(spot: Spot, phrase: Phrase) -> bool:
        frame = spot.frame
        return frame is not None and bool(frame.headings) and phrase.y0 - frame.top < 2 * frame.em

    return holds


@_fact.register
def _(test: HasText) -> Fact:
    def holds(spot: Spot, phrase: Phrase) -> bool:
        if test.concept == "total":
            return starts_with("total", phrase.text) if test.first else is_total(phrase.text)
        if test.has:
            starts = (start for start, _ in occurrences(test.has, phrase.text))
            return any(not (test.first and start) for start in starts) or (
                spot.sheet.page.scanned and misread(test.has, phrase.text) is not None
            )
        return bool(spot.sheet.book.ontology.find(test.concept, phrase.text))

    return holds


@_fact.register
def _(test: Matches) -> Fact:
    pattern = re.compile(test.regex)
    return lambda spot, phrase: pattern.fullmatch(phrase.text) is not None


@_fact.register
def _(test: Prose) -> Fact:
    def holds(spot: Spot, phrase: Phrase) -> bool:
        if is_prose(phrase.text):
            return True
        # The last line of a paragraph may be a single word.
        above = spot.sheet.beside(phrase, "above") if phrase.text[-1] == "." else None
        return bool(
            above and above.style == phrase.style and above.text[-1] != "." and is_prose(above.text)
        )

    return holds


@_fact.register
def _(test: Aligned) -> Fact:
    def holds(spot: Spot, phrase: Phrase) -> bool:
        slot = spot.slot_of(phrase)
        return not (slot and spot.frame) or slot.is_aligned(phrase, spot.frame.em)

    return holds


@_fact.register
def _(test: Alone) -> Fact:
    def holds(spot: Spot, phrase: Phrase) -> bool:
        own = spot.cells.values() or [phrase]
        for other in spot.sheet.row(phrase):
            if not spot.sheet.in_one_lane(other, phrase):
                continue
            for cell in own:
                if other.x0 < cell.x1 and other.x1 > cell.x0:
                    break
            else:
                return False
        return True

    return holds


@_fact.register
def _(test: Indent) -> Fact:
    def holds(spot: Spot, phrase: Phrase) -> bool:
        # On a page with nothing else, the leftmost text is the record itself.
        sheet, x = spot.sheet, edge_of(phrase, test.edge)
        drift = _SAME_SCANNED_SIZE if sheet.page.scanned else _DRIFT
        # Where lanes have headings, those show how far apart they are.
        shifts = [lane - sheet.lanes[0] for lane in sheet.lanes[1:]]
        for margin in sheet.margins + [sheet.corner[0] + shift for shift in shifts]:
            by = indent_of(spot, x, margin)
            for at in test.at:
                if abs(by - at) <= test.slack + drift * at:
                    return True
        # Where lanes have headings, those show where each starts.
        return len(test.at) > 1 and any(
            abs(indent_of(spot, x, lane) - test.at[0]) <= test.slack for lane in sheet.lanes
        )

    return holds


def indent_of(spot: Spot, x: float, margin: float) -> float:
    return (x - margin) / (spot.frame.em if spot.frame else spot.phrase.style.size)


@_fact.register
def _(test: Outermost) -> Fact:
    def holds(spot: Spot, phrase: Phrase) -> bool:
        size = phrase.style.size
        key, sheets = (leading_style(phrase), broad_kind(phrase.text)), [spot.sheet]
        # The top of a page may hold the last details of a line on the page before.
        book, own = spot.sheet.book, spot.sheet.starts.get(key, ())
        if own and max(own) - min(own) < size / 2 and (n := book.step(spot.sheet.number, -1)):
            before, head = book.sheet(n), spot.sheet.lines[0]
            sheets += [before] if before.lines and abs(before.lines[0].x0 - head.x0) < 1 else []
        starts = (x for sheet in sheets for x in sheet.starts.get(key, ()))
        return not any(size / 2 < phrase.x0 - x < _DEEPEST_INDENT * size for x in starts)

    return holds


@_fact.register
def _(test: Apart) -> Fact:
    return lambda spot, phrase: space_beside(spot) >= test.by


def space_beside(spot: Spot) -> float:
    """Return the gap, in font sizes, between a row and the nearest text to its left or right."""
    cells = sorted(spot.cells.values(), key=_LEFT) or [spot.phrase]
    left, right = spot.sheet.beside(cells[0], "left"), spot.sheet.beside(cells[-1], "right")
    left, right = (p if p and spot.sheet.in_one_lane(p, cells[0]) else None for p in (left, right))
    gaps = [cells[0].x0 - left.x1 if left else inf, right.x0 - cells[-1].x1 if right else inf]
    return min(gaps) / spot.phrase.style.size


@_fact.register
def _(test: Spaced) -> Fact:
    return lambda spot, phrase: space_above(spot.sheet, phrase) >= test.above


def space_above(sheet: Sheet, phrase: Phrase) -> float:
    above = sheet.beside(phrase, "above")
    return (phrase.baseline - above.baseline) / phrase.style.size if above else inf


@_fact.register
def _(test: InSection) -> Fact:
    titles: dict[tuple[object, int], list[tuple[float, str]]] = {}
    wanted = fold(test.title)

    def titles_on(spot: Spot, number: int) -> list[tuple[float, str]]:
        book = spot.sheet.book
        if (book, number) not in titles:
            sheet = book.sheet(number)
            titles[book, number] = [
                (phrase.baseline, fold(phrase.text))
                for phrase in (line.phrases[0] for line in sheet.lines if len(line.phrases) <= 2)
                if sheet.page.scanned or leading_style(phrase).bold == test.bold
                if same_size(leading_style(phrase).size, test.size * book.scale, sheet)
                if broad_kind(phrase.text) == "text"
                if wanted in fold(phrase.text) or phrase.words[0] not in sheet.furniture
            ]
        return titles[book, number]

    def holds(spot: Spot, phrase: Phrase) -> bool:
        for back in range(_LONGEST_SECTION):
            if (number := spot.sheet.book.step(spot.sheet.number, -back)) is None:
                break
            before = [text for y, text in titles_on(spot, number) if back or y < phrase.baseline]
            if before:
                return any(wanted in text for text in (before if test.page else before[-1:]))
        return False

    return holds


@_fact.register
def _(test: HasRole) -> Fact:
    def holds(spot: Spot, phrase: Phrase) -> bool:
        word = phrase.words[0]
        element = spot.sheet.elements.get(word)
        if element is None or element.role not in test.is_:
            return False
        if not test.heading:
            return True
        table = element.table
        cell = next((c for c in table.cells if word in c.words), None) if table else None
        return bool(table and cell) and any(
            fold(test.heading) == fold(other.text)
            for other in (table.cells if table and cell else ())
            if cell and other.row < cell.row and 0 <= cell.column - other.column < other.columns
        )

    return holds
