"""`lixtopdf layout`: the logical structure of PDFs."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lixtopdf.cli.options import PATH, batch_options
from lixtopdf.errors import LixtoError

if TYPE_CHECKING:
    from lixtopdf.batch.runner import Batch
    from lixtopdf.export.files import File
    from lixtopdf.extract.result import Problem
    from lixtopdf.layout.document import Document


@click.command()
@click.option("-o", "--output", type=PATH, metavar="DIR", help="Write a file for each PDF here.")
@click.option(
    "--format",
    type=click.Choice(["markdown", "json", "xml", "png"], case_sensitive=False),
    default="markdown",
    show_default=True,
    help="png draws each page with its elements coloured by role.",
)
@batch_options
def layout(batch: "Batch", output: Path | None, format: str) -> None:
    """Get the headings, paragraphs, lists and tables of PDFs, in reading order.

    An INPUT is a file, a folder or a glob. Without -o, the result goes to standard output and no
    figures are saved.

    \b
    Example:
      lixtopdf layout paper.pdf
      lixtopdf layout papers/ --format json -o structure
    """
    from lixtopdf.cli.convert import convert

    folder = None if output == Path("-") else output
    work = partial(_work, format=format, to_folder=folder is not None)
    several_printed = folder is None and len(batch.sources) > 1
    if several_printed and format == "png":
        raise LixtoError("each page is a picture: name a folder for them with -o")
    if not (several_printed and format == "xml"):
        convert(batch, work, folder)
        return
    _print(b"<documents>\n")
    try:
        convert(batch, work, folder)
    finally:
        _print(b"</documents>\n")


def _print(content: bytes) -> None:
    from lixtopdf.export.atomic import standard_output

    with standard_output() as stream:
        stream.write(content)


def _work(
    document: "Document", name: str, *, format: str, to_folder: bool
) -> Iterator["File | Problem"]:
    """Runs in a worker, and only there is the reader imported."""
    from lixtopdf.export.layoutfiles import layout_files

    return layout_files(document, name, format=format, to_folder=to_folder)
