"""Joins the elements of successive pages: paragraphs, notes and tables that run on."""

from dataclasses import dataclass

from lixtopdf.understand import vocabulary
from lixtopdf.understand.element import FLOATS, FURNITURE, HEADINGS, Element, Region, Role
from lixtopdf.understand.joining import ready_for
from lixtopdf.understand.outline import Outline
from lixtopdf.understand.pages import Reading
from lixtopdf.understand.passages import (
    INDENT,
    SAME_SIZE,
    Passage,
    ends_sentence,
    is_full,
    runs_on,
    same_size,
)
from lixtopdf.understand.surroundings import Surroundings
from lixtopdf.understand.tables.continuation import as_continuation, continues
from lixtopdf.understand.tables.model import Table

# In pages: a paragraph is held back no longer, so that memory stays bounded on any document.
_LONGEST_PARAGRAPH = 12
# In pages: full-page tables and figures can stand between the parts of a paragraph.
_LONGEST_INTERRUPTION = 3
# In font sizes: how far short of the edge a ragged row can end, the narrowest column of prose, and
# the pitch of loosely set lines.
_RAGGED = 4.0
_NARROWEST = 8.0
_NEXT_LINE = 1.7

_RUNNING = (Role.PARAGRAPH, Role.LIST_ITEM)


@dataclass(slots=True)
class _Loose:
    """An element that may go on, and the last passage that it has so far."""

    element: Element
    passage: Passage
    page: int


class Flow:
    """Takes pages in order, and holds back their elements while a paragraph may go on."""

    def __init__(self) -> None:
        self._outline = Outline()
        self._sidebar: Outline | None = None
        self._held: list[Element] = []
        self._text: _Loose | None = None
        self._broken: _Loose | None = None
        """A paragraph that stopped in mid-sentence before a box or a quotation."""
        self._note: _Loose | None = None
        self._table: Element | None = None
        self._first_part: Table | None = None
        self._interrupted = False
        """Something stands between the loose paragraph and what comes next."""

    def flush(self) -> list[Element]:
        held, self._held = self._held, []
        self._text = self._broken = self._note = self._table = None
        return held

    def add(self, reading: Reading) -> list[Element]:
        """Take in a page, and return the elements that nothing can be added to any more."""
        page = reading.near.page.number
        merged: dict[str | None, str] = {}
        for element, passage in reading.parts:
            element.parent = merged.get(element.parent, element.parent)
            if whole := self._absorb(element, passage, reading.near):
                merged[element.id] = whole.id
            else:
                self._place(element, passage)
        self._text = _still_loose(self._text, page, _LONGEST_INTERRUPTION)
        self._broken = _still_loose(self._broken, page, 1)
        self._note = _still_loose(self._note, page, 1)
        ends = (self._text, self._broken, self._note)
        count = min((self._held.index(end.element) for end in ends if end), default=len(self._held))
        done, self._held = self._held[:count], self._held[count:]
        return done

    def _absorb(self, element: Element, passage: Passage, near: Surroundings) -> Element | None:
        """Add an element to the one that it carries on, and return that."""
        if element.role is Role.FOOTNOTE and not passage.owner:
            loose = self._note
            if loose and (
                passage.rows[0].words[0].raised or vocabulary.NOTE_MARK.match(element.text)
            ):
                return None
        elif element.role in (Role.PARAGRAPH, Role.KEY_VALUE) and not passage.aside:
            loose = self._text
            if self._resumes(passage) and not (
                loose and _goes_on(loose, passage, element.page, self._interrupted)
            ):
                loose = self._text = self._broken
                self._broken, self._interrupted = None, True
        else:
            return None
        if loose is None or not _goes_on(loose, passage, element.page, self._interrupted):
            return None
        whole = loose.element
        whole.text = (
            ready_for(whole.text, loose.passage.rows[-1], element.text, near) + element.text
        )
        whole.words += element.words
        whole.more.append(Region(element.page, element.box))
        loose.passage, loose.page = passage, element.page
        self._interrupted = False
        return whole

    def _place(self, element: Element, passage: Passage) -> None:
        self._held.append(element)
        role = element.role
        if role in FURNITURE:
            return
        self._sidebar = (self._sidebar or self._outline.branch()) if passage.aside else None
        outline = self._sidebar or self._outline
        if role in HEADINGS:
            outline.enter(element, passage)
        elif element.parent is None:
            element.parent = outline.current
        if vocabulary.TYPED_RULE.fullmatch(element.text):
            return
        if element.table:
            last = self._table
            if last and last.table and continues(last.table, element.table):
                element.continues = last.id
                element.table = as_continuation(self._first_part or last.table, element.table)
            else:
                self._first_part = element.table
            self._table = element
        elif role not in (Role.CAPTION, Role.FOOTNOTE):
            self._table = None
        if role is Role.FOOTNOTE and not passage.owner:
            self._note = _Loose(element, passage, element.page)
        if role in FLOATS or role in (Role.CAPTION, Role.FOOTNOTE) or self._is_inset(passage):
            self._interrupted = True
        else:
            if role in (Role.FORMULA, Role.CODE):
                self._broken = None
            elif self._text and _stops_short(self._text.passage):
                self._broken = self._text
            self._text = _Loose(element, passage, element.page) if role in _RUNNING else None
            self._interrupted = False

    def _resumes(self, passage: Passage) -> bool:
        first = passage.rows[0]
        broken = self._broken and self._broken.passage.rows[-1]
        return bool(broken and broken.style == first.style and first.text[0].islower())

    def _is_inset(self, passage: Passage) -> bool:
        """Whether the loose paragraph may run past a passage, as past a sidebar or a credit."""
        if passage.aside:
            return True
        if self._text is None or ends_sentence(self._text.element.text):
            return False
        last = self._text.passage
        return (
            len(last.rows) > 1
            and last.is_prose
            and passage.style.size < (1 - SAME_SIZE) * last.rows[-1].size
        )


def _still_loose(loose: _Loose | None, page: int, patience: int) -> _Loose | None:
    if loose and page - loose.page < patience and page - loose.element.page < _LONGEST_PARAGRAPH:
        return loose
    return None


def _stops_short(passage: Passage) -> bool:
    """Whether running text ends in a full row, and yet its sentence does not."""
    last = passage.rows[-1]
    full = last.end > passage.edge - _RAGGED * last.size
    return len(passage.rows) > 1 and passage.is_prose and full and not ends_sentence(last.text)


def _goes_on(loose: _Loose, passage: Passage, page: int, interrupted: bool) -> bool:
    """Whether a passage is the rest of a paragraph that a column, page or figure broke off."""
    before = loose.passage
    last, first = before.rows[-1], passage.rows[0]
    if not same_size(last.size, first.size) or last.tabbed or first.tabbed:
        return False
    moved = page != loose.page or first.baseline < last.baseline - last.size / 2
    flows = runs_on(last.text, first.text)
    if not moved and not interrupted:
        close = 0 < first.baseline - last.baseline < _NEXT_LINE * last.size
        return close and flows and before.is_prose and first.x0 < last.x1 and last.x0 < first.x1
    wide = last.x1 - last.x0 > _NARROWEST * last.size
    if last.text.rpartition(" ")[2] in vocabulary.JOINING and first.text[0].islower():
        return before.role is not Role.LIST_ITEM or moved
    if flows and wide and (before.is_prose or passage.is_prose or first.text[0].islower()):
        return is_full(last, first, before.edge - _RAGGED * last.size)
    if not wide or not is_full(last, first, before.edge) or last.style.font != first.style.font:
        return False
    rest = passage.rows[1:3]
    if rest and abs(first.start - min(row.start for row in rest)) > INDENT * first.size:
        return False
    if last.style.bold != first.style.bold or first.words[0].style.bold > last.words[-1].style.bold:
        return False
    if not ends_sentence(last.text):
        return before.is_prose or (
            passage.is_prose
            and before.edge - last.start > 0.9 * (passage.edge - first.start)
            and len(last.words) > 4
        )
    # After a full stop, only the shape tells: a justified last line that reaches the edge.
    flush = [row for row in before.rows[-3:] if abs(row.end - before.edge) < last.size / 4]
    return len(flush) >= 2 and last in flush and last.text[-1] != ":" and moved
