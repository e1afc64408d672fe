"""Score the suggested wrapper of each record task on the task's innermost fields.

The suggestion is made from the task's marked document, with its other documents as witnesses and
none of its marks. Each innermost field is matched with the suggested column that shares the most
values with it, and a row counts only if all those fields are right.
"""

import argparse
import csv
import json
import re
import time
import unicodedata
from collections import Counter
from contextlib import ExitStack
from itertools import pairwise, product
from pathlib import Path
from statistics import mean

from lixtopdf.errors import LixtoError
from lixtopdf.extract.replay import extract
from lixtopdf.induce.learn import learn
from lixtopdf.induce.suggest import suggest
from lixtopdf.layout.document import Document

GOOD = 0.9
"""The row F1 from which a suggestion counts as usable."""

Table = list[dict[str, str]]


def tidy(value: str) -> str:
    value = " ".join(unicodedata.normalize("NFKC", value).split())
    return re.sub(r"(?<=[\u3000-\u9fff]) | (?=[\u3000-\u9fff])", "", value).replace("- ", "-")


def suggested_rows(task: Path, first: str) -> tuple[Table, float]:
    names = [first, *sorted(path.name for path in task.glob("*.pdf") if path.name != first)]
    with ExitStack() as stack:
        documents = {name: stack.enter_context(Document(task / name)) for name in names}
        start = time.process_time()
        wrapper = learn(suggest(documents), documents)
        seconds = time.process_time() - start
        return [
            {"file": name} | {field: tidy(value.text) for field, value in row.values.items()}
            for name, document in documents.items()
            for row in extract(wrapper, document).rows()
        ], seconds


def matched_columns(expected: Table, fields: list[str], found: Table) -> dict[str, str]:
    def values(table: Table, column: str) -> Counter[tuple[str, ...]]:
        """Count pairs of neighbours too, since two columns may hold one set of values."""
        cells = [(row["file"], row[column]) for row in table if row.get(column)]
        return Counter(cells) + Counter((*a, *b) for a, b in pairwise(cells))

    wanted = {field: values(expected, field) for field in fields}
    offered = {c: values(found, c) for c in sorted({c for row in found for c in row} - {"file"})}
    shared = {(f, c): (wanted[f] & offered[c]).total() for f, c in product(wanted, offered)}
    columns: dict[str, str] = {}
    for (field, column), count in sorted(shared.items(), key=lambda pair: -pair[1]):
        if count and field not in columns and column not in columns.values():
            columns[field] = column
    return columns


def score(task: Path, diff: int) -> float:
    marks = json.loads((task / "examples.json").read_bytes())
    fields = marks["patterns"][-1]["fields"]
    with (task / "expected.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [
            {k: v if k == "file" else tidy(v) for k, v in r.items()} for r in csv.DictReader(file)
        ]
    expected = [row for row in rows if any(row[field] for field in fields)]
    try:
        found, seconds = suggested_rows(task, marks["document"])
    except LixtoError as error:
        print(f"{task.name:34} row_f1 0.000 ({error})")
        return 0.0
    columns = matched_columns(expected, fields, found)
    right = Counter((row["file"], *(row[field] for field in fields)) for row in expected)
    given = Counter((r["file"], *(r.get(columns.get(f, ""), "") for f in fields)) for r in found)
    f1 = 2 * (right & given).total() / (right.total() + given.total())
    print(f"{task.name:34} row_f1 {f1:.3f} columns {len(columns)}/{len(fields)} ({seconds:.1f} s)")
    for sign, wrong in (("missing", right - given), ("extra  ", given - right)):
        for row in list(wrong)[:diff]:
            print(f"  {sign} {row}"[:200])
    return f1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", type=Path, help="a folder with task folders anywhere below it")
    parser.add_argument("--only", default="*", help="a glob of task names")
    parser.add_argument("--diff", type=int, default=0, metavar="N", help="show N wrong rows")
    args = parser.parse_args()
    tasks = sorted(path.parent for path in args.tasks.rglob(f"{args.only}/task.json"))
    if not tasks:
        parser.error("no task to score")
    scores = [score(task, args.diff) for task in tasks]
    print(f"tasks {len(scores)} good {sum(s >= GOOD for s in scores)} row_f1 {mean(scores):.3f}")


if __name__ == "__main__":
    main()
