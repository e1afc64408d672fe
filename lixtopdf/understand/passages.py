"""Passages: rows that are read as one paragraph, heading, list item or note."""

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Self

from lixtopdf.layout.text import Style, Word
from lixtopdf.spatial.box import Box, around
from lixtopdf.understand import vocabulary
from lixtopdf.understand.element import Role
from lixtopdf.understand.rows import LONG, WIDE, Row, is_long

if TYPE_CHECKING:
    from lixtopdf.pdf.tags import Tag
    from lixtopdf.understand.tables.model import Table

# In font sizes: the least indent.
INDENT = 0.5
# In font sizes: the room that a ragged line may leave although the next word would have fitted.
_SLACK = 1.2
# Sizes that differ by more than this share are those of different kinds of text.
SAME_SIZE = 0.07
# In rows: the first few show a passage's type, and whether it is prose.
_OPENING = 3

_KEY = re.compile(r"([^\W\d_][^:：,;!?]{0,38}?)\s?(?::\s+|：\s*)(?=\S)")


@dataclass(slots=True, eq=False)
class Passage:
    """An element in the making."""

    x0: float
    y0: float
    x1: float
    y1: float
    rows: list[Row]
    role: Role = Role.PARAGRAPH
    edge: float = 0.0
    """Where the rows of its column end."""
    breaks: set[Row] = field(default_factory=set)
    """The rows that were ended on purpose, as those of an address are."""
    text: str = ""
    marker: str | None = None
    key: str | None = None
    level: int | None = None
    centred: bool = False
    aside: bool = False
    """It stands beside the main text, which runs past it."""
    owner: "Passage | None" = None
    """The table or figure of a caption or note, or the list item that it is part of."""
    table: "Table | None" = None
    tag: "Tag | None" = None

    @classmethod
    def of(cls, rows: list[Row], role: Role = Role.PARAGRAPH) -> Self:
        return cls(*around(rows), rows, role, max(row.end for row in rows))

    def take(self, other: "Passage") -> None:
        """Append the rows of a passage that stands below."""
        self.rows = self.rows + other.rows
        self.breaks |= other.breaks
        self.x0, self.y0, self.x1, self.y1 = around((self, other))

    @property
    def box(self) -> Box:
        return Box(self.x0, self.y0, self.x1, self.y1)

    @property
    def style(self) -> Style:
        return max(self.rows[:_OPENING], key=lambda row: len(row.text)).style

    @property
    def words(self) -> list[Word]:
        own = [word for row in self.rows for word in row.words]
        return self.table.words + own if self.table else own

    @property
    def is_prose(self) -> bool:
        """Whether it is running text, and not a label."""
        long = sum(
            is_long(row.text) and (len(row.words) > 2 or not row.text.isascii())
            for row in self.rows[:_OPENING]
        )
        return long >= 2 or any(len(row.text) >= 3 * LONG for row in self.rows[:1])


def marker_of(row: Row) -> str:
    """Return the bullet or number with which a row starts, if it has one."""
    if row.bullet:
        return row.bullet
    token, space, _ = row.text.partition(" ")
    if vocabulary.BULLET.match(token) and len(row.text) > 1:
        return token[0] if len(token) == 1 or token[0] != "\ufffd" else ""
    if not space:
        return token[0] if "①" <= token[0] <= "⑳" else ""
    if vocabulary.DASH.fullmatch(token):
        plain = token in "o§" and row.words[0].style.font == row.style.font
        return "" if plain else token
    if vocabulary.ENUMERATOR.fullmatch(token):
        return token
    # A symbol font without a mapping gives letters for its bullets.
    return token if len(token) == 1 and "ding" in row.words[0].style.font.lower() else ""


def key_of(text: str) -> str | None:
    """Return the label with which a text starts, as in "Date: 1 May"."""
    found = _KEY.match(text) if ":" in text or "：" in text else None
    return found[1] if found and found[1].count(" ") < 4 and not text[0].islower() else None


def ends_sentence(text: str) -> bool:
    return bool(vocabulary.SENTENCE_END.search(text[-12:]))


def runs_on(upper: str, lower: str) -> bool:
    """Whether the wording alone shows that a sentence goes on in the lower text."""
    if ends_sentence(upper):
        return False
    return (
        lower[0].islower()
        or (upper[-1] in "-‐\xad" and upper[-2:-1].isalpha())
        or upper.rpartition(" ")[2] in vocabulary.JOINING
    )


def is_full(row: Row, following: Row, edge: float) -> bool:
    """Whether a row ends only because the following word had no room in it."""
    words = following.words
    width = words[0].x1 - words[0].x0
    if WIDE.match(following.text):
        width = min(width, 3 * row.size)
    else:
        for word in words[1:]:
            if not word.glued:
                break
            width += word.x1 - word.x0
    return row.end + width + _SLACK * row.size > edge


def same_size(a: float, b: float) -> bool:
    return abs(a - b) <= SAME_SIZE * max(a, b)


def is_code(row: Row) -> bool:
    """Whether a row is all in monospaced type, but for a line number."""
    return row.style.mono and all(w.style.mono or not w.text[0].isalpha() for w in row.words)
