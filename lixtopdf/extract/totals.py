"""Whether a row is a total."""

import re
from operator import attrgetter
from weakref import WeakKeyDictionary

from lixtopdf.extract.frames import is_seam
from lixtopdf.extract.sheets import Sheet
from lixtopdf.extract.texts import broad_kind, is_label, is_total, magnitude
from lixtopdf.layout.text import Phrase, text_of

# In font sizes: the greatest pitch of the lines that one total's label stands for.
_PITCH = 2.1
# A count: with no sign, bracket or decimals, it is no balance, share or mean.
_PLAIN = re.compile(r"\d{1,3}(?:[, ]?\d{3})*")

_further: WeakKeyDictionary[Sheet, set[float]] = WeakKeyDictionary()


def is_totalled(sheet: Sheet, cells: list[Phrase]) -> bool:
    """A total's label may stand in any cell, to the left of the row, or on a line above."""
    for cell in cells:
        if not cell.text[0].isdigit() and is_total(label := _without_figures(cell)):
            if is_total(label.partition(" ")[0]):
                return True
            # A title has no figures, however it ends.
            summed = any(phrase.text[-1] in "0123456789)%-" for phrase in sheet.row(cell))
            return (summed or len(cells) > 1) and not _is_less_than_a_part(sheet, cells)
    first = min(cells, key=attrgetter("x0"))
    row = sheet.row(first)
    if row and broad_kind(row[0].text) == "number":
        if (further := _further.get(sheet)) is None:
            further = _further[sheet] = _further_lines(sheet)
        if first.baseline in further:
            return True
    before = [phrase for phrase in row if phrase.x1 <= first.x0]
    figure = broad_kind(first.text) == "number"
    for phrase in before[::-1] if len(cells) < 2 or figure else before[-1:]:
        if (
            not phrase.text.isdigit()
            and broad_kind(phrase.text) == "text"
            and is_label(phrase.text)
        ):
            return phrase.words[0] not in sheet.rows and is_total(phrase.text)
    return False


def _is_less_than_a_part(sheet: Sheet, cells: list[Phrase]) -> bool:
    """Whether each of a row's figures has a greater one in the run above, and so is no sum."""
    figures = [cell for cell in cells if broad_kind(cell.text) == "number"]
    for figure in figures:
        run, last = [], figure
        while (above := sheet.beside(last, "above")) and _PLAIN.fullmatch(above.text):
            if any(is_total(phrase.text) for phrase in sheet.row(above)):
                break
            run.append(magnitude((last := above).text))
        signed = above and broad_kind(above.text) == "number" and not _PLAIN.fullmatch(above.text)
        if signed or not _PLAIN.fullmatch(figure.text):
            return False
        if max(run, default=0) <= magnitude(figure.text):
            return False
    return bool(figures)


def _without_figures(cell: Phrase) -> str:
    """Return a cell's text up to the figures of unknown columns that it has taken in."""
    words = cell.words
    if len(words) > 2:
        for index in range(1, len(words)):
            if words[index].text[-1].isdigit() and is_seam(words[index - 1], words[index]):
                return text_of(words[:index])
    return cell.text


def _further_lines(sheet: Sheet) -> set[float]:
    """Return the baselines of the figures that go on under a total, with no label of their own."""
    found: set[float] = set()
    label, last = None, 0.0
    for line in sheet.lines:
        start = line.phrases[0]
        if (
            label
            and start.x0 > label.x1
            and line.baseline - last < _PITCH * start.style.size
            and broad_kind(start.text) == "number"
        ):
            found.update(phrase.baseline for phrase in line.phrases)
        else:
            label = start if is_total(start.text) else None
        last = line.baseline
    return found
