"""Finds the lists of rows that look alike, with the further lines of each record."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from statistics import median
from typing import NamedTuple

from lixtopdf.induce.propose.headings import heading_of, is_heading_row
from lixtopdf.induce.propose.items import Item, aligned, lies_in
from lixtopdf.induce.propose.likeness import ALIKE, alike, is_listed, is_peer
from lixtopdf.induce.propose.listing import USUAL, Cell, Listing, is_total, one_lane
from lixtopdf.induce.propose.rates import ENTRY_LINES
from lixtopdf.induce.propose.survey import ROW_SLACK, survey
from lixtopdf.induce.propose.tables import tables_of
from lixtopdf.induce.sample import stacked
from lixtopdf.layout.page import Page

RARE = 0.04
"""A column that fewer of the rows have is stray text."""


class Row(NamedTuple):
    page: Page
    items: list[Item]
    place: int
    """Among the rows of its page."""


def rows_of(pages: Sequence[Page]) -> list[Row]:
    return [Row(page, row, n) for page in pages for n, row in enumerate(survey(page).rows)]


def like_rows(pages: Sequence[Page]) -> Iterator[Listing]:
    """Yield the lists of rows that look alike, wherever they stand and whatever lies between."""
    families: list[list[Row]] = []
    rows = [row for row in rows_of(pages) if not _crosses_tables(row)]
    for row in rows:
        if len(row.items) > 1 and 2 * sum(item.is_label for item in row.items) < len(row.items):
            kin = (f for f in families if any(alike(f[end].items, row.items) for end in (0, -1)))
            if family := next(kin, None):
                family.append(row)
            else:
                families.append([row])
    for family in families:
        typical = Counter(len(row.items) for row in family).most_common(1)[0][0]
        model = next(row.items for row in family if len(row.items) == typical)
        body = [row for row in family if not is_heading_row(row.items, model)]
        is_heading = len({tuple(item.text for item in row.items) for row in body}) == 1
        if not is_heading and any(is_listed(row.page, row.items[0]) for row in body):
            body = _with_sparse_rows(body, model, rows)
            listing = _with_further_lines(_in_columns(body), body)
            kept = [
                row for row in listing.rows if row and not is_total(c.text for c in row.values())
            ]
            yield one_lane(Listing(listing.wordings, kept, repeats=True))


def _crosses_tables(row: Row) -> bool:
    """Tables that stand side by side share their lines, but not their records."""
    tables = (table.box for table in tables_of(row.page) if table.heading_rows)
    return sum(any(lies_in(box, i.words) for i in row.items) for box in tables) > 1


def _with_sparse_rows(body: list[Row], model: list[Item], rows: Sequence[Row]) -> list[Row]:
    """Add the rows next to the list that start as its rows do, but leave columns empty."""
    own = {row.items[0] for row in body}

    def fits(items: list[Item]) -> bool:
        peers = sum(any(is_peer(item, other) for other in model) for item in items)
        starts = is_peer(items[0], model[0]) and items[0].style == model[0].style
        return starts and peers >= max(2, ALIKE * len(items)) and not is_heading_row(items, model)

    for order in (rows, rows[::-1]):
        for before, row in pairwise(order):
            if before.items[0] in own and fits(row.items):
                own.add(row.items[0])
    return [row for row in rows if row.items[0] in own]


def _in_columns(rows: Sequence[Row]) -> Listing:
    """Sort items into columns. The commonest rows come first, and show where the columns are."""
    lengths = Counter(len(row.items) for row in rows)
    columns: list[tuple[Page, Item, Item]] = []  # the first item, and the widest
    placed: list[dict[int, Cell]] = [{} for _ in rows]
    for index in sorted(range(len(rows)), key=lambda n: -lengths[len(rows[n].items)]):
        page, cells = rows[index].page, placed[index]
        for item in (item for item in rows[index].items if not item.is_label):
            under = [
                n for n, (*_, widest) in enumerate(columns) if stacked(widest.first, item.first)
            ]
            lined = [
                n for n, (_, first, _) in enumerate(columns) if aligned(first.first, item.first)
            ]
            if (column := next((n for n in (*lined, *under) if n not in cells), None)) is not None:
                cells[column] = Cell.of(page, item)
                if len(under) == 1 and len(item.first.text) > len(columns[column][2].first.text):
                    columns[column] = (*columns[column][:2], item)
            elif under:
                cells[under[0]] = cells[under[0]].followed_by(item)
            else:
                cells[len(columns)] = Cell.of(page, item)
                columns.append((page, item, item))
    counts = Counter(column for cells in placed for column in cells)
    kept = [n for n in range(len(columns)) if counts[n] >= RARE * len(rows)]
    kept.sort(key=lambda n: columns[n][1].first.x0)
    return Listing(
        {place: heading_of(*columns[n][:2]) for place, n in enumerate(kept)},
        [{place: cells[n] for place, n in enumerate(kept) if n in cells} for cells in placed],
        repeats=True,
    )


def _with_further_lines(listing: Listing, rows: Sequence[Row]) -> Listing:
    """Add the columns of the lines that follow the first line of nearly every record."""
    heading = ""
    for lines in islice(_further_lines(rows), ENTRY_LINES):
        more, start = _in_columns(list(lines.values())), max(listing.wordings, default=0) + 1
        if heading and list(more.wordings.values()) == [heading]:
            # Lone texts under one heading are the lines of one cell.
            for n, line in lines.items():
                if cell := listing.rows[n].get(start - 1):
                    listing.rows[n][start - 1] = cell.followed_by(line.items[0])
        elif _is_regular_data(more):
            heading = more.wordings[0] if len(more.wordings) == 1 else ""
            listing.wordings.update({start + c: wording for c, wording in more.wordings.items()})
            for n, cells in zip(lines, more.rows, strict=True):
                listing.rows[n].update({start + c: cell for c, cell in cells.items()})
        else:
            break
    return listing


def _further_lines(rows: Sequence[Row]) -> Iterator[dict[int, Row]]:
    """Yield each record's next line, while nearly all have one at the same distance."""
    firsts = {(row.page, row.place) for row in rows}
    size, parting = rows[0].items[0].style.size, median(map(_gap_above, rows))
    lines = dict(enumerate(rows))
    while following := {
        n: Row(row.page, survey(row.page).rows[row.place + 1], row.place + 1)
        for n, row in lines.items()
        if row.place + 1 < len(survey(row.page).rows) and (row.page, row.place + 1) not in firsts
    }:
        drops = {n: _drop(rows[n], row) for n, row in following.items()}
        usual = median(drops.values())
        lines = {n: row for n, row in following.items() if abs(drops[n] - usual) <= size}
        is_apart = median(map(_gap_above, following.values())) > parting + ROW_SLACK * size
        if is_apart or len(lines) < max(2, USUAL * len(rows)):
            return
        yield lines


def _is_regular_data(line: Listing) -> bool:
    """Tell whether a further line keeps to its columns, and holds no headings."""
    columns = [[row[c].text for row in line.rows if c in row] for c in line.wordings]
    full = [texts for texts in columns if 2 * len(texts) > len(line.rows)]
    constant = sum(len(set(texts)) == 1 for texts in full)
    return sum(map(len, full)) >= USUAL * sum(map(len, columns)) and 2 * constant < len(full)


def _drop(upper: Row, lower: Row) -> float:
    return lower.items[0].first.baseline - upper.items[0].first.baseline


def _gap_above(row: Row) -> float:
    before = survey(row.page).rows[row.place - 1]
    return abs(row.items[0].first.baseline - max(item.lines[-1].baseline for item in before))
