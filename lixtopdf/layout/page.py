"""A page as a reader sees it."""

from collections import defaultdict
from functools import cached_property
from itertools import chain

from lixtopdf.layout import text
from lixtopdf.layout.blocks import Block, blocks_of
from lixtopdf.layout.directions import put_in_reading_order, turned
from lixtopdf.layout.leaders import split_at_leaders
from lixtopdf.layout.lines import lines_of, split_at_rulings
from lixtopdf.layout.rulings import horizontal_rulings, vertical_rulings
from lixtopdf.layout.strands import strands_of
from lixtopdf.layout.text import Line, Phrase, Word
from lixtopdf.pdf.content import Content, Fill, Ruling
from lixtopdf.spatial.box import Box, Boxed

__all__ = ["Block", "Fill", "Page", "Ruling"]

# In points: the size that is assumed for a page without text.
_USUAL_SIZE = 10.0


class Page:
    """Coordinates are upright: a page whose text is mostly turned or skewed is turned back."""

    def __init__(self, number: int, content: Content) -> None:
        self.number = number
        self.width, self.height = content.width, content.height
        self._frame = content.frame
        self._horizontal_pieces = content.horizontals
        self.verticals = vertical_rulings(content.verticals)
        """The vertical rulings, from left to right."""
        self.fills = content.fills
        """Filled rectangles in drawing order, white ones too."""
        self.curves = content.curves
        """The boxes of the shapes that are neither rulings nor fills."""
        self.pictures = content.pictures
        self.scanned = content.scanned
        """Text was read from a picture, so its styles and spelling are not to be relied on."""
        self.unread = content.unread
        """The pictures of text that were not read, because OCR is not installed."""
        self.lines = _lines(content, 0, self.verticals)
        """The upright text, from top to bottom."""
        self.turned: list[Phrase] = []
        """Text that runs up, down or upside down. It is in no line."""
        self.slanted: list[Phrase] = []
        """Diagonal text, such as a watermark. It is in no line, nor among the phrases or words."""
        for turn in sorted(content.words.keys() - {0}):
            phrases = [turned(p, turn) for line in _lines(content, turn, []) for p in line.phrases]
            (self.slanted if turn % 90 else self.turned).extend(phrases)
        self.phrases = [phrase for line in self.lines for phrase in line.phrases] + self.turned
        """Those of the lines, then the turned ones."""
        self.words = list(chain.from_iterable([line.words for line in self.lines]))
        """Those of the phrases, in the same order."""
        self.words += [word for phrase in self.turned for word in phrase.words]

    edges = staticmethod(text.edges)

    def to_display(self, box: Boxed) -> Box:
        return self._frame.outward(box)

    def from_display(self, box: Boxed) -> Box:
        return self._frame.inward(box)

    @property
    def weight(self) -> int:
        """How many things it holds."""
        rulings = len(self._horizontal_pieces) + len(self.verticals)
        return len(self.words) + rulings + len(self.fills) + len(self.curves)

    @cached_property
    def horizontals(self) -> list[Ruling]:
        """The horizontal rulings, from top to bottom."""
        return horizontal_rulings(self._horizontal_pieces)

    @cached_property
    def rulings(self) -> list[Ruling]:
        return self.horizontals + self.verticals

    @cached_property
    def body_size(self) -> float:
        """The font size of most characters."""
        sizes: defaultdict[float, int] = defaultdict(int)
        for phrase in self.phrases:
            if not phrase.words[0].leader:
                sizes[phrase.style.size] += len(phrase.text)
        return max(sizes, key=sizes.__getitem__, default=_USUAL_SIZE)

    @cached_property
    def blocks(self) -> list[Block]:
        """The phrases, grouped into paragraphs and cells, by their tops."""
        return blocks_of(self.lines, self.turned, self.horizontals)

    @cached_property
    def cells(self) -> list[Box]:
        """The rectangles that rulings close in, by their tops and then from left to right."""
        from lixtopdf.layout.cells import ruled_cells

        return ruled_cells(self.horizontals, self.verticals)

    def select(self, box: Boxed) -> list[Word]:
        """Return the characters whose centres the box holds, line by line from left to right."""
        box = Box(box.x0, box.y0, box.x1, box.y1)
        near = [line.words for line in self.lines if line.y1 >= box.y0 and line.y0 <= box.y1]
        near += [phrase.words for phrase in self.turned]
        return [part for words in near for word in words if (part := _selected(word, box))]


def _lines(content: Content, turn: int, verticals: list[Ruling]) -> list[Line]:
    words = content.words.get(turn, [])
    letters = " ".join([word.text for word in words])
    lines = lines_of(split_at_rulings(split_at_leaders(strands_of(words), letters), verticals))
    if content.right_to_left:
        put_in_reading_order(lines)
    return lines


def _selected(word: Word, box: Box) -> Word | None:
    if word.turn % 180:
        middle, across = (word.x0 + word.x1) / 2, (box.x0, box.x1)
        start, end, low, high = word.y0, word.y1, box.y0, box.y1
    else:
        middle, across = (word.y0 + word.y1) / 2, (box.y0, box.y1)
        start, end, low, high = word.x0, word.x1, box.x0, box.x1
    if not across[0] <= middle <= across[1] or end < low or start > high:
        return None
    if low <= start and end <= high:
        return word
    places = text.edges(word)
    held = [i for i in range(len(word.text)) if low <= (places[i] + places[i + 1]) / 2 <= high]
    return text.cut(word, held[0], held[-1] + 1) if held else None
