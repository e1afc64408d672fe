"""The model behind the window: the draft and its history, the documents, and the selection."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass, replace
from functools import partial
from itertools import count, islice
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from lixtopdf.errors import DocumentError, LixtoError
from lixtopdf.gui.jobs import remote
from lixtopdf.gui.jobs.findings import Findings, Match
from lixtopdf.gui.jobs.messages import Layer, Source
from lixtopdf.gui.jobs.process import Process
from lixtopdf.gui.model.draft import Draft, adopting, changed_part
from lixtopdf.gui.model.library import Entry, Library, State
from lixtopdf.gui.model.pagestore import PageStore
from lixtopdf.gui.model.workers import Job, Worker
from lixtopdf.induce.propose_types import Aim, overlap
from lixtopdf.spatial.box import Box
from lixtopdf.wrapper.examples import Example, Examples, Mark

if TYPE_CHECKING:
    from lixtopdf.wrapper.model import Wrapper

WITNESSES = 2
"""Unmarked documents shown to the learner, to tell template from data. Each costs a click time."""
PAGES_KEPT = 32
"""More than are in view at the smallest zoom."""
PROMPT = 0.2
"""Seconds. If learning takes longer, the matches in view are first sketched from less."""


@dataclass(frozen=True, slots=True)
class Spot:
    """A value on the page: one that the user marked, one that the wrapper matched, or both."""

    field: str
    record: Example
    """The example if the value is marked, and else the match in the form of one."""
    marked: bool
    match: Match | None = None

    @property
    def marks(self) -> tuple[Mark, ...]:
        return self.record.fields[self.field]


class Node(NamedTuple):
    """A pattern, or one of its fields."""

    pattern: str
    field: str | None = None


class Note(NamedTuple):
    """What just happened."""

    text: str = ""
    trouble: bool = False


class Swap(QUndoCommand):
    """The only command: drafts are immutable, so swapping two of them undoes anything."""

    def __init__(self, text: str, show: Callable[[Draft], None], old: Draft, new: Draft) -> None:
        super().__init__(text)
        self._show, self._old, self._new = show, old, new

    def redo(self) -> None:
        self._show(self._new)

    def undo(self) -> None:
        self._show(self._old)


class Session(QObject):
    drafted = Signal()
    selected = Signal()
    changed = Signal()
    """Anything at all has changed. For what is cheap to refresh."""
    revealed = Signal(int, object)
    """A page, and a box on it or None, should be brought into view."""

    def __init__(self, reader: Process | None = None) -> None:
        super().__init__()
        self.reader = Worker(started=reader)
        self.teacher = Worker("lixtopdf.gui.jobs.teaching", "lixtopdf.gui.jobs.replays")
        self.library = Library(self.reader, self.teacher)
        self.pages = PageStore(self.library, self.reader)
        self.history = QUndoStack(self)
        self.draft = Draft()
        self.note = Note()
        self.node: Node | None = None
        self.aim: Aim | None = None
        """What the next click is for, if the user has said so."""
        self.pointing = False
        """The next click points at a landmark for the selected field."""
        self.layers: frozenset[Layer] = frozenset()
        self._value: tuple[str, Mark] | None = None
        self._learnt: WeakKeyDictionary[Draft, Draft] = WeakKeyDictionary()
        self._last_learnt = Examples()
        self._suspects: set[str] = set()
        self._learning_time = float("inf")
        self._spots: dict[int, list[Spot]] = {}
        self.colours: dict[str, int] = {}
        """Each field's place in the palette, which it keeps when others come, go or move."""
        self.library.switched.connect(self._document_switched)
        self.library.changed.connect(self._document_changed)
        self.library.complained.connect(self.complain)
        # The teacher starts only now, so that it does not hold up the first page.
        self.pages.pictured.connect(self.teacher.warm_up)
        for signal in (
            *(self.drafted, self.selected, self.history.cleanChanged),
            *(self.library.listed, self.library.progressed, self.teacher.busy_changed),
        ):
            signal.connect(self.changed)

    @property
    def busy(self) -> bool:
        return self.reader.busy or self.teacher.busy or self.library.busy

    def close(self) -> None:
        self.library.hold_back()
        for source in (self, self.history, self.library):
            source.blockSignals(True)
        for worker in (self.reader, self.teacher, self.library.background):
            worker.close()

    def tell(self, text: str) -> None:
        self.note = Note(text)
        self.changed.emit()

    def complain(self, trouble: object) -> None:
        self.note = Note(str(trouble), trouble=True)
        self.changed.emit()

    # The draft

    def push(self, text: str, draft: Draft) -> None:
        """Make a change that can be undone."""
        self.history.push(Swap(text, self._show, self.draft, draft))

    def teach(self, text: str, examples: Examples, base: Wrapper | None = None) -> None:
        """Change the examples, and learn from them."""
        wrapper = base or self.draft.wrapper
        self.push(text, Draft(examples, wrapper, pending=True) if examples.levels else Draft())

    def reset(self, draft: Draft) -> None:
        """Start on other work."""
        self.history.clear()
        self.colours.clear()
        self._show(draft)

    def sources(self, examples: Examples, witnesses: int = 0) -> dict[str, Source]:
        """Return the documents that the examples mark, and some others of their kind."""
        library = self.library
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

    def full_examples(self) -> Examples:
        """Return the examples, with matches in view standing in for those that are not there."""
        entry = self.library.current
        pages = sorted(entry.findings.pages) if entry and entry.findings else ()
        matches = (self.as_example(match) for page in pages for match in self.matches(page))
        return adopting(self.draft.examples, matches)

    def _show(self, draft: Draft) -> None:
        self.draft = draft = self._learnt.get(draft, draft)
        self.note, self.aim, self.pointing = Note(), None, False
        taken = {self.colours[name] for name in draft.fields if name in self.colours}
        free = (index for index in count() if index not in taken)
        self.colours |= {name: next(free) for name in draft.fields if name not in self.colours}
        self._show_sketch(None)
        if draft.pending:
            self.library.hold_back()
            self._learn(draft)
        self._announce()

    def _announce(self) -> None:
        self._spots.clear()
        nodes = {Node(v.name, f) for v in self.draft.examples.levels for f in (None, *v.fields)}
        if self.node not in nodes:
            self.node = self._value = None
        if not self.draft.pending:
            self.library.use(self.draft.wrapper)
        if not (self.draft.pending or self.draft.error):
            self._last_learnt = self.draft.examples
        self.drafted.emit()
        self.selected.emit()

    def _learn(self, draft: Draft) -> None:
        def finish(learnt: Draft) -> None:
            self.draft = self._learnt[draft] = learnt
            self._learning_time = time.monotonic() - job.started
            if learnt.error:
                self._show_sketch(None)
            self._announce()

        def failed(error: LixtoError) -> None:
            if not self.suspect(error, sources.keys() - self.sources(draft.examples).keys()):
                finish(replace(draft, pending=False, error=str(error)))
            else:
                self._learn(draft)

        sources = self.sources(draft.examples, WITNESSES)
        job = Job(
            partial(remote.teaching.learn_wrapper, draft.examples, sources, draft.wrapper),
            lambda wrapper: finish(Draft(draft.examples, wrapper)),
            failed,
            lambda: self.draft is draft,
            key=draft,
        )
        if self._learning_time > PROMPT:
            self._sketch(draft)
        self.teacher.ask(job)

    def _sketch(self, draft: Draft) -> None:
        entry, part = self.library.current, changed_part(self._last_learnt, draft.examples)
        if entry is None or entry.outline is None or not part.levels:
            return

        def wanted() -> bool:
            return self.draft is draft and self.library.current is entry

        sources = self.sources(part) | {entry.name: entry.source}
        work = partial(remote.teaching.sketch, part, sources, entry.name, entry.page)
        self.teacher.ask(Job(work, self._show_sketch, lambda _: None, wanted))

    def _show_sketch(self, findings: Findings | None) -> None:
        if (entry := self.library.current) and entry.sketch is not findings:
            entry.sketch = findings
            self._spots.clear()
            if findings:
                self.selected.emit()

    # What is on the pages

    def matches(self, page: int) -> list[Match]:
        """Return the latest that is known of the matches on a page of the current document."""
        if (entry := self.library.current) is None:
            return []
        found = entry.preview if entry.preview and page in entry.preview.pages else entry.findings
        matches = found.matches(page) if found else []
        if (sketch := entry.sketch) is None or page not in sketch.pages:
            return matches
        rest = (
            match._replace(marks={n: m for n, m in match.marks.items() if n not in sketch.fields})
            for match in matches
        )
        return [*sketch.matches(page), *(match for match in rest if match.marks)]

    def as_example(self, match: Match) -> Example:
        """Return a match in the current document as the example that would confirm it."""
        assert self.library.current
        known = self.draft.fields
        fields = {name: marks for name, marks in match.marks.items() if name in known}
        pattern = self.draft.level_of(next(iter(fields))).name if fields else match.pattern
        return Example(pattern, fields, self.library.current.name, partial=True)

    def spots(self, page: int) -> list[Spot]:
        """Return the values on a page of the current document, the marked ones last."""
        if page not in self._spots:
            if len(self._spots) >= PAGES_KEPT:
                self._spots.clear()
            self._spots[page] = list(self._find_spots(page))
        return self._spots[page]

    def _find_spots(self, page: int) -> Iterator[Spot]:
        if (entry := self.library.current) is None:
            return
        marked: dict[str, list[Spot]] = {}
        for example in self.draft.examples.examples:
            for name, marks in example.fields.items() if example.document == entry.name else ():
                if any(mark.page == page for mark in marks):
                    marked.setdefault(name, []).append(Spot(name, example, marked=True))
        for match in self.matches(page):
            record = self.as_example(match)
            for name, marks in record.fields.items():
                for index, spot in enumerate(marked.get(name, ())):
                    if overlap(spot.marks, marks):
                        marked[name][index] = replace(spot, match=match)
                        break
                else:
                    yield Spot(name, record, marked=False, match=match)
        yield from (spot for spots in marked.values() for spot in spots)

    # The selection

    @property
    def spot(self) -> Spot | None:
        """The selected value."""
        if self._value is None:
            return None
        name, mark = self._value
        spots = reversed(self.spots(mark.page))
        return next((s for s in spots if s.field == name and overlap(s.marks, [mark])), None)

    def select(self, name: str, mark: Mark, *, reveal: bool = False) -> None:
        """Select a value in the current document, and its field."""
        if name in self.draft.fields:
            self._select(Node(self.draft.level_of(name).name, name), (name, mark))
        if reveal:
            self.revealed.emit(mark.page, mark.box)

    def select_node(self, node: Node | None) -> None:
        self._select(node, self._value if node and node == self.node else None)

    def go_to(self, entry: Entry, page: int | None, box: Box | None = None) -> None:
        self.library.show(entry)
        if page is not None:
            self.revealed.emit(page, box)

    def arm(self, aim: Aim | None, *, pointing: bool = False) -> None:
        """Say what the next click is for."""
        self.aim, self.pointing, self.note = aim, pointing, Note()
        self.changed.emit()

    def set_layer(self, layer: Layer, shown: bool) -> None:
        self.layers = self.layers | {layer} if shown else self.layers - {layer}
        self.changed.emit()

    def _select(self, node: Node | None, value: tuple[str, Mark] | None) -> None:
        self.node, self._value = node, value
        if entry := self.library.current:
            entry.change = None  # the user has moved on from the last correction
        self.aim, self.pointing, self.note = None, False, Note()
        self.selected.emit()

    def _document_switched(self) -> None:
        self._spots.clear()
        self._value, self.note = None, Note()
        self.selected.emit()

    def _document_changed(self, entry: Entry) -> None:
        if entry is self.library.current:
            self._spots.clear()
            self.selected.emit()
