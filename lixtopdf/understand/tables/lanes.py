"""The gutters between a page's columns of prose, which no table is read across."""

from bisect import bisect_left
from itertools import pairwise
from typing import NamedTuple

from lixtopdf.spatial.box import Box
from lixtopdf.understand.tables.pieces import Piece, Strip, inside
from lixtopdf.understand.tables.rules import Rule, Rules
from lixtopdf.understand.vocabulary import caption_kind

PROSE_WIDTH = 11.0  # font sizes: the narrowest column of running text
PROSE_WORDS = 4  # on a line of it, where the script has spaces
PARAGRAPH_LINES = 3  # lines: two long ones are as often a wrapped cell
CELL_LINES = 10  # lines: no longer paragraph is taken for a cell because of what stands beside it
LEADING = 2.1  # font sizes between the baselines of a paragraph, at most: double spacing
INDENT = 3.0  # font sizes by which the lines of a paragraph may start apart
RAGGED = 0.8  # of the paragraph's width: the least that a full line takes up
EVEN = 0.2  # font sizes by which the line spacing of a paragraph may vary
TOP_LINES = 4  # under two captions, that show where their tables part
STACKED_RULES = 3  # of one length: over the heading, under it and under the body
MARGIN = 0.6  # font sizes from a paragraph's edge that are surely gutter


class Gutter(NamedTuple):
    x: float
    first: int
    last: int
    """The strips that it runs through, inclusive."""


class _Paragraph(NamedTuple):
    lines: list[Piece]
    strips: list[int]


def is_prose(piece: Piece) -> bool:
    return (
        piece.x1 - piece.x0 > PROSE_WIDTH * piece.size
        and not piece.value
        and (len(piece.words) >= PROSE_WORDS or piece.text[len(piece.text) // 2] >= "\u3000")
    )


def split_lanes(strips: list[Strip], across: Rules) -> list[Strip]:
    """Cut the strips at the gutters of the page."""
    gutters: list[Gutter] = []
    for paragraph in _paragraphs(strips):
        for x in _gutters_beside(paragraph, strips):
            first, last = paragraph.strips[0], paragraph.strips[-1]
            known = [g.x for g in gutters if g.first <= first and last <= g.last]
            new = not any(abs(other - x) < paragraph.lines[0].size for other in known)
            if new and not _is_ruled_cell(paragraph, x, across):
                first, last = (_follow(x, strips, *way, across) for way in ((first, -1), (last, 1)))
                gutters.append(Gutter(x, first, last))
    for index, strip in enumerate(strips):
        if 1 < len(strip.pieces) <= 4 and caption_kind(strip.pieces[0].text):
            captions = [piece for piece in strip.pieces if caption_kind(piece.text)]
            for left, right in pairwise(captions):
                x = _between_captions(left, right, strips[index : index + TOP_LINES + 1])
                gutters.append(Gutter(x, index, _follow(x, strips, index, 1, across, apart=True)))
    gutters += _beside_rules(strips, across)
    if not gutters:
        return strips
    parts = []
    for index, strip in enumerate(strips):
        cuts = sorted(g.x for g in gutters if g.first <= index <= g.last)
        lanes: dict[int, list[Piece]] = {}
        for piece in strip.pieces:
            lanes.setdefault(bisect_left(cuts, (piece.x0 + piece.x1) / 2), []).append(piece)
        parts += [Strip(pieces) for pieces in lanes.values()]
    return parts


def _beside_rules(strips: list[Strip], across: Rules) -> list[Gutter]:
    """Return gutters at both ends of equal rules that have labels and values between them."""
    stacks: dict[tuple[int, int], list[Rule]] = {}
    for rule in across.all:
        stacks.setdefault((round(rule.start), round(rule.end)), []).append(rule)
    middles = [strip.middle for strip in strips]
    gutters = []
    for rules in stacks.values():
        if len(rules) < STACKED_RULES:
            continue
        (top, start, end), bottom = rules[0], rules[-1].at
        first, stop = bisect_left(middles, top), bisect_left(middles, bottom)
        lines = strips[first:stop]
        if all(start <= strip.x0 + 1 and strip.x1 - 1 <= end for strip in lines):
            continue
        rows = [
            row for s in inside(lines, Box(start, top, end, bottom)) if len(row := s.pieces) > 1
        ]
        if len(rows) < 2 or 2 * sum(not row[0].value for row in rows) <= len(rows):
            continue
        size = rows[0][0].size
        for x in (start - MARGIN * size / 2, end + MARGIN * size / 2):
            crossed = any(p.x0 < x < p.x1 for strip in lines for p in strip.pieces)
            if not crossed and not across.parts(top - INDENT * size, bottom + INDENT * size, x):
                gutters.append(Gutter(x, first, stop - 1))
    return gutters


def _between_captions(left: Piece, right: Piece, lines: list[Strip]) -> float:
    """Return the middle of the widest white that runs down between two captions."""
    edge, gaps = left.x1, [(0.0, right.x0 - MARGIN * right.size)]
    for x0, x1 in sorted((piece.x0, piece.x1) for strip in lines for piece in strip.pieces):
        if edge < x0 <= right.x0:
            gaps.append((x0 - edge, (edge + x0) / 2))
        edge = max(edge, x1)
    return max(gaps)[1]


def _paragraphs(strips: list[Strip]) -> list[_Paragraph]:
    """Return the runs of long lines that stand one under the other and are about as wide."""
    found: list[_Paragraph] = []
    open_: list[_Paragraph] = []
    for index, strip in enumerate(strips):
        for piece in filter(is_prose, strip.pieces):
            open_ = [p for p in open_ if piece.y1 - p.lines[-1].y1 < LEADING * piece.size]
            for paragraph in open_:
                last = paragraph.lines[-1]
                widths = sorted((last.x1 - last.x0, piece.x1 - piece.x0))
                steps = [b.y1 - a.y1 for a, b in pairwise([*paragraph.lines[-2:], piece])]
                if (
                    abs(last.x0 - piece.x0) < INDENT * piece.size
                    and widths[0] > RAGGED * widths[1]
                    and abs(steps[0] - steps[-1]) < EVEN * piece.size
                ):
                    paragraph.lines.append(piece)
                    paragraph.strips.append(index)
                    break
            else:
                open_.append(_Paragraph([piece], [index]))
                found.append(open_[-1])
    return [p for p in found if len(p.lines) >= PARAGRAPH_LINES and _flows(p.lines)]


def _flows(lines: list[Piece]) -> bool:
    """Say whether lines run into one another, unlike a column of long labels."""
    fresh = sum(line.text[0].isupper() or line.text[0].isdigit() for line in lines[1:])
    opening = {line.words[0].text for line in lines}
    if 2 * len(opening) <= len(lines) or any(line.led for line in lines):
        return False
    return 2 * fresh < len(lines)


def _gutters_beside(paragraph: _Paragraph, strips: list[Strip]) -> list[float]:
    lines, first = paragraph.lines, paragraph.strips[0]
    x0, x1 = min(line.x0 for line in lines), max(line.x1 for line in lines)
    size = lines[0].size
    near = [piece for strip in strips[first : paragraph.strips[-1] + 1] for piece in strip.pieces]
    before = [
        piece
        for strip in strips[max(0, first - 3) : first]
        if lines[0].y1 - strip.y1 < 1.2 * (lines[1].y1 - lines[0].y1)
        for piece in strip.pieces
    ]
    found = []
    for x, beside in (
        (x0 - MARGIN * size, [piece for piece in near if piece.x1 <= x0]),
        (x1 + MARGIN * size, [piece for piece in near if piece.x0 >= x1]),
    ):
        if 2 * len({round(piece.y1) for piece in beside}) <= len(lines):
            continue
        # Cells of one row start level, each with space above it.
        level = [piece for piece in beside if piece in strips[first].pieces]
        opens_row = level and not any(
            other.x0 < piece.x1 and piece.x0 < other.x1
            for piece in (*level, lines[0])
            for other in before
        )
        if len(lines) > CELL_LINES or not opens_row:
            found.append(x)
    return found


def _is_ruled_cell(paragraph: _Paragraph, x: float, across: Rules) -> bool:
    """Say whether a short paragraph lies between two of several rules that cross a gutter."""
    top, bottom = paragraph.lines[0], paragraph.lines[-1]
    reach = CELL_LINES * LEADING * top.size
    above = [r for r in across.between(bottom.y1 - reach, top.y1) if r.start < x < r.end]
    below = [r for r in across.between(bottom.y0, top.y0 + reach) if r.start < x < r.end]
    return bool(above and below) and len(above) + len(below) >= STACKED_RULES


def _follow(
    x: float, strips: list[Strip], index: int, step: int, across: Rules, apart: bool = False
) -> int:
    """Return the last strip that a gutter reaches before text or a rule crosses it.

    Cells on both sides are one table across the page, unless they are known to be `apart`.
    """
    while 0 <= index + step < len(strips):
        strip = strips[index + step]
        low, high = sorted((strips[index].middle, strip.middle))
        if across.parts(low, high, x) or any(p.x0 < x < p.x1 for p in strip.pieces):
            break
        apart = apart or bool(across.between(low, high)) or bool(caption_kind(strip.pieces[0].text))
        left = sum(piece.x1 <= x for piece in strip.pieces)
        cells = min(left, len(strip.pieces) - left) > 1 and not any(map(is_prose, strip.pieces))
        if cells and not apart:
            break
        index += step
    return index
