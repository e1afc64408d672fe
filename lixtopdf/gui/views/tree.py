"""The wrapper's patterns and fields, where they are named, ordered and nested."""

from PySide6.QtCore import QModelIndex, Qt, QTimer
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTreeWidget, QTreeWidgetItem

from lixtopdf.gui.jobs.findings import pattern_key
from lixtopdf.gui.model.session import Node, Session
from lixtopdf.gui.model.shaping import Shaping
from lixtopdf.gui.views import theme
from lixtopdf.gui.views.widgets import bold
from lixtopdf.induce.propose.aims import Aim
from lixtopdf.wrapper.examples import Level

_Flag = Qt.ItemFlag
_USUAL = _Flag.ItemIsEnabled | _Flag.ItemIsSelectable | _Flag.ItemIsEditable


class WrapperTree(QTreeWidget):
    def __init__(self, session: Session, shaping: Shaping) -> None:
        super().__init__()
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setIndentation(16)
        self._session, self._shaping = session, shaping
        self._levels: tuple[Level, ...] = ()
        self.items_of: dict[Node, QTreeWidgetItem] = {}
        self._following = False
        self.setAccessibleName("Patterns and fields")
        self.setItemsExpandable(False)
        self.setStyleSheet("QTreeView::item { padding: 2px 0; }")
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.currentItemChanged.connect(self._chosen)
        self.itemDoubleClicked.connect(lambda: self.rename())
        self.itemChanged.connect(self._renamed)
        session.selected.connect(self.follow)

    def rename(self) -> None:
        if node := self._session.node:
            self.setFocus()
            self.editItem(self.items_of[node], 0)

    def follow(self, *, rebuild: bool = False) -> None:
        session = self._session
        self._following = True
        if rebuild or session.draft.examples.levels != self._levels:
            self._build(session.draft.examples.levels)
        findings = (entry := session.library.current) and entry.findings
        for node, item in self.items_of.items():
            if findings and node.field in (None, *findings.fields):
                count = findings.counts.get(node.field or pattern_key(node.pattern), 0)
                item.setText(1, f"{count:,} ")
            else:
                item.setText(1, "")
        if session.node is None:
            self.setCurrentIndex(QModelIndex())
        elif self.currentItem() is not self.items_of[session.node]:
            self.setCurrentItem(self.items_of[session.node])
        self._following = False

    def drawBranches(self, *arguments: object) -> None:
        """Nothing folds, so there are no arrows."""

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.IgnoreAction)
        event.accept()
        moved, target = self._session.node, self._node_of(self.itemAt(event.position().toPoint()))
        if not (moved and target):
            return
        if target.pattern != moved.pattern:
            self._shaping.move(moved, Aim(pattern=target.pattern))
        elif moved.field:
            fields = self._session.draft.level_of(moved.field).fields
            self._shaping.reorder(moved.field, fields.index(target.field) if target.field else 0)

    def _build(self, levels: tuple[Level, ...]) -> None:
        self._levels, self.items_of = levels, {}
        self.clear()
        parent = self.invisibleRootItem()
        for level in levels:
            parent = self._add(parent, Node(level.name))
            parent.setFont(0, bold(self.font()))
            parent.setIcon(0, theme.icon("pattern"))
            parent.setFlags(_USUAL | _Flag.ItemIsDragEnabled | _Flag.ItemIsDropEnabled)
            for name in level.fields:
                item = self._add(parent, Node(level.name, name))
                item.setIcon(0, theme.swatch(self._session.colours[name]))
                item.setFlags(_USUAL | _Flag.ItemIsDragEnabled)
        self.expandAll()

    def _add(self, parent: QTreeWidgetItem, node: Node) -> QTreeWidgetItem:
        item = self.items_of[node] = QTreeWidgetItem(parent, [node.field or node.pattern])
        item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        item.setToolTip(0, "Double-click to rename. Drag it to move it.")
        item.setToolTip(1, "How many there are in this document")
        return item

    def _node_of(self, item: QTreeWidgetItem | None) -> Node | None:
        return next((node for node, own in self.items_of.items() if own is item), None)

    def _chosen(self, item: QTreeWidgetItem | None) -> None:
        if not self._following:
            self._session.select_node(node := self._node_of(item))
            findings = (entry := self._session.library.current) and entry.findings
            if node and node.field and findings and (mark := findings.only_mark(node.field)):
                self._session.revealed.emit(mark.page, mark.box)

    def _renamed(self, item: QTreeWidgetItem, column: int) -> None:
        if not self._following and column == 0 and (node := self._node_of(item)):
            name, self._following = item.text(0), True
            item.setText(0, node.field or node.pattern)
            self._following = False
            # Renaming rebuilds the tree, which must wait until this item's editor has closed.
            QTimer.singleShot(0, self, lambda: self._shaping.rename(node, name))
