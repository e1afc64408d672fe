"""A LangChain document loader. It needs the `langchain` extra."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal, get_args

try:
    from langchain_core.document_loaders import BaseLoader
    from langchain_core.documents import Document
except ModuleNotFoundError as error:
    raise ImportError("the loader needs LangChain: pip install 'lixtopdf[langchain]'") from error

from lixtopdf.batch.sources import Inputs, Source, find_sources
from lixtopdf.errors import DocumentError
from lixtopdf.export.markdown import markdown
from lixtopdf.export.structure import displayed
from lixtopdf.understand.element import FURNITURE, HEADINGS, Element
from lixtopdf.understand.structure import iter_elements

Mode = Literal["pages", "sections", "elements"]
_Placed = tuple[Element, tuple[Element, ...]]
"""An element and the headings over it, outermost first. A heading is among its own."""


class LixtoPDFLoader(BaseLoader):
    """Loads PDFs as Markdown, in reading order and without page furniture.

    `inputs` is a file, a folder, a glob or several of them. A file that cannot be read raises a
    DocumentError that names it.
    """

    def __init__(
        self,
        inputs: Inputs,
        mode: Mode = "pages",
        *,
        pages: str | None = None,
        password: str | None = None,
    ) -> None:
        if mode not in get_args(Mode):
            raise ValueError(f"the mode is one of {', '.join(get_args(Mode))}, not {mode!r}")
        self._mode = mode
        self._sources = find_sources(inputs, pages, password)

    def lazy_load(self) -> Iterator[Document]:
        for source in self._sources:
            try:
                yield from self._load(source)
            except DocumentError as error:
                raise type(error)(f"{source.name}: {error}") from error

    def _load(self, source: Source) -> Iterator[Document]:
        with source.open() as pdf:
            for _, group in groupby(_placed(iter_elements(pdf)), self._part_of):
                placed = list(group)
                elements = [element for element, _ in placed]
                first, headings = placed[0]
                if not (text := "".join(markdown(elements)).strip()):
                    continue
                metadata = {
                    "source": source.name,
                    "page": first.page,
                    "last_page": max(e.more[-1].page if e.more else e.page for e in elements),
                    "total_pages": pdf.page_count,
                    "headings": " > ".join(heading.text for heading in headings),
                }
                if self._mode == "elements":
                    box = displayed(pdf, first.page, first.box)
                    metadata |= {"id": first.id, "role": first.role.value, "box": box}
                yield Document(text, metadata=metadata)

    def _part_of(self, placed: _Placed) -> object:
        element, headings = placed
        return {"pages": element.page, "sections": headings, "elements": element}[self._mode]


def _placed(elements: Iterable[Element]) -> Iterator[_Placed]:
    headings: tuple[Element, ...] = ()
    for element in elements:
        ids = [heading.id for heading in headings]
        if element.parent in ids:
            headings = headings[: ids.index(element.parent) + 1]
        elif element.parent is None and element.role not in FURNITURE:
            headings = ()
        if element.role in HEADINGS:
            headings += (element,)
        if element.role not in FURNITURE:
            yield element, headings
