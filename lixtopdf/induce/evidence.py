"""Proposes a filter's conditions: what is true of the examples' cells, and how telling that is.

A weight is what a candidate pays for failing a condition. At 1 that alone rejects it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from lixtopdf.extract.evidence import Spot, leading_style
from lixtopdf.extract.texts import broad_kind, is_label
from lixtopdf.induce.columns import Strip, Template
from lixtopdf.layout.text import Phrase
from lixtopdf.wrapper.conditions import Aligned, Condition, Filled, HasStyle, IsConcept, Present

# What all the cells of a row weigh together: their presence, kinds, styles and alignment.
_PRESENT, _KIND, _STYLE, _ALIGNED = 2.4, 2.6, 1.2, 0.9
# What the typeface of a title weighs by itself, and the size of one cell of a short row.
_FONT, _SIZE = 0.5, 0.3
# A kind or a style counts as usual in a column if this share of the records has it.
_USUAL = 0.08
# In columns: in so wide a table, the unmarked ones add nothing to the evidence.
_WIDE = 8
# The shares of the records in which a column is filled as a rule, and without fail.
_MOSTLY, _ALWAYS = 0.7, 0.97
# In columns that are filled as a rule: a short row needs evidence from each cell and from around
# it, and a long one has so much that any cell may be amiss.
SHORT, LONG = 2, 4
# Font sizes that are within this factor of each other are one size.
_SAME_SIZE = 1.05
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
        return len(self.template.strips) <= SHORT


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
        bold=only({style.bold for style in styles}),
        italic=only({style.italic for style in styles}),
        font=only({style.font for style in styles}) or "",
    )


def only(values: set[_Trait]) -> _Trait | None:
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
        if len(strips) >= _WIDE and len(marked) >= LONG:
            steady = marked
        self._first = marked[0] if marked else None
        self._worth = {strip.name: self._worth_of(strip) for strip in steady}
        """For each column that is filled as a rule, what it counts for beside the others."""
        self._short, self._long = len(steady) <= SHORT, len(steady) >= LONG
        self._figure_key = "text" not in kinds_of(spot.phrase.text for spot in examples)
        self._sparse = len(steady) == SHORT < len(self._marked) and self._figure_key
        """So few columns are filled as a rule that another may stand in for one of them."""

    def conditions(self) -> Iterator[Condition]:
        if self._sparse:
            yield Filled(least=SHORT, columns=self._marked)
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
        title = self._short and not setting.headed and len(self._examples) > 1 and strip.fields
        if leads or (setting.parent and (is_key or title)):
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
        elif name == self._setting.key and not self._long:
            weight = 1.0  # Words where a short row has its figure are that row's headings.
        yield IsConcept(of=name, is_=kinds, weight=min(weight, 1.0 if strip.fields else 0.4))

    def _look_of_cell(self, strip: Strip, cells: list[Phrase]) -> Iterator[Condition]:
        setting, name, count = self._setting, strip.name, len(self._worth)
        decisive = strip.fields and (count == 1 or (setting.parent and not setting.headed))
        styled = cells if setting.headed else [spot.cells[name] for spot in self._examples]
        # At just over a half, one cell in another style passes, and two do not.
        for style in _styles(styled, self._scale, name, 1.0 if decisive else 0.52):
            yield from _font_apart(style) if decisive else _size_apart(style)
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


def _size_apart(style: HasStyle) -> list[HasStyle]:
    """A cell is shrunk to fit, or pasted in from elsewhere, more often than it is made bold."""
    size = HasStyle(of=style.of, size=style.size, weight=_SIZE)
    rest = replace(style, size=None)
    return [one for one in (size, rest) if replace(one, weight=1.0) != HasStyle(of=style.of)]


def _font_apart(style: HasStyle) -> list[HasStyle]:
    """A reader hardly sees another typeface where size and weight are the same."""
    font = [HasStyle(of=style.of, font=style.font, weight=_FONT)] if style.font else []
    return [replace(style, font=""), *font]


def _styles(cells: list[Phrase], scale: float, of: str, weight: float) -> list[HasStyle]:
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
        if common.bold is not None:
            found.append(HasStyle(of="row", bold=common.bold, weight=_STYLE * share * 0.85))
        if common.font or common.italic is not None:
            face = HasStyle(of="row", font=common.font, italic=common.italic)
            found.append(replace(face, weight=_FONT * share))
        styles = {name: style for name, style in styles.items() if style != common}
    for name in styles:
        found += _styles(usual[name], scale, name, 0.3)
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
