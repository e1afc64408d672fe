"""Runs jobs in other processes and hands their results back on the interface thread."""

import time
from collections import deque
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from lixtopdf.batch.limits import Limits
from lixtopdf.errors import LixtoError
from lixtopdf.gui.jobs.process import Process
from lixtopdf.gui.model.timers import delayed

T = TypeVar("T")

RESTART_COST = 3.0
"""Seconds. An unwanted job younger than this is left to finish: a new process starts cold."""
PATROL = 1000
"""Milliseconds between looks at whether the running jobs are still wanted."""
LONG_JOB = 5.0
"""Seconds. A process that keeps no documents is ended after such a job, to give its memory back."""


@dataclass(eq=False, slots=True)
class Job(Generic[T]):
    work: Callable[[], T]
    """Runs in the other process, so it must pickle: a module's function or a partial of one."""
    then: Callable[[T], object]
    failed: Callable[[LixtoError], object]
    wanted: Callable[[], bool] = lambda: True
    """Asked before the job starts and when it ends. An unwanted job is dropped in silence."""
    key: Hashable = None
    """A job is not queued while another with its key is."""
    patience: float = Limits().seconds
    """Seconds that it may spend on one page."""
    started: float = 0.0


class Worker(QObject):
    """A queue in front of some processes, which start when first needed."""

    busy_changed = Signal()
    _finished = Signal(object)

    def __init__(self, *modules: str, size: int = 1, started: Process | None = None) -> None:
        super().__init__()
        self._size, self._modules = size, modules
        self._keeps_state = bool(modules or started)
        self._idle = [started] if started else []
        self._waiting: deque[Job[Any]] = deque()
        self._running: dict[Future[Any], tuple[Job[Any], Process]] = {}
        self._keys: set[Hashable] = set()
        self._closed = False
        self._patrol = delayed(self, PATROL, self.drop_unwanted)
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._waiting or self._running)

    def warm_up(self) -> None:
        if not (self._idle or self._running or self._closed):
            self._idle.append(Process(*self._modules))

    def ask(self, job: Job[T], *, first: bool = False) -> None:
        if self._closed or job.key in self._keys:
            return
        if job.key is not None:
            self._keys.add(job.key)
        was_busy = self.busy
        (self._waiting.appendleft if first else self._waiting.append)(job)
        self._dispatch()
        if not was_busy:
            self.busy_changed.emit()

    def drop_unwanted(self, older_than: float = RESTART_COST) -> None:
        """Stop the processes that have long been busy with something no longer wanted."""
        for future, (job, process) in list(self._running.items()):
            if not job.wanted() and time.monotonic() - job.started >= older_than:
                del self._running[future]
                self._keys.discard(job.key)
                process.stop()
                self._carry_on()
        if self._running:
            self._patrol.start()

    def close(self) -> None:
        processes = [*self._idle, *(process for _, process in self._running.values())]
        self._closed, self._idle, self._running = True, [], {}
        self._waiting.clear()
        for process in processes:
            process.stop()

    def _dispatch(self) -> None:
        while self._waiting and len(self._running) < self._size:
            job = self._waiting.popleft()
            if not job.wanted():
                self._keys.discard(job.key)
                continue
            job.started = time.monotonic()
            process = self._idle.pop() if self._idle else Process(*self._modules)
            future = process.submit(job.work, job.patience)
            self._running[future] = job, process
            future.add_done_callback(self._report)
            if not self._patrol.isActive():
                self._patrol.start()

    def _report(self, future: Future[Any]) -> None:
        if not self._closed:
            self._finished.emit(future)

    def _deliver(self, future: Future[Any]) -> None:
        if future not in self._running:
            return
        job, process = self._running.pop(future)
        if self._keeps_state or time.monotonic() - job.started < LONG_JOB:
            self._idle.append(process)
        else:
            process.stop()
        self._keys.discard(job.key)
        try:
            if not job.wanted():
                return
            try:
                result = future.result()
            except LixtoError as error:
                job.failed(error)
            else:
                job.then(result)
        finally:
            self._carry_on()

    def _carry_on(self) -> None:
        self._dispatch()
        if not self.busy:
            self.busy_changed.emit()
