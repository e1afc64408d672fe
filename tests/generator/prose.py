"""Kinds whose records are running text: parts of a line, newspaper columns, paragraphs."""

from string import Formatter

from tests.generator.canvas import GREY, Value

SENTENCES = {  # {field} is a value and {field:label} its label
    "punctuation": "{code} - {product} ({quantity} {unit}), {price}",
    "bars": "{date} | {company} | {place} | {amount}",
    "labels": "{reference:label}{reference}  {date:label}{date}  {amount:label}{amount}",
    "no spaces": "{reference}/{code}: {product} @{price}",
    "numbered": "{position}. {team}, {place}, {time} ({points})",
    "style": "{company} {product} {code}",
    "wrapped": "{code} ({date}): {prose}",
}


def _compose(job, record, template, entry, bold=()):
    parts = []
    for text, name, label, _ in Formatter().parse(template):
        parts.append(text)
        if label:
            parts.append(job.label(name, ": "))
        elif name:
            font = job.bold if name in bold else job.font
            parts.append(font(record.put(name, entry[name])))
    return job.font(parts)


def _sections(job, top, count):
    """The parent of each of `count` records. Prints a heading whenever a new one starts."""
    if not job.has("nested", 0.5):
        yield from [top] * count
        return
    for name in job.data.distinct(max(2, min(7, count // 5)), "category"):
        section = top.add("section")
        job.skip(0.5 * (job.sheet.y > job.sheet.lane_top))
        job.heading(section.put("category", name), 1.35, room=8)
        yield from [section] * job.random.randint(2, max(3, count // 4))


def line_parts(job):
    """Several fields in one line, parted by punctuation, labels or a change of style."""
    top, sheet, data = job.begin(), job.sheet, job.data
    has_bold = job.font.face != job.bold.face
    cut = job.pick("cut by", *(name for name in SENTENCES if has_bold or name != "style"))
    bullet = job.detail("bullet", "", "", "• " if data.space else "") * (cut != "numbered")
    for i, parent in enumerate(_sections(job, top, job.length(26))):
        entry = data.entry(i + 1) | {"prose": data.prose(1, 4)}
        bold = ["company"] * (cut == "style")
        runs = _compose(job, parent.add("line"), bullet + SENTENCES[cut], entry, bold)
        sheet.paragraph(runs, hang=1.5 * job.font.size, after=job.detail("gap", 2, 5))


def newspaper(job):
    """A directory in two or three columns. An entry may run over into the next."""
    top, sheet, data, font = job.begin(), job.sheet, job.data, job.font
    sheet.split(job.pick("lanes", 2, 2, 3))
    whole, optional = not job.has("records run over lanes", 0.5), job.has("optional line", 0.5)
    for i, parent in enumerate(_sections(job, top, job.length(28))):
        record, entry = parent.add("entry"), data.entry()
        sheet.need((10 if whole else 3) * font.leading)
        sheet.paragraph(job.bold(record.put("company", entry["company"])))
        sheet.paragraph(_compose(job, record, "{place}, {code}", entry))
        if optional and (i == 1 or job.random.random() < 0.5):
            sheet.paragraph(_compose(job, record, "{status:label}{status}", entry))
        if job.new_column:
            sheet.paragraph(font([job.label("batch", ": "), Value(entry["batch"])]))
        if job.has("paragraph value", 0.6):
            sheet.paragraph(font(record.put("description", data.prose(1, 2))))
        sheet.paragraph(_compose(job, record, "{reference:label}{reference}", entry))
        job.skip(0.7)


def paragraphs(job):
    """A catalogue of titled paragraphs, which run over page breaks."""
    top, sheet, data, font = job.begin(), job.sheet, job.data, job.font
    run_in, closing = job.has("starts in mid-line", 0.4), job.has("optional line", 0.5)
    indent = job.detail("indent", 0, 0, 18)
    for i, parent in enumerate(_sections(job, top, job.length(14))):
        record, entry = parent.add("article"), data.entry()
        sheet.need(3 * font.leading)
        head = _compose(job, record, "{code} {product}", entry, ("code", "product"))
        head = [run._replace(font=job.bold) for run in head]
        if run_in:
            text = record.put("description", data.prose(3, 11))
            sheet.paragraph(font([head, job.bold(":"), " ", text]), hang=indent)
        else:
            sheet.paragraph(head, after=2)
            points = [job.label("points", ": "), record.put("points", entry["points"])]
            sheet.paragraph(font.but(colour=GREY)(points), indent, after=2)
            sheet.paragraph(font(record.put("description", data.prose(3, 11))), indent)
        if closing and (i == 1 or job.random.random() < 0.5):
            job.skip(0.2)
            note = [job.label("note", ": "), record.put("note", entry["note"])]
            sheet.paragraph(font.but(italic=True)(note), indent)
        job.skip(0.9)
