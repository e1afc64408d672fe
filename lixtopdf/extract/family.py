"""Whether a document is of a wrapper's family, and at what scale it is printed."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import sqrt
from statistics import median

from lixtopdf.extract.scanner import Reading
from lixtopdf.extract.sheets import Book, Sheet
from lixtopdf.extract.texts import core, squeezed
from lixtopdf.layout.document import Document
from lixtopdf.wrapper.conditions import HasStyle, HasText, Spatial
from lixtopdf.wrapper.model import Landmark, Locator, Pattern, Wrapper
from lixtopdf.wrapper.validity import ontology_of, rules_in

FAMILY = 0.4
"""A document with a smaller share of the landmarks is of another family."""
# In pages: how many are looked at before the replay, for the scale and for reworded labels.
_SURVEYED = 5
# As a ratio: a scale this near to 1 is 1.
_SAME_SCALE = 0.01
# In characters: a landmark so short could be anywhere, and one so long says all that it can.
_SHORT, _TELLING = 5, 12


def open_book(wrapper: Wrapper, document: Document, kept: int = 6) -> Book:
    """Return the document, calibrated by its first pages."""
    book = Book(document, ontology_of(wrapper.concepts), kept)
    book.size = wrapper.size or book.size
    book.labels = own_labels(wrapper.pattern)
    missing = {core(label) for label in labels_of(wrapper)}
    ratios: dict[Landmark, float] = {}
    sizes: Counter[float] = Counter()
    for number in document.numbers[:_SURVEYED]:
        sheet = book.sheet(number)
        for landmark in wrapper.landmarks:
            if landmark.size and landmark not in ratios and (seen := _sizes(sheet, landmark)):
                ratios[landmark] = min((s / landmark.size for s in seen), key=_surprise(ratios))
        missing = {label for label in missing if not sheet.find(label)}
        if not ratios:
            sizes[sheet.page.body_size] += len(sheet.page.words)
        if not missing and wrapper.landmarks and len(ratios) >= len(wrapper.landmarks) / 2:
            break
    if ratios:
        book.scale = median(ratios.values())
    elif wrapper.size and sizes:
        book.scale = sizes.most_common(1)[0][0] / wrapper.size
    # An edition may set its headings larger and leave the records as they were.
    wanted = {r.size for r in rules_in(wrapper.pattern) if isinstance(r, HasStyle) and r.size}
    if abs(book.scale - 1) >= _SAME_SCALE and not book.sheet(number).page.scanned:
        there: Counter[float] = Counter()
        for sheet in map(book.sheet, document.numbers[:_SURVEYED]):
            there.update(phrase.style.size for phrase in sheet.phrases)

        def found(scale: float) -> float:
            counts = (
                sum(n for s, n in there.items() if abs(s / (size * scale) - 1) < 0.015)
                for size in wanted
            )
            return sum(map(sqrt, counts))

        book.scale = max((book.scale, 1.0), key=found)
    if abs(book.scale - 1) < _SAME_SCALE or not book.scale > 0:
        book.scale = 1.0
    book.reworded = missing
    return book


def _surprise(ratios: dict[Landmark, float]) -> Callable[[float], float]:
    expected = median(ratios.values()) if ratios else 1.0
    return lambda ratio: abs(ratio - expected)


def _sizes(sheet: Sheet, landmark: Landmark) -> list[float]:
    hits = sheet.find(landmark.text)
    whole = [hit for hit in hits if hit.leads and not hit.goes_on]
    return [hit.phrase.words[0].style.size for hit in whole or hits]


def own_labels(pattern: Pattern) -> set[str]:
    """Return the labels that stand beside values, and so cannot be values themselves."""
    rules = list(rules_in(pattern))
    near = {
        c.has
        for c in rules
        if isinstance(c, HasText) and c.of in ("above", "below") and not c.negate
    }
    return {squeezed(core(label)) for label in near} | {
        squeezed(core(condition.label))
        for locator in rules
        if isinstance(locator, Locator)
        for condition in locator.conditions
        if isinstance(condition, Spatial) and condition.label
        if ":" in condition.label
        or 3 * condition.weight >= sum(c.weight for c in locator.conditions)
    }


def labels_of(wrapper: Wrapper) -> Iterator[str]:
    for rule in rules_in(wrapper.pattern):
        if isinstance(rule, Spatial) and rule.label:
            yield rule.label


def landmarks_on(reading: Reading, wrapper: Wrapper, known: set[str]) -> set[str]:
    """Return those of the landmarks that a page has, beyond the ones known."""
    wanted = [landmark.text for landmark in wrapper.landmarks if landmark.text not in known]
    if not wanted:
        return set()
    # A heading may be wrapped in another way, and is then found only with its row.
    headed = {
        column.heading
        for match in (match for pane in reading.panes for match in pane.matches[-1:])
        for column in match.filter.row.columns
        if column.name in match.frame.by_name and column.name not in match.frame.notes
    }
    return {text for text in wanted if text in headed or _stands_on(reading.sheet, text)}


def _stands_on(sheet: Sheet, landmark: str) -> bool:
    """A short landmark counts only where it is not part of a longer text."""
    hits = sheet.find(landmark)
    return any(
        len(landmark) > _SHORT or ":" in landmark or (h.leads and not h.goes_on) for h in hits
    )


def is_vague(wrapper: Wrapper) -> bool:
    """Whether a wrapper knows too little of its template to tell its family by that alone."""
    return sum(min(len(m.text), _TELLING) for m in wrapper.landmarks) < 2 * _TELLING


def fonts_of(wrapper: Wrapper) -> set[str]:
    return {r.font for r in rules_in(wrapper.pattern) if isinstance(r, HasStyle) and r.font}


def share(wrapper: Wrapper, found: set[str]) -> float:
    """Return the share of the landmarks that were found. A short one could be anywhere."""
    weights = {m.text: min(len(m.text), _TELLING) for m in wrapper.landmarks}
    return sum(weights[text] for text in found) / sum(weights.values()) if weights else 1.0
