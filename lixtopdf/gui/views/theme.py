"""Colours and icons, for light and dark desktops."""

from enum import StrEnum
from functools import cache
from importlib.resources import files

from PySide6.QtCore import QByteArray, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPalette, QPen, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from lixtopdf.export.colours import FIELD_COLOURS

# Pages are white in both themes, so what is drawn on them has one set of colours.
INK = QColor("#1c2430")
POINTER = QColor("#0b62a4")
ALARM = QColor("#c1121f")
FOUND = QColor("#f0e442")
LANDMARK = QColor("#6a3d9a")

_Role = QPalette.ColorRole
_PALETTE = {  # role: light, dark
    _Role.Window: ("#f4f5f7", "#26292e"),
    _Role.WindowText: ("#1c2430", "#e6e8eb"),
    _Role.Base: ("#ffffff", "#1d1f23"),
    _Role.AlternateBase: ("#f6f8fa", "#23262b"),
    _Role.Text: ("#1c2430", "#e6e8eb"),
    _Role.PlaceholderText: ("#5f6875", "#9aa2ad"),
    _Role.Button: ("#f4f5f7", "#33373e"),
    _Role.ButtonText: ("#1c2430", "#e6e8eb"),
    _Role.Highlight: ("#0b62a4", "#2a76b8"),
    _Role.HighlightedText: ("#ffffff", "#ffffff"),
    _Role.Link: ("#0b62a4", "#79bbf2"),
    _Role.ToolTipBase: ("#ffffff", "#33373e"),
    _Role.ToolTipText: ("#1c2430", "#e6e8eb"),
    _Role.Light: ("#ffffff", "#41464e"),
    _Role.Midlight: ("#e4effa", "#22374b"),
    _Role.Mid: ("#d0d5dc", "#41464e"),
    _Role.Dark: ("#c9ced6", "#141518"),
}
_DISABLED = "#868d97"
_TONES = {  # light, dark
    "ok": ("#007a59", "#4cc9a0"),
    "check": ("#a86400", "#f0b64a"),
    "error": ("#b93c00", "#ff8f5e"),
    "locked": ("#a86400", "#f0b64a"),
    "link": _PALETTE[_Role.Link],
}
_STYLE = """
QToolBar { border: 0; border-bottom: 1px solid palette(mid); padding: 2px 4px; spacing: 2px; }
QAbstractItemView, QPlainTextEdit { border: 0; }
QMainWindow::separator { background: palette(mid); width: 1px; height: 1px; }
QStatusBar { border-top: 1px solid palette(mid); }
QStatusBar::item { border: 0; }
QListView::indicator:unchecked { border: 1px solid palette(text); border-radius: 2px; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
#guide { background: palette(midlight); border-bottom: 1px solid palette(mid); }
#heading { font-weight: 600; padding: 5px 8px; }
#overlays::menu-indicator { image: none; }
#dropzone { border: 2px dashed palette(mid); border-radius: 12px; background: palette(base); }
#primary { background: palette(highlight); color: palette(highlighted-text); font-weight: 600;
           border: 2px solid palette(highlight); border-radius: 4px; padding: 3px 12px; }
#primary:hover, #primary:focus { border-color: palette(link); }
#primary:disabled { background: palette(mid); border-color: palette(mid); }
"""


class Theme(StrEnum):
    SYSTEM = "Follow the system"
    LIGHT = "Light"
    DARK = "Dark"


def apply(theme: Theme) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_dark = app.styleHints().colorScheme() is Qt.ColorScheme.Dark
    dark = theme is Theme.DARK or (theme is Theme.SYSTEM and system_is_dark)
    palette = QPalette(QColor(_PALETTE[_Role.Button][dark]))
    for role, colours in _PALETTE.items():
        palette.setColor(role, QColor(colours[dark]))
    for role in (_Role.Text, _Role.WindowText, _Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(_DISABLED))
    app.setStyle("Fusion")
    app.setPalette(palette)
    app.setStyleSheet(_STYLE)


def field_colour(index: int) -> QColor:
    return QColor(FIELD_COLOURS[index % len(FIELD_COLOURS)])


def tone(name: str) -> QColor:
    """Return the colour of a status, or else that of plain text."""
    palette = QApplication.palette()
    dark = palette.window().color().lightness() < palette.windowText().color().lightness()
    return QColor(_TONES[name][dark]) if name in _TONES else palette.windowText().color()


def faded(colour: QColor, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def icon(name: str) -> QIcon:
    return _icon(name, tone(name).name())


@cache
def swatch(index: int) -> QIcon:
    pixmap = _blank(48)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(Qt.GlobalColor.white, 3))
        painter.setBrush(field_colour(index))
        painter.drawRoundedRect(QRectF(8, 8, 32, 32), 8, 8)
    result = QIcon(pixmap)
    result.addPixmap(pixmap, QIcon.Mode.Selected)
    return result


@cache
def _icon(name: str, colour: str) -> QIcon:
    source = (files("lixtopdf.resources") / "icons" / f"{name}.svg").read_bytes()
    result = QIcon()
    for mode, ink in (
        (QIcon.Mode.Normal, colour),
        (QIcon.Mode.Selected, "#ffffff"),
        (QIcon.Mode.Disabled, _DISABLED),
    ):
        pixmap = _blank(256 if name == "lixtopdf" else 72)
        with QPainter(pixmap) as painter:
            QSvgRenderer(QByteArray(source.replace(b"currentColor", ink.encode()))).render(painter)
        result.addPixmap(pixmap, mode)
    return result


def _blank(size: int) -> QPixmap:
    pixmap = QPixmap(size, size)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap
