"""Exports all records with the code of `lixtopdf run`, and words the command that does the same."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTemporaryFile, QTimer, Signal

from lixtopdf.batch.limits import LONGEST_TIME_LIMIT
from lixtopdf.errors import LixtoError
from lixtopdf.gui.jobs import remote
from lixtopdf.gui.model.library import Entry
from lixtopdf.gui.model.session import Note, Session
from lixtopdf.gui.model.wording import counted, quoted
from lixtopdf.gui.model.workers import Job, Worker

POLL = 100
"""Milliseconds between looks at the progress."""
ROWS_PER_PAGE = 40
"""Taken for granted until a document has been replayed."""


class Exporting(QObject):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.worker = Worker()
        self.target: Path | None = None
        """Where the last export went."""
        self.progress: tuple[int, int] | None = None
        """How many documents are done, and of how many, while an export runs."""
        self._timer: QTimer | None = None
        self._resumes = False

    @property
    def can_cancel(self) -> bool:
        """Once every document is read, the file is being written, and is left to be finished."""
        return self.progress is not None and self.progress[0] < self.progress[1]

    def export(self, target: Path, wrapper_file: Path | None = None) -> None:
        session, wrapper = self._session, self._session.draft.wrapper
        if wrapper is None or self.progress or not session.library.entries:
            return
        sources = [entry.source for entry in session.library.entries]
        # The worker adds a byte to this file for each document.
        tally = QTemporaryFile()
        tally.open()
        self._timer = timer = QTimer(self)
        timer.setInterval(POLL)

        def listen() -> None:
            self.progress = (tally.size(), len(sources))
            self.changed.emit()

        def finish(outcome: tuple[int, int] | LixtoError) -> None:
            self._stop()
            if isinstance(outcome, LixtoError):
                session.complain(f"Nothing was exported: {outcome}")
                return
            rows, troubled = outcome
            done = f"Exported {counted(rows, 'row')} to {target.name}."
            if troubled:
                done += f" Problems remain in {counted(troubled, 'document')}."
            if wrapper_file:
                step, again = "The command does the same without the window.", "command"
            else:
                step, again = "Save the wrapper to use it on the next PDFs of this kind.", "save"
            actions = ("next_problem",) * bool(troubled) + (again, "open_export")
            session.post(Note(done, bool(troubled), step, actions))

        # The export reads the same documents, and both at once would take twice the memory.
        self._resumes = not session.library.paused
        session.library.pause()
        self.target, self.progress = target, (0, len(sources))
        work = partial(
            remote.exports.export,
            sources,
            wrapper,
            target,
            Path(tally.fileName()),
            max(map(_rows_in, session.library.entries)),
            [wrapper_file] if wrapper_file else [],
        )
        job = Job(work, finish, finish, lambda: self._timer is timer, patience=LONGEST_TIME_LIMIT)
        self.worker.ask(job)
        timer.timeout.connect(listen)
        timer.start()
        self.changed.emit()

    def cancel(self) -> None:
        from lixtopdf.batch.run import JOURNAL_SUFFIX

        assert self.target
        self._stop()
        self.worker.drop_unwanted(older_than=0)
        Path(str(self.target.resolve()) + JOURNAL_SUFFIX).unlink(missing_ok=True)
        self._session.tell("The export was cancelled.")

    def command(self, wrapper: Path, then: Callable[[str], object]) -> None:
        """Word the command that repeats the last export, or else one to CSV."""
        paths = [entry.source.path for entry in self._session.library.entries]
        target = self.target or wrapper.with_suffix(".csv")

        def found(inputs: list[str]) -> None:
            then(quoted(["lixtopdf", "run", str(wrapper), *inputs, "-o", str(target)]))

        work = partial(remote.pages.fewest_inputs, paths)
        self._session.reader.ask(Job(work, found, self._session.complain))

    def _stop(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer.deleteLater()
        self._timer = self.progress = None
        if self._resumes:
            self._session.library.resume()
        self.changed.emit()


def _rows_in(entry: Entry) -> int:
    if entry.findings:
        return entry.findings.row_count
    return ROWS_PER_PAGE * len(entry.outline.sizes) if entry.outline else 0
