"""Proposes all the fields of a table, or of a block of labelled values, at once."""

from lixtopdf.errors import ExampleError
from lixtopdf.induce.propose.aims import Aim, Group, Placed, overlap
from lixtopdf.induce.propose.items import Item, family_of, lies_in
from lixtopdf.induce.propose.listing import Listing, listing_of, listing_of_labelled
from lixtopdf.induce.propose.names import name_from
from lixtopdf.induce.propose.place import aim_for, with_field, with_record
from lixtopdf.induce.propose.scene import Scene
from lixtopdf.induce.propose.survey import survey
from lixtopdf.induce.propose.tables import tables_of
from lixtopdf.induce.propose.wording import labelled
from lixtopdf.induce.sample import stacked
from lixtopdf.layout.page import Page
from lixtopdf.spatial.box import Box, around
from lixtopdf.wrapper.examples import Mark

BLOCK_GAP = 2.5
"""Font sizes between labelled values that still read as one block."""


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
    inside = [[i for i in row if lies_in(box, i.words)] for row in survey(page).rows]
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


def _listings(page: Page) -> list[tuple[Box, Listing]]:
    found = [(t.box, listing) for t in tables_of(page) if (listing := listing_of(page, t))]
    blocks: list[tuple[Box, list[tuple[Item, Item]]]] = []
    for label, item in labelled(page):
        if any(lies_in(box, item.words) for box, _ in found):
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
        return [c for row in listing.rows for c, cell in row.items() if lies_in(box, cell.words)]

    best = max(
        (listing for _, listing in _listings(page)), key=lambda f: len(held(f)), default=None
    )
    return best.only(sorted(set(held(best)))) if best and held(best) else None
