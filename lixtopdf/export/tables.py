"""Writes the tables of a document as CSV, JSON or XLSX: as printed, or tidy, a value to a row."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import groupby
from math import ceil, floor
from typing import TYPE_CHECKING, Any, NamedTuple

from lixtopdf.export.atomic import OutputError
from lixtopdf.export.text import csv_bytes, json_bytes, xml_text
from lixtopdf.spatial.box import Box

if TYPE_CHECKING:
    from xlsxwriter import Workbook

    from lixtopdf.layout.page import Page
    from lixtopdf.understand.tables.logical import Entry
    from lixtopdf.understand.tables.model import Table

TIDY_COLUMNS = ("file", "table", "page", "row", "column", "value")
PATH_JOINT = " > "
LONGEST_CELL = 32_767
"""Characters: Excel's limit."""


class Part(NamedTuple):
    """What one page holds of a table. Tables are numbered from 1 in their document."""

    number: int
    table: "Table"
    page: "Page"


@dataclass(frozen=True)
class TableFormat:
    name: str = "csv"
    tidy: bool = False
    delimiter: str = ","

    @property
    def heading(self) -> bytes:
        """What stands once at the top of the output, however many documents follow."""
        return (
            csv_bytes([TIDY_COLUMNS], self.delimiter) if self.tidy and self.name == "csv" else b""
        )

    def content(self, file: str, parts: Iterable[Part]) -> bytes:
        """Take the parts one at a time, so that a long document's pages need not be kept."""
        if self.name == "json":
            found = _tidy_json(parts) if self.tidy else {"tables": list(map(_part_json, parts))}
            return json_bytes({"file": file, **found}) + b"\n"
        if self.name == "xlsx":
            return _xlsx(file, parts, self.tidy)
        rows = _tidy_rows(file, parts) if self.tidy else _grid_rows(parts)
        return csv_bytes(([str(cell) for cell in row] for row in rows), self.delimiter)


def _by_table(parts: Iterable[Part]) -> Iterator[tuple[int, Iterator["Table"]]]:
    for number, group in groupby(parts, lambda part: part.number):
        yield number, (part.table for part in group)


def _repeated_rows(table: "Table") -> int:
    return table.heading_rows if table.continued else 0


def _grid_rows(parts: Iterable[Part]) -> Iterator[list[str]]:
    for _, tables in _by_table(parts):
        for table in tables:
            yield from table.grid()[_repeated_rows(table) :]
        yield []


def _entries(parts: Iterable[Part]) -> Iterator[tuple[int, "Entry"]]:
    from lixtopdf.understand.tables.logical import entries

    for number, tables in _by_table(parts):
        for entry in entries(tables):
            yield number, entry


def _tidy_rows(file: str, parts: Iterable[Part]) -> Iterator[tuple[str | int, ...]]:
    for number, entry in _entries(parts):
        paths = PATH_JOINT.join(entry.rows), PATH_JOINT.join(entry.columns)
        yield file, number, entry.page, *paths, entry.cell.text


def _tidy_json(parts: Iterable[Part]) -> dict[str, Any]:
    values = [
        {"table": n, "page": e.page, "row": e.rows, "column": e.columns, "value": e.cell.text}
        for n, e in _entries(parts)
    ]
    return {"values": values}


def _part_json(part: Part) -> dict[str, Any]:
    table = part.table
    return {
        "table": part.number,
        "page": table.page,
        "box": _outwards(part.page.to_display(table.box)),
        "caption": table.caption,
        "continued": table.continued,
        "heading_rows": table.heading_rows,
        "cells": cells_data(table),
    }


def cells_data(table: "Table") -> list[dict[str, int | str]]:
    return [
        {"row": c.row, "column": c.column, "rows": c.rows, "columns": c.columns, "text": c.text}
        for c in table.cells
    ]


def _outwards(box: Box) -> list[int]:
    """Round to whole points, so that the box still holds its text."""
    return [floor(box.x0), floor(box.y0), ceil(box.x1), ceil(box.y1)]


def _xlsx(file: str, parts: Iterable[Part], tidy: bool) -> bytes:
    from lixtopdf.export.xlsx import Sheet, workbook

    stream = BytesIO()
    with workbook(stream) as book:
        if tidy:
            sheet = Sheet(book, "Values", TIDY_COLUMNS)
            for row in _tidy_rows(file, parts):
                sheet.add(row)
            sheet.finish()
        else:
            for number, tables in _by_table(parts):
                _add_sheet(book, number, tables)
    return stream.getvalue()


def _add_sheet(book: "Workbook", number: int, tables: Iterable["Table"]) -> None:
    from lixtopdf.export.xlsx import MAX_ROWS, WIDEST_COLUMN

    sheet = book.add_worksheet(f"Table {number}")
    bold, plain = book.add_format({"bold": True}), book.add_format({"valign": "top"})
    widths: dict[int, int] = {}
    top = 0
    for table in tables:
        top -= _repeated_rows(table)
        if top + table.row_count > MAX_ROWS or any(len(c.text) > LONGEST_CELL for c in table.cells):
            raise OutputError(f"table {number} is too large for Excel: choose another format")
        for cell in table.cells:
            if cell.row < _repeated_rows(table):
                continue
            row, style = top + cell.row, bold if cell.row < table.heading_rows else plain
            if cell.rows * cell.columns > 1:
                corner = row + cell.rows - 1, cell.column + cell.columns - 1
                # Without a format no blanks are written, which would end this row too early.
                sheet.merge_range(row, cell.column, *corner, "")
            sheet.write_string(row, cell.column, xml_text(cell.text), style)
            if cell.columns == 1:
                widths[cell.column] = max(widths.get(cell.column, 0), len(cell.text) + 1)
        top += table.row_count
    for column, width in widths.items():
        sheet.set_column(column, column, min(width, WIDEST_COLUMN))
