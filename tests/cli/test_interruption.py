import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from lxml import etree

import lixtopdf
from lixtopdf.batch import run
from tests.batch.ledger import write_ledger
from tests.cli.calling import call, rows

JOURNAL = Path(f"out.csv{run.JOURNAL_SUFFIX}")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs signals and /dev/full")


@pytest.fixture
def many(truth):
    """Give the rows of a folder that takes long enough to be interrupted."""
    Path("many").mkdir()
    names = [os.path.join("many", f"{number:03}.pdf") for number in range(120)]  # noqa: PTH118
    for name in names:
        shutil.copy("b.pdf", name)
    return [[name, *row[1:]] for name in names for row in truth["b.pdf"]]


def interrupt_after_two(inputs):
    def stop(outcome):
        if outcome.file == inputs[1]:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        lixtopdf.Wrapper.load("wrapper.xml").run(inputs, "out.csv", progress=stop, jobs=1)


@pytest.mark.parametrize("how", ["kill", pytest.param("ctrl-c", marks=linux_only)])
def test_stopped_run_leaves_the_old_output_and_resumes_to_every_row_once(many, start, how):
    Path("out.csv").write_text("old")
    before = set(Path().iterdir())
    arguments = ("run", "wrapper.xml", "many", "-o", "out.csv", "--jobs", "1")
    process = start(*arguments)
    while process.poll() is None and not (JOURNAL.exists() and JOURNAL.stat().st_size):
        time.sleep(0.005)
    process.kill() if how == "kill" else process.send_signal(signal.SIGINT)
    said = process.communicate()[1]
    assert said == (b"" if how == "kill" else b"lixtopdf: interrupted\n")
    assert Path("out.csv").read_text() == "old"
    assert call(*arguments, "--resume").exit_code == 0
    assert rows("out.csv") == many
    assert set(Path().iterdir()) == before


def test_resume_reads_only_what_is_new_or_changed(truth, monkeypatch):
    interrupt_after_two(["a.pdf", "b.pdf", "c.pdf"])
    changed = [["b.pdf", *row] for row in write_ledger("b.pdf", rows=5, seed=9)]
    read, replay = [], run.replay
    monkeypatch.setattr(run, "replay", lambda b, jobs: read.extend(b.sources) or replay(b, jobs))
    done = call("run", "wrapper.xml", "*.pdf", "-o", "out.csv", "--resume", "--jobs", "1")
    assert [source.name for source in read] == ["b.pdf", "c.pdf"]
    assert rows("out.csv") == truth["a.pdf"] + changed + truth["c.pdf"]
    assert "3 ok" in done.stderr


def test_resume_with_other_options_takes_nothing_over(truth):
    interrupt_after_two(["a.pdf", "b.pdf", "c.pdf"])
    call("run", "wrapper.xml", "a.pdf", "-o", "out.csv", "--resume", "--pages", "2")
    assert rows("out.csv") == truth["a.pdf"][8:]


def test_closed_pipe_ends_the_run_without_a_word(many, start):
    process = start("run", "wrapper.xml", "many", "--jobs", "1")
    process.stdout.readline()
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 1)


@linux_only
def test_full_disk_leaves_the_old_output(many, start):
    import resource

    Path("out.csv").write_text("old")
    process = start(
        *("run", "wrapper.xml", "many", "-o", "out.csv", "--jobs", "1"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert process.communicate()[1] == b"lixtopdf: cannot write out.csv: File too large\n"
    assert (process.returncode, Path("out.csv").read_text()) == (2, "old")


@linux_only
def test_full_standard_output_gets_one_line(truth, start):
    with Path("/dev/full").open("wb") as full:
        process = start("run", "wrapper.xml", "b.pdf", stdout=full)
    (line,) = process.communicate()[1].splitlines()
    assert (process.returncode, b"No space left" in line) == (2, True)


@linux_only
def test_terminal_shows_a_progress_bar(truth, start):
    ours, theirs = os.openpty()
    settings = os.environ | {"TERM": "xterm"}
    process = start(
        *("run", "wrapper.xml", ".", "-j", "1"),
        stdout=subprocess.DEVNULL,
        stderr=theirs,
        env=settings,
    )
    shown = b""
    while b"3 ok" not in shown and b"Traceback" not in shown:
        shown += os.read(ours, 4096)
    assert (process.wait(), b"3/3" in shown) == (0, True)
    os.close(ours)
    os.close(theirs)


def test_runaway_regular_expression_costs_its_document_alone(truth, start):
    wrapper = etree.parse("wrapper.xml")
    etree.SubElement(wrapper.find(".//locator[@column='article']"), "part", regex="(?:K+)+!|.+")
    wrapper.write("wrapper.xml")
    write_ledger("trap.pdf", article="K" * 36)
    process = start("run", "wrapper.xml", "trap.pdf", "b.pdf", "--time-limit", "1", "-j", "1")
    output, said = process.communicate()
    assert said.startswith(b"trap.pdf: error: a page took more than 1 s")
    assert rows(output) == truth["b.pdf"]
