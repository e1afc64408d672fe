"""Records as rows of cells, from a table or from labelled values."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Self

from lixtopdf.concepts.ontology import builtin
from lixtopdf.induce.propose.headings import heading_of
from lixtopdf.induce.propose.items import Item, family_of
from lixtopdf.induce.propose.likeness import is_listed
from lixtopdf.induce.propose.marks import marks_of
from lixtopdf.induce.propose.survey import survey
from lixtopdf.induce.propose.tables import column_wordings, spanning_columns
from lixtopdf.induce.propose.wording import label_of
from lixtopdf.layout.page import Page
from lixtopdf.layout.text import Word
from lixtopdf.understand.tables.model import Table
from lixtopdf.wrapper.examples import Mark

USUAL = 0.8
"""What this share of the records have belongs to the template of a record."""
NEARLY_ALL = 0.9
"""A column that this share of the rows have is what makes a row a record."""
LONG = 0.9
"""The quantile of the row that shows how long values get. The very longest is often misread."""
MOST_EXAMPLES = 4
"""Rows marked to show every column. A column that these leave out is nearly empty."""


@dataclass(frozen=True)
class Cell:
    page: Page
    words: Sequence[Word]
    text: str

    @classmethod
    def of(cls, page: Page, item: Item) -> Self:
        return cls(page, item.words, item.text)

    def followed_by(self, item: Item) -> "Cell":
        return Cell(self.page, [*self.words, *item.words], f"{self.text} {item.text}")

    @property
    def is_wrapped(self) -> bool:
        return self.words[-1].baseline - self.words[0].baseline > self.words[0].style.size / 2

    @cached_property
    def marks(self) -> tuple[Mark, ...]:
        return marks_of(self.page, self.words)


@dataclass(frozen=True, slots=True)
class Listing:
    """Records as rows of cells by column number. Labelled values make a listing of one row."""

    wordings: dict[int, str]
    rows: list[dict[int, Cell]]
    repeats: bool

    def only(self, columns: Sequence[int]) -> "Listing":
        return self.renumbered({column: column for column in columns})

    def renumbered(self, numbers: Mapping[int, int]) -> "Listing":
        """Return the columns that are given new numbers."""
        rows = ({new: row[old] for old, new in numbers.items() if old in row} for row in self.rows)
        wordings = {new: self.wordings[old] for old, new in numbers.items()}
        return Listing(wordings, list(filter(None, rows)), self.repeats)

    def usual(self) -> set[int]:
        """Return the columns that nearly every row has."""
        counts = Counter(column for row in self.rows for column in row)
        return {column for column, count in counts.items() if count >= NEARLY_ALL * len(self.rows)}

    def typical(self) -> list[dict[int, Cell]]:
        """Return the rows of the commonest shape."""
        shapes = [shape_of(row) for row in self.rows]
        counts = Counter(shapes)
        best = max(counts, key=lambda found: counts[found] * len(found))
        return [row for row, shape in zip(self.rows, shapes, strict=True) if shape == best]

    def records(self) -> list[dict[int, Cell]]:
        """Return the rows that are like the typical ones, and so no notes or second lines."""
        typical = shape_of(self.typical()[0])
        usual = self.usual()
        core = {part for part in typical if part[0] in usual}
        return [
            row
            for row, shape in zip(self.rows, map(shape_of, self.rows), strict=True)
            if 2 * len(shape & typical) > len(typical) or (len(core) > 1 and core <= shape)
        ]

    def models(self) -> list[dict[int, Cell]]:
        """Choose the rows to mark: a typical one, then those that show what it does not."""
        alike, kin, shapes = self.typical(), self.records(), Counter(map(shape_of, self.rows))
        chosen = alike[:1]
        while len(chosen) < MOST_EXAMPLES:
            shown = {column for row in chosen for column in row}
            best = max(kin, key=lambda row: (len(row.keys() - shown), shapes[shape_of(row)]))
            if best.keys() <= shown:
                break
            chosen.append(best)
        if len(chosen) < MOST_EXAMPLES and len(alike) > 1:
            by_length = sorted(alike[1:], key=lambda row: sum(len(c.text) for c in row.values()))
            chosen.append(by_length[int(LONG * len(by_length))])
        return chosen


def listing_of(page: Page, table: Table) -> Listing | None:
    """Return a table's rows without its headings and totals, unless it holds labelled values."""
    item_of = {item.words[0]: item for item in survey(page).items}
    rows = [
        row
        for row in _body(page, table, item_of)
        if len(row) > 1 and not is_total(c.text for c in row.values())
    ]
    items = [[item_of.get(cell.words[0]) for cell in row.values()] for row in rows]
    plain = [n for n, (first, *_) in enumerate(items) if not (first and first.is_label)]
    if 2 * len(plain) > len(rows):
        rows, items = [rows[n] for n in plain], [items[n] for n in plain]
    is_list = any(row[0] and is_listed(page, row[0]) for row in items)
    labelled = sum(any(i and label_of(page, i) in i.row for i in row) for row in items)
    if not rows or not (is_list or (table.heading_rows and 2 * labelled <= len(rows))):
        return None
    own, wordings = column_wordings(table), {}
    for column in sorted({column for row in rows for column in row}):
        item = item_of.get(next(row[column] for row in rows if column in row).words[0])
        wordings[column] = (heading_of(page, item) if item else "") or own[column]
    goods = any(builtin().labels_of(wording) for wording in wordings.values())
    return one_lane(Listing(wordings, rows, repeats=len(rows) > 1 or goods))


def _body(page: Page, table: Table, item_of: Mapping[Word, Item]) -> list[dict[int, Cell]]:
    rows: defaultdict[int, dict[int, Cell]] = defaultdict(dict)
    spanning = spanning_columns(table)
    taken: set[Word] = set()
    for cell in table.cells:
        is_body = cell.row >= table.heading_rows and cell.column not in spanning
        if is_body and cell.words and cell.words[0] not in taken:
            # Where the table makes a row of each line, a wrapped text is still one value.
            item = item_of.get(cell.words[0])
            source = item if item and item.first.words == list(cell.words) else cell
            whole = Cell(page, source.words, source.text)
            rows[cell.row][cell.column] = whole
            taken.update(whole.words)
    return list(rows.values())


def one_lane(listing: Listing) -> Listing:
    """Keep the first of several panels that stand side by side."""
    headings = [(column, text) for column, text in listing.wordings.items() if text]
    if period := _period([text for _, text in headings]):
        return listing.only([c for c in listing.wordings if c < headings[period][0]])
    # Without headings to go by, the kinds of figure recur across the row.
    row = listing.typical()[0] if listing.rows else {}
    kinds = [family_of(cell.text) for cell in row.values()]
    if (period := _period(kinds)) and "text" not in kinds and not len(kinds) % period:
        return listing.only([c for c in listing.wordings if c < sorted(row)[period]])
    return listing


def _period(things: Sequence[str]) -> int:
    """Return after how many the things repeat, unless they do not or are all the same."""
    periods = range(2, len(things) // 2 + 1) if len(set(things)) > 1 else ()
    return next((n for n in periods if things[n:] == things[:-n]), 0)


def is_total(texts: Iterable[str]) -> bool:
    """Tell whether the row of these texts is a sum of other rows."""
    parts = (part for text in islice(texts, 2) for part in (text, text.rpartition(" ")[2]))
    labels = map(builtin().label_at_start, parts)
    return any(found and {"total", "carried-forward"} & {*found.labels} for found in labels)


def listing_of_labelled(page: Page, pairs: Sequence[tuple[Item, Item]]) -> Listing:
    wordings = {index: label.text for index, (label, _) in enumerate(pairs)}
    row = {index: Cell.of(page, item) for index, (_, item) in enumerate(pairs)}
    return Listing(wordings, [row], repeats=False)


def shape_of(row: dict[int, Cell]) -> frozenset[tuple[int, bool]]:
    return frozenset((column, family_of(cell.text) == "text") for column, cell in row.items())
