"""`lixtopdf gui`: opens the window, or says why it cannot."""

import os
import sys
from pathlib import Path

import click

from lixtopdf.cli.options import PATH
from lixtopdf.errors import LixtoError

_HEADLESS = "The other commands, such as `lixtopdf run`, work without the window."


@click.command()
@click.argument("paths", metavar="[WRAPPER.xml] [FILE.pdf]...", nargs=-1, type=PATH)
def gui(paths: tuple[Path, ...] = ()) -> None:
    """Open the window, to make a wrapper by clicking.

    \b
    Example:
      lixtopdf gui wrapper.xml january.pdf february.pdf
    """
    has_display = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))
    if sys.platform not in ("win32", "darwin") and not has_display:
        raise LixtoError(
            "there is no display to open the window on: start it from a desktop, "
            f"or log in with `ssh -X`. {_HEADLESS}"
        )
    from lixtopdf.gui.app import main

    sys.exit(main(list(paths)))
