"""Furniture at a page's sides: turned text, small repeated text and line numbers."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from lixtopdf.layout.furniture import repeats
from lixtopdf.layout.text import Line, Phrase
from lixtopdf.understand.rows import is_long
from lixtopdf.understand.surroundings import Surroundings

# As a share of the page's width: the margins at the sides.
_SIDE = 0.15
# In lines: fewer numbers than this are a list's.
_COUNTED_LINES = 8


def at_the_sides(near: Surroundings, body: list[Line]) -> Iterator[Phrase]:
    """Yield the turned text and the small repeated text that stand beside the body."""
    page = near.page
    left, right = _SIDE * page.width, (1 - _SIDE) * page.width
    outer = [
        phrase
        for line in body
        for phrase in {line.phrases[0]: None, line.phrases[-1]: None}
        if (phrase.x1 < left or phrase.x0 > right)
        and phrase.style.size < 0.7 * near.body.size
        and len(phrase.text) > 3
        and repeats(phrase, page, near.neighbours)
    ]
    if not outer and not page.turned:
        return
    rest = {phrase for line in body for phrase in line.phrases}.difference(outer)
    if not rest:
        return
    x0, x1 = min(phrase.x0 for phrase in rest), max(phrase.x1 for phrase in rest)
    for phrase in outer + page.turned:
        beside = phrase.x1 < min(x0, left) or phrase.x0 > max(x1, right)
        if beside and not (phrase.turn and _labels_an_axis(phrase, body)):
            yield phrase


def line_numbers(body: list[Line]) -> list[Phrase]:
    """Return the numbers that count the lines of running text from the left margin."""
    counted = [
        line for line in body if line.phrases[0].text.isdecimal() and len(line.words[0].text) < 5
    ]
    if len(counted) < _COUNTED_LINES:
        return []
    numbers = {line.phrases[0]: None for line in counted}
    texts = [phrase for line in body for phrase in line.phrases if phrase not in numbers]
    margin = min((phrase.x0 for phrase in texts), default=0.0)
    outside = [number for number in numbers if number.x1 < margin]
    steps = Counter(int(b.text[:5]) - int(a.text[:5]) for a, b in pairwise(outside))
    # The rows of a list or table are numbered too, but its sentences do not run from row to row.
    wrapped = sum(
        line.phrases[1].text[0].islower() and is_long(line.phrases[1].text)
        for line in counted
        if len(line.phrases) > 1
    )
    regular = max(steps[1], steps[5]) >= max(0.8 * len(outside), _COUNTED_LINES - 1)
    return outside if regular and 5 * wrapped >= len(outside) else []


def _labels_an_axis(phrase: Phrase, body: list[Line]) -> bool:
    reach = 2 * phrase.style.size
    ticks = [
        other
        for line in body
        if phrase.y0 - reach < line.baseline < phrase.y1 + reach
        for other in (line.phrases[0], line.phrases[-1])
        if max(other.x0 - phrase.x1, phrase.x0 - other.x1) < reach
        and other.text[-1] in "0123456789%"
    ]
    return len(ticks) >= 2
