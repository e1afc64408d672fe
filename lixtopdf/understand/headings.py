"""Headings: short passages that stand out from the text which they introduce, and their outline."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import dropwhile, takewhile
from typing import NamedTuple

from lixtopdf.layout.text import Style
from lixtopdf.understand import vocabulary
from lixtopdf.understand.element import FLOATS, HEADINGS, Element, Role
from lixtopdf.understand.passages import (
    INDENT,
    Passage,
    ends_sentence,
    key_of,
    marker_of,
    same_size,
)
from lixtopdf.understand.surroundings import Surroundings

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
# In passages: how many after a title may be its subtitle, authors, affiliations and date.
_FRONT_MATTER = 6
DEEPEST = 6

_NAME = re.compile(r"(?:[A-ZÀ-Þ][\w'’-]*\.? ){1,3}(?:(?:van|von|de|der|da) )*[A-ZÀ-Þ][\w'’-]+\W*")
_BETWEEN_NAMES = re.compile(r"[,;·]\s*(?:and |& )?| and | & | und | et ")
_SIGN_OF_NAME = re.compile(r"\b[A-Z]\. |[⁰¹²³⁴⁵⁶⁷⁸⁹*∗†]|,.*,")
_ROMAN = re.compile(r"[IVX]+\.")


class Look(NamedTuple):
    """How a heading is set. Of two looks, the greater one is the more prominent."""

    size: float
    bold: bool
    capitals: bool
    centred: bool
    upright: bool


def look_of(passage: Passage) -> Look:
    style, row = passage.style, passage.rows[0]
    size = max(word.style.size for word in row.words if word.style.size < 1.5 * style.size)
    capitals = passage.text.isupper() and sum(map(str.isupper, passage.text)) > 4
    return Look(round(size * 2) / 2, style.bold, capitals, passage.centred, not style.italic)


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
    _find_title(flow, near)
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


def _find_title(flow: list[Passage], near: Surroundings) -> None:
    """The first page's one largest heading is the title. Its authors and date are no headings."""
    headings = [passage for passage in flow if passage.role in HEADINGS]
    if not headings:
        return
    title = max(headings, key=lambda passage: (passage.role is Role.TITLE, look_of(passage)))
    size, place = title.style.size, flow.index(title)
    rivals = [h for h in headings if h is not title and same_size(h.style.size, size)]
    if title.role is not Role.TITLE and (
        any(rival.style.bold >= title.style.bold for rival in rivals)
        or any(_is_body(passage, near) for passage in flow[:place])
        or vocabulary.SECTION_NUMBER.match(title.text)
    ):
        return
    front = flow[: place + 1]
    front += takewhile(lambda p: len(p.rows) <= 3, flow[place + 1 : place + 1 + _FRONT_MATTER])
    if near.page.number == 1 and not title.level and not near.is_used_elsewhere(title.style):
        title.role = Role.TITLE
    for index, passage in enumerate(front):
        if passage.role is not Role.HEADING or passage.level or passage is title:
            continue
        if _are_names(passage.text) or (
            title.role is Role.TITLE and not _heads_something(passage, flow[index + 1 :], near)
        ):
            passage.role = Role.PARAGRAPH


def _is_body(passage: Passage, near: Surroundings) -> bool:
    return (
        len(passage.rows) > 1
        and passage.is_prose
        and passage.style == near.body
        and ends_sentence(passage.text)
    )


def _are_names(text: str) -> bool:
    names = [name for name in _BETWEEN_NAMES.split(text.replace("\n", " ")) if len(name) > 2]
    return bool(_SIGN_OF_NAME.search(text)) and all(map(_NAME.fullmatch, names))


def _heads_something(heading: Passage, rest: list[Passage], near: Surroundings) -> bool:
    """Whether a line near the title opens a section, and is not a subtitle, series or date."""
    text = heading.text
    if vocabulary.DIVISION.match(text) or text.lower() in vocabulary.HEADINGS:
        return True
    if any(passage.role is Role.TITLE for passage in rest):
        return False
    if vocabulary.SECTION_NUMBER.match(text) or near.is_used_elsewhere(heading.style):
        return True
    later = dropwhile(lambda passage: not passage.is_prose, rest)
    if any(passage.role is Role.HEADING and passage.style == heading.style for passage in later):
        return True
    if not rest:
        return False
    following = rest[0]
    if "@" in following.text or following.text.lower() in vocabulary.HEADINGS:
        return False
    if following.role is Role.HEADING:
        return look_of(following) < look_of(heading) and _heads_something(following, rest[1:], near)
    close = following.y0 - heading.y1 < 2 * heading.style.size
    return following.role in FLOATS or (close and (following.is_prose or heading.style.bold))


@dataclass(frozen=True, slots=True)
class _Open:
    id: str
    level: int
    look: Look
    numbering: tuple[str, int] | None
    tagged: int | None
    title: bool


class Outline:
    """The headings that are open at a point of the document."""

    def __init__(self) -> None:
        self._open: list[_Open] = []
        self._fixed = 0

    def branch(self) -> "Outline":
        """Return a copy for a sidebar, whose headings govern nothing after it."""
        copy = Outline()
        copy._open, copy._fixed = self._open.copy(), len(self._open)
        return copy

    @property
    def current(self) -> str | None:
        return self._open[-1].id if self._open else None

    def enter(self, heading: Element, passage: Passage) -> None:
        """Close the sections that a heading ends, and give it its parent and level."""
        look, numbering = look_of(passage), _numbering(passage.text)
        title = heading.role is Role.TITLE
        new = _Open(heading.id, 0, look, numbering, passage.level, title)
        while len(self._open) > self._fixed and not _is_under(new, self._open[-1], self._open):
            self._open.pop()
        heading.parent = self.current
        level = self._open[-1].level + 1 if self._open else 1
        if numbering and numbering[0] == "decimal":
            level = max(level, numbering[1])
        heading.level = min(max(level, passage.level or 0), DEEPEST)
        self._open.append(_Open(heading.id, heading.level, look, numbering, passage.level, title))


def _numbering(text: str) -> tuple[str, int] | None:
    """Return the kind of a heading's number, and how many parts it has."""
    if number := vocabulary.SECTION_NUMBER.match(text):
        return "decimal", number[0].rstrip(".").count(".") + 1
    if vocabulary.DIVISION.match(text):
        return text.split()[0].lower()[:4], 1
    token = text.partition(" ")[0]
    if _ROMAN.fullmatch(token):
        return "roman", 1
    if vocabulary.ENUMERATOR.fullmatch(token):
        return re.sub(r"\d+", "0", re.sub("[a-z]+", "a", re.sub("[A-Z]", "A", token))), 1
    return None


def _is_under(new: _Open, outer: _Open, opened: list[_Open]) -> bool:
    if new.title or outer.title:
        return not new.title and (new.look.size <= outer.look.size)
    if new.tagged and outer.tagged:
        return new.tagged > outer.tagged
    alike = same_size(new.look.size, outer.look.size) and abs(new.look.size - outer.look.size) < 0.9
    if new.numbering and outer.numbering:
        if new.numbering[0] == outer.numbering[0]:
            if new.numbering[1] != outer.numbering[1] or alike:
                return new.numbering[1] > outer.numbering[1]
        elif alike:
            return not any(other.numbering == new.numbering for other in opened)
    if not alike:
        return new.look.size < outer.look.size
    # A long centred heading fills its line, so centring tells only where all else is equal.
    if new.look[1:] == outer.look[1:]:
        return bool(outer.numbering and outer.numbering[1] > 1 and not new.numbering)
    return new.look[1:] < outer.look[1:]
