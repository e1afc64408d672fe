"""The content of a picture of text."""

from dataclasses import replace

import cv2
import numpy as np

from lixtopdf.pdf.content import Content, Raster
from lixtopdf.pdf.ocr.picture import Pixels
from lixtopdf.pdf.ocr.recogniser import Character, mean_confidence, recognise
from lixtopdf.pdf.ocr.rulings import lift_rulings
from lixtopdf.pdf.ocr.skew import angle_of
from lixtopdf.pdf.ocr.spelling import CAPITAL, Reading, Spelt, spell
from lixtopdf.pdf.ocr.strips import Sign, Strip, strips_of
from lixtopdf.pdf.ocr.styles import styled
from lixtopdf.pdf.ocr.tints import on_white
from lixtopdf.pdf.ocr.turned import lift_turned
from lixtopdf.pdf.words import even_edges
from lixtopdf.spatial.box import Box
from lixtopdf.spatial.frame import Frame

# A strip that is read with a lower mean confidence is a drawing, a signature or dirt.
_ILLEGIBLE = 0.55
# Unless it has at most so many characters, and its height is within this share of the usual.
_SHORT, _LIKE_TEXT = 12, 0.3
# So many strips are read both ways up to tell which way up a page is.
_SAMPLES = 5
# In heights of a capital: the most of a strip that such a trial reads.
_SAMPLE_WIDTH = 12


def read_picture(raster: Raster, straighten: bool) -> Content:
    """Read a grey picture. If it is straightened, the content's frame says how."""
    scale = raster.scale
    grey = np.frombuffer(raster.samples, np.uint8).reshape(raster.height, raster.width)
    picture = on_white(grey, scale)
    angle = angle_of(picture, scale) if straighten else 0.0
    content, strips, signs, usual = _laid_out(picture, angle, scale)
    if straighten and _upside_down(strips):
        content, strips, signs, usual = _laid_out(picture, angle + 180, scale)
    readings = []
    for strip in strips:
        characters = recognise(strip)
        # What stands among the text and has its size is kept, so that it can be flagged.
        plausible = abs(strip.height / usual - 1) < _LIKE_TEXT and len(characters) <= _SHORT
        if mean_confidence(characters) >= _ILLEGIBLE or (characters and plausible):
            readings.append(spell(strip, characters))
    readings += [_reading(sign, usual) for sign in signs] if readings else []
    content.words[0] = styled(_in_rows(readings), scale)
    return content


def _laid_out(
    picture: Pixels, angle: float, scale: float
) -> tuple[Content, list[Strip], list[Sign], float]:
    page = Box(0, 0, picture.shape[1] / scale, picture.shape[0] / scale)
    frame = Frame.of_page(angle, page.width, page.height)
    upright = frame.inward(page)
    a, b, c, d, e, f = frame.matrix_inward()
    picture = cv2.warpAffine(
        picture,
        np.array([[a, c, e * scale], [b, d, f * scale]]),
        (round(upright.width * scale), round(upright.height * scale)),
        flags=cv2.INTER_CUBIC,
        borderValue=(255,),
    )
    across, down = lift_rulings(picture, scale)
    content = Content(upright.width, upright.height, frame, scanned=True)
    content.horizontals = [((y0 + y1) / 2, x0, x1) for x0, y0, x1, y1 in (across / scale).tolist()]
    content.verticals = [((x0 + x1) / 2, y0, y1) for x0, y0, x1, y1 in (down / scale).tolist()]
    turned = lift_turned(picture, across, scale)
    content.words = {turn: styled(readings, scale) for turn, readings in turned.items()}
    return content, *strips_of(picture, down, scale)


def _upside_down(strips: list[Strip]) -> bool:
    """Whether the longest strips read better turned round."""
    samples = sorted(strips, key=lambda strip: -len(strip.marks))[:_SAMPLES]
    samples = [replace(s, pixels=s.pixels[:, : int(_SAMPLE_WIDTH * s.height)]) for s in samples]
    as_it_is = sum([_evidence(recognise(strip)) for strip in samples])
    turned = [
        replace(s, pixels=s.pixels[::-1, ::-1], baseline=len(s.pixels) - s.baseline + s.height)
        for s in samples
    ]
    return sum([_evidence(recognise(strip)) for strip in turned]) > 1.1 * as_it_is


def _evidence(characters: list[Character]) -> float:
    return sum([character.confidence**4 for character in characters])


def _reading(sign: Sign, usual: float) -> Reading:
    word = Spelt(sign.text, even_edges(sign.x0, sign.x1, len(sign.text)), 1.0, 0.0)
    return Reading([word], sign.baseline, usual / CAPITAL)


def _in_rows(readings: list[Reading]) -> list[Reading]:
    """Order the readings as a pen would draw them, and level the baselines of each row."""
    rows: list[list[Reading]] = []
    for reading in sorted(readings, key=lambda reading: reading.baseline):
        if rows and reading.baseline - rows[-1][0].baseline < 0.2 * reading.size:
            rows[-1].append(reading)
        else:
            rows.append([reading])
    ordered = []
    for row in rows:
        baseline = row[len(row) // 2].baseline
        last = None
        for reading in sorted(row, key=lambda reading: reading.words[0].edges[0]):
            reading.baseline = baseline
            if last and _runs_on(last, reading):
                last.words += reading.words
            else:
                ordered.append(last := reading)
    return ordered


def _runs_on(left: Reading, right: Reading) -> bool:
    gap = right.words[0].edges[0] - left.words[-1].edges[-1]
    return 0 < gap < left.size / 2 and abs(left.size - right.size) < left.size / 10
