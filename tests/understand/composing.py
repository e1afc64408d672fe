"""Sets small documents line by line, as a typesetter would."""

from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from lixtopdf.layout.document import Document
from lixtopdf.understand.structure import read_structure

WIDTH, HEIGHT = 612, 792
ROMAN, BOLD, ITALIC, MONO = "Times-Roman", "Times-Bold", "Times-Italic", "Courier"
FILLER = (
    "the river rises in the hills and runs slowly through wide meadows where cattle graze until it "
    "meets the tide below the old stone bridge and widens into a muddy estuary full of wading birds"
)


def prose(opening, times=1):
    return f"{opening} {' and then '.join([FILLER] * times)}."


class Sheet:
    """A document in the making. `y` counts from the top, and is the next line's baseline."""

    def __init__(self, path):
        self.path = path
        self.canvas = Canvas(str(path), (WIDTH, HEIGHT))
        self.y = 110

    def line(self, text, x=72, y=None, font=ROMAN, size=10):
        self.y = self.y if y is None else y
        self.canvas.setFont(font, size)
        self.canvas.drawString(x, HEIGHT - self.y, text)
        self.y += 1.2 * size
        return x + stringWidth(text, font, size)

    def lines(self, texts, x=72, y=None, **type):
        self.y = self.y if y is None else y
        for text in texts:
            self.line(text, x, **type)
        self.y += 9

    def paragraph(self, text, x=72, y=None, width=460, font=ROMAN, size=10):
        self.lines(simpleSplit(text, font, size, width), x, y, font=font, size=size)

    def heading(self, text, size=13, font=BOLD, x=72):
        self.y += 8
        self.line(text, x, font=font, size=size)
        self.y += 3

    def item(self, marker, text, x=72):
        y = self.y
        self.line(marker, x)
        self.paragraph(text, x + 16, y, width=420)
        self.y -= 7

    def rule(self, x0, x1, y):
        self.canvas.line(x0, HEIGHT - y, x1, HEIGHT - y)

    def table(self, rows, x=72):
        self.rule(x, x + 330, self.y - 10)
        for index, row in enumerate(rows):
            y = self.y
            for column, text in enumerate(row):
                self.line(text, x + 4 + 120 * column, y, font=ROMAN if index else BOLD)
            if index in (0, len(rows) - 1):
                self.rule(x, x + 330, y + 4)
            self.y = y + 15
        self.y += 12

    def chart(self, x, y):
        """Draw a bar chart that is 160 wide and 100 high, with its labels."""
        self.rule(x, x + 160, y + 100)
        self.canvas.line(x, HEIGHT - y, x, HEIGHT - y - 100)
        for index, height in enumerate((30, 85, 55, 70)):
            self.canvas.rect(x + 10 + 38 * index, HEIGHT - y - 100, 24, height, stroke=0, fill=1)
            self.line(f"Q{index + 1}", x + 16 + 38 * index, y + 110, size=7)
        self.y = y + 130

    def turn(self):
        self.canvas.showPage()
        self.y = 110

    def save(self):
        self.canvas.save()
        return self.path

    def read(self):
        return structure_of(self.save())


def structure_of(path):
    with Document(path) as document:
        return read_structure(document)


def texts(structure, role):
    return [element.text for element in structure if element.role == role]


def openings(structure):
    return [element.text.split()[0] for element in structure if element.text]


def report(path):
    """Write two pages with a title, sections, a list, a table, a chart and a running head."""
    sheet = Sheet(path)
    sheet.line("Rivers of the North", font=BOLD, size=20)
    sheet.heading("1 Sources")
    sheet.paragraph(prose("First"))
    sheet.item("•", "Springs")
    sheet.item("•", "Melting snow")
    sheet.heading("1.1 Flow", size=11)
    sheet.paragraph(prose("Second"))
    sheet.lines(["Table 1: Flow by river"])
    sheet.table(
        [
            ("River", "Length", "Flow"),
            ("Aire", "148", "35.7"),
            ("Don", "111", "16.2"),
            ("Ure", "119", "21.0"),
        ]
    )
    for number in (1, 2):
        if number == 2:
            sheet.turn()
            sheet.heading("2 Mouths")
            sheet.paragraph(prose("Third"))
            sheet.chart(150, sheet.y + 10)
            sheet.lines(["Figure 1: Silt by quarter"])
        sheet.line("Survey of Waters", y=40, size=8)
        sheet.line(str(number), 300, 750)
    return sheet.save()
