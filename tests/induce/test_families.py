"""Generated families of every kind, each learnt from the clicks on its first document."""

from xml.etree import ElementTree

import pytest

from lixtopdf.extract.replay import extract
from lixtopdf.induce.learn import learn
from lixtopdf.layout.document import Document
from lixtopdf.wrapper.examplefile import load_examples
from lixtopdf.wrapper.xmlfile import dumps, loads
from tests.generator import KINDS, family
from tests.paper import rows_of

SEED = 1


@pytest.fixture(scope="module", params=KINDS)
def learnt(request, tmp_path_factory):
    made = family(SEED, request.param)
    folder = made.write(tmp_path_factory.mktemp(request.param))
    with Document(folder / "a.pdf") as sample:
        return (
            made,
            folder,
            dumps(learn(load_examples(folder / "examples.json"), {"a.pdf": sample})),
        )


def test_every_document_of_the_family_gives_its_rows(learnt):
    made, folder, xml = learnt
    wrapper = loads(xml)
    for document in made.documents:
        with Document(folder / document.name) as opened:
            rows = rows_of(extract(wrapper, opened), wrapper)
        assert rows == [tuple(row.values()) for row in document.rows]


def test_the_wrapper_holds_none_of_the_sample_s_data(learnt):
    made, _, xml = learnt
    texts = [
        text
        for element in ElementTree.fromstring(xml).iter()
        for name, text in element.items()
        if name in ("text", "label", "heading", "has", "title", "after", "before", "regex")
    ]
    # A value of a character or two, such as a count, is in any text by chance.
    values = {value for value in made.documents[0].values if len(value) > 3}
    assert {(value, text) for value in values for text in texts if value in text} == set()
