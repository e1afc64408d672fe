"""Learns the locators of a field."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from math import floor

from lixtopdf.concepts.ontology import builtin
from lixtopdf.extract.extents import cell_beside, cell_passage, text_passage
from lixtopdf.extract.fields import is_labelled
from lixtopdf.extract.passages import Passage
from lixtopdf.extract.search import Choice, Scope, Search, places_of
from lixtopdf.extract.spatial import Region
from lixtopdf.extract.texts import MORE, broad_kind, is_label
from lixtopdf.induce.evidence import colour_of, kinds_of, style_of
from lixtopdf.induce.extents import cell_options, fit, is_in_prose, runs_into, text_options
from lixtopdf.induce.labels import Wording, is_plain_label
from lixtopdf.induce.places import (
    OWN_LABEL,
    PROSE,
    RANK,
    Place,
    label_conditions,
    relative_conditions,
    row_label,
)
from lixtopdf.induce.rejection import shape_of
from lixtopdf.induce.sample import Instance, Marked, overlap, stacked
from lixtopdf.layout.text import Phrase
from lixtopdf.wrapper.conditions import (
    Condition,
    HasStyle,
    HasText,
    IsConcept,
    Matches,
    Spatial,
    Test,
)
from lixtopdf.wrapper.model import Extent, Locator, Part

# How many unmarked records a locator is tried on, and the furthest rank that says anything.
_TRIED_ON, _FURTHEST = 40, 6
# More spatial conditions than this add little safety, and make a rule hard to read.
_MOST_PLACES = 6
# The most conditions on the key, and on any other one reference.
_ON_KEY, _ON_OTHER = 4, 2
# In records: with fewer, a pattern is a form. With `_MANY`, what all of them have is no option.
_REPEATING, _MANY = 3, 5
# The shares of the other records that must have a label, and that must bear a condition out.
_COMMON, _NEARLY_ALL, _BORNE_OUT = 0.3, 0.9, 0.5
# A rival with this share of the value's score is too near. What tells them apart gains by a
# factor, so many times at most.
_NEAR, _GAIN, _ROUNDS = 0.85, 1.4, 4
# How far, of the way to all the evidence, a value must be clear of a text that is known to be none.
_CLEAR = 0.3
# In a form, this share of all the other evidence makes up for the value's own label.
_STANDS_IN = 0.7
# What a value needs besides its own label: less than any one test of its looks.
_BESIDES = 0.45
# A value without a label needs its looks and this share of its places, or this share of all.
_SOME_PLACES, _MOST_OF_ALL = 0.2, 0.62
# A condition that has kept this share of an own label's weight still leads its locator.
_LEADS = 0.6
# The weights of a test that few texts pass, of one that many do, and of a colour.
_TELLING, _USUAL, _COLOUR = 1.5, 1.0, 0.4
_KIND_WEIGHTS = {"text": 0.6, "code": 0.5}
# In digits: so long a number without separators is a postal code or another identifier.
_IDENTIFIER = 5
# In phrases: a style that a page has no more often is telling.
_RARE = 3
# The weight of a condition falls by this share for each text that is counted on the way.
_PER_RANK = 0.25
# In font sizes and in words: the greatest pitch of a wrapped text, how much shorter than the next
# its line may be, and the least that such a line has.
_WRAPPED, _RAGGED, _FULL_LINE = 1.5, 6.0, 5
# In records: how many show the way that a column's cells wrap.
_SURVEYED = 400
_FLAGS = "*†‡#"

Shown = list[tuple[Scope, Marked | None]]
"""The marked records, each with its value for the field or known to have none."""


def column_locator(column: str, shown: Shown, scopes: list[Scope]) -> Locator | None:
    """Return the locator that reads the marked values from a column, if one does."""
    marks = [mark for _, mark in shown if mark]
    if not marks:
        return None

    def read(some: list[Scope], extent: Extent | None) -> list[Passage | None]:
        return [_in_column(scope, column, extent) for scope in some]

    tried = scopes[:: len(scopes) // _TRIED_ON + 1]
    return fit(
        Locator(column=column),
        cell_options(column, marks, scopes[:_SURVEYED]),
        [mark for _, mark in shown],
        lambda extent: read([scope for scope, _ in shown], extent),
        lambda extent: read(tried, extent),
    )


def _in_column(scope: Scope, column: str, extent: Extent | None) -> Passage | None:
    """Return a record's cell, which may stand beside a further line of its wrapped text."""
    if (match := scope.match) is None:
        return None
    if passage := cell_passage(match, column, extent, scope.regions()):
        return passage
    worded = [name for name, cell in match.spot.cells.items() if broad_kind(cell.text) == "text"]
    wrapped = (cell_passage(match, name, Extent(), scope.regions()) for name in worded)
    return cell_beside(match, column, [passage for passage in wrapped if passage])


def without_flags(
    fields: dict[str, list[Locator]], examples: list[Instance]
) -> dict[str, list[Locator]]:
    """A sign that the user left out after one figure of a row is left out after the others too."""
    marks = [(name, mark) for example in examples for name, mark in example.values.items()]
    figures = {name for name, mark in marks if broad_kind(mark.text) in ("number", "clock")}
    after = (mark.sheet.beside(mark.first, "right") for name, mark in marks if name in figures)
    own = [m.host.text.partition(m.text)[2].strip() for name, m in marks if name in figures]
    rests = own + [phrase.text for phrase in after if phrase]
    flag = next((rest for rest in rests if rest and not rest.strip(_FLAGS)), None)
    if flag is None:
        return fields

    plain = not any(rest.strip(_FLAGS) for rest in own)

    def without(locator: Locator) -> Locator:
        by_kind = plain and locator.part == Part(concept="number")
        whole = locator.column and (by_kind or not locator.part)
        return replace(locator, part=Part(before=flag)) if whole else locator

    return fields | {name: list(map(without, fields[name])) for name in figures if name in fields}


class SearchLearner:
    """Learns the locators that find one field by its surroundings."""

    def __init__(
        self, shown: Shown, scopes: list[Scope], wording: Wording | None, marks: list[Marked]
    ) -> None:
        """Without a judge of wording, no label is used: in a cross table all the text is data."""
        self._shown, self._wording, self._marks = shown, wording, marks
        self._absent = [scope for scope, mark in shown if mark is None]
        marked = [scope for scope, _ in shown]
        others = [scope for scope in scopes if scope not in marked]
        self._others = others[:: len(others) // _TRIED_ON + 1]
        self._repeats = len(scopes) >= _REPEATING and scopes[0].match is not None

    def learn(self) -> list[Locator]:
        """Return as few locators as give all the marked values."""
        shown = ((scope, mark) for scope, mark in self._shown if mark)
        places = [Place(mark, _start(mark, scope), scope, self._marks) for scope, mark in shown]
        if self._repeats and places and all(map(_ends_above_key, places)):
            # However a text wraps, its last line is in the same place above the key.
            last = [replace(place, phrase=place.mark.hosts[-1]) for place in places]
            if locator := self._locator(last):
                return [self._unshared(locator, last)]
        own = [replace(place, phrase=place.mark.host) for place in places]
        if any(a.phrase is not b.phrase for a, b in zip(places, own, strict=True)):
            locator = self._locator(places)
            return [locator] if locator else self._locators(own)
        return self._locators(places)

    def _unshared(self, locator: Locator, places: list[Place]) -> Locator:
        """Keep a record from taking the value of the one before, if most have their own."""
        own = replace(locator, own=True)
        having = sum(bool(Search(own).best(scope)) for scope in self._others)
        usual = self._wording and 2 * having > len(self._others)
        return own if usual and _finds_all(own, places) else locator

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
        locator = self._by_row_label(places) or self._by_labels(places)
        if not (locator and locator.part and self._repeats) or self._absent:
            return locator
        # A word such as "Mrs" leads only some records' values. The words after them may end all.
        word = _main(locator).label
        if (
            word
            and locator.part.before
            and not is_plain_label(word)
            and not self._is_usual(locator)
        ):
            other = self._by_labels(places, but=word)
            if other and _main(other).inline and self._is_usual(other):
                return other
        return locator

    def _is_usual(self, locator: Locator) -> bool:
        search = Search(locator)
        having = sum(bool(search.best(scope)) for scope in self._others)
        return having >= _NEARLY_ALL * len(self._others)

    def _by_labels(self, places: list[Place], but: str = "") -> Locator | None:
        wording, repeats = self._wording, self._repeats
        labels = [c for p in places if wording for c in label_conditions(p, wording, repeats, but)]
        own = next((c for c in labels if c.weight >= OWN_LABEL and not c.dx), None)
        labelled = own is not None and own.x == ("after",)
        # The first cell of a cross table's row has its heading to itself, but the next has not.
        bare = Locator(anywhere=not all(_home(p) and (wording or not _leads(p)) for p in places))
        if (locator := _with_extent(bare, places, labelled, [])) is None:
            return None
        if own and labelled and locator.part is None and self._is_near_label(own, locator, places):
            # In another document the value may stand close enough to share its label's phrase.
            locator = replace(locator, part=Part(after=own.label.rstrip(MORE)))
        proposed = labels + [c for place in places[:2] for c in relative_conditions(place)]
        if wording is None:
            # The columns of a cross table differ in width, and so do the offsets of their headings.
            proposed = [c for c in proposed if not (c.dx and c.y == ("before",))]
        if (locator := self._weighed(locator, proposed, places)) is None:
            return None
        if locator.part and self._repeats:
            # Now that the other records' texts can be found, they show which part is sturdy.
            loose = Search(replace(locator, part=None, least=locator.least * _STANDS_IN))
            found = [choice for scope in self._others if (choice := loose.best(scope))]
            again = _with_extent(locator, places, labelled, found)
            if again and again.part and _finds_all(again, places):
                return again
        return locator if _finds_all(locator, places) else None

    def _is_near_label(self, label: Spatial, locator: Locator, places: list[Place]) -> bool:
        ranked = _ranked(label, locator, places)
        return ranked is not None and ranked.pick == 1 and self._is_template(ranked, locator)

    def _by_row_label(self, places: list[Place]) -> Locator | None:
        """Where each record is a column, a value is in its label's row or it is absent."""
        labels = {row_label(place) for place in places}
        if not self._wording or len(labels) > 1 or (label := labels.pop()) is None:
            return None
        column = Spatial(x=("overlap",), y=("after",), weight=label.weight)
        both = Locator(conditions=(label, column, *_tests(places)), least=2 * OWN_LABEL)
        whole = all(place.mark.text == place.phrase.text for place in places)
        locator = both if whole else _with_extent(both, places, False, [])
        return locator if locator and _finds_all(locator, places) else None

    def _weighed(
        self, locator: Locator, proposed: list[Spatial], places: list[Place]
    ) -> Locator | None:
        """Return the locator with those of the conditions that hold, and its threshold."""
        tests = _tests(places)
        part = locator.part
        signs = [s for s in (part.after, part.before) if s and not is_label(s)] if part else []
        if signs and self._repeats and all(signs[0] in place.phrase.text for place in places):
            # A line of several values is known by what parts them.
            tests += (HasText(has=signs[0], weight=_USUAL),)
        if self._repeats and (form := _form_of([place.mark.text for place in places])):
            tests += (Matches(regex=form, weight=_USUAL),)
        spatial: dict[Spatial, Spatial] = {}
        for condition in dict.fromkeys(proposed):
            ranked = _ranked(condition, replace(locator, conditions=tests), places)
            if ranked and self._is_template(ranked, locator):
                spatial.setdefault(replace(ranked, weight=0, within=None), ranked)
        if not spatial:
            return None
        optional = self._repeats
        locator = _balanced(replace(locator, conditions=(*spatial.values(), *tests)), optional)
        if self._repeats:
            choices = self._elsewhere(locator)
            locator = _supported(locator, choices, len(places))
            # A figure that every record has under its heading is there under another one too.
            always = sum(choice.anchored for choice in choices) == len(self._others) >= _MANY
            figure = all(broad_kind(place.mark.text) != "text" for place in places)
            headed = _main(locator).y == ("after",)
            optional = bool(self._absent) or not (always and figure and headed)
        return self._repaired(_balanced(_pruned(locator), optional), places)

    def _elsewhere(self, locator: Locator) -> list[Choice]:
        """Return the other records' values. If most have none, the examples were too much alike."""

        def found(share: float) -> list[Choice]:
            search = Search(replace(locator, least=share * locator.least))
            return [choice for scope in self._others if (choice := search.best(scope))]

        strict, count = found(1), len(self._others)
        if self._absent or is_labelled(locator) or 2 * len(strict) > count:
            return strict
        loose = found(_STANDS_IN)
        return loose if 2 * len(loose) > count and len(loose) > 2 * len(strict) else strict

    def _is_template(self, condition: Spatial, locator: Locator) -> bool:
        """Where records repeat, a text that only one of them has is its data."""
        if not (self._repeats and condition.label):
            return True
        # Further along the row, a word that many records lack is the value of another column.
        far = condition.y == ("overlap",) and (condition.dx or condition.pick > 1)
        far = far and not condition.label.rstrip(MORE).endswith(":")
        if is_plain_label(condition.label) and not far:
            return True
        if locator.anywhere and not condition.inline:
            return False  # Every record would find the one text beside it.
        search = Search(replace(locator, conditions=(condition,), part=None))
        having = sum(bool(search.choices(scope, 0)) for scope in self._others)
        share = _NEARLY_ALL if far else _COMMON
        if self._absent:
            share = 0.0 if far and not condition.dx else _COMMON
        return having >= max(1, share * len(self._others)) or not self._others

    def _repaired(self, locator: Locator, places: list[Place]) -> Locator:
        """Shift weight to what tells each marked value from its rivals, and set the threshold."""
        for _ in range(_ROUNDS):
            search = Search(locator)
            if not (gains := {c for place in places for c in _deciding(search, place)}):
                break
            conditions = tuple(
                replace(c, weight=c.weight * _GAIN) if c in gains else c for c in locator.conditions
            )
            locator = replace(locator, conditions=conditions)
        search = Search(locator)
        wrong = [c.score for scope in self._absent for c in search.choices(scope, locator.least)]
        least = max(wrong) + _CLEAR * (search.total - max(wrong)) if wrong else locator.least
        conditions = tuple(replace(c, weight=round(c.weight, 2)) for c in locator.conditions)
        least = min(least, sum(c.weight for c in conditions))
        locator = replace(locator, conditions=conditions, least=floor(100 * least) / 100)
        return locator if _finds_all(locator, places) else replace(locator, last=True)


def _with_extent(
    locator: Locator, places: list[Place], labelled: bool, others: list[Choice]
) -> Locator | None:
    """Return the locator with the extent and the part that give the marked values."""

    def read(extent: Extent | None) -> list[Passage | None]:
        return [_passage(place, extent) for place in places]

    def read_others(extent: Extent | None) -> list[Passage | None]:
        found = [
            text_passage(c.region.sheet, c.phrase, extent, [c.region], c.region) for c in others
        ]
        return [*found, *read(extent)[:_REPEATING]] if found else []

    marks = [place.mark for place in places]
    options = text_options(marks, [place.phrase for place in places], labelled)
    if all(_ends_above_key(place) and place.phrase is place.mark.hosts[-1] for place in places):
        options = [(cost, extent and replace(extent, grow="up")) for cost, extent in options]
    alone = fit(locator, options, list(marks), read, read_others)
    if alone and not _needs_an_end(alone, read(alone.extent), marks):
        return alone
    # The next field ends a value, as the town ends an address's street.
    with _others_claimed(places):
        ended = fit(locator, options, list(marks), read, read_others)
        return ended if ended and not _needs_an_end(ended, read(ended.extent), marks) else alone


def _needs_an_end(locator: Locator, passages: list[Passage | None], marks: list[Marked]) -> bool:
    """Whether a value's lines are counted, or further ones are taken only to be cut off again."""
    return bool(locator.extent and locator.extent.lines) or any(
        passage and passage.pieces[-1][1].baseline > mark.hosts[-1].y1 + 1
        for passage, mark in zip(passages, marks, strict=True)
        if not is_in_prose(mark)
    )


@contextmanager
def _others_claimed(places: list[Place]) -> Iterator[None]:
    """Let the lines on which the records' other values start be taken, as they are in a replay."""
    before = {place.sheet: place.sheet.claimed for place in places}
    for place in places:
        starts = (other.host for other in place.others if other.sheet is place.sheet)
        apart = (host for host in starts if not place.mark.touches(place.sheet, host))
        place.sheet.claimed = place.sheet.claimed | {w for host in apart for w in host.words}
    try:
        yield
    finally:
        for sheet, claimed in before.items():
            sheet.claimed = claimed


def _passage(place: Place, extent: Extent | None) -> Passage:
    if home := _home(place):
        return text_passage(place.sheet, place.phrase, extent, place.scope.regions(home), home)
    page = Region(place.sheet)
    return text_passage(place.sheet, place.phrase, extent, [page], page)


def _supported(locator: Locator, choices: list[Choice], marked: int) -> Locator:
    """Weigh each condition by how many of the other records bear it out."""
    conditions = []
    for condition in locator.conditions:
        support = (sum(condition in c.met for c in choices) + marked) / (len(choices) + marked)
        if support >= _BORNE_OUT:
            conditions.append(replace(condition, weight=condition.weight * support**3))
    if not any(isinstance(condition, Spatial) for condition in conditions):
        return locator
    return replace(locator, conditions=tuple(conditions))


def _deciding(search: Search, place: Place) -> set[Condition]:
    """Return the conditions that tell a marked value from a rival that comes too near."""
    choices = search.choices(place.scope, 0)
    own = next((choice for choice in choices if choice.phrase is place.phrase), None)
    if own is None:
        return set()
    rivals = [c for c in choices if c.text != own.text and c.score > _NEAR * own.score]
    if not rivals:
        return set()
    return set(own.met) - set(max(rivals, key=lambda choice: choice.score).met)


def _start(mark: Marked, scope: Scope) -> Phrase:
    """Return the phrase at which a value's text starts: its own, or its paragraph's first."""
    sheet, phrase = mark.sheet, mark.host
    before = sheet.beside(phrase, "above")
    if before and (sheet, before) in scope.chosen.values() and runs_into(before, phrase):
        return before
    if mark.first.text == phrase.text:
        return phrase
    # A part of a wrapped text may fall on any of its lines.
    lines = [phrase]
    while above := sheet.beside(line := lines[-1], "above"):
        size = line.style.size
        full = above.x1 >= line.x1 - _RAGGED * size and len(above.words) >= _FULL_LINE
        if not full or line.baseline - above.baseline > _WRAPPED * size:
            break
        lines.append(above)
    if _is_run_in(lines[::-1]):
        return lines[-1]
    if scope.match is None or is_plain_label(phrase.text.partition(mark.first.text)[0].strip()):
        return phrase
    starts = {p for home, p in scope.chosen.values() if home is sheet}
    return next((line for line in lines if line in starts), phrase)


def _is_run_in(lines: list[Phrase]) -> bool:
    """Whether lines are one paragraph of labelled values, which wraps wherever it must."""
    inner = sum(word.text.endswith(":") for line in lines for word in line.words[_FULL_LINE:])
    return len(lines) > 1 and inner > 1 and len(lines[0].words) > PROSE


def _ends_above_key(place: Place) -> bool:
    """Whether a value is a whole text that stands over its record's key."""
    match, mark = place.scope.match, place.mark
    if match is None or any(sheet is not match.spot.sheet for sheet, _ in mark.pieces):
        return False
    last, key = mark.hosts[-1], match.spot.phrase
    whole = mark.first.text == mark.host.text and broad_kind(mark.text) in ("text", "code")
    return whole and last.y1 < key.baseline - key.style.size / 2 and stacked(last, key)


def _leads(place: Place) -> bool:
    """Whether a value stands to the left of its record's key."""
    match = place.scope.match
    return match is not None and place.phrase.x1 < match.spot.phrase.x0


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


def _finds_all(locator: Locator, places: list[Place]) -> bool:
    search = Search(locator)
    return all(_finds(search, place) for place in places)


def _tests(places: list[Place]) -> tuple[Condition, ...]:
    """Return the tests of style and kind that the marked values pass."""
    starts = [place.mark.first for place in places]
    texts = [place.mark.text for place in places]
    sheet = places[0].sheet
    rare = sum(phrase.style == starts[0].style for phrase in sheet.phrases) <= _RARE
    tests: list[Test] = [style_of(starts, sheet.book.scale, weight=_TELLING if rare else _USUAL)]
    if (colour := colour_of(starts)) not in ("", "#000000"):
        tests.append(HasStyle(colour=colour, weight=_COLOUR))
    kinds = tuple(dict.fromkeys(map(broad_kind, texts)))
    if "text" in kinds or "code" in kinds:
        kinds = kinds_of(texts)
        if not all(map(_home, places)):
            # A heading is words, but "Sep" in one document is "09-Sep" in another.
            kinds = tuple(dict.fromkeys((*kinds, "calendar")))
    exact = builtin().common_kind(texts)
    if exact in ("email", "url", "iban", "phone"):
        kinds = (exact,)
    tests.append(IsConcept(is_=kinds, weight=_KIND_WEIGHTS.get(kinds[0], _TELLING)))
    return tuple(tests)


def _form_of(texts: list[str]) -> str:
    """Return a regular expression for identifiers of one form, which tells them from figures."""
    if all(text.isdigit() and len(text) >= _IDENTIFIER for text in texts):
        return rf"\d{{{_IDENTIFIER - 1},}}(\W\d+)?"
    forms = set(map(shape_of, texts))
    coded = all(broad_kind(text) == "code" for text in texts)
    shown = len(set(texts)) > 1 or not texts[0].isalnum()
    return forms.pop() if coded and shown and len(forms) == 1 else ""


def _ranked(condition: Spatial, locator: Locator, places: list[Place]) -> Spatial | None:
    """Return a condition, with its rank filled in, if it holds of every marked value."""
    picks = [condition.pick]
    if abs(condition.pick) == RANK:
        picks = [rank * condition.pick // RANK for rank in range(1, _FURTHEST + 1)]
    for pick in picks:
        ranked = replace(condition, pick=pick)
        search = Search(replace(locator, conditions=(ranked, *locator.conditions)))
        if all(_meets(search, place, ranked) for place in places):
            return replace(ranked, weight=ranked.weight / (1 + _PER_RANK * max(abs(pick) - 1, 0)))
    return None


def _meets(search: Search, place: Place, condition: Spatial) -> bool:
    choices = search.choices(place.scope, condition.weight)
    return any(choice.phrase is place.phrase and condition in choice.met for choice in choices)


def _pruned(locator: Locator) -> Locator:
    """Keep the weightiest conditions, and no more than two on any one reference."""
    kept: list[Condition] = []
    counts: Counter[str] = Counter()
    for condition in sorted(locator.conditions, key=lambda c: -c.weight):
        if isinstance(condition, Spatial):
            to = condition.reference()
            on_key = not (condition.label or condition.concept or condition.field or condition.page)
            if counts.total() >= _MOST_PLACES or counts[to] >= (_ON_KEY if on_key else _ON_OTHER):
                continue
            counts[to] += 1
        kept.append(condition)
    return replace(locator, conditions=tuple(sorted(kept, key=lambda c: isinstance(c, Test))))


def _main(locator: Locator) -> Spatial:
    return max((c for c in locator.conditions if isinstance(c, Spatial)), key=lambda c: c.weight)


def _balanced(locator: Locator, optional: bool) -> Locator:
    """Set the threshold. A value's own label nearly suffices.

    In a form, so does all else together, for a label may be reworded. The label of an optional
    value is missing because the value is.
    """
    own = _main(locator)
    tests = sum(c.weight for c in locator.conditions if isinstance(c, Test))
    total = sum(c.weight for c in locator.conditions)
    if own.weight < _LEADS * OWN_LABEL:
        least = min(tests + _SOME_PLACES * (total - tests), _MOST_OF_ALL * total)
        # A value that is shrunk to fit, or of an unusual kind, fails every count of like texts.
        plain = [c.weight for c in places_of(locator) if not c.alike]
        faintest = min(c.weight for c in locator.conditions if isinstance(c, Test) or c is own)
        if len(plain) > 1 and sum(plain) + faintest > tests:
            least = min(least, sum(plain) + faintest)
        return replace(locator, least=least)
    rest = sum(
        c.weight
        for c in locator.conditions
        if not (isinstance(c, Spatial) and c.reference() == own.reference())
    )
    weight = max(own.weight, rest if optional else _STANDS_IN * rest)
    conditions = tuple(replace(c, weight=weight) if c is own else c for c in locator.conditions)
    return replace(locator, conditions=conditions, least=weight + min(rest / 10, _BESIDES))
