"""Kinds whose records are the rows of a list: tables, flat or nested, and printer reports."""

from dataclasses import replace

from tests.generator.canvas import GREY, PALE, Value, width_of
from tests.generator.data import NUMERIC, Number
from tests.generator.table import Column

TOPICS = {
    "order": ("position", "code", "description", "quantity", "unit", "price", "amount"),
    "ledger": ("date", "reference", "company", "description", "debit", "credit"),
    "payments": ("reference", "date", "due", "company", "place", "status", "amount"),
    "results": ("position", "team", "place", "time", "points"),
    "cases": ("place", "opened", "closed", "pending", "share"),
    "stock": ("code", "product", "note", "weight", "quantity"),
}
SUMMED = ("amount", "debit", "credit", "opened", "closed", "pending", "points")
OPTIONAL = ("unit", "status", "time", "pending", "note", "reference")


class Listing:
    """The columns that a family lists, and entries for them."""

    def __init__(self, job, without=()):
        self.job, self.count = job, 0
        names = TOPICS[job.pick("topic", *(t for t in TOPICS if TOPICS[t][0] not in without))]
        self.wraps = job.has("wrapped cells", 0.6)
        names = [n if self.wraps or n != "description" else "product" for n in names]
        names = [name for name in names if name not in without]
        self.unwanted = names[2:3] if job.has("unwanted column", 0.3) else []
        optional = [name for name in names[1:] if name in OPTIONAL][:1]
        self.sparse = optional if optional and job.has("sparse column", 0.5) else []
        if job.surprise("column missing", 0.15):
            del names[-2]
        elif job.surprise("columns reordered", 0.15):
            names[-2], names[-3] = names[-3], names[-2]
        self.names = job.extended(names)
        self.sums = [name for name in names if name in SUMMED]

    def entries(self, count):
        entries = [self.job.data.entry(self.count + i + 1) for i in range(count)]
        self.count += count
        for entry in entries:
            entry.update({name: "" for name in self.sparse if self.job.random.random() < 0.4})
        return entries

    def rows(self, parent, count):
        take = self.job.take
        return [take(parent.add("row"), e, self.names, self.unwanted) for e in self.entries(count)]

    def total(self, label, rows):
        row = {name: [r[name].source for r in rows if r[name]] for name in self.sums}
        row = {name: Value(self.job.data.total(numbers)) for name, numbers in row.items()}
        return {self.names[self.names[0] == "position"]: self.job.label(label)} | row

    def look(self, **choices):
        job = self.job
        widest = job.detail("widest", 12, 16, 24) if "description" in self.names else 0
        look = replace(job.look(**choices), widest=widest)
        if self.wraps and job.pick("cells", "top", "top", "centre") == "centre":
            look = replace(look, valign="centre", air=max(look.air, 0.3))
        if job.has("columns nearly touch", 0.15):
            look = replace(look, pad=0.05 if look.rulings == "grid" else 0.15, stretch=False)
        return look

    def columns(self):
        return self.job.columns(self.names, self.wraps)


def start(job, table):
    """Print the headings, and have them repeated on later pages if the family does that."""
    job.sheet.need(8 * job.font.leading)
    table.header()
    job.sheet.resume = None if job.has("headings on the first page only", 0.25) else table.header


def emphasis(job, table):
    return table.look.font.but(bold=job.detail("bold totals", True, True, False))


def table(job):
    top, listing, sheet = job.begin(), Listing(job), job.sheet
    columns, look = listing.columns(), listing.look()
    if look.rulings == "grid" and job.has("vertical headings", 0.25):
        look = replace(look, headings="vertical")
    rows = listing.rows(top, job.length(job.detail("rows", 12, 30, 55)))
    decoy = job.pick("look-alike table", *["none"] * 4, "before", "after")
    total = listing.total("total", rows) if listing.sums and job.has("totals", 0.6) else {}

    def look_alike():
        entries = listing.entries(job.random.randint(2, 4))
        others = [job.take(None, entry, listing.names, listing.names) for entry in entries]
        sheet.resume = None
        job.heading(job.label("cancelled"), room=18)
        other = job.table(columns, others, look)
        other.header()
        for row in others:
            other.row(row)

    if decoy == "before":
        look_alike()
        job.skip(2)
    if decoy != "none":
        job.heading(job.label("valid"), room=12)
    grid = job.table(columns, [*rows, total], look)
    start(job, grid)
    carried = total and sheet.resume and job.has("sums carried forward", 0.3)
    for i, row in enumerate(rows):
        if carried and sheet.y + grid.height(row) + grid.height({}) * 2 > sheet.bottom:
            grid.row(listing.total("forward", rows[:i]), emphasis(job, grid))
            sheet.need(sheet.height)
            grid.row(listing.total("forward", rows[:i]), emphasis(job, grid))
        grid.row(row)
    if total:
        if top.pattern and "amount" in total and job.has("parent field after the children", 0.7):
            top.put("total", total["amount"])
        grid.rule()
        grid.row(total, emphasis(job, grid))
    if decoy == "after":
        job.skip(2)
        look_alike()


def spanning(job):
    """Groups of columns with the same headings, of which only some are wanted."""
    top, data = job.begin(), job.data
    measures = job.extended(("opened", "closed", "pending")[: job.detail("measures", 2, 3)])
    groups = ["previous", "current"]
    if job.surprise("columns reordered", 0.25):
        groups.reverse()
    wanted = job.detail("wanted", ("current",), ("previous", "current"))
    columns = job.columns(["place"])
    for group in groups:
        columns += [
            replace(column, name=f"{group}_{column.name}", group=job.label(group), least=4)
            for column in job.columns(measures)
        ]
    names = [column.name for column in columns]
    unwanted = [n for n in names[1:] if not n.startswith(wanted) or n.endswith("batch")]
    rows = [
        job.take(top.add("row"), {n: data.count() for n in names} | {"place": p}, names, unwanted)
        for p in data.distinct(job.length(25), "stem", "ending")
    ]
    total = {name: Value(data.total(row[name].source for row in rows)) for name in names[1:]}
    grid = job.table(columns, [*rows, total], job.look())
    start(job, grid)
    for row in rows:
        grid.row(row)
    if job.has("totals", 0.6):
        grid.row({"place": job.label("total")} | total, emphasis(job, grid))


def leaders(job):
    """Names joined to their figures by dots, under headings or not."""
    nested = job.has("nested", 0.6)
    top, sheet, data, font = job.begin(), job.sheet, job.data, job.font
    dot = job.pick("leaders", "dots", "spaced dots")
    dot = "." if dot == "dots" else " ."
    names = job.extended(("amount", "share")[: job.detail("figures", 1, 2)])
    if job.has("two lanes", 0.3) and len(names) == 1:
        sheet.split(2, 30)
    for category in data.distinct(job.length(4), "category"):
        parent = top.add("section") if nested else top
        if nested:
            job.heading(parent.put("category", category), 1.1, room=4)
        amounts = []
        for _ in range(job.random.randint(3, 11)):
            entry = data.entry()
            amounts.append(entry["amount"])
            _led(job, job.take(parent.add("row"), entry, ["product", *names]), dot, font)
        if nested and job.has("subtotals", 0.5):
            row = {"product": job.label("subtotal")} | dict.fromkeys(names)
            _led(job, row | {"amount": Value(data.total(amounts))}, dot, job.bold)
        job.skip(nested)


def _led(job, row, dot, font):
    sheet, (name, *figures) = job.sheet, row.values()
    sheet.need(1.2 * font.leading)
    y, step = sheet.y + font.size, 7 * font.size
    x = sheet.write(sheet.left + font.size, y, font(name))
    right = sheet.right - step * (len(figures) - 1)
    end = right - width_of(font(figures[0])) - 0.3 * font.size
    sheet.write(end, y, font(dot * int((end - x - 1) / font.width(dot))), "right")
    for i, figure in enumerate(figures):
        sheet.write(right + i * step, y, font(figure), "right")
    job.skip(1.2)


def multi_line(job):
    """Records of two or three lines: stacked cells, an optional line, a paragraph."""
    top, sheet, data = job.begin(), job.sheet, job.data
    stacks = [("reference", "date"), ("company", "place"), ("status",), ("amount", "weight")]
    if not job.has("stacked cells", 0.65):
        stacks = [("reference",), ("date",), ("company",), ("status",), ("amount",)]
    if job.new_column:
        stacks.insert(-1, ("batch",))
    extras = ("labelled", "paragraph", "unwanted", *["none"] * (len(stacks[0]) > 1))
    extra = job.pick("further lines", *extras)
    look = job.look(("none", "rows", "heading", *("stripes", "grid") * (extra == "none")))
    look = replace(look, headings="plain", air=max(look.air, 0.3))
    columns = [
        Column(s[0], "\n".join(map(job.label, s)).strip(), "right" if s[0] in NUMERIC else "left")
        for s in stacks
    ]
    records = [top.add("record") for _ in range(job.length(job.detail("rows", 8, 22)))]
    rows = []
    for record in records:
        values = job.take(record, data.entry(), [name for stack in stacks for name in stack])
        rows.append({s[0]: [[values[name], "\n"] for name in s] for s in stacks})
    grid = job.table(columns, rows, replace(look, stretch=True))
    start(job, grid)
    indent = grid.edges[1] + grid.pad
    font = job.detail("further font", grid.look.font, grid.look.font.but(italic=True, colour=GREY))
    for i, (record, row) in enumerate(zip(records, rows, strict=True)):
        further = None
        if extra == "paragraph":
            further = record.put("description", data.prose(1, 4))
        elif extra != "none" and (i == 1 or job.random.random() < 0.45):
            note = data.description(2)
            note = record.put("note", note) if extra == "labelled" else Value(note)
            further = [job.label("note", ": "), note]
        if not job.has("records run over pages", 0.5):
            sheet.need(grid.height(row) + 5 * font.leading)
        grid.row(row, closed=not further)
        if further:
            sheet.paragraph(font(further), indent, after=grid.air + 2)
            grid.close()


def sections(job):
    """Rows under headings, one or two deep, that are told by size, weight or indent."""
    deep = job.has("three levels", 0.35)
    top, listing = job.begin(parent=not deep), Listing(job)
    sheet, data = job.sheet, job.data
    style = job.pick("sections", "heading", "band", "indent", "labelled")
    regions = data.distinct(job.length(2), "stem", "ending") if deep else [None]
    plan = []
    for region in regions:
        outer = top.add("area") if deep else top
        for i, name in enumerate(data.distinct(job.length(2.5 if deep else 4), "category")):
            section = outer.add("section")
            empty = i == 1 and job.has("parent with no children", 0.25)
            rows = listing.rows(section, 0 if empty else job.random.randint(2, 12))
            title = outer.put("region", region) if deep and not i else None
            plan.append((section, title, section.put("category", name), rows))
    summed = listing.sums and job.has("subtotals", 0.5)
    every = [row for *_, rows in plan for row in rows]
    every += [listing.total("subtotal", every)] if summed else []
    indent = 2 * job.font.size * (style == "indent")
    grid = job.table(listing.columns(), every, listing.look(), offset=indent)
    again = job.pick("heading after a break", "none", "repeated", "continued")

    def announce(content):
        if style == "heading":
            job.heading(content, 1.15, room=0)
            grid.header()
        elif style == "indent":
            job.skip(0.3)
            sheet.paragraph(job.font(content), after=2)
        else:
            label = job.label("category", ": ") if style == "labelled" else ""
            grid.across(grid.look.font.but(bold=True)([label, content]), PALE * (style == "band"))

    def resume():
        if style != "heading" or (current and again == "none"):
            grid.header()
        if current and again != "none":
            announce([Value(current.source), f" ({job.word('continued')})" * (again != "repeated")])

    if style != "heading":
        grid.header()
    sheet.resume = resume
    for section, title, name, rows in plan:
        current = None
        sheet.need(13 * job.font.leading)
        if title:
            job.skip(0.6)
            job.heading(title, 1.45, room=0)
        announce(name)
        current = name
        for row in rows:
            grid.row(row)
        if summed and rows:
            total = listing.total("subtotal", rows)
            if "amount" in total and job.has("parent field after the children", 0.5):
                section.put("subtotal", total["amount"])
            grid.row(total, emphasis(job, grid))
        job.skip(style == "heading")


def merged(job):
    """A parent in a merged cell, or on the line of its first child."""
    top, listing = job.begin(), Listing(job, without=("position", "place"))
    sheet, data = job.sheet, job.data
    how = job.pick("parent", "merged, centred", "merged, top", "first line")
    look = listing.look(**{} if how == "first line" else {"rulings": ("grid", "grid", "rows")})
    names = ["region", "number"][: job.detail("parent fields", 1, 1 if top.pattern else 2)]
    groups = []
    for place in data.distinct(job.length(8), "stem", "ending"):
        group = top.add("group")
        head = job.take(group, {"region": place, "number": data.code()}, names)
        groups.append((head, listing.rows(group, job.random.randint(1, 6))))
    every = [head | row for head, rows in groups for row in rows]
    grid = job.table(job.columns(names) + listing.columns(), every, look)
    start(job, grid)
    for head, rows in groups:
        if how == "first line":
            for i, row in enumerate(rows):
                grid.row(row if i else head | row)
            continue
        height = sum(map(grid.height, rows))
        sheet.need(height + 1)
        for i, value in enumerate(head.values()):
            valign = "centre" if how == "merged, centred" else "top"
            grid.cell(i, sheet.y, height, [grid.look.font(value)], valign)
        for row in rows:
            grid.row(row, first=len(names))
        grid.rule()


def line_printer(job):
    """Monospaced lines, with columns one space apart and text cut to fit them."""
    listing, sheet, data = Listing(job), job.sheet, job.data
    font, gap = job.font.but(size=7.5), " " * job.pick("spaces between columns", 1, 1, 2)
    nested = job.has("nested", 0.6)
    cut = {"description": 22, "product": 20, "company": 18, "team": 22, "note": 16, "place": 14}
    groups = []
    for name in data.distinct(job.length(4) if nested else 1, "category"):
        parent = job.root.add("section") if nested else job.root
        head = {"account": str(job.random.randint(100, 999)), "category": name.upper()}
        rows = []
        for entry in listing.entries(job.random.randint(3, 22) if nested else job.length(50)):
            entry |= {
                n: t.upper()[: cut.get(n)].strip()
                for n, t in entry.items()
                if not isinstance(t, Number)
            }
            rows.append(job.take(parent.add("row"), entry, listing.names, listing.unwanted))
        total = listing.sums and job.has("totals", 0.7) and listing.total("total", rows)
        groups.append((nested and parent.fill(head), rows, total))

    def text(cell):
        return cell.source if isinstance(cell, Value) else cell or ""

    heads = {name: job.label(name).upper() for name in listing.names}
    every = [heads, *(row for _, rows, total in groups for row in [*rows, total or {}])]
    widths = {n: max(cut.get(n, 1), *(len(text(row.get(n))) for row in every)) for n in heads}
    across = sum(widths.values()) + len(gap) * (len(widths) - 1)
    font = font.but(min(1.15, (sheet.right - sheet.left) / font.width(" " * across)))

    def line(content):
        sheet.need(font.leading)
        sheet.y = sheet.block(sheet.left, sheet.y, [font(content)], font.leading)

    def cells(row):
        parts = []
        for name, width in widths.items():
            cell = [row.get(name), " " * (width - len(text(row.get(name))))]
            parts += [cell[::-1] if name in NUMERIC else cell, gap]
        line(parts)

    def announce(head):
        line([job.label("category", ": ").upper(), head["account"], " - ", head["category"]])

    def banner():
        line(job.publisher.upper().ljust(across - 9) + f"{job.word('page').upper()} {sheet.page:3}")
        line(f"{job.title.upper()}  {data.date().upper()}")
        line("")
        cells(heads)
        rule = job.detail("rule", "-", "=", "")
        cells({name: rule * width for name, width in widths.items()})
        if current and job.has("heading repeated after a break", 0.6):
            announce({name: Value(value.source) for name, value in current.items()})

    current, sheet.resume = None, banner
    banner()
    for head, rows, total in groups:
        current = None
        if head:
            sheet.need(4 * font.leading)
            announce(head)
        current = head
        for row in rows:
            cells(row)
        if total:
            sheet.need(2 * font.leading)
            cells({name: "-" * widths[name] for name in listing.sums})
            cells(total)
        sheet.y += font.leading
    current = None
    line("*** END ***".center(across))
