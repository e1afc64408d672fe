"""What a wrapper must keep to beyond its schema: names that exist, and sizes that make sense."""

import re
from collections.abc import Iterable, Iterator

from lixtopdf.concepts.ontology import Concept, Ontology, builtin
from lixtopdf.errors import WrapperError
from lixtopdf.spatial.tbrr import Relation
from lixtopdf.wrapper.checks import OfKind, Product, Sum
from lixtopdf.wrapper.conditions import NEIGHBOURS, HasText, IsConcept, Spatial, Test
from lixtopdf.wrapper.elements import members
from lixtopdf.wrapper.model import (
    Column,
    Filter,
    Group,
    Locator,
    OwnConcept,
    Part,
    Pattern,
    Wrapper,
)

RESERVED = ("file", "page")
RELATION_SETS: dict[str, frozenset[Relation]] = {
    **{relation.value: frozenset([relation]) for relation in Relation},
    "any": frozenset(Relation),
    "before": frozenset(list(Relation)[:2]),
    "overlap": frozenset(list(Relation)[2:-2]),
    "after": frozenset(list(Relation)[-2:]),
    "same-start": frozenset([Relation.STARTS, Relation.EQUALS, Relation.STARTED_BY]),
    "same-end": frozenset([Relation.FINISHES, Relation.EQUALS, Relation.FINISHED_BY]),
    "same-centre": frozenset([Relation.DURING, Relation.EQUALS, Relation.CONTAINS]),
}

Fault = tuple[object, str]


def ontology_of(own: Iterable[OwnConcept]) -> Ontology:
    """Return the built-in concepts together with a wrapper's own."""
    return builtin().extended(map(_concept, own))


def _concept(own: OwnConcept) -> Concept:
    wordings = (wording.strip() for wording in own.words.split("|"))
    return Concept(own.name, tuple(filter(None, wordings)), own.regex or None)


def rules_in(rule: object) -> Iterator[object]:
    """Yield a part of a wrapper and all the parts inside it."""
    yield rule
    for member in members(type(rule)):
        for child in member.children(rule):
            yield from rules_in(child)


def name_faults(patterns: Iterable[str], fields: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Yield each unusable name of a pattern or field, with the reason."""
    for what, names in (("pattern", patterns), ("field", fields)):
        seen = set()
        for name in names:
            if not name.strip():
                yield name, f"a {what} needs a name"
            elif what == "field" and name in RESERVED:
                yield name, f'a field may not be called "{name}": the output has that column'
            elif name in seen:
                yield name, f'two {what}s are called "{name}"'
            seen.add(name)


def validated(wrapper: Wrapper) -> Wrapper:
    """Return a wrapper that has no fault, or raise a WrapperError with the first."""
    for _, fault in faults(wrapper):
        raise WrapperError(fault)
    return wrapper


def faults(wrapper: Wrapper) -> Iterator[Fault]:
    """Yield each part of the wrapper that cannot work, with the reason."""
    named: dict[str, object] = {p.name: p for p in wrapper.patterns}
    named |= {f.name: f for p in wrapper.patterns for f in p.fields}
    for name, fault in name_faults((p.name for p in wrapper.patterns), wrapper.field_names):
        yield named[name], fault
    for rule in rules_in(wrapper):
        yield from ((rule, fault) for fault in _own_faults(rule))
    try:
        ontology = ontology_of(wrapper.concepts)
    except WrapperError as error:
        yield wrapper.concepts[0], str(error)
        return
    for rule in rules_in(wrapper):
        for concept in _concepts_named(rule):
            if concept not in ontology:
                yield rule, f'there is no concept "{concept}"'
    for parent, pattern in zip((None, *wrapper.patterns), wrapper.patterns, strict=False):
        yield from _reference_faults(pattern, parent)


def _concepts_named(rule: object) -> Iterator[str]:
    if isinstance(rule, IsConcept | OfKind):
        yield from rule.is_
    if isinstance(rule, HasText | Spatial | Part) and rule.concept:
        yield rule.concept
    if isinstance(rule, Part) and rule.after_concept:
        yield rule.after_concept


def _own_faults(rule: object) -> Iterator[str]:
    """Yield what is wrong with a part whatever stands around it."""
    try:
        re.compile(getattr(rule, "regex", ""))
    except (re.error, OverflowError, RecursionError) as error:
        yield f"the regular expression is faulty: {error}"
    for name in ("size", "heading_size", "pitch"):
        if (size := getattr(rule, name, None)) is not None and not size > 0:
            yield f"{name.replace('_', '-')} must be more than 0"
    if isinstance(rule, Spatial):
        for relation in (*rule.x, *rule.y):
            if relation not in RELATION_SETS:
                yield f'"{relation}" is not one of the relations: {", ".join(RELATION_SETS)}'
    elif isinstance(rule, HasText) and not (rule.has.strip() or rule.concept):
        yield "<text> needs has or concept"
    elif isinstance(rule, Locator) and not (rule.column or rule.conditions):
        yield "a locator needs a column or a condition"
    elif isinstance(rule, Part) and 0 in (rule.nth, rule.after_nth, rule.before_nth):
        yield "nth counts from 1, or from -1 at the end"
    elif isinstance(rule, Filter):
        columns = {column.name for column in rule.row.columns}
        subjects = [c.of for c in rule.conditions if isinstance(c, Test) and c.of]
        for name in (rule.key, *(subject for subject in subjects if subject not in NEIGHBOURS)):
            if name not in columns:
                yield f'the filter\'s row has no column "{name}"'
    elif isinstance(rule, Column | Group) and rule.heading and rule.heading_at is None:
        yield "a heading needs heading-at"


def _reference_faults(pattern: Pattern, parent: Pattern | None) -> Iterator[Fault]:
    """Yield the parts of a pattern that refer to something which is not there."""
    fields = {field.name for field in pattern.fields}
    outer = {field.name for field in parent.fields} if parent else set()
    columns = {column.name for f in pattern.filters for column in f.row.columns}
    if parent and parent.filters and not pattern.filters:
        yield pattern, "a pattern inside one with filters needs a filter too"
    for locator in (locator for field in pattern.fields for locator in field.locators):
        if locator.column and locator.column not in columns:
            yield locator, f'no filter of "{pattern.name}" has a column "{locator.column}"'
        for condition in locator.conditions:
            if isinstance(condition, Spatial) and condition.field not in {"", *fields}:
                yield condition, f'"{pattern.name}" has no field "{condition.field}"'
            if isinstance(condition, Test) and condition.of not in {"", *NEIGHBOURS}:
                yield condition, f"in a locator, of is one of: {', '.join(NEIGHBOURS)}"
    for check in pattern.checks:
        named = [check.times, check.equals] if isinstance(check, Product) else []
        for name in (getattr(check, "field", None), *named):
            if name is not None and name not in fields:
                yield check, f'"{pattern.name}" has no field "{name}"'
        if isinstance(check, Sum) and check.equals not in {"", *outer}:
            yield check, f'the pattern around "{pattern.name}" has no field "{check.equals}"'
