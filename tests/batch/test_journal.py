from lixtopdf.batch.journal import Journal
from lixtopdf.batch.outcome import Outcome
from lixtopdf.extract.result import Problem, Status
from lixtopdf.spatial.box import Box

CHECKED = Outcome("caf\udce9\n.pdf", Status.CHECK, 2, (Problem("gap", 3, Box(1, 2, 3.5, 4)),), "w")


def test_journal_cut_at_any_byte_keeps_its_whole_entries_and_can_grow(tmp_path):
    path = tmp_path / "journal"
    journal = Journal(path)
    journal.add("first", CHECKED, b"a\nb\n")
    first_end = path.stat().st_size
    journal.add("second", CHECKED, b"c\n")
    journal.close(keep=True)
    whole = path.read_bytes()
    for cut in range(len(whole)):
        path.write_bytes(whole[:cut])
        journal = Journal(path, resume=True)
        journal.add("third", CHECKED, b"d\n")
        journal.close(keep=True)
        journal = Journal(path, resume=True)
        assert ("first" in journal, "second" in journal) == (cut >= first_end, False)
        assert journal["third"] == (CHECKED, b"d\n")
        journal.close(keep=False)


def test_document_that_could_not_be_read_is_tried_again(tmp_path):
    journal = Journal(tmp_path / "journal")
    journal.add("locked", Outcome("a.pdf", Status.ERROR), b"")
    journal.close(keep=True)
    journal = Journal(tmp_path / "journal", resume=True)
    assert "locked" not in journal
    journal.close(keep=False)
