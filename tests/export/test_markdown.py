from hypothesis import example, given, settings
from hypothesis import strategies as st
from lxml import html
from markdown_it import MarkdownIt

from lixtopdf.export.markdown import markdown
from lixtopdf.spatial.box import Box
from lixtopdf.understand.element import Element, Role
from lixtopdf.understand.tables.model import Cell, Table

BOX = Box(0, 0, 1, 1)
PIECES = [*"*_`[]()<>#!&|\\~$-+=:.1a ", "<b>", "&amp;", "1. ", "](x)", "```", "---", "<!--"]
MARKUP = st.lists(st.sampled_from(PIECES), max_size=8).map(lambda p: " ".join("".join(p).split()))
TEXTS = MARKUP.filter(lambda text: text.strip("-_=* "))
QUICK = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def element(role, text="", id="e", **details):
    return Element(id, role, 1, BOX, text, **details)


def table(rows, id="t", span=1, **details):
    cells = [
        Cell(r, c, 1, span if r == 0 else 1, text, BOX, ())
        for r, row in enumerate(rows)
        for c, text in enumerate(row)
    ]
    return element(Role.TABLE, id=id, table=Table(1, BOX, tuple(cells), 1), **details)


def rendered(*elements):
    parser = MarkdownIt().enable(["table", "strikethrough"])
    return html.fragment_fromstring(parser.render("".join(markdown(elements))), "body")


def tags(body):
    return [node.tag for node in body.iterdescendants()]


@QUICK
@given(TEXTS)
@example("1. a")
@example("a #")
def test_text_never_becomes_markup(text):
    body = rendered(
        element(Role.HEADING, text, level=2),
        element(Role.PARAGRAPH, f"{text}\n{text}"),
        element(Role.LIST_ITEM, text, marker="•"),
        element(Role.CODE, text),
    )
    assert tags(body) == ["h2", "p", "br", "ul", "li", "pre", "code"]
    assert [node.text_content().strip() for node in body] == [text, f"{text}\n{text}", text, text]


@QUICK
@given(TEXTS, st.sampled_from([1, 2]))
def test_text_never_leaves_its_cell(text, span):
    heading = [text] * (3 - span)
    body = rendered(table([heading, [text, text]], span=span))
    assert [cell.text for cell in body.xpath("//th | //td")] == [*heading, text, text]
    assert not body.xpath("//td/* | //th/*")


def test_lists_nest_and_keep_their_numbers_and_letters():
    body = rendered(
        element(Role.LIST_ITEM, "Outer", id="a", marker="3."),
        element(Role.LIST_ITEM, "Inner", id="b", marker="(a)", parent="a"),
        element(Role.PARAGRAPH, "More", parent="a"),
    )
    assert body.xpath("ol/@start") == ["3"]
    assert body.xpath("ol/li/ul/li/text()") == ["(a) Inner"]
    assert body.xpath("ol/li/p/text()") == ["Outer", "More"]


def test_table_over_two_pages_is_one_table_without_furniture():
    body = rendered(
        table([["River", "Flow"], ["Aire", "35"]]),
        element(Role.PAGE_NUMBER, "1"),
        table([["River", "Flow"], ["Don", "16"]], id="u", continues="t"),
    )
    assert [node.tag for node in body] == ["table"]
    assert body.xpath("//td/text()") == ["Aire", "35", "Don", "16"]
