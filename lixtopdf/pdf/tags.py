"""The structure that a tagged PDF declares for a page."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import pymupdf

from lixtopdf.spatial.box import Box

# The standard types that are one block of text, with all that is nested in them.
_WHOLE = {"Title", "H", *(f"H{n}" for n in range(1, 7)), "Caption", "Note", "FENote", "TOCI"}
# Those that are one block of text, but for the blocks that are nested in them.
_OPEN = {"P", "LI", "Code", "Formula", "BlockQuote", "TD", "TH", "Figure"}
_INLINE = {"Code", "Formula", "Figure", "Note"}
_STRUCTURE, _TEXT = 2, 0


@dataclass(slots=True, eq=False)
class Tag:
    """A block of text, such as a paragraph, a heading or a list item."""

    kind: str
    """Its standard structure type: `P`, `H2`, `LI` and so on."""
    order: int = 0
    """Its place among the page's tags."""
    lines: list[Box] = field(default_factory=list)
    """As the page is displayed."""


def read_tags(page: pymupdf.Page) -> list[Tag]:
    """Return the page's tags in their own order, or none if the file has no structure."""
    document = page.parent
    if document.xref_get_key(document.pdf_catalog(), "StructTreeRoot")[0] == "null":
        return []
    text = page.get_textpage(flags=pymupdf.TEXT_COLLECT_STRUCTURE | pymupdf.TEXT_MEDIABOX_CLIP)
    tags: list[Tag] = []
    for tag, box in _lines(text.extractDICT()["blocks"]):
        if not tag.lines:
            tag.order = len(tags)
            tags.append(tag)
        tag.lines.append(Box(*(pymupdf.Rect(box) * page.rotation_matrix) if page.rotation else box))
    return tags


def _lines(blocks: list[Any]) -> Iterator[tuple[Tag, tuple[float, float, float, float]]]:
    pending: list[tuple[Any, Tag | None]] = [(block, None) for block in reversed(blocks)]
    while pending:
        block, tag = pending.pop()
        if block["type"] == _STRUCTURE:
            if _starts_block(block.get("std", ""), tag):
                tag = Tag(block["std"])
            pending += [(child, tag) for child in reversed(block.get("blocks", ()))]
        elif block["type"] == _TEXT and tag is not None:
            yield from ((tag, line["bbox"]) for line in block["lines"])


def _starts_block(kind: str, outer: Tag | None) -> bool:
    if kind not in _WHOLE and kind not in _OPEN:
        return False
    if outer is None:
        return True
    if outer.kind in _WHOLE or kind in _INLINE:
        return False
    return kind != "P" or outer.kind in ("P", "BlockQuote")
