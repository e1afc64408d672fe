"""Starts the application."""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lixtopdf.gui.jobs.process import Process

if TYPE_CHECKING:
    from lixtopdf.gui.views.window import Window


def main(paths: Sequence[str | os.PathLike[str]]) -> int:
    """Open the window on some PDFs, folders and a wrapper, and return when it is closed."""
    window = launch(paths)
    from PySide6.QtWidgets import QApplication

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would keep Ctrl-C from Python
    try:
        return QApplication.exec()
    finally:
        window.session.close()


def launch(paths: Sequence[str | os.PathLike[str]], folder: Path | None = None) -> "Window":
    """Show the window. Its settings are kept in the folder, or else where the system says."""
    # The reader loads PyMuPDF while this process loads Qt.
    reader = Process("lixtopdf.gui.jobs.pages")
    from PySide6.QtCore import QStandardPaths
    from PySide6.QtWidgets import QApplication

    from lixtopdf.gui.model.workbench import Workbench
    from lixtopdf.gui.views.window import Window

    if QApplication.instance() is None:
        QApplication(sys.argv[:1])
    QApplication.setApplicationName("lixtopdf")
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppConfigLocation)
    bench = Workbench(folder or Path(usual), reader)
    bench.files.open(os.fspath(path) for path in paths)
    window = Window(bench)
    window.show()
    window.desk.offer_recovery()
    gc.freeze()  # a full collection would walk all of Qt's bindings, and stall the interface
    return window
