"""A wrapper, a pattern or a field's rule in plain words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from lixtopdf.concepts.convert import wording
from lixtopdf.wrapper.conditions import Condition, IsConcept, Spatial, Test
from lixtopdf.wrapper.model import Column, Extent, Field, Filter, Locator, Part, Pattern, Wrapper

_GROWTH = {
    "down": "with any lines that it wraps onto",
    "up": "with the lines above that wrap onto it",
    "both": "with its lines above and below",
    "cell": "with all the lines of its cell",
}
_INDENT = "  "
# A filter's test with this weight, half of what turns a row down, is worth naming in a summary.
_TELLING = 0.5


def wrapper_lines(wrapper: Wrapper) -> Iterator[str]:
    """Yield all that a wrapper does, as an indented outline."""
    if wrapper.landmarks:
        texts = listed([f"“{landmark.text}”" for landmark in wrapper.landmarks])
        yield f"It knows its kind of document by {texts}."
    for own in wrapper.concepts:
        ways = [f"“{word.strip()}”" for word in own.words.split("|") if word.strip()]
        ways += [f"any text of the form {own.regex}"] if own.regex else []
        yield f"The concept {own.name} is {listed(ways, 'or')}."
    for depth, pattern in enumerate(wrapper.patterns):
        yield from indented(_pattern_lines(pattern), depth)


def pattern_words(pattern: Pattern) -> str:
    """Say in a sentence or two where a pattern's records are."""
    if pattern.filters:
        text = f"Each {pattern.name} is {', or '.join(map(_row_words, pattern.filters))}."
    else:
        text = f"Each {pattern.name} takes one or more whole pages."
    if pattern.order == "across":
        text += " They are read across the page."
    if pattern.child and pattern.filters:
        where = "under" if pattern.children == "below" else pattern.children
        text += f" Its {pattern.child.name} records stand {where} it."
    return text


def field_words(field: Field, pattern: Pattern) -> str:
    """Say in a sentence what a field's value is: "amount is the text under “Amount”."."""
    ways = dict.fromkeys(locator_words(locator, pattern) for locator in field.locators)
    text = f"{field.name} is {'; failing that, '.join(ways)}."
    if field.conversion:
        text += f" It is converted to: {wording(field.conversion)}."
    return text


def locator_words(locator: Locator, pattern: Pattern, met: Sequence[Condition] = ()) -> str:
    """Name a locator's text by the weightiest of its conditions, or of those that were met."""
    if locator.column:
        columns = (column for filter in pattern.filters for column in filter.row.columns)
        text = _column_words(next(column for column in columns if column.name == locator.column))
    else:
        text = _search_words(met or locator.conditions)
        if locator.last:
            text += ", the last of several"
        if locator.greatest:
            text += ", the greatest"
    text = ", ".join([text, *_extent_words(locator.extent)])
    labels = {c.label.rstrip("…") for c in locator.conditions if isinstance(c, Spatial)}
    if locator.part and (steps := list(_part_words(locator.part, labels))):
        text += f": of that, {', then '.join(steps)}"
    return text


def condition_words(condition: Condition) -> str:
    """Word a condition together with its weight."""
    weight = "switched off" if condition.off else f"weight {condition.weight:g}"
    return f"{condition.words()} ({weight})"


def by_weight(conditions: Iterable[Condition]) -> list[Condition]:
    """Return the conditions that count for a candidate, the weightiest first."""
    return sorted((c for c in conditions if not c.off and c.weight > 0), key=lambda c: -c.weight)


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    """Join items as a sentence does: "a, b and c"."""
    leading = ", ".join(items[:-1])
    return f" {conjunction} ".join(filter(None, [leading, *items[-1:]]))


def indented(lines: Iterable[str], depth: int = 1) -> Iterator[str]:
    return (_INDENT * depth + line for line in lines)


def _pattern_lines(pattern: Pattern) -> Iterator[str]:
    yield pattern_words(pattern)
    for number, filter in enumerate(pattern.filters, 1):
        which = f"Filter {number}: a" if len(pattern.filters) > 1 else "A"
        if filter.conditions:
            yield f"{_INDENT}{which} row may fail conditions that weigh less than 1 together:"
            yield from indented((f"- {condition_words(c)}" for c in filter.conditions), 2)
    for field in pattern.fields:
        yield _INDENT + field_words(field, pattern)
        for locator in (locator for locator in field.locators if not locator.column):
            yield f"{_INDENT * 2}The text with the most weight wins, from {locator.least:g} up:"
            yield from indented((f"- {condition_words(c)}" for c in locator.conditions), 2)
    if checks := [check for check in pattern.checks if not check.off]:
        yield f"{_INDENT}A document is flagged unless:"
        yield from indented((f"- {check.words()}" for check in checks), 2)


def _row_words(filter: Filter) -> str:
    columns = filter.row.columns
    headings = [f"“{h}”" for h, _ in groupby(c.heading for c in columns if c.heading)]
    if headings:
        noun = "headings" if len(headings) > 1 else "heading"
        return f"a row under the {noun} {listed(headings)}"
    conditions = by_weight(filter.conditions)
    traits = [
        condition.quality()
        for condition in conditions
        if isinstance(condition, Test) and condition.of in ("", filter.key)
        if condition.tag != "present" and not condition.negate and condition.weight >= _TELLING
    ]
    traits += [_place_words(c) for c in conditions if isinstance(c, Spatial)][:1]
    subject = f"a row whose {filter.key} is" if len(columns) > 1 else "a text that is"
    return f"{subject} {listed(traits) or 'filled'}"


def _column_words(column: Column) -> str:
    if column.heading:
        return f"the text under “{column.heading}”"
    return f"the text {column.at[0]:g} to {column.at[1]:g} font sizes from the left end of the row"


def _search_words(conditions: Sequence[Condition]) -> str:
    active = by_weight(conditions)
    kind = next((c for c in active if isinstance(c, IsConcept) and not (c.of or c.negate)), None)
    noun = "text" if kind is None or "text" in kind.is_ else listed(kind.is_, "or")
    noun = noun.replace("calendar", "date").replace("clock", "time")
    places = [c for c in active if isinstance(c, Spatial)]
    # A neighbour says more to a reader than an offset does.
    if place := min(places, key=lambda c: bool(c.dx or c.dy or c.page), default=None):
        if place.x == place.y == ("equals",):
            return f"the {noun} in one run with {place.reference()}"
        if place.pick in (0, 1) and not place.alike:
            return f"the {noun} {_place_words(replace(place, pick=0, within=None))}"
        return _place_words(place)
    return f"the text for which {active[0].words()}" if active else "any text"


def _place_words(condition: Spatial) -> str:
    return condition.words().removeprefix("it is ")


def _extent_words(extent: Extent | None) -> Iterator[str]:
    if extent and extent.gap:
        yield f"on along its line over gaps of up to {extent.gap:g} font sizes"
    if extent and extent.grow != "none" and extent.lines != 1:
        yield _GROWTH[extent.grow] + (f" (at most {extent.lines} in all)" if extent.lines else "")


def _part_words(part: Part, labels: set[str]) -> Iterator[str]:
    """Yield the steps that cut a value out, leaving out the obvious one: after its own label."""
    if part.after and (part.after not in labels or part.after_nth != 1):
        yield f"what follows {_nth(part.after_nth, f'“{part.after}”')}"
    elif part.after_concept:
        yield f"what follows the label for {part.after_concept}"
    if part.before:
        yield f"what precedes {_nth(part.before_nth, f'“{part.before}”')}"
    if part.run:
        yield f"{_ordinal(part.run)} run of one style"
    if part.concept or part.regex:
        yield f"{_ordinal(part.nth)} {part.concept or f'match of {part.regex}'}"
    if part.words:
        first, last = map(_ordinal, part.words)
        yield f"{first} word" if first == last else f"{first} word to {last}"


def _nth(nth: int, thing: str) -> str:
    return thing if nth == 1 else f"{_ordinal(nth)} {thing}"


def _ordinal(nth: int) -> str:
    """Return "the first", "the 22nd" or, counting from the end, "the 2nd last"."""
    if abs(nth) == 1:
        return "the first" if nth > 0 else "the last"
    count = abs(nth)
    ending = "th" if 10 < count % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(count % 10, "th")
    return f"the {count}{ending}{' last' if nth < 0 else ''}"
