"""Words, phrases and lines, and the text that a reader gets from them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from itertools import groupby
from operator import attrgetter

from lixtopdf.pdf.words import RIGHT_TO_LEFT, Known, Style, Word

__all__ = ["Line", "Phrase", "Style", "Word", "cut", "edges", "in_reading_order", "text_of"]

_RAISED_SIGNS = str.maketrans("0123456789+-−=()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾")
_RAISED_LETTERS = str.maketrans("abcdefghijklmnoprstuvwxyz", "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ")
_LETTER = re.compile(r"[^\W\d_]")
# In font sizes: glued words are further apart than this only if one between them was left out.
_APART = 0.3
_WORD_FIELDS = attrgetter(*[one.name for one in fields(Word)])


@dataclass(slots=True, eq=False)
class Phrase:
    """Words on one baseline, from left to right, with no wide gap or ruling between them."""

    x0: float
    y0: float
    x1: float
    y1: float
    text: str
    words: list[Word] = field(repr=False)
    style: Style
    """That of most of its characters."""
    baseline: float

    def showing(self, text: str, style: Style) -> "Phrase":
        """Return a stand-in for it, in the same place, with another text and style."""
        return Phrase(self.x0, self.y0, self.x1, self.y1, text, self.words, style, self.baseline)

    @property
    def turn(self) -> int:
        return self.words[0].turn

    @property
    def leader(self) -> bool:
        """Whether it is a dot leader, which is always a phrase of its own."""
        return self.words[0].leader


@dataclass(slots=True, eq=False)
class Line:
    """Everything on one baseline across the page, from left to right."""

    x0: float
    y0: float
    x1: float
    y1: float
    baseline: float
    phrases: list[Phrase]
    words: list[Word] = field(repr=False)

    @property
    def text(self) -> str:
        return text_of(self.words)


def phrase_of(words: list[Word]) -> Phrase:
    """Return the phrase of upright words that run from left to right."""
    main = words[0]
    if len(words) == 1:
        text = text_of(words) if main.raised else main.text
        return Phrase(main.x0, main.y0, main.x1, main.y1, text, words, main.style, main.baseline)
    style, baseline = main.style, main.baseline
    for word in words:
        if word.style is not style or word.baseline != baseline or word.glued:
            return _mixed_phrase(words)
    text = " ".join([word.text for word in words])
    if not text.isascii():
        text = text_of(words)
    return Phrase(main.x0, main.y0, words[-1].x1, main.y1, text, words, style, baseline)


def _mixed_phrase(words: list[Word]) -> Phrase:
    level = [word for word in words if not word.raised] or words
    counts: dict[int, int] = {}
    for word in level:
        counts[id(word.style)] = counts.get(id(word.style), 0) + len(word.text)
    main = max(level, key=lambda word: (counts[id(word.style)], word.style.size))
    top, bottom = min([word.y0 for word in level]), max([word.y1 for word in level])
    return Phrase(
        words[0].x0, top, words[-1].x1, bottom, text_of(words), words, main.style, main.baseline
    )


def text_of(words: Iterable[Word]) -> str:
    """Join words of one line, given from left to right, as a reader reads them."""
    words = list(words)
    text = ""
    last = None
    for word in words:
        if last is not None and not (word.glued and _touching(last, word)):
            text += " "
        text += _raised(word, text) if word.raised else word.text
        last = word
    if text.isascii() or not RIGHT_TO_LEFT.search(text):
        return text
    pieces = []
    last = None
    for word in in_reading_order(words):
        if last is not None:
            left, right = (last, word) if last.x0 < word.x0 else (word, last)
            glued = right.glued and _touching(left, right) and not _two_scripts(left, right)
            pieces.append("" if glued else " ")
        pieces.append(_raised(word, "") if word.raised else word.text)
        last = word
    return "".join(pieces)


def _two_scripts(left: Word, right: Word) -> bool:
    """Whether whole words of both directions meet. Files often put their space at the far end."""
    if min(len(_LETTER.findall(word.text)) for word in (left, right)) < 2:
        return False
    return bool(RIGHT_TO_LEFT.search(left.text)) != bool(RIGHT_TO_LEFT.search(right.text))


def _touching(left: Word, right: Word) -> bool:
    return bool(right.turn) or abs(right.x0 - left.x1) <= _APART * max(
        left.style.size, right.style.size
    )


def _raised(word: Word, before: str) -> str:
    """Return a superscript's text so that it cannot be read as part of a number."""
    if len(word.text) == 1 and word.glued and before[-1:].isdigit():
        return word.text.translate(_RAISED_SIGNS).translate(_RAISED_LETTERS)
    if any(letter.isdigit() for letter in word.text):
        return word.text.translate(_RAISED_SIGNS)
    return word.text


def in_reading_order(words: Sequence[Word]) -> list[Word]:
    """Reorder words of one line, given from left to right, where some are read from the right."""
    kinds = [
        "R" if RIGHT_TO_LEFT.search(word.text) else "L" if _LETTER.search(word.text) else "N"
        for word in words
    ]
    letters = "".join(kinds).replace("N", "")
    if "R" not in letters:
        return list(words)
    # The script at both ends is the line's own. Where they differ, the commoner one is.
    ends = letters[0] + letters[-1]
    from_right = ends == "RR" or (ends != "LL" and letters.count("R") >= letters.count("L"))
    # Numbers and signs go with the other script if they lie inside it. Numbers that follow Latin
    # words belong to them.
    inner = "L[LN]*L|L" if from_right else "R[RN]*R|R"
    marked = re.sub(inner, lambda found: "x" * len(found[0]), "".join(kinds))
    ordered: list[Word] = []
    for embedded, group in groupby(zip(marked, words, strict=True), lambda pair: pair[0] == "x"):
        run = [word for _, word in group]
        ordered += run[::-1] if embedded else run
    return ordered[::-1] if from_right else ordered


def edges(word: Word) -> list[float]:
    """Return the x of each character boundary, or the y if the word is turned by a quarter.

    They come in the order of the text, so they fall where it runs leftwards or upwards.
    """
    return list(word.source.edges(word))


def cut(word: Word, start: int, stop: int) -> Word:
    """Return the word for `word.text[start:stop]`, which must not be empty."""
    start, stop, _ = slice(start, stop).indices(len(word.text))
    if stop - start == len(word.text):
        return word
    places = edges(word)[start : stop + 1]
    part = Word(*_WORD_FIELDS(word))  # five times as fast as `replace`
    part.text, part.source = word.text[start:stop], Known(places)
    part.glued = word.glued or start > 0
    if word.turn % 180 == 90:
        part.y0, part.y1 = min(places), max(places)
    else:
        part.x0, part.x1 = min(places), max(places)
    return part


@dataclass(frozen=True, slots=True)
class _Joined:
    parts: list[Word]

    def edges(self, word: Word) -> list[float]:
        return [*(x for part in self.parts for x in edges(part)[:-1]), word.x1]


def pieces_of(word: Word) -> list[Word]:
    """Return the separately drawn pieces that were joined into a word."""
    return word.source.parts if isinstance(word.source, _Joined) else [word]


def joined(parts: list[Word]) -> Word:
    """Return the one word that upright pieces make, from left to right."""
    first = parts[0]
    if len(parts) == 1:
        return first
    text = "".join([part.text for part in parts])
    word = Word(
        first.x0,
        first.y0,
        parts[-1].x1,
        first.y1,
        text,
        first.style,
        first.baseline,
        _Joined(parts),
    )
    word.glued, word.raised, word.spaced = first.glued, first.raised, parts[-1].spaced
    word.confidence = min([part.confidence for part in parts])
    return word
