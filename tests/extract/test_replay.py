import csv
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest

from lixtopdf.concepts.convert import Conversion, as_text
from lixtopdf.extract.replay import assemble, extract, fit, scan
from lixtopdf.layout.document import Document
from lixtopdf.wrapper.xmlfile import load
from tests.paper import ARTICLES, rows_of, stock, teach

WRAPPERS = Path(__file__).parents[2] / "wrappers"
SHIPPED = sorted(path.parent.name for path in WRAPPERS.glob("*/examples.json"))


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_wrapper_gives_its_expected_rows_and_no_problem(name):
    wrapper, rows = load(WRAPPERS / name / "wrapper.xml"), [["file"]]
    rows[0] += wrapper.field_names
    for path in sorted((WRAPPERS / name).glob("*.pdf")):
        with Document(path) as document:
            result = extract(wrapper, document)
        assert result.problems == []
        rows += [[path.name, *row] for row in rows_of(result, wrapper)]
    with (WRAPPERS / name / "expected.csv").open(encoding="utf-8", newline="") as file:
        assert rows == list(csv.reader(file))


@pytest.mark.parametrize("name", SHIPPED)
def test_pages_scanned_apart_give_what_one_scan_gives(name):
    wrapper = load(WRAPPERS / name / "wrapper.xml")
    for path in (WRAPPERS / name).glob("*.pdf"):
        with Document(path) as document:
            scans = [scan(wrapper, document, [number]) for number in document.numbers]
            assert assemble(wrapper, str(path), scans) == extract(wrapper, document)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_document_fits_its_own_wrapper_alone(name):
    with Document(min((WRAPPERS / name).glob("*.pdf"))) as document:
        fitting = [n for n in SHIPPED if fit(load(WRAPPERS / n / "wrapper.xml"), document)]
    assert fitting == [name]


def test_a_value_knows_its_page_and_box(stock_paper, stock_wrapper):
    value = list(stock_paper.extract(stock_wrapper).rows())[1].values["article"]
    assert value.page == 1
    assert value.box == pytest.approx(stock_paper.mark("Oak panel").box, abs=2)


def test_columns_are_found_where_their_headings_went(paper, stock_wrapper):
    moved = paper("""
        *Depot stock report*
        Depot:          Valdoro
        Counted on:     02.04.2024

        *No*   *Article*              *Price*    *Bin*          *Qty*        *Value*
           1   Oak panel                31.20    K7                 2          62.40
           2   Glass shelf              12.75    K9                 3          38.25
        """)
    assert [row[2:] for row in moved.rows(stock_wrapper)] == [
        ("1", "Oak panel", "2", "31.20", "62.40"),
        ("2", "Glass shelf", "3", "12.75", "38.25"),
    ]


def test_columns_carry_over_to_a_page_without_headings(paper, stock_paper, stock_wrapper):
    split = paper(stock().replace("   4   Steel", "===\n   4   Steel"))
    assert split.rows(stock_wrapper) == stock_paper.rows(stock_wrapper)
    assert [row.page for row in split.extract(stock_wrapper).rows()] == [1, 1, 1, 2, 2, 2]


def test_a_cover_page_is_passed_over(paper, stock_paper, stock_wrapper):
    covered = paper("Enclosed: the figures for 2024.\n===\n" + stock())
    assert covered.rows(stock_wrapper) == stock_paper.rows(stock_wrapper)


def test_two_reports_in_one_file_keep_their_own_rows(paper, stock_wrapper):
    both = paper(stock(ARTICLES[:2]) + "===\n" + stock(ARTICLES[2:], "Valdoro", "02.04.2024"))
    assert [row[0] for row in both.rows(stock_wrapper)] == ["Eastmere"] * 2 + ["Valdoro"] * 4


def test_values_are_converted_only_where_the_wrapper_says_so(stock_paper, stock_wrapper):
    wrapper = stock_wrapper.with_conversion("day", Conversion("date"))
    wrapper = wrapper.with_conversion("price", Conversion("money"))
    values = next(stock_paper.extract(wrapper).rows()).values
    assert values["day"].converted == date(2024, 3, 14)
    assert (values["price"].text, values["price"].converted) == ("2.50", Decimal("2.50"))
    assert values["value"].converted is None


def test_a_date_of_two_readings_is_flagged_unless_the_document_settles_it(paper, stock_wrapper):
    wrapper = stock_wrapper.with_conversion("day", Conversion("date"))
    unsettled = paper(stock(day="03/04/2024")).extract(wrapper)
    assert unsettled.records[0].values["day"].converted is None
    assert ["03/04/2024" in problem.message for problem in unsettled.problems] == [True]
    settled = paper(stock(day="03/04/2024") + "Next count on 25/04/2024\n").extract(wrapper)
    assert as_text(settled.records[0].values["day"].converted) == "2024-04-03"


def test_headings_of_one_wording_keep_their_order_when_the_columns_spread(paper):
    def table(*widths):
        rows = [("*State*", "*Sold*", "*Sold*", "*Sold*", "*Total*")]
        rows += [(name, f"1{n}", f"2{n}", f"3{n}", f"9{n}") for n, name in enumerate(names)]
        return "\n".join(f"{row[0]:8}" + "".join(map(str.rjust, row[1:], widths)) for row in rows)

    names = ("Alba", "Brea", "Cork", "Dale")
    sample = paper(table(10, 10, 10, 30))
    wrapper = teach([sample], sample.example("p", state="Alba", second="20", third="30"))
    assert paper(table(20, 10, 10, 20)).rows(wrapper) == [
        (name, f"2{n}", f"3{n}") for n, name in enumerate(names)
    ]
