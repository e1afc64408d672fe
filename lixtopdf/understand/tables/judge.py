"""Whether a draft is a table, or a chart, a list, a formula, a form or prose that lines up."""

import re
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise

from lixtopdf.layout.page import Page
from lixtopdf.spatial.box import Box
from lixtopdf.understand.tables.charts import (
    beside_axis,
    has_bars,
    is_drawn_over,
    is_legend,
    is_pictured,
    on_axis,
)
from lixtopdf.understand.tables.draft import Draft, Slot
from lixtopdf.understand.tables.headings import FULL_RULE, holds_data, is_period
from lixtopdf.understand.tables.lanes import is_prose
from lixtopdf.understand.tables.pieces import Piece
from lixtopdf.understand.tables.regions import SIZE_RATIO
from lixtopdf.understand.vocabulary import BULLET, ENUMERATOR, EXTENSION_FONT, are_labels

FRAMED_DENSITY = 0.2  # of the slots hold text: a ruled table may be a sparse matrix of ticks
OPEN_DENSITY = 0.45  # of the slots: without rules, only text shows the grid
SOLID_DENSITY = 0.85  # of the slots: the labels of a figure never fill a grid so well
ALIGNED_SHARE = 0.7  # of the cells: those that must line up with their column
ALIGNED = 0.6  # font sizes: a digit more or a mark does not break the alignment
SPANNING_SHARE = 0.2  # of the body's cells: more across gutters, and the gutters are chance
OPEN_ROWS = 3  # that must agree where neither rules nor a caption speak for a table
PLAIN_ROWS = 8  # that must agree where there is long text, and neither a heading nor a number
CONTENTS_ROWS = 5  # fewer numbers may rise by chance
TITLE_WORDS = 7  # on one line of a column heading
OUT_OF_STEP = 0.15  # font sizes: the baselines of the cells in a row differ by less
DOUBTFUL_SHARE = 0.15  # of the words
NEARLY_ALL = 0.85
MATHS_SHARE = 0.4  # of the lines

_MATHS = re.compile(r"[=∑∏∫√∂∈≡≈⎛-⎭\U0001d400-\U0001d7ff]")
_CODE = re.compile(r"[{};]$|^(?://|/\*)|\w\(.*\)|:=|==|</?\w+")
_PAGE = re.compile(r"(?:[A-Z]?\d{0,2}[-–])?\d{1,4}|[ivxlc]+")
_INITIAL = re.compile(r"[A-Z]")
_MARKER = re.compile(rf".{{1,2}}|[A-Z]?[\d.]{{1,8}}|\W+|{ENUMERATOR.pattern}")
_KEY = re.compile(r"^:|[^\W\d][:：](?: |$)")

Column = list[Slot]


def is_table(draft: Draft, page: Page, box: Box, caption: str | None, framed: bool) -> bool:
    """Weigh a draft. `caption` is the kind of the caption next to it, if there is one."""
    case = _Case(draft, box)
    if case.full_rows < 2 or len(case.columns) < 2:
        return False
    if caption == "table":
        return case.density >= FRAMED_DENSITY and (framed or case.is_plausible())
    if not case.is_evident() and case.is_figure(page, caption == "figure"):
        return False
    if framed:
        return case.density >= FRAMED_DENSITY and not case.is_layout()
    return case.is_aligned() and not case.is_other_matter() and case.is_convincing()


class _Case:
    """The evidence for and against one draft."""

    def __init__(self, draft: Draft, box: Box) -> None:
        self.draft, self.box = draft, box
        rows: dict[int, int] = {}
        columns: dict[int, Column] = {}
        area = self.spanning = 0
        for slot in draft.slots:
            rows[slot.top] = rows.get(slot.top, 0) + 1
            area += (slot.bottom - slot.top + 1) * (slot.last - slot.first + 1)
            if slot.top < draft.heading_rows:
                continue
            if slot.first == slot.last:
                columns.setdefault(slot.first, []).append(slot)
            else:
                self.spanning += 1
        self.full_rows = sum(count > 1 for count in rows.values())
        self.columns = [columns[index] for index in sorted(columns)]
        """The cells of the body that span nothing."""
        self.density = area / (len(rows) * len({slot.first for slot in draft.slots}))

    @cached_property
    def numeric(self) -> int:
        """How many columns after the first hold numbers."""
        return sum(_mostly(column, _is_amount) for column in self.columns[1:])

    @cached_property
    def wordy(self) -> int:
        return sum(_mostly(column, _is_text) for column in self.columns)

    @cached_property
    def ruled(self) -> bool:
        """Whether a rule runs under a heading of several cells."""
        heading, box = self.draft.heading, self.box
        if not heading or max(len(strip.pieces) for strip in heading) < 2:
            return False
        low, high = heading[-1].middle, self.draft.body[0].middle
        return self.draft.mesh.across.cover(low, high, box.x0, box.x1) > FULL_RULE

    @cached_property
    def marked(self) -> bool:
        """Whether a heading of several short cells is set in bold, and the body is not."""
        heading = [piece for strip in self.draft.heading for piece in strip.pieces]
        body = [piece for strip in self.draft.body for piece in strip.pieces]
        return (
            any(len(strip.pieces) > 1 for strip in self.draft.heading)
            and all(piece.style.bold and len(piece.words) <= TITLE_WORDS for piece in heading)
            and 2 * sum(piece.style.bold for piece in body) <= len(body)
        )

    def is_aligned(self) -> bool:
        aligned = sum(_aligned(column, column is self.columns[0]) for column in self.columns)
        return aligned >= ALIGNED_SHARE * sum(map(len, self.columns))

    def is_plausible(self) -> bool:
        """Say whether text next to a table's caption can be that table, and is not its notes."""
        if self.ruled or self.marked:
            return self.is_aligned()
        return self.is_aligned() and not (
            self.is_layout() or self._is_list() or self._is_contents()
        )

    def is_evident(self) -> bool:
        """Say whether headings, rules and rows agree so well that no drawing nearby matters."""
        if not self.ruled or self.full_rows < OPEN_ROWS or not self.is_aligned():
            return False
        worded = not any(map(holds_data, self.draft.heading)) and not any(
            piece.words[0].text.isdigit() and not is_period(piece)
            for strip in self.draft.heading
            for piece in strip.pieces
        )
        filled = self.density >= (OPEN_DENSITY + SOLID_DENSITY) / 2
        return self._heads_every_column() and (
            self.marked or (worded and filled and self.numeric > 0)
        )

    def is_figure(self, page: Page, captioned: bool) -> bool:
        solid = self.density >= SOLID_DENSITY and self.full_rows >= OPEN_ROWS
        if has_bars(page, self.box) and not (solid and self.marked):
            return True
        if (
            captioned
            and not (solid and self.numeric > 1)
            and not (self.ruled and self.is_aligned())
        ):
            return True
        if not solid and (is_pictured(page, self.box) or self._is_illegible()):
            return True
        plain = not self.numeric and not self.marked
        if plain and is_legend(page, [slot.pieces[0] for slot in self.draft.slots]):
            return True
        if not (solid and (self.ruled or self.marked)) and beside_axis(page, self.box):
            return True
        size = self.draft.body[0].size
        sure = solid or (self.ruled and self.density >= SOLID_DENSITY)
        if not sure and is_drawn_over(page, self.box, size):
            return True
        if (
            solid
            and self.full_rows >= NEARLY_ALL * self.draft.row_count
            and (len(self.columns) > 2 or self.ruled or self.marked or not self.numeric)
        ):
            return False
        outer = (self.columns[0], self.columns[-1])
        return any(on_axis(page, column[len(column) // 2].pieces[0]) for column in outer)

    def is_layout(self) -> bool:
        """Say whether the columns are those of running text."""
        draft = self.draft
        inner = draft.mesh.across.between(draft.body[0].middle, draft.body[-1].middle)
        pieces = [piece for strip in draft.body for piece in strip.pieces]
        titled = self.marked or (
            self.ruled and not any(is_prose(p) for s in draft.heading for p in s.pieces)
        )
        running = sum(is_prose(p) or (len(p.words) > 1 and p.text[0].islower()) for p in pieces)
        if titled or self.numeric or 2 * running <= len(pieces):
            return False
        return len(inner) < 2 or {p.first for p in pieces} == {
            p.first for p in pieces if is_prose(p)
        }

    def is_other_matter(self) -> bool:
        """Say whether the text is a list, a form, contents, mathematics, code or a letterhead."""
        if self._is_contents() or self._is_form() or self.is_layout():
            return True
        if self.ruled and (self.marked or not self._is_uneven()):
            return self._is_notation() and not self.numeric
        cells = sum(map(len, self.columns))
        return (
            self.spanning > SPANNING_SHARE * (cells + self.spanning)
            or (self._is_uneven() and self.numeric < OPEN_ROWS)
            or (self._is_list() and not self.marked)
            or self._is_notation()
            or self._is_matrix()
            or self._is_crossed()
            or (not self.marked and not self.numeric and self._is_letterhead())
        )

    def is_convincing(self) -> bool:
        """Say whether there is as much evidence as the kind of content calls for."""
        count, headed = len(self.columns), self.ruled or self.marked
        if self.full_rows < OPEN_ROWS:
            lone_heading = bool(self.draft.heading) and len(self.draft.heading[-1].pieces) == 1
            named = self.marked or (self.ruled and self._heads_every_column())
            return (named and self.numeric > 0 and count > 2) or (
                lone_heading and self.numeric == count - 1 == 1 and self._is_row_ruled()
            )
        if self.density < OPEN_DENSITY and not (self.ruled and self.numeric):
            return False
        if self.numeric:
            return self.numeric > 1 or headed or self.wordy < 2
        if count == 2 or self.wordy + 1 >= count:
            return self.ruled or (self.marked and self.wordy < count) or self._is_row_ruled()
        varied = sum(len({slot.pieces[0].text for slot in column}) > 1 for column in self.columns)
        enough = PLAIN_ROWS if self.wordy else OPEN_ROWS + 1
        return headed or (varied > 2 and self.full_rows >= enough and self.density >= SOLID_DENSITY)

    def _heads_every_column(self) -> bool:
        titles = [slot for slot in self.draft.slots if slot.top < self.draft.heading_rows]
        return {column[0].first for column in self.columns[1:]} <= {slot.first for slot in titles}

    def _is_illegible(self) -> bool:
        """Say whether the text is what OCR makes of ticks, markers and curves."""
        words = [word for slot in self.draft.slots for word in slot.pieces[0].words]
        return sum(word.doubtful for word in words) > DOUBTFUL_SHARE * len(words)

    def _is_row_ruled(self) -> bool:
        body, box = self.draft.body, self.box
        cuts = sum(
            self.draft.mesh.across.cover(above.middle, below.middle, box.x0, box.x1) > NEARLY_ALL
            for above, below in pairwise(body)
        )
        return cuts > 0 and cuts >= self.draft.row_count - self.draft.heading_rows - 1

    def _is_crossed(self) -> bool:
        """Say whether lines of running text pass through, as they do between displayed formulas."""
        strips = self.draft.heading + self.draft.body
        wide = FULL_RULE * self.box.width
        running = sum(
            any(p.x1 - p.x0 > wide and p.x0 < self.draft.columns.ends[0] for p in strip.pieces)
            for strip in strips
            if len(strip.pieces) == 1 and is_prose(strip.pieces[0])
        )
        return (
            len(self.columns) > 2 and running >= SPANNING_SHARE * len(strips) and self.numeric < 3
        )

    def _is_uneven(self) -> bool:
        sizes = sorted(slot.pieces[0].size for slot in self.draft.slots)
        return sizes[-1 - len(sizes) // 4] > SIZE_RATIO * sizes[len(sizes) // 4]

    def _is_form(self) -> bool:
        """Say whether keys that end in a colon take the place of headings."""
        slots = self.draft.slots
        keys = sum(_KEY.search(slot.pieces[0].text) is not None for slot in slots)
        titles = [slot.pieces[0].text for slot in slots if slot.top < self.draft.heading_rows]
        headed = self.ruled or (self.marked and 2 * keys < len(slots))
        return 3 * keys >= len(slots) and not (headed and all(":" not in t for t in titles))

    def _is_letterhead(self) -> bool:
        """Say whether an address stands beside a few labels, each with its value."""
        if self.draft.row_count > PLAIN_ROWS or len(self.columns) != 3:
            return False
        first, second, _ = ([slot.pieces[0] for slot in column] for column in self.columns)
        # The address is set in lines of its own, which drift against those of the labels.
        offsets = [min((line.y1 - label.y1 for label in second), key=abs) for line in first]
        if max(offsets) - min(offsets) > OUT_OF_STEP * first[0].size:
            return True
        return are_labels([piece.text for piece in second])

    def _is_list(self) -> bool:
        """Say whether the columns are markers and their items, or items that start with bullets."""
        kinds = "".join(
            "m" if _mostly(column, _is_marker) else "n" if _mostly(column, _is_amount) else "t"
            for column in self.columns
        )
        if kinds in ("mt", "mtmt") or (kinds == "mmt" and self.wordy):
            return True
        return _mostly([slot for column in self.columns for slot in column], _is_item)

    def _is_contents(self) -> bool:
        """Say whether titles lead to page numbers, along dots or in rising order."""
        strips = self.draft.heading + self.draft.body
        lines = [strip.pieces for strip in strips if len(strip.pieces) > 1]
        if any(line[0].led for line in lines):  # an index has initials between its entries
            lines = [
                line for line in lines if not any(_INITIAL.fullmatch(p.text) for p in line)
            ] or lines
        entries = [
            line[-2:] for line in lines if _PAGE.fullmatch(line[-1].text) and not line[-2].value
        ]
        if len(entries) < NEARLY_ALL * len(lines) or self.ruled:
            return False
        if 2 * sum(title.led for title, _ in entries) > len(entries):
            return len(entries) == len(lines) or (len(entries) >= CONTENTS_ROWS and _rise(entries))
        short = all(len(line) <= 3 for line in lines)
        return short and len(entries) >= CONTENTS_ROWS and _rise(entries)

    def _is_notation(self) -> bool:
        """Say whether the text is mathematics or a program."""
        strips = self.draft.heading + self.draft.body
        maths = sum(
            any(_MATHS.search(p.text) or EXTENSION_FONT.search(p.style.font) for p in strip.pieces)
            for strip in strips
        )
        if maths > MATHS_SHARE * len(strips):
            return True
        if not strips[0].pieces[0].style.mono:
            return False
        return 2 * sum(any(_CODE.search(p.text) for p in s.pieces) for s in strips) > len(strips)

    def _is_matrix(self) -> bool:
        """Say whether there are only symbols and small numbers, and no word to say what of."""
        return all(len(slot.pieces[0].text) <= 3 for slot in self.draft.slots) and not any(
            len(slot.pieces[0].text) > 1 and slot.pieces[0].text.isalpha()
            for slot in self.draft.slots
        )


def _mostly(column: Column, test: Callable[[Slot], bool]) -> bool:
    return 2 * sum(map(test, column)) > len(column)


def _rise(entries: list[list[Piece]]) -> bool:
    numbers = [[int(n) for n in re.findall(r"\d+", page.text)] for _, page in entries]
    rising = sum(a <= b for a, b in pairwise(numbers))
    return rising >= NEARLY_ALL * (len(numbers) - 1) and numbers[0] != numbers[-1]


def _is_amount(slot: Slot) -> bool:
    piece = slot.pieces[0]
    return piece.value or (len(piece.words) < 3 and piece.text.lstrip("$€£<>")[:1].isdigit())


def _is_text(slot: Slot) -> bool:
    return is_prose(slot.pieces[0])


def _is_marker(slot: Slot) -> bool:
    return _MARKER.fullmatch(slot.pieces[0].text) is not None


def _is_item(slot: Slot) -> bool:
    return len(slot.pieces[0].words) > 1 and BULLET.match(slot.pieces[0].text) is not None


def _aligned(column: Column, is_stub: bool) -> int:
    """Count the cells that share the column's right edge, left edge or centre."""
    pieces = [slot.pieces[0] for slot in column]
    # The first column is indented by level, and numbers hang on their decimal points.
    reach = ALIGNED * pieces[0].size * (4 if is_stub else 2 if pieces[0].value else 1)
    best = 0
    for share in (1.0, 0.0, 0.5):
        places = [piece.x0 + share * (piece.x1 - piece.x0) for piece in pieces]
        middle = sorted(places)[len(places) // 2]
        best = max(best, sum(abs(place - middle) <= reach for place in places))
        if best == len(pieces):
            break
    return best
