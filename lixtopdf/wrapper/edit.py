"""Changes to a wrapper that need no sample."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from lixtopdf.errors import WrapperError
from lixtopdf.wrapper.checks import Check
from lixtopdf.wrapper.conditions import Condition, Spatial
from lixtopdf.wrapper.elements import rewritten
from lixtopdf.wrapper.examples import Example, Examples
from lixtopdf.wrapper.model import Field, Locator, Pattern, Wrapper, nest
from lixtopdf.wrapper.relearning import digests_of
from lixtopdf.wrapper.validity import rules_in, validated

Rule = Condition | Check
# The attributes that can hold a document's text, and those that can name a field.
_TEXTS = ("text", "label", "heading", "has", "title", "after", "before", "words", "regex")
_FIELD_NAMES = ("field", "times", "equals")
# The most that a loosened condition weighs: under 1, so that it cannot turn a row down alone.
_LOOSE_WEIGHT = 0.9


@dataclass(frozen=True, slots=True)
class Entry:
    """One condition or check, with the field or pattern that it belongs to."""

    owner: str
    is_field: bool
    rule: Rule


def entries(wrapper: Wrapper) -> Iterator[Entry]:
    """Yield each pattern's conditions and checks, and then its fields' conditions."""
    for pattern in wrapper.patterns:
        for filter in pattern.filters:
            yield from (Entry(pattern.name, False, condition) for condition in filter.conditions)
        yield from (Entry(pattern.name, False, check) for check in pattern.checks)
        for field in pattern.fields:
            for locator in field.locators:
                yield from (Entry(field.name, True, condition) for condition in locator.conditions)


def switched(wrapper: Wrapper, entry: Entry, on: bool) -> Wrapper:
    return _changed(wrapper, entry, replace(entry.rule, off=not on))


def loosened(wrapper: Wrapper, entry: Entry) -> Wrapper:
    """Widen a condition's reach if it has one, and else lower its weight. A check goes off."""
    rule = entry.rule
    if isinstance(rule, Spatial) and rule.within is not None:
        return _changed(wrapper, entry, replace(rule, within=2 * rule.within + 1))
    if isinstance(rule, Check):
        return switched(wrapper, entry, on=False)
    weight = round(min(rule.weight / 2, _LOOSE_WEIGHT), 2)
    return _changed(wrapper, entry, replace(rule, weight=weight))


def with_condition(wrapper: Wrapper, owner: str, is_field: bool, condition: Condition) -> Wrapper:
    """Add a condition that a field's values, or a pattern's keys, must meet."""

    def to_locator(locator: Locator) -> Locator:
        weight = sum(c.weight for c in locator.conditions) + 1
        conditions = (*locator.conditions, replace(condition, weight=weight))
        return replace(locator, conditions=conditions, least=locator.least + weight)

    def to_field(field: Field) -> Field:
        if field.name != owner:
            return field
        return replace(field, locators=tuple(map(to_locator, field.locators)))

    def to_pattern(pattern: Pattern) -> Pattern:
        if pattern.name != owner:
            return pattern
        filters = (replace(f, conditions=(*f.conditions, condition)) for f in pattern.filters)
        return replace(pattern, filters=tuple(filters))

    return wrapper.map_fields(to_field) if is_field else wrapper.map_patterns(to_pattern)


def renamed(wrapper: Wrapper, old: str, new: str, is_field: bool = True) -> Wrapper:
    """Rename a field or a pattern, in the rules and in the examples."""

    def name(given: str) -> str:
        return new if given == old else given

    def in_rule(rule: Any) -> Any:
        if isinstance(rule, Field if is_field else Pattern):
            return replace(rule, name=name(rule.name))
        if is_field and (attributes := _references(rule, old)):
            return replace(rule, **dict.fromkeys(attributes, new))
        return rule

    def in_example(example: Example) -> Example:
        if not is_field:
            return replace(example, pattern=name(example.pattern))
        return replace(example, fields={name(key): marks for key, marks in example.fields.items()})

    result = _with_examples(rewritten(wrapper, in_rule), map(in_example, wrapper.examples.examples))
    # Names are part of the digests, and a rule must not count as edited for a new name alone.
    moved = dict(zip(digests_of(wrapper), digests_of(result), strict=True))
    learnt = tuple(moved.get(digest, digest) for digest in wrapper.learnt)
    return validated(replace(result, learnt=learnt))


def reordered(wrapper: Wrapper, pattern: str, fields: list[str]) -> Wrapper:
    """Put a pattern's fields in the order of these names."""

    def position(field: Field) -> int:
        return fields.index(field.name) if field.name in fields else 0

    def change(one: Pattern) -> Pattern:
        if one.name != pattern:
            return one
        return replace(one, fields=tuple(sorted(one.fields, key=position)))

    return _with_examples(wrapper.map_patterns(change), wrapper.examples.examples)


def without_field(wrapper: Wrapper, field: str) -> Wrapper:
    """Remove a field, the rules that name it, and its pattern if that is left empty."""

    def change(rule: object) -> object:
        is_the_field = isinstance(rule, Field) and rule.name == field
        return None if is_the_field or _references(rule, field) else rule

    patterns = [pattern for pattern in rewritten(wrapper, change).patterns if pattern.fields]
    if not patterns:
        raise WrapperError("a wrapper needs at least one field")
    examples = []
    for example in wrapper.examples.examples:
        if others := {name: marks for name, marks in example.fields.items() if name != field}:
            examples.append(replace(example, fields=others))
    return _with_examples(replace(wrapper, pattern=nest(patterns)), examples)


def without_examples(wrapper: Wrapper) -> Wrapper:
    return replace(wrapper, examples=Examples(wrapper.levels))


def stored_texts(wrapper: Wrapper) -> list[str]:
    """Return every text from the documents that a wrapper holds, with their file names."""
    values = (getattr(rule, name, None) for rule in rules_in(wrapper) for name in _TEXTS)
    texts = [value for value in values if value and isinstance(value, str)]
    return list(dict.fromkeys([*texts, *(e.document for e in wrapper.examples.examples)]))


def _references(rule: object, field: str) -> list[str]:
    """Return the attributes in which a rule names a field."""
    return [attribute for attribute in _FIELD_NAMES if getattr(rule, attribute, None) == field]


def _changed(wrapper: Wrapper, entry: Entry, new: Rule) -> Wrapper:
    """Put a new rule in place of an entry's. A locator's `least` falls by the weight lost."""
    old = entry.rule
    lost = getattr(old, "weight", 0) - getattr(new, "weight", 0)

    def lower_least(rule: object) -> object:
        if isinstance(rule, Locator) and old in rule.conditions:
            return replace(rule, least=round(max(rule.least - lost, 0), 2))
        return rule

    def swap(rule: object) -> object:
        return new if rule == old else rule

    def in_field(field: Field) -> Field:
        if field.name != entry.owner:
            return field
        return rewritten(rewritten(field, lower_least), swap)

    def in_pattern(pattern: Pattern) -> Pattern:
        if pattern.name != entry.owner:
            return pattern
        filters = tuple(rewritten(filter, swap) for filter in pattern.filters)
        checks = tuple(rewritten(check, swap) for check in pattern.checks)
        return replace(pattern, filters=filters, checks=checks)

    return wrapper.map_fields(in_field) if entry.is_field else wrapper.map_patterns(in_pattern)


def _with_examples(wrapper: Wrapper, examples: Iterable[Example]) -> Wrapper:
    """Give a wrapper these examples, under its present patterns and fields."""
    updated = replace(wrapper.examples, levels=wrapper.levels, examples=tuple(examples))
    return replace(wrapper, examples=updated)
