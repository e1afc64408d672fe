"""Phrases and lines, from strands, baselines and vertical rulings."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from operator import attrgetter

from lixtopdf.layout.strands import SEAM, is_copy, settled
from lixtopdf.layout.text import Line, Phrase, Word, joined, phrase_of, pieces_of
from lixtopdf.pdf.content import Ruling
from lixtopdf.pdf.words import KERNING, OVERPRINT, RIGHT_TO_LEFT, SPACE
from lixtopdf.spatial.box import around

# In font sizes: how far the baselines in a line may lie from the next one, and from all others.
_NEXT = 0.3
_SPREAD = 0.5
# In font sizes: the widest space between words that is not stretched.
_WORD_GAP = 0.45

_X0, _BASELINE = attrgetter("x0"), attrgetter("baseline")


def split_at_rulings(strands: list[list[Word]], verticals: list[Ruling]) -> list[list[Word]]:
    """Cut strands where a ruling passes between two words. The rulings are sorted by x."""
    if not verticals:
        return strands
    xs = [ruling.x0 for ruling in verticals]
    xs.append(float("inf"))
    pieces = []
    for strand in strands:
        first = strand[0]
        i, end = bisect_left(xs, first.x0 + 1), strand[-1].x1 - 1
        while xs[i] < end:
            ruling = verticals[i]
            i += 1
            if ruling.y0 < first.y0 + first.style.size / 4 and ruling.y1 >= first.baseline:
                left, strand = _parted(strand, ruling.x0)
                if left:
                    pieces.append(left)
                    strand[0].glued = False
        pieces.append(strand)
    return pieces


def _parted(strand: list[Word], x: float) -> tuple[list[Word], list[Word]]:
    """Return the words on each side of x, or all on the right if the text just runs over it."""
    for i, (left, right) in enumerate(pairwise(strand), 1):
        reach = SPACE * left.style.size
        if left.x1 - reach <= x <= right.x0 + reach:
            return strand[:i], strand[i:]
    for i, word in enumerate(strand):
        pieces = pieces_of(word) if word.x0 < x < word.x1 and not word.leader else []
        for j, (left, right) in enumerate(pairwise(pieces), 1):
            # Two full cells can be nearer than a space, but they leave room for their ruling.
            if left.x1 <= x <= right.x0 and right.x0 - left.x1 > SEAM * word.style.size:
                return [*strand[:i], joined(pieces[:j])], [joined(pieces[j:]), *strand[i + 1 :]]
    return [], strand


def lines_of(strands: list[list[Word]]) -> list[Line]:
    """Return the lines from top to bottom. The strands are in drawing order."""
    phrases = list(map(phrase_of, strands))
    lines = []
    order: dict[Phrase, int] = {}
    for row in _rows(sorted(phrases, key=_BASELINE)):
        first = row[0]
        if len(row) == 1:
            lines.append(
                Line(first.x0, first.y0, first.x1, first.y1, first.baseline, row, first.words[:])
            )
            continue
        baseline = row[len(row) // 2].baseline
        row.sort(key=_X0)
        for left, right in pairwise(row):
            if right.x0 - left.x1 < _WORD_GAP * right.style.size:
                order = order or {phrase: i for i, phrase in enumerate(phrases)}
                row = _mended(row, order)
                break
        lines.append(line_of(row, baseline))
    return lines


def line_of(row: list[Phrase], baseline: float) -> Line:
    """Return the line of phrases that are given from left to right."""
    x0, y0, x1, y1 = around(row)
    words: list[Word] = []
    for phrase in row:
        words += phrase.words
    return Line(x0, y0, x1, y1, baseline, row, words)


def _rows(phrases: list[Phrase]) -> Iterator[list[Phrase]]:
    """Group phrases, which are sorted by baseline."""
    if not phrases:
        return
    last = phrases[0]
    row: list[Phrase] = []
    for phrase in phrases:
        step = phrase.baseline - last.baseline
        if step and (step > _NEXT * phrase.style.size or step > _NEXT * last.style.size):
            yield from _level(row)
            row = []
        row.append(phrase)
        last = phrase
    yield from _level(row)


def _level(row: list[Phrase]) -> list[list[Phrase]]:
    """Cut a staircase of baselines, as from columns that are out of step, at its highest steps."""
    rows, pending = [], [row]
    while pending:
        row = pending.pop()
        if row[-1].baseline - row[0].baseline <= _SPREAD * row[len(row) // 2].style.size:
            rows.append(row)
            continue
        middle = len(row) / 2
        i = max(
            range(1, len(row)),
            key=lambda i: (round(row[i].baseline - row[i - 1].baseline, 1), -abs(i - middle)),
        )
        pending += [row[i:], row[:i]]
    return rows


def _mended(row: list[Phrase], order: dict[Phrase, int]) -> list[Phrase]:
    """Drop overprinted copies, and join phrases that are one text though drawn out of order."""
    row = _without_copies(row, order)
    groups = [[row[0]]]
    for i in range(1, len(row)):
        if _one_text(row, i, order):
            groups[-1].append(row[i])
        else:
            groups.append([row[i]])
    mended = []
    for group in groups:
        if len(group) == 1:
            mended += group
            continue
        for left, right in pairwise(group):
            right.words[0].glued = right.x0 - left.x1 <= SPACE * right.style.size
        mended.append(phrase_of(settled([word for phrase in group for word in phrase.words])))
    return mended


def _one_text(row: list[Phrase], i: int, order: dict[Phrase, int]) -> bool:
    left, right = row[i - 1], row[i]
    if not _beside(left, right) or order[right] - order[left] == 1:
        return False  # what the pen drew in turn was parted for a reason
    if RIGHT_TO_LEFT.search(left.text + right.text):
        return True
    # A word in another font is often drawn later, into a hole that was left for it.
    for hole in (i - 1, i):
        if 0 < hole < len(row) - 1 and order[row[hole + 1]] - order[row[hole - 1]] == 1:
            before, inside, after = row[hole - 1 : hole + 2]
            other_font = inside.style != before.words[-1].style or not inside.text.isascii()
            if other_font and _beside(before, inside) and _beside(inside, after):
                return True
    # So may single characters be, in any order.
    gap, lengths = (right.x0 - left.x1) / right.style.size, (len(left.text), len(right.text))
    if lengths == (1, 1):
        return gap <= SPACE
    return abs(gap) <= SEAM and 1 in lengths and left.text[-1] != ":"


def _beside(left: Phrase, right: Phrase) -> bool:
    gap = (right.x0 - left.x1) / max(left.style.size, right.style.size)
    return -KERNING <= gap < _WORD_GAP and not left.leader and not right.leader


def _without_copies(row: list[Phrase], order: dict[Phrase, int]) -> list[Phrase]:
    kept: list[Phrase] = []
    reaching: list[Phrase] = []
    for phrase in row:
        reaching = [p for p in reaching[-8:] if p.x1 > phrase.x0 + OVERPRINT * phrase.style.size]
        if reaching:
            under = [word for other in reaching for word in other.words]
            words = [w for w in phrase.words if not any(is_copy(w, other) for other in under)]
            if not words:
                continue
            if len(words) < len(phrase.words):
                place = order[phrase]
                phrase = phrase_of(words)
                order[phrase] = place
        kept.append(phrase)
        reaching.append(phrase)
    return sorted(kept, key=_X0)
