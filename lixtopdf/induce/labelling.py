"""Proposes the conditions that tie a value to the labels around it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

from lixtopdf.extract.passages import ENUMERATOR
from lixtopdf.extract.sheets import SAME_ROW, Sheet
from lixtopdf.extract.spatial import box_mate, label_hits, remoteness
from lixtopdf.extract.texts import MORE, broad_kind
from lixtopdf.induce.labels import (
    CERTAIN,
    LIKELY,
    POSSIBLE,
    Wording,
    concept_of,
    first_words,
    is_plain_label,
    last_words,
    wording_of,
)
from lixtopdf.induce.places import (
    AFTER,
    BEFORE,
    FAIR,
    JUST_ABOVE,
    OVERLAP,
    OWN_LABEL,
    RANK,
    STRONG,
    WEAK,
    Place,
    offset_of,
)
from lixtopdf.layout.text import Phrase
from lixtopdf.wrapper.conditions import HasText, Spatial

_SECOND_WAY = 0.9 * OWN_LABEL
# Gazettes number the entries of a record in place of labels.
_FIELD_CODE = re.compile(r"\(\d{2,3}\)")
# How many texts away a label is looked for on each side.
_STEPS = {"left": 3, "right": 1, "above": 4, "below": 1}
# How many labels around a value are proposed, and among how many texts an offset's is looked for.
_LABELS, _SURROUNDINGS = 3, 40
# In font sizes: how much further from its label a value may stand than in the sample.
_SLACK_ACROSS, _SLACK_DOWN = 6.0, 1.5
# In font sizes: the greatest pitch from a label to a value that it leads in.
_LEAD_IN = 1.8
# How likely a text is to be a value's own label: when it is next to it on the left, at the least
# when it is taken for one, when every record has it, and when it is itself a value.
_ADJACENT, _OWNED, _REPEATED, _A_VALUE = 0.95, 0.3, 0.4, 0.2
# In font sizes: a text that is further to the left of a value may have nothing to do with it.
_AFAR = 10
# As a ratio of font sizes: a bold value so much larger than its neighbour is a title.
_TITLE = 1.15
# In records: with so many keys in one line, each record is a column.
_COLUMNS = 3
_TOWARDS = {
    "left": (AFTER, OVERLAP),
    "right": (BEFORE, OVERLAP),
    "above": (OVERLAP, AFTER),
    "below": (OVERLAP, BEFORE),
}


@dataclass(frozen=True, slots=True)
class _Neighbour:
    """A text that may be a value's label, so many texts away on one side."""

    phrase: Phrase
    label: str
    side: str
    step: int


def row_label(place: Place) -> Spatial | None:
    """Where each record is a column, return the condition that a value is in its label's row."""
    match, sheet, phrase = place.scope.match, place.sheet, place.phrase
    if match is None or match.spot.sheet is not sheet:
        return None
    key = match.spot.phrase
    keys = [p for p in sheet.row(key) if p.words[0] in sheet.rows and p.style == key.style]
    own = [p for p in keys if any(p.x0 < c.x1 and p.x1 > c.x0 for c in match.spot.cells.values())]
    labelled = any(isinstance(c, HasText) and c.of == "start" for c in match.filter.conditions)
    several = len(keys) >= _COLUMNS * max(len(own), 1)
    if not (keys and (labelled or several)) or phrase.baseline < key.baseline:
        return None
    stub = [p for p in sheet.row(phrase) if p.x1 < keys[0].x0 + key.style.size and p is not phrase]
    labels = [label for p in stub if (label := wording_of(p.text))]
    if not labels:
        return None
    return Spatial(label=max(labels, key=len), x=AFTER, y=OVERLAP, weight=OWN_LABEL)


def label_conditions(
    place: Place, wording: Wording, repeats: bool, but: str = ""
) -> Iterator[Spatial]:
    """Yield the conditions that tie a value to labels. Where records repeat, so do their labels."""
    inline = next((c for c in _inline(place, wording, repeats) if c.label != but), None)
    owned = in_row = inline is not None and inline.weight >= OWN_LABEL
    if inline:
        yield _in_section(inline, place.phrase, place, wording)
    elif lead := _lead_in(place, wording):
        owned = True
        yield lead
    rated = [
        (ownership, neighbour)
        for neighbour in _neighbours(place)
        if (ownership := _ownership(neighbour, place, wording, repeats)) is not None
    ]
    rated.sort(key=lambda pair: -pair[0])
    for ownership, neighbour in rated[:_LABELS]:
        if in_row and not repeats and not _is_template(neighbour, place, wording):
            continue
        condition = _towards(neighbour, place.phrase)
        if repeats and neighbour.side == "above" and condition.within:
            # The next record bounds the search, so an empty line may come between.
            condition = replace(condition, within=round(condition.within + _SLACK_DOWN, 1))
        if not owned and ownership >= _OWNED:
            owned, in_row = True, neighbour.side == "left"
            condition = replace(condition, weight=OWN_LABEL)
            condition = _in_section(condition, neighbour.phrase, place, wording)
            if repeats and neighbour.side == "left" and neighbour.step > 1:
                # A count along the row goes wrong at an empty cell, and a distance does not.
                em = neighbour.phrase.style.size
                offset = offset_of(place, neighbour.phrase, em, OWN_LABEL)
                yield replace(offset, label=neighbour.label)
            if condition.within and neighbour.side == "above" and place.phrase.style.bold:
                # Other entries may come between a heading and a value that stands out.
                within = condition.within + JUST_ABOVE
                yield replace(
                    condition, alike=True, within=within and round(within, 1), weight=_SECOND_WAY
                )
        yield condition
    if not repeats:
        yield from _offsets(place, wording)
        yield from () if owned else _adjacent_lines(place, wording)


def _lead_in(place: Place, wording: Wording) -> Spatial | None:
    """Return the condition for a label that has the line above to itself, and is outdented."""
    sheet, phrase = place.sheet, place.phrase
    size = phrase.style.size
    lines = sheet.between(phrase.baseline - _LEAD_IN * size, phrase.baseline - SAME_ROW * size)
    if not lines or sheet.beside(phrase, "left"):
        return None
    *others, last = lines[-1].phrases
    label = wording_of(last.text)
    if others or last.x1 > phrase.x0 or not label.endswith(":") or wording.is_value(label):
        return None
    within = round((phrase.x0 - last.x1) / size + _SLACK_DOWN, 1)
    return Spatial(label=label, x=AFTER, y=AFTER, pick=1, within=within, weight=OWN_LABEL)


def _is_template(near: _Neighbour, place: Place, wording: Wording) -> bool:
    """Whether a text is a label in its own right. Beside a labelled value, others may be data."""
    return wording.likelihood(near.label, place.sheet, near.phrase, None) >= LIKELY


def _neighbours(place: Place) -> Iterator[_Neighbour]:
    sheet = place.sheet
    for side, steps in _STEPS.items():
        other = place.phrase
        for step in range(1, steps + 1):
            if (following := _next(sheet, other, place.phrase, side)) is None:
                break
            other = following
            if side == "left" and step == 1:
                other = _first_half(sheet, other)
            coded = side == "left" and place.scope.match and _FIELD_CODE.fullmatch(other.text)
            label = other.text if coded else wording_of(other.text)
            if label and not place.mark.touches(sheet, other):
                yield _Neighbour(other, label, side, step)


def _first_half(sheet: Sheet, label: Phrase) -> Phrase:
    """Return the start of a label that a tab parts, as in "Amount   due:"."""
    start = sheet.beside(label, "left")
    if start is None or not (label.text[0].islower() and label.text.endswith(":")):
        return label
    near = label.x0 - start.x1 < JUST_ABOVE * label.style.size
    return start if near and start.style == label.style and start.text.istitle() else label


def _next(sheet: Sheet, other: Phrase, phrase: Phrase, side: str) -> Phrase | None:
    """Return the next text in a direction, keeping to the value's own column, box or row."""
    if side in ("left", "right"):
        return sheet.beside(other, side)
    found = sheet.beside(replace(other, x0=phrase.x0, x1=phrase.x1, style=phrase.style), side)
    boxed = box_mate(sheet, phrase, side) if side == "above" and other is phrase else None
    return boxed if boxed and (found is None or found.y1 < boxed.y0) else found


def _towards(neighbour: _Neighbour, value: Phrase) -> Spatial:
    other, side, label = neighbour.phrase, neighbour.side, neighbour.label
    if side in ("left", "right"):
        gap, slack = max(value.x1 - other.x1, other.x0 - value.x1), _SLACK_ACROSS
    else:
        gap, slack = max(value.y0 - other.y1, other.y0 - value.y1), _SLACK_DOWN
    x, y = _TOWARDS[side]
    return Spatial(
        label=label,
        concept="" if label.endswith(MORE) else concept_of(label),
        x=x,
        y=y,
        pick=RANK,
        alike=side == "above" and neighbour.step > 1,
        within=round(gap / other.style.size + slack, 1) if neighbour.step == 1 else None,
        weight=FAIR if side in ("left", "above") else WEAK,
    )


def _ownership(near: _Neighbour, place: Place, wording: Wording, repeats: bool) -> float | None:
    """Return how likely a reader is to take a text for the value's label, if it is one at all."""
    sheet, value, other = place.sheet, place.mark.first, near.phrase
    adjacent = near.step == 1
    heads_figures = near.side == "above" and broad_kind(value.text) != "text"
    sure = wording.likelihood(
        near.label, sheet, other, value if adjacent or heads_figures else None
    )
    if wording.is_value(near.label) or (sure < POSSIBLE and not (repeats and adjacent)):
        return None
    # A running head says nothing about the record that happens to come under it.
    plain = adjacent and sure >= CERTAIN and not near.label.endswith(MORE)
    if repeats and not plain and other.words[0] in sheet.furniture:
        return None
    if near.side == "left" and adjacent:
        is_value = _is_a_value_too(sheet, other, place.phrase)
        sure = _A_VALUE if is_value else sure and max(sure, _ADJACENT)
    elif sure < CERTAIN and _is_title(value, other, sheet):
        sure = _OWNED
    return max(sure, _REPEATED if repeats else 0.0) * _nearness(near, place.phrase, sheet)


def _nearness(near: _Neighbour, value: Phrase, sheet: Sheet) -> float:
    """Return, from 0 to 1, how much a label's place speaks for its being the value's own."""
    has_value = ":" + MORE in near.label
    if near.side == "left":
        apart = value.x0 - near.phrase.x1 > _AFAR * value.style.size
        beside = near.step == 1 and not (apart and _is_boxed_off(sheet, near.phrase, value))
        has_value |= apart and near.label.endswith(MORE)
        return (1.0 if beside else 0.45) * (1.0 if not has_value else 0.25 if apart else 0.5)
    right = sheet.beside(near.phrase, "right") if near.label.endswith(":") else None
    if right and not is_plain_label(wording_of(right.text)):
        has_value = right.x0 - near.phrase.x1 < _SLACK_ACROSS * right.style.size
    if near.side != "above" or has_value:
        return 0.1
    close = value.baseline - near.phrase.baseline < JUST_ABOVE * value.style.size
    return (0.9 if near.step == 1 else 0.4) * (1.0 if close else 0.5)


def _is_boxed_off(sheet: Sheet, left: Phrase, value: Phrase) -> bool:
    """Whether a value stands in a box, and a text to its left outside any."""
    y = value.baseline
    walls = [ruling.x0 for ruling in sheet.page.verticals if ruling.y0 < y < ruling.y1]
    return bool(walls) and left.x1 < walls[0] < value.x0


def _is_title(value: Phrase, other: Phrase, sheet: Sheet) -> bool:
    """A title has no label. Small capitals over a bold value are one, though."""
    if not value.style.bold or broad_kind(value.text.replace(" ", "")) == "number":
        return False
    larger = value.style.size > _TITLE * other.style.size
    return other.style.bold or larger or other.words[0] in sheet.furniture


def _is_a_value_too(sheet: Sheet, left: Phrase, value: Phrase) -> bool:
    """Whether a text beside a value stands, as that does, under a label."""
    upper = sheet.beside(left, "above")
    own = box_mate(sheet, value, "above") or sheet.beside(value, "above")
    boxed = own is not None and own is box_mate(sheet, value, "above") and own.style != value.style
    if own and boxed and broad_kind(own.text) == "text" and sheet.is_ruled_between(left, value):
        return not is_plain_label(left.text)
    if upper is None or own is None or left.style != value.style or is_plain_label(left.text):
        return False
    if broad_kind(own.text) != "text" or own is upper:
        return False
    level = abs(upper.baseline - own.baseline) < own.style.size
    return level and upper.style == own.style != value.style


def _in_section(condition: Spatial, label: Phrase, place: Place, wording: Wording) -> Spatial:
    """Tell a label that a record has several times by the title that it comes after."""
    sheet, region = place.sheet, next(place.scope.regions())
    if region.sheet is not sheet:
        return condition

    def places(wanted: Spatial) -> list[Phrase]:
        return [hit.phrase for hit in label_hits(wanted, sheet) if region.holds(hit.phrase)]

    def is_single(title: Phrase) -> bool:
        return places(Spatial(label=wording_of(title.text))) == [title]

    if len(places(condition)) < 2:
        return condition
    earlier = [p for p in region.phrases() if p.baseline < label.y0 and wording_of(p.text)]
    earlier.sort(key=lambda phrase: remoteness(phrase, label))
    titles = (p for p in earlier if wording.is_title(sheet, p))
    others = (
        p for p in earlier if wording.likelihood(wording_of(p.text), sheet, p, None) >= LIKELY
    )
    for title in chain(*(islice(filter(is_single, some), 1) for some in (titles, others))):
        narrowed = replace(condition, under=wording_of(title.text))
        if places(narrowed) == [label]:
            return narrowed
    return condition


def _inline(place: Place, wording: Wording, repeats: bool) -> Iterator[Spatial]:
    """Yield the conditions for labels in the value's own phrase, the likeliest first."""
    sheet, phrase, value = place.sheet, place.phrase, place.mark.first
    before, found, after = phrase.text.partition(value.text)
    if not found:
        before, after = phrase.text, ""
    if repeats and ENUMERATOR.fullmatch(item := before.strip()):
        yield Spatial(label=item, x=AFTER, y=OVERLAP, pick=1, weight=OWN_LABEL)

    def merit(label: str) -> tuple[float, int]:
        # All that stands before a colon is the label. Other words may hold data, so few are taken.
        length = len(label) if repeats or is_plain_label(label) else -len(label)
        return wording.likelihood(label, sheet, phrase, value), length

    start = first_words(before) if before[:1].isalpha() else []
    for options, x in (
        (last_words(before), AFTER),
        (start, AFTER),
        (first_words(after), BEFORE),
    ):
        label = max(options, key=merit, default="")
        if not label or wording.is_marked(sheet, phrase, label):
            continue
        sure, _ = merit(label)
        if not (repeats or sure >= POSSIBLE or before.strip() == label):
            continue
        # A word in lower case opens the line only because a sentence wraps there.
        opens = not label[0].islower() or is_plain_label(label)
        clear = opens and (sure >= CERTAIN or broad_kind(value.text) != "text")
        yield Spatial(
            label=label,
            concept=concept_of(label) if x == AFTER else "",
            x=x,
            y=OVERLAP,
            inline=not (clear and phrase.text.startswith(label)),
            pick=1,
            weight=STRONG if x == BEFORE and any(map(str.isalpha, before)) else OWN_LABEL,
        )


def _landmarks(place: Place, wording: Wording) -> Iterator[tuple[Phrase, str]]:
    """Yield the labels around a value that the page has only once, the nearest first."""
    sheet, phrase = place.sheet, place.phrase
    for other in sorted(sheet.phrases, key=lambda p: remoteness(p, phrase))[:_SURROUNDINGS]:
        label = wording_of(other.text)
        # A figure in it may number a box, but may as well be data.
        if other is phrase or not label or label[-1].isdigit():
            continue
        if wording.likelihood(label, sheet, other, None) < LIKELY:
            continue
        if len(label_hits(Spatial(label=label), sheet)) == 1:
            yield other, label


def _offsets(place: Place, wording: Wording) -> Iterator[Spatial]:
    """Yield the value's offsets from the two nearest labels."""
    flush = place.align == "left"
    steady = (pair for pair in _landmarks(place, wording) if flush or not pair[1].endswith(MORE))
    for other, label in islice(steady, 2):
        yield replace(offset_of(place, other, other.style.size), label=label)


def _adjacent_lines(place: Place, wording: Wording) -> Iterator[Spatial]:
    """Yield that a value with a line to itself comes just before or after the lines of labels."""
    sheet, phrase = place.sheet, place.phrase
    if len(sheet.row(phrase)) > 1:
        return
    reach = JUST_ABOVE * phrase.style.size
    near = (p for p in _landmarks(place, wording) if abs(p[0].baseline - phrase.baseline) < reach)
    for other, label in islice(near, 2):
        y = AFTER if other.baseline < phrase.baseline else BEFORE
        yield Spatial(label=label, y=y, pick=1, weight=STRONG)
