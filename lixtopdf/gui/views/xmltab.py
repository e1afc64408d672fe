"""The wrapper as XML, to read and to edit, with errors shown on their line."""

import re

from PySide6.QtGui import QFontDatabase, QShowEvent, QSyntaxHighlighter, QTextCursor, QTextFormat
from PySide6.QtWidgets import QHBoxLayout, QPlainTextEdit, QPushButton, QTextEdit, QWidget

from lixtopdf.errors import WrapperError
from lixtopdf.gui.model.session import Session
from lixtopdf.gui.model.shaping import Shaping
from lixtopdf.gui.model.timers import delayed
from lixtopdf.gui.views import theme
from lixtopdf.gui.views.widgets import box, label

CHECK_AFTER = 400
"""Milliseconds without typing before the text is checked."""


class _Colouring(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        for found in re.finditer(r'(</?[\w-]+|/?>)|"[^"]*"', text):
            colour = theme.tone("link" if found[1] else "ok")
            self.setFormat(found.start(), len(found[0]), colour)


class XmlTab(QWidget):
    def __init__(self, session: Session, shaping: Shaping) -> None:
        super().__init__()
        self._session, self._shaping = session, shaping
        self._shown = ""
        self.editor = QPlainTextEdit()
        self.editor.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.editor.setAccessibleName("Wrapper as XML")
        self.editor.setTabChangesFocus(True)
        self.editor.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._colouring = _Colouring(self.editor.document())
        self.verdict = label(name="quiet", wrap=True)
        self.apply_button, self._revert = QPushButton("Apply"), QPushButton("Revert")
        bar = box(
            self.verdict, self._revert, self.apply_button, kind=QHBoxLayout, margin=4, spacing=4
        )
        bar.setStretch(0, 1)
        self.setLayout(box(self.editor, bar))
        self._soon = delayed(self, CHECK_AFTER, self._check)
        self.editor.textChanged.connect(self._typed)
        self.apply_button.clicked.connect(self.apply)
        self._revert.clicked.connect(self.revert)
        session.drafted.connect(self._follow)

    @property
    def edited(self) -> bool:
        """Whether there is typing that has not been applied."""
        return self.editor.toPlainText() != self._shown

    def apply(self) -> bool:
        """Make the typed text the wrapper, and tell whether it was fit for that."""
        if not self._check():
            return False
        self._shown = self.editor.toPlainText()
        self._shaping.replace_by(self._shown)
        return True

    def recolour(self) -> None:
        self._colouring.rehighlight()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        if self.isVisible() and not self.edited:
            self.revert()

    def revert(self) -> None:
        self._shown, top = self._shaping.xml(), self.editor.verticalScrollBar().value()
        if self.edited:
            self.editor.setPlainText(self._shown)
            self.editor.verticalScrollBar().setValue(top)
        self._typed()

    def _typed(self) -> None:
        self.apply_button.setEnabled(self.edited)
        self._revert.setEnabled(self.edited)
        if self.edited:
            self._soon.start()
        else:
            self._soon.stop()
            self._say("Edit the wrapper here if you like. Your edits survive further marking.")

    def _check(self) -> bool:
        from lixtopdf.wrapper.xmlfile import loads

        try:
            loads(self.editor.toPlainText().encode())
        except WrapperError as error:
            self._say(str(error), error.line)
            return False
        self._say("No errors. Apply it to see its records.")
        return True

    def _say(self, text: str, line: int | None = None) -> None:
        self.verdict.setText(text)
        self.verdict.setStyleSheet(f"color: {theme.tone('error').name()}" if line else "")
        selections = []
        if line:
            wrong = QTextEdit.ExtraSelection()
            wrong.cursor = QTextCursor(self.editor.document().findBlockByNumber(line - 1))  # type: ignore[attr-defined]
            wrong.format.setBackground(theme.faded(theme.ALARM, 0.25))  # type: ignore[attr-defined]
            wrong.format.setProperty(QTextFormat.Property.FullWidthSelection, True)  # type: ignore[attr-defined]
            selections.append(wrong)
        self.editor.setExtraSelections(selections)
