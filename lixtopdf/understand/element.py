"""The elements of a document's logical structure, and their roles."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from lixtopdf.spatial.box import Box

if TYPE_CHECKING:
    from lixtopdf.layout.text import Word
    from lixtopdf.understand.tables.model import Table


class Role(StrEnum):
    TITLE = "title"
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    LIST_ITEM = "list-item"
    CAPTION = "caption"
    FOOTNOTE = "footnote"
    TABLE = "table"
    FIGURE = "figure"
    FORMULA = "formula"
    CODE = "code"
    KEY_VALUE = "key-value"
    PAGE_HEADER = "page-header"
    PAGE_FOOTER = "page-footer"
    PAGE_NUMBER = "page-number"


FURNITURE = frozenset({Role.PAGE_HEADER, Role.PAGE_FOOTER, Role.PAGE_NUMBER})
HEADINGS = frozenset({Role.TITLE, Role.HEADING})
FLOATS = frozenset({Role.TABLE, Role.FIGURE})


class Region(NamedTuple):
    """A place on a page, in the page's upright coordinates."""

    page: int
    box: Box


@dataclass(slots=True, eq=False)
class Element:
    """One unit of a document, such as a heading, a paragraph or a table."""

    id: str
    """`p3-7` for the seventh element of page 3."""
    role: Role
    page: int
    box: Box
    text: str
    """Plain text. A list item's leaves out its marker; a formula's is LaTeX."""
    words: list[Word] = field(default_factory=list, repr=False)
    level: int | None = None
    """From 1: a heading's depth in the outline, or a list item's in its list."""
    parent: str | None = None
    """The id of the heading above, of a caption's table or figure, or of the outer list item."""
    marker: str | None = None
    """A list item's bullet or number, or a formula's number."""
    key: str | None = None
    """The label with which the text of a key-value pair starts."""
    table: Table | None = field(default=None, repr=False)
    continues: str | None = None
    """The id of the table on the page before, of which this one is the next part."""
    more: list[Region] = field(default_factory=list)
    """Where the element goes on, in later columns and pages."""

    @property
    def value(self) -> str | None:
        """The text of a key-value pair after its key."""
        return None if self.key is None else self.text[len(self.key) :].lstrip(" :：")
