"""Finds the lists whose records are a heading of one style, with the texts under it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise

from lixtopdf.induce.propose.listing import USUAL, Cell, Listing
from lixtopdf.induce.propose.rates import ENTRY_LINES
from lixtopdf.induce.propose.survey import STACK_PITCH
from lixtopdf.induce.propose.wrapping import PROSE
from lixtopdf.induce.suggest.rows import Row, rows_of
from lixtopdf.layout.page import Page
from lixtopdf.layout.text import Style

FEWEST_ENTRIES = 4
"""Fewer headings of one style are the sections of a text, and no list."""


def entries(pages: Sequence[Page]) -> Iterator[Listing]:
    rows = rows_of(pages)
    starts = [index for index, row in enumerate(rows) if _is_heading(row)]
    by_style: defaultdict[Style, list[dict[int, Cell]]] = defaultdict(list)
    for start, end in pairwise(starts):
        # An entry that runs on to the next page has the page's furniture among its lines.
        own = rows[start:end]
        if rows[end].page is own[0].page and all(len(row.items) <= 2 for row in own):
            by_style[own[0].items[0].style].append(_cells(own))
    for found in by_style.values():
        counts = Counter(column for entry in found for column in entry)
        usual = [n for n in range(ENTRY_LINES + 1) if counts[n] >= USUAL * len(found)]
        if len(usual) > 1 and len({entry[0].text for entry in found}) >= FEWEST_ENTRIES:
            wordings = dict.fromkeys(usual, "") | {0: "title"}
            yield Listing(wordings, found, repeats=True).only(usual)


def _is_heading(row: Row) -> bool:
    first, *others = row.items
    stands_out = first.style.bold or first.style.size > row.page.body_size
    return stands_out and not others and not first.is_label


def _cells(rows: Sequence[Row]) -> dict[int, Cell]:
    """Make a cell of each line, but one of all the lines of a paragraph."""
    cells = [Cell.of(rows[0].page, rows[0].items[-1])]
    for above, row in pairwise(rows):
        last, item = above.items[-1], row.items[-1]
        is_next = item.first.baseline - last.lines[-1].baseline <= STACK_PITCH * item.style.size
        if is_next and len(cells) > 1 and len(cells[-1].text) >= PROSE:
            cells[-1] = reduce(Cell.followed_by, row.items, cells[-1])
        else:
            cells.append(Cell.of(row.page, item))
    return dict(enumerate(cells))
