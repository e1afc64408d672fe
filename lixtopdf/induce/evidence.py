"""Proposes a filter's conditions: what is true of the examples, weighed by how telling it is.

A weight is what a candidate pays for failing a condition. At 1 that alone rejects it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from lixtopdf.extract.evidence import (
    Spot,
    indent_of,
    leading_style,
    space_above,
    space_beside,
    verdict,
)
from lixtopdf.extract.sheets import WHITE
from lixtopdf.extract.texts import MORE, broad_kind, is_label
from lixtopdf.induce.columns import Strip, Template
from lixtopdf.induce.labels import CERTAIN, POSSIBLE, Wording, first_words, last_words, wording_of
from lixtopdf.induce.sample import Instance
from lixtopdf.layout.text import Phrase
from lixtopdf.wrapper.conditions import (
    Aligned,
    Alone,
    Apart,
    Condition,
    Filled,
    FirstRow,
    HasStyle,
    HasText,
    Indent,
    IsConcept,
    Matches,
    Outermost,
    Present,
    Spaced,
)

# What all the cells of a row weigh together: their presence, kinds, styles and alignment.
_PRESENT, _KIND, _STYLE, _ALIGNED = 2.4, 2.6, 1.2, 0.9
# A kind or a style counts as usual in a column if this share of the records has it.
_USUAL = 0.08
# In font sizes: a line that is further than this from the one above starts a block.
_SET_OFF = 1.7
# In columns: in so wide a table, the unmarked ones add nothing to the evidence.
_WIDE = 8
# Texts that start in so many places are centred or flush right, and not indented.
_CENTRED = 8
# In font sizes: a title has at least this much room beside it.
_APART = 4.0
# The shares of the records in which a column is filled as a rule, and without fail.
_MOSTLY, _ALWAYS = 0.7, 0.97
# In columns that are filled as a rule: a short row needs evidence from each cell and from around
# it, and a long one has so much that any cell may be amiss.
_SHORT, _LONG = 2, 4
# Font sizes that are within this factor of each other are one size.
_SAME_SIZE = 1.05
# The share of a record's cells that the row under it must match, to be another record.
_FOLLOWS = 0.7
# In font sizes: how far beside its key the values of an upright record may stand, and how far
# their labels may be indented from one another.
_COLUMN_REACH, _LABEL_INDENT = 3, 2
# A record is asked for this share of the examples' space above, up to so many font sizes.
_SPACE_KEPT, _MOST_SPACE = 0.8, 2.5
# What the neighbour on each side of a key weighs.
_SIDES = {"below": 0.4, "left": 0.3, "right": 0.2, "above": 0.2}
NOT_TOTAL = HasText(of="row", concept="total", negate=True)
_ALSO = {"text": ("code",), "code": ("number",), "calendar": ("code",), "clock": ("number",)}

_Trait = TypeVar("_Trait")


@dataclass(frozen=True, slots=True)
class Setting:
    """What is known of a pattern before its conditions are."""

    template: Template
    key: str
    """The key's column."""
    headed: bool
    parent: bool
    cross: bool
    foreign: frozenset[str]
    """The columns that hold another pattern's fields."""

    @property
    def short(self) -> bool:
        """Whether the row has too few columns to be known by them alone."""
        return len(self.template.strips) <= _SHORT


def style_of(
    phrases: Iterable[Phrase], scale: float, *, of: str = "", weight: float = 1.0
) -> HasStyle:
    """Return the traits of style that the phrases start with."""
    styles = [leading_style(phrase) for phrase in phrases]
    sizes = [style.size for style in styles]
    return HasStyle(
        of=of,
        weight=weight,
        size=round(sizes[0] / scale, 2) if max(sizes) < _SAME_SIZE * min(sizes) else None,
        bold=_only({style.bold for style in styles}),
        italic=_only({style.italic for style in styles}),
        font=_only({style.font for style in styles}) or "",
    )


def _only(values: set[_Trait]) -> _Trait | None:
    return next(iter(values)) if len(values) == 1 else None


def colour_of(phrases: Iterable[Phrase]) -> str:
    colours = {leading_style(phrase).colour for phrase in phrases}
    return f"#{colours.pop():06x}" if len(colours) == 1 else ""


def kinds_of(texts: Iterable[str]) -> tuple[str, ...]:
    """Return the broad kinds of the texts, and those that such a column has now and then."""
    kinds = list(dict.fromkeys(map(broad_kind, texts)))
    return tuple(dict.fromkeys([*kinds, *(also for kind in kinds for also in _ALSO.get(kind, ()))]))


def cell_conditions(setting: Setting, examples: list[Spot], records: list[Spot]) -> list[Condition]:
    """Return conditions on the row's cells that the examples, and most of the records, meet."""
    return list(_RowEvidence(setting, examples, records).conditions())


class _RowEvidence:
    """Shares out the weight of a row among its columns."""

    def __init__(self, setting: Setting, examples: list[Spot], records: list[Spot]) -> None:
        self._setting, self._examples, self._records = setting, examples, records
        self._scale = examples[0].scale
        strips = [s for s in setting.template.strips if s.name not in setting.foreign]
        if setting.parent and setting.foreign:
            strips = [strip for strip in strips if strip.fields]
        self._strips = strips
        self._marked = tuple(strip.name for strip in strips if strip.fields)
        steady = [strip for strip in strips if self._is_steady(strip.name)]
        marked = [strip for strip in steady if strip.fields]
        if len(strips) >= _WIDE and len(marked) >= _LONG:
            steady = marked
        self._first = marked[0] if marked else None
        self._worth = {strip.name: self._worth_of(strip) for strip in steady}
        """For each column that is filled as a rule, what it counts for beside the others."""
        self._short, self._long = len(steady) <= _SHORT, len(steady) >= _LONG
        self._figure_key = "text" not in kinds_of(spot.phrase.text for spot in examples)
        self._sparse = len(steady) == _SHORT < len(self._marked) and self._figure_key
        """So few columns are filled as a rule that another may stand in for one of them."""

    def conditions(self) -> Iterator[Condition]:
        if self._sparse:
            yield Filled(least=_SHORT, columns=self._marked)
        usual: dict[str, list[Phrase]] = {}
        for strip in self._strips:
            cells = _usual(strip.name, self._examples, self._records)
            steady = strip.name in self._worth
            if not cells or not (strip.fields or steady):
                continue
            usual[strip.name] = cells
            if steady:
                yield self._presence(strip)
            yield from self._kind(strip, cells)
            if steady and self._short:
                yield from self._look_of_cell(strip, cells)
        if not self._short:
            yield from self._look_of_row(usual)

    def _filled(self, name: str) -> float:
        return sum(name in spot.cells for spot in self._records) / len(self._records)

    def _is_steady(self, name: str) -> bool:
        return all(name in spot.cells for spot in self._examples) and (
            name == self._setting.key or self._filled(name) >= _MOSTLY
        )

    def _worth_of(self, strip: Strip) -> float:
        """The key and the first marked column count most, and one that has gaps counts half."""
        if strip.name == self._setting.key:
            return 1.5
        worth = 1.5 if strip is self._first else 1.0 if strip.fields else 0.5
        return worth if self._filled(strip.name) > _ALWAYS else worth / 2

    def _share(self, strip: Strip) -> float:
        return self._worth.get(strip.name, 0.5) / (sum(self._worth.values()) or 1.0)

    def _presence(self, strip: Strip) -> Present:
        setting, is_key = self._setting, strip.name == self._setting.key
        leads = strip is self._first and not (self._long or self._sparse)
        if leads or (setting.parent and is_key):
            return Present(of=strip.name, weight=1.0)
        # Under headings, a figure in the key's column vouches for a long row with gaps.
        vouched = self._figure_key and setting.headed and self._long and not is_key
        weight = _PRESENT * self._share(strip) * (0.6 if vouched else 1)
        return Present(of=strip.name, weight=min(weight, 0.6 if self._sparse else 1.0))

    def _kind(self, strip: Strip, cells: list[Phrase]) -> Iterator[Condition]:
        name = strip.name
        telling = self._short and name in self._worth
        if name == self._setting.key or (telling and not self._setting.headed):
            # What a record is known by must not drift with the look-alikes that it lets in.
            cells = [spot.cells[name] for spot in self._examples]
        kinds = kinds_of(cell.text for cell in cells)
        if {"text", "number"} <= set(kinds) or not (strip.fields or len(self._strips) < _WIDE):
            return
        weight = max(_KIND * self._share(strip), 0.3)
        if "text" in kinds and not telling:
            weight *= 0.7
        yield IsConcept(of=name, is_=kinds, weight=min(weight, 1.0 if strip.fields else 0.4))

    def _look_of_cell(self, strip: Strip, cells: list[Phrase]) -> Iterator[Condition]:
        setting, name, count = self._setting, strip.name, len(self._worth)
        decisive = strip.fields and not (setting.headed and count > 1)
        styled = cells if setting.headed else [spot.cells[name] for spot in self._examples]
        # At just over a half, one cell in another style passes, and two do not.
        yield from _styles(styled, self._scale, name, 1.0 if decisive else 0.52)
        if (colour := colour_of(cells)) and not setting.cross:
            yield HasStyle(of=name, colour=colour, weight=0.6 / count)
        if setting.headed or name != setting.key:
            yield Aligned(of=name, weight=_ALIGNED / 2)

    def _look_of_row(self, usual: dict[str, list[Phrase]]) -> Iterator[Condition]:
        headed, vouched = self._setting.headed, self._figure_key and self._long
        yield from _row_style(usual, self._worth, self._scale, 0.8 if vouched else 1.0)
        yield Aligned(of="row", weight=_ALIGNED * (0.6 if headed else 1))
        if headed and self._first:
            yield Aligned(of=self._first.name, weight=_ALIGNED / 4)


def _styles(cells: list[Phrase], scale: float, of: str, weight: float) -> list[Condition]:
    style = style_of(cells, scale, of=of, weight=weight)
    return [] if style == HasStyle(of=of, weight=weight) else [style]


def _row_style(
    usual: dict[str, list[Phrase]], worth: dict[str, float], scale: float, share: float
) -> list[Condition]:
    """Return the style that most of a row's columns have, and the styles of the others."""
    styles = {name: style_of(usual[name], scale) for name in worth if name in usual}
    common = Counter(styles.values()).most_common(1)[0][0]
    found: list[Condition] = []
    if 2 * sum(style == common for style in styles.values()) > len(styles):
        if common.size:
            found.append(HasStyle(of="row", size=common.size, weight=_STYLE * share * 0.5))
        if replace(common, size=None) != HasStyle():
            found.append(replace(common, of="row", size=None, weight=_STYLE * share * 0.85))
        styles = {name: style for name, style in styles.items() if style != common}
    for name in styles:
        found += _styles(usual[name], scale, name, max(_STYLE * share / len(worth), 0.3))
    return found


def _usual(name: str, examples: list[Spot], records: list[Spot]) -> list[Phrase]:
    """Return a column's cells in the examples, and one of each usual kind and style."""
    cells = [spot.cells[name] for spot in records if name in spot.cells]
    cells = [cell for cell in cells if is_label(cell.text)]
    chosen = [spot.cells[name] for spot in examples if name in spot.cells]
    for trait in (lambda p: broad_kind(p.text), leading_style):
        counts = Counter(map(trait, cells))
        usual = {key for key, count in counts.items() if count >= max(2, _USUAL * len(cells))}
        chosen += {trait(cell): cell for cell in cells if trait(cell) in usual}.values()
    return chosen


def context_conditions(
    setting: Setting, examples: list[Spot], instances: list[Instance], wording: Wording
) -> Iterator[Condition]:
    """Yield conditions on what stands around the key. They matter most where the row is short."""
    # A total lacks a row's other words, dates and codes, so a firm called Total is still a record.
    named = sum(
        broad_kind(cell.text) != "number" and len(cell.text) > 1
        for cell in examples[0].cells.values()
    )
    yield replace(NOT_TOTAL, weight=1.5 if named < 2 else 0.8)
    yield from _fixed_words(setting, examples, instances[0], wording)
    if setting.cross:
        yield from _cross_context(examples)
    if setting.headed and not setting.parent and _are_forms(examples):
        yield FirstRow(weight=1.0)
    if setting.headed or setting.cross:
        return
    if label := _row_label(setting, examples[0], instances[0]):
        yield HasText(of="start", has=label, weight=1.0)
        return
    yield from _set_off(setting, examples)
    for side in _SIDES:
        yield from _neighbour(setting, examples, side, wording)


def _cross_context(examples: list[Spot]) -> Iterator[Condition]:
    """Yield conditions on the headings of a cross table's cell."""
    yield HasText(of="top", concept="total", negate=True, weight=1.5)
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
    ground = _only({e.sheet.ground(e.phrase) for e in examples}) if title else None
    if ground and ground != WHITE:
        yield HasStyle(ground=ground, weight=0.7)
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
        yield HasText(of=side, has=label.rstrip("…"), weight=weight)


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
    if len(setting.template.strips) > 1 or start is key or len(stacked) < 2 or len(rest) < 2:
        return ""
    starts = [sheet.row(value.host)[0] for value in stacked]
    if any(
        abs(other.x0 - start.x0) > _LABEL_INDENT * key.style.size
        or broad_kind(other.text) != "text"
        for other in starts
    ):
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
    delimited = len(strip.fields) > 1 and len(gaps) > 2 and len(setting.template.strips) < _LONG
    for index, gap in enumerate(gaps):
        if options := last_words(gap) if index < len(gaps) - 1 else first_words(gap):
            sure = wording.likelihood(options[0], spot.sheet, cell, cell)
            leads = index == 0 and (sure >= CERTAIN or not setting.headed)
            yield HasText(of=strip.name, has=options[0], weight=1.0 if leads else 0.6)
        elif gap.strip() and not is_label(gap):
            weight = 0.4 if setting.headed else 0.8
            yield HasText(of=strip.name, has=gap.strip(), weight=1.0 if delimited else weight)
