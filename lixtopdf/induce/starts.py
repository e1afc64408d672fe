"""Where the text of a searched value starts, and how far it reaches from there."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from lixtopdf.extract.extents import text_passage
from lixtopdf.extract.passages import Passage
from lixtopdf.extract.search import Choice, Scope
from lixtopdf.extract.spatial import Region
from lixtopdf.extract.texts import broad_kind
from lixtopdf.induce.extents import fit, is_in_prose, runs_into, text_options
from lixtopdf.induce.labels import is_plain_label
from lixtopdf.induce.places import PROSE, Place
from lixtopdf.induce.sample import Marked, stacked
from lixtopdf.layout.text import Phrase
from lixtopdf.wrapper.model import Extent, Locator

# In font sizes and in words: the greatest pitch of a wrapped text, how much shorter than the next
# its line may be, and the least that such a line has.
_WRAPPED, _RAGGED, _FULL_LINE = 1.5, 6.0, 5
# In examples: so many stand among the look-alikes that a part is tried on.
_FEW = 3


def with_extent(
    locator: Locator,
    places: list[Place],
    labelled: bool,
    others: Sequence[Choice] = (),
    lacking: Sequence[Choice] = (),
) -> Locator | None:
    """Return the locator with the extent and the part that give the marked values."""

    def read(extent: Extent | None) -> list[Passage | None]:
        return [*(_passage(place, extent) for place in places), *_passages(lacking, extent)]

    def read_others(extent: Extent | None) -> list[Passage | None]:
        return [*_passages(others, extent), *read(extent)[:_FEW]] if others else []

    marks = [place.mark for place in places]
    wanted = [*marks, *(None for _ in lacking)]
    options = text_options(marks, [place.phrase for place in places], labelled)
    if all(ends_above_key(place) and place.phrase is place.mark.hosts[-1] for place in places):
        options = [(cost, extent and replace(extent, grow="up")) for cost, extent in options]
    alone = fit(locator, options, wanted, read, read_others)
    if alone and not _needs_an_end(alone, read(alone.extent), marks):
        return alone
    # The next field ends a value, as the town ends an address's street.
    with _others_claimed(places):
        ended = fit(locator, options, wanted, read, read_others)
        return ended if ended and not _needs_an_end(ended, read(ended.extent), marks) else alone


def _needs_an_end(locator: Locator, passages: list[Passage | None], marks: list[Marked]) -> bool:
    """Whether a value's lines are counted, or further ones are taken only to be cut off again."""
    return bool(locator.extent and locator.extent.lines) or any(
        passage and passage.pieces[-1][1].baseline > mark.hosts[-1].y1 + 1
        for passage, mark in zip(passages, marks, strict=False)
        if not is_in_prose(mark)
    )


@contextmanager
def _others_claimed(places: list[Place]) -> Iterator[None]:
    """Let the lines on which the records' other values start be taken, as they are in a replay."""
    before = {place.sheet: place.sheet.claimed for place in places}
    for place in places:
        starts = (other.host for other in place.others if other.sheet is place.sheet)
        apart = (host for host in starts if not place.mark.touches(place.sheet, host))
        place.sheet.claimed = place.sheet.claimed | {w for host in apart for w in host.words}
    try:
        yield
    finally:
        for sheet, claimed in before.items():
            sheet.claimed = claimed


def _passages(choices: Sequence[Choice], extent: Extent | None) -> list[Passage]:
    return [text_passage(c.region.sheet, c.phrase, extent, [c.region], c.region) for c in choices]


def _passage(place: Place, extent: Extent | None) -> Passage:
    if home := home_of(place):
        return text_passage(place.sheet, place.phrase, extent, place.scope.regions(home), home)
    page = Region(place.sheet)
    return text_passage(place.sheet, place.phrase, extent, [page], page)


def start_of(mark: Marked, scope: Scope) -> Phrase:
    """Return the phrase at which a value's text starts: its own, or its paragraph's first."""
    sheet, phrase = mark.sheet, mark.host
    before = sheet.beside(phrase, "above")
    if before and (sheet, before) in scope.chosen.values() and runs_into(before, phrase):
        return before
    if mark.first.text == phrase.text:
        return phrase
    # A part of a wrapped text may fall on any of its lines.
    lines = [phrase]
    while above := sheet.beside(line := lines[-1], "above"):
        size = line.style.size
        full = above.x1 >= line.x1 - _RAGGED * size and len(above.words) >= _FULL_LINE
        if not full or line.baseline - above.baseline > _WRAPPED * size:
            break
        lines.append(above)
    if _is_run_in(lines[::-1]):
        return lines[-1]
    if scope.match is None or is_plain_label(phrase.text.partition(mark.first.text)[0].strip()):
        return phrase
    starts = {p for home, p in scope.chosen.values() if home is sheet}
    return next((line for line in lines if line in starts), phrase)


def _is_run_in(lines: list[Phrase]) -> bool:
    """Whether lines are one paragraph of labelled values, which wraps wherever it must."""
    inner = sum(word.text.endswith(":") for line in lines for word in line.words[_FULL_LINE:])
    return len(lines) > 1 and inner > 1 and len(lines[0].words) > PROSE


def ends_above_key(place: Place) -> bool:
    """Whether a value is a whole text that stands over its record's key."""
    match, mark = place.scope.match, place.mark
    if match is None or any(sheet is not match.spot.sheet for sheet, _ in mark.pieces):
        return False
    last, key = mark.hosts[-1], match.spot.phrase
    whole = mark.first.text == mark.host.text and broad_kind(mark.text) in ("text", "code")
    return whole and last.y1 < key.baseline - key.style.size / 2 and stacked(last, key)


def leads(place: Place) -> bool:
    """Whether a value stands to the left of its record's key."""
    match = place.scope.match
    return match is not None and place.phrase.x1 < match.spot.phrase.x0


def home_of(place: Place) -> Region | None:
    """Return the region of a record's scope that holds a value."""
    for region in place.scope.regions():
        if region.sheet is place.sheet and region.holds(place.phrase):
            return region
        if region.sheet.number > place.sheet.number:
            break
    return None
