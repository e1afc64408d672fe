"""Markdown for a document's elements. Text from the PDF stays text: it never becomes markup."""

import re
from collections.abc import Callable, Iterable, Iterator
from urllib.parse import quote

from lixtopdf.understand.element import FURNITURE, HEADINGS, Element, Role
from lixtopdf.understand.tables.model import Table

Link = Callable[[Element], str | None]
"""Gives the relative path of a figure's picture, if it has one."""

_INLINE = re.compile(r"[\\`*\[\]<|~$]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])")
_LINE_START = re.compile(r"^(?:[#>+=:-]|\d{1,9}(?=[.)](?:\s|$)))")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f\x85\u2028\u2029\xad]")
_ORDINAL = re.compile(r"\(?(\d{1,9})[.)]")
_BACKTICKS = re.compile("`+")


def markdown(elements: Iterable[Element], link: Link = lambda figure: None) -> Iterator[str]:
    """Yield the text piece by piece, without page furniture."""
    indents: dict[str | None, str] = {}
    last: Element | None = None
    for element in elements:
        if element.role in FURNITURE:
            continue
        indent = indents.get(element.parent, "")
        if element.role in HEADINGS:
            indents.clear()
        if element.table and last and last.table and element.continues == last.id:
            if element.table.column_count == last.table.column_count:
                yield _rows(element.table.grid()[element.table.heading_rows :])
                last = element
                continue
        if element.role is Role.LIST_ITEM:
            bullet, text = _item(element)
            indents[element.id] = indent + " " * len(bullet)
            block = bullet + text.replace("\n", "\n" + " " * len(bullet))
        else:
            block = _block(element, link)
        if block:
            tight = (
                last and last.role is element.role is Role.LIST_ITEM and not _ORDINAL.match(block)
            )
            tight = tight or (
                last
                and last.role is element.role is Role.LIST_ITEM
                and last.parent == element.parent
            )
            gap = "" if last is None or tight else "\n"
            yield gap + indent + block.replace("\n", "\n" + indent) + "\n"
            last = element


def _block(element: Element, link: Link) -> str:
    if element.table:
        return _table(element.table)
    match element.role:
        case Role.TITLE | Role.HEADING:
            return "#" * (element.level or 1) + " " + _inline(element.text).replace("#", r"\#")
        case Role.CODE:
            fence = "`" * max([2, *map(len, _BACKTICKS.findall(element.text))]) + "`"
            return f"{fence}\n{_CONTROL.sub(' ', element.text)}\n{fence}"
        case Role.FORMULA:
            number = rf" \tag{{{element.marker}}}" if element.marker else ""
            return f"$${_CONTROL.sub(' ', element.text)}{number}$$"
        case Role.FIGURE:
            path = link(element)
            parts = [
                f"![]({quote(path, errors='replace')})" if path else "",
                _paragraph(element.text),
            ]
            return "\n\n".join(filter(None, parts))
    return _paragraph(element.text)


def _item(element: Element) -> tuple[str, str]:
    """Return an item's Markdown marker and text. A letter or Roman number stays in the text."""
    marker = element.marker or ""
    if ordinal := _ORDINAL.fullmatch(marker):
        return f"{ordinal[1]}. ", _paragraph(element.text)
    kept = (
        f"{marker} "
        if any(map(str.isalnum, marker))
        and marker != "o"
        and (len(marker) > 1 or not marker.isalpha())
        else ""
    )
    return "- ", _paragraph(kept + element.text)


def _inline(text: str) -> str:
    return _INLINE.sub(r"\\\g<0>", _CONTROL.sub("", text))


def _paragraph(text: str) -> str:
    lines = filter(None, (line.strip() for line in _inline(text).split("\n")))
    return "  \n".join([_LINE_START.sub(_disarmed, line) for line in lines])


def _disarmed(start: re.Match[str]) -> str:
    return start[0] + "\\" if start[0][0].isdigit() else "\\" + start[0]


def _table(table: Table) -> str:
    """Return a pipe table. Headings on several levels are joined, so that each column has all."""
    heading = [" ".join(path) for path in table.column_paths()]
    rule = "|" + " --- |" * len(heading) + "\n"
    return (_rows([heading]) + rule + _rows(table.grid()[table.heading_rows :])).rstrip("\n")


def _rows(rows: list[list[str]]) -> str:
    # Cells are escaped in one go, with separators that no cell can hold.
    text = "\n".join(["\t".join([" ".join(cell.split()) for cell in row]) for row in rows])
    return (
        "| " + _inline(text).replace("\t", " | ").replace("\n", " |\n| ") + " |\n" if rows else ""
    )
