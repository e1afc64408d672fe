"""Strips of text: the marks that stand side by side, each cut out by itself."""

from dataclasses import dataclass

import cv2
import numpy as np

from lixtopdf.pdf.ocr.picture import INK, Marks, Pixels

# In square points: a smaller mark is dust. A full stop in small print is twice this.
_DUST = 0.16
# In points: a taller mark is a drawing, and a lower one is not a letter in any legible size.
_TALLEST, _LOWEST = 60.0, 2.2
# In heights of a letter: marks that are nearer than this are read together.
_REACH = 1.3
# In pixels: how much larger a mark is than its letter.
BLUR = 0.8
# In heights of a letter: a longer dash is as wide as the font size.
_EM_DASH = 1.15
# A row of so many dots is a leader.
_LEADER = 5
# Among more stray specks than this, two that look like a colon are chance.
_MOST_SPECKS = 300


@dataclass(frozen=True, slots=True)
class Strip:
    x: int
    y: int
    pixels: Pixels
    """Its own marks, on white."""
    marks: Pixels
    """Their boxes, from its top left corner."""
    height: float
    """That of its capitals and digits or, if it has none, of its letters."""
    baseline: float


@dataclass(frozen=True, slots=True)
class Sign:
    """A dash, a colon or a leader that stands alone. A recogniser makes nothing of these."""

    text: str
    x0: int
    x1: int
    baseline: float


def strips_of(
    picture: Pixels, verticals: Pixels, scale: float
) -> tuple[list[Strip], list[Sign], float]:
    """Return the strips and signs of an upright picture, and the usual height of a letter."""
    marks = Marks.of(picture < INK)
    x0, y0, x1, y1 = marks.boxes.T
    height, width = y1 - y0, x1 - x0
    real = (marks.areas >= _DUST * scale**2) & (height <= _TALLEST * scale)
    tall = real & (height >= _LOWEST * scale)
    if not tall.any():
        return [], [], 0.0
    usual = float(np.percentile(height[tall], 65))
    letters = tall & (height >= 0.42 * usual) & (width < 25 * height)
    small = real & ~letters
    signs, dotted = _leaders(marks.boxes, small, usual)
    small &= ~dotted
    owner = _owners(marks, letters, small, verticals, usual)
    strips = [_strip(picture, marks, group) for group in _groups(owner)]
    return strips, signs + _signs(marks.boxes[small & (owner == 0)], usual), usual


def _owners(
    marks: Marks, letters: Pixels, small: Pixels, verticals: Pixels, usual: float
) -> Pixels:
    """Return for each mark the number of its strip, or 0."""
    boxes = marks.boxes
    x, y = (boxes[:, 0] + boxes[:, 2]) // 2, (boxes[:, 1] + boxes[:, 3]) // 2
    bands = np.zeros(marks.labels.shape, np.uint8)
    for x0, y0, x1, y1 in boxes[letters].tolist():
        size = y1 - y0
        reach = int(_REACH / 2 * max(min(size, 2.5 * usual), min(usual, 1.4 * size)))
        # A tall mark, such as a bracket or a logo, must not tie two lines together.
        half = max(int(min(size, 1.5 * usual) * 0.22), 1)
        bands[
            (y0 + y1) // 2 - half : (y0 + y1) // 2 + half + 1, max(x0 - reach, 0) : x1 + reach
        ] = 1
    for x0, y0, x1, y1 in boxes[small & (boxes[:, 2] - boxes[:, 0] > 0.3 * usual)].tolist():
        row, reach = (y0 + y1) // 2, int(_REACH / 2 * usual)
        bands[row, max(x0 - reach, 0) : x1 + reach] = 1  # a dash carries a strip on
    _, labels = cv2.connectedComponents(bands, connectivity=4)
    lettered = np.zeros(labels.max() + 1, bool)
    lettered[labels[y[letters], x[letters]]] = True
    # Dots, commas and accents go with the nearest band above or below them, and carry it on.
    rows = np.where(letters, y, -1)
    for aside in (0, -int(0.45 * usual)):
        for step in sorted(range(-int(0.7 * usual), int(0.75 * usual) + 1), key=abs):
            row = np.clip(y + step, 0, len(bands) - 1)
            near = lettered[labels[row, np.maximum(x + aside, 0)]]
            rows = np.where(small & (rows < 0) & near, row, rows)
    for column, row in zip(x[small & (rows >= 0)], rows[small & (rows >= 0)], strict=True):
        bands[row, max(column - int(usual), 0) : column + int(usual)] = 1
    for x0, y0, x1, y1 in verticals.tolist():
        bands[y0:y1, (x0 + x1) // 2] = 0
    _, labels = cv2.connectedComponents(bands, connectivity=4)
    owner = np.where(rows >= 0, np.maximum(labels[rows, x], labels[rows, boxes[:, 0]]), 0)
    owner[~np.isin(owner, owner[letters])] = 0
    return _without_satellites(owner, boxes) if owner.any() else owner


def _without_satellites(owner: Pixels, boxes: Pixels) -> Pixels:
    """Give a strip that lies within a larger one, as a comma or a superscript may, to that one."""
    groups = _groups(owner)
    outer = np.array([[*boxes[g, :2].min(axis=0), *boxes[g, 2:].max(axis=0)] for g in groups])
    heights = outer[:, 3] - outer[:, 1]
    typical = np.array([np.percentile(boxes[g, 3] - boxes[g, 1], 75) for g in groups])
    for group, (x0, y0, x1, y1), height in zip(groups, outer, heights, strict=True):
        overlap = np.minimum(outer[:, 3], y1) - np.maximum(outer[:, 1], y0)
        apart = np.maximum(outer[:, 0] - x1, x0 - outer[:, 2])
        hosts = (overlap > 0.3 * height) & (apart < 0.9 * typical) & (0.72 * typical > height)
        hosts &= (heights < 2 * typical) & (x1 - x0 < 2.5 * typical)
        if hosts.any():
            owner[group] = owner[groups[int(np.argmax(np.where(hosts, overlap, -1)))][0]]
    return owner


def _groups(owner: Pixels) -> list[Pixels]:
    order = np.argsort(owner, kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(owner[order])) + 1)
    return [group for group in groups if len(group) and owner[group[0]]]


def _strip(picture: Pixels, marks: Marks, group: Pixels) -> Strip:
    boxes = marks.boxes[group]
    x0, y0 = np.maximum(boxes[:, :2].min(axis=0) - 1, 0)
    x1, y1 = boxes[:, 2:].max(axis=0) + 1
    own = np.isin(marks.labels[y0:y1, x0:x1], group + 1).astype(np.uint8)
    halo = cv2.dilate(own, np.ones((5, 5), np.uint8))
    pixels = np.where(halo, picture[y0:y1, x0:x1], np.uint8(255))
    boxes = boxes[np.argsort(boxes[:, 0])] - [x0, y0, x0, y0]
    heights = boxes[:, 3] - boxes[:, 1]
    letters = boxes[heights >= 0.55 * np.percentile(heights, 90)]
    baseline = float(np.percentile(letters[:, 3], 35, method="lower"))
    standing = letters[np.abs(letters[:, 3] - baseline) <= 0.1 * heights.max() + 1]
    rises = baseline - standing[:, 1]
    height = float(np.median(rises[rises >= 0.85 * rises.max()]))
    return Strip(int(x0), int(y0), pixels, boxes, max(height - BLUR, 1.0), baseline)


def _leaders(boxes: Pixels, small: Pixels, usual: float) -> tuple[list[Sign], Pixels]:
    """Return the rows of evenly spaced dots, and which of the marks are in them."""
    x0, _, x1, y1 = boxes.T
    dots = np.flatnonzero(small & (x1 - x0 < 0.4 * usual))
    dots = dots[np.argsort(y1[dots])]
    leaders, used = [], np.zeros(len(boxes), bool)
    for row in np.split(dots, np.flatnonzero(np.diff(y1[dots]) > 1) + 1):
        row = row[np.argsort(x0[row])]
        breaks = (np.diff(x0[row]) > 1.3 * usual) | (np.abs(np.diff(y1[row])) > 2)
        for run in np.split(row, np.flatnonzero(breaks) + 1):
            if len(run) >= _LEADER and np.percentile(np.abs(np.diff(x0[run], 2)), 75) <= 2:
                leaders.append(Sign("." * len(run), x0[run[0]], x1[run[-1]], y1[run[0]]))
                used[run] = True
    return leaders, used


def _signs(boxes: Pixels, usual: float) -> list[Sign]:
    signs = []
    for x0, y0, x1, y1 in boxes.tolist():
        if max(1.7 * (y1 - y0), 0.25 * usual) <= x1 - x0 < 1.7 * usual and y1 - y0 > 1:
            signs.append(
                Sign("—" if x1 - x0 > _EM_DASH * usual else "-", x0, x1, y1 + 0.33 * usual)
            )
    for x0, _, x1, y1 in boxes.tolist() if len(boxes) < _MOST_SPECKS else ():
        rise = y1 - boxes[:, 3]
        twins = (np.abs(boxes[:, 0] - x0) <= 1) & (np.abs(boxes[:, 2] - x1) <= 1)
        if (twins & (rise > 0.4 * usual) & (rise < 0.8 * usual)).any() and x1 - x0 < 0.4 * usual:
            signs.append(Sign(":", x0, x1, y1))
    return signs
