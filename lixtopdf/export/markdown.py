"""Markdown for a document's elements. Text from the PDF stays text: it never becomes markup."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from urllib.parse import quote

from lixtopdf.understand.element import FURNITURE, HEADINGS, Element, Role
from lixtopdf.understand.tables.model import Table
from lixtopdf.understand.vocabulary import TYPED_RULE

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
    piped = False
    for element in elements:
        if element.role in FURNITURE or TYPED_RULE.fullmatch(element.text):
            continue
        if element.role in HEADINGS:
            indents.clear()
        indent, table = indents.get(element.parent, ""), element.table
        if table and last and element.continues == last.id and piped:
            yield _rows(table.grid()[table.heading_rows :])
            last = element
            continue
        if element.role is Role.LIST_ITEM:
            bullet, text = _item(element)
            indents[element.id] = indent + " " * len(bullet)
            block = bullet + text.replace("\n", "\n" + " " * len(bullet))
        else:
            block = _block(element, link)
        if block:
            gap = "" if last is None or _are_siblings(last, element) else "\n"
            yield gap + indent + block.replace("\n", "\n" + indent) + "\n"
            last, piped = element, block[0] == "|"


def _are_siblings(a: Element, b: Element) -> bool:
    return a.role is b.role is Role.LIST_ITEM and a.parent == b.parent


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
    counts = len(marker) > 1 or marker.isdigit()
    return "- ", _paragraph(f"{marker} {element.text}" if counts else element.text)


def _inline(text: str) -> str:
    return _INLINE.sub(r"\\\g<0>", _CONTROL.sub("", text))


def _paragraph(text: str) -> str:
    lines = filter(None, (line.strip() for line in _inline(text).split("\n")))
    return "  \n".join([_LINE_START.sub(_disarmed, line) for line in lines])


def _disarmed(start: re.Match[str]) -> str:
    return start[0] + "\\" if start[0][0].isdigit() else "\\" + start[0]


def _table(table: Table) -> str:
    """Return a pipe table, unless a heading spans columns, which only HTML can show."""
    if any(cell.columns > 1 and cell.row < table.heading_rows for cell in table.cells):
        return _html_table(table)
    heading = [" ".join(path) for path in table.column_paths()]
    rule = "|" + " --- |" * len(heading) + "\n"
    return (_rows([heading]) + rule + _rows(table.grid()[table.heading_rows :])).rstrip("\n")


def _html_table(table: Table) -> str:
    tags = ["th" if row < table.heading_rows else "td" for row in range(table.row_count)]
    slots = [[f"<{tag}></{tag}>"] * table.column_count for tag in tags]
    for cell in table.cells:
        spans = f' rowspan="{cell.rows}"' * (cell.rows > 1)
        spans += f' colspan="{cell.columns}"' * (cell.columns > 1)
        for row in slots[cell.row : cell.row + cell.rows] if spans else ():
            row[cell.column : cell.column + cell.columns] = [""] * cell.columns
        text = html.escape(" ".join(cell.text.split()), quote=False)
        slots[cell.row][cell.column] = f"<{tags[cell.row]}{spans}>{text}</{tags[cell.row]}>"
    rows = "".join(f"<tr>{''.join(row)}</tr>\n" for row in slots)
    return f"<table>\n{_CONTROL.sub('', rows)}</table>"


def _rows(rows: list[list[str]]) -> str:
    # Cells are escaped in one go, with separators that no cell can hold.
    text = "\n".join(["\t".join([" ".join(cell.split()) for cell in row]) for row in rows])
    return (
        "| " + _inline(text).replace("\t", " | ").replace("\n", " |\n| ") + " |\n" if rows else ""
    )
