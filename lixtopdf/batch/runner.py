"""Works through the documents of a batch on an executor, and hands back the outcomes in order."""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from lixtopdf.batch.limits import Limits
from lixtopdf.batch.sources import Source
from lixtopdf.batch.worker import Worker, answer, ask
from lixtopdf.errors import LixtoError

IN_HAND = 2
"""Documents under way for each worker, so that its next one is always waiting."""
AHEAD = 32
"""Documents for each worker that may be done while an earlier, longer one holds up the output."""

T = TypeVar("T")
_thread = threading.local()


def cores() -> int:
    """Return the number of cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@dataclass(frozen=True)
class Batch:
    """Documents, and the means to read them."""

    sources: Sequence[Source]
    jobs: int = field(default_factory=cores)
    """How many documents to read at once. With an executor, how many workers to keep busy."""
    limits: Limits = field(default_factory=Limits)
    executor: Executor | None = None

    def __post_init__(self) -> None:
        if self.jobs < 1:
            raise LixtoError(f"the number of jobs must be 1 or more, not {self.jobs}")

    def map(self, task: Callable[[int, "Workers"], T]) -> Generator[T, None, None]:
        """Yield the task's outcome for the index of each source. Closing this stops the work.

        The task runs in a thread of this process, and must leave all reading to the workers.
        """
        with ExitStack() as stack:
            threads = ThreadPoolExecutor(IN_HAND * self.jobs)
            stack.callback(threads.shutdown, wait=False, cancel_futures=True)
            executor = self.executor or stack.enter_context(_local(self.jobs, self.limits))
            workers = Workers(executor, self.limits)
            stack.callback(workers.cancel)
            pending: deque[Future[T]] = deque()
            for index in range(len(self.sources)):
                pending.append(threads.submit(task, index, workers))
                if len(pending) == AHEAD * self.jobs:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()


class Workers:
    """Calls picklable functions in workers. One that fails or passes a limit is a DocumentError."""

    def __init__(self, executor: Executor, limits: Limits) -> None:
        self._executor, self._limits = executor, limits
        self._pending: set[Future[bytes]] = set()
        self._cancelled = False

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        return self.each(function, [arguments])[0]

    def each(self, function: Callable[..., T], calls: Iterable[tuple[Any, ...]]) -> list[T]:
        """Make several calls side by side."""
        futures: list[Future[bytes]] = []
        try:
            for request in [ask(function, *arguments) for arguments in calls]:
                with _blaming_executor():
                    if self._cancelled:
                        raise LixtoError("the batch was stopped")
                    futures.append(self._executor.submit(_in_worker, request, self._limits))
                self._pending.add(futures[-1])
            return [answer(_reply(future)) for future in futures]
        finally:
            for future in futures:
                future.cancel()
                self._pending.discard(future)

    def cancel(self) -> None:
        self._cancelled = True
        for future in self._pending.copy():
            future.cancel()


def _reply(future: Future[bytes]) -> bytes:
    with _blaming_executor():
        return future.result()


@contextmanager
def _blaming_executor() -> Iterator[None]:
    """No document can make an executor fail, so such a failure ends the batch."""
    try:
        yield
    except LixtoError:
        raise
    except Exception as error:
        raise LixtoError(f"the executor failed: {error!r}") from error


def _in_worker(request: bytes, limits: Limits) -> bytes:
    """The task that an executor runs. Each of its threads keeps a worker of its own."""
    if not hasattr(_thread, "worker"):
        _thread.worker = Worker()
    worker: Worker = _thread.worker
    return worker.call(request, limits)


@contextmanager
def _local(jobs: int, limits: Limits) -> Iterator[Executor]:
    """Yield an executor for this machine, whose workers are stopped even in mid-document."""
    workers = [Worker() for _ in range(jobs)]
    workers[-1].start(limits)  # the quickest way to start one is open only before any thread runs
    unclaimed = workers.copy()
    with ThreadPoolExecutor(
        jobs, initializer=lambda: setattr(_thread, "worker", unclaimed.pop())
    ) as executor:
        try:
            yield executor
        finally:
            for worker in workers:
                worker.close()
