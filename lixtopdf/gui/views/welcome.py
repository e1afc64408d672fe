"""What an empty window shows: where to drop files, the sample, and recent work."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QPushButton, QWidget

from lixtopdf.gui.model.files import Work
from lixtopdf.gui.views import theme
from lixtopdf.gui.views.widgets import box, button, label, literal, tip

RECENT_SHOWN = 5


class Welcome(QWidget):
    def __init__(self, actions: Mapping[str, QAction], reopen: Callable[[Work], object]) -> None:
        super().__init__()
        self._reopen = reopen
        picture = QLabel()
        picture.setPixmap(theme.icon("lixtopdf").pixmap(80, 80))
        title = label("Drop PDFs or a folder here")
        font = title.font()
        font.setPointSizeF(font.pointSizeF() * 1.9)
        title.setFont(font)
        promise = label(
            "Click the values of one record, and get every record of every file as a spreadsheet.",
            "quiet",
        )
        self.message = label(wrap=True)
        for text in (picture, title, promise, self.message):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.sample = button(actions["sample"])
        starts = (button(actions["open"], "Open files…", primary=True), button(actions["folder"]))
        for start in (*starts, self.sample):
            start.setMinimumSize(140, 32)
        row = box(None, *starts, self.sample, None, kind=QHBoxLayout, spacing=8)
        self._recent = box(spacing=2)
        zone = QFrame()
        zone.setObjectName("dropzone")
        parts = (picture, title, promise, self.message, row, self._recent)
        zone.setLayout(box(None, *parts, None, margin=24, spacing=14))
        self.setLayout(box(zone, margin=28))

    def list_recent(self, recent: Sequence[Work]) -> None:
        while item := self._recent.takeAt(0):
            item.widget().deleteLater()
        centre = Qt.AlignmentFlag.AlignHCenter
        if recent:
            heading = label("Recent work", "quiet")
            heading.setContentsMargins(0, 18, 0, 2)
            self._recent.addWidget(heading, alignment=centre)
        for work in recent[:RECENT_SHOWN]:
            link = QPushButton(literal(work.title))
            link.setFlat(True)
            link.setToolTip(tip(work.paths[0]))
            link.setStyleSheet("color: palette(link)")
            link.setCursor(Qt.CursorShape.PointingHandCursor)
            link.clicked.connect(lambda _=False, work=work: self._reopen(work))
            self._recent.addWidget(link, alignment=centre)
