"""Reads the fields of one record."""

from dataclasses import dataclass

from lixtopdf.extract.drafts import Draft
from lixtopdf.extract.extents import cell_beside, cell_passage, text_passage
from lixtopdf.extract.passages import Passage
from lixtopdf.extract.result import Problem, Value
from lixtopdf.extract.search import Choice, Scope, Search
from lixtopdf.extract.texts import UNDECODED, Span, without_continued
from lixtopdf.wrapper.checks import Required
from lixtopdf.wrapper.conditions import Spatial
from lixtopdf.wrapper.model import Field, Locator, Pattern

# Below this share of its locator's weight, a value is reported.
_WEAK = 0.45
# An absent value is suspect if some other text has this share of the weight that it would need.
_SUSPECT = 0.7


@dataclass(slots=True)
class Located:
    """Where a field's value starts: in a column of the row, or at a text that was searched for."""

    locator: Locator
    choice: Choice | None = None


class FieldReader:
    """The locators of one pattern, ready to run."""

    def __init__(self, pattern: Pattern) -> None:
        self.pattern = pattern
        self._watched = {c.field for c in pattern.checks if isinstance(c, Required) and c.if_shown}
        self._ways = [
            (field.name, [(loc, None if loc.column else Search(loc)) for loc in field.locators])
            for field in _in_order(pattern.fields)
        ]

    def locate(self, scope: Scope) -> dict[str, Located]:
        """Find where each value starts, and claim that text, so that no other runs into it."""
        found: dict[str, Located] = {}
        match = scope.match
        for name, ways in self._ways:
            for locator, search in ways:
                if search:
                    choice = search.best(scope)
                    if choice and (choice.anchored or name not in found):
                        found[name] = Located(locator, choice)
                        scope.chosen[name] = choice.region.sheet, choice.phrase
                        if choice.anchored or not is_labelled(locator):
                            break
                elif match and locator.column in match.frame.by_name:
                    found[name] = Located(locator)
                    if cell := match.spot.cells.get(locator.column):
                        scope.chosen[name] = match.spot.sheet, cell
                        break
        _settle_disputes(found)
        for place in found.values():
            if place.choice:
                place.choice.region.sheet.claim(place.choice.phrase)
        return found

    def suspects(self, scope: Scope, found: dict[str, Located]) -> set[str]:
        """Return the empty fields for which there is a label, or a text in the right place."""
        taken = {place.choice.phrase for place in found.values() if place.choice}
        return {
            name
            for name, ways in self._ways
            if name in self._watched and name not in found
            for _, search in ways
            if search
            if any(c.phrase not in taken for c in search.choices(scope, _SUSPECT * search.least))
        }

    def read(self, scope: Scope, found: dict[str, Located], draft: Draft) -> None:
        """Fill a draft with the values that start at these places."""
        if self._watched:
            draft.suspects = self.suspects(scope, found)
        passages = {name: passage_at(place, scope) for name, place in found.items()}
        whole = [passage for passage in passages.values() if passage]
        for field in self.pattern.fields:
            place, passage = found.get(field.name), passages.get(field.name)
            lower = place and not passage and scope.match
            if place and lower:
                passage = cell_beside(lower, place.locator.column, whole)
            if not (place and passage):
                continue
            if place.locator.extent or lower:
                for sheet, phrase in passage.pieces:
                    sheet.claim(phrase)
            if (span := passage.part(place.locator.part)) is None:
                continue
            if self.pattern.child:
                span = without_continued(passage.text, span)
            value = draft.values[field.name] = passage.value(span)
            if doubt := _doubt(field.name, value, passage, span, place):
                draft.doubts[field.name] = Problem(doubt, value.page, value.box)
            if place.choice:
                draft.shares[field.name] = place.choice.share
                if place.locator is not field.locators[0]:
                    draft.ranks[field.name] = field.locators.index(place.locator)
                draft.certainty = min(draft.certainty, place.choice.share)


def passage_at(place: Located, scope: Scope) -> Passage | None:
    locator, choice = place.locator, place.choice
    if choice:
        region = choice.region
        regions = [region] if locator.anywhere else scope.regions(region)
        return text_passage(region.sheet, choice.phrase, locator.extent, regions, region)
    assert scope.match
    return cell_passage(scope.match, locator.column, locator.extent, scope.regions())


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


def _settle_disputes(found: dict[str, Located]) -> None:
    """Where two fields want the same text, the one with clearly less evidence is absent."""
    chosen = [(name, place.choice) for name, place in found.items() if place.choice]
    for name, mine in chosen:
        if any(
            other.phrase is mine.phrase
            and other.text == mine.text
            and other.share + other.anchored > mine.share + mine.anchored + 0.1
            for _, other in chosen
        ):
            del found[name]


def _is_weak(choice: Choice, locator: Locator) -> bool:
    """Whether a value lacks its own label or, having none to lack, much of the other evidence."""
    if is_labelled(locator):
        return not choice.anchored
    return choice.share < _WEAK and not any(isinstance(c, Spatial) and c.concept and not c.label for c in choice.met)


def is_labelled(locator: Locator) -> bool:
    """Whether one label carries a third of a locator's weight or more."""
    total = sum(c.weight for c in locator.conditions)
    return any(isinstance(c, Spatial) and c.label and 3 * c.weight >= total for c in locator.conditions)


def _doubt(name: str, value: Value, passage: Passage, span: Span, place: Located) -> str:
    if not value.text.isascii() and UNDECODED.search(value.text):
        return f"{name} has characters that cannot be decoded"
    if passage.pieces[0][0].page.scanned and any(w.doubtful for _, w in passage.words(span)):
        return f"{name} was read from a picture, and “{value.text}” may be misread"
    choice = place.choice
    if place.locator.guess:
        return f"{name} is a guess: no surer rule found anything, so “{value.text}” was taken"
    if choice and choice.rival:
        return f"{name} could be “{value.text}” or, just as well, “{choice.rival.text}”"
    if choice and _is_weak(choice, place.locator):
        failed = (c for c in place.locator.conditions if not c.off and c not in choice.met)
        missed = max(failed, key=lambda condition: condition.weight)
        return f"{name} may be wrong: it does not hold that {missed.words()}"
    return ""
