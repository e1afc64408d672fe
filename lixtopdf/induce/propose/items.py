"""Divides a phrase into the values that a reader would point at."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from lixtopdf.concepts.ontology import builtin
from lixtopdf.layout.text import Line, Phrase, Style, Word, phrase_of, text_of
from lixtopdf.spatial.box import Box, around

ALIGNED = 0.35
"""Font sizes by which the edges of two values in one column may differ."""
LABEL_WORDS = 6
"""More words than this before a colon are a sentence."""
FIGURES = ("number", "calendar", "clock")
"""The families of value that are read as one figure."""
_COLON = (":", "：")
_BARS = ("|", "•", "·")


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


def family_of(text: str) -> str:
    ontology = builtin()
    kind = ontology.kind_of(text)
    lineage = ontology.lineage(kind)
    return next((f for f in FIGURES if f in lineage), "text" if kind == "text" else "code")


def _is_currency_sign(text: str) -> bool:
    return len(text) == 1 and unicodedata.category(text) == "Sc"


def aligned(a: Phrase, b: Phrase) -> bool:
    """Tell whether two texts share their left edge, their right edge or their centre."""
    slack, left, right = ALIGNED * a.style.size, a.x0 - b.x0, a.x1 - b.x1
    return abs(left) <= slack or abs(right) <= slack or abs(left + right) <= slack


def lies_in(box: Box, words: Sequence[Word]) -> bool:
    x0, y0, x1, y1 = around(words)
    return box.holds((x0 + x1) / 2, (y0 + y1) / 2)


def item_of(words: list[Word], label: Item | None = None, *, is_label: bool = False) -> Item:
    phrase = phrase_of(words)
    return Item([phrase], family_of(phrase.text), label, is_label)


def items_in(phrase: Phrase, near: Sequence[Line], *, labels: bool = True) -> Iterator[Item]:
    """Yield a phrase's labels and values. The lines near it show where columns part."""
    for words in _columns_in(phrase.words, near):
        yield from _labels_and_values(words) if labels else [item_of(words)]


def _columns_in(words: list[Word], near: Sequence[Line]) -> Iterator[list[Word]]:
    """Part figures from the text beside them where the gap runs down the lines around."""
    if len(words) == 1 or family_of(text_of(words)) in FIGURES:
        yield words
        return
    if _is_currency_sign(words[-1].text) and not any(map(str.isdigit, words[-2].text)):
        yield from _columns_in(words[:-1], near)  # the sign goes with the next column's figure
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
    along = across = hanging = 0
    for line in near:
        place = bisect_right(line.words, middle, key=lambda word: word.x0)
        left = line.words[place - 1] if place else None
        right = line.words[place] if place < len(line.words) else None
        if left and left.x1 > middle:
            across += left.style in (a.style, b.style)  # a heading may run over the columns
        elif right and abs(right.x0 - b.x0) <= slack and not (left and left.x1 > a.x0):
            hanging += 1  # a wrapped line of the text after the gap
        elif left and right:
            ends = abs(left.x1 - a.x1) <= slack or abs(left.x0 - a.x0) <= slack
            starts = abs(right.x0 - b.x0) <= slack or abs(right.x1 - b.x1) <= slack
            along += ends and starts and (len(line.phrases) > 1 or family_of(left.text) in FIGURES)
    return along + hanging >= 3 and along >= 2 and along + hanging > 2 * across


def _labels_and_values(words: list[Word]) -> Iterator[Item]:
    label = None
    if len(words) > 1 and words[0].text in _COLON:
        words = words[1:]  # it ends a label that stands further left
    while words:
        length = _label_length(words)
        if length and label is None:
            label = item_of(words[:length], is_label=True)
            yield label
        else:
            length = _value_length(words) if label else len(words)
            yield item_of(words[:length], label)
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
