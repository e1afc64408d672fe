import numpy as np
import pymupdf
import pytest

from lixtopdf.layout.text import text_of
from lixtopdf.pdf import scans
from lixtopdf.spatial.box import Box
from tests.layout.drawn import line, pdf, phrases, read, rectangle, show

needs_ocr = pytest.mark.skipif(not scans._installed(), reason="the extra `ocr` is not installed")

ROWS = [
    ["Article", "Amount"],
    ["Copper pipe", "1,250.40"],
    ["Brass valve", "-37.15"],
    ["Delivery by van", "-"],
    ["Fitting work", "960.00"],
]
TABLE = (
    f"0.2 g {rectangle(50, 100, 350, 120)} f 0 g 0.5 w "
    + "".join(
        show(x, 114 + 20 * i, text, state="0 g" if i else "1 g")
        for i, row in enumerate(ROWS)
        for x, text in zip((55, 205), row, strict=True)
    )
    + "".join(line(50, y, 350, y) for y in range(140, 201, 20))
    + "".join(line(x, 120, x, 200) for x in (50, 200, 350))
)
PROSE = "".join(
    show(50, 500 + 12 * i, "Some words that were typed below the picture") for i in range(3)
)


def scan(angle, operators=TABLE):
    matrix = pymupdf.Matrix(3, 3).prerotate(angle)
    picture = pdf(operators)[0].get_pixmap(matrix=matrix, colorspace=pymupdf.csGRAY)
    document = pymupdf.open()
    page = document.new_page(width=picture.width / 3, height=picture.height / 3)
    page.insert_image(page.rect, stream=picture.tobytes("jpeg"))
    shift = pymupdf.Matrix(1 / 3, 0, 0, 1 / 3, -picture.x / 3, -picture.y / 3)
    return document, matrix * shift


def pasted(picture):
    document = pdf(PROSE)
    document[0].insert_image((60, 180, 540, 380), pixmap=picture, keep_proportion=False)
    return document


def table_picture():
    return pdf(TABLE)[0].get_pixmap(dpi=300, clip=(40, 80, 376, 220))


@needs_ocr
@pytest.mark.parametrize("angle", [1.5, 89, 180])
def test_a_scan_is_straightened_and_read(tmp_path, angle):
    document, placed = scan(angle)
    page = read(tmp_path, document)
    assert page.scanned
    assert [[phrase.text for phrase in row.phrases] for row in page.lines] == ROWS
    assert {phrase.style.size for phrase in page.phrases} == {page.body_size}
    assert page.body_size == pytest.approx(10, rel=0.08)
    assert (len(page.horizontals), len(page.verticals)) == (4, 3)
    mark = Box(*pymupdf.Rect(203, 125, 260, 137) * placed)
    assert text_of(page.select(page.from_display(mark))) == "1,250.40"


@needs_ocr
@pytest.mark.parametrize("matrix", ["0 1 -1 0 70 705", "0 -1 1 0 62 775"], ids=["up", "down"])
def test_a_turned_heading_is_read(tmp_path, matrix):
    heading = f"BT /helv 10 Tf {matrix} Tm (Ballots counted) Tj ET "
    page = read(tmp_path, scan(0.5, heading + TABLE)[0])
    assert [phrase.text for phrase in page.turned] == ["Ballots counted"]
    assert [[phrase.text for phrase in row.phrases] for row in page.lines] == ROWS


@needs_ocr
def test_short_rulings_are_not_read_as_letters(tmp_path):
    boxed = rectangle(50, 100, 250, 112) + "S " + line(150, 100, 150, 112)
    hanging = line(50, 130, 250, 130) + line(150, 130, 150, 147)
    texts = "".join(show(x, y, "Net amount", 8) for y in (109, 141) for x in (104, 154))
    page = read(tmp_path, scan(0, "0.8 w " + boxed + hanging + texts)[0])
    assert phrases(page) == ["Net amount"] * 4


@needs_ocr
def test_heavy_letters_under_a_dark_band_stay_dark(tmp_path):
    band = rectangle(50, 60, 350, 100) + "f " + show(55, 85, "Drug name", state="1 g")
    title = show(51, 111, "THERAPEUTIC CATEGORY", 12, "hebo") + line(50, 114, 350, 114)
    assert phrases(read(tmp_path, scan(0, band + title)[0])) == [
        "Drug name",
        "THERAPEUTIC CATEGORY",
    ]


@needs_ocr
def test_a_picture_of_a_table_is_read_beside_typed_text(tmp_path):
    page = read(tmp_path, pasted(table_picture()))
    assert phrases(page)[:10] == [text for row in ROWS for text in row]
    assert len(page.lines) == len(ROWS) + 3
    assert page.lines[1].baseline == pytest.approx(180 + (134 - 80) * 200 / 140, abs=1)


def test_without_ocr_pictures_of_text_are_listed_as_unread(tmp_path, monkeypatch):
    monkeypatch.setattr(scans, "_installed", lambda: False)
    assert len(read(tmp_path, scan(0)[0]).unread) == 1
    assert read(tmp_path, pasted(table_picture())).unread == [
        pytest.approx((60, 180, 540, 380), abs=0.1)
    ]


def test_photographs_and_blank_scans_are_not_taken_for_text(tmp_path, monkeypatch):
    monkeypatch.setattr(scans, "_installed", lambda: False)
    noise = np.random.default_rng(1).integers(0, 256, (200, 300), np.uint8)
    assert (
        read(tmp_path, pasted(pymupdf.Pixmap(pymupdf.csGRAY, 300, 200, noise.tobytes(), 0))).unread
        == []
    )
    blank = pdf("")
    blank[0].insert_image(blank[0].rect, pixmap=blank[0].get_pixmap())
    assert read(tmp_path, blank).unread == []
