"""Learns how far a field's value runs, together with the part of that text which it is."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from math import inf
from statistics import median
from typing import Literal

from lixtopdf.concepts.ontology import builtin
from lixtopdf.extract.extents import cell_passage
from lixtopdf.extract.passages import ENUMERATOR, Passage
from lixtopdf.extract.rows import Match
from lixtopdf.extract.search import Scope
from lixtopdf.extract.sheets import SAME_ROW, Sheet
from lixtopdf.extract.texts import Span, broad_kind
from lixtopdf.induce.parts import learn_part
from lixtopdf.induce.places import PROSE
from lixtopdf.induce.sample import Marked
from lixtopdf.layout.text import Phrase
from lixtopdf.wrapper.model import Extent, Locator

# In font sizes: the greatest pitch of wrapped lines, and of paragraphs that make one value.
_WRAPPED, _PARAGRAPHS = 1.6, 2.9
# In font sizes: a loose space between words, one in justified text, and a gap as wide as a page.
_LOOSE, _JUSTIFIED, _ANY_GAP = 1.3, 3.0, 200.0
# As ratios to the sample's pitch: the most allowed as a rule, and where that takes too much.
_LOOSER, _STRICT = 1.15, 1.08
# As a ratio: gaps that differ by less are the same.
_SAME_GAP = 1.1
# In records: with so many, the sample shows whether a column has more than single words.
_MANY = 10
# A column wraps if this share of its cells has several words.
_WORDED = 0.02
# In words: a longer text may wrap, whatever its kind.
_LONG = 4
# The shares of the records that are ruled off from the next, and just above, in a table of cells.
_RULED, _CLOSED = 0.9, 0.3
# In font sizes: the first of two lines that are centred on a row is at least so far from it.
_OFF_ROW = 0.4
# The share of the free width that a line is taken to fill before it wraps.
_FILLED = 0.95
# What an extent costs: the less likely to hold in other documents, the more. They add up with the
# cost of the part that it needs.
_LIKELIEST, _PLAUSIBLE, _UNLIKELY, _LAST_RESORT = 0.05, 0.25, 0.45, 0.5
_OWN_PITCH, _FULL_LINES, _ANY_STYLE, _COUNTED_LINES = 0.1, 0.15, 0.3, 0.6
_SLIGHTLY, _OPEN_END = 0.01, 3.0
# These are complete in themselves, though they are no figures.
_ADDRESSES = ("phone", "email", "iban")

Reader = Callable[[Extent | None], list[Passage | None]]
Option = tuple[float, Extent | None]
Growth = Literal["cell", "down", "both", "up"]
_GROWTHS: tuple[Growth, ...] = ("cell", "down", "both", "up")


def fit(
    locator: Locator,
    options: list[Option],
    marks: list[Marked | None],
    read: Reader,
    others: Reader,
) -> Locator | None:
    """Return the locator with the cheapest extent and part that give the marks."""
    best, lowest = None, inf
    tried: list[list[str]] = []
    for cost, extent in sorted(options, key=lambda option: option[0]):
        if lowest <= cost:
            break
        spans = _spans(marks, read(extent))
        if spans is None or (texts := [passage.text for passage, _ in spans]) in tried:
            continue
        tried.append(texts)
        whole = all(span == (0, len(passage.text)) for passage, span in spans)
        if (cut := learn_part(spans, [] if whole else [p for p in others(extent) if p])) is None:
            continue
        # Lines that are taken only to be cut off again were no part of the value.
        idle = any(s and len(p.text) - s[1] > len(p.pieces[-1][1].text) for p, s in spans)
        surcharge = idle * _LAST_RESORT
        if any(mark and is_in_prose(mark) for mark in marks):
            # A sentence may wrap anywhere, so what follows the value may come up onto its line.
            surcharge = 0.0 if any(s and s[1] < len(p.text) for p, s in spans) else _OPEN_END
        if (total := cost + cut.cost + surcharge) < lowest:
            best, lowest = replace(locator, extent=extent, part=cut.part), total
    return best


def is_in_prose(mark: Marked) -> bool:
    below = mark.sheet.beside(mark.host, "below")
    if below and mark.first.text != mark.host.text and runs_into(mark.host, below):
        return len(mark.pieces) == 1
    return len(mark.host.words) > 2 * PROSE > len(mark.first.words)


def runs_into(line: Phrase, following: Phrase) -> bool:
    """Whether a sentence wraps from one line to the next, at a small word such as "of"."""
    near = following.baseline - line.baseline < _WRAPPED * line.style.size
    joint = line.words[-1].text, following.words[0].text
    small = any(word.isalpha() and word.islower() and len(word) <= _LONG for word in joint)
    return near and small and line.style == following.style and len(line.words) > _LONG


def _spans(
    marks: list[Marked | None], passages: list[Passage | None]
) -> list[tuple[Passage, Span | None]] | None:
    """Return where each value is in its passage, if all of them are."""
    spans = []
    for mark, passage in zip(marks, passages, strict=True):
        span = mark.span_in(passage) if mark and passage else None
        if mark and not span:
            return None
        if passage:
            spans.append((passage, span))
    return spans


def _pitches(marks: list[Marked]) -> list[float]:
    return [
        (lower.baseline - upper.baseline) / upper.style.size
        for mark in marks
        for (page, upper), (same, lower) in pairwise(mark.pieces)
        if page is same and lower.baseline > upper.baseline
    ]


def _pitch(marks: list[Marked]) -> float:
    return round(max(_WRAPPED, _LOOSER * max(_pitches(marks), default=0.0)), 2)


def _variants(base: Extent, cost: float, marks: list[Marked], width: float) -> Iterator[Option]:
    """Yield an extent, and the stricter and looser ones to fall back on."""
    pitch = max(_pitches(marks), default=0.0)
    most = max(len(mark.pieces) for mark in marks)
    for least, extent in ((cost, base), (cost + _ANY_STYLE, replace(base, any_style=True))):
        yield least, extent
        if pitch:
            yield least + _OWN_PITCH, replace(extent, pitch=round(pitch * _STRICT, 2))
        yield least + _FULL_LINES, replace(extent, full=True, width=width)
        if most > 1:
            yield least + _COUNTED_LINES, replace(extent, lines=most)


def _may_wrap(marks: list[Marked]) -> bool:
    return any(
        len(mark.pieces) > 1 or _is_worded(mark) or len(mark.host.words) > _LONG for mark in marks
    )


def _is_worded(mark: Marked) -> bool:
    return broad_kind(mark.text) == "text" and builtin().kind_of(mark.text) not in _ADDRESSES


def cell_options(column: str, marks: list[Marked], scopes: list[Scope]) -> list[Option]:
    """Return the extents to try for a field in a column. The sample's other rows show the way."""
    matches = [scope.match for scope in scopes if scope.match]
    cells = [cell for match in matches if (cell := match.spot.cells.get(column))]
    cells += [piece for mark in marks for _, piece in mark.pieces]
    width = round(max((cell.x1 - cell.x0) / cell.style.size for cell in cells), 1)
    # A column of single words or figures has nothing to wrap.
    phrases = sum(
        broad_kind(cell.text) == "text" and (" " in cell.text or not cell.text.isascii())
        for cell in cells
    )
    wrapped = any(len(mark.pieces) > 1 for mark in marks)
    few = len(matches) < _MANY and _may_wrap(marks)
    boxed = _has_cells(column, matches)
    worded = wrapped or few or phrases > _WORDED * len(cells)
    walled = boxed and any(match.frame.walls for match in matches)
    worded |= walled and any(broad_kind(mark.text) in ("text", "code") for mark in marks)
    options: list[Option] = [(_LAST_RESORT if worded else 0.0, None)]
    base = Extent(pitch=_pitch(marks), width=width if wrapped else 0)
    likeliest = "cell" if boxed else _growth(column, matches, base.pitch)
    base = replace(base, until=_closing_words(column, scopes, base, marks))
    if likeliest == "down" and not wrapped and not _wraps(column, scopes, base, width):
        # What follows a line with room to spare is then a note.
        base = replace(base, full=True, width=width)
    for grow in _GROWTHS:
        otherwise = _PLAUSIBLE if grow == "down" else _UNLIKELY + _OWN_PITCH * (grow == "up")
        cost = _LIKELIEST if grow == likeliest else otherwise
        options += _variants(replace(base, grow=grow), cost, marks, width)
    return options


def _has_cells(column: str, matches: list[Match]) -> bool:
    """Whether rulings close each record's text in."""
    inner = [
        (a, b) for a, b in pairwise(matches) if b.top > a.top and (a.floor < inf or a.frame.walls)
    ]
    ruled = closed = 0
    for match, following in inner:
        spot = match.spot
        over = spot.cells.get(column, spot.phrase)
        # The children of a merged cell stand beside it, and do not end it.
        end = following.spot.phrase.baseline if match.frame.walls else match.floor
        ruled += bool(spot.sheet.rulings(spot.phrase.baseline, end, over))
    for match in matches:
        spot, top = match.spot, match.box.y0
        y = spot.phrase.baseline
        walled = sum(ruling.y0 < y < ruling.y1 for ruling in spot.sheet.page.verticals) > 2
        closed += walled or bool(spot.sheet.rulings(top - match.frame.em, top + 1, spot.phrase))
    return bool(inner) and ruled >= _RULED * len(inner) and closed > _CLOSED * len(matches)


def _growth(column: str, matches: list[Match], pitch: float) -> str:
    """Return where a column's further lines stand: below, above, or on both sides."""
    votes = Counter(down=1)
    for spot in (match.spot for match in matches):
        for name, cell in spot.cells.items():
            if _OFF_ROW < abs(cell.baseline - spot.phrase.baseline) / cell.style.size < SAME_ROW:
                votes["both"] += 4 if name == column else 2
        if (own := spot.cells.get(column)) is None:
            continue
        above, below = (_has_line(spot.sheet, own, side, pitch) for side in ("above", "below"))
        if below:
            votes["both" if above else "down"] += 2
        elif above:
            votes["up"] += 2
    return max(("down", "both", "up"), key=votes.__getitem__)


def _has_line(sheet: Sheet, cell: Phrase, side: str, pitch: float) -> bool:
    """Whether a free line stands on one side of a cell, clearly nearer to it than to another."""
    other = sheet.beside(cell, side)
    if other is None or not sheet.is_free(other) or other.style != cell.style:
        return False
    gap = abs(other.baseline - cell.baseline)
    while (beyond := sheet.beside(other, side)) is not None:
        if abs(beyond.baseline - other.baseline) > _SAME_GAP * gap:
            break
        if not sheet.is_free(beyond):
            return False
        other = beyond
    return gap <= pitch * cell.style.size


def _closing_words(column: str, scopes: list[Scope], extent: Extent, marks: list[Marked]) -> str:
    """Return the words that open a line under most of a column's cells, and are in no value."""
    passages = [cell_passage(s.match, column, extent, s.regions()) for s in scopes if s.match]
    openings = Counter(
        words
        for passage in passages
        if passage
        for words in {" ".join(piece.text.split()[:2]) for _, piece in passage.pieces[1:]}
    )
    for words, count in openings.most_common(1):
        common = count > 2 and 2 * count > len(passages) and not any(map(str.isdigit, words))
        if common and not any(words in mark.text for mark in marks):
            return words
    return ""


def _wraps(column: str, scopes: list[Scope], extent: Extent, width: float) -> bool:
    """Whether a column's cells have further lines, most of which follow full ones."""

    def wrapped(tried: Extent) -> int:
        passages = (cell_passage(s.match, column, tried, s.regions()) for s in scopes if s.match)
        return sum(len(passage.pieces) > 1 for passage in passages if passage)

    extent = replace(extent, until="")
    return 2 * wrapped(replace(extent, full=True, width=width)) > max(wrapped(extent), _LONG)


def text_options(marks: list[Marked], starts: list[Phrase], labelled: bool) -> list[Option]:
    """Return the extents to try for a value that is searched for."""
    wrapped, pairs = bool(_pitches(marks)), list(zip(marks, starts, strict=True))
    width = max((mark.box.x1 - start.x0) / start.style.size for mark, start in pairs)
    if not wrapped:
        width = max(width, median(_room(mark.sheet, start) for mark, start in pairs))
    width = round(width, 1)
    listed = all(ENUMERATOR.match(start.text) for start in starts)
    prose = listed or any(len(mark.text.split()) > PROSE for mark in marks)
    inner = any(mark.host is not start and len(start.words) > PROSE for mark, start in pairs)
    worded = wrapped or inner or any(map(_is_worded, marks))
    options: list[Option] = [(_LAST_RESORT if _may_wrap(marks) else 0.0, None)]
    if not _may_wrap(marks) and any(_shares_figures(mark) for mark in marks):
        options.append((-_SLIGHTLY, Extent(grow="none", gap=_JUSTIFIED)))
    usual = _JUSTIFIED if prose else _LOOSE
    for gap, cost in ((usual, _LIKELIEST), (0.0, _PLAUSIBLE), (_ANY_GAP, _UNLIKELY)):
        base = Extent(pitch=_pitch(marks), width=width, gap=gap, full=not worded)
        options += _variants(base, cost, marks, width)
        if wrapped and (labelled or listed or any(len(m.text.split()) > 2 * PROSE for m in marks)):
            long = replace(base, pitch=max(base.pitch, _PARAGRAPHS))
            options.append((cost - 2 * _SLIGHTLY, long))
            options.append((cost - 3 * _SLIGHTLY * prose, replace(long, over_labels=True)))
        if until := _next_item(marks):
            long = replace(base, pitch=max(base.pitch, _PARAGRAPHS), until=until)
            # Running text may have several paragraphs before the list that follows it.
            options.append((cost + _SLIGHTLY * (1 - 2 * prose), replace(long, over_labels=prose)))
        options.append((cost + _OWN_PITCH, replace(base, over_labels=True)))
        options.append((cost + _LAST_RESORT, replace(base, grow="none")))
        options.append((cost + _LAST_RESORT, replace(base, grow="both")))
    return options


def _next_item(marks: list[Marked]) -> str:
    """Return the letter or number of the list item that follows each of the values, if one does."""
    items = set()
    for sheet, last in (mark.pieces[-1] for mark in marks):
        below = sheet.beside(last, "below")
        items.add(found[0] if below and (found := ENUMERATOR.match(below.text)) else "")
    return items.pop() if len(items) == 1 else ""


def _shares_figures(mark: Marked) -> bool:
    """Whether a value is one of a run of figures, which a wider space may part elsewhere."""
    return mark.text != mark.host.text and not any(map(str.isalpha, mark.host.text))


def _room(sheet: Sheet, phrase: Phrase) -> float:
    """Return, in font sizes, how wide a text that starts here could be."""
    right = sheet.beside(phrase, "right")
    end = right.x0 - phrase.style.size if right else max(line.x1 for line in sheet.lines)
    return _FILLED * (end - phrase.x0) / phrase.style.size
