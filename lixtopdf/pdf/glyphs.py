"""Words from single characters, for the few spans that MuPDF's own words get wrong."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Any

from pymupdf import mupdf

from lixtopdf.pdf.words import (
    KERNING,
    OVERPRINT,
    RIGHT_TO_LEFT,
    SPACE,
    Style,
    Word,
    even_edges,
    word_at,
)
from lixtopdf.spatial.frame import Frame

# In font sizes: a smaller step of the baseline is rounding.
_LEVEL = 0.1
# In font sizes: not even "11" is kerned by more.
_DIGIT_KERNING = 0.09
# In font sizes: no letter but "i" and "l" is as narrow as a dot.
_DOT_WIDTH = 0.34

ACCENTS = {
    "`": "\u0300",
    "´": "\u0301",
    "ˆ": "\u0302",
    "^": "\u0302",
    "˜": "\u0303",
    "~": "\u0303",
    "¯": "\u0304",
    "˘": "\u0306",
    "˙": "\u0307",
    "¨": "\u0308",
    "˚": "\u030a",
    "˝": "\u030b",
    "ˇ": "\u030c",
    "¸": "\u0327",
    "˛": "\u0328",
}
_DOTTED = {"ı": "i", "ȷ": "j"}
# A soft hyphen that is drawn is a hyphen. Symbol fonts put their bullets in the private area.
_PLAIN = {0xAD: "-", 0xF0B7: "•", 0xF0A7: "▪", 0xFFFE: "\ufffd", 0xFFFF: "\ufffd"}
_UNSEEN = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_UNDECODED = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(slots=True)
class Glyph:
    text: str
    x0: float
    x1: float
    baseline: float


class Glyphs:
    """Fetches the characters of single lines of a text page, which it keeps alive."""

    def __init__(self, page: mupdf.FzStextPage) -> None:
        self._page = page
        self._blocks: list[Any] = []
        self._lines: dict[int, list[Any]] = {}

    def of_line(self, block: int, line: int, turn: int = 0) -> list[Glyph]:
        """Return the characters that the file draws in a line, in the frame of their turn."""
        first = self._line(block, line)
        frame, vertical = Frame.turned(turn), first.wmode
        cos, sin = frame.cos, frame.sin
        glyphs = []
        following = first.first_char
        while (char := following) is not None:
            code, following = char.c, char.next
            if code == 32 and char.flags & mupdf.FZ_STEXT_SYNTHETIC:
                continue
            origin, quad = char.origin, char.quad
            x, y, left, right = origin.x, origin.y, quad.ll, quad.ur if vertical else quad.lr
            if turn:
                x, y = x * cos + y * sin, y * cos - x * sin
                width = abs((right.x - left.x) * cos + (right.y - left.y) * sin)
            else:
                width = abs(right.x - left.x)
            if vertical:
                x = min(left.x * cos + left.y * sin, right.x * cos + right.y * sin)
            glyphs.append(Glyph(chr(code) if 0 <= code <= 0x10FFFF else "\ufffd", x, x + width, y))
        return glyphs

    def _line(self, block: int, line: int) -> Any:
        if block not in self._lines:
            self._blocks = self._blocks or [self._page.m_internal.first_block]
            lines = iter(mupdf.FzStextBlock(_nth(self._blocks, block)))
            self._lines[block] = [next(lines).m_internal]
        return _nth(self._lines[block], line)


def _nth(nodes: list[Any], index: int) -> Any:
    """Return a node of a linked list, following it only as far as it takes from those given."""
    while len(nodes) <= index:
        nodes.append(nodes[-1].next)
    return nodes[index]


def words_from(glyphs: list[Glyph], style: Style, glued: bool) -> list[Word]:
    """Cut a span's characters into words at spaces, gaps and jumps of the pen."""
    size = style.size
    glyphs = _without_copies(_decoded(glyphs, size), size)
    if RIGHT_TO_LEFT.search("".join([glyph.text for glyph in glyphs])):
        glyphs = _left_to_right(glyphs, size)
    else:
        glyphs = _with_accents(glyphs)
    inner = [(a, b) for a, b in pairwise(glyphs) if not (a.text.isspace() or b.text.isspace())]
    usual = median([0.0, *((b.x0 - a.x1) / size for a, b in inner)])
    words: list[Word] = []
    held: list[Glyph] = []

    def close() -> None:
        text, edges = "".join([g.text for g in held]), [g.x0 for g in held]
        if len(text) > len(held):
            edges = [x for g in held for x in even_edges(g.x0, g.x1, len(g.text))[:-1]]
        edges.append(held[-1].x1)
        words.append(word_at(text, edges, held[0].baseline, style))
        words[-1].glued = glued
        held.clear()

    for glyph in glyphs:
        if glyph.text.isspace():
            if held:
                close()
            glued = False
            continue
        if held:
            last = held[-1]
            gap, step = (glyph.x0 - last.x1) / size, abs(glyph.baseline - last.baseline) / size
            digits = glyph.text.isdigit() or last.text.isdigit()
            jump = digits and abs(gap - usual) > _DIGIT_KERNING
            if jump or not -KERNING <= gap <= SPACE or step > _LEVEL:
                close()
                glued = True
        held.append(glyph)
    if held:
        close()
    return words


def _decoded(glyphs: list[Glyph], size: float) -> list[Glyph]:
    """Drop what has no shape, and give one name to all that has no meaning."""
    text = "".join([glyph.text for glyph in glyphs])
    if text.isascii() and text.isprintable():
        return glyphs
    glyphs = [glyph for glyph in glyphs if not _UNSEEN.match(glyph.text)]
    for glyph in glyphs:
        if not glyph.text.isspace():
            glyph.text = _UNDECODED.sub("\ufffd", glyph.text.translate(_PLAIN))
    unknown = [glyph for glyph in glyphs if glyph.text == "\ufffd"]
    widths = [glyph.x1 - glyph.x0 for glyph in unknown]
    dots = [w for w in widths if 0 < w < _DOT_WIDTH * size]
    if len(dots) >= 3 and len(dots) >= len(widths) - 1 and max(dots) - min(dots) < size / 100:
        # Many narrow glyphs of one width are a dot leader, whose tab may have a glyph too.
        for glyph, width in zip(unknown, widths, strict=True):
            glyph.text = "." if 0 < width < _DOT_WIDTH * size else " "
    return glyphs


def _without_copies(glyphs: list[Glyph], size: float) -> list[Glyph]:
    """Drop characters that are drawn again over themselves to look bold."""
    if all(b.x0 > a.x0 + OVERPRINT * size for a, b in pairwise(glyphs)):
        return glyphs
    kept: list[Glyph] = []
    for glyph in glyphs:
        reach = min(OVERPRINT * size, (glyph.x1 - glyph.x0) / 2)
        # MuPDF starts a new line where the pen goes back by more than a few characters.
        if not any(g.text == glyph.text and abs(g.x0 - glyph.x0) < reach for g in kept[-4:]):
            kept.append(glyph)
    return kept


def _with_accents(glyphs: list[Glyph]) -> list[Glyph]:
    """Make one character of a letter and the accents or zero-width signs that go with it."""
    kept: list[Glyph] = []
    for glyph in glyphs:
        last = kept[-1] if kept and not kept[-1].text.isspace() else None
        if last and last.text in ACCENTS and _stacked(last, glyph):
            glyph.text = accented(glyph.text, last.text)
            kept[-1] = glyph
        elif last and glyph.text in ACCENTS and _stacked(glyph, last):
            last.text = accented(last.text, glyph.text)
        elif last and unicodedata.category(glyph.text) == "Mn":
            last.text = unicodedata.normalize("NFC", last.text + glyph.text)
        elif last and glyph.x0 == glyph.x1 and not glyph.text.isspace():
            last.text += glyph.text  # the rest of a ligature
        else:
            kept.append(glyph)
    return kept


def accented(letter: str, accent: str) -> str:
    return unicodedata.normalize("NFC", _DOTTED.get(letter, letter) + ACCENTS[accent])


def _stacked(accent: Glyph, letter: Glyph) -> bool:
    return letter.text[0].isalpha() and letter.x0 < (accent.x0 + accent.x1) / 2 < letter.x1


def _left_to_right(glyphs: list[Glyph], size: float) -> list[Glyph]:
    """Sort by place. A vowel sign is left of its letter, a ligature's rest right."""

    def place(glyph: Glyph) -> float:
        if unicodedata.category(glyph.text) == "Mn":
            return glyph.x0 + _LEVEL * size
        return glyph.x0 - _LEVEL * size if glyph.x0 == glyph.x1 else glyph.x0

    if glyphs[0].x0 > glyphs[-1].x0:
        glyphs = glyphs[::-1]  # MuPDF has turned them round, ligatures and all
    glyphs = _with_accents(sorted(glyphs, key=place))
    for glyph in glyphs:
        if RIGHT_TO_LEFT.match(glyph.text):
            glyph.text = glyph.text[::-1]
    return glyphs
