"""Which parts of a page are pictures of text, and their words if OCR is installed."""

from collections.abc import Callable
from dataclasses import replace
from importlib.util import find_spec

from lixtopdf.pdf.content import Content, Raster
from lixtopdf.pdf.words import Known, Word
from lixtopdf.spatial.box import Box, around
from lixtopdf.spatial.frame import Frame

Draw = Callable[[Frame, Box, float], Raster]
"""Draws a box of a frame in grey, with so many pixels a point."""

# Shares of the page: a smaller picture is a logo or an illustration, and a larger one the page.
_LARGE, _WHOLE = 0.1, 0.5
# A picture that lies within this share of the height from the top or bottom is a letterhead.
_BANNER = 0.2
# A stamp or a file number that is added to a scan has no more words.
_STAMP = 10
# So many shapes on a page without words may be letters that were turned into outlines.
_OUTLINES = 60
# Pixels a point: 300 dpi for reading, and enough to tell lines of text from a photograph.
_READING, _GLANCE = 300 / 72, 1.5
# Out of 255: the grain of paper, and the darkest paper.
_GRAIN, _DARKEST_PAPER = 24, 150
# The least share of bare paper in a scan, which may have dark borders, and in a pasted picture.
_BARE_PAGE, _BARE_PICTURE = 0.55, 0.77
# In points: the lowest and highest line of text.
_LINE = (3.0, 22.0)
# A picture among text must have so many lines a slice, in so much of its height, to be read.
_LINES, _LINED = 2, 0.08
# In points: lines are looked for in slices that are too narrow for a little skew to blur them.
_SLICE = 120
# The share of a row of pixels that is detail where rulings cross it, but no text.
_SPARSE = 0.04
# Pixels of detail: those of a few words.
_BLANK = 200


def with_scans_read(content: Content, page: Box, draw: Draw) -> Content:
    """Return the content with the text of its pictures, or with the pictures listed as unread."""
    if content.scanned:
        return content  # it has an OCR layer
    area = content.width * content.height
    words = [word for turn in content.words.values() for word in turn]
    pictured = sum([box.width * box.height for box in content.pictures])
    if _undecodable(content) or (
        len(words) <= _STAMP
        and (
            pictured > (_WHOLE if words else _LARGE / 2) * area
            or (not words and len(content.curves) >= _OUTLINES)
        )
        and _shows_text(draw(Frame(), page, _GLANCE), whole_page=True)
    ):
        if not _installed():
            content.unread = [content.frame.inward(page)]
            return content
        read = _read(draw(Frame(), page, _READING), straighten=True)
        return read if read.words[0] else content
    for box in _bare_pictures(content) if pictured >= _LARGE * area else ():
        if _shows_text(draw(content.frame, box, _GLANCE), whole_page=False):
            if _installed():
                _add(content, _read(draw(content.frame, box, _READING), straighten=False), box)
            else:
                content.unread.append(box)
    return content


def _installed() -> bool:
    return all(find_spec(name) for name in ("cv2", "onnxruntime", "rapidocr"))


def _read(raster: Raster, straighten: bool) -> Content:
    from lixtopdf.pdf.ocr.read import read_picture

    return read_picture(raster, straighten)


def _undecodable(content: Content) -> bool:
    words = content.words[0]
    sample = "".join([word.text for word in words[:: len(words) // 40 + 1]])
    return len(sample) > _STAMP and 2 * sample.count("\ufffd") > len(sample)


def _bare_pictures(content: Content) -> list[Box]:
    """Return the large pictures with no text on them. Strips of one picture count as one."""
    stacks: list[Box] = []
    for box in content.pictures:
        last = stacks[-1] if stacks else None
        if (
            last
            and abs(last.x0 - box.x0) + abs(last.x1 - box.x1) < 1
            and box.y0 <= last.y1 + 1
            and last.y0 <= box.y1 + 1
        ):
            stacks[-1] = around([last, box])
        else:
            stacks.append(box)
    return [
        box
        for box in stacks
        if box.width * box.height >= _LARGE * content.width * content.height
        and box.y1 > _BANNER * content.height
        and box.y0 < (1 - _BANNER) * content.height
        and not any(box.holds((w.x0 + w.x1) / 2, (w.y0 + w.y1) / 2) for w in content.words[0])
    ]


def _shows_text(raster: Raster, whole_page: bool) -> bool:
    """Whether the picture is mostly paper, with its detail in lines. A scan may be askew."""
    import numpy as np

    grey = np.frombuffer(raster.samples, np.uint8).reshape(raster.height, -1).astype(np.int16)
    paper = np.percentile(grey[::4, ::4], 70)
    bare = np.mean(grey[::4, ::4] > paper - 2 * _GRAIN)
    if paper < _DARKEST_PAPER or bare < (_BARE_PAGE if whole_page else _BARE_PICTURE):
        return False
    # Rulings, bars and tints do not change along one of the axes. Letters change along both.
    detail = np.abs(np.diff(np.diff(grey, axis=0), axis=1)) > _GRAIN
    if whole_page:
        return bool(detail.sum() > _BLANK)
    slices = np.array_split(detail, max(round(raster.width / raster.scale / _SLICE), 1), axis=1)
    lines: list[float] = []
    others: list[float] = []
    for part in slices:
        counts = part.sum(axis=1)
        busy = counts > max(np.percentile(counts, 90) / 5, _SPARSE * part.shape[1])
        for rows in np.diff(np.flatnonzero(np.diff(np.r_[False, busy, False])))[::2].tolist():
            height = rows / raster.scale
            (lines if _LINE[0] <= height <= _LINE[1] else others).append(height)
    room = len(slices) * raster.height / raster.scale
    return len(lines) >= _LINES * len(slices) and sum(lines) >= max(_LINED * room, 4 * sum(others))


def _moved(word: Word, dx: float, dy: float) -> Word:
    source = Known([dx + edge for edge in word.source.edges(word)])
    x0, y0, x1, y1 = Frame(x=dx, y=dy).outward(word)
    return replace(word, x0=x0, y0=y0, x1=x1, y1=y1, baseline=word.baseline + dy, source=source)


def _add(content: Content, read: Content, box: Box) -> None:
    x, y = box.x0, box.y0
    for turn, words in read.words.items():
        dx, dy, _, _ = Frame.turned(turn).inward(Box(x, y, x, y))
        content.words.setdefault(turn, []).extend(_moved(word, dx, dy) for word in words)
    content.horizontals += [(y + level, x + x0, x + x1) for level, x0, x1 in read.horizontals]
    content.verticals += [(x + level, y + y0, y + y1) for level, y0, y1 in read.verticals]
    if read.words[0]:
        content.scanned = True
        content.pictures = [
            p for p in content.pictures if not box.holds((p.x0 + p.x1) / 2, (p.y0 + p.y1) / 2)
        ]
