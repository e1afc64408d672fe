"""`lixtopdf tables`: the tables of PDFs, without a wrapper."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lixtopdf.cli.options import PATH, batch_options
from lixtopdf.errors import LixtoError

if TYPE_CHECKING:
    from lixtopdf.batch.runner import Batch
    from lixtopdf.export.files import File
    from lixtopdf.export.tables import TableFormat
    from lixtopdf.extract.result import Problem
    from lixtopdf.layout.document import Document
    from lixtopdf.understand.tables.areas import Area


@click.command()
@click.option("-o", "--output", type=PATH, metavar="DIR", help="Write a file for each PDF here.")
@click.option(
    "--format",
    type=click.Choice(["csv", "json", "xlsx"], case_sensitive=False),
    default="csv",
    show_default=True,
)
@click.option("--delimiter", metavar="CHAR", help="Between CSV cells, such as ';' or tab.")
@click.option("--tidy", is_flag=True, help="Write a row for each value, with its headings.")
@click.option(
    "--area",
    multiple=True,
    metavar="LEFT,TOP,RIGHT,BOTTOM",
    help="Read this part of each page as one table. In points from the top left; may be repeated.",
)
@click.option("--columns", metavar="X,X...", help="Part the columns at these points from the left.")
@click.option("--template", type=PATH, metavar="FILE", help="Read the areas of a Tabula template.")
@batch_options
def tables(
    batch: "Batch",
    output: Path | None,
    format: str,
    delimiter: str | None,
    tidy: bool,
    area: tuple[str, ...],
    columns: str | None,
    template: Path | None,
) -> None:
    """Get the tables of PDFs, without a wrapper.

    An INPUT is a file, a folder or a glob. Without -o, the tables go to standard output.

    \b
    Example:
      lixtopdf tables report.pdf
      lixtopdf tables reports/ --format xlsx -o tables
    """
    from lixtopdf.cli.convert import convert
    from lixtopdf.export.atomic import standard_output
    from lixtopdf.export.formats import csv_delimiter
    from lixtopdf.export.tables import TableFormat

    folder = None if output == Path("-") else output
    if format == "xlsx" and folder is None:
        raise LixtoError("a workbook is written for each PDF: name a folder for them with -o")
    form = TableFormat(format, tidy, csv_delimiter(None, delimiter))
    areas = _areas(area, columns, template)
    if folder is None and form.heading:
        with standard_output() as stream:
            stream.write(form.heading)
    work = partial(_work, form=form, areas=areas, to_folder=folder is not None)
    convert(batch, work, folder, [template] if template else [])


def _areas(boxes: Sequence[str], columns: str | None, template: Path | None) -> list["Area"]:
    from dataclasses import replace

    from lixtopdf.understand.tables.areas import Area, load_template, parse_box, parse_columns

    if template and boxes:
        raise LixtoError("give either --area or --template, not both")
    areas = load_template(template) if template else [Area(parse_box(box)) for box in boxes]
    if columns is None:
        return list(areas)
    edges = parse_columns(columns)
    if areas and not any(area.reaches(edge) for area in areas for edge in edges):
        raise LixtoError("the columns lie outside the area: count them from the page's left edge")
    return [replace(area, columns=edges) for area in areas or [Area()]]


def _work(
    document: "Document", name: str, *, form: "TableFormat", areas: list["Area"], to_folder: bool
) -> Iterator["File | Problem"]:
    """Runs in a worker, and only there is the reader imported."""
    from lixtopdf.export.tablefiles import table_files

    return table_files(document, name, form=form, areas=areas, to_folder=to_folder)
