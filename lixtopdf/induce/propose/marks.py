"""Goes from a page's values to the marks that select them, and back."""

from collections.abc import Sequence
from itertools import pairwise

from lixtopdf.errors import ExampleError
from lixtopdf.induce.propose.aims import Target
from lixtopdf.induce.propose.items import Item, item_of
from lixtopdf.induce.propose.survey import survey
from lixtopdf.layout.page import Page
from lixtopdf.layout.text import Word
from lixtopdf.spatial.box import Box, around
from lixtopdf.wrapper.examples import Mark


def targets(page: Page) -> list[Target]:
    """Return what each click on the page would take."""
    found = [(item.words, item.text) for item in survey(page).items]
    found += [(phrase.words, phrase.text) for phrase in page.turned]
    return [Target(tuple(m.box for m in marks_of(page, words)), text) for words, text in found]


def marks_of(page: Page, words: Sequence[Word]) -> tuple[Mark, ...]:
    """Return one mark that selects just these words, or else one for each of their lines."""
    lines = [[words[0]]]
    for last, word in pairwise(words):
        if abs(word.baseline - last.baseline) > last.style.size / 2 and not word.turn:
            lines.append([])
        lines[-1].append(word)
    if len(lines) > 1 and _letters(page.select(around(words))) == _letters(words):
        lines = [list(words)]
    return tuple(Mark(page.number, page.to_display(around(line))) for line in lines)


def snapped(page: Page, mark: Mark) -> Mark:
    """Shrink a box that was drawn by hand to the characters that it selects."""
    words = page.select(page.from_display(mark.box))
    if not words:
        raise ExampleError("There is no text there. Click on a value, or drag around one.")
    tight = around(words)
    same = _letters(page.select(tight)) == _letters(words)
    return Mark(page.number, page.to_display(tight)) if same else mark


def item_at(page: Page, mark: Mark) -> Item:
    """Return the item that a mark starts in. Turned text, which is in none, makes its own."""
    words = page.select(page.from_display(mark.box))
    if not words:
        raise ExampleError(f"A mark on page {mark.page} holds no text.")
    x, y = (words[0].x0 + words[0].x1) / 2, (words[0].y0 + words[0].y1) / 2
    for item in survey(page).items:
        if any(Box(p.x0, p.y0, p.x1, p.y1).holds(x, y) for p in item.lines):
            return item
    alone = item_of(words[:1])
    alone.row = [alone]
    return alone


def _letters(words: Sequence[Word]) -> int:
    return sum(len(word.text) for word in words)
