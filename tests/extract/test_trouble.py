"""Each sign that a document's rows may be wrong or incomplete."""

from dataclasses import replace

import pymupdf
import pytest

from lixtopdf.extract.replay import extract
from lixtopdf.induce.learn import learn
from lixtopdf.layout.document import Document
from lixtopdf.wrapper import edit
from lixtopdf.wrapper.checks import Check
from lixtopdf.wrapper.conditions import HasText
from lixtopdf.wrapper.examplefile import load_examples
from tests.generator import family
from tests.generator.damage import GARBLE
from tests.paper import ARTICLES, stock, teach

OTHER = stock(ARTICLES[::-1], "Valdoro", "02.04.2024")
THIRD = "   3   Steel bracket                  7          4.10         28.70\n"


def flagged(sheet, wrapper, words):
    """The one problem of a document that has these words."""
    result = sheet.extract(wrapper)
    assert result.status == "check"
    (problem,) = [problem for problem in result.problems if words in problem.message]
    return problem


def points_at(problem, mark):
    x, y = (mark.box.x0 + mark.box.x1) / 2, (mark.box.y0 + mark.box.y1) / 2
    return problem.page == mark.page and problem.box.holds(x, y)


def test_a_sound_document_has_no_problem(paper, stock_wrapper):
    result = paper(OTHER).extract(stock_wrapper)
    assert (result.status, result.problems) == ("ok", [])


def test_the_learner_finds_the_sample_s_invariants(stock_wrapper):
    assert {
        "depot is never empty where the page shows it",
        "day is of the kind calendar",
        "no counts up by one",
        "value adds up to the total printed under it",
        "qty times price is value",
    } <= {check.words() for pattern in stock_wrapper.patterns for check in pattern.checks}


@pytest.mark.parametrize(
    ("right", "wrong", "words", "place"),
    [
        (THIRD, "", "no jumps from 2 to 4", "4"),
        (THIRD, "", "value does not add up to “152.65”", "152.65"),
        ("4.10", "4.90", "qty times price is 34.30, but value is 28.70", "28.70"),
        (THIRD, THIRD + "   Rest moved to the yard\n", "matched nothing", "Rest moved"),
        ("Depot:", "      ", "this report has no depot", "02.04.2024"),
        ("02.04.2024", "K2044", "not of the kind calendar", "K2044"),
    ],
    ids=["gap", "sum", "product", "stray line", "lost label", "other kind"],
)
def test_a_broken_invariant_is_reported_at_its_place(
    paper, stock_wrapper, right, wrong, words, place
):
    sheet = paper(OTHER.replace(right, wrong))
    problem = flagged(sheet, stock_wrapper, words)
    assert points_at(problem, sheet.mark(place))


def test_a_check_that_is_switched_off_raises_no_alarm(paper, stock_wrapper):
    wrapper = stock_wrapper
    for entry in edit.entries(stock_wrapper):
        if isinstance(entry.rule, Check) and entry.rule.tag in ("running", "sum"):
            wrapper = edit.switched(wrapper, entry, on=False)
    assert paper(OTHER.replace(THIRD, "")).extract(wrapper).status == "ok"


def test_a_column_that_is_gone_is_reported(paper, stock_wrapper):
    text = "\n".join(line[:39] + " " * 14 + line[53:] for line in OTHER.splitlines())
    assert "Price" not in text
    assert flagged(paper(text), stock_wrapper, "“Price”").page == 1


def test_a_new_column_is_not_glued_to_its_neighbour_in_silence(paper):
    rows = [f"{name:40}{price:8.2f}\n" for name, _, price in ARTICLES]
    sample = paper("*Price list*\n\n" + "".join(rows))
    wrapper = teach([sample], sample.example("item", article="Oak panel", price="31.20"))
    wider = paper("*Price list*\n\n" + "".join(f"{row[:22]}K7{row[24:]}" for row in rows))
    assert wider.rows(wrapper) == sample.rows(wrapper) or wider.extract(wrapper).status == "check"


def test_a_list_that_lacks_its_first_row_is_reported(paper):
    laps = (
        "*{}*\n*Lap*        *Time*\n    1        1:41.2\n    2        1:39.8\n    3        1:40.5\n"
    )
    text = "".join(map(laps.format, ("Ada Norvane", "Ben Kestrom", "Cai Veldmar")))
    sample = paper(text)
    wrapper = teach(
        [sample],
        sample.example("driver", name="Ada Norvane"),
        sample.example("lap", lap="2", time="1:39.8"),
    )
    assert flagged(paper(text.replace("    1        1:41.2\n", "", 1)), wrapper, "starts at 2")


def test_a_list_with_no_rows_is_reported(paper, stock_wrapper):
    assert flagged(paper(stock([])), stock_wrapper, "nothing was found inside this report")


def test_a_label_with_two_different_values_is_reported(paper):
    form = "*Delivery note*\n\nCarrier:      {}\nWeight:       {} kg\nDock:         {}\n"
    sample = paper(form.format("Norvane", 12, "B4"))
    wrapper = teach([sample], sample.example("note", carrier="Norvane", dock="B4"))
    twice = paper(form.format("Kestrom", 9, "C1") + "===\n" + form.format("Kestrom", 9, "D7"))
    result = twice.extract(wrapper)
    docks = [row.values["dock"].text for row in result.rows()]
    assert docks == ["C1", "D7"] or any("D7" in problem.message for problem in result.problems)


def rewritten(sheet, change):
    with pymupdf.open(stream=sheet.path.read_bytes()) as pdf:
        change(pdf)
        sheet.path.write_bytes(pdf.tobytes())
    return sheet


def test_text_that_cannot_be_decoded_is_reported(paper, stock_wrapper):
    def garble(pdf):
        text_map = pdf.get_new_xref()
        pdf.update_object(text_map, "<<>>")
        pdf.update_stream(text_map, GARBLE.replace(b"<21> <FF> <E021>", b"<61> <7A> <E061>"))
        regular = next(font[0] for font in pdf.get_page_fonts(0) if font[3] == "Helvetica")
        pdf.xref_set_key(regular, "ToUnicode", f"{text_map} 0 R")

    result = rewritten(paper(OTHER), garble).extract(stock_wrapper)
    articles = [row.values["article"].text for row in result.rows()]
    decoded = articles == [name for name, *_ in ARTICLES[::-1]]
    assert decoded or any("decoded" in problem.message for problem in result.problems)


def test_a_file_that_was_cut_short_is_reported(paper, stock_wrapper):
    sheet = paper(OTHER)
    content = sheet.path.read_bytes()
    sheet.path.write_bytes(content[: content.rindex(b"\nxref")])
    assert flagged(sheet, stock_wrapper, "repaired")


@pytest.mark.parametrize("lost", [1, 2], ids=["inner", "last"])
def test_a_lost_page_shows_in_the_page_numbers(paper, lost):
    def page(number):
        rows = (f"{name:24}{number * 100 + count:8}\n" for name, count, _ in ARTICLES)
        foot = "\n" * 50 + f"Page {number} of 3\n"
        return f"*Shelf count*\n\n*Article*                *Count*\n{''.join(rows)}{foot}"

    sample = paper("===\n".join(map(page, (1, 2, 3))))
    wrapper = teach([sample], sample.example("item", article="Brass hinge", count="104"))
    assert sample.extract(wrapper).status == sample.extract(wrapper, pages={1, 3}).status == "ok"
    assert rewritten(sample, lambda pdf: pdf.delete_page(lost)).extract(wrapper).status == "check"


def test_another_kind_of_document_is_no_match(paper, stock_wrapper):
    result = paper("""
        *Regatta results*
        *Lane*   *Crew*               *Points*       *Time*       *Split*
             1   Eastmere                    4         7.31          3.40
             2   Valdoro                     2         7.38          3.44
        """).extract(stock_wrapper)
    assert (result.status, result.records) == ("no-match", [])


def test_a_cross_table_s_row_heading_that_is_not_taken_is_reported(tmp_path):
    folder = family(251).write(tmp_path)
    with Document(folder / "a.pdf") as sample:
        wrapper = learn(load_examples(folder / "examples.json"), {"a.pdf": sample})
        (rows,) = wrapper.pattern.filters
        barred = HasText(has="Glen Falls", negate=True, weight=9)
        rows = replace(rows, conditions=(*rows.conditions, barred))
        result = extract(
            replace(wrapper, pattern=replace(wrapper.pattern, filters=(rows,))), sample
        )
    assert any("“Glen Falls” stands where a row does" in p.message for p in result.problems)
