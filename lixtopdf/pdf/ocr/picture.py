"""Grey pictures, and the marks of ink in them."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]

# Out of 255, on paper made white: what is darker is ink.
INK = 180
# Out of 255: text differs from its ground by at least this.
CONTRAST = 45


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


def shaped(mask: Pixels, operation: int, width: float, height: float) -> Pixels:
    """Apply one of OpenCV's morphological operations with a rectangle of this size in pixels."""
    kernel = np.ones((int(height) | 1, int(width) | 1), np.uint8)
    return cv2.morphologyEx(mask, operation, kernel)
