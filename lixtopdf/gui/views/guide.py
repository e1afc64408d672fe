"""The bar above the page that says what to do next, and the bar for finding text."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QLineEdit, QPushButton, QSizePolicy

from lixtopdf.gui.model.advice import Advice
from lixtopdf.gui.model.review import Review
from lixtopdf.gui.views import theme
from lixtopdf.gui.views.widgets import bold, box, button, label, tip

_LEADING_ACTIONS = {
    *("open", "unlock", "locate", "suggest", "keep_only"),
    *("next_problem", "export", "open_export"),
}


class _Line(QLabel):
    """One line of text that is shortened to fit, so that the page below it never jumps."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.whole = ""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def say(self, text: str) -> None:
        self.whole = text
        self.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width()))
        self.setToolTip("" if self.text() == text else tip(text))
        self.setAccessibleName(text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.say(self.whole)


class Guide(QFrame):
    def __init__(self, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.setObjectName("guide")
        self._actions = actions
        self.advice = Advice("", "")
        self.buttons: dict[str, QPushButton] = {}
        self._news, self._next_step, self._sign = _Line(), _Line(), QLabel()
        self._sign.hide()
        self._news.setFont(bold(self.font()))
        self._row = box(self._next_step, kind=QHBoxLayout, spacing=4)
        self._row.setStretch(0, 1)
        self._next_step.setMinimumHeight(QPushButton("Export").sizeHint().height() + 2)
        layout = box(box(self._sign, self._news, kind=QHBoxLayout, spacing=4), self._row)
        self._sign.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        layout.setContentsMargins(10, 6, 6, 3)
        self.setLayout(layout)
        self.setAccessibleName("What to do next")

    def show_advice(self, advice: Advice) -> None:
        if advice == self.advice:
            return
        if advice.actions != self.advice.actions:
            for name in self.advice.actions:
                self._row.removeWidget(self.buttons[name])
                self.buttons[name].hide()
            for name in advice.actions:
                if name not in self.buttons:
                    self.buttons[name] = button(self._actions[name])
                leads = name == next((n for n in advice.actions if n in _LEADING_ACTIONS), None)
                self.buttons[name].setObjectName("primary" if leads else "")
                self.style().polish(self.buttons[name])
                self._row.addWidget(self.buttons[name])
                self.buttons[name].show()
        self.advice = advice
        news = advice.news
        self._news.say(
            news[:1].upper() + news[1:] if advice.trouble and news.split()[0].isalpha() else news
        )
        # The cause of trouble matters more than the usual advice, and takes its line if need be.
        fitting = self._news.text().removesuffix("…").rpartition(" ")[0]
        if advice.trouble and fitting and self._news.text() != self._news.whole:
            self._news.say(fitting)
            self._next_step.say(news[len(fitting) + 1 :])
        else:
            self._next_step.say(advice.next_step)
        size = self._news.fontMetrics().height()
        self._sign.setPixmap(theme.icon("check").pixmap(size, size))
        self._sign.setVisible(advice.trouble)


class FindBar(QFrame):
    def __init__(self, review: Review, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.hide()
        self._review = review
        self.query = QLineEdit()
        self.query.setPlaceholderText("Find in this document")
        self.query.setClearButtonEnabled(True)
        self.query.setAccessibleName("Text to find")
        self._count = label(name="quiet")
        close = QPushButton("Close")
        steps = button(actions["find_previous"], "Previous"), button(actions["find_next"], "Next")
        parts = (self.query, self._count, *steps, close)
        self.setLayout(box(*parts, kind=QHBoxLayout, margin=4, spacing=6))
        self.query.textChanged.connect(review.search)
        close.clicked.connect(self.dismiss)
        review.changed.connect(self._show_count)

    def summon(self) -> None:
        self.show()
        self.query.setFocus()
        self.query.selectAll()

    def dismiss(self) -> None:
        self.query.clear()
        self.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._review.step_hit(
                -1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            )
        else:
            super().keyPressEvent(event)

    def _show_count(self) -> None:
        review = self._review
        if review.hits:
            text = f"{max(review.hit + 1, 1):,} of {len(review.hits):,}{'…' * review.searching}"
        else:
            text = "Searching…" if review.searching else "Not found" * bool(self.query.text())
        self._count.setText(text)
