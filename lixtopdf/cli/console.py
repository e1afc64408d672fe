"""What the commands tell the user on standard error: problems, progress and a summary."""

import re
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from lixtopdf.errors import ExitStatus

if TYPE_CHECKING:
    from lixtopdf.batch.outcome import Outcome

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def printable(text: str) -> str:
    """Spell out what would let a file name or a PDF's text break the line or drive the terminal."""
    return _CONTROL.sub(lambda match: repr(match[0])[1:-1], text)


def say(line: str) -> None:
    if sys.stderr:
        print(printable(line), file=sys.stderr, flush=True)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def reporting(
    total: int, noun: str | None = None, *, to_stdout: bool
) -> Iterator[Callable[["Outcome"], None]]:
    """Yield what to call with each outcome. At the end, sum up and exit with the batch's status.

    The noun names what the outcomes count.
    """
    statuses: Counter[str] = Counter()
    records = 0
    start = time.perf_counter()

    def note(outcome: "Outcome") -> None:
        nonlocal records
        statuses[outcome.status] += 1
        records += outcome.records
        for problem in outcome.problems:
            page = f", page {problem.page}" if problem.page else ""
            say(f"{outcome.file}{page}: {outcome.status}: {problem.message}")
        if outcome.status != "ok" and not outcome.problems:
            say(f"{outcome.file}: {outcome.status}")
        advance()

    has_room = sys.stderr and sys.stderr.isatty() and not (to_stdout and sys.stdout.isatty())
    with _progress_bar(total, bool(has_room)) as advance:
        yield note
    order = ("ok", "check", "no-match", "error")
    tally = ", ".join(f"{statuses[status]:,} {status}" for status in order if statuses[status])
    found = f"{count(records, noun)} from " if noun else ""
    say(f"{found}{count(total, 'document')} in {time.perf_counter() - start:.1f} s: {tally}")
    click.get_current_context().exit(
        ExitStatus.OK if statuses["ok"] == total else ExitStatus.NOT_ALL_OK
    )


@contextmanager
def _progress_bar(total: int, shown: bool) -> Iterator[Callable[[], None]]:
    if not shown:
        yield lambda: None
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.SpinnerColumn(),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda: bar.advance(task)
