"""Captions, and the table or figure that each belongs to."""

from lixtopdf.understand import vocabulary
from lixtopdf.understand.element import FLOATS, Role
from lixtopdf.understand.passages import Passage
from lixtopdf.understand.stacking import Stacking
from lixtopdf.understand.surroundings import Surroundings

# In font sizes: how far from its table or figure a caption stands.
_CAPTION_REACH = 4.0
# In rows: the title that follows a caption's bare label.
_TALLEST_TITLE = 4


def with_captions(passages: list[Passage], near: Surroundings) -> list[Passage]:
    """Mark the captions, and give each the table or figure that is nearest."""
    floats = [passage for passage in passages if passage.role in FLOATS]
    absorbed: set[Passage] = set()
    stacking = Stacking(passages, near.body.size)
    for passage in passages:
        if passage.role not in (Role.PARAGRAPH, Role.CAPTION) or passage in absorbed:
            continue
        text = " ".join([row.text for row in passage.rows[:2]])
        kind = vocabulary.caption_kind(text)
        if passage.role is Role.PARAGRAPH and (kind is None or passage.rows[-1].tabbed):
            continue
        reach = _CAPTION_REACH * passage.style.size
        if vocabulary.CAPTION.fullmatch(text.rstrip(".:")) and (title := _under(passage, stacking)):
            absorbed.add(title)
            passage.take(title)
        while (more := _under(passage, stacking)) and any(
            other.y0 - more.y0 > 0 and _distance(more, other) < reach / 2 for other in floats
        ):
            # What stands between a caption and its table is its subtitle or its units.
            if more in absorbed or len(more.rows) > 2 or more.rows[0].style == near.body:
                break
            absorbed.add(more)
            passage.take(more)
        close = [other for other in floats if _distance(passage, other) < reach]
        if close:
            passage.owner = min(close, key=lambda f: (f.role != kind, _distance(passage, f)))
        looks_apart = passage.rows[0].words[0].style != near.body or len(passage.rows) <= 2
        if close or (looks_apart and (kind != "other" or len(passage.rows) == 1)):
            passage.role = Role.CAPTION
    return [passage for passage in passages if passage not in absorbed]


def _under(passage: Passage, stacking: Stacking) -> Passage | None:
    """Return the short paragraph that stands right under a passage."""
    size = passage.style.size
    found = next((p for p in stacking.under(passage) if p.y0 > passage.y1 - size / 2), None)
    if not found or found.role is not Role.PARAGRAPH or len(found.rows) > _TALLEST_TITLE:
        return None
    if found.y0 - passage.y1 >= size or vocabulary.caption_kind(found.rows[0].text):
        return None
    return found


def _distance(a: Passage, b: Passage) -> float:
    return max(a.y0 - b.y1, b.y0 - a.y1, 2 * (a.x0 - b.x1), 2 * (b.x0 - a.x1))
