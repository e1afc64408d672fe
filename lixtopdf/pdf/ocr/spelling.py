"""Words from a strip's characters and ink: where the spaces are, and where each word lies."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise
from string import ascii_uppercase, digits

import numpy as np

from lixtopdf.pdf.ocr.picture import INK
from lixtopdf.pdf.ocr.recogniser import Character
from lixtopdf.pdf.ocr.strips import BLUR, Strip
from lixtopdf.pdf.words import DESCENT

_SQUARE = re.compile("[\u3040-\ud7a3]")
_TALL = re.compile(r"[^\Wacegmnopqrsuvwxyz_]")
_RUN_TOGETHER = re.compile("(?<!Mc)(?<=[a-z])[A-Z]")
# In font sizes: the heights of capitals, of short letters, and of ideographs with their descent.
CAPITAL, _SHORT, _SQUARE_HEIGHT, _SQUARE_DESCENT = 0.71, 0.52, 0.92, 0.1
# The characters that are as high as a capital, the surest first: some fonts have low digits.
_GAUGES = (ascii_uppercase + "bdhk", digits)
# In font sizes of white between two letters: always a space, and never one.
_SURELY, _NEVER = 0.62, 0.12
# In font sizes: the least usual gap, and the extra white beside a narrow sign.
_TIGHT, _SIDE = 0.04, 0.12
# In font sizes beyond the usual gap: a space if the model gives a hint of one, and if it does not.
_HINTED, _UNHINTED = 0.12, 0.24
_HINT, _STRONG_HINT = 0.02, 0.1
# The confidence in what the model cannot be trusted with.
_GUESS = 0.7
# The least probability for a look-alike to be taken where its neighbours are of its kind.
_PLAUSIBLE = 0.03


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
    baseline, size = strip.y + strip.baseline, _size(strip, characters)
    square = len(_SQUARE.findall(text)) > len(text) / 6
    if square:
        size = (len(strip.pixels) - 2) / _SQUARE_HEIGHT
        baseline = strip.y + len(strip.pixels) - 1 - _SQUARE_DESCENT * size
    else:
        for character in characters:
            if "\uff01" <= character.text <= "\uff5e":
                character.text = unicodedata.normalize("NFKC", character.text)
    if not any(letter.isalnum() for letter in text) and any(sign in text for sign in "()[]|"):
        baseline = strip.y + len(strip.pixels) * (1 - DESCENT)
    if characters[0].text.isdigit() and _starts_with_dash(strip):
        middle = float(strip.marks[0, 0] + strip.marks[0, 2]) / 2
        characters = [Character("-", middle, _GUESS, 0.0, None), *characters]
    if characters[0].text in ".·" and _starts_with_bullet(strip):
        characters[0].text, characters[0].confidence = "•", 1.0
    inked = np.flatnonzero((strip.pixels < INK).any(axis=0))
    breaks = np.flatnonzero(np.diff(inked) > 1)
    gaps = np.c_[inked[breaks] + 1, inked[breaks + 1]]
    seams = _seams(characters, gaps)
    usual = float(np.median([right - left for left, right in seams] or [0])) / size
    usual = max(usual, _TIGHT) if len(seams) > 3 else 2 * _TIGHT
    words = []
    start, edges = 0, [float(inked[0])]
    for i, (left, right) in enumerate(seams, 1):
        if _is_space(characters[i - 1], characters[i], (right - left) / size, usual, square):
            words.append(_word(strip, characters[start:i], [*edges, left]))
            start, edges = i, [right]
        else:
            edges.append((left + right) / 2)
    words.append(_word(strip, characters[start:], [*edges, float(inked[-1] + 1)]))
    for word in words:
        # In sans-serif type "Iowa" and "lowa" look alike, and few cells start in lower case.
        capital = word is words[0] and len(words) <= 2 and word.text[0] == "l"
        if capital or _RUN_TOGETHER.search(word.text):
            word.confidence = min(word.confidence, _GUESS)
    return Reading(words, baseline, size)


def _size(strip: Strip, characters: list[Character]) -> float:
    """Return the font size by the letters that show it best. A "t" or a bracket would mislead."""
    x0, y0, x1, _ = strip.marks.T
    for letters in _GAUGES:
        over = [(x0 <= c.x) & (c.x <= x1) for c in characters if c.text in letters]
        if tops := [y0[marks].min() for marks in over if marks.any()]:
            rise = strip.baseline - float(np.median(tops)) - BLUR
            if rise > strip.height / 2:
                return rise / CAPITAL
    tall = any(_TALL.match(character.text) for character in characters)
    return strip.height / (CAPITAL if tall else _SHORT)


def _starts_with_dash(strip: Strip) -> bool:
    """The model sometimes skips a faint minus sign, and is then sure of the wrong number."""
    x0, y0, x1, y1 = strip.marks[0].tolist()
    rise = (strip.baseline - (y0 + y1) / 2) / strip.height
    flat = x1 - x0 > max(1.5 * (y1 - y0), strip.height / 5)
    return bool(flat and 0.25 < rise < 0.6 and (strip.marks[1:, 0] >= x1).all())


def _starts_with_bullet(strip: Strip) -> bool:
    _, y0, _, y1 = strip.marks[0].tolist()
    return bool(y1 - y0 > strip.height / 5 and strip.baseline - y1 > strip.height / 10)


def _seams(characters: list[Character], gaps: np.ndarray) -> list[tuple[float, float]]:
    """Return the white between each character and the next, which may have no width."""
    xs = np.array([character.x for character in characters])
    seams = [((a + b) / 2, (a + b) / 2) for a, b in pairwise(xs.tolist())]
    for left, right in gaps.tolist() if seams else ():
        i = int(np.searchsorted(xs, (left + right) / 2)) - 1
        if 0 <= i < len(seams) and right - left > seams[i][1] - seams[i][0]:
            seams[i] = (left, right)
    return seams


def _is_space(before: Character, after: Character, gap: float, usual: float, square: bool) -> bool:
    """Decide from the gap and the usual gap between the strip's letters, both in font sizes."""
    if before.text == "•":
        return True
    if before.text.isalpha() and (after.text.isalpha() or after.text == "(") and not square:
        # Slanted and overhanging letters leave no white column, so the model has the last word.
        new_word = before.text.islower() and not after.text.islower()
        if after.space > (_STRONG_HINT if new_word else 0.5):
            return True
    if gap < min(_NEVER, 2 * usual):
        return False
    if square and not (before.text.isalpha() and after.text.isalpha() and after.space > 0.5):
        return gap > 1
    if gap > _SURELY + usual / 2 or after.space > 0.5:
        return True
    # The model overlooks spaces more often than it invents them. Narrow signs stand in much white.
    narrow = before.text in "1.,:;il|I'(" or after.text in "1.,:;il|I')"
    excess = gap - usual - (_SIDE if narrow else 0)
    hinted = after.space > _HINT or (before.text in ",;" and after.text.isalpha())
    return excess > (_HINTED if hinted else _UNHINTED)


def _mend_look_alikes(characters: list[Character]) -> None:
    """Read "1O5" as a number and "C0RP" as a word, where the model allows it."""
    digits = [character for character in characters if character.text.isdigit()]
    letters = [character for character in characters if character.text.isalpha()]
    few, many = sorted((digits, letters), key=len)
    if len(many) > len(few) and all(c.other and c.other[1] > _PLAUSIBLE for c in few):
        for character in few:
            if character.other:
                character.text = character.other[0]
                character.confidence += character.other[1]


def _word(strip: Strip, characters: list[Character], edges: list[float]) -> Spelt:
    _mend_look_alikes(characters)
    darkness = 1 - strip.pixels[:, int(edges[0]) : int(edges[-1]) + 1] / 255
    outline = np.hypot(*np.gradient(darkness)).sum() if min(darkness.shape) > 1 else 0
    return Spelt(
        "".join([character.text for character in characters]),
        sorted(strip.x + edge for edge in edges),
        min([min(c.confidence, _GUESS if c.skips else 1.0) for c in characters]),
        float(2 * darkness.sum() / max(outline, 1)),
    )
