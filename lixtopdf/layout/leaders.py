"""Dot leaders: rows of dots or underscores that lead the eye from a label to its value."""

import re
from bisect import bisect_left
from itertools import groupby, pairwise

from lixtopdf.layout.text import Word, cut, joined

# An ellipsis at the end of a sentence has four dots.
_LEADER = re.compile(r"(?:[.·․∙] ?){5,}|(?:[…‥] ?){2,}\.*|_{4,}")
_SHORT_LEADER = re.compile(r"(?:[.·․∙] ?){2,}$|…\.*$|(?<!\S)\.$")
# In monospaced reports no sentence trails off, and two dots with room between them are a leader.
_TYPED_LEADER = re.compile(r"\.(?: \.(?!\S))+(?=$| [^a-zA-Z])")
_SIGNS = ("...", ". .", "··", "· ·", "․", "∙∙", "∙ ∙", "…", "‥", "____")
# In font sizes: leaders to one tab stop end within a dot's pitch of each other.
_TAB = 0.6
# In font sizes: three monospaced spaces between two dots, and a little more.
_SPARSE = 2.0
# In font sizes: how exactly the dots of a leader keep their pitch.
_STEADY = 0.1


def split_at_leaders(strands: list[list[Word]], text: str) -> list[list[Word]]:
    """Make each leader one word, in a strand of its own. The text is that of all the words."""
    if not any(sign in text for sign in _SIGNS):
        return strands
    strands = [part for strand in _bridged(strands) for part in _split(strand, _LEADER)]
    strands = [
        part
        for strand in strands
        for part in (_split(strand, _TYPED_LEADER) if strand[0].style.mono else [strand])
    ]
    stops = sorted({strand[0].x1 for strand in strands if strand[0].leader})
    return [part for strand in strands for part in _shortened(strand, stops)] if stops else strands


def _bridged(strands: list[list[Word]]) -> list[list[Word]]:
    """Join the strands into which the wide gaps of a sparse leader have cut it."""
    bridged = strands[:1]
    for strand in strands[1:]:
        last, word = bridged[-1][-1], strand[0]
        if (
            word.text == "."
            and last.text[-1] == "."
            and abs(word.baseline - last.baseline) < _STEADY * word.style.size
            and 0 < word.x0 - last.x1 < _SPARSE * word.style.size
        ):
            bridged[-1] += strand
        else:
            bridged.append(strand)
    return bridged


def _shortened(strand: list[Word], stops: list[float]) -> list[list[Word]]:
    """Where a long label leaves room for only a few dots, they end where the other leaders do."""
    word = strand[-1]
    if word.leader or word.text[-1] not in ".·․∙…":
        return [strand]
    reach = _TAB * word.style.size
    i = bisect_left(stops, word.x1 - reach)
    return (
        _split(strand, _SHORT_LEADER)
        if i < len(stops) and stops[i] <= word.x1 + reach
        else [strand]
    )


def _split(strand: list[Word], leader: re.Pattern[str]) -> list[list[Word]]:
    if strand[0].leader:
        return [strand]
    text = " ".join([word.text for word in strand])
    marked = leader.sub(lambda found: "\0" * len(found[0]), text)
    if marked == text:
        return [strand]
    pieces: list[tuple[bool, Word]] = []
    offset = 0
    for i, word in enumerate(strand):
        marks = marked[offset : offset + len(word.text)]
        if "\0" not in marks or not marks.strip("\0"):
            pieces.append(("\0" in marks, word))
        elif marks[-1] == "\0" != marks[-2] and _off_pitch(strand[i : i + 3]):
            pieces.append((False, word))  # the full stop of an abbreviation
        else:
            runs = re.finditer("(\0+)|[^\0]+", marks)
            pieces += [(bool(run[1]), cut(word, *run.span())) for run in runs]
        offset += len(word.text) + 1
    parts = []
    for dots, group in groupby(pieces, lambda piece: piece[0]):
        words = [word for _, word in group]
        if dots:
            words = [joined(words)]
            words[0].leader = True
        parts.append(words)
    return parts


def _off_pitch(words: list[Word]) -> bool:
    """Whether the dot that ends the first word is out of step with the dots after it."""
    if len(words) < 2 or len(words[1].text) > 1:
        return len(words) > 1
    if len(words) < 3 or len(words[2].text) > 1:
        return False
    first, second = (right.x1 - left.x1 for left, right in pairwise(words))
    return abs(first - second) > _STEADY * words[0].style.size
