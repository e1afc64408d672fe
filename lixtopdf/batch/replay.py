"""Replays wrappers on a batch. A long file is scanned by several workers, a range of pages each."""

import pickle
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from lixtopdf.batch.outcome import Outcome
from lixtopdf.batch.runner import IN_HAND, Batch, Workers
from lixtopdf.batch.sources import Source
from lixtopdf.errors import DocumentError
from lixtopdf.extract.result import Problem, Record, Result, Status
from lixtopdf.wrapper.model import Wrapper

SPLIT_LAST = 64
"""Pages from which one of the last files is split. Fewer are read while a second worker starts."""
SPLIT_ANY = 500
"""Pages from which any file is split, even for one worker: packed, its records take less memory."""
SHORTEST_PIECE = 16
"""Pages. Each range pays for opening the file again."""
LONGEST_PIECE = 125
"""Pages. The records of that many dense ones take about 30 MB until they are packed."""
PIECE_WORDS = 15_000
"""Words of the pages that are kept while a range is scanned, which goes through them just once."""


@dataclass(frozen=True)
class Job:
    """A wrapper, and what a worker makes of its result, so that only bytes come back."""

    wrapper: Wrapper
    render: Callable[[Result], bytes]
    name: str | None = None
    """Tells it from the other jobs, where each document goes to the one that fits best."""


@dataclass(frozen=True)
class _LongFile:
    job: int
    numbers: Sequence[int]


def replay(batch: Batch, jobs: Sequence[Job]) -> Generator[tuple[Outcome, bytes], None, None]:
    """Yield each document's outcome and rendered result, in order."""
    pickled = pickle.dumps(jobs)

    def task(index: int, workers: Workers) -> tuple[Outcome, bytes]:
        source = batch.sources[index]
        is_among_last = len(batch.sources) - index <= IN_HAND * batch.jobs
        split_from = SPLIT_LAST if is_among_last and batch.jobs > 1 else SPLIT_ANY
        try:
            begun = workers.call(_begin, pickled, source, split_from)
            if not isinstance(begun, _LongFile):
                return begun
            pieces = _pieces(begun.numbers, batch.jobs)
            scans = workers.each(_scan, [(pickled, begun.job, source, piece) for piece in pieces])
            return workers.call(_assemble, pickled, begun.job, source, scans)
        except DocumentError as error:
            return _unmatched(jobs, Result(source.name, Status.ERROR, [], [Problem(str(error))]))

    return batch.map(task)


def _pieces(numbers: Sequence[int], workers: int) -> list[Sequence[int]]:
    """Cut ever shorter ranges, so that there are few and no worker waits long for the last."""
    pieces = []
    while numbers:
        size = min(max(SHORTEST_PIECE, len(numbers) // (workers + 1)), LONGEST_PIECE)
        pieces.append(numbers[:size])
        numbers = numbers[size:]
    return pieces


def _finished(job: Job, result: Result) -> tuple[Outcome, bytes]:
    rows = _count_rows(result.records)
    outcome = Outcome(result.file, result.status, rows, tuple(result.problems), job.name)
    return outcome, job.render(result)


def _count_rows(records: list[Record]) -> int:
    return sum([_count_rows(record.children) if record.children else 1 for record in records])


def _unmatched(jobs: Sequence[Job], result: Result) -> tuple[Outcome, bytes]:
    """Finish a document with no records. Among named jobs, it belongs to none."""
    if jobs[0].name is None:
        return _finished(jobs[0], result)
    return Outcome(result.file, result.status, 0, tuple(result.problems)), b""


# The rest runs in workers, and only they import the reader.


@lru_cache(maxsize=1)
def _jobs(pickled: bytes) -> Sequence[Job]:
    jobs: Sequence[Job] = pickle.loads(pickled)
    return jobs


def _begin(pickled: bytes, source: Source, split_from: int) -> tuple[Outcome, bytes] | _LongFile:
    from lixtopdf.extract.replay import assemble, fit, scan

    jobs, best = _jobs(pickled), 0
    with source.open() as document:
        if jobs[0].name is not None:
            fits = [fit(job.wrapper, document) for job in jobs]
            if not max(fits):
                problem = Problem("none of the wrappers fits it")
                return _unmatched(jobs, Result(source.name, Status.NO_MATCH, [], [problem]))
            best = fits.index(max(fits))
        if len(document.numbers) >= split_from:
            return _LongFile(best, document.numbers)
        whole = scan(jobs[best].wrapper, document, document.numbers)
    return _finished(jobs[best], assemble(jobs[best].wrapper, source.name, [whole]))


def _scan(pickled: bytes, job: int, source: Source, numbers: Sequence[int]) -> bytes:
    """Return the scan packed, since the process between the workers has no use for it."""
    from lixtopdf.batch.packing import pack
    from lixtopdf.extract.replay import scan

    with source.open() as document:
        document.kept_words = PIECE_WORDS
        return pack(scan(_jobs(pickled)[job].wrapper, document, numbers))


def _assemble(
    pickled: bytes, job: int, source: Source, scans: list[bytes]
) -> tuple[Outcome, bytes]:
    from lixtopdf.batch.packing import unpack
    from lixtopdf.extract.replay import assemble

    chosen = _jobs(pickled)[job]
    result = assemble(chosen.wrapper, source.name, [unpack(scan) for scan in scans])
    return _finished(chosen, result)
