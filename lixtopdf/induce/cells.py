"""Cuts an example's row into cells, where the lines that resemble it keep a gutter open."""

from dataclasses import dataclass
from itertools import pairwise

from lixtopdf.extract.frames import is_seam, is_sign
from lixtopdf.extract.sheets import SAME_ROW, Sheet
from lixtopdf.extract.texts import is_label
from lixtopdf.induce.sample import HAIR, Marked, overlap, stacked
from lixtopdf.layout.text import Line, Phrase, Word, phrase_of
from lixtopdf.spatial.box import Box
from lixtopdf.spatial.tbrr import THICKNESS

# In font sizes: edges that are this close are flush.
FLUSH = THICKNESS / 2
# The share of a row's phrases that a look-alike line has words flush with.
_ALIKE = 0.7
# In lines: with more look-alikes than this, no further page is read.
_PLENTY = 20
# The share of the look-alike lines that must keep a gutter open.
_OPEN = 0.85
# In lines: a mere space that so many have in one place is no chance.
_NO_CHANCE = 4


@dataclass(frozen=True, slots=True)
class Cell:
    phrase: Phrase
    fields: list[str]
    """Those that are marked in it."""


def cells_of(key: Marked, values: dict[str, Marked]) -> list[Cell]:
    """Return the cells of an example's row, from its first marked value to its last."""
    sheet, baseline = key.sheet, key.first.baseline
    nearest = {
        name: min(
            (p for s, p in value.pieces if s is sheet), key=lambda p: abs(p.baseline - baseline)
        )
        for name, value in values.items()
    }
    marked = sorted(nearest.values(), key=lambda piece: piece.x0)
    row, kin = _row(sheet, key.first, marked), _kin(sheet, key.first)
    parts = [part for phrase in row for part in _split(sheet, phrase, marked, kin)]
    cells: list[Cell] = []
    for part in sorted(_key_at_start(parts, key, marked), key=lambda part: part.x0):
        fields = [name for name, piece in nearest.items() if _covers(piece, part)]
        if cells and set(fields) & set(cells[-1].fields):
            before = cells.pop()
            joined = phrase_of(before.phrase.words + part.words)
            cells.append(Cell(joined, list(dict.fromkeys(before.fields + fields))))
        elif fields or part.x0 > marked[0].x0 or any(abs(part.x0 - p.x0) < 1 for p in row):
            cells.append(Cell(part, fields))
    return cells


def _key_at_start(parts: list[Phrase], key: Marked, marked: list[Phrase]) -> list[Phrase]:
    """Give the key the unmarked words before it. A row is looked for at the start of a text."""
    at = next((at for at, part in enumerate(parts) if _covers(key.first, part)), 0)
    lead = parts[at - 1]
    if not at or lead.words[0] is not key.host.words[0] or any(_covers(p, lead) for p in marked):
        return parts
    return [*parts[: at - 1], phrase_of(lead.words + parts[at].words), *parts[at + 1 :]]


def _row(sheet: Sheet, key: Phrase, marked: list[Phrase]) -> list[Phrase]:
    """Return the phrases that hold the marks of a row, and those between them."""
    x0, x1 = marked[0].x0, max(piece.x1 for piece in marked)
    row = [p for p in sheet.row(key) if p.x1 > x0 and p.x0 < x1 and not is_sign(p.text)]
    row += [p for piece in marked for p in sheet.row(piece) if overlap(p, piece) and p not in row]
    # Of the lines of one cell, the one that is marked, or else the first, stands for it.
    row.sort(key=lambda p: not any(overlap(p, piece) for piece in marked))
    return [p for i, p in enumerate(row) if not any(_is_other_line(p, q) for q in row[:i])]


def _is_other_line(phrase: Phrase, of: Phrase) -> bool:
    return stacked(of, phrase) and abs(of.baseline - phrase.baseline) > phrase.style.size / 3


def _covers(piece: Phrase, cell: Phrase) -> bool:
    return any(overlap(word, other) for word in piece.words for other in cell.words)


def _kin(sheet: Sheet, key: Phrase) -> list[Line]:
    """Return the other lines, on this page and those next to it, that line up with a key's row."""
    row, near, book = sheet.row(key), FLUSH * key.style.size, sheet.book
    pages = [sheet, *(book.sheet(n) for by in (1, -1) if (n := book.step(sheet.number, by)))]
    found = []
    for page in pages:
        for line in page.lines:
            if page is sheet and abs(line.baseline - key.baseline) < SAME_ROW * key.style.size:
                continue
            if sum(_lines_up(line, phrase, near) for phrase in row) >= _ALIKE * len(row):
                found.append(line)
        if len(found) > _PLENTY:
            break
    return found


def _lines_up(line: Line, phrase: Phrase, near: float) -> bool:
    """Whether a line has a word that is flush with one end of a phrase, and like the word there."""
    for word in line.words:
        if word.x1 > phrase.x0 and word.x0 < phrase.x1 and word.style.size == phrase.style.size:
            left = abs(word.x0 - phrase.x0) <= near
            flush = left or abs(word.x1 - phrase.x1) <= near
            if flush and _has_figures(word) == _has_figures(phrase.words[0 if left else -1]):
                return True
    return False


def _has_figures(word: Word) -> bool:
    return any(map(str.isdigit, word.text))


def _split(sheet: Sheet, phrase: Phrase, marked: list[Phrase], kin: list[Line]) -> list[Phrase]:
    """Cut a phrase where a mark starts or ends, if a gutter runs down the page there."""
    if phrase.words[0].turn:
        return [phrase]
    seams = sorted({x for piece in marked if overlap(piece, phrase) for x in (piece.x0, piece.x1)})
    words = [part for word in phrase.words for part in _cut(sheet, word, seams)]
    cuts = [
        index
        for index, (before, word) in enumerate(pairwise(words), 1)
        if any(before.x1 - HAIR <= x <= word.x0 + HAIR or abs(x - word.x0) < HAIR for x in seams)
        if not _is_bracketed(words, index) and _is_gutter(before, word, phrase, kin)
        if any(overlap(before, piece) for piece in marked) or not _is_label(before, word, kin)
    ]
    if not cuts:
        return [phrase]
    return [phrase_of(words[start:stop]) for start, stop in pairwise([0, *cuts, len(words)])]


def _cut(sheet: Sheet, word: Word, seams: list[float]) -> list[Word]:
    inside = [x for x in seams if word.x0 + HAIR < x < word.x1 - HAIR]
    if not inside:
        return [word]
    boxes = (Box(x0, word.y0, x1, word.y1) for x0, x1 in pairwise([word.x0, *inside, word.x1]))
    return [part for box in boxes for part in sheet.page.select(box)[:1]]


def _is_bracketed(words: list[Word], index: int) -> bool:
    """Whether a word and the one before it are inside one pair of brackets."""
    before, after = ("".join(word.text for word in some) for some in (words[:index], words[index:]))
    return before.count("(") > before.count(")") and after.count(")") > after.count("(")


def _is_gutter(before: Word, word: Word, phrase: Phrase, kin: list[Line]) -> bool:
    """Whether two neighbouring words of a phrase are in different columns."""
    if _read_as_one(before, word):
        return False
    near = FLUSH * word.style.size
    filled = [line for line in kin if any(w.x0 < word.x1 and w.x1 > before.x0 for w in line.words)]
    if before not in phrase.words and word not in phrase.words:
        # Touching columns show only in monospace, or as a word that other lines start here.
        return (word.style.mono and len(filled) > 1) or any(
            abs(w.x0 - word.x0) <= near for line in filled for w in line.words
        )

    def borders(text: Word | Phrase) -> bool:
        return abs(text.x0 - word.x0) <= near or abs(text.x1 - before.x1) <= near

    x = (before.x1 + word.x0) / 2
    clear = [
        line
        for line in filled
        if not any(w.x0 < x - near and w.x1 > x + near for w in line.words)
        if any(map(borders, line.words))
    ]
    if len(clear) < _OPEN * len(filled):
        return False
    if is_seam(before, word):
        return True
    return len(clear) >= _NO_CHANCE or any(borders(p) for line in clear for p in line.phrases)


def _is_label(before: Word, word: Word, kin: list[Line]) -> bool:
    """Whether most lines have the same word one space before a value, as in "Room 4"."""
    if word.style.mono or is_seam(before, word):
        return False
    having = sum(any(w.text == before.text and stacked(w, before) for w in s.words) for s in kin)
    return having >= _OPEN * len(kin)


def _read_as_one(before: Word, word: Word) -> bool:
    """Whether punctuation ties two words together."""
    worded = is_label(before.text) and is_label(word.text)
    return not worded or before.text[-1] in ":,;(" or word.text[0] in "(,;)"
