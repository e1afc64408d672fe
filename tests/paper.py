"""PDFs typed out in the tests, and clicks on them given by the text that they select.

Two or more spaces part the texts of a line, each of which stands where it is typed. Figures are
flush right. `*...*` is bold, `!...!` is red italics, and a line of `===` starts a new page. `|` and
`+---+` are rulings.
"""

import re
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from lixtopdf.extract.replay import extract
from lixtopdf.induce.learn import learn
from lixtopdf.layout.document import Document
from lixtopdf.spatial.box import Box
from lixtopdf.wrapper.examples import Example, Examples, Level, Mark
from lixtopdf.wrapper.xmlfile import dumps, loads

WIDTH, HEIGHT, MARGIN = 595, 842, 40
SIZE, STEP, PITCH = 9, 6, 13
FONTS = {"**": "Helvetica-Bold", "!!": "Helvetica-BoldOblique"}
RULING = re.compile(r"\+-+\+|(?<!\S)\|(?!\S)")


@dataclass(frozen=True)
class Run:
    page: int
    x: float
    baseline: float
    text: str
    font: str


class Paper:
    def __init__(self, path, text):
        self.path, self.name, self.runs = Path(path), Path(path).name, []
        canvas = Canvas(str(path), (WIDTH, HEIGHT), invariant=True)
        for page, typed in enumerate(re.split(r"(?m)^===\n", dedent(text)), 1):
            canvas.lines(list(_rulings(typed)))
            for run in _runs(page, re.sub(RULING, lambda found: " " * len(found[0]), typed)):
                self.runs.append(run)
                canvas.setFont(run.font, SIZE)
                canvas.setFillColorRGB(0.75 * (run.font == FONTS["!!"]), 0, 0)
                canvas.drawString(run.x, HEIGHT - run.baseline, run.text)
            canvas.showPage()
        canvas.save()

    def mark(self, text, nth=1):
        """The box of the nth place where this text stands as whole words."""
        places = [
            (run, found.start())
            for run in self.runs
            for found in re.finditer(rf"(?<![\w.]){re.escape(text)}(?!\w|\.\d)", run.text)
        ]
        run, start = places[nth - 1]
        x = run.x + stringWidth(run.text[:start], run.font, SIZE)
        right = x + stringWidth(text, run.font, SIZE)
        return Mark(run.page, Box(x, run.baseline - SIZE, right, run.baseline + 2))

    def example(self, pattern, *, reject=False, partial=False, **values):
        """A value is a text, a mark, or a list of those for one in pieces."""
        fields = {
            name: tuple(
                self.mark(piece) if isinstance(piece, str) else piece
                for piece in (value if isinstance(value, list) else [value])
            )
            for name, value in values.items()
        }
        return Example(pattern, fields, self.name, reject=reject, partial=partial)

    def extract(self, wrapper, pages=None):
        with Document(self.path, pages=pages) as document:
            return extract(wrapper, document)

    def rows(self, wrapper):
        return rows_of(self.extract(wrapper), wrapper)


def _rulings(typed):
    for number, line in enumerate(typed.splitlines()):
        y = HEIGHT - MARGIN - PITCH * number + SIZE / 3
        for found in RULING.finditer(line):
            left, right = MARGIN + STEP * found.start(), MARGIN + STEP * (found.end() - 1)
            yield (left, y, right, y) if right > left else (left, y - PITCH, left, y + PITCH)


def _runs(page, typed):
    for number, line in enumerate(typed.splitlines()):
        for found in re.finditer(r"\S+(?: \S+)*", line):
            text = found[0]
            font = FONTS.get(text[0] + text[-1])
            text, font = (text[1:-1], font) if font else (text, "Helvetica")
            x = MARGIN + STEP * found.start()
            if re.fullmatch(r"-?[\d,.]+", text):
                x = MARGIN + STEP * found.end() - stringWidth(text, font, SIZE)
            yield Run(page, x, MARGIN + PITCH * number, text, font)


def rows_of(result, wrapper):
    return [
        tuple(row.values[name].text if name in row.values else "" for name in wrapper.field_names)
        for row in result.rows()
    ]


def teach(papers, *examples, base=None):
    """Learn from the examples, whose order gives the nesting, and pass the wrapper through XML."""
    fields = {}
    for example in examples:
        fields.setdefault(example.pattern, {}).update(example.fields)
    levels = tuple(Level(pattern, tuple(names)) for pattern, names in fields.items())
    documents = {paper.name: Document(paper.path) for paper in papers}
    try:
        return loads(dumps(learn(Examples(levels, examples), documents, base=base)))
    finally:
        for document in documents.values():
            document.close()


STOCK = """
    *Depot stock report*
    Depot:          {depot}
    Counted on:     {day}

    *No*   *Article*                  *Qty*       *Price*       *Value*
{lines}

    Counted by the night shift.
"""
ARTICLES = (
    ("Brass hinge", 4, 2.5),
    ("Oak panel", 2, 31.2),
    ("Copper wire", 10, 0.85),
    ("Steel bracket", 7, 4.1),
    ("Glass shelf", 3, 12.75),
    ("Rubber seal", 12, 0.4),
)


def stock(articles=ARTICLES, depot="Eastmere", day="14.03.2024"):
    """A report with a head, numbered rows whose figures multiply, and a total."""
    lines = [
        f"    {number:4}   {name:20}{quantity:12}{price:14.2f}{quantity * price:14.2f}"
        for number, (name, quantity, price) in enumerate(articles, 1)
    ]
    total = f"*{sum(quantity * price for _, quantity, price in articles):.2f}*"
    lines.append(f"{'':11}{'*Total*':30}{total:>30}")
    return dedent(STOCK.format(depot=depot, day=day, lines="\n".join(lines)))


def stock_examples(sample):
    """The clicks on the head and on the first row of `stock()`."""
    return (
        sample.example("report", depot="Eastmere", day="14.03.2024"),
        sample.example("item", no="1", article="Brass hinge", qty="4", price="2.50", value="10.00"),
    )
