"""What `tables` and `layout` make of a document: files, and problems in reading it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from lixtopdf.extract.result import Problem

if TYPE_CHECKING:
    from lixtopdf.layout.page import Page

File = tuple[str, bytes]
"""A relative path and its content."""


def unread(page: "Page") -> Iterator[Problem]:
    if page.unread:
        message = "a picture of text was not read, as OCR is not installed"
        yield Problem(message, page.number, page.to_display(page.unread[0]))
