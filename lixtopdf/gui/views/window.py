"""The main window, which only lays the panels out and wires them to the model."""

from collections.abc import Sequence
from importlib.metadata import version

from PySide6.QtCore import QByteArray, QPoint, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QApplication,
    QDockWidget,
    QLineEdit,
    QMainWindow,
    QMessageBox,
    QStackedWidget,
    QTabWidget,
    QWidget,
)

from lixtopdf.gui.model.advice import advise
from lixtopdf.gui.model.session import Node, Session
from lixtopdf.gui.model.timers import delayed
from lixtopdf.gui.model.workbench import Workbench
from lixtopdf.gui.views import dialogs, theme
from lixtopdf.gui.views.actions import GESTURES
from lixtopdf.gui.views.canvas import Canvas
from lixtopdf.gui.views.desk import Desk
from lixtopdf.gui.views.documents import DocumentList, Thumbnails
from lixtopdf.gui.views.guide import FindBar, Guide
from lixtopdf.gui.views.menus import FIELD_MENU, Menus
from lixtopdf.gui.views.records import ProblemsView, RecordsView
from lixtopdf.gui.views.rules import Rules
from lixtopdf.gui.views.status import Status
from lixtopdf.gui.views.tree import WrapperTree
from lixtopdf.gui.views.welcome import Welcome
from lixtopdf.gui.views.widgets import Placeholder, box, label, panel
from lixtopdf.gui.views.xmltab import XmlTab

FIRST_SIZE = (1440, 900)
"""Pixels, where the screen has room for them."""

_Area = Qt.DockWidgetArea


class Window(QMainWindow):
    bench: Workbench
    session: Session
    desk: Desk
    canvas: Canvas
    find_bar: FindBar
    documents: DocumentList
    tree: WrapperTree
    records: RecordsView
    status: Status

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.bench, self.session = bench, bench.session
        self._leaving = False
        self.theme = theme.Theme.__members__.get(
            str(bench.settings.value("theme")), theme.Theme.SYSTEM
        )
        theme.apply(self.theme)
        self.setWindowIcon(theme.icon("lixtopdf"))
        self.menus = Menus(self)
        self._build_panels()
        self._lay_out()
        self._wire()
        self.refresh()

    def _build_panels(self) -> None:
        bench, session, actions = self.bench, self.session, self.menus.actions
        self.canvas = Canvas(session, bench.marking, bench.review)
        self.guide = Guide(actions)
        self.find_bar = FindBar(bench.review, actions)
        self.documents = DocumentList(session)
        self.thumbnails = Thumbnails(session)
        self.tree = WrapperTree(session, bench.shaping)
        self.rules = Rules(bench, actions)
        self.records = RecordsView(session, bench.records)
        self.problems = ProblemsView(bench.review)
        self.xml = XmlTab(session, bench.shaping)
        self.filter = QLineEdit()
        self.filter.setPlaceholderText("Filter the records")
        self.filter.setClearButtonEnabled(True)
        self.filter.setAccessibleName("Filter the records")
        self.desk = Desk(self, bench, self.xml)
        self.welcome = Welcome(actions, self.desk.reopen)
        self.status = Status(bench, self.canvas, self.menus.tool)
        Placeholder(self.tree, "The values that you click are listed here as fields.")
        Placeholder(self.records, "The records of all open documents appear here.")
        Placeholder(self.problems, "No problems.")

    def _lay_out(self) -> None:
        self.tabs = QTabWidget()
        self.tabs.setDocumentMode(True)
        self.tabs.setAccessibleName("Results")
        for view, title in (
            (self.records, "Records"),
            (self.problems, "Problems"),
            (self.xml, "XML"),
        ):
            self.tabs.addTab(view, title)
        self.filter.setFixedWidth(220)
        self.tabs.setCornerWidget(panel(box(self.filter, margin=2)))
        self.docks = [
            self._dock("Documents", self.documents, _Area.LeftDockWidgetArea),
            self._dock("Pages", self.thumbnails, _Area.LeftDockWidgetArea),
            self._dock("Fields", self.tree, _Area.RightDockWidgetArea),
            self._dock("Rule", self.rules, _Area.RightDockWidgetArea),
            self._dock("Results", self.tabs, _Area.BottomDockWidgetArea, titled=False),
        ]
        em = self.fontMetrics().horizontalAdvance("M")
        self.documents.setMinimumWidth(14 * em)
        self.tree.setMinimumWidth(21 * em)
        self.setCorner(Qt.Corner.BottomRightCorner, _Area.RightDockWidgetArea)
        self._middle = QStackedWidget()
        self._middle.addWidget(panel(box(self.guide, self.find_bar, self.canvas)))
        self._middle.addWidget(self.welcome)
        self.setCentralWidget(self._middle)
        self.addToolBar(self.menus.toolbar)
        self.setStatusBar(self.status)
        room = self.screen().availableSize()
        self.resize(min(FIRST_SIZE[0], room.width()), min(FIRST_SIZE[1], room.height()))
        geometry, layout = (self.bench.settings.value(key) for key in ("geometry", "layout"))
        if isinstance(geometry, QByteArray):
            self.restoreGeometry(geometry)
        self._layout = layout if isinstance(layout, QByteArray) else None
        self._show_welcome()

    def _wire(self) -> None:
        bench, menus = self.bench, self.menus
        menus.bind_keys()
        menus.paint_icons()
        self._soon = delayed(self, 0, self.refresh)
        for signal in (
            *(self.session.changed, bench.files.changed, bench.exporting.changed),
            *(bench.review.changed, bench.records.modelReset, bench.review.problems.modelReset),
        ):
            signal.connect(self._soon.start)
        # A key that follows a click at once must find its action in the right state.
        self.session.selected.connect(menus.refresh)
        self.canvas.moved.connect(self.thumbnails.follow)
        self.canvas.menu_wanted.connect(menus.pop_up_on_page)
        self.filter.textChanged.connect(bench.records.set_filter)
        self.tabs.currentChanged.connect(lambda index: self.filter.setVisible(index == 0))
        self._add_menu(self.documents, ("unlock", "close_documents", "", "open", "folder"))
        self._add_menu(self.tree, FIELD_MENU)
        self._add_menu(self.records, ("copy", "", "confirm", "reject_value", "reject_record"))
        header = self.records.horizontalHeader()
        header.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header.customContextMenuRequested.connect(self._pop_up_on_heading)
        hints = QApplication.styleHints()
        hints.colorSchemeChanged.connect(self._follow_system)

    def refresh(self) -> None:
        bench, session = self.bench, self.session
        has_work = session.library.entries or session.library.opening or session.draft.fields
        if has_work and self.welcome.isVisibleTo(self):
            self._show_work()
        elif not has_work and not self.welcome.isVisibleTo(self):
            self._put_work_away()
        self.menus.refresh()
        self.status.refresh()
        self.guide.show_advice(advise(session, suggesting=bench.marking.suggesting))
        self.welcome.message.setText(session.note.text if session.note.trouble else "")
        shown, total = bench.records.rowCount(), bench.records.total
        records = f"{shown:,}" if shown == total else f"{shown:,} of {total:,}"
        problems = bench.review.problems.rowCount()
        self.tabs.setTabText(0, f"Records ({records})" if total else "Records")
        self.tabs.setTabText(1, f"Problems ({problems:,})" if problems else "Problems")
        name = bench.files.path.name if bench.files.path else "New wrapper"
        self.setWindowTitle(f"{name}[*] – lixtopdf" if session.draft.fields else "lixtopdf[*]")
        self.setWindowModified(bench.files.unsaved)

    def deselect(self) -> None:
        if self.session.is_armed:
            self.session.arm(None)
        elif self.find_bar.isVisible():
            self.find_bar.dismiss()
        else:
            self.session.select_node(None)
        self.canvas.setFocus()

    def focus_next_panel(self) -> None:
        ring = [self.documents, self.canvas, self.tree, self.rules.conditions, self.tabs.tabBar()]
        ring = [widget for widget in ring if widget.isVisible()]
        place = next((i for i, widget in enumerate(ring) if widget.hasFocus()), -1)
        if ring:
            ring[(place + 1) % len(ring)].setFocus()

    def set_theme(self, choice: theme.Theme) -> None:
        self.theme = choice
        self.bench.settings.setValue("theme", choice.name)
        theme.apply(choice)
        self.menus.paint_icons()
        self.tree.follow(rebuild=True)
        self.xml.recolour()

    def reset_layout(self) -> None:
        documents, pages, fields, rule, results = self.docks
        for dock in self.docks:
            dock.show()
        em, height = self.fontMetrics().horizontalAdvance("M"), self.height()
        self.resizeDocks(
            [documents, fields], [max(206, 18 * em), 28 * em], Qt.Orientation.Horizontal
        )
        shares = {documents: 0.26, pages: 0.36, fields: 0.47, rule: 0.4, results: 0.24}
        heights = [round(share * height) for share in shares.values()]
        self.resizeDocks(list(shares), heights, Qt.Orientation.Vertical)

    def show_help(self) -> None:
        dialogs.show_table(self, "Mouse and keys", [*GESTURES, *self.menus.shortcuts()])

    def show_about(self) -> None:
        QMessageBox.about(
            self,
            "About lixtopdf",
            f"<b>lixtopdf {version('lixtopdf')}</b>"
            "<p>Click a record in a PDF, get every record of every similar PDF.</p>"
            "<p>Free software under the GNU Affero General Public License, version 3 or later. "
            "It reads PDFs with PyMuPDF and draws with Qt.</p>",
        )

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self.desk.open([url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()])
        # A file manager that was told of a move would delete the files.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._leaving:
            return
        if self.bench.exporting.progress:
            event.ignore()
            self.session.complain("An export is running. Wait for it, or cancel it first.")
        elif self.bench.files.unsaved or self.xml.edited:
            event.ignore()
            self.desk.after_saving(self.leave)
        else:
            self._shut_down()

    def leave(self) -> None:
        """Close without a question."""
        self._shut_down()
        self.close()

    def _shut_down(self) -> None:
        if not self._leaving:
            self._leaving = True
            layout = self._layout if self.welcome.isVisibleTo(self) else self.saveState()
            self.bench.settings.setValue("layout", layout or "")
            self.bench.settings.setValue("geometry", self.saveGeometry())
            self.bench.close()

    def _show_welcome(self) -> None:
        self.welcome.list_recent(self.bench.files.recent())
        self._middle.setCurrentWidget(self.welcome)
        for widget in (*self.docks, self.status, self.menus.toolbar):
            widget.hide()

    def _put_work_away(self) -> None:
        self._layout = self.saveState()
        self._show_welcome()

    def _show_work(self) -> None:
        self._middle.setCurrentIndex(0)
        if not (self._layout and self.restoreState(self._layout)):
            self.reset_layout()
        self.status.show()
        self.menus.toolbar.show()
        self.canvas.setFocus()

    def _dock(
        self, title: str, widget: QWidget, area: _Area, *, titled: bool = True
    ) -> QDockWidget:
        dock = QDockWidget(title, self)
        dock.setObjectName(title)
        dock.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetClosable)
        dock.setTitleBarWidget(label(title, "heading") if titled else QWidget())
        dock.setWidget(widget)
        self.addDockWidget(area, dock)
        return dock

    def _add_menu(self, view: QAbstractScrollArea, names: Sequence[str]) -> None:
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(
            lambda position: self.menus.pop_up(names, view.viewport().mapToGlobal(position))
        )

    def _pop_up_on_heading(self, position: QPoint) -> None:
        if (name := self.records.field_at(position.x())) in self.session.draft.fields:
            self.session.select_node(Node(self.session.draft.level_of(name).name, name))
            self.menus.pop_up(FIELD_MENU, self.records.horizontalHeader().mapToGlobal(position))

    def _follow_system(self) -> None:
        self.set_theme(self.theme)
