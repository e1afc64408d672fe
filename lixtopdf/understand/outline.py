"""The outline: which heading stands under which, by their numbers, tags and looks."""

import re
from dataclasses import dataclass

from lixtopdf.understand import vocabulary
from lixtopdf.understand.element import Element, Role
from lixtopdf.understand.looks import Look, look_of
from lixtopdf.understand.passages import Passage, same_size

DEEPEST = 6
_ROMAN = re.compile(r"[IVX]+\.")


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
