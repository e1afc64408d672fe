"""The documents that a worker keeps open, so that their pages are laid out only once."""

import copy
from collections import OrderedDict
from collections.abc import Container, Iterable, Mapping
from pathlib import Path

from lixtopdf.batch.watched import WatchedDocument
from lixtopdf.errors import DocumentError
from lixtopdf.gui.jobs.messages import Source
from lixtopdf.layout.document import Document

KEPT = 6
"""Documents: a few marked ones, the witnesses and the one in view."""

_open: OrderedDict[tuple[Source, int], Document] = OrderedDict()


def document(source: Source) -> Document:
    return documents({"": source})[""]


def documents(
    sources: Mapping[str, Source], *, needed: Container[str] | None = None
) -> dict[str, Document]:
    """Open documents by name. Given the `needed` names, leave out others that cannot be read."""
    found = {}
    for name, source in sources.items():
        key = (source, _version(source))
        try:
            if key not in _open:
                _open[key] = WatchedDocument(Path(source.path), password=source.password)
        except DocumentError as error:
            if needed is None or name in needed:
                raise type(error)(f"{name}: {error}" if name else str(error)) from None
            continue
        _open.move_to_end(key)
        found[name] = _open[key]
    while len(_open) > max(KEPT, len(found)):
        _open.popitem(last=False)[1].close()
    return found


def excerpt(whole: Document, pages: Iterable[int]) -> Document:
    """Return a view of some pages of an open document, which shares the pages already read."""
    numbers = sorted({number for number in pages if 1 <= number <= whole.page_count})
    for number in numbers:
        whole.page(number)
    view = copy.copy(whole)
    view.numbers = numbers
    return view


def _version(source: Source) -> int:
    try:
        return Path(source.path).stat().st_mtime_ns
    except OSError:
        return 0  # opening it will name the cause
