"""Learns the locators of a field."""

from dataclasses import replace
from math import floor

from lixtopdf.extract.extents import cell_beside, cell_passage
from lixtopdf.extract.fields import is_labelled
from lixtopdf.extract.passages import Passage
from lixtopdf.extract.search import Choice, Scope, Search
from lixtopdf.extract.texts import MORE, broad_kind
from lixtopdf.induce.balance import (
    STANDS_IN,
    balanced,
    deciding,
    main_of,
    pruned,
    supported,
    with_rank,
)
from lixtopdf.induce.extents import cell_options, fit
from lixtopdf.induce.labelling import label_conditions, row_label
from lixtopdf.induce.labels import Wording, is_plain_label
from lixtopdf.induce.places import OWN_LABEL, Place, relative_conditions
from lixtopdf.induce.sample import Instance, Marked, overlap
from lixtopdf.induce.starts import ends_above_key, home_of, leads, start_of, with_extent
from lixtopdf.induce.traits import forms_of, tests_of
from lixtopdf.wrapper.conditions import Spatial
from lixtopdf.wrapper.model import Extent, Locator, Part

# How many unmarked records a locator is tried on.
_TRIED_ON = 40
# In records: with fewer, a pattern is a form. With `_MANY`, what all of them have is no option.
_REPEATING, _MANY = 3, 5
# The shares of the other records that must have a label, and one that is far from its value.
_COMMON, _NEARLY_ALL = 0.3, 0.9
# What tells a value from a rival gains by a factor, so many times at most.
_GAIN, _ROUNDS = 1.4, 4
# How far, of the way to all the evidence, a value must be clear of a text that is known to be none.
_CLEAR = 0.3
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
        places = [Place(mark, start_of(mark, scope), scope, self._marks) for scope, mark in shown]
        if self._repeats and places and all(map(ends_above_key, places)):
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
        word = main_of(locator).label
        if (
            word
            and locator.part.before
            and not is_plain_label(word)
            and not self._is_usual(locator)
        ):
            other = self._by_labels(places, but=word)
            if other and main_of(other).inline and self._is_usual(other):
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
        bare = Locator(anywhere=not all(home_of(p) and (wording or not leads(p)) for p in places))
        if (locator := with_extent(bare, places, labelled)) is None:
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
            loose = Search(replace(locator, part=None, least=locator.least * STANDS_IN))
            found = [choice for scope in self._others if (choice := loose.best(scope))]
            # Those of the records that are known to lack the value show what it must leave.
            lacking = [choice for scope in self._absent if (choice := loose.best(scope))]
            for known in (lacking, []) if lacking else ([],):
                again = with_extent(locator, places, labelled, found, known)
                if again and again.part and _finds_all(again, places):
                    return self._weighed(again, proposed, places) if known else again
        return locator if _finds_all(locator, places) else None

    def _is_near_label(self, label: Spatial, locator: Locator, places: list[Place]) -> bool:
        ranked = with_rank(label, locator, places)
        return ranked is not None and ranked.pick == 1 and self._is_template(ranked, locator)

    def _by_row_label(self, places: list[Place]) -> Locator | None:
        """Where each record is a column, a value is in its label's row or it is absent."""
        labels = {row_label(place) for place in places}
        if not self._wording or len(labels) > 1 or (label := labels.pop()) is None:
            return None
        column = Spatial(x=("overlap",), y=("after",), weight=label.weight)
        both = Locator(conditions=(label, column, *tests_of(places)), least=2 * OWN_LABEL)
        whole = all(place.mark.text == place.phrase.text for place in places)
        locator = both if whole else with_extent(both, places, False)
        return locator if locator and _finds_all(locator, places) else None

    def _weighed(
        self, locator: Locator, proposed: list[Spatial], places: list[Place]
    ) -> Locator | None:
        """Return the locator with those of the conditions that hold, and its threshold."""
        tests = tests_of(places) + (forms_of(places, locator.part) if self._repeats else ())
        spatial: dict[Spatial, Spatial] = {}
        for condition in dict.fromkeys(proposed):
            ranked = with_rank(condition, replace(locator, conditions=tests), places)
            if ranked and self._is_template(ranked, locator):
                spatial.setdefault(replace(ranked, weight=0, within=None), ranked)
        if not spatial:
            return None
        optional = self._repeats
        locator = balanced(replace(locator, conditions=(*spatial.values(), *tests)), optional)
        if self._repeats:
            choices = self._elsewhere(locator)
            locator = supported(locator, choices, len(places))
            # A figure that every record has under its heading is there under another one too.
            always = sum(choice.anchored for choice in choices) == len(self._others) >= _MANY
            figure = all(broad_kind(place.mark.text) != "text" for place in places)
            headed = main_of(locator).y == ("after",)
            optional = bool(self._absent) or not (always and figure and headed)
        return self._repaired(balanced(pruned(locator), optional), places)

    def _elsewhere(self, locator: Locator) -> list[Choice]:
        """Return the other records' values. If most have none, the examples were too much alike."""

        def found(share: float) -> list[Choice]:
            search = Search(replace(locator, least=share * locator.least))
            return [choice for scope in self._others if (choice := search.best(scope))]

        strict, count = found(1), len(self._others)
        if self._absent or is_labelled(locator) or 2 * len(strict) > count:
            return strict
        loose = found(STANDS_IN)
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
            if not (gains := {c for place in places for c in deciding(search, place)}):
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


def _finds(search: Search, place: Place) -> bool:
    choice = search.best(place.scope)
    return choice is not None and (
        overlap(choice.phrase, place.phrase) or choice.phrase.text == place.phrase.text
    )


def _finds_all(locator: Locator, places: list[Place]) -> bool:
    search = Search(locator)
    return all(_finds(search, place) for place in places)
