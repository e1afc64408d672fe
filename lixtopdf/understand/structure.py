"""A whole document's structure: paragraphs joined over columns and pages, under their headings."""

from collections.abc import Iterator

from lixtopdf.layout.document import Document
from lixtopdf.understand.element import HEADINGS, Element
from lixtopdf.understand.flow import Flow
from lixtopdf.understand.pages import PageReader


class Structure:
    """All the elements of a document, in reading order."""

    def __init__(self, elements: list[Element]) -> None:
        self.elements = elements
        self._places = {element.id: place for place, element in enumerate(elements)}

    def __iter__(self) -> Iterator[Element]:
        return iter(self.elements)

    def __getitem__(self, id: str) -> Element:
        return self.elements[self._places[id]]

    def ancestors(self, element: Element) -> list[Element]:
        """Return an element's parent, that one's parent and so on."""
        found = []
        while element.parent:
            element = self[element.parent]
            found.append(element)
        return found

    def heading_of(self, element: Element) -> Element | None:
        return next((outer for outer in self.ancestors(element) if outer.role in HEADINGS), None)

    def under(self, heading: Element | str) -> list[Element]:
        """Return all that a heading governs, subsections too. A text names the first with it."""
        if isinstance(heading, str):
            wanted = " ".join(heading.casefold().split())
            headings = [element for element in self.elements if element.role in HEADINGS]
            found = [h for h in headings if h.text.casefold() == wanted] or [
                h for h in headings if wanted in h.text.casefold()
            ]
            if not found:
                raise KeyError(f"no heading has the text {heading!r}")
            heading = found[0]
        return [element for element in self.elements if heading in self.ancestors(element)]


def read_structure(document: Document) -> Structure:
    return Structure(list(iter_elements(document)))


def iter_elements(document: Document) -> Iterator[Element]:
    """Yield the elements of the selected pages in reading order, holding few pages at a time."""
    reader, flow = PageReader(document), Flow()
    previous = 0
    for number in document.numbers:
        if number != previous + 1:
            yield from flow.flush()
        yield from flow.add(reader.read(number))
        previous = number
    yield from flow.flush()
