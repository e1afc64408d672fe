"""Makes text from a PDF stay text in a spreadsheet, in XML and in JSON."""

import csv
import html
import io
import json
import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any

XML_DECLARATION = b'<?xml version="1.0" encoding="UTF-8"?>\n'

_ENCODING = ("utf-8", "backslashreplace")
_FORMULA_STARTS = frozenset("=+-@\t\r")
_DIGIT_SEPARATORS = frozenset(".,:'’ \u00a0\u2009\u202f%")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def utf8(text: str) -> bytes:
    """Encode text, spelling out the bytes of a file name that are in no encoding."""
    return text.encode(*_ENCODING)


def csv_bytes(rows: Iterable[Iterable[str]], delimiter: str = ",") -> bytes:
    """Return rows as CSV in which no cell is a formula. A file puts a byte order mark in front."""
    buffer = io.BytesIO()
    text = io.TextIOWrapper(buffer, *_ENCODING, newline="")
    csv.writer(text, delimiter=delimiter).writerows(
        [_guarded(cell) if cell[:1] in _FORMULA_STARTS else cell for cell in row] for row in rows
    )
    text.flush()
    return buffer.getvalue()


def _guarded(cell: str) -> str:
    is_signed_number = cell[0] in "+-" and all(
        c.isdecimal() or c in _DIGIT_SEPARATORS or unicodedata.category(c) == "Sc" for c in cell[1:]
    )
    return cell if is_signed_number else f"'{cell}"


def json_bytes(data: object, expand: Callable[[Any], object] | None = None) -> bytes:
    """Return data as JSON on one line. `expand` turns other objects into data as they come up."""
    return utf8(json.dumps(data, ensure_ascii=False, check_circular=False, default=expand))


def xml_text(text: str) -> str:
    """Put the replacement character for each one that XML cannot hold."""
    return _NOT_XML.sub("\ufffd", text)


def xml_escaped(text: str) -> str:
    """Return text as an attribute or an element holds it, on one line."""
    if text.isprintable():
        return html.escape(text)
    return html.escape(xml_text(text)).translate({9: "&#9;", 10: "&#10;", 13: "&#13;"})
