import csv
import re
from pathlib import Path

from lixtopdf.extract.replay import extract
from lixtopdf.layout.document import Document
from lixtopdf.wrapper.conditions import NEIGHBOURS
from lixtopdf.wrapper.validity import RELATION_SETS
from lixtopdf.wrapper.xmlfile import loads
from tests.paper import rows_of

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "wrappers.md").read_text(encoding="utf-8")


def test_the_manual_names_every_element_attribute_and_choice():
    schema = (ROOT / "resources" / "wrapper.xsd").read_text(encoding="utf-8")
    names = re.findall(r'<xs:(?:element name|attribute name|enumeration value)="(\D+?)"', schema)
    assert {n for n in (*names, *RELATION_SETS, *NEIGHBOURS) if f"`{n}`" not in MANUAL} == set()


def test_the_manual_s_wrapper_reads_the_sample_invoices():
    wrapper = loads(re.search(r"(?s)<wrapper .*</wrapper>", MANUAL)[0].encode())
    folder, rows = ROOT / "wrappers" / "invoices", []
    for path in sorted(folder.glob("*.pdf")):
        with Document(path) as document:
            result = extract(wrapper, document)
        assert result.problems == []
        rows += rows_of(result, wrapper)
    with (folder / "expected.csv").open(encoding="utf-8", newline="") as file:
        assert rows == [tuple(map(row.get, wrapper.field_names)) for row in csv.DictReader(file)]
