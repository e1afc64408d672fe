"""The rows of all documents and their problems, as tables that unpack only what is shown."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from lixtopdf.extract.result import Problem
from lixtopdf.gui.jobs import remote
from lixtopdf.gui.jobs.findings import Findings, Row
from lixtopdf.gui.model.library import Entry
from lixtopdf.gui.model.session import Session
from lixtopdf.gui.model.timers import delayed
from lixtopdf.gui.model.workers import Job

if TYPE_CHECKING:
    from lixtopdf.concepts.convert import Conversion

Index = QModelIndex | QPersistentModelIndex

LEADING = ("file", "page")
TYPED_DOCUMENTS = 20
"""Documents whose values are enough to judge the type of a column."""
GATHER = 250
"""Milliseconds for which results from the background are gathered into one refresh."""

_NO_PARENT = QModelIndex()


class Part(NamedTuple):
    entry: Entry
    findings: Findings


class _DocumentsTable(QAbstractTableModel):
    """A table made of one run of rows for each document."""

    headings: Sequence[str] = ()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._soon = delayed(self, 0, self.refresh)
        session.library.listed.connect(lambda: self._soon.start(0))
        session.library.changed.connect(self._schedule)

    @property
    def stale(self) -> bool:
        return self._soon.isActive()

    def refresh(self) -> None:
        raise NotImplementedError

    def columnCount(self, parent: Index = _NO_PARENT) -> int:
        return len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.DisplayRole and orientation is Qt.Orientation.Horizontal:
            return self.headings[section]
        return None

    def _schedule(self, entry: Entry) -> None:
        if entry is self.session.library.current:
            self._soon.start(0)
        elif not self._soon.isActive():
            self._soon.start(GATHER)


class RecordsTable(_DocumentsTable):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.fields: tuple[str, ...] = ()
        self.total = 0
        self._parts: list[Part] = []
        self._starts = [0]
        self._order: Sequence[int] | None = None
        """Which of all the rows are shown, and in what order, if they are sorted or filtered."""
        self._filter = ""
        self._sort: tuple[str, bool] | None = None
        self._request = object()

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return self.total if self._order is None else len(self._order)

    def data(self, index: Index, role: int = 0) -> Any:
        if role != 0:
            return None
        part, row = self.locate(index.row())
        if (column := index.column()) < len(LEADING):
            return str(row.page) if column else part.entry.name
        name, own = self.headings[column], part.findings.fields
        return row.texts[own.index(name)] if name in own else ""

    def locate(self, shown: int) -> tuple[Part, Row]:
        number = shown if self._order is None else self._order[shown]
        place = bisect_right(self._starts, number) - 1
        part = self._parts[place]
        return part, part.findings.row(number - self._starts[place])

    def shown_at(self, entry: Entry, row: int) -> int | None:
        """Return where one of a document's rows stands in the table."""
        for start, part in zip(self._starts, self._parts, strict=False):
            if part.entry is entry and row < part.findings.row_count:
                if self._order is None:
                    return start + row
                return self._order.index(start + row) if start + row in self._order else None
        return None

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        descending = order is Qt.SortOrder.DescendingOrder
        self._sort = (
            (self.headings[column], descending) if 0 <= column < len(self.headings) else None
        )
        self.refresh()

    def set_filter(self, text: str) -> None:
        self._filter = text.strip()
        self.refresh()

    def cells_job(self, rows: Sequence[range], columns: Sequence[int]) -> "partial[str]":
        """Return the work that turns cells into text for the clipboard."""
        names = [self.headings[column] for column in columns]
        return partial(remote.replays.cells, _named(self._parts), self._order, rows, names)

    def conversion_job(self, field: str) -> "partial[Conversion | None]":
        """Return the work that finds the conversion which suits a column."""
        return partial(remote.replays.conversion_for, _named(self._parts[:TYPED_DOCUMENTS]), field)

    def refresh(self) -> None:
        library = self.session.library
        parts = [Part(entry, entry.findings) for entry in library.entries if entry.findings]
        fields = library.wrapper.field_names if library.wrapper else ()
        self._request = request = object()
        if not (parts and (self._filter or self._sort)):
            self._show(parts, fields, None)
            return
        work = partial(remote.replays.arrange, _named(parts), self._filter, self._sort)
        then = partial(self._show, parts, fields)
        self.session.teacher.ask(
            Job(work, then, self.session.complain, lambda: self._request is request)
        )

    def _show(
        self, parts: list[Part], fields: tuple[str, ...], order: Sequence[int] | None
    ) -> None:
        if (parts, fields, order) == (self._parts, self.fields, self._order):
            return
        self.beginResetModel()
        self._parts, self.fields, self._order = parts, fields, order
        self._starts = list(accumulate((part.findings.row_count for part in parts), initial=0))
        self.headings, self.total = (*LEADING, *fields) if fields else (), self._starts[-1]
        self.endResetModel()


class ProblemsTable(_DocumentsTable):
    headings = (*LEADING, "problem")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.problems: list[tuple[Entry, Problem]] = []

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return len(self.problems)

    def data(self, index: Index, role: int = 0) -> Any:
        if role != 0:
            return None
        entry, problem = self.problems[index.row()]
        return (entry.name, str(problem.page or ""), problem.message)[index.column()]

    def refresh(self) -> None:
        problems: list[tuple[Entry, Problem]] = []
        for entry in self.session.library.entries:
            if entry.error:
                problems.append((entry, Problem(str(entry.error))))
            elif entry.findings:
                problems += [(entry, problem) for problem in entry.findings.problems]
        if problems != self.problems:
            self.beginResetModel()
            self.problems = problems
            self.endResetModel()


def _named(parts: Sequence[Part]) -> list[tuple[str, Findings]]:
    return [(part.entry.name, part.findings.without_pages()) for part in parts]
