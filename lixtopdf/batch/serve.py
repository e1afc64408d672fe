"""The child's side of a worker: answers requests from a pipe until that is closed."""

import faulthandler
import gc
import os
import pickle
import time
import traceback
from contextlib import suppress
from pathlib import Path
from typing import IO

from lixtopdf.errors import DocumentError, LixtoError

YOUNG_OBJECTS = 100_000
"""Allocations between collections. At Python's 700, a page's characters set off dozens."""
LONG_CALL = 1
"""Seconds. A longer call leaves many pages in cycles, which rare collections would let pile up."""
LOADING = 30
"""Seconds that a call has at least until it opens a document. Imports are no document's fault."""
GRACE = 0.02
"""The share by which a time limit may be overrun. Setting the timer anew starts a thread."""


class _Watchdog:
    """Ends the process when time is up, from a C thread that no stuck code can hold back."""

    def __init__(self) -> None:
        self._seconds: float | None = None
        self._deadline = 0.0

    def start(self, seconds: float) -> None:
        self._seconds, self._deadline = seconds, 0.0
        self._allow(max(seconds, LOADING))

    def renew(self) -> None:
        if self._seconds:
            self._allow(self._seconds)

    def _allow(self, seconds: float) -> None:
        now, most = time.monotonic(), (1 + GRACE) * seconds
        if not seconds <= self._deadline - now <= most:
            self._deadline = now + most
            faulthandler.dump_traceback_later(most, exit=True, file=2)

    def stop(self) -> None:
        self._seconds = None
        faulthandler.cancel_dump_traceback_later()


watchdog = _Watchdog()


def serve(source: int = 0, sink: int = 1) -> None:
    requests, replies = os.fdopen(os.dup(source), "rb"), os.fdopen(os.dup(sink), "wb")
    os.dup2(2, 1)  # what a library prints must get neither among the replies nor among the records
    # Documents run side by side already, so a pool of threads for algebra only costs start-up.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    gc.set_threshold(YOUNG_OBJECTS)
    with suppress(EOFError, OSError):
        _send(os.getpid(), replies)
        while True:
            request, seconds = pickle.load(requests)
            start = time.monotonic()
            watchdog.start(seconds)
            _send(_answer(request), replies)
            if time.monotonic() - start > LONG_CALL:
                gc.collect()


def _send(reply: object, replies: IO[bytes]) -> None:
    watchdog.stop()
    pickle.dump(reply, replies, pickle.HIGHEST_PROTOCOL)
    replies.flush()


def _answer(request: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(request)
        return pickle.dumps(function(*arguments), pickle.HIGHEST_PROTOCOL)
    except LixtoError as error:
        return pickle.dumps(error)
    except MemoryError:
        return pickle.dumps(DocumentError("there is not enough memory to read it"))
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        cause = f"{error!r} in {Path(place.filename).name}, line {place.lineno}"
        return pickle.dumps(DocumentError(f"a fault in lixtopdf stopped the work on it: {cause}"))
