"""Pages to draw on, which remember where each value was printed.

Positions are points from the top left corner of the upright page.
"""

import io
import re
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from reportlab.lib.pagesizes import A4
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

FACES = {  # regular, bold, italic, bold italic
    "sans": ("Helvetica", "Helvetica-Bold", "Helvetica-Oblique", "Helvetica-BoldOblique"),
    "serif": ("Times-Roman", "Times-Bold", "Times-Italic", "Times-BoldItalic"),
    "mono": ("Courier", "Courier-Bold", "Courier-Oblique", "Courier-BoldOblique"),
    "ja": ("HeiseiMin-W3", "HeiseiKakuGo-W5") * 2,
    "zh": ("STSong-Light",) * 4,
}
for _name in {*FACES["ja"], *FACES["zh"]}:
    pdfmetrics.registerFont(UnicodeCIDFont(_name))

BLACK, GREY, PALE, WHITE = "#000000", "#666666", "#eceff2", "#ffffff"
ALIGN = {"left": 0, "top": 0, "centre": 0.5, "right": 1, "bottom": 1}
ASCENT, DESCENT = 0.85, 0.2  # font sizes above and below the baseline that a mark covers
LEADING = 1.2  # font sizes from one line of a paragraph to the next
CJK = "\u3000-\u9fff"
TOKEN = re.compile(f"\n| +|[{CJK}]。?|[^ \n{CJK}]+")


@dataclass(frozen=True)
class Font:
    family: str = "sans"
    size: float = 9
    bold: bool = False
    italic: bool = False
    colour: str = BLACK

    @property
    def face(self):
        return FACES[self.family][self.bold + 2 * self.italic]

    @property
    def leading(self):
        return LEADING * self.size

    def but(self, times=1, **changes):
        return replace(self, **{"size": self.size * times, **changes})

    def width(self, text):
        return pdfmetrics.stringWidth(text, self.face, self.size)

    def __call__(self, content):
        """Set content in this font, as runs. Content is text, a Value, a Run or a list of them."""
        if isinstance(content, list):
            return [run for part in content for run in self(part)]
        if isinstance(content, Value):
            return [Run(content.source, self, content)]
        return [content] if isinstance(content, Run) else [Run(content, self)] if content else []


@dataclass(eq=False)
class Value:
    """A piece of data, as against the template's own text."""

    source: str
    pieces: list = field(default_factory=list)

    @property
    def text(self):
        return " ".join(piece.text for piece in self.pieces)


class Run(NamedTuple):
    text: str
    font: Font
    value: Value | None = None


@dataclass(eq=False)
class Piece:
    """A run as it was placed on a page."""

    page: int
    x: float
    baseline: float
    width: float
    text: str
    font: Font
    angle: float = 0

    @property
    def box(self):
        size = self.font.size
        if self.angle == 90:
            # PyMuPDF puts upside-down CJK characters on the wrong side of their baseline.
            left, right = self.x - ASCENT * size, self.x + 2 * DESCENT * size
            return (left, self.baseline - self.width, right, self.baseline)
        top, bottom = self.baseline - ASCENT * size, self.baseline + DESCENT * size
        return (self.x, top, self.x + self.width, bottom)

    def draw(self, canvas):
        canvas.saveState()
        canvas.translate(self.x, -self.baseline)
        canvas.rotate(self.angle)
        canvas.scale(self.width / self.font.width(self.text), 1)
        canvas.setFont(self.font.face, self.font.size)
        canvas.setFillColor(self.font.colour)
        canvas.drawString(0, 0, self.text)
        canvas.restoreState()


class Shape(NamedTuple):
    """A rectangle, or a line where it has no width or no height."""

    box: tuple
    fill: str | None
    stroke: str | None
    weight: float

    def draw(self, canvas):
        x0, y0, x1, y1 = self.box
        canvas.setLineWidth(self.weight)
        canvas.setFillColor(self.fill or BLACK)
        canvas.setStrokeColor(self.stroke or BLACK)
        if x0 == x1 or y0 == y1:
            canvas.line(x0, -y0, x1, -y1)
        else:
            canvas.rect(x0, -y1, x1 - x0, y1 - y0, stroke=bool(self.stroke), fill=bool(self.fill))


def width_of(runs):
    return sum(run.font.width(run.text) for run in runs)


def wrap(runs, width=float("inf"), hang=0):
    """Break runs into lines at spaces, newlines and CJK characters."""
    words = []
    for run in runs:
        for text in TOKEN.findall(run.text):
            if not words or text.isspace() or re.match(f"[\\s{CJK}]", words[-1][-1].text[-1]):
                words.append([])
            words[-1].append(run._replace(text=text))
    lines, used = [[]], 0
    for word in words:
        text, length = word[0].text, width_of(word)
        if text == "\n" or (lines[-1] and not text.isspace() and used + length > width + 0.01):
            lines.append([])
            used = hang
        if text != "\n":
            lines[-1] += word
            used += length
    for line in lines:
        while line and line[-1].text.isspace():
            line.pop()
    return [
        [Run("".join(r.text for r in same), *key) for key, same in groupby(line, lambda r: r[1:])]
        for line in lines
        if line
    ]


class Sheet:
    """A document being drawn, with a cursor `y` that flows down its lanes and pages."""

    def __init__(self, size=A4, margin=48, scale=1, rotation="none"):
        self.width, self.height = size
        self.margin, self.scale, self.rotation = margin, scale, rotation
        self.top, self.bottom = margin + 14, self.height - margin - 14
        self.pages, self.values = [], []
        self.resume = None  # draws what is repeated at the top of a new lane
        self.lanes = [(margin, self.width - margin)]
        self.new_page()

    def new_page(self):
        self.pages.append([])
        self.page = len(self.pages)
        self._enter(0, self.top)

    def split(self, count, gutter=20):
        """From here on, flow through `count` lanes side by side."""
        step = (self.width - 2 * self.margin + gutter) / count
        lefts = [self.margin + i * step for i in range(count)]
        self.lanes = [(left, left + step - gutter) for left in lefts]
        self._enter(0, self.y)

    def _enter(self, lane, top):
        self.lane, self.lane_top, self.y = lane, top, top
        self.left, self.right = self.lanes[lane]

    def need(self, height):
        """Go on to the next lane or page unless this much room is left."""
        if self.y + height <= self.bottom:
            return
        if self.lane + 1 < len(self.lanes):
            self._enter(self.lane + 1, self.lane_top)
        else:
            self.new_page()
        if self.resume:
            self.resume()

    def write(self, x, baseline, runs, align="left", angle=0):
        """Print one line and return where it ends."""
        x -= ALIGN[align] * width_of(runs)
        for text, font, value in runs:
            piece = Piece(self.page, x, baseline, font.width(text), text, font, angle)
            self.pages[self.page - 1].append(piece)
            if value:
                if not value.pieces:
                    self.values.append(value)
                value.pieces.append(piece)
            x += piece.width
        return x

    def block(self, x, top, lines, leading, align="left"):
        """Print lines under each other and return where they end."""
        for i, line in enumerate(lines):
            self.write(x, top + (i + 0.78) * leading, line, align)
        return top + len(lines) * leading

    def paragraph(self, runs, indent=0, hang=0, after=0, align="left"):
        """Print wrapped text at the cursor. It may run over into the next lane or page."""
        leading = max((run.font.leading for run in runs), default=0)
        for i, line in enumerate(wrap(runs, self.right - self.left - indent, hang)):
            self.need(leading)
            left = self.left + indent + (hang if i else 0)
            x = left + ALIGN[align] * (self.right - left)
            self.y = self.block(x, self.y, [line], leading, align)
        self.y += after

    def shape(self, x0, y0, x1, y1, fill=None, stroke=None, weight=0.5):
        self.pages[self.page - 1].append(Shape((x0, y0, x1, y1), fill, stroke, weight))

    def rule(self, colour=BLACK, weight=0.5):
        self.shape(self.left, self.y, self.right, self.y, stroke=colour, weight=weight)

    def each_page(self):
        """Go back over the pages, to add what needs their count."""
        for number in range(1, len(self.pages) + 1):
            self.page = number
            yield number

    def displayed(self, box):
        x0, y0, x1, y1 = box
        if self.rotation == "sideways":
            box = (y0, self.width - x1, y1, self.width - x0)
        return [round(self.scale * side, 1) for side in box]

    def pdf(self):
        """Rotation is "none", "attribute" (shown upright by /Rotate) or "sideways" (as it lies)."""
        width, height = self.width * self.scale, self.height * self.scale
        size = (height, width) if self.rotation == "sideways" else (width, height)
        file = io.BytesIO()
        canvas = Canvas(file, size, invariant=True)
        for page in self.pages:
            canvas.setPageRotation(90 if self.rotation == "attribute" else 0)
            if self.rotation == "none":
                canvas.translate(0, height)
            else:
                canvas.rotate(90)
            canvas.scale(self.scale, self.scale)
            for item in page:
                item.draw(canvas)
            canvas.showPage()
        canvas.save()
        return file.getvalue()
