"""Carries a scan from one worker to another.

Pickling its many small objects one by one takes a third as long as scanning, and only one worker
can unpickle them. So they go in columns, and a value's marks are built only when someone asks,
which also halves the memory that a long file's records take. The bytes are compressed, since
several copies of them are under way at once.
"""

import pickle
import zlib
from array import array
from collections.abc import Mapping
from dataclasses import fields, replace
from itertools import chain, count, repeat
from operator import attrgetter
from types import MappingProxyType
from typing import Any

from lixtopdf.extract.drafts import Draft, Scan
from lixtopdf.extract.result import Value
from lixtopdf.spatial.box import Box
from lixtopdf.wrapper.examples import Mark

_DRAFT_FIELDS = [field.name for field in fields(Draft)]
# Those that cannot be changed in place, and that many drafts have alike.
_SHARED_FIELDS = ("page", "certainty", "lane", "place")
# Mappings that are nearly always empty. The one that stands for those refuses to be changed.
_SPARSE_FIELDS = ("shares", "doubts", "totals", "ranks")
_EMPTY: Mapping[str, Any] = MappingProxyType({})
# For the values of all pieces to share: a number takes a third as much memory as a value.
_INDICES = list(range(2**16))
_Places = tuple["array[int]", "array[float]", dict[int, tuple[Mark, ...]]]
"""For all the values: the page and the sides of each first mark, and any further marks."""


class _PackedValue(Value):
    __slots__ = ("_index", "_places")

    def __init__(self, text: str, places: _Places, index: int) -> None:
        self.text, self.converted, self._places, self._index = text, None, places, index

    def __getattr__(self, name: str) -> tuple[Mark, ...]:
        if name != "marks":
            raise AttributeError(name)
        (pages, sides, further), at = self._places, self._index
        return Mark(pages[at], Box(*sides[4 * at : 4 * at + 4])), *further.get(at, ())

    def __reduce__(self) -> tuple[Any, ...]:
        return Value, (self.text, self.marks, self.converted)


def pack(scan: Scan) -> bytes:
    columns = {name: list(map(attrgetter(name), scan.drafts)) for name in _DRAFT_FIELDS}
    values = [value for named in columns["values"] for value in named.values()]
    shapes: dict[tuple[str, ...], tuple[str, ...]] = {}
    columns["values"] = [shapes.setdefault(n, n) for n in map(tuple, columns["values"])]
    firsts = [value.marks[0] for value in values]
    places: _Places = (
        array("i", [mark.page for mark in firsts]),
        array("d", list(chain.from_iterable([mark.box for mark in firsts]))),
        {at: value.marks[1:] for at, value in enumerate(values) if len(value.marks) > 1},
    )
    texts = _shared([value.text for value in values])
    parts = (replace(scan, drafts=[]), columns, texts, places)
    return zlib.compress(pickle.dumps(parts, pickle.HIGHEST_PROTOCOL), zlib.Z_BEST_SPEED)


def unpack(packed: bytes) -> Scan:
    rest, columns, texts, places = pickle.loads(zlib.decompress(packed))
    columns |= {name: _shared(columns[name]) for name in _SHARED_FIELDS}
    columns |= {name: [some or _EMPTY for some in columns[name]] for name in _SPARSE_FIELDS}
    scan: Scan = rest
    values = map(_PackedValue, texts, repeat(places), chain(_INDICES, count(len(_INDICES))))
    columns["values"] = map(dict, map(zip, columns["values"], repeat(values)))
    scan.drafts = list(map(Draft, *columns.values()))
    return scan


def _shared(column: list[Any]) -> list[Any]:
    """Return the column with one object for all that are equal."""
    known: dict[Any, Any] = {}
    return list(map(known.setdefault, column, column))
