"""Takes the tints out of a picture, so that all its text is dark on white."""

import cv2
import numpy as np

from lixtopdf.pdf.ocr.picture import CONTRAST, Marks, Pixels, shaped

# In points: wider than any stroke of a letter, so that what is left without them is the ground.
_STROKE = 6.0
# In points: the largest letter that is looked for on a tint.
_LETTER = 30.0
# The least share of a tint that the letters on it leave bare.
_COVERED = 0.55
# The share of the rim of a tint that may be light.
_OPEN_RIM = 0.06
# The tones of the grounds on which light text is set.
_TINTS = ((0, 110), (70, 160), (130, 205))


def on_white(grey: Pixels, scale: float) -> Pixels:
    """Return the picture with all text dark and all grounds white. The scale is pixels a point."""
    stroke = _STROKE * scale
    ground = shaped(cv2.blur(grey, (3, 3)), cv2.MORPH_CLOSE, stroke, stroke)
    result = cv2.divide(grey, np.maximum(ground, 1), scale=255)
    turned = np.zeros_like(grey)
    for low, high in _TINTS:
        solid = _patches(cv2.inRange(grey, np.array(low), np.array(high)), scale)
        if not solid.any():
            continue
        areas = Marks.of(solid)
        for i, (x0, y0, x1, y1) in enumerate(areas.boxes):
            window = np.s_[y0:y1, x0:x1]
            inside = areas.labels[window] == i + 1
            if _bears_light_text(grey[window], inside, low, high):
                tone = float(np.median(grey[window][inside])) + CONTRAST / 2
                light = (grey[window].astype(np.float32) - tone) / (255 - tone)
                result[window][inside] = np.clip(255 * (1 - light), 0, 255)[inside]
                turned[window] |= inside
    if turned.any():
        result[shaped(turned, cv2.MORPH_GRADIENT, 1.4 * scale, 1.4 * scale) > 0] = 255
    return result


def _patches(tinted: Pixels, scale: float) -> Pixels:
    """Return the areas that one tone covers, with the letters that stand in them."""
    stroke, letter = _STROKE * scale, _LETTER * scale

    def filled(mask: Pixels) -> Pixels:
        return _without_holes(shaped(mask, cv2.MORPH_CLOSE, 0.6 * stroke, 0.6 * stroke), letter)

    thick = shaped(tinted, cv2.MORPH_OPEN, 0.7 * scale, 0.7 * scale)
    # A line of heavy dark letters that touches a dark band is mostly paper, and no part of it.
    window = int(letter), int(2 * stroke)
    thick[cv2.blur(tinted, window) < _COVERED * cv2.blur(filled(thick), window)] = 0
    return shaped(filled(thick), cv2.MORPH_OPEN, 1.5 * stroke, 1.2 * stroke)


def _without_holes(mask: Pixels, largest: float) -> Pixels:
    contours, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    for contour in contours:
        is_hole = cv2.contourArea(contour, oriented=True) > 0
        if is_hole and max(cv2.boundingRect(contour)[2:]) < largest:
            cv2.fillPoly(mask, [contour], (255,))
    return mask


def _bears_light_text(grey: Pixels, inside: Pixels, low: int, high: int) -> bool:
    core = shaped(np.pad(inside, 2).astype(np.uint8), cv2.MORPH_ERODE, 5, 5)[2:-2, 2:-2] > 0
    tones = grey[core]
    tone = np.median(tones)
    lighter, darker = np.mean(tones > tone + CONTRAST), np.mean(tones < tone - CONTRAST)
    # Heavy black letters also make a solid patch, but the white between them reaches its rim.
    closed = np.mean(grey[inside & ~core] > (tone + 255) / 2) < _OPEN_RIM
    return bool(low <= tone <= high and lighter > darker and closed)
