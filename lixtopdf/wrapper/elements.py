"""How the model's classes map to XML: a class is an element, and a plain field an attribute."""

from collections.abc import Callable, Iterator
from dataclasses import MISSING, dataclass, fields, is_dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from lixtopdf.concepts.convert import Conversion

# The examples and the digests have a layout of their own, in xmlfile.py.
_APART = ("examples", "learnt")

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Member:
    """One field of a class of the model."""

    name: str
    kind: Any
    """Its type, or that of its items."""
    many: bool
    length: int | None
    """The number of its items, if that is fixed."""
    default: object

    @property
    def attribute(self) -> str:
        return self.name.rstrip("_").replace("_", "-")

    @property
    def is_element(self) -> bool:
        return is_dataclass(self.kind)

    @property
    def required(self) -> bool:
        return self.default is MISSING

    @property
    def choices(self) -> tuple[str, ...]:
        return get_args(self.kind) if get_origin(self.kind) is Literal else ()

    def children(self, rule: object) -> tuple[object, ...]:
        """Return the elements that a rule holds in this member. An attribute holds none."""
        if not self.is_element or not (value := getattr(rule, self.name)):
            return ()
        return tuple(value) if self.many else (value,)

    def parse(self, text: str) -> object:
        return tuple(map(self._parse, text.split())) if self.many else self._parse(text)

    def _parse(self, text: str) -> object:
        if self.kind is bool:
            return text == "yes"
        return text if self.choices else self.kind(text)


def _members(cls: type) -> tuple[Member, ...]:
    """Return the fields of a class of the model, in the order in which they are written."""
    hints = get_type_hints(cls)
    found = []
    for field in fields(cls):
        if field.name in _APART:
            continue
        kind = hints[field.name]
        if get_origin(kind) in (Union, UnionType):
            (kind,) = (option for option in get_args(kind) if option is not NoneType)
        items = get_args(kind) if get_origin(kind) is tuple else ()
        length = len(items) if items and items[-1] is not ... else None
        found.append(
            Member(field.name, items[0] if items else kind, bool(items), length, field.default)
        )
    # How much a rule weighs reads best after what it says.
    return tuple(sorted(found, key=lambda member: member.name in ("weight", "off")))


# Annotated, since mypy does not take a class for the hashable argument that a cache asks for.
members: Callable[[type], tuple[Member, ...]] = cache(_members)


def tag_of(cls: type) -> str:
    return "convert" if cls is Conversion else vars(cls).get("tag", "")


def variants(cls: type) -> Iterator[type]:
    """Yield the class and its subclasses, as far as they are elements."""
    if tag_of(cls):
        yield cls
    subclasses: list[type] = cls.__subclasses__()
    for subclass in subclasses:
        yield from variants(subclass)


def rewritten(rule: T, change: Callable[[Any], Any]) -> T:
    """Apply a change to every part of a wrapper, from the inside out. None removes a part."""
    parts: dict[str, object] = {}
    for member in members(type(rule)):
        if new := [rewritten(child, change) for child in member.children(rule)]:
            parts[member.name] = tuple(filter(None, new)) if member.many else new[0]
    result: T = change(replace(rule, **parts) if parts else rule)  # type: ignore[type-var]
    return result


def spell(value: object) -> str:
    """Write a value as an attribute holds it."""
    if isinstance(value, tuple):
        return " ".join(map(spell, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value)
