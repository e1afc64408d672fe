"""How far a value runs: over the lines of a cell or a paragraph, and over breaks."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, pairwise, takewhile
from math import inf

from lixtopdf.extract.evidence import same_size
from lixtopdf.extract.frames import Frame, Slot, is_seam, is_sign
from lixtopdf.extract.passages import ENUMERATOR, LABELLED, Passage
from lixtopdf.extract.rows import Match
from lixtopdf.extract.runs import (
    PARAGRAPHS,
    End,
    Piece,
    goes_on,
    has_more,
    is_body,
    is_ruled_off,
    run_on,
)
from lixtopdf.extract.sheets import SAME_ROW, Sheet, merged
from lixtopdf.extract.spatial import Region
from lixtopdf.extract.texts import broad_kind, core, is_total, squeezed
from lixtopdf.layout.text import Line, Phrase
from lixtopdf.wrapper.model import Extent

# In font sizes: the deepest indent of a paragraph's lines against one another.
_INDENT = 3.0
# In font sizes: no ruled cell is higher.
_HIGHEST_CELL = 40
# In font sizes: a little above the baseline, and a little under the top of the capitals.
_LOW, _HIGH = 0.2, 0.62
# In font sizes: the greatest pitch of two lines of one ruled cell.
_LOOSEST = 2.9
# In words: a longer text before a colon is a sentence, and no label.
_LONGEST_LABEL = 4
# In characters: the same for a word in a script without capitals.
_CASELESS = 6
# In texts: a line with so many is a row of its own, and not the rest of a cell.
_ROW = 2
# In font sizes: how far a line runs over the next column if it is a remark under the table.
_OVERRUN = 3.0


def cell_passage(
    match: Match, column: str, extent: Extent | None, regions: Iterable[Region]
) -> Passage | None:
    """Return a record's text in a column, with the lines that it wraps onto."""
    sheet, first = match.spot.sheet, match.spot.cells.get(column)
    if first and extent and _is_hemmed_in(match, column):
        return Passage([(sheet, first)])
    ruled = extent and extent.grow == "cell"
    if extent and ruled and (pieces := _ruled_cell(match, column, extent)) is not None:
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
    if not ((extent.width and not extent.full) or match.frame.headed):
        # What stands at the top of the next column may be a heading that the wrapper does not know.
        regions = islice(regions, 1)
    baseline, size = match.spot.phrase.baseline, first.style.size
    if extent.grow in ("up", "both"):
        pieces = [*_run_up(match, column, first, extent), *pieces]
    if extent.grow != "up" or baseline - first.baseline > size / 4:
        outdent, room = match.frame.by_name[column].x0 - first.x0, match.frame.room(column)
        below = list(run_on(pieces, partial(_cell, column, outdent), regions, extent, room))
        if extent.grow == "both" and first is not match.spot.phrase:
            end = 2 * baseline - pieces[0][1].baseline + size / 2
            if len(pieces) == 1 and match.floor < inf:
                # Another edition may set its cells at the top. A line is then the nearer row's.
                end = max(end, (baseline + match.floor) / 2 - size / 20)
            below = [(s, p) for s, p in below if s is not sheet or p.baseline <= end]
        pieces += below
    return Passage(pieces)


def _is_hemmed_in(match: Match, column: str) -> bool:
    """Whether the lines above and below a cell are other records' rows, filled in its column."""
    if match.ceiling == -inf or match.floor == inf:
        return False
    sheet, reach = match.spot.sheet, match.frame.em / 4
    lines = sheet.between(match.ceiling - reach, match.floor + reach)
    return len(lines) == 3 and all(
        (other := match.frame.cells(line).get(column)) and other.words[0] in sheet.rows
        for line in lines[::2]
    )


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
    if label and not (lane.holds(label) and broad_kind(label.text) != "code"):
        label = None
    paragraph = _Paragraph(first, label, extent)
    below = run_on(pieces, paragraph.take, regions if extent.width else [lane], extent)
    return Passage([*pieces, *below])


@dataclass(frozen=True, slots=True)
class _Paragraph:
    """Running text, known by its first line and the label to the left of that."""

    first: Phrase
    label: Phrase | None
    extent: Extent

    def take(self, region: Region, line: Line) -> Phrase | End | None:
        first, extent = self.first, self.extent
        start = first.x0 + region.shift
        end = max(first.x1, first.x0 + extent.width * first.style.size) + region.shift
        if self.label is None and extent.pitch >= PARAGRAPHS and region.frame:
            # A record's prose may start with an indented quotation.
            start -= 2 * _INDENT * first.style.size
        under = (p for p in line.phrases if p.x0 < end and p.x1 > start and region.holds(p))
        if (piece := next(under, None)) is None:
            return None
        if region.continued and piece.x0 < region.x0 - _INDENT * first.style.size:
            return None  # It spans the columns, as an introduction does.
        if (
            self._starts_anew(region, piece)
            or not self._is_in_line(piece, region.shift)
            or _is_labelled(region.sheet, piece, self._among_labels(piece))
        ):
            return End.HERE
        return _with_rest(piece, line.phrases, region, extent)

    def _among_labels(self, piece: Phrase) -> Extent:
        """Return the extent for a line. A text with labels in mid-line may wrap before one."""
        words = self.first.words[_LONGEST_LABEL:-1]
        inline = any(w.text[-1] == ":" and w.style == piece.words[0].style for w in words)
        return replace(self.extent, over_labels=True) if inline else self.extent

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
                self.extent.pitch >= PARAGRAPHS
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
            run_in = sum(bool(ENUMERATOR.fullmatch(word.text)) for word in self.first.words) > 2
            alike = item[0].isupper() == other[0].isupper() and item[0][-1] == other[0][-1]
            return alike and not run_in
        if (left := region.sheet.beside(piece, "left")) is None or left is self.label:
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


def _cell(column: str, outdent: float, region: Region, line: Line) -> Phrase | End | None:
    frame = region.frame
    cells = frame.cells(line) if frame else {}
    piece = cells.get(column)
    if piece is None or frame is None:
        return None
    if is_own_label(region.sheet, piece) or _follows_a_label(line, piece, frame):
        return End.HERE
    figures = any(broad_kind(cell.text) == "number" for cell in cells.values() if cell is not piece)
    if figures and is_total(next(iter(cells.values())).text):
        return End.HERE
    if is_total(piece.text) and broad_kind(line.phrases[-1].text) == "number" and not figures:
        return End.HERE
    if (
        (figures or any(slot.figure for slot in frame.slots))
        and len(cells) == len(frame.slots) > 2
        and all(map(region.sheet.is_free, cells.values()))
    ):
        return End.HERE
    slot, em = frame.by_name[column], frame.em
    indent = piece.x0 - slot.x0 + outdent if slot.align == "left" else 0.0
    note = indent > em / 3 and ":" in piece.text and LABELLED.match(piece.text)
    if note or indent < -em or _overruns(frame, column, piece):
        return End.HERE
    return End.HERE if _is_a_tail(line, piece, slot, em) else piece


def _is_a_tail(line: Line, piece: Phrase, slot: Slot, em: float) -> bool:
    """Whether a text is the end of a longer one, which starts in another column."""
    start = piece.words[0]
    host = next((phrase for phrase in line.phrases if start in phrase.words[1:]), None)
    if host is None or is_seam(host.words[host.words.index(start) - 1], start):
        return False
    # Some word of a long remark may well be flush with the column.
    return not slot.is_aligned(piece, em) or bool(LABELLED.match(host.text))


def _follows_a_label(line: Line, piece: Phrase, frame: Frame) -> bool:
    """Whether a text is the value of a label that stands left of its column."""
    start = piece.words[0]
    before = line.words[line.words.index(start) - 1] if start in line.words[1:] else None
    if before is None or not before.text.endswith(":"):
        return False
    return before.x1 > frame.bounds[0] and start.x0 - before.x1 < _INDENT * frame.em


def _overruns(frame: Frame, column: str, piece: Phrase) -> bool:
    """Whether a text runs far over the next column, as a remark does and a wrapped line cannot."""
    slot = frame.by_name[column]
    later = frame.slots.index(slot) + 1
    ends = [frame.bounds[later] + _OVERRUN * frame.em, slot.x1 + (slot.x1 - slot.x0) / 2]
    return piece.x1 > max(ends + [following.x0 for following in frame.slots[later : later + 1]])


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
        if piece is End.HERE or not goes_on(sheet, piece, [first.style], extent):
            break
        if is_ruled_off(sheet, piece, last):
            break
        found.append((sheet, last := piece))
    return found[::-1]


def _text_above(sheet: Sheet, first: Phrase, extent: Extent) -> list[Piece]:
    found: list[Piece] = []
    last = first
    while (piece := sheet.beside(last, "above")) and len(found) + 1 != extent.lines:
        if (
            last.baseline - piece.baseline > extent.pitch * first.style.size
            or not goes_on(sheet, piece, [first.style], extent)
            or _is_labelled(sheet, piece, extent)
            or is_ruled_off(sheet, piece, last)
        ):
            break
        found.append((sheet, last := piece))
    return found[::-1]


def _ruled_cell(match: Match, column: str, extent: Extent) -> list[Piece] | None:
    """Return a column's text between the rulings around a record, if they make a cell."""
    sheet, frame, em = match.spot.sheet, match.frame, match.frame.em
    own = match.spot.cells.get(column)
    if (span := _between_rulings(match, own or match.spot.phrase)) is None:
        return None
    top, bottom = max(span[0], min(frame.top, match.spot.phrase.y0)), span[1]
    cells = [
        cell
        for line in sheet.between(top - em / 2, bottom + em)
        if (cell := frame.cells(line).get(column)) and top < _height(cell, match) < bottom
        if cell is own or not _is_a_tail(line, cell, frame.by_name[column], em)
    ]
    cells = list(takewhile(lambda c: c is own or not _overruns(frame, column, c), cells))
    # Another field may start in the same cell.
    cells = list(takewhile(lambda cell: cell is own or cell not in sheet.searched, cells))
    size = (own or match.spot.phrase).style.size
    if own and not any(cell is own for cell in cells):
        return None
    if not all(any(same_size(w.style.size, size, sheet) for w in c.words) for c in cells):
        return None
    above = (cell.style for cell in cells if own and cell.baseline < own.baseline)
    if own and any(
        s.bold != own.style.bold and (s.colour != own.style.colour or not extent.width)
        for s in above
    ):
        # No ruling parts it from the title or the band of headings above.
        return None
    if any(b.baseline - a.baseline > _LOOSEST * em for a, b in pairwise(cells)):
        return None
    return [(sheet, cell) for cell in cells]


def _height(cell: Phrase, match: Match) -> float:
    """Return by what height a line is put in a cell. One that overflows is cut by the ruling."""
    level = abs(cell.baseline - match.spot.phrase.baseline) < cell.style.size / 2
    return cell.baseline - cell.style.size * (_LOW if level else _HIGH)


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
    if has_more(home, last) or (region := next(regions, None)) is None:
        return []
    sheet = region.sheet
    rest: list[Phrase] = []
    for line in region.lines():
        piece = region.frame.cells(line).get(column) if region.frame else None
        if piece is None or not is_body(region, piece) or is_own_label(sheet, piece):
            continue
        if is_ruled_off(sheet, rest[-1], piece) if rest else is_total(piece.text):
            break
        if goes_on(sheet, piece, [last.style], extent):
            rest.append(piece)
    if not rest:
        return []
    below = sheet.rulings(rest[0].baseline, region.y1, rest[0])
    if not below or below[0] - rest[-1].baseline > _LOOSEST * last.style.size:
        return []
    # The table goes on after it. Otherwise a full row is the start of another table.
    followed = region.y1 < sheet.page.height and below[-1] - below[0] < last.style.size
    if not followed and len(sheet.row(rest[0])) >= _ROW:
        return []
    return [(sheet, piece) for piece in rest if piece.baseline < below[0]]


def _with_rest(first: Phrase, row: list[Phrase], region: Region, extent: Extent) -> Phrase:
    """Return a phrase together with those that go on from it along its line."""
    taken, sheet = [first], region.sheet
    rest = [phrase for phrase in row if phrase.x0 > first.x0] if extent.gap else []
    widest = extent.gap * first.style.size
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


def is_own_label(sheet: Sheet, phrase: Phrase) -> bool:
    labels = sheet.book.labels
    return bool(labels) and squeezed(core(phrase.text.partition(":")[0])) in labels


def _is_labelled(sheet: Sheet, phrase: Phrase, extent: Extent) -> bool:
    """Whether a text starts with a label that ends the value before it."""
    head, colon, _ = phrase.text.replace("：", ":").partition(":")
    if is_own_label(sheet, phrase):
        return True
    if extent.over_labels and not phrase.words[-1].style.bold:
        return False
    first = head.lstrip("(0123456789) ")[:1]
    # A script without capitals may have no spaces either.
    caseless = first.isalpha() and not first.islower() and max(map(len, head.split())) <= _CASELESS
    return bool(colon) and (first.isupper() or caseless) and head.count(" ") < _LONGEST_LABEL
