"""Suggests the marks for a whole document, from which the learner makes a wrapper.

The records are taken to be the list that holds the most data, and the labelled values outside it
are the document's own. Other documents of the family show which text is the template's.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from lixtopdf.concepts.ontology import builtin
from lixtopdf.errors import DocumentError, ExampleError
from lixtopdf.extract.replay import scan
from lixtopdf.induce.learn import learn
from lixtopdf.induce.propose import survey, tables_of
from lixtopdf.induce.propose_evidence import is_listed, rate_of
from lixtopdf.induce.propose_groups import (
    Cell,
    Listing,
    labelled,
    listing_of_labelled,
    place_listing,
    shape_of,
)
from lixtopdf.induce.propose_lists import in_parts, lists_in
from lixtopdf.induce.propose_place import Scene
from lixtopdf.layout.document import Document
from lixtopdf.layout.page import Page
from lixtopdf.wrapper.examples import Examples

PAGES = 5
"""The pages that are looked at: enough to get past a cover and a summary."""
WITNESSES = 3
"""The other documents that are looked at."""
KINSHIP = 0.15
"""The share of its wording that another document must have in common to be of the family."""
CORRECTIONS = 3
"""Further rows that are tried as examples. Each costs one more learning."""
HOPELESS = 0.3
"""Below this agreement the list was misread, and more of its rows would not help."""
TOLERATED = 0.03
"""The share of a list's rows that may differ: the list is only a guess itself."""
LISTS_TRIED = 2
"""If no wrapper can be learnt for the richest list, the next is tried."""
MOST_UNLABELLED = 4
"""Texts of a form that have no label, but differ in every document. The first matter most."""
MOST_LABELLED = 12
"""Fields of the document that go with a list. More would bury its columns."""


@dataclass(frozen=True, slots=True)
class Trial:
    parts: Sequence[Listing]
    examples: Examples
    missed: list[dict[int, Cell]]
    """The rows of the list that the wrapper does not give back as they stand."""
    agreement: float
    """The F1 of the wrapper's records against the list's rows."""


def suggest(documents: Mapping[str, Document]) -> Examples:
    """Return examples in the first of the documents."""
    name, *others = documents
    pages = _first_pages(documents[name])
    witnesses = list(_kin(pages, [documents[other] for other in others[:WITNESSES]]))
    listings = sorted(lists_in(pages), key=lambda found: -_worth(found, witnesses))
    for listing in (*listings[:LISTS_TRIED], None):
        once = _labelled_values(documents[name], pages, listing, witnesses)
        for parts in _ever_simpler(once and in_parts(once), listing and in_parts(listing)):
            if trial := _tried(parts, documents):
                return _improved(trial, documents).examples
    raise ExampleError(f"{name} has no list and no labelled values to suggest: mark some")


def _tried(parts: Sequence[Listing], documents: Mapping[str, Document]) -> Trial | None:
    """Learn from the listings' models, and compare what that finds with the last listing."""
    name = next(iter(documents))
    examples, listing = Examples(), parts[-1]
    try:
        for part in parts:
            examples = place_listing(Scene(examples, documents, name), part).examples
        wrapper = learn(examples, documents)
    except ExampleError:
        return None
    numbers = sorted({cell.page.number for row in listing.rows for cell in row.values()})
    found = Counter(
        _content(value.text for value in draft.values.values())
        for draft in scan(wrapper, documents[name], numbers).drafts
        if draft.level == len(wrapper.patterns) - 1
    )
    rows = listing.records()
    missed = [row for row in rows if _content(c.text for c in row.values()) not in found]
    right = len(rows) - len(missed)
    return Trial(parts, examples, missed, 2 * right / (len(rows) + found.total()))


def _improved(trial: Trial, documents: Mapping[str, Document]) -> Trial:
    """Do as a user would: mark a row that came out wrong, and keep it if that helps."""
    *outer, listing = trial.parts
    tried: set[object] = set()
    for _ in range(CORRECTIONS if trial.agreement >= HOPELESS else 0):
        shapes = Counter(shape for shape in map(shape_of, trial.missed) if shape not in tried)
        if not shapes or len(trial.missed) < max(2, TOLERATED * len(listing.rows)):
            break
        tried.add(shape := shapes.most_common(1)[0][0])
        row = next(row for row in trial.missed if shape_of(row) == shape)
        taught = replace(listing, lessons=(*listing.lessons, row))
        if (other := _tried([*outer, taught], documents)) and other.agreement > trial.agreement:
            trial, listing, tried = other, taught, set()
    return trial


def _content(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted("".join(text.split()) for text in texts))


def _ever_simpler(once: Listing | None, listing: Listing | None) -> Iterator[list[Listing]]:
    """Yield what to mark, and then less of it, for when no rule fits all the marks."""
    if listing:
        one_row = replace(listing, rows=listing.models()[:1])
        for rows in (listing, one_row):
            yield from ([once, rows], [rows]) if once else ([rows],)
    elif once:
        yield [once]
        yield [once.only(list(once.wordings)[: (len(once.wordings) + 1) // 2])]


def _first_pages(document: Document) -> list[Page]:
    return [document.page(number) for number in document.numbers[:PAGES]]


def _texts(pages: Sequence[Page]) -> set[str]:
    return {item.text for page in pages for item in survey(page).items}


def _kin(pages: Sequence[Page], others: Sequence[Document]) -> Iterator[set[str]]:
    """Yield the texts of each other document that is of the family, and no mere copy."""
    own = _texts(pages)
    wording = {
        i.text for i in survey(pages[0]).items if i.kind == "text" and not is_listed(pages[0], i)
    }
    for other in others:
        with suppress(DocumentError):
            texts = _texts(_first_pages(other))
            if texts != own and len(wording & texts) >= KINSHIP * len(wording):
                yield texts


def _is_template(text: str, witnesses: Sequence[set[str]]) -> bool:
    return bool(witnesses) and all(text in texts for texts in witnesses)


def _worth(listing: Listing, witnesses: Sequence[set[str]]) -> float:
    """Count the cells, but hardly those of rows that every document prints the same."""
    return sum(
        len(row) * (0.1 if all(_is_template(c.text, witnesses) for c in row.values()) else 1)
        for row in listing.records()
    )


def _labelled_values(
    document: Document,
    pages: Sequence[Page],
    listing: Listing | None,
    witnesses: Sequence[set[str]],
) -> Listing | None:
    """Return the first page's values that occur once, under labels that the family shares."""
    page = next((page for page in pages if page.words), pages[0])
    rows = listing.rows if listing else []
    listed = {word for row in rows for cell in row.values() for word in cell.words}
    listed |= {w for t in tables_of(page) if not listed.isdisjoint(t.words) for w in t.words}
    pairs = [
        (label, item)
        for label, item in labelled(page)
        if listed.isdisjoint(item.words)
        and "page" not in builtin().labels_of(label.text)
        and 2 * sum(label.text in texts for texts in witnesses) >= len(witnesses)
        and not (listing and _is_template(item.text, witnesses))
        and not rate_of(document, page, item)
    ]
    if not pairs:
        return None
    once = listing_of_labelled(page, pairs[: MOST_LABELLED if listing else None])
    if witnesses and not listing:
        used = {item for pair in labelled(page) for item in pair}
        loose = (i for i in survey(page).items if not (i in used or i.is_label))
        data = (i for i in loose if not any(i.text in texts for texts in witnesses))
        for column, item in enumerate(islice(data, MOST_UNLABELLED), len(once.wordings)):
            once.wordings[column], once.rows[0][column] = "", Cell(page, item.words, item.text)
    return once
