"""Finds the rulings in an upright picture, and erases them."""

import cv2
import numpy as np

from lixtopdf.pdf.ocr.picture import CONTRAST, INK, Marks, Pixels, shaped

# Out of 255: what is darker may be a faint ruling.
_FAINT = 225
# In points: longer than any straight stroke of body text.
_RULING = 22.0
# In points: the height of the lowest row of a table.
_SHORT_RULING = 7.0
# In points: a stroke that meets a ruling at one end only, and is shorter, is an underlined letter.
_HANGING = 14.0
# In points: thicker strokes are those of large letters, unless they are also very long.
_HAIRLINE, _THICKEST, _VERY_LONG = 1.7, 3.6, 60.0
# The share of its length at which letters cross a line that strikes them, or stand on their feet.
_STRUCK, _STEMS = 0.15, 0.33


def lift_rulings(picture: Pixels, scale: float) -> tuple[Pixels, Pixels]:
    """Erase the rulings from an upright picture, and return the horizontal and vertical boxes."""
    faint = (picture < _FAINT).astype(np.uint8)
    across = _rulings(shaped(faint, cv2.MORPH_OPEN, _RULING * scale, 1), picture, scale)
    ruled = _painted(across, picture.shape, 2)
    posts = shaped(faint, cv2.MORPH_OPEN, 1, _SHORT_RULING * scale)
    # The rulings that a post meets are no letters which cross it.
    unruled = np.where(ruled, np.uint8(255), picture)
    down = _rulings(posts.T, unruled.T, scale)[:, [1, 0, 3, 2]]
    x, top, bottom = (down[:, 0] + down[:, 2]) // 2, down[:, 1], down[:, 3] - 1
    joined_ends = ruled[top, x].astype(int) + ruled[bottom, x]
    down = down[bottom - top >= scale * np.array([_RULING, _HANGING, 0])[joined_ends]]
    level = _painted(across, picture.shape, 1)
    upright = _painted(down, picture.shape, 1)
    # The strokes of letters that cross a ruling are given back.
    ink = ((picture < INK) & ~level & ~upright).astype(np.uint8)
    crossing = level & shaped(ink, cv2.MORPH_CLOSE, 1, 1.8 * scale).astype(bool)
    crossing |= upright & shaped(ink, cv2.MORPH_CLOSE, 1.4 * scale, 1).astype(bool)
    picture[(level | upright) & ~crossing] = 255
    return across, down


def _rulings(mask: Pixels, picture: Pixels, scale: float) -> Pixels:
    """Return the boxes of the thin horizontal runs in a mask, in pieces that follow any bend."""
    marks = Marks.of(np.ascontiguousarray(mask))
    boxes = []
    for i, (x0, y0, x1, y1) in enumerate(marks.boxes.tolist()):
        length = x1 - x0
        thickest = _THICKEST if length > _VERY_LONG * scale else _HAIRLINE
        if marks.areas[i] > thickest * scale * length or _is_text(picture, x0, y0, x1, y1):
            continue
        for start in range(x0, x1, step := -(-length // -(-length // int(_VERY_LONG * scale)))):
            end = min(start + step, x1)
            rows = np.flatnonzero((marks.labels[y0:y1, start:end] == i + 1).mean(axis=1) > 0.3)
            if len(rows):
                boxes.append((start, y0 + rows[0], end, y0 + rows[-1] + 1))
    return np.array(boxes, np.int64).reshape(-1, 4)


def _is_text(picture: Pixels, x0: int, y0: int, x1: int, y1: int) -> bool:
    """Whether a run is a line through letters, or the uneven feet of letters that touch."""
    rows = [picture[y, x0:x1] for y in (y0 - 3, y1 + 2) if 0 <= y < len(picture)]
    crossed = [float(np.mean(row < _FAINT)) for row in rows] or [0.0]
    if min(crossed) > _STRUCK:
        return True
    return bool(max(crossed) > _STEMS and picture[y0:y1, x0:x1].min(axis=0).std() > CONTRAST / 3)


def _painted(boxes: Pixels, shape: tuple[int, ...], margin: int) -> Pixels:
    mask = np.zeros(shape, bool)
    for x0, y0, x1, y1 in boxes.tolist():
        mask[max(y0 - margin, 0) : y1 + margin, max(x0 - margin, 0) : x1 + margin] = True
    return mask
