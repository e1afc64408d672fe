import os
import shutil
from importlib.resources import files

import pytest

os.environ["QT_QPA_PLATFORM"] = "offscreen"


@pytest.fixture
def invoices(tmp_path):
    """A folder with the two sample invoices, which have 9 and 5 items."""
    return shutil.copytree(str(files("lixtopdf.resources") / "sample"), tmp_path / "invoices")


@pytest.fixture
def start(qtbot, tmp_path):
    """Launch a window on some paths, and return the analyst who sits at it."""
    from lixtopdf.gui.app import launch
    from tests.gui.analyst import Analyst

    windows = []

    def start(*paths):
        windows.append(launch(paths, tmp_path / "settings"))
        windows[-1].resize(1366, 768)
        analyst = Analyst(windows[-1])
        analyst.wait()
        return analyst

    yield start
    for window in windows:
        window.leave()
        window.deleteLater()
