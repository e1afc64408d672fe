"""The columns of a pattern's row, from the examples and then from their look-alikes."""

from dataclasses import dataclass, field, replace
from itertools import pairwise
from statistics import median

from lixtopdf.extract.evidence import leading_style
from lixtopdf.extract.frames import edge_of, is_sign
from lixtopdf.extract.rows import Match
from lixtopdf.extract.sheets import Sheet
from lixtopdf.extract.texts import broad_kind
from lixtopdf.extract.walls import cell_at, walls_at
from lixtopdf.induce.anchors import Anchor
from lixtopdf.induce.cells import FLUSH, cells_of
from lixtopdf.induce.sample import HAIR, Instance, Sample, overlap, stacked
from lixtopdf.layout.text import Phrase, Word, phrase_of
from lixtopdf.spatial.box import Boxed, around
from lixtopdf.wrapper.conditions import NEIGHBOURS
from lixtopdf.wrapper.model import Alignment, Column, Row

ALIGNMENTS: tuple[Alignment, ...] = ("left", "right", "centre")

# In font sizes: rows that are further apart may belong to two tables.
_RUN = 4.0
# Factors on the votes for an alignment: the expected one wins a near tie.
_EXPECTED, _USUAL_FOR_KIND = 1.1, 1.2
# In votes: with so little evidence, figures are flush right and text is flush left.
_HEAD_START = 1.5
# The share of a column's cells that must have one edge, for it not to wander.
_STEADY = 0.55
# In font sizes: the middle of a wider column says little about where its short cells are.
_WIDE = 7
# In font sizes: no space inside a cell is wider.
_GUTTER = 2.0


@dataclass(slots=True, eq=False)
class Strip:
    """A column while it is being learnt, in points on the page of the first example."""

    x0: float
    x1: float
    align: Alignment
    fields: list[str] = field(default_factory=list)
    name: str = ""
    touching: bool = False
    sign: bool = False
    figure: bool = False
    heading: list[Word] = field(default_factory=list)
    y0: float = 0.0
    y1: float = 0.0

    def shares(self, other: Boxed) -> float:
        """Return how far it overlaps something, or minus the gap between them."""
        return min(self.x1, other.x1) - max(self.x0, other.x0)


@dataclass(slots=True)
class Template:
    """The strips of a row, from left to right."""

    strips: list[Strip]
    em: float
    sheet: Sheet
    key: Phrase
    """The first example's."""

    def strip_of(self, field: str) -> Strip | None:
        return next((strip for strip in self.strips if field in strip.fields), None)

    def walled_with(self, text: Boxed) -> Strip | None:
        """Return the strip that has the space between two rulings to itself, with a text."""
        walls = walls_at(self.sheet, self.key.baseline, self.em)
        cell = cell_at(walls, text.x0)
        inside = [s for s in self.strips if cell_at(walls, (s.x0 + s.x1) / 2) == cell]
        closed = 0 < cell == cell_at(walls, text.x1) < len(walls)
        return inside[0] if closed and len(inside) == 1 else None

    def add(self, strip: Strip) -> None:
        taken = {other.name for other in self.strips} | NEIGHBOURS.keys()
        names = (
            *("-".join(name.split()) for name in strip.fields[:1]),
            *(f"other-{n}" for n in range(1, len(taken) + 2)),
        )
        strip.name = next(name for name in names if name not in taken)
        self.strips = sorted([*self.strips, strip], key=lambda other: other.x0 + other.x1)

    def span(self, box: Boxed) -> tuple[float, float]:
        origin = self.strips[0].x0
        return round((box.x0 - origin) / self.em, 2), round((box.x1 - origin) / self.em, 2)

    def row(self) -> Row:
        columns = (
            Column(
                name=s.name,
                at=self.span(s),
                align=s.align,
                touching=s.touching,
                sign=s.sign,
                figure=s.figure,
            )
            for s in self.strips
        )
        return Row(size=round(self.em / self.sheet.book.scale, 2), columns=tuple(columns))

    def refit(self, matches: list[Match], key: str) -> None:
        """Give each strip the alignment and the extent that its cells have in these matches."""
        home = next((m for m in matches if _is_at(m, self.sheet, self.key)), None)
        if home is None:
            return
        for strip in self.strips:
            cells = [
                _moved(_before_gutter(cell, strip), match, home, strip.name)
                for match in matches
                if (cell := match.spot.cells.get(strip.name)) and not match.by_order
                # A word among figures says nothing about how wide their column is.
                if not (strip.figure and broad_kind(cell.text) == "text")
            ]
            # A column that the examples left empty may share this one's slot.
            cells = [cell for cell in cells if strip.shares(cell) > 0] or cells
            if not cells:
                continue
            if strip.name != key or home.frame.headings:
                strip.align = _alignment(cells, self.em, strip)
            _fit(strip, cells, self.em)
        self._settle_overlaps()

    def _settle_overlaps(self) -> None:
        """Drop the bare strips that lie within marked ones, and clip text that overflows."""
        marked = [strip for strip in self.strips if strip.fields]
        self.strips = [
            strip
            for strip in self.strips
            if strip.fields
            or strip.heading
            or not any(_is_within(strip, other, self.em) for other in marked)
        ]
        for left, right in pairwise(self.strips):
            covers = right.align == "left" or (bool(right.fields) and left.x1 >= right.x1 - HAIR)
            if left.x1 > right.x0 and left.align == "left" and covers:
                left.x1 = max(right.x0, left.x0)


def _is_within(bare: Strip, marked: Strip, em: float) -> bool:
    """Whether a strip holds only pieces of a marked one's text, as a justified line gives them."""
    return marked.x0 < bare.x0 and (
        bare.x1 < marked.x1 or (marked.align == "left" and bare.x0 < marked.x1 - 2 * em)
    )


def _fit(strip: Strip, cells: list[Strip], em: float) -> None:
    """Give a strip the extent of the cells that are near its usual edge."""
    edge = median(edge_of(cell, strip.align) for cell in cells)
    flush = [c for c in cells if abs(edge_of(c, strip.align) - edge) <= em] or cells
    strip.x0 = edge if strip.align == "left" else min(cell.x0 for cell in flush)
    strip.x1 = edge if strip.align == "right" else max(cell.x1 for cell in flush)


def run_around(matches: list[Match], baseline: float) -> list[Match]:
    """Return those of a page's matches that follow one another closely around a line."""
    runs: list[list[Match]] = []
    for match in sorted(matches, key=lambda match: match.top):
        if runs and match.top - runs[-1][-1].top < _RUN * match.frame.em:
            runs[-1].append(match)
        else:
            runs.append([match])
    return min(runs, key=lambda run: min(abs(m.top - baseline) for m in run), default=[])


def _is_at(match: Match, sheet: Sheet, key: Phrase) -> bool:
    return match.spot.sheet is sheet and any(overlap(c, key) for c in match.spot.cells.values())


def _before_gutter(cell: Phrase, strip: Strip) -> Phrase:
    """Return a text without that of a further column, which the examples left empty."""
    if strip.align != "left" or len(strip.fields) != 1 or broad_kind(cell.text) != "text":
        return cell
    for index, (before, word) in enumerate(pairwise(cell.words), 1):
        if word.x0 - before.x1 > _GUTTER * word.style.size and word.x0 > strip.x1:
            return phrase_of(cell.words[:index])
    return cell


def _moved(cell: Phrase, match: Match, home: Match, name: str) -> Strip:
    """Return where a cell would stand in the first example's row."""
    there, here = match.frame.by_name[name], home.frame.by_name[name]
    ratio = home.frame.em / match.frame.em
    x0, x1 = (here.edge + (x - there.edge) * ratio for x in (cell.x0, cell.x1))
    return Strip(x0, x1, "left")


def _alignment(cells: list[Strip], em: float, strip: Strip) -> Alignment:
    """Return the edge that a column's cells share. Where they share all, its heading decides."""
    default = strip.align
    if strip.heading:
        offsets = {
            a: abs(edge_of(around(strip.heading), a) - edge_of(strip, a)) for a in ALIGNMENTS
        }
        shared = [align for align in ALIGNMENTS if offsets[align] <= FLUSH * em]
        default = shared[0] if len(shared) == 1 else default

    def flush(align: Alignment) -> float:
        edges = [edge_of(cell, align) for cell in cells]
        usual = median(edges)
        votes = sum(abs(edge - usual) <= FLUSH * em for edge in edges)
        return votes * (_EXPECTED if align == default else 1)

    best = max(ALIGNMENTS, key=flush)
    # A column whose text wanders is best held by its middle.
    steady = flush(best) > _STEADY * len(cells)
    return best if steady or strip.x1 - strip.x0 > _WIDE * em else "centre"


def template_of(sample: Sample, instances: list[Instance], anchor: Anchor) -> Template:
    """Return the row of the examples: the marked fields, and what stands between them."""
    first = instances[0].values[anchor.key]
    template = Template([], first.first.style.size, first.sheet, first.first)
    for instance in instances:
        _add_example(template, sample, instance, anchor)
    for strip in template.strips:
        marks = [i.values[name] for i in instances for name in strip.fields if name in i.values]
        strip.touching = any(m.first.words[0].glued for m in marks[:: len(strip.fields) or 1])
        strip.figure = len(strip.fields) == 1 and all(
            m.text[:1].isdigit() and " " not in m.text for m in marks
        )
        strip.sign = any(is_sign(word.text) for mark in marks for word in mark.first.words)
    return template


def _add_example(template: Template, sample: Sample, instance: Instance, anchor: Anchor) -> None:
    """Lay an example's row over the template, key on key, and add the cells that are new."""
    key = instance.values[anchor.key]
    cells = cells_of(key, {n: v for n, v in instance.values.items() if n in anchor.fields})
    ratio, shift = template.sheet.book.scale / instance.book.scale, 0.0
    if known := template.strip_of(anchor.key):
        own = next(cell.phrase for cell in cells if anchor.key in cell.fields)
        # In one lane of one page the columns are the same, however the key is aligned.
        if known.shares(own) <= 0 or key.sheet is not template.sheet:
            shift = edge_of(known, known.align) - edge_of(own, known.align) * ratio
    for cell in cells:
        phrase, fields = cell.phrase, cell.fields
        place = Strip(phrase.x0 * ratio + shift, phrase.x1 * ratio + shift, "left", fields)
        # A wrapped value shows how wide its column is.
        ends = (instance.values[n].box.x1 for n in fields if instance.values[n].pieces[1:])
        place.x1 = max([place.x1, *(x * ratio + shift for x in ends)])
        home = next((s for s in template.strips if set(fields) & set(s.fields)), None)
        home = home or next((s for s in template.strips if s.shares(place) > 0), None)
        new = [name for name in fields if not template.strip_of(name)]
        if home is None:
            # A key's label keeps its place, however long the value after it is.
            led = (
                anchor.key in fields
                and phrase.x0 < key.first.x0 - HAIR
                and phrase.text[0].isalpha()
            )
            place.align = "left" if led else _flush_side(sample, key.sheet, phrase)
            template.add(place)
        elif home.fields:
            home.fields += new
        elif new:
            # Added anew, the strip is named after its field.
            template.strips.remove(home)
            template.add(replace(home, fields=new))


def _flush_side(sample: Sample, sheet: Sheet, cell: Phrase) -> Alignment:
    """Return the edge that most texts like a cell, above and below it, share with it."""
    near, kind = FLUSH * cell.style.size, broad_kind(cell.text)
    votes = dict.fromkeys(ALIGNMENTS, 0.0)
    for phrase in _column_mates(sample, sheet, cell):
        words = [word for word in phrase.words if stacked(word, cell)]
        whole = len(cell.words) > 1 or len(words) != 1
        # One word of a longer text ends where it does by chance.
        left_only = not whole and kind == "text" and len(phrase.words) > 1
        for align in ALIGNMENTS[:1] if left_only else ALIGNMENTS:
            offset = edge_of(phrase if whole else words[0], align) - edge_of(cell, align)
            votes[align] += abs(offset) <= near
    usual: Alignment = "right" if kind in ("number", "clock") else "left"
    votes[usual] = _USUAL_FOR_KIND * votes[usual] + _HEAD_START
    return max(ALIGNMENTS, key=votes.__getitem__)


def _column_mates(sample: Sample, sheet: Sheet, cell: Phrase) -> list[Phrase]:
    """Return the texts in a cell's style and column, one of each extent."""
    # A short row is rare on its page, so the other pages are asked too.
    # So they are if its page has hardly two widths of text in the column.
    widths = {
        round(p.x1 - p.x0) for p in sheet.phrases if p.style is cell.style and stacked(p, cell)
    }
    sheets = [sheet] if min(len(sheet.row(cell)), len(widths)) > 2 else sample.sheets()
    by_extent = {
        (round(p.x0), round(p.x1)): p
        for other in sheets
        for p in other.phrases
        if p.style is cell.style or p.words[0].style is cell.words[0].style
    }
    style = leading_style(cell)
    return [p for p in by_extent.values() if leading_style(p) is style and stacked(p, cell)]
