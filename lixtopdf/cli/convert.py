"""Runs a command that turns each document into files of its own, as `tables` and `layout` do."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from lixtopdf.batch.outcome import Outcome
from lixtopdf.batch.runner import Batch, Workers
from lixtopdf.batch.sources import Source, unique_names
from lixtopdf.cli.console import reporting
from lixtopdf.errors import DocumentError
from lixtopdf.export.atomic import check_targets, standard_output, write_file, writing
from lixtopdf.export.files import File
from lixtopdf.extract.result import Problem, Status

if TYPE_CHECKING:
    from lixtopdf.layout.document import Document

Work = Callable[["Document", str], Iterable[File | Problem]]
"""Given a document and a name that no other has, yields files and problems."""

REPAIRED = Problem("the file is damaged and was repaired, so content may be missing")


def convert(batch: Batch, work: Work, folder: Path | None, inputs: Sequence[Path] = ()) -> None:
    """Do the work on each document in a worker, and exit with the batch's status.

    The files go into the folder or, without one, to standard output. `inputs` are other files
    that the command reads, and that no output may replace.
    """
    names = unique_names(batch.sources)
    target = folder.absolute() if folder else None
    kept = [path.absolute() for path in inputs]

    def task(index: int, workers: Workers) -> tuple[Outcome, bytes]:
        source = batch.sources[index]
        try:
            return workers.call(_convert_one, work, source, names[index], target, kept)
        except DocumentError as error:
            return Outcome(source.name, Status.ERROR, problems=(Problem(str(error)),)), b""

    if folder:
        with writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
    with (
        reporting(len(batch.sources), to_stdout=folder is None) as note,
        closing(batch.map(task)) as outcomes,
    ):
        for outcome, content in outcomes:
            if content:
                with standard_output() as stream:
                    stream.write(content)
            note(outcome)


def _convert_one(
    work: Work, source: Source, name: str, folder: Path | None, kept: list[Path]
) -> tuple[Outcome, bytes]:
    printed, problems = [], []
    with source.open() as document:
        for product in work(document, name):
            if isinstance(product, Problem):
                problems.append(product)
            elif folder is None:
                printed.append(product[1])
            else:
                path = folder / product[0]
                with writing(path):
                    path.parent.mkdir(parents=True, exist_ok=True)
                check_targets([path], [Path(source.path), *kept])
                write_file(path, product[1])
        if document.repaired:
            problems.append(REPAIRED)
    status = Status.CHECK if problems else Status.OK
    return Outcome(source.name, status, problems=tuple(problems)), b"".join(printed)
