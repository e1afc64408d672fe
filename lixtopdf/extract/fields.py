"""Reads the fields of one record."""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import pairwise

from lixtopdf.extract.drafts import Draft
from lixtopdf.extract.evidence import Spot
from lixtopdf.extract.extents import cell_beside, cell_passage, text_passage
from lixtopdf.extract.passages import LABELLED, Passage
from lixtopdf.extract.result import Problem, Value
from lixtopdf.extract.rows import judge
from lixtopdf.extract.search import Choice, Scope, Search, places_of
from lixtopdf.extract.sheets import Sheet
from lixtopdf.extract.spatial import Region, label_hits
from lixtopdf.extract.texts import UNDECODED, Span, is_label, without_continued
from lixtopdf.layout.text import Phrase
from lixtopdf.wrapper.checks import Required
from lixtopdf.wrapper.conditions import HasStyle, Spatial, Test
from lixtopdf.wrapper.model import Field, Locator, Part, Pattern

# Below this share of its locator's weight, a value is reported.
_WEAK = 0.45
# An absent value is suspect if some other text has this share of the weight that it would need.
_SUSPECT = 0.7
# With this share of it, a text is taken for a value that must be there.
_GUESS = 0.6
# Of two fields that want one text, one yields if its share of the evidence is less by so much.
_CLEARLY = 0.1
# A label that carries this share of a locator's weight is the value's own.
_OWN = 1 / 3
# In font sizes: wider than two spaces in any font.
_GUTTER = 1.3
# As a share of the page's height: how far down a logo or banner reaches.
_LETTERHEAD = 0.2


@dataclass(slots=True)
class Located:
    """Where a field's value starts: in a column of the row, or at a text that was searched for."""

    locator: Locator
    choice: Choice | None = None
    guessed: bool = False
    labelled: bool = False
    """Its locator `is_labelled`."""


class FieldReader:
    """The locators of one pattern, ready to run."""

    def __init__(self, pattern: Pattern) -> None:
        self.pattern = pattern
        self._watched = {c.field for c in pattern.checks if isinstance(c, Required) and c.if_shown}
        required = (c for c in pattern.checks if isinstance(c, Required) and not c.off)
        self._needed = {check.field for check in required if not check.if_shown}
        self._ways = [
            (field.name, [_way(locator) for locator in field.locators])
            for field in _in_order(pattern.fields)
        ]
        self._searches = any(search for _, ways in self._ways for _, search in ways)
        self._looks_up = any(way.own for field in pattern.fields for way in field.locators)

    def pass_logo(self, sheet: Sheet) -> None:
        """Move a scan's corner down to the line from which most values lie at their offsets.

        OCR reads the lettering in a logo, which was no text in the sample.
        """
        searches = [search for _, ways in self._ways for _, search in ways if search]
        x, first = sheet.corner
        votes = {}
        for line in sheet.between(first, first + _LETTERHEAD * sheet.page.height):
            sheet.corner = x, line.y0
            votes[line.y0] = sum(search.has_place(Region(sheet)) for search in searches)
        # One value may be in its place by chance.
        better = (y for y in votes if votes[y] > votes.get(first, 0) + 1)
        sheet.corner = x, max(better, key=votes.__getitem__, default=first)

    def locate(self, scope: Scope) -> dict[str, Located]:
        """Find where each value starts, and claim that text, so that no other runs into it."""
        found: dict[str, Located] = {}
        match = scope.match
        for name, ways in self._ways:
            for blank, search in ways:
                locator = blank.locator
                if search:
                    choice = search.best(scope)
                    if choice and (choice.anchored or name not in found):
                        found[name] = Located(locator, choice, labelled=blank.labelled)
                        scope.chosen[name] = choice.region.sheet, choice.phrase
                        if choice.anchored or not blank.labelled:
                            break
                elif match and locator.column in match.frame.by_name:
                    found[name] = blank
                    if cell := match.spot.cells.get(locator.column):
                        if locator.conditions and not _admits(locator, match.spot, cell):
                            del found[name]
                            continue
                        scope.chosen[name] = match.spot.sheet, cell
                        break
        if self._searches:
            self._add_guesses(scope, found)
            _settle_disputes(found, found)
            for place in found.values():
                if place.choice:
                    place.choice.region.sheet.claim(place.choice.phrase)
                    place.choice.region.sheet.searched.add(place.choice.phrase)
        return found

    def settle(self, records: list[dict[str, Located]]) -> None:
        """Keep each record off a text that the next one, with more right, finds above its key."""
        for found, following in pairwise(records) if self._looks_up else ():
            _settle_disputes(found, following)

    def _add_guesses(self, scope: Scope, found: dict[str, Located]) -> None:
        """A field that is never empty takes the likeliest text that is left, and is reported."""
        missing = self._needed - found.keys()
        for name, ways in self._ways if scope.match and missing else ():
            for blank, search in ways[:1] if name in missing else ():
                if search and (choices := search.choices(scope, _GUESS * search.least)):
                    choice = max(choices, key=lambda one: one.score)
                    found[name] = Located(blank.locator, choice, guessed=True)
                    scope.chosen[name] = choice.region.sheet, choice.phrase

    def suspects(self, scope: Scope, found: dict[str, Located]) -> set[str]:
        """Return the empty fields for which there is a label, or a text in the right place."""
        if self._watched <= found.keys():
            return set()
        scope = replace(scope, settled=True)
        return {
            name
            for name, ways in self._ways
            if name in self._watched and name not in found
            if any(search and _has_sign(search, scope) for _, search in ways)
        }

    def read(self, scope: Scope, found: dict[str, Located], draft: Draft) -> None:
        """Fill a draft with the values that start at these places."""

        passages = {name: passage_at(place, scope) for name, place in found.items()}
        for field in self.pattern.fields:
            place, passage = found.get(field.name), passages.get(field.name)
            if place is None:
                continue
            lower = passage is None
            if lower and scope.match:
                whole = [other for other in passages.values() if other]
                passage = cell_beside(scope.match, place.locator.column, whole)
            if passage is None:
                continue
            if place.locator.extent or lower:
                for sheet, phrase in passage.pieces:
                    sheet.claim(phrase)
            if (span := passage.part(place.locator.part)) is None:
                continue
            if self.pattern.child:
                span = without_continued(passage.text, span)
            value = draft.values[field.name] = passage.value(span)
            if " " in value.text and _is_broken(passage, place.locator):
                draft.broken += (field.name,)
            if doubt := _doubt(field.name, value, passage, span, place):
                draft.doubts[field.name] = Problem(doubt, value.page, value.box)
            if place.choice:
                draft.shares[field.name] = place.choice.share
                if place.locator is not field.locators[0]:
                    draft.ranks[field.name] = field.locators.index(place.locator)
                draft.certainty = min(draft.certainty, place.choice.share)
        if self._watched and draft.values:
            draft.suspects = self.suspects(scope, found)


def _way(locator: Locator) -> tuple[Located, Search | None]:
    """Return a locator's place while nothing is chosen, and its search unless it takes a column."""
    if locator.column:
        return Located(locator), None
    return Located(locator, labelled=is_labelled(locator)), Search(locator)


def _admits(locator: Locator, row: Spot, cell: Phrase) -> bool:
    """Whether a cell meets all the conditions that were put on its column."""
    spot = replace(row, phrase=cell)
    return all(condition.off or judge(condition)(spot) for condition in locator.conditions)


def passage_at(place: Located, scope: Scope) -> Passage | None:
    """Return the text that starts at a place, as far as it runs."""
    locator, choice = place.locator, place.choice
    if choice:
        region = choice.region
        regions = [region] if locator.anywhere else scope.regions(region)
        return text_passage(region.sheet, choice.phrase, locator.extent, regions, region)
    assert scope.match
    later = scope.regions() if locator.extent else ()
    return cell_passage(scope.match, locator.column, locator.extent, later)


def _is_broken(passage: Passage, locator: Locator) -> bool:
    if locator.part or not locator.column:
        return False
    phrase = passage.pieces[0][1]
    gaps = [after.x0 - before.x1 for before, after in pairwise(phrase.words)]
    return bool(gaps) and max(gaps) > _GUTTER * phrase.style.size


def _in_order(fields: tuple[Field, ...]) -> list[Field]:
    """Put each field after those that its conditions refer to."""
    waiting, done = list(fields), {""}
    ordered = []
    while waiting:
        field = next((f for f in waiting if _needs(f) <= done), waiting[0])
        waiting.remove(field)
        done.add(field.name)
        ordered.append(field)
    return ordered


def _needs(field: Field) -> set[str]:
    return {c.field for loc in field.locators for c in loc.conditions if isinstance(c, Spatial)}


def _settle_disputes(found: dict[str, Located], rivals: dict[str, Located]) -> None:
    """Where two fields want the same text, the one with clearly less evidence is absent."""
    chosen = [(name, place.choice, place.locator) for name, place in found.items() if place.choice]
    others = [(place.choice, place.locator) for place in rivals.values() if place.choice]
    for name, mine, own in chosen:
        if any(
            other.phrase is mine.phrase
            and other.text in mine.text
            and not _is_tied(locator, name)
            and _standing(other, locator) > _standing(mine, own) + _CLEARLY
            for other, locator in others
            if locator is not own
        ):
            del found[name]


def _standing(choice: Choice, locator: Locator) -> float:
    """Return how good a claim a field has to a text. Its looks count, however light they are."""
    styles = (c for c in locator.conditions if isinstance(c, HasStyle) and not c.off)
    return choice.share + choice.anchored + _CLEARLY * all(c in choice.met for c in styles)


def _is_tied(locator: Locator, field: str) -> bool:
    """Whether a locator reads another part of a field's text, which may chance to be equal."""
    return any(c.field == field and c.x == c.y == ("equals",) for c in places_of(locator))


def _is_weak(choice: Choice, locator: Locator, labelled: bool) -> bool:
    """Whether a value lacks its own label or, having none to lack, much of the other evidence."""
    if labelled:
        return not choice.anchored
    if choice.share >= _WEAK and not choice.region.sheet.page.scanned:
        return False
    if any(isinstance(c, Spatial) and c.concept and not c.label for c in choice.met):
        return False
    # A value of an unusual kind fails every count of like texts, though it is in its place.
    plain = [c for c in places_of(locator) if not c.alike]
    # A scan shows no fonts or italics, so more texts look alike there, and counts alone mislead.
    if choice.region.sheet.page.scanned and plain and not any(c in choice.met for c in plain):
        return True
    return choice.share < _WEAK and not (len(plain) > 1 and all(c in choice.met for c in plain))


def _has_sign(search: Search, scope: Scope) -> bool:
    """Whether a text at which no field starts may be the value which a locator did not find."""
    locator, enough = search.locator, _SUSPECT * search.least
    choices = search.choices(scope, enough if scope.match else 0)
    starts = {phrase for _, phrase in scope.chosen.values()}
    free = [choice for choice in choices if choice.phrase not in starts]
    if not is_labelled(locator):
        return any(c.score >= enough and c.region.sheet.is_free(c.phrase) for c in free)
    own, *others = sorted(places_of(locator), key=lambda condition: -condition.weight)
    # A label with nothing beside it shows that the value was left blank.
    taken = sum(choice.anchored for choice in choices)
    blank = len(label_hits(own, next(scope.regions()).sheet)) > taken
    if any(c.anchored or (not blank and _is_in_place(c, locator, others)) for c in free):
        return True
    return not blank and search.is_relabelled(scope)


def _is_in_place(choice: Choice, locator: Locator, places: list[Spatial]) -> bool:
    met = [c for c in places if c in choice.met]
    if 2 * sum(c.weight for c in met) > sum(c.weight for c in places):
        return True
    # Counts from afar end at some text on any page. A neighbour's does only if the value is there.
    looks_right = all(c in choice.met for c in locator.conditions if isinstance(c, Test))
    free = choice.region.sheet.is_free(choice.phrase)
    return looks_right and free and any(not c.page and (c.pick == 1 or c.dx) for c in met)


def is_labelled(locator: Locator) -> bool:
    """Whether one label carries a third of a locator's weight or more."""
    total = sum(c.weight for c in locator.conditions)
    weights: dict[object, float] = defaultdict(float)
    for place in places_of(locator):
        weights[place.label, place.x, place.y] += place.weight if place.label else 0
    return max(weights.values(), default=0.0) >= _OWN * total > 0


def _runs_past_its_end(value: Value, passage: Passage, part: Part) -> bool:
    """Whether the label that should end a value is gone, and the value holds another."""
    if not part.before.endswith((":", "：")) or passage.has(part.before):
        return False
    return LABELLED.search(value.text) is not None


def _has_other_label(value: Value, passage: Passage, part: Part | None) -> bool:
    """Whether a value starts with a label, in the place of the one that it should follow."""
    if not (part and is_label(part.after) and ":" in value.text):
        return False
    return bool(LABELLED.match(value.text)) and not passage.has(part.after)


def _doubt(name: str, value: Value, passage: Passage, span: Span, place: Located) -> str:
    if not value.text.isascii() and UNDECODED.search(value.text):
        return f"{name} has characters that cannot be decoded"
    if passage.pieces[0][0].page.scanned and any(w.doubtful for _, w in passage.words(span)):
        return f"{name} was read from a picture, and “{value.text}” may be misread"
    part = place.locator.part
    if part and part.after.endswith(":") and span[0] and not passage.has(part.after):
        return f"{name} is “{value.text}”, which follows another label than “{part.after}”"
    if part and _runs_past_its_end(value, passage, part):
        return f"{name} is “{value.text}”, which runs on since “{part.before}” is missing"
    choice = place.choice
    if place.locator.guess or place.guessed:
        return f"{name} is a guess: no surer rule found anything, so “{value.text}” was taken"
    if choice and choice.rival:
        return f"{name} could be “{value.text}” or, just as well, “{choice.rival.text}”"
    if choice and _is_weak(choice, place.locator, place.labelled):
        failed = [c for c in place.locator.conditions if not c.off and c not in choice.met]
        if missed := max(failed, key=lambda condition: condition.weight, default=None):
            return f"{name} may be wrong: it does not hold that {missed.words()}"
    part = place.locator.part
    if part and not (choice and choice.anchored) and _has_other_label(value, passage, part):
        return f"{name} may be wrong: “{value.text}” does not follow “{part.after}”"
    return ""
