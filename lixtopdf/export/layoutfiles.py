"""The files in which a document's structure is written, and what went wrong in reading it."""

from collections.abc import Iterable, Iterator
from io import BytesIO

from lixtopdf.errors import DocumentError
from lixtopdf.export.files import File, unread
from lixtopdf.export.markdown import markdown
from lixtopdf.export.overlay import overlay_png
from lixtopdf.export.structure import json_elements, xml_tree
from lixtopdf.export.text import XML_DECLARATION, utf8
from lixtopdf.extract.result import Problem
from lixtopdf.layout.document import Document
from lixtopdf.understand.element import FURNITURE, Element, Role
from lixtopdf.understand.pages import PageReader
from lixtopdf.understand.structure import iter_elements

# In pixels a point: 144 dpi keeps the labels of a chart legible.
_FIGURE_SCALE = 2.0


def layout_files(
    document: Document, name: str, *, format: str, to_folder: bool
) -> Iterator[File | Problem]:
    """Yield the files for `lixtopdf layout`. Without a folder, no figures are among them."""
    if format == "png":
        yield from _pictures(document, name, to_folder)
        return
    problems: list[Problem] = []
    elements = _checked(document, problems)
    content = BytesIO()
    if format == "markdown":
        figures: list[File] = []

        def link(figure: Element) -> str | None:
            if not to_folder:
                return None
            clip = document.page(figure.page).to_display(figure.box)
            path = f"{name}.figures/{figure.id}.png"
            figures.append((path, document.png(figure.page, _FIGURE_SCALE, clip)))
            return path

        for piece in markdown(elements, link):
            content.write(utf8(piece))
            yield from figures
            figures.clear()
        if not to_folder:
            content.write(b"\n")  # another document may follow
    else:
        if format == "xml" and to_folder:
            content.write(XML_DECLARATION)
        write = json_elements if format == "json" else xml_tree
        content.writelines(write(document, document.path.name, elements))
    yield f"{name}.{'md' if format == 'markdown' else format}", content.getvalue()
    yield from problems


def _pictures(document: Document, name: str, to_folder: bool) -> Iterator[File]:
    if not to_folder and len(document.numbers) > 1:
        raise DocumentError(
            "each page is a picture: name a folder with -o, or one page with --pages"
        )
    reader, digits = PageReader(document), len(str(document.page_count))
    for number in document.numbers:
        path = f"{name}.png" if document.page_count == 1 else f"{name}.pages/{number:0{digits}}.png"
        yield path, overlay_png(document, number, reader.elements(number))


def _checked(document: Document, problems: list[Problem]) -> Iterable[Element]:
    """Pass the elements on, and note each page on which some text could not be read."""
    unseen, garbled = iter(document.numbers), set()
    number = next(unseen, None)

    def check_pages(last: int) -> None:
        nonlocal number
        while number is not None and number <= last:
            problems.extend(unread(document.page(number)))
            number = next(unseen, None)

    for element in iter_elements(document):
        check_pages(element.page)
        ornament = element.role in FURNITURE or element.role is Role.FIGURE
        if "\ufffd" in element.text and not ornament and element.page not in garbled:
            garbled.add(element.page)
            box = document.page(element.page).to_display(element.box)
            problems.append(Problem("some text cannot be decoded", element.page, box))
        yield element
    check_pages(document.page_count)
