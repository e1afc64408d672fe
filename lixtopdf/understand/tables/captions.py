"""The caption that stands above or below a table."""

from typing import NamedTuple

from lixtopdf.layout.text import Word
from lixtopdf.spatial.box import Box
from lixtopdf.understand.tables.pieces import Piece, Strip
from lixtopdf.understand.tables.rows import WIDEST_LEADING
from lixtopdf.understand.vocabulary import caption_kind

REACH = 3.5  # font sizes of white between a caption and its table
MOST_LINES = 6  # in a caption, with the line for its units


class Caption(NamedTuple):
    kind: str
    text: str
    words: tuple[Word, ...]


def find_caption(box: Box, free: list[Strip]) -> Caption | None:
    """Return the caption above a box, or else the one below it."""
    above: list[Strip] = []
    below: list[Strip] = []
    for strip in free:
        if strip.x0 < box.x1 and strip.x1 > box.x0 - REACH * strip.size:
            if strip.middle < box.y0:
                above.append(strip)
            elif strip.middle > box.y1:
                below.append(strip)
    edge, figure = box.y0, None
    lines: list[Strip] = []
    for strip in above[: -MOST_LINES - 1 : -1]:
        if edge - strip.y1 > (REACH if len(lines) < 2 else 1) * strip.size:
            break
        lines.insert(0, strip)
        edge = strip.y0
        if (caption := _caption(lines)) is not None:
            if caption.kind != "figure":
                return caption
            figure = caption
            break
    if not below or below[0].y0 - box.y1 > REACH * below[0].size:
        return figure
    lines = below[:1]
    for strip in below[1:MOST_LINES]:
        if strip.y1 - lines[-1].y1 > WIDEST_LEADING * strip.size or len(strip.pieces) > 1:
            break
        lines.append(strip)
    return _caption(lines) or figure


def _caption(lines: list[Strip]) -> Caption | None:
    pieces: list[Piece] = [piece for strip in lines for piece in strip.pieces]
    kind = caption_kind(" ".join(piece.text for piece in lines[0].pieces))
    if kind is None:
        return None
    words = tuple(word for piece in pieces for word in piece.words)
    return Caption(kind, " ".join(piece.text for piece in pieces), words)
