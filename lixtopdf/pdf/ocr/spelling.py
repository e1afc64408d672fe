"""Words from a strip's characters and ink: where the spaces are, and where each word lies."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from lixtopdf.pdf.ocr.picture import INK
from lixtopdf.pdf.ocr.recogniser import Character
from lixtopdf.pdf.ocr.strips import Strip

SQUARE = re.compile("[\u3040-\ud7a3]")
_TALL = re.compile(r"[^\Wacegmnopqrsuvwxyz_]")
# In font sizes: the heights of capitals, of short letters, and of ideographs with their descent.
CAPITAL, _SHORT, _SQUARE_HEIGHT, _SQUARE_DESCENT = 0.71, 0.52, 0.92, 0.1
# In font sizes of white between two letters: always a space, and never one.
_SURELY, _NEVER = 0.62, 0.12
# The least probability for a look-alike to be taken where its neighbours are of its kind.
_PLAUSIBLE = 0.01


@dataclass(slots=True)
class Spelt:
    """A word in pixels of the picture. Its edges are those of its ink."""

    text: str
    edges: list[float]
    confidence: float
    stroke: float
    """The mean width of its strokes."""


@dataclass(slots=True)
class Reading:
    words: list[Spelt]
    baseline: float
    size: float


def spell(strip: Strip, characters: list[Character]) -> Reading:
    text = "".join([character.text for character in characters])
    baseline, size = (
        strip.y + strip.baseline,
        strip.height / (CAPITAL if _TALL.search(text) else _SHORT),
    )
    if SQUARE.search(text):
        size = (len(strip.pixels) - 2) / _SQUARE_HEIGHT
        baseline = strip.y + len(strip.pixels) - 1 - _SQUARE_DESCENT * size
    else:
        for character in characters:
            if "\uff01" <= character.text <= "\uff5e":
                character.text = unicodedata.normalize("NFKC", character.text)
    inked = np.flatnonzero((strip.pixels < INK).any(axis=0))
    breaks = np.flatnonzero(np.diff(inked) > 1)
    gaps = np.c_[inked[breaks] + 1, inked[breaks + 1]]
    seams = _seams(characters, gaps)
    words = []
    start, edges = 0, [float(inked[0])]
    for i, (left, right) in enumerate(seams, 1):
        if _is_space(characters[i - 1], characters[i], (right - left) / size):
            words.append(_word(strip, characters[start:i], [*edges, left]))
            start, edges = i, [right]
        else:
            edges.append((left + right) / 2)
    words.append(_word(strip, characters[start:], [*edges, float(inked[-1] + 1)]))
    return Reading(words, baseline, size)


def _seams(characters: list[Character], gaps: np.ndarray) -> list[tuple[float, float]]:
    """Return the white between each character and the next, which may have no width."""
    xs = np.array([character.x for character in characters])
    seams = [((a + b) / 2, (a + b) / 2) for a, b in pairwise(xs.tolist())]
    for left, right in gaps.tolist() if seams else ():
        i = int(np.searchsorted(xs, (left + right) / 2)) - 1
        if 0 <= i < len(seams) and right - left > seams[i][1] - seams[i][0]:
            seams[i] = (left, right)
    return seams


def _is_space(before: Character, after: Character, gap: float) -> bool:
    if gap < _NEVER:
        return False
    if gap > _SURELY or after.space > 0.5:
        return True
    # The model overlooks spaces more often than it invents them. Narrow signs stand in much white.
    narrow = before.text in "1.,:;il|I'(" or after.text in "1.,:;il|I')"
    if SQUARE.match(before.text) or SQUARE.match(after.text):
        return False
    return gap > (0.42 if narrow else 0.3) and after.space > 0.02 or (not narrow and gap > 0.42)


def _word(strip: Strip, characters: list[Character], edges: list[float]) -> Spelt:
    digits = sum([c.text.isdigit() and not c.other for c in characters])
    letters = sum([c.text.isalpha() and not c.other for c in characters])
    for character in characters:
        if character.other and character.other[1] > _PLAUSIBLE:
            twin, chance = character.other
            if (digits and not letters) if twin.isdigit() else (letters > 1 and not digits):
                character.text, character.confidence = twin, character.confidence + chance
    darkness = 1 - strip.pixels[:, int(edges[0]) : int(edges[-1]) + 1] / 255
    outline = np.hypot(*np.gradient(darkness)).sum() if min(darkness.shape) > 1 else 0
    return Spelt(
        "".join([character.text for character in characters]),
        sorted(strip.x + edge for edge in edges),
        min([character.confidence for character in characters]),
        float(2 * darkness.sum() / max(outline, 1)),
    )
