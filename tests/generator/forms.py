"""Kinds whose values are found by their labels: forms and cards."""

from tests.generator.canvas import BLACK, GREY, PALE, Value, wrap

FORM = ("reference", "date", "due", "company", "place", "status", "product", "weight", "amount")


def _fields(job, values, layout, abreast):
    """Print labelled values in rows of `abreast`."""
    sheet, font = job.sheet, job.font
    width, pairs = (sheet.right - sheet.left) / abreast, list(values.items())
    style = job.pick("labels", "bold", "plain", "grey")
    label_font = {"bold": job.bold, "plain": font, "grey": font.but(0.85, colour=GREY)}[style]
    colon = ":" if layout == "run in" or job.detail("colon", True, False) else ""
    for first in range(0, len(pairs), abreast):
        sheet.need(7 * font.leading)
        top, ends = sheet.y, []
        for i, (name, value) in enumerate(pairs[first : first + abreast]):
            x, label = sheet.left + i * width, label_font(job.label(name, colon))
            if layout == "run in":
                lines = wrap(font([label, " ", value]), width - 12)
            elif layout == "beside":
                sheet.block(x, top, [label], font.leading)
                x += 9.5 * font.size
                lines = wrap(font(value), width - 9.5 * font.size - 12) or [[]]
            else:
                x += 4 * (layout == "boxes")
                lines = [label, *(wrap(font(value), width - 12) or [[]])]
            ends.append(sheet.block(x, top, lines, font.leading))
        sheet.y = max(ends) + font.size * (0.4 if layout in ("run in", "beside") else 0.8)
        if layout == "boxes":
            for i in range(len(ends)):
                x = sheet.left + i * width
                sheet.shape(x, top - 3, x + width, sheet.y - 3, stroke=BLACK)


def form(job):
    """One record to a document, or one to a page."""
    several = job.has("one form to a page", 0.25)
    for i in range(job.length(3) if several else 1):
        if i:
            job.sheet.new_page()
        job.masthead(cover=not i)
        _form(job, job.root.add("form"), complete=not i and not job.index)


def _form(job, record, complete):
    sheet, data, random = job.sheet, job.data, job.random
    layout = job.pick("values", "beside", "beside", "below", "boxes", "run in")
    abreast = job.detail("abreast", *((2, 3) if layout in ("below", "boxes") else (1, 2)))
    if job.has("value with no label", 0.4):
        job.heading(record.put("subject", data.description(1)), 1.3)
        job.skip(0.5)
    job.notice()
    entry, names = data.entry(), job.extended(FORM)
    absent = job.pick("absent values", "none", "left blank", "left out")
    if absent != "none" and not complete:
        gone = random.choice(("due", "status", "weight"))
        entry[gone] = ""
        names = [name for name in names if name != gone or absent == "left blank"]
    unwanted = job.detail("unwanted", (), ("due", "product"), ("place",))
    _fields(job, job.take(record, entry, names, unwanted), layout, abreast)
    if job.has("label that occurs twice", 0.5):
        wanted = job.detail("parties", ("recipient",), ("sender", "recipient"))
        for party in ("sender", "recipient"):
            job.skip()
            job.heading(job.label(party), 1.1, room=10)
            values = {"company": data.company(), "place": data.place(), "code": data.code()}
            values = {
                name: record.put(f"{party}_{name}", text) if party in wanted else Value(text)
                for name, text in values.items()
            }
            _fields(job, values, layout, abreast)
    if job.has("paragraph value", 0.5):
        job.skip()
        _fields(job, {"description": record.put("description", data.prose(1, 5))}, layout, 1)
    if job.has("value on another page", 0.3):
        job.skip()
        for _ in range(random.randint(3, 7)):
            sheet.paragraph(job.font(data.prose(6, 9)), after=8)
        sheet.new_page()
        _fields(job, {"total": record.put("total", data.entry()["amount"])}, layout, abreast)


def cards(job):
    """Tiles in a grid, each with a title and a few values."""
    top, sheet, data, font = job.begin(), job.sheet, job.data, job.font
    abreast, frame = job.pick("abreast", 2, 3), job.pick("frame", "none", "line", "shade")
    labelled, optional = job.has("labels", 0.6), job.has("optional line", 0.4)
    width = (sheet.right - sheet.left + 12) / abreast - 12
    names, count = job.extended(("code", "place", "weight")), job.length(job.detail("n", 8, 16))
    for first in range(0, count, abreast):
        tiles = []
        for i in range(min(abreast, count - first)):
            card, entry = top.add("card"), data.entry()
            title = card.put("title", data.description(1))
            lines = wrap(job.bold.but(1.1, colour=job.colour)(title), width - 16)
            for name, value in job.take(card, entry, names).items():
                lines += wrap(font([job.label(name, ": ") if labelled else "", value]), width - 16)
            if optional and (first + i == 1 or job.random.random() < 0.5):
                lines.append(font.but(italic=True, colour=GREY)(card.put("note", entry["note"])))
            tiles.append((lines, card.put("price", entry["price"])))
        leading = 1.1 * font.leading
        height = (max(len(lines) for lines, _ in tiles) + 1.5) * leading + 14
        sheet.need(height)
        for i, (lines, price) in enumerate(tiles):
            x, y = sheet.left + i * (width + 12), sheet.y
            if frame != "none":
                paint = {"stroke": GREY} if frame == "line" else {"fill": PALE}
                sheet.shape(x, y, x + width, y + height, **paint)
            sheet.block(x + 8, y + 6, lines, leading)
            align = "left" if frame == "none" else "right"
            x += 8 if frame == "none" else width - 8
            sheet.write(x, y + height - 8, job.bold.but(1.3)(["EUR ", price]), align)
        sheet.y += height + 12
