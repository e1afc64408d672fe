"""From a picture of a page to dark marks on white: tints removed, skew found, rulings lifted."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]

# Out of 255, on paper made white: what is darker is ink, or may be a faint ruling.
INK = 180
_FAINT = 225
# In points: wider than any stroke of a letter, so that what is left without them is the ground.
_STROKE = 6.0
# In points: the largest letter that is looked for on a tint.
_LETTER = 30.0
# The share of the rim of a tint that may be light.
_OPEN_RIM = 0.06
# The tones of the grounds on which light text is set.
_TINTS = ((0, 110), (70, 160), (130, 205))
# Out of 255: text differs from its ground by at least this.
_CONTRAST = 45
# In points: longer than any straight stroke of body text.
_RULING = 22.0
# In points: the height of the lowest row of a table.
_SHORT_RULING = 7.0
# In points: thicker strokes are those of large letters, unless they are also very long.
_HAIRLINE, _THICKEST, _VERY_LONG = 1.7, 3.6, 60.0
# The share of its length at which letters cross a line that strikes them, or stand on their feet.
_STRUCK, _STEMS = 0.15, 0.33
# In degrees: the most skew that is looked for, and the steps of a coarse and a fine search.
_MOST_SKEW, _COARSE, _FINE = 6.0, 0.25, 0.025


@dataclass(frozen=True, slots=True)
class Marks:
    """Connected blots of ink."""

    labels: Pixels
    """For each pixel, 0 or the index of its blot plus 1."""
    boxes: Pixels
    """The x0, y0, x1 and y1 of each."""
    areas: Pixels

    @classmethod
    def of(cls, mask: Pixels) -> "Marks":
        _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
        boxes = stats[1:, :4].astype(np.int64)
        boxes[:, 2:] += boxes[:, :2]
        return cls(labels, boxes, stats[1:, 4])


def _shaped(mask: Pixels, operation: int, width: float, height: float) -> Pixels:
    kernel = np.ones((int(height) | 1, int(width) | 1), np.uint8)
    return cv2.morphologyEx(mask, operation, kernel)


def on_white(grey: Pixels, scale: float) -> Pixels:
    """Return the picture with all text dark and all grounds white. The scale is pixels a point."""
    stroke = _STROKE * scale
    ground = _shaped(cv2.blur(grey, (3, 3)), cv2.MORPH_CLOSE, stroke, stroke)
    result = cv2.divide(grey, np.maximum(ground, 1), scale=255)
    turned = np.zeros_like(grey)
    for low, high in _TINTS:
        tinted = cv2.inRange(grey, np.array(low), np.array(high))
        solid = _shaped(tinted, cv2.MORPH_OPEN, 0.7 * scale, 0.7 * scale)
        solid = _shaped(solid, cv2.MORPH_CLOSE, stroke * 0.6, stroke * 0.6)
        solid = _without_holes(solid, _LETTER * scale)
        solid = _shaped(solid, cv2.MORPH_OPEN, 1.5 * stroke, 1.2 * stroke)
        if not solid.any():
            continue
        areas = Marks.of(solid)
        for i, (x0, y0, x1, y1) in enumerate(areas.boxes):
            window = np.s_[y0:y1, x0:x1]
            inside = areas.labels[window] == i + 1
            if _bears_light_text(grey[window], inside, low, high):
                tone = float(np.median(grey[window][inside])) + _CONTRAST / 2
                light = (grey[window].astype(np.float32) - tone) / (255 - tone)
                result[window][inside] = np.clip(255 * (1 - light), 0, 255)[inside]
                turned[window] |= inside
    if turned.any():
        result[_shaped(turned, cv2.MORPH_GRADIENT, 1.4 * scale, 1.4 * scale) > 0] = 255
    return result


def _without_holes(mask: Pixels, largest: float) -> Pixels:
    contours, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    for contour in contours:
        is_hole = cv2.contourArea(contour, oriented=True) > 0
        if is_hole and max(cv2.boundingRect(contour)[2:]) < largest:
            cv2.fillPoly(mask, [contour], (255,))
    return mask


def _bears_light_text(grey: Pixels, inside: Pixels, low: int, high: int) -> bool:
    core = _shaped(np.pad(inside, 2).astype(np.uint8), cv2.MORPH_ERODE, 5, 5)[2:-2, 2:-2] > 0
    tones = grey[core]
    tone = np.median(tones)
    lighter, darker = np.mean(tones > tone + _CONTRAST), np.mean(tones < tone - _CONTRAST)
    # Heavy black letters also make a solid patch, but the white between them reaches its rim.
    closed = np.mean(grey[inside & ~core] > (tone + 255) / 2) < _OPEN_RIM
    return bool(low <= tone <= high and lighter > darker and closed)


def skew_of(marks: Marks, scale: float) -> float:
    """Return the clockwise angle in degrees at which the feet of the letters line up best."""
    x0, y0, x1, y1 = marks.boxes.T
    letters = (y1 - y0 > 2.5 * scale) & (y1 - y0 < 20 * scale)
    x, y = (x0 + x1)[letters] / 2, y1[letters]
    if len(x) < 20:
        return 0.0

    def sharpness(angle: float) -> float:
        feet = y - x * np.tan(np.radians(angle))
        counts = np.bincount(((feet - feet.min()) * 4).astype(np.int64))
        return float((np.convolve(counts, np.hanning(4 * scale)) ** 2).sum())

    best = max(np.arange(-_MOST_SKEW, _MOST_SKEW + _COARSE, _COARSE), key=sharpness)
    return round(float(max(best + np.arange(-_COARSE, _COARSE, _FINE), key=sharpness)), 3)


def runs_down(marks: Marks, scale: float) -> bool:
    """Whether letters have their nearest neighbours above and below them, as on a turned page."""
    sizes = (marks.boxes[:, 2:] - marks.boxes[:, :2]).max(axis=1)
    letters = np.r_[False, (sizes > 2.5 * scale) & (sizes < 20 * scale)]
    mask = letters[marks.labels].astype(np.uint8)
    reach = 0.4 * np.median(sizes[letters[1:]]) if letters.any() else 1
    across, down = (
        cv2.connectedComponents(_shaped(mask, cv2.MORPH_DILATE, *shape))[0]
        for shape in ((reach, 1), (1, reach))
    )
    return bool(1.3 * down < across)


def lift_rulings(picture: Pixels, scale: float) -> tuple[Pixels, Pixels]:
    """Erase the rulings from an upright picture, and return the horizontal and vertical boxes."""
    faint = (picture < _FAINT).astype(np.uint8)
    across = _rulings(_shaped(faint, cv2.MORPH_OPEN, _RULING * scale, 1), picture, scale)
    ruled = _painted(across, picture.shape, 2)
    posts = _shaped(faint, cv2.MORPH_OPEN, 1, _SHORT_RULING * scale)
    down = _rulings(posts.T, picture.T, scale)[:, [1, 0, 3, 2]]
    x, top, bottom = (down[:, 0] + down[:, 2]) // 2, down[:, 1], down[:, 3] - 1
    down = down[(bottom - top >= _RULING * scale) | (ruled[top, x] & ruled[bottom, x])]
    level = _painted(across, picture.shape, 1)
    upright = _painted(down, picture.shape, 1)
    # The strokes of letters that cross a ruling are given back.
    ink = ((picture < INK) & ~level & ~upright).astype(np.uint8)
    crossing = level & _shaped(ink, cv2.MORPH_CLOSE, 1, 1.8 * scale).astype(bool)
    crossing |= upright & _shaped(ink, cv2.MORPH_CLOSE, 1.4 * scale, 1).astype(bool)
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
    return bool(max(crossed) > _STEMS and picture[y0:y1, x0:x1].min(axis=0).std() > _CONTRAST / 3)


def _painted(boxes: Pixels, shape: tuple[int, ...], margin: int) -> Pixels:
    mask = np.zeros(shape, bool)
    for x0, y0, x1, y1 in boxes.tolist():
        mask[max(y0 - margin, 0) : y1 + margin, max(x0 - margin, 0) : x1 + margin] = True
    return mask
