"""Displayed formulas: rows of symbols that stand apart from the sentences."""

import re
from bisect import bisect_left, bisect_right

from lixtopdf.layout.text import Word
from lixtopdf.spatial.box import Box, around
from lixtopdf.understand import vocabulary
from lixtopdf.understand.element import Role
from lixtopdf.understand.latex import latex_of
from lixtopdf.understand.passages import Passage
from lixtopdf.understand.rows import Row, is_long
from lixtopdf.understand.surroundings import Surroundings

# In font sizes: how far apart the pieces of one display lie, across and down.
_ACROSS = 2.5
_DOWN = 0.75
# In font sizes: a row this near to a line of prose, and flush with it, is part of its sentence.
_IN_PROSE = 0.45
# In font sizes: how far from its display a number stands, in a page-wide column.
_NUMBER_REACH = 22.0
# In rows: a page-long derivation has fewer pieces. More are the labels of a map or diagram.
_MOST_PIECES = 250
# In words: a display may hold a few, such as "for all".
_PROSE_WORDS = 2

_RELATION = re.compile("[=≠≈≡≤≥≃≅∝∈⊂⊆⇒⇔∑∏∫√]")
_SYMBOL = re.compile("[\u0370-\u03ff\u2200-\u22ff\U0001d400-\U0001d7ff×±]")
_MATH_FONT = re.compile(r"(?i)math|^(?:CM|EU|MS|MT|R?TX|PX)(?:MI|SY|EX|BM|AM)|^symbol|mtextra")
_WORD = re.compile(r"[^\W\d_]{3,}[,.:;]?|[a-z]{2}")
_NUMBER = re.compile(r"\([A-Z]?[\d.-]*\d[a-z]?\)")


def take_formulas(rows: list[Row], near: Surroundings) -> tuple[list[Passage], list[Row]]:
    """Return the displays, and the rows that are left."""
    seeds = [
        row for row in rows if _RELATION.search(row.text) and _prose_words(row) <= _PROSE_WORDS
    ]
    if not seeds:
        return [], rows
    baselines = [row.baseline for row in rows]
    formulas: list[Passage] = []
    tried: set[Row] = set()
    taken: set[Row] = set()

    def level_with(box: Box) -> list[Row]:
        reach = 2 * near.body.size
        span = rows[
            bisect_left(baselines, box.y0 - reach) : bisect_right(baselines, box.y1 + reach)
        ]
        return [row for row in span if row not in tried]

    for seed in seeds:
        if seed in tried or seed.style.mono or _is_in_prose(seed, level_with(around([seed]))):
            continue
        display: list[Row] = []
        more = [seed]
        while more and len(display) < _MOST_PIECES:
            display += more
            tried.update(more)
            box = around(display)
            others = level_with(box)
            more = [row for row in others if _belongs(row, display, box, others)]
        statements = 2 * sum(row.text[-1] in ";{" for row in display) > len(display)
        if more or statements or not _is_mathematics([w for row in display for w in row.words]):
            continue
        display += [row for row in others if _numbers(row, box, others)]
        tried.update(display)
        taken.update(display)
        formulas.append(_formula(display, near))
    return formulas, [row for row in rows if row not in taken]


def _prose_words(row: Row) -> int:
    count = 0
    for word, following in zip(row.words, [*row.words[1:], None], strict=True):
        variables = word.style.italic and len(word.text) <= 3
        if _WORD.fullmatch(word.text) and not variables and not _MATH_FONT.search(word.style.font):
            applied = following is not None and (following.glued or following.text[0] in "(\ufffd")
            count += not applied and word.text not in vocabulary.FUNCTIONS | {"mod"}
    return count


def _is_in_prose(row: Row, others: list[Row]) -> bool:
    for other in others:
        if other is row or not is_long(other.text) or other.x0 > row.x1 or other.x1 < row.x0:
            continue
        gap = max(other.y0 - row.y1, row.y0 - other.y1) / other.size
        flush = row.start < other.start + 2 * other.size
        if (gap < -0.2 or (gap < _IN_PROSE and flush)) and _prose_words(other) > _PROSE_WORDS:
            return True
    return False


def _belongs(row: Row, display: list[Row], box: Box, others: list[Row]) -> bool:
    size, related = display[0].size, bool(_RELATION.search(row.text))
    across, down = max(row.x0 - box.x1, box.x0 - row.x1), max(row.y0 - box.y1, box.y0 - row.y1)
    if across > (_ACROSS if down < 0 else 0.5) * size or down > (1 + related / 2) * _DOWN * size:
        return False
    level = any(abs(row.baseline - o.baseline) < 1 and len(o.text) > 2 for o in display)
    allowed = _PROSE_WORDS if level or related else 0
    return _prose_words(row) <= allowed and not _is_in_prose(row, others)


def _numbers(row: Row, box: Box, others: list[Row]) -> bool:
    """Whether a row is the number of the display in the box, with nothing between them."""
    if not _NUMBER.fullmatch(row.text) or row.y1 < box.y0:
        return False
    low, high = min(row.x1, box.x1), max(row.x0, box.x0)
    return high - low < _NUMBER_REACH * row.size and not any(
        low <= other.x0 and other.x1 <= high and abs(other.baseline - row.baseline) < row.size
        for other in others
    )


def _is_mathematics(words: list[Word]) -> bool:
    """Whether words have symbols, scripts or italic variables, and are not just "n = 12"."""
    signs = sum(
        bool(_MATH_FONT.search(word.style.font) or _SYMBOL.search(word.text) or word.raised)
        or (word.style.italic and len(word.text) <= 2 and word.text[0].isalpha())
        for word in words
    )
    return signs >= 2 and 5 * signs >= len(words)


def _formula(rows: list[Row], near: Surroundings) -> Passage:
    passage = Passage.of(sorted(rows, key=lambda row: (row.baseline, row.x0)), Role.FORMULA)
    words = passage.words
    left, right = min(word.x0 for word in words), max(word.x1 for word in words)
    numbers = [
        word
        for word in words
        if _NUMBER.fullmatch(word.text)
        and not word.glued
        and (word.x0 == left or word.x1 > right - 1)
    ]
    if 0 < len(numbers) < len(words):
        passage.marker = ", ".join(word.text[1:-1] for word in numbers)
        words = [word for word in words if word not in numbers]
    size = near.body.size
    box = around(words)
    bars = [
        ruling
        for ruling in near.page.horizontals
        if box.y0 - size / 2 < ruling.y0 < box.y1
        and box.x0 - size < ruling.x0 < ruling.x1 < box.x1 + size
    ]
    passage.text = latex_of(words, bars)
    return passage
