"""Follows a value from line to line, and on into the next column or page."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from enum import Enum
from math import inf

from lixtopdf.extract.evidence import same_look, same_size
from lixtopdf.extract.sheets import SAME_ROW, Sheet
from lixtopdf.extract.spatial import Region
from lixtopdf.extract.texts import is_continuation_note
from lixtopdf.layout.text import Line, Phrase, Style
from lixtopdf.wrapper.model import Extent

# In words: a longer line is prose.
PROSE = 6
# In lines: how far from the end of a page a value looks out for the running foot.
_FOOT = 3
# In lines: no running foot is longer.
_LONG_REST = 9
# In font sizes: a value whose lines may be further apart is made of paragraphs.
PARAGRAPHS = 2.5
# A line with less than this share of the width ends its paragraph.
_SHORT = 0.6
# In font sizes: how far a ruling between two lines keeps from the upper one's baseline.
_CLEARANCE = 0.2

Piece = tuple[Sheet, Phrase]


class End(Enum):
    """What a `Take` returns for a line that ends the value."""

    HERE = "here"


Take = Callable[[Region, Line], Phrase | End | None]


def run_on(
    pieces: list[Piece], take: Take, regions: Iterable[Region], extent: Extent, room: float = inf
) -> Iterator[Piece]:
    """Yield the lines that continue a value. Its column may have less room than the sample's."""
    run = _Run(pieces, take, extent, room)
    for region in regions:
        yield from ((region.sheet, piece) for piece in run.through(region))
        if run.ended:
            return


class _Run:
    """A value that is being followed down the page."""

    def __init__(self, pieces: list[Piece], take: Take, extent: Extent, room: float) -> None:
        self._take, self._extent = take, extent
        self._looks = [w.style for _, p in pieces for w in (p.words[0], p.words[-1])]
        self._last, self._count = pieces[-1][1], len(pieces)
        self._left = min(phrase.x0 for _, phrase in pieces)
        self._size = self._last.style.size
        self._width = min(extent.width * self._size, room)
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
            if fresh and (piece is End.HERE or not is_body(region, piece)):
                if any(is_body(region, phrase) for phrase in line.phrases):
                    return
                continue
            if piece is End.HERE:
                break
            if line in sheet.lines[-_FOOT:] and not is_body(replace(region, continued=True), piece):
                passed = False
                break
            if not goes_on(sheet, piece, self._looks, extent):
                break
            if self._count == extent.lines or self._starts_anew(piece):
                return
            if not fresh and is_ruled_off(sheet, self._last, piece):
                break
            yield piece
            self._add(piece, fresh)
            fresh = False
        else:
            passed = False
        self.ended = fresh or self._is_short() or (passed and has_more(region, self._last))

    def _add(self, piece: Phrase, fresh: bool) -> None:
        self._left = piece.x0 if fresh else min(self._left, piece.x0)
        self._last, self._count = piece, self._count + 1
        # Italics that start in mid-line go on in the next.
        if (style := piece.words[-1].style) not in self._looks and not style.bold:
            self._looks += [style] if style.size == self._size else []

    def _is_short(self) -> bool:
        length = self._last.x1 - self._left
        return self._extent.pitch < PARAGRAPHS and length < _SHORT * self._width

    def _starts_anew(self, piece: Phrase) -> bool:
        """Whether a line that need not have been broken off opens in another style."""
        extent, before, word = self._extent, self._last.words[-1], piece.words[0]
        restyled = (word.style.bold, word.style.italic) != (before.style.bold, before.style.italic)
        suspect = restyled and extent.pitch < PARAGRAPHS and not extent.any_style
        if extent.full and word.text.endswith(":"):
            return True
        return (extent.full or suspect) and self._had_room(piece)

    def _had_room(self, piece: Phrase) -> bool:
        """Whether a line's first word would have fitted on the line before."""
        # A letter or a number is kept with the word before it, as in "Class A".
        last = next((w for w in piece.words[1:2] if len(w.text) <= 2), piece.words[0])
        end = self._last.x1 + self._last.style.size / 2 + last.x1 - piece.x0
        return end < self._left + self._width


def goes_on(sheet: Sheet, piece: Phrase, looks: list[Style], extent: Extent) -> bool:
    """Whether a line is free, and looks like more of a value that is set in these styles."""
    style, first = piece.words[0].style, looks[0]
    if not sheet.is_free(piece) or (extent.until and piece.text.startswith(extent.until)):
        return False
    if extent.any_style or (extent.over_labels and ":" in piece.text.replace("://", "")):
        return same_size(style.size, first.size, sheet) or style.size < first.size
    if any(same_look(s, look, sheet) for look in looks for s in (style, piece.style)):
        return True
    if extent.pitch < PARAGRAPHS or style.bold != first.bold:
        return False
    # Among paragraphs, a quotation or its source may be set in italics, or a little smaller.
    if same_size(style.size, first.size, sheet) and len(piece.words) > PROSE:
        return True
    after = sheet.beside(piece, "below")
    resumed = after is not None and any(same_look(after.style, look, sheet) for look in looks)
    return resumed and style.size <= first.size


def is_ruled_off(sheet: Sheet, upper: Phrase, lower: Phrase) -> bool:
    clear = _CLEARANCE * upper.style.size
    return bool(sheet.rulings(upper.baseline + clear, lower.y0 + clear, lower))


def is_body(region: Region, phrase: Phrase) -> bool:
    return (
        region.sheet.is_free(phrase)
        and region.holds(phrase)
        and not is_continuation_note(phrase.text)
    )


def has_more(region: Region, last: Phrase) -> bool:
    """Whether the column goes on below a value, which then does not run over its end."""
    sheet = region.sheet
    if region.y1 < sheet.page.height:
        return True
    lines = region.lines(last.baseline + SAME_ROW * last.style.size)
    below = (p for line in lines for p in line.phrases if is_body(region, p))
    # Finding the running foot takes other pages, which a long rest of this one spares.
    if len(lines) > _LONG_REST and next(below, None):
        return True
    return any(phrase.words[0] not in sheet.furniture for phrase in below)
