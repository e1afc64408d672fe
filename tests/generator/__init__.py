"""Seeded families of PDF documents, with their right answers and the marks that teach them.

    made = family(7, "table", {"rulings": "grid"})
    made.write(folder)  # PDFs, examples.json, expected.csv and task.json
    made.documents[0].rows, made.values
    damaged(7, "new column", "table")

`python -m tests.generator --help` writes such folders in bulk.
"""

from tests.generator.damage import DAMAGES, damaged
from tests.generator.families import KINDS, family
from tests.generator.task import Document, Family

__all__ = ["DAMAGES", "KINDS", "Document", "Family", "damaged", "family"]
