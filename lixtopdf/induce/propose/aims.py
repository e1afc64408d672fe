"""What is offered to the user's pointer, and what the user asks of a click.

These types stand apart from the code that makes them, so that the window can hold them without
loading the reader.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lixtopdf.spatial.box import Box
from lixtopdf.wrapper.examples import Example, Examples, Mark

MOST_LEVELS = 3
"""A document, its groups and their rows."""
UNNAMED = "field"
"""The name of a text that has neither label nor heading."""


class Target(NamedTuple):
    """What one click takes: a value, in one box or in several where it starts in mid-line."""

    boxes: tuple[Box, ...]
    text: str


class Group(NamedTuple):
    """A table or a block of labelled values, all of whose fields can be taken at once."""

    box: Box
    is_table: bool
    fields: int


@dataclass(frozen=True, slots=True)
class Aim:
    """What the user has said about a mark. What is left unsaid is decided by the evidence."""

    field: str | None = None
    """It is a value of this field."""
    record: Example | None = None
    """It belongs to this record, which is an example or a match."""
    extend: bool = False
    """It is one more piece of the value that the record has."""
    pattern: str | None = None
    """It is a new field of this pattern."""
    depth: int | None = None
    """It is a new field of a new pattern, which has this many patterns around it."""


@dataclass(frozen=True, slots=True)
class Placed:
    """The examples after a click, and what became of the click."""

    examples: Examples
    fields: tuple[str, ...]
    mark: Mark
    """Where the first of the fields was marked."""


def same_record(a: Example, b: Example) -> bool:
    return (a.pattern, a.document) == (b.pattern, b.document) and any(
        overlap(marks, b.fields.get(name, ())) for name, marks in a.fields.items()
    )


def overlap(some: Sequence[Mark], others: Sequence[Mark]) -> bool:
    """Tell whether a mark on one side holds the centre of a mark on the other."""
    return any(_holds(a, b) or _holds(b, a) for a in some for b in others)


def _holds(a: Mark, b: Mark) -> bool:
    x0, y0, x1, y1 = b.box
    return a.page == b.page and a.box.holds((x0 + x1) / 2, (y0 + y1) / 2)
