"""Changes to a wrapper that need no sample, and keeping them when it is learnt again."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, TypeVar
from zlib import crc32

from lixtopdf.errors import WrapperError
from lixtopdf.wrapper.checks import Check
from lixtopdf.wrapper.conditions import Condition, Indent, Spaced, Spatial
from lixtopdf.wrapper.elements import members
from lixtopdf.wrapper.examples import Examples
from lixtopdf.wrapper.model import Field, Locator, Pattern, Wrapper, nest
from lixtopdf.wrapper.validity import faults, rules_in

Rule = Condition | Check
T = TypeVar("T")
_TEXTS = ("text", "label", "heading", "has", "title", "after", "before", "words", "regex")
_FIELD_NAMES = ("field", "times", "equals")


@dataclass(frozen=True, slots=True)
class Entry:
    """One condition or check, with the field or pattern that it belongs to."""

    owner: str
    is_field: bool
    rule: Rule


def entries(wrapper: Wrapper) -> Iterator[Entry]:
    """Yield each pattern's conditions and checks, and then its fields' conditions."""
    for pattern in wrapper.patterns:
        rules = [*(c for f in pattern.filters for c in f.conditions), *pattern.checks]
        yield from (Entry(pattern.name, False, rule) for rule in rules)
        for field in pattern.fields:
            yield from (Entry(field.name, True, c) for loc in field.locators for c in loc.conditions)


def switched(wrapper: Wrapper, entry: Entry, on: bool) -> Wrapper:
    return _changed(wrapper, entry, replace(entry.rule, off=not on))


def loosened(wrapper: Wrapper, entry: Entry) -> Wrapper:
    """Double a condition's reach if it has one, and else halve what depends on it."""
    rule = entry.rule
    if isinstance(rule, Spatial) and rule.within is not None:
        return _changed(wrapper, entry, replace(rule, within=2 * rule.within + 1))
    if isinstance(rule, Check):
        return switched(wrapper, entry, on=False)
    return _changed(wrapper, entry, replace(rule, weight=round(min(rule.weight, 1.8) / 2, 2)))


def with_condition(wrapper: Wrapper, owner: str, is_field: bool, condition: Condition) -> Wrapper:
    """Add a condition that a field's values, or a pattern's keys, must meet."""

    def to_locator(locator: Locator) -> Locator:
        weight = sum(c.weight for c in locator.conditions) + 1
        conditions = (*locator.conditions, replace(condition, weight=weight))
        return replace(locator, conditions=conditions, least=locator.least + weight)

    def to_pattern(pattern: Pattern) -> Pattern:
        if is_field:
            fields = (
                replace(f, locators=tuple(map(to_locator, f.locators))) if f.name == owner else f
                for f in pattern.fields
            )
            return replace(pattern, fields=tuple(fields))
        filters = (replace(f, conditions=(*f.conditions, condition)) for f in pattern.filters)
        return replace(pattern, filters=tuple(filters)) if pattern.name == owner else pattern

    return wrapper.map_patterns(to_pattern)


def renamed(wrapper: Wrapper, old: str, new: str, is_field: bool = True) -> Wrapper:
    """Rename a field or a pattern, in the rules and in the examples."""

    def name(given: str) -> str:
        return new if given == old else given

    def change(rule: Any) -> Any:
        if isinstance(rule, Field if is_field else Pattern):
            return replace(rule, name=name(rule.name))
        known = [key for key in _FIELD_NAMES if is_field and getattr(rule, key, None) == old]
        return replace(rule, **dict.fromkeys(known, new)) if known else rule

    examples = tuple(
        replace(e, fields={name(key): marks for key, marks in e.fields.items()})
        if is_field
        else replace(e, pattern=name(e.pattern))
        for e in wrapper.examples.examples
    )
    result = _with_examples(_rewritten(wrapper, change), examples)
    moved = dict(zip(_digests(wrapper), _digests(result), strict=True))
    return _valid(replace(result, learnt=tuple(moved.get(d, d) for d in wrapper.learnt)))


def reordered(wrapper: Wrapper, pattern: str, fields: list[str]) -> Wrapper:
    def change(one: Pattern) -> Pattern:
        ordered = sorted(one.fields, key=lambda f: fields.index(f.name) if f.name in fields else 0)
        return replace(one, fields=tuple(ordered)) if one.name == pattern else one

    return _with_examples(wrapper.map_patterns(change), wrapper.examples.examples)


def without_field(wrapper: Wrapper, field: str) -> Wrapper:
    """Remove a field, the rules that name it, and its pattern if that is left empty."""

    def change(rule: Any) -> Any:
        named = isinstance(rule, Field) and rule.name == field
        return None if named or any(getattr(rule, k, None) == field for k in _FIELD_NAMES) else rule

    patterns = [p for p in _rewritten(wrapper, change).patterns if p.fields]
    if not patterns:
        raise WrapperError("a wrapper needs at least one field")
    examples = (
        replace(e, fields={name: marks for name, marks in e.fields.items() if name != field})
        for e in wrapper.examples.examples
    )
    return _with_examples(replace(wrapper, pattern=nest(patterns)), tuple(e for e in examples if e.fields))


def without_examples(wrapper: Wrapper) -> Wrapper:
    return replace(wrapper, examples=Examples(), learnt=())


def stored_texts(wrapper: Wrapper) -> list[str]:
    """Return every text from the documents that a wrapper holds, with their file names."""
    values = (getattr(rule, name, None) for rule in rules_in(wrapper) for name in _TEXTS)
    texts = [value for value in values if value and isinstance(value, str)]
    return list(dict.fromkeys([*texts, *(e.document for e in wrapper.examples.examples)]))


def keeping_edits(learnt: Wrapper, base: Wrapper | None) -> Wrapper:
    """Return a newly learnt wrapper with the changes that were made by hand to an earlier one."""
    learnt = replace(learnt, learnt=tuple(dict.fromkeys(_digests(learnt))))
    if base is None:
        return learnt
    known, present = set(base.learnt), set(_digests(base))
    result = replace(learnt, concepts=base.concepts)
    own = [m for m in base.landmarks if _digest("", m) not in known and m not in result.landmarks]
    gone = known - present
    kept = [landmark for landmark in result.landmarks if _digest("", landmark) not in gone]
    result = replace(result, landmarks=(*kept, *own))
    old_fields = {field.name: field for pattern in base.patterns for field in pattern.fields}
    old_patterns = {pattern.name: pattern for pattern in base.patterns}

    def merged(owner: str, new: tuple[T, ...], old: list[T]) -> tuple[T, ...]:
        edited = [rule for rule in old if _digest(owner, rule) not in known]
        replaced = {_identity(rule) for rule in edited}
        rest = (r for r in new if _digest(owner, r) not in gone and _identity(r) not in replaced)
        return (*rest, *edited)

    def keep_field(field: Field) -> Field:
        if (old := old_fields.get(field.name)) is None:
            return field
        edited = _digest(old.name, old.locators) not in known
        return replace(field, conversion=old.conversion, locators=(old if edited else field).locators)

    def keep_pattern(pattern: Pattern) -> Pattern:
        pattern = replace(pattern, fields=tuple(map(keep_field, pattern.fields)))
        if (old := old_patterns.get(pattern.name)) is None:
            return pattern
        conditions = [condition for f in old.filters for condition in f.conditions]
        filters = tuple(
            replace(f, conditions=merged(old.name, f.conditions, conditions)) for f in pattern.filters
        )
        if _digest(old.name, _frame(old)) not in known:
            pattern = replace(pattern, children=old.children, order=old.order, margin=old.margin, orphans=old.orphans)
            filters = old.filters
        return replace(pattern, filters=filters, checks=merged(old.name, pattern.checks, list(old.checks)))

    result = result.map_patterns(keep_pattern)
    # An edit that names a field or a column which is no longer there has nothing to apply to.
    stale = [rule for rule, _ in faults(result) if isinstance(rule, Condition | Check)]
    result = _rewritten(result, lambda rule: None if rule in stale else rule)
    return _valid(replace(result, learnt=tuple(dict.fromkeys([*learnt.learnt, *sorted(gone)]))))


def _identity(rule: object) -> object:
    """What stays the same when a rule is switched off, reweighed or loosened."""
    if isinstance(rule, Indent | Spaced):
        return type(rule)
    if isinstance(rule, Spatial):
        return replace(rule, weight=1, off=False, within=None)
    if isinstance(rule, Condition):
        return type(rule), getattr(rule, "of", ""), bool(getattr(rule, "colour", "")), getattr(rule, "has", "")
    return replace(rule, off=False) if isinstance(rule, Check) else rule


def _frame(pattern: Pattern) -> object:
    """A pattern without its conditions, fields and checks."""
    filters = tuple(replace(f, conditions=()) for f in pattern.filters)
    return replace(pattern, filters=filters, fields=(), checks=(), child=None)


def _digest(owner: str, rule: object) -> str:
    """A short digest of a rule. Its weight is left out where that changes with every example."""
    return f"{crc32(f'{owner} {_canonical(rule)}'.encode(errors='replace')):08x}"


def _canonical(rule: Any) -> str:
    if isinstance(rule, tuple):
        return " ".join(map(_canonical, rule))
    if not hasattr(rule, "__dataclass_fields__"):
        return f"{rule + 0.0:g}" if type(rule) in (int, float) else str(rule)
    given = (m for m in members(type(rule)) if getattr(rule, m.name) != m.default)
    return f"{type(rule).__name__}({' '.join(f'{m.name}={_canonical(getattr(rule, m.name))}' for m in given)})"


def _digests(wrapper: Wrapper) -> Iterator[str]:
    yield from (_digest("", landmark) for landmark in wrapper.landmarks)
    for pattern in wrapper.patterns:
        yield _digest(pattern.name, _frame(pattern))
        rules = (*(c for f in pattern.filters for c in f.conditions), *pattern.checks)
        yield from (_digest(pattern.name, rule) for rule in rules)
        yield from (_digest(field.name, field.locators) for field in pattern.fields)


def _rewritten(rule: T, change: Callable[[Any], Any]) -> T:
    """Apply a change to every part of a wrapper, from the inside out. None removes a part."""
    parts: dict[str, object] = {}
    for member in members(type(rule)):
        if member.is_element and (value := getattr(rule, member.name)):
            new = [_rewritten(child, change) for child in (value if member.many else [value])]
            parts[member.name] = tuple(filter(None, new)) if member.many else new[0]
    result: T = change(replace(rule, **parts) if parts else rule)  # type: ignore[type-var]
    return result


def _changed(wrapper: Wrapper, entry: Entry, new: Rule) -> Wrapper:
    def swap(rule: Any) -> Any:
        if isinstance(rule, Locator) and entry.rule in rule.conditions and isinstance(new, Condition):
            lost = getattr(entry.rule, "weight", 0) - new.weight
            return replace(rule, least=round(max(rule.least - lost, 0), 2))
        return rule

    def within(owner: Any) -> Any:
        if not (isinstance(owner, Field if entry.is_field else Pattern) and owner.name == entry.owner):
            return owner
        own = replace(owner, fields=(), child=None) if isinstance(owner, Pattern) else owner
        own = _rewritten(_rewritten(own, swap), lambda rule: new if rule == entry.rule else rule)
        return replace(own, fields=owner.fields, child=owner.child) if isinstance(owner, Pattern) else own

    return _rewritten(wrapper, within)


def _with_examples(wrapper: Wrapper, examples: "tuple[Any, ...]") -> Wrapper:
    return replace(wrapper, examples=replace(wrapper.examples, levels=wrapper.levels, examples=examples))


def _valid(wrapper: Wrapper) -> Wrapper:
    for _, fault in faults(wrapper):
        raise WrapperError(fault)
    return wrapper
