"""Tables with the same columns that stand one under the other."""

from itertools import pairwise

from lixtopdf.understand.tables.headings import holds_data, is_period
from lixtopdf.understand.tables.pieces import Strip, is_number
from lixtopdf.understand.tables.rules import Rules


def split_stacked(strips: list[Strip], across: Rules) -> list[list[Strip]]:
    """Cut a region where, after rows of numbers and a space, another heading starts."""
    data = [index for index, strip in enumerate(strips) if holds_data(strip)]
    parts, start = [], 0
    model = strips[data[0]] if data else strips[0]
    for last, following in pairwise(data):
        model = max(model, strips[last], key=lambda strip: sum(map(is_number, strip.pieces)))
        between = range(following - 1, last, -1)
        heading = next((index for index in between if heads_numbers(strips[index], model)), None)
        if heading is None:
            continue
        gaps = {i: strips[i].y0 - strips[i - 1].y1 for i in range(last + 1, heading + 1)}
        cut = max(gaps, key=gaps.__getitem__)
        usual = min((b.y0 - a.y1 for a, b in pairwise(strips[start:cut])), default=0)
        rules = {rule.at for rule in across.between(strips[last].middle, strips[heading].middle)}
        plain = strips[heading].pieces[-1].style is model.pieces[-1].style and len(rules) == 1
        if gaps[cut] > usual + strips[heading].size and not (plain and cut == heading):
            parts.append(strips[start:cut])
            # What stands alone in the first column above the heading is the table's title.
            start = cut
            while start < heading and (
                len(strips[start].pieces) == 1 and strips[start].x0 <= model.pieces[0].x1
            ):
                start += 1
            model = strips[following]
    return [*parts, strips[start:]]


def heads_numbers(strip: Strip, row: Strip) -> bool:
    """Say whether a line has words over most of a row's numbers."""
    numbers = [piece for piece in row.pieces[1:] if is_number(piece)]
    words = [piece for piece in strip.pieces if not piece.value or is_period(piece)]
    over = {id(w) for w in words for n in numbers if w.x0 < n.x1 and n.x0 < w.x1}
    return 2 * len(over) > len(numbers) and (len(strip.pieces) > 1 or len(row.pieces) == 2)
