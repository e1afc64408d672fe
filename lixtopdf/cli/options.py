"""The arguments and options that the commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from lixtopdf.batch.limits import Limits

PATH = click.Path(path_type=Path, readable=False)
"""Any path. The code that uses it says what is wrong with it."""
GIVEN_PATH = click.Path(readable=False)
"""The same, spelt as the user gave it."""

password_option = click.option(
    "--password",
    envvar="LIXTOPDF_PASSWORD",
    help="Open locked PDFs with this. The variable LIXTOPDF_PASSWORD does the same.",
)
pages_option = click.option("--pages", metavar="PAGES", help="Read only these, such as 1,3-5,9-.")


def limit_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the limits of time and memory. The command gets them as `limits`."""

    @click.option(
        "--time-limit",
        type=float,
        default=Limits().seconds,
        show_default=True,
        metavar="SECONDS",
        help="Give up a document when one of its pages takes longer.",
    )
    @click.option(
        "--memory-limit",
        default=Limits().megabytes,
        show_default=True,
        metavar="MB",
        help="Give up a document that needs more memory.",
    )
    @wraps(command)
    def with_limits(time_limit: float, memory_limit: int, **own: Any) -> None:
        command(limits=Limits(time_limit, memory_limit), **own)

    return with_limits


def batch_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add INPUT... and the options on how to read them. The command gets them as one `batch`."""

    @click.argument("inputs", metavar="INPUT...", nargs=-1, required=True, type=GIVEN_PATH)
    @pages_option
    @password_option
    @click.option(
        "-j", "--jobs", type=int, metavar="N", help="Read with N processes.  [default: the cores]"
    )
    @click.option("--scheduler", metavar="ADDRESS", help="Read on this Dask cluster.")
    @limit_options
    @wraps(command)
    def with_batch(
        inputs: tuple[str, ...],
        pages: str | None,
        password: str | None,
        jobs: int | None,
        scheduler: str | None,
        limits: Limits,
        **own: Any,
    ) -> None:
        from lixtopdf.batch.runner import Batch, cores
        from lixtopdf.batch.sources import find_sources

        sources = find_sources(inputs, pages, password)
        executor, threads = None, 0
        if scheduler:
            from lixtopdf.batch.cluster import dask_executor

            executor, threads = click.get_current_context().with_resource(dask_executor(scheduler))
        jobs = (threads or cores()) if jobs is None else jobs
        command(batch=Batch(sources, jobs, limits, executor), **own)

    return with_batch
