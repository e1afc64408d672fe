"""Runs a locator that has conditions: the text with the most evidence for it wins."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count, islice

from lixtopdf.extract.evidence import Spot, leading_style, verdict
from lixtopdf.extract.extents import text_passage
from lixtopdf.extract.frames import edge_of
from lixtopdf.extract.passages import Passage
from lixtopdf.extract.rows import Match
from lixtopdf.extract.sheets import Sheet
from lixtopdf.extract.spatial import Region, from_label, label_hits, picked, related
from lixtopdf.extract.texts import core, magnitude, squeezed
from lixtopdf.layout.text import Phrase
from lixtopdf.spatial.box import Box, Boxed
from lixtopdf.wrapper.conditions import Condition, HasStyle, IsConcept, Matches, Spatial, Test
from lixtopdf.wrapper.model import Locator

SURE = 0.8
"""A value with this share of its locator's weight is beyond doubt."""
# A test that weighs no more than this does not decide which texts are alike.
_FAINT = 0.5
_LABELLED = re.compile(r"[^\W\d][^\d\s:：.]*(?: [^\d\s:：.]+){0,2}\.? ?[:：](?!//)")


@dataclass(slots=True, eq=False)
class Choice:
    """A text that a locator has weighed."""

    region: Region
    phrase: Phrase
    met: list[Condition]
    score: float
    share: float
    text: str
    anchored: bool
    """It meets the weightiest condition, which as a rule is its own label."""
    rival: "Choice | None" = None
    """Another text that is as good."""


@dataclass(slots=True, eq=False)
class Scope:
    """Where one record's fields may be: regions in reading order, which are made when asked for."""

    match: Match | None
    source: Iterator[Region]
    chosen: dict[str, tuple[Sheet, Phrase]] = field(default_factory=dict)
    """Where each field that has been found starts."""
    _made: list[Region] = field(default_factory=list)

    def regions(self, start: Region | None = None) -> Iterator[Region]:
        """Yield the regions, or those from one of them on."""
        first = next((i for i, region in enumerate(self._made) if region is start), 0)
        for index in count(first):
            if index == len(self._made):
                if (region := next(self.source, None)) is None:
                    return
                self._made.append(region)
            region = self._made[index]
            if start and start.continued:
                region = replace(region, continued=index > first, shift=region.shift - start.shift)
            yield region


class Search:
    """One locator, ready to run."""

    def __init__(self, locator: Locator) -> None:
        self.locator = locator
        active = [c for c in locator.conditions if not c.off]
        self._places = [c for c in active if isinstance(c, Spatial)]
        self._tests = [(verdict(c), c) for c in active if isinstance(c, Test)]
        self._looks = [v for v, c in self._tests if isinstance(c, HasStyle | IsConcept) and not c.of and c.weight > _FAINT]
        self.total = sum(max(c.weight, 0) for c in active) or 1.0
        self._tested = sum(max(c.weight, 0) for _, c in self._tests)
        # Switching a condition off must not put the threshold out of reach.
        whole = sum(max(c.weight, 0) for c in locator.conditions) or 1.0
        self.least = locator.least * self.total / whole - 1e-6
        self._likes: Region | None = None
        self._main = max(active, key=lambda condition: condition.weight, default=None)
        self._far = any(c.label or c.concept for c in self._places)

    def best(self, scope: Scope) -> Choice | None:
        choices = self.choices(scope, self.least)
        if not choices:
            return None
        if self.locator.greatest:
            return max(choices, key=lambda choice: (magnitude(choice.text), choice.score))
        top = max(choice.score for choice in choices)
        equals = [choice for choice in choices if choice.score >= top - 1e-6]
        best = equals[-1 if self.locator.last else 0]
        if not (self.locator.last or scope.match):
            best.rival = next((other for other in equals if other.text != best.text), None)
        return best

    def choices(self, scope: Scope, least: float) -> list[Choice]:
        """Return the texts that weigh at least so much, in reading order."""
        match = scope.match
        if match and self.locator.anywhere:
            found = list(self._in(Region(match.spot.sheet), scope, least, {}))
            return sorted(found, key=lambda c: _distance(c.phrase, match.spot.phrase))
        found = []
        counted: dict[Spatial, int] = {}
        for region in islice(scope.regions(), 1 if not match else None if self._far else 2):
            found += self._in(region, scope, least, counted)
            if any(choice.share >= SURE for choice in found):
                break
        return found

    def _in(
        self, region: Region, scope: Scope, least: float, counted: dict[Spatial, int]
    ) -> Iterator[Choice]:
        sheet = region.sheet
        votes: dict[Phrase, list[Condition]] = defaultdict(list)
        for condition in self._places:
            for phrase in dict.fromkeys(self._placed(condition, region, scope, counted)):
                votes[phrase].append(condition)
        if not self._places:
            votes.update((phrase, []) for phrase in region.phrases())
        for phrase in sorted(votes, key=lambda p: (p.baseline, p.x0)):
            met = votes[phrase]
            score = sum([condition.weight for condition in met])
            if score + self._tested < least or squeezed(core(phrase.text)) in sheet.book.labels:
                continue
            if (value := self._value(region, phrase)) is None:
                continue
            whole, part = (Spot(sheet, p, sheet.book.scale) for p in (phrase, value))
            for holds, test in self._tests:
                if holds(part if isinstance(test, HasStyle | IsConcept | Matches) and not test.of else whole):
                    met.append(test)
                    score += test.weight
            if score >= least:
                yield Choice(region, phrase, met, score, score / self.total, value.text, self._main in met)

    def _value(self, region: Region, phrase: Phrase) -> Phrase | None:
        """Return a phrase that stands for the value which would be read from this one."""
        if not self.locator.part:
            return phrase if phrase.words[0].style is phrase.style else replace(phrase, style=leading_style(phrase))
        passage = Passage([(region.sheet, phrase)])
        span = passage.part(self.locator.part)
        if span is None and self.locator.extent:
            passage = text_passage(region.sheet, phrase, self.locator.extent, [region], region)
            span = passage.part(self.locator.part)
        if span is None:
            return None
        style = next((w.style for _, w, at in passage.spans() if at + len(w.text) > span[0]), None)
        return replace(phrase, text=passage.text[span[0] : span[1]], style=style or phrase.style)

    def _placed(
        self, condition: Spatial, region: Region, scope: Scope, counted: dict[Spatial, int]
    ) -> list[Phrase]:
        sheet = region.sheet
        counts = self._alike(region, scope) if condition.alike else None
        if condition.label or condition.concept:
            return [
                phrase
                for hit in label_hits(condition, sheet)
                if not condition.pick or region.holds(hit.phrase)
                for phrase in from_label(condition, hit, region, counts)
            ]
        if (start := _reference(condition, region, scope)) is None:
            return []
        if counts and self.locator.anywhere:
            # Thousands of cells look for the same few headings.
            if self._likes is None or self._likes.sheet is not sheet:
                self._likes = region.narrowed(counts)
            region, counts = self._likes, None
        found = filter(counts, related(condition, *start, region))
        if condition.pick <= 0:
            return picked(condition.pick, found)
        # The count goes on where the previous column or page left it.
        wanted = condition.pick - counted.get(condition, 0)
        nearest = list(islice(found, max(wanted, 0)))
        counted[condition] = counted.get(condition, 0) + len(nearest)
        return nearest[-1:] if len(nearest) == wanted else []

    def _alike(self, region: Region, scope: Scope) -> Callable[[Phrase], bool]:
        sheet = region.sheet

        def counts(phrase: Phrase) -> bool:
            if phrase.words[0] in sheet.rows and scope.match:
                return False
            # Labelled lines come and go, and are not counted on the way to an unlabelled one.
            if not self.locator.part and _LABELLED.match(phrase.text):
                return False
            value = self._value(region, phrase)
            spot = value and Spot(sheet, value, sheet.book.scale)
            return spot is not None and all(holds(spot) for holds in self._looks)

        return counts


def _reference(condition: Spatial, region: Region, scope: Scope) -> tuple[Boxed, float] | None:
    """Return what a condition without a label is measured from, and the font size there."""
    sheet, match = region.sheet, scope.match
    if condition.page:
        x, y = sheet.corner
        em = sheet.book.size * sheet.book.scale
        return Box(x, y, x, y + em), em
    if condition.field:
        if condition.field not in scope.chosen:
            return None
        home, phrase = scope.chosen[condition.field]
    elif match:
        home, phrase = match.spot.sheet, match.spot.phrase
    else:
        return None
    em = phrase.style.size
    box: Boxed = phrase
    if condition.dx and match and not condition.field:
        x = edge_of(phrase, match.spot.align)
        box = Box(x, phrase.y0, x, phrase.y1)
    if not region.continued or (home is sheet and region.holds(phrase)):
        return (box, em) if home is sheet else None
    if condition.dy or condition.y != ("after",):
        return None
    return Box(box.x0 + region.shift, -2 * em, box.x1 + region.shift, -em), em


def _distance(phrase: Phrase, key: Phrase) -> tuple[bool, float]:
    """What governs a record stands before it, as a rule."""
    later = phrase.baseline > key.baseline + key.style.size
    return later, abs(phrase.baseline - key.baseline) + abs(phrase.x0 - key.x0)
