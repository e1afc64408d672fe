"""Sets tables and the matter around them with ReportLab, and reads them back."""

import random
from xml.sax.saxutils import escape

from reportlab.lib import colors
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate, Spacer, Table

from lixtopdf.layout.document import Document
from lixtopdf.understand.tables.survey import whole_tables

WIDTH, HEIGHT = 612, 792
LOOKS = ("grid", "booktabs", "lines", "posts", "zebra", "tiles", "bare")
WORDS = [
    "harbour",
    "meadow",
    "lantern",
    "orchard",
    "quarry",
    "timber",
    "river",
    "canal",
    "market",
    "bridge",
    "valley",
    "granite",
    "willow",
    "copper",
    "barley",
    "ferry",
    "signal",
    "tunnel",
    "garden",
    "cellar",
    "northern",
    "coastal",
    "annual",
    "public",
    "rural",
    "mixed",
]


def sentence(chance, count):
    return " ".join(chance.choice(WORDS) for _ in range(count)).capitalize()


def prose(seed=0, sentences=5):
    chance = random.Random(seed)
    return text(" ".join(sentence(chance, chance.randint(7, 14)) + "." for _ in range(sentences)))


def text(words, **style):
    usual = {"fontName": "Times-Roman", "fontSize": 10, "leading": 12, "spaceAfter": 6}
    return Paragraph(escape(words), ParagraphStyle("text", **usual | style))


def table(
    rows, look="booktabs", heading=1, widths=None, extra=(), valign="TOP", padding=2, repeat=0
):
    """Return a table in which numbers are set right and long text wraps."""

    def cell(row, column, words):
        numeric = column > 0 and not any(c.isalpha() for c in rows[-1][column])
        font = "Helvetica-Bold" if row < heading else "Helvetica"
        align = 1 if row < heading - 1 and column else 2 * numeric
        return text(words, fontName=font, fontSize=9, leading=10.5, alignment=align)

    widths = widths or [
        min(
            130,
            max(stringWidth(row[i], "Helvetica-Bold", 9) for row in rows[max(0, heading - 1) :]),
        )
        + 16
        for i in range(len(rows[0]))
    ]
    everywhere, black = ((0, 0), (-1, -1)), colors.black
    under_heading = ("LINEBELOW", (0, heading - 1), (-1, heading - 1), 0.5, black)
    style = {
        "grid": [("GRID", *everywhere, 0.5, black)],
        "booktabs": [
            ("LINEABOVE", (0, 0), (-1, 0), 1, black),
            under_heading,
            ("LINEBELOW", (0, -1), (-1, -1), 1, black),
        ],
        "lines": [("LINEBELOW", (0, heading - 1), (-1, -1), 0.3, black)],
        "posts": [
            ("BOX", *everywhere, 1, black),
            ("LINEAFTER", *everywhere, 0.5, black),
            under_heading,
        ],
        "zebra": [("ROWBACKGROUNDS", (0, heading), (-1, -1), [colors.lightgrey, None])],
        "tiles": [
            ("BACKGROUND", *everywhere, colors.lightblue),
            ("GRID", *everywhere, 1, colors.white),
        ],
        "bare": [],
    }[look]
    spacing = [(side, *everywhere, padding) for side in ("TOPPADDING", "BOTTOMPADDING")]
    return Table(
        [[cell(r, c, words) for c, words in enumerate(row)] for r, row in enumerate(rows)],
        widths,
        style=[*style, *spacing, ("VALIGN", *everywhere, valign), *extra],
        repeatRows=repeat,
        spaceBefore=6,
        spaceAfter=10,
    )


def gap(points=14):
    return Spacer(1, points)


def build(path, *story):
    SimpleDocTemplate(str(path), pagesize=(WIDTH, HEIGHT), leftMargin=40, rightMargin=40).build(
        list(story)
    )
    return path


def typed(path, lines, font="Courier", draw=None):
    """Write lines of text, or of (x, text) pairs, 12 points apart from y = 100."""
    canvas = Canvas(str(path), pagesize=(WIDTH, HEIGHT))
    canvas.setFont(font, 10)
    for index, line in enumerate(lines):
        for x, words in [(60, line)] if isinstance(line, str) else line:
            canvas.drawString(x, HEIGHT - 100 - 12 * index, words)
    if draw:
        draw(canvas)
    canvas.save()
    return path


def read(path, areas=()):
    with Document(path) as document:
        return whole_tables(document, areas)


def grids(path, areas=()):
    return [found.grid() for found in read(path, areas)]


def random_rows(chance):
    """Return a heading and rows with wrapped labels, notes, several forms of number and blanks."""
    forms = [
        lambda: f"{chance.randint(1, 99999):,}",
        lambda: f"{chance.uniform(-50, 50):.1f}",
        lambda: f"{chance.uniform(0, 99):.1f}%",
        lambda: f"{chance.randint(10, 99)} ({chance.uniform(1, 40):.1f})",
        lambda: chance.choice(WORDS).capitalize(),
    ]
    columns = [chance.choice(forms[:4]), *chance.choices(forms, k=chance.randint(0, 3))]
    if len(columns) < 3 and chance.random() < 0.4:
        columns.append(lambda: sentence(chance, chance.randint(1, 12)))
    rows = [[word.capitalize() for word in chance.sample(WORDS, len(columns) + 1)]]
    count = chance.randint(3, 12)
    for index in range(count):
        values = [form() for form in columns]
        if len(values) > 1 and index < count - 1 and chance.random() < 0.15:
            values[chance.randrange(len(values))] = ""
        rows.append([sentence(chance, chance.choice([1, 1, 2, 2, 3, 7])), *values])
    return rows
