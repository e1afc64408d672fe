"""What the user clicked: the input of induction, which a wrapper keeps to be taught further."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from lixtopdf.spatial.box import Box


@dataclass(frozen=True, slots=True)
class Mark:
    """A box on a page as displayed. It selects the characters whose centres it holds."""

    page: int
    box: Box


@dataclass(frozen=True, slots=True)
class Example:
    """One instance of a pattern. A field's value is its marks, joined in order."""

    pattern: str
    fields: Mapping[str, tuple[Mark, ...]]
    document: str
    reject: bool = False
    """It marks something that must not be extracted."""
    partial: bool = False
    """The fields that it leaves out are unknown, not empty."""


@dataclass(frozen=True, slots=True)
class Level:
    """The name and the fields of one pattern."""

    name: str
    fields: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Examples:
    """A chain of patterns, outermost first, and the instances of them that were marked."""

    levels: tuple[Level, ...] = ()
    examples: tuple[Example, ...] = ()
    hashes: Mapping[str, str] = field(default_factory=dict)
    """The SHA-256 of each document that the examples name, where it is known."""
