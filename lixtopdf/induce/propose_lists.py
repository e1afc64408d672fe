"""Finds the lists in a run of pages: tables, like rows, cards of labelled values, and entries."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lixtopdf.induce.propose import Item, aligned, family_of, stacked, survey, tables_of
from lixtopdf.induce.propose_evidence import (
    ENTRY_LINES,
    alike,
    heading_of,
    is_heading_row,
    is_listed,
)
from lixtopdf.induce.propose_groups import Cell, Listing, is_total, labelled, listing_of, one_lane
from lixtopdf.layout.page import Page
from lixtopdf.layout.text import Style, Word, cut, text_of

RARE = 0.04
"""A column that fewer of the rows have is stray text."""
USUAL = 0.8
"""What this share of the records have belongs to the template of a record."""
FEWEST_ENTRIES = 4
"""Fewer headings of one style are the sections of a text, and no list."""

_DASH = re.compile("[-–—:]")


class Row(NamedTuple):
    page: Page
    items: list[Item]
    place: int
    """Among the rows of its page."""


def lists_in(pages: Sequence[Page]) -> Iterator[Listing]:
    for finder in (_tables, _like_rows, _cards, _entries):
        yield from (listing for listing in finder(pages) if listing.rows)


def in_parts(listing: Listing) -> Listing:
    """Split each column that always holds two things: a code and a name, or a count and a unit."""
    wordings: dict[int, str] = {}
    rows: list[dict[int, Cell]] = [{} for _ in listing.rows]
    for column, wording in listing.wordings.items():
        cells = {n: row[column] for n, row in enumerate(listing.rows) if column in row}
        cells = _without_wording(cells)
        parts = {n: halves for n, cell in cells.items() if (halves := _halves(cell))}
        # A unit that never changes says nothing, and stays with its figure.
        is_measure = all(len(cells[n].words) == 2 for n in parts)
        has_one_unit = is_measure and len({unit.text for _, unit in parts.values()}) == 1
        if has_one_unit or len(parts) < USUAL * len(cells):
            parts = {}
        wordings |= {2 * column: wording} | ({2 * column + 1: wording} if parts else {})
        for n, cell in cells.items():
            rows[n] |= dict(enumerate(parts.get(n, (cell,)), 2 * column))
    return Listing(wordings, rows, listing.repeats)


def _without_wording(cells: dict[int, Cell]) -> dict[int, Cell]:
    """Leave out the words that stand around the figure in every cell, and its brackets."""

    def is_figure(word: Word) -> bool:
        return any(map(str.isdigit, word.text))

    frames = Counter(
        tuple("" if is_figure(word) else word.text for word in cell.words)
        for cell in cells.values()
    )
    frame, count = frames.most_common(1)[0] if frames else ((), 0)
    if count < max(FEWEST_ENTRIES, USUAL * len(cells)) or frame.count("") != 1 or len(frame) < 3:
        return cells
    bare = {}
    for n, cell in cells.items():
        if word := next(filter(is_figure, cell.words), None):
            word = cut(word, 1, -1) if word.text[0] + word.text[-1] == "()" else word
            bare[n] = Cell(cell.page, [word], word.text)
    return bare


def _halves(cell: Cell) -> tuple[Cell, Cell] | None:
    words = cell.words
    if family_of(cell.text) != "text":
        return None
    dash = next((n for n, word in enumerate(words[1:3], 1) if _DASH.fullmatch(word.text)), 0)
    if dash and words[dash + 1 :] and any(map(str.isdigit, words[dash - 1].text)):
        halves = words[:dash], words[dash + 1 :]
    elif len(words) == 2 and family_of(words[0].text) == "number" and words[1].text[0].isalpha():
        halves = words[:1], words[1:]
    else:
        return None
    first, second = (Cell(cell.page, half, text_of(half)) for half in halves)
    return first, second


def _rows(pages: Sequence[Page]) -> list[Row]:
    return [Row(page, row, n) for page in pages for n, row in enumerate(survey(page).rows)]


def _cell(page: Page, item: Item) -> Cell:
    return Cell(page, item.words, item.text)


def _tables(pages: Sequence[Page]) -> Iterator[Listing]:
    """Yield the tables, with those under the same headings as one."""
    joined: dict[object, Listing] = {}
    for page in pages:
        for table in tables_of(page):
            if (listing := listing_of(page, table)) and listing.repeats:
                key = tuple(listing.wordings.items()) if table.heading_rows else id(table)
                if joined.setdefault(key, listing) is not listing:
                    joined[key].rows.extend(listing.rows)
    yield from joined.values()


def _like_rows(pages: Sequence[Page]) -> Iterator[Listing]:
    """Yield the lists of rows that look alike, wherever they stand and whatever lies between."""
    families: list[list[Row]] = []
    for row in _rows(pages):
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
            listing = _with_further_lines(_in_columns(body), body)
            rows = [row for row in listing.rows if row and not is_total(row)]
            yield one_lane(Listing(listing.wordings, rows, repeats=True))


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
                cells[column] = _cell(page, item)
                if len(under) == 1 and len(item.first.text) > len(columns[column][2].first.text):
                    columns[column] = (*columns[column][:2], item)
            elif under:
                before = cells[under[0]]
                cells[under[0]] = Cell(
                    page, [*before.words, *item.words], f"{before.text} {item.text}"
                )
            else:
                cells[len(columns)] = _cell(page, item)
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
    firsts = {(row.page, row.place) for row in rows}
    owners = dict(enumerate(rows))
    for _ in range(ENTRY_LINES):
        following = {
            n: Row(row.page, survey(row.page).rows[row.place + 1], row.place + 1)
            for n, row in owners.items()
            if row.place + 1 < len(survey(row.page).rows)
            and (row.page, row.place + 1) not in firsts
        }
        if len(following) < max(2, USUAL * len(rows)):
            break
        model = list(following.values())[len(following) // 2].items
        owners = {n: row for n, row in following.items() if alike(row.items, model)}
        texts = {tuple(item.text for item in row.items) for row in owners.values()}
        if len(owners) < USUAL * len(rows) or len(texts) == 1:
            break
        more, start = _in_columns(list(owners.values())), max(listing.wordings, default=0) + 1
        listing.wordings.update({start + c: wording for c, wording in more.wordings.items()})
        for n, cells in zip(owners, more.rows, strict=True):
            listing.rows[n].update({start + c: cell for c, cell in cells.items()})
    return listing


def _cards(pages: Sequence[Page]) -> Iterator[Listing]:
    """Yield the records that are made of labelled values, where the same labels come again."""
    pairs = [(page, label.text, item) for page in pages for label, item in labelled(page)]
    texts: defaultdict[str, list[str]] = defaultdict(list)
    for _, label, item in pairs:
        texts[label].append(item.text)
    varying = Counter(len(own) for own in texts.values() if len(set(own)) > 1)
    if not varying or varying[count := max(varying, key=lambda n: n * varying[n])] < 3:
        return
    labels = [label for label, own in texts.items() if count / 2 < len(own) <= count]
    rows: list[dict[int, Cell]] = []
    for page, label, item in (pair for pair in pairs if pair[1] in labels):
        if not rows or labels.index(label) in rows[-1]:
            rows.append({})
        rows[-1][labels.index(label)] = _cell(page, item)
    yield Listing(dict(enumerate(labels)), rows, repeats=True)


def _entries(pages: Sequence[Page]) -> Iterator[Listing]:
    """Yield the lists of headings of one style, each with the texts under it."""
    rows = _rows(pages)
    starts: defaultdict[Style, list[int]] = defaultdict(list)
    for index, (page, items, _) in enumerate(rows):
        style = items[0].style
        if (
            len(items) == 1
            and not items[0].is_label
            and (style.bold or style.size > page.body_size)
        ):
            starts[style].append(index)
    ends = sorted(index for own in starts.values() for index in own)
    for own in starts.values():
        if len({rows[index].items[0].text for index in own}) < FEWEST_ENTRIES:
            continue
        entries = []
        for index in own:
            end = next((end for end in ends if end > index), len(rows))
            lines = [r for r in rows[index:end][: ENTRY_LINES + 1] if r.page is rows[index].page]
            if all(len(row.items) <= 2 for row in lines):
                entries.append({n: _cell(r.page, r.items[-1]) for n, r in enumerate(lines)})
        usual = [
            n for n in range(ENTRY_LINES + 1) if sum(n in e for e in entries) >= USUAL * len(own)
        ]
        if len(usual) > 1:
            yield Listing({n: "" if n else "title" for n in usual}, entries, repeats=True).only(
                usual
            )
