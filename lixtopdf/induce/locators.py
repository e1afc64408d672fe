"""Learns the locators of a field."""

from collections import Counter
from dataclasses import replace

from lixtopdf.concepts.ontology import builtin
from lixtopdf.extract.extents import cell_beside, cell_passage, text_passage
from lixtopdf.extract.passages import Passage
from lixtopdf.extract.search import Choice, Scope, Search
from lixtopdf.extract.spatial import Region
from lixtopdf.extract.texts import broad_kind
from lixtopdf.induce.evidence import colour_of, kinds_of, style_of
from lixtopdf.induce.extents import cell_options, fit, text_options
from lixtopdf.induce.labels import Wording, is_plain_label
from lixtopdf.induce.places import OWN_LABEL, RANK, Place, label_conditions, relative_conditions
from lixtopdf.induce.sample import Instance, Marked, overlap
from lixtopdf.layout.text import Phrase
from lixtopdf.wrapper.conditions import Condition, HasStyle, IsConcept, Spatial, Test
from lixtopdf.wrapper.model import Extent, Locator, Part

# How many unmarked records a locator is tried on, and the furthest rank that says anything.
_TRIED_ON, _FURTHEST = 40, 6
# More spatial conditions than this add little safety, and make a rule hard to read.
_MOST_PLACES = 7

Shown = list[tuple[Scope, Marked | None]]
"""The marked records, each with its value for the field or known to have none."""


def column_locator(column: str, shown: Shown, scopes: list[Scope]) -> Locator | None:
    marks = [mark for _, mark in shown if mark]
    if not marks:
        return None

    def read(some: list[Scope], extent: Extent | None) -> list[Passage | None]:
        return [s.match and cell_passage(s.match, column, extent, s.regions()) or _lower(s, column) for s in some]

    tried = scopes[:: len(scopes) // _TRIED_ON + 1]
    found = fit(
        Locator(column=column),
        cell_options(column, marks, scopes[:400]),
        [mark for _, mark in shown],
        lambda extent: read([scope for scope, _ in shown], extent),
        lambda extent: read(tried, extent),
    )
    return found and found[0]


def _lower(scope: Scope, column: str) -> Passage | None:
    """Return a cell that stands beside a further line of the record's wrapped text."""
    if (match := scope.match) is None:
        return None
    wrapped = (cell_passage(match, name, Extent(), scope.regions()) for name, cell in match.spot.cells.items() if broad_kind(cell.text) == "text")
    return cell_beside(match, column, [passage for passage in wrapped if passage])


def without_flags(fields: dict[str, list[Locator]], examples: list[Instance]) -> dict[str, list[Locator]]:
    """A sign that the user left out after one figure of a row is left out after the others too."""
    marks = [(name, mark) for example in examples for name, mark in example.values.items()]
    figures = {name for name, mark in marks if broad_kind(mark.text) in ("number", "clock")}
    after = (mark.sheet.beside(mark.first, "right") for name, mark in marks if name in figures)
    rests = [m.host.text.partition(m.text)[2].strip() for name, m in marks if name in figures]
    rests += [phrase.text for phrase in after if phrase]
    flag = next((rest for rest in rests if rest and not rest.strip("*†‡#")), None)
    return {
        name: [
            replace(one, part=Part(before=flag)) if flag and name in figures and one.column and not one.part else one
            for one in locators
        ]
        for name, locators in fields.items()
    }


class SearchLearner:
    """Learns the locators that find one field by its surroundings."""

    def __init__(self, shown: Shown, scopes: list[Scope], wording: Wording | None) -> None:
        """Without a judge of wording, no label is used: in a cross table all the text is data."""
        self._shown, self._wording = shown, wording
        self._absent = [scope for scope, mark in shown if mark is None]
        marked = [scope for scope, _ in shown]
        others = [scope for scope in scopes if scope not in marked]
        self._others = others[:: len(others) // _TRIED_ON + 1]
        self._repeats = len(scopes) > 2 and scopes[0].match is not None

    def learn(self) -> list[Locator]:
        places = [Place(mark, _start(mark, scope), scope) for scope, mark in self._shown if mark]
        own = [replace(place, phrase=place.mark.host) for place in places]
        if any(a.phrase is not b.phrase for a, b in zip(places, own, strict=True)):
            locator = self._locator(places)
            return [locator] if locator else self._locators(own)
        return self._locators(places)

    def _locators(self, places: list[Place]) -> list[Locator]:
        found: list[Locator] = []
        while places:
            locator = self._locator(places) or self._locator(places[:1])
            if locator is None:
                break
            found.append(locator)
            places = [place for place in places[1:] if not _finds(Search(locator), place)]
        return found

    def _locator(self, places: list[Place]) -> Locator | None:
        anywhere = any(not _home(place) for place in places)
        locator = Locator(anywhere=anywhere)
        wording = self._wording
        labels = [c for p in places if wording for c in label_conditions(p, wording, self._repeats)]
        own = next((c for c in labels if c.weight >= OWN_LABEL), None)
        locator = self._with_extent(locator, places, own, [])
        if locator is None:
            return None
        if own and own.x == ("after",) and locator.part is None:
            # In another document the value may stand close enough to share its label's phrase.
            locator = replace(locator, part=Part(after=own.label.rstrip("…")))
        tests = _tests(places)
        proposed = labels + [c for place in places[:2] for c in relative_conditions(place)]
        spatial: dict[Spatial, Spatial] = {}
        for condition in proposed:
            ranked = _ranked(condition, replace(locator, conditions=tests), places)
            if ranked and self._is_template(ranked, locator):
                spatial.setdefault(replace(ranked, weight=0, within=None), ranked)
        if not spatial:
            return None
        locator = _balanced(replace(locator, conditions=(*spatial.values(), *tests)), self._repeats)
        if self._repeats:
            locator = self._supported(locator, places)
        locator = _balanced(_pruned(locator), self._repeats)
        locator = self._repaired(locator, places)
        search = Search(locator)
        if locator.part and self._repeats:
            found = [c for s in self._others if (c := Search(replace(locator, part=None, least=locator.least * 0.7)).best(s))]
            again = self._with_extent(locator, places, own, found)
            if again and again.part and all(_finds(Search(again), place) for place in places):
                return again
        return locator if all(_finds(search, place) for place in places) else None

    def _with_extent(
        self, locator: Locator, places: list[Place], own: Spatial | None, others: list[Choice]
    ) -> Locator | None:
        marks = [place.mark for place in places]
        labelled = own is not None and own.x == ("after",)

        def read(extent: Extent | None) -> list[Passage | None]:
            homes = [(place, _home(place)) for place in places]
            return [
                text_passage(p.sheet, p.phrase, extent, p.scope.regions(home) if home else [Region(p.sheet)], home or Region(p.sheet))
                for p, home in homes
            ]

        def read_others(extent: Extent | None) -> list[Passage | None]:
            return [text_passage(c.region.sheet, c.phrase, extent, [c.region], c.region) for c in others] + read(extent)[: bool(others) * 3]

        options = text_options(marks, [place.phrase for place in places], labelled)
        found = fit(locator, options, list(marks), read, read_others)
        return found and found[0]

    def _is_template(self, condition: Spatial, locator: Locator) -> bool:
        """Where records repeat, a text that only one of them has is its data."""
        if not (self._repeats and condition.label) or is_plain_label(condition.label):
            return True
        search = Search(replace(locator, conditions=(condition,), part=None))
        having = sum(bool(search.choices(scope, 0)) for scope in self._others)
        return having >= max(1, 0.3 * len(self._others)) or not self._others

    def _supported(self, locator: Locator, places: list[Place]) -> Locator:
        """Weigh each condition by how many of the other records bear it out."""
        search = Search(locator)
        choices = [c for scope in self._others if (c := search.best(scope))]
        count = len(choices) + len(places)
        conditions = []
        for condition in locator.conditions:
            support = (sum(condition in choice.met for choice in choices) + len(places)) / count
            if support >= 0.5:
                conditions.append(replace(condition, weight=condition.weight * support**3))
        if not any(isinstance(condition, Spatial) for condition in conditions):
            return locator
        return replace(locator, conditions=tuple(conditions))

    def _repaired(self, locator: Locator, places: list[Place]) -> Locator:
        """Shift weight to what tells each marked value from its best rival, and set the threshold."""
        for _ in range(4):
            search, gains = Search(locator), set()
            for place in places:
                choices = search.choices(place.scope, 0)
                own = next((c for c in choices if c.phrase is place.phrase), None)
                rival = max((c for c in choices if c is not own and own and c.text != own.text), key=lambda c: c.score, default=None)
                if own and rival and rival.score > 0.85 * own.score:
                    gains |= set(own.met) - set(rival.met)
            if not gains:
                break
            boosted = (replace(c, weight=c.weight * 1.4) if c in gains else c for c in locator.conditions)
            locator = replace(locator, conditions=tuple(boosted))
        search = Search(locator)
        wrong = [c.score for scope in self._absent for c in search.choices(scope, 0)]
        least = max([locator.least, *((score + search.total) / 2 for score in wrong if score >= locator.least)])
        conditions = tuple(replace(c, weight=round(c.weight, 2)) for c in locator.conditions)
        least = min(least, sum(c.weight for c in conditions))
        locator = replace(locator, conditions=conditions, least=round(least - 0.005, 2))
        if not all(_finds(Search(locator), place) for place in places):
            return replace(locator, last=True)
        return locator


def _start(mark: Marked, scope: Scope) -> Phrase:
    """Return the phrase at which a value's text starts: its own, or its paragraph's first."""
    sheet, phrase = mark.sheet, mark.host
    if scope.match is None or phrase.x0 > mark.first.x0 - 1 and mark.first.x1 > phrase.x1 - 1:
        return phrase
    if is_plain_label(phrase.text.partition(mark.first.text)[0].strip()):
        return phrase
    # A part of a wrapped text may fall on any of its lines.
    starts = {p for home, p in scope.chosen.values() if home is sheet}
    line = phrase
    while line not in starts and (above := sheet.beside(line, "above")):
        size = line.style.size
        if line.baseline - above.baseline > 1.5 * size or above.x1 < line.x1 - 6 * size or len(above.words) < 5:
            break
        line = above
    return line if line in starts else phrase


def _home(place: Place) -> Region | None:
    """Return the region of a record's scope that holds a value."""
    for region in place.scope.regions():
        if region.sheet is place.sheet and region.holds(place.phrase):
            return region
        if region.sheet.number > place.sheet.number:
            break
    return None


def _finds(search: Search, place: Place) -> bool:
    choice = search.best(place.scope)
    return choice is not None and (
        overlap(choice.phrase, place.phrase) or choice.phrase.text == place.phrase.text
    )


def _tests(places: list[Place]) -> tuple[Condition, ...]:
    starts = [place.mark.first for place in places]
    texts = [place.mark.text for place in places]
    sheet = places[0].sheet
    rare = sum(phrase.style == starts[0].style for phrase in sheet.phrases) <= 3
    tests: list[Test] = [style_of(starts, sheet.book.scale, weight=1.5 if rare else 1.0)]
    if (colour := colour_of(starts)) not in ("", "#000000"):
        tests.append(HasStyle(colour=colour, weight=0.4))
    kinds = tuple(dict.fromkeys(map(broad_kind, texts)))
    if "text" in kinds or "code" in kinds:
        kinds = kinds_of(texts)
    exact = builtin().common_kind(texts)
    if exact in ("email", "url", "iban", "phone"):
        kinds = (exact,)
    tests.append(IsConcept(is_=kinds, weight={"text": 0.6, "code": 0.5}.get(kinds[0], 1.5)))
    return tuple(tests)


def _ranked(condition: Spatial, locator: Locator, places: list[Place]) -> Spatial | None:
    """Return a condition, with its rank filled in, if it holds of every marked value."""
    sign = 1 if condition.pick > 0 else -1
    picks = [sign * n for n in range(1, _FURTHEST + 1)] if abs(condition.pick) == RANK else [condition.pick]
    for pick in picks:
        ranked = replace(condition, pick=pick)
        search = Search(replace(locator, conditions=(ranked, *locator.conditions)))
        if all(any(c.phrase is p.phrase and ranked in c.met for c in search.choices(p.scope, ranked.weight)) for p in places):
            return replace(ranked, weight=ranked.weight / (1 + 0.25 * (abs(pick) - 1) * (pick != 0)))
    return None


def _pruned(locator: Locator) -> Locator:
    """Keep the weightiest conditions, and no more than two on any one reference."""
    kept: list[Condition] = []
    counts: Counter[str] = Counter()
    for condition in sorted(locator.conditions, key=lambda c: -c.weight):
        if isinstance(condition, Spatial):
            to = condition.reference()
            if counts.total() >= _MOST_PLACES or counts[to] >= (4 if to == "the key" else 2):
                continue
            counts[to] += 1
        kept.append(condition)
    return replace(locator, conditions=tuple(sorted(kept, key=lambda c: isinstance(c, Test))))


def _balanced(locator: Locator, repeats: bool) -> Locator:
    """Set the threshold. A value's own label nearly suffices.

    In a form, so does all else together, for a label may be reworded. Among repeating records, a
    label is missing because its value is.
    """
    own = max((c for c in locator.conditions if isinstance(c, Spatial)), key=lambda c: c.weight)
    tests = sum(c.weight for c in locator.conditions if isinstance(c, Test))
    total = sum(c.weight for c in locator.conditions)
    if own.weight < 0.6 * OWN_LABEL:
        return replace(locator, least=min(tests + 0.2 * (total - tests), 0.62 * total))
    rest = sum(
        c.weight
        for c in locator.conditions
        if not (isinstance(c, Spatial) and c.reference() == own.reference())
    )
    weight = max(own.weight, (1.0 if repeats else 0.7) * rest)
    conditions = tuple(replace(c, weight=weight) if c is own else c for c in locator.conditions)
    return replace(locator, conditions=conditions, least=weight + min(0.1 * rest, 0.55))
