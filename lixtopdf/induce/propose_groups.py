"""Proposes all the fields of a table, or of a block of labelled values, at once."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lixtopdf.concepts.ontology import builtin
from lixtopdf.errors import ExampleError
from lixtopdf.induce.propose import (
    Item,
    column_wordings,
    family_of,
    marks_of,
    stacked,
    survey,
    tables_of,
)
from lixtopdf.induce.propose_evidence import heading_of, is_listed, label_of, name_from
from lixtopdf.induce.propose_place import Scene, aim_for, with_field, with_record
from lixtopdf.induce.propose_types import Aim, Group, Placed, overlap
from lixtopdf.layout.page import Page
from lixtopdf.layout.text import Word
from lixtopdf.spatial.box import Box, around
from lixtopdf.understand.tables.model import Table
from lixtopdf.wrapper.examples import Mark

MOST_EXAMPLES = 4
"""Rows marked to show every column. A column that these leave out is nearly empty."""
BLOCK_GAP = 2.5
"""Font sizes between labelled values that still read as one block."""


@dataclass(frozen=True, slots=True)
class Cell:
    page: Page
    words: Sequence[Word]
    text: str

    @property
    def marks(self) -> tuple[Mark, ...]:
        return marks_of(self.page, self.words)


@dataclass(frozen=True, slots=True)
class Listing:
    """Records as rows of cells by column number. Labelled values make a listing of one row."""

    wordings: dict[int, str]
    rows: list[dict[int, Cell]]
    repeats: bool
    lessons: tuple[dict[int, Cell], ...] = ()
    """Rows to mark besides the usual models."""

    def only(self, columns: Sequence[int]) -> "Listing":
        rows = ({c: row[c] for c in columns if c in row} for row in self.rows)
        return Listing(
            {c: self.wordings[c] for c in columns}, list(filter(None, rows)), self.repeats
        )

    def typical(self) -> list[dict[int, Cell]]:
        """Return the rows of the commonest shape."""
        shapes = [shape_of(row) for row in self.rows]
        counts = Counter(shapes)
        best = max(counts, key=lambda found: counts[found] * len(found))
        return [row for row, shape in zip(self.rows, shapes, strict=True) if shape == best]

    def records(self) -> list[dict[int, Cell]]:
        """Return the rows that are like the typical ones, and so no notes or second lines."""
        typical = shape_of(self.typical()[0])
        return [row for row in self.rows if 2 * len(shape_of(row) & typical) > len(typical)]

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
            chosen.append(max(alike[1:], key=lambda row: sum(len(c.text) for c in row.values())))
        return [*chosen, *self.lessons]


def groups(page: Page) -> list[Group]:
    return [
        Group(page.to_display(box), listing.repeats, len(listing.wordings))
        for box, listing in _listings(page)
    ]


def place_group(scene: Scene, where: Mark) -> Placed:
    """Mark the fields of the group that a box covers, as far as it covers them."""
    page = scene.documents[scene.name].page(where.page)
    if (listing := _covered(page, where)) is None:
        raise ExampleError("There is no table or block of labelled values there.")
    return place_listing(scene, listing)


def covers_group(page: Page, where: Mark) -> bool:
    """Tell whether a drag went around several columns of a table, as it would in Tabula."""
    box = page.from_display(where.box)
    inside = [[i for i in row if _holds(box, i.words)] for row in survey(page).rows]
    if sum(sum(not item.is_label for item in row) > 1 for row in inside) < 2:
        return False
    listing = _covered(page, where)
    return listing is not None and len(listing.wordings) > 1


def place_listing(scene: Scene, listing: Listing) -> Placed:
    """Add a field for each column that has none, and mark some rows as their examples."""
    known = [
        (n, m)
        for e in (*scene.examples.examples, *scene.matches)
        for n, m in e.fields.items()
        if e.document == scene.name and not e.reject
    ]
    models = [{column: cell.marks for column, cell in row.items()} for row in listing.models()]
    names: dict[int, str] = {}
    for column in listing.wordings if known else ():
        marks = [mark for row in listing.rows if column in row for mark in row[column].marks]
        if name := next((name for name, own in known if overlap(own, marks)), None):
            names[column] = name
    first = next(iter(models[0].values()))[0]
    aim = Aim(pattern=scene.level_of(min(names.values())).name) if names else None
    new = []
    for column, wording in listing.wordings.items():
        if column not in names and any(column in model for model in models):
            kind = family_of(next(row[column].text for row in listing.rows if column in row))
            names[column] = name = name_from(wording, kind, scene.fields)
            rate = max(len(listing.rows), 2.0) if listing.repeats else None
            aim = aim or aim_for(scene, first, rate)
            scene = with_field(scene, name, first, aim, repeats=listing.repeats or None)
            aim = Aim(pattern=scene.level_of(name).name)
            new.append((name, next(model[column][0] for model in models if column in model)))
    if not new:
        raise ExampleError("All of these are fields already.")
    level = scene.level_of(new[0][0])
    for model in models:
        fields = {names[c]: marks for c, marks in model.items() if names[c] in level.fields}
        scene = with_record(scene, fields)
    return Placed(scene.examples, tuple(name for name, _ in new), new[0][1])


def listing_of(page: Page, table: Table) -> Listing | None:
    """Return a table's rows without its headings and totals, unless it holds labelled values."""
    cells: defaultdict[int, dict[int, Cell]] = defaultdict(dict)
    item_of = {item.words[0]: item for item in survey(page).items}
    taken: set[Word] = set()
    for cell in table.cells:
        if cell.row >= table.heading_rows and cell.words and cell.words[0] not in taken:
            # Where the table makes a row of each line, a wrapped text is still one value.
            item = item_of.get(cell.words[0])
            whole = item if item and item.first.words == list(cell.words) else cell
            cells[cell.row][cell.column] = Cell(page, whole.words, whole.text)
            taken.update(whole.words)
    labels = {item.words[0] for item in survey(page).items if item.is_label}
    rows = [row for row in cells.values() if len(row) > 1 and not is_total(row)]
    plain = [row for row in rows if next(iter(row.values())).words[0] not in labels]
    rows = plain if 2 * len(plain) > len(rows) else rows
    if not rows:
        return None
    items = [[item_of.get(cell.words[0]) for cell in row.values()] for row in rows]
    is_list = any(row[0] and is_listed(page, row[0]) for row in items)
    is_form = 2 * sum(any(i and label_of(page, i) in i.row for i in row) for row in items) > len(
        rows
    )
    if not (is_list or (table.heading_rows and not is_form)):
        return None
    own, wordings = column_wordings(table), {}
    for column in sorted({column for row in rows for column in row}):
        item = item_of.get(next(row[column] for row in rows if column in row).words[0])
        wordings[column] = own[column] or (heading_of(page, item) if item else "")
    goods = any(builtin().labels_of(wording) for wording in wordings.values())
    return one_lane(Listing(wordings, rows, repeats=len(rows) > 1 or goods))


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


def is_total(row: dict[int, Cell]) -> bool:
    labels = (builtin().label_at_start(cell.text) for cell in list(row.values())[:2])
    return any(found and {"total", "carried-forward"} & {*found.labels} for found in labels)


def labelled(page: Page) -> Iterator[tuple[Item, Item]]:
    """Yield each label of the page with its value."""
    for item in survey(page).items:
        if not item.is_label and (label := label_of(page, item)):
            yield label, item


def listing_of_labelled(page: Page, pairs: Sequence[tuple[Item, Item]]) -> Listing:
    wordings = {index: label.text for index, (label, _) in enumerate(pairs)}
    row = {index: Cell(page, item.words, item.text) for index, (_, item) in enumerate(pairs)}
    return Listing(wordings, [row], repeats=False)


def shape_of(row: dict[int, Cell]) -> frozenset[tuple[int, bool]]:
    return frozenset((column, family_of(cell.text) == "text") for column, cell in row.items())


def _listings(page: Page) -> list[tuple[Box, Listing]]:
    found = [(t.box, listing) for t in tables_of(page) if (listing := listing_of(page, t))]
    blocks: list[tuple[Box, list[tuple[Item, Item]]]] = []
    for label, item in labelled(page):
        if any(_holds(box, item.words) for box, _ in found):
            continue
        box, reach = around([*label.lines, *item.lines]), BLOCK_GAP * item.style.size
        wide = box._replace(x0=box.x0 - reach, x1=box.x1 + reach)
        near = [b for b in blocks if stacked(b[0], wide) and box.y0 - b[0].y1 <= reach]
        pairs = [*(pair for _, own in near for pair in own), (label, item)]
        blocks = [b for b in blocks if b not in near]
        blocks.append((around([box, *(b[0] for b in near)]), pairs))
    return found + [(b, listing_of_labelled(page, pairs)) for b, pairs in blocks if len(pairs) > 1]


def _covered(page: Page, where: Mark) -> Listing | None:
    box = page.from_display(where.box)

    def held(listing: Listing) -> list[int]:
        return [c for row in listing.rows for c, cell in row.items() if _holds(box, cell.words)]

    best = max(
        (listing for _, listing in _listings(page)), key=lambda f: len(held(f)), default=None
    )
    return best.only(sorted(set(held(best)))) if best and held(best) else None


def _holds(box: Box, words: Sequence[Word]) -> bool:
    x0, y0, x1, y1 = around(words)
    return box.holds((x0 + x1) / 2, (y0 + y1) / 2)
