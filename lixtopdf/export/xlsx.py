"""Writes workbooks row by row, in which text is never a formula."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from tempfile import TemporaryDirectory
from typing import IO

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from lixtopdf.export.atomic import OutputError
from lixtopdf.export.text import xml_text

MAX_ROWS = 1_048_576
"""Excel's limit for a sheet."""
FIRST_DATE = date(1900, 3, 1)
"""Spreadsheets disagree about earlier days, so those go as text."""
WIDEST_COLUMN = 60
"""Characters. A paragraph must not push the other columns off the screen."""
FILTER_BUTTON = 3
"""Characters that the button beside a heading takes."""
_TOO_LONG = -2
"""What XlsxWriter returns when it has cut a text to Excel's limit."""

Cell = str | int | float | date | None


@contextmanager
def workbook(stream: IO[bytes]) -> Iterator[Workbook]:
    """Yield a workbook that takes rows in order, holds none in memory, and fills the stream."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        book = Workbook(stream, {**options, "default_date_format": "yyyy-mm-dd"})
        book.set_properties({"created": datetime(1980, 1, 1)})  # the same rows, the same bytes
        yield book
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None


class Sheet:
    """A table under a frozen heading, which goes on in another worksheet when one is full."""

    def __init__(self, book: Workbook, name: str, heading: Sequence[str]) -> None:
        self._book, self._name, self._heading = book, name, heading
        self._bold = book.add_format({"bold": True})
        self._widths = [len(title) + FILTER_BUTTON for title in heading]
        self._count = 0
        self._start()

    def add(self, cells: Sequence[Cell]) -> None:
        if self._row == MAX_ROWS - 1:
            self.finish()
            self._start()
        self._row += 1
        for column, cell in enumerate(cells):
            if cell is not None:
                self._write(column, cell)
                self._widths[column] = max(self._widths[column], len(str(cell)) + 1)

    def finish(self) -> None:
        for column, width in enumerate(self._widths):
            self._sheet.set_column(column, column, min(width, WIDEST_COLUMN))
        self._sheet.autofilter(0, 0, self._row, len(self._heading) - 1)

    def _start(self) -> None:
        self._count += 1
        name = self._name if self._count == 1 else f"{self._name} {self._count}"
        self._sheet = self._book.add_worksheet(name)
        self._sheet.freeze_panes(1, 0)
        self._row = 0
        for column, title in enumerate(self._heading):
            self._sheet.write_string(0, column, xml_text(title), self._bold)

    def _write(self, column: int, cell: str | int | float | date) -> None:
        if isinstance(cell, int | float):
            self._sheet.write_number(self._row, column, cell)
        elif isinstance(cell, date) and cell >= FIRST_DATE:
            self._sheet.write_datetime(self._row, column, cell)
        elif self._sheet.write_string(self._row, column, xml_text(str(cell))) == _TOO_LONG:
            raise OutputError(
                f"a value of {self._heading[column]!r} is longer than the 32,767 characters "
                f"that an Excel cell holds ({str(cell)[:30]!r}...): choose another format"
            )
