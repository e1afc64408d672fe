"""Measures wrappers/any-invoice.xml on generated invoices, and on record tasks that hold invoices.

    python benchmarks/invoices.py --seeds 1000-1349
    python benchmarks/invoices.py --task FOLDER number=invoice_no,date=date,total=gross_total

After each task's folder come the columns of its expected.csv that hold the wrapper's fields.
"""

import argparse
import csv
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))

from lixtopdf.concepts.convert import as_text, convert, settle
from lixtopdf.extract.replay import extract
from lixtopdf.layout.document import Document
from lixtopdf.wrapper.xmlfile import load
from tests.generator.vendor_invoices import invoice


@dataclass(frozen=True)
class Case:
    name: str
    path: Path
    answers: dict[str, str]


def generated(seeds, folder):
    for seed in seeds:
        vendor = invoice(seed)
        path = folder / f"{seed}.pdf"
        path.write_bytes(vendor.pdf)
        answers = {"number": vendor.number, "date": vendor.date, "total": vendor.total}
        yield Case(f"{seed} {vendor.locale} {vendor.head} {vendor.foot}", path, answers)


def labelled(folder, columns, wrapper):
    """The printed answers are converted with the evidence of their whole column."""
    with (folder / "expected.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["file"]: row for row in csv.DictReader(file)}
    for name, row in rows.items():
        answers = {}
        for field, column in columns.items():
            answers[field] = row[column]
            if conversion := wrapper.conversion(field):
                conversion = settle(conversion, [other[column] for other in rows.values()])
                if (value := convert(row[column], conversion)) is not None:
                    answers[field] = as_text(value)
        yield Case(name, folder / name, answers)


def measure(title, wrapper, cases):
    counts = Counter()
    for case in cases:
        with Document(case.path) as document:
            result = extract(wrapper, document)
        rows = list(result.rows())
        found = {
            field: value.text if value.converted is None else as_text(value.converted)
            for field, value in (rows[0].values.items() if len(rows) == 1 else ())
        }
        wrong = [field for field, answer in case.answers.items() if found.get(field, "") != answer]
        counts.update(values=len(case.answers), right=len(case.answers) - len(wrong), invoices=1)
        counts["silent"] += bool(wrong) and result.status == "ok"
        counts["alarms"] += not wrong and result.status != "ok"
        for field in wrong:
            print(
                f"  {case.name}: {field} is {found.get(field)!r}, not {case.answers[field]!r}"
                f" ({result.status}, {len(rows)} rows)"
            )
    print(
        f"{title}: {counts['right']} of {counts['values']} values right"
        f" ({counts['right'] / counts['values']:.1%}); of {counts['invoices']} invoices,"
        f" {counts['silent']} silently wrong and {counts['alarms']} right but flagged"
    )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seeds", metavar="FIRST-LAST")
    parser.add_argument(
        "--task", nargs=2, action="append", default=[], metavar=("FOLDER", "COLUMNS")
    )
    arguments = parser.parse_args()
    if not (arguments.seeds or arguments.task):
        parser.error("give --seeds or --task")
    wrapper = load(Path(__file__).parents[1] / "wrappers" / "any-invoice.xml")
    if arguments.seeds:
        first, last = map(int, arguments.seeds.split("-"))
        with tempfile.TemporaryDirectory() as folder:
            measure("generated", wrapper, generated(range(first, last + 1), Path(folder)))
    for folder, names in arguments.task:
        columns = dict(pair.split("=") for pair in names.split(","))
        measure(Path(folder).name, wrapper, labelled(Path(folder), columns, wrapper))


if __name__ == "__main__":
    main()
