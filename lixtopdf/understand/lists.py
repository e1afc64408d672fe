"""List items, and how they nest."""

import re

from lixtopdf.understand.element import FLOATS, Role
from lixtopdf.understand.passages import INDENT, Passage, marker_of

_DOUBTFUL_MARKER = re.compile(r"([A-Z])\.|\(([2-8])\)")


def find_items(passages: list[Passage]) -> None:
    """Mark the list items among passages that have their text."""
    openings = {passage.rows[0].text.partition(" ")[0] for passage in passages if passage.rows}
    for passage in passages:
        if passage.role not in (Role.PARAGRAPH, Role.LIST_ITEM):
            continue
        row = passage.rows[0]
        marker = marker_of(row)
        entry = passage.rows[-1].tabbed and marker[:1].isdigit()
        if marker and not entry and not _stands_alone(marker, passage, openings):
            passage.role, passage.marker = Role.LIST_ITEM, marker
            if not row.bullet:
                passage.text = passage.text.removeprefix(marker).lstrip()


def _stands_alone(marker: str, passage: Passage, openings: set[str]) -> bool:
    """Whether "J." or "(4)" opens a name or a value: nothing on the page is counted next to it."""
    found = _DOUBTFUL_MARKER.fullmatch(marker)
    if not found or (marker[0] == "(" and len(passage.rows) > 1):
        return False
    sign = found[1] or found[2]
    beside = [marker.replace(sign, chr(ord(sign) + step)) for step in (-1, 1)]
    return openings.isdisjoint([*beside, "II."])


def nest_items(passages: list[Passage]) -> None:
    """Give list items their levels, and further paragraphs of an item their owner, by indent."""
    opened: list[Passage] = []
    for passage in passages:
        if passage.role in FLOATS or passage.role in (Role.CAPTION, Role.FOOTNOTE):
            continue
        row = passage.rows[0]
        item = passage.role is Role.LIST_ITEM
        if opened and passage.y0 < opened[-1].y0:
            # In a new column, indents cannot be compared: the same marker is the same level.
            kinds = [_kind(outer.marker) for outer in opened]
            kind = _kind(passage.marker)
            del opened[kinds.index(kind) if item and kind in kinds else 0 :]
        else:
            start = min(row.start for row in passage.rows[:2])
            while opened and start < opened[-1].rows[0].start + INDENT * row.size * 1.5:
                opened.pop()
        if passage.role not in (Role.LIST_ITEM, Role.PARAGRAPH, Role.CODE, Role.KEY_VALUE):
            opened.clear()
        if opened:
            passage.owner = opened[-1]
        if item:
            opened.append(passage)
            passage.level = len(opened)


def _kind(marker: str | None) -> str:
    return "".join("0" if c.isdigit() else "a" if c.isalpha() else c for c in (marker or "")[-2:])
