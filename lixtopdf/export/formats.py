"""The formats that records are written in. A new one is a subclass and an entry in FORMATS.

A format works in two steps, so that workers do the costly one side by side: `part` turns one
document's result into bytes, and `write` joins the parts of all documents into a file.
"""

import json
from abc import ABC, abstractmethod
from codecs import BOM_UTF8
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import IO, Any, ClassVar

from lixtopdf.concepts.convert import as_text
from lixtopdf.errors import LixtoError
from lixtopdf.export.text import XML_DECLARATION, csv_bytes, json_bytes, xml_escaped
from lixtopdf.extract.result import Problem, Record, Result, Value
from lixtopdf.spatial.box import Box
from lixtopdf.wrapper.examples import Mark

FLOAT_DIGITS = 15
"""Significant digits that survive in a spreadsheet or JSON number. Longer ones go as text."""


@dataclass(frozen=True)
class Format(ABC):
    """One format, set up for the records of one wrapper."""

    fields: tuple[str, ...]
    delimiter: str = ","

    file_mark: ClassVar[bytes] = b""
    """What a file starts with, and standard output does not."""
    is_binary: ClassVar[bool] = False

    @property
    def columns(self) -> tuple[str, ...]:
        return ("file", "page", *self.fields)

    @abstractmethod
    def part(self, result: Result) -> bytes: ...

    @abstractmethod
    def write(self, parts: Iterable[bytes], stream: IO[bytes]) -> None: ...


class Csv(Format):
    file_mark = BOM_UTF8

    def part(self, result: Result) -> bytes:
        rows = (
            [result.file, str(row.page), *map(cell_text, map(row.values.get, self.fields))]
            for row in result.rows()
        )
        return csv_bytes(rows, self.delimiter)

    def write(self, parts: Iterable[bytes], stream: IO[bytes]) -> None:
        stream.write(csv_bytes([self.columns], self.delimiter))
        stream.writelines(parts)


class JsonLines(Format):
    def part(self, result: Result) -> bytes:
        rows = (
            [result.file, row.page, *map(json_value, map(row.values.get, self.fields))]
            for row in result.rows()
        )
        columns = self.columns
        return b"".join(json_bytes(dict(zip(columns, row, strict=True))) + b"\n" for row in rows)

    def write(self, parts: Iterable[bytes], stream: IO[bytes]) -> None:
        stream.writelines(parts)


class Json(Format):
    def part(self, result: Result) -> bytes:
        document = {
            "file": result.file,
            "status": result.status,
            "records": result.records,
            "problems": [problem_data(problem) for problem in result.problems],
        }
        return json_bytes(document, self._record)

    def write(self, parts: Iterable[bytes], stream: IO[bytes]) -> None:
        write_documents(parts, stream)

    def _record(self, record: Record) -> dict[str, Any]:
        return {
            "pattern": record.pattern,
            "page": record.page,
            "fields": {name: self._field(value) for name, value in _filled(record, self.fields)},
            "children": record.children,
        }

    @staticmethod
    def _field(value: Value) -> dict[str, Any]:
        marks = value.marks
        data = {"text": value.text, "page": marks[0].page, "box": _rounded(marks[0].box)}
        if value.converted is not None:
            data["value"] = json_value(value)
        if len(marks) > 1:
            data["marks"] = [{"page": m.page, "box": _rounded(m.box)} for m in marks]
        return data


class Xml(Format):
    """It is written as text, since building a tree took a quarter as long as reading the PDF."""

    def part(self, result: Result) -> bytes:
        lines = [f'  <document file="{xml_escaped(result.file)}" status="{result.status}">']
        self._add(result.records, lines, "    ")
        lines += [
            f"    <problem{_place(p)}>{xml_escaped(p.message)}</problem>" for p in result.problems
        ]
        return "\n".join([*lines, "  </document>\n"]).encode()

    def write(self, parts: Iterable[bytes], stream: IO[bytes]) -> None:
        stream.write(XML_DECLARATION + b"<documents>\n")
        stream.writelines(parts)
        stream.write(b"</documents>\n")

    def _add(self, records: list[Record], lines: list[str], indent: str) -> None:
        for record in records:
            lines.append(f'{indent}<record pattern="{_name(record.pattern)}" page="{record.page}">')
            for name, value in _filled(record, self.fields):
                about = f'name="{_name(name)}"{_place(value.marks[0])}'
                if value.converted is not None:
                    about += f' value="{cell_text(value)}"'
                lines.append(f"{indent}  <field {about}>{xml_escaped(value.text)}</field>")
            self._add(record.children, lines, indent + "  ")
            lines.append(f"{indent}</record>")


class Xlsx(Format):
    """Its parts are JSON, in which a date is a list that holds its ISO form."""

    is_binary = True

    def part(self, result: Result) -> bytes:
        rows = [
            [result.file, row.page, *map(self._cell, map(row.values.get, self.fields))]
            for row in result.rows()
        ]
        problems = [[result.file, result.status, p.page, p.message] for p in result.problems]
        return json_bytes([rows, problems])

    def write(self, parts: Iterable[bytes], stream: IO[bytes]) -> None:
        from lixtopdf.export.xlsx import Sheet, workbook

        with workbook(stream) as book:
            records = Sheet(book, "Records", self.columns)
            problems = []
            for part in parts:
                rows, more_problems = json.loads(part)
                problems += more_problems
                for row in rows:
                    records.add([date.fromisoformat(c[0]) if type(c) is list else c for c in row])
            records.finish()
            sheet = Sheet(book, "Problems", ("file", "status", "page", "problem"))
            for row in problems:
                sheet.add(row)
            sheet.finish()

    @staticmethod
    def _cell(value: Value | None) -> object:
        cell = json_value(value)
        return [cell] if value and isinstance(value.converted, date) else cell


FORMATS: dict[str, type[Format]] = {
    "csv": Csv,
    "xml": Xml,
    "json": Json,
    "jsonl": JsonLines,
    "xlsx": Xlsx,
}


def format_name(path: Path | None, asked: str | None = None) -> str:
    """Return the format that was asked for, else the one in the file's name, else CSV."""
    if asked and asked not in FORMATS:
        raise LixtoError(f"there is no format {asked!r}: choose one of {', '.join(FORMATS)}")
    suffix = path.suffix.lower().lstrip(".") if path else ""
    return asked or (suffix if suffix in FORMATS else "csv")


def csv_delimiter(path: Path | None, asked: str | None = None) -> str:
    """Return the delimiter that was asked for, else a tab for a .tsv file, else a comma."""
    if asked is None:
        return "\t" if path and path.suffix.lower() == ".tsv" else ","
    if asked in ("tab", r"\t"):
        return "\t"
    if len(asked) != 1 or asked in '"\r\n':
        raise LixtoError(f"{asked!r} cannot be a delimiter: give one character, or the word tab")
    return asked


def cell_text(value: Value | None) -> str:
    """Return a value as CSV shows it: converted where it has a conversion, else as printed."""
    if value is None:
        return ""
    return value.text if value.converted is None else as_text(value.converted)


def problem_data(problem: Problem) -> dict[str, Any]:
    box = _rounded(problem.box) if problem.box else None
    return {"page": problem.page, "box": box, "message": problem.message}


def write_documents(entries: Iterable[bytes], stream: IO[bytes]) -> None:
    """Write the JSON object that lists the documents, one to a line."""
    stream.write(b'{"documents": [')
    for index, entry in enumerate(entries):
        stream.write(b",\n" if index else b"\n")
        stream.write(entry)
    stream.write(b"\n]}\n")


def json_value(value: Value | None) -> str | int | float | None:
    """Return a value as a number where it converts to one that a float holds, else as text."""
    if value is None:
        return None
    number = value.converted
    if isinstance(number, Decimal) and len(number.as_tuple().digits) <= FLOAT_DIGITS:
        return float(number) if "." in f"{number:f}" else int(number)
    return cell_text(value)


def _filled(record: Record, fields: tuple[str, ...]) -> list[tuple[str, Value]]:
    return [(name, record.values[name]) for name in fields if name in record.values]


def _rounded(box: Box) -> list[float]:
    """A tenth of a point is finer than print, and more digits would only swell the files."""
    return [round(side * 10) / 10 for side in box]


def _place(thing: Mark | Problem) -> str:
    page = f' page="{thing.page}"' if thing.page else ""
    return page + (' box="{:.1f} {:.1f} {:.1f} {:.1f}"'.format(*thing.box) if thing.box else "")


_name = lru_cache(maxsize=1024)(xml_escaped)
