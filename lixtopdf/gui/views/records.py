"""The tables of records and of problems."""

from PySide6.QtCore import QItemSelectionModel, QModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemView, QApplication, QHeaderView, QTableView

from lixtopdf.gui.model.records import LEADING, RecordsTable
from lixtopdf.gui.model.review import Review
from lixtopdf.gui.model.session import Session
from lixtopdf.gui.model.wording import counted
from lixtopdf.gui.model.workers import Job

WIDTH_SAMPLE = 20
"""Rows from which the width of a column is judged."""
WIDEST_COLUMN = 320
"""Pixels."""


class _Table(QTableView):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setAccessibleName(name)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(0)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)


class RecordsView(_Table):
    def __init__(self, session: Session, table: RecordsTable) -> None:
        super().__init__("Records")
        self._session, self._table = session, table
        self._following = False
        self._top = 0
        self._filled: tuple[str, ...] = ()
        """The fields that had rows before the table last changed."""
        self._widths: dict[str, int] = {}
        self.setModel(table)
        # To draw a heading, a header asks whether its whole column is selected, row by row.
        self.horizontalHeader().setSelectionModel(QItemSelectionModel(table, self))
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.horizontalHeader().setSortIndicatorClearable(True)
        self.setSortingEnabled(True)
        self.selectionModel().currentChanged.connect(self._chosen)
        table.modelAboutToBeReset.connect(self._remember)
        table.modelReset.connect(self._restore)
        session.selected.connect(self._follow)
        session.library.switched.connect(self._show_document)

    def field_at(self, x: int) -> str | None:
        column = self.columnAt(x)
        return self._table.headings[column] if column >= len(LEADING) else None

    def copy(self) -> None:
        """Put the selected cells on the clipboard."""
        selection = self.selectionModel().selection()
        parts = [selection.at(i) for i in range(selection.count())]
        rows = [range(part.top(), part.bottom() + 1) for part in parts]
        columns = sorted({c for part in parts for c in range(part.left(), part.right() + 1)})

        def copied(text: str) -> None:
            QApplication.clipboard().setText(text)
            self._session.tell(f"Copied {counted(sum(map(len, set(rows))), 'row')}.")

        if parts:
            work = self._table.cells_job(rows, columns)
            self._session.teacher.ask(Job(work, copied, self._session.complain))

    def _chosen(self, index: QModelIndex) -> None:
        if self._following or not index.isValid():
            return
        part, row = self._table.locate(index.row())
        own, name = part.findings.fields, self._table.headings[index.column()]
        marks = ((n, row.mark(own.index(n))) for n in (name, *reversed(own)) if n in own)
        field, mark = next(((n, mark) for n, mark in marks if mark), ("", None))
        self._following = True
        self._session.go_to(part.entry, None if mark else row.page)
        if mark:
            self._session.select(field, mark, reveal=True)
        self._following = False

    def _follow(self) -> None:
        spot, entry = self._session.spot, self._session.library.current
        if self._following or not (spot and spot.match and entry) or entry.preview or entry.sketch:
            return
        if spot.field not in self._table.fields:
            return
        column, current = self._table.headings.index(spot.field), self.currentIndex()
        if current.isValid() and current.column() == column:
            # A parent's value stands in many rows, and the user may have chosen any of them.
            part, row = self._table.locate(current.row())
            own = part.findings.fields
            mark = row.mark(own.index(spot.field)) if spot.field in own else None
            if part.entry is entry and mark in spot.match.marks[spot.field]:
                return
        if (shown := self._table.shown_at(entry, spot.match.row)) is not None:
            self._following = True
            self.setCurrentIndex(self._table.index(shown, column))
            self._following = False

    def _show_document(self) -> None:
        entry = self._session.library.current
        if entry and not self._following and (shown := self._table.shown_at(entry, 0)) is not None:
            self.verticalScrollBar().setValue(shown)

    def _remember(self) -> None:
        self._top = self.verticalScrollBar().value()
        self._filled = self._table.fields if self._table.total else ()

    def _restore(self) -> None:
        table, metrics = self._table, self.fontMetrics()
        rows = range(0, table.rowCount(), max(1, min(table.rowCount(), 100) // WIDTH_SAMPLE))
        self._widths = {name: w for name, w in self._widths.items() if name in table.headings}
        for column, name in enumerate(table.headings):
            texts = (table.data(table.index(row, column)) for row in rows[:WIDTH_SAMPLE])
            width = metrics.horizontalAdvance(max([name + "MM", *texts], key=len)) + 18
            if (width := min(width, WIDEST_COLUMN)) > self._widths.get(name, 0):
                self._widths[name] = width
            self.setColumnWidth(column, self._widths[name])
        self.updateGeometries()
        self.verticalScrollBar().setValue(self._top)
        # The parents' columns are the same in row after row, and can fill the whole view.
        for level in self._session.draft.examples.levels[-1:]:
            if (first := level.fields[0]) in table.fields and first not in self._filled:
                start = self.horizontalHeader().sectionPosition(table.headings.index(first))
                if start > self.viewport().width() / 2:
                    self.horizontalScrollBar().setValue(start)
        self._follow()


class ProblemsView(_Table):
    def __init__(self, review: Review) -> None:
        super().__init__("Problems")
        self._review = review
        self._following = False
        self.setModel(review.problems)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.horizontalHeader().setStretchLastSection(True)
        self.setColumnWidth(0, WIDEST_COLUMN // 2)
        self.setColumnWidth(1, self.fontMetrics().horizontalAdvance("page") + 24)
        self.selectionModel().currentRowChanged.connect(self._chosen)
        review.problem_shown.connect(self._follow)

    def _chosen(self, index: QModelIndex) -> None:
        if index.isValid() and not self._following:
            self._review.show_problem(index.row())

    def _follow(self, row: int) -> None:
        self._following = True
        self.selectRow(row)
        self._following = False
