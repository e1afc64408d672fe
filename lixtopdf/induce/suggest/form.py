"""Picks the values that a document has once: those under labels, and those that others lack."""

from collections.abc import Sequence
from itertools import islice

from lixtopdf.concepts.ontology import builtin
from lixtopdf.induce.propose.listing import Cell, Listing, listing_of_labelled
from lixtopdf.induce.propose.rates import rate_of
from lixtopdf.induce.propose.survey import survey
from lixtopdf.induce.propose.tables import tables_of
from lixtopdf.induce.propose.wording import labelled
from lixtopdf.induce.suggest.family import Excerpt
from lixtopdf.induce.suggest.parts import in_parts
from lixtopdf.layout.document import Document

MOST_UNLABELLED = 4
"""Texts of a form that have no label, but differ in every document. The first matter most."""
MOST_LABELLED = 12
"""Fields of the document that go with a list. More would bury its columns."""


def form_of(
    document: Document, sample: Excerpt, listing: Listing | None, witnesses: Sequence[Excerpt]
) -> Listing | None:
    """Return the first page's values that occur once, under labels that the family shares."""
    page = next((page for page in sample.pages if page.words), sample.pages[0])
    rows = listing.rows if listing else []
    listed = {word for row in rows for cell in row.values() for word in cell.words}
    listed |= {w for t in tables_of(page) if not listed.isdisjoint(t.words) for w in t.words}
    pairs = [
        (label, item)
        for label, item in labelled(page)
        if listed.isdisjoint(item.words)
        and "page" not in builtin().labels_of(label.text)
        and 2 * sum(label.text in other.texts for other in witnesses) >= len(witnesses)
        and not (listing and witnesses and all(item.text in other.texts for other in witnesses))
        and not rate_of(document, page, item)
    ]
    if not pairs:
        return None
    once = listing_of_labelled(page, pairs[: MOST_LABELLED if listing else None])
    if witnesses and not listing:
        used = {item for pair in labelled(page) for item in pair}
        loose = (i for i in survey(page).items if not (i in used or i.is_label))
        data = (i for i in loose if not any(i.text in other.texts for other in witnesses))
        for column, item in enumerate(islice(data, MOST_UNLABELLED), len(once.wordings)):
            once.wordings[column], once.rows[0][column] = "", Cell.of(page, item)
    return in_parts(once)
