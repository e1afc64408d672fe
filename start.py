"""Sets a checkout up with nothing but Python, then opens the window or runs the tests.

It puts uv in `.uv` and the locked dependencies in `.venv`. On Debian and Ubuntu it also installs
Qt's system libraries if they are missing.
"""

import argparse
import ctypes
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PROGRAMS = "Scripts" if sys.platform == "win32" else "bin"
TOOLS = ROOT / ".uv" / PROGRAMS
INSTALLED = ROOT / ".venv" / PROGRAMS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["window", "test"])
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="for the window or for pytest")
    call = parser.parse_args()
    if call.task == "window":
        install("--no-dev")
        install_qt_libraries("xcb")
        sample = sorted(ROOT.glob("resources/sample/*.pdf"))
        run(INSTALLED / "lixtopdf", "gui", *(call.arguments or sample))
    else:
        install("--all-extras")
        install_qt_libraries("offscreen")
        os.chdir(ROOT)
        run(INSTALLED / "pytest", *call.arguments)


def install(selection: str) -> None:
    if not shutil.which("uv", path=TOOLS):
        run(sys.executable, "-m", "venv", TOOLS.parent)
        run(TOOLS / "python", "-m", "pip", "install", "--quiet", "uv")
    os.environ["UV_PROJECT_ENVIRONMENT"] = str(INSTALLED.parent)
    sync = ["sync", "--frozen", "--inexact", "--project", str(ROOT), "--python", sys.executable]
    run(TOOLS / "uv", *sync, selection)


def install_qt_libraries(platform: str) -> None:
    """Install what the plug-in for one of Qt's platforms needs, unless it loads already."""
    plugins = ROOT.glob(f".venv/lib/*/site-packages/PySide6/Qt/plugins/platforms/libq{platform}.so")
    try:
        for plugin in plugins:
            ctypes.CDLL(str(plugin))
    except OSError as error:
        if not shutil.which("apt-get"):
            sys.exit(f"Qt needs a system library: {error}")
        print(f"Installing Qt's system libraries, because of {error}", flush=True)
        question = "from lixtopdf.cli.gui import DEBIAN_PACKAGES; print(DEBIAN_PACKAGES)"
        packages = subprocess.check_output([INSTALLED / "python", "-c", question], text=True)
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
        run(*apt, "update")
        run(*apt, "install", "--yes", "--no-install-recommends", *packages.split())


def run(*command: str | Path) -> None:
    if status := subprocess.call(command):
        sys.exit(status)


if __name__ == "__main__":
    main()
