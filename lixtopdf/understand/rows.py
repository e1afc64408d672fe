"""Rows: the parts of a page's lines that belong to one column of text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from lixtopdf.layout.page import Page
from lixtopdf.layout.text import Phrase, Style, Word, in_reading_order, text_of
from lixtopdf.pdf.words import RIGHT_TO_LEFT
from lixtopdf.understand import vocabulary

# In font sizes: how far up and down a gap is followed, to see whether it is a gutter.
_FOLLOW = 4.2
# In font sizes: the narrowest gutter between columns.
_GUTTER = 0.55
# In font sizes: text this near to a gutter's edge borders on it. It allows for an indent.
_BORDER = 2.6
# In font sizes: the widest stretched space of justified text.
STRETCHED = 2.5
# In font sizes: the widest gap after a bullet or number, and after a label.
_AFTER_MARKER = 5.0
_AFTER_LABEL = 18.0
# In font sizes: how far the parts of a fraction stand from their line, and from the text in it.
_OFF_LINE = 0.85
# In characters: a phrase this long is running text, and not a label or a value.
LONG = 24
# In characters: a longer row is not a script or fraction that strayed from its line.
STRAY = 8
# An initial is at least this many times the size of the text that it opens.
INITIAL = 1.8
# Capitals are at most this many times the size of small capitals.
_SMALL_CAPITALS = 1.45

WIDE = re.compile("[\u2e80-\ud7a3\uff00-\uffef]")
_FIGURES = re.compile(r"[($€£]?\s?\d[\d.,]*[a-z]?\s?[)%€]?|[ivx]{1,5}")


@dataclass(slots=True, eq=False)
class Row:
    x0: float
    y0: float
    x1: float
    y1: float
    baseline: float
    style: Style
    """That of most of its characters."""
    text: str
    words: list[Word] = field(repr=False)
    """In reading order."""
    start: float
    """With `end`, its extent along the page's direction of reading: x, or -x from the right."""
    end: float
    tabbed: bool = False
    """It ends in a number that stands apart, as an entry in a table of contents does."""
    bullet: str = ""
    """A bullet that is drawn before it, and so is not in its text."""

    @property
    def size(self) -> float:
        return self.style.size

    def start_of(self, word: Word) -> float:
        return word.x0 if self.start == self.x0 else -word.x1


class _Channel(NamedTuple):
    """What borders on the white space that runs up and down from a gap in a line."""

    left: list[Phrase]
    right: list[Phrase]
    closed: int
    """On how many of its two sides, above and below, the very next line covers the gap."""


def is_long(text: str) -> bool:
    """Whether a text is as long as a line of prose. An ideograph counts as two letters."""
    return len(text) >= LONG or (2 * len(text) >= LONG and bool(WIDE.search(text)))


def rows_of(page: Page, taken: set[Word], from_right: bool) -> list[Row]:
    """Return the rows of the upright words that are not taken, from top to bottom."""
    lines = [kept for line in page.lines if (kept := list(free_phrases(line.phrases, taken)))]
    baselines = [phrases[0].baseline for phrases in lines]
    rows = []
    for index, phrases in enumerate(lines):
        group = [phrases[0]]
        for left, right in pairwise(phrases):
            if not _bridged(group, right, index, lines, baselines, from_right) or (
                _ruled_apart(page, left, right) and not right.leader
            ):
                rows.append(row_of(group, from_right))
                group = []
            group.append(right)
        rows.append(row_of(group, from_right))
    rows.sort(key=lambda row: row.baseline)
    return rows


def free_phrases(phrases: list[Phrase], taken: set[Word]) -> Iterator[Phrase]:
    """Yield what is left of the phrases without the words that are taken."""
    for phrase in phrases:
        if taken.isdisjoint(phrase.words):
            yield phrase
        elif not taken.issuperset(phrase.words):
            words = [word for word in phrase.words if word not in taken]
            x0, x1 = min(word.x0 for word in words), max(word.x1 for word in words)
            text = text_of(words)
            yield Phrase(x0, phrase.y0, x1, phrase.y1, text, words, phrase.style, phrase.baseline)


def row_of(phrases: list[Phrase], from_right: bool = False) -> Row:
    """Return the row of phrases that are given from left to right."""
    main = phrases[0]
    x0, x1, words, text, tabbed = main.x0, main.x1, main.words, main.text, False
    if len(phrases) > 1:
        main = max(phrases, key=lambda phrase: 0 if phrase.leader else len(phrase.text))
        x1 = max(phrase.x1 for phrase in phrases)
        words = [word for phrase in phrases for word in phrase.words]
        text = text_of(words)
        last, before = (phrases[0], phrases[1]) if from_right else (phrases[-1], phrases[-2])
        gap = max(last.x0 - before.x1, before.x0 - last.x1)
        tabbed = before.leader or (
            gap > STRETCHED * main.style.size and bool(_FIGURES.fullmatch(last.text))
        )
    if not text.isascii() and RIGHT_TO_LEFT.search(text):
        words = in_reading_order(words)
    style = main.style
    if text.isupper():
        # Small capitals count as the size of their initials.
        initials = (word.style for word in words if word.style.size < _SMALL_CAPITALS * style.size)
        style = max(initials, key=lambda initial: initial.size, default=style)
        style = main.style if style.size == main.style.size else style
    start, end = (-x1, -x0) if from_right else (x0, x1)
    return Row(x0, main.y0, x1, main.y1, main.baseline, style, text, words, start, end, tabbed)


def _bridged(
    group: list[Phrase],
    right: Phrase,
    index: int,
    lines: list[list[Phrase]],
    baselines: list[float],
    from_right: bool,
) -> bool:
    """Whether a phrase carries on the row to its left."""
    left = group[-1]
    size = max(left.style.size, right.style.size)
    gap = (right.x0 - left.x1) / size
    if (
        len(left.text) <= 2
        and left.text.isupper()
        and left.style.size >= INITIAL * right.style.size
    ):
        return False
    if gap < _GUTTER or (gap < _AFTER_MARKER and _is_filled(left, right, index, lines, baselines)):
        return True
    if right.leader or left.leader:
        if gap < STRETCHED:
            return True
    elif left.style.mono and right.style.mono:
        # Typed columns are read across, unless they are two of running text.
        channel = _channel(left, right, index, lines, baselines)
        sides = ([left, *channel.left], [right, *channel.right])
        return not all(sum(is_long(p.text) for p in side) > 3 for side in sides)
    first, second = (right, left) if from_right else (left, right)
    alone = from_right or len(group) == 1
    if alone and gap < _AFTER_MARKER and vocabulary.BULLET.fullmatch(first.text):
        return True
    figures = _FIGURES.fullmatch(second.text)
    if gap > _AFTER_LABEL and not figures:
        return False
    channel = _channel(left, right, index, lines, baselines)
    before, after = (channel.right, channel.left) if from_right else (channel.left, channel.right)
    if alone and not any(is_long(p.text) and p.x0 < first.x1 and first.x0 < p.x1 for p in before):
        small = first.style.size < 0.85 * size
        if gap < (STRETCHED / 2 if small else _AFTER_MARKER) and _is_marker(first.text):
            return True
        if small and gap < STRETCHED and len(first.text) == 1:
            return True
        if first.text[-1] in ":：" and len(first.words) <= 5 and second.text[-1] not in ":：":
            return True
    if figures and second is lines[index][0 if from_right else -1]:
        return all(_FIGURES.fullmatch(phrase.text) for phrase in after)
    if min(left.style.size, right.style.size) < 0.75 * size or len(after) >= 2:
        return False
    if channel.closed == 2:
        return gap < 3 * STRETCHED
    return gap < STRETCHED and (not after or len(before) < 2 or bool(channel.closed))


def _is_filled(
    left: Phrase, right: Phrase, index: int, lines: list[list[Phrase]], baselines: list[float]
) -> bool:
    """Whether a fraction or a script, on a baseline of its own, stands in a gap."""
    reach = _OFF_LINE * left.style.size
    return any(
        phrase.x0 - left.x1 < reach > right.x0 - phrase.x1
        and left.x1 - 1 < phrase.x0
        and phrase.x1 < right.x0 + 1
        and len(phrase.text) <= STRAY
        for other in range(max(index - 2, 0), min(index + 3, len(lines)))
        if other != index and abs(baselines[other] - left.baseline) < reach
        for phrase in lines[other]
    )


def _is_marker(text: str) -> bool:
    return bool(
        vocabulary.DASH.fullmatch(text)
        or vocabulary.ENUMERATOR.fullmatch(text)
        or vocabulary.NOTE_MARK.fullmatch(text)
        or vocabulary.SECTION_NUMBER.fullmatch(text)
        or vocabulary.CAPTION.fullmatch(text.rstrip(".:"))
        or vocabulary.DIVISION.fullmatch(text.rstrip(".:"))
    )


def _channel(
    left: Phrase, right: Phrase, index: int, lines: list[list[Phrase]], baselines: list[float]
) -> _Channel:
    size = min(left.style.size, right.style.size)
    lefts, rights, closed = [], [], 0
    for step in (-1, 1):
        low, high = left.x1, right.x0
        other, bordered = index + step, False
        while 0 <= other < len(lines) and abs(baselines[other] - left.baseline) < _FOLLOW * size:
            level = abs(baselines[other] - left.baseline) < _OFF_LINE * size
            phrases = [p for p in lines[other] if len(p.text) > 3] if level else lines[other]
            at = bisect_left(phrases, high - _GUTTER * size / 2, key=lambda phrase: phrase.x0)
            if at and phrases[at - 1].x1 > low:
                reaching = phrases[at - 1]
                if high - reaching.x1 >= _GUTTER * size:
                    low = reaching.x1
                elif reaching.x0 - low >= _GUTTER * size and (
                    at == 1 or reaching.x0 - phrases[at - 2].x1 >= _GUTTER * size
                ):
                    high, at = reaching.x0, at - 1
                else:
                    closed += not bordered and abs(baselines[other] - left.baseline) < 2 * size
                    break
            if at and low - phrases[at - 1].x1 < _BORDER * size:
                lefts.append(phrases[at - 1])
                bordered = True
            if at < len(phrases) and phrases[at].x0 - high < _BORDER * size:
                rights.append(phrases[at])
                bordered = True
            other += step
    return _Channel(lefts, rights, closed)


def _ruled_apart(page: Page, left: Phrase, right: Phrase) -> bool:
    first = bisect_left(page.verticals, left.x1, key=lambda ruling: ruling.x0)
    last = bisect_right(page.verticals, right.x0, key=lambda ruling: ruling.x0)
    apart = right.x0 - left.x1 > _GUTTER * right.style.size
    return (
        apart
        and len(left.text) > 3
        and any(
            ruling.y0 < left.y0 and ruling.y1 > left.y1 for ruling in page.verticals[first:last]
        )
    )
