"""The caption that stands above or below a table."""

from typing import NamedTuple

from lixtopdf.layout.text import Word
from lixtopdf.spatial.box import Box
from lixtopdf.understand.tables.pieces import Piece, Strip, around_heights
from lixtopdf.understand.tables.rows import WIDEST_LEADING
from lixtopdf.understand.vocabulary import SENTENCE_END, caption_kind

REACH = 3.5  # font sizes of white between a caption and its table
NEARER = 0.6  # of the space above: a caption below must be this close, as most stand above
MOST_LINES = 6  # in a caption, with the line for its units


class Caption(NamedTuple):
    kind: str
    text: str
    words: tuple[Word, ...]
    below: bool = False


def find_caption(box: Box, size: float, free: list[Strip]) -> Caption | None:
    """Return the caption above a box, unless one below is clearly nearer."""
    above: list[Strip] = []
    below: list[Strip] = []
    reach = (2 * REACH + WIDEST_LEADING * MOST_LINES) * size
    for strip in free[around_heights(free, box.y0 - reach, box.y1 + reach)]:
        if not box.y0 <= strip.middle <= box.y1:
            left = box.x0 - REACH * strip.size
            if pieces := [p for p in strip.pieces if p.x0 < box.x1 and p.x1 > left]:
                (above if strip.middle < box.y0 else below).append(Strip(pieces))
    over, under = _above(box, above), _below(box, below)
    if over is None or under is None:
        return over or under
    if (over.kind == "figure") != (under.kind == "figure"):
        return under if over.kind == "figure" else over
    return under if below[0].y0 - box.y1 < NEARER * (box.y0 - above[-1].y1) else over


def _above(box: Box, strips: list[Strip]) -> Caption | None:
    edge = box.y0
    for count, strip in enumerate(strips[: -MOST_LINES - 1 : -1], 1):
        if edge - strip.y1 > (REACH if count <= 2 else 1) * strip.size:
            break
        if caption := _caption(strips[-count:]):
            return caption
        edge = strip.y0
    return None


def _below(box: Box, strips: list[Strip]) -> Caption | None:
    if not strips or strips[0].y0 - box.y1 > REACH * strips[0].size:
        return None
    lines = strips[:1]
    for strip in strips[1:MOST_LINES]:
        if strip.y1 - lines[-1].y1 > WIDEST_LEADING * strip.size or len(strip.pieces) > 1:
            break
        if SENTENCE_END.search(lines[-1].pieces[-1].text) and strip.x1 > lines[-1].x1 + strip.size:
            break
        lines.append(strip)
    caption = _caption(lines)
    return caption._replace(below=True) if caption else None


def _caption(lines: list[Strip]) -> Caption | None:
    pieces: list[Piece] = [piece for strip in lines for piece in strip.pieces]
    kind = caption_kind(" ".join(piece.text for piece in lines[0].pieces))
    if kind is None:
        return None
    words = tuple(word for piece in pieces for word in piece.words)
    return Caption(kind, " ".join(piece.text for piece in pieces), words)
