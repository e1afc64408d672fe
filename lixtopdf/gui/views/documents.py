"""The list of open documents with their status, and the thumbnails of the current one."""

from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractListModel, QAbstractTableModel, QModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QListView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from lixtopdf.gui.model.library import Entry, Library, State
from lixtopdf.gui.model.pagestore import Tile
from lixtopdf.gui.model.records import Index
from lixtopdf.gui.model.session import Session
from lixtopdf.gui.model.wording import counted
from lixtopdf.gui.views import theme
from lixtopdf.gui.views.widgets import tip

THUMBNAIL = QSize(92, 124)
"""Pixels for a page and the number under it. Two fit side by side in the panel."""

STATE_WORDS = {
    State.UNREAD: "open",
    State.WAITING: "waiting",
    State.LOCKED: "locked",
    State.OK: "ok",
    State.CHECK: "check",
    State.NO_MATCH: "no match",
    State.ERROR: "error",
}

_Role = Qt.ItemDataRole
_NO_PARENT = QModelIndex()


class _Documents(QAbstractTableModel):
    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self.entries: list[Entry] = []

    def refill(self) -> None:
        self.beginResetModel()
        self.entries = list(self._library.entries)
        self.endResetModel()

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return len(self.entries)

    def columnCount(self, parent: Index = _NO_PARENT) -> int:
        return 2

    def data(self, index: Index, role: int = 0) -> Any:
        entry = self.entries[index.row()]
        state = self._library.state(entry)
        rows = entry.findings.row_count if entry.findings else None
        if role == _Role.DisplayRole:
            if index.column() == 0:
                return entry.name
            if rows is not None and state in (State.OK, State.CHECK, State.WAITING):
                return f"{rows:,}"
            return "" if state in (State.UNREAD, State.WAITING) else STATE_WORDS[state]
        if role == _Role.DecorationRole and index.column() == 0:
            return theme.icon(state)
        if role == _Role.TextAlignmentRole and index.column() == 1:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role in (_Role.ToolTipRole, _Role.AccessibleDescriptionRole):
            detail = entry.error or (rows is not None and counted(rows, "row"))
            words = STATE_WORDS[state] + (f": {detail}" if detail else "")
            return tip(f"{entry.source.path}\n{words}") if role == _Role.ToolTipRole else words
        return None


class DocumentList(QTableView):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self._library = library = session.library
        self._model = _Documents(library)
        self.setModel(self._model)
        self.setAccessibleName("Documents")
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        header = self.horizontalHeader()
        header.hide()
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setMinimumSectionSize(0)
        self._following = False
        self.selectionModel().currentRowChanged.connect(self._chosen)
        library.listed.connect(self._refill)
        library.switched.connect(self._follow)
        library.progressed.connect(self._show_progress)
        library.changed.connect(lambda: self.viewport().update())

    def chosen(self) -> list[Entry]:
        return [self._model.entries[index.row()] for index in self.selectionModel().selectedRows()]

    def _show_progress(self) -> None:
        """Leave the names all the room that the counts and the words for trouble do not need."""
        entries = self._library.entries
        worded = any(e.error or (e.findings and not e.findings.row_count) for e in entries)
        most = max((e.findings.row_count for e in entries if e.findings), default=0)
        widest = STATE_WORDS[State.NO_MATCH] if worded else f"{most:,}"
        self.setColumnWidth(1, self.fontMetrics().horizontalAdvance(widest) + 12)
        self.viewport().update()

    def _chosen(self, index: QModelIndex) -> None:
        if index.isValid() and not self._following:
            self._following = True
            self._library.show(self._model.entries[index.row()])
            self._following = False

    def _refill(self) -> None:
        self._model.refill()
        self._show_progress()
        self._follow()

    def _follow(self) -> None:
        if not self._following and (entry := self._library.current) in self._model.entries:
            self._following = True
            self.setCurrentIndex(self._model.index(self._model.entries.index(entry), 0))
            self._following = False


class _Pages(QAbstractListModel):
    count = 0

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return self.count

    def data(self, index: Index, role: int = 0) -> Any:
        return f"Page {index.row() + 1}" if role == _Role.AccessibleTextRole else None


class Thumbnails(QListView):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setUniformItemSizes(True)
        self.setWrapping(True)
        self.setFlow(QListView.Flow.LeftToRight)
        self.session = session
        self._model = _Pages()
        self._following = False
        self.setModel(self._model)
        self.setItemDelegate(_Thumbnail(self))
        self.setAccessibleName("Pages")
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.selectionModel().currentRowChanged.connect(self._chosen)
        session.library.switched.connect(self.follow)
        session.library.changed.connect(lambda: self.viewport().update())
        session.pages.pictured.connect(self.viewport().update)

    def follow(self) -> None:
        entry = self.session.library.current
        count = len(entry.outline.sizes) if entry and entry.outline else 0
        self._following = True
        if count != self._model.count:
            self._model.beginResetModel()
            self._model.count = count
            self._model.endResetModel()
        if entry and count:
            self.setCurrentIndex(self._model.index(entry.page - 1))
        self._following = False
        self.viewport().update()

    def shows(self, page: int) -> bool:
        return self.visualRect(self._model.index(page - 1)).intersects(self.viewport().rect())

    def _chosen(self, index: QModelIndex) -> None:
        if index.isValid() and not self._following:
            self.session.revealed.emit(index.row() + 1, None)


class _Thumbnail(QStyledItemDelegate):
    def __init__(self, view: Thumbnails) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        entry = self._view.session.library.current
        width, height = entry.outline.sizes[0] if entry and entry.outline else (1, 2)
        return THUMBNAIL if height > width else QSize(THUMBNAIL.width(), THUMBNAIL.width())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, page = self._view, index.row() + 1
        entry, store = view.session.library.current, view.session.pages
        if not (entry and entry.outline) or page > len(entry.outline.sizes):
            return
        cell, line = QRectF(view.visualRect(index)), view.fontMetrics().height()
        room = cell.adjusted(8, 4, -8, -line - 4)
        width, height = entry.outline.sizes[page - 1]
        scale = min(room.width() / width, room.height() / height)
        paper = QRectF(0, 0, round(width * scale), round(height * scale))
        paper.moveCenter(room.center())
        paper = QRectF(paper.toRect())
        tile = Tile(page, scale * view.devicePixelRatioF())
        image = store.picture(tile, partial(view.shows, page), first=False)
        painter.save()
        painter.fillRect(paper, Qt.GlobalColor.white)
        if image is not None:
            painter.drawImage(paper, image)
        palette, current = view.palette(), page == entry.page
        painter.setPen(QPen(palette.highlight() if current else palette.mid(), 1 + current))
        painter.drawRect(paper)
        painter.setPen(palette.text().color())
        below = QRectF(cell.left(), paper.bottom() + 2, cell.width(), line)
        painter.drawText(below, Qt.AlignmentFlag.AlignCenter, str(page))
        if entry.findings and entry.findings.problems_on(page):
            corner = QRectF(paper.right() - line, below.top(), line, line)
            theme.icon(State.CHECK).paint(painter, corner.toRect())
        painter.restore()
