"""Turns the files, folders and globs that a user names into the documents of a batch."""

import glob
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from lixtopdf.errors import DocumentError, LixtoError

if TYPE_CHECKING:
    from lixtopdf.layout.document import Document

Inputs = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
Passwords = str | Mapping[str, str] | None
"""One password for all files, or one for each file's name as given."""
LONGEST_NAME = 200
"""Bytes. File systems allow 255, and numbers and a suffix are still to be added."""


@dataclass(frozen=True, slots=True)
class Pages:
    """A choice of pages, whatever a document's length."""

    spans: tuple[range, ...]

    @classmethod
    def parse(cls, text: str) -> "Pages":
        """Read a choice such as `1,3-5,9-`."""
        spans = []
        for piece in text.split(","):
            match = re.fullmatch(r"\s*(\d{1,9})\s*(?:([-–])\s*(\d{1,9})?\s*)?", piece)
            first, dash, last = match.groups() if match else (0, "", "")
            span = range(int(first), int(last or (sys.maxsize - 1 if dash else first)) + 1)
            if not span or span.start < 1:
                raise LixtoError(f"{text!r} is not a choice of pages such as 1,3-5,9-")
            spans.append(span)
        return cls(tuple(spans))

    def __contains__(self, number: object) -> bool:
        return any(number in span for span in self.spans)


@dataclass(frozen=True, slots=True)
class Source:
    """One document of a batch, and how to open it."""

    name: str
    """The path as the user gave it."""
    path: str
    """The absolute path, since a worker may have another working folder."""
    pages: Pages | None = None
    password: str | None = field(default=None, repr=False)
    fault: str | None = None
    """Why there is nothing to open, for a folder or glob that gave no file."""

    @classmethod
    def of(cls, name: str, pages: str | None = None, password: str | None = None) -> "Source":
        chosen = None if pages is None else Pages.parse(pages)
        return cls(name, str(Path(name).absolute()), chosen, password)

    def open(self) -> "Document":
        from lixtopdf.batch.serve import watchdog
        from lixtopdf.batch.watched import WatchedDocument

        if self.fault:
            raise DocumentError(self.fault)
        watchdog.renew()
        return WatchedDocument(Path(self.path), password=self.password, pages=self.pages)


def find_sources(
    inputs: Inputs, pages: str | None = None, password: Passwords = None
) -> list[Source]:
    """List the documents in the order given. A path that comes up twice counts once."""
    sources: dict[str, Source] = {}
    for given in [inputs] if isinstance(inputs, str | os.PathLike) else inputs:
        for name, fault in _expand(os.fspath(given)):
            secret = password.get(name) if isinstance(password, Mapping) else password
            source = replace(Source.of(name, pages, secret), fault=fault)
            sources.setdefault(os.path.normcase(source.path), source)
    return list(sources.values())


def unique_names(sources: Sequence[Source]) -> list[str]:
    """Name each document after its file. Namesakes, in any letter case, are `NAME~2` and on."""
    stems = [_stem(source) for source in sources]
    taken = {stem.casefold() for stem in stems}
    copies: dict[str, int] = {}
    names = []
    for stem in stems:
        key = stem.casefold()
        copies[key] = copies.get(key, 0) + 1
        while copies[key] > 1 and f"{key}~{copies[key]}" in taken:
            copies[key] += 1
        names.append(stem if copies[key] == 1 else f"{stem}~{copies[key]}")
    return names


def _stem(source: Source) -> str:
    stem = Path(source.name).stem.lstrip(".") or "document"
    while len(stem.encode(errors="replace")) > LONGEST_NAME:
        stem = stem[:-1]
    return stem


def _expand(given: str) -> Iterator[tuple[str, str | None]]:
    """Yield file names, each with the reason why it cannot be read, if one is known."""
    if os.path.isdir(given):
        yield from _search(given) or [(given, "there is no PDF in this folder")]
    elif os.path.lexists(given) or glob.escape(given) == given:
        yield given, None
    else:
        found: list[tuple[str, str | None]] = []
        for match in sorted(glob.glob(given, recursive=True)):
            found += _search(match) if os.path.isdir(match) else [(match, None)]
        yield from found or [(given, "no file matches this name")]


def _search(folder: str) -> list[tuple[str, str | None]]:
    found: list[tuple[str, str | None]] = []

    def note(error: OSError) -> None:
        found.append((error.filename, f"the folder cannot be read: {error.strerror}"))

    for parent, folders, files in os.walk(folder, onerror=note):
        folders.sort()
        for file in sorted(files):
            # macOS keeps a file's attributes in ._NAME when it writes to a stick or an archive.
            if file.lower().endswith(".pdf") and not file.startswith("._"):
                found.append((os.path.join(parent, file), None))
    return found
