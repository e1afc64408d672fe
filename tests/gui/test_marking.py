"""The window, worked with mouse and key events alone."""

import shlex
import subprocess
import sys
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QApplication

from lixtopdf.spatial.box import Box
from lixtopdf.wrapper.examples import Level
from tests.cli.calling import call, rows
from tests.gui.analyst import CONTROL, RIGHT, SHIFT

SHIPPED = Path(__file__).parents[2] / "wrappers" / "invoices"


def test_clicked_nested_record_gives_the_rows_of_another_document(start, invoices, tmp_path):
    analyst = start(invoices / "invoice-1.pdf")
    for text in (
        "HS-20417",
        "SG-304",
        "Brass cable reel including delivery tested on site",
        "5.34",
    ):
        analyst.click(text)
    analyst.rename("net")
    analyst.save(tmp_path / "wrapper.xml")

    assert analyst.session.draft.examples.levels == (
        Level("document", ("invoice_number",)),
        Level("row", ("article", "description", "net")),
    )
    command = [sys.executable, "-m", "lixtopdf", "run", tmp_path / "wrapper.xml"]
    done = subprocess.run([*command, SHIPPED / "invoice-3.pdf"], capture_output=True, check=True)
    expected = [row for row in rows(SHIPPED / "expected.csv") if row[0] == "invoice-3.pdf"]
    assert [row[2:] for row in rows(done.stdout)] == [[r[1], r[5], r[6], r[9]] for r in expected]


def test_copied_command_writes_the_bytes_of_the_export(start, invoices, tmp_path):
    folder = invoices.rename(tmp_path / "Jo's $bills & co")
    analyst = start(folder)
    analyst.hover("SG-304")
    analyst.push("Take all 5 columns")
    analyst.wait(batch=True)
    assert analyst.bench.records.total == 14
    assert not analyst.canvas.take_all.isVisible()
    analyst.save(tmp_path / "my wrapper")
    analyst.export(output := tmp_path / "all rows.csv")
    exported = output.read_bytes()
    output.unlink()

    analyst.press("Ctrl+Shift+C")
    analyst.wait()

    command = QApplication.clipboard().text()
    if sys.platform != "win32":
        assert call(*shlex.split(command)[1:]).exit_code == 0
        assert output.read_bytes() == exported
    assert len(rows(exported)) == 14
    assert "my wrapper.xml" in command


def test_rejected_record_goes_and_undo_brings_it_back(start, invoices):
    analyst = start(invoices / "invoice-1.pdf")
    analyst.click("SG-304")
    analyst.click("HR-4994")
    assert analyst.window.guide.advice.news == "article: HR-4994"

    analyst.push("Wrong record")
    analyst.wait()
    rejected = [e for e in analyst.session.draft.examples.examples if e.reject]
    assert len(rejected) == 1
    assert analyst.session.draft.error or "HR-4994" not in analyst.column("article")

    analyst.press("Ctrl+Z")
    analyst.wait()
    assert len(analyst.column("article")) == 9
    analyst.press("Ctrl+Z")
    analyst.wait()
    assert analyst.bench.records.total == 0
    analyst.press("Ctrl+Shift+Z")
    analyst.wait()
    assert len(analyst.column("article")) == 9


def test_drag_takes_part_of_a_word_and_its_edge_can_be_moved(start, invoices):
    analyst = start(invoices)
    box = analyst.find("HS-20417")
    analyst.drag_around(1, Box(box.x0 + 0.385 * box.width, box.y0, box.x1 + 2, box.y1))
    analyst.wait(batch=True)
    assert analyst.column("invoice_number") == ["20417", "20455"]

    rect = analyst.canvas.rect_of(1, analyst.session.spot.marks[0].box)
    left = analyst.canvas.rect_of(1, box).left()
    analyst.drag(QPointF(rect.left() - 2, rect.center().y()), QPointF(left - 3, rect.center().y()))
    analyst.wait(batch=True)
    assert analyst.column("invoice_number") == ["HS-20417", "HS-20455"]
    assert "1 record" in analyst.window.guide.advice.news


def test_drag_lights_the_characters_that_it_holds(start, invoices):
    analyst = start(invoices)
    box, lit = analyst.find("HS-20417"), []
    rect = analyst.canvas.rect_of(1, box).adjusted(-9, -3, 9, 3)

    def look():
        analyst.wait()
        lit.append(analyst.canvas.pointer.drag.text)

    analyst.drag(rect.topLeft(), rect.bottomRight(), look)
    assert lit == [box]


def test_marks_that_disagree_are_named_and_one_can_be_kept(start, invoices):
    analyst = start(invoices / "invoice-1.pdf")
    analyst.click("SG-304")
    analyst.click("5.34")
    box = analyst.find("CP-252")
    analyst.drag_around(1, Box(box.x0 - 2, box.y0, box.x0 + 0.82 * box.width, box.y1))
    analyst.wait()
    assert analyst.window.guide.advice.trouble

    analyst.push("Keep only this")
    analyst.wait()
    assert analyst.session.draft.marking("article") == [analyst.session.spot.record]
    assert len(analyst.session.draft.marking("amount")) == 2


def test_button_of_a_table_hides_no_text(start, invoices):
    analyst = start(invoices)
    for text in ("SG-304", "HS-20417"):
        analyst.hover(text)
        button = QRectF(analyst.canvas.take_all.geometry())
        assert analyst.canvas.take_all.isVisible()
        boxes = (box for target in analyst.targets(1) for box in target.boxes)
        assert not any(button.intersects(analyst.canvas.rect_of(1, box)) for box in boxes)


def test_choosing_a_field_that_occurs_once_brings_its_value_into_view(start, invoices):
    analyst = start(invoices / "invoice-1.pdf")
    total = analyst.find("19,534.78")
    for text in ("19,534.78", "HS-20417"):
        analyst.click(text)
    view = QRectF(analyst.canvas.viewport().rect())
    assert not view.contains(analyst.canvas.rect_of(1, total))
    analyst.select(analyst.session.draft.fields[0])
    assert view.contains(analyst.canvas.rect_of(1, total))


def test_whole_pattern_is_merged_into_another(start, invoices):
    analyst = start(invoices / "invoice-1.pdf")
    for text in ("HS-20417", "SG-304", "5.34"):
        analyst.click(text)
    analyst.select("row", pattern=True)
    analyst.choose("Field", "Move to", "“document”")
    analyst.wait()
    fields = ("invoice_number", "article", "amount")
    assert analyst.session.draft.examples.levels == (Level("document", fields),)


def test_shift_click_adds_a_piece_and_a_right_click_names_the_field(start, invoices):
    analyst = start(invoices)
    analyst.click("63 Cedar Road")
    analyst.click("Aldermouth", modifiers=SHIFT)
    analyst.wait(batch=True)
    (field,) = analyst.session.draft.fields
    assert analyst.column(field) == ["63 Cedar Road Aldermouth", "76 Stone Road Pineford"]

    analyst.click("5.34", button=RIGHT)
    analyst.choose("Mark as a new field in", "A new pattern inside")
    analyst.wait(batch=True)
    assert len(analyst.column("amount")) == 14


def test_table_and_page_select_each_other_through_sorting_and_filtering(start, invoices):
    analyst = start(invoices)
    window, session = analyst.window, analyst.session
    analyst.click("SG-304")
    analyst.click("5.34")
    analyst.wait(batch=True)

    analyst.click_cell(window.records, 11, 3)
    assert session.library.current.name == "invoice-2.pdf"
    assert session.spot.match.texts["amount"] == "737.85"

    header = window.records.horizontalHeader()
    analyst.click_on(header.viewport(), QPointF(header.sectionViewportPosition(3) + 20, 8))
    analyst.wait()
    assert analyst.column("amount")[:3] == ["4.00", "5.34", "11.97"]
    assert analyst.column("amount")[-1] == "7,681.32"
    analyst.click("FX-3532")
    assert (window.records.currentIndex().row(), window.records.currentIndex().column()) == (0, 2)

    analyst.click_on(window.filter)
    analyst.type("6,")
    analyst.wait()
    assert analyst.column("article") == ["DM-3240", "GX-9467"]
    analyst.click_cell(window.records, 0, 2)
    analyst.click_cell(window.records, 1, 3, modifiers=SHIFT)
    analyst.press("Ctrl+C")
    analyst.wait()
    assert QApplication.clipboard().text().splitlines() == [
        "DM-3240\t6,492.08",
        "GX-9467\t6,601.28",
    ]


def test_fields_are_ordered_moved_converted_and_deleted(start, invoices):
    analyst = start(invoices / "invoice-1.pdf")
    draft = lambda: analyst.session.draft  # noqa: E731
    for text in ("10 Jan 2024", "SG-304", "5.34"):
        analyst.click(text)
    analyst.press("Alt+Up")
    analyst.wait()
    assert analyst.bench.records.fields == ("invoice_date", "amount", "article")

    analyst.rename("article")
    assert analyst.session.note.trouble
    assert draft().fields == ("invoice_date", "amount", "article")

    analyst.select("invoice_date")
    analyst.choose("Field", "Convert to", "Date")
    analyst.wait()
    analyst.click("2.67")
    assert set(analyst.column("invoice_date")) == {"2024-01-10"}

    analyst.select("article")
    analyst.choose("Field", "Move to", "“document”")
    analyst.wait()
    assert draft().examples.levels[0] == Level("document", ("invoice_date", "article"))
    analyst.select("article")
    analyst.press("Del")
    analyst.wait()
    assert analyst.bench.records.fields == ("invoice_date", "amount", "unit_price")
    assert analyst.bench.records.total == 9


def test_whole_job_can_be_done_by_keyboard(start, invoices):
    analyst = start(invoices / "invoice-1.pdf")
    for _ in range(30):
        analyst.press("Down")
        if analyst.canvas.accessibleDescription() == "SG-304":
            break
    for keys in ("Return", "Right", "Right", "Return"):
        analyst.press(keys)
        analyst.wait()
    assert analyst.column("qty") == ["2", "9", "6", "4", "7", "5", "49", "38", "59"]

    analyst.press("Ctrl+F")
    analyst.type("HOSE clamp")
    analyst.wait()
    (hit,) = analyst.bench.review.hits
    assert analyst.canvas.viewport().rect().contains(analyst.canvas.rect_of(1, hit.box).toRect())


def test_every_overlay_is_drawn_and_two_blocks_name_their_relation(start, invoices):
    analyst = start(invoices / "invoice-1.pdf")
    analyst.look_at(1, analyst.find("SG-304"))
    bare = analyst.canvas.viewport().grab().toImage()
    for number in range(1, 9):
        analyst.press(f"Alt+{number}")
        analyst.wait()
        assert analyst.canvas.viewport().grab().toImage() != bare, number
        analyst.press(f"Alt+{number}")
    assert analyst.canvas.viewport().grab().toImage() == bare

    analyst.press("Alt+3")
    analyst.click("SG-304", modifiers=CONTROL)
    analyst.click("5.34", modifiers=CONTROL)
    assert analyst.session.note.text == (
        "From left to right: A precedes B. From top to bottom: A equals B."
    )


def test_click_on_blank_paper_says_so_and_marks_nothing(start, invoices):
    analyst = start(invoices / "invoice-1.pdf")
    analyst.drag_around(1, Box(250, 10, 330, 30))
    analyst.wait()
    assert analyst.window.guide.advice.trouble
    assert "no text" in analyst.window.guide.advice.news
    assert not analyst.session.draft.fields


def test_conditions_are_switched_loosened_and_added_and_survive_learning(start, invoices):
    analyst = start(invoices)
    session, listing = analyst.session, analyst.window.rules.conditions

    def conditions():
        return [
            c for way in session.draft.wrapper.field("due_date").locators for c in way.conditions
        ]

    analyst.click("09 Feb 2024")
    assert "Due date" in listing.item(0).text()
    assert analyst.bench.review.reasons.drawing.arrows
    learnt = conditions()
    first = listing.visualItemRect(listing.item(2))
    analyst.click_on(listing.viewport(), first.center())
    analyst.push("Loosen")
    assert conditions()[0] != learnt[0]
    analyst.click_on(listing.viewport(), QPointF(first.left() + 9, first.center().y()))
    analyst.wait()
    assert conditions()[0].off

    analyst.press("Ctrl+Z")
    analyst.wait()
    analyst.push("Add landmark")
    analyst.click("Your order")
    assert (conditions()[-1].label, conditions()[-1].y) == ("Your order", ("before",))

    edited = conditions()
    analyst.click("SG-304")
    analyst.wait(batch=True)
    assert conditions() == edited
    assert sorted(set(analyst.column("due_date"))) == ["09 Feb 2024", "12 Jan 2025"]
