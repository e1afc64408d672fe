"""`lixtopdf explain`: a wrapper in plain words, and why it takes what it does from a file."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from lixtopdf.batch.limits import Limits
from lixtopdf.cli.console import printable
from lixtopdf.cli.options import GIVEN_PATH, PATH, limit_options, pages_option, password_option
from lixtopdf.errors import DocumentError, ExitStatus

if TYPE_CHECKING:
    from lixtopdf.batch.sources import Source
    from lixtopdf.wrapper.model import Wrapper


@click.command()
@click.argument("wrapper", metavar="WRAPPER.xml", type=PATH)
@click.argument("file", metavar="[FILE.pdf]", required=False, type=GIVEN_PATH)
@click.option("--pictures", type=PATH, metavar="DIR", help="Draw the matches on the pages, as PNG.")
@pages_option
@password_option
@limit_options
def explain(
    wrapper: Path,
    file: str | None,
    pictures: Path | None,
    pages: str | None,
    password: str | None,
    limits: Limits,
) -> None:
    """Say what a wrapper does, and why it takes each value.

    With a file, it also says which condition each near miss failed.

    \b
    Example:
      lixtopdf explain wrapper.xml march.pdf --pages 2 --pictures drawn
    """
    from lixtopdf.batch.sources import Source
    from lixtopdf.batch.worker import call_once
    from lixtopdf.export.atomic import standard_output
    from lixtopdf.export.text import utf8
    from lixtopdf.wrapper.wording import wrapper_lines
    from lixtopdf.wrapper.xmlfile import load

    if pictures and file is None:
        raise click.UsageError("--pictures needs a PDF to draw on")
    rules = load(wrapper)
    lines, status = list(wrapper_lines(rules)), ExitStatus.OK
    if file is not None:
        source = Source.of(file, pages, password)
        try:
            reasons, status = call_once(limits, explain_file, rules, source, pictures)
        except DocumentError as error:
            raise DocumentError(f"{file}: {error}") from error
        lines += ["", *reasons]
    with standard_output() as stream:
        stream.writelines(utf8(printable(line) + "\n") for line in lines)
    click.get_current_context().exit(status)


def explain_file(
    wrapper: "Wrapper", source: "Source", pictures: Path | None
) -> tuple[list[str], ExitStatus]:
    from lixtopdf.batch.sources import unique_names
    from lixtopdf.export.atomic import write_file, writing
    from lixtopdf.export.explanation import explanation_lines, explanation_pngs
    from lixtopdf.extract.explain import explain
    from lixtopdf.extract.result import Status

    with source.open() as document:
        explanation = explain(wrapper, document)
        explanation.result.file = source.name
        if pictures:
            with writing(pictures):
                pictures.mkdir(parents=True, exist_ok=True)
            (name,) = unique_names([source])
            for number, png in explanation_pngs(explanation, wrapper, document):
                write_file(pictures / f"{name}-{number}.png", png)
    is_ok = explanation.result.status == Status.OK
    return list(explanation_lines(explanation)), ExitStatus.OK if is_ok else ExitStatus.NOT_ALL_OK
