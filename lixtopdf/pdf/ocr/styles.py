"""Styles for scanned words. Measured sizes scatter, so each is drawn to the common one nearby."""

from math import inf

import numpy as np

from lixtopdf.pdf.ocr.spelling import Reading, Spelt
from lixtopdf.pdf.words import SPACE, Style, Word, interned, word_at

# Measured sizes that differ by less than this share are one size.
_SCATTER = 0.09
# In font sizes: the width of a monospaced character, and the white on each side of a word's ink.
_PITCH, _BEARING, _MONO_BEARING = 0.6, 0.04, 0.07
# The widths of characters in a monospaced font's words scatter by less than this share.
_EVEN = 0.025
# In character widths: the white at a space between the widest letters, made heavier by the scan.
_NO_SPACE = 0.85
# So many words of letters show that a font is monospaced, or so many if another on the page is.
_PROOF, _HINT = 5, 2
# Bold strokes are at least this much heavier than regular ones.
_BOLD = 1.18
# As a power of the font size: the blur of a scan adds as much to a thin stroke as to a thick one.
_STROKE_GROWTH = 0.75


def styled(readings: list[Reading], scale: float) -> list[Word]:
    """Return the words in points, in the order of the readings."""
    if not readings:
        return []
    weights = np.array([sum([len(word.text) for word in r.words]) for r in readings])
    sizes = np.array([reading.size for reading in readings])
    # Signs alone have no height to go by.
    lettered = [any(c.isalnum() for word in r.words for c in word.text) for r in readings]
    measured = np.where(lettered, sizes, np.median(np.repeat(sizes, weights)))
    sizes = _snapped(measured, weights)
    strokes = np.array([_stroke(reading) for reading in readings]) / measured**_STROKE_GROWTH
    regular = np.percentile(np.repeat(strokes, weights), 35)
    groups: dict[float, list[Reading]] = {}
    for reading, size in zip(readings, sizes, strict=True):
        groups.setdefault(size, []).append(reading)
    fewest = _HINT if any(_pitch(group, _PROOF) for group in groups.values()) else _PROOF
    pitches = {size: _pitch(group, fewest) for size, group in groups.items()}
    words = []
    for reading, size, stroke in zip(readings, sizes, strokes, strict=True):
        pitch = pitches[size] or next((p for p in pitches.values() if _fits(reading, p)), 0.0)
        points = round(float(pitch / _PITCH if pitch else size) / scale, 1)
        style = interned(Style("", points, bold=bool(stroke > _BOLD * regular), mono=bool(pitch)))
        bearing = (_MONO_BEARING if pitch else _BEARING) * points
        start = -inf
        for spelt in _closed_up(reading.words, pitch):
            edges = [edge / scale for edge in spelt.edges]
            spare = max((len(spelt.text) * pitch / scale - edges[-1] + edges[0]) / 2, 0)
            margin = min(spare, points / 4) if pitch else bearing
            edges[0], edges[-1] = edges[0] - margin, edges[-1] + margin
            # Where letters overhang a space, it must still be wide enough to count as one.
            edges = [max(edge, start) for edge in edges]
            start = edges[-1] + SPACE * points
            words.append(word_at(spelt.text, edges, reading.baseline / scale, style))
            words[-1].confidence = spelt.confidence
    return words


def _closed_up(words: list[Spelt], pitch: float) -> list[Spelt]:
    """Join monospaced words that have less than a character's white between them, as at a comma."""
    kept = words[:1]
    for word in words[1:]:
        last = kept[-1]
        if word.edges[0] - last.edges[-1] < _NO_SPACE * pitch:
            edges, confidence = last.edges[:-1] + word.edges, min(last.confidence, word.confidence)
            kept[-1] = Spelt(last.text + word.text, edges, confidence, last.stroke)
        else:
            kept.append(word)
    return kept


def _fits(reading: Reading, pitch: float) -> bool:
    """Whether the text is of a monospaced font that was found at a slightly different height."""
    if not pitch or not 0.7 < reading.size * _PITCH / pitch < 1.15:
        return False
    spare = [len(w.text) - (w.edges[-1] - w.edges[0]) / pitch for w in reading.words]
    return all(-0.2 < characters < 0.9 for characters in spare)


def _stroke(reading: Reading) -> float:
    weights = [len(word.text) for word in reading.words]
    return float(np.average([word.stroke for word in reading.words], weights=weights))


def _snapped(sizes: np.ndarray, weights: np.ndarray) -> np.ndarray:
    result = np.zeros_like(sizes)
    while (left := result == 0).any():
        values = np.unique(sizes[left].round())
        support = [weights[left & (np.abs(sizes / v - 1) <= _SCATTER / 2)].sum() for v in values]
        centre = values[int(np.argmax(support))]
        for _ in range(2):
            near = left & (np.abs(sizes - centre) <= max(_SCATTER * centre, 1))
            centre = np.percentile(np.repeat(sizes[near], weights[near]), 50, method="lower")
        result[near] = centre
    return result


def _pitch(readings: list[Reading], fewest: int) -> float:
    """Return the width of a character if all have the same, or else 0."""
    words = {w.text: w for r in readings for w in r.words if len(w.text) >= 4}.values()
    # Digits have one width in most fonts, so words of letters must agree with them.
    lettered = sum([word.text.isalpha() for word in words])
    if lettered < fewest:
        return 0.0
    widths = np.array([(w.edges[-1] - w.edges[0]) / (len(w.text) - 0.2) for w in words])
    letters = widths[[word.text.isalpha() for word in words]]
    pitch = float(np.median(widths))
    scatter = max(np.percentile(np.abs(group / pitch - 1), 70) for group in (widths, letters))
    return pitch if scatter < _EVEN else 0.0
