"""Small widgets that the panels share. Text from a PDF is always set as plain text."""

import html
from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QFont, QPalette
from PySide6.QtWidgets import (
    QAbstractItemView,
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QVBoxLayout,
    QWidget,
)


def label(text: str = "", name: str = "", *, wrap: bool = False) -> QLabel:
    result = QLabel()
    result.setObjectName(name)
    result.setWordWrap(wrap)
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setText(text)
    if name == "quiet":
        result.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return result


def bold(font: QFont) -> QFont:
    result = QFont(font)
    result.setBold(True)
    return result


def tip(text: str) -> str:
    """Return a tool tip that shows the text as it is, since Qt would guess that it is HTML."""
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>"


def literal(text: str) -> str:
    """Return the text of a button or menu item in which no ampersand marks a shortcut."""
    return text.replace("&", "&&")


def button(action: QAction, text: str = "", *, primary: bool = False) -> QPushButton:
    """Return a button that does an action, and is enabled when that is."""
    result = QPushButton(text or action.iconText())
    result.setObjectName("primary" if primary else "")
    result.setToolTip(action.toolTip())
    result.setEnabled(action.isEnabled())
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if isinstance(menu := action.menu(), QMenu):
        result.setMenu(menu)
    else:
        result.clicked.connect(action.trigger)
    action.enabledChanged.connect(result.setEnabled)
    return result


def box(
    *parts: QWidget | QLayout | None,
    kind: type[QHBoxLayout | QVBoxLayout] = QVBoxLayout,
    margin: int = 0,
    spacing: int = 0,
) -> QBoxLayout:
    """Lay parts out in a column or a row. None stands for space that stretches."""
    layout = kind()
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def panel(layout: QLayout) -> QWidget:
    result = QWidget()
    result.setLayout(layout)
    return result


class Placeholder(QLabel):
    """Says what a view is for while it is empty."""

    def __init__(self, view: QAbstractItemView, text: str) -> None:
        super().__init__(text)
        self._view = view
        self.setWordWrap(True)
        self.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        view.viewport().setLayout(box(self, margin=16))
        view.model().modelReset.connect(self._follow)
        view.model().rowsInserted.connect(self._follow)

    def _follow(self) -> None:
        with suppress(RuntimeError):  # a view that is being destroyed resets its model
            self.setVisible(not self._view.model().rowCount())
