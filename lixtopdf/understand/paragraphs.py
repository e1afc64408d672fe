"""Cuts the rows of a page into passages, where a reader sees a new paragraph begin."""

from bisect import bisect_left
from collections import Counter
from itertools import pairwise

from lixtopdf.layout.page import Page
from lixtopdf.layout.text import Word
from lixtopdf.pdf.tags import Tag
from lixtopdf.understand import vocabulary
from lixtopdf.understand.passages import (
    INDENT,
    SAME_SIZE,
    Passage,
    ends_sentence,
    is_code,
    is_full,
    key_of,
    marker_of,
    runs_on,
    same_size,
)
from lixtopdf.understand.rows import LONG, Row, is_long
from lixtopdf.understand.surroundings import Surroundings

# In font sizes: the pitch of double-spaced text, and of loose text where the page shows no better.
_WIDEST_PITCH = 2.7
_LOOSE_PITCH = 1.5
# In font sizes: a pitch that exceeds the usual one by this is a space between paragraphs.
_EXTRA = 0.2
# In font sizes: how much a formula or a raised mark can push a sentence's lines apart.
_PUSHED = 0.6
# In font sizes: the width of the longest line of an address.
_ADDRESS = 18.0
# In rows: how far up and down a column's right edge is looked for.
_NEAR = 3


def passages_of(rows: list[Row], near: Surroundings, tags: dict[Row, Tag]) -> list[Passage]:
    stacks = _stacks(rows, near.page)
    pitches = _usual_pitches(stacks)
    return [passage for stack in stacks for passage in _Stack(stack, pitches, near, tags).split()]


def _stacks(rows: list[Row], page: Page) -> list[list[Row]]:
    """Chain rows of which each is the only one right under the one before."""
    above: dict[Row, Row] = {}
    below: dict[Row, list[Row]] = {}
    for index, row in enumerate(rows):
        top, size = row.baseline - _WIDEST_PITCH * row.size, row.size
        found: list[Row] = []
        for other in range(index - 1, -1, -1):
            upper = rows[other]
            if upper.baseline < top or (found and upper.baseline < found[0].baseline - size / 2):
                break
            if upper.x0 < row.x1 and row.x0 < upper.x1 and upper.baseline < row.y0 + size / 4:
                found.append(upper)
        if len(found) == 1:
            above[row] = found[0]
        for upper in found:
            below.setdefault(upper, []).append(row)
    stacks: list[list[Row]] = []
    ending: dict[Row, list[Row]] = {}
    for row in rows:
        stack = None
        if (over := above.get(row)) and below[over][0] is row and not _ruled(over, row, page):
            rivals = [r for r in below[over][1:] if r.baseline < row.baseline + row.size / 2]
            stack = None if rivals else ending.pop(over)
        if stack is None:
            stack = []
            stacks.append(stack)
        stack.append(row)
        ending[row] = stack
    return stacks


def _ruled(upper: Row, lower: Row, page: Page) -> bool:
    """Whether a ruling lies between the rows that is no underline."""
    rulings = page.horizontals
    at = bisect_left(rulings, upper.y1 + upper.size / 10, key=lambda ruling: ruling.y0)
    while at < len(rulings) and rulings[at].y0 < lower.y0:
        if rulings[at].x0 < lower.x0 + lower.size and rulings[at].x1 > lower.x0 + 3 * lower.size:
            return abs(rulings[at].x1 - upper.x1) > upper.size or upper.size != lower.size
        at += 1
    return False


def _usual_pitches(stacks: list[list[Row]]) -> dict[int, float]:
    """Return, by font size, the commonest pitch inside sentences."""
    found: dict[int, Counter[float]] = {}
    for stack in stacks:
        for upper, lower in pairwise(stack):
            if upper.size != lower.size or lower.text[0].isupper() or lower.text[0].isdigit():
                continue
            wraps = upper.end > lower.end - 4 * upper.size and upper.x1 - upper.x0 > 8 * upper.size
            if wraps and lower.text[0].isalpha() and upper.text[-1] not in ".:。":
                pitch = round((lower.baseline - upper.baseline) * 2) / 2
                found.setdefault(round(upper.size), Counter())[pitch] += 1
    return {size: pitches.most_common(1)[0][0] for size, pitches in found.items()}


def _is_rule(row: Row) -> bool:
    return bool(vocabulary.TYPED_RULE.fullmatch(row.text))


def _look(word: Word) -> tuple[bool, bool, bool, int, str]:
    style = word.style
    return style.bold, style.italic, style.mono, style.colour, style.font


def _is_uniform(row: Row) -> bool:
    """Whether all of a row's words, but for numbers and signs, look alike."""
    words = [word for word in row.words if word.text[0].isalpha() and not word.raised]
    return len({_look(word)[:4] for word in words}) <= 1


class _Stack:
    """Rows one under the other, to be cut where a reader sees a new paragraph."""

    def __init__(
        self,
        rows: list[Row],
        pitches: dict[int, float],
        near: Surroundings,
        tags: dict[Row, Tag],
    ) -> None:
        self._rows, self._pitches, self._near, self._tags = rows, pitches, near, tags
        self._first = 0
        """The index of the row that opens the passage in hand."""

    def split(self) -> list[Passage]:
        rows = self._rows
        passages = []
        breaks: set[Row] = set()
        # In an address, the longest line is no more wrapped than the others.
        listed = all(
            row.end - row.start < _ADDRESS * row.size
            and row.text.isascii()
            and not row.text[0].islower()
            for row in rows
        )
        for index in range(1, len(rows) + 1):
            if index < len(rows):
                upper, lower = rows[index - 1], rows[index]
                full = is_full(upper, lower, self._edge(index))
                if not self._parts(index, full):
                    if (listed or not full) and not runs_on(upper.text, lower.text):
                        breaks.add(upper)
                    continue
            passage = Passage.of(rows[self._first : index])
            passage.edge, passage.breaks = self._edge(index), breaks
            passage.tag = self._tags.get(rows[self._first])
            passages.append(passage)
            self._first, breaks = index, set()
        return passages

    def _edge(self, index: int) -> float:
        return max([row.end for row in self._rows[max(index - _NEAR, 0) : index + _NEAR]])

    def _parts(self, index: int, full: bool) -> bool:
        """Whether the row at the index starts a new passage."""
        upper, lower = self._rows[index - 1], self._rows[index]
        flows = runs_on(upper.text, lower.text)
        if self._near.mono_is_code and (upper.style.mono or lower.style.mono):
            codes = is_code(upper), is_code(lower)
            if all(codes) and is_code(self._rows[self._first]):
                return False
            if any(codes) and not (full and flows and not self._spaced(index, False)):
                return True
        if not same_size(upper.size, lower.size) and not (
            full
            and not ends_sentence(upper.text)
            and same_size(upper.words[-1].style.size, lower.words[0].style.size)
        ):
            return True
        if (
            _is_rule(upper)
            or _is_rule(lower)
            or upper.tabbed
            or self._spaced(index, flows and full)
        ):
            return True
        tags = self._tags.get(upper), self._tags.get(lower)
        if tags[0] and tags[1] and tags[0] is not tags[1] and not (full and flows):
            return True
        if self._opens(index, full, flows):
            return True
        if self._hangs_under_bullet(lower):
            return False
        if self._restyled(index, full, flows):
            return True
        if flows and (full or upper.x1 - upper.x0 > 8 * upper.size):
            return False
        return self._reshaped(index, full)

    def _hangs_under_bullet(self, row: Row) -> bool:
        first = self._rows[self._first]
        if first.bullet:
            return abs(row.start - first.start) < INDENT * row.size
        marker = marker_of(first)
        if not marker or marker[-1] in ".)" or len(first.words) < 2:
            return False
        return abs(row.start - first.start_of(first.words[1])) < INDENT * row.size

    def _spaced(self, index: int, flows: bool) -> bool:
        rows = self._rows
        size = rows[index].size
        pitch = rows[index].baseline - rows[index - 1].baseline
        usual = self._pitches.get(round(size))
        own = rows[index - 1].baseline - rows[index - 2].baseline
        if index - self._first >= 2:
            limit = max(own, min(usual or own, own + _EXTRA * size))
        else:
            limit = max(usual or 0, _LOOSE_PITCH * size)
            if index + 1 < len(rows) and same_size(rows[index + 1].size, size):
                following = rows[index + 1].baseline - rows[index].baseline
                limit = min(limit, following) if following > 0.9 * size else limit
            elif usual and rows[index].style == self._near.body:
                limit = usual
        return pitch > limit + (_PUSHED if flows else _EXTRA) * size

    def _opens(self, index: int, full: bool, flows: bool) -> bool:
        """Whether the row starts with a bullet, a number, a note's mark or a label."""
        first, upper, lower = self._rows[self._first], self._rows[index - 1], self._rows[index]
        free = not full or ends_sentence(upper.text)
        if marker := marker_of(lower):
            if lower.bullet or vocabulary.BULLET.match(marker) or free:
                return True
            if abs(lower.start - upper.start) > INDENT * lower.size:
                return first is not upper or not flows or lower.start < upper.start
            return (first is upper and bool(marker_of(first))) or upper.text[-1] == ";"
        if lower.size < self._near.body.size * (1 - SAME_SIZE):
            if lower.words[0].raised or vocabulary.NOTE.match(lower.text):
                return not flows or not full
            if vocabulary.NOTE_MARK.match(lower.text) and vocabulary.NOTE_MARK.match(first.text):
                return free
        if lower.text[0].isdigit() and vocabulary.SECTION_NUMBER.match(lower.text):
            return not flows and bool(vocabulary.SECTION_NUMBER.match(upper.text)) and not full
        if key_of(lower.text) and not flows:
            return not full or (first is upper and bool(key_of(upper.text)))
        return free and not flows and bool(vocabulary.caption_kind(lower.text)) and not full

    def _restyled(self, index: int, full: bool, flows: bool) -> bool:
        """Whether the type changes between the rows as it does around a heading."""
        upper, lower = self._rows[index - 1], self._rows[index]
        if upper.style is lower.style or (full and flows):
            return False
        last = next((w for w in reversed(upper.words) if w.text[0].isalpha()), upper.words[-1])
        first = next((w for w in lower.words if w.text[0].isalpha()), lower.words[0])
        if _look(last) == _look(first):
            return False
        if _look(last)[:4] == _look(first)[:4] and (full or self._near.page.scanned):
            return False
        if not full or ends_sentence(upper.text):
            return _is_uniform(upper) or _is_uniform(lower)
        opening = self._rows[self._first].style
        stronger = opening.bold > first.style.bold or opening.size > first.style.size
        return stronger and upper.style is opening and _is_uniform(upper) and _is_uniform(lower)

    def _reshaped(self, index: int, full: bool) -> bool:
        """Whether an indent or a short row marks a new paragraph."""
        rows = self._rows
        upper, lower = rows[index - 1], rows[index]
        size, opening = lower.size, index - 1 == self._first
        ended = ends_sentence(upper.text)
        body = self._near.body
        bold, large = upper.style.bold > body.bold, size > body.size * (1 + SAME_SIZE)
        if bold and ended and upper.text.isupper() != lower.text.isupper():
            return True
        if (bold or large) and (not ended or (bold and large and opening)):
            return False  # a heading is broken wherever it looks best
        shift = lower.start - upper.start
        if abs(shift) > INDENT * size and abs(shift + lower.end - upper.end) < INDENT * size:
            return ended and not full  # centred
        if not full:
            wrapped = not opening and is_full(rows[index - 2], upper, self._edge(index))
            wraps = (
                index + 1 < len(rows)
                and is_long(lower.text)
                and runs_on(lower.text, rows[index + 1].text)
            )
            if ended or wraps or (wrapped and len(rows[index - 2].text) >= 2 * LONG):
                return True
            if marker_of(rows[self._first]):
                return lower.start < rows[self._first].start + INDENT * size
            return abs(shift) > INDENT * size
        if shift > INDENT * size:
            if not opening:
                return ended or shift < 4 * size
            hangs = index + 1 < len(rows) and abs(rows[index + 1].start - lower.start) < size / 4
            return ended and not hangs and not marker_of(upper)
        if shift < -INDENT * size:
            # Lines that make room for a large initial or a picture are no hanging indent.
            return not opening and (ended or rows[self._first].start < upper.start - size / 4)
        # Two indented rows in a column that has others: the upper is a paragraph of one row.
        return (
            opening
            and ended
            and index + 1 < len(rows)
            and rows[index + 1].start < lower.start - INDENT * size
            and not marker_of(rows[index + 1])
        )
