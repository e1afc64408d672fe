"""The command line. Its modules import the product only when a command runs, for a quick start."""

import atexit
import gc
from importlib import import_module
from typing import Any

import click

from lixtopdf.batch import fork
from lixtopdf.cli.console import say
from lixtopdf.errors import LixtoError

COMMANDS = ("gui", "layout", "learn", "suggest", "run", "explain", "tables")
"""Each is defined under its own name in the module of that name."""
INTERRUPTED = 130
"""The exit status that shells give for Ctrl-C."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except LixtoError as error:
            say(f"lixtopdf: {error}")
            ctx.exit(error.exit_status)
        except KeyboardInterrupt:
            say("lixtopdf: interrupted")
            ctx.exit(INTERRUPTED)


@click.group(
    "lixtopdf",
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="lixtopdf", message="%(package)s %(version)s")
@click.pass_context
def lixtopdf(context: click.Context) -> None:
    """Click a record in a PDF, get every record of every similar PDF.

    Without a command, the window opens.

    \b
    Example:
      lixtopdf gui january.pdf
      lixtopdf run wrapper.xml *.pdf -o records.csv
    """
    if context.invoked_subcommand is None:
        from lixtopdf.cli.gui import gui

        context.invoke(gui)


def main() -> None:
    fork.allow()
    atexit.register(gc.freeze)  # spares the last collection, which takes a twentieth of a short run
    # Globs are expanded with the folders, in the same way on every system.
    lixtopdf.main(prog_name="lixtopdf", windows_expand_args=False)
