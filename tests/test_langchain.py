import pytest

from lixtopdf.errors import DocumentError
from tests.understand.composing import report

pytest.importorskip("langchain_core")

from langchain_core.document_loaders import BaseLoader

from lixtopdf.langchain import LixtoPDFLoader


@pytest.fixture
def pdf(tmp_path):
    return report(tmp_path / "a.pdf")


def test_folder_loads_page_by_page(pdf):
    other = report(pdf.with_name("b.PDF"))
    loader = LixtoPDFLoader(pdf.parent)
    assert isinstance(loader, BaseLoader)
    pages = loader.load()
    places = [(page.metadata["source"], page.metadata["page"]) for page in pages]
    assert places == [(str(pdf), 1), (str(pdf), 2), (str(other), 1), (str(other), 2)]
    assert pages[1].page_content.startswith("## 2 Mouths\n\nThird")


def test_sections_name_the_headings_over_them(pdf):
    sections = LixtoPDFLoader(pdf, "sections").load()
    paths = [section.metadata["headings"].split(" > ")[1:] for section in sections]
    assert paths == [[], ["1 Sources"], ["1 Sources", "1.1 Flow"], ["2 Mouths"]]
    assert "| Don | 111 | 16.2 |" in sections[2].page_content


def test_elements_have_roles_and_no_furniture(pdf):
    elements = LixtoPDFLoader(pdf, "elements", pages="2").load()
    assert [e.metadata["role"] for e in elements] == ["heading", "paragraph", "figure", "caption"]


def test_unreadable_file_is_named(tmp_path):
    (tmp_path / "bad.pdf").write_text("plain text")
    with pytest.raises(DocumentError, match=r"bad\.pdf: .*not a PDF"):
        LixtoPDFLoader(tmp_path).load()


def test_unknown_mode_is_refused(pdf):
    with pytest.raises(ValueError, match="sections"):
        LixtoPDFLoader(pdf, "chunks")
