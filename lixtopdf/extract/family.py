"""Whether a document is of a wrapper's family, and at what scale it is printed."""

import weakref
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from math import sqrt
from statistics import median
from unicodedata import east_asian_width

from lixtopdf.extract.scanner import Reading
from lixtopdf.extract.sheets import MISJUDGED, Book, Sheet
from lixtopdf.extract.texts import core, squeezed
from lixtopdf.layout.document import Document
from lixtopdf.wrapper.conditions import HasStyle, HasText, Spatial
from lixtopdf.wrapper.model import Landmark, Locator, Part, Pattern, Wrapper
from lixtopdf.wrapper.validity import ontology_of, rules_in

FAMILY = 0.4
"""A document with a smaller share of the landmarks is of another family."""
# In pages: how many are looked at before the replay, for the scale and for reworded labels.
_SURVEYED = 5
# As a ratio: a scale this near to 1 is 1.
_SAME_SCALE = 0.01
# In characters: a landmark so short could be anywhere, and one so long says all that it can.
SHORT, _TELLING = 5, 12
# Words beside a key that weigh less than this may be data, which the sample chanced to repeat.
_WEIGHTY = 0.2
# A label of more weight than this is a value's own.
_OWN_LABEL = 2.0
# As a ratio: font sizes this near are the same, once the scale is allowed for.
_SAME_SIZE = 0.025
# In landmarks: the median of so many sizes is not misled by one.
_ENOUGH_SIZES = 3


@dataclass(frozen=True, slots=True)
class _Mentions:
    """What a wrapper's rules name."""

    labels: frozenset[str]
    own_labels: frozenset[str]
    leading: frozenset[str]
    """The labels with a colon that lead to a value or mark a record."""
    sizes: frozenset[float]
    fonts: frozenset[str]


_known: dict[int, _Mentions] = {}
"""By the id of a pattern, for as long as that lives. Even hashing one walks all its rules."""


def _mentions(pattern: Pattern) -> _Mentions:
    """Walking the rules takes as long as reading a page, so it is done once for all files."""
    if id(pattern) not in _known:
        _known[id(pattern)] = _walked(pattern)
        weakref.finalize(pattern, _known.pop, id(pattern))
    return _known[id(pattern)]


def _walked(pattern: Pattern) -> _Mentions:
    rules = list(rules_in(pattern))
    styles = [rule for rule in rules if isinstance(rule, HasStyle)]
    return _Mentions(
        frozenset(core(r.label) for r in rules if isinstance(r, Spatial) and r.label),
        frozenset(squeezed(core(label)) for rule in rules for label in _labels_beside(rule)),
        frozenset(label for rule in rules for label in _leading(rule) if label.endswith(":")),
        frozenset(style.size for style in styles if style.size),
        frozenset(style.font for style in styles if style.font),
    )


def _leading(rule: object) -> list[str]:
    if isinstance(rule, HasText) and not rule.negate:
        return [rule.has]
    if isinstance(rule, Part):
        return [rule.after]
    return [rule.label] if isinstance(rule, Spatial) and rule.weight > _OWN_LABEL else []


def _labels_beside(rule: object) -> list[str]:
    if isinstance(rule, HasText) and rule.of in ("above", "below") and not rule.negate:
        return [rule.has] if ":" in rule.has or rule.weight >= _WEIGHTY else []
    if not isinstance(rule, Locator):
        return []
    total = sum(condition.weight for condition in rule.conditions)
    return [
        condition.label
        for condition in rule.conditions
        if isinstance(condition, Spatial) and condition.label
        if ":" in condition.label or 3 * condition.weight >= total
    ]


def open_book(wrapper: Wrapper, document: Document, kept: int = 6) -> Book:
    """Return the document, calibrated by its first pages."""
    book = Book(document, ontology_of(wrapper.concepts), kept)
    book.size = wrapper.size or book.size
    mentions = _mentions(wrapper.pattern)
    book.labels, missing = set(mentions.own_labels), set(mentions.labels)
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
    if book.sheet(number).page.scanned:
        # Paper is seldom enlarged, and OCR may be this far out on a size or two.
        if 0 < len(ratios) < _ENOUGH_SIZES and min(MISJUDGED) <= book.scale <= max(MISJUDGED):
            book.scale = 1.0
    elif abs(book.scale - 1) >= _SAME_SCALE:
        # An edition may set its headings larger and leave the records as they were.
        book.scale = _likeliest((book.scale, 1.0), mentions.sizes, book)
    if abs(book.scale - 1) < _SAME_SCALE or not book.scale > 0:
        book.scale = 1.0
    book.reworded = missing
    return book


def _likeliest(scales: tuple[float, ...], wanted: frozenset[float], book: Book) -> float:
    """Return the scale at which the first pages have the most text in the wanted font sizes."""
    sheets = map(book.sheet, book.numbers[:_SURVEYED])
    there = Counter([phrase.style.size for sheet in sheets for phrase in sheet.phrases])

    def count(size: float) -> int:
        return sum(n for seen, n in there.items() if abs(seen / size - 1) < _SAME_SIZE)

    # The whole page may be scaled as well. Then all the wanted sizes follow the body's.
    body = there.most_common(1)[0][0] / book.size if there else 1.0
    if len(wanted) > 1 and all(count(size * body) for size in wanted):
        scales += (body,)
    return max(scales, key=lambda scale: sum(sqrt(count(size * scale)) for size in wanted))


def _surprise(ratios: dict[Landmark, float]) -> Callable[[float], float]:
    expected = median(ratios.values()) if ratios else 1.0
    return lambda ratio: abs(ratio - expected)


def _sizes(sheet: Sheet, landmark: Landmark) -> list[float]:
    hits = sheet.find(landmark.text)
    whole = [hit for hit in hits if hit.leads and not hit.goes_on]
    return [hit.phrase.words[0].style.size for hit in whole or hits]


def leading_labels(pattern: Pattern) -> frozenset[str]:
    return _mentions(pattern).leading


def own_labels(pattern: Pattern) -> set[str]:
    """Return the labels that stand beside values, and so cannot be values themselves."""
    return set(_mentions(pattern).own_labels)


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
        len(landmark) > SHORT or ":" in landmark or (h.leads and not h.goes_on) for h in hits
    )


def is_vague(wrapper: Wrapper) -> bool:
    """Whether a wrapper knows too little of its template to tell its family by that alone."""
    return sum(_weight(m.text) for m in wrapper.landmarks) < 2 * _TELLING


@lru_cache(maxsize=1024)
def _weight(landmark: str) -> int:
    """Return how much a landmark tells. An ideograph says as much as two letters."""
    return min(len(landmark) + sum(east_asian_width(c) == "W" for c in landmark), _TELLING)


def fonts_of(wrapper: Wrapper) -> set[str]:
    return set(_mentions(wrapper.pattern).fonts)


def share(wrapper: Wrapper, found: set[str]) -> float:
    """Return the share of the landmarks that were found. A short one could be anywhere."""
    weights = {m.text: _weight(m.text) for m in wrapper.landmarks}
    return sum(weights[text] for text in found) / sum(weights.values()) if weights else 1.0
