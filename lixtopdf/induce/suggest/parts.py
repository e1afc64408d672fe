"""Splits the cells of a list into the values that they hold."""

import re
from collections import Counter

from lixtopdf.induce.propose.items import FIGURES, family_of
from lixtopdf.induce.propose.listing import USUAL, Cell, Listing
from lixtopdf.layout.text import Word, cut, text_of

FEWEST_FRAMED = 4
"""Cells that must have the same words around a figure for these to be wording."""

_FOOTNOTE_SIGNS = "*†‡"
_DASH = re.compile("[-–—:]")


def in_parts(listing: Listing) -> Listing:
    """Split each column that always holds two things: a code and a name, or a count and a unit."""
    wordings: dict[int, str] = {}
    rows: list[dict[int, Cell]] = [{} for _ in listing.rows]
    for column, wording in listing.wordings.items():
        cells = {n: row[column] for n, row in enumerate(listing.rows) if column in row}
        cells = _without_wording({n: _without_sign(cell) for n, cell in cells.items()})
        parts = {n: halves for n, cell in cells.items() if (halves := _halves(cell))}
        # A unit that never changes says nothing, and stays with its figure.
        is_measure = all(len(cells[n].words) == 2 for n in parts)
        has_one_unit = is_measure and len({unit.text for _, unit in parts.values()}) == 1
        if has_one_unit or len(parts) < USUAL * len(cells):
            parts = {}
        wordings |= {2 * column: wording} | ({2 * column + 1: wording} if parts else {})
        for n, cell in cells.items():
            rows[n] |= dict(enumerate(parts.get(n, (cell,)), 2 * column))
    return Listing(wordings, rows, listing.repeats)


def _without_sign(cell: Cell) -> Cell:
    """Leave out the sign of a footnote, where it follows a figure or stands apart."""
    text = cell.text.rstrip(_FOOTNOTE_SIGNS)
    if text in ("", cell.text) or not (text.endswith(" ") or family_of(text) in FIGURES):
        return cell
    *words, last = cell.words
    if length := len(last.text.rstrip(_FOOTNOTE_SIGNS)):
        words.append(cut(last, 0, length))
    return Cell(cell.page, words, text.rstrip())


def _without_wording(cells: dict[int, Cell]) -> dict[int, Cell]:
    """Leave out the words that stand around the figure in every cell, and its brackets."""

    def is_figure(word: Word) -> bool:
        return any(map(str.isdigit, word.text))

    frames = Counter(
        tuple("" if is_figure(word) else word.text for word in cell.words)
        for cell in cells.values()
    )
    frame, count = frames.most_common(1)[0] if frames else ((), 0)
    if count < max(FEWEST_FRAMED, USUAL * len(cells)) or frame.count("") != 1 or len(frame) < 3:
        return cells
    bare = {}
    for n, cell in cells.items():
        if word := next(filter(is_figure, cell.words), None):
            word = cut(word, 1, -1) if word.text[0] + word.text[-1] == "()" else word
            bare[n] = Cell(cell.page, [word], word.text)
    return bare


def _halves(cell: Cell) -> tuple[Cell, Cell] | None:
    words = cell.words
    if family_of(cell.text) != "text":
        return None
    dash = next((n for n, word in enumerate(words[1:3], 1) if _DASH.fullmatch(word.text)), 0)
    if dash and words[dash + 1 :] and any(map(str.isdigit, words[dash - 1].text)):
        halves = words[:dash], words[dash + 1 :]
    elif len(words) == 2 and family_of(words[0].text) == "number" and words[1].text[0].isalpha():
        halves = words[:1], words[1:]
    else:
        return None
    first, second = (Cell(cell.page, half, text_of(half)) for half in halves)
    return first, second
