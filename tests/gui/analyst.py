"""Works the window as a person does, with nothing but mouse and key events."""

import time

from PySide6.QtCore import QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu

from lixtopdf.gui.model.session import Node
from lixtopdf.spatial.box import Box

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier
SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


def run_until(condition, seconds=120):
    """Run the event loop, as the application does, until a condition holds."""
    loop, timer, deadline = QEventLoop(), QTimer(interval=2), time.monotonic() + seconds
    timer.timeout.connect(lambda: (condition() or time.monotonic() > deadline) and loop.quit())
    timer.start()
    loop.exec()
    timer.stop()
    assert condition(), "the window did not get there in time"


def breathe(milliseconds=10):
    until = time.monotonic() + milliseconds / 1000
    run_until(lambda: time.monotonic() >= until)


class Analyst:
    def __init__(self, window):
        self.window, self.bench, self.session = window, window.bench, window.session
        self.canvas = window.canvas
        self.released = 0.0
        """When the mouse button last came up."""
        window.activateWindow()

    # Waiting

    def wait(self, *, batch=False):
        """Wait for the document in view, or for all of them."""
        session, bench = self.session, self.bench

        def settled():
            if batch:
                return not bench.busy
            return not (session.reader.busy or session.teacher.busy or bench.records.stale)

        while True:
            run_until(settled)
            breathe()
            if settled():
                return

    # Plain events

    def press(self, keys):
        for combination in QKeySequence(keys):
            target = QApplication.activePopupWidget() or QApplication.focusWidget() or self.window
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
        breathe()

    def type(self, text):
        for letter in text:
            widget = QApplication.focusWidget()
            QTest.sendKeyEvent(QTest.KeyAction.Click, widget, Qt.Key.Key_unknown, letter, PLAIN)
            breathe(1)

    def point(self, widget, position):
        QTest.mouseMove(*_in_window(widget, position))
        breathe()

    def click_on(self, widget, position=None, button=LEFT, modifiers=PLAIN):
        position = widget.rect().center() if position is None else position
        self.point(widget, position)
        handle, place = _in_window(widget, position)
        self.released = time.perf_counter()
        QTest.mouseClick(handle, button, modifiers, place)
        breathe(1)

    def choose(self, *path):
        """Click through the menus, starting at the bar unless one is open."""
        for text in path:
            menu = QApplication.activePopupWidget() or self.window.menuBar()
            action = next(a for a in menu.actions() if a.text().replace("&", "").startswith(text))
            self.click_on(menu, menu.actionGeometry(action).center())
            if text is not path[-1]:
                run_until(
                    lambda m=menu: (
                        isinstance(p := QApplication.activePopupWidget(), QMenu) and p is not m
                    )
                )
        self._refocus()

    def push(self, text):
        """Click a button of the dialog that is open, or else of the window."""
        top = QApplication.activeModalWidget() or self.window
        buttons = (b for b in top.findChildren(QAbstractButton) if b.isVisible())
        self.click_on(next(b for b in buttons if b.text().replace("&", "") == text))
        self._refocus()

    def answer(self, text):
        """Type into the dialog that is open, and confirm."""
        run_until(QApplication.activeModalWidget)
        dialog = QApplication.activeModalWidget()
        dialog.activateWindow()
        run_until(dialog.isActiveWindow)
        self.press("Ctrl+A")
        self.type(str(text))
        self.press("Return")
        self._refocus()

    def _refocus(self):
        """Do the work of a window manager, which there may not be."""
        breathe()
        if not (QApplication.activeModalWidget() or QApplication.activePopupWidget()):
            self.window.activateWindow()
            breathe()

    # The page

    def look_at(self, page, box=None):
        self.canvas.reveal(page, box)
        self.wait()

    def targets(self, page):
        if page not in self.canvas.visible_pages():
            self.look_at(page)
        self.wait()
        return self.session.pages.offers(page, lambda: True).targets

    def find(self, text, page=1, nth=0):
        return [target.boxes[0] for target in self.targets(page) if target.text == text][nth]

    def click(self, text, page=1, nth=0, **how):
        self.click_at(page, self.find(text, page, nth), **how)
        self.wait()

    def click_at(self, page, box, **how):
        self.look_at(page, box)
        self.click_on(self.canvas.viewport(), self.canvas.rect_of(page, box).center(), **how)

    def hover(self, text, page=1, nth=0):
        self.look_at(page, box := self.find(text, page, nth))
        self.point(self.canvas.viewport(), self.canvas.rect_of(page, box).center())

    def drag_around(self, page, box):
        self.look_at(page, box)
        rect = self.canvas.rect_of(page, box)
        self.drag(rect.topLeft(), rect.bottomRight())

    def drag(self, start, end, meanwhile=lambda: None):
        view = self.canvas.viewport()
        self.point(view, start)
        handle, place = _in_window(view, start)
        QTest.mousePress(handle, LEFT, PLAIN, place)
        # A hand overshoots, which also tells a very short drag from a click.
        for stop in (end + QPointF(12, 12), end):
            self.point(view, stop)
        meanwhile()
        self.released = time.perf_counter()
        QTest.mouseRelease(handle, LEFT, PLAIN, _in_window(view, end)[1])

    def take(self, mark):
        """Click a value if a click takes just that, and else drag around it."""
        targets = (t for t in self.targets(mark.page) if len(t.boxes) == 1)
        if target := next((t for t in targets if _same(t.boxes[0], mark.box)), None):
            self.click_at(mark.page, target.boxes[0])
        else:
            self.drag_around(mark.page, mark.box)

    # The panels

    def select(self, name, *, pattern=False):
        level = name if pattern else self.session.draft.level_of(name).name
        tree = self.window.tree
        item = tree.items_of[Node(level, None if pattern else name)]
        tree.scrollToItem(item)
        self.click_on(tree.viewport(), tree.visualItemRect(item).center())

    def rename(self, name):
        self.press("F2")
        self.type(name)
        self.press("Return")

    def click_cell(self, view, row, column, **how):
        view.scrollTo(index := view.model().index(row, column))
        self.click_on(view.viewport(), view.visualRect(index).center(), **how)
        self.wait()

    def column(self, name):
        table = self.bench.records
        column = table.headings.index(name)
        return [table.data(table.index(row, column)) for row in range(table.rowCount())]

    def save(self, path):
        self.press("Ctrl+Shift+S")
        self.answer(path)
        self.wait()

    def export(self, path):
        self.press("Ctrl+E")
        self.answer(path)
        self.wait(batch=True)

    # A whole job

    def mark_all(self, examples, marked=lambda before: None):
        """Make a task's marks under its names, calling back after each with the old examples."""
        for example in examples.examples:
            for field, marks in example.fields.items():
                levels = [level.name for level in self.session.draft.examples.levels]
                is_new = field not in self.session.draft.fields
                if not is_new:
                    self.select(field)
                    self.press("Ctrl+M")
                elif example.pattern in levels:
                    self.choose("Mark", "Mark a new field in", f"“{example.pattern}”")
                else:
                    names = [level.name for level in examples.levels]
                    inner = [
                        name for name in names[names.index(example.pattern) :] if name in levels
                    ]
                    around = f" around “{inner[0]}”" if inner else " inside" * bool(levels)
                    self.choose("Mark", "Mark a new field in", f"A new pattern{around}")
                before = self.session.draft.examples
                self.take(marks[0])
                marked(before)
                self.wait()
                if is_new:
                    self._name(example.pattern, field)

    def _name(self, pattern, field):
        assert self.session.spot, self.session.note.text
        if self.session.node.field != field:
            self.rename(field)
        if self.session.node.pattern != pattern:
            self.select(self.session.node.pattern, pattern=True)
            self.rename(pattern)
        self.wait()


def _in_window(widget, position):
    point = position if isinstance(position, QPoint) else position.toPoint()
    return widget.window().windowHandle(), widget.mapTo(widget.window(), point)


def _same(target: Box, mark: Box):
    slack = min(target.height, mark.height) / 2
    is_as_wide = abs(target.x0 - mark.x0) < slack / 2 and abs(target.x1 - mark.x1) < slack / 2
    return is_as_wide and abs(target.y0 - mark.y0) < slack and abs(target.y1 - mark.y1) < slack
