"""Proposes a filter's conditions on what stands around a record's key, and on its fixed words."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lixtopdf.extract.evidence import (
    Spot,
    indent_of,
    leading_style,
    space_above,
    space_beside,
    verdict,
)
from lixtopdf.extract.sheets import WHITE
from lixtopdf.extract.texts import MORE, broad_kind, is_label, is_total
from lixtopdf.induce.columns import Strip
from lixtopdf.induce.evidence import LONG, Setting, kinds_of, only, style_of
from lixtopdf.induce.labels import (
    CERTAIN,
    POSSIBLE,
    Wording,
    first_words,
    last_words,
    shortened,
    wording_of,
)
from lixtopdf.induce.sample import Instance
from lixtopdf.layout.text import Phrase
from lixtopdf.wrapper.conditions import (
    Alone,
    Apart,
    Condition,
    FirstRow,
    HasStyle,
    HasText,
    Indent,
    IsConcept,
    Matches,
    Outermost,
    Present,
    Prose,
    Spaced,
)
from lixtopdf.wrapper.model import Filter

# In font sizes: a line that is further than this from the one above starts a block.
_SET_OFF = 1.7
# Texts that start in so many places are centred or flush right, and not indented.
_CENTRED = 8
# In font sizes: a title has at least this much room beside it.
_APART = 4.0
# In words: another edition may word the end of a longer label differently.
_LONG_LABEL = 4
# In words: keys that are no longer than this are names or titles, and never sentences.
_NAME = 5
# The share of a record's cells that the row under it must match, to be another record.
_FOLLOWS = 0.7
# In font sizes: how far beside its key the values of an upright record may stand.
_COLUMN_REACH = 3
# A record is asked for this share of the examples' space above, up to so many font sizes.
_SPACE_KEPT, _MOST_SPACE = 0.8, 2.5
# What the neighbour on each side of a key weighs.
_SIDES = {"below": 0.4, "left": 0.3, "right": 0.2, "above": 0.2}
# A tint behind this share of a page's texts only stripes its rows.
_STRIPED = 0.15
# A row heading that this share of a page's lines have names a kind of line.
_SUB_ROWS = 0.1
_NUMBERED = re.compile(r"\d\S* \D.*")
NOT_TOTAL = HasText(of="row", concept="total", negate=True)


def context_conditions(
    setting: Setting, examples: list[Spot], instances: list[Instance], wording: Wording
) -> Iterator[Condition]:
    """Yield conditions on what stands around the key. They matter most where the row is short."""
    # A total lacks a row's other words, dates and codes, so a firm called Total is still a record.
    named = sum(
        broad_kind(cell.text) != "number" and len(cell.text) > 1
        for cell in examples[0].cells.values()
    )
    # "Write-in totals" may be a record where "Total votes" is none.
    first = any(is_total(cell.text) for spot in examples for cell in spot.cells.values())
    yield replace(NOT_TOTAL, first=first, weight=1.5 if named < 2 else 0.8)
    yield from _fixed_words(setting, examples, instances[0], wording)
    if setting.cross:
        yield from _cross_context(examples)
    if setting.headed and not setting.parent and _are_forms(examples):
        yield FirstRow(weight=1.0)
    if setting.headed or setting.cross:
        return
    label = _row_label(setting, examples[0], instances[0])
    if label and all(map(verdict(labelled := HasText(of="start", has=label)), examples)):
        yield labelled
        yield Present(of="left", weight=Filter.near)
        return
    yield from _set_off(setting, examples)
    if len(setting.template.strips) == 1 and all(len(e.phrase.words) <= _NAME for e in examples):
        yield Prose(negate=True, weight=Filter.near)
    for side in _SIDES:
        yield from _neighbour(setting, examples, side, wording)


def _cross_context(examples: list[Spot]) -> Iterator[Condition]:
    """Yield conditions on the headings of a cross table's cell."""
    yield HasText(of="top", concept="total", negate=True, weight=1.5)
    yield from _sub_row(examples)
    if any(e.subject("start") is e.phrase for e in examples):
        return  # The rows' headings are on other lines.
    yield Present(of="left", weight=1.0)
    # Rows that are indented further are details of the marked ones, and the others are sums.
    starts = [(e, start) for e in examples if (start := e.subject("start"))]
    depths = examples[0].sheet.starts.get((leading_style(starts[0][1]), "text"), ())
    if len(depths) < _CENTRED:
        outermost = Outermost(of="start")
        if all(map(verdict(outermost), examples)):
            yield outermost
        else:
            indents = {round(indent_of(e, start.x0, e.sheet.corner[0]), 1) for e, start in starts}
            yield Indent(of="start", at=tuple(sorted(indents)))
    yield style_of([start for _, start in starts], examples[0].scale, of="start", weight=0.45)


def _sub_row(examples: list[Spot]) -> Iterator[Condition]:
    """Where each row has a line for counts, one for shares and so on, keep to the marked one."""
    sheet, stubs = examples[0].sheet, [e.subject("stub") for e in examples]
    label = only({stub and stub.text for stub in stubs})
    if label and len(set(stubs)) > 1 and len(sheet.find(label)) > _SUB_ROWS * len(sheet.lines):
        yield HasText(of="stub", has=label, weight=1.5)


def _are_forms(examples: list[Spot]) -> bool:
    """Whether each example has the headings to itself, so that what follows it is no record."""
    apart = len({spot.frame for spot in examples}) == len(examples) > 1
    return apart and not any(map(_is_followed, examples))


def _set_off(setting: Setting, examples: list[Spot]) -> Iterator[Condition]:
    """Yield conditions on the space and the tint that set a record off, above all a title."""
    title = setting.short and setting.parent
    weight = 0.6 if setting.short else 0.3
    if title:
        weight = 0.9 if len(examples) > 1 else 0.7
    if all(map(verdict(Alone()), examples)):
        yield Alone(weight=weight)
    elif title and min(map(space_beside, examples)) > 2 * _APART:
        yield Apart(by=_APART, weight=weight)
    if title and examples[1:] and all(e.phrase.text.endswith(":") for e in examples):
        yield Matches(regex=".*:", weight=weight)
    if title and all(_NUMBERED.fullmatch(e.phrase.text) for e in examples):
        yield Matches(regex=_NUMBERED.pattern, weight=_SIDES["below"])
    ground = only({e.sheet.ground(e.phrase) for e in examples}) if title else None
    if ground and ground != WHITE:
        # A title in plain type has little else to set it off.
        key, sheet = examples[0].phrase, examples[0].sheet
        plain = not key.style.bold and key.style.size <= sheet.page.body_size
        tinted = sum(sheet.ground(phrase) == ground for phrase in sheet.phrases)
        striped = tinted > _STRIPED * len(sheet.phrases)
        yield HasStyle(ground=ground, weight=1.0 if plain and not striped else 0.7)
    if (gap := min(space_above(e.sheet, e.phrase) for e in examples)) > _SET_OFF:
        above = round(min(_SPACE_KEPT * gap, _MOST_SPACE), 1)
        yield Spaced(above=above, weight=0.45 if setting.short else 0.15)


def _neighbour(
    setting: Setting, examples: list[Spot], side: str, wording: Wording
) -> Iterator[Condition]:
    """Yield conditions on the text on one side of the key, if all have one that is no cell."""
    known = [phrase for e in examples if (phrase := e.subject(side)) is not None]
    cells = {cell for e in examples for cell in e.cells.values()}
    if len(known) < len(examples) or not cells.isdisjoint(known):
        return
    spot, across = examples[0], side in ("left", "right")
    alike = across and known[0].words[0].style == spot.phrase.words[0].style
    if alike and (side == "right" or wording_of(known[0].text).endswith(MORE)):
        return  # It may be the record in the next lane.
    if side == "right" and setting.parent:
        yield style_of(known, spot.scale, of=side, weight=0.5)
    if setting.short and not across:
        yield style_of(known, spot.scale, of=side, weight=_SIDES[side])
    if setting.short and side != "above":
        kinds = kinds_of(phrase.text for phrase in known)
        if "text" not in kinds:
            yield IsConcept(of=side, is_=kinds, weight=_SIDES[side])
    yield from _neighbour_label(known[0], examples, side, wording)


def _neighbour_label(
    neighbour: Phrase, examples: list[Spot], side: str, wording: Wording
) -> Iterator[Condition]:
    """Yield the wording of the first example's neighbour, if it may be part of the template."""
    label = wording_of(neighbour.text) or next(iter(last_words(neighbour.text)), "")
    if not label:
        return
    spot, several = examples[0], len(examples) > 1
    sure = wording.likelihood(label, spot.sheet, neighbour, spot.phrase)
    if sure >= POSSIBLE or ((side == "below" or several) and not wording.is_value(label)):
        weight = 0.5 if side == "below" else 0.3
        if side == "left" and (sure >= CERTAIN or several):
            weight = 1.0
        if side == "above" and several and label.endswith(":"):
            weight = 1.0
        label = label.rstrip(MORE)
        if len(words := label.split()) > _LONG_LABEL and weight < 1:
            yield HasText(of=side, has=" ".join(words[:2]), weight=(weight := weight / 2))
        yield HasText(of=side, has=label, weight=weight)


def _is_followed(spot: Spot) -> bool:
    """Whether the row under a record is of the same kinds and styles."""
    pairs = [(cell, spot.sheet.beside(cell, "below")) for cell in spot.cells.values()]
    alike = sum(
        bool(b and b.style == a.style and broad_kind(b.text) == broad_kind(a.text))
        for a, b in pairs
    )
    return alike > _FOLLOWS * len(pairs)


def _row_label(setting: Setting, spot: Spot, instance: Instance) -> str:
    """Return the label of the key's row, where each record is a column of a table."""
    sheet, key = spot.sheet, spot.phrase
    start, *rest = sheet.row(key)
    reach = _COLUMN_REACH * key.style.size
    values = instance.values.values()
    stacked = [v for v in values if v.host.x0 < key.x1 + reach and v.host.x1 > key.x0 - reach]
    stacked = [v for v in stacked if v.sheet is sheet and v.host.baseline > key.y0]
    if len(setting.template.strips) > 1 or start is key or len(stacked) < 2 or len(rest) < 2:
        return ""
    starts = [sheet.row(value.host)[0] for value in stacked]
    # The labels make a column of their own, flush left or right.
    if any(other.x1 > rest[0].x0 or broad_kind(other.text) != "text" for other in starts):
        return ""
    # Cards side by side are alike line for line, where labels differ from their values.
    unlike = sum(
        other.style != value.host.style or broad_kind(value.host.text) != "text"
        for other, value in zip(starts, stacked, strict=True)
    )
    return wording_of(start.text).rstrip(MORE) if unlike else ""


def _fixed_words(
    setting: Setting, examples: list[Spot], instance: Instance, wording: Wording
) -> Iterator[Condition]:
    """Yield the labels and delimiters that stand in the row's cells, around the marked values."""
    spot = examples[0]
    for strip in setting.template.strips:
        if (cell := spot.cells.get(strip.name)) is None:
            continue
        if strip.fields:
            yield from _between_values(setting, strip, spot, _gaps(cell, strip, instance), wording)
        elif label := wording_of(cell.text).rstrip(MORE):
            if label.endswith(":"):
                yield HasText(of=strip.name, has=label, weight=0.7)
            elif not setting.headed and len(examples) > 1:
                yield HasText(of=strip.name, has=label, weight=0.5)


def _gaps(cell: Phrase, strip: Strip, instance: Instance) -> list[str]:
    """Return a cell's text before, between and after its marked values, if it has any."""
    rest = cell.text
    for value in (instance.values[name] for name in strip.fields if name in instance.values):
        for _, piece in value.pieces:
            rest = rest.replace(piece.text, "\0", 1)
    return rest.split("\0") if "\0" in rest else []


def _between_values(
    setting: Setting, strip: Strip, spot: Spot, gaps: list[str], wording: Wording
) -> Iterator[Condition]:
    cell = spot.cells[strip.name]
    # A short row is known by the delimiters that part the values of its cell.
    delimited = len(strip.fields) > 1 and len(gaps) > 2 and len(setting.template.strips) < LONG
    for index, gap in enumerate(gaps):
        if options := last_words(gap) if index < len(gaps) - 1 else first_words(gap):
            sure = wording.likelihood(options[0], spot.sheet, cell, cell)
            leads = index == 0 and (sure >= CERTAIN or not setting.headed)
            first = leads and gap.strip() == options[0] and not options[0].endswith(":")
            yield HasText(of=strip.name, has=options[0], first=first, weight=1.0 if leads else 0.6)
        elif gap.strip() and not is_label(gap):
            weight = 0.4 if setting.headed else 0.8
            signs = shortened(gap.strip())
            yield HasText(of=strip.name, has=signs, weight=1.0 if delimited else weight)
