"""Jobs on records: replaying a wrapper, and sorting and copying what it found."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

import psutil

from lixtopdf.batch.watched import WatchedDocument
from lixtopdf.concepts.convert import Conversion, convert, propose
from lixtopdf.export.formats import cell_text
from lixtopdf.export.text import csv_bytes
from lixtopdf.extract.replay import extract
from lixtopdf.gui.jobs import shelf
from lixtopdf.gui.jobs.findings import Change, Findings, compare, pack
from lixtopdf.gui.jobs.messages import Source
from lixtopdf.wrapper.model import Wrapper

NICENESS = 10
TYPING_SAMPLE = 2000
"""Values from which the type of a column is judged."""

Parts = Sequence[tuple[str, Findings]]
"""Each document's name and findings."""


def replay(
    source: Source, wrapper: Wrapper, before: Findings | None, *, keep_open: bool
) -> tuple[Findings, Change | None]:
    if keep_open:
        result = extract(wrapper, shelf.document(source))
    else:
        _give_way()
        with WatchedDocument(Path(source.path), password=source.password) as document:
            result = extract(wrapper, document)
    findings = pack(result, wrapper.field_names, cell_text)
    return findings, compare(before, findings) if before else None


def preview(source: Source, wrapper: Wrapper, page: int) -> Findings:
    """Replay on a page and its neighbours, after the first, which often has the headings."""
    document = shelf.excerpt(shelf.document(source), (1, page - 1, page, page + 1))
    return pack(extract(wrapper, document), wrapper.field_names, cell_text)


def arrange(parts: Parts, wanted: str, sort: tuple[str, bool] | None) -> Sequence[int]:
    """Return the numbers of the rows that hold the wanted text, sorted by a column."""
    order = range(sum(findings.row_count for _, findings in parts))
    numbers: Sequence[int] = order
    if wanted := wanted.casefold():
        rows = ((name, *row.texts) for name, findings in parts for row in findings.rows())
        numbers = [n for n, texts in enumerate(rows) if wanted in "\t".join(texts).casefold()]
    if sort:
        column, descending = sort
        texts = [text for (text,) in _columns(parts, [column])]
        keys = _sort_keys(texts)
        filled = sorted((n for n in numbers if texts[n]), key=keys.__getitem__, reverse=descending)
        numbers = filled + [n for n in numbers if not texts[n]]
    return array("l", numbers)


def cells(
    parts: Parts, order: Sequence[int] | None, spans: Sequence[range], names: Sequence[str]
) -> str:
    """Return cells as a spreadsheet pastes them, none of them a formula."""
    rows = list(_columns(parts, names))
    shown = sorted({n for span in spans for n in span})
    chosen = (rows[n if order is None else order[n]] for n in shown)
    return csv_bytes(chosen, "\t").decode().removesuffix("\r\n")


def conversion_for(parts: Parts, name: str) -> Conversion | None:
    return _conversion(text for (text,) in _columns(parts, [name]))


def _give_way() -> None:
    """Run behind the window and the teacher, for which the user is waiting."""
    process = psutil.Process()
    process.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", max(process.nice(), NICENESS)))


def _columns(parts: Parts, names: Sequence[str]) -> Iterator[list[str]]:
    for file, findings in parts:
        own = ("file", "page", *findings.fields)
        places = [own.index(name) if name in own else len(own) for name in names]
        for row in findings.rows():
            texts = (file, str(row.page), *row.texts, "")
            yield [texts[place] for place in places]


def _conversion(texts: Iterable[str]) -> Conversion | None:
    return propose(islice(filter(None, texts), TYPING_SAMPLE))


def _sort_keys(texts: Sequence[str]) -> list[tuple[object, ...]]:
    """Sort amounts and dates by their value, and other text with its digits as numbers."""
    conversion = _conversion(texts)

    def key(text: str) -> tuple[object, ...]:
        if conversion and (value := convert(text, conversion)) is not None:
            return 0, value
        return 1, re.sub(r"\d+", lambda digits: digits[0].zfill(20), text.casefold())

    keys = {text: key(text) for text in set(texts)}
    return [keys[text] for text in texts]
