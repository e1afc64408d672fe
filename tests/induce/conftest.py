from importlib.resources import files

import pytest

from lixtopdf.layout.document import Document


@pytest.fixture
def documents():
    """The two sample invoices, which have 9 and 5 items."""
    sample = files("lixtopdf.resources") / "sample"
    with Document(str(sample / "invoice-1.pdf")) as a, Document(str(sample / "invoice-2.pdf")) as b:
        yield {"a": a, "b": b}
