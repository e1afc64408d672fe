"""A worker process that may crash, hang or be stopped without harm to the window."""

import re
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from importlib import import_module
from typing import TypeVar, cast

from lixtopdf.batch.limits import Limits
from lixtopdf.batch.worker import Worker, answer, ask
from lixtopdf.errors import DocumentError

T = TypeVar("T")


class Process:
    """Takes one call after another. A thread waits for each, so the caller never does."""

    def __init__(self, *modules: str) -> None:
        """Start now, and import the modules ahead of the first call."""
        self._worker = Worker()
        self._thread = ThreadPoolExecutor(1)
        self.submit(partial(_load, *modules), Limits().seconds)

    def submit(self, work: Callable[[], T], seconds: float) -> Future[T]:
        """Make a call that may take so many seconds for each page that it reads."""
        return self._thread.submit(self._call, work, seconds)

    def stop(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._worker.close()

    def _call(self, work: Callable[[], T], seconds: float) -> T:
        try:
            return cast(T, answer(self._worker.call(ask(work), Limits(seconds))))
        except DocumentError as error:
            # The window has no use for the name of a command-line option.
            raise type(error)(re.sub(r" \(see --[a-z-]+\)$", "", str(error))) from None


def _load(*modules: str) -> None:
    for module in modules:
        import_module(module)
