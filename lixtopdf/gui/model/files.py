"""Opens and saves wrappers, finds their samples, and keeps the list of recent work."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, QSettings, Signal

from lixtopdf.errors import LixtoError
from lixtopdf.export.atomic import check_targets, write_file
from lixtopdf.gui.jobs import remote
from lixtopdf.gui.model.draft import Draft, rebound
from lixtopdf.gui.model.session import Session
from lixtopdf.gui.model.workers import Job
from lixtopdf.wrapper.edit import without_examples

if TYPE_CHECKING:
    from lixtopdf.wrapper.model import Wrapper

RECENT_KEPT = 8


class Work(NamedTuple):
    """A wrapper's file, if it has one, and the documents that were open with it."""

    wrapper: str
    documents: Sequence[str]

    @property
    def title(self) -> str:
        count = len(self.documents)
        first = Path(self.documents[0]).name if count else ""
        documents = f"{first} and {count - 1} more" if count > 1 else first
        return " with ".join(filter(None, [Path(self.wrapper).name, documents]))

    @property
    def paths(self) -> list[str]:
        return [path for path in (self.wrapper, *self.documents) if path]


def is_wrapper(path: str) -> bool:
    return path.lower().endswith(".xml")


def _sample_folder() -> Path:
    return Path(str(files("lixtopdf.resources") / "sample"))


class Files(QObject):
    changed = Signal()

    def __init__(self, session: Session, settings: QSettings) -> None:
        super().__init__()
        self._session, self._settings = session, settings
        self.path: Path | None = None
        self._written: Wrapper | None = None
        self._when_learnt: Callable[[], object] | None = None
        session.drafted.connect(self._carry_on)

    @property
    def unsaved(self) -> bool:
        return bool(self._session.draft.fields) and not self._session.history.isClean()

    @property
    def is_on_disk(self) -> bool:
        """Whether the wrapper's file gives the records that are shown."""
        draft = self._session.draft
        is_written = draft.wrapper is self._written and not draft.pending
        return bool(self.path) and (is_written or not self.unsaved)

    @property
    def work(self) -> Work:
        documents = [entry.source.path for entry in self._session.library.entries]
        return Work(str(self.path or ""), documents)

    def recent(self) -> list[Work]:
        return [Work(*work) for work in json.loads(str(self._settings.value("recent", "[]")))]

    def remember(self) -> None:
        """Put the work in hand at the top of the recent work."""
        if (work := self.work).paths:
            others = [
                old
                for old in self.recent()
                if (old.wrapper or list(old.documents)) not in (work.wrapper, work.documents)
            ]
            self._settings.setValue("recent", json.dumps([work, *others][:RECENT_KEPT]))

    def open(self, paths: Iterable[str]) -> None:
        """Open PDFs, folders and at most one wrapper."""
        paths = list(paths)
        if documents := [path for path in paths if not is_wrapper(path)]:
            self._session.library.add(documents)
        if wrappers := [Path(path).absolute() for path in paths if is_wrapper(path)]:
            from lixtopdf.wrapper.xmlfile import load

            work = partial(load, wrappers[0])
            then = partial(self.adopt, path=wrappers[0])
            self._session.reader.ask(Job(work, then, self._session.complain))

    def open_sample(self) -> None:
        self.open([str(_sample_folder())])

    @staticmethod
    def is_sample(path: Path) -> bool:
        return path.parent == _sample_folder()

    def start_afresh(self) -> None:
        self.remember()
        self.path = None
        self._session.reset(Draft())
        self.changed.emit()

    def adopt(
        self, wrapper: Wrapper, path: Path | None, *, saved: bool = True, hint: str | None = None
    ) -> None:
        """Make a wrapper the work in hand, once its samples have been looked for."""
        session, examples = self._session, wrapper.examples
        hashes = {e.document: examples.hashes.get(e.document, "") for e in examples.examples}
        opened = [entry.source.path for entry in session.library.entries]
        candidates = {
            name: [
                *([hint] if hint else []),
                *(found for found in opened if Path(found).name == Path(name).name),
                *([str(path.parent / name)] if path else []),
                *([str(self._settings.value(f"samples/{sha}", ""))] if sha else []),
                *(opened if sha else []),
            ]
            for name, sha in hashes.items()
        }

        def located(found: Mapping[str, str]) -> None:
            library = session.library
            current = library.current
            entries = library.add_files(found.values())
            library.show(current or library.current)
            names = {name: entry.name for name, entry in zip(found, entries, strict=True)}
            missing = {name: sha for name, sha in hashes.items() if name not in found}
            still_missing = hint is not None and missing == session.draft.missing
            self.path = path
            bound = replace(rebound(examples, names), levels=wrapper.levels)
            session.reset(Draft(bound, wrapper, missing=missing))
            if not saved:
                session.history.resetClean()
            if hint and still_missing:
                session.complain(f"{Path(hint).name} is not the file that was marked.")
            self._note_samples()
            self.changed.emit()

        work = partial(remote.pages.find_samples, hashes, candidates)
        session.reader.ask(Job(work, located, session.complain))

    def locate_sample(self, path: str) -> None:
        if wrapper := self._session.draft.wrapper:
            self.adopt(wrapper, self.path, saved=not self.unsaved, hint=path)

    def when_learnt(self, action: Callable[[], object]) -> None:
        """Do something with the wrapper as soon as it has caught up with the marks."""
        self._when_learnt = action
        self._carry_on()

    def save(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        def save() -> None:
            draft = self._session.draft
            if not self._write(path, draft.wrapper):
                return
            self.path, self._written = path, draft.wrapper
            self._note_samples()
            self.remember()
            self.changed.emit()
            if draft.error:
                self._session.complain(f"Saved {path.name}, but without the marks that fail.")
            else:
                self._session.history.setClean()
                self._session.tell(f"Saved {path.name}.")
                then()

        self.when_learnt(save)

    def save_without_examples(self, path: Path) -> None:
        def save() -> None:
            wrapper = self._session.draft.wrapper
            if self._write(path, wrapper and without_examples(wrapper)):
                self._session.tell(f"Saved {path.name} without its examples.")
                if path == self.path:
                    self._written = None
                    self._session.history.resetClean()

        self.when_learnt(save)

    def _write(self, path: Path, wrapper: Wrapper | None) -> bool:
        from lixtopdf.wrapper.xmlfile import dumps

        try:
            if wrapper is None:
                raise LixtoError("There is no wrapper to save: nothing could be learnt yet.")
            check_targets([path], [])
            write_file(path, dumps(replace(wrapper, name=wrapper.name or path.stem)))
        except LixtoError as error:
            self._session.complain(error)
            return False
        return True

    def _note_samples(self) -> None:
        """Remember on this machine where the samples are. The wrapper names no folder."""
        for name, sha in self._session.draft.examples.hashes.items():
            if entry := self._session.library.named(name):
                self._settings.setValue(f"samples/{sha}", entry.source.path)

    def _carry_on(self) -> None:
        if self._when_learnt and not self._session.draft.pending:
            action, self._when_learnt = self._when_learnt, None
            action()
