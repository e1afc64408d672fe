"""What is read in a row but stands off it: scripts, large initials and drawn bullets."""

from bisect import bisect_left, bisect_right
from collections import Counter

from lixtopdf.layout.page import Page
from lixtopdf.layout.text import in_reading_order, text_of
from lixtopdf.spatial.box import Boxed
from lixtopdf.understand import vocabulary
from lixtopdf.understand.rows import INITIAL, STRAY, STRETCHED, Row


def with_strays_returned(rows: list[Row]) -> list[Row]:
    """Put scripts, small fractions and large initials into the rows in which they are read."""
    baselines = [row.baseline for row in rows]
    returned = set()
    for stray in rows:
        if len(stray.text) > STRAY:
            continue
        reach = 1.5 * stray.size
        near = rows[
            bisect_left(baselines, stray.y0 - reach) : bisect_right(baselines, stray.y1 + reach)
        ]
        near = [row for row in near if len(row.text) > STRAY]
        if host := next((row for row in near if _opens(stray, row)), None):
            host.text, host.words = stray.text + host.text, stray.words + host.words
            returned.add(stray)
            continue
        # A root sign or a large bracket hangs from its baseline.
        middle = stray.y1 if stray.text in ("√", "\ufffd") else (stray.y0 + stray.y1) / 2
        hosts = [
            row
            for row in near
            if stray.size <= 1.05 * row.size
            and abs((row.y0 + row.y1) / 2 - middle) < (row.size + stray.size) / 2.2
            and row.x0 - row.size / 2 < stray.x1
            and stray.x0 < row.x1 + row.size / 2
        ]
        if host := min(hosts, key=lambda row: abs(row.y0 + row.y1 - 2 * middle), default=None):
            words = sorted(host.words + stray.words, key=lambda word: word.x0)
            host.text, host.words = text_of(words), in_reading_order(words)
            returned.add(stray)
    return [row for row in rows if row not in returned]


def _opens(initial: Row, row: Row) -> bool:
    return (
        len(initial.text.lstrip("\"'“‘«")) == 1
        and initial.text.isupper()
        and initial.size >= INITIAL * row.size
        and initial.y0 - row.size / 2 < row.baseline <= initial.y1
        and -row.size < row.start - initial.end < row.size
    )


def mark_drawn_bullets(page: Page, rows: list[Row]) -> None:
    """Note the rows before which a dot, square or small picture stands."""
    shapes: list[Boxed] = [*page.curves, *page.fills, *page.pictures]
    marks = [
        shape
        for shape in shapes
        if 1 < shape.x1 - shape.x0 < 2 * (shape.y1 - shape.y0) < 4 * (shape.x1 - shape.x0)
    ]
    if not marks:
        return
    marks.sort(key=lambda mark: mark.y0 + mark.y1)
    middles = [(mark.y0 + mark.y1) / 2 for mark in marks]
    found: dict[Row, tuple[int, int]] = {}
    for row in rows:
        for mark in marks[bisect_left(middles, row.y0) : bisect_right(middles, row.baseline)]:
            gap = row.x0 - mark.x1 if row.start == row.x0 else mark.x0 - row.x1
            if mark.y1 - mark.y0 <= row.size and 0.15 * row.size < gap < STRETCHED * row.size:
                found[row] = round(gap), round(mark.y1 - mark.y0)
    # A mark that no other row has is an icon before a heading, or a speck of the background.
    alike = Counter(found.values())
    for row, place in found.items():
        if (alike[place] > 1 or not row.style.bold) and not vocabulary.BULLET.match(row.text):
            row.bullet = "•"
