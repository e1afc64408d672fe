import json
import re
from io import BytesIO
from urllib.parse import unquote

import pymupdf
import pytest
from lxml import etree
from PIL import Image, ImageColor

from lixtopdf.export.overlay import COLOURS
from tests.cli.calling import call
from tests.understand.composing import Sheet, prose, report


def layout(*arguments):
    return call("layout", *map(str, arguments))


@pytest.fixture
def pdf(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return report(tmp_path / "rivers (2).pdf")


def test_markdown_is_printed_without_furniture_and_no_file_is_written(pdf):
    done = layout(pdf)
    assert done.exit_code == 0
    assert done.stdout.startswith("# Rivers of the North\n\n## 1 Sources\n")
    assert "| Aire | 148 | 35.7 |" in done.stdout
    assert "Survey of Waters" not in done.stdout
    assert "![" not in done.stdout
    assert list(pdf.parent.iterdir()) == [pdf]


def test_figures_are_saved_and_linked(pdf):
    assert layout(pdf, "-o", "out").exit_code == 0
    (link,) = re.findall(r"!\[\]\((\S+)\)", (pdf.parent / "out/rivers (2).md").read_text("utf-8"))
    with Image.open(pdf.parent / "out" / unquote(link)) as figure:
        assert 320 <= figure.width < 400


def test_json_has_ids_parents_and_cells(pdf):
    elements = json.loads(layout(pdf, "--format", "json").stdout)["elements"]
    by_id = {element["id"]: element for element in elements}
    (table,) = (element for element in elements if element["role"] == "table")
    assert by_id[table["parent"]]["text"] == "1.1 Flow"
    assert {"row": 1, "column": 2, "rows": 1, "columns": 1, "text": "35.7"} in table["cells"]


def test_boxes_are_on_the_page_as_displayed(pdf):
    with pymupdf.open(pdf) as turned:
        turned[0].set_rotation(90)
        expected = turned[0].search_for("Rivers of the North")[0] * turned[0].rotation_matrix
        turned.save("turned.pdf")
    elements = json.loads(layout("turned.pdf", "--format", "json").stdout)["elements"]
    (title,) = (element for element in elements if element["role"] == "title")
    assert title["box"] == pytest.approx(list(expected), abs=6)


def test_xml_tree_answers_xpath(pdf):
    layout(pdf, "--format", "xml", "-o", ".")
    tree = etree.parse("rivers (2).xml")
    path = "//section[heading='1 Sources']//row[cell='Don']/cell[@under='Flow']/text()"
    assert tree.xpath(path) == ["16.2"]
    assert not tree.xpath("//section[heading='1 Sources']//figure")


def test_several_documents_print_as_one_xml_in_which_text_stays_text(pdf):
    sheet = Sheet(pdf.parent / "a&b.pdf")
    sheet.paragraph(text := prose('</paragraph> &amp; <x y="1"> ]]>'))
    root = etree.fromstring(layout(sheet.save(), pdf, "--format", "xml").stdout)
    assert root.xpath("document/@file") == ["a&b.pdf", "rivers (2).pdf"]
    assert root.xpath("document[1]/paragraph/text()") == [text]


def test_pictures_show_roles_in_their_colours_beside_a_legend(pdf):
    layout(pdf, "--format", "png", "-o", "out")
    first, _ = sorted((pdf.parent / "out/rivers (2).pages").iterdir())
    picture = Image.open(BytesIO(first.read_bytes()))

    def roles(left, right):
        part = picture.crop((left, 0, right, picture.height))
        colours = {colour for _, colour in part.getcolors(1 << 24)}
        return {role for role, colour in COLOURS.items() if ImageColor.getrgb(colour) in colours}

    assert roles(918, picture.width) == set(COLOURS)
    assert {"title", "table"} <= roles(0, 918)
    assert "figure" not in roles(0, 918)


def test_several_pictures_need_a_folder(pdf):
    done = layout(pdf, "--format", "png")
    assert (done.exit_code, done.stdout) == (1, "")
    assert "-o" in done.stderr
