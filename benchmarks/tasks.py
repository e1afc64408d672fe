"""Record tasks for the benchmarks: a folder of PDFs with `examples.json` and `expected.csv`."""

import argparse
import csv
import re
import unicodedata
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from fnmatch import fnmatch
from pathlib import Path

from lixtopdf.extract.replay import extract
from lixtopdf.induce.learn import learn
from lixtopdf.layout.document import Document
from lixtopdf.wrapper.examplefile import load_examples
from lixtopdf.wrapper.xmlfile import dumps, loads

_SPACE_BESIDE_CJK = re.compile(r"(?<=[\u3000-\u9fff]) | (?=[\u3000-\u9fff])")


def tidy(text):
    """Values that differ only in how their lines were joined are the same."""
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    return _SPACE_BESIDE_CJK.sub("", text).replace("- ", "-")


class Task(ExitStack):
    """Its documents stay open until it is left."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self.name = folder, folder.name
        self.examples = load_examples(folder / "examples.json")
        self.fields = [field for level in self.examples.levels for field in level.fields]
        paths = sorted(folder.glob("*.pdf"))
        self.documents = {path.name: self.enter_context(Document(path)) for path in paths}
        self.expected = {name: Counter() for name in self.documents}
        with (folder / "expected.csv").open(encoding="utf-8-sig", newline="") as file:
            for row in csv.DictReader(file):
                self.expected[row["file"]][self.row(row)] += 1

    def row(self, texts):
        return tuple(tidy(texts.get(field, "")) for field in self.fields)

    def rows(self, result):
        return Counter(
            self.row({name: value.text for name, value in row.values.items()})
            for row in result.rows()
        )

    def learn(self, examples):
        """Learn from the marked documents alone, and pass the wrapper through its file format."""
        marked = {e.document: self.documents[e.document] for e in examples.examples}
        return loads(dumps(learn(examples, marked)))

    def run(self, wrapper):
        return {name: extract(wrapper, document) for name, document in self.documents.items()}

    def is_exact(self, name, result):
        return self.rows(result) == self.expected[name]

    def row_f1(self, results):
        found = {name: self.rows(result) for name, result in results.items()}
        right = sum((rows & self.expected[name]).total() for name, rows in found.items())
        total = sum(rows.total() + self.expected[name].total() for name, rows in found.items())
        return 2 * right / total if total else 1.0


def difference(expected, found):
    """Say in a line how two sets of rows differ."""
    missing, extra = expected - found, found - expected
    summary = f"-{missing.total()} +{extra.total()} of {expected.total()}"
    wanted = next(iter(missing), None)
    if wanted and extra:
        got = max(extra, key=lambda row: sum(a == b for a, b in zip(row, wanted, strict=True)))
        pairs = [f"{a[:60]!r} is {b[:60]!r}" for a, b in zip(wanted, got, strict=True) if a != b]
        return f"{summary}: {'; '.join(pairs[:3])}"
    return f"{summary}: {[text[:24] for text in wanted or next(iter(extra), ())]}"


def parser_for(description):
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", default="*", metavar="GLOB", help="the names of the tasks")
    parser.add_argument("--jobs", type=int, default=1, metavar="N")
    return parser


def folders_in(roots, only):
    found = (path.parent for root in roots for path in sorted(Path(root).rglob("task.json")))
    return [folder for folder in found if fnmatch(folder.name, only)]


def each(work, items, jobs):
    """Yield the outcomes in order, as they come."""
    if jobs == 1:
        yield from map(work, items)
    else:
        with ProcessPoolExecutor(jobs) as pool:
            yield from pool.map(work, items)
