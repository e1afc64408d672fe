"""Files of format version 1 must open for good. Those in version-1/ are never to be changed."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

from lixtopdf.extract.replay import extract
from lixtopdf.induce.learn import learn
from lixtopdf.layout.document import Document
from lixtopdf.wrapper.examplefile import load_examples
from lixtopdf.wrapper.xmlfile import dumps, load
from tests.paper import rows_of

FOLDER = Path(__file__).parent / "version-1"
ROWS = [
    ("Eastmere", "14.03.2024", "1", "Brass hinge", "4", "2.50", "10.00"),
    ("Eastmere", "14.03.2024", "2", "Oak panel", "2", "31.20", "62.40"),
    ("Eastmere", "14.03.2024", "3", "Copper wire", "10", "0.85", "8.50"),
]


@pytest.fixture
def stock():
    with Document(FOLDER / "stock.pdf") as document:
        yield document


def test_a_saved_wrapper_still_gives_its_rows_and_can_be_taught_further(stock):
    saved = load(FOLDER / "wrapper.xml")
    for wrapper in (saved, learn(saved.examples, {"stock.pdf": stock}, base=saved)):
        result = extract(wrapper, stock)
        assert (rows_of(result, wrapper), result.status) == (ROWS, "ok")


def test_an_example_file_still_teaches(stock):
    wrapper = learn(load_examples(FOLDER / "examples.json"), {"stock.pdf": stock})
    assert rows_of(extract(wrapper, stock), wrapper) == ROWS


def test_no_element_or_attribute_is_lost():
    def content(xml):
        return [(element.tag, element.attrib) for element in ElementTree.fromstring(xml).iter()]

    path = FOLDER / "vocabulary.xml"
    assert content(dumps(load(path))) == content(path.read_bytes())
