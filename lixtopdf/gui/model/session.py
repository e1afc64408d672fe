"""The model behind the window: the draft and its history, the documents, and the selection."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from lixtopdf.errors import ExampleError
from lixtopdf.gui.jobs.messages import Layer
from lixtopdf.gui.jobs.process import Process
from lixtopdf.gui.model.draft import Draft, adopting
from lixtopdf.gui.model.learning import Learning
from lixtopdf.gui.model.library import Entry, Library
from lixtopdf.gui.model.pagestore import PageStore
from lixtopdf.gui.model.spots import Spot, as_example, matches_on, spots_on
from lixtopdf.gui.model.workers import Worker
from lixtopdf.induce.propose.aims import Aim, overlap
from lixtopdf.spatial.box import Box
from lixtopdf.wrapper.examples import Example, Examples, Mark

if TYPE_CHECKING:
    from lixtopdf.wrapper.model import Wrapper

PAGES_KEPT = 32
"""More than are in view at the smallest zoom."""


class Node(NamedTuple):
    """A pattern, or one of its fields."""

    pattern: str
    field: str | None = None


class Note(NamedTuple):
    """What just happened."""

    text: str = ""
    trouble: bool = False
    next_step: str = ""
    actions: tuple[str, ...] = ()
    """With the step, they take the place of the usual advice."""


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
        self.learning = Learning(self.library, self.reader, self.teacher)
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
        self._spots: dict[int, list[Spot]] = {}
        self.colours: dict[str, int] = {}
        """Each field's place in the palette, which it keeps when others come, go or move."""
        self.learning.learnt.connect(self._announce)
        self.library.sketched.connect(self._document_changed)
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

    def post(self, note: Note) -> None:
        self.note = note
        self.changed.emit()

    def tell(self, text: str) -> None:
        self.post(Note(text))

    def complain(self, trouble: object) -> None:
        self.post(Note(str(trouble), trouble=True))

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

    def full_examples(self) -> Examples | None:
        """Return the examples, with matches standing in for missing ones, or say what lacks."""
        entry = self.library.current
        pages = sorted(entry.findings.pages) if entry and entry.findings else ()
        try:
            return adopting(self.draft.examples, (m for page in pages for m in self.matches(page)))
        except ExampleError as error:
            self.complain(error)
            return None

    def _show(self, draft: Draft) -> None:
        self.note, self.aim, self.pointing = Note(), None, False
        taken = {self.colours[name] for name in draft.fields if name in self.colours}
        free = (index for index in count() if index not in taken)
        self.colours |= {name: next(free) for name in draft.fields if name not in self.colours}
        self.library.sketch(None)
        self._announce(self.learning.take_up(draft))

    def _announce(self, draft: Draft) -> None:
        self.draft = draft
        self._spots.clear()
        nodes = {Node(v.name, f) for v in draft.examples.levels for f in (None, *v.fields)}
        if self.node not in nodes:
            self.node = self._value = None
        if not draft.pending:
            self.library.use(draft.wrapper)
        self.drafted.emit()
        self.selected.emit()

    # What is on the pages of the current document

    def matches(self, page: int) -> list[Example]:
        entry = self.library.current
        return [as_example(self.draft, entry, m) for m in matches_on(entry, page)] if entry else []

    def spots(self, page: int) -> list[Spot]:
        if page not in self._spots:
            if len(self._spots) >= PAGES_KEPT:
                self._spots.clear()
            entry = self.library.current
            self._spots[page] = list(spots_on(self.draft, entry, page)) if entry else []
        return self._spots[page]

    # The selection

    @property
    def spot(self) -> Spot | None:
        """The selected value."""
        if self._value is None:
            return None
        name, mark = self._value
        spots = reversed(self.spots(mark.page))
        return next((s for s in spots if s.field == name and overlap(s.marks, [mark])), None)

    @property
    def is_armed(self) -> bool:
        """Whether the user has said what the next click is for."""
        return bool(self.aim or self.pointing)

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
