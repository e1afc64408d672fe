"""One document in the making: its family's design, its data, and the parts that all kinds share."""

from dataclasses import replace
from random import Random

from reportlab.lib.pagesizes import A4, LETTER, landscape

from tests.generator.canvas import BLACK, GREY, PALE, WHITE, Font, Piece, Sheet, Value
from tests.generator.data import LABELS, NUMERIC, WORDY, Data
from tests.generator.table import Column, Look, Table
from tests.generator.task import Record, overlap

PAPERS = {"A4": A4, "letter": LETTER, "landscape": landscape(A4)}
DATES = {
    "en": ("%d/%m/%Y", "%Y-%m-%d", "%d %b %Y", "%b %d, %Y"),
    "de": ("%d.%m.%Y",),
    "ja": ("%Y年%m月%d日", "%Y/%m/%d"),
    "zh": ("%Y年%m月%d日", "%Y-%m-%d"),
}
SAMPLE, SHORT, ODD = range(3)  # the marked document, a short one, and a long one with surprises


class Job:
    """Choices made by `pick` and `has` hold for the family; `random` differs by document."""

    def __init__(self, family, index, options, reworded=None, new_column=False):
        self.family, self.index, self.options = family, index, options
        self.reworded, self.new_column = reworded or {}, new_column
        self.traits, self.labels = {}, set()
        self.random = Random(f"{family} document {index}")
        self.root = Record()

        language = self.pick("language", *["en"] * 6, "de", "de", "ja", "zh")
        separators = ".," if language == "de" else self.detail("separators", ",.", ",.", ",.", " ,")
        self.data = Data(self.random, language, self.detail("dates", *DATES[language]), separators)
        latin = self.data.space
        face = self.pick("font", "sans", "sans", "sans", "serif", "serif") if latin else language
        self.font = Font(face, self.detail("size", 8, 8.5, 9, 10))
        self.bold = self.font.but(bold=True)
        self.colour = self.detail("colour", BLACK, BLACK, "#1f4e79", "#7a1f2b", "#1e5c45")

        paper = self.pick("paper", "A4", "A4", "letter", "landscape")
        scale = self.pick("scale", *[1] * 8, 0.7, 1.5)
        if self.surprise("other paper and scale", 0.15):
            paper, scale = {"A4": "letter", "letter": "A4"}.get(paper, paper), scale * 0.9
        rotation = self.pick("rotation", *["none"] * 10, "attribute", "sideways")
        margin = self.detail("margin", 40, 48, 56) + (index and self.random.randint(-6, 8))
        self.sheet = Sheet(PAPERS[paper], margin, scale, rotation)
        design = Data(Random(family), language)
        self.publisher, self.title = design.company(), design.word("title")

    def detail(self, name, *choices):
        """A choice of the family's design. `options` may fix it, or narrow it by a tuple."""
        given = self.options.get(name, choices)
        given = given if isinstance(given, tuple) else (given,)
        return Random(f"{self.family} {name}").choice(given)

    def pick(self, name, *choices):
        """A choice that is worth listing among the family's traits."""
        choice = self.detail(name, *choices)
        if choice is True or choice not in (False, "none", 1):
            self.traits[name] = name if choice is True else f"{name}: {choice}"
        return choice

    def has(self, name, chance):
        return self.pick(name, Random(f"{self.family} has {name}").random() < chance)

    def surprise(self, name, chance):
        """Something that only the last document of a family shows."""
        return self.index == ODD and self.has(name, chance)

    def length(self, usual):
        """How many records this document has."""
        share = {SAMPLE: 1, SHORT: 0.4}.get(self.index, 1.6)
        return max(2, round(usual * share * self.random.uniform(0.8, 1.2)))

    def word(self, name):
        return LABELS[name][self.data.language]

    def label(self, name, ending=""):
        self.labels.add(name)
        text = self.reworded.get(name, self.word(name))
        if self.detail("capitals", False, False, False, True):
            text = text.upper()
        return text and text + ending

    def take(self, record, entry, names, unwanted=()):
        """The values to print for an entry. All but the unwanted are the record's fields."""
        return {
            name: record.put(name, entry[name])
            if name not in (*unwanted, "batch")
            else (Value(entry[name]) if entry[name] else None)
            for name in names
        }

    def extended(self, names):
        """The names, and the column or line that a damaged document adds to them."""
        return [*names[:-1], "batch", names[-1]] if self.new_column else list(names)

    def columns(self, names, wraps=False):
        numbers = self.pick("numbers", "right", "right", "right", "centre", "left")
        return [
            Column(n, self.label(n), numbers if n in NUMERIC else "left", wraps and n in WORDY)
            for n in names
        ]

    def look(self, rulings=("none", "grid", "grid", "rows", "heading", "stripes", "columns")):
        rulings = self.pick("rulings", *rulings)
        style = self.pick("heading style", "bold", "bold", "plain", "shaded", "reversed")
        heading = {"plain": self.font, "reversed": self.bold.but(colour=WHITE)}
        return Look(
            self.font,
            heading.get(style, self.bold),
            rulings,
            ink=self.detail("ink", BLACK, "#999999"),
            band={"shaded": "#d9dee4", "reversed": self.colour}.get(style),
            headings=self.pick("headings", "plain", "plain", "centred", "wrapped"),
            air=self.detail("air", 0.15, 0.3, 0.45),
            stretch=self.detail("stretch", True, True, False),
        )

    def table(self, columns, rows, look, width=None, offset=0):
        """A table, in smaller type if need be. Its last row may be a total, so it fits in bold."""
        while True:
            total = {name: look.font.but(bold=True)(cell) for name, cell in rows[-1].items()}
            table = Table(self.sheet, columns, [*rows, total], look, width, offset)
            if table.fits:
                return table
            look = replace(look, font=look.font.but(0.95), heading=look.heading.but(0.95))

    def heading(self, content, times=1.25, room=6):
        """A heading, kept together with `room` lines of what follows."""
        self.sheet.need(room * self.font.leading)
        font = self.bold.but(times, colour=self.colour)
        self.sheet.paragraph(font(content), after=0.4 * self.font.size)

    def skip(self, lines=1):
        self.sheet.y += lines * self.font.leading

    def masthead(self, cover=True):
        sheet = self.sheet
        if cover and (self.has("cover page", 0.1) or self.surprise("one cover page", 0.1)):
            sheet.y = sheet.height / 3
            sheet.paragraph(self.bold.but(2.4)(self.title), after=12, align="centre")
            sheet.paragraph(self.font.but(1.4)(self.publisher), after=12, align="centre")
            sheet.paragraph(self.font(Value(self.data.date())), after=40, align="centre")
            sheet.paragraph(self.font(self.data.prose(2, 4)))
            sheet.new_page()
        align = self.detail("title", "left", "left", "centre")
        sheet.paragraph(self.bold.but(1.7, colour=self.colour)(self.title), after=2, align=align)
        sheet.paragraph(self.font.but(colour=GREY)(self.publisher), align=align)
        self.skip()

    def notice(self):
        """Prose of another length in each document, which shifts what follows."""
        if self.has("blocks shift", 0.6):
            self.sheet.paragraph(self.font(self.data.prose(0, 7)))
            self.skip()

    def begin(self, parent=True):
        """Print the top of the document and return the record under which all others go."""
        self.masthead()
        sheet, data, top = self.sheet, self.data, self.root
        facts = {"number": data.code(), "issued": data.date(), "customer": data.company()}
        if parent and self.has("document header as parent", 0.4):
            top = top.add("document")
            facts = top.fill(facts)
        else:
            facts = {name: Value(text) for name, text in facts.items()}
        layout = self.detail("facts", "beside", "below", "one line")
        if layout == "one line":
            parts = [[self.label(name, ": "), value, "   "] for name, value in facts.items()]
            sheet.paragraph(self.font(parts))
        for i, (name, value) in enumerate(facts.items()):
            if layout == "beside":
                sheet.write(sheet.left, sheet.y + 8, self.bold(self.label(name, ":")))
                sheet.write(sheet.left + 11 * self.font.size, sheet.y + 8, self.font(value))
                self.skip(1.15)
            elif layout == "below":
                lines = [self.font.but(0.85, colour=GREY)(self.label(name)), self.bold(value)]
                sheet.block(sheet.left + 130 * i, sheet.y, lines, self.font.leading)
        self.skip(3 if layout == "below" else 1)
        self.notice()
        return top

    def finish(self):
        sheet, small = self.sheet, self.font.but(0.85, colour=GREY)
        sheet.resume = None
        if self.has("closing note", 0.4):
            self.skip(1.5)
            sheet.paragraph(small(self.data.prose(1, 3)))
        furniture = self.pick("furniture", "none", "footer", "footer", "both", "both")
        left, right, foot = sheet.margin, sheet.width - sheet.margin, sheet.height - sheet.margin
        for number in sheet.each_page():
            if furniture != "none":
                count = f"{self.word('page')} {number} / {len(sheet.pages)}"
                sheet.write(right, foot + 8, small(count), "right")
                sheet.write(left, foot + 8, small(f"{self.data.date(3)} 08:15"))
            if furniture == "both":
                sheet.write(left, sheet.margin - 4, small(self.publisher))
                sheet.write(right, sheet.margin - 4, small(self.title), "right")
                sheet.shape(left, sheet.margin, right, sheet.margin, stroke=GREY)

    def watermark(self, marked=()):
        """Lay a word across each page, but no letter's centre in a marked (page, box)."""
        if not self.has("watermark", 0.12):
            return
        sheet, font = self.sheet, Font("sans", 72, bold=True, colour=PALE)
        text, diagonal = self.detail("stamp", "DRAFT", "COPY", "SPECIMEN"), 0.5**0.5
        along = [font.width(text[:i]) + font.width(c) / 2 for i, c in enumerate(text)]
        up, reach = 0.38 * font.size, 0.15 * font.size
        x = (sheet.width - diagonal * font.width(text)) / 2
        centres = [(x + diagonal * (a - up), -diagonal * (a + up)) for a in along]
        for page in sheet.each_page():
            boxes = [box for number, box in marked if number == page]
            for y in range(int(0.65 * sheet.height), int(sheet.height), 10):
                near = [(u - reach, y + v - reach, u + reach, y + v + reach) for u, v in centres]
                if not any(overlap(a, b) for a in near for b in boxes):
                    stamp = Piece(page, x, y, font.width(text), text, font, angle=45)
                    sheet.pages[page - 1].insert(0, stamp)
                    break
