"""Builds the desktop application: `uv run --group desktop pyinstaller packaging/lixtopdf.spec`.

The folder has two executables, because Windows and macOS give a program either a console or a
window: `lixtopdf` is the command line, and `lixtopdf-window` opens the window.
"""

import shutil
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

HERE = Path(SPECPATH)
ROOT = HERE.parent
DRAWING = ROOT / "resources" / "icons" / "lixtopdf.svg"
ICON_PIXELS = 512

# PyInstaller makes each system's kind of icon from a PNG.
icon = str(Path(workpath, "lixtopdf.png"))
reader = QImageReader(str(DRAWING))
reader.setScaledSize(QSize(ICON_PIXELS, ICON_PIXELS))
if not reader.read().save(icon):
    raise SystemExit(f"cannot draw the icon: {reader.errorString()}")

# Commands, and the functions that workers call, are imported by name.
modules = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in (ROOT / "lixtopdf").rglob("*.py")
    if path.stem != "__main__"
]
resources = [
    (str(path), str(Path("lixtopdf") / path.parent.relative_to(ROOT)))
    for path in (ROOT / "resources").rglob("*.*")
    if "__pycache__" not in path.parts
]
# The extras for programmers, and the neural layout model that comes with PyMuPDF.
unused = ["dask", "distributed", "langchain_core", "pandas", "pymupdf.layout", "pymupdf4llm"]
has_ocr = find_spec("rapidocr") is not None
if has_ocr:
    modules.append("rapidocr")
    resources += [*collect_data_files("rapidocr", includes=["**/*_rec_*"]), *copy_metadata("rapidocr")]
analysis = Analysis(
    [str(HERE / "launcher.py")],
    pathex=[str(ROOT)],
    hiddenimports=modules,
    datas=[*resources, *copy_metadata("lixtopdf")],
    excludes=unused if has_ocr else [*unused, "onnxruntime"],
)
archive = PYZ(analysis.pure)
executables = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in (("lixtopdf-window", False), ("lixtopdf", True))
]
folder = COLLECT(*executables, analysis.binaries, analysis.datas, name="lixtopdf")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="lixtopdf.app",
        icon=icon,
        version=version("lixtopdf"),
        info_plist={"CFBundleExecutable": "lixtopdf-window", "LSBackgroundOnly": False},
    )
elif sys.platform != "win32":
    for path in HERE / "lixtopdf.desktop", DRAWING:
        shutil.copy(path, folder.name)
