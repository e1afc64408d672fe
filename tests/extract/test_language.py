"""What the elements of a wrapper mean, shown by wrappers that are written by hand."""

import pymupdf
import pytest

from lixtopdf.wrapper.xmlfile import loads
from tests.paper import Paper, stock

FORM = """
    *Permit*                        Serial: P-204
    Holder:      Ada Norvane        Issued 3 May 2021, valid until 2 May 2026

    Site                  Fee
    Quarry Lane 4         120.00
                           15.50

    Terms:       No work is done at night, nor
                 on any public holiday.
    Gesamtbetrag          135.50
"""
BESIDE = '<spatial label="{}" x="after" y="overlap" pick="1"/>'
TERM = '<spatial label="Holder:" x="after" y="overlap" pick="2"/>'


def wrapper_of(body):
    return loads(f'<wrapper version="1">{body}</wrapper>'.encode())


@pytest.fixture(scope="module")
def form(tmp_path_factory):
    return Paper(tmp_path_factory.mktemp("form") / "form.pdf", FORM)


@pytest.mark.parametrize(
    ("rules", "value"),
    [
        (BESIDE.format("Holder:"), "Ada Norvane"),
        (BESIDE.format("HOLDER"), "Ada Norvane"),
        ('<spatial label="Site" x="same-start" y="after" pick="1"/>', "Quarry Lane 4"),
        ('<spatial label="Site" x="started-by" y="preceded-by" within="2"/>', "Quarry Lane 4"),
        ('<spatial label="Quarry Lane 4" x="overlap" y="before" pick="1"/>', "Site"),
        ('<spatial concept="grand-total" x="after" y="overlap"/>', "135.50"),
        ('<style bold="yes"/>', "Permit"),
        ('<matches regex="1.\\.50"/>', "15.50"),
        ('<text of="left" has="Quarry"/>', "120.00"),
        ('<concept is="plot"/>', "Quarry Lane 4"),
        (BESIDE.format("Serial:") + '<part after="Serial:"/>', "P-204"),
        (TERM + '<part concept="date" nth="2"/>', "2 May 2026"),
        (TERM + '<part after="Issued" before=","/>', "3 May 2021"),
        (TERM + '<part regex="until (\\d+)"/>', "2"),
        (TERM + '<part words="-2 -1"/>', "May 2026"),
        (BESIDE.format("Terms:"), "No work is done at night, nor"),
        (
            BESIDE.format("Terms:") + '<extent lines="2"/>',
            "No work is done at night, nor on any public holiday.",
        ),
    ],
)
def test_a_locator_takes_the_text_that_its_rules_describe(form, rules, value):
    wrapper = wrapper_of(f"""
        <define name="plot" regex=".* Lane \\d+"/>
        <pattern name="p"><field name="x"><locator least="1">{rules}</locator></field></pattern>
        """)
    assert form.rows(wrapper) == [(value,)]


def test_a_count_of_like_texts_alone_is_doubted_on_a_scan(paper):
    wrapper = wrapper_of("""
        <pattern name="p"><field name="x"><locator least="3">
          <spatial page="yes" pick="1" alike="yes" weight="2"/>
          <spatial page="yes" x="same-start" y="overlap" dx="20" dy="20"/>
          <matches regex="Permit" weight="2"/>
        </locator></field></pattern>
        """)
    sheet = paper(FORM)
    assert sheet.extract(wrapper).status == "ok"
    with pymupdf.open(stream=sheet.path.read_bytes()) as printed, pymupdf.open() as scan:
        page = scan.new_page(width=printed[0].rect.width, height=printed[0].rect.height)
        page.insert_image(page.rect, pixmap=printed[0].get_pixmap())
        for x, _, _, y, word, *_ in printed[0].get_text("words"):
            page.insert_text((x, y - 2), word, fontname="cour", fontsize=9, render_mode=3)
        sheet.path.write_bytes(scan.tobytes())
    assert sheet.rows(wrapper) == [("Permit",)]
    (problem,) = sheet.extract(wrapper).problems
    assert problem.message.startswith("x may be wrong")


def test_a_later_locator_serves_where_the_first_finds_nothing(form):
    locators = (f'<locator least="1">{BESIDE.format(t)}</locator>' for t in ("Owner:", "Holder:"))
    wrapper = wrapper_of(f'<pattern name="p"><field name="x">{"".join(locators)}</field></pattern>')
    assert form.rows(wrapper) == [("Ada Norvane",)]


@pytest.mark.parametrize(
    ("choice", "value", "status"), [("", "120.00", "check"), ('last="yes"', "135.50", "ok")]
)
def test_equally_good_texts_are_flagged_unless_the_locator_chooses(form, choice, value, status):
    wrapper = wrapper_of(f"""
        <pattern name="p">
          <field name="x"><locator least="1" {choice}><concept is="decimal"/></locator></field>
        </pattern>""")
    assert (form.rows(wrapper), form.extract(wrapper).status) == ([(value,)], status)


def cells(conditions):
    return wrapper_of(f"""
        <pattern name="cell">
          <filter key="x"><row size="9"><column name="x" at="0 3"/></row>{conditions}</filter>
          <field name="x"><locator column="x"/></field>
        </pattern>""")


def test_a_row_may_fail_conditions_that_weigh_less_than_one_together(form):
    number, light = '<concept is="decimal" weight="2"/>', '<matches regex="1.*0" weight="{}"/>'
    small = '<matches regex="15.*" weight="0.6"/>'
    assert len(form.rows(cells(number + light.format(0.6) + small))) == 3
    assert form.rows(cells(number + small + small)) == [("15.50",)]


def test_a_role_condition_takes_a_table_s_column_by_its_heading(paper):
    wrapper = cells('<role is="table" heading="Price" weight="2"/>')
    prices = [row[0] for row in paper(stock() + "\n\nA rate of\n9.99\n").rows(wrapper)]
    assert prices == ["2.50", "31.20", "0.85", "4.10", "12.75", "0.40"]


def test_a_section_condition_tells_two_lists_apart(paper):
    sheet = paper("*Received*\n12.00\n14.00\n\n*Returned*\n13.00\n===\n11.00\n")
    wrapper = cells(
        '<concept is="decimal" weight="2"/>'
        '<section title="Returned" size="9" bold="yes" weight="2"/>'
    )
    assert sheet.rows(wrapper) == [("13.00",), ("11.00",)]
