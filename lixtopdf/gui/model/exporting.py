"""Exports all records with the code of `lixtopdf run`, and words the command that does the same."""

import re
import shlex
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTemporaryFile, QTimer, Signal

from lixtopdf.batch.limits import LONGEST_TIME_LIMIT
from lixtopdf.errors import LixtoError
from lixtopdf.gui.jobs import remote
from lixtopdf.gui.model.session import Session
from lixtopdf.gui.model.workers import Job, Worker

POLL = 100
"""Milliseconds between looks at the progress."""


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

    @property
    def can_cancel(self) -> bool:
        """Once every document is read, the file is being written, and is left to be finished."""
        return self.progress is not None and self.progress[0] < self.progress[1]

    def export(self, target: Path, wrapper_file: Path | None = None) -> None:
        session, wrapper = self._session, self._session.draft.wrapper
        if wrapper is None or self.progress:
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
                session.complain(f"{done} Problems remain in {counted(troubled, 'document')}.")
            else:
                session.tell(done)

        counts = [e.findings.row_count for e in session.library.entries if e.findings]
        self.target, self.progress = target, (0, len(sources))
        work = partial(
            remote.exports.export,
            sources,
            wrapper,
            target,
            Path(tally.fileName()),
            max(counts, default=0),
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
        self.changed.emit()


def quoted(words: Sequence[str], *, powershell: bool = sys.platform == "win32") -> str:
    """Join words so that the shell passes each on unchanged."""
    if not powershell:
        return shlex.join(words)
    # PowerShell takes curly single quotes for straight ones, and each is escaped by doubling.
    return " ".join(
        word
        if re.fullmatch(r"[\w\\:./-]+", word)
        else "'" + re.sub("(['‘’‚‛])", r"\1\1", word) + "'"
        for word in words
    )


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"
