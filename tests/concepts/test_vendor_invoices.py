import pymupdf
import pytest

from lixtopdf.concepts.convert import Conversion, as_text, convert, settle
from lixtopdf.concepts.ontology import builtin
from tests.generator.vendor_invoices import invoice


def values_in(lines, kind, conversion):
    conversion = settle(Conversion(conversion), lines)
    found = (line[start:stop] for line in lines for start, stop in builtin().find(kind, line))
    return {as_text(value) for text in found if (value := convert(text, conversion)) is not None}


@pytest.mark.parametrize("seed", range(28))
def test_the_answers_can_be_read_off_the_invoice(seed):
    vendor = invoice(seed)
    with pymupdf.open(stream=vendor.pdf) as document:
        lines = [line for page in document for line in page.get_text().splitlines()]
    assert any(vendor.number in line for line in lines)
    assert vendor.total in values_in(lines, "number", "money")
    assert vendor.date in values_in(lines, "date", "date") or vendor.date_in_doubt


def test_a_seed_always_gives_the_same_invoice():
    assert invoice(3) == invoice(3) != invoice(10)
