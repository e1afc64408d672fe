"""How the model's classes map to XML: a class is an element, and a plain field an attribute."""

from collections.abc import Iterator
from dataclasses import MISSING, dataclass, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from lixtopdf.concepts.convert import Conversion

# The examples have a layout of their own, in xmlfile.py.
_APART = ("examples", "learnt")


@dataclass(frozen=True, slots=True)
class Member:
    """One field of a class of the model."""

    name: str
    kind: Any
    """Its type, or that of its items."""
    many: bool
    length: int | None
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

    def parse(self, text: str) -> object:
        return tuple(map(self._parse, text.split())) if self.many else self._parse(text)

    def _parse(self, text: str) -> object:
        if self.kind is bool:
            return text == "yes"
        return text if self.choices else self.kind(text)


@cache
def members(cls: type) -> tuple[Member, ...]:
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


def tag_of(cls: type) -> str:
    return "convert" if cls is Conversion else vars(cls).get("tag", "")


def variants(cls: type) -> Iterator[type]:
    """Yield the class and its subclasses, as far as they are elements."""
    if tag_of(cls):
        yield cls
    for subclass in cls.__subclasses__():
        yield from variants(subclass)


def spell(value: object) -> str:
    """Write a value as an attribute holds it."""
    if isinstance(value, tuple):
        return " ".join(map(spell, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value)
