"""Makes a family of documents from a seed."""

from tests.generator import forms, grids, lists, prose
from tests.generator.job import Job
from tests.generator.task import Document, Family, boxes_of, choose, fields_of, mark

KINDS = {
    "table": lists.table,
    "line-printer": lists.line_printer,
    "multi-line": lists.multi_line,
    "form": forms.form,
    "line-parts": prose.line_parts,
    "sections": lists.sections,
    "merged": lists.merged,
    "newspaper": prose.newspaper,
    "panels": grids.panels,
    "folded": grids.folded,
    "cards": forms.cards,
    "cross": grids.cross,
    "transposed": grids.transposed,
    "paragraphs": prose.paragraphs,
    "spanning": lists.spanning,
    "leaders": lists.leaders,
}
FIXED = {
    "line-printer": {
        "font": "mono",
        "language": ("en", "en", "de"),
        "furniture": "none",
        "wrapped cells": False,
    }
}


def kind_of(seed):
    return list(KINDS)[seed % len(KINDS)]


def draw(seed, kind, index, options=None, **damage):
    job = Job(f"{kind} {seed}", index, FIXED.get(kind, {}) | (options or {}), **damage)
    KINDS[kind](job)
    job.finish()
    return job


def family(seed, kind=None, options=None):
    """Three documents, of which the first is marked. Without a kind, the seeds take turns.

    `options` fixes choices by the names that the traits show: {"rulings": "grid", "totals": True}.
    """
    kind = kind or kind_of(seed)
    jobs = [draw(seed, kind, index, options) for index in range(3)]
    sample = jobs[0]
    least = sample.detail("examples", 1, 2, 2, 3)
    levels = [choose(records, least, sample.random) for records in sample.root.levels()]
    examples = mark("a.pdf", sample.sheet, levels)
    values = [v for records in levels for record in records for v in record.filled().values()]
    sample.watermark([box for value in values for box in boxes_of(sample.sheet, value)])
    for job in jobs[1:]:
        job.watermark()
    documents = [
        Document.of(f"{letter}.pdf", job.sheet, job.root, fields_of(examples))
        for letter, job in zip("abc", jobs, strict=True)
    ]
    traits = sorted({trait for job in jobs for trait in job.traits.values()})
    return Family(f"{kind}-{seed:04}", documents, examples, [kind, *traits])
