"""A document's elements as JSON and as an XML tree. Boxes are on the pages as displayed."""

from collections.abc import Iterable, Iterator
from html import escape
from typing import Any

from lixtopdf.export.tables import cells_data
from lixtopdf.export.text import json_bytes, utf8, xml_escaped, xml_text
from lixtopdf.layout.document import Document
from lixtopdf.spatial.box import Box
from lixtopdf.understand.element import HEADINGS, Element
from lixtopdf.understand.tables.model import Table


def displayed(document: Document, page: int, box: Box) -> list[float]:
    return [round(edge, 1) for edge in document.page(page).to_display(box)]


def json_elements(document: Document, file: str, elements: Iterable[Element]) -> Iterator[bytes]:
    """Yield, piece by piece, one line of JSON with the elements in reading order."""
    yield b'{"file": %s, "elements": [' % json_bytes(file)
    for index, element in enumerate(elements):
        yield b", " * bool(index) + json_bytes(_as_json(document, element))
    yield b"]}\n"


def _as_json(document: Document, element: Element) -> dict[str, Any]:
    data: dict[str, Any] = {
        "id": element.id,
        "role": element.role.value,
        "page": element.page,
        "box": displayed(document, element.page, element.box),
        "parent": element.parent,
        **_details(element),
        "text": element.text,
    }
    if element.more:
        data["more"] = [{"page": n, "box": displayed(document, n, box)} for n, box in element.more]
    if element.table:
        data["heading_rows"] = element.table.heading_rows
        data["cells"] = cells_data(element.table)
    return data


def _details(element: Element) -> dict[str, int | str]:
    details = {
        "level": element.level,
        "marker": element.marker,
        "key": element.key,
        "value": element.value,
        "continues": element.continues,
    }
    return {name: value for name, value in details.items() if value is not None}


def xml_tree(document: Document, file: str, elements: Iterable[Element]) -> Iterator[bytes]:
    """Yield, piece by piece, a `document` element in which each heading opens a `section`."""
    yield utf8(f"<document file={_quoted(file)}>\n")
    sections: list[str] = []
    for element in elements:
        closes = element.role in HEADINGS or element.parent in sections
        while closes and sections and sections[-1] != element.parent:
            sections.pop()
            yield b"  " * (len(sections) + 1) + b"</section>\n"
        if element.role in HEADINGS:
            sections.append(element.id)
            yield b"  " * len(sections) + b"<section>\n"
        yield utf8(_as_xml(document, element, "  " * (len(sections) + 1)))
    for depth in range(len(sections), -1, -1):
        yield b"  " * depth + (b"</section>\n" if depth else b"</document>\n")


def _as_xml(document: Document, element: Element, indent: str) -> str:
    box = " ".join(map(str, displayed(document, element.page, element.box)))
    attributes = {"id": element.id, "page": element.page, "box": box, **_details(element)}
    if element.parent:
        attributes["parent"] = element.parent
    if element.more:
        attributes["last-page"] = element.more[-1].page
    written = "".join(f" {name}={_quoted(str(v))}" for name, v in attributes.items())
    content = (
        _rows(element.table, indent) if element.table else escape(xml_text(element.text), False)
    )
    return f"{indent}<{element.role}{written}>{content}</{element.role}>\n"


def _rows(table: Table, indent: str) -> str:
    """Return a table's rows. Each cell of the body names the headings over its column."""
    paths = [_quoted(" > ".join(path)) for path in table.column_paths()]
    rows: list[list[str]] = [[] for _ in range(table.row_count)]
    for cell in table.cells:
        attributes = f' column="{cell.column}"'
        attributes += f' rows="{cell.rows}"' * (cell.rows > 1)
        attributes += f' columns="{cell.columns}"' * (cell.columns > 1)
        if cell.row >= table.heading_rows > 0:
            attributes += f" under={paths[cell.column]}"
        rows[cell.row].append(f"<cell{attributes}>{escape(xml_text(cell.text), False)}</cell>")
    opening = ['<row heading="true">', "<row>"]
    lines = [opening[i >= table.heading_rows] + "".join(row) for i, row in enumerate(rows)]
    return "".join(f"\n{indent}  {line}</row>" for line in lines) + f"\n{indent}"


def _quoted(text: str) -> str:
    return f'"{xml_escaped(text)}"'
