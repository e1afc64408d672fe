import csv
import io
import json
from datetime import date, datetime
from decimal import Decimal

import openpyxl
import pytest
from lxml import etree

from lixtopdf.errors import LixtoError
from lixtopdf.export import xlsx
from lixtopdf.export.formats import FORMATS
from lixtopdf.export.records import choose_format, write_parts
from lixtopdf.extract.result import Problem, Record, Result, Status, Value
from lixtopdf.spatial.box import Box
from lixtopdf.wrapper.examples import Mark

BOX = Box(10, 20.04, 30.26, 40)
FIELDS = ("number", "issued", "item", "amount")


def value(text, converted=None, page=1):
    return Value(text, (Mark(page, BOX),), converted)


def invoices():
    items = [
        Record("item", 1, {"amount": value("1.234,50", Decimal("1234.50")), "item": value("Thé")}),
        Record("item", 2, {"item": value("=1+1", page=2)}),
    ]
    first = {"number": value("007"), "issued": value("3 May 2024", date(2024, 5, 3))}
    records = [Record("invoice", 1, first, items), Record("invoice", 3, {"number": value("008")})]
    return [
        Result("a.pdf", Status.CHECK, records, [Problem("an amount is missing", 2, BOX)]),
        Result("b.pdf", Status.ERROR, [], [Problem("the file is empty")]),
    ]


def one_value(text, converted=None, field="text", file="a.pdf"):
    return [Result(file, Status.OK, [Record("row", 1, {field: value(text, converted)})])]


def export(path, results, fields=FIELDS, **options):
    format = choose_format(fields, path, **options)
    write_parts(map(format.part, results), format, path)
    return path


def test_csv_repeats_parents_and_gives_a_childless_parent_a_row(tmp_path):
    assert export(tmp_path / "out.csv", invoices()).read_bytes().decode() == (
        "\ufefffile,page,number,issued,item,amount\r\n"
        "a.pdf,1,007,2024-05-03,Thé,1234.50\r\n"
        "a.pdf,2,007,2024-05-03,'=1+1,\r\n"
        "a.pdf,3,008,,,\r\n"
    )


def csv_cell(tmp_path, text):
    content = export(tmp_path / "out.csv", one_value(text), ["text"]).read_bytes()
    return list(csv.reader(io.StringIO(content.decode(), newline="")))[1][2]


@pytest.mark.parametrize("text", ["=A1", "@SUM(1)", "+cmd|x", "-2+3", "-1-2", "=5", "\t=1", "-A1"])
def test_csv_cell_that_could_be_a_formula_gets_an_apostrophe(tmp_path, text):
    assert csv_cell(tmp_path, text) == f"'{text}"


@pytest.mark.parametrize("text", ["-", "-1,422", "+1:02.5", "-€ 3", "-4.5%", "a=b", 'x"\n,y'])
def test_signed_numbers_and_other_text_stay_as_printed_in_csv(tmp_path, text):
    assert csv_cell(tmp_path, text) == text


def test_csv_headings_and_file_names_are_no_formulas_either(tmp_path):
    path = export(tmp_path / "out.csv", one_value("x", field="=f", file="@a.pdf"), ["=f"])
    assert path.read_text("utf-8-sig") == "file,page,'=f\n'@a.pdf,1,x\n"


@pytest.mark.parametrize(
    ("name", "asked", "used"), [("o.csv", ";", ";"), ("o.csv", "tab", "\t"), ("o.tsv", None, "\t")]
)
def test_delimiter(tmp_path, name, asked, used):
    path = export(tmp_path / name, [], ["x"], delimiter=asked)
    assert path.read_text("utf-8-sig") == used.join(["file", "page", "x\n"])


@pytest.mark.parametrize("delimiter", ["", ";;", '"', "\n"])
def test_unusable_delimiter_is_refused(delimiter):
    with pytest.raises(LixtoError, match="cannot be a delimiter"):
        choose_format(FIELDS, None, delimiter=delimiter)


def test_json_keeps_nesting_places_and_types(tmp_path):
    first, second = json.loads(export(tmp_path / "out.JSON", invoices()).read_bytes())["documents"]
    item = first["records"][0]["children"][0]
    assert list(item["fields"]) == ["item", "amount"]
    place = {"page": 1, "box": [10, 20, 30.3, 40]}
    assert item["fields"]["amount"] == {"text": "1.234,50", "value": 1234.5, **place}
    assert second["problems"] == [{"page": None, "box": None, "message": "the file is empty"}]


def test_json_lines_are_the_flat_rows(tmp_path):
    lines = export(tmp_path / "out.jsonl", invoices()).read_bytes().splitlines()
    assert [list(json.loads(line).values()) for line in lines] == [
        ["a.pdf", 1, "007", "2024-05-03", "Thé", 1234.5],
        ["a.pdf", 2, "007", "2024-05-03", "=1+1", None],
        ["a.pdf", 3, "008", None, None, None],
    ]


def test_xml_keeps_nesting_and_places(tmp_path):
    tree = etree.parse(export(tmp_path / "out.xml", invoices()))
    (amount,) = tree.xpath("document/record[@pattern='invoice']/record/field[@name='amount']")
    assert amount.text == "1.234,50"
    assert dict(amount.attrib) == {
        "name": "amount",
        "page": "1",
        "box": "10.0 20.0 30.3 40.0",
        "value": "1234.50",
    }
    assert tree.xpath("document[@status='error']/problem/text()") == ["the file is empty"]


def test_control_characters_and_odd_field_names_give_valid_xml(tmp_path):
    results = one_value("a\x00<b>\x0b]]>&\r\n\uffff", field='1 <"€">')
    (field,) = etree.parse(export(tmp_path / "out.xml", results, ['1 <"€">'])).iter("field")
    assert (field.get("name"), field.text) == ('1 <"€">', "a\ufffd<b>\ufffd]]>&\r\n\ufffd")


@pytest.mark.parametrize("name", FORMATS)
def test_file_name_in_no_encoding_is_written_and_the_bytes_are_repeatable(tmp_path, name):
    results = one_value("x", file="caf\udce9.pdf")
    first, second = (export(tmp_path / f"{n}.{name}", results, ["text"]) for n in "ab")
    assert first.read_bytes() == second.read_bytes() != b""


def test_xlsx_has_typed_cells_a_frozen_heading_and_a_sheet_of_problems(tmp_path):
    book = openpyxl.load_workbook(export(tmp_path / "out.xlsx", invoices()))
    rows = list(book["Records"].values)
    assert rows[1] == ("a.pdf", 1, "007", datetime(2024, 5, 3), "Thé", 1234.5)
    assert book["Records"].freeze_panes == "A2"
    assert list(book["Problems"].values)[1:] == [
        ("a.pdf", "check", 2, "an amount is missing"),
        ("b.pdf", "error", None, "the file is empty"),
    ]


@pytest.mark.parametrize("text", ["=1+1", "{=A1}", "12", "mailto:a@b", "<r><t>x</t></r>"])
def test_text_is_a_string_cell_in_xlsx(tmp_path, text):
    path = export(tmp_path / "out.xlsx", one_value(text), ["text"])
    cell = openpyxl.load_workbook(path)["Records"]["C2"]
    assert (cell.value, cell.data_type, cell.hyperlink) == (text, "s", None)


@pytest.mark.parametrize("converted", [Decimal("12345678901234567.89"), date(1850, 1, 2)])
def test_what_excel_would_alter_goes_as_text(tmp_path, converted):
    path = export(tmp_path / "out.xlsx", one_value("x", converted), ["text"])
    assert openpyxl.load_workbook(path)["Records"]["C2"].value == str(converted)


def test_xlsx_goes_on_in_another_sheet_past_the_row_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx, "MAX_ROWS", 3)
    book = openpyxl.load_workbook(export(tmp_path / "out.xlsx", invoices()))
    assert book.sheetnames == ["Records", "Records 2", "Problems"]
    assert [cell.value for cell in book["Records 2"]["B"]] == ["page", 3]


def test_value_too_long_for_excel_is_refused_and_not_cut(tmp_path):
    with pytest.raises(LixtoError, match="32,767"):
        export(tmp_path / "out.xlsx", one_value("x" * 40_000), ["text"])
    assert not list(tmp_path.iterdir())
