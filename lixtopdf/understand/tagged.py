"""Uses a tagged PDF's structure where it is sound.

Many files tag everything as paragraphs, or in the order of drawing, so tags are evidence beside
the page's looks and do not replace them.
"""

from bisect import bisect_left, bisect_right

from lixtopdf.layout.page import Page
from lixtopdf.pdf.tags import Tag
from lixtopdf.understand.element import FLOATS, Role
from lixtopdf.understand.passages import Passage
from lixtopdf.understand.rows import Row
from lixtopdf.understand.stacking import Stacking

# Tags that leave out more of a page's rows than this share were not made with care.
_UNTAGGED = 0.2
# In characters: what is longer is no heading, whatever its tag says.
_LONGEST_HEADING = 200

_ROLES = {
    "Title": Role.TITLE,
    "LI": Role.LIST_ITEM,
    "Caption": Role.CAPTION,
    "Note": Role.FOOTNOTE,
    "FENote": Role.FOOTNOTE,
    "Code": Role.CODE,
    "H": Role.HEADING,
    **{f"H{level}": Role.HEADING for level in range(1, 7)},
}


def tags_of_rows(rows: list[Row], tags: list[Tag], page: Page) -> dict[Row, Tag]:
    """Return the tag of each row that has one, or nothing if the tags are not to be trusted."""
    baselines = [row.baseline for row in rows]
    found: dict[Row, Tag] = {}
    for tag in tags:
        for line in map(page.from_display, tag.lines):
            for row in rows[bisect_left(baselines, line.y0) : bisect_right(baselines, line.y1)]:
                last = row.words[-1]
                if line.holds((last.x0 + last.x1) / 2, (row.y0 + row.y1) / 2):
                    found[row] = tag
    return found if len(found) >= (1 - _UNTAGGED) * len(rows) else {}


def take_roles(passages: list[Passage]) -> None:
    """Give the passages the roles that their tags declare. A tag's later passages are its text."""
    seen: set[Tag] = set()
    for passage in passages:
        tag = passage.tag
        if tag is None or tag in seen or passage.role is not Role.PARAGRAPH:
            continue
        seen.add(tag)
        role = _ROLES.get(tag.kind, Role.PARAGRAPH)
        if role in (Role.HEADING, Role.TITLE):
            if sum(len(row.text) for row in passage.rows) > _LONGEST_HEADING:
                continue
            passage.level = int(tag.kind[1]) if tag.kind[-1].isdigit() else None
        passage.role = role


def in_tag_order(passages: list[Passage], size: float) -> list[Passage]:
    """Sort passages by their tags, unless that would read any column of the page upwards."""
    if not any(passage.tag for passage in passages):
        return passages
    places, place = {}, -1
    for passage in passages:
        place = passage.tag.order if passage.tag else place
        places[passage] = place
    ordered = sorted(passages, key=places.__getitem__)
    texts = [p for p in ordered if p.tag and p.role not in FLOATS and p.role is not Role.FOOTNOTE]
    stacking = Stacking(texts, size)
    for passage in texts:
        if (over := stacking.over(passage)) and places[over] > places[passage]:
            return passages
    return ordered
