"""Has the teacher learn from the marks, and sketch the matches in view where that is slow."""

import math
import time
from collections.abc import Set
from dataclasses import replace
from functools import partial
from itertools import islice
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from lixtopdf.errors import DocumentError, LixtoError
from lixtopdf.gui.jobs import remote
from lixtopdf.gui.jobs.messages import Source
from lixtopdf.gui.model.draft import Draft, changed_part
from lixtopdf.gui.model.library import Library, State
from lixtopdf.gui.model.workers import Job, Worker
from lixtopdf.wrapper.examples import Examples

WITNESSES = 2
"""Unmarked documents shown to the learner, to tell template from data. Each costs a click time."""
PROMPT = 0.2
"""Seconds. If learning takes longer, the matches in view are first sketched from less."""


class Learning(QObject):
    learnt = Signal(object)
    """The draft that takes the place of the pending one."""

    def __init__(self, library: Library, reader: Worker, teacher: Worker) -> None:
        super().__init__()
        self._library, self._reader, self._teacher = library, reader, teacher
        self._draft = Draft()
        self._outcomes: WeakKeyDictionary[Draft, Draft] = WeakKeyDictionary()
        self._last = Examples()
        """The examples of the wrapper whose matches are shown."""
        self._suspects: set[str] = set()
        self._seconds = math.inf

    def take_up(self, draft: Draft) -> Draft:
        """Drop all other work for a draft. Return what was learnt from it, or itself until then."""
        self._draft = draft = self._outcomes.get(draft, draft)
        if draft.pending:
            self._library.hold_back()
            self._learn(draft)
        elif not draft.error:
            self._last = draft.examples
        return draft

    def sources(self, examples: Examples, witnesses: int = 0) -> dict[str, Source]:
        """Return the documents that the examples mark, and some others of their kind."""
        library = self._library
        named = (library.named(example.document) for example in examples.examples)
        marked = {entry.name: entry.source for entry in named if entry}
        others = (
            entry
            for entry in library.entries
            if entry.name not in marked
            and not entry.error
            and entry.name not in self._suspects
            and library.state(entry) is not State.NO_MATCH
        )
        return marked | {entry.name: entry.source for entry in islice(others, witnesses)}

    def suspect(self, error: LixtoError, witnesses: Set[str]) -> bool:
        """After a failure to read, stop showing these to the learner. Say if that may help."""
        if isinstance(error, DocumentError):
            self._suspects |= witnesses
        return isinstance(error, DocumentError) and bool(witnesses)

    def _learn(self, draft: Draft) -> None:
        def finish(outcome: Draft) -> None:
            self._outcomes[draft], self._seconds = outcome, time.monotonic() - job.started
            if outcome.error:
                self._library.sketch(None)
            self.learnt.emit(self.take_up(draft))

        def failed(error: LixtoError) -> None:
            if self.suspect(error, sources.keys() - self.sources(draft.examples).keys()):
                self._learn(draft)
            else:
                finish(replace(draft, pending=False, error=str(error)))

        sources = self.sources(draft.examples, WITNESSES)
        job = Job(
            partial(remote.teaching.learn_wrapper, draft.examples, sources, draft.wrapper),
            lambda wrapper: finish(Draft(draft.examples, wrapper)),
            failed,
            lambda: self._draft is draft,
            key=draft,
        )
        if self._seconds > PROMPT:
            self._sketch(draft)
        self._teacher.ask(job)

    def _sketch(self, draft: Draft) -> None:
        entry, part = self._library.current, changed_part(self._last, draft.examples)
        if entry is None or entry.outline is None or not part.levels:
            return

        def wanted() -> bool:
            return self._draft is draft and self._library.current is entry

        sources = self.sources(part) | {entry.name: entry.source}
        work = partial(remote.teaching.sketch, part, sources, entry.name, entry.page)
        # After clicks in quick succession, the teacher is still learning from the one before.
        worker = self._reader if self._teacher.busy else self._teacher
        worker.ask(Job(work, self._library.sketch, lambda _: None, wanted))
