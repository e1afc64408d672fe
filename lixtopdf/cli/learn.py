"""`lixtopdf learn`: induces a wrapper from a file of examples."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lixtopdf.batch.limits import Limits
from lixtopdf.cli.console import say
from lixtopdf.cli.options import GIVEN_PATH, PATH, limit_options, password_option
from lixtopdf.errors import DocumentError, ExampleError

if TYPE_CHECKING:
    from lixtopdf.api import Wrapper


def wrapper_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options of a command that makes a wrapper."""
    options = (
        click.option("-o", "--output", type=PATH, metavar="WRAPPER.xml", help="Write it here."),
        click.option("--force", is_flag=True, help="Replace an existing wrapper."),
        click.option("--types", is_flag=True, help="Convert clear columns of numbers and dates."),
        password_option,
        limit_options,
    )
    for add in reversed(options):
        command = add(command)
    return command


@click.command(options_metavar="")
@click.argument("examples", metavar="EXAMPLES.json", type=PATH)
@click.argument("more", metavar="[OPTIONS]", nargs=-1, type=GIVEN_PATH)
@click.option(
    "--also",
    multiple=True,
    type=GIVEN_PATH,
    metavar="FILE...",
    help="Unmarked PDFs of the family, which help to tell template from data.",
)
@wrapper_options
def learn(
    examples: Path,
    more: tuple[str, ...],
    also: tuple[str, ...],
    output: Path | None,
    force: bool,
    types: bool,
    password: str | None,
    limits: Limits,
) -> None:
    """Make a wrapper from a file of marked examples.

    \b
    Example:
      lixtopdf learn examples.json -o wrapper.xml --also february.pdf march.pdf
    """
    from lixtopdf import api
    from lixtopdf.wrapper.examplefile import load_examples

    # An option takes one value, so the files after the first arrive as arguments.
    if more and not also:
        raise click.UsageError(f"put --also before further documents such as {more[0]!r}")
    samples = [api.sample_path(examples, e.document) for e in load_examples(examples).examples]
    make = partial(api.learn, examples, also=also + more, types=types, password=password)
    write_wrapper(make, limits, output, force, [examples, *samples, *map(Path, also + more)])


def write_wrapper(
    make: Callable[[], "Wrapper"],
    limits: Limits,
    output: Path | None,
    force: bool,
    inputs: Iterable[Path],
) -> None:
    """Make a wrapper in a worker, and write it to the file or to standard output."""
    from lixtopdf.batch.worker import call_once
    from lixtopdf.concepts.convert import wording
    from lixtopdf.export.atomic import OutputError, check_targets, standard_output
    from lixtopdf.wrapper.xmlfile import dumps

    if output:
        check_targets([output], inputs)
        if output.is_file() and not force:
            raise OutputError(f"{output} exists already: add --force to replace it")
    try:
        wrapper = call_once(limits, make)
    except DocumentError as error:
        raise ExampleError(f"cannot learn from a document: {error}") from error
    if output:
        wrapper.save(output)
    else:
        with standard_output() as stream:
            stream.write(dumps(wrapper.rules))
    for field in wrapper.fields:
        if conversion := wrapper.rules.conversion(field):
            say(f"{field}: {wording(conversion)}")
