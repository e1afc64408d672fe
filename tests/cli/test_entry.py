import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from lixtopdf.batch.sources import Source, unique_names
from lixtopdf.cli import COMMANDS
from tests.cli.calling import call


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_every_help_has_an_example(command):
    example = call(*command.split(), "--help").stdout.partition("Example")[2]
    assert f"lixtopdf {command}" in example


def test_version():
    assert call("--version").stdout == f"lixtopdf {version('lixtopdf')}\n"


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "lixtopdf", "--help"]
    lines = subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    loaded = {line.split()[-1] for line in lines}
    assert loaded & {"click", "PySide6", "pymupdf", "numpy", "lxml", "rich"} == {"click"}


def test_shell_completes_options(start):
    asked = {"COMP_WORDS": "lixtopdf run --res", "COMP_CWORD": "2"}
    process = start(env=os.environ | asked | {"_LIXTOPDF_COMPLETE": "bash_complete"})
    assert process.communicate()[0].split() == [b"plain,--resume"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_window_without_a_display_says_what_to_do(monkeypatch):
    for name in "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM":
        monkeypatch.delenv(name, raising=False)
    done = call()
    assert (done.exit_code, "no display" in done.stderr, "ssh -X" in done.stderr) == (2, True, True)


def test_window_without_qt_says_what_to_do(tmp_path, start):
    (tmp_path / "PySide6.py").write_text("raise ImportError('libEGL.so.1: cannot open')")
    settings = {"PYTHONPATH": str(tmp_path), "QT_QPA_PLATFORM": "offscreen"}
    (line,) = start("gui", env=os.environ | settings).communicate()[1].splitlines()
    assert b"libEGL.so.1" in line and b"install" in line.lower()


def test_namesakes_never_share_an_output():
    files = ["a/x.pdf", "b/X.PDF", "x~2.pdf", "c/x.pdf", "...pdf"]
    names = unique_names([Source.of(file) for file in files])
    assert names == ["x", "X~3", "x~2", "x~4", "document"]
