"""Headings: short passages that stand out from the text which they introduce."""

from collections.abc import Callable

from lixtopdf.layout.text import Style
from lixtopdf.understand import vocabulary
from lixtopdf.understand.element import FLOATS, HEADINGS, Role
from lixtopdf.understand.looks import look_of
from lixtopdf.understand.passages import INDENT, Passage, ends_sentence, key_of, marker_of
from lixtopdf.understand.surroundings import Surroundings
from lixtopdf.understand.title import find_title

# In body sizes: type that is larger to the eye, and type that needs no other sign.
_LARGER = 1.08
_MUCH_LARGER = 1.3
# In body sizes: the smallest bold type that heads body text.
_SMALLEST = 0.82
# In characters: the longest heading, and the longest that has only a faint sign.
_LONGEST = 220
_SHORT = 90
# In rows.
_TALLEST = 4
# Of a heading's letters, this share is in its own type. Less is a lead-in to a paragraph.
_UNIFORM = 0.85


def find_headings(passages: list[Passage], near: Surroundings) -> None:
    """Mark the headings and the title among passages that are in order and have their text."""
    flow = [p for p in passages if p.role is not Role.FOOTNOTE]
    for index, passage in enumerate(flow):
        if passage.role in (Role.PARAGRAPH, Role.HEADING):
            before = flow[index - 1] if index else None
            after = flow[index + 1] if index + 1 < len(flow) else None
            if passage.role is Role.HEADING or _is_heading(passage, before, after, near):
                passage.role = Role.HEADING
                passage.centred = _is_centred(passage, flow[index + 1 : index + 4])
    _demote_runs(flow, near)
    find_title(flow, near)
    for passage in flow:
        if passage.role in HEADINGS:
            passage.text = passage.text.replace("\n", " ")


def _is_heading(
    passage: Passage, before: Passage | None, after: Passage | None, near: Surroundings
) -> bool:
    text, style, body = passage.text, passage.style, near.body
    if len(passage.rows) > _TALLEST or len(text) > _LONGEST or passage.rows[-1].tabbed:
        return False
    marker = marker_of(passage.rows[0])
    number = vocabulary.SECTION_NUMBER.match(text)
    letters = sum(map(str.isalpha, text))
    if (
        letters < 2
        or 3 * letters < len(text) - (number.end() if number else 0)
        or (marker and marker[-1] not in ".)")
    ):
        return False
    if (
        (text[0] + text[-1] == "()" and not marker)
        or passage.rows[0].words[0].turn
        or text[-1] in ",;"
        or "@" in text
        or "://" in text
        or text.startswith("www.")
    ):
        return False
    numbered = bool(number or vocabulary.DIVISION.match(text))
    sentence = text.rstrip('"”’)').endswith((".", "。")) and text.count(" ") > (
        8 if numbered else 3
    )
    size = style.size / body.size
    follows = after if after and after.role not in FLOATS and after.y0 > passage.y0 else None
    if follows and follows.is_prose and len(follows.rows) > 2:
        size = style.size / min(follows.style.size, body.size / _SMALLEST)
    if follows and marker and marker_of(follows.rows[0]) and follows.style == style:
        return False  # a list in large or bold type
    if size >= _LARGER:
        if not _is_uniform(passage, lambda s: s.size >= style.size * 0.75 and s.size > body.size):
            return style.bold and _is_uniform(passage, lambda s: s.bold) and not sentence
        if text[0].islower() and len(passage.rows) > 1:
            return False
        if size >= _MUCH_LARGER or style.bold:
            return not sentence or (len(passage.rows) == 1 and size >= _MUCH_LARGER and style.bold)
        return not sentence and len(passage.rows) <= 2 and after is not None and text[-1] != ":"
    if sentence or text[0].islower() or size < _SMALLEST or (after is None and not numbered):
        return False
    if key_of(text) and after and key_of(after.text) and not after.is_prose:
        return False  # a field of a form, in bold
    if style.bold and not body.bold:
        return _is_uniform(passage, lambda s: s.bold) and not (
            after and after.rows and _is_beside(passage, after)
        )
    if len(text) > _SHORT or len(passage.rows) > 2 or text[-1] in ".:" or not follows:
        return False
    return _stands_out_faintly(passage, before, follows, near)


def _stands_out_faintly(
    passage: Passage, before: Passage | None, after: Passage, near: Surroundings
) -> bool:
    """Judge a line that is neither large nor bold by its place, and by any other sign."""
    text, style, body = passage.text, passage.style, near.body
    if text.lower() in vocabulary.HEADINGS:
        return True
    if not (after.is_prose or marker_of(after.rows[0]) or ends_sentence(after.text)):
        return False
    below = after.y0 - passage.y1
    above = below + style.size
    if before and before.y1 <= passage.y0:
        ends = [row.y1 for row in before.rows[-2:] if len(row.text) > 1]
        above = passage.y0 - (ends[-1] if ends and before.role not in FLOATS else before.y1)
    if above < below - style.size / 4 or below > 2.5 * style.size:
        return False
    number = vocabulary.SECTION_NUMBER.match(text)
    if (number and "." in number[0].rstrip(".")) or vocabulary.DIVISION.match(text):
        return after.is_prose and not vocabulary.SECTION_NUMBER.match(after.text)
    if ": " in text or above < style.size / 3:
        return False
    other = after.style
    if style.italic > other.italic:
        return _is_uniform(passage, lambda s: s.italic)
    if style.colour != other.colour or (style.font != other.font and not near.page.scanned):
        return style != body and _is_uniform(
            passage, lambda s: s.colour == style.colour and s.font == style.font
        )
    capitals = text.isupper() and len(text) > 4 and not after.text.isupper()
    return (capitals and after.is_prose) or _is_underlined(passage, near)


def _is_uniform(passage: Passage, test: "Callable[[Style], bool]") -> bool:
    words = [word for word in passage.words if word.text[0].isalpha() and not word.raised]
    passing = sum(len(word.text) for word in words if test(word.style) or word.style.mono)
    return passing >= _UNIFORM * sum(len(word.text) for word in words)


def _is_beside(label: Passage, other: Passage) -> bool:
    return (
        other.y0 < label.y1
        and other.y1 > label.y0
        and not other.is_prose
        and (abs(other.rows[0].baseline - label.rows[0].baseline) < label.style.size / 4)
    )


def _is_underlined(passage: Passage, near: Surroundings) -> bool:
    row = passage.rows[-1]
    return any(
        0 <= ruling.y0 - row.baseline < row.size / 3
        and abs(ruling.x1 - row.x1) < row.size
        and ruling.x0 < row.x0 + 3 * row.size
        for ruling in near.page.horizontals
    )


def _is_centred(passage: Passage, following: list[Passage]) -> bool:
    row = min(passage.rows, key=lambda row: row.x1 - row.x0)
    return any(
        other.is_prose
        and row.x0 > other.x0 + 2 * INDENT * row.size
        and abs(row.x0 + row.x1 - other.x0 - other.x1) < 2 * row.size
        for other in following
    )


def _demote_runs(flow: list[Passage], near: Surroundings) -> None:
    """Three or more alike in a row head nothing: they are lines of text in display type."""
    run: list[Passage] = []
    for passage in [*flow, None]:
        if passage and passage.role is Role.HEADING and run and look_of(passage) == look_of(run[0]):
            run.append(passage)
            continue
        if len(run) > 2 and run[0].style.size < _MUCH_LARGER * near.body.size:
            for member in run[:-1] if passage and passage.is_prose else run:
                if member.level is None and not vocabulary.SECTION_NUMBER.match(member.text):
                    member.role = Role.PARAGRAPH
        run = [passage] if passage and passage.role is Role.HEADING else []
