"""How far a value runs: over the lines of a cell or a paragraph, and over breaks."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, pairwise

from lixtopdf.extract.evidence import same_look, same_size
from lixtopdf.extract.frames import is_seam, is_sign
from lixtopdf.extract.passages import Passage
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
# In lines: how far from the end of a page a value looks out for the running foot.
_FOOT = 3
# In font sizes: a value whose lines may be further apart is made of paragraphs.
_PARAGRAPHS = 2.5

Piece = tuple[Sheet, Phrase]
Take = Callable[[Region, Line], Phrase | None]


def cell_passage(
    match: Match, column: str, extent: Extent | None, regions: Iterable[Region]
) -> Passage | None:
    """Return a record's text in a column, with the lines that it wraps onto."""
    sheet, first = match.spot.sheet, match.spot.cells.get(column)
    if extent and extent.grow == "cell" and (cell := _ruled_cell(match, column)):
        pieces, closed = cell
        if pieces and not closed:
            pieces += _run_on(pieces, partial(_cell, column, 0), regions, extent)
        return Passage(pieces) if pieces else None
    if first is None:
        return None
    if not any(c.heading for c in match.filter.row.columns) and not (extent and extent.width):
        # What stands at the top of the next column may be a heading that the wrapper does not know.
        regions = islice(regions, 1)
    pieces = [(sheet, first)]
    if extent is None or extent.grow == "none":
        return Passage(pieces)
    baseline = match.spot.phrase.baseline
    raised = baseline - first.baseline > first.style.size / 4
    if extent.grow in ("up", "both"):
        pieces = [*_run_up(match, column, first, extent), *pieces]
    if extent.grow != "up" or raised:
        outdent = match.frame.by_name[column].x0 - first.x0
        below = list(_run_on(pieces, partial(_cell, column, outdent), regions, extent))
        if extent.grow == "both":
            end = 2 * baseline - pieces[0][1].baseline + first.style.size / 2
            below = [(s, p) for s, p in below if s is not sheet or p.baseline <= end]
        pieces += below
    return Passage(pieces)


def cell_beside(match: Match, column: str, others: list[Passage]) -> Passage | None:
    """Return the text in an empty column that stands beside a further line of another value."""
    sheet, reach = match.spot.sheet, match.frame.em / 2
    for home, piece in (piece for other in others for piece in other.pieces if len(other.pieces) > 1):
        for line in sheet.between(piece.baseline - reach, piece.baseline + reach) if home is sheet else ():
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
    if label and not lane.holds(label):
        label = None
    x0, x1 = first.x0, max(first.x1, first.x0 + extent.width * first.style.size)

    def take(region: Region, line: Line) -> Phrase | None:
        start, end = x0 + region.shift, x1 + region.shift
        under = [p for p in line.phrases if p.x0 < end and p.x1 > start and region.holds(p)]
        if not under:
            return None
        piece = under[0]
        if label and _starts_anew(region, piece, label):
            return _STOP
        near = _INDENT * first.style.size
        centred = abs(piece.x0 + piece.x1 - first.x0 - first.x1 - 2 * region.shift) < near / 2
        hanging = (word.x0 + region.shift for word in first.words[:_LONGEST_LABEL + 1])
        flush = (
            piece.x0 < start + near
            or abs(piece.x1 - first.x1 - region.shift) < near / 4
            or any(abs(piece.x0 - x) < near / 10 for x in hanging)
        )
        if not (flush or centred) or _is_labelled(region.sheet, piece, extent):
            return _STOP
        return _with_rest(piece, line.phrases, region, extent)

    if not extent.width:
        regions = [lane]
    return Passage([*pieces, *_run_on(pieces, take, regions, extent)])


_STOP = Phrase.__new__(Phrase)
"""What a `Take` returns for a line that ends the value."""


def _cell(column: str, outdent: float, region: Region, line: Line) -> Phrase | None:
    frame = region.frame
    cells = frame.cells(line) if frame else {}
    piece = cells.get(column)
    if piece is None or frame is None:
        return None
    slot = frame.by_name[column]
    figures = any(broad_kind(cell.text) == "number" for cell in cells.values() if cell is not piece)
    if figures and is_total(next(iter(cells.values())).text):
        return _STOP
    # A line that runs on over the next column is a remark under the table.
    index = frame.slots.index(slot)
    if piece.x1 > frame.bounds[index + 1] + 3 * frame.em and piece.x1 > slot.x1 + (slot.x1 - slot.x0) / 2:
        return _STOP
    outdented = slot.align == "left" and piece.x0 < slot.x0 - outdent - frame.em
    note = slot.align == "left" and piece.x0 > slot.x0 - outdent + frame.em / 3 and ":" in piece.text
    return _STOP if outdented or note or _runs_through(piece, line, frame.em) else piece


def _runs_through(piece: Phrase, line: Line, em: float) -> bool:
    """Whether a cell was cut out of a line of prose that merely passes through its column."""
    whole = next(p for p in line.phrases if p.x1 > piece.x0)
    plain = not any(is_seam(*pair) for pair in pairwise(whole.words)) and not whole.style.mono
    return whole.x0 < piece.x0 - em and (plain or (whole.x1 > piece.x1 + em and len(whole.words) > 6))


def _run_on(
    pieces: list[Piece], take: Take, regions: Iterable[Region], extent: Extent
) -> Iterator[Piece]:
    """Yield the lines that continue a value."""
    sheet, last = pieces[-1]
    looks = [word.style for _, phrase in pieces for word in (phrase.words[0], phrase.words[-1])]
    size, count = last.style.size, len(pieces)
    left = min(phrase.x0 for _, phrase in pieces)
    for region in regions:
        fresh, passed = region.continued, False
        for line in region.lines() if fresh else region.lines(last.baseline + SAME_ROW * size):
            sheet = region.sheet
            if not fresh and line.baseline - last.baseline > extent.pitch * size:
                passed = True
                break
            piece = take(region, line)

            if fresh and (piece is None or piece is _STOP or not _is_body(region, piece)):
                if piece is not None and any(_is_body(region, p) for p in line.phrases):
                    return
                continue
            if piece is None:
                continue
            if piece is not _STOP and line in sheet.lines[-_FOOT:] and not _is_body(replace(region, continued=True), piece):
                break
            if piece is _STOP or not _goes_on(sheet, piece, looks, extent):
                passed = True
                break
            if count == extent.lines or (extent.full and _had_room(last, piece, left, extent)):
                return
            if not fresh and sheet.rulings(last.baseline + size / 5, piece.y0 + size / 5, piece):
                passed = True
                break
            yield sheet, piece
            left = piece.x0 if fresh else min(left, piece.x0)
            last, fresh, count = piece, False, count + 1
        short = extent.pitch < _PARAGRAPHS and last.x1 - left < 0.6 * extent.width * size
        if fresh or short or (passed and _has_more(region, last)):
            return


def _goes_on(sheet: Sheet, piece: Phrase, looks: list[Style], extent: Extent) -> bool:
    style = piece.words[0].style
    if not sheet.is_free(piece):
        return False
    if extent.any_style or (extent.over_labels and ":" in piece.text):
        return same_size(style.size, looks[0].size, sheet) or style.size < looks[0].size
    return any(same_look(s, look, sheet) for look in looks for s in (style, piece.style))


def _had_room(last: Phrase, piece: Phrase, left: float, extent: Extent) -> bool:
    word, size = piece.words[0], last.style.size
    return last.x1 + size / 2 + word.x1 - word.x0 < left + extent.width * size


def _is_body(region: Region, phrase: Phrase) -> bool:
    return (
        region.sheet.is_free(phrase)
        and region.holds(phrase)
        and not starts_with("continued", phrase.text.lstrip("(["))
    )


def _has_more(region: Region, last: Phrase) -> bool:
    """Whether the column goes on below a value, which then does not run over its end."""
    if region.y1 < region.sheet.page.height:
        return True
    lines = region.lines(last.baseline + SAME_ROW * last.style.size)
    below = (p for line in lines for p in line.phrases if _is_body(region, p))
    return any(phrase.words[0] not in region.sheet.furniture for phrase in below)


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
        if piece is _STOP or not _goes_on(sheet, piece, [first.style], extent):
            break
        if sheet.rulings(piece.baseline + size / 5, last.y0 + size / 5, piece):
            break
        found.append((sheet, last := piece))
    return found[::-1]


def _text_above(sheet: Sheet, first: Phrase, extent: Extent) -> list[Piece]:
    found: list[Piece] = []
    size, last = first.style.size, first
    while (piece := sheet.beside(last, "above")) and len(found) + 1 != extent.lines:
        if (
            last.baseline - piece.baseline > extent.pitch * size
            or not _goes_on(sheet, piece, [first.style], extent)
            or _is_labelled(sheet, piece, extent)
            or sheet.rulings(piece.baseline + size / 5, last.y0 + size / 5, piece)
        ):
            break
        found.append((sheet, last := piece))
    return found[::-1]


def _ruled_cell(match: Match, column: str) -> tuple[list[Piece], bool] | None:
    """Return the text between the rulings around a record, and whether a record follows it."""
    sheet, key, frame = match.spot.sheet, match.spot.phrase, match.frame
    over, reach = match.spot.cells.get(column, key), _HIGHEST_CELL * frame.em
    above = sheet.rulings(max(match.ceiling, key.y0 - reach), key.y0 + frame.em / 3, over)
    below = sheet.rulings(key.baseline, min(match.floor, key.y1 + reach), over)
    if not above or not below:
        return None
    lines = sheet.between(above[-1], below[0])
    pieces = [(sheet, cell) for line in lines if (cell := frame.cells(line).get(column))]
    if (over is not key and not any(cell is over for _, cell in pieces)) or any(not same_size(cell.style.size, over.style.size, sheet) for _, cell in pieces) or any(
        lower.baseline - upper.baseline > _LOOSEST * frame.em for (_, upper), (_, lower) in pairwise(pieces)
    ):
        return None
    return pieces, match.floor < sheet.page.height


def _with_rest(first: Phrase, row: list[Phrase], region: Region, extent: Extent) -> Phrase:
    taken, sheet = [first], region.sheet
    for phrase in (p for p in row if p.x0 > first.x0) if extent.gap else ():
        if (
            phrase.x0 - taken[-1].x1 > extent.gap * first.style.size
            or not (region.holds(phrase) and sheet.is_free(phrase))
            or _is_labelled(sheet, phrase, extent)
            or sheet.is_ruled_between(taken[-1], phrase)
        ):
            break
        taken.append(phrase)
    return merged(taken)


def _is_labelled(sheet: Sheet, phrase: Phrase, extent: Extent) -> bool:

    head, colon, _ = phrase.text.partition(":")
    if squeezed(core(head)) in sheet.book.labels:
        return True
    labelled = bool(colon) and head[:1].isupper() and head.count(" ") < _LONGEST_LABEL
    return labelled and not extent.over_labels > phrase.words[-1].style.bold


def _starts_anew(region: Region, piece: Phrase, label: Phrase) -> bool:
    """Whether a line has a label of its own, under the one that the value started beside."""
    other = region.sheet.beside(piece, "left")
    return (
        other is not None
        and other.x0 < label.x1 + region.shift
        and other.x1 > label.x0 + region.shift
        and not other.text[:1].islower()
        and not other.text.startswith("(")
    )
