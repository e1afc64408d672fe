"""The status bar: totals, progress with a way to stop, the page and the zoom."""

from collections import Counter
from collections.abc import Callable

from PySide6.QtWidgets import QAbstractSpinBox, QProgressBar, QSpinBox, QStatusBar, QToolButton

from lixtopdf.gui.model.library import State
from lixtopdf.gui.model.wording import counted
from lixtopdf.gui.model.workbench import Workbench
from lixtopdf.gui.views.canvas import Canvas
from lixtopdf.gui.views.documents import STATE_WORDS
from lixtopdf.gui.views.widgets import label

POINTS_PER_INCH = 72


class Status(QStatusBar):
    def __init__(
        self, bench: Workbench, canvas: Canvas, tool: Callable[[str], QToolButton]
    ) -> None:
        super().__init__()
        self.setSizeGripEnabled(False)
        self._bench, self._canvas = bench, canvas
        self.totals, self._pages, self._zoom = label(), label(), label()
        self.totals.setIndent(6)
        self._bar = QProgressBar()
        self._bar.setMaximumWidth(200)
        self._bar.setMaximumHeight(16)
        self._bar.setAccessibleName("Progress")
        self.stop = QToolButton()
        self._page = QSpinBox()
        self._page.setKeyboardTracking(False)
        self._page.setMinimum(1)
        self._page.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self._page.setAccessibleName("Page number")
        for widget in (self.totals, self._bar, self.stop):
            self.addWidget(widget)
        zooming = (
            tool("zoom_out"),
            self._zoom,
            tool("zoom_in"),
            tool("fit_width"),
            tool("fit_page"),
        )
        for part in (label("Page"), self._page, self._pages, *zooming):
            self.addPermanentWidget(part)
        self.stop.clicked.connect(self._stop)
        self._page.valueChanged.connect(canvas.go_to)
        canvas.moved.connect(self._show_place)

    def ask_page(self) -> None:
        self._page.setFocus()
        self._page.selectAll()

    def refresh(self) -> None:
        library, exporting = self._bench.session.library, self._bench.exporting
        states, total = Counter(map(library.state, library.entries)), len(library.entries)
        shown = (state for state in State if states[state] and state is not State.UNREAD)
        tally = ", ".join(f"{states[state]:,} {STATE_WORDS[state]}" for state in shown)
        self.totals.setText(counted(total, "document") + (f": {tally}" if tally else ""))
        # One document that is being replayed after a click is not worth a progress bar.
        waiting = states[State.WAITING] and (library.background.busy or library.paused)
        self._bar.setVisible(bool(exporting.progress or waiting))
        self.stop.setVisible(exporting.can_cancel if exporting.progress else bool(waiting))
        done, total = exporting.progress or (total - states[State.WAITING], total)
        self._bar.setRange(0, total if total > 1 or library.paused else 0)
        self._bar.setValue(done)
        self._bar.setFormat("Exporting %v of %m" if exporting.progress else "%v of %m")
        self.stop.setText("Resume" if library.paused and not exporting.progress else "Cancel")

    def _stop(self) -> None:
        library, exporting = self._bench.session.library, self._bench.exporting
        if exporting.progress:
            exporting.cancel()
        elif library.paused:
            library.resume()
        else:
            library.pause()

    def _show_place(self) -> None:
        entry, count = self._bench.session.library.current, max(1, self._canvas.page_count)
        self._page.blockSignals(True)
        if count != self._page.maximum():
            self._page.setMaximum(count)
        self._page.setValue(entry.page if entry else 1)
        self._page.blockSignals(False)
        self._pages.setText(f"of {count:,}   ")
        self._zoom.setText(f"{self._canvas.zoom * POINTS_PER_INCH / self.logicalDpiX():.0%}")
