"""Writes records to a file or to standard output, for the window and the command line alike."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from lixtopdf.export.atomic import OutputError, replacing, standard_output
from lixtopdf.export.formats import FORMATS, Format, csv_delimiter, format_name


def choose_format(
    fields: Iterable[str], path: Path | None, name: str | None = None, delimiter: str | None = None
) -> Format:
    """Set up the format that was asked for, or else the one that the file's name implies."""
    return FORMATS[format_name(path, name)](tuple(fields), csv_delimiter(path, delimiter))


def write_parts(parts: Iterable[bytes], format: Format, path: Path | None) -> None:
    """Join the documents' parts in the file or, without one, on standard output as they come."""
    if path:
        with replacing(path) as stream:
            stream.write(format.file_mark)
            format.write(parts, stream)
        return
    with standard_output() as stream:
        if format.is_binary and stream.isatty():
            raise OutputError("this format cannot be shown on a terminal: name a file with -o")
        format.write(_flushed(parts, stream), stream)


def _flushed(parts: Iterable[bytes], stream: IO[bytes]) -> Iterator[bytes]:
    for part in parts:
        yield part
        stream.flush()
