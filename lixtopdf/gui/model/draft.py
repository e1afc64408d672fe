"""The work in hand as one immutable value, and the changes to examples that need no page."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from lixtopdf.errors import ExampleError
from lixtopdf.induce.propose.aims import same_record
from lixtopdf.wrapper.examples import Example, Examples, Level

if TYPE_CHECKING:
    from lixtopdf.wrapper.model import Wrapper


@dataclass(frozen=True, eq=False)
class Draft:
    examples: Examples = field(default_factory=Examples)
    wrapper: Wrapper | None = None
    pending: bool = False
    """The wrapper is still the one from before the examples changed."""
    error: str = ""
    """Why nothing could be learnt from the examples. The wrapper is the last that could be."""
    missing: Mapping[str, str] = field(default_factory=dict)
    """The names and hashes of the wrapper's samples that were not found."""

    @cached_property
    def fields(self) -> tuple[str, ...]:
        return tuple(name for level in self.examples.levels for name in level.fields)

    def level_of(self, name: str) -> Level:
        return next(level for level in self.examples.levels if name in level.fields)

    @property
    def unsettled(self) -> list[str]:
        """The marked fields that are only guessed, since no rule gives back all their marks."""
        patterns = self.wrapper.patterns if self.wrapper and not self.pending else ()
        return [
            field.name
            for pattern in patterns
            for field in pattern.fields
            if all(locator.guess for locator in field.locators) and self.marking(field.name)
        ]

    def marking(self, name: str) -> list[Example]:
        """Return the examples in which a field is marked."""
        return [e for e in self.examples.examples if name in e.fields and not e.reject]


def renamed_field(examples: Examples, old: str, new: str) -> Examples:
    def swap(name: str) -> str:
        return new if name == old else name

    return Examples(
        tuple(replace(level, fields=tuple(map(swap, level.fields))) for level in examples.levels),
        tuple(
            replace(example, fields={swap(name): marks for name, marks in example.fields.items()})
            for example in examples.examples
        ),
        examples.hashes,
    )


def renamed_pattern(examples: Examples, old: str, new: str) -> Examples:
    return Examples(
        tuple(replace(v, name=new) if v.name == old else v for v in examples.levels),
        tuple(replace(e, pattern=new) if e.pattern == old else e for e in examples.examples),
        examples.hashes,
    )


def reordered(examples: Examples, order: Level) -> Examples:
    levels = tuple(order if level.name == order.name else level for level in examples.levels)
    return replace(examples, levels=levels)


def without_fields(examples: Examples, names: Iterable[str]) -> Examples:
    gone = set(names)
    return _pruned(
        examples,
        (
            replace(e, fields={name: marks for name, marks in e.fields.items() if name not in gone})
            for e in examples.examples
        ),
        keep=lambda name: name not in gone,
    )


def without_mark(examples: Examples, record: Example, name: str) -> Examples:
    """Take one value out of an example, or a rejection back. A field goes with its last mark."""
    rest = {} if record.reject else {k: v for k, v in record.fields.items() if k != name}
    kept = [replace(e, fields=rest, partial=True) if e == record else e for e in examples.examples]
    marked = any(name in e.fields for e in kept if not e.reject)
    result = _pruned(examples, kept, keep=lambda _: True)
    return result if marked or record.reject else without_fields(result, [name])


def with_only_mark(examples: Examples, record: Example, name: str) -> Examples:
    """Take a field out of every example but one, and out of those that say that it is empty."""
    for other in examples.examples:
        if other != record and other.pattern == record.pattern and not other.reject:
            examples = without_mark(examples, other, name)
    return examples


def with_record(examples: Examples, record: Example) -> Examples:
    """Add a record, in place of the examples that mark any of its values."""
    others = [e for e in examples.examples if not same_record(e, record)]
    marked = {name for e in (*others, record) if not e.reject for name in e.fields}
    for example in examples.examples:
        if not example.reject and (lost := example.fields.keys() - marked):
            raise ExampleError(
                f"This is the only record in which “{min(lost)}” is marked. Mark that field in "
                "another record first, or delete it."
            )
    return replace(examples, examples=(*others, record))


def adopting(examples: Examples, matches: Iterable[Example]) -> Examples:
    """Take matches as the examples of the fields that have none, as in a shared wrapper."""
    unmarked = {name for level in examples.levels for name in level.fields}
    unmarked -= {name for e in examples.examples if not e.reject for name in e.fields}
    adopted = []
    for match in matches if unmarked else ():
        if unmarked & match.fields.keys():
            adopted.append(match)
            unmarked -= match.fields.keys()
        if not unmarked:
            break
    if unmarked:
        raise ExampleError(
            f"The wrapper has no example of “{min(unmarked)}”, and this document has no such "
            "value. Teach it in a document that has one."
        )
    return replace(examples, examples=(*examples.examples, *adopted)) if adopted else examples


def changed_part(before: Examples, after: Examples) -> Examples:
    """Return the examples of just those patterns and fields whose matches may have changed."""
    known = {name for level in before.levels for name in level.fields}
    levels = []
    for level in after.levels:
        old, new = ([e for e in x.examples if e.pattern == level.name] for x in (before, after))
        if added := [name for name in level.fields if name not in known]:
            # The first field goes with them, so that the same records are found.
            levels.append(replace(level, fields=tuple(dict.fromkeys([level.fields[0], *added]))))
        elif old != new:
            levels.append(level)
    kept = {name for level in levels for name in level.fields}
    return without_fields(after, (n for v in after.levels for n in v.fields if n not in kept))


def rebound(examples: Examples, names: Mapping[str, str]) -> Examples:
    """Give documents their new names, and leave out the examples of those that have none."""
    return Examples(
        examples.levels,
        tuple(
            replace(e, document=names[e.document]) for e in examples.examples if e.document in names
        ),
        {names[name]: sha for name, sha in examples.hashes.items() if name in names},
    )


def _pruned(examples: Examples, kept: Iterable[Example], keep: Callable[[str], bool]) -> Examples:
    levels = [replace(v, fields=tuple(filter(keep, v.fields))) for v in examples.levels]
    left = tuple(example for example in kept if example.fields)
    documents = {example.document for example in left}
    hashes = {name: sha for name, sha in examples.hashes.items() if name in documents}
    return Examples(tuple(level for level in levels if level.fields), left, hashes)
