"""`lixtopdf suggest`: makes a wrapper without marks."""

from functools import partial
from pathlib import Path

import click

from lixtopdf.batch.limits import Limits
from lixtopdf.cli.learn import wrapper_options, write_wrapper
from lixtopdf.cli.options import GIVEN_PATH


@click.command()
@click.argument("inputs", metavar="FILE...", nargs=-1, required=True, type=GIVEN_PATH)
@wrapper_options
def suggest(
    inputs: tuple[str, ...],
    output: Path | None,
    force: bool,
    types: bool,
    password: str | None,
    limits: Limits,
) -> None:
    """Make a wrapper without marking anything.

    It takes the main list and the labelled values of the first file. The other files help to tell
    the template from the data.

    \b
    Example:
      lixtopdf suggest january.pdf february.pdf -o wrapper.xml
    """
    from lixtopdf import api

    make = partial(api.suggest, inputs, types=types, password=password)
    write_wrapper(make, limits, output, force, map(Path, inputs))
