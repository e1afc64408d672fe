"""Listings: monospaced text whose indents and columns must be kept."""

from itertools import pairwise

from lixtopdf.understand.element import Role
from lixtopdf.understand.passages import Passage, is_code, same_size
from lixtopdf.understand.rows import Row
from lixtopdf.understand.surroundings import Surroundings

# In font sizes: the white space of a few blank lines in a listing.
_BLANK_LINES = 3.0

# In font sizes: more than three typed spaces.
_TAB = 2.0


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
