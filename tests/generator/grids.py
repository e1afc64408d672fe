"""Kinds whose records stand side by side: panels, folded and cross tables, columns as records."""

from dataclasses import replace

from tests.generator.canvas import PALE, Value
from tests.generator.lists import emphasis, start
from tests.generator.table import Column

GUTTER = 18  # points between tables that stand side by side


def _share(sheet, count):
    return (sheet.right - sheet.left + GUTTER) / count - GUTTER


def panels(job):
    """A small table for each parent, two or three abreast and of unequal height."""
    top, sheet, data = job.begin(), job.sheet, job.data
    abreast = job.pick("abreast", 2, 3)
    folds = 2 if abreast == 2 and job.has("folded inside", 0.35) else 1
    names = job.extended(("position", "time", "points")[: 4 - folds])
    look, width = replace(job.look(), stretch=True), _share(sheet, abreast)
    count, part = job.length(7), (width + 6) / folds - 6
    for first in range(0, count, abreast):
        lengths = [job.random.randint(3, 13) for _ in range(min(abreast, count - first))]
        sheet.need((max(lengths) / folds + 5) * job.font.size * (1.2 + 2 * look.air))
        y, ends = sheet.y, []
        for side, length in enumerate(lengths):
            panel, offset = top.add("panel"), side * (width + GUTTER)
            head = panel.fill(
                {"start": str(job.random.randint(1, 99)), "team": data.entry()["team"]}
            )
            x, size = sheet.left + offset, job.font.size
            if job.detail("band", True, False):
                sheet.shape(x, y, x + width, y + 1.6 * size, fill=PALE)
            sheet.write(x + 1.6 * size, y + 1.15 * size, job.bold(head["start"]), "right")
            sheet.write(x + 2.6 * size, y + 1.15 * size, job.bold.but(0.95)(head["team"]))
            rows = [job.take(panel.add("row"), data.entry(i + 1), names) for i in range(length)]
            each = -(-length // folds)
            for fold in range(folds):
                sheet.y = y + 1.9 * size
                grid = job.table(job.columns(names), rows, look, part, offset + fold * (part + 6))
                grid.header()
                for row in rows[fold * each : (fold + 1) * each]:
                    grid.row(row)
                ends.append(sheet.y)
        sheet.y = max(ends) + 1.5 * job.font.leading


def folded(job):
    """One narrow table, which goes on beside itself."""
    top, sheet, data = job.begin(), job.sheet, job.data
    folds = job.pick("folds", 2, 2, 3)
    topics = (("position", "place", "points"), ("code", "product", "price"), ("place", "opened"))
    names = job.extended(job.detail("topic", *topics))
    rows = [job.take(top.add("row"), data.entry(i + 1), names) for i in range(job.length(70))]
    sheet.split(folds, job.detail("gutter", 8, GUTTER))
    grid = job.table(job.columns(names), rows, replace(job.look(), stretch=True))
    start(job, grid)
    sheet.resume = grid.header
    each = -(-len(rows) // folds)
    balanced = sheet.y + each * grid.height({}) < sheet.bottom
    for i, row in enumerate(rows):
        if balanced and i and i % each == 0:
            sheet.need(sheet.height)
        grid.row(row)
    job.skip(folds)


def cross(job):
    """Each cell is a record, with the headings of its row and its column as fields."""
    nested = job.has("row as parent", 0.5)
    top, sheet, data = job.begin(), job.sheet, job.data
    count = job.random.randint(4, 7)
    if job.pick("column headings", "years", "words") == "years":
        first = job.random.randint(2012, 2018)
        heads = [str(first + i) for i in range(count)]
    else:
        heads = data.distinct(count, "category")
    look = job.look()
    if look.rulings == "grid" and not heads[0].isdigit() and job.has("vertical headings", 0.4):
        look = replace(look, headings="vertical")
    heads = [Value(head) for head in heads]
    totals, sparse = job.has("totals", 0.5), job.has("empty cells", 0.3)
    columns = job.columns(["place"]) + [Column(h.source, h, "right", least=4) for h in heads]
    columns += [Column("total", job.label("total"), "right")] * totals
    rows = []
    for place in data.distinct(job.length(job.detail("rows", 8, 8, 24)), "stem", "ending"):
        parent = top.add("row") if nested else top
        row = {"place": parent.put("place", place) if nested else Value(place)}
        gaps = job.random.sample(heads, job.random.randint(0, 2)) if sparse and rows else []
        for head in (head for head in heads if head not in gaps):
            cell = {} if nested else {"place": row["place"]}
            cell = parent.add("cell").fill(cell | {"heading": head, "figure": data.count()})
            row[head.source] = cell["figure"]
        if totals:
            row["total"] = Value(data.total(value.source for value in list(row.values())[1:]))
        rows.append(row)
    sums = {
        c.name: Value(data.total(row[c.name].source for row in rows if c.name in row))
        for c in columns[1:] * totals
    }
    grid = job.table(columns, [*rows, sums], look)
    grid.header()
    # A later page repeats the headings, but the records keep those that were printed first.
    grid.columns = [replace(c, heading=c.name) if c.heading in heads else c for c in columns]
    sheet.resume = grid.header
    for row in rows:
        grid.row(row)
    if totals:
        grid.row({"place": job.label("total")} | sums, emphasis(job, grid))


def transposed(job):
    """One record in each column, with the labels down the left side."""
    top, sheet, data = job.begin(), job.sheet, job.data
    topics = (
        ("code", "product", "weight", "quantity", "price", "status"),
        ("reference", "date", "place", "opened", "closed", "share"),
    )
    key, *names = job.extended(job.detail("topic", *topics))
    if job.surprise("row missing", 0.3):
        del names[2]
    unwanted = names[1:2] if job.has("unwanted row", 0.3) else []
    abreast, look = job.pick("abreast", 3, 4, 5), replace(job.look(), headings="plain")
    records = [
        job.take(top.add("record"), data.entry(), [key, *names], unwanted)
        for _ in range(job.length(10))
    ]
    align = job.detail("align", "left", "centre", "right")
    for first in range(0, len(records), abreast):
        band = dict(enumerate(records[first : first + abreast]))
        columns = [Column("label", job.label(key), least=8)]
        columns += [Column(i, record[key], align, least=7) for i, record in band.items()]
        rows = [{"label": job.label(n)} | {i: r[n] for i, r in band.items()} for n in names]
        width = (sheet.right - sheet.left) * (len(band) + 1) / (abreast + 1)
        grid = job.table(columns, rows, look, width)
        sheet.need((len(rows) + 2) * grid.height({}))
        grid.header()
        for row in rows:
            grid.row(row)
        job.skip(1.5)
