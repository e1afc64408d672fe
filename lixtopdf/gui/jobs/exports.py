"""The job that exports, by the code of `lixtopdf run`. Its own workers read the PDFs."""

from collections.abc import Sequence
from pathlib import Path

from lixtopdf.batch.outcome import Outcome
from lixtopdf.batch.run import Outputs, run
from lixtopdf.batch.runner import Batch, cores
from lixtopdf.batch.sources import find_sources
from lixtopdf.errors import LixtoError
from lixtopdf.extract.result import Status
from lixtopdf.gui.jobs.messages import Source
from lixtopdf.wrapper.model import Wrapper

MOST_WORKERS = 4
"""Each takes over 100 MB, beside the window's own workers."""
HUGE = 50_000
"""Rows of one document. Split among workers, so many would be in memory twice over."""


def export(
    sources: Sequence[Source],
    wrapper: Wrapper,
    target: Path,
    tally: Path,
    longest: int,
    protected: Sequence[Path],
) -> tuple[int, int]:
    """Do what `lixtopdf run` does. Return the number of rows, and of documents that are not ok.

    `longest` is the most rows that one document is expected to have. `protected` are files,
    such as the wrapper's own, that the export must not replace.
    """
    outcomes: list[Outcome] = []

    def note(outcome: Outcome) -> None:
        outcomes.append(outcome)
        with tally.open("ab") as file:
            file.write(b".")

    passwords = {source.path: source.password for source in sources if source.password}
    jobs = 1 if longest >= HUGE else min(cores(), MOST_WORKERS)
    batch = Batch(find_sources([source.path for source in sources], password=passwords), jobs)
    run(batch, wrapper, Outputs(target), note, protected)
    if all(outcome.status is Status.ERROR for outcome in outcomes):
        raise LixtoError("none of the documents could be read")
    return sum(o.records for o in outcomes), sum(o.status != Status.OK for o in outcomes)
