"""The characters in a strip, by the PP-OCR recognition model that comes in RapidOCR's wheel.

RapidOCR's own pipeline is not used: its detector costs as much again, joins close columns, and
gives neither baselines nor sizes.
"""

import os
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from statistics import fmean

import cv2
import numpy as np
import onnxruntime

from lixtopdf.pdf.ocr.picture import Pixels
from lixtopdf.pdf.ocr.strips import Strip

_MODEL = "rapidocr/models/PP-OCRv6_rec_small.onnx"
# In pixels: the model reads pictures of this height, and gives an answer for every few columns.
_HEIGHT, _STEP = 48, 8
# In pixels of that picture: the height of a capital, and the white on each side.
_CAPITAL, _MARGIN = 26, 12
# A picture that is narrower than this, and read with less confidence than that, is read again.
_TRAINED_WIDTH, _SURE = 160, 0.85
# Between two characters the model is all but sure of a blank, so this probability shows a third.
_FAINT = 0.12
# In steps: how far beside its own step a character still has some probability.
_BLURRED = 2
_MOST_THREADS = 4
_LOOK_ALIKES = {"O": "0", "o": "0", "l": "1", "I": "1", "S": "5", "0": "O", "1": "I"}


@dataclass(slots=True)
class Character:
    text: str
    x: float
    """About its middle, in pixels from the strip's left."""
    confidence: float
    space: float
    """The probability that a space comes before it."""
    other: tuple[str, float] | None
    """A digit that looks like this letter, or the other way round, and its probability."""
    skips: bool = False
    """The model may have skipped a character after it."""


@cache
def _model() -> tuple[onnxruntime.InferenceSession, list[str], dict[str, int]]:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    options.intra_op_num_threads = min(os.cpu_count() or 1, _MOST_THREADS)
    # Several workers may each have a model, and must not spin against each other.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_cpu_mem_arena = False
    path = str(distribution("rapidocr").locate_file(_MODEL))
    session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    alphabet = ["", *session.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
    return session, alphabet, {letter: alphabet.index(letter) for letter in _LOOK_ALIKES.values()}


def recognise(strip: Strip) -> list[Character]:
    picture, zoom = _fitted(strip)
    tones = picture.astype(np.float32) / 127.5 - 1
    characters = _decoded(tones, zoom)
    missing = _TRAINED_WIDTH - tones.shape[1]
    if missing > 0 and _least(characters) < _SURE:
        # The model was trained on short texts padded with grey. That is slow, so it comes second.
        return max(characters, _decoded(np.pad(tones, ((0, 0), (0, missing))), zoom), key=_least)
    return characters


def mean_confidence(characters: list[Character]) -> float:
    return fmean([character.confidence for character in characters]) if characters else 0.0


def _least(characters: list[Character]) -> float:
    return min([character.confidence for character in characters], default=0.0)


def _decoded(tones: Pixels, zoom: float) -> list[Character]:
    session, alphabet, places = _model()
    batch = np.repeat(tones[None, None], 3, axis=1)
    steps = session.run(None, {"x": batch})[0][0]
    best = steps.argmax(axis=1)
    characters: list[Character] = []
    skipped = _skipped(steps, best)
    space = 0.0
    for step, (chances, index) in enumerate(zip(steps, best.tolist(), strict=True)):
        letter, confidence = alphabet[index], float(chances[index])
        x = ((step + 0.5) * _STEP - _MARGIN) / zoom
        if not letter.strip():
            space = max(space, float(chances[-1]))
            if characters and skipped[step] > _FAINT:
                characters[-1].skips = True
        elif step and index == best[step - 1]:
            characters[-1].confidence = max(characters[-1].confidence, confidence)
            characters[-1].x += _STEP / zoom / 2
        else:
            twin = _LOOK_ALIKES.get(letter)
            other = (twin, float(chances[places[twin]])) if twin else None
            characters.append(Character(letter, x, confidence, space, other))
            space = 0.0
    return characters


def _skipped(steps: Pixels, best: Pixels) -> Pixels:
    """Return for each step the probability of a character that is not read at it or next to it."""
    others = steps[:, 1:-1].sum(axis=1)
    letters = [(step, index) for step, index in enumerate(best) if 0 < index < steps.shape[1] - 1]
    for step, index in letters:
        near = np.s_[max(step - _BLURRED, 0) : step + _BLURRED + 1]
        others[near] -= steps[near, index]
    return np.asarray(others)


def _fitted(strip: Strip) -> tuple[Pixels, float]:
    rows, columns = strip.pixels.shape
    zoom = min(_CAPITAL / strip.height, (_HEIGHT - 4) / rows)
    width, height = max(round(columns * zoom), 1), max(round(rows * zoom), 1)
    method = cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
    picture = np.full((_HEIGHT, -(-(width + 2 * _MARGIN) // _STEP) * _STEP), 255, np.uint8)
    top = round((_HEIGHT + strip.height * zoom) / 2 - strip.baseline * zoom) - 1
    top = min(max(top, 1), _HEIGHT - height - 1)
    picture[top : top + height, _MARGIN : _MARGIN + width] = cv2.resize(
        strip.pixels, (width, height), interpolation=method
    )
    return picture, zoom
