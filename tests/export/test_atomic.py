import errno
import os
from pathlib import Path

import pytest

from lixtopdf.export.atomic import OutputError, check_targets, replacing, write_file

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs modes and links")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "out.csv"
    path.write_bytes(b"old")
    return path


@pytest.mark.parametrize(
    ("cause", "seen"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "No space"), OutputError)],
)
def test_unfinished_writing_leaves_the_old_file_and_nothing_else(old, cause, seen):
    with pytest.raises(seen), replacing(old) as stream:
        stream.write(b"half")
        raise cause
    assert [path.read_bytes() for path in old.parent.iterdir()] == [b"old"]


@posix_only
def test_private_file_stays_private_and_a_link_stays_a_link(old):
    old.chmod(0o600)
    link = old.with_name("link.csv")
    link.symlink_to(old)
    write_file(link, b"new")
    assert (link.is_symlink(), old.read_bytes()) == (True, b"new")
    assert old.stat().st_mode & 0o777 == 0o600


@posix_only
def test_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_file(pipe, b"rows")
        assert reader.read() == b"rows"
    assert pipe.is_fifo()


def test_input_under_another_name_is_no_output(old):
    alias = old.with_name("alias.xml")
    alias.hardlink_to(old)
    with pytest.raises(OutputError, match="is an input"):
        check_targets([old], [alias])


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["."], "is a folder"),
        (["nowhere/out.csv"], "no folder"),
        (["a.json", "./a.json"], "two outputs"),
        (["first.PDF"], "name of a PDF"),
    ],
)
def test_unusable_outputs_are_refused(tmp_path, monkeypatch, names, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(OutputError, match=cause):
        check_targets(map(Path, names), [])
