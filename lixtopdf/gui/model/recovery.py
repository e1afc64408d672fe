"""Keeps a copy of unsaved work on disk, and brings it back after a crash."""

import json
import uuid
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject

from lixtopdf.errors import LixtoError
from lixtopdf.export.atomic import write_file
from lixtopdf.gui.model.files import Files
from lixtopdf.gui.model.session import Session
from lixtopdf.gui.model.timers import delayed

DELAY = 1000
"""Milliseconds after a change before it is written down."""


class Recovery(QObject):
    """Each window has a file of its own, which is locked for as long as its process lives."""

    def __init__(self, session: Session, files: Files, folder: Path) -> None:
        super().__init__()
        self._session, self._files, self._folder = session, files, folder
        self._path = folder / f"{uuid.uuid4().hex}.json"
        self._lock = _lock_for(self._path)
        self._soon = delayed(self, DELAY, self.write)
        for signal in (session.drafted, session.history.cleanChanged, session.library.listed):
            signal.connect(lambda: self._soon.start())

    def abandoned(self) -> Path | None:
        """Return the latest copy whose window is gone."""
        for path in sorted(self._folder.glob("*.json"), key=lambda p: -p.stat().st_mtime):
            if (lock := _lock_for(path)).tryLock(0):
                lock.unlock()
                return path
        return None

    def restore(self, path: Path) -> None:
        from lixtopdf.wrapper.xmlfile import loads

        try:
            copy = json.loads(path.read_bytes())
            wrapper = loads(copy["wrapper"].encode())
        except (LixtoError, OSError, ValueError) as error:
            self._session.complain(f"The unsaved work in {path} cannot be read: {error}")
            return
        self._lock.tryLock(0)
        path.replace(self._path)
        self._session.library.add_files(copy["documents"])
        self._files.adopt(wrapper, Path(copy["path"]) if copy["path"] else None, saved=False)

    def write(self) -> None:
        wrapper = self._session.draft.wrapper
        if wrapper is None and self._session.busy:
            self._soon.start()
            return
        if wrapper is None or not self._files.unsaved:
            self._path.unlink(missing_ok=True)
            return
        from lixtopdf.wrapper.xmlfile import dumps

        path, documents = self._files.work
        copy = {"path": path, "documents": documents, "wrapper": dumps(wrapper).decode()}
        try:
            self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            if not self._lock.isLocked():
                self._lock.tryLock(0)
            write_file(self._path, json.dumps(copy).encode())
        except (LixtoError, OSError) as error:
            self._session.complain(f"No copy can be kept in case of a crash: {error}")

    def close(self) -> None:
        self._soon.stop()
        self._path.unlink(missing_ok=True)
        self._lock.unlock()


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only when its process is gone, however old it is
    return lock
