"""Chooses the texts by which a wrapper knows its family of documents."""

from collections.abc import Iterator

from lixtopdf.extract.family import SHORT
from lixtopdf.extract.texts import MORE, core, squeezed
from lixtopdf.induce.labels import Wording
from lixtopdf.induce.sample import Sample
from lixtopdf.wrapper.conditions import HasText, Spatial
from lixtopdf.wrapper.model import Column, Landmark, Locator, Pattern
from lixtopdf.wrapper.validity import rules_in

# Beyond those that the rules use, plain labels are added up to this many.
_ENOUGH = 12
# A label that the sample has more often than this is the template's.
_RECURRING = 2
# In characters: headings that are so long together name their table.
_TELLING = 24


def landmarks(
    sample: Sample, wording: Wording, patterns: tuple[Pattern, ...]
) -> tuple[Landmark, ...]:
    sheets = list(dict.fromkeys([*(value.sheet for value in sample.marked()), *sample.sheets()]))
    found: dict[str, Landmark] = {}
    used = list(_used(patterns[0]))
    # A word such as "Paid" is a label only where it is not set like the values.
    looks = {value.first.style for value in sample.marked()}
    more = [t for t, p in wording.plain_labels.items() if ":" in t or p.style not in looks]
    if patterns[0].filters:
        # Among repeating records, a label that stands once may be part of one record's text.
        more = [t for t in more if sum(len(sheet.find(t)) for sheet in sheets) > _RECURRING]
    for text in (*used, *more):
        text = text.rstrip(MORE)
        if (len(found) >= _ENOUGH and text not in used) or not any(map(str.isalpha, text)):
            continue
        hits = next(filter(None, (sheet.find(text) for sheet in sheets)), [])
        whole = [hit for hit in hits if hit.leads and not hit.goes_on]
        if hits and not whole and len(text) <= SHORT and ":" not in text:
            continue
        hits = whole or hits
        if hits or text in used:
            size = round(hits[0].phrase.words[0].style.size, 2) if hits else None
            found.setdefault(squeezed(core(text)), Landmark(text=text, size=size))
    return tuple(found.values())


def _used(pattern: Pattern) -> Iterator[str]:
    """Yield the texts that the rules lean on. Unmarked columns and far labels come and go."""
    rules = list(rules_in(pattern))
    read = {rule.column for rule in rules if isinstance(rule, Locator)}
    headed = [rule for rule in rules if isinstance(rule, Column) and rule.heading]
    marked = [column for column in headed if column.name in read]
    telling = len(marked) > _RECURRING or sum(len(column.heading) for column in marked) > _TELLING
    yield from (column.heading for column in (marked if telling else headed))
    for rule in rules:
        if isinstance(rule, Spatial) and rule.label:
            if rule.weight > 1 or not pattern.filters:
                yield rule.label
        elif isinstance(rule, HasText) and rule.has and not rule.negate:
            yield rule.has
