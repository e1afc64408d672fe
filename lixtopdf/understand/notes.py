"""Footnotes, and the notes under tables and figures."""

from lixtopdf.understand import vocabulary
from lixtopdf.understand.element import FLOATS, Role
from lixtopdf.understand.passages import SAME_SIZE, Passage, same_size
from lixtopdf.understand.rows import Row
from lixtopdf.understand.stacking import Stacking
from lixtopdf.understand.surroundings import Surroundings

# In font sizes: how far under its table or figure a note stands.
_NOTE_REACH = 1.8
# In font sizes: how far above the footnotes their rule is drawn.
_RULE_REACH = 2.0


def find_notes(passages: list[Passage], near: Surroundings) -> set[Passage]:
    """Mark footnotes and the notes under tables and figures. Return those that end a column."""
    size = near.body.size
    limit = size * (1 - SAME_SIZE)
    texts = [passage for passage in passages if passage.role not in FLOATS]
    stacking = Stacking(passages, size)
    body = Stacking((passage for passage in texts if passage.style.size >= limit), size)
    at_the_foot = set()
    for passage in sorted(texts, key=lambda passage: passage.y0):
        small = passage.style.size < limit
        if passage.role is Role.FOOTNOTE:
            last = not any(body.under(passage))
        elif passage.role is Role.PARAGRAPH and (
            small or _is_marked(passage.rows[0]) or vocabulary.NOTE.match(passage.rows[0].text)
        ):
            over, last = stacking.over(passage), not any(body.under(passage))
            if (over and _follows_as_note(passage, over, size)) or (
                small and _is_footnote(passage, over, last, near)
            ):
                passage.role = Role.FOOTNOTE
        else:
            continue
        if passage.role is Role.FOOTNOTE and last and not passage.owner:
            at_the_foot.add(passage)
    return at_the_foot


def _is_marked(row: Row) -> bool:
    return row.words[0].raised or bool(
        vocabulary.NOTE_MARK.match(row.text) and not row.text[0].isdigit()
    )


def _follows_as_note(passage: Passage, over: Passage, size: float) -> bool:
    """Whether a passage is a note to the table or figure above, which then owns it, or one more."""
    if passage.y0 - over.y1 >= _NOTE_REACH * size:
        return False
    row = passage.rows[0]
    owner = over if over.role in FLOATS else over.owner
    plain = not row.style.bold and over.role is not Role.CAPTION
    if (
        owner
        and owner.y0 < passage.y0
        and (plain or _is_marked(row) or vocabulary.NOTE.match(row.text))
    ):
        passage.owner = owner
        return True
    return over.role is Role.FOOTNOTE and same_size(over.style.size, row.size) and plain


def _is_footnote(passage: Passage, over: Passage | None, last: bool, near: Surroundings) -> bool:
    """Judge small type by its mark, the rule over it, and whether it is last in its column."""
    row = passage.rows[0]
    if passage.y1 < near.page.height / 4:
        return False
    if _is_marked(row):
        return last or _under_rule(passage, near)
    if not last or over is None:
        return False
    numbered = bool(vocabulary.NOTE_MARK.match(row.text)) and len(row.words) > 2
    after_body = over.role not in FLOATS and over.style.size > row.size * (1 + SAME_SIZE)
    return (numbered and after_body) or _under_rule(passage, near)


def _under_rule(passage: Passage, near: Surroundings) -> bool:
    """Whether the short rule that sets off footnotes is drawn above a passage."""
    size = near.body.size
    return any(
        0 < passage.y0 - ruling.y0 < _RULE_REACH * size
        and abs(ruling.x0 - passage.x0) < 2 * size
        and 2 * size < ruling.x1 - ruling.x0 < 0.45 * near.page.width
        for ruling in near.page.horizontals
    )
