import csv
import io
import json
import zipfile
from codecs import BOM_UTF8
from pathlib import Path

import pymupdf
import pytest
from lxml import etree

from lixtopdf.errors import LixtoError
from lixtopdf.spatial.box import Box
from lixtopdf.understand.tables.areas import Area, load_template, parse_box
from tests.cli.calling import call
from tests.understand.tables.typeset import build, grids, prose, table, typed

ROWS = [
    ["Région", "Imports", ""],
    ["", "Tonnes", "Value"],
    ["North", "1,204", "-88.1"],
    ["=SUM(A1)", "96", "7.0"],
]
SPANS = [("SPAN", (1, 0), (2, 0)), ("SPAN", (0, 0), (0, 1))]
LINES = ["Ref Name  Qty", "A12 Rope  4", "B07 Hooks 12", "", "Signed by the harbour master"]
SELECTION = {"page": 1, "extraction_method": "guess", "x1": 50, "x2": 300.5, "y1": 85, "y2": 128}


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    build("trade.pdf", prose(), table(ROWS, "grid", heading=2, extra=SPANS))
    typed("stock.pdf", LINES)


def run(*arguments):
    return call("tables", "--jobs", "1", *arguments)


def cells(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_csv_file_has_a_mark_and_no_formula():
    assert run("trade.pdf", "-o", "out").exit_code == 0
    content = Path("out/trade.csv").read_bytes()
    assert content.startswith(BOM_UTF8)
    assert cells(content) == [*ROWS[:3], ["'=SUM(A1)", "96", "7.0"], []]
    assert run("trade.pdf").stdout_bytes == content.removeprefix(BOM_UTF8)


def test_json_gives_spans_and_a_box_that_can_be_passed_back_as_an_area():
    (found,) = json.loads(run("trade.pdf", "--format", "json").stdout)["tables"]
    assert found["cells"][:2] == [
        {"row": 0, "column": 0, "rows": 2, "columns": 1, "text": "Région"},
        {"row": 0, "column": 1, "rows": 1, "columns": 2, "text": "Imports"},
    ]
    again = run("trade.pdf", "--format", "json", "--area", str(found["box"]))
    assert json.loads(again.stdout)["tables"] == [found]


def test_workbook_merges_spans_and_holds_only_text():
    assert run("trade.pdf", "--format", "xlsx", "-o", "out").exit_code == 0
    sheet = etree.fromstring(zipfile.ZipFile("out/trade.xlsx").read("xl/worksheets/sheet1.xml"))
    texts = {c.get("r"): "".join(c.itertext()) for c in sheet.iter("{*}c")}
    assert texts == {
        f"{letter}{number}": text
        for number, row in enumerate(ROWS, 1)
        for letter, text in zip("ABC", row, strict=True)
        if text
    }
    assert {merged.get("ref") for merged in sheet.iter("{*}mergeCell")} == {"A1:A2", "B1:C1"}
    assert not list(sheet.iter("{*}f"))


def test_tidy_output_of_several_files_has_one_heading():
    build("again.pdf", table(ROWS, "grid", heading=2, extra=SPANS))
    rows = cells(run("trade.pdf", "again.pdf", "--tidy").stdout_bytes)
    assert rows[:3] == [
        ["file", "table", "page", "row", "column", "value"],
        ["trade.pdf", "1", "1", "North", "Imports > Tonnes", "1,204"],
        ["trade.pdf", "1", "1", "North", "Imports > Value", "-88.1"],
    ]
    assert [row[0] for row in rows[1:]] == ["trade.pdf"] * 4 + ["again.pdf"] * 4


def test_given_columns_part_the_text_and_stay_when_empty():
    result = run("stock.pdf", "--area", "50,85,300,128", "--columns", "81,100.5,117")
    assert cells(result.stdout_bytes)[:3] == [
        ["Ref", "Name", "", "Qty"],
        ["A12", "Rope", "", "4"],
        ["B07", "Hooks", "", "12"],
    ]


def test_area_is_on_the_page_as_displayed():
    with pymupdf.open("stock.pdf") as pdf:
        pdf[0].set_rotation(90)
        pdf.save("turned.pdf")
    area = Area(Box(792 - 128, 50, 792 - 85, 300), columns=(81, 117))
    assert grids("turned.pdf", [area]) == [[line.split() for line in LINES[:3]]]


def test_template_is_replayed_and_what_it_misses_is_reported():
    selections = [SELECTION, SELECTION | {"y1": 500, "y2": 600}, SELECTION | {"page": 4}]
    Path("t.json").write_text(json.dumps(selections))
    result = run("stock.pdf", "--template", "t.json", "--columns", "81,117")
    assert cells(result.stdout_bytes) == [*(line.split() for line in LINES[:3]), []]
    assert result.exit_code == 1
    assert "holds no text" in result.stderr
    assert "page 4" in result.stderr


def test_output_never_replaces_the_template():
    Path("stock.json").write_text(json.dumps([SELECTION]))
    result = run("stock.pdf", "--template", "stock.json", "--format", "json", "-o", ".")
    assert result.exit_code != 0
    assert json.loads(Path("stock.json").read_text()) == [SELECTION]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_template_may_be_saved_by_a_windows_editor(encoding):
    Path("t.json").write_text(json.dumps([SELECTION], indent=2), encoding, newline="\r\n")
    assert load_template(Path("t.json")) == (Area(Box(50, 85, 300.5, 128), page=1),)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("[{", "not valid JSON"),
        ("[]", "one or more areas"),
        ("[3]", "area 1 is not an object"),
        ('[{"page": 1}]', "area 1 has no x1"),
        (json.dumps([SELECTION, SELECTION | {"page": 0}]), "area 2: there is no page 0"),
        (json.dumps([SELECTION | {"x2": "wide"}]), 'x2 must be a number, not "wide"'),
        (json.dumps([SELECTION | {"y2": 10}]), "is empty"),
    ],
)
def test_bad_template_is_refused_with_its_cause(content, cause):
    Path("t.json").write_text(content)
    with pytest.raises(LixtoError, match=cause):
        load_template(Path("t.json"))


@pytest.mark.parametrize("text", ["1,2,3", "a,b,c,d", "9,9,1,1", "0,0,inf,5", ""])
def test_bad_area_is_refused(text):
    with pytest.raises(LixtoError, match="area"):
        parse_box(text)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--format", "xlsx"], "-o"),
        (["--area", "0,0,9,9", "--template", "t.json"], "not both"),
        (["--area", "0,0,9,9", "--columns", "40"], "outside"),
        (["--template", "missing.json"], "missing.json"),
    ],
)
def test_wrong_call_writes_nothing(arguments, cause):
    result = run("trade.pdf", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
