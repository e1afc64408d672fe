"""Dot leaders: rows of dots or underscores that lead the eye from a label to its value."""

import re
from itertools import groupby

from lixtopdf.layout.text import Word, cut, joined

# An ellipsis at the end of a sentence has four dots.
_LEADER = re.compile(r"(?:[.·․∙] ?){5,}|(?:[…‥] ?){2,}\.*|_{4,}")
_SHORT_LEADER = re.compile(r"(?:[.·․∙] ?){2,}$|…\.*$")
_SIGNS = ("...", ". . .", "··", "· ·", "․", "∙∙", "∙ ∙", "…", "‥", "____")
# In font sizes: leaders to one tab stop end within a dot's pitch of each other.
_TAB = 0.6


def split_at_leaders(strands: list[list[Word]], text: str) -> list[list[Word]]:
    """Make each leader one word, in a strand of its own. The text is that of all the words."""
    if not any(sign in text for sign in _SIGNS):
        return strands
    strands = [part for strand in strands for part in _split(strand, _LEADER)]
    stops = {round(strand[0].x1) for strand in strands if strand[0].leader}
    if not stops:
        return strands
    # Where a long label leaves room for only a few dots, they end where the other leaders do.
    return [
        part
        for strand in strands
        for part in (_split(strand, _SHORT_LEADER) if _ends_at(strand[-1], stops) else [strand])
    ]


def _ends_at(word: Word, stops: set[int]) -> bool:
    dotted = not word.leader and word.text[-1] in ".·․∙…"
    return dotted and any(abs(word.x1 - stop) <= _TAB * word.style.size for stop in stops)


def _split(strand: list[Word], leader: re.Pattern[str]) -> list[list[Word]]:
    text = " ".join([word.text for word in strand])
    marked = leader.sub(lambda found: "\0" * len(found[0]), text)
    if marked == text:
        return [strand]
    pieces: list[tuple[bool, Word]] = []
    offset = 0
    for word in strand:
        for found in re.finditer("(\0+)|[^\0]+", marked[offset : offset + len(word.text)]):
            pieces.append((bool(found[1]), cut(word, *found.span())))
        offset += len(word.text) + 1
    parts = []
    for dots, group in groupby(pieces, lambda piece: piece[0]):
        words = [word for _, word in group]
        if dots:
            words = [joined(words)]
            words[0].leader = True
        parts.append(words)
    return parts
