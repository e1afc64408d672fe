import random

import pytest
from reportlab.lib import colors

from tests.understand.tables.typeset import (
    LOOKS,
    build,
    grids,
    prose,
    random_rows,
    read,
    table,
    typed,
)

LEVELS = [
    ["Region", "Imports", "", "Exports", ""],
    ["", "Tonnes", "Value", "Tonnes", "Value"],
    ["North", "1,204", "88.1", "310", "12.5"],
    ["South", "96", "7.0", "4,411", "301.9"],
    ["Islands", "15", "1.2", "27", "2.4"],
]
SPANS = [("SPAN", (1, 0), (2, 0)), ("SPAN", (3, 0), (4, 0)), ("SPAN", (0, 0), (0, 1))]


@pytest.fixture
def pdf(tmp_path):
    return tmp_path / "table.pdf"


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("seed", range(8))
def test_table_among_prose_is_read_back_whatever_its_look(pdf, look, seed):
    chance = random.Random(f"{look}{seed}")
    rows = random_rows(chance)
    set_ = table(rows, look, valign=chance.choice(["TOP", "MIDDLE", "BOTTOM"]))
    assert grids(build(pdf, prose(seed), set_, prose(seed + 1))) == [rows]


@pytest.mark.parametrize("look", LOOKS)
def test_headings_of_two_levels_span_their_columns(pdf, look):
    (found,) = read(build(pdf, prose(), table(LEVELS, look, heading=2, extra=SPANS), prose()))
    assert found.heading_rows == 2
    assert found.column_paths() == [
        ("Region",),
        ("Imports", "Tonnes"),
        ("Imports", "Value"),
        ("Exports", "Tonnes"),
        ("Exports", "Value"),
    ]
    assert found.grid()[2:] == LEVELS[2:]


@pytest.mark.parametrize("valign", ["TOP", "MIDDLE"])
def test_ruled_cell_spans_the_rows_that_it_is_not_parted_at(pdf, valign):
    rows = [
        ["Port", "Cargo", "Ships"],
        ["Old Harbour and Eastern Quays", "Grain", "12"],
        ["", "Coal", "7"],
        ["", "Salt", "9"],
        ["Ferry", "Cars", "31"],
    ]
    set_ = table(rows, "grid", widths=[90, 60, 60], extra=[("SPAN", (0, 1), (0, 3))], valign=valign)
    (found,) = read(build(pdf, set_))
    assert found.grid() == rows
    assert [cell.rows for cell in found.cells if cell.column == 0] == [1, 3, 1]


@pytest.mark.parametrize("look", LOOKS)
def test_cells_of_long_text_stay_whole(pdf, look):
    chance = random.Random(3)
    rows = [["Measure", "Purpose", "Limits"]] + [
        [name, *(prose(chance.random(), 1).text for _ in range(2))]
        for name in ("Dredging", "Pilotage", "Towing", "Salvage")
    ]
    set_ = table(rows, look, widths=[70, 150, 150], padding=4)
    assert grids(build(pdf, prose(), set_, prose(1))) == [rows]


@pytest.mark.parametrize("look", ["booktabs", "posts", "bare"])
def test_section_titles_are_rows_of_their_own(pdf, look):
    rows = [
        ["Item", "2023", "2024"],
        ["Income", "", ""],
        ["Harbour dues", "1,200", "1,310"],
        ["Rents", "85", "90"],
        ["Spending", "", ""],
        ["Wages", "700", "760"],
        ["Repairs", "(55)", "41"],
    ]
    assert grids(build(pdf, table(rows, look))) == [rows]


def test_rules_around_groups_do_not_fuse_their_rows(pdf):
    rows = [["Site", "Depth", "Width"]] + [
        [f"Pier {c}", f"{i}.5", f"{40 - i}"] for i, c in enumerate("ABCDEFGHI")
    ]
    rules = [("LINEBELOW", (0, row), (-1, row), 0.5, colors.black) for row in (3, 6)]
    assert grids(build(pdf, table(rows, "posts", extra=rules))) == [rows]


def test_monospaced_columns_one_space_apart_are_parted(pdf):
    lines = [
        "DATE     REF   PAYEE            AMOUNT",
        "-------- ----- ------------ ----------",
        "03/01/24 28720 HARBOUR WORKS    240.00",
        "03/02/24 19671 ACME              13.50",
        "03/09/24 28728 LANTERN CO     1,754.00",
        "03/12/24 25202 FERRY LINES       61.02",
    ]
    assert grids(typed(pdf, lines)) == [
        [
            ["DATE", "REF", "PAYEE", "AMOUNT"],
            ["03/01/24", "28720", "HARBOUR WORKS", "240.00"],
            ["03/02/24", "19671", "ACME", "13.50"],
            ["03/09/24", "28728", "LANTERN CO", "1,754.00"],
            ["03/12/24", "25202", "FERRY LINES", "61.02"],
        ]
    ]


def test_table_drawn_with_characters_loses_its_drawing(pdf):
    rule = "+-------+-------+"
    lines = [rule, "| Name  | Depth |", rule, "| North |  12.5 |", "| South |   7.0 |", rule]
    assert grids(typed(pdf, lines)) == [[["Name", "Depth"], ["North", "12.5"], ["South", "7.0"]]]


def test_typed_rule_with_a_title_in_it_spans_the_columns(pdf):
    lines = [
        "           -------- Depth --------",
        "Berth       Low      Mean     High",
        "North     1,040     1,155    1,270",
        "South       905       990    1,010",
        "East         12        15       19",
    ]
    (found,) = read(typed(pdf, lines))
    assert found.column_paths()[1:] == [("Depth", "Low"), ("Depth", "Mean"), ("Depth", "High")]


def test_leaders_go_and_currency_signs_stay_with_their_amounts(pdf):
    lines = [
        [(262, "2023"), (342, "2024")],
        [(60, "Dues " + "." * 50), (240, "$"), (260, "1,200"), (320, "$"), (340, "1,310")],
        [(60, "Rents " + ". " * 24), (274, "85"), (354, "90")],
        [(60, "Total " + "." * 50), (240, "$"), (260, "1,285"), (320, "$"), (340, "1,400")],
    ]
    assert grids(typed(pdf, lines, "Helvetica")) == [
        [
            ["", "2023", "2024"],
            ["Dues", "$ 1,200", "$ 1,310"],
            ["Rents", "85", "90"],
            ["Total", "$ 1,285", "$ 1,400"],
        ]
    ]


@pytest.mark.parametrize("ruled", [True, False])
def test_headings_that_run_upwards_are_read(pdf, ruled):
    def draw(canvas):
        if ruled:
            canvas.grid([55, 140, 180, 220], [765, 702, 689.5, 677.5, 665.5])
        canvas.rotate(90)
        canvas.drawString(706, -160, "Deep water")
        canvas.drawString(706, -200, "Cranes")

    rows = [["North", "12", "3"], ["South", "17", "1"], ["East", "9", "4"]]
    lines = [list(zip((60, 150, 190), row, strict=True)) for row in rows]
    assert grids(typed(pdf, lines, "Helvetica", draw)) == [[["", "Deep water", "Cranes"], *rows]]


def test_column_with_only_a_heading_is_kept(pdf):
    rows = [["Day", "Debit", "Credit", "Balance"]] + [
        [day, f"{i}.50", "", f"{90 - i}.00"] for i, day in enumerate(["Mon", "Tue", "Wed"])
    ]
    assert grids(build(pdf, table(rows))) == [rows]


def test_debits_and_credits_that_never_share_a_row_stay_apart(pdf):
    rows = [
        ["Day", "Money paid out", "In", "Balance"],
        ["Mon", "4.50", "", "95.50"],
        ["Tue", "", "20.00", "115.50"],
        ["Wed", "15.00", "", "100.50"],
    ]
    assert grids(build(pdf, table(rows, widths=[50, 60, 60, 60], valign="MIDDLE"))) == [rows]


def test_share_under_a_count_stays_in_its_ruled_cell(pdf):
    def grid(canvas):
        canvas.grid([55, 140, 200, 260], [702, 689.5, 665.5, 641.5, 617.5])

    lines = [[(60, "Port"), (150, "Ships"), (210, "Boats")]]
    for port in ("North", "South", "East"):
        lines += [[(60, port), (150, "12"), (210, "36")], [(150, "25%"), (210, "75%")]]
    (found,) = grids(typed(pdf, lines, "Helvetica", grid))
    assert found[1:] == [[port, "12 25%", "36 75%"] for port in ("North", "South", "East")]


def test_wide_space_between_thousands_parts_no_columns(pdf):
    figures = [("North", "79", "935"), ("South", "12", "961"), ("East", "51", "055")]
    lines = [[(60, "Port"), (152, "Ships")]]
    lines += [[(60, port), (150, high), (166.5, low)] for port, high, low in figures]
    (found,) = grids(typed(pdf, lines, "Helvetica"))
    assert found[1:] == [[port, f"{high} {low}"] for port, high, low in figures]
