"""The words of a text page, in drawing order.

MuPDF's spans and words cost half as much as its characters, so those are fetched only for the
spans that show a sign of needing them.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from math import atan2, degrees, inf
from operator import attrgetter
from typing import Any

import pymupdf
from pymupdf import mupdf

from lixtopdf.pdf.fonts import style_of
from lixtopdf.pdf.glyphs import Glyph, Glyphs, words_from
from lixtopdf.pdf.words import ASCENT, DESCENT, OVERPRINT, Style, Word, even_edges, interned
from lixtopdf.spatial.box import Box

Block = dict[str, Any]
"""A block as PyMuPDF gives it."""

# In degrees: text that is this near an axis, as in the OCR layer of a scan, lies along it.
_SKEW = 3
# In font sizes: a span's box exceeds its font's by this only with a second baseline or a slant.
_SLACK = 0.05
_UPRIGHT = (1.0, 0.0)
_BREAKS = ("\xad", "\u200c")

# In font sizes: the width of a Latin character among ideographs, and the least gap that matters.
_HALF_WIDTH = 0.5
_GAP = 0.3

_SIMPLE = (
    "\n -\\]_a-}\xa0-\xa7\xa9-\xac\xae\xb0-\xb3\xb5-\xb7\xb9-\u02af\u0370-\u0482\u048a-\u052f"
    "\u2010-\u2027\u2030-\u205e\u20a0-\u20bf"
)
# Anything but letters and signs that stand for themselves, one beside the other.
_UNUSUAL = re.compile(f"[^{_SIMPLE}]")
# MuPDF puts no space after these, however wide the gap. But their widths tell if there is one.
_NOT_SQUARE = re.compile(f"[^{_SIMPLE}\u2100-\u27bf\u3001-\u3096\u309b-\ud7a3\uff01-\uff60]")
# Letter-spaced text, in which MuPDF sees spaces.
_LONE_LETTERS = re.compile(r"[ \n][^\W\d] \S \S(?!\S)")
# Two values in one word, as when a cell overflows a little: digits that run on after a decimal or
# a date, an amount or a date straight after a letter, a word straight after a number or word.
_FUSED = re.compile(
    r"[.,/\-A-Z$€£]"  # one set of signs at the start lets the search skip all others
    r"(?:(?<=[.,/-])(?:(?<=\d.)\d\d(?:\d\d+[.,/-]\d\d\b|\d{2,}/|(?<=[.,/]..)[$€£A-Z])"
    r"|(?<!-)(?:(?<=[A-Za-z]\d.)|(?<=[A-Za-z]\d\d.)|(?<=[A-Za-z]\d\d\d.))\d\d)"
    r"|(?<![.,/-])(?:(?<=[a-z]{3}.)\w|(?<=\d\d.)[a-z]{2}))"
)


@dataclass(slots=True, eq=False)
class Span:
    """A string that is drawn in one go and one style."""

    box: tuple[float, float, float, float]
    text: str
    style: Style
    start: float
    baseline: float
    turn: int
    block: int
    """The block's place in drawing order."""
    rank: int
    """Its place among the blocks of text."""
    line: int
    glyphs: Glyphs
    plain: bool
    """MuPDF's words will do."""
    painted: bool
    hidden: tuple[tuple[float, float], ...] = ()
    """The stretches of x in which it cannot be seen."""
    fetched: list[Glyph] | None = None

    def edges(self, word: Word) -> Sequence[float]:
        length = len(word.text)
        if self.style.mono:
            return even_edges(word.x0, word.x1, length)
        glyphs = self.fetched = self.fetched or self.glyphs.of_line(self.block, self.line)
        text = "".join([glyph.text for glyph in glyphs])
        starts = [i for i in range(len(text)) if text.startswith(word.text, i)]
        if not starts:
            return even_edges(word.x0, word.x1, length)
        start = min(starts, key=lambda i: abs(glyphs[i].x0 - word.x0))
        return [word.x0, *(glyph.x0 for glyph in glyphs[start + 1 : start + length]), word.x1]


def spans_of(page: pymupdf.TextPage, blocks: list[Block]) -> list[Span]:
    """Return the spans of the text blocks, without the copies that are drawn to look bold."""
    glyphs = Glyphs(page.this)
    spans: list[Span] = []
    last_text = ""
    for rank, block in enumerate(blocks):
        number = block["number"]
        for index, line in enumerate(block["lines"]):
            parts = line["spans"]
            if not parts:
                continue
            part = parts[0]
            text, box, uniform = part["text"], line["bbox"], True
            if len(parts) > 1:
                part, text, box, uniform = _gathered(parts)
            size, flags = part["size"], part["flags"]
            x0, y0, _, y1 = box
            x, baseline = part["origin"]
            ascent = part["ascender"]
            height = ascent - part["descender"]
            slack = _SLACK * size
            plain = -slack < (y1 - y0) / (height if height > 1 else 1) - size < slack
            turn = 0
            if line["dir"] != _UPRIGHT:
                turn = _turn(*line["dir"])
                plain = not turn
            elif x - x0 > slack and not part["bidi"]:
                plain = False
                flags |= pymupdf.TEXT_FONT_ITALIC
            elif not plain and height >= 1 and ascent > 0:
                # MuPDF's size for condensed or stretched text is between its width and height.
                tall = (y1 - y0) / height
                if abs((baseline - y0) / ascent - tall) < slack / 4 and size / 2 < tall < 2 * size:
                    size, plain = tall, True
            plain = plain and uniform
            style = style_of(part["font"], size, flags, part["color"])
            painted = part["alpha"] > 0
            if text == last_text and painted:
                last, reach = spans[-1], OVERPRINT * size
                if abs(last.box[0] - x0) < reach and abs(last.box[1] - y0) < reach:
                    spans.pop()
                    if last.style.colour == style.colour and last.box != box:
                        style = interned(replace(style, bold=True))
            spans.append(
                Span(
                    box, text, style, x, baseline, turn, number, rank, index, glyphs, plain, painted
                )
            )
            last_text = text
    return spans


def _gathered(parts: list[Block]) -> tuple[Block, str, tuple[float, float, float, float], bool]:
    """Return the first part of a line, its text and box, and whether all parts are like the first.

    The wide spaces that MuPDF makes up are parts of their own. Nobody drew one that leads.
    """
    if parts[0]["char_flags"] & mupdf.FZ_STEXT_SYNTHETIC_LARGE:
        parts = parts[1:]
    first = parts[0]
    x0, y0, x1, y1 = first["bbox"]
    uniform = True
    for part in parts[1:]:
        left, top, right, bottom = part["bbox"]
        x0, x1 = min(x0, left), max(x1, right)
        uniform = uniform and abs(top - y0) + abs(bottom - y1) < _SLACK * first["size"]
    return first, "".join([part["text"] for part in parts]), (x0, y0, x1, y1), uniform


def _turn(cos: float, sin: float) -> int:
    angle = degrees(atan2(sin, cos))
    quarter = round(angle / 90) * 90
    return (quarter if abs(angle - quarter) <= _SKEW else round(angle)) % 360


def on_page(spans: list[Span], page: Box) -> list[Span]:
    """Leave out what lies off the page, or has a size or place that only damage explains."""
    kept = []
    width, height = page.x1, page.y1
    for span in spans:
        x0, y0, x1, y1 = span.box
        inside = 0 <= x0 <= x1 <= width and 0 <= y0 <= span.baseline <= y1 <= height
        if not inside and -width < x0 <= x1 < 2 * width and -height < y0 <= y1 < 2 * height:
            inside = bool(span.turn) or 0 <= span.baseline - DESCENT * span.style.size <= height
        if inside and span.style.size < height:
            kept.append(span)
    return kept


def main_turn(spans: list[Span]) -> int:
    """Return the quarter turn that most of the characters have."""
    if not any(map(attrgetter("turn"), spans)):
        return 0
    counts = Counter({0: 0})
    for span in spans:
        if span.turn % 90 == 0:
            counts[span.turn] += len(span.text)
    return counts.most_common(1)[0][0]


def _mark_unusual(spans: list[Span]) -> None:
    everything = "\n" + "\n".join([span.text for span in spans])
    if _UNUSUAL.search(everything):
        for span, after in pairwise(spans):
            # A place where a line might have been broken has a blank glyph, and takes no room.
            if span.text in _BREAKS and abs(after.start - span.start) < _SLACK * span.style.size:
                span.hidden, span.plain = ((-inf, inf),), False
        for span in spans:
            if _UNUSUAL.search(span.text) and not _closely_set(span):
                span.plain = False
    starts: list[int] = []
    spaced = set()
    for sign in (_LONE_LETTERS, _FUSED):
        for found in sign.finditer(everything):
            starts = starts or list(accumulate([len(span.text) + 1 for span in spans], initial=0))
            span = spans[bisect_right(starts, found.start()) - 1]
            if sign is _FUSED:
                span.plain = False
            elif not span.style.mono:
                spaced.add((span.baseline, span.style))
    for span in spans if spaced else ():
        if (span.baseline, span.style) in spaced:
            span.plain = False


def _closely_set(span: Span) -> bool:
    """Whether the span is of square characters, such as ideographs, with no gap among them."""
    text = span.text
    if _NOT_SQUARE.search(text):
        return False
    square = len(_UNUSUAL.findall(text))
    usual = square + _HALF_WIDTH * (len(text) - square)
    return len(text) == 1 or span.box[2] - span.box[0] < (usual + _GAP) * span.style.size


def _listed_words(page: pymupdf.TextPage) -> list[Any]:
    """Return MuPDF's words as they are.

    PyMuPDF's corrections are slow, and give the second letter of a ligature a width of its own.
    """
    before = pymupdf.TOOLS.unset_quad_corrections()
    pymupdf.TOOLS.unset_quad_corrections(True)
    try:
        return list(page.extractWORDS())
    finally:
        pymupdf.TOOLS.unset_quad_corrections(before)


def words_of(page: pymupdf.TextPage, spans: list[Span]) -> dict[int, list[Word]]:
    """Return the words of the spans by their turn, as `Content.words` describes them."""
    _mark_unusual(spans)
    found = _listed_words(page)
    starts = {(word[5], word[6]): i for i, word in enumerate(found) if not word[7]}
    found.append((0, 0, 0, 0, "", 0, 0, 0))
    upright: list[Word] = []
    words = {0: upright}
    glued = False
    for span in spans:
        text, style = span.text, span.style
        # MuPDF makes up a space before each glyph of letter-spaced text that is drawn singly.
        glued = glued and (len(text) == 2 or not text[:1].isspace())
        i = starts.get((span.rank, span.line), -1)
        # PyMuPDF leaves out a word that has no area, and adds its box to that of the next one.
        if i < 0:
            listed = not text.strip()
        else:
            listed = span.box[0] - 1 < found[i][0] <= found[i][2] < span.box[2] + 1
        if not (span.plain and listed):
            glyphs = span.glyphs.of_line(span.block, span.line, span.turn)
            for x0, x1 in span.hidden:
                glyphs = [glyph for glyph in glyphs if not x0 <= (glyph.x0 + glyph.x1) / 2 <= x1]
            words.setdefault(span.turn, []).extend(words_from(glyphs, style, glued))
        elif i >= 0:
            baseline = span.baseline
            top, bottom = baseline - ASCENT * style.size, baseline + DESCENT * style.size
            while True:
                x0, _, x1, _, letters, _, _, _ = found[i]
                upright.append(Word(x0, top, x1, bottom, letters, style, baseline, span, glued))
                i += 1
                if not found[i][7]:
                    break
                glued = False
        glued = not text[-1:].isspace()
        if not glued and upright and not span.turn:
            upright[-1].spaced = True
    return words
