"""The table in a frame of rules, without the title and notes that the frame also holds."""

from bisect import bisect_left
from itertools import pairwise

from lixtopdf.spatial.box import Box
from lixtopdf.understand.tables.lanes import is_prose
from lixtopdf.understand.tables.pieces import Strip, inside
from lixtopdf.understand.tables.rules import TOUCH, Frame
from lixtopdf.understand.vocabulary import NOTE, caption_kind

USED_BANDS = 0.5  # of the bands between rules: with text in fewer, the rules are a chart's
LONG_RULE = 0.6  # of the text's width: the least for the longest rule of a table
TITLE_WORDS = 10  # in a band across the whole frame: more make a title or a note
LABELLED = 0.7  # of a frame's lines: the share that labels outside it must stand level with
LABEL_REACH = 0.5  # of the frame's width: how far to its left they may end


def framed_strips(frame: Frame, free: list[Strip]) -> list[Strip]:
    """Return the strips of the table, or none if the frame has no inner rules that part text."""
    strips = inside(free, frame.box)
    if len(strips) < 2:
        return []
    left, right = min(s.x0 for s in strips), max(s.x1 for s in strips)
    posts = frame.mesh.down.between(left + TOUCH, right - TOUCH)
    bands = [strips[:1]]
    for above, below in pairwise(strips):
        if frame.mesh.across.between(above.middle, below.middle):
            bands.append([])
        bands[-1].append(below)
    parted = [any(p.start < s.middle < p.end for s in band for p in posts) for band in bands]
    if not any(parted):
        return []
    first, last = parted.index(True), len(parted) - 1 - parted[::-1].index(True)
    while first > 0 and not _is_aside(bands[first - 1]):
        first -= 1
    while last + 1 < len(bands) and not _is_aside(bands[last + 1]):
        last += 1
    kept = [strip for band in bands[first : last + 1] for strip in band]
    top, bottom = min(post.start for post in posts), max(post.end for post in posts)
    while len(kept) > 1 and kept[0].middle < top and _is_aside(kept[:1]):
        del kept[0]
    while len(kept) > 1 and kept[-1].middle > bottom and _is_aside(kept[-1:]):
        del kept[-1]
    return kept


def is_grid(frame: Frame, strips: list[Strip]) -> bool:
    """Tell a table's rules from a diagram's boxes, and from a chart's, which hold little text."""
    size = strips[0].size
    across, down = frame.mesh
    left, right = min(strip.x0 for strip in strips), max(strip.x1 for strip in strips)
    if max(rule.end - rule.start for rule in across.all) < LONG_RULE * (right - left):
        return False
    xs = sorted({(piece.x0 + piece.x1) / 2 for strip in strips for piece in strip.pieces})
    ys = sorted(strip.middle for strip in strips)
    for rules, middles in ((across, ys), (down, xs)):
        bands = [(a.at, b.at) for a, b in pairwise(rules.all) if b.at - a.at > size / 2]
        used = sum(bisect_left(middles, low) < bisect_left(middles, high) for low, high in bands)
        if used < USED_BANDS * len(bands):
            return False
    return True


def with_labels(strips: list[Strip], frame: Frame, free: list[Strip]) -> list[Strip]:
    """Add the column of labels that stands outside a frame of numbers."""
    box = frame.box
    if 2 * sum(strip.pieces[0].value for strip in strips) <= len(strips):
        return strips
    beside = inside(free, Box(0, strips[0].y0, box.x0, strips[-1].y1))
    rows = {round(strip.y1) for strip in strips}
    labels = [s for s in beside if len(s.pieces) == 1 and round(s.y1) in rows]
    if len(labels) < LABELLED * max(len(strips), len(beside)):
        return strips
    if 2 * sum(is_prose(s.pieces[0]) for s in labels) > len(labels):
        return strips
    if box.x0 - max(s.x1 for s in labels) > LABEL_REACH * box.width:
        return strips
    return inside(free, Box(min(s.x0 for s in labels), strips[0].y0, box.x1, strips[-1].y1))


def _is_aside(band: list[Strip]) -> bool:
    text = " ".join(piece.text for piece in band[0].pieces)
    if caption_kind(text) or NOTE.match(text):
        return True
    if 2 * sum(len(strip.pieces) > 1 for strip in band) > len(band):
        return False
    return sum(len(piece.words) for strip in band for piece in strip.pieces) > TITLE_WORDS
