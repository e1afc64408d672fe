"""Page furniture: running heads, feet and page numbers, found by position and repetition.

This is what replay steps over. It needs only the pages' lines; `understand.furniture` also knows
their tables and the style of body text.
"""

import re
from bisect import bisect_left
from contextlib import suppress
from dataclasses import dataclass

from lixtopdf.errors import DocumentError
from lixtopdf.layout.document import Document
from lixtopdf.layout.page import Page
from lixtopdf.layout.text import Line, Phrase

# Shares of the page's height or width: where furniture may be, and where body text seldom is.
_MARGIN = 0.2
_EDGE = 0.08
# No head or foot has more lines.
_MOST_LINES = 8
# Books have different heads on left and right pages, so two pages on each side are compared.
NEIGHBOURS = (-1, 1, -2, 2)
# In font sizes: how far furniture moves from page to page, as on scans.
_DRIFT = 1.0
# In font sizes: the same for the baseline of a single phrase, which repeats more often by chance.
_BASELINE_DRIFT = 0.6
# In body sizes: the white space that sets furniture off, if it is repeated and if it is not.
_SET_OFF = 0.7
_SET_WELL_OFF = 1.2

_NUMBER = re.compile(r"\d{1,9}")
_FOLIO = re.compile(r"[-–—\[( ]*(?:(?:\w{1,2}[-–])?\d{1,4}|[ivx]{1,6})[-–—\]) ]*")
# "Page 2 of 7" or "2/7" in any language.
_ONE_OF_ALL = re.compile(r"(?:^|[^\W\d]{1,8}[.:]? )(\d{1,4})(?: ?/ ?| [^\W\d]{1,3} )(\d{1,4})$")
_NAMED = re.compile(r"[^\W\d]{1,8}[.:]? (\d{1,4})")


@dataclass(frozen=True, slots=True)
class _Margin:
    """The lines near the top or the bottom of a page, outermost first."""

    page: Page
    lines: list[Line]
    top: bool

    @classmethod
    def of(cls, page: Page, top: bool) -> "_Margin":
        lines = page.lines[: _MOST_LINES + 1] if top else page.lines[: -_MOST_LINES - 2 : -1]
        return cls(page, lines, top)

    def depth(self, line: Line) -> float:
        """How far the line reaches in from the edge, as a share of the page."""
        return (line.y1 if self.top else self.page.height - line.y0) / self.page.height

    def space_after(self, i: int) -> float:
        """The white space between a line and the next one inwards, in body sizes."""
        if i + 1 == len(self.lines):
            return float("inf")
        line, inner = self.lines[i : i + 2]
        return (inner.y0 - line.y1 if self.top else line.y0 - inner.y1) / self.page.body_size


def furniture(document: Document, page: Page) -> frozenset[Phrase]:
    """Return the phrases of a document's page that are no part of its content.

    It reads up to two pages on each side, selected or not.
    """
    others = neighbours(document, page)
    lines = [
        line
        for top in (True, False)
        for line in _running(_Margin.of(page, top), [_Margin.of(p, top) for p in others])
    ]
    beside = [
        p for p in page.turned if p.x1 < _EDGE * page.width or p.x0 > (1 - _EDGE) * page.width
    ]
    if beside and page.lines:
        left, right = min(line.x0 for line in page.lines), max(line.x1 for line in page.lines)
        beside = [phrase for phrase in beside if phrase.x1 < left or phrase.x0 > right]
    return frozenset([phrase for line in lines for phrase in line.phrases] + beside)


def neighbours(document: Document, page: Page) -> list[Page]:
    """Return the pages that a page is compared with, the nearest first."""
    found = []
    for step in NEIGHBOURS:
        with suppress(DocumentError):
            found.append(document.page(page.number + step))
    return found


def _running(margin: _Margin, others: list[_Margin]) -> list[Line]:
    count = 0
    for i, line in enumerate(margin.lines[:_MOST_LINES]):
        if margin.depth(line) > _MARGIN:
            break
        space = margin.space_after(i)
        if _numbers_page(line, margin.page) or any(_recurs(line, margin, o) for o in others):
            if space >= _SET_OFF or (
                i == 0 and len(line.phrases) == 1 and _FOLIO.fullmatch(line.text)
            ):
                count = i + 1
        elif _looks_like_furniture(line, margin, alone=not others):
            if space >= _SET_WELL_OFF:
                count = i + 1
        else:
            break
    return margin.lines[:count]


def _numbers_page(line: Line, page: Page) -> bool:
    if len(line.phrases) == 1 and _FOLIO.fullmatch(line.phrases[0].text):
        return line.phrases[0].style.size <= 1.5 * page.body_size
    for phrase in line.phrases:
        if (found := _ONE_OF_ALL.search(phrase.text)) and int(found[1]) <= int(found[2]):
            if len(line.phrases) <= 4 and (int(found[1]) == page.number or "/" not in found[0]):
                return True
        elif (found := _NAMED.fullmatch(phrase.text)) and int(found[1]) == page.number:
            return (
                len(line.phrases) <= 3
                and phrase.style.size <= page.body_size
                and not phrase.style.bold
            )
    return False


def _looks_like_furniture(line: Line, margin: _Margin, alone: bool) -> bool:
    """Whether a line that no other page has is small or numbered, and close to the edge."""
    size, depth = max(phrase.style.size for phrase in line.phrases), margin.depth(line)
    body = margin.page.body_size
    ends = (line.phrases[0], line.phrases[-1])
    if len(line.phrases) <= 3 and any(_FOLIO.fullmatch(phrase.text) for phrase in ends):
        return size <= 1.15 * body and depth < (1.5 * _EDGE if alone else _EDGE)
    return depth < _EDGE and size < body and (alone or not margin.top)


def _recurs(line: Line, margin: _Margin, other: _Margin) -> bool:
    """Whether another page has the line in the same place, or its own page number there."""
    step = other.page.number - margin.page.number
    reach = _DRIFT * line.phrases[0].style.size / margin.page.height
    depth = margin.depth(line)
    for twin in other.lines:
        if abs(other.depth(twin) - depth) > reach:
            continue
        if _same_but_for_page(line.text, twin.text, step):
            return True
        if line is margin.lines[0] and len(line.phrases) <= 4 and twin is other.lines[0]:
            theirs = _outer_numbers(twin)
            if any(number + step in theirs for number in _outer_numbers(line)):
                return True
    return False


def _outer_numbers(line: Line) -> set[int]:
    return {int(w.text) for w in (line.words[0], line.words[-1]) if _NUMBER.fullmatch(w.text)}


def repeats(phrase: Phrase, page: Page, others: list[Page]) -> int:
    """Count the pages that have the phrase at the same height, but for their own numbers."""
    reach, count = _BASELINE_DRIFT * phrase.style.size, 0
    for other in others:
        y = phrase.baseline + (other.height - page.height) * (phrase.y0 > page.height / 2)
        first, last = (
            bisect_left(other.lines, y + side, key=lambda line: line.baseline)
            for side in (-reach, reach)
        )
        count += any(
            _same_but_for_page(phrase.text, twin.text, other.number - page.number)
            for line in other.lines[first:last]
            for twin in line.phrases
        )
    return count


def _same_but_for_page(text: str, other: str, step: int) -> bool:
    """Whether two texts differ only in numbers that count on with the step between their pages."""
    if text == other:
        return True
    if _NUMBER.sub("", text).split() != _NUMBER.sub("", other).split():
        return False
    ours, theirs = _NUMBER.findall(text), _NUMBER.findall(other)
    return len(ours) == len(theirs) and all(
        int(b) - int(a) in (0, step) for a, b in zip(ours, theirs, strict=True)
    )
