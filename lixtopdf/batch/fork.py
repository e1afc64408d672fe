"""A quicker start for a command's first worker on Linux: a copy of the process, imports and all.

It saves a quarter of a short run. Everywhere else, and for all later workers, a new interpreter
does the same work.
"""

import os
import signal
import sys
import threading
from pathlib import Path

_allowed = False


def allow() -> None:
    """Declare that this process is ours, and holds nothing that a copy could spoil."""
    global _allowed
    _allowed = True


def is_safe() -> bool:
    """A copy has only the thread that made it, and would wait for ever on the locks of others."""
    has_streams = bool(sys.stdout and sys.stderr)
    threads = Path("/proc/self/task").glob("*")
    return _allowed and has_streams and sys.platform == "linux" and len(list(threads)) == 1


class Forked:
    """A copy of this process that serves requests, with what `Worker` needs of a `Popen`."""

    def __init__(self) -> None:
        from lixtopdf.batch.serve import serve

        (requests, ours_out), (ours_in, replies) = os.pipe(), os.pipe()
        self._pid = os.fork()
        if not self._pid:
            try:
                os.setsid()
                os.close(ours_out)
                os.close(ours_in)
                os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
                serve(requests, replies)
            finally:
                os._exit(0)
        os.close(requests)
        os.close(replies)
        self.stdin, self.stdout = os.fdopen(ours_out, "wb"), os.fdopen(ours_in, "rb")
        self._status: int | None = None
        self._lock = threading.Lock()

    def poll(self) -> int | None:
        return self._reap(os.WNOHANG)

    def wait(self) -> int | None:
        return self._reap(0)

    def kill(self) -> None:
        with self._lock:
            if self._status is None:
                os.kill(self._pid, signal.SIGKILL)

    def _reap(self, options: int) -> int | None:
        with self._lock:
            if self._status is None:
                pid, status = os.waitpid(self._pid, options)
                self._status = os.waitstatus_to_exitcode(status) if pid else None
            return self._status
