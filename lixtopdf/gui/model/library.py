"""The open documents, and what the wrapper finds in each, kept current in the background."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from lixtopdf.errors import LixtoError, PasswordError
from lixtopdf.gui.jobs import remote
from lixtopdf.gui.jobs.findings import Change, Findings
from lixtopdf.gui.jobs.messages import Outline, Source
from lixtopdf.gui.model.timers import delayed
from lixtopdf.gui.model.workers import Job, Worker

if TYPE_CHECKING:
    from lixtopdf.wrapper.model import Wrapper

SHORT = 24
"""Pages. The teacher has a document this short in memory, and replays all of it at once."""
PAUSE = 600
"""Milliseconds without a change before the other documents are replayed: clicks come faster."""


class State(StrEnum):
    """A document's status, or why it has none. Each is the name of an icon."""

    UNREAD = "document"
    WAITING = "waiting"
    LOCKED = "locked"
    OK = "ok"
    CHECK = "check"
    NO_MATCH = "no-match"
    ERROR = "error"


@dataclass(eq=False)
class Entry:
    """One open document."""

    source: Source
    name: str
    """Unique among the open documents. Examples name their document by it."""
    outline: Outline | None = None
    error: LixtoError | None = None
    findings: Findings | None = None
    replayed: Wrapper | None = None
    """The wrapper that the findings, or the error, came from."""
    change: Change | None = None
    preview: Findings | None = None
    """The matches near the visible page of a long document, until the findings are current."""
    sketch: Findings | None = None
    """A quick guess at the matches in view for the fields just marked, until they are learnt."""
    page: int = 1
    is_open: bool = True
    """A closed document keeps its name, since examples may still mark it."""


class Library(QObject):
    listed = Signal()
    changed = Signal(Entry)
    sketched = Signal(Entry)
    switched = Signal()
    progressed = Signal()
    complained = Signal(str)

    def __init__(self, reader: Worker, teacher: Worker) -> None:
        super().__init__()
        self.entries: list[Entry] = []
        self.current: Entry | None = None
        self.wrapper: Wrapper | None = None
        self.paused = False
        self.opening = 0
        """How many drops are still being searched for PDFs."""
        self._reader, self._teacher = reader, teacher
        # The window and the teacher each keep a core, where there are enough.
        self.background = Worker(size=min(4, max(1, (os.cpu_count() or 1) - 2)))
        self._named: dict[str, Entry] = {}
        self._later = delayed(self, PAUSE, self._replay_all)

    @property
    def busy(self) -> bool:
        return self._later.isActive() or self.background.busy

    def named(self, name: str) -> Entry | None:
        return self._named.get(name)

    def state(self, entry: Entry) -> State:
        if entry.error:
            return State.LOCKED if isinstance(entry.error, PasswordError) else State.ERROR
        if self.wrapper is None:
            return State.UNREAD
        if entry.findings is None or entry.replayed is not self.wrapper:
            return State.WAITING
        return State(entry.findings.status)

    def waiting(self) -> Iterator[Entry]:
        return (entry for entry in self.entries if self.state(entry) is State.WAITING)

    def add(self, paths: Iterable[str]) -> None:
        """Open files, and the PDFs in folders."""

        def found(outcome: list[str] | LixtoError) -> None:
            self.opening -= 1
            if isinstance(outcome, LixtoError):
                self.complained.emit(str(outcome))
            else:
                self.add_files(outcome)

        self.opening += 1
        self._reader.ask(Job(partial(remote.pages.find_pdfs, list(paths)), found, found))
        self.progressed.emit()

    def add_files(self, paths: Iterable[str]) -> list[Entry]:
        """Open files by their absolute paths, and return the entry of each."""
        known = {entry.source.path: entry for entry in self._named.values()}
        entries = []
        for path in paths:
            if path not in known:
                known[path] = Entry(Source(path), self._free_name(path), is_open=False)
                self._named[known[path].name] = known[path]
            if not known[path].is_open:
                known[path].is_open = True
                self.entries.append(known[path])
            entries.append(known[path])
        self.listed.emit()
        if entries and (self.current is None or len(entries) == 1):
            self.show(entries[0])
        self._later.start()
        return entries

    def remove(self, entries: Iterable[Entry]) -> None:
        gone = set(entries)
        place = self.entries.index(self.current) if self.current else 0
        self.entries = [entry for entry in self.entries if entry not in gone]
        for entry in gone:
            entry.is_open = False
            entry.outline = entry.error = entry.findings = entry.replayed = entry.change = None
        self.listed.emit()
        if self.current in gone:
            self.show(self.entries[min(place, len(self.entries) - 1)] if self.entries else None)
        self.progressed.emit()

    def show(self, entry: Entry | None) -> None:
        if entry is not self.current:
            if self.current:
                self.current.preview = self.current.sketch = None
            self.current = entry
            if entry:
                self._read(entry)
            self.switched.emit()

    def step(self, step: int) -> None:
        if self.current:
            self.show(self.entries[(self.entries.index(self.current) + step) % len(self.entries)])

    def unlock(self, entry: Entry, password: str) -> None:
        """Try a password on a document, and on the other locked ones, which often share it."""
        for locked in [e for e in self.entries if self.state(e) is State.LOCKED]:
            locked.source, locked.error = Source(locked.source.path, password), None
            self.changed.emit(locked)
        self._read(entry)
        self._later.start()

    def use(self, wrapper: Wrapper | None) -> None:
        """Bring every document up to date with a wrapper, the visible one first."""
        if wrapper is self.wrapper:
            self._later.start()
            return
        self.wrapper, self.paused = wrapper, False
        if wrapper is None:
            for entry in self.entries:
                entry.findings = entry.replayed = entry.change = entry.preview = None
            self.listed.emit()
        if self.current:
            self._replay_current(self.current)
            self.changed.emit(self.current)
        self._later.start()
        self.progressed.emit()

    def sketch(self, findings: Findings | None) -> None:
        """Give the current document a sketch, or take it away ahead of another change."""
        if self.current:
            self.current.sketch = findings
            if findings:
                self.sketched.emit(self.current)

    def hold_back(self) -> None:
        """Leave the processor to the teacher, since the wrapper is about to change."""
        self._later.stop()

    def pause(self) -> None:
        self.paused = True
        self._later.stop()
        self.background.drop_unwanted(older_than=0)
        self.progressed.emit()

    def resume(self) -> None:
        self.paused = False
        self._later.start()
        self.progressed.emit()

    def fail(self, entry: Entry, error: LixtoError) -> None:
        entry.error, entry.findings, entry.preview = error, None, None
        self.changed.emit(entry)
        self.progressed.emit()

    def _free_name(self, path: str) -> str:
        file = Path(path)
        name, count = file.name, 1
        while name in self._named:
            count += 1
            name = f"{file.stem} ({count}){file.suffix}"
        return name

    def _read(self, entry: Entry) -> None:
        def read(outline: Outline) -> None:
            entry.outline, entry.error = outline, None
            self.changed.emit(entry)
            self._replay_current(entry)

        if entry.outline is None:
            work = partial(remote.pages.outline, entry.source)
            job = Job(work, read, partial(self.fail, entry), lambda: entry is self.current)
            self._reader.ask(job, first=True)
        else:
            self._replay_current(entry)

    def _replay_current(self, entry: Entry) -> None:
        wrapper = self.wrapper
        if wrapper is None or entry.outline is None or self.state(entry) is not State.WAITING:
            return
        if len(entry.outline.sizes) <= SHORT:
            self._teacher.ask(self._replay(entry, wrapper, warm=True))
            return

        def previewed(findings: Findings) -> None:
            entry.preview, entry.sketch = findings, None
            self.changed.emit(entry)

        work = partial(remote.replays.preview, entry.source, wrapper, entry.page)
        self._teacher.ask(Job(work, previewed, lambda _: None, lambda: self._due(entry, wrapper)))
        if not self._later.isActive():
            self.background.ask(self._replay(entry, wrapper), first=True)

    def _replay_all(self) -> None:
        for entry in sorted(self.entries, key=lambda entry: entry is not self.current):
            if self.wrapper and self.state(entry) is State.WAITING:
                self.background.ask(self._replay(entry, self.wrapper))
        self.progressed.emit()

    def _due(self, entry: Entry, wrapper: Wrapper) -> bool:
        return entry.is_open and wrapper is self.wrapper and entry.replayed is not wrapper

    def _replay(
        self, entry: Entry, wrapper: Wrapper, *, warm: bool = False
    ) -> Job[tuple[Findings, Change | None]]:
        def replayed(outcome: tuple[Findings, Change | None]) -> None:
            entry.findings, entry.change = outcome
            entry.replayed, entry.preview, entry.sketch = wrapper, None, None
            self.changed.emit(entry)
            self.progressed.emit()

        before = entry.findings if entry is self.current else None
        return Job(
            partial(remote.replays.replay, entry.source, wrapper, before, keep_open=warm),
            replayed,
            partial(self.fail, entry),
            lambda: self._due(entry, wrapper) and (warm or not self.paused),
            key=(entry, id(wrapper)),
        )
