import pytest
from reportlab.platypus import PageBreak

from lixtopdf.layout.document import Document
from lixtopdf.understand.tables.logical import entries
from lixtopdf.understand.tables.survey import survey
from tests.understand.tables.typeset import LOOKS, build, gap, grids, read, table, text, typed

HEADING = ["Berth", "Keeper", "Depth"]
LONG = [HEADING] + [[f"Quay {n}", "Port office", f"{n * 7 % 19}.5"] for n in range(100)]


@pytest.fixture
def pdf(tmp_path):
    return tmp_path / "table.pdf"


def values(path):
    (found,) = read(path)
    return [(entry.rows, entry.columns, entry.cell.text) for entry in entries([found])]


def test_sections_and_indents_make_the_row_path(pdf):
    lines = [
        "Item              2024",
        "Income",
        "  Dues           1,310",
        "    Foreign        400",
        "  Rents             90",
        "Spending",
        "  Wages            760",
        "Balance            640",
    ]
    assert values(typed(pdf, lines)) == [
        (("Income", "Dues"), ("2024",), "1,310"),
        (("Income", "Dues", "Foreign"), ("2024",), "400"),
        (("Income", "Rents"), ("2024",), "90"),
        (("Spending", "Wages"), ("2024",), "760"),
        (("Balance",), ("2024",), "640"),
    ]


def test_label_that_is_left_blank_stands_for_its_group(pdf):
    rows = [
        ["Port", "Cargo", "Ships"],
        ["North", "Grain", "12"],
        ["", "Coal", "7"],
        ["South", "Salt", "9"],
        ["", "Cars", "31"],
    ]
    paths = [path for path, _, _ in values(build(pdf, table(rows, "grid")))]
    assert paths == [("North", "Grain"), ("North", "Coal"), ("South", "Salt"), ("South", "Cars")]


def test_row_without_values_governs_nothing(pdf):
    rows = [["Port", "Ships"], ["North", "12"], ["West", ""], ["South", "9"], ["East", "31"]]
    paths = [path for path, _, _ in values(build(pdf, table(rows, "grid")))]
    assert paths == [("North",), ("South",), ("East",)]


def test_folded_table_is_read_panel_by_panel(pdf):
    rows = [
        ["Port", "Ships", "Port", "Ships"],
        ["Arle", "12", "Dorn", "5"],
        ["Bray", "7", "Esk", "44"],
        ["Cole", "31", "", ""],
    ]
    assert grids(build(pdf, table(rows))) == [rows]
    assert values(pdf) == [
        ((port,), ("Ships",), ships)
        for port, ships in [
            ("Arle", "12"),
            ("Bray", "7"),
            ("Cole", "31"),
            ("Dorn", "5"),
            ("Esk", "44"),
        ]
    ]


@pytest.mark.parametrize("repeat", [0, 1])
@pytest.mark.parametrize("look", LOOKS)
def test_table_runs_on_over_pages_with_or_without_its_heading(pdf, look, repeat):
    assert grids(build(pdf, table(LONG, look, repeat=repeat))) == [LONG]


def test_values_on_later_pages_keep_the_first_page_s_headings(pdf):
    with Document(build(pdf, table(LONG))) as document:
        found = list(entries(part for seen in survey(document) for part in seen.tables))
    assert (found[-1].page, found[-1].rows, found[-1].columns) == (
        3,
        ("Quay 99", "Port office"),
        ("Depth",),
    )


@pytest.mark.parametrize(
    ("title", "count"),
    [
        ("Southern harbours", 2),
        ("Table 2. Depths", 2),
        ("Table 1 (continued)", 1),
        ("Depths, continued", 1),
    ],
)
def test_new_title_on_the_next_page_starts_a_new_table(pdf, title, count):
    first = gap(500), text("Table 1. Depths", alignment=1), table(LONG[:6])
    second = text(title, fontName="Helvetica-Bold", alignment=1), table([HEADING, *LONG[6:11]])
    assert len(read(build(pdf, *first, PageBreak(), *second))) == count


def test_table_that_ends_high_on_its_page_is_complete(pdf):
    assert len(read(build(pdf, table(LONG[:6]), PageBreak(), table(LONG[:6])))) == 2
