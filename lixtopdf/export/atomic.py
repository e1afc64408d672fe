"""Writes files so that an old one is replaced only by a complete new one."""

import io
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from lixtopdf.errors import LixtoError


class OutputError(LixtoError):
    """An output cannot be written."""


@contextmanager
def writing(target: object) -> Iterator[None]:
    """Turn the system's failures, such as a full disk, into a message that names the target."""
    try:
        yield
    except BrokenPipeError:
        raise  # the reader of a pipe has seen enough, which needs no message
    except OSError as error:
        raise OutputError(f"cannot write {target}: {error.strerror or error}") from error


def is_special(path: Path) -> bool:
    """Say whether the path is a device or pipe, which is written to and never replaced."""
    return path.exists() and not path.is_file()


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Yield a stream whose content becomes the file if the block ends without an error."""
    with writing(path):
        if is_special(path):
            with path.open("wb") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".lixtopdf-{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as stream:
                if replaces := target.exists():
                    shutil.copymode(target, draft)
                yield stream
                if replaces:  # or a power cut could leave an empty file where the old one was
                    stream.flush()
                    os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def standard_output() -> Iterator[IO[bytes]]:
    if sys.stdout is None:
        raise OutputError("there is no standard output: name a file with -o")
    with writing("to standard output"), ExitStack() as stack:
        stream = sys.stdout.buffer
        # Python's own stream may be unbuffered, and would then write a part and drop the rest.
        with suppress(io.UnsupportedOperation):
            stream = stack.enter_context(open(stream.fileno(), "wb", closefd=False))
        yield stream


def write_file(path: Path, content: bytes) -> None:
    with replacing(path) as stream:
        stream.write(content)


def check_targets(targets: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Refuse, before any work is done, files that must not or cannot be written."""
    places: dict[str, Path] = {}
    existing: dict[tuple[int, int], Path] = {}
    for target in targets:
        with writing(target):
            if target.is_dir():
                raise OutputError(f"cannot write {target}: it is a folder")
            if not target.parent.is_dir():
                raise OutputError(f"cannot write {target}: there is no folder {target.parent}")
            if is_special(target):
                continue
            if (place := os.path.normcase(os.path.realpath(target))) in places:
                raise OutputError(f"{target} is named for two outputs")
            places[place] = target
            if target.exists() and not os.access(target, os.W_OK):
                raise OutputError(f"cannot write {target}: it is read-only")
            if identity := _identity(target):
                existing[identity] = target
    for path in inputs if existing else ():
        if (identity := _identity(path)) in existing:
            raise OutputError(f"{existing[identity]} is an input, and cannot also be an output")
    for target in places.values():
        # The shell makes `-o *.pdf` name the first PDF as the output and only the rest as inputs.
        if target.suffix.lower() == ".pdf":
            raise OutputError(f"{target} is the name of a PDF, and cannot be an output")


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
