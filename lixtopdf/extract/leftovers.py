"""Signs of trouble on a page: near misses, lines that nothing claimed, and unread text."""

from collections.abc import Iterator
from itertools import pairwise
from math import inf

from lixtopdf.extract.result import Problem, Value
from lixtopdf.extract.rows import Match
from lixtopdf.extract.scanner import Found, Reading
from lixtopdf.extract.sheets import Sheet
from lixtopdf.extract.texts import UNDECODED, broad_kind, is_total, starts_with
from lixtopdf.layout.text import Phrase
from lixtopdf.spatial.box import around
from lixtopdf.wrapper.checks import Complete
from lixtopdf.wrapper.conditions import (
    Aligned,
    Condition,
    FirstRow,
    InSection,
    IsConcept,
    Outermost,
    Present,
)
from lixtopdf.wrapper.examples import Mark
from lixtopdf.wrapper.model import Pattern

INSTALL_OCR = 'to read it, install OCR: pip install ".[ocr]" in the lixtopdf folder'
# In font sizes: a line this near to the first or last record is still inside the list.
_LIST_END = 1.7
# In characters: how much of a text a message quotes.
_QUOTED = 50
# In texts: more than this on a page are no ornaments. Those in a value are reported with it.
_GARBLED = 2
# A row whose missing cells, and cells of other kinds, weigh this much is no near miss.
_UNLIKE = 1.1


def quoted(text: str) -> str:
    return f"“{text if len(text) <= _QUOTED else text[: _QUOTED - 1] + '…'}”"


def unread(sheet: Sheet) -> Iterator[Problem]:
    """Yield the parts of a page whose text is not known."""
    page = sheet.page
    for picture in page.unread:
        what = "a picture may hold text" if page.words else "the page has no text layer"
        yield Problem(f"{what}; {INSTALL_OCR}", page.number, page.to_display(picture))
    garbled = [
        p for p in sheet.phrases if not p.text.isascii() and len(UNDECODED.findall(p.text)) > 1
    ]
    # A bullet or a leader in a symbol font is one sign, repeated.
    garbled = [p for p in garbled if len(p.words) > 1 or p.x1 - p.x0 > 2 * p.style.size]
    if len(garbled) > min(_GARBLED, len(sheet.phrases) / 4):
        message = f"{len(garbled)} texts are in a font that cannot be decoded"
        yield Problem(message, page.number, sheet.displayed(garbled))


def near_misses(reading: Reading) -> list[Match]:
    """Return the rows that are nearly records, and that nothing else explains."""
    return [match for match in reading.near if _is_suspect(match)]


def _is_suspect(match: Match) -> bool:
    spot = match.spot
    sheet, key = spot.sheet, spot.phrase
    if (
        match.cost >= match.filter.near
        or spot.cells.get(spot.key) is not key
        or not sheet.is_free(key)
    ):
        return False
    # What stands in another place is another thing, and so is a lone text of another kind.
    if any(_is_telling(condition, len(spot.cells)) for condition in match.failed):
        return False
    lacking = sum(c.weight for c in match.failed if isinstance(c, Present | IsConcept))
    if lacking >= _UNLIKE or (
        len(match.failed) > 1 and any(is_total(p.text) for p in sheet.row(key))
    ):
        return False
    return key.words[0] not in sheet.furniture


def _is_telling(failed: Condition, cells: int) -> bool:
    if isinstance(failed, Aligned):
        return failed.of == "row"
    return isinstance(failed, Outermost | InSection | FirstRow) or (
        cells == 1 and isinstance(failed, IsConcept)
    )


def doubts(reading: Reading, patterns: tuple[Pattern, ...]) -> Iterator[Problem]:
    sheet = reading.sheet
    used = {locator.column for p in patterns for f in p.fields for locator in f.locators}
    for frame in reading.frames:
        for column, note in frame.notes.items():
            if column in used:
                yield Problem(note, sheet.number, sheet.page.to_display(around(frame.headings)))
    reported: set[object] = set()
    for match in near_misses(reading):
        reported.update(word for cell in match.spot.cells.values() for word in cell.words)
        failed = max(match.failed, key=lambda condition: condition.weight, default=None)
        message = f"{quoted(match.spot.phrase.text)} is nearly a {patterns[match.level].name}"
        cause = f", but it does not hold that {failed.words()}" if failed else ""
        yield Problem(message + cause, sheet.number, sheet.page.to_display(match.box))
    for level, pattern in enumerate(patterns):
        if any(isinstance(check, Complete) and not check.off for check in pattern.checks):
            for line in unclaimed(reading, level):
                if line[0].words[0] not in reported:
                    message = (
                        f"{quoted(line[0].text)} inside the {pattern.name} list matched nothing"
                    )
                    yield Problem(message, sheet.number, sheet.displayed(line))


def unclaimed(reading: Reading, level: int) -> Iterator[list[Phrase]]:
    """Yield the text, line by line, that stands among a pattern's records and belongs to none."""
    sheet = reading.sheet
    for pane in reading.panes:
        for upper, lower in pairwise([None, *pane.matches, None]):
            before = upper if upper and upper.level == level else None
            after = lower if lower and lower.level == level else None
            if (match := before or after) is None:
                continue
            reach = _LIST_END * match.frame.em
            top = before.box.y1 if before else match.spot.phrase.baseline - reach
            bottom = after.box.y0 if after else match.box.y1 + reach
            if before and after and after.frame is not before.frame and after.frame.headings:
                bottom = match.box.y1 + reach
            x0, x1 = match.frame.bounds[0], match.frame.bounds[-1]
            for line in sheet.between(top, bottom):
                free = [
                    phrase
                    for phrase in line.phrases
                    if phrase.x1 > x0 and phrase.x0 < x1 and sheet.is_free(phrase)
                    if pane.region.holds(phrase) and any(map(str.isalnum, phrase.text))
                ]
                if free and not _is_expected(
                    sheet, line.phrases, free[0], before is None or after is None
                ):
                    yield free


def _is_expected(sheet: Sheet, line: list[Phrase], free: Phrase, outer: bool) -> bool:
    if any(is_total(p.text) or starts_with("continued", p.text.lstrip("([")) for p in line):
        return True
    return outer and (free.text[0] in "*†‡" or free.words[0] in sheet.furniture)


def totals_under(found: Found, columns: dict[str, str]) -> dict[str, list[Value]]:
    """Return, for fields given with their columns, the totals printed between two records."""
    totals: dict[str, list[Value]] = {}
    match = found.scope.match
    if match is None:
        return totals
    sheet = match.spot.sheet
    bottom = match.floor - match.frame.em / 2 if match.floor < inf else inf
    for line in sheet.between(match.box.y1, bottom):
        if any(is_total(phrase.text) for phrase in line.phrases):
            for field, column in columns.items():
                cell = match.frame.cells(line).get(column)
                if cell and broad_kind(cell.text) == "number":
                    mark = Mark(sheet.number, sheet.page.to_display(cell))
                    totals.setdefault(field, []).append(Value(cell.text, (mark,)))
    return totals
