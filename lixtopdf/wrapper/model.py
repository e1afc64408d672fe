"""A wrapper: a chain of patterns, each with filters that find records and fields to read.

The language follows Lixto's Elog (Baumgartner, Flesca and Gottlob), with spatial conditions in
place of paths in a tree. Everything here is immutable, and each class is one XML element.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal

from lixtopdf.concepts.convert import Conversion
from lixtopdf.wrapper.checks import Check
from lixtopdf.wrapper.conditions import Condition
from lixtopdf.wrapper.examples import Examples, Level

Alignment = Literal["left", "right", "centre"]


@dataclass(frozen=True, kw_only=True)
class Landmark:
    """Text of the template, by which the family and the scale of a document are known."""

    tag: ClassVar[str] = "landmark"
    text: str
    size: float | None = None


@dataclass(frozen=True, kw_only=True)
class OwnConcept:
    tag: ClassVar[str] = "define"
    name: str
    words: str = ""
    """Its wordings, with `|` between them."""
    regex: str = ""


@dataclass(frozen=True, kw_only=True)
class Column:
    """A place in a record's row, in font sizes from the row's left end."""

    tag: ClassVar[str] = "column"
    name: str
    at: tuple[float, float]
    align: Alignment = "left"
    heading: str = ""
    heading_at: tuple[float, float] | None = None
    touching: bool = False
    """Its text may follow the previous column's with no space between them."""
    figure: bool = False
    """It holds one figure. A flag that stands apart from that is no part of it."""
    sign: bool = False
    """A currency sign that stands apart from the figure is part of its text."""


@dataclass(frozen=True, kw_only=True)
class Group:
    """A heading over several columns, which tells columns of the same name apart."""

    tag: ClassVar[str] = "group"
    heading: str
    heading_at: tuple[float, float]


@dataclass(frozen=True, kw_only=True)
class Row:
    """The columns of a record's row. With headings they bind to those, else to the key."""

    tag: ClassVar[str] = "row"
    size: float
    heading_size: float | None = None
    heading_height: float = 1.0
    least: float = 0.5
    """The share of the headings that must be found."""
    ruled: bool = False
    columns: tuple[Column, ...]
    groups: tuple[Group, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Filter:
    """A row is a record if the conditions that it fails weigh less than 1 together."""

    tag: ClassVar[str] = "filter"
    key: str
    near: float = 1.5
    """A row that fails less than this is reported as a near miss."""
    row: Row
    conditions: tuple[Condition, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Extent:
    """How a value runs on from the text that a locator found."""

    tag: ClassVar[str] = "extent"
    grow: Literal["none", "down", "up", "both", "cell"] = "down"
    pitch: float = 1.6
    """The greatest distance between baselines."""
    lines: int = 0
    """The most lines; 0 sets no limit."""
    gap: float = 0.0
    """It goes on along each line over gaps up to this wide, as justified text has them."""
    any_style: bool = False
    over_labels: bool = False
    """It also takes lines that start with a label, other than the wrapper's own."""
    until: str = ""
    """A line that starts with these words ends it."""
    full: bool = False
    """A line is continued only if the next word would not have fitted in this width."""
    width: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Part:
    """The part of a text that is the value. Its attributes apply in this order."""

    tag: ClassVar[str] = "part"
    after: str = ""
    after_nth: int = 1
    after_concept: str = ""
    """A kind of label, which serves where `after` is not given."""
    needed: bool = False
    """Without `after` in the text, there is no value."""
    before: str = ""
    before_nth: int = 1
    run: int = 0
    """The nth run of one style."""
    concept: str = ""
    regex: str = ""
    nth: int = 1
    words: tuple[int, int] | None = None
    """The first and the last word; negative numbers count from the end."""


@dataclass(frozen=True, kw_only=True)
class Locator:
    """Takes a column of the row, or the text whose conditions weigh most, if `least` or more."""

    tag: ClassVar[str] = "locator"
    column: str = ""
    least: float = 0.0
    anywhere: bool = False
    """Look on the key's whole page, and not only from the key to the next record."""
    own: bool = False
    """With `anywhere`: do not look back past the key of the record before."""
    last: bool = False
    """Of equally good texts, take the last and not the first."""
    greatest: bool = False
    """Of all the texts that weigh `least` or more, take the greatest number."""
    guess: bool = False
    """It is a last resort, and every value that it gives is reported."""
    conditions: tuple[Condition, ...] = ()
    extent: Extent | None = None
    part: Part | None = None


@dataclass(frozen=True, kw_only=True)
class Field:
    """The first locator that finds something gives the value."""

    tag: ClassVar[str] = "field"
    name: str
    late: bool = False
    """It stands on a later page than its record's first."""
    locators: tuple[Locator, ...]
    conversion: Conversion | None = None


@dataclass(frozen=True, kw_only=True)
class Pattern:
    """With filters it repeats anywhere. Without, a record takes one or more whole pages."""

    tag: ClassVar[str] = "pattern"
    name: str
    children: Literal["below", "beside", "around", "above"] = "below"
    order: Literal["down", "across"] = "down"
    margin: float = 0.0
    """How far a record reaches to the left of its row."""
    orphans: Literal["keep", "skip"] = "keep"
    least: int = 0
    """A match with fewer values than this is no record, and is reported."""
    childless: Literal["keep", "skip"] = "keep"
    filters: tuple[Filter, ...] = ()
    fields: tuple[Field, ...]
    checks: tuple[Check, ...] = ()
    child: "Pattern | None" = None


@dataclass(frozen=True, kw_only=True)
class Wrapper:
    tag: ClassVar[str] = "wrapper"
    name: str = ""
    size: float | None = None
    """The usual font size of the sample."""
    concepts: tuple[OwnConcept, ...] = ()
    landmarks: tuple[Landmark, ...] = ()
    pattern: Pattern
    examples: Examples = field(default_factory=Examples)
    learnt: tuple[str, ...] = ()
    """Digests of the rules as they were learnt, which show what was then edited by hand."""

    @property
    def patterns(self) -> tuple[Pattern, ...]:
        """The patterns, outermost first."""
        return chain_of(self.pattern)

    @property
    def levels(self) -> tuple[Level, ...]:
        return tuple(Level(p.name, tuple(f.name for f in p.fields)) for p in self.patterns)

    @property
    def field_names(self) -> tuple[str, ...]:
        return tuple(name for level in self.levels for name in level.fields)

    def field(self, name: str) -> Field:
        return {f.name: f for p in self.patterns for f in p.fields}[name]

    def conversion(self, field: str) -> Conversion | None:
        return self.field(field).conversion

    def with_conversion(self, field: str, conversion: Conversion | None) -> "Wrapper":
        return self.map_fields(
            lambda f: replace(f, conversion=conversion) if f.name == field else f
        )

    def map_patterns(self, change: Callable[[Pattern], Pattern]) -> "Wrapper":
        return replace(self, pattern=nest([change(pattern) for pattern in self.patterns]))

    def map_fields(self, change: Callable[[Field], Field]) -> "Wrapper":
        return self.map_patterns(lambda p: replace(p, fields=tuple(map(change, p.fields))))


def nest(patterns: list[Pattern]) -> Pattern:
    """Chain patterns, given outermost first."""
    return replace(patterns[0], child=nest(patterns[1:]) if patterns[1:] else None)


def chain_of(pattern: Pattern | None) -> tuple[Pattern, ...]:
    """Return a pattern and those inside it, outermost first."""
    return (pattern, *chain_of(pattern.child)) if pattern else ()
