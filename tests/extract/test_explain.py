from io import BytesIO

import pytest
from PIL import Image

from lixtopdf.export.explanation import explanation_lines, explanation_pngs
from lixtopdf.extract.explain import explain, reason_at
from lixtopdf.layout.document import Document
from lixtopdf.wrapper.conditions import HasText
from lixtopdf.wrapper.edit import with_condition
from tests.paper import stock


def explained(sheet, wrapper):
    with Document(sheet.path) as document:
        return explain(wrapper, document)


def reason(sheet, wrapper, field, text):
    with Document(sheet.path) as document:
        return reason_at(wrapper, document, field, sheet.mark(text))


def test_every_value_of_the_result_has_one_reason(stock_paper, stock_wrapper):
    explanation = explained(stock_paper, stock_wrapper)
    assert explanation.result == stock_paper.extract(stock_wrapper)
    (report,) = explanation.result.records
    values = [value for record in (report, *report.children) for value in record.values.values()]
    assert [r.value for account in explanation.pages[0].records for r in account.reasons] == values


def test_a_cell_is_explained_by_the_heading_over_it(stock_paper, stock_wrapper):
    found = reason(stock_paper, stock_wrapper, "price", "31.20")
    heading = found.bearings[0]
    assert found.words() == "price is the text under “Price”."
    assert (heading.text, heading.relations.y) == ("Price", "preceded-by")
    assert heading.box == pytest.approx(stock_paper.mark("Price").box, abs=2)


def test_a_labelled_value_is_explained_by_its_label(stock_paper, stock_wrapper):
    found = reason(stock_paper, stock_wrapper, "depot", "Eastmere")
    assert (found.bearings[0].text, found.bearings[0].relations) == (
        "Depot:",
        ("preceded-by", "equals"),
    )
    assert found.met and not found.failed


def test_text_that_is_no_value_has_no_reason(stock_paper, stock_wrapper):
    assert reason(stock_paper, stock_wrapper, "value", "152.65") is None


def test_a_near_miss_names_the_condition_that_it_failed(stock_paper, stock_wrapper):
    no_oak = HasText(of="article", has="Oak", negate=True)
    explanation = explained(stock_paper, with_condition(stock_wrapper, "item", False, no_oak))
    (miss,) = explanation.pages[0].misses
    assert "Oak panel" in miss.text and miss.failed == (no_oak,)
    assert f"    fails: {no_oak.words()} (weight 1)" in explanation_lines(explanation)


def test_an_empty_field_names_its_best_candidate(paper, stock_wrapper):
    explanation = explained(paper(stock().replace("Depot:", "      ")), stock_wrapper)
    assert "Depot:" not in [
        b.text for r in explanation.pages[0].records[0].reasons for b in r.bearings
    ]
    lines = list(explanation_lines(explanation))
    assert any("Eastmere" in line for line in lines)
    assert any("fails: it is the nearest text right of “Depot:”" in line for line in lines)


def test_a_foreign_document_is_explained_by_the_landmarks_that_it_lacks(paper, stock_wrapper):
    lines = list(explanation_lines(explained(paper("Dear reader,\n"), stock_wrapper)))
    assert "no-match, 0 rows" in lines[0] and "“Counted on:”" in lines[1]


def test_the_picture_tints_the_values_and_nothing_else(stock_paper, stock_wrapper):
    with Document(stock_paper.path) as document:
        ((_, png),) = explanation_pngs(explain(stock_wrapper, document), stock_wrapper, document)
    picture = Image.open(BytesIO(png))
    scale = picture.height / 842

    def is_tinted(text):
        area = picture.crop([edge * scale for edge in stock_paper.mark(text).box])
        return any(len(set(colour)) > 1 for _, colour in area.getcolors(10**5))

    assert is_tinted("Oak panel") and not is_tinted("night shift")
