"""The signs by which text that lines up is known for the labels of a chart or diagram."""

import re
from bisect import bisect_left
from itertools import pairwise

from lixtopdf.layout.page import Page
from lixtopdf.spatial.box import Box, Boxed, area, around, overlap, shared_area
from lixtopdf.understand.tables.columns import SPACE
from lixtopdf.understand.tables.pieces import Piece
from lixtopdf.understand.tables.rules import WHITE

DRAWN_SHARE = 0.15  # of an area: more under curves or pictures makes a figure
MARK_SIZE = 2.5  # font sizes: a smaller drawing is a tick, a flag or a logo in a cell
BACKGROUND = 0.85  # of the page's height
AXIS_TICKS = 4  # numbers in even steps that make an axis
TICK_PITCH = 6.0  # font sizes between ticks, at most
LEGEND_ENTRIES = 40  # more than a reader can tell colours apart
LEGEND_SHARE = 0.6  # of the cells: a table has marks before its labels at most
SAMPLE_LENGTH = 5.0  # font sizes: the longest stroke that a legend shows
BARS = 4  # lengths among rectangles of one thickness on one base: a table's shading has fewer
UNEQUAL = 0.6  # of such rectangles: the share that must differ in length

_TICK = re.compile(r"[$€£]?([-−–]?\d[\d ,]*(?:\.\d+)?) ?%?")


def is_drawn_over(page: Page, box: Box, size: float) -> bool:
    """Say whether curves or pictures lie among the text. One behind all of it does not count."""
    drawn = 0.0
    for shape in (*page.curves, *page.pictures):
        width, height = overlap(shape, box)
        behind = width >= box.width - size and height >= box.height - size
        if min(width, height) > 0 and max(width, height) > MARK_SIZE * size and not behind:
            drawn += width * height
    return drawn > DRAWN_SHARE * box.width * box.height


def is_pictured(page: Page, box: Box) -> bool:
    """Say whether a box lies mostly in pictures, other than the background of the whole page."""
    if page.scanned:
        return False
    shares = [shared_area(p, box) for p in page.pictures if p.height < BACKGROUND * page.height]
    return 2 * sum(shares) > area(box)


def has_bars(page: Page, box: Box) -> bool:
    """Say whether bars, lying or standing, take up much of a box."""
    groups: dict[tuple[bool, int, int], list[Box]] = {}
    for fill in page.fills:
        if fill.colour != WHITE:
            bar = Box(fill.x0, fill.y0, fill.x1, fill.y1)
            groups.setdefault((False, round(bar.x0), round(bar.height)), []).append(bar)
            groups.setdefault((True, round(bar.y1), round(bar.width)), []).append(bar)
    for (standing, _, _), bars in groups.items():
        if len(bars) < BARS:
            continue
        lengths = {round(bar.height if standing else bar.width) for bar in bars}
        places = {round(bar.x0 if standing else bar.y0) for bar in bars}
        if min(len(lengths), len(places)) >= max(BARS, UNEQUAL * len(bars)):
            width, height = overlap(around(bars), box)
            if width > box.width / 4 and height > box.height / 4:
                return True
    return False


def is_legend(page: Page, pieces: list[Piece]) -> bool:
    """Say whether most of the pieces follow a swatch or a sample of a line."""
    if len(pieces) > LEGEND_ENTRIES:
        return False
    size, box = pieces[0].size, around(pieces)
    shapes: list[Boxed] = [*page.horizontals, *page.curves]
    shapes += [fill for fill in page.fills if fill.colour != WHITE]
    marks = [
        mark
        for mark in shapes
        if box.y0 <= (mark.y0 + mark.y1) / 2 <= box.y1
        and mark.x1 - mark.x0 < SAMPLE_LENGTH * size
        and mark.y1 - mark.y0 < size
    ]
    # The padding of a shaded cell is painted right up to the text, and a swatch is not.
    low, high = SPACE * size / 2, MARK_SIZE * size / 2
    keyed = sum(
        any(low < p.x0 - m.x1 < high and p.y0 < (m.y0 + m.y1) / 2 < p.y1 for m in marks)
        for p in pieces
    )
    return keyed > LEGEND_SHARE * len(pieces)


def beside_axis(page: Page, box: Box) -> bool:
    """Say whether the nearest text to the left of a box is an axis, so that it is in the plot."""
    for line in page.lines:
        if line.y1 > box.y0 and line.y0 < box.y1:
            left = [phrase for phrase in line.phrases if phrase.x1 < box.x0]
            if left and on_axis(page, Piece(left[-1].words, left[-1])):
                return True
    return False


def on_axis(page: Page, piece: Piece) -> bool:
    """Say whether a number is one of several that fall in even steps, evenly spaced."""
    if not _TICK.fullmatch(piece.text):
        return False
    reach = AXIS_TICKS * TICK_PITCH * piece.size
    first, stop = (
        bisect_left(page.lines, piece.y1 + by, key=lambda line: line.baseline)
        for by in (-reach, reach)
    )
    ticks = [
        (float(re.sub("[ ,]", "", re.sub("[−–]", "-", found[1]))), phrase.y1)
        for line in page.lines[first:stop]
        for phrase in line.phrases
        if min(abs(phrase.x1 - piece.x1), abs(phrase.x0 - piece.x0)) < piece.size / 4
        and (found := _TICK.fullmatch(phrase.text))
    ]
    for start in range(len(ticks) - AXIS_TICKS + 1):
        run = ticks[start : start + AXIS_TICKS]
        if not run[0][1] - 1 <= piece.y1 <= run[-1][1] + 1:
            continue
        steps = [(a - b, low - high) for (a, high), (b, low) in pairwise(run)]
        fall, pitch = steps[0]
        years = fall == 1 and run[0][0] > 1000
        even = all(abs(a - fall) < fall / 100 and abs(b - pitch) < pitch / 10 for a, b in steps)
        if even and not years:
            return True
    return False
