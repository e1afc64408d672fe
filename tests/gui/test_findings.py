"""What a correction changed."""

from lixtopdf.extract.result import Record, Result, Status, Value
from lixtopdf.gui.jobs.findings import compare, pack
from lixtopdf.spatial.box import Box
from lixtopdf.wrapper.examples import Mark


def findings(right):
    """One record, with a title at the foot of a page and a text that runs onto the next."""
    title = Value("Title", (Mark(1, Box(10, 700, right, 710)),))
    text = Value("Text", (Mark(1, Box(10, 720, 90, 730)), Mark(2, Box(10, 50, 90, 60))))
    record = Record("entry", 1, {"title": title, "text": text})
    return pack(Result("a.pdf", Status.OK, [record]), ("title", "text"), lambda value: value.text)


def test_record_that_runs_over_two_pages_is_counted_once():
    change = compare(findings(right=40), findings(right=60))
    assert (change.gained, change.lost, change.altered) == (0, 0, 1)
