import shutil
import subprocess
import sys

import pytest

import lixtopdf
from tests.batch.ledger import write_examples, write_ledger


@pytest.fixture(scope="session")
def _ledgers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ledgers")
    truth = {
        name: write_ledger(folder / name, pages, seed=pages)
        for name, pages in {"a.pdf": 2, "b.pdf": 1, "c.pdf": 3}.items()
    }
    write_examples(folder / "examples.json", "a.pdf", truth["a.pdf"])
    lixtopdf.learn(folder / "examples.json").save(folder / "wrapper.xml")
    return folder, {name: [[name, *row] for row in rows] for name, rows in truth.items()}


@pytest.fixture
def truth(_ledgers, tmp_path, monkeypatch):
    """Work in a folder of three ledgers, their examples and wrapper. Give their rows by file."""
    folder, rows = _ledgers
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return rows


@pytest.fixture
def start():
    """Start the command as a real process."""
    started = []

    def start(*arguments, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = [sys.executable, "-m", "lixtopdf", *arguments]
        started.append(subprocess.Popen(command, **pipes | options))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()
