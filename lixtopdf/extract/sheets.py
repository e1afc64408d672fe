"""A document's pages, with the look-ups that conditions need."""

from bisect import bisect_left, bisect_right
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING

from lixtopdf.concepts.ontology import Ontology
from lixtopdf.concepts.text import fold
from lixtopdf.extract.texts import (
    broad_kind,
    core,
    is_label,
    is_total,
    label_key,
    occurrences,
    squeezed,
)
from lixtopdf.extract.tidying import is_typed_rule, tidy_lines
from lixtopdf.layout.document import Document
from lixtopdf.layout.furniture import furniture
from lixtopdf.layout.page import Page, Ruling
from lixtopdf.layout.text import Line, Phrase, Style, phrase_of
from lixtopdf.spatial.box import Box, Boxed, around

if TYPE_CHECKING:
    from lixtopdf.understand.element import Element
    from lixtopdf.understand.pages import PageReader

# In font sizes: baselines nearer than this are one row. It takes in a cell of two lines that is
# centred on a single line, and stays under the tightest line pitch.
SAME_ROW = 0.75
# As ratios, the likeliest first: a true font size against what OCR makes of the letters' heights.
MISJUDGED = [1 + percent / 100 for percent in sorted(range(-16, 17, 2), key=abs)]
# In font sizes: how far up or down a neighbour is looked for.
_NEIGHBOURHOOD = 6.0
# Out of 100: how alike a label that OCR has read must be.
_MISREAD = 80
# In lines: a page with no more is a cover.
_FULL_PAGE = 10
# In points: by how much a typed rule is taken to be longer.
_SLACK = 12.0
# Out of 100, and in characters: how alike another spelling of a label is, and how long the label.
_RESPELT, _LONG_LABEL = 86, 10
# In font sizes: how far beside its heading a figure may stand.
_OFF_COLUMN = 1.5
# In font sizes: how far left of its table a text may start, and one that reaches over the table.
_OUTDENT = 1.5, 4.0
# In texts: a line with more may be the headings of a cross table.
_HEADINGS = 2
WHITE = "#ffffff"


@dataclass(slots=True)
class Hit:
    """A label inside a phrase."""

    phrase: Phrase
    start: int
    stop: int

    @property
    def goes_on(self) -> bool:
        return bool(self.phrase.text[self.stop :].strip(" :.#*"))

    @property
    def leads(self) -> bool:
        return not any(map(str.isalnum, self.phrase.text[: self.start]))


class Sheet:
    """One page. Leaders and lone colons are left out, and turned text stands in lines too."""

    def __init__(self, book: "Book", page: Page) -> None:
        self.book, self.page, self.number = book, page, page.number
        self.lines = tidy_lines(page)
        self.baselines = [line.baseline for line in self.lines]
        self.scale = book.scale
        """Its font sizes against the sample's. A table's headings show them best."""
        self.lanes: list[float] = []
        """The left edges of the tables side by side that have been found by their headings."""
        self.claimed: set[object] = set()
        """The words that records' rows, headings and values have taken."""
        self.rows: set[object] = set()
        """Those of the records' rows alone."""
        self.searched: set[Phrase] = set()
        """The texts at which the values outside those rows start."""
        self.labelled: dict[object, list[Hit]] = {}
        """Where labels stand as labels, by what was asked for."""
        self._hits: dict[str, list[Hit]] = {}
        self._columns: dict[int, list[Phrase]] = {}
        self._rows: dict[tuple[float, float], list[Phrase]] = {}

    @cached_property
    def phrases(self) -> list[Phrase]:
        return [phrase for line in self.lines for phrase in line.phrases]

    @cached_property
    def fonts(self) -> set[str]:
        return {phrase.style.font for phrase in self.phrases}

    @cached_property
    def _faces(self) -> set[tuple[str, int]]:
        return {(p.style.font, round(p.style.size)) for p in self.phrases}

    def has_font(self, font: str, size: float) -> bool:
        return (font, round(size)) in self._faces

    def in_one_lane(self, a: Phrase, b: Phrase) -> bool:
        return len(self.lanes) < 2 or self._lane_of(a) == self._lane_of(b)

    def margin_of(self, phrase: Phrase) -> float:
        """Return the page's left margin, moved across to the lane in which a text stands."""
        shift = self._lane_of(phrase) - self.lanes[0] if self.lanes else 0.0
        return self.corner[0] + shift

    def _lane_of(self, phrase: Phrase) -> float:
        least, most = (phrase.x0 + by * phrase.style.size for by in _OUTDENT)
        return self.lanes[bisect_right(self.lanes, min(max(least, phrase.x1), most), 1) - 1]

    @cached_property
    def corner(self) -> tuple[float, float]:
        """The top left of the page's text."""
        if not self.lines:
            return 0.0, 0.0
        return min([line.x0 for line in self.lines]), self.lines[0].y0

    @cached_property
    def margins(self) -> list[float]:
        """What an indent may be measured from."""
        # A browser's or a fax's line at the head or the foot stands outside the margin.
        body = min([line.x0 for line in self.lines[1:-1]], default=self.corner[0])
        return list({self.corner[0], body, *self.book.margins})

    @cached_property
    def furniture(self) -> set[object]:
        """The words of the running heads and feet."""
        return {
            word
            for phrase in furniture(self.book.document, self.page)
            # A labelled line that records often end on may chance to head several pages.
            if squeezed(phrase.text).partition(":")[0] not in self.book.labels
            for word in phrase.words
        }

    @cached_property
    def elements(self) -> "dict[object, Element]":
        """The element of the document's structure that each word is in."""
        return {w: e for e in self.book.structure.elements(self.number) for w in e.words}

    @cached_property
    def _text(self) -> str:
        texts = [phrase.text for phrase in self.phrases]
        whole = "\0".join(texts)
        return squeezed(whole) if whole.isascii() else "\0".join(map(squeezed, texts))

    @cached_property
    def _worded(self) -> list[Phrase]:
        """The phrases that could be headings, from the bottom up."""
        return [p for p in self.phrases[::-1] if broad_kind(p.text) == "text" and is_label(p.text)]

    def claim(self, phrase: Phrase) -> None:
        self.claimed.update(phrase.words)

    def is_free(self, phrase: Phrase) -> bool:
        return phrase.words[0] not in self.claimed

    def find(self, label: str) -> list[Hit]:
        """Return the places where a label stands, in reading order."""
        if label not in self._hits:
            self._hits[label] = list(self._find(label)) or list(self._misread(label))
        return self._hits[label]

    def _find(self, label: str) -> Iterator[Hit]:
        key, text = label_key(label), self._text
        at = text.find(key) if key else -1
        while at >= 0:
            phrase = self.phrases[text.count("\0", 0, at)]
            for start, stop in occurrences(label, phrase.text):
                yield Hit(phrase, start, stop)
            end = text.find("\0", at)
            at = text.find(key, end) if end >= 0 else -1

    def _misread(self, label: str) -> Iterator[Hit]:
        """Yield what OCR made of a label, or a whole phrase that spells it a little differently."""
        if self.page.scanned:
            for phrase in self.phrases:
                if span := misread(label, phrase.text):
                    yield Hit(phrase, *span)
        elif len(key := label_key(label)) >= _LONG_LABEL and f"\0{key[:4]}" in self._text:
            from rapidfuzz.fuzz import ratio

            start = key[:4]
            for phrase, text in zip(self.phrases, self._text.split("\0"), strict=True):
                if not text.startswith(start):
                    continue
                head = text.partition(":")[0]
                alike = head.startswith(start) and ratio(fold(head), fold(key)) >= _RESPELT
                if alike and head not in self.book.labels and _digits(head) == _digits(key):
                    yield Hit(phrase, 0, phrase.text.find(":") + 1 or len(phrase.text))

    def between(self, top: float, bottom: float) -> list[Line]:
        """Return the lines whose baselines lie from top to bottom."""
        return self.lines[bisect_left(self.baselines, top) : bisect_right(self.baselines, bottom)]

    def row(self, phrase: Phrase) -> list[Phrase]:
        """Return the phrases at the height of a phrase, from left to right."""
        y, reach = phrase.baseline, SAME_ROW * phrase.style.size
        if (row := self._rows.get((y, reach))) is None:
            lines = self.between(y - reach, y + reach)
            row = self._rows[y, reach] = (
                lines[0].phrases
                if len(lines) == 1
                else sorted([p for line in lines for p in line.phrases], key=attrgetter("x0"))
            )
        return row

    def beside(self, phrase: Phrase, side: str) -> Phrase | None:
        """Return the nearest phrase to the left, to the right, above or below."""
        size = phrase.style.size
        if side == "left":
            end = phrase.x0 + min(size, phrase.x1 - phrase.x0) / 2
            for other in reversed(self.row(phrase)):
                if other.x1 < end:
                    return other
            return None
        if side == "right":
            start = phrase.x1 - min(size, phrase.x1 - phrase.x0) / 2
            for other in self.row(phrase):
                if other.x0 > start:
                    return other
            return None
        near, far = SAME_ROW * size, _NEIGHBOURHOOD * size
        if side == "above":
            lines = self.between(phrase.baseline - far, phrase.baseline - near)[::-1]
        else:
            lines = self.between(phrase.baseline + near, phrase.baseline + far)
        for line in lines:
            for other in line.phrases:
                if other.x0 < phrase.x1 and other.x1 > phrase.x0:
                    return other
        return None

    def top(self, phrase: Phrase) -> Phrase | None:
        """Return the nearest words above a figure, or above words the nearest in another style."""
        column = round((phrase.x0 + phrase.x1) / 2 / phrase.style.size)
        if column not in self._columns:
            x, reach = column * phrase.style.size, _OFF_COLUMN * phrase.style.size
            # A heading that is centred over a wide column is far from figures that are flush right.
            self._columns[column] = [
                p
                for p in self._worded
                if p.x0 - reach < x and (x < p.x1 + reach or self._ends_its_row(p))
            ]
        figure = broad_kind(phrase.text) != "text"
        for other in self._columns[column]:
            if other.baseline < phrase.y0 and (figure or other.style != phrase.style):
                if other.x0 < phrase.x1 and other.x1 > phrase.x0:
                    return other
                # Words that are off the column may stand beside its heading, such as a year.
                return min(self.row(other), key=lambda p: max(p.x0 - phrase.x1, phrase.x0 - p.x1))
        return None

    def _ends_its_row(self, phrase: Phrase) -> bool:
        row = self.row(phrase)
        return len(row) > _HEADINGS and row[-1] is phrase and is_total(phrase.text)

    def stub(self, phrase: Phrase) -> Phrase | None:
        """Return the nearest words to the left of a figure."""
        left = (other for other in reversed(self.row(phrase)) if other.x1 <= phrase.x0)
        return next((p for p in left if broad_kind(p.text) == "text" and is_label(p.text)), None)

    @cached_property
    def starts(self) -> dict[tuple[Style, str], set[float]]:
        """Where the lines that hold several texts start, by the style and kind of the first."""
        found: dict[tuple[Style, str], set[float]] = {}
        for first in (line.phrases[0] for line in self.lines if len(line.phrases) > 1):
            key = leading_style(first), broad_kind(first.text)
            found.setdefault(key, set()).add(round(first.x0, 1))
        return found

    @cached_property
    def grounds(self) -> set[str]:
        """The colours of the page's fills."""
        return {f"#{fill.colour:06x}" for fill in self.page.fills}

    def ground(self, phrase: Phrase) -> str:
        """Return the colour of the fill behind a text."""
        x, y = phrase.x0 + phrase.style.size / 4, (phrase.y0 + phrase.y1) / 2
        behind = (f for f in self.page.fills[::-1] if f.y0 <= y <= f.y1 and f.x0 <= x <= f.x1)
        return next((f"#{fill.colour:06x}" for fill in behind), WHITE)

    @cached_property
    def _horizontals(self) -> list[Ruling]:
        """The drawn rulings and the typed ones."""
        typed = [line for line in self.page.lines if is_typed_rule(line)]
        # Typed ones are often shorter than the text that they close.
        more = [Ruling(s.x0 - _SLACK, y := (s.y0 + s.y1) / 2, s.x1 + _SLACK, y) for s in typed]
        return sorted(self.page.horizontals + more, key=attrgetter("y0"))

    @cached_property
    def _ruling_ys(self) -> list[float]:
        return [ruling.y0 for ruling in self._horizontals]

    def rulings(self, top: float, bottom: float, over: Boxed) -> list[float]:
        """Return the heights, from top to bottom, of the rulings that run past a text.

        A line as long as the text is its underline, and is no ruling.
        """
        ys = self._ruling_ys
        if not (near := self._horizontals[bisect_right(ys, top) : bisect_left(ys, bottom)]):
            return []
        left, right, length = over.x0 + 1, over.x1 - 1, over.x1 - over.x0 + 2
        return [r.y0 for r in near if r.x0 <= left and r.x1 >= right and r.x1 - r.x0 > length]

    def is_ruled_between(self, left: Phrase, right: Phrase) -> bool:
        y = left.baseline
        return any(
            left.x1 - 1 <= r.x0 <= right.x0 + 1 and r.y0 < y < r.y1 for r in self.page.verticals
        )

    def displayed(self, things: "list[Phrase] | list[Box]") -> Box:
        return self.page.to_display(things[0] if len(things) == 1 else around(things))


class Book:
    """A document, as one wrapper sees it."""

    def __init__(self, document: Document, ontology: Ontology, kept: int = 6) -> None:
        self.document, self.ontology = document, ontology
        self.numbers = document.numbers
        self.size = 10.0
        """The usual font size of the wrapper's sample."""
        self.scale = 1.0
        """Its font sizes, against those of the wrapper's sample."""
        self.reworded: set[str] = set()
        """The wrapper's labels that it lacks, for which their synonyms stand in."""
        self.labels: set[str] = set()
        """The wrapper's labels, squeezed: such text is no value."""
        self._kept = kept
        self._sheets: OrderedDict[int, Sheet] = OrderedDict()

    def sheet(self, number: int) -> Sheet:
        if number not in self._sheets:
            self._sheets[number] = Sheet(self, self.document.page(number))
            if len(self._sheets) > self._kept:
                self._sheets.popitem(last=False)
        self._sheets.move_to_end(number)
        return self._sheets[number]

    def close(self) -> None:
        """Let go of the sheets, which point back here and so would wait for the collector."""
        self._sheets.clear()

    def step(self, number: int, by: int) -> int | None:
        """Return the number of the selected page that comes so many after this one."""
        numbers = self.numbers
        index = bisect_left(numbers, number) + by
        return numbers[index] if 0 <= index < len(numbers) else None

    @cached_property
    def margins(self) -> list[float]:
        """The left edge of the text on the first full page."""
        sheets = (self.sheet(number) for number in self.numbers[:3])
        return next(([s.corner[0]] for s in sheets if len(s.lines) > _FULL_PAGE), [])

    @cached_property
    def structure(self) -> "PageReader":
        from lixtopdf.understand.pages import PageReader

        return PageReader(self.document)


def misread(label: str, text: str) -> tuple[int, int] | None:
    """Return where a label stands in a text but for the slips that OCR makes."""
    from rapidfuzz.fuzz import partial_ratio_alignment

    label = core(label).lower()
    if len(label) < 4 or len(text) < 0.8 * len(label):
        return None
    found = partial_ratio_alignment(label, text.lower(), score_cutoff=_MISREAD)
    if not found:
        return None
    start = text.rfind(" ", 0, found.dest_start + 1) + 1
    stop = (text + " ").find(" ", found.dest_end - 1)
    if stop - start > 1.25 * len(label) + 1:
        return None
    return start, stop + 2 * text.startswith(" :", stop)


def _digits(text: str) -> list[str]:
    return [character for character in text if character.isdigit()]


def leading_style(phrase: Phrase) -> Style:
    """Return the style that a text starts in: a record may start with a run-in heading."""
    word = phrase.words[0]
    if len(phrase.words) == 1 or (word.text[0].isalnum() and not word.raised):
        return word.style
    # A bullet says nothing of the text after it.
    after = phrase.words[1] if len(word.text) == 1 < len(phrase.words) else word
    return after.style if after.text[0].isalnum() and not after.raised else phrase.style


def merged(phrases: list[Phrase]) -> Phrase:
    """Return phrases of one line, given from left to right, as one."""
    if len(phrases) == 1:
        return phrases[0]
    return phrase_of([word for phrase in phrases for word in phrase.words])
