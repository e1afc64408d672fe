"""An open PDF file. Whatever goes wrong with it is a one-line `DocumentError`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import pymupdf
from pymupdf import mupdf

from lixtopdf.errors import DocumentError, PasswordError
from lixtopdf.pdf.content import Content, Raster
from lixtopdf.pdf.ligatures import may_have_cut_ligatures, mend_ligatures
from lixtopdf.pdf.sheet import Sheet
from lixtopdf.pdf.tags import Tag, read_tags
from lixtopdf.spatial.box import Box
from lixtopdf.spatial.frame import Frame

# MuPDF would print its complaints to standard output, in the midst of the records.
pymupdf.TOOLS.mupdf_display_errors(False)
pymupdf.TOOLS.mupdf_display_warnings(False)

# In bytes: how far from the start of a file viewers look for its header, and from its end for
# the mark that ends it.
_MARGIN = 1024
# The complaints of MuPDF that mean that some of a page was not drawn.
_LOSS = re.compile(
    "page may not be correct|premature end|read error|zlib error|cannot load object|"
    "cannot find object|content stream is not a stream|too many (?:syntax )?errors|"
    "cannot find XObject|object out of range|ignoring the rest"
)
_FAILURES = (mupdf.FzErrorBase, RuntimeError, ValueError, IndexError)


class PdfFile:
    def __init__(self, path: Path, password: str | None = None) -> None:
        head, tail = _ends(path)
        if not head:
            raise DocumentError("the file is empty")
        try:
            self._document = _opened(path)
        except _FAILURES as error:
            cause = "is damaged beyond repair" if b"%PDF-" in head else "is not a PDF"
            raise DocumentError(f"the file {cause}") from error
        try:
            self.page_count = self._unlock(password)
        except DocumentError:
            self.close()
            raise
        self._fonts: set[int] = set()
        self.damaged: bool = self._document.is_repaired and b"%%EOF" not in tail
        """The file is cut short, or a page that was read is broken: content may be lost."""

    def _unlock(self, password: str | None) -> int:
        document = self._document
        if not document.is_pdf:
            raise DocumentError("the file is not a PDF")
        with self._reading("the file"):
            if document.needs_pass and not document.authenticate(password or ""):
                cause = "the password is wrong" if password else "it needs a password"
                raise PasswordError(f"the file is locked: {cause}")
            if count := document.page_count:
                return int(count)
        cause = "is damaged: no page is left" if document.is_repaired else "has no pages"
        raise DocumentError(f"the file {cause}")

    @cached_property
    def _cut_ligatures(self) -> bool:
        return may_have_cut_ligatures(self._document)

    def close(self) -> None:
        if not self._document.is_closed:
            self._document.close()

    def content(self, number: int) -> Content:
        with self._sheet(number) as sheet:
            return sheet.content()

    def tags(self, number: int) -> list[Tag]:
        with self._reading(f"page {number}"):
            return read_tags(self._document.load_page(number - 1))

    def size(self, number: int) -> tuple[float, float]:
        with self._reading(f"page {number}"):
            box = self._document.load_page(number - 1).rect
            return box.width, box.height

    def render(self, number: int, scale: float, clip: Box | None) -> Raster:
        with self._sheet(number) as sheet:
            return sheet.raster(Frame(), clip or sheet.box, scale)

    def png(self, number: int, scale: float, clip: Box | None) -> bytes:
        with self._sheet(number) as sheet:
            return bytes(sheet.pixmap(Frame(), clip or sheet.box, scale)[0].tobytes("png"))

    @contextmanager
    def _sheet(self, number: int) -> Iterator[Sheet]:
        with self._reading(f"page {number}"):
            pymupdf.TOOLS.reset_mupdf_warnings()
            page = self._document.load_page(number - 1)
            if self._cut_ligatures:
                mend_ligatures(self._document, page, self._fonts)
            yield Sheet(page)
            if _LOSS.search(pymupdf.TOOLS.mupdf_warnings()):
                self.damaged = True

    @contextmanager
    def _reading(self, what: str) -> Iterator[None]:
        try:
            yield
        except _FAILURES as error:
            cause = " ".join(re.sub(r"^code=\d+: ", "", str(error)).split())
            raise DocumentError(f"{what} cannot be read: {cause}") from error


class _Pages(pymupdf.Document):
    def init_doc(self) -> None:
        """Leave the bookmarks and the metadata unread. They are most of the work of opening."""


def _opened(path: Path) -> pymupdf.Document:
    opener: type[pymupdf.Document] = _Pages
    if str(path).isprintable():
        return opener(path, filetype="pdf")
    # MuPDF cannot take a name that is not valid Unicode.
    return opener(stream=path.read_bytes(), filetype="pdf")


def _ends(path: Path) -> tuple[bytes, bytes]:
    if path.exists() and not path.is_file():
        raise DocumentError("this is a folder" if path.is_dir() else "this is not a regular file")
    try:
        with path.open("rb") as file:
            head = file.read(_MARGIN)
            file.seek(max(path.stat().st_size - _MARGIN, 0))
            return head, file.read()
    except FileNotFoundError as error:
        raise DocumentError("the file does not exist") from error
    except OSError as error:
        raise DocumentError(f"the file cannot be opened: {error.strerror}") from error
