"""The invariants that a pattern's records must keep. Each is one XML element, and words itself."""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True, kw_only=True)
class Check:
    tag: ClassVar[str]
    off: bool = False

    def words(self) -> str:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Required(Check):
    tag = "required"
    field: str
    if_shown: bool = False
    """It may be empty where the page has neither its label nor a text in its place."""

    def words(self) -> str:
        where = " where the page shows it" if self.if_shown else ""
        return f"{self.field} is never empty{where}"


@dataclass(frozen=True, kw_only=True)
class Usual(Check):
    """A list of some length has this field somewhere."""

    tag = "usual"
    field: str

    def words(self) -> str:
        return f"some records have {self.field}"


@dataclass(frozen=True, kw_only=True)
class OfKind(Check):
    tag = "kind"
    field: str
    is_: tuple[str, ...]

    def words(self) -> str:
        return f"{self.field} is of the kind {' or '.join(self.is_)}"


@dataclass(frozen=True, kw_only=True)
class Unbroken(Check):
    tag = "unbroken"
    field: str

    def words(self) -> str:
        return f"{self.field} has no wide gap in it"


@dataclass(frozen=True, kw_only=True)
class Running(Check):
    tag = "running"
    field: str
    from_one: bool = False

    def words(self) -> str:
        return f"{self.field} counts up by one" + (", from 1" if self.from_one else "")


@dataclass(frozen=True, kw_only=True)
class Sum(Check):
    """The field adds up to a field of the parent or, if none is named, to the printed total."""

    tag = "sum"
    field: str
    equals: str = ""

    def words(self) -> str:
        return f"{self.field} adds up to {self.equals or 'the total printed under it'}"


@dataclass(frozen=True, kw_only=True)
class Product(Check):
    tag = "product"
    field: str
    times: str
    equals: str

    def words(self) -> str:
        return f"{self.field} times {self.times} is {self.equals}"


@dataclass(frozen=True, kw_only=True)
class Complete(Check):
    tag = "complete"
    but_usual: bool = False
    """Lines of a sort that many records have may be left out."""

    def words(self) -> str:
        usual = ", or is of a sort that many records have" if self.but_usual else ""
        return f"every line inside the list belongs to a record, a heading or a total{usual}"


@dataclass(frozen=True, kw_only=True)
class Highlights(Check):
    tag = "highlights"
    but: tuple[str, ...] = ()
    """The template's own colours, as #rrggbb."""

    def words(self) -> str:
        but = f" other than {' or '.join(self.but)}" if self.but else ""
        return f"no text like a value is passed over if it is in a vivid colour{but}"


@dataclass(frozen=True, kw_only=True)
class PageNumbers(Check):
    tag = "page-numbers"
    ends: bool = False

    def words(self) -> str:
        ends = ", and run from 1 to the last" if self.ends else ""
        return f"any printed page numbers have no gap{ends}"


@dataclass(frozen=True, kw_only=True)
class HasChildren(Check):
    tag = "has-children"

    def words(self) -> str:
        return "each record has at least one record inside it"
