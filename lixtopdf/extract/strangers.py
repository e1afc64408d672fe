"""The headings in a band that a wrapper does not know: reworded ones, and new columns."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from operator import itemgetter

from lixtopdf.concepts.text import fold
from lixtopdf.extract.frames import Slot, is_seam
from lixtopdf.extract.rewording import shared_words
from lixtopdf.extract.sheets import Sheet
from lixtopdf.extract.spelling import Found, Heading, key_of, phrases_in
from lixtopdf.extract.walls import cell_at
from lixtopdf.layout.text import Word
from lixtopdf.spatial.box import Box, around
from lixtopdf.wrapper.model import Column

# Shares of their words that two headings have in common: less is another wording, more the same.
_UNLIKE, _ALIKE = 0.3, 0.6
# What the same words count for, against the same place.
_WORDS = 3


@dataclass(frozen=True, slots=True)
class Lacking:
    """A column whose heading was not found, where that is expected, and how far off it may be."""

    column: Column
    x: float
    reach: float


def gaps_in(
    columns: tuple[Column, ...], places: dict[str, Found], walls: list[float]
) -> Iterator[tuple[Column, int]]:
    """Pair each run of columns whose headings are missing with the cells there, if as many."""
    cells = {
        i: cell_at(walls, places[c.name].middle) for i, c in enumerate(columns) if c.name in places
    }
    sides = [(-1, 0), *cells.items(), (len(columns), len(walls))]
    for (first, left), (last, right) in pairwise(sides) if walls else ():
        if last - first == right - left:
            run = zip(columns[first + 1 : last], range(left + 1, right), strict=True)
            yield from ((column, cell) for column, cell in run if column.heading)


def is_unlike(place: Found, heading: str) -> bool:
    """Whether a text has few of a heading's words, however they are broken over its lines."""
    text = "".join(key_of(word.text) for word in place.words)
    whole = all(key_of(word) in text for word in heading.split() if fold(word))
    return not whole and _likeness(place, heading) < _UNLIKE


def lengthen(known: list[Found], strangers: list[Found]) -> list[Word]:
    """Take out the strangers that go on from a heading, widen that, and return their words."""
    words = []
    for stranger in list(strangers):
        if longer := next((place for place in known if _runs_on(place, stranger)), None):
            longer.box = around([longer.box, stranger.box])
            strangers.remove(stranger)
            words += stranger.words
    return words


def add_unknown_columns(
    slots: list[Slot], strangers: list[Found], known: list[Found], unheaded: set[str]
) -> None:
    """Give each stranger that is clear of the known columns a slot, and sort the slots."""
    for number, place in enumerate(strangers):
        box = place.box
        inside = any(
            slot.x0 < box.x1 and slot.x1 > box.x0
            if slot.name in unheaded
            else slot.x0 < place.middle < slot.x1
            for slot in slots
        )
        if not (inside or any(k.box.x0 < box.x1 and k.box.x1 > box.x0 for k in known)):
            slots.append(Slot(f"?{number}", box.x0, box.x1, "centre"))
    slots.sort(key=lambda slot: slot.x0 + slot.x1)


def strangers_in(sheet: Sheet, band: Box, known: set[Word], em: float, lone: bool) -> list[Found]:
    """Return the headings in a band that the wrapper does not know, with their lines joined."""
    wide = band._replace(x0=0, x1=sheet.page.width) if lone else band
    strangers: list[Found] = []
    for phrase in phrases_in(sheet, wide):
        words = [word for word in phrase.words if word not in known and fold(word.text)]
        words = [word for word in words if not word.raised]
        if not words:
            continue
        box = around(words)
        for other in strangers:
            if other.box.x0 < box.x1 and other.box.x1 > box.x0:
                other.words += words
                other.box = box if other.box.width > box.width + 6 * em else around(other.words)
                break
        else:
            strangers.append(Found(words, box))
    return strangers


def _runs_on(heading: Found, more: Found) -> bool:
    """Whether unknown words go on from a heading, or lead up to it, with one space between."""
    return _adjoin(heading.words[-1], more.words[0]) or _adjoin(more.words[-1], heading.words[0])


def _adjoin(last: Word, word: Word) -> bool:
    level = abs(word.baseline - last.baseline) < last.style.size / 2
    return (
        level
        and 0 <= word.x0 - last.x1 < last.style.size
        and not (word.turn or is_seam(last, word))
    )


def _likeness(place: Found, heading: str) -> float:
    """Return the share of their words, figures aside, that two headings have in common."""
    found = {key_of(word.text) for word in place.words if not word.text.isdigit()}
    wanted = {key_of(word) for word in heading.split() if not word.isdigit()}
    return len(found & wanted) / (len(found | wanted) or 1)


def reworded(strangers: list[Found], heading: str) -> Found | None:
    """Take out, and return, an unknown heading that has most of the words of a missing one."""
    best = max(strangers, key=lambda place: _likeness(place, heading), default=None)
    if best is None or _likeness(best, heading) <= _ALIKE:
        return None
    strangers.remove(best)
    return best


def renamed(
    row: list[Found | Lacking], strangers: list[Found], known: list[Heading]
) -> dict[str, Found]:
    """Take out the strangers that head the lacking columns, which are taken to keep their order."""
    pairs: dict[str, Found] = {}
    sides = [(i, one.middle) for i, one in enumerate(row) if isinstance(one, Found)]
    for (first, left), (last, right) in pairwise([(-1, -inf), *sides, (len(row), inf)]):
        run = [one for one in row[first + 1 : last] if isinstance(one, Lacking)]
        # Columns may have changed places, so a stranger in the right place counts too.
        there = [
            place
            for place in sorted(strangers, key=lambda place: place.middle)
            if left < place.middle < right or any(abs(place.middle - c.x) < c.reach for c in run)
            if all(_likeness(place, other.heading) <= _ALIKE for other in known)
        ]
        for lacking, place in _aligned(run, there):
            pairs[lacking.column.name] = place
            strangers.remove(place)
    return pairs


def _aligned(run: list[Lacking], there: list[Found]) -> list[tuple[Lacking, Found]]:
    """Pair columns and headings in their order, by their words and then by their places."""

    def merit(lacking: Lacking, place: Found) -> float:
        words = shared_words(lacking.column.heading, " ".join(w.text for w in place.words))
        near = max(1 - abs(place.middle - lacking.x) / lacking.reach, 0)
        return _WORDS * words + near + (len(run) == len(there))

    # The best pairs among the columns so far and the first n headings, for each n.
    best: list[tuple[float, list[tuple[Lacking, Found]]]] = [(0.0, [])] * (len(there) + 1)
    for lacking in run:
        before, best = best, best[:1]
        for at, place in enumerate(there):
            paired = before[at][0] + merit(lacking, place), [*before[at][1], (lacking, place)]
            best.append(max(before[at + 1], best[at], paired, key=itemgetter(0)))
    return best[-1][1]
