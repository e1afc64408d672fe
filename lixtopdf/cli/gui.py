"""`lixtopdf gui`: opens the window, or says why it cannot."""

import os
import sys
from pathlib import Path

import click

from lixtopdf.cli.options import PATH
from lixtopdf.errors import LixtoError

_WITHOUT = "The other commands, such as `lixtopdf run`, work without the window."
DEBIAN_PACKAGES = (
    "libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 libsm6 libxcb-cursor0 libxcb-icccm4 "
    "libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0"
)


@click.command()
@click.argument("paths", metavar="[WRAPPER.xml] [FILE.pdf]...", nargs=-1, type=PATH)
def gui(paths: tuple[Path, ...] = ()) -> None:
    """Open the window, to make a wrapper by clicking.

    \b
    Example:
      lixtopdf gui wrapper.xml january.pdf february.pdf
    """
    if sys.platform not in ("win32", "darwin"):
        _check_display()
    try:
        from lixtopdf.gui.app import main

        sys.exit(main(list(paths)))  # it is this call that loads Qt
    except ImportError as error:
        raise _missing_library(error) from error


def _check_display() -> None:
    """Try what Qt will need on X11, since Qt itself aborts when something is missing."""
    default = "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    if (os.environ.get("QT_QPA_PLATFORM") or default) != "xcb":
        return
    if not (display := os.environ.get("DISPLAY")):
        raise _no_display("there is no display")

    import ctypes
    from importlib.util import find_spec

    qt = find_spec("PySide6")
    try:
        if qt and qt.origin:
            for plugin in Path(qt.origin).parent.glob("Qt/plugins/platforms/libqxcb.so"):
                ctypes.CDLL(str(plugin))
        xcb = ctypes.CDLL("libxcb.so.1")
    except OSError as error:
        raise _missing_library(error) from error
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    if xcb.xcb_connection_has_error(connection):
        raise _no_display(f"the display {display} cannot be reached")
    # It stays open, because a server that loses its only client resets and turns Qt away.


def _no_display(cause: str) -> LixtoError:
    return LixtoError(f"{cause}: open the window on a desktop, or log in with `ssh -X`. {_WITHOUT}")


def _missing_library(error: Exception) -> LixtoError:
    if isinstance(error, ModuleNotFoundError) or sys.platform != "linux":
        advice = "Install lixtopdf again, with its dependencies."
    else:
        advice = f"On Debian or Ubuntu, run `sudo apt install {DEBIAN_PACKAGES}`."
    return LixtoError(f"the window needs a library that is missing ({error}). {advice} {_WITHOUT}")
