"""The roles of passages other than headings: captions, notes, code, list items and pairs."""

import re
from itertools import pairwise

from lixtopdf.understand import vocabulary
from lixtopdf.understand.element import FLOATS, Role
from lixtopdf.understand.passages import (
    INDENT,
    SAME_SIZE,
    Passage,
    ends_sentence,
    is_code,
    key_of,
    marker_of,
    same_size,
)
from lixtopdf.understand.rows import Row
from lixtopdf.understand.stacking import Stacking
from lixtopdf.understand.surroundings import Surroundings

# In font sizes: how far from its table or figure a caption stands, and a note.
_CAPTION_REACH = 4.0
_NOTE_REACH = 1.8
# In font sizes: how far above the footnotes their rule is drawn.
_RULE_REACH = 2.0
# In rows: the title that follows a caption's bare label.
_TALLEST_TITLE = 4
# In words: a longer value is a sentence with a lead-in.
_LONGEST_VALUE = 12
_LONGEST_KEY = 4
# In font sizes: how far from its label a value stands.
_KEY_REACH = 12.0
# In font sizes: the white space of a few blank lines in a listing.
_BLANK_LINES = 3.0

# In font sizes: more than three typed spaces.
_TAB = 2.0

_DOUBTFUL_MARKER = re.compile(r"([A-Z])\.|\(([2-8])\)")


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


def find_code(passages: list[Passage], near: Surroundings) -> list[Passage]:
    """Mark monospaced passages, which are in reading order, and join the parts of a listing."""
    kept: list[Passage] = []
    for passage in passages:
        typed = passage.role is Role.PARAGRAPH and all(map(is_code, passage.rows))
        typed = typed and not (
            len(passage.rows) == 1 and passage.style.bold and passage.style.size > near.body.size
        )
        if typed and (near.mono_is_code or _has_columns(passage)):
            passage.role = Role.CODE
        last = kept[-1] if kept else None
        if (
            last is not None
            and last.role is passage.role is Role.CODE
            and passage.y1 - last.y1 > 0
            and passage.y0 - last.y1 < _BLANK_LINES * passage.style.size
            and same_size(last.style.size, passage.style.size)
        ):
            last.take(passage)
        else:
            kept.append(passage)
    return kept


def _has_columns(passage: Passage) -> bool:
    """Whether typewritten rows are laid out with runs of spaces, which running text would lose."""
    spread = sum(
        any(b.x0 - a.x1 > _TAB * row.size for a, b in pairwise(row.words[1:]))
        for row in passage.rows
    )
    return spread >= 2 and 2 * spread >= len(passage.rows)


def code_text(rows: list[Row]) -> str:
    """Return a listing with its indents, columns and blank lines."""
    sample = max(rows[0].words, key=lambda word: word.style.mono * len(word.text))
    width = max((sample.x1 - sample.x0) / len(sample.text), sample.style.size / 4)
    left = min(row.x0 for row in rows)
    steps = [lower.baseline - upper.baseline for upper, lower in pairwise(rows)]
    pitch = max(min(steps, default=0), rows[0].size)
    lines = []
    for row, step in zip(rows, [0.0, *steps], strict=True):
        line = ""
        for word in row.words:
            column = round((word.x0 - left) / width)
            line += "" if word.glued and line else " " * max(column - len(line), bool(line))
            line += word.text
        lines += ["", line] if step > 1.6 * pitch else [line]
    return "\n".join(lines)


def find_items_and_pairs(passages: list[Passage]) -> None:
    """Mark list items and key-value pairs, among passages that have their text."""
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
        elif passage.role is Role.PARAGRAPH and (key := key_of(passage.text)):
            words = passage.text.count(" ") - key.count(" ")
            if words <= _LONGEST_VALUE and not (words > 3 and ends_sentence(passage.text)):
                passage.role, passage.key = Role.KEY_VALUE, key


def _stands_alone(marker: str, passage: Passage, openings: set[str]) -> bool:
    """Whether "J." or "(4)" opens a name or a value: nothing on the page is counted next to it."""
    found = _DOUBTFUL_MARKER.fullmatch(marker)
    if not found or (marker[0] == "(" and len(passage.rows) > 1):
        return False
    sign = found[1] or found[2]
    beside = [marker.replace(sign, chr(ord(sign) + step)) for step in (-1, 1)]
    return openings.isdisjoint([*beside, "II."])


def with_pairs(passages: list[Passage]) -> list[Passage]:
    """Join each bold label that has no colon to the short value beside it."""
    kept: list[Passage] = []
    for passage in passages:
        label = kept[-1] if kept else None
        if label and _is_label_of(label, passage):
            label.role, label.key = Role.KEY_VALUE, label.text.rstrip(" :：")
            label.text += " " + passage.text
            label.take(passage)
        else:
            kept.append(passage)
    return kept


def _is_label_of(label: Passage, value: Passage) -> bool:
    if not (label.role is value.role is Role.PARAGRAPH and len(label.rows) == 1):
        return False
    left, right = label.rows[0], value.rows[0]
    return (
        left.style.bold > right.style.bold
        and len(left.words) <= _LONGEST_KEY
        and any(map(str.isalpha, left.text))
        and not value.is_prose
        and not key_of(value.text)
        and same_size(left.size, right.size)
        and abs(left.baseline - right.baseline) < left.size / 4
        and 0 < right.start - left.end < _KEY_REACH * left.size
    )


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
