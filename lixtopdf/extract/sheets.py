"""A document's pages, with the look-ups that conditions need."""

from bisect import bisect_left, bisect_right
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING

from lixtopdf.concepts.ontology import Ontology
from lixtopdf.concepts.text import fold
from lixtopdf.extract.texts import broad_kind, core, is_label, occurrences, squeezed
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
# In font sizes: the most white between two lines of one turned text.
_LEADING = 0.45
WHITE = "#ffffff"
_RULE = "-=_*+|─━═"


@dataclass(frozen=True, slots=True)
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
        self.lines = _lines(page)
        self.baselines = [line.baseline for line in self.lines]
        self.scale = book.scale
        """Its font sizes against the sample's. A table's headings show them best."""
        self.lanes: list[float] = []
        """The left edges of the tables that have been found by their headings."""
        self.claimed: set[object] = set()
        """The words that records' rows, headings and values have taken."""
        self.rows: set[object] = set()
        """Those of the records' rows alone."""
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
    def corner(self) -> tuple[float, float]:
        """The top left of the page's text."""
        if not self.lines:
            return 0.0, 0.0
        return min([line.x0 for line in self.lines]), self.lines[0].y0

    @cached_property
    def furniture(self) -> set[object]:
        """The words of the running heads and feet."""
        return {
            word
            for phrase in furniture(self.book.document, self.number)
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
        key, text = squeezed(core(label)), self._text
        at = text.find(key) if key else -1
        while at >= 0:
            phrase = self.phrases[text.count("\0", 0, at)]
            yield from (Hit(phrase, *span) for span in occurrences(label, phrase.text))
            end = text.find("\0", at)
            at = text.find(key, end) if end >= 0 else -1

    def _misread(self, label: str) -> Iterator[Hit]:
        """Yield what OCR made of a label, or a whole phrase that spells it a little differently."""
        if self.page.scanned:
            for phrase in self.phrases:
                if span := misread(label, phrase.text):
                    yield Hit(phrase, *span)
        elif len(key := squeezed(core(label))) >= _LONG_LABEL and f"\0{key[:4]}" in self._text:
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
            return next((p for p in self.row(phrase)[::-1] if p.x1 < end), None)
        if side == "right":
            start = phrase.x1 - min(size, phrase.x1 - phrase.x0) / 2
            return next((p for p in self.row(phrase) if p.x0 > start), None)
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
        middle, figure = (phrase.x0 + phrase.x1) / 2, broad_kind(phrase.text) != "text"
        column = round(middle / phrase.style.size)
        if column not in self._columns:
            reach = phrase.style.size
            self._columns[column] = [
                p for p in self._worded if p.x0 - reach < column * reach < p.x1 + reach
            ]
        above = (p for p in self._columns[column] if p.baseline < phrase.y0)
        return next((p for p in above if figure or p.style != phrase.style), None)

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
        typed = [line for line in self.page.lines if _is_typed_rule(line)]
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
        return [
            ruling.y0
            for ruling in self._horizontals[bisect_right(ys, top) : bisect_left(ys, bottom)]
            if ruling.x0 <= over.x0 + 1 and ruling.x1 >= over.x1 - 1
            if ruling.x1 - ruling.x0 > over.x1 - over.x0 + 2
        ]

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
    return (start, stop) if stop - start <= 1.25 * len(label) + 1 else None


def _digits(text: str) -> list[str]:
    return [character for character in text if character.isdigit()]


def _lines(page: Page) -> list[Line]:
    lines = [line for line in page.lines if not _is_typed_rule(line)]
    if any(p.text[0] == ":" or p.words[0].leader for p in page.phrases):
        lines = [_line(phrases) for line in lines if (phrases := _tidied(line.phrases))]
    if page.turned:
        lines = sorted(lines + _standing(page.turned), key=attrgetter("baseline"))
    return lines


def _tidied(phrases: list[Phrase]) -> list[Phrase]:
    """Drop leaders, and give a colon that stands apart to the label before it."""
    kept: list[Phrase] = []
    for phrase in (phrase for phrase in phrases if not phrase.leader):
        if phrase.words[0].text == ":" and kept and broad_kind(kept[-1].text) == "text":
            kept[-1] = replace(kept[-1], text=kept[-1].text + ":")
            kept += [phrase_of(phrase.words[1:])] if phrase.words[1:] else []
        elif phrase.text != ":":
            kept.append(phrase)
    return kept


def _standing(turned: list[Phrase]) -> list[Line]:
    """Return turned text as lines: its own lines are joined, and it stands on its lowest point."""
    bands: list[list[Phrase]] = []
    for phrase in sorted((p for p in turned if not p.leader), key=attrgetter("y0")):
        if bands and phrase.y0 < max(other.y1 for other in bands[-1]):
            bands[-1].append(phrase)
        else:
            bands.append([phrase])
    lines = []
    for band in bands:
        bottom = max(phrase.y1 for phrase in band)
        texts: list[list[Phrase]] = []
        for phrase in sorted(band, key=attrgetter("x0")):
            if texts and phrase.x0 - texts[-1][-1].x1 < _LEADING * phrase.style.size:
                texts[-1].append(phrase)
            else:
                texts.append([phrase])
        phrases = []
        for parts in (parts[::-1] if parts[0].turn == 90 else parts for parts in texts):
            text, words = " ".join(p.text for p in parts), [w for p in parts for w in p.words]
            phrases.append(Phrase(*around(parts), text, words, parts[0].style, bottom))
        lines.append(_line(phrases))
    return lines


def _is_typed_rule(line: Line) -> bool:
    if line.words[0].text[0] not in _RULE:
        return False
    texts = [word.text for word in line.words]
    return max(map(len, texts)) > 3 and not "".join(texts).strip(_RULE)


def _line(phrases: list[Phrase]) -> Line:
    words = [word for phrase in phrases for word in phrase.words]
    return Line(*around(phrases), phrases[0].baseline, phrases, words)


def leading_style(phrase: Phrase) -> Style:
    """Return the style that a text starts in: a record may start with a run-in heading."""
    word = phrase.words[0]
    if word.style is phrase.style or (word.text[0].isalnum() and not word.raised):
        return word.style
    return phrase.style


def merged(phrases: list[Phrase]) -> Phrase:
    """Return phrases of one line, given from left to right, as one."""
    if len(phrases) == 1:
        return phrases[0]
    return phrase_of([word for phrase in phrases for word in phrase.words])
