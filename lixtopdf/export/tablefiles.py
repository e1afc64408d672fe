"""The file in which a document's tables are written, and what went wrong in reading them."""

from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence

from lixtopdf.errors import DocumentError
from lixtopdf.export.atomic import OutputError
from lixtopdf.export.files import File, unread
from lixtopdf.export.tables import Part, TableFormat
from lixtopdf.extract.result import Problem
from lixtopdf.layout.document import Document
from lixtopdf.understand.tables.areas import Area
from lixtopdf.understand.tables.survey import survey


def table_files(
    document: Document, name: str, *, form: TableFormat, areas: Sequence[Area], to_folder: bool
) -> Iterator[File | Problem]:
    """Yield the file for `lixtopdf tables`. Without a folder, it lacks the format's heading."""
    problems: list[Problem] = []
    try:
        content = form.content(name + document.path.suffix, _parts(document, areas, problems))
    except OutputError as error:
        raise DocumentError(str(error)) from None
    if to_folder and form.name == "csv":
        content = BOM_UTF8 + form.heading + content
    yield f"{name}.{form.name}", content
    yield from problems


def _parts(document: Document, areas: Sequence[Area], problems: list[Problem]) -> Iterator[Part]:
    number = 0
    for page, found, empty in survey(document, areas):
        for table in found:
            number += not table.continued
            yield Part(number, table, page)
            if any("\ufffd" in cell.text for cell in table.cells):
                message = "some text in a table cannot be decoded"
                problems.append(Problem(message, page.number, page.to_display(table.box)))
        problems += [Problem("the area holds no text", page.number, area.box) for area in empty]
        problems += unread(page)
    for missing in sorted({a.page for a in areas if a.page and a.page > document.page_count}):
        problems.append(Problem(f"the template reads page {missing}, which the file does not have"))
