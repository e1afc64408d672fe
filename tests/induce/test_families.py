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

FAMILIES = {kind: (1, kind) for kind in KINDS} | {
    "a unit inside brackets": (580,),
    "a part of a run in one style": (708,),
    "bold names after bullets": (596,),
    "headings centred in ruled cells": (745,),
    "headings centred in ruled panels": (760,),
    "lanes with no ruling between them": (617,),
    "groups of columns under labelled values": (718,),
    "group headings over gutters": (1150,),
    "years set like the figures under them": (635,),
    "a corner set like the row headings": (539,),
    "titles set like the cells": (693,),
    "an optional line over a price": (730,),
    "an optional line over the next card": (970,),
    "a remark without capitals": (594,),
    "a remark flush with a column": (962,),
    "a list under a line of once-only values": (975,),
    "short headings in ideographs": (674,),
    "panels that are open at their sides": (40,),
    "one example with an optional line": (477,),
    "a subtotal after a page break": (837,),
    "an introduction that ends in one word": (1173,),
    "an introduction over newspaper columns": (1159,),
}


@pytest.fixture(scope="module", params=FAMILIES)
def learnt(request, tmp_path_factory):
    made = family(*FAMILIES[request.param])
    folder = made.write(tmp_path_factory.mktemp("family"))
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
