"""What the page says about a value: its label or heading, and how often its like recurs."""

import re
import unicodedata
from collections.abc import Container, Iterator, Sequence
from itertools import islice

from lixtopdf.concepts.ontology import builtin
from lixtopdf.induce.propose import (
    FIGURES,
    LABEL_WORDS,
    Item,
    aligned,
    column_wordings,
    family_of,
    stacked,
    survey,
    tables_of,
)
from lixtopdf.induce.propose_types import UNNAMED
from lixtopdf.layout.document import Document
from lixtopdf.layout.page import Page
from lixtopdf.layout.text import Word
from lixtopdf.spatial.box import Boxed
from lixtopdf.wrapper.validity import RESERVED

NAME_LENGTH = 28
"""Characters: about what a column of a spreadsheet shows."""
STACK_PITCH = 1.9
"""Font sizes between the baselines of a heading's lines, or of a label and the value under it."""
ALIKE = 0.7
"""The share of two rows' items that must stand in the same columns for them to be of one list."""
LONG_LIST = 5
"""Rows. Fewer pairs of text and figure are more often a summary than a list."""
ENTRY_LINES = 3
"""Rows after a record's first that can still be part of it."""
ENTRY_GAP = 4.0
"""Font sizes between the baselines of the parts of one entry, such as a title and its text."""
TELLING_SKELETON = 3
"""Figures and signs. Lines that share so many in one order were made from one template."""

_IDENTIFIER = re.compile(r"(?<!\d)(?!(?:19|20)\d\d(?!\d))\d{4}|\d[./]\d+[./]\d")
_ITEM_HEADINGS = frozenset({"description", "quantity", "unit-price", "item-number"})
_NAME_BY_KIND = {"number": "number", "calendar": "date", "clock": "time", "code": "code"}


def name_from(wording: str, kind: str, taken: Container[str]) -> str:
    """Turn a label into a name that is not taken. Without a label, the kind of value serves."""
    if (
        family_of(wording) in FIGURES
        or _IDENTIFIER.search(wording)
        or builtin().find("calendar", wording)
    ):
        wording = ""  # it is some record's data, which a wrapper must not keep
    text = unicodedata.normalize("NFKC", re.sub("[⁰¹²³⁴-⁹]", "", wording)).lower()
    text = text.replace("#", " no ").replace("%", " percent ")
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split()
    while len(words) > 1 and len("_".join(words)) > NAME_LENGTH:
        words.pop()
    name = base = "_".join(words)[:NAME_LENGTH] or _NAME_BY_KIND.get(kind, UNNAMED)
    count = 1
    while name in taken or name in RESERVED:
        count += 1
        name = f"{base}_{count}"
    return name


def is_wording(text: str) -> bool:
    """Tell whether a text has more letters than digits, as labels have and data often has not."""
    return sum(map(str.isalpha, text)) > sum(map(str.isdigit, text))


def wording_of(page: Page, item: Item) -> str:
    """Return the label or the column heading of a value, or nothing."""
    if label := label_of(page, item):
        return label.text
    if not is_listed(page, item) and any(label_of(page, other) in item.row for other in item.row):
        return ""  # it stands beside a form, and not in a table
    if heading := heading_of(page, item):
        return heading
    beside = _left_of(item)
    return beside.text if beside and _could_label(beside) and not is_listed(page, item) else ""


def label_of(page: Page, item: Item) -> Item | None:
    """Return the label that stands before or above a value, if it is plainly one."""
    if item.label or item.is_label:
        return item.label
    beside = _left_of(item)
    if beside and beside.is_label:
        return beside
    if is_listed(page, item) or (_is_known(item) and item is not item.row[-1]):
        return None
    if beside and _could_label(beside) and not (_is_known(item) and item.style == beside.style):
        stands_out = beside.style.bold and not item.style.bold
        if stands_out or _is_known(beside) or len(item.row) == 2 or _alternates(item):
            return beside
    above = _just_above(page, item)
    if above and _could_label(above) and not above.label and not _is_known(item):
        following = above.row[above.row.index(above) + 1 :]
        if following and following[0].label is above:
            return None
        is_lesser = above.style.size < item.style.size and item.kind != "text"
        if above.is_label or is_lesser or (_is_known(above) and above.style != item.style):
            return above
    return None


def heading_of(page: Page, item: Item) -> str:
    """Return the heading of the value's column, which may have several lines."""
    rows = survey(page).rows
    if wording := _table_heading(page, item):
        return wording
    if item.row not in rows or not (len(item.row) > 2 or is_listed(page, item)):
        return ""
    for row in reversed(rows[: rows.index(item.row)]):
        over = [other for other in row if stacked(other.first, item.first)]
        if not is_heading_row(row, item.row):
            if len(row) > 3 and all(h.kind not in FIGURES and h.style != item.style for h in row):
                break  # whatever stands above other headings is not this table's
            continue
        if _is_data(page, row):
            continue
        if not over:
            # A heading may be centred over a column whose values are short and set to one side.
            over = [h for h in row if not any(stacked(h.first, i.first) for i in item.row)]
            over = [h for h in over if min(item.row, key=lambda i: _gap(h, i)) is item]
        if over:
            heading = min(over, key=lambda h: (_gap(h, item), abs(h.first.x0 - item.first.x0)))
            return " ".join(reversed([_part_over(h, item) for h in _stack(page, heading)]))
        if len(row) > 2:
            break
    return ""


def is_heading_row(row: Sequence[Item], body: Sequence[Item]) -> bool:
    """Tell whether a row could head the columns of another."""
    if any(item.label for item in row) or 2 * len(row) < min(len(body), 8):
        return False
    over = [(h, i) for h in row for i in body if stacked(h.first, i.first)]
    if not over or any(h.kind == i.kind != "text" for h, i in over):
        return False
    return any(h.kind == "text" != i.kind for h, i in over) or all(
        h.style != i.style for h, i in over
    )


def alike(a: Sequence[Item], b: Sequence[Item]) -> bool:
    """Tell whether two rows have the same kinds of value in the same columns."""
    if min(len(a), len(b)) < ALIKE * max(len(a), len(b)):
        return False
    shared = sum(any(is_peer(x, y) for y in b) for x in a)
    return shared >= ALIKE * max(len(a), len(b))


def is_peer(a: Item, b: Item) -> bool:
    """Tell whether two items could be values of one column."""
    return (
        (aligned(a.first, b.first) or (a.style is b.style and _is_within(a.first, b.first)))
        and (a.kind == b.kind or "code" in (a.kind, b.kind))
        and a.is_label == b.is_label
        and abs(a.style.size - b.style.size) < 0.1 * a.style.size
    )


def follows_like(page: Page, item: Item, other_page: Page, other: Item) -> bool:
    """Tell whether two lines of one style are headings, or else come after the same style."""

    def before(page: Page, item: Item) -> object:
        rows = survey(page).rows
        return rows[rows.index(item.row) - 1][0].style if item.row in rows else None

    is_heading = item.style.size > page.body_size or item.style.bold
    return item.style == other.style and (
        is_heading or before(page, item) == before(other_page, other)
    )


def is_listed(page: Page, item: Item) -> bool:
    """Tell whether the value stands in a row of a list, and not among labelled values."""
    listed, row = survey(page).listed, item.row
    if row[0] not in listed:
        listed[row[0]] = _is_listed(page, row)
    return listed[row[0]]


def _is_listed(page: Page, row: list[Item]) -> bool:
    labels = [item.text for item in row if item.is_label]
    if len(row) < 2 or 2 * len(labels) >= len(row):
        return False
    same = (r for r in survey(page).rows if [i.text for i in r if i.is_label] == labels)
    others = len(list(islice((r for r in same if r is not row and alike(row, r)), LONG_LIST)))
    if len(row) == 2:
        is_pair = row[0].style.bold > row[1].style.bold or _is_known(row[0])
        if {item.kind for item in row} == {"text"}:
            return not is_pair and others + 1 >= LONG_LIST and bool(_table_heading(page, row[0]))
        return not is_pair and others + 1 >= LONG_LIST
    has_figures = sum(other.kind != "text" for other in row) >= 2
    is_form = 2 * sum(map(_is_known, row)) >= len(row)
    return not is_form and others >= (1 if has_figures else LONG_LIST - 2)


def rate_of(document: Document, page: Page, item: Item) -> float:
    """Return how many like the value there are on a page, or 0 if it occurs once."""
    if is_listed(page, item) or _is_only_item(page, item):
        return float(sum(alike(item.row, row) for row in survey(page).rows))
    last = document.page_count
    numbers = {page.number - 1, page.number, page.number + 1, (last + 1) // 2, last}
    pages = [document.page(number) for number in numbers if 1 <= number <= last]
    label = label_of(page, item)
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


def _rate_of_title(document: Document, page: Page, item: Item) -> float:
    """Plain text recurs everywhere, so it takes the rate of the title that it stands under."""
    above: Item | None = item
    for _ in range(ENTRY_LINES):
        above = above and _just_above(page, above, ENTRY_GAP)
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
    if len(item.row) < 3 or label_of(page, item) not in (None, _just_above(page, item)):
        return False
    labels = {name for i in item.row for name in builtin().labels_of(heading_of(page, i))}
    return not labels.isdisjoint(_ITEM_HEADINGS)


def _is_data(page: Page, row: list[Item]) -> bool:
    """Tell whether other rows are set just like this one, but say something else."""
    styles = [item.style for item in row]
    twins = (r for r in survey(page).rows if [i.style for i in r] == styles and alike(r, row))
    return len({tuple(item.text for item in twin) for twin in twins}) > 3


def _table_heading(page: Page, item: Item) -> str:
    words = item.words
    for table in tables_of(page):
        for cell in table.cells:
            if cell.row >= table.heading_rows > 0 and list(cell.words) == words:
                return column_wordings(table)[cell.column]
    return ""


def _alternates(item: Item) -> bool:
    """Tell whether the row goes label, value, label, value in two styles, and this is a value."""
    labels, values = ({other.style for other in item.row[start::2]} for start in (0, 1))
    return item.row.index(item) % 2 == 1 and len(labels) == 1 and labels.isdisjoint(values)


def _skeleton(text: str) -> str:
    """Reduce a text to its figures and punctuation, which the entries of a list have in common."""
    return re.sub(r"\d(?:[\d.,]*\d)?", "9", re.sub(r"[^\W\d]+(?:[- ][^\W\d]+)*|\s", "", text))


def _left_of(item: Item) -> Item | None:
    place = item.row.index(item)
    return item.row[place - 1] if place else None


def _just_above(page: Page, item: Item, pitch: float = STACK_PITCH) -> Item | None:
    reach = pitch * item.style.size
    above = (
        other
        for other in survey(page).items
        if item.style.size / 2 < item.first.baseline - other.lines[-1].baseline <= reach
        and stacked(other.first, item.first)
    )
    return max(above, key=lambda other: other.lines[-1].baseline, default=None)


def _stack(page: Page, heading: Item) -> Iterator[Item]:
    """Yield a heading's lines from the bottom up."""
    line: Item | None = heading
    while line and line.style == heading.style and not line.label:
        yield line
        top, line = line.first, _just_above(page, line)
        if line and any(line.first.baseline < r.y0 < top.baseline for r in page.horizontals):
            break


def _part_over(heading: Item, item: Item) -> str:
    """Return the heading, or its words over the value where it runs on over other columns."""
    rivals = [i for i in item.row if i is not item and stacked(heading.first, i.first)]
    if not rivals:
        return heading.text

    def nearest(word: Word) -> Item:
        return min([item, *rivals], key=lambda i: max(i.first.x0 - word.x1, word.x0 - i.first.x1))

    return " ".join(word.text for word in heading.words if nearest(word) is item) or heading.text


def _is_within(a: Boxed, b: Boxed) -> bool:
    """Tell whether each text lies across the other's middle."""
    return 2 * a.x0 < b.x0 + b.x1 < 2 * a.x1 and 2 * b.x0 < a.x0 + a.x1 < 2 * b.x1


def _gap(a: Item, b: Item) -> float:
    return max(0.0, a.first.x0 - b.first.x1, b.first.x0 - a.first.x1)


def _could_label(item: Item) -> bool:
    return is_wording(item.text) and len(item.words) <= LABEL_WORDS and not item.label


def _is_known(item: Item) -> bool:
    return item.is_label or (item.kind == "text" and bool(builtin().labels_of(item.text)))
