"""A child process that makes one call at a time, under limits of time and memory.

Whatever executor runs a batch, its tasks hand the reading of PDFs to such a child. So a crash or
a hang costs one document and never the executor, and executors of threads are safe although
PyMuPDF is not. `multiprocessing` cannot start the child: it would either fork a process that has
threads or run the user's script again, and may not be used inside a Dask worker.
"""

import mmap
import os
import pickle
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

from lixtopdf.batch import fork
from lixtopdf.batch.limits import Limits
from lixtopdf.errors import DocumentError, LixtoError

WORKER_FLAG = "--worker"
"""Makes the desktop build, which has no Python to call, act as the child."""
TIMED_OUT = 1
"""The exit status with which `faulthandler` ends a child whose time is up."""
FASTEST_GROWTH = 2000
"""Megabytes a second that a runaway reader takes. Memory is checked before it is a quarter over."""
POLLS = 0.02, 0.5
"""Seconds: the least and the most between two checks of memory."""

T = TypeVar("T")


class Worker:
    """Starts its child on the first call, and again after one that ended it."""

    def __init__(self) -> None:
        self._child: _Child | None = None
        self._closed = False
        self._lock = threading.Lock()

    def start(self, limits: Limits) -> "_Child":
        """Have a child ready."""
        with self._lock:
            if self._closed:
                raise LixtoError("the batch was stopped")
            if self._child is None or not self._child.is_fit(limits):
                if self._child:
                    self._child.stop()
                self._child = _Child()
                weakref.finalize(self, self._child.stop)
            return self._child

    def call(self, request: bytes, limits: Limits) -> bytes:
        """Have the child answer a request made by `ask`. The reply is for `answer`."""
        return self.start(limits).call(request, limits)

    def close(self) -> None:
        """End the child at once. Any thread may call this."""
        with self._lock:
            self._closed = True
            if self._child:
                self._child.stop()


def call_once(limits: Limits, function: Callable[..., T], *arguments: object) -> T:
    """Make a single call in a worker of its own."""
    with closing(Worker()) as worker:
        result: T = answer(worker.call(ask(function, *arguments), limits))
    return result


def ask(function: Callable[..., object], *arguments: object) -> bytes:
    return pickle.dumps((function, arguments), pickle.HIGHEST_PROTOCOL)


def answer(reply: bytes) -> Any:
    """Return what the call returned, or raise what it raised."""
    outcome = pickle.loads(reply)
    if isinstance(outcome, LixtoError):
        raise outcome
    return outcome


class _Child:
    def __init__(self) -> None:
        try:
            self._process = _start()
        except OSError as error:
            raise LixtoError(f"cannot start a worker process: {error.strerror}") from error
        self._is_watched = False
        self._megabytes = 0
        self._limits = Limits()
        self._stopped = threading.Event()

    def is_fit(self, limits: Limits) -> bool:
        """Say whether it is alive, and not so swollen that the next document would pay for it."""
        return self._process.poll() is None and self._megabytes < limits.megabytes / 2

    def call(self, request: bytes, limits: Limits) -> bytes:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        self._limits = limits
        try:
            if not self._is_watched:
                # The child tells its own id, as on Windows our process is only its launcher.
                pid = pickle.load(replies)
                threading.Thread(target=self._watch_memory, args=(pid,), daemon=True).start()
                self._is_watched = True
            pickle.dump((request, limits.seconds), requests, pickle.HIGHEST_PROTOCOL)
            requests.flush()
            reply: bytes = pickle.load(replies)
        except (OSError, ValueError, EOFError, pickle.UnpicklingError):
            raise self._cause_of_death() from None
        return reply

    def stop(self) -> None:
        self._stopped.set()
        self._process.kill()
        self._process.wait()
        for pipe in self._process.stdin, self._process.stdout:
            with suppress(OSError):  # a request may be left that nobody will read
                assert pipe
                pipe.close()

    def _cause_of_death(self) -> LixtoError:
        status = self._process.wait()
        if not self._is_watched:
            return LixtoError(f"a worker process ended as it started, with status {status}")
        if self._megabytes > self._limits.megabytes:
            return DocumentError(
                f"it needs more than {self._limits.megabytes} MB of memory (see --memory-limit)"
            )
        if status == TIMED_OUT:
            return DocumentError(
                f"a page took more than {self._limits.seconds:g} s (see --time-limit)"
            )
        return DocumentError(f"the process that was reading it crashed, with status {status}")

    def _watch_memory(self, pid: int) -> None:
        while True:
            pause = self._limits.megabytes / 4 / FASTEST_GROWTH
            if self._stopped.wait(min(max(POLLS[0], pause), POLLS[1])):
                return
            self._megabytes = _resident_bytes(pid) >> 20
            if self._megabytes > self._limits.megabytes:
                self._process.kill()
                return


def _resident_bytes(pid: int) -> int:
    """Return the memory that a process holds, or 0 if it is gone."""
    with suppress(OSError):
        return int(Path(f"/proc/{pid}/statm").read_bytes().split()[1]) * mmap.PAGESIZE
    import psutil  # only where it is needed, since that takes as long as several pages

    with suppress(psutil.Error):
        return psutil.Process(pid).memory_info().rss
    return 0


def _start() -> "subprocess.Popen[bytes] | fork.Forked":
    if fork.is_safe():
        return fork.Forked()
    arguments = [WORKER_FLAG] if getattr(sys, "frozen", False) else ["-P", "-m", "lixtopdf.batch"]
    return subprocess.Popen(
        [sys.executable, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        # These keep Ctrl-C for the parent, on POSIX and on Windows.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
