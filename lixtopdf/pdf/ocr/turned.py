"""Lines of text that run up or down an upright picture, as the headings of narrow columns do."""

from dataclasses import replace

import cv2
import numpy as np

from lixtopdf.pdf.ocr.picture import INK, Marks, Pixels, shaped
from lixtopdf.pdf.ocr.recogniser import mean_confidence, recognise
from lixtopdf.pdf.ocr.spelling import Reading, spell
from lixtopdf.pdf.ocr.strips import strips_of
from lixtopdf.spatial.box import Box
from lixtopdf.spatial.frame import Frame

# In points: the letters of a word are nearer to each other than any two lines of text are.
_LETTER_GAP = 1.4
# In points: the least and the greatest height of a turned line's letters.
_SMALLEST, _LARGEST = 3.0, 20.0
# In such heights: the shortest word that shows a turned line, and the widest space in the line.
_WORD, _SPACE = 2.0, 1.0
# A column of figures reads as a turned line too, but with fewer kinds of letters or less surely.
_LETTERS, _SURE = 3, 0.85


def lift_turned(picture: Pixels, horizontals: Pixels, scale: float) -> dict[int, list[Reading]]:
    """Erase the turned lines, and return them by their turn, each in the frame of that turn."""
    found: dict[int, list[Reading]] = {}
    for box in _lines(picture, horizontals, scale):
        window = picture[int(box.y0) : int(box.y1), int(box.x0) : int(box.x1)]
        tries = [(turn, *_read(window, box, turn, scale)) for turn in (90, 270)]
        turn, confidence, readings = max(tries, key=lambda one: one[1])
        letters = {c for r in readings for word in r.words for c in word.text if c.isalpha()}
        if confidence >= _SURE and len(letters) >= _LETTERS:
            found.setdefault(turn, []).extend(readings)
            window[:] = 255
    return found


def _lines(picture: Pixels, horizontals: Pixels, scale: float) -> list[Box]:
    """Return the boxes of the lines around the words that run down."""
    ink = (picture < INK).astype(np.uint8)
    marks, joined = Marks.of(ink), Marks.of(shaped(ink, cv2.MORPH_CLOSE, 1, _LETTER_GAP * scale))
    owners = np.zeros(len(marks.boxes) + 1, np.int64)
    owners[marks.labels[ink > 0]] = joined.labels[ink > 0]
    counts = np.bincount(owners, minlength=len(joined.boxes) + 1)[1:]
    chains = joined.boxes[np.argsort(joined.boxes[:, 1])]
    lines = []
    for x0, y0, x1, y1 in joined.boxes[counts >= _LETTERS].tolist():
        height = x1 - x0
        if not _SMALLEST <= height / scale <= _LARGEST or y1 - y0 < _WORD * height:
            continue
        own = chains[(chains[:, 0] < x1) & (chains[:, 2] > x0)]
        walls = np.sort(horizontals[(horizontals[:, 0] < x1) & (horizontals[:, 2] > x0), 1])
        ends = own[1:, 1] - np.maximum.accumulate(own[:-1, 3]) > _SPACE * height
        ends |= np.diff(np.searchsorted(walls, (own[:, 1] + own[:, 3]) / 2)) > 0
        run = next(run for run in np.split(own, np.flatnonzero(ends) + 1) if y0 <= run[-1, 1])
        line = Box(*run[:, :2].min(axis=0).tolist(), *run[:, 2:].max(axis=0).tolist())
        if line.width < 2 * height:
            lines.append(line)
    return sorted(set(lines), key=lambda line: (-line.height, line))


def _read(window: Pixels, box: Box, turn: int, scale: float) -> tuple[float, list[Reading]]:
    """Return how surely a window reads when it is turned upright, and what it says."""
    x, y, _, _ = Frame.turned(turn).inward(box)
    upright = np.pad(np.rot90(window, turn // 90), 1, constant_values=255)
    strips, _, _ = strips_of(upright, np.empty((0, 4), np.int64), scale)
    strips = [replace(strip, x=strip.x + int(x) - 1, y=strip.y + int(y) - 1) for strip in strips]
    read = [(strip, characters) for strip in strips if (characters := recognise(strip))]
    confidence = mean_confidence([c for _, characters in read for c in characters])
    return confidence, [spell(strip, characters) for strip, characters in read]
