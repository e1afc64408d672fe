"""Tells how often the like of a value recurs, which decides the pattern that it goes in."""

import re
from collections.abc import Iterator

from lixtopdf.concepts.ontology import builtin
from lixtopdf.induce.propose.headings import heading_of
from lixtopdf.induce.propose.items import Item
from lixtopdf.induce.propose.likeness import LONG_LIST, alike, is_listed, is_peer
from lixtopdf.induce.propose.listing import listing_of
from lixtopdf.induce.propose.survey import just_above, survey
from lixtopdf.induce.propose.tables import table_with
from lixtopdf.induce.propose.wording import label_of, label_of_block
from lixtopdf.layout.document import Document
from lixtopdf.layout.page import Page

ENTRY_LINES = 3
"""Rows after a record's first that can still be part of it."""
ENTRY_GAP = 4.0
"""Font sizes between the baselines of the parts of one entry, such as a title and its text."""
ENTRY_PITCH = 3.0
"""Font sizes from a row of a list to the further lines of its record."""
FEWEST_RECORDS = 3
"""Rows that must have the same further line, for it to be part of the list."""
TELLING_SKELETON = 3
"""Figures and signs. Lines that share so many in one order were made from one template."""
_ITEM_HEADINGS = frozenset({"description", "quantity", "unit-price", "item-number"})


def rate_of(document: Document, page: Page, item: Item) -> float:
    """Return how many like the value there are on a page, or 0 if it occurs once."""
    if is_listed(page, item) or _is_only_item(page, item):
        return float(sum(alike(item.row, row) for row in survey(page).rows))
    label = label_of(page, item)
    if not label and (rate := _rate_of_record(page, item)):
        return rate
    last = document.page_count
    numbers = {page.number - 1, page.number, page.number + 1, (last + 1) // 2, last}
    pages = [document.page(number) for number in numbers if 1 <= number <= last]
    found = [list(_like(p, item, label)) for p in pages]
    count, texts = sum(map(len, found)), {other.text for group in found for other in group}
    varies = len({frozenset(other.text for other in group) for group in found if group}) > 1
    # Text of one style recurs by chance, but hardly in the same place or under the same label.
    in_place = all(abs(o.first.y0 - item.first.y0) < item.style.size for g in found for o in g)
    stands_out = item.kind != "text" or item.style.bold or item.style.size != page.body_size
    if len(skeleton := _skeleton(item.text)) >= TELLING_SKELETON:
        stands_out |= sum(_skeleton(text) == skeleton for text in texts) >= LONG_LIST
    is_spread = sum(map(bool, found)) > 1
    is_common = len(texts) >= (3 if is_spread else LONG_LIST - bool(label))
    if (is_common and (label or stands_out)) or (varies and (label or in_place)):
        return count / len(pages)
    return 0.0 if label or stands_out else _rate_of_title(document, page, item)


def occurs_once(document: Document, page: Page, item: Item) -> bool:
    """Tell whether a value plainly has no like: it has a label, and that leads to nothing else."""
    if label := label_of_block(page, item):
        return sum(other.text == label.text for other in survey(page).items) == 1
    return bool(label_of(page, item)) and not rate_of(document, page, item)


def _rate_of_record(page: Page, item: Item) -> float:
    """Return how many rows a list has, if the value is in a cell or on a further line of one."""
    rows, table = survey(page).rows, table_with(page, item)
    if table and table.heading_rows and (listing := listing_of(page, table)):
        is_cell = any(item.words[0] in c.words for row in listing.rows for c in row.values())
        if is_cell and len(listing.rows) >= FEWEST_RECORDS:
            return float(len(listing.rows))

    def drop_from_list(other: Item) -> int | None:
        """Return how far the value is under the nearest row of a list, in half font sizes."""
        near = (row for row in rows if abs(_drop(row[0], other)) <= ENTRY_PITCH * item.style.size)
        drops = (_drop(row[0], other) for row in near if is_listed(page, row[0]))
        return min((round(2 * drop / item.style.size) for drop in drops), key=abs, default=None)

    if (drop := drop_from_list(item)) is None:
        return 0.0
    peers = (o for o in survey(page).items if o.style == item.style and is_peer(item, o))
    count = sum(drop_from_list(other) == drop for other in peers)
    return float(count) if count >= FEWEST_RECORDS else 0.0


def _drop(upper: Item, lower: Item) -> float:
    return lower.first.baseline - upper.first.baseline


def _rate_of_title(document: Document, page: Page, item: Item) -> float:
    """Plain text recurs everywhere, so it takes the rate of the title that it stands under."""
    above: Item | None = item
    for _ in range(ENTRY_LINES):
        above = above and just_above(page, above, ENTRY_GAP)
        if above and (above.style.bold or above.style.size > item.style.size):
            return (
                0.0 if above.is_label or is_listed(page, above) else rate_of(document, page, above)
            )
    return 0.0


def _like(page: Page, item: Item, label: Item | None) -> Iterator[Item]:
    for other in survey(page).items:
        if other.style == item.style and is_peer(item, other):
            own = label_of(page, other)
            if (label and own and label.text == own.text) or (
                not (label or own or is_listed(page, other)) and len(other.row) == len(item.row)
            ):
                yield other


def _is_only_item(page: Page, item: Item) -> bool:
    """A table of goods may have one row here, and more in the next document."""
    if len(item.row) < 3 or label_of(page, item) not in (None, just_above(page, item)):
        return False
    labels = {name for i in item.row for name in builtin().labels_of(heading_of(page, i))}
    return not labels.isdisjoint(_ITEM_HEADINGS)


def _skeleton(text: str) -> str:
    """Reduce a text to its figures and punctuation, which the entries of a list have in common."""
    return re.sub(r"\d(?:[\d.,]*\d)?", "9", re.sub(r"[^\W\d]+(?:[- ][^\W\d]+)*|\s", "", text))
