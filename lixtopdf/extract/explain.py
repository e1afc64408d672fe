"""Why each value was taken, and why a near miss was not. It reads the scanner's own working."""

from collections.abc import Iterator
from dataclasses import dataclass

from lixtopdf.extract import family, leftovers
from lixtopdf.extract.fields import Located
from lixtopdf.extract.passages import Passage
from lixtopdf.extract.replay import assemble, scan_book
from lixtopdf.extract.result import Record, Result, Value
from lixtopdf.extract.rows import Match
from lixtopdf.extract.scanner import Found, Scanner
from lixtopdf.extract.search import Choice, Scope, Search
from lixtopdf.extract.sheets import Hit, Sheet
from lixtopdf.extract.spatial import from_label, label_hits
from lixtopdf.layout.document import Document
from lixtopdf.layout.text import Phrase, Word, text_of
from lixtopdf.spatial.box import Box, around, shared
from lixtopdf.spatial.tbrr import Relations, relate_boxes
from lixtopdf.wrapper.conditions import Condition, Spatial
from lixtopdf.wrapper.examples import Mark
from lixtopdf.wrapper.model import Field, Pattern, Wrapper
from lixtopdf.wrapper.wording import by_weight, locator_words

# In pages: how far before a value the window looks for the start of its record.
_LOOK_BACK = 3
# An empty field's best candidate is worth naming if it has this share of the weight needed.
_WORTH_NAMING = 0.3


@dataclass(frozen=True, slots=True)
class Bearing:
    """A text that a value was found by: a label, a heading, its record's key or another field."""

    text: str
    box: Box
    """On the value's page, as displayed."""
    relations: Relations
    """How the value lies to it, on the upright page."""


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a field has its value."""

    field: str
    value: Value
    rule: str
    """In plain words: "the text under “Amount”"."""
    met: tuple[Condition, ...]
    failed: tuple[Condition, ...]
    """Both are empty for a column of the row, and have the weightiest first."""
    bearings: tuple[Bearing, ...]

    def words(self) -> str:
        return f"{self.field} is {self.rule}."


@dataclass(frozen=True, slots=True)
class Miss:
    """A text that was nearly a record of a pattern, or the value of a field."""

    name: str
    text: str
    mark: Mark
    failed: tuple[Condition, ...]


@dataclass(frozen=True, slots=True)
class Account:
    """How one record, or the piece of it that starts on one page, was found."""

    pattern: str
    level: int
    page: int
    failed: tuple[Condition, ...]
    """The conditions of its filter that it was taken in spite of."""
    reasons: tuple[Reason, ...]
    misses: tuple[Miss, ...]
    """For fields that it lacks, the best candidates."""


@dataclass(frozen=True, slots=True)
class PageAccount:
    number: int
    records: tuple[Account, ...]
    misses: tuple[Miss, ...]


@dataclass(frozen=True, slots=True)
class Explanation:
    result: Result
    lost: tuple[str, ...]
    """The wrapper's landmarks that the document lacks."""
    pages: tuple[PageAccount, ...]


def explain(wrapper: Wrapper, document: Document) -> Explanation:
    """Replay a wrapper, and account for each value of the result."""
    book = family.open_book(wrapper, document)
    found = scan_book(wrapper, book, document.numbers)
    result = assemble(wrapper, str(document.path), [found])
    kept = {(name, v.marks) for r in _all(result.records) for name, v in r.values.items()}
    filled = {name for name, _ in kept}
    scanner, pages = Scanner(wrapper.patterns, book), []
    for number in document.numbers if result.records else ():
        accounts = []
        for one in scanner.records(number):
            pattern = wrapper.patterns[one.draft.level]
            names = [n for n, v in one.draft.values.items() if (n, v.marks) in kept]
            # A record of whole pages may get the rest of its values from another page.
            known = one.draft.values.keys() if pattern.filters else filled
            empty = (field for field in pattern.fields if field.name not in known)
            misses = tuple(miss for field in empty if (miss := _runner_up(field, one.scope)))
            reasons = tuple(_reason(name, one, pattern) for name in names)
            failed = tuple(one.scope.match.failed) if one.scope.match else ()
            if reasons:
                accounts.append(
                    Account(pattern.name, one.draft.level, number, failed, reasons, misses)
                )
        near = leftovers.near_misses(scanner.reading(number))
        pages.append(PageAccount(number, tuple(accounts), tuple(_miss(m, wrapper) for m in near)))
    lost = tuple(m.text for m in wrapper.landmarks if m.text not in found.landmarks)
    return Explanation(result, lost, tuple(pages))


def reason_at(wrapper: Wrapper, document: Document, field: str, mark: Mark) -> Reason | None:
    """Return why the value at a place was taken. Only the pages around it are read."""
    book = family.open_book(wrapper, document)
    for back in range(_LOOK_BACK + 1):
        if (number := book.step(mark.page, -back)) is None:
            break
        scanner = Scanner(wrapper.patterns, book)
        if (before := book.step(number, -1)) is not None:
            scanner.records(before)
        for one in scanner.records(number):
            value = one.draft.values.get(field)
            if value and any(_is_at(own, mark) for own in value.marks):
                return _reason(field, one, wrapper.patterns[one.draft.level])
    return None


def _is_at(own: Mark, mark: Mark) -> bool:
    common = shared(own.box, mark.box) if own.page == mark.page else None
    return common is not None and 2 * common.height >= min(own.box.height, mark.box.height)


def _all(records: list[Record]) -> Iterator[Record]:
    for record in records:
        yield record
        yield from _all(record.children)


def _reason(name: str, found: Found, pattern: Pattern) -> Reason:
    place, value = found.places[name], found.draft.values[name]
    locator, choice = place.locator, place.choice
    met = by_weight(choice.met) if choice else []
    bearings = []
    for sheet, words in _references(place, found.scope, met):
        box = around(words)
        if sheet.number == value.page and sheet.page.to_display(box) != value.box:
            relations = relate_boxes(sheet.page.from_display(value.box), box, words[0].style.size)
            bearings.append(Bearing(text_of(words), sheet.page.to_display(box), relations))
    failed = _failed(choice, locator.conditions) if choice else ()
    rule = locator_words(locator, pattern, met)
    return Reason(name, value, rule, tuple(met), failed, tuple(dict.fromkeys(bearings)))


def _failed(choice: Choice, conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
    return tuple(c for c in by_weight(conditions) if c not in choice.met)


def _references(
    place: Located, scope: Scope, met: list[Condition]
) -> Iterator[tuple[Sheet, list[Word]]]:
    match, choice = scope.match, place.choice
    if choice is None:
        assert match
        if heading := _heading(match, place.locator.column):
            yield match.spot.sheet, heading
        if place.locator.column != match.spot.key:
            yield match.spot.sheet, match.spot.phrase.words
        return
    region = choice.region
    for condition in (c for c in met if isinstance(c, Spatial) and not c.page):
        if condition.label or condition.concept:
            hits = label_hits(condition, region.sheet)
            own = [hit for hit in hits if choice.phrase in from_label(condition, hit, region)]
            if hit := min(own or hits, key=lambda h: _gap(h.phrase, choice.phrase), default=None):
                yield region.sheet, _label_words(hit, region.sheet)
        elif condition.field in scope.chosen:
            sheet, phrase = scope.chosen[condition.field]
            yield sheet, phrase.words
        elif match and not condition.field:
            yield match.spot.sheet, match.spot.phrase.words


def _heading(match: Match, column: str) -> list[Word]:
    """Return the words that head a column on this page."""
    frame = match.frame
    index = frame.slots.index(frame.by_name[column])
    left, right = frame.bounds[index : index + 2]
    return [word for word in frame.headings if left <= (word.x0 + word.x1) / 2 < right]


def _label_words(hit: Hit, sheet: Sheet) -> list[Word]:
    words = Passage([(sheet, hit.phrase)]).words((hit.start, hit.stop))
    return [word for _, word in words] or hit.phrase.words


def _gap(a: Phrase, b: Phrase) -> float:
    return abs(a.baseline - b.baseline) + max(a.x0 - b.x1, b.x0 - a.x1, 0)


def _runner_up(field: Field, scope: Scope) -> Miss | None:
    """Return the text that came nearest to being the value of an empty field."""
    candidates = [
        (choice, locator)
        for locator in field.locators
        if not locator.column
        for choice in Search(locator).choices(scope, _WORTH_NAMING * locator.least)
    ]
    if not candidates:
        return None
    choice, locator = max(candidates, key=lambda candidate: candidate[0].share)
    sheet = choice.region.sheet
    mark = Mark(sheet.number, sheet.page.to_display(choice.phrase))
    return Miss(field.name, choice.text, mark, _failed(choice, locator.conditions))


def _miss(match: Match, wrapper: Wrapper) -> Miss:
    sheet, row = match.spot.sheet, match.spot.subject("row") or match.spot.phrase
    mark = Mark(sheet.number, sheet.page.to_display(match.box))
    return Miss(wrapper.patterns[match.level].name, row.text, mark, tuple(match.failed))
