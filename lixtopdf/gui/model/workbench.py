"""All the parts of the model, put together."""

from pathlib import Path

from PySide6.QtCore import QSettings

from lixtopdf.gui.jobs.process import Process
from lixtopdf.gui.model.exporting import Exporting
from lixtopdf.gui.model.files import Files
from lixtopdf.gui.model.marking import Marking
from lixtopdf.gui.model.records import RecordsTable
from lixtopdf.gui.model.recovery import Recovery
from lixtopdf.gui.model.review import Review
from lixtopdf.gui.model.session import Session
from lixtopdf.gui.model.shaping import Shaping


class Workbench:
    def __init__(self, folder: Path, reader: Process | None = None) -> None:
        """Keep the settings, and the copy of unsaved work, in a folder."""
        self.settings = QSettings(str(folder / "window.ini"), QSettings.Format.IniFormat)
        self.session = Session(reader)
        self.shaping = Shaping(self.session)
        self.marking = Marking(self.session, self.shaping)
        self.review = Review(self.session)
        self.records = RecordsTable(self.session)
        self.files = Files(self.session, self.settings)
        self.recovery = Recovery(self.session, self.files, folder / "unsaved")
        self.exporting = Exporting(self.session)

    @property
    def busy(self) -> bool:
        """Whether anything that was asked for has yet to be shown."""
        tables = self.records.stale or self.review.problems.stale
        return self.session.busy or self.exporting.worker.busy or tables

    def close(self) -> None:
        self.files.remember()
        self.recovery.close()
        if self.exporting.progress:
            self.exporting.cancel()
        self.exporting.worker.close()
        self.session.close()
        self.settings.sync()
