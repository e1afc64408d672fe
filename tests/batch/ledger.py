"""A plain family of any length, for trying the commands on many files and on long ones."""

import json
import random

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT, SIZE, PITCH, FIRST_ROW = 595, 842, 10, 16, 130
COLUMNS = {"code": 60, "day": 140, "article": 240, "amount": 530}
WORDS = ("Oak", "Steel", "Glass", "Crème", "Linen"), ("table", "shelf", "lamp", "bowl", "chair")


def write_ledger(path, pages=1, rows=8, seed=0, article=None, **options):
    """Write a ledger, and return its rows: page, code, day, article and amount."""
    rng, truth = random.Random(seed), []
    canvas = Canvas(str(path), (WIDTH, HEIGHT), invariant=True, **options)
    for page in range(1, pages + 1):
        canvas.setFont("Helvetica-Bold", 16)
        canvas.drawString(60, HEIGHT - 70, "Warehouse ledger")
        canvas.setFont("Helvetica-Bold", SIZE)
        _draw(canvas, FIRST_ROW - 20, [name.title() for name in COLUMNS])
        canvas.setFont("Helvetica", SIZE)
        for row in range(rows):
            cells = [
                f"K-{rng.randrange(10_000):04}",
                f"{rng.randint(13, 28)}.{rng.randint(1, 12):02}.2024",
                article or " ".join(map(rng.choice, WORDS)),
                f"{rng.uniform(1, 5000):,.2f}",
            ]
            _draw(canvas, FIRST_ROW + row * PITCH, cells)
            truth.append([str(page), *cells])
        canvas.showPage()
    canvas.save()
    return truth


def write_examples(path, document, truth):
    """Mark the first two rows of a ledger."""

    def mark(row, name, text):
        left, baseline = _left(name, text), FIRST_ROW + row * PITCH
        right = left + stringWidth(text, "Helvetica", SIZE)
        return {"page": 1, "box": [left, baseline - SIZE, right, baseline + 2]}

    marks = [
        {name: mark(row, name, text) for name, text in zip(COLUMNS, truth[row][1:], strict=True)}
        for row in (0, 1)
    ]
    content = {
        "document": document,
        "patterns": [{"name": "entry", "fields": list(COLUMNS)}],
        "examples": [{"pattern": "entry", "fields": fields} for fields in marks],
    }
    path.write_text(json.dumps(content, indent=1), encoding="utf-8")


def _left(name, text):
    return COLUMNS[name] - (stringWidth(text, "Helvetica", SIZE) if name == "amount" else 0)


def _draw(canvas, baseline, cells):
    for name, text in zip(COLUMNS, cells, strict=True):
        canvas.drawString(_left(name, text), HEIGHT - baseline, text)
