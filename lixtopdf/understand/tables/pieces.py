"""A page's phrases as a reader of tables takes them: the one-line pieces that cells are made of.

Leaders and typed rules are taken out, a bullet or currency sign goes with what follows it, and
numbers that stand close together are parted.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby, pairwise
from operator import attrgetter
from statistics import median

from lixtopdf.layout.page import Page
from lixtopdf.layout.text import Phrase, Word, text_of
from lixtopdf.spatial.box import Box
from lixtopdf.understand.tables.rules import Rule, Rules
from lixtopdf.understand.vocabulary import BULLET

BULLET_REACH = 2.5  # font sizes: the usual hanging indent
MARK_REACH = 1.0  # font sizes between a number and the mark or per cent sign set off from it
WIDE_SPACE = 0.45  # font sizes: wider than the space between words
STRETCHED_SPACE = 1.3  # font sizes: what justification can make of a space
STRETCH_SPREAD = 1.5  # ratio: the spaces of one justified line are alike
LEVEL = 0.3  # font sizes between the middles of pieces on one line
SENTENCE_WORDS = 5  # words: fewer make a label
TALLEST_LINE = 40.0  # points: how far the parts of a line can be out of order by height

_MIDDLE = attrgetter("middle")
_DIGIT = re.compile(r"\d")
_LETTERS = re.compile(r"[^\W\d_⁰¹²³⁴-⁹ᵃ-ᶻʰ-ʸ]{2}")
_NO_VALUE = re.compile(r"[-–—−.…*†‡#]{1,5}|\(?(?:[nN][./]?[aAsSdD]\.?|[xX])\)?")
_FIGURE = re.compile(r"[-–−+$€£]?\d+(?:[.,]\d+)+%?")
_NUMBER = re.compile(r"[-–−+$€£]?\d[\d.,]*%?")
_THOUSANDS = re.compile(r"\D?\d{1,3} \d{3}(?:[.,]\d+)?")
_MARK = re.compile(r"[*†‡%]+|[⁰¹²³⁴-⁹]+")
_CURRENCY = frozenset("$€£¥₹")
_DRAWN = re.compile(r"[-_=─═—]{4}|[|│║]")
_TYPED = re.compile(r"[|│║]|(?=.*[-_=—─═]{4})[-_=+|—─-╿]+")


class Piece:
    """Words on one baseline that lie in one cell."""

    __slots__ = (
        *("first", "last", "led", "size", "style", "text", "value", "words"),
        *("x0", "x1", "y0", "y1"),
    )

    def __init__(self, words: Sequence[Word], phrase: Phrase | None = None) -> None:
        self.words = words
        if phrase is None:
            self.x0, self.x1 = min(w.x0 for w in words), max(w.x1 for w in words)
            self.y0, self.y1 = min(w.y0 for w in words), max(w.y1 for w in words)
            text, self.style = text_of(words), max(words, key=lambda w: len(w.text)).style
        else:
            self.x0, self.y0, self.x1, self.y1 = phrase.x0, phrase.y0, phrase.x1, phrase.y1
            text, self.style = phrase.text, phrase.style
        self.text: str = text
        self.size = self.style.size
        self.value = is_value(text)
        self.led = False  # whether a leader follows
        self.first = self.last = 0  # its columns, in the table that is being built


class Strip:
    """The pieces on one baseline within some part of the page, left to right."""

    __slots__ = ("middle", "pieces", "size", "x0", "x1", "y0", "y1")

    def __init__(self, pieces: list[Piece]) -> None:
        self.pieces = pieces
        self.x0, self.x1 = pieces[0].x0, pieces[-1].x1
        model = pieces[0]
        self.y0, self.y1, self.size = model.y0, model.y1, model.size
        self.middle = (self.y0 + self.y1) / 2


def is_value(text: str) -> bool:
    """Say whether a text is a number of some kind, or stands in the place of one."""
    if _DIGIT.search(text):
        return not _LETTERS.search(text)
    return len(text) <= 6 and _NO_VALUE.fullmatch(text) is not None


def is_number(piece: Piece) -> bool:
    return piece.value and _DIGIT.search(piece.text) is not None


def around_heights(strips: list[Strip], top: float, bottom: float) -> slice:
    """Return where, in strips that run from top to bottom, all those between two heights are."""
    return slice(
        bisect_left(strips, top - TALLEST_LINE, key=_MIDDLE),
        bisect_left(strips, bottom + TALLEST_LINE, key=_MIDDLE),
    )


def inside(strips: list[Strip], box: Box) -> list[Strip]:
    """Return the parts of the strips whose pieces have their centres in a box."""
    found = []
    left, top, right, bottom = (2 * side for side in box)
    for strip in strips[around_heights(strips, box.y0, box.y1)]:
        if strip.y1 >= box.y0 and strip.y0 <= box.y1:
            pieces = [
                p
                for p in strip.pieces
                if left <= p.x0 + p.x1 <= right and top <= p.y0 + p.y1 <= bottom
            ]
            if pieces:
                found.append(Strip(pieces))
    return found


def mended(strips: list[Strip]) -> list[Strip]:
    """Join the strips that are parts of one line."""
    lines: list[Strip] = []
    for strip in strips:
        if (
            lines
            and abs(strip.middle - lines[-1].middle) < LEVEL * strip.size
            and strip.x0 >= lines[-1].x1
        ):
            lines[-1] = Strip(lines[-1].pieces + strip.pieces)
        else:
            lines.append(strip)
    return lines


def read_strips(page: Page, posts: Rules) -> tuple[list[Strip], list[Rule]]:
    """Return a page's strips, top to bottom, and the rules that are typed as characters."""
    strips: list[Strip] = []
    typed: list[Rule] = []
    for line in page.lines:
        pieces: list[Piece] = []
        dashes: list[Rule] = []
        for phrase in line.phrases:
            if phrase.words[0].leader:
                if pieces:
                    pieces[-1].led = True
            elif _DRAWN.search(phrase.text):
                _undraw(phrase.words, pieces, dashes)
            elif len(phrase.words) == 1:
                pieces.append(Piece(phrase.words, phrase))
            else:
                pieces += _part_numbers(Piece(phrase.words, phrase))
        if dashes:
            typed += _flank(pieces, dashes)
        if len(pieces) > 1:
            pieces = _rejoin(pieces, posts)
        if pieces:
            strips.append(Strip(pieces))
    return strips, typed


def _undraw(words: Sequence[Word], pieces: list[Piece], typed: list[Rule]) -> None:
    """Add the pieces that lie between the typed rules of a phrase."""
    for drawing, group in groupby(words, lambda word: bool(_TYPED.fullmatch(word.text))):
        run = list(group)
        if drawing:
            typed += [Rule((w.y0 + w.y1) / 2, w.x0, w.x1) for w in run if len(w.text) > 1]
        else:
            pieces += _part_numbers(Piece(run))


def _flank(pieces: list[Piece], dashes: list[Rule]) -> list[Rule]:
    """Stretch a heading over the dashes on both its sides, and return the other dashes."""
    rest = dict.fromkeys(dashes)
    for left, right in pairwise(dashes):
        held = [piece for piece in pieces if left.end <= piece.x0 and piece.x1 <= right.start]
        if len(held) == 1 and left in rest and not held[0].value:
            piece = held[0]
            if max(piece.x0 - left.end, right.start - piece.x1) < BULLET_REACH * piece.size:
                piece.x0, piece.x1 = left.start, right.end
                del rest[left], rest[right]
    return list(rest)


def with_turned(strips: list[Strip], page: Page, box: Box) -> list[Strip]:
    """Add the turned text in a box. Phrases that stand side by side make one strip.

    A row of such phrases that stands on the box is its heading, and is added too.
    """
    reach = BULLET_REACH * strips[0].size if strips else 0
    standing = [
        p for p in page.turned if box.x0 < p.x1 and p.x0 < box.x1 and abs(p.y1 - box.y0) < reach
    ]
    if len(standing) > 1:
        box = Box(
            box.x0,
            min(box.y0, *(p.y0 for p in standing)),
            max(box.x1, *(p.x1 for p in standing)),
            box.y1,
        )
    levels: list[list[Piece]] = []
    for phrase in sorted(page.turned, key=lambda phrase: phrase.y0):
        if box.holds((phrase.x0 + phrase.x1) / 2, (phrase.y0 + phrase.y1) / 2):
            if not levels or phrase.y0 > max(piece.y1 for piece in levels[-1]):
                levels.append([])
            levels[-1].append(Piece(phrase.words, phrase))
    for level in levels:
        y = median((piece.y0 + piece.y1) / 2 for piece in level)
        for piece in level:
            piece.y0, piece.y1 = y - piece.size / 2, y + piece.size / 2
    added = [Strip(sorted(level, key=lambda piece: piece.x0)) for level in levels]
    return sorted(strips + added, key=lambda strip: strip.middle) if added else strips


def _part_numbers(piece: Piece) -> list[Piece]:
    words = piece.words
    if not piece.value or len(words) == 1:
        return [piece]
    wide = piece.size * (1 if piece.style.mono else WIDE_SPACE)
    cuts = [
        index
        for index, (left, right) in enumerate(pairwise(words), 1)
        if not right.glued
        and _NUMBER.fullmatch(left.text)
        and (
            (
                right.x0 - left.x1 > wide
                and _NUMBER.fullmatch(right.text)
                and not _THOUSANDS.fullmatch(f"{left.text} {right.text}")
            )
            or (_FIGURE.fullmatch(left.text) and _FIGURE.fullmatch(right.text))
            or (right.text == "$" and index > 1 and words[0].text == "$")
        )
    ]
    if not cuts:
        return [piece]
    return [Piece(words[start:stop]) for start, stop in pairwise([0, *cuts, len(words)])]


def _rejoin(pieces: list[Piece], posts: Rules) -> list[Piece]:
    joined = [pieces[0]]
    for piece in pieces[1:]:
        left = joined[-1]
        if _belong(left, piece) and not posts.parts(left.x1, piece.x0, (left.y0 + left.y1) / 2):
            joined[-1] = Piece([*left.words, *piece.words])
            joined[-1].led = piece.led
        else:
            joined.append(piece)
    return joined


def _belong(left: Piece, right: Piece) -> bool:
    gap = right.x0 - left.x1
    if len(left.text) == 1:
        if left.text in _CURRENCY:
            return right.value
        if BULLET.match(left.text):
            return gap < BULLET_REACH * right.size and len(right.text) > 2
    if left.value:
        return gap < MARK_REACH * left.size and _MARK.fullmatch(right.text) is not None
    if right.value or left.led or gap > STRETCHED_SPACE * left.size * (1 + left.style.mono / 2):
        return False
    if len(left.words) + len(right.words) < SENTENCE_WORDS:
        return False
    spaces = [b.x0 - a.x1 for side in (left, right) for a, b in pairwise(side.words)]
    if right.text[0].islower() and left.style.mono:
        return True
    return gap < STRETCH_SPREAD * max(spaces) * (2 if left.text[-1] in ".?!" else 1)
