"""Runs a locator that has conditions: the text with the most evidence for it wins."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count, islice
from math import inf

from lixtopdf.extract.evidence import Spot, leading_style, verdict
from lixtopdf.extract.extents import text_passage
from lixtopdf.extract.frames import edge_of
from lixtopdf.extract.passages import LABELLED, Passage
from lixtopdf.extract.rows import Match
from lixtopdf.extract.sheets import Sheet
from lixtopdf.extract.spatial import Region, from_label, label_hits, picked, related
from lixtopdf.extract.texts import broad_kind, core, magnitude, occurrences, squeezed
from lixtopdf.layout.text import Phrase
from lixtopdf.spatial.box import Box, Boxed
from lixtopdf.wrapper.conditions import Condition, HasStyle, IsConcept, Matches, Spatial, Test
from lixtopdf.wrapper.model import Locator, Part

SURE = 0.8
"""A value with this share of its locator's weight is beyond doubt."""
# A test that weighs no more than this does not decide which texts are alike.
_FAINT = 0.5
# In words: a line with a label is a paragraph's first, and no entry, if it is longer.
_ENTRY = 10
# In regions: how far a value without a label is looked for. It may be just over a break.
_NEARBY = 2
# Scores that differ by less are equal.
_EPSILON = 1e-6

Counted = dict[int, int]
"""For the id of a condition that picks the nth text, how many texts it has passed."""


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
    settled: bool = False
    """The values have been read, and their text no longer counts on the way to another."""
    _made: list[Region] = field(default_factory=list)

    def regions(self, start: Region | None = None) -> Iterator[Region]:
        """Yield the regions, or those from one of them on."""
        first = self._made.index(start) if start and start in self._made else 0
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
        self._places = sorted(places_of(locator), key=lambda condition: -condition.weight)
        self._tests = [
            (verdict(c), c, isinstance(c, HasStyle | IsConcept | Matches) and not c.of)
            for c in active
            if isinstance(c, Test)
        ]
        """Each with whether it is about the value, and not the whole text that holds it."""
        self._looks = [
            holds for holds, test, of_value in self._tests if of_value and test.weight > _FAINT
        ]
        self._placing = sum(max(c.weight, 0) for c in self._places)
        self._judged: tuple[Sheet | None, dict[Phrase, bool]] = None, {}
        self.total = sum(max(c.weight, 0) for c in active) or 1.0
        self._tested = sum(max(c.weight, 0) for _, c, _ in self._tests)
        # Switching a condition off must not put the threshold out of reach.
        whole = sum(max(c.weight, 0) for c in locator.conditions) or 1.0
        self.least = locator.least * self.total / whole - _EPSILON
        self._likes: Region | None = None
        self._main = max(active, key=lambda condition: condition.weight, default=None)
        part = locator.part
        skips = part and part == Part(after=part.after, after_nth=part.after_nth)
        self._skipped = part.after if part and skips else ""
        """The label that its part leaves out, if that is all that the part does."""
        self._far = any(c.label or c.concept for c in self._places)

    def best(self, scope: Scope) -> Choice | None:
        """Return the text with the most evidence for it, if that is enough."""
        choices = self.choices(scope, self.least)
        if len(choices) < 2:
            return choices[0] if choices else None
        if self.locator.greatest:
            return max(choices, key=lambda choice: (magnitude(choice.text), choice.score))
        top = max(choice.score for choice in choices)
        equals = [choice for choice in choices if choice.score >= top - _EPSILON]
        best = equals[-1 if self.locator.last else 0]
        if not (self.locator.last or scope.match):
            best.rival = next((other for other in equals if other.text != best.text), None)
        return best

    def choices(self, scope: Scope, least: float) -> list[Choice]:
        """Return the texts that weigh at least so much, in reading order."""
        match = scope.match
        if match and self.locator.anywhere:
            page = Region(match.spot.sheet, y0=match.ceiling + 1 if self.locator.own else -inf)
            found = list(self._in(page, scope, least, {}))
            return sorted(found, key=lambda c: _distance(c.phrase, match.spot.phrase))
        found = []
        counted: Counted = {}
        reach = None if self._far else _NEARBY
        for region in islice(scope.regions(), reach if match else 1):
            found += self._in(region, scope, least, counted)
            if any(choice.share >= SURE for choice in found):
                break
        return found

    def has_place(self, region: Region) -> bool:
        """Whether a text that looks like the value stands at its offset from the page's corner."""
        return any(
            self._looks_right(region, phrase)
            for condition in self._places
            if condition.page and (condition.dx or condition.dy)
            for phrase in related(condition, *_page_corner(region.sheet), region)
        )

    def is_relabelled(self, scope: Scope) -> bool:
        """Whether an unknown label stands in the value's place, before a text that looks right."""
        region = next(scope.regions())
        sheet, others = region.sheet, sum(c.weight for c in self._places[1:] if not c.alike)
        for phrase, met in self._votes(region, scope, 0, {}).items():
            if not (sheet.is_free(phrase) and _is_entry(phrase)):
                continue
            label, *rest = re.split("[:：]", phrase.text, maxsplit=1)
            value = phrase.showing(rest[0].strip(), phrase.words[-1].style)
            if (
                squeezed(label) not in sheet.book.labels
                and broad_kind(value.text) != "text"
                and 2 * sum(condition.weight for condition in met) > others
                and all(holds(Spot(sheet, value, sheet.book.scale)) for holds in self._looks)
            ):
                return True
        return False

    def _in(self, region: Region, scope: Scope, least: float, counted: Counted) -> Iterator[Choice]:
        sheet = region.sheet
        votes = self._votes(region, scope, least, counted)
        for phrase in sorted(votes, key=lambda p: (p.baseline, p.x0)):
            met = votes[phrase]
            score = sum([condition.weight for condition in met])
            if score + self._tested < least or squeezed(core(phrase.text)) in sheet.book.labels:
                continue
            if (value := self._value(region, phrase)) is None:
                continue
            scale = sheet.book.scale
            whole, part = Spot(sheet, phrase, scale), Spot(sheet, value, scale)
            for holds, test, of_value in self._tests:
                if holds(part if of_value else whole):
                    met.append(test)
                    score += test.weight
            # A label that looks unlike the value is the next entry, which has moved up.
            if _is_entry(value) and not all(holds(part) for holds in self._looks):
                continue
            if score >= least:
                anchored = any(condition is self._main for condition in met)
                yield Choice(region, phrase, met, score, score / self.total, value.text, anchored)

    def _votes(
        self, region: Region, scope: Scope, least: float, counted: Counted
    ) -> dict[Phrase, list[Condition]]:
        """Return the texts that may weigh enough, each with the spatial conditions it meets."""
        if not self._places:
            return {phrase: [] for phrase in region.phrases()}
        votes: dict[Phrase, list[Condition]] = defaultdict(list)
        left = self._placing + self._tested
        for condition in self._places:
            within = region
            # Once no new text can weigh enough, only those that have a vote are of interest.
            if left < least and not votes and not (scope.match and condition.pick):
                continue
            if left < least and votes and not condition.pick:
                heights = [phrase.baseline for phrase in votes]
                slack = max(phrase.style.size for phrase in votes)
                top, bottom = min(heights) - slack, max(heights) + slack
                within = region.holding(region.lines(top, bottom))
            for phrase in dict.fromkeys(self._placed(condition, within, scope, counted)):
                votes[phrase].append(condition)
            left -= max(condition.weight, 0)
        return votes

    def _value(self, region: Region, phrase: Phrase) -> Phrase | None:
        """Return a phrase that stands for the value which would be read from this one."""
        part = self.locator.part
        if part is None or self._takes_all(phrase, region.sheet):
            leading = leading_style(phrase)
            return phrase if leading is phrase.style else phrase.showing(phrase.text, leading)
        passage = Passage([(region.sheet, phrase)])
        span = passage.part(part)
        if span is None and self.locator.extent:
            passage = text_passage(region.sheet, phrase, self.locator.extent, [region], region)
            span = passage.part(part)
        if span is None:
            return None
        style = next((w.style for _, w, at in passage.spans() if at + len(w.text) > span[0]), None)
        return phrase.showing(passage.text[span[0] : span[1]], style or phrase.style)

    def _takes_all(self, phrase: Phrase, sheet: Sheet) -> bool:
        """Whether the part only leaves out a label, which the text does not have."""
        label = self._skipped
        return bool(label) and not (sheet.page.scanned or any(occurrences(label, phrase.text)))

    def _placed(
        self, condition: Spatial, region: Region, scope: Scope, counted: Counted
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
        if counts and self.locator.anywhere and not self.locator.own:
            # Thousands of cells look for the same few headings.
            if self._likes is None or self._likes.sheet is not sheet:
                self._likes = region.narrowed(counts)
            region, counts = self._likes, None
        found = filter(counts, related(condition, *start, region))
        if condition.pick <= 0:
            return picked(condition.pick, found)
        # The count goes on where the previous column or page left it.
        passed = counted.get(id(condition), 0)
        nearest = list(islice(found, wanted := condition.pick - passed))
        counted[id(condition)] = passed + len(nearest)
        return nearest[-1:] if len(nearest) == wanted else []

    def _alike(self, region: Region, scope: Scope) -> Callable[[Phrase], bool]:
        """Return a test of whether a text looks like the value, and so counts on the way to it."""
        sheet = region.sheet
        if self._judged[0] is not sheet:
            self._judged = sheet, {}
        judged = self._judged[1]

        def counts(phrase: Phrase) -> bool:
            if scope.settled and not sheet.is_free(phrase):
                return False
            if scope.match and phrase.words[0] in sheet.rows:
                return False
            if phrase not in judged:
                judged[phrase] = self._looks_right(region, phrase)
            return judged[phrase]

        return counts

    def _looks_right(self, region: Region, phrase: Phrase) -> bool:
        if (value := self._value(region, phrase)) is None:
            return False
        spot = Spot(region.sheet, value, region.sheet.book.scale)
        for holds in self._looks:
            if not holds(spot):
                return False
        # Labelled lines come and go, and are not counted on the way to an unlabelled one.
        return bool(self.locator.part) or not _is_entry(phrase)


def places_of(locator: Locator) -> list[Spatial]:
    return [c for c in locator.conditions if isinstance(c, Spatial) and not c.off]


def _is_entry(phrase: Phrase) -> bool:
    """Whether a text is a label with its value."""
    if (":" not in phrase.text and "：" not in phrase.text) or not LABELLED.match(phrase.text):
        return False
    return len(phrase.words) <= _ENTRY or phrase.words[0].style != phrase.words[-1].style


def _page_corner(sheet: Sheet) -> tuple[Box, float]:
    x, y = sheet.corner
    em = sheet.book.size * sheet.book.scale
    return Box(x, y, x, y + em), em


def _reference(condition: Spatial, region: Region, scope: Scope) -> tuple[Boxed, float] | None:
    """Return what a condition without a label is measured from, and the font size there."""
    sheet, match = region.sheet, scope.match
    if condition.page:
        return _page_corner(sheet)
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
