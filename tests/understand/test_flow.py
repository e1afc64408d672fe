import pymupdf
import pytest
from reportlab.lib.utils import simpleSplit

from lixtopdf.layout.document import Document
from lixtopdf.understand.structure import iter_elements
from tests.understand.composing import BOLD, ROMAN, openings, prose, structure_of, texts


def test_columns_are_read_in_turn_though_their_paragraphs_end_level(sheet):
    sheet.paragraph(prose("Across"))
    top = sheet.y + 10
    for x, names in ((72, ("One", "Two")), (312, ("Three", "Four"))):
        sheet.y = top
        for name in names:
            sheet.paragraph(prose(name), x, width=220)
    sheet.paragraph(prose("Below"))
    assert openings(sheet.read()) == ["Across", "One", "Two", "Three", "Four", "Below"]


def test_paragraph_runs_past_a_figure_a_footnote_and_furniture(sheet):
    whole = prose("Long", 6)
    lines = simpleSplit(whole, ROMAN, 10, 220)
    sheet.lines(lines[:6])
    sheet.chart(90, sheet.y)
    sheet.lines(["Figure 1: Silt"])
    sheet.lines(lines[6:16], 312, 110)
    sheet.rule(72, 160, 690)
    sheet.paragraph("1 A note in small type at the foot of the page.", y=702, size=8)
    sheet.line("Page 1", 290, 760)
    sheet.turn()
    sheet.lines(lines[16:])
    paragraph, *rest = sheet.read()
    assert paragraph.text == whole
    assert [region.page for region in paragraph.more] == [1, 2]
    assert [element.role for element in rest] == ["figure", "caption", "footnote", "page-number"]


def test_finished_paragraph_does_not_run_into_the_next_page(sheet):
    sheet.paragraph(prose("One"))
    sheet.turn()
    sheet.paragraph(prose("Two"))
    assert openings(sheet.read()) == ["One", "Two"]


def test_indents_part_paragraphs_that_have_no_space_between(sheet):
    for name in ("One", "Two"):
        first, *rest = simpleSplit(prose(name, 2), ROMAN, 10, 440)
        sheet.line(first, 90)
        for line in rest:
            sheet.line(line)
    assert texts(sheet.read(), "paragraph") == [prose("One", 2), prose("Two", 2)]


def test_sidebar_comes_after_the_main_text_and_heads_none_of_it(sheet):
    sheet.line("Contact", 40, 130, font=BOLD, size=9)
    sheet.paragraph(prose("Aside"), 40, width=110, size=8)
    sheet.y = 102
    sheet.heading("Rivers", x=180)
    for name in ("One", "Two"):
        sheet.paragraph(prose(name, 2), 180, width=380)
    sheet.turn()
    sheet.paragraph(prose("Three", 2), 180, width=380)
    structure = sheet.read()
    assert openings(structure) == ["Rivers", "One", "Two", "Contact", "Aside", "Three"]
    assert structure.heading_of(structure.elements[-1]).text == "Rivers"


def test_headings_in_the_margin_are_read_with_their_text(sheet):
    for name in ("Aims", "Means"):
        y = sheet.y
        sheet.line(name, font=BOLD)
        sheet.paragraph(prose(f"{name}-text", 2), 170, y, width=370)
    assert openings(sheet.read()) == ["Aims", "Aims-text", "Means", "Means-text"]


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [
        ("sedi-", "ment", "sediment"),
        ("self-", "cleaning", "self-cleaning"),
        ("Anglo-", "Saxon", "Anglo-Saxon"),
        ("tide-", "mill", "tide-mill"),
        ("up-", "and downstream", "up- and downstream"),
        ("10-", "metre", "10-metre"),
    ],
)
def test_only_the_typesetters_hyphens_are_undone(sheet, end, start, joined):
    sheet.lines(
        [
            f"Near the tide-mill the water slows and there we found the {end}",
            f"{start} of which the older surveys have so much to say.",
        ]
    )
    assert f"the {joined} of" in sheet.read().elements[0].text


def test_address_keeps_its_lines(sheet):
    sheet.lines(["Harbour Office", "12 Quay Street, Northside", "Whitby"])
    sheet.paragraph(prose("Here"))
    assert sheet.read().elements[0].text == "Harbour Office\n12 Quay Street, Northside\nWhitby"


def _columns(path, left, right, style=""):
    with pymupdf.open() as pdf:
        page = pdf.new_page()
        for x, text in ((60, left), (310, right)):
            page.insert_htmlbox((x, 100, x + 220, 700), f"<p {style}>{text}</p>")
        pdf.subset_fonts()
        pdf.save(path)
    return structure_of(path)


def test_hebrew_columns_are_read_from_the_right(tmp_path):
    filler = " הנהר זורם לאט בין השדות הרחבים עד הים הגדול" * 4 + "."
    structure = _columns(tmp_path / "a.pdf", "שני" + filler, "ראשון" + filler, 'dir="rtl"')
    assert [element.text for element in structure] == ["ראשון" + filler, "שני" + filler]


def test_chinese_lines_and_columns_join_without_spaces(tmp_path):
    whole = "河水从山上流下来慢慢地经过宽阔的草地最后在石桥下面遇到海潮" * 6 + "。"
    structure = _columns(tmp_path / "a.pdf", whole[:90], whole[90:])
    assert [element.text for element in structure] == [whole]


def test_endless_paragraph_is_handed_on_before_the_document_ends(sheet):
    for page in range(30):
        sheet.lines(
            [
                f"and the river runs on past {name} and the meadows of the"
                for name in ("a" * (page % 7 + 1), "b", "c")
            ],
            y=300,
        )
        sheet.turn()
    with Document(sheet.save()) as document:
        first = next(iter_elements(document))
    assert 1 < first.more[-1].page < 20


def test_pages_that_are_not_neighbours_are_not_joined(sheet):
    lines = simpleSplit(prose("Long", 6), ROMAN, 10, 300)
    for start in (0, 4, 8):
        sheet.lines(lines[start : start + 4], y=300)
        sheet.turn()
    with Document(sheet.save(), pages=[1, 3]) as document:
        assert [element.page for element in iter_elements(document)] == [1, 3]


def test_sentence_resumes_after_a_box_with_a_heading_of_its_own(sheet):
    whole = prose("Long", 4)
    lines = simpleSplit(whole, ROMAN, 10, 460)
    sheet.lines(lines[:3])
    sheet.heading("In brief")
    sheet.paragraph(prose("Boxed"), font="Helvetica")
    sheet.lines(lines[3:])
    assert [element.text for element in sheet.read()] == [whole, "In brief", prose("Boxed")]
