"""The angle by which a scanned page lies askew or on its side."""

import cv2
import numpy as np

from lixtopdf.pdf.ocr.picture import INK, Marks, Pixels, shaped

# In points: marks of these sizes are letters.
_SMALLEST, _LARGEST = 2.5, 20.0
# Fewer letters show no angle.
_ENOUGH = 20
# As a ratio: so many fewer groups form when letters are joined downwards on a turned page.
_CLEARLY = 1.3
# In degrees: the most skew that is looked for, and the steps of a coarse and a fine search.
_MOST_SKEW, _COARSE, _FINE = 6.0, 0.25, 0.025


def angle_of(picture: Pixels, scale: float) -> float:
    """Return the clockwise angle of the lines in degrees, which may be 180 too few."""
    marks = Marks.of(picture < INK)
    if not _runs_down(marks, scale):
        return _skew_of(marks, scale)
    return 90 + _skew_of(Marks.of(np.ascontiguousarray(np.rot90(picture)) < INK), scale)


def _skew_of(marks: Marks, scale: float) -> float:
    """Return the clockwise angle in degrees at which the feet of the letters line up best."""
    x0, y0, x1, y1 = marks.boxes.T
    letters = _are_letters(y1 - y0, scale)
    x, y = (x0 + x1)[letters] / 2, y1[letters]
    if len(x) < _ENOUGH:
        return 0.0

    def sharpness(angle: float) -> float:
        feet = y - x * np.tan(np.radians(angle))
        counts = np.bincount(((feet - feet.min()) * 4).astype(np.int64))
        return float((np.convolve(counts, np.hanning(4 * scale)) ** 2).sum())

    best = max(np.arange(-_MOST_SKEW, _MOST_SKEW + _COARSE, _COARSE), key=sharpness)
    return round(float(max(best + np.arange(-_COARSE, _COARSE, _FINE), key=sharpness)), 3)


def _runs_down(marks: Marks, scale: float) -> bool:
    """Whether letters have their nearest neighbours above and below them, as on a turned page."""
    sizes = (marks.boxes[:, 2:] - marks.boxes[:, :2]).max(axis=1)
    letters = np.r_[False, _are_letters(sizes, scale)]
    mask = letters[marks.labels].astype(np.uint8)
    reach = 0.4 * np.median(sizes[letters[1:]]) if letters.any() else 1
    across, down = (
        cv2.connectedComponents(shaped(mask, cv2.MORPH_DILATE, *shape))[0]
        for shape in ((reach, 1), (1, reach))
    )
    return bool(_CLEARLY * down < across)


def _are_letters(sizes: Pixels, scale: float) -> Pixels:
    return (sizes > _SMALLEST * scale) & (sizes < _LARGEST * scale)
