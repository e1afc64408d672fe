import pytest

from lixtopdf.layout.furniture import furniture
from tests.layout.drawn import line, opened, pdf, read, rectangle, show

CELLS = [(x, y, x + 100, y + 20) for y in (100, 120) for x in (50, 150)]
EDGES = [(50, y, 250, y) for y in (100, 120, 140)] + [(x, 100, x, 140) for x in (50, 150, 250)]


@pytest.mark.parametrize(
    "drawing",
    [
        "".join(line(*edge) for edge in EDGES),
        "[2 1] 0 d 0.5 w " + "".join(line(*edge) for edge in EDGES),
        "".join(
            rectangle(x0 - 0.4, y0 - 0.4, x1 + 0.4, y1 + 0.4) + "f " for x0, y0, x1, y1 in EDGES
        ),
        "2 w " + "".join(rectangle(*cell) + "S " for cell in CELLS),
        "0.9 g " + "".join(rectangle(*cell) + "B " for cell in CELLS),
        "50 700 m 250 700 l 250 660 l 50 660 l 50 700 l 150 700 l 150 660 l S " + line(*EDGES[1]),
    ],
    ids=["lines", "dashes", "thin fills", "frames", "filled frames", "one path"],
)
def test_a_grid_is_the_same_however_it_is_drawn(tmp_path, drawing):
    page = read(tmp_path, drawing)
    assert [(r.x0, r.y0, r.x1, r.y1) for r in page.rulings] == [
        pytest.approx(e, abs=0.5) for e in EDGES
    ]
    assert page.cells == [pytest.approx(cell, abs=0.5) for cell in CELLS]


def test_white_lines_are_rulings_only_on_a_tint(tmp_path):
    page = read(
        tmp_path,
        "0.5 g "
        + rectangle(*CELLS[0])
        + "f 1 G "
        + line(50, 110, 150, 110)
        + line(50, 300, 150, 300),
    )
    assert [ruling.y0 for ruling in page.rulings] == [110]
    assert [(f.x0, f.y0, f.x1, f.y1) for f in page.fills] == [CELLS[0]]


def test_slanted_lines_are_curves(tmp_path):
    page = read(tmp_path, line(50, 100, 150, 200))
    assert (page.rulings, page.curves) == ([], [(50, 100, 150, 200)])


def test_blocks_end_at_space_style_and_rulings(tmp_path):
    left = [(112, "one"), (124, "two"), (148, "three"), (160, "four")]
    drawing = show(50, 100, "Heading", font="hebo") + "".join(show(50, y, text) for y, text in left)
    page = read(tmp_path, drawing + show(300, 112, "beside") + line(40, 151, 200, 151))
    assert [block.text for block in page.blocks] == [
        "Heading",
        "one two",
        "beside",
        "three",
        "four",
    ]
    assert page.body_size == 10


def furniture_texts(folder, pages, number):
    with opened(folder, pdf(*pages)) as document:
        return sorted(phrase.text for phrase in furniture(document, document.page(number)))


def rows(page):
    return "".join(show(50, 90 + 14 * i, f"Item {page * 97 + i * 13}") for i in range(46))


@pytest.mark.parametrize("number", [1, 2, 4])
def test_heads_and_feet_repeat_but_rows_and_column_headings_stay(tmp_path, number):
    pages = [
        show(50, 40, "Stock list")
        + show(50, 76, "Article")
        + rows(n)
        + show(50, 770, f"Sheet {n + 6} printed 2024")
        for n in range(1, 5)
    ]
    foot = f"Sheet {number + 6} printed 2024"
    assert furniture_texts(tmp_path, pages, number) == [foot, "Stock list"]


def test_a_page_that_the_document_no_longer_keeps_still_has_its_own_furniture(tmp_path):
    pages = [show(50, 40, "Stock list") + rows(n) for n in range(1, 10)]
    with opened(tmp_path, pdf(*pages)) as document:
        document.kept_words = 0
        first, *_ = document
        assert document.page(1) is not first
        assert furniture(document, first) == {first.phrases[0]}


def test_a_head_that_changes_is_known_by_its_page_number(tmp_path):
    pages = [
        show(50, 70, title) + show(500, 70, str(n)) + show(50, 200, title * 3)
        for n, title in [(17, "Oak"), (18, "Elm")]
    ]
    assert furniture_texts(tmp_path, pages, 2) == ["18", "Elm"]


def test_a_single_page_has_its_number_but_not_its_title_as_furniture(tmp_path):
    page = show(50, 50, "Invoice", 18) + rows(1) + show(450, 770, "Seite 1 von 1")
    assert furniture_texts(tmp_path, [page], 1) == ["Seite 1 von 1"]
