"""Each visible word is in exactly one element.

Of the corpus, first pages are checked, and one file of each family. Set LIXTOPDF_WHOLE_CORPUS=1 to
check all of it.
"""

import os
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lixtopdf.layout.document import Document
from lixtopdf.understand.structure import iter_elements
from tests.understand.composing import BOLD, ITALIC, MONO, ROMAN, Sheet, prose

CORPUS = Path(__file__).parents[3] / "shared" / "corpus"
WHOLE = bool(os.environ.get("LIXTOPDF_WHOLE_CORPUS"))
FOLDERS = ["pages", "tables", "records"]


def check(document):
    def places(words):
        return [(word.text, word.x0, word.y0) for word in words]

    found, ids, parents = Counter(), Counter(), {None}
    for element in iter_elements(document):
        found.update(places(element.words))
        ids[element.id] += 1
        parents.add(element.parent)
    printed = Counter(place for page in document for place in places(page.words))
    assert found == printed
    assert set(ids.values()) <= {1}
    assert parents <= {None, *ids}


@pytest.mark.skipif(not CORPUS.is_dir(), reason="needs the corpus")
@pytest.mark.parametrize("folder", FOLDERS)
def test_words_of_real_files(folder):
    paths = sorted((CORPUS / folder).rglob("*.pdf"))
    assert paths
    if folder == "records" and not WHOLE:
        paths = {path.parent: path for path in paths}.values()
    for path in paths:
        with Document(path, pages=None if WHOLE else [1]) as document:
            check(document)


SCRAPS = [
    "•",
    "1.",
    "12",
    "x = y",
    "(3)",
    "Table 1",
    "Figure 2: A",
    "Note:",
    "-",
    "A",
    "......",
    "* a",
    "Page 2",
    "-----",
    "word-",
]
TEXTS = st.tuples(
    st.sampled_from([*SCRAPS, prose("Text")]),
    st.integers(0, 28).map(lambda step: 20 * step),
    st.integers(1, 12).map(lambda step: 11 * step) | st.integers(10, 790),
    st.sampled_from([ROMAN, BOLD, ITALIC, MONO]),
    st.sampled_from([6, 10, 10, 24]),
)


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(TEXTS, max_size=30), min_size=1, max_size=2), st.booleans())
def test_words_of_jumbled_pages(tmp_path_factory, pages, drawn):
    sheet = Sheet(tmp_path_factory.getbasetemp() / "jumble.pdf")
    for page in pages:
        for text, x, y, font, size in page:
            sheet.paragraph(text, x, y, 220, font, size)
        if drawn:
            sheet.chart(100, 80)
        sheet.turn()
    with Document(sheet.save()) as document:
        check(document)
