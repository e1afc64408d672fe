"""Keeps each finished document's outcome and output on disk until the whole batch is done.

That keeps memory flat, and lets an interrupted batch go on. An entry is a line with its size and
checksum, a line of JSON, and the output. It holds no pickle, so a planted journal runs no code.
"""

import json
import os
import tempfile
import zlib
from pathlib import Path

from lixtopdf.batch.outcome import Outcome
from lixtopdf.extract.result import Problem, Status
from lixtopdf.spatial.box import Box

OWNER_ONLY = 0o600
"""It holds the records, whose file may be private."""


class Journal:
    """Without a path it is a temporary file. An entry's key names all of its input."""

    def __init__(self, path: Path | None, *, resume: bool = False) -> None:
        self._path = path
        self._places: dict[str, int] = {}
        if path and not resume:
            path.unlink(missing_ok=True)
        self._file = (
            open(path, "a+b", opener=lambda name, flags: os.open(name, flags, OWNER_ONLY))  # noqa: SIM115
            if path
            else tempfile.TemporaryFile()  # noqa: SIM115
        )
        self._recover()

    def __contains__(self, key: str) -> bool:
        return key in self._places

    def __getitem__(self, key: str) -> tuple[Outcome, bytes]:
        self._file.seek(self._places[key])
        if (entry := self._read()) is None:
            raise OSError(f"{self._path} was changed by another program")
        return entry[1:]

    def add(self, key: str, outcome: Outcome, output: bytes) -> None:
        problems = [
            (p.message, p.page, p.box and list(map(float, p.box))) for p in outcome.problems
        ]
        about = (key, outcome.file, outcome.status, outcome.records, problems, outcome.wrapper)
        body = json.dumps(about).encode() + b"\n" + output
        entry = b"%d %d\n" % (len(body), zlib.crc32(body)) + body
        self._file.seek(0, os.SEEK_END)
        self._file.write(entry)
        self._file.flush()
        self._places[key] = self._file.tell() - len(entry)

    def close(self, *, keep: bool) -> None:
        try:
            self._file.close()
        finally:
            if self._path and not (keep and self._places):
                self._path.unlink(missing_ok=True)

    def _recover(self) -> None:
        """Take over the whole entries, except errors, which deserve another try."""
        place = self._file.seek(0)
        while entry := self._read():
            key, outcome, _ = entry
            if outcome.status != Status.ERROR:
                self._places[key] = place
            place = self._file.tell()
        self._file.truncate(place)

    def _read(self) -> tuple[str, Outcome, bytes] | None:
        """Read the next entry, unless it is missing or torn."""
        try:
            size, checksum = map(int, self._file.readline().split())
        except ValueError:
            return None
        body = self._file.read(size)
        if zlib.crc32(body) != checksum:
            return None
        about, _, output = body.partition(b"\n")
        key, file, status, records, listed, wrapper = json.loads(about)
        problems = tuple(Problem(text, page, box and Box(*box)) for text, page, box in listed)
        return key, Outcome(file, Status(status), records, problems, wrapper), output
