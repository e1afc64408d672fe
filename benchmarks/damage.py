"""Damages documents as publishers do, and counts how often the rows are right or it is flagged.

    python benchmarks/damage.py --seeds 0-63          generated families
    python benchmarks/damage.py FOLDER...             real ones, from their record tasks

A real document is damaged only if the wrapper gets it right and calls it `ok`, so that any flag
is the damage's doing. The damage goes to the record in its middle.
"""

import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

import pymupdf

sys.path.append(str(Path(__file__).resolve().parents[1]))

from tasks import Task, difference, each, folders_in, parser_for

from lixtopdf.errors import ExampleError
from lixtopdf.extract.explain import explain
from lixtopdf.extract.replay import extract
from lixtopdf.layout.document import Document
from tests.generator import DAMAGES, damaged, family
from tests.generator.damage import GARBLE
from tests.generator.families import kind_of

VERDICTS = ("right", "right, flagged", "wrong, flagged", "SILENTLY WRONG")
# In font sizes: the narrowest gutter that a publisher would put a column into.
GUTTER = 3.5


@dataclass(frozen=True)
class Case:
    family: str
    damage: str
    verdict: str
    detail: str


def judged(task, wrapper, damage, pdf, expected, folder):
    path = folder / f"{damage}.pdf"
    path.write_bytes(pdf)
    with Document(path) as document:
        result = extract(wrapper, document)
    rows = task.rows(result)
    wrong, flagged = rows != expected, result.status != "ok"
    verdict = VERDICTS[3 - flagged if wrong else flagged]
    return Case(task.name, damage, verdict, difference(expected, rows) if wrong else "")


def generated(seed):
    with tempfile.TemporaryDirectory() as name:
        made = family(seed)
        with Task(made.write(Path(name, made.name))) as task:
            try:
                wrapper = task.learn(task.examples)
            except ExampleError:
                return []
            return [
                judged(task, wrapper, damage, d.pdf, Counter(map(task.row, d.rows)), Path(name))
                for damage in DAMAGES
                if (d := damaged(seed, damage))
            ]


class Victim:
    """A real document, and where the wrapper found its values. Each damage says if it applied."""

    def __init__(self, path, explanation):
        self.pdf = pymupdf.open(path)
        accounts = [account for page in explanation.pages for account in page.records]
        deepest = max(account.level for account in accounts)
        inner = [account for account in accounts if account.level == deepest]
        self.record = inner[len(inner) // 2]
        self.neighbours = [account for account in inner if account.page == self.record.page]
        self.page = self.pdf[self.record.page - 1]
        self.texts = {reason.value.text for account in accounts for reason in account.reasons}

    def _rect(self, box):
        return pymupdf.Rect(box) * self.page.derotation_matrix

    def _erase(self, boxes):
        for box in boxes:
            inset = box.height / 3
            core = (box.x0 + 0.5, box.y0 + inset, box.x1 - 0.5, box.y1 - inset)
            self.page.add_redact_annot(self._rect(core), fill=False)
        self.page.apply_redactions(images=0, graphics=0)

    def _write(self, x, box, text, font="helv", colour=(0, 0, 0), width=None):
        """Print on the baseline of a box, narrowed to a width if need be."""
        size, turn = box.height, self.page.rotation
        point = pymupdf.Point(x, box.y1 - size / 5) * self.page.derotation_matrix
        squeeze = min(1, width / pymupdf.get_text_length(text, font, size)) if width else 1
        matrix = pymupdf.Matrix(1, squeeze) if turn % 180 else pymupdf.Matrix(squeeze, 1)
        self.page.insert_text(
            point,
            text,
            fontsize=size,
            fontname=font,
            color=colour,
            rotate=turn,
            morph=(point, matrix),
        )

    def _label(self):
        """The label or heading that one of the record's values was found by."""
        bearings = (b for reason in self.record.reasons[::-1] for b in reason.bearings[:1])
        return next((b for b in bearings if not self._is_data(b.text)), None)

    def _is_data(self, text):
        return text in self.texts or any(len(value) > 2 and value in text for value in self.texts)

    def new_column(self):
        """Fill the widest gutter between two values of the row, in all rows of the page."""
        boxes = sorted(reason.value.box for reason in self.record.reasons)
        size = min(box.height for box in boxes)
        rows = [min((r.value.box for r in a.reasons), key=lambda b: b.y0) for a in self.neighbours]
        top, bottom = min(box.y0 for box in rows), max(box.y1 for box in rows)
        words = [
            pymupdf.Rect(w[:4]) * self.page.rotation_matrix for w in self.page.get_text("words")
        ]
        gaps, reached = [], boxes[0].x0
        for word in sorted((w for w in words if w.y1 > top and w.y0 < bottom), key=lambda w: w.x0):
            if word.x0 <= boxes[-1].x0 + size:
                gaps.append((word.x0 - reached, reached))
            reached = max(reached, word.x1)
        width, x = max(gaps, default=(0, 0))
        if len(rows) < 2 or width < GUTTER * size:
            return False
        x += width / 2 - size * 0.8
        for number, box in enumerate({round(box.y0): box for box in rows}.values()):
            self._write(x, box._replace(y1=box.y0 + size), f"K{number + 10}")
        if (label := self._label()) and label.box.y1 <= top + 1:
            self._write(x, label.box._replace(y0=label.box.y1 - size), "Lot")
        return True

    def removed_label(self):
        if label := self._label():
            self._erase([label.box])
        return label is not None

    def renamed_label(self):
        if not (self.removed_label() and (label := self._label())):
            return False
        line = label.box._replace(y0=max(label.box.y0, label.box.y1 - 10))
        self._write(line.x0, line, "Other" + ":" * label.text.endswith(":"), width=line.width)
        return True

    def restyled_row(self):
        values = [reason.value for reason in self.record.reasons]
        size = min(value.box.height for value in values)
        values = [v for v in values if v.text.isascii() and v.box.height < 1.5 * size]
        self._erase([value.box for value in values])
        for value in values:
            self._write(value.box.x0, value.box, value.text, "hebi", (0.75, 0, 0), value.box.width)
        return bool(values)

    def lost_page(self):
        """Without its first or last page a document may be whole, so the page is an inner one."""
        if inner := 0 < self.page.number < self.pdf.page_count - 1:
            self.pdf.delete_page(self.page.number)
        return inner

    def garbled_font(self):
        """Give the font of the record's last value a text map into the private use area."""
        area = self._rect(self.record.reasons[-1].value.box)
        blocks = self.page.get_text("dict", clip=area, flags=0)["blocks"]
        used = {
            span["font"] for block in blocks for line in block["lines"] for span in line["spans"]
        }
        fonts = [f for f in self.page.get_fonts() if any(name in f[3] for name in used)]
        for xref, _, kind, *_ in fonts:
            wide = GARBLE.replace(b"<00> <FF>", b"<0000> <FFFF>").replace(
                b"<21> <FF>", b"<0004> <00FF>"
            )
            text_map = self.pdf.get_new_xref()
            self.pdf.update_object(text_map, "<<>>")
            self.pdf.update_stream(text_map, wide if kind == "Type0" else GARBLE)
            self.pdf.xref_set_key(xref, "ToUnicode", f"{text_map} 0 R")
        return bool(fonts)


def real(folder):
    cases = []
    with tempfile.TemporaryDirectory() as scratch, Task(folder) as task:
        try:
            wrapper = task.learn(task.examples)
        except ExampleError:
            return []
        for name, document in task.documents.items():
            explanation = explain(wrapper, document)
            result = explanation.result
            if result.status != "ok" or not task.is_exact(name, result):
                continue
            for damage in DAMAGES:
                victim = Victim(document.path, explanation)
                with victim.pdf:
                    if not getattr(victim, damage.replace(" ", "_"))():
                        continue
                    pdf = victim.pdf.tobytes()
                case = judged(task, wrapper, damage, pdf, task.expected[name], Path(scratch))
                cases.append(Case(f"{task.name}/{name}", damage, case.verdict, case.detail))
    return cases


def report(title, batches):
    counts = Counter()
    for case in (case for cases in batches for case in cases):
        counts[case.damage, case.verdict] += 1
        if case.verdict == VERDICTS[-1]:
            print(f"  {case.family}, {case.damage}: {case.detail}", flush=True)
    print(f"{title:16}", *(f"{verdict:>16}" for verdict in VERDICTS))
    for damage in DAMAGES:
        print(f"{damage:16}", *(f"{counts[damage, verdict]:16}" for verdict in VERDICTS))
    safe = sum(count for (_, verdict), count in counts.items() if verdict != VERDICTS[-1])
    print(f"right or flagged: {safe} of {counts.total()} ({safe / (counts.total() or 1):.1%})")


def main():
    parser = parser_for(__doc__)
    parser.add_argument("tasks", nargs="*", help="folders with task folders below them")
    parser.add_argument("--seeds", metavar="FIRST-LAST")
    arguments = parser.parse_args()
    if not (arguments.seeds or arguments.tasks):
        parser.error("give --seeds or a folder")
    if arguments.seeds:
        first, last = map(int, arguments.seeds.split("-"))
        seeds = range(first, last + 1)
        seeds = [s for s in seeds if fnmatch(f"{kind_of(s)}-{s:04}", arguments.only)]
        report("generated", each(generated, seeds, arguments.jobs))
    if arguments.tasks:
        report("real", each(real, folders_in(arguments.tasks, arguments.only), arguments.jobs))


if __name__ == "__main__":
    main()
