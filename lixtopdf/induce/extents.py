"""Learns how far a field's value runs, together with the part of that text which it is."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import median

from lixtopdf.extract.extents import cell_passage
from lixtopdf.extract.passages import Passage
from lixtopdf.extract.search import Scope
from lixtopdf.extract.sheets import SAME_ROW, Sheet
from lixtopdf.extract.texts import Span, broad_kind
from lixtopdf.induce.parts import learn_part
from lixtopdf.induce.sample import Marked
from lixtopdf.layout.text import Phrase
from lixtopdf.wrapper.model import Extent, Locator

# In font sizes: the greatest pitch of wrapped lines, and of paragraphs that make one value.
_WRAPPED, _PARAGRAPHS = 1.6, 2.9
# In font sizes: a loose space between words, one in justified text, and a gap as wide as a page.
_LOOSE, _JUSTIFIED, _ANY_GAP = 1.3, 3.0, 200.0

# In records: with so many, the sample shows whether a column has more than single words.
_MANY = 10

Reader = Callable[[Extent | None], list[Passage | None]]
Option = tuple[float, Extent | None]


def fit(
    locator: Locator, options: list[Option], marks: list[Marked | None], read: Reader, others: Reader
) -> tuple[Locator, float] | None:
    """Return the locator with the cheapest extent and part that give the marks, and their cost."""
    best: tuple[Locator, float] | None = None
    tried: list[list[str]] = []
    for cost, extent in sorted(options, key=lambda option: option[0]):
        if best and best[1] <= cost:
            break
        spans: list[tuple[Passage, Span | None]] = []
        for mark, passage in zip(marks, read(extent), strict=True):
            span = mark.span_in(passage) if mark and passage else None
            if mark and not span:
                break
            if passage:
                spans.append((passage, span))
        else:
            if (texts := [passage.text for passage, _ in spans]) in tried:
                continue
            tried.append(texts)
            whole = all(span == (0, len(passage.text)) for passage, span in spans)
            cut = learn_part(spans, [] if whole else [p for p in others(extent) if p])
            # Lines that are taken only to be cut off again were no part of the value.
            idle = any(s and len(p.text) - s[1] > len(p.pieces[-1][1].text) for p, s in spans)
            if cut and (best is None or cost + cut.cost + idle / 2 < best[1]):
                best = replace(locator, extent=extent, part=cut.part), cost + cut.cost + idle / 2
    return best


def _pitches(marks: list[Marked]) -> list[float]:
    return [
        (lower.baseline - upper.baseline) / upper.style.size
        for mark in marks
        for (page, upper), (same, lower) in pairwise(mark.pieces)
        if page is same and lower.baseline > upper.baseline
    ]


def _variants(base: Extent, cost: float, marks: list[Marked], width: float) -> Iterator[Option]:
    """Yield an extent, and the stricter and looser ones to fall back on."""
    pitch = max(_pitches(marks), default=0.0)
    most = max(len(mark.pieces) for mark in marks)
    for extra, extent in ((0.0, base), (0.3, replace(base, any_style=True))):
        yield cost + extra, extent
        if pitch:
            yield cost + extra + 0.1, replace(extent, pitch=round(pitch * 1.08, 2))
        yield cost + extra + 0.15, replace(extent, full=True, width=width)
        if most > 1:
            yield cost + extra + 0.6, replace(extent, lines=most)


def _wraps(marks: list[Marked]) -> bool:
    return any(len(m.pieces) > 1 or broad_kind(m.text) == "text" or len(m.host.words) > 4 for m in marks)


def cell_options(column: str, marks: list[Marked], scopes: list[Scope]) -> list[Option]:
    """Return the extents to try for a field in a column. The sample's other rows show the way."""
    matches = [scope.match for scope in scopes if scope.match]
    pitch = round(max([_WRAPPED, *(1.15 * pitch for pitch in _pitches(marks))]), 2)
    cells = [cell for match in matches if (cell := match.spot.cells.get(column))]
    cells += [piece for mark in marks for _, piece in mark.pieces]
    width = round(max((cell.x1 - cell.x0) / cell.style.size for cell in cells), 1)
    # A column of single words or figures has nothing to wrap.
    phrases = sum(
        broad_kind(cell.text) == "text" and (" " in cell.text or not cell.text.isascii())
        for cell in cells
    )
    few = len(matches) < _MANY and _wraps(marks)
    worded = few or phrases > len(cells) / 50 or any(len(mark.pieces) > 1 for mark in marks)
    options: list[Option] = [(0.5 if worded else 0.0, None)]
    likeliest = _growth(column, scopes, pitch)
    base = Extent(pitch=pitch, width=width if any(len(mark.pieces) > 1 for mark in marks) else 0)
    if likeliest == "down" and not _pitches(marks) and _are_notes(column, scopes, base, width):
        base = replace(base, full=True, width=width)
    for grow in ("cell", "down", "both", "up"):
        cost = 0.05 if grow == likeliest else 0.25 if grow == "down" else 0.45
        options += _variants(replace(base, grow=grow), cost, marks, width)  # type: ignore[arg-type]
    return options


def _growth(column: str, scopes: list[Scope], pitch: float) -> str:
    """Return where a column's further lines stand: in a ruled cell, below, above, or on both sides."""
    matches = [scope.match for scope in scopes if scope.match]
    boxed = sum(
        bool(m.spot.sheet.rulings(m.spot.phrase.baseline, m.floor, m.spot.cells.get(column, m.spot.phrase)))
        for m in matches
        if m.floor < 1e6
    )
    inner = sum(match.floor < 1e6 for match in matches)
    votes = {"down": 0.5, "both": 0.0, "up": 0.0}
    for match in matches:
        for name, cell in match.spot.cells.items():
            off = abs(cell.baseline - match.spot.phrase.baseline) / cell.style.size
            votes["both"] += 2 * (0.4 < off < SAME_ROW) * (1 if name == column else 0.5)
        if (own := match.spot.cells.get(column)) is None:
            continue
        above, below = (_next_line(match.spot.sheet, own, side, pitch) for side in ("above", "below"))
        if above and not below:
            votes["up"] += 1
        elif below:
            votes["both" if above else "down"] += 1
    likeliest = max(votes, key=votes.__getitem__)
    closed = sum(bool(m.spot.sheet.rulings(m.box.y0 - m.frame.em, m.box.y0 + 1, m.spot.phrase)) for m in matches)
    return "cell" if inner and boxed >= 0.9 * inner and closed > 0.3 * len(matches) else likeliest


def _next_line(sheet: Sheet, cell: Phrase, side: str, pitch: float) -> bool:
    """Whether a free line stands on this side of a cell, and clearly nearer to it than to another."""
    other = sheet.beside(cell, side)
    if other is None or not sheet.is_free(other) or other.style != cell.style:
        return False
    gap = abs(other.baseline - cell.baseline)
    beyond = sheet.beside(other, side)
    while beyond and sheet.is_free(beyond) and abs(beyond.baseline - other.baseline) <= 1.1 * gap:
        other, beyond = beyond, sheet.beside(beyond, side)
    return gap <= pitch * cell.style.size and (
        beyond is None or abs(beyond.baseline - other.baseline) > 1.1 * gap
    )


def _are_notes(column: str, scopes: list[Scope], extent: Extent, width: float) -> bool:
    """Whether the lines under a column's cells mostly follow lines that had room to spare."""
    counts = []
    for tried in (extent, replace(extent, full=True, width=width)):
        passages = (cell_passage(s.match, column, tried, s.regions()) for s in scopes if s.match)
        counts.append(sum(len(passage.pieces) > 1 for passage in passages if passage))
    return counts[1] < 0.5 * counts[0]


def text_options(marks: list[Marked], starts: list[Phrase], labelled: bool) -> list[Option]:
    """Return the extents to try for a value that is searched for."""
    pitches = _pitches(marks)
    pitch = round(max([_WRAPPED, *(1.15 * pitch for pitch in pitches)]), 2)
    widths = [_room(mark.sheet, start) for mark, start in zip(marks, starts, strict=True)]
    spans = [(mark.box.x1 - start.x0) / start.style.size for mark, start in zip(marks, starts, strict=True)]
    width = round(max(spans) if pitches else max(median(widths), *spans), 1)
    wraps = _wraps(marks)
    options: list[Option] = [(0.5 if wraps else 0.0, None)]
    prose = any(len(mark.text.split()) > 7 for mark in marks)
    for gap, cost in ((_JUSTIFIED if prose else _LOOSE, 0.05), (0.0, 0.25), (_ANY_GAP, 0.45)):
        base = Extent(pitch=pitch, width=width, gap=gap, full=not (pitches or any(broad_kind(m.text) == "text" for m in marks)))
        options += _variants(base, cost, marks, width)
        if pitches and (prose or labelled):
            long = replace(base, pitch=max(pitch, _PARAGRAPHS))
            options += [(cost - 0.02, long), (cost - 0.03 * prose, replace(long, over_labels=True))]
        options.append((cost + 0.1, replace(base, over_labels=True)))
        options += [(cost + 0.5, replace(base, grow="none")), (cost + 0.5, replace(base, grow="both"))]
    return options


def _room(sheet: Sheet, phrase: Phrase) -> float:
    """Return, in font sizes, how wide a text that starts here could be."""
    right = sheet.beside(phrase, "right")
    end = right.x0 - phrase.style.size if right else max(line.x1 for line in sheet.lines)
    return 0.95 * (end - phrase.x0) / phrase.style.size
