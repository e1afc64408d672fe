"""What a replay gives: records with the places of their values, and problems."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from enum import StrEnum

from lixtopdf.spatial.box import Box
from lixtopdf.wrapper.examples import Mark


class Status(StrEnum):
    OK = "ok"
    CHECK = "check"
    NO_MATCH = "no-match"
    ERROR = "error"


@dataclass(slots=True)
class Value:
    """The text of one field as printed, and where it stands on the page as displayed."""

    text: str
    marks: tuple[Mark, ...]
    """One box, or several where the value runs over a column or page or starts in mid-line."""
    converted: Decimal | date | None = None
    """Set where the field has a conversion and the text converts."""

    @property
    def page(self) -> int:
        return self.marks[0].page

    @property
    def box(self) -> Box:
        return self.marks[0].box


@dataclass(slots=True)
class Record:
    """One instance of a pattern. Its empty fields are not among its values."""

    pattern: str
    page: int
    values: dict[str, Value]
    children: list["Record"] = field(default_factory=list)
    certainty: float = 1.0
    """From 0 to 1: the share of the wrapper's evidence that this record bears out."""


@dataclass(frozen=True, slots=True)
class Problem:
    """Something that a person should look at. One about the whole file has no page or box."""

    message: str
    page: int | None = None
    box: Box | None = None


@dataclass(slots=True)
class Row:
    """An innermost record together with its parents' values."""

    page: int
    values: dict[str, Value]


@dataclass(slots=True)
class Result:
    """All that a wrapper found in one document."""

    file: str
    status: Status
    records: list[Record] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def rows(self) -> Iterator[Row]:
        """Yield one row per innermost record, and one for each parent with no child."""
        return _rows(self.records, {})


def _rows(records: list[Record], inherited: dict[str, Value]) -> Iterator[Row]:
    for record in records:
        values = inherited | record.values
        if record.children:
            yield from _rows(record.children, values)
        else:
            yield Row(record.page, values)
