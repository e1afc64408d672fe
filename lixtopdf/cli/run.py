"""`lixtopdf run`: replays a wrapper, or the best of a folder of wrappers, on many files."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from lixtopdf.cli.options import PATH, batch_options
from lixtopdf.errors import WrapperError
from lixtopdf.export.formats import FORMATS

if TYPE_CHECKING:
    from lixtopdf.batch.runner import Batch


@click.command()
@click.argument("wrapper", type=PATH)
@click.option(
    "-o", "--output", type=PATH, metavar="OUT", help="Write here, not to standard output."
)
@click.option(
    "--format",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="[default: from the name of OUT, else csv]",
)
@click.option("--delimiter", metavar="CHAR", help="Between CSV cells, such as ';' or tab.")
@click.option("--report", type=PATH, metavar="FILE", help="Write statuses and problems as JSON.")
@click.option("--resume", is_flag=True, help="Go on where the same run was interrupted.")
@batch_options
def run(
    wrapper: Path,
    batch: "Batch",
    output: Path | None,
    format: str | None,
    delimiter: str | None,
    report: Path | None,
    resume: bool,
) -> None:
    """Get the records of PDFs with a wrapper.

    An INPUT is a file, a folder or a glob. WRAPPER may be a folder of wrappers: each file then goes
    to the one that fits best, and OUT is a folder that gets one file for each wrapper.

    The exit status is 0 if every document is ok, 1 if some are not, and 2 for a wrong call.

    \b
    Example:
      lixtopdf run wrapper.xml invoices/ -o items.xlsx --report report.json
    """
    from lixtopdf.batch import run as running
    from lixtopdf.cli.console import reporting
    from lixtopdf.wrapper.xmlfile import load

    files = _wrappers_in(wrapper) if wrapper.is_dir() else {}
    wrappers = {name: load(path) for name, path in files.items()} or load(wrapper)
    path = None if output == Path("-") else output
    outputs = running.Outputs(path, format, delimiter, report, resume)
    with reporting(len(batch.sources), "record", to_stdout=path is None) as note:
        running.run(batch, wrappers, outputs, note, [wrapper, *files.values()])


def _wrappers_in(folder: Path) -> dict[str, Path]:
    """Find NAME.xml and NAME/wrapper.xml, by name."""
    found: dict[str, Path] = {}
    for path in sorted([*folder.glob("[!.]*.[xX][mM][lL]"), *folder.glob("*/wrapper.xml")]):
        name = path.stem if path.parent == folder else path.parent.name
        if twin := next((found[n] for n in found if n.casefold() == name.casefold()), None):
            raise WrapperError(f"{twin} and {path} would share one output: rename one of them")
        found[name] = path
    if not found:
        raise WrapperError(f"there is no wrapper in the folder {folder}")
    return found
