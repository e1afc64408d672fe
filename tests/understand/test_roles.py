from importlib.resources import files

import pytest

from lixtopdf.layout.document import Document
from lixtopdf.understand.structure import iter_elements
from tests.understand.composing import (
    BOLD,
    HEIGHT,
    ITALIC,
    MONO,
    prose,
    report,
    structure_of,
    texts,
)


def test_report_has_every_part_in_its_role(tmp_path):
    structure = structure_of(report(tmp_path / "report.pdf"))
    assert [element.role for element in structure] == [
        *("page-header", "title", "heading", "paragraph", "list-item", "list-item", "heading"),
        *("paragraph", "caption", "table", "page-number"),
        *("page-header", "heading", "paragraph", "figure", "caption", "page-number"),
    ]
    assert texts(structure, "figure")[0].split() == ["Q1", "Q2", "Q3", "Q4"]


def test_table_knows_its_heading_and_its_caption(tmp_path):
    structure = structure_of(report(tmp_path / "report.pdf"))
    caption, table = (e for e in structure if e.page == 1 and e.role in ("caption", "table"))
    assert caption.parent == table.id
    assert structure.heading_of(caption).text == "1.1 Flow"
    assert [e.text for e in structure.ancestors(table)] == [
        "1.1 Flow",
        "1 Sources",
        "Rivers of the North",
    ]


def test_content_under_a_heading_includes_subsections_and_no_furniture(tmp_path):
    structure = structure_of(report(tmp_path / "report.pdf"))
    roles = ["paragraph", "list-item", "list-item", "heading", "paragraph", "caption", "table"]
    assert [element.role for element in structure.under("sources")] == roles
    with pytest.raises(KeyError, match="Deltas"):
        structure.under("Deltas")


def test_levels_follow_type_without_numbers(sheet):
    for text, size, font in [
        ("Land", 16, BOLD),
        ("Hills", 10, BOLD),
        ("Chalk", 10, ITALIC),
        ("Dales", 10, BOLD),
        ("Sea", 16, BOLD),
    ]:
        sheet.heading(text, size, font)
        sheet.paragraph(prose("Here"))
    levels = {e.text: e.level for e in sheet.read() if e.role == "heading"}
    assert levels == {"Land": 1, "Hills": 2, "Chalk": 3, "Dales": 2, "Sea": 1}


def test_authors_and_bold_lead_ins_are_no_headings(sheet):
    sheet.line("On the Tides", font=BOLD, size=20)
    sheet.heading("Ada B. Marsh, Tom Reed, and Li Wen", size=12)
    sheet.y += 20
    sheet.paragraph(prose("Here"))
    y = sheet.y
    sheet.paragraph(prose("Then"), sheet.line("Caution. ", font=BOLD), y, width=400)
    sheet.paragraph("This whole sentence is set in bold type for emphasis.", font=BOLD)
    sheet.paragraph(prose("Last"))
    structure = sheet.read()
    assert texts(structure, "title") == ["On the Tides"]
    assert texts(structure, "heading") == []


def test_list_items_nest_by_indent(sheet):
    sheet.paragraph(prose("Here"))
    sheet.item("1.", prose("Outer"))
    sheet.item("–", "Inner", x=92)
    sheet.item("2.", "Next")
    _, outer, inner, following = sheet.read()
    assert (outer.marker, outer.text) == ("1.", prose("Outer"))
    assert (inner.level, inner.parent) == (2, outer.id)
    assert (following.level, following.parent) == (1, None)


def test_drawn_bullets_make_a_list(sheet):
    sheet.paragraph(prose("Here"))
    for text in ("Salt marsh", "Mud flat"):
        sheet.canvas.circle(78, HEIGHT - sheet.y + 3, 1.8, stroke=0, fill=1)
        sheet.line(text, 88)
    assert texts(sheet.read(), "list-item") == ["Salt marsh", "Mud flat"]


def test_number_that_wraps_to_the_start_of_a_line_opens_no_item(sheet):
    sheet.lines(
        [
            "The survey had two aims, which were (1) to count the birds and",
            "(2) to map the places where they feed when the tide has gone out",
            "of the estuary.",
        ]
    )
    assert [element.role for element in sheet.read()] == ["paragraph"]


def test_sentence_that_opens_with_a_reference_is_no_caption(sheet):
    sheet.paragraph(prose("Table 2 shows that"))
    assert [element.role for element in sheet.read()] == ["paragraph"]


def test_code_keeps_its_indents_and_blank_lines(sheet):
    sheet.paragraph(prose("Here", 2))
    listing = ["def flow(river):", "    return river.area", "", "print(flow(aire))"]
    sheet.lines(listing, font=MONO)
    assert texts(sheet.read(), "code") == ["\n".join(listing)]


def test_typewritten_letter_is_not_code(sheet):
    sheet.paragraph(prose("Dear friend,", 2), font=MONO)
    assert texts(sheet.read(), "paragraph") == [prose("Dear friend,", 2)]


def test_labels_pair_with_their_values(sheet):
    sheet.paragraph(prose("Here"))
    sheet.lines(["Station: Kirby Weir"])
    y = sheet.y
    sheet.line("Gauge", font=BOLD)
    sheet.line("Upper pool", 140, y)
    pairs = [(e.key, e.value) for e in sheet.read() if e.role == "key-value"]
    assert pairs == [("Station", "Kirby Weir"), ("Gauge", "Upper pool")]


def test_heading_at_the_top_of_every_page_is_not_furniture(sheet):
    for name in ("Aire", "Don", "Ure"):
        sheet.line(f"The {name}", y=80, font=BOLD, size=14)
        sheet.paragraph(prose(name), y=115)
        sheet.turn()
    assert texts(sheet.read(), "heading") == ["The Aire", "The Don", "The Ure"]


def test_line_numbers_stay_out_of_the_text(sheet):
    sheet.paragraph(prose("Here", 6))
    count = round((sheet.y - 119) / 12)
    for index in range(count):
        sheet.line(str(index + 1), 50, 110 + 12 * index, size=6)
    structure = sheet.read()
    assert texts(structure, "paragraph") == [prose("Here", 6)]
    assert len(texts(structure, "page-number")) == count


def test_formula_has_scripts_a_fraction_and_its_number(sheet):
    sheet.paragraph(prose("Here"))
    y = sheet.y + 20
    sheet.line(" = ", sheet.line("α", 250, y, font="Symbol"), y)
    sheet.line("2", sheet.line("x", 276, y - 7, font=ITALIC), y - 11, size=7)
    sheet.line("i", sheet.line("y", 276, y + 7, font=ITALIC), y + 9, font=ITALIC, size=7)
    sheet.rule(272, 288, y - 2.5)
    sheet.line("(4)", 500, y)
    sheet.paragraph(prose("Then"), y=y + 35)
    (formula,) = (element for element in sheet.read() if element.role == "formula")
    assert (formula.text, formula.marker) == (r"\alpha = \frac{x^{2}}{y_{i}}", "4")


def test_root_covers_what_is_under_its_bar(sheet):
    sheet.paragraph(prose("Here"))
    y = sheet.y + 20
    x = sheet.line(
        "√", sheet.line(" = ", sheet.line("c", 250, y, font=ITALIC), y), y, font="Symbol"
    )
    end = sheet.line("a + b", x + 1, y, font=ITALIC)
    sheet.rule(x, end, y - 9)
    sheet.line(" + 1", end, y)
    sheet.paragraph(prose("Then"), y=y + 35)
    assert texts(sheet.read(), "formula") == [r"c = \sqrt{a + b} + 1"]


def test_abbreviation_in_brackets_is_no_marker(sheet):
    sheet.paragraph(prose("Here"))
    sheet.lines(["(e. g. weirs and locks)"])
    assert texts(sheet.read(), "list-item") == []


def test_stacked_labels_are_paired_with_the_values_beside_them():
    with Document(files("lixtopdf.resources") / "sample" / "invoice-1.pdf") as document:
        pairs = {element.key: element.value for element in iter_elements(document) if element.key}
    assert pairs["Invoice number"] == "HS-20417"
    assert pairs["Due date"] == "09 Feb 2024"
