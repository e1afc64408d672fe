"""Conditions that could tell a text which is no record from the examples."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from lixtopdf.concepts.ontology import builtin
from lixtopdf.extract.evidence import Spot, space_above, space_beside
from lixtopdf.extract.sheets import WHITE
from lixtopdf.extract.texts import broad_kind
from lixtopdf.induce.evidence import colour_of, style_of
from lixtopdf.induce.labels import first_words, shortened
from lixtopdf.induce.sample import Sample
from lixtopdf.induce.sections import titles_above
from lixtopdf.wrapper.conditions import (
    Alone,
    Apart,
    Condition,
    HasStyle,
    HasText,
    IsConcept,
    Matches,
    Present,
    Spaced,
)

_CAPITALS = "[^a-z]*[A-Z]{2}[^a-z]*"


def shape_of(text: str) -> str:
    """Return a regular expression for texts with the same runs of letters, digits and signs."""

    def kind(character: str) -> str:
        if character.isalnum():
            return r"\d+" if character.isdigit() else r"[^\W\d_]+"
        return character if character == " " else re.escape(character)

    return "".join(run for run, _ in groupby(map(kind, text)))


def separators(
    sample: Sample, spot: Spot, examples: list[Spot], others: list[Spot], firm: bool
) -> Iterator[Condition]:
    """Yield conditions to try. Here a weight only ranks them: the more general, the higher."""
    for name in examples[0].cells.keys() | spot.cells.keys() if len(spot.cells) > 1 else [""]:
        cells = [cell for e in examples if (cell := e.subject(name))]
        if name and len(cells) in (0, len(examples)):
            yield Present(of=name, negate=not cells, weight=0.8 if cells else 0.5)
        if not cells or (name.startswith("other-") and not firm):
            continue
        yield style_of(cells, examples[0].scale, of=name, weight=0.9)
        if colour := colour_of(cells):
            yield HasStyle(of=name, colour=colour, weight=0.85)
        grounds = {e.sheet.ground(c) for e in examples if (c := e.subject(name))}
        # A title stands on white by chance where the rows are striped.
        if len(grounds) == 1 and (firm or WHITE not in grounds):
            yield HasStyle(of=name, ground=grounds.pop(), weight=0.8)
        texts = [cell.text for cell in cells]
        yield IsConcept(of=name, is_=tuple(dict.fromkeys(map(broad_kind, texts))), weight=0.75)
        if kind := builtin().common_kind(texts):
            yield IsConcept(of=name, is_=(kind,), weight=0.6)
        if all(text.isupper() for text in texts):
            yield Matches(of=name, regex=_CAPITALS, weight=0.7)
        elif not any(text.isupper() for text in texts):
            yield Matches(of=name, regex=_CAPITALS, negate=True, weight=0.55)
        if len(shapes := set(map(shape_of, texts))) == 1 and broad_kind(texts[0]) != "text":
            yield Matches(of=name, regex=shapes.pop(), weight=0.4)
        own = spot.subject(name)
        if firm and own and broad_kind(own.text) == "text":
            for label in first_words(own.text)[::-1]:
                recurs = sum(label in (o.subject(name) or own).text for o in others) > 0
                yield HasText(of=name, has=label, negate=True, weight=0.45 if recurs else 0.2)
    start = spot.sheet.row(spot.phrase)[0]
    if len(spot.cells) == 1 and broad_kind(start.text) == "text" != broad_kind(spot.phrase.text):
        # The line of a cross table's headings is known by what stands in its corner.
        yield HasText(of="start", has=shortened(start.text), first=True, negate=True, weight=0.25)
    yield Alone(weight=0.65)
    yield Apart(by=round(min(0.6 * min(map(space_beside, examples)), 6), 1), weight=0.62)
    yield Present(of="left", negate=True, weight=0.6)
    gap = min(space_above(e.sheet, e.phrase) for e in examples)
    if (own_gap := space_above(spot.sheet, spot.phrase)) < 0.85 * gap:
        yield Spaced(above=round(min((gap + own_gap) / 2, own_gap + 1), 1), weight=0.6)
    for side in ("below", "above") if firm else ("below",):
        if all(near := [e.subject(side) for e in examples]):
            known = [phrase for phrase in near if phrase]
            yield style_of(known, examples[0].scale, of=side, weight=0.3)
    if firm:
        yield from (replace(title, weight=0.5) for title in titles_above(sample, examples[0]))
        yield from (
            replace(title, negate=True, weight=0.52) for title in titles_above(sample, spot)
        )
