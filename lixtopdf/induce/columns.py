"""The columns of a pattern's row, from the examples and then from their look-alikes."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from statistics import median

from lixtopdf.extract.evidence import leading_style
from lixtopdf.extract.frames import edge_of, is_seam, is_sign
from lixtopdf.extract.rows import Match
from lixtopdf.extract.sheets import SAME_ROW, Sheet
from lixtopdf.extract.texts import broad_kind, is_label
from lixtopdf.induce.anchors import Anchor
from lixtopdf.induce.sample import Instance, Marked, Sample, overlap
from lixtopdf.layout.text import Line, Phrase, Word, phrase_of
from lixtopdf.spatial.box import Boxed, around
from lixtopdf.spatial.tbrr import THICKNESS
from lixtopdf.wrapper.conditions import NEIGHBOURS
from lixtopdf.wrapper.model import Alignment, Column, Row

ALIGNMENTS: tuple[Alignment, ...] = ("left", "right", "centre")

# The share of the look-alike lines that must keep a gutter open.
_OPEN = 0.85
# In font sizes: rows that are further apart may belong to two tables.
_RUN = 4.0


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
                _moved(cell, match, home, strip.name)
                for match in matches
                if (cell := match.spot.cells.get(strip.name)) and not match.by_order
            ]
            if not cells:
                continue
            if strip.name != key or home.frame.headings:
                strip.align = _alignment(cells, self.em, strip)
            edge = median(edge_of(cell, strip.align) for cell in cells)
            flush = [c for c in cells if abs(edge_of(c, strip.align) - edge) <= self.em] or cells
            strip.x0, strip.x1 = min(c.x0 for c in flush), max(c.x1 for c in flush)
            if strip.align == "left":
                strip.x0 = edge
            elif strip.align == "right":
                strip.x1 = edge
        marked = [strip for strip in self.strips if strip.fields]
        self.strips = [
            strip
            for strip in self.strips
            if strip.fields
            or strip.heading
            or not any(m.x0 < strip.x0 and strip.x1 < m.x1 for m in marked)
        ]
        # Text that overflows its column does not widen it.
        for left, right in pairwise(self.strips):
            if left.x1 > right.x0 and left.align == "left" and right.align == "left":
                left.x1 = max(right.x0, left.x0)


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
        shared = [align for align in ALIGNMENTS if offsets[align] <= THICKNESS * em / 2]
        default = shared[0] if len(shared) == 1 else default

    def flush(align: Alignment) -> float:
        edges = [edge_of(cell, align) for cell in cells]
        usual = median(edges)
        return sum(abs(edge - usual) <= THICKNESS * em / 2 for edge in edges) * (
            1.1 if align == default else 1
        )

    best = max(ALIGNMENTS, key=flush)
    # A column whose text wanders is best held by its middle.
    return best if flush(best) > 0.55 * len(cells) or strip.x1 - strip.x0 > 7 * em else "centre"


def template_of(sample: Sample, instances: list[Instance], anchor: Anchor) -> Template:
    """Return the row of the examples: the marked fields, and what stands between them."""
    first = instances[0].values[anchor.key]
    template = Template([], first.first.style.size, first.sheet, first.first)
    shift = 0.0
    for instance in instances:
        key = instance.values[anchor.key]
        values = {n: v for n, v in instance.values.items() if n in anchor.fields}
        cells = _cells(key, values)
        ratio = first.sheet.book.scale / instance.book.scale
        if known := template.strip_of(anchor.key):
            own = next(cell for cell, fields in cells if anchor.key in fields)
            shift = edge_of(known, known.align) - edge_of(own, known.align) * ratio
            # In one lane of one page the columns are the same, however the key is aligned.
            shift = 0.0 if known.shares(own) > 0 and key.sheet is first.sheet else shift
        for cell, fields in cells:
            place = Strip(cell.x0 * ratio + shift, cell.x1 * ratio + shift, "left", fields)
            home = next((s for s in template.strips if set(fields) & set(s.fields)), None)
            home = home or next((s for s in template.strips if s.shares(place) > 0), None)
            if home is None:
                place.align = _flush_side(sample, key.sheet, cell)
                template.add(place)
            elif new := [name for name in fields if not template.strip_of(name)]:
                if not home.fields:
                    template.strips.remove(home)
                    template.add(replace(home, fields=new))
                else:
                    home.fields += new
    for strip in template.strips:
        marks = [i.values[name] for i in instances for name in strip.fields if name in i.values]
        strip.touching = any(m.first.words[0].glued for m in marks[:: len(strip.fields) or 1])
        strip.figure = len(strip.fields) == 1 and all(
            m.text[:1].isdigit() and " " not in m.text for m in marks
        )
        strip.sign = any(is_sign(word.text) for mark in marks for word in mark.first.words)
    return template


def _flush_side(sample: Sample, sheet: Sheet, cell: Phrase) -> Alignment:
    """Return the edge that most texts like a cell, above and below it, share with it."""
    near = THICKNESS * cell.style.size / 2
    votes = dict.fromkeys(ALIGNMENTS, 0.0)
    sheets: Iterable[Sheet] = [sheet] if len(sheet.row(cell)) > 2 else sample.sheets()
    for phrases in [
        {
            (round(p.x0), round(p.x1)): p
            for other in sheets
            for p in other.phrases
            if p.style is cell.style or p.words[0].style is cell.words[0].style
        }.values()
    ]:
        for phrase in phrases:
            if (
                leading_style(phrase) is leading_style(cell)
                and phrase.x0 < cell.x1
                and phrase.x1 > cell.x0
            ):
                words = [w for w in phrase.words if w.x0 < cell.x1 and w.x1 > cell.x0]
                whole = len(cell.words) > 1 or len(words) != 1
                for align in ALIGNMENTS:
                    offset = edge_of(phrase if whole else words[0], align) - edge_of(cell, align)
                    votes[align] += abs(offset) <= near and (
                        align == "left"
                        or whole
                        or broad_kind(cell.text) != "text"
                        or len(phrase.words) == 1
                    )
    usual: Alignment = "right" if broad_kind(cell.text) in ("number", "clock") else "left"
    votes[usual] = 1.2 * votes[usual] + 1.5
    return max(ALIGNMENTS, key=votes.__getitem__)


def _cells(key: Marked, values: dict[str, Marked]) -> list[tuple[Phrase, list[str]]]:
    """Cut an example's row into cells, each with the fields that are marked in it."""
    sheet, baseline = key.sheet, key.first.baseline
    nearest = {
        name: min(
            (p for s, p in value.pieces if s is sheet), key=lambda p: abs(p.baseline - baseline)
        )
        for name, value in values.items()
    }
    marked = sorted(nearest.values(), key=lambda piece: piece.x0)
    x0, x1 = marked[0].x0, max(piece.x1 for piece in marked)
    row = [p for p in sheet.row(key.first) if p.x1 > x0 and p.x0 < x1 and not is_sign(p.text)]
    row += [p for piece in marked for p in sheet.row(piece) if overlap(p, piece) and p not in row]
    # Of the lines of one cell, the one that is marked, or else the first, stands for it.
    row.sort(key=lambda p: not any(overlap(p, piece) for piece in marked))
    row = [
        p
        for i, p in enumerate(row)
        if not any(
            q.x0 < p.x1 and q.x1 > p.x0 and abs(q.baseline - p.baseline) > p.style.size / 3
            for q in row[:i]
        )
    ]
    kin = _kin(sheet, key.first, sheet.row(key.first))
    cells = [cell for phrase in row for cell in _split(sheet, phrase, marked, kin)]
    found: list[tuple[Phrase, list[str]]] = []
    for cell in sorted(cells, key=lambda cell: cell.x0):
        fields = [name for name, piece in nearest.items() if _covers(piece, cell)]
        if found and set(fields) & set(found[-1][1]):
            before, known = found.pop()
            found.append(
                (phrase_of(before.words + cell.words), list(dict.fromkeys(known + fields)))
            )
        elif (
            fields or x0 < cell.x0 < x1 or any(abs(cell.x0 - p.x0) < 1 or cell.x0 > x0 for p in row)
        ):
            found.append((cell, fields))
    return found


def _covers(piece: Phrase, cell: Phrase) -> bool:
    return any(overlap(word, other) for word in piece.words for other in cell.words)


def _kin(sheet: Sheet, key: Phrase, row: list[Phrase]) -> list[Line]:
    """Return the other lines, on this page and the next, whose words line up with a row's."""
    near = THICKNESS * key.style.size / 2
    book = sheet.book
    pages = [sheet, *(book.sheet(n) for by in (1, -1) if (n := book.step(sheet.number, by)))]
    found = []
    for page in pages:
        for line in page.lines:
            if page is sheet and abs(line.baseline - key.baseline) < SAME_ROW * key.style.size:
                continue
            level = sum(
                any(
                    word.style.size == phrase.style.size
                    and (abs(word.x0 - phrase.x0) <= near or abs(word.x1 - phrase.x1) <= near)
                    and _has_figures(word)
                    == _has_figures(phrase.words[0 if abs(word.x0 - phrase.x0) <= near else -1])
                    for word in line.words
                    if word.x1 > phrase.x0 and word.x0 < phrase.x1
                )
                for phrase in row
            )
            if level >= 0.7 * len(row):
                found.append(line)
        if len(found) > 20:
            break
    return found


def _has_figures(word: Word) -> bool:
    return any(map(str.isdigit, word.text))


def _split(sheet: Sheet, phrase: Phrase, marked: list[Phrase], kin: list[Line]) -> list[Phrase]:
    """Cut a phrase where a mark starts or ends, if a gutter runs down the page there."""
    if phrase.words[0].turn:
        return [phrase]
    words: list[Word] = []
    seams = sorted({x for piece in marked if overlap(piece, phrase) for x in (piece.x0, piece.x1)})
    for word in phrase.words:
        inside = [x for x in seams if word.x0 + 0.1 < x < word.x1 - 0.1]
        for x0, x1 in pairwise([word.x0, *inside, word.x1]):
            words += (
                sheet.page.select(Strip(x0, x1, "left", y0=word.y0, y1=word.y1))[:1]
                if inside
                else [word]
            )
    cuts = [
        index
        for index, (before, word) in enumerate(pairwise(words), 1)
        if any(before.x1 - 0.1 <= x <= word.x0 + 0.1 or abs(x - word.x0) < 0.1 for x in seams)
        if _is_gutter(before, word, phrase, kin)
    ]
    if not cuts:
        return [phrase]
    return [phrase_of(words[start:stop]) for start, stop in pairwise([0, *cuts, len(words)])]


def _is_gutter(before: Word, word: Word, phrase: Phrase, kin: list[Line]) -> bool:
    size = word.style.size
    near = THICKNESS * size / 2
    if (
        not (is_label(before.text) and is_label(word.text))
        or before.text[-1] in ":,;("
        or word.text[0] in "(,;)"
    ):
        return False
    filled = [line for line in kin if any(w.x0 < word.x1 and w.x1 > before.x0 for w in line.words)]
    if before not in phrase.words and word not in phrase.words:
        # Touching columns show only as a word that other lines start or end here.
        return (word.style.mono and len(filled) > 1) or any(
            abs(w.x0 - word.x0) <= near for line in filled for w in line.words
        )
    x = (before.x1 + word.x0) / 2
    clear = [
        line
        for line in filled
        if not any(w.x0 < x - near and w.x1 > x + near for w in line.words)
        if any(abs(w.x0 - word.x0) <= near or abs(w.x1 - before.x1) <= near for w in line.words)
    ]
    # A word that every line has there is a label or a unit.
    for constant in (before, word):
        same = sum(
            any(w.text == constant.text and abs(w.x0 - constant.x0) <= near for w in line.words)
            for line in filled
        )
        if (
            filled
            and same == len(filled)
            and not _has_figures(constant)
            and not is_seam(before, word)
        ):
            return False
    apart = any(
        abs(p.x0 - word.x0) <= near or abs(p.x1 - before.x1) <= near
        for line in clear
        for p in line.phrases
    )
    wide = is_seam(before, word)
    return len(clear) >= _OPEN * len(filled) and (wide or apart or len(clear) >= 4)
