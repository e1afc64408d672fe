"""The selected field's or pattern's rule in words, its conditions, and a field's conversion."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHBoxLayout,
    QListView,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QPushButton,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from lixtopdf.gui.model.records import Index
from lixtopdf.gui.model.workbench import Workbench
from lixtopdf.gui.model.workers import Job
from lixtopdf.gui.views.widgets import Placeholder, bold, box, button, literal, panel

if TYPE_CHECKING:
    from lixtopdf.concepts.convert import Conversion
    from lixtopdf.wrapper.edit import Entry
    from lixtopdf.wrapper.model import Field, Pattern, Wrapper

_State = Qt.CheckState


class _Wrapping(QStyledItemDelegate):
    """Qt measures a row for more width than it paints it in, and then cuts the last word off."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        narrower = QStyleOptionViewItem(option)
        narrower.rect = option.rect.adjusted(0, 0, -8, 0)  # type: ignore[attr-defined]
        return QSize(0, super().sizeHint(narrower, index).height() + 4)


class Rules(QWidget):
    def __init__(self, bench: Workbench, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._bench, self._session = bench, bench.session
        self._entries: dict[int, Entry] = {}
        """The conditions and checks, by their rows in the list."""
        self._shown: tuple[object, ...] = (None,)
        self._suited: tuple[str, Conversion | None] | None = None
        self.conditions = QListWidget()
        self.conditions.setAccessibleName("Conditions")
        self.conditions.setWordWrap(True)
        self.conditions.setItemDelegate(_Wrapping(self.conditions))
        self.conditions.setResizeMode(QListView.ResizeMode.Adjust)
        self.conditions.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.conditions.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.conditions.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._empty = Placeholder(self.conditions, "")
        self._loosen = QPushButton("Loosen")
        self._loosen.setToolTip("Let the selected condition reach further, or count for less")
        self._convert = button(actions["conversion"])
        self._convert.setAccessibleName("Conversion")
        edits = box(self._loosen, button(actions["landmark"]), kind=QHBoxLayout, spacing=4)
        self._buttons = panel(box(edits, self._convert, margin=6, spacing=4))
        self.setLayout(box(self.conditions, self._buttons))
        self.conditions.itemChanged.connect(self._switched)
        self.conditions.currentRowChanged.connect(self._enable)
        self._loosen.clicked.connect(self._loosen_current)
        self._session.selected.connect(self._follow)
        bench.review.changed.connect(self._follow)
        bench.records.modelReset.connect(self._ask_what_suits)
        self._follow()

    def fill_conversions(self, menu: QMenu) -> None:
        from lixtopdf.concepts.convert import choices, wording

        node, wrapper = self._session.node, self._session.draft.wrapper
        if not (node and node.field and wrapper and node.field in wrapper.field_names):
            return
        field, current = node.field, wrapper.conversion(node.field)

        def add(parent: QMenu, text: str, conversion: Conversion | None) -> None:
            action = parent.addAction(literal(text))
            action.setCheckable(True)
            action.setChecked(conversion == current)
            action.triggered.connect(lambda: self._bench.shaping.convert(field, conversion))

        if self._suited and self._suited[0] == field and (suited := self._suited[1]):
            add(menu, f"{wording(suited)} – suits this column", suited)
            menu.addSeparator()
        add(menu, "Text, as printed", None)
        kind = ""
        for choice in choices():
            if choice.kind != kind:
                menu.addSeparator()
            kind = choice.kind
            add(menu, wording(choice), choice)

    def _follow(self) -> None:
        node, wrapper = self._session.node, self._session.draft.wrapper
        reasons = self._bench.review.reasons
        if self._shown == (node, wrapper, reasons):
            return
        row = self.conditions.currentRow() if self._shown[0] == node else -1
        self._shown, self._entries = (node, wrapper, reasons), {}
        self.conditions.clear()
        for pattern in wrapper.patterns if wrapper else ():
            for field in (None, *pattern.fields):
                if wrapper and node == (pattern.name, field and field.name):
                    self._list(wrapper, pattern, field, reasons.words if reasons and field else "")
        self.conditions.setCurrentRow(row)
        self._buttons.setVisible(bool(self.conditions.count()))
        self._empty.setText("" if node else "Select a field or a value to see how it is found.")
        self._enable()
        self._ask_what_suits()

    def _list(self, wrapper: Wrapper, pattern: Pattern, field: Field | None, reason: str) -> None:
        from lixtopdf.concepts.convert import wording
        from lixtopdf.wrapper.checks import Check
        from lixtopdf.wrapper.edit import entries
        from lixtopdf.wrapper.wording import field_words, pattern_words

        self._add_text(reason or (field_words(field, pattern) if field else pattern_words(pattern)))
        conversion = wording(field.conversion) if field and field.conversion else "as printed"
        self._convert.setText(literal(f"Convert: {conversion}"))
        own = [e for e in entries(wrapper) if field and e.is_field and e.owner == field.name]
        shared = [e for e in entries(wrapper) if not e.is_field and e.owner == pattern.name]
        shared = [e for e in shared if not field or field.name in vars(e.rule).values()]
        checks = [e for e in shared if isinstance(e.rule, Check)]
        sections = {
            "Evidence for the value": own,
            f"Evidence for each {pattern.name}": [e for e in shared if e not in checks],
            "Checked in every document": checks,
        }
        for title, listed in sections.items():
            if listed:
                self._add_text(title, heading=True)
            for entry in listed:
                weight = getattr(entry.rule, "weight", 1)
                item = QListWidgetItem(
                    entry.rule.words() + (f" (weight {weight:g})" * (weight != 1))
                )
                item.setCheckState(_State.Unchecked if entry.rule.off else _State.Checked)
                self._entries[self.conditions.count()] = entry
                self.conditions.addItem(item)

    def _add_text(self, text: str, *, heading: bool = False) -> None:
        item = QListWidgetItem(text)
        item.setFlags(Qt.ItemFlag.ItemIsEnabled)
        if heading:
            item.setFont(bold(self.font()))
        self.conditions.addItem(item)

    def _ask_what_suits(self) -> None:
        node = self._session.node
        if node and node.field and node.field in self._bench.records.fields:
            work = self._bench.records.conversion_job(node.field)
            then = partial(self._note_what_suits, node.field)
            job = Job(work, then, lambda _: None, lambda: self._session.node == node, key=node)
            self._session.teacher.ask(job)

    def _note_what_suits(self, field: str, conversion: Conversion | None) -> None:
        self._suited = field, conversion

    def _enable(self) -> None:
        self._loosen.setEnabled(self.conditions.currentRow() in self._entries)

    def _loosen_current(self) -> None:
        self._bench.shaping.loosen(self._entries[self.conditions.currentRow()])

    def _switched(self, item: QListWidgetItem) -> None:
        entry, on = self._entries[self.conditions.row(item)], item.checkState() is _State.Checked
        # The edit refills the list, which must wait until this item has finished its signal.
        QTimer.singleShot(0, self, lambda: self._bench.shaping.switch(entry, on=on))
