import random

import pytest
from reportlab.graphics.charts.barcharts import HorizontalBarChart, VerticalBarChart
from reportlab.graphics.charts.linecharts import HorizontalLineChart
from reportlab.graphics.shapes import Drawing
from reportlab.lib import colors
from reportlab.platypus import Table

from tests.understand.tables.typeset import (
    LOOKS,
    WORDS,
    build,
    gap,
    grids,
    prose,
    read,
    sentence,
    table,
    text,
    typed,
)

PORTS = [
    ["Port", "Ships", "Tonnes"],
    ["North", "12", "1,204"],
    ["South", "7", "96"],
    ["East", "31", "15"],
]
CROPS = [
    ["Crop", "Area", "Yield"],
    ["Barley", "3.5", "41"],
    ["Oats", "1.0", "38"],
    ["Rye", "0.4", "29"],
]


@pytest.fixture
def pdf(tmp_path):
    return tmp_path / "page.pdf"


def side_by_side(*columns, extra=()):
    style = [("VALIGN", (0, 0), (-1, -1), "TOP"), *extra]
    return Table([list(columns)], [510 / len(columns)] * len(columns), style=style)


@pytest.mark.parametrize("look", LOOKS)
def test_table_in_one_column_of_the_page_leaves_the_other_alone(pdf, look):
    left = [prose(1), table(PORTS, look), prose(2)]
    assert grids(build(pdf, side_by_side(left, [prose(3, 6), prose(4, 8)]))) == [PORTS]


@pytest.mark.parametrize("look", LOOKS)
def test_tables_one_above_the_other_are_two(pdf, look):
    story = table(PORTS, look), text("Harvest"), table(CROPS, look)
    assert grids(build(pdf, *story)) == [PORTS, CROPS]


@pytest.mark.parametrize("look", LOOKS)
def test_tables_side_by_side_each_have_their_caption(pdf, look):
    left = [text("Table 1. Traffic", alignment=1), table(PORTS, look)]
    right = [text("Table 2. Harvest", alignment=1), table(CROPS, look)]
    found = read(build(pdf, side_by_side(left, right)))
    assert [(t.caption, t.grid()) for t in found] == [
        ("Table 1. Traffic", PORTS),
        ("Table 2. Harvest", CROPS),
    ]


def test_caption_may_stand_below(pdf):
    story = prose(), table(PORTS), text("Table 3: Traffic by port", alignment=1), gap(), prose(1)
    assert [found.caption for found in read(build(pdf, *story))] == ["Table 3: Traffic by port"]


def test_captions_below_go_with_the_table_above(pdf):
    story = [
        *(table(PORTS), text("Table 1: Traffic", alignment=1), gap(12)),
        *(table(CROPS), text("Table 2: Harvest", alignment=1)),
    ]
    captions = [found.caption for found in read(build(pdf, *story))]
    assert captions == ["Table 1: Traffic", "Table 2: Harvest"]


def test_title_and_source_inside_the_frame_are_not_rows(pdf):
    rows = [["Table 4. Traffic", "", ""], *PORTS, ["Source: port office", "", ""]]
    spans = [("SPAN", (0, 0), (-1, 0)), ("SPAN", (0, -1), (-1, -1))]
    (found,) = read(build(pdf, table(rows, "grid", extra=spans)))
    assert (found.caption, found.grid()) == ("Table 4. Traffic", PORTS)


def test_heading_and_total_outside_the_frame_belong_to_the_table(pdf):
    rows = [*PORTS, ["Total", "50", "1,315"]]
    frame = [("GRID", (0, 1), (-1, -2), 0.5, colors.black)]
    assert grids(build(pdf, table(rows, "bare", extra=frame))) == [rows]


def test_only_the_heading_is_boxed(pdf):
    frame = [("GRID", (0, 0), (-1, 0), 0.5, colors.black)]
    assert grids(build(pdf, table(PORTS, "bare", extra=frame))) == [PORTS]


@pytest.mark.parametrize("count", [2, 3, 4])
@pytest.mark.parametrize("ruled", [False, True])
def test_columns_of_prose_are_no_table(pdf, count, ruled):
    columns = [[prose(i, 4), prose(i + 9, 5)] for i in range(count)]
    rules = [("GRID", (0, 0), (-1, -1), 0.5, colors.black)] if ruled else []
    assert grids(build(pdf, side_by_side(*columns, extra=rules))) == []


@pytest.mark.parametrize("marker", ["•", "{}.", "({})", "[{}]", "2.{}", "-"])
def test_list_is_no_table(pdf, marker):
    chance = random.Random(1)
    lines = [[(60, marker.format(n)), (95, sentence(chance, 4))] for n in range(1, 7)]
    assert grids(typed(pdf, lines, "Helvetica")) == []


def test_contents_are_no_table(pdf):
    chance = random.Random(2)
    lines = [[(60, f"1.{n}"), (90, sentence(chance, 3)), (400, str(3 * n))] for n in range(1, 8)]
    assert grids(typed(pdf, lines, "Helvetica")) == []


@pytest.mark.parametrize(
    "lines",
    [
        ["1   0   0", "0   1   4", "2   0   1"],
        [
            "int  depth = 12;     // metres",
            "int  width = 40;     // metres",
            "bool open  = true;   // tide",
        ],
        [
            "Customer:   Acme Ltd      Date:    3 May",
            "Order:      1044          Terms:   Net 30",
            "Contact:    J. Smith      Page:    1",
        ],
    ],
    ids=["matrix", "code", "form"],
)
def test_other_text_that_lines_up_is_no_table(pdf, lines):
    assert grids(typed(pdf, lines)) == []


@pytest.mark.parametrize("kind", [VerticalBarChart, HorizontalBarChart, HorizontalLineChart])
@pytest.mark.parametrize("grid", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_chart_is_no_table(pdf, kind, grid, seed):
    chance = random.Random(seed)
    drawing = Drawing(500, 180)
    for left in (40, 290):
        chart = kind()
        chart.x, chart.y, chart.width, chart.height = left, 20, 190, 150
        chart.data = [[chance.randint(10, 90) for _ in range(6)] for _ in range(1 + seed % 2)]
        chart.categoryAxis.categoryNames = ["Jan", "Feb", "Mar", "Apr", "May", "Jun"]
        chart.valueAxis.visibleGrid = chart.categoryAxis.visibleGrid = grid
        setattr(chart, "lineLabelFormat" if kind is HorizontalLineChart else "barLabelFormat", "%d")
        drawing.add(chart)
    assert grids(build(pdf, prose(), drawing, prose(1))) == []


def test_years_that_count_down_are_no_axis(pdf):
    rows = [["Year", "Ships"]] + [[str(2024 - n), str(n * 37 % 50)] for n in range(6)]
    assert grids(build(pdf, table(rows, "bare"))) == [rows]


def test_legend_is_no_table(pdf):
    def swatches(canvas):
        for x in (60, 160, 260):
            for row in range(4):
                canvas.rect(x - 10, 692 - 12 * row, 6, 6, stroke=0, fill=1)

    names = iter(WORDS)
    lines = [[(x, next(names).capitalize()) for x in (60, 160, 260)] for _ in range(4)]
    assert len(grids(typed(pdf, lines, "Helvetica"))) == 1
    assert grids(typed(pdf, lines, "Helvetica", swatches)) == []


def test_index_with_leaders_is_no_table(pdf):
    lines = [f"{word} ".ljust(30, ".") + f" {len(word) * 7 % 40:2}" for word in sorted(WORDS)]
    assert grids(typed(pdf, lines)) == []


def test_notes_are_not_made_a_table_by_the_next_caption(pdf):
    notes = [
        [(60, mark), (80, f"Counted at the {place} only")] for mark, place in ["aA", "bB", "cC"]
    ]
    assert grids(typed(pdf, [*notes, "", "Table 5. Harvest"], "Helvetica")) == []


def test_shading_of_uneven_length_does_not_make_a_table_a_chart(pdf):
    def decorate(canvas):
        canvas.line(55, 689.5, 260, 689.5)
        canvas.setFillColor(colors.yellow)
        for row in range(1, 5):
            canvas.setFillAlpha(0.3)
            canvas.rect(58, 690 - 12 * row, 60 + 25 * row, 10, stroke=0, fill=1)

    rows = [*PORTS, ["West", "2", "40"]]
    lines = [list(zip((60, 150, 210), row, strict=True)) for row in rows]
    assert grids(typed(pdf, lines, "Helvetica", decorate)) == [rows]


@pytest.mark.parametrize(
    ("labels", "pitch"),
    [
        (["Invoice number", "Invoice date", "Due date", "Customer number"], 15),
        (["Berth", "Vessel", "Pilot", "Tide"], 14),
    ],
    ids=["known labels", "lines out of step"],
)
def test_an_address_beside_labelled_values_is_no_table(tmp_path, labels, pitch):
    address = ["Bill to", "Maple Tools Ltd", "Cedar Road", "Aldermouth"]
    values = ["HS-20417", "10 Jan 2024", "09 Feb 2024", "HS-6354"]

    def draw(canvas):
        for row, texts in enumerate(zip(address, labels, values, strict=True)):
            canvas.drawString(60, 600 - pitch * row - 1.5 * (15 - pitch), texts[0])
            canvas.drawString(330, 600 - 15 * row, texts[1])
            canvas.drawString(460, 600 - 15 * row, texts[2])

    assert grids(typed(tmp_path / "a.pdf", [], "Helvetica", draw)) == []
