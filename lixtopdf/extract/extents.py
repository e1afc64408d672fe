"""How far a value runs: over the lines of a cell or a paragraph, and over breaks."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from functools import partial
from itertools import islice, pairwise

from lixtopdf.extract.evidence import same_look, same_size
from lixtopdf.extract.frames import is_seam, is_sign
from lixtopdf.extract.passages import ENUMERATOR, LABELLED, Passage
from lixtopdf.extract.rows import Match
from lixtopdf.extract.sheets import SAME_ROW, Sheet, merged
from lixtopdf.extract.spatial import Region
from lixtopdf.extract.texts import broad_kind, core, is_total, squeezed, starts_with
from lixtopdf.layout.text import Line, Phrase, Style
from lixtopdf.wrapper.model import Extent

# In font sizes: the deepest indent of a paragraph's lines against one another.
_INDENT = 3.0
# In font sizes: no ruled cell is higher.
_HIGHEST_CELL = 40
# In font sizes: the greatest pitch of two lines of one ruled cell.
_LOOSEST = 2.9
# In words: a longer text before a colon is a sentence, and no label.
_LONGEST_LABEL = 4
# In texts: a line with more is a row of its own, and not the rest of a cell.
_ROW = 2
# In words, and in font sizes: so many, at gaps that differ by less, are justified text.
_JUSTIFIED, _EVEN = 4, 0.15
# In words: a longer line is prose.
_PROSE = 6
# In lines: how far from the end of a page a value looks out for the running foot.
_FOOT = 3
# In font sizes: a value whose lines may be further apart is made of paragraphs.
_PARAGRAPHS = 2.5
# A line with less than this share of the width ends its paragraph.
_SHORT = 0.6
# In font sizes: how far a line runs over the next column if it is a remark under the table.
_OVERRUN = 3.0
# In font sizes: how far a ruling between two lines keeps from the upper one's baseline.
_CLEARANCE = 0.2

Piece = tuple[Sheet, Phrase]


class _End(Enum):
    """What a `Take` returns for a line that ends the value."""

    HERE = "here"


Take = Callable[[Region, Line], Phrase | _End | None]


def cell_passage(
    match: Match, column: str, extent: Extent | None, regions: Iterable[Region]
) -> Passage | None:
    """Return a record's text in a column, with the lines that it wraps onto."""
    sheet, first = match.spot.sheet, match.spot.cells.get(column)
    if extent and extent.grow == "cell" and (pieces := ruled_cell(match, column)) is not None:
        if pieces and match.floor > sheet.page.height:
            pieces += _rest_of_cell(pieces, column, regions, extent)
        return Passage(pieces) if pieces else None
    if first is None and extent and extent.grow in ("both", "cell"):
        first = _straddling(match, column, extent)
    if first is None:
        return None
    pieces = [(sheet, first)]
    if extent is None or extent.grow == "none":
        return Passage(pieces)
    if not (extent.width or any(c.heading for c in match.filter.row.columns)):
        # What stands at the top of the next column may be a heading that the wrapper does not know.
        regions = islice(regions, 1)
    baseline, size = match.spot.phrase.baseline, first.style.size
    if extent.grow in ("up", "both"):
        pieces = [*_run_up(match, column, first, extent), *pieces]
    if extent.grow != "up" or baseline - first.baseline > size / 4:
        outdent = match.frame.by_name[column].x0 - first.x0
        below = list(_run_on(pieces, partial(_cell, column, outdent), regions, extent))
        if extent.grow == "both":
            end = 2 * baseline - pieces[0][1].baseline + size / 2
            below = [(s, p) for s, p in below if s is not sheet or p.baseline <= end]
        pieces += below
    return Passage(pieces)


def _straddling(match: Match, column: str, extent: Extent) -> Phrase | None:
    """Return the upper of two lines that are centred on a record's row."""
    sheet, frame, middle = match.spot.sheet, match.frame, match.spot.phrase.baseline
    reach = extent.pitch * frame.em / 2
    cells = (
        frame.cells(line).get(column) for line in sheet.between(middle - reach, middle + reach)
    )
    free = [cell for cell in cells if cell and sheet.is_free(cell)]
    return free[0] if free and free[0].baseline < middle < free[-1].baseline else None


def cell_beside(match: Match, column: str, others: list[Passage]) -> Passage | None:
    """Return the text in an empty column that stands beside a further line of another value."""
    sheet, reach = match.spot.sheet, match.frame.em / 2
    wrapped = [other for other in others if len(other.pieces) > 1]
    for piece in (piece for other in wrapped for home, piece in other.pieces if home is sheet):
        for line in sheet.between(piece.baseline - reach, piece.baseline + reach):
            cell = match.frame.cells(line).get(column)
            if cell and sheet.is_free(cell) and not is_sign(cell.text):
                return Passage([(sheet, cell)])
    return None


def text_passage(
    sheet: Sheet, first: Phrase, extent: Extent | None, regions: Iterable[Region], lane: Region
) -> Passage:
    """Return the text that starts with a phrase, as far as its paragraph goes."""
    if extent is None:
        return Passage([(sheet, first)])
    label = sheet.beside(first, "left")
    first = _with_rest(first, sheet.row(first), lane, extent)
    pieces = [(sheet, first)]
    if extent.grow in ("up", "both", "cell"):
        pieces = [*_text_above(sheet, first, extent), *pieces]
    if extent.grow in ("none", "up"):
        return Passage(pieces)
    paragraph = _Paragraph(first, label if label and lane.holds(label) else None, extent)
    below = _run_on(pieces, paragraph.take, regions if extent.width else [lane], extent)
    return Passage([*pieces, *below])


@dataclass(frozen=True, slots=True)
class _Paragraph:
    """Running text, known by its first line and the label to the left of that."""

    first: Phrase
    label: Phrase | None
    extent: Extent

    def take(self, region: Region, line: Line) -> Phrase | _End | None:
        first, extent = self.first, self.extent
        start = first.x0 + region.shift
        end = max(first.x1, first.x0 + extent.width * first.style.size) + region.shift
        if self.label is None and extent.pitch >= _PARAGRAPHS and region.frame:
            # A record's prose may start with an indented quotation.
            start -= 2 * _INDENT * first.style.size
        under = (p for p in line.phrases if p.x0 < end and p.x1 > start and region.holds(p))
        if (piece := next(under, None)) is None:
            return None
        if (
            self._starts_anew(region, piece)
            or not self._is_in_line(piece, region.shift)
            or _is_labelled(region.sheet, piece, extent)
        ):
            return _End.HERE
        return _with_rest(piece, line.phrases, region, extent)

    def _is_in_line(self, piece: Phrase, shift: float) -> bool:
        """Whether a line is flush or centred with the first, hangs from it, or is a quotation."""
        first = self.first
        near = _INDENT * first.style.size
        left, right = piece.x0 - shift - first.x0, piece.x1 - shift - first.x1
        hanging = (word.x0 + shift for word in first.words[: _LONGEST_LABEL + 1])
        return (
            left < near
            or abs(right) < near / 4
            or abs(left + right) < near / 2
            or any(abs(piece.x0 - x) < near / 10 for x in hanging)
            or (
                self.extent.pitch >= _PARAGRAPHS
                and (left < 2 * near or self._ends_flush(piece, shift))
            )
        )

    def _ends_flush(self, piece: Phrase, shift: float) -> bool:
        size = self.first.style.size
        margin = max(self.first.x1, self.first.x0 + self.extent.width * size)
        return min(abs(piece.x1 - shift - x) for x in (margin, self.first.x1)) < size

    def _starts_anew(self, region: Region, piece: Phrase) -> bool:
        """Whether a line is the next item of a list, or has a label under the value's own."""
        if (item := ENUMERATOR.match(self.first.text)) and (other := ENUMERATOR.match(piece.text)):
            return item[0].isupper() == other[0].isupper() and item[0][-1] == other[0][-1]
        if (left := region.sheet.beside(piece, "left")) is None:
            return False
        if self.label is None:
            # Under a text that has its line to itself, a row of several is something else.
            outdent = self.first.x0 + region.shift - piece.x0
            return region.holds(left) and outdent > _INDENT * piece.style.size
        return (
            left.x0 < self.label.x1 + region.shift
            and left.x1 > self.label.x0 + region.shift
            and not left.text[:1].islower()
            and not left.text.startswith("(")
        )


def _cell(column: str, outdent: float, region: Region, line: Line) -> Phrase | _End | None:
    frame = region.frame
    cells = frame.cells(line) if frame else {}
    piece = cells.get(column)
    if piece is None or frame is None:
        return None
    if _is_own_label(region.sheet, piece):
        return _End.HERE
    figures = any(broad_kind(cell.text) == "number" for cell in cells.values() if cell is not piece)
    if figures and is_total(next(iter(cells.values())).text):
        return _End.HERE
    if figures and len(cells) == len(frame.slots) > 2:
        return _End.HERE
    slot, em = frame.by_name[column], frame.em
    later = frame.slots.index(slot) + 1
    ends = [frame.bounds[later] + _OVERRUN * em, slot.x1 + (slot.x1 - slot.x0) / 2]
    remark = piece.x1 > max(ends + [following.x0 for following in frame.slots[later : later + 1]])
    indent = piece.x0 - slot.x0 + outdent if slot.align == "left" else 0.0
    note = indent > em / 3 and ":" in piece.text and LABELLED.match(piece.text)
    if remark or note or indent < -em or _runs_through(piece, line, em):
        return _End.HERE
    return piece


def _runs_through(piece: Phrase, line: Line, em: float) -> bool:
    """Whether a cell was cut out of a line of prose that merely passes through its column."""
    whole = next(p for p in line.phrases if p.x1 > piece.x0)
    if whole.x0 >= piece.x0 - em:
        return False
    if whole.x1 > piece.x1 + em and len(whole.words) > _PROSE:
        return True
    return not whole.style.mono and not any(is_seam(*pair) for pair in pairwise(whole.words))


def _run_on(
    pieces: list[Piece], take: Take, regions: Iterable[Region], extent: Extent
) -> Iterator[Piece]:
    """Yield the lines that continue a value."""
    run = _Run(pieces, take, extent)
    for region in regions:
        yield from ((region.sheet, piece) for piece in run.through(region))
        if run.ended:
            return


class _Run:
    """A value that is being followed down the page."""

    def __init__(self, pieces: list[Piece], take: Take, extent: Extent) -> None:
        self._take, self._extent = take, extent
        self._looks = [w.style for _, p in pieces for w in (p.words[0], p.words[-1])]
        self._last, self._count = pieces[-1][1], len(pieces)
        self._left = min(phrase.x0 for _, phrase in pieces)
        self._size = self._last.style.size
        self.ended = False

    def through(self, region: Region) -> Iterator[Phrase]:
        """Yield its lines in a region, and note whether it may go on in the next."""
        sheet, size, extent = region.sheet, self._size, self._extent
        fresh, passed = region.continued, True
        self.ended = True
        for line in (
            region.lines() if fresh else region.lines(self._last.baseline + SAME_ROW * size)
        ):
            if not fresh and line.baseline - self._last.baseline > extent.pitch * size:
                break
            if (piece := self._take(region, line)) is None:
                continue
            if fresh and (piece is _End.HERE or not _is_body(region, piece)):
                if any(_is_body(region, phrase) for phrase in line.phrases):
                    return
                continue
            if piece is _End.HERE:
                break
            if line in sheet.lines[-_FOOT:] and not _is_body(
                replace(region, continued=True), piece
            ):
                passed = False
                break
            if not _goes_on(sheet, piece, self._looks, extent):
                break
            if self._count == extent.lines or (extent.full and self._had_room(piece)):
                return
            if not fresh and _is_ruled_off(sheet, self._last, piece):
                break
            yield piece
            self._add(piece, fresh)
            fresh = False
        else:
            passed = False
        self.ended = fresh or self._is_short() or (passed and _has_more(region, self._last))

    def _add(self, piece: Phrase, fresh: bool) -> None:
        self._left = piece.x0 if fresh else min(self._left, piece.x0)
        self._last, self._count = piece, self._count + 1
        # Italics that start in mid-line go on in the next.
        if (style := piece.words[-1].style) not in self._looks and not style.bold:
            self._looks += [style] if style.size == self._size else []

    def _is_short(self) -> bool:
        full = self._extent.width * self._size
        return self._extent.pitch < _PARAGRAPHS and self._last.x1 - self._left < _SHORT * full

    def _had_room(self, piece: Phrase) -> bool:
        """Whether a line's first word would have fitted on the line before."""
        word, size = piece.words[0], self._last.style.size
        end = self._last.x1 + size / 2 + word.x1 - word.x0
        return end < self._left + self._extent.width * size


def _goes_on(sheet: Sheet, piece: Phrase, looks: list[Style], extent: Extent) -> bool:
    style, first = piece.words[0].style, looks[0]
    if not sheet.is_free(piece) or (extent.until and piece.text.startswith(extent.until)):
        return False
    if extent.any_style or (extent.over_labels and ":" in piece.text.replace("://", "")):
        return same_size(style.size, first.size, sheet) or style.size < first.size
    if any(same_look(s, look, sheet) for look in looks for s in (style, piece.style)):
        return True
    if extent.pitch < _PARAGRAPHS or style.bold != first.bold:
        return False
    # Among paragraphs, a quotation or its source may be set in italics, or a little smaller.
    if same_size(style.size, first.size, sheet) and len(piece.words) > _PROSE:
        return True
    after = sheet.beside(piece, "below")
    resumed = after is not None and any(same_look(after.style, look, sheet) for look in looks)
    return resumed and style.size <= first.size


def _is_ruled_off(sheet: Sheet, upper: Phrase, lower: Phrase) -> bool:
    clear = _CLEARANCE * upper.style.size
    return bool(sheet.rulings(upper.baseline + clear, lower.y0 + clear, lower))


def _is_body(region: Region, phrase: Phrase) -> bool:
    return (
        region.sheet.is_free(phrase)
        and region.holds(phrase)
        and not starts_with("continued", phrase.text.lstrip("(["))
    )


def _has_more(region: Region, last: Phrase) -> bool:
    """Whether the column goes on below a value, which then does not run over its end."""
    sheet = region.sheet
    if region.y1 < sheet.page.height:
        return True
    lines = region.lines(last.baseline + SAME_ROW * last.style.size)
    below = (p for line in lines for p in line.phrases if _is_body(region, p))
    # Finding the running foot takes other pages, which a long rest of this one spares.
    if len(lines) > _FOOT * _FOOT and next(below, None):
        return True
    return any(phrase.words[0] not in sheet.furniture for phrase in below)


def _run_up(match: Match, column: str, first: Phrase, extent: Extent) -> list[Piece]:
    sheet, size = match.spot.sheet, first.style.size
    region = Region(sheet, frame=match.frame)
    found: list[Piece] = []
    last = first
    for line in sheet.between(match.frame.top, first.baseline - SAME_ROW * size)[::-1]:
        if last.baseline - line.baseline > extent.pitch * size:
            break
        if (piece := _cell(column, 0, region, line)) is None:
            continue
        if piece is _End.HERE or not _goes_on(sheet, piece, [first.style], extent):
            break
        if _is_ruled_off(sheet, piece, last):
            break
        found.append((sheet, last := piece))
    return found[::-1]


def _text_above(sheet: Sheet, first: Phrase, extent: Extent) -> list[Piece]:
    found: list[Piece] = []
    last = first
    while (piece := sheet.beside(last, "above")) and len(found) + 1 != extent.lines:
        if (
            last.baseline - piece.baseline > extent.pitch * first.style.size
            or not _goes_on(sheet, piece, [first.style], extent)
            or _is_labelled(sheet, piece, extent)
            or _is_ruled_off(sheet, piece, last)
        ):
            break
        found.append((sheet, last := piece))
    return found[::-1]


def ruled_cell(match: Match, column: str) -> list[Piece] | None:
    """Return a column's text between the rulings around a record, if they make a cell."""
    sheet, frame = match.spot.sheet, match.frame
    own = match.spot.cells.get(column)
    if (span := _between_rulings(match, own or match.spot.phrase)) is None:
        return None
    top, bottom = max(span[0], min(frame.top, match.spot.phrase.y0)), span[1]
    cells = [
        cell
        for line in sheet.between(top - frame.em / 2, bottom + frame.em / 2)
        if (cell := frame.cells(line).get(column)) and top < cell.baseline - frame.em / 5 < bottom
    ]
    size = (own or match.spot.phrase).style.size
    if own and not any(cell is own for cell in cells):
        return None
    if not all(any(same_size(w.style.size, size, sheet) for w in c.words) for c in cells):
        return None
    if own and cells[0].style.bold != own.style.bold and cells[0].style.colour != own.style.colour:
        # No ruling parts it from the coloured band of headings above.
        return None
    if any(b.baseline - a.baseline > _LOOSEST * frame.em for a, b in pairwise(cells)):
        return None
    return [(sheet, cell) for cell in cells]


def _between_rulings(match: Match, over: Phrase) -> tuple[float, float] | None:
    """Return the heights of the rulings around a record, if its cell holds no other record."""
    sheet, key, em = match.spot.sheet, match.spot.phrase, match.frame.em
    above = sheet.rulings(key.y0 - _HIGHEST_CELL * em, key.y0 + em / 3, over)
    below = sheet.rulings(key.baseline, key.y1 + _HIGHEST_CELL * em, over)
    if not above or not below:
        return None
    top, bottom = above[-1], below[0]
    if match.ceiling < top and bottom < match.floor:
        return top, bottom
    # A merged cell stands beside several records, whose rulings stop at its side.
    right = sheet.beside(over, "right")
    merged_cell = right and sheet.rulings(top + em / 2, bottom - em / 2, right)
    return (top, bottom) if merged_cell and over is key else None


def _rest_of_cell(
    pieces: list[Piece], column: str, regions: Iterable[Region], extent: Extent
) -> list[Piece]:
    """Return the lines of a page's last cell that fall in a cell of their own on the next."""
    regions, last = iter(regions), pieces[-1][1]
    home = next(regions)
    if _has_more(home, last) or (region := next(regions, None)) is None:
        return []
    sheet = region.sheet
    rest: list[Phrase] = []
    for line in region.lines():
        piece = _cell(column, 0, region, line)
        if not isinstance(piece, Phrase) or not _is_body(region, piece):
            continue
        if rest and _is_ruled_off(sheet, rest[-1], piece):
            break
        if _goes_on(sheet, piece, [last.style], extent):
            rest.append(piece)
    if not rest:
        return []
    below = sheet.rulings(rest[0].baseline, region.y1, rest[0])
    if not below or below[0] - rest[-1].baseline > _LOOSEST * last.style.size:
        return []
    # The table goes on after it. Otherwise a full row is the start of another table.
    goes_on = region.y1 < sheet.page.height and below[-1] - below[0] < last.style.size
    if not goes_on and len(sheet.row(rest[0])) > _ROW:
        return []
    return [(sheet, piece) for piece in rest if piece.baseline < below[0]]


def _with_rest(first: Phrase, row: list[Phrase], region: Region, extent: Extent) -> Phrase:
    """Return a phrase together with those that go on from it along its line."""
    taken, sheet = [first], region.sheet
    rest = [phrase for phrase in row if phrase.x0 > first.x0] if extent.gap else []
    widest = max(extent.gap * first.style.size, _stretched_space([first, *rest]))
    for phrase in rest:
        if (
            phrase.x0 - taken[-1].x1 > widest
            or not (region.holds(phrase) and sheet.is_free(phrase))
            or _is_labelled(sheet, phrase, extent)
            or sheet.is_ruled_between(taken[-1], phrase)
        ):
            break
        taken.append(phrase)
    return merged(taken)


def _stretched_space(phrases: list[Phrase]) -> float:
    """Return how wide a space may be if a line opens as justified text: words at equal gaps."""
    words = phrases[:_JUSTIFIED]
    if len(words) < _JUSTIFIED or not all(len(p.words) == 1 and p.text[0].isalpha() for p in words):
        return 0.0
    gaps, size = [b.x0 - a.x1 for a, b in pairwise(words)], words[0].style.size
    even = max(gaps) - min(gaps) < _EVEN * size and max(gaps) < _INDENT * size
    return max(gaps) + _EVEN * size if even else 0.0


def _is_own_label(sheet: Sheet, phrase: Phrase) -> bool:
    labels = sheet.book.labels
    return bool(labels) and squeezed(core(phrase.text.partition(":")[0])) in labels


def _is_labelled(sheet: Sheet, phrase: Phrase, extent: Extent) -> bool:
    """Whether a text starts with a label that ends the value before it."""
    head, colon, _ = phrase.text.partition(":")
    if _is_own_label(sheet, phrase):
        return True
    if extent.over_labels and not phrase.words[-1].style.bold:
        return False
    return bool(colon) and head[:1].isupper() and head.count(" ") < _LONGEST_LABEL
