import json
import os
import shutil
import sys
from codecs import BOM_UTF8
from pathlib import Path

import pytest

import lixtopdf
from lixtopdf.batch import replay
from lixtopdf.export.formats import FORMATS
from lixtopdf.export.records import choose_format, write_parts
from tests.batch.ledger import write_ledger
from tests.cli.calling import call, rows

INVOICES = Path(__file__).parents[2] / "wrappers" / "invoices"
pytestmark = pytest.mark.usefixtures("truth")


def report():
    return json.loads(Path("report.json").read_bytes())["documents"]


def test_rows_go_to_standard_output_in_input_order_and_no_file_is_written(truth):
    before = set(Path().iterdir())
    done = call("run", "wrapper.xml", "c.pdf", "[ab].pdf")
    assert done.exit_code == 0
    assert done.stdout_bytes.startswith(b"file,page,code,day,article,amount\r\n")
    assert rows(done.stdout_bytes) == truth["c.pdf"] + truth["a.pdf"] + truth["b.pdf"]
    assert done.stderr.startswith("48 records from 3 documents in ")
    assert set(Path().iterdir()) == before


def test_bad_files_get_a_line_each_and_the_others_still_run(truth):
    Path("empty.pdf").touch()
    Path("text.pdf").write_text("Dear reader")
    write_ledger("locked.pdf", encrypt="sesame")
    causes = {"gone": "not exist", "empty": "empty", "text": "not a PDF", "locked": "password"}
    inputs = [f"{name}.pdf" for name in causes]
    done = call("run", "wrapper.xml", *inputs, "b.pdf", "-o", "out.csv", "--report", "report.json")
    assert (done.exit_code, done.stdout) == (1, "")
    for line, (name, cause) in zip(done.stderr.splitlines()[:-1], causes.items(), strict=True):
        assert line.startswith(f"{name}.pdf: error: ") and cause.lower() in line.lower()
    assert Path("out.csv").read_bytes().startswith(BOM_UTF8)
    assert rows("out.csv") == truth["b.pdf"]
    assert [entry["status"] for entry in report()] == ["error"] * 4 + ["ok"]
    assert report()[-1] == {"file": "b.pdf", "status": "ok", "records": 8, "problems": []}


def test_password_and_pages():
    expected = write_ledger("locked.pdf", 3, encrypt="sesame")
    done = call("run", "wrapper.xml", "locked.pdf", "--password", "sesame", "--pages", "2-")
    assert [row[1:] for row in rows(done.stdout_bytes)] == expected[8:]


def test_truncated_file_is_to_be_checked():
    whole = Path("c.pdf").read_bytes()
    Path("cut.pdf").write_bytes(whole[: whole.rindex(b"endstream") - 100])
    call("run", "wrapper.xml", "cut.pdf", "--report", "report.json")
    assert report()[0]["status"] == "check"


def test_run_that_can_read_nothing_leaves_the_output_alone():
    Path("out.csv").write_text("old")
    done = call("run", "wrapper.xml", "gone.pdf", "-o", "out.csv", "--report", "report.json")
    assert (done.exit_code, Path("out.csv").read_text()) == (1, "old")
    assert report()[0]["status"] == "error"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("wrapper.xml a.pdf -o a.pdf", "is an input"),
        ("wrapper.xml . --report b.pdf", "is an input"),
        ("wrapper.xml a.pdf -o wrapper.xml", "is an input"),
        ("wrapper.xml -o a.pdf b.pdf", "name of a PDF"),
        ("wrapper.xml a.pdf -o x.json --report x.json", "two outputs"),
        ("wrapper.xml a.pdf --resume", "--resume needs"),
        ("wrapper.xml a.pdf --pages 3-1", "choice of pages"),
        ("wrapper.xml a.pdf --jobs 0", "1 or more"),
        ("wrapper.xml a.pdf --time-limit nan", "time limit"),
        ("gone.xml a.pdf", "gone.xml"),
        ("a.pdf b.pdf", "a.pdf"),
        (". a.pdf -o out.csv", "must name a folder"),
    ],
)
def test_wrong_call_gets_one_line_and_changes_nothing(arguments, cause):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    done = call("run", *arguments.split())
    (line,) = done.stderr.splitlines()
    assert (done.exit_code, done.stdout) == (2, "")
    assert cause in line
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_odd_file_names(truth):
    names = ["-a, b.pdf", "two\nlines.pdf", os.fsdecode(b"caf\xe9.pdf"), "日本語 *.pdf"]
    for name in names:
        shutil.copy("b.pdf", name)
    done = call("run", "wrapper.xml", "--", *names, "\x1b[2J\n.pdf")
    files = [row[0] for row in rows(done.stdout_bytes)][:: len(truth["b.pdf"])]
    assert files == ["'-a, b.pdf", "two\nlines.pdf", "caf\\udce9.pdf", "日本語 *.pdf"]
    assert done.stderr.startswith("\\x1b[2J\\n.pdf: error")


@pytest.mark.parametrize("format", FORMATS)
def test_workers_give_the_bytes_that_this_process_does(format):
    call("run", "wrapper.xml", "a.pdf", "b.pdf", "-o", f"command.{format}", "--jobs", "1")
    wrapper, path = lixtopdf.Wrapper.load("wrapper.xml"), Path(f"here.{format}")
    results = map(wrapper.extract, ["a.pdf", "b.pdf"])
    chosen = choose_format(wrapper.fields, path)
    write_parts(map(chosen.part, results), chosen, path)
    assert path.read_bytes() == Path(f"command.{format}").read_bytes()


def test_long_file_split_among_workers_gives_the_same_bytes(monkeypatch):
    write_ledger("long.pdf", replay.SPLIT_LAST + 3, rows=3)
    splits, split = [], replay._pieces
    monkeypatch.setattr(replay, "_pieces", lambda *given: splits.append(1) or split(*given))
    one, two = (call("run", "wrapper.xml", "long.pdf", "--format", "xml", "-j", n) for n in "12")
    assert splits == [1]
    assert (one.exit_code, one.stdout_bytes) == (0, two.stdout_bytes)


def test_folder_of_wrappers_sorts_the_files_by_family(truth):
    Path("kinds/invoices").mkdir(parents=True)
    shutil.copy("wrapper.xml", "kinds/ledgers.xml")
    lixtopdf.learn(INVOICES / "examples.json").save("kinds/invoices/wrapper.xml")
    invoice, other = INVOICES / "invoice-2.pdf", INVOICES.parent / "race-timing" / "round-1.pdf"
    inputs = ["a.pdf", str(invoice), str(other), "b.pdf"]
    done = call("run", "kinds", *inputs, "-o", "out", "--report", "report.json")
    assert done.exit_code == 1
    assert [entry.get("wrapper") for entry in report()] == ["ledgers", "invoices", None, "ledgers"]
    assert report()[2]["status"] == "no-match"
    assert sorted(path.name for path in Path("out").iterdir()) == ["invoices.csv", "ledgers.csv"]
    assert rows("out/ledgers.csv") == truth["a.pdf"] + truth["b.pdf"]
    assert {row[0] for row in rows("out/invoices.csv")} == {str(invoice)}
