"""Replay on scans, whose text has no fonts and only estimated sizes."""

import pymupdf

from tests.extract.test_language import wrapper_of
from tests.paper import HEIGHT, SIZE, WIDTH, Run, teach
from tests.pdf.test_scans import needs_ocr


def scan(paper, size=lambda run: SIZE, logo=()):
    """Replace a page by its picture under a layer of text, whose sizes may be misjudged."""
    with pymupdf.open(stream=paper.path.read_bytes()) as printed, pymupdf.open() as scanned:
        page = scanned.new_page(width=WIDTH, height=HEIGHT)
        page.insert_image(page.rect, pixmap=printed[0].get_pixmap())
        for run in (*logo, *paper.runs):
            at = pymupdf.Point(run.x, run.baseline)
            widened = at, pymupdf.Matrix(SIZE / size(run), 1)
            page.insert_text(
                at, run.text, fontname=run.font, fontsize=size(run), render_mode=3, morph=widened
            )
        paper.path.write_bytes(scanned.tobytes())
    return paper


def at_offset(name, dx, dy, origin='page="yes"'):
    spatial = f'<spatial {origin} x="same-start" y="overlap" dx="{dx}" dy="{dy}"/>'
    return f'<field name="{name}"><locator least="1">{spatial}</locator></field>'


def test_an_offset_holds_where_ocr_misjudges_the_size(paper):
    sheet = paper(f"Holder:\n\n{'':45}Ada Norvane")
    field = at_offset("x", 30, 2.9, 'label="Holder:"')
    wrapper = wrapper_of(f'<pattern name="p">{field}</pattern>')
    assert scan(sheet, lambda run: 8).rows(wrapper) == [("Ada Norvane",)]


def test_the_lettering_of_a_logo_is_not_the_top_of_the_page(paper):
    sheet = paper(f"\n\n\nRegatta\n{'':30}Sculls\n{'':45}Final")
    fields = at_offset("event", 18, 1.3) + at_offset("round", 27, 2.6)
    wrapper = wrapper_of(f'<pattern name="p">{fields}</pattern>')
    logo = [Run(1, 300, 25, "world", "Helvetica")]
    assert scan(sheet, logo=logo).rows(wrapper) == [("Sculls", "Final")]


def test_rows_without_headings_hold_where_ocr_misjudges_the_size(paper):
    rows = [("12", "Ada Norvane", "Eastmere"), ("7", "Bo Lind", "Westby"), ("31", "Cy Orr", "Holt")]
    sheet = paper("\n".join(f"{number:>4}   {name:50}{town}" for number, name, town in rows))
    wrapper = wrapper_of("""
        <pattern name="p">
          <filter key="no">
            <row size="9">
              <column name="no" at="0 1.11" align="right"/>
              <column name="name" at="3.11 9"/>
              <column name="town" at="36.44 41"/>
            </row>
            <present of="name"/><present of="town"/><aligned of="town"/>
          </filter>
          <field name="town"><locator column="town"/></field>
        </pattern>
        """)
    assert sheet.rows(wrapper) == [(town,) for *_, town in rows]
    # A page that was copied a little smaller has the same look to OCR.
    sheet.runs = [Run(1, 0.9 * run.x, run.baseline, run.text, run.font) for run in sheet.runs]
    assert scan(sheet).rows(wrapper) == [(town,) for *_, town in rows]


def test_a_title_that_fits_the_inner_pattern_better_is_an_inner_record(paper):
    sheet = paper("*History*\n\n*H 101 - Rome*\n\n*H 102 - Troy*")
    wrapper = wrapper_of("""
        <pattern name="subject">
          <filter key="subject">
            <row size="9"><column name="subject" at="0 20"/></row>
            <style of="subject" size="9.6"/><matches of="subject" regex="\\D+" weight="0.3"/>
          </filter>
          <field name="subject"><locator column="subject"/></field>
          <pattern name="course">
            <filter key="course">
              <row size="9"><column name="course" at="0 20"/></row>
              <style of="course" size="9"/><text of="course" has="-"/>
            </filter>
            <field name="course"><locator column="course"/></field>
          </pattern>
        </pattern>
        """)
    assert scan(sheet).rows(wrapper) == [("History", "H 101 - Rome"), ("History", "H 102 - Troy")]


def test_a_colon_that_stands_off_a_misread_label_is_not_in_the_value(paper):
    wrapper = wrapper_of("""
        <pattern name="p"><field name="x"><locator least="1">
          <spatial label="Market name:" x="after" y="overlap" pick="1"/>
          <part after="Market name:"/>
        </locator></field></pattern>
        """)
    assert scan(paper("Markel name : Eastmere")).rows(wrapper) == [("Eastmere",)]


@needs_ocr
def test_a_flag_before_a_figure_is_not_in_its_cell(paper):
    sheet = paper("*Line*    *Station*\n   4    Eastmere\n   5    Westby\n   6    Holt")
    wrapper = teach([sheet], sheet.example("p", line="4", station="Eastmere"))
    with pymupdf.open(stream=sheet.path.read_bytes()) as printed, pymupdf.open() as scanned:
        printed[0].insert_text((48.7, 66), "N", fontsize=SIZE)
        page = scanned.new_page(width=WIDTH, height=HEIGHT)
        page.insert_image(page.rect, pixmap=printed[0].get_pixmap(dpi=300))
        sheet.path.write_bytes(scanned.tobytes())
    assert sheet.rows(wrapper) == [("4", "Eastmere"), ("5", "Westby"), ("6", "Holt")]
