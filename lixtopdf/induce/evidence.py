"""Proposes a filter's conditions: what is true of the examples, weighed by how telling it is."""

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
from lixtopdf.extract.texts import MORE, broad_kind, is_label
from lixtopdf.induce.columns import Template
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


def style_of(
    phrases: Iterable[Phrase], scale: float, *, of: str = "", weight: float = 1.0
) -> HasStyle:
    """Return the traits of style that the phrases start with."""
    styles = [leading_style(phrase) for phrase in phrases]
    sizes = [style.size for style in styles]
    return HasStyle(
        of=of,
        weight=weight,
        size=round(sizes[0] / scale, 2) if max(sizes) < 1.05 * min(sizes) else None,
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
    strips = [s for s in setting.template.strips if s.name not in setting.foreign]
    if setting.parent and setting.foreign:
        strips = [strip for strip in strips if strip.fields]
    filled = {s.name: sum(s.name in spot.cells for spot in records) / len(records) for s in strips}
    always = [s for s in strips if all(s.name in spot.cells for spot in examples)]
    always = [s for s in always if filled[s.name] >= 0.7 or s.name == setting.key]
    if len(strips) >= _WIDE and sum(bool(strip.fields) for strip in always) > 3:
        always = [strip for strip in always if strip.fields]
    first = next((strip for strip in always if strip.fields), None)
    worth = {
        s.name: (1.5 if s is first or s.name == setting.key else 1.0 if s.fields else 0.5)
        * (1.0 if filled[s.name] > 0.97 or s.name == setting.key else 0.5)
        for s in always
    }
    total = sum(worth.values()) or 1.0
    figure_key = all(broad_kind(spot.phrase.text) != "text" for spot in examples)
    found: list[Condition] = []
    marked = tuple(strip.name for strip in strips if strip.fields)
    # Where few columns are always filled, another may stand in for one of them.
    sparse = len(always) == 2 < len(marked) and "text" not in kinds_of(
        e.phrase.text for e in examples
    )
    if sparse:
        found.append(Filled(least=2, columns=marked))
    usual: dict[str, list[Phrase]] = {}
    scale = examples[0].scale
    for strip in strips:
        name = strip.name
        cells = _usual(name, examples, records)
        if not cells or not (strip.fields or name in worth):
            continue
        share = worth.get(name, 0.5) / total
        narrow = len(always) <= 2 and name in worth
        if name in worth:
            eased = (
                0.6
                if figure_key and setting.headed and name != setting.key and len(always) > 3
                else 1
            )
            sure = (setting.parent and name == setting.key) or (
                strip is first and len(always) < 4 and not sparse
            )
            most = 0.6 if sparse else 1.0
            found.append(
                Present(of=name, weight=1.0 if sure else min(_PRESENT * share * eased, most))
            )
        if name == setting.key or (narrow and not setting.headed):
            # What a record is known by must not drift with the look-alikes that it lets in.
            kinds = kinds_of(spot.cells[name].text for spot in examples)
        else:
            kinds = kinds_of(cell.text for cell in cells)
        if not {"text", "number"} <= set(kinds) and (strip.fields or len(strips) < _WIDE):
            weight = max(_KIND * share, 0.3) * (0.7 if "text" in kinds and not narrow else 1)
            found.append(
                IsConcept(of=name, is_=kinds, weight=min(weight, 1.0 if strip.fields else 0.4))
            )
        usual[name] = cells
        if narrow:
            weight = 1.0 if strip.fields and not (setting.headed and len(always) > 1) else 0.52
            own = [spot.cells[name] for spot in examples]
            found += _styles(cells if setting.headed else own, scale, name, weight)
            if (colour := colour_of(cells)) and not setting.cross:
                found.append(HasStyle(of=name, colour=colour, weight=0.6 / len(always)))
            if setting.headed or name != setting.key:
                found.append(Aligned(of=name, weight=_ALIGNED / 2))
    if len(always) > 2:
        found += _row_style(usual, worth, scale, 0.8 if figure_key and len(always) > 3 else 1.0)
        found.append(Aligned(of="row", weight=_ALIGNED * (0.6 if setting.headed else 1)))
        if setting.headed and first:
            found.append(Aligned(of=first.name, weight=_ALIGNED / 4))
    return found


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
    """Return a column's cells in the examples, and one for each other usual kind and style."""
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
    spot, scale = examples[0], examples[0].scale
    yield from _fixed_words(setting, examples, instances, wording)
    if setting.cross:
        yield HasText(of="top", concept="total", negate=True, weight=1.5)
        yield Present(of="left", weight=1.0)
        # Rows that are indented further are details of the marked ones, and the others are sums.
        starts = [(e, start) for e in examples if (start := e.subject("start"))]
        indents = {round(indent_of(e, start.x0, e.sheet.corner[0]), 1) for e, start in starts}
        depths = spot.sheet.starts.get((leading_style(starts[0][1]), "text"), ())
        if len(depths) < _CENTRED:
            outermost = Outermost(of="start")
            yield (
                outermost
                if all(map(verdict(outermost), examples))
                else Indent(of="start", at=tuple(sorted(indents)))
            )
        for side in ("start",):
            if all(known := [p for e in examples if (p := e.subject(side))]) and known:
                yield style_of(known, scale, of=side, weight=0.45)
    # Where each record has the headings to itself, as in a form, what follows it is no record.
    if (
        setting.headed
        and not setting.parent
        and len({e.frame for e in examples}) == len(examples) > 1
        and not any(map(_is_followed, examples))
    ):
        yield FirstRow(weight=1.0)
    if setting.headed or setting.cross:
        return
    if label := _row_label(setting, spot, instances[0], wording):
        yield HasText(of="start", has=label, weight=1.0)
        return
    weak, title = len(setting.template.strips) <= 2, 0.9 if len(examples) > 1 else 0.7
    if all(map(verdict(Alone()), examples)):
        yield Alone(weight=title if weak and setting.parent else 0.6 if weak else 0.3)
    elif weak and setting.parent and min(map(space_beside, examples)) > 2 * _APART:
        yield Apart(by=_APART, weight=title)
    if (
        weak
        and len({e.sheet.ground(e.phrase) for e in examples}) == 1
        and (ground := spot.sheet.ground(spot.phrase)) != "#ffffff"
        and setting.parent
    ):
        yield HasStyle(ground=ground, weight=0.7)
    if (gap := min(space_above(e.sheet, e.phrase) for e in examples)) > _SET_OFF:
        yield Spaced(above=round(min(0.8 * gap, 2.5), 1), weight=0.45 if weak else 0.15)
    for side, weight in (("below", 0.4), ("left", 0.3), ("right", 0.2), ("above", 0.2)):
        neighbours = [e.subject(side) for e in examples]
        known = [p for p in neighbours if p is not None]
        if len(known) < len(neighbours) or any(
            p is c for p in known for e in examples for c in e.cells.values()
        ):
            continue
        alike = side in ("left", "right") and known[0].words[0].style == spot.phrase.words[0].style
        if side == "right" and setting.parent and not alike:
            yield style_of(known, scale, of=side, weight=0.5)
        if alike and (side == "right" or wording_of(known[0].text).endswith(MORE)):
            continue  # It may be the record in the next lane.
        if weak and side in ("below", "above"):
            yield style_of(known, scale, of=side, weight=weight)
        if weak and side != "above" and "text" not in (kinds := kinds_of(p.text for p in known)):
            yield IsConcept(of=side, is_=kinds, weight=weight)
        labels = [wording_of(known[0].text), *last_words(known[0].text)[:1]]
        if label := next(filter(None, labels), ""):
            sure = wording.likelihood(label, spot.sheet, known[0], spot.phrase)
            if side == "left" and (sure >= CERTAIN or len(examples) > 1):
                weight = 1.0
            if sure >= POSSIBLE or (
                (side == "below" or len(examples) > 1) and not wording.is_value(label)
            ):
                yield HasText(
                    of=side,
                    has=label.rstrip("…"),
                    weight={"left": weight, "below": 0.5}.get(side, 0.3),
                )


def _is_followed(spot: Spot) -> bool:
    """Whether the row under a record is of the same kinds and styles."""
    pairs = [(cell, spot.sheet.beside(cell, "below")) for cell in spot.cells.values()]
    alike = sum(
        bool(b and b.style == a.style and broad_kind(b.text) == broad_kind(a.text))
        for a, b in pairs
    )
    return alike > 0.7 * len(pairs)


def _row_label(setting: Setting, spot: Spot, instance: Instance, wording: Wording) -> str:
    """Return the label of the key's row, where each record is a column of a table."""
    sheet, key = spot.sheet, spot.phrase
    start, *rest = sheet.row(key)
    stacked = [
        v
        for v in instance.values.values()
        if v.host.x0 < key.x1 + key.style.size * 3 and v.host.x1 > key.x0 - key.style.size * 3
    ]
    if len(setting.template.strips) > 1 or start is key or len(stacked) < 2 or len(rest) < 2:
        return ""
    starts = [sheet.row(value.host)[0] for value in stacked]
    if any(
        abs(other.x0 - start.x0) > 2 * key.style.size or broad_kind(other.text) != "text"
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
    setting: Setting, examples: list[Spot], instances: list[Instance], wording: Wording
) -> Iterator[Condition]:
    """Yield the labels and delimiters that stand in the row's cells, around the marked values."""
    spot, instance = examples[0], instances[0]
    for strip in setting.template.strips:
        if (cell := spot.cells.get(strip.name)) is None:
            continue
        rest = cell.text
        for name in strip.fields:
            for _, piece in instance.values[name].pieces if name in instance.values else ():
                rest = rest.replace(piece.text, "\0", 1)
        if not strip.fields:
            if label := wording_of(rest).rstrip(MORE):
                if label.endswith(":"):
                    yield HasText(of=strip.name, has=label, weight=0.7)
                elif not setting.headed and len(examples) > 1:
                    yield HasText(of=strip.name, has=label, weight=0.5)
            continue
        gaps = rest.split("\0")
        for index, gap in enumerate(gaps if len(gaps) > 1 else ()):
            options = last_words(gap) if index < len(gaps) - 1 else first_words(gap)
            if options:
                sure = wording.likelihood(options[0], spot.sheet, cell, cell)
                weight = 1.0 if index == 0 and (sure >= CERTAIN or not setting.headed) else 0.6
                yield HasText(of=strip.name, has=options[0], weight=weight)
            elif gap.strip() and not is_label(gap):
                yield HasText(
                    of=strip.name,
                    has=gap.strip(),
                    weight=1.0
                    if len(strip.fields) > 1 and len(gaps) > 2 and len(setting.template.strips) < 4
                    else 0.4
                    if setting.headed
                    else 0.8,
                )
