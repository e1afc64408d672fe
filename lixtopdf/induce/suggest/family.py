"""The documents of a family: the pages that are looked at, and what they show to be template."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from lixtopdf.errors import DocumentError
from lixtopdf.extract.texts import squeezed
from lixtopdf.induce.propose.likeness import is_listed
from lixtopdf.induce.propose.listing import Listing
from lixtopdf.induce.propose.survey import survey
from lixtopdf.induce.suggest.rows import rows_of
from lixtopdf.induce.suggest.teaching import Key
from lixtopdf.layout.document import Document
from lixtopdf.layout.page import Page

FEWEST_PAGES, MOST_PAGES = 3, 12
"""Enough to get past a cover and a summary, and to meet the rarer kinds of row."""
WORDS = 2500
"""No further page of the sample is looked at after so many words."""
WITNESS_PAGES = 3
WITNESSES = 3
"""The other documents that are looked at."""
KINSHIP = 0.15
"""The share of its wording that another document must have in common to be of the family."""
TEMPLATE_WORTH = 0.1
"""What a cell counts for if every document prints its row the same, or no other has its column."""


@dataclass(frozen=True, slots=True)
class Excerpt:
    """The first pages of a document."""

    name: str
    pages: list[Page]
    texts: set[str]
    words: set[str]
    rows: set[str]

    @property
    def numbers(self) -> list[int]:
        return [page.number for page in self.pages]

    def key(self, listing: Listing) -> Key:
        return Key(self.name, self.numbers, listing)


def excerpt(name: str, document: Document, most: int = MOST_PAGES) -> Excerpt:
    pages: list[Page] = []
    for page in islice(document, most):
        pages.append(page)
        if len(pages) >= FEWEST_PAGES and sum(len(page.words) for page in pages) >= WORDS:
            break
    texts = {item.text for page in pages for item in survey(page).items}
    words = {word.text for page in pages for word in page.words}
    rows = {squeezed("".join(item.text for item in row.items)) for row in rows_of(pages)}
    return Excerpt(name, pages, texts, words, rows)


def witnesses_of(sample: Excerpt, documents: Mapping[str, Document]) -> Iterator[Excerpt]:
    """Yield the other documents that are of the sample's family, and no mere copies."""
    first = sample.pages[0]
    wording = {i.text for i in survey(first).items if i.kind == "text" and not is_listed(first, i)}
    for name in islice((name for name in documents if name != sample.name), WITNESSES):
        with suppress(DocumentError):
            other = excerpt(name, documents[name], WITNESS_PAGES)
            is_kin = len(wording & other.texts) >= KINSHIP * len(wording)
            if is_kin and not other.texts <= sample.texts:
                yield other


def worth_of(listing: Listing, witnesses: Sequence[Excerpt]) -> float:
    """Count the cells that hold data, in columns that the family has."""
    cells = 0.0
    for row in listing.records():
        text = squeezed("".join(cell.text for cell in row.values()))
        is_constant = witnesses and all(text in other.rows for other in witnesses)
        cells += len(row) * (TEMPLATE_WORTH if is_constant else 1)
    words = {word for wording in listing.wordings.values() for word in wording.split()}
    shared = max((len(words & other.words) for other in witnesses), default=len(words))
    return cells * (1 if 2 * shared >= len(words) else TEMPLATE_WORTH)
