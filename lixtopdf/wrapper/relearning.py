"""Keeps the changes that were made to a wrapper by hand when it is learnt again.

A wrapper stores a digest of each rule as it was learnt. So a rule with an unknown digest was added
or edited, and a digest without its rule was deleted or edited away.
"""

from collections.abc import Iterator, Sequence
from dataclasses import is_dataclass, replace
from typing import TypeVar
from zlib import crc32

from lixtopdf.wrapper.checks import Check
from lixtopdf.wrapper.conditions import Condition, Indent, Spaced, Spatial
from lixtopdf.wrapper.elements import members, rewritten
from lixtopdf.wrapper.model import Field, Landmark, Pattern, Wrapper
from lixtopdf.wrapper.validity import faults, validated

T = TypeVar("T")
# The owner of a landmark, which belongs to no pattern or field.
_NO_OWNER = ""


def keeping_edits(learnt: Wrapper, base: Wrapper | None) -> Wrapper:
    """Return a newly learnt wrapper with the changes that were made by hand to an earlier one."""
    digests = tuple(dict.fromkeys(digests_of(learnt)))
    if base is None:
        return replace(learnt, learnt=digests)
    edits = _Edits(base)
    result = replace(
        learnt.map_patterns(edits.on_pattern),
        concepts=base.concepts,
        landmarks=edits.on_landmarks(learnt.landmarks),
        learnt=tuple(dict.fromkeys([*digests, *sorted(edits.gone)])),
    )
    # An edit that names a field or a column which is no longer there has nothing to apply to.
    stale = [rule for rule, _ in faults(result) if isinstance(rule, Condition | Check)]
    return validated(rewritten(result, lambda rule: None if rule in stale else rule))


def digests_of(wrapper: Wrapper) -> Iterator[str]:
    """Yield a digest of each part that is kept or replaced as a whole."""
    for landmark in wrapper.landmarks:
        yield _digest(_NO_OWNER, landmark)
    for pattern in wrapper.patterns:
        yield _digest(pattern.name, _frame(pattern))
        for rule in (*_conditions(pattern), *pattern.checks):
            yield _digest(pattern.name, rule)
        for field in pattern.fields:
            yield _digest(field.name, field.locators)


class _Edits:
    """The changes made by hand to one wrapper, which it repeats on the parts of another."""

    def __init__(self, base: Wrapper) -> None:
        self._known = set(base.learnt)
        self.gone = self._known - set(digests_of(base))
        self._landmarks = base.landmarks
        self._patterns = {pattern.name: pattern for pattern in base.patterns}
        self._fields = {field.name: field for pattern in base.patterns for field in pattern.fields}

    def on_landmarks(self, landmarks: tuple[Landmark, ...]) -> tuple[Landmark, ...]:
        kept = [landmark for landmark in landmarks if not self._is_gone(_NO_OWNER, landmark)]
        added = [
            landmark
            for landmark in self._landmarks
            if self._is_edited(_NO_OWNER, landmark) and landmark not in landmarks
        ]
        return (*kept, *added)

    def on_pattern(self, pattern: Pattern) -> Pattern:
        pattern = replace(pattern, fields=tuple(map(self._on_field, pattern.fields)))
        if (old := self._patterns.get(pattern.name)) is None:
            return pattern
        pattern = replace(pattern, checks=self._merged(old.name, pattern.checks, old.checks))
        if self._is_edited(old.name, _frame(old)):
            return replace(
                pattern,
                children=old.children,
                order=old.order,
                margin=old.margin,
                orphans=old.orphans,
                least=old.least,
                childless=old.childless,
                filters=old.filters,
            )
        filters = (
            replace(filter, conditions=self._merged(old.name, filter.conditions, _conditions(old)))
            for filter in pattern.filters
        )
        return replace(pattern, filters=tuple(filters))

    def _on_field(self, field: Field) -> Field:
        if (old := self._fields.get(field.name)) is None:
            return field
        locators = old.locators if self._is_edited(old.name, old.locators) else field.locators
        return replace(field, conversion=old.conversion, locators=locators)

    def _merged(self, owner: str, new: Sequence[T], old: Sequence[T]) -> tuple[T, ...]:
        """Return the new rules that were neither deleted nor edited, and then the edited ones."""
        edited = [rule for rule in old if self._is_edited(owner, rule)]
        replaced = {_identity(rule) for rule in edited}
        kept = [
            rule
            for rule in new
            if not self._is_gone(owner, rule) and _identity(rule) not in replaced
        ]
        return (*kept, *edited)

    def _is_edited(self, owner: str, rule: object) -> bool:
        return _digest(owner, rule) not in self._known

    def _is_gone(self, owner: str, rule: object) -> bool:
        return _digest(owner, rule) in self.gone


def _conditions(pattern: Pattern) -> list[Condition]:
    return [condition for filter in pattern.filters for condition in filter.conditions]


def _identity(rule: object) -> object:
    """Return what stays the same when a rule is switched off, reweighed or loosened."""
    if isinstance(rule, Indent | Spaced):
        return type(rule)
    if isinstance(rule, Spatial):
        return replace(rule, weight=1, off=False, within=None)
    if isinstance(rule, Condition):
        is_of_colour = bool(getattr(rule, "colour", ""))
        return type(rule), getattr(rule, "of", ""), is_of_colour, getattr(rule, "has", "")
    return replace(rule, off=False) if isinstance(rule, Check) else rule


def _frame(pattern: Pattern) -> Pattern:
    """Return a pattern without its conditions, fields, checks and child."""
    filters = tuple(replace(filter, conditions=()) for filter in pattern.filters)
    return replace(pattern, filters=filters, fields=(), checks=(), child=None)


def _digest(owner: str, rule: object) -> str:
    text = f"{owner} {_canonical(rule)}"
    return f"{crc32(text.encode(errors='replace')):08x}"


def _canonical(rule: object) -> str:
    """Write a rule out in a form that saving and loading do not change: 1 and 1.0 are the same."""
    if isinstance(rule, tuple):
        return " ".join(map(_canonical, rule))
    if isinstance(rule, int | float) and not isinstance(rule, bool):
        return f"{rule + 0.0:g}"  # the sum turns -0.0 into 0.0
    cls = type(rule)
    if not is_dataclass(cls):
        return str(rule)
    given = (
        f"{member.name}={_canonical(value)}"
        for member in members(cls)
        if (value := getattr(rule, member.name)) != member.default
    )
    return f"{cls.__name__}({' '.join(given)})"
