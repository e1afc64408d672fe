"""Finds the label of a value, or else the heading that names it."""

from collections.abc import Iterator

from lixtopdf.induce.propose.headings import heading_of
from lixtopdf.induce.propose.items import LABEL_WORDS, Item, aligned
from lixtopdf.induce.propose.likeness import is_known, is_listed
from lixtopdf.induce.propose.survey import just_above, survey
from lixtopdf.induce.propose.wrapping import TITLE
from lixtopdf.layout.page import Page

CAPTION_WORDS = 3
"""More bold words than this over a text are its title."""


def is_wording(text: str) -> bool:
    """Tell whether a text has more letters than digits, as labels have and data often has not."""
    return sum(map(str.isalpha, text)) > sum(map(str.isdigit, text))


def wording_of(page: Page, item: Item) -> str:
    """Return the label or the column heading of a value, or nothing."""
    if label := label_of(page, item):
        return label.text
    if label := label_of_block(page, item):
        return label.text
    if not is_listed(page, item) and any(label_of(page, other) in item.row for other in item.row):
        return ""  # it stands beside a form, and not in a table
    if heading := heading_of(page, item):
        return heading
    beside = _left_of(item)
    return (
        beside.text if beside and _could_label(page, beside) and not is_listed(page, item) else ""
    )


def label_of(page: Page, item: Item) -> Item | None:
    """Return the label that stands before or above a value, if it is plainly one."""
    if item.label or item.is_label:
        return item.label
    beside = _left_of(item)
    if beside and beside.is_label:
        return beside
    if is_listed(page, item) or (is_known(item) and item is not item.row[-1]):
        return None
    if (
        beside
        and _could_label(page, beside)
        and not (is_known(item) and item.style == beside.style)
    ):
        stands_out = beside.style.bold and not item.style.bold
        if stands_out or is_known(beside) or len(item.row) == 2 or _alternates(item):
            return beside
    above = just_above(page, item)
    if above and _could_label(page, above) and not above.label and not is_known(item):
        following = above.row[above.row.index(above) + 1 :]
        if following and following[0].label is above:
            return None
        is_lesser = above.style.size < item.style.size and item.kind != "text"
        if (
            above.is_label
            or is_lesser
            or _is_caption(page, above, item)
            or (is_known(above) and above.style != item.style)
        ):
            return above
    return None


def label_of_block(page: Page, item: Item) -> Item | None:
    """Return the label of the lines that a value follows, such as those of an address."""
    above = just_above(page, item)
    if not above or above.style.size != item.style.size or not aligned(above.first, item.first):
        return None
    if item.is_label or is_known(item) or is_listed(page, item) or _left_of(above):
        return None
    return label_of(page, above) or label_of_block(page, above)


def _is_caption(page: Page, above: Item, item: Item) -> bool:
    """Tell whether a few bold words, no larger than a value, stand over it as in a form."""
    is_bolder = above.style.bold > item.style.bold and above.style.size <= item.style.size
    is_short = len(above.words) <= CAPTION_WORDS and not any(map(str.isdigit, above.text))
    return (
        is_bolder and is_short and aligned(above.first, item.first) and not is_listed(page, above)
    )


def _alternates(item: Item) -> bool:
    """Tell whether the row goes label, value, label, value in two styles, and this is a value."""
    labels, values = ({other.style for other in item.row[start::2]} for start in (0, 1))
    return item.row.index(item) % 2 == 1 and len(labels) == 1 and labels.isdisjoint(values)


def _left_of(item: Item) -> Item | None:
    place = item.row.index(item)
    return item.row[place - 1] if place else None


def _could_label(page: Page, item: Item) -> bool:
    is_title = item.style.size > TITLE * page.body_size and not is_known(item)
    return is_wording(item.text) and len(item.words) <= LABEL_WORDS and not (item.label or is_title)


def labelled(page: Page) -> Iterator[tuple[Item, Item]]:
    """Yield each label of the page with its value."""
    for item in survey(page).items:
        if not item.is_label and (label := label_of(page, item)):
            yield label, item
