"""Blocks: phrases that stand one under the other as a paragraph or a wrapped cell does."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field

from lixtopdf.layout.text import Line, Phrase, Style, Word
from lixtopdf.pdf.content import Ruling
from lixtopdf.spatial.box import around

# In font sizes: the line pitch of loosely set text. More is a space between paragraphs.
_PITCH = 1.55
# In font sizes: a pitch that exceeds the block's own by this starts a new block.
_EXTRA = 0.15
# Sizes that differ by more than this share are those of different kinds of text.
_SIZE = 0.12


@dataclass(slots=True, eq=False)
class Block:
    x0: float
    y0: float
    x1: float
    y1: float
    phrases: list[Phrase] = field(repr=False)
    """From top to bottom."""

    @property
    def text(self) -> str:
        return " ".join(phrase.text for phrase in self.phrases)

    @property
    def words(self) -> list[Word]:
        return [word for phrase in self.phrases for word in phrase.words]

    @property
    def style(self) -> Style:
        return max(self.phrases, key=lambda phrase: len(phrase.text)).style


def blocks_of(lines: list[Line], turned: list[Phrase], horizontals: list[Ruling]) -> list[Block]:
    """Stack phrases that have only each other above and below. The rulings are sorted by y."""
    levels = [ruling.y0 for ruling in horizontals]
    above: dict[Phrase, list[Phrase]] = {}
    below: dict[Phrase, int] = {}
    for upper, lower in _stacked(lines):
        above.setdefault(lower, []).append(upper)
        below[upper] = below.get(upper, 0) + 1
    stacks: list[list[Phrase]] = []
    ending: dict[Phrase, list[Phrase]] = {}
    for phrase in (phrase for line in lines for phrase in line.phrases):
        uppers = above.get(phrase, [])
        stack = ending.pop(uppers[0]) if len(uppers) == 1 and below[uppers[0]] == 1 else None
        if (
            stack is None
            or not _goes_on(stack, phrase)
            or _ruled(stack[-1], phrase, horizontals, levels)
        ):
            stack = []
            stacks.append(stack)
        stack.append(phrase)
        ending[phrase] = stack
    stacks += [[phrase] for phrase in turned]
    return [Block(*around(stack), stack) for stack in stacks]


def _stacked(lines: list[Line]) -> Iterator[tuple[Phrase, Phrase]]:
    """Yield the pairs of phrases of which one is at most a line under the other."""
    for i, line in enumerate(lines):
        reach = _PITCH * (line.y1 - line.y0)
        for j in range(i - 1, -1, -1):
            if line.baseline - lines[j].baseline > reach:
                break
            uppers = lines[j].phrases
            starts = [phrase.x0 for phrase in uppers]
            for lower in line.phrases:
                first = max(bisect_right(starts, lower.x0) - 1, 0)
                for upper in uppers[first : bisect_left(starts, lower.x1)]:
                    near = lower.baseline - upper.baseline <= _PITCH * lower.style.size
                    if near and upper.x1 > lower.x0:
                        yield upper, lower


def _goes_on(stack: list[Phrase], phrase: Phrase) -> bool:
    last, size = stack[-1], phrase.style.size
    if abs(last.style.size - size) > _SIZE * size or last.style.bold != phrase.style.bold:
        return False
    if last.leader or phrase.leader:
        return False
    pitch = phrase.baseline - last.baseline
    return len(stack) == 1 or pitch <= last.baseline - stack[-2].baseline + _EXTRA * size


def _ruled(upper: Phrase, lower: Phrase, horizontals: list[Ruling], levels: list[float]) -> bool:
    """Whether a ruling parts the phrases. One that is no wider than the upper is its underline."""
    between = horizontals[bisect_left(levels, upper.baseline) : bisect_left(levels, lower.baseline)]
    x0, x1 = min(upper.x0, lower.x0), max(upper.x1, lower.x1)
    longer = upper.x1 - upper.x0 + upper.style.size / 2
    return any(r.x0 <= x0 + 1 and r.x1 >= x1 - 1 and r.x1 - r.x0 > longer for r in between)
