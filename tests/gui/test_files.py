"""Work is never lost, and a bad file harms nothing but itself."""

import os
from functools import partial

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QListWidget
from reportlab.lib.pdfencrypt import StandardEncryption

from lixtopdf.gui.model.library import State
from lixtopdf.gui.model.wording import quoted
from lixtopdf.gui.model.workers import Job, Worker
from lixtopdf.wrapper.xmlfile import load
from tests.batch.ledger import write_ledger
from tests.gui.analyst import LEFT, PLAIN, run_until
from tests.gui.hanging import hang


def states(analyst):
    library = analyst.session.library
    return {entry.name: library.state(entry) for entry in library.entries}


def test_wrapper_reopens_with_its_marks_and_asks_for_a_moved_sample(start, invoices, tmp_path):
    first = start(invoices / "invoice-1.pdf")
    first.click("SG-304")
    first.save(wrapper := tmp_path / "wrapper.xml")
    first.window.leave()

    second = start(wrapper)
    assert [spot.marked for spot in second.session.spots(1)].count(True) == 1
    second.window.leave()

    moved = (invoices / "invoice-1.pdf").rename(tmp_path / "renamed.pdf")
    third = start(wrapper, invoices)
    third.wait(batch=True)
    assert "invoice-1.pdf was not found" in third.window.guide.advice.news
    assert len(third.column("article")) == 5
    third.push("Find the sample…")
    third.answer(moved)
    third.wait(batch=True)
    assert not third.session.draft.missing
    assert len(third.column("article")) == 14


def test_shared_wrapper_has_no_examples_and_can_still_be_taught(start, invoices, tmp_path):
    first = start(invoices / "invoice-1.pdf")
    first.click("SG-304")
    first.choose("File", "Check before sharing")
    listing = QApplication.activeModalWidget().findChild(QListWidget)
    texts = [listing.item(row).text() for row in range(listing.count())]
    assert "Article" in texts
    assert "SG-304" not in texts
    first.push("Save without examples…")
    first.answer(shared := tmp_path / "shared.xml")
    first.window.leave()
    assert not load(shared).examples.examples
    assert b"invoice-1" not in shared.read_bytes()

    second = start(shared, invoices / "invoice-2.pdf")
    second.click("737.85")
    assert second.column("article")[2] == "PK-1515"
    assert second.column("amount")[0] == "111.20"


def test_closing_asks_about_unsaved_work_and_a_crash_does_not_lose_it(start, invoices, tmp_path):
    first = start(invoices)
    first.click("SG-304")
    first.press("Ctrl+Q")
    assert "not saved" in QApplication.activeModalWidget().text()
    first.push("Cancel")
    assert first.window.isVisible()

    run_until(lambda: list((tmp_path / "settings" / "unsaved").glob("*.json")))
    (copy,) = (tmp_path / "settings" / "unsaved").glob("*.json")
    left_behind = copy.read_bytes()
    assert first.bench.recovery.abandoned() is None  # its window is alive
    first.press("Ctrl+Q")
    first.push("Don’t save")
    assert not first.window.isVisible()
    assert not copy.exists()

    copy.write_bytes(left_behind)
    second = start()
    second.push("Recover")
    second.wait(batch=True)
    assert len(second.column("article")) == 14
    assert second.window.isWindowModified()


def test_xml_error_is_shown_on_its_line_and_an_edit_survives_learning(start, invoices):
    analyst = start(invoices / "invoice-1.pdf")
    analyst.click("SG-304")
    tabs, xml = analyst.window.tabs.tabBar(), analyst.window.xml
    analyst.click_on(tabs, tabs.tabRect(2).center())
    analyst.click_on(xml.editor.viewport())
    analyst.press("Ctrl+Home, Down, End, Return")
    analyst.type('<define name="maker" words="Acme"')
    analyst.push("Apply")
    assert xml.verdict.text().startswith("line ")
    assert len(xml.editor.extraSelections()) == 1

    analyst.click_on(xml.editor.viewport())
    analyst.press("Ctrl+Home, Down, Down, End")
    analyst.type("/>")
    analyst.push("Apply")
    analyst.click("5.34")
    assert [concept.name for concept in analyst.session.draft.wrapper.concepts] == ["maker"]
    assert 'name="amount"' in xml.editor.toPlainText()


def test_bad_files_are_reported_and_the_others_still_run(start, tmp_path):
    (folder := tmp_path / "batch").mkdir()
    truth = write_ledger(folder / "a.pdf")
    (folder / "b empty.pdf").touch()
    write_ledger(folder / "c.pdf", seed=1, encrypt=StandardEncryption("sesame"))
    analyst = start()
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(str(folder))])
    analyst.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, LEFT, PLAIN))
    analyst.wait()
    analyst.click(truth[0][1])
    analyst.wait(batch=True)
    assert states(analyst) == {"a.pdf": State.OK, "b empty.pdf": State.ERROR, "c.pdf": State.LOCKED}

    analyst.press("F8")
    analyst.wait()
    assert analyst.session.library.current.name == "b empty.pdf"
    assert "empty" in analyst.window.guide.advice.news.split(":")[-1]
    analyst.press("F8")
    analyst.answer("wrong")
    analyst.wait()
    analyst.answer("sesame")
    analyst.wait(batch=True)
    assert states(analyst)["c.pdf"] is State.OK
    analyst.export(tmp_path / "out.csv")
    assert len((tmp_path / "out.csv").read_bytes().splitlines()) == 1 + 8 + 8


def test_batch_and_export_can_be_cancelled(start, tmp_path):
    truth = write_ledger(tmp_path / "long.pdf", pages=150, rows=40)
    analyst = start(tmp_path / "long.pdf")
    entry = analyst.session.library.current
    analyst.click(truth[0][1])
    assert len(analyst.session.matches(1)) == 40  # at once, although the replay has far to go
    run_until(analyst.window.status.stop.isVisible)
    analyst.push("Cancel")
    assert entry.findings is None
    assert not analyst.session.library.background.busy

    (output := tmp_path / "out" / "old.csv").parent.mkdir()
    output.write_text("old")
    analyst.bench.exporting.export(output)
    run_until(lambda: len(list(output.parent.iterdir())) > 1)
    analyst.push("Cancel")
    assert [path.read_text() for path in output.parent.iterdir()] == ["old"]


def test_replays_wait_for_an_export_and_then_go_on(start, invoices, tmp_path):
    analyst = start(invoices)
    library = analyst.session.library
    analyst.click("SG-304")
    analyst.bench.exporting.export(tmp_path / "out.csv")
    assert library.paused
    analyst.wait(batch=True)
    assert set(states(analyst).values()) == {State.OK}
    assert analyst.window.guide.advice.news == "Exported 14 rows to out.csv."
    assert "open_export" in analyst.window.guide.advice.actions


@pytest.mark.parametrize(
    ("work", "cause"), [(partial(os._exit, 3), "crashed"), (hang, "took more")]
)
def test_worker_that_crashes_or_hangs_fails_one_job_and_does_the_next(qtbot, work, cause):
    worker, outcomes = Worker(), []
    worker.ask(Job(work, outcomes.append, outcomes.append, patience=0.3))
    worker.ask(Job(partial(abs, -7), outcomes.append, outcomes.append))
    run_until(lambda: not worker.busy)
    worker.close()
    assert cause in str(outcomes[0])
    assert outcomes[1] == 7


def test_command_for_powershell_quotes_what_it_would_expand():
    words = ["lixtopdf", r"C:\a\b.pdf", "Jo’s $1.pdf", "it's"]
    assert quoted(words, powershell=True) == r"lixtopdf C:\a\b.pdf 'Jo’’s $1.pdf' 'it''s'"
