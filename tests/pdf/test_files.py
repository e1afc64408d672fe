import hashlib
import weakref

import pymupdf
import pytest

from lixtopdf.errors import DocumentError, PasswordError
from lixtopdf.layout.document import Document
from lixtopdf.spatial.box import Box
from tests.layout.drawn import opened, pdf, phrases, rectangle, show

WHOLE = pdf(*(show(50, 100, f"page {n}") for n in range(1, 4))).tobytes()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "does not exist"),
        (b"", "is empty"),
        (b"name,amount\n", "is not a PDF"),
        (pdf("")[0].get_pixmap(dpi=9).tobytes("png"), "is not a PDF"),
        (WHOLE[:60], "is damaged"),
    ],
    ids=["missing", "empty", "text", "picture", "stump"],
)
def test_an_unusable_file_is_refused_with_its_cause(tmp_path, capfd, content, cause):
    path = tmp_path / "a.pdf"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(DocumentError, match=f"^the file {cause}[^\n]*$"):
        Document(path)
    assert capfd.readouterr() == ("", "")


def test_a_locked_file_needs_its_password(tmp_path):
    path = tmp_path / "a.pdf"
    pdf(show(50, 100, "inside")).save(path, encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="key")
    with pytest.raises(PasswordError, match="needs a password"):
        Document(path)
    with pytest.raises(PasswordError, match="wrong"):
        Document(path, "other")
    assert phrases(Document(path, "key").page(1)) == ["inside"]


@pytest.mark.parametrize(
    ("content", "lost"),
    [
        (WHOLE, False),
        (WHOLE.replace(b"startxref\n", b"startxref\n1"), False),
        (WHOLE[: WHOLE.rindex(b"endstream") - 12], True),
    ],
    ids=["whole", "wrong offset", "cut short"],
)
def test_a_file_counts_as_repaired_only_if_content_may_be_lost(tmp_path, content, lost):
    (tmp_path / "a.pdf").write_bytes(content)
    with Document(tmp_path / "a.pdf") as document:
        assert [phrases(page) for page in document][:2] == [["page 1"], ["page 2"]]
        assert document.repaired is lost


def test_a_broken_content_stream_counts_as_lost_content(tmp_path, capfd):
    broken = pdf("".join(show(50, 10 + 9 * n, f"line {n * 7919}") for n in range(80)))
    stream = broken[0].get_contents()[0]
    broken.update_stream(stream, broken.xref_stream_raw(stream)[:300], compress=False)
    broken.xref_set_key(stream, "Filter", "/FlateDecode")
    with opened(tmp_path, broken) as document:
        assert len(document.page(1).lines) < 80
        assert document.repaired
    assert capfd.readouterr() == ("", "")


def test_pages_are_selected_by_number(tmp_path):
    (path := tmp_path / "a.pdf").write_bytes(WHOLE)
    with Document(path, pages=range(2, 99)) as document:
        assert [page.number for page in document] == [2, 3]
        assert document.sha256 == hashlib.sha256(WHOLE).hexdigest()
        with pytest.raises(DocumentError, match="no page 4"):
            document.page(4)
    with pytest.raises(DocumentError, match="the last is 3"):
        Document(path, pages=[7])


def test_a_long_file_does_not_keep_all_its_pages(tmp_path):
    with opened(
        tmp_path, pdf(*["".join(show(5, 9 * n, "ab " * 60, 5) for n in range(1, 80))] * 20)
    ) as document:
        pages = [weakref.ref(page) for page in document]
        assert pages[0]() is None
        assert pages[-1]() is document.page(20)


def test_too_much_text_on_a_page_is_refused(tmp_path):
    crowded = pdf("".join(show(5, n * 0.7, "abcd efgh " * 100, 1) for n in range(1, 1000)))
    with opened(tmp_path, crowded) as document, pytest.raises(DocumentError, match="too much text"):
        document.page(1)


def test_a_box_is_rendered_as_displayed(tmp_path):
    with opened(tmp_path, pdf(f"1 0 0 rg {rectangle(100, 200, 110, 205)} f")) as document:
        raster = document.render(1, 2, Box(100, 200, 110, 205))
        assert (raster.width, raster.height, raster.samples) == (20, 10, b"\xff\0\0" * 200)
        assert pymupdf.Pixmap(document.png(1, 0.5)).irect == (0, 0, 300, 400)


def test_a_huge_page_is_rendered_smaller(tmp_path):
    huge = pymupdf.open()
    huge.new_page(width=14000, height=14000)
    with opened(tmp_path, huge) as document:
        assert document.size(1) == (14000, 14000)
        assert document.render(1, 4).scale < 0.5
