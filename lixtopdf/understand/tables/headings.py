"""Where a table's heading ends."""

import re
from itertools import combinations, pairwise, takewhile

from lixtopdf.understand.tables.pieces import Piece, Strip, is_number
from lixtopdf.understand.tables.rows import runs_on
from lixtopdf.understand.tables.rules import Rules

MOST_LINES = 12  # in a heading: three levels, each wrapped in narrow columns
UNRULED_LINES = 8  # in a heading that no rule closes
FULL_RULE = 0.6  # of the table's width: a rule may be broken at every gutter

_PERIOD = re.compile(r"\D{0,2}(?:1[89]|20)\d\d(?:[-–/]\d{2,4})?\D{0,3}|\(\d{1,2}\)|\W*0{3}s?\W*")
_DIGITS = re.compile(r"\d+(?:[, ]\d{3})*")


def holds_data(strip: Strip) -> bool:
    """Say whether a line has numbers beside its first piece, other than years or column numbers."""
    return any(is_number(piece) and not is_period(piece) for piece in strip.pieces[1:])


def is_period(piece: Piece) -> bool:
    return _PERIOD.fullmatch(piece.text) is not None


def count_heading(strips: list[Strip], across: Rules) -> int:
    """Return how many of the strips are the heading."""
    top = strips[: MOST_LINES + 1]
    data = [index for index, strip in enumerate(top) if holds_data(strip)]
    # Numbers may be headings, but not if a later line of numbers is just like them.
    body = next((a for a, b in combinations(data, 2) if _alike(top[a], top[b])), len(top))
    if body == 0:
        return 0
    left, right = min(s.x0 for s in strips), max(s.x1 for s in strips)
    stub = min((strip.pieces[0] for strip in strips), key=lambda piece: piece.x0)
    cuts = [
        index
        for index, (above, below) in enumerate(pairwise(top[: body + 1]), 1)
        if across.cover(above.middle, below.middle, stub.x0, stub.x1) > 0
        and across.cover(above.middle, below.middle, left, right) > FULL_RULE
    ]
    count = 0
    if cuts:
        labelled = sum(index < cuts[0] and top[index].x0 < stub.x1 for index in data)
        if labelled < 2 and (data or 2 * cuts[0] <= len(strips) + 2):
            count = _last_level(top, cuts, data)
            if any(len(strip.pieces) > 1 for strip in top[:count]):
                return count
    # No rule closes the heading, or only a title stands above the rule.
    rest, first = top[count:], next((index for index in data if index >= count), 0) - count
    lines = _emphasised(rest)
    if 0 < first <= UNRULED_LINES and not _text_rows(rest[:first], stub):
        lines = first
    lone = lines
    while lone > 1 and len(rest[lone - 1].pieces) == 1:
        lone -= 1
    lines = next((i for i in range(lone, lines) if _is_label(rest[i], rest[i - 1], stub)), lines)
    if not lines and not count:
        lines = 1 + sum(1 for _ in takewhile(_wraps, pairwise(rest[:UNRULED_LINES])))
    return min(count + lines, len(strips) - 1)


def _text_rows(lines: list[Strip], stub: Piece) -> bool:
    """Say whether several lines start with a label: all but one are rows without numbers."""
    labels = [strip.pieces[0] for strip in lines if len(strip.pieces) > 1 and strip.x0 < stub.x1]
    return sum(label.text[0].isupper() or label.value for label in labels) > 1


def _is_label(strip: Strip, above: Strip, stub: Piece) -> bool:
    """Say whether a lone piece opens the body, and is not a further line of a heading."""
    piece, upper = strip.pieces[0], above.pieces[0]
    if above.pieces[-1].style.bold and not piece.style.bold and piece.text[0].isupper():
        return True
    if strip.x0 < stub.x1:
        return not (above.x0 < stub.x1 and upper.style is piece.style and runs_on(upper, piece))
    return (
        len(above.pieces) > 2 and sum(p.x0 < piece.x1 and piece.x0 < p.x1 for p in above.pieces) > 1
    )


def _wraps(pair: tuple[Strip, Strip]) -> bool:
    above, below = pair
    worded = any(p.text[0].islower() or p.text[0] == "(" for p in below.pieces)
    return worded and below.x0 > above.pieces[0].x1 and above.pieces[0].text[0].isupper()


def _alike(first: Strip, second: Strip) -> bool:
    """Say whether two lines are set alike and have numbers of the same forms in the same places."""
    numbers = [piece for piece in first.pieces[1:] if is_number(piece)]
    whole = [int(piece.text) for piece in numbers if piece.text.isdecimal() and len(piece.text) < 9]
    if len(whole) == len(numbers) > 1 and all(a < b for a, b in pairwise(whole)):
        return False  # grades, ages or doses
    if first.x0 > second.pieces[0].x1 or first.pieces[0].value != second.pieces[0].value:
        return False
    same = sum(
        a.style is b.style and _shape(a) == _shape(b)
        for a in numbers
        for b in second.pieces
        if a.x0 < b.x1 and b.x0 < a.x1
    )
    return 2 * same > len(numbers)


def _shape(piece: Piece) -> str:
    return _DIGITS.sub("0", piece.text).lstrip("-−–+")


def _last_level(top: list[Strip], cuts: list[int], data: list[int]) -> int:
    """Follow the rules down for as long as each band divides the columns further."""
    count = cuts[0]
    for cut in cuts[1:]:
        above, band = top[:count], top[count:cut]
        widest = max(len(strip.pieces) for strip in above)
        stub_end = min(strip.pieces[0].x1 for strip in top[cut:])
        corner = widest > 1 and min(strip.x0 for strip in above) > stub_end
        labelled = min(strip.x0 for strip in band) < stub_end
        finer = max(len(strip.pieces) for strip in band) > widest + corner
        plainer = widest > 1 and _emphasised([above[-1], band[0]]) == 1 and not data
        if any(count <= index < cut for index in data) or (labelled and (plainer or not finer)):
            break
        count = cut
    return count


def _emphasised(top: list[Strip]) -> int:
    """Count the opening lines that are bold where the body is not."""
    for index, strip in enumerate(top[: UNRULED_LINES + 1]):
        if not all(piece.style.bold for piece in strip.pieces) or (index and holds_data(strip)):
            return index
    return 0
