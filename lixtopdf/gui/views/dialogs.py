"""The questions that the window asks. None blocks: each calls back with the answer."""

import html
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QListWidget,
    QMessageBox,
    QTextBrowser,
    QWidget,
)

from lixtopdf.gui.views.widgets import box, label

_Standard = QDialogButtonBox.StandardButton


def choose(
    parent: QWidget,
    title: str,
    folder: Path,
    kinds: Sequence[str],
    then: Callable[[list[str]], object],
    mode: QFileDialog.FileMode = QFileDialog.FileMode.ExistingFiles,
) -> None:
    dialog = QFileDialog(parent, title, str(folder), ";;".join(kinds))
    dialog.setFileMode(mode)
    dialog.accepted.connect(lambda: then(dialog.selectedFiles()))
    _open(dialog)


def choose_target(
    parent: QWidget,
    title: str,
    proposed: Path,
    kinds: Mapping[str, str],
    then: Callable[[Path], object],
) -> None:
    """Ask where to write. `kinds` names each suffix, and a file gets one if it has none of them."""
    filters = {f"{name} (*.{suffix})": suffix for suffix, name in kinds.items()}
    dialog = QFileDialog(parent, title, str(proposed.parent), ";;".join(filters))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectNameFilter(
        next(f for f, suffix in filters.items() if f".{suffix}" == proposed.suffix)
    )
    dialog.selectFile(proposed.name)

    def chosen() -> None:
        typed = Path(dialog.selectedFiles()[0])
        if typed.suffix[1:].lower() in kinds:
            then(typed)
            return
        path = Path(f"{typed}.{filters.get(dialog.selectedNameFilter(), proposed.suffix[1:])}")
        if path.exists():
            ask(parent, f"{path.name} exists. Replace it?", {"Replace": lambda: then(path)})
        else:
            then(path)

    dialog.accepted.connect(chosen)
    _open(dialog)


def ask(
    parent: QWidget,
    question: str,
    answers: Mapping[str, Callable[[], object]],
    way_out: str = "Cancel",
) -> None:
    """Offer some answers, the first of them by default, and a way out that does nothing."""
    dialog = QMessageBox(parent)
    dialog.setIcon(QMessageBox.Icon.Question)
    dialog.setWindowTitle("lixtopdf")
    dialog.setTextFormat(Qt.TextFormat.PlainText)
    dialog.setText(question)
    buttons = {
        dialog.addButton(t, QMessageBox.ButtonRole.AcceptRole): do for t, do in answers.items()
    }
    dialog.setDefaultButton(next(iter(buttons)))
    dialog.setEscapeButton(dialog.addButton(way_out, QMessageBox.ButtonRole.RejectRole))
    dialog.finished.connect(lambda: buttons.get(dialog.clickedButton(), lambda: None)())  # type: ignore[call-overload]
    _open(dialog)


def ask_password(parent: QWidget, name: str, again: bool, then: Callable[[str], object]) -> None:
    field = QLineEdit()
    field.setEchoMode(QLineEdit.EchoMode.Password)
    field.setAccessibleName("Password")
    text = f"That password does not open {name}." if again else f"{name} is locked."
    parts = label(f"{text} Enter its password:", wrap=True), field
    dialog = _dialog(parent, "Password", *parts, buttons=_Standard.Ok | _Standard.Cancel)
    dialog.setMinimumWidth(380)
    dialog.accepted.connect(lambda: then(field.text()))
    _open(dialog)


def show_stored_texts(parent: QWidget, texts: Sequence[str], save: Callable[[], object]) -> None:
    listing = QListWidget()
    listing.setAlternatingRowColors(True)
    listing.setAccessibleName("Stored texts")
    listing.addItems(list(texts))
    about = label(
        "These are all the texts that the wrapper stores. Look for anything private before you "
        "share it. Its examples hold the sample's file name and the places of the marks, but not "
        "the marked values.",
        wrap=True,
    )
    dialog = _dialog(parent, "Before you share this wrapper", about, listing)
    buttons = dialog.findChild(QDialogButtonBox)
    assert isinstance(buttons, QDialogButtonBox)
    buttons.addButton("Save without examples…", QDialogButtonBox.ButtonRole.AcceptRole)
    dialog.accepted.connect(save)
    dialog.resize(520, 460)
    _open(dialog)


def show_table(parent: QWidget, title: str, rows: Sequence[tuple[str, str]]) -> None:
    browser = QTextBrowser()
    browser.setAccessibleName(title)
    cells = (f"<tr><td><b>{html.escape(a)}</b></td><td>{html.escape(b)}</td></tr>" for a, b in rows)
    browser.setHtml(f"<table cellpadding=3>{''.join(cells)}</table>")
    dialog = _dialog(parent, title, browser)
    dialog.resize(600, 560)
    _open(dialog)


def _dialog(
    parent: QWidget, title: str, *parts: QWidget, buttons: _Standard = _Standard.Close
) -> QDialog:
    dialog, row = QDialog(parent), QDialogButtonBox(buttons)
    dialog.setWindowTitle(title)
    dialog.setLayout(box(*parts, row, margin=12, spacing=10))
    row.accepted.connect(dialog.accept)
    row.rejected.connect(dialog.reject)
    return dialog


def _open(dialog: QDialog) -> None:
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
