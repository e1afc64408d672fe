"""The right answer for what was drawn, the marks that teach it, and the folder that holds both."""

import csv
import json
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from tests.generator.canvas import Piece, Value

MOST_EXAMPLES = 3  # of one pattern


@dataclass(eq=False)
class Record:
    """An instance of a pattern. The root, with no pattern, stands for the document."""

    pattern: str | None = None
    values: dict = field(default_factory=dict)
    children: list = field(default_factory=list)

    def add(self, pattern):
        self.children.append(Record(pattern))
        return self.children[-1]

    def put(self, name, text):
        """Give a field its value, and return that to be printed. Records may share a Value."""
        self.values[name] = Value(text) if text and isinstance(text, str) else text or None
        return self.values[name]

    def fill(self, texts):
        return {name: self.put(name, text) for name, text in texts.items()}

    def filled(self):
        return {name: value for name, value in self.values.items() if value}

    def levels(self):
        level = self.children
        while level:
            yield level
            level = [child for record in level for child in record.children]

    def rows(self):
        own = {name: value.text for name, value in self.filled().items()}
        return [own | row for child in self.children for row in child.rows()] or [own]


@dataclass(frozen=True)
class Document:
    name: str
    pdf: bytes = field(repr=False)
    rows: list  # of dicts from every field to its text
    values: list  # the text of all data that is printed, whether a field takes it or not

    @classmethod
    def of(cls, name, sheet, root, fields):
        rows = [{key: row.get(key, "") for key in fields} for row in root.rows()]
        return cls(name, sheet.pdf(), rows, [value.text for value in sheet.values])


@dataclass(frozen=True)
class Family:
    name: str
    documents: list
    examples: dict  # the content of examples.json
    traits: list = field(default_factory=list)

    @property
    def fields(self):
        return fields_of(self.examples)

    @property
    def values(self):
        return [value for document in self.documents for value in document.values]

    def write(self, folder, about=True, examples="examples.json", expected="expected.csv"):
        """Write the PDFs, the marks, the right rows and, if `about`, task.json."""
        folder = Path(folder)
        folder.mkdir(parents=True, exist_ok=True)
        for document in self.documents:
            (folder / document.name).write_bytes(document.pdf)
        with (folder / expected).open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, ["file", *self.fields], lineterminator="\n")
            writer.writeheader()
            writer.writerows({"file": d.name} | row for d in self.documents for row in d.rows)
        _write_json(folder / examples, self.examples)
        if about:
            task = {
                "title": self.name,
                "publisher": "generated",
                "documents": {document.name: {} for document in self.documents},
                "traits": self.traits,
                "labels": "recorded while the pages were drawn",
            }
            _write_json(folder / "task.json", task)
        return folder


def _write_json(path, content):
    path.write_bytes((json.dumps(content, ensure_ascii=False, indent=2) + "\n").encode())


def fields_of(examples):
    return [name for pattern in examples["patterns"] for name in pattern["fields"]]


def choose(records, least, random):
    """The records that a careful user marks.

    They show every field and a wrapped value. Where records share a heading, as the cells of a
    cross table do, there are two from different rows and columns.
    """

    def shown(record):
        values = record.filled()
        return {*values, *(None for value in values.values() if len(value.pieces) > 1)}

    chosen, first = records[:1], set(records[0].filled().values())
    rest = [record for record in records if first.isdisjoint(record.values.values())]
    if len(rest) < len(records) - 1:
        least = max(least, 2)
    while rest and len(chosen) < MOST_EXAMPLES:
        seen = set().union(*map(shown, chosen))
        news = {record: shown(record) - seen for record in rest}
        best = max(rest, key=lambda record: (len(news[record] - {None}), len(news[record])))
        if not news[best]:
            if len(chosen) >= least:
                break
            best = random.choice(rest)
        chosen.append(best)
        rest.remove(best)
    return sorted(chosen, key=records.index)


def boxes_of(sheet, value):
    """One box for each page that a value is on, or one for each line if that would hold more."""
    for page, pieces in groupby(value.pieces, lambda piece: piece.page):
        pieces = list(pieces)
        x0, y0, x1, y1 = zip(*(piece.box for piece in pieces), strict=True)
        whole = (min(x0), min(y0), max(x1), max(y1))
        others = (p for p in sheet.pages[page - 1] if isinstance(p, Piece) and p not in pieces)
        if y0 != tuple(sorted(y0)) or any(overlap(whole, p.box) for p in others if not p.angle):
            yield from ((page, piece.box) for piece in pieces)
        else:
            yield page, whole


def overlap(a, b):
    return min(a[2], b[2]) - max(a[0], b[0]) > 0.01 and min(a[3], b[3]) > max(a[1], b[1])


def mark(name, sheet, levels):
    """The content of examples.json, given the records to mark for each pattern."""
    patterns, examples = [], []
    for records in levels:
        parent = {"parent": patterns[-1]["name"]} if patterns else {}
        names = dict.fromkeys(key for record in records for key in record.values)
        fields = [key for key in names if any(record.values.get(key) for record in records)]
        patterns.append({"name": records[0].pattern, **parent, "fields": fields})
        for record in records:
            marked = {}
            for key, value in record.filled().items():
                marks = [{"page": n, "box": sheet.displayed(b)} for n, b in boxes_of(sheet, value)]
                marked[key] = marks if len(marks) > 1 else marks[0]
            examples.append({"pattern": record.pattern, "fields": marked})
    return {"document": name, "patterns": patterns, "examples": examples}
