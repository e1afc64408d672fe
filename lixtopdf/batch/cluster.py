"""Connects to a Dask cluster, with the extra `dask`."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from lixtopdf.errors import LixtoError

CONNECT_TIMEOUT = 10
"""Seconds. A scheduler that is up answers at once, and a mistyped address should not hang."""


@contextmanager
def dask_executor(address: str) -> Iterator[tuple[Executor, int]]:
    """Yield an executor on the scheduler at the address, and the number of its threads."""
    try:
        from distributed import Client
    except ImportError:
        raise LixtoError("--scheduler needs Dask: pip install 'dask[distributed]'") from None
    try:
        client = Client(address, timeout=CONNECT_TIMEOUT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise LixtoError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        yield client.get_executor(pure=False), sum(client.nthreads().values())
