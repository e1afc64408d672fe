"""Page furniture: running heads, footers and page numbers.

The surest sign is that the same text stands at the same height on a page nearby. Without it, a
reader goes by small type that stands apart in a margin. `layout.furniture` finds what repeats; here
that is weighed with what replay does not know: the page's tables and the style of body text.
"""

import re
from dataclasses import dataclass

from lixtopdf.layout.furniture import repeats
from lixtopdf.layout.text import Line, Phrase, Word
from lixtopdf.spatial.box import around
from lixtopdf.understand import vocabulary
from lixtopdf.understand.element import Role
from lixtopdf.understand.margins import at_the_sides, line_numbers
from lixtopdf.understand.surroundings import Surroundings

# As shares of the page's height: how far in furniture stands if it repeats or has a page number,
# if it is in small type, and if it has no sign but its place.
_DEEP = 0.25
_SMALL_MARGIN = 0.115
_MARGIN = 0.075
# In lines: the tallest running head, and the tallest that does not repeat.
_LINES = 7
_LONE_LINES = 3
# In font sizes: the white space that parts furniture from the body, with and without other signs.
_APART = 0.55
_WELL_APART = 1.1
# In body sizes: type that is small, and type that is a heading's.
_SMALL = 0.94
_LARGE = 1.2
# In body sizes: the largest type of a running head whose words change from page to page.
_BANNER = 1.5
# In characters: more text than this is a note or a paragraph.
_WORDY = 220

_NUMBER_AT_END = re.compile(r"^\d{1,4}\s*[|·•–—/]\s|\s[|·•–—/]\s*\d{1,4}$")


@dataclass(frozen=True, slots=True)
class Piece:
    role: Role
    phrase: Phrase


def furniture_of(near: Surroundings, taken: set[Word]) -> list[Piece]:
    """Return the furniture among the phrases of which no word is taken."""
    page = near.page
    top = _Edge(near, page.lines, taken, upper=True).lines()
    bottom = _Edge(near, page.lines[len(top) :][::-1], taken, upper=False).lines()[::-1]
    found = [(Role.PAGE_HEADER, phrase) for line in top for phrase in line.phrases]
    body = page.lines[len(top) : len(page.lines) - len(bottom)]
    for phrase in at_the_sides(near, body):
        if taken.isdisjoint(phrase.words):
            upper = phrase.y0 < page.height / 2
            found.append((Role.PAGE_HEADER if upper else Role.PAGE_FOOTER, phrase))
    seen = taken | {word for _, phrase in found for word in phrase.words}
    found += [(Role.PAGE_NUMBER, p) for p in line_numbers(body) if seen.isdisjoint(p.words)]
    found += [(Role.PAGE_FOOTER, phrase) for line in bottom for phrase in line.phrases]
    return [
        Piece(Role.PAGE_NUMBER if vocabulary.PAGE_NUMBER.fullmatch(phrase.text) else role, phrase)
        for role, phrase in found
    ]


class _Edge:
    """The top or bottom of a page, with its lines from the edge inwards."""

    def __init__(
        self, near: Surroundings, lines: list[Line], taken: set[Word], upper: bool
    ) -> None:
        self._near, self._all, self._upper = near, lines, upper
        self._lines: list[Line] = []
        for line in lines[:_LINES]:
            if self._depth(line) > _DEEP or not taken.isdisjoint(line.words):
                break
            if vocabulary.caption_kind(line.phrases[0].text):
                break
            self._lines.append(line)

    def lines(self) -> list[Line]:
        count, done = 0, 0
        while done < len(self._lines):
            stop = done + 1
            while stop < len(self._all) and stop <= _LINES and self._gap(stop) < _APART:
                stop += 1
            group = self._all[done:stop]
            if stop > len(self._lines) or not self._is_furniture(group, stop, outermost=not done):
                break
            count = done = stop
        if not count and self._lines and self._is_lone_number(self._lines[0]):
            count = 1
        return self._lines[:count]

    def _depth(self, line: Line) -> float:
        height = self._near.page.height
        return (line.y1 if self._upper else height - line.y0) / height

    def _gap(self, index: int) -> float:
        """Return the white space between a line and the one outside it, in font sizes."""
        if index >= len(self._all):
            return float("inf")
        outer, inner = self._all[index - 1], self._all[index]
        gap = inner.y0 - outer.y1 if self._upper else outer.y0 - inner.y1
        return gap / min(outer.y1 - outer.y0, self._near.body.size)

    def _is_lone_number(self, line: Line) -> bool:
        return (
            len(line.phrases) == 1
            and self._depth(line) < _SMALL_MARGIN
            and self._has_number(line)
            and not line.text.isalpha()
        )

    def _has_number(self, line: Line) -> bool:
        phrases = line.phrases
        if any(phrase.leader for phrase in phrases) and not self._upper:
            return False
        return len(phrases) <= 4 and any(
            vocabulary.PAGE_NUMBER.fullmatch(phrase.text) or _NUMBER_AT_END.search(phrase.text)
            for phrase in phrases
        )

    def _is_furniture(self, group: list[Line], stop: int, outermost: bool) -> bool:
        near = self._near
        phrases = [phrase for line in group for phrase in line.phrases]
        main = max(phrases, key=lambda phrase: len(phrase.text))
        size = main.style.size / near.body.size
        length = sum(len(phrase.text) for phrase in phrases)
        # A title that every page repeats is still the title where it first stands.
        modest = size < (_BANNER if self._depth(group[-1]) < _MARGIN else _LARGE)
        pages = [p for p in near.neighbours if modest or p.number < near.page.number]
        # A line of the body can stand at the same height on another page by chance.
        ordinary = not outermost and main.style == near.body
        needed = min(2, len(pages)) if ordinary and len(pages) > 1 else 1
        repeated = sum(len(p.text) for p in phrases if repeats(p, near.page, pages) >= needed)
        if 2 * repeated > length or (outermost and self._is_in_usual_place(group, main)):
            return True
        if len(group) > _LONE_LINES or length > _WORDY or len(phrases) > 2 * _LONE_LINES:
            return False
        first = group[0 if self._upper else -1]
        if first.words[0].raised or first.text[0] in "*†‡" or vocabulary.NOTE.match(first.text):
            return False
        depth, gap = self._depth(group[-1]), self._gap(stop)
        ended = main.text.endswith(".") and len(main.words) > 3
        if any(self._has_number(line) for line in group):
            if len(phrases) == 1:
                return outermost or depth < _SMALL_MARGIN
            if outermost and self._numbered_head(group, phrases, size, ended):
                return depth < _SMALL_MARGIN or (gap >= _WELL_APART and len(group) == 1)
        if outermost and size < _LARGE and depth < _MARGIN and not ended and self._is_ruled(group):
            return True
        if size >= _LARGE or gap < _WELL_APART or (stop == len(self._all) and self._upper):
            return False
        if not self._upper and vocabulary.NOTE_MARK.match(first.text) and ended:
            return False
        if size <= _SMALL:
            quiet = outermost and not ended and not (main.style.bold and self._upper)
            return depth < (_SMALL_MARGIN if quiet else _MARGIN)
        if len(group) > 1 or ended or vocabulary.SECTION_NUMBER.match(first.text):
            return False
        return depth < _MARGIN and not (self._upper and (main.style.bold or size > 1.05))

    def _is_in_usual_place(self, group: list[Line], main: Phrase) -> bool:
        """Whether pages nearby have a line in the same type at the same place in the margin."""
        if self._depth(group[-1]) > _MARGIN or main.style == self._near.body or len(group) > 1:
            return False
        at = 0 if self._upper else -1
        alike = [
            abs(other.lines[at].baseline - main.baseline) < main.style.size / 4
            and any(phrase.style == main.style for phrase in other.lines[at].phrases)
            for other in self._near.neighbours
            if other.lines
        ]
        slide = self._near.page.width > self._near.page.height
        return (
            2 * sum(alike) > len(alike)
            and not slide
            and main.style.size < _BANNER * self._near.body.size
        )

    def _is_ruled(self, group: list[Line]) -> bool:
        """Whether a rule across the page runs along the lines."""
        page, box = self._near.page, around(group)
        return any(
            box.y0 - box.height < ruling.y0 < box.y1 + box.height
            and ruling.x1 - ruling.x0 > page.width / 2
            for ruling in page.horizontals
        )

    def _numbered_head(
        self, group: list[Line], phrases: list[Phrase], size: float, ended: bool
    ) -> bool:
        """Whether the number in these lines is the page's, and not a heading's or a footnote's."""
        first, second = phrases[:2]
        close = len(group) == 1 and second.x0 - first.x1 < 3 * second.style.size
        if close and first.text.isdigit() and len(phrases) == 2:
            return not ended and size <= 1.05 and not (self._upper and second.style.bold)
        return size < _BANNER
