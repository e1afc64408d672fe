"""Builds the menus and the toolbar from the table of actions, and fills the changing menus."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QToolBar, QToolButton

from lixtopdf.gui.views import theme
from lixtopdf.gui.views.actions import MENUS, OVERLAYS, Action, Submenu
from lixtopdf.gui.views.widgets import literal
from lixtopdf.induce.propose.aims import MOST_LEVELS, Aim
from lixtopdf.wrapper.examples import Mark

if TYPE_CHECKING:
    from lixtopdf.gui.views.window import Window

_TOOLBAR = ("open", "save", "export", "", "undo", "redo", "", "suggest", "next_problem", "", "find")
_ICON_ONLY = {"undo", "redo", "find"}
_VALUE_MENU = (
    "confirm",
    "reject_value",
    "reject_record",
    "unmark",
    "keep_only",
    "reassign",
    "",
    "rename",
    "landmark",
)
FIELD_MENU = ("rename", "conversion", "mark_field", "", "up", "down", "nesting", "", "delete")


class Menus:
    def __init__(self, window: Window) -> None:
        self._window, self._session, self._bench = window, window.session, window.bench
        self._entries = {e.name: e for entries in MENUS.values() for e in entries if e}
        self.actions: dict[str, QAction] = {}
        for title, entries in MENUS.items():
            menu = window.menuBar().addMenu(title)
            for entry in entries:
                if entry is None:
                    menu.addSeparator()
                else:
                    self.actions[entry.name] = self._make(entry, menu)
        self.toolbar = QToolBar("Toolbar")
        self.toolbar.setObjectName("toolbar")
        self.toolbar.setMovable(False)
        self.toolbar.setIconSize(QSize(18, 18))
        self.toolbar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        for name in _TOOLBAR:
            self.toolbar.addWidget(self.tool(name)) if name else self.toolbar.addSeparator()
        self._overlays = QToolButton()
        self._overlays.setText("Overlays ▾")
        self._overlays.setObjectName("overlays")
        self._overlays.setToolButtonStyle(self.toolbar.toolButtonStyle())
        self._overlays.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._overlays.setMenu(self._menu([overlay.name for overlay in OVERLAYS]))
        self.toolbar.addWidget(self._overlays)

    def tool(self, name: str) -> QToolButton:
        result = QToolButton()
        result.setAutoRaise(True)
        result.setIconSize(self.toolbar.iconSize())
        result.setDefaultAction(self.actions[name])
        result.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if name in _TOOLBAR and name not in _ICON_ONLY:
            result.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        return result

    def bind_keys(self) -> None:
        """Confine shortcuts to their panels, once those exist."""
        for name, entry in self._entries.items():
            for panel in entry.only_in if isinstance(entry, Action) else ():
                self.actions[name].setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
                getattr(self._window, panel).addAction(self.actions[name])

    def paint_icons(self) -> None:
        self._overlays.setIcon(theme.icon("layers"))
        for name, entry in self._entries.items():
            if isinstance(entry, Action) and entry.icon:
                self.actions[name].setIcon(theme.icon(entry.icon))

    def refresh(self) -> None:
        for name, entry in self._entries.items():
            self.actions[name].setEnabled(bool(entry.needs(self._window)))
            if isinstance(entry, Action) and entry.checked:
                self.actions[name].setChecked(entry.checked(self._window))
        history = self._session.history
        for name, text in (("undo", history.undoText()), ("redo", history.redoText())):
            what = f": {literal(text)}" if text else ""
            self.actions[name].setText(self._entries[name].text + what)

    def shortcuts(self) -> Iterator[tuple[str, str]]:
        for name, entry in self._entries.items():
            if keys := _keys(self.actions[name]):
                yield keys, entry.text.replace("&", "").rstrip("…")

    def pop_up(self, names: Sequence[str], position: QPoint) -> None:
        _pop_up(self._menu([n for n in names if not n or self.actions[n].isEnabled()]), position)

    def pop_up_on_page(self, position: QPoint, marks: Sequence[Mark]) -> None:
        if not marks:
            self.pop_up(_VALUE_MENU, position)
            return
        menu = QMenu(self._window)
        self._add_fields(menu, partial(self._bench.marking.mark, marks), "Mark as ")
        _pop_up(menu, position)

    def fill_recent(self, menu: QMenu) -> None:
        for work in self._bench.files.recent():
            _add(menu, work.title, partial(self._window.desk.reopen, work))
        if menu.isEmpty():
            menu.addAction("Nothing yet").setEnabled(False)

    def fill_new_field(self, menu: QMenu) -> None:
        for text, aim in self._places():
            _add(menu, text, partial(self._session.arm, aim))

    def fill_reassign(self, menu: QMenu) -> None:
        if spot := self._session.spot:
            self._add_fields(menu, partial(self._bench.marking.reassign, spot), current=spot.field)

    def fill_nesting(self, menu: QMenu) -> None:
        if (node := self._session.node) is None:
            return
        shaping = self._bench.shaping
        alone = len(shaping.fields_of(node._replace(field=None))) == 1
        for text, aim in self._places(spare=alone):
            if aim.pattern or node.field or alone:
                action = _add(menu, text, partial(shaping.move, node, aim))
                action.setEnabled(aim.pattern != node.pattern)

    def fill_conversion(self, menu: QMenu) -> None:
        self._window.rules.fill_conversions(menu)

    def fill_panels(self, menu: QMenu) -> None:
        menu.addActions([dock.toggleViewAction() for dock in self._window.docks])
        menu.addSeparator()
        _add(menu, "Put them back as they were", self._window.reset_layout)

    def fill_theme(self, menu: QMenu) -> None:
        for choice in theme.Theme:
            action = _add(menu, choice.value, partial(self._window.set_theme, choice))
            action.setCheckable(True)
            action.setChecked(choice is self._window.theme)

    def _add_fields(
        self, menu: QMenu, do: Callable[[Aim], object], prefix: str = "", current: str = ""
    ) -> None:
        for name in self._session.draft.fields:
            action = _add(menu, f"{prefix}“{name}”", partial(do, Aim(field=name)))
            action.setIcon(theme.swatch(self._session.colours[name]))
            action.setEnabled(name != current)
        menu.addSeparator()
        inner = menu.addMenu(f"{prefix}a new field in".capitalize())
        for text, aim in self._places():
            _add(inner, text, partial(do, aim))

    def _places(self, *, spare: bool = False) -> Iterator[tuple[str, Aim]]:
        """Yield the patterns that a field can go into, and the new ones that it could start."""
        levels = self._session.draft.examples.levels
        for level in levels:
            more = "…" * (len(level.fields) > 1)
            yield f"“{level.name}”, with {level.fields[0]}{more}", Aim(pattern=level.name)
        if len(levels) - spare < MOST_LEVELS:
            for depth, level in enumerate(levels):
                yield f"A new pattern around “{level.name}”", Aim(depth=depth)
            inside = f" inside “{levels[-1].name}”" if levels else ""
            yield f"A new pattern{inside}", Aim(depth=len(levels))

    def _make(self, entry: Action | Submenu, parent: QMenu) -> QAction:
        if isinstance(entry, Submenu):
            menu = QMenu(entry.text, self._window)
            parent.addMenu(menu)
            menu.aboutToShow.connect(partial(self._refill, entry.name, menu))
            action = menu.menuAction()
        else:
            action = parent.addAction(entry.text)
            action.setShortcuts(QKeySequence.listFromString(entry.keys) if entry.keys else [])
            action.setCheckable(entry.checked is not None)
            action.triggered.connect(lambda: entry.run(self._window))
        keys = _keys(action)
        action.setToolTip(action.iconText() + (f" ({keys})" if keys else ""))
        action.setIconText(entry.short or action.iconText())
        return action

    def _refill(self, name: str, menu: QMenu) -> None:
        menu.clear()
        getattr(self, f"fill_{name}")(menu)

    def _menu(self, names: Sequence[str]) -> QMenu:
        menu = QMenu(self._window)
        for name in names:
            menu.addAction(self.actions[name]) if name else menu.addSeparator()
        return menu


def _keys(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)


def _add(menu: QMenu, text: str, do: Callable[[], object]) -> QAction:
    action = menu.addAction(literal(text))
    action.triggered.connect(lambda: do())
    return action


def _pop_up(menu: QMenu, position: QPoint) -> None:
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.popup(position)
