"""Signs of trouble on a page: near misses, lines that nothing claimed, and unread text."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise
from math import inf

from lixtopdf.extract.evidence import Spot, same_look
from lixtopdf.extract.frames import Frame
from lixtopdf.extract.highlights import passed_over
from lixtopdf.extract.passages import LABELLED
from lixtopdf.extract.result import Problem, Value
from lixtopdf.extract.rows import Match
from lixtopdf.extract.scanner import Found, Reading
from lixtopdf.extract.search import places_of
from lixtopdf.extract.sheets import Sheet
from lixtopdf.extract.spatial import from_label, label_hits
from lixtopdf.extract.texts import UNDECODED, broad_kind, is_continuation_note, is_total
from lixtopdf.layout.text import Phrase
from lixtopdf.spatial.box import around
from lixtopdf.wrapper.checks import Complete, Highlights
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
# In font sizes: how far after the last record a row of its table is looked out for.
_AFTERWARDS = 7
# In characters: how much of a text a message quotes.
_QUOTED = 50
# In texts: more than this on a page are no ornaments. Those in a value are reported with it.
_GARBLED = 2
# A row whose missing cells, and cells of other kinds, weigh this much is no near miss.
_UNLIKE = 1.1
# A record that costs this much has only just passed.
_JUST_PASSED = 0.75
# Nor is a row that fails so many conditions.
_MANY = 5
# The share of the records from which on a sort of line is a usual part of them.
_USUAL = 0.15
# In texts: a line with so many is a row, and no title.
_ROW = 3
# The signs that open a note.
_NOTE = "*†‡»→"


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
    if len(match.failed) >= _MANY or any(_is_telling(c, spot) for c in match.failed):
        return False
    lacking = sum(c.weight for c in match.failed if isinstance(c, Present | IsConcept))
    if lacking >= _UNLIKE or (
        len(match.failed) > 1 and any(is_total(p.text) for p in sheet.row(key))
    ):
        return False
    return key.words[0] not in sheet.furniture


def _is_telling(failed: Condition, spot: Spot) -> bool:
    if isinstance(failed, Aligned):
        return failed.of == "row"
    return isinstance(failed, Outermost | InSection | FirstRow) or (
        len(spot.cells) == 1 and isinstance(failed, IsConcept)
    )


def _is_thin(match: Match) -> bool:
    """Whether a record has only just passed, with gaps in its row."""
    gaps = any(isinstance(condition, Present) for condition in match.failed)
    return match.cost >= _JUST_PASSED and gaps and len(match.frame.slots) > _ROW


def _idle(reading: Reading) -> Iterator[Frame]:
    """Yield the tables that have all the headings, and start with full rows, none of them taken."""
    sheet = reading.sheet
    for frame in dict.fromkeys(f for f in reading.frames if f.headings and f.share == 1):
        lines = sheet.between(frame.top + frame.em / 4, frame.top + _AFTERWARDS * frame.em)
        rows = [list(frame.cells(line).values()) for line in lines]
        if all(sheet.is_free(cell) for row in rows for cell in row):
            full = [row for row in rows if len(row) >= _ROW and not is_total(row[0].text)]
            if sum(any(broad_kind(c.text) != "text" for c in row) for row in full) >= _ROW:
                yield frame


def _lost_stubs(reading: Reading, patterns: tuple[Pattern, ...]) -> Iterator[tuple[str, Phrase]]:
    """Yield the headings of a cross table's rows whose cells have gone to the row above."""
    sheet, level = reading.sheet, len(patterns) - 2
    if level < 0 or patterns[level].children != "beside" or patterns[-1].order != "across":
        return
    matches = [match for pane in reading.panes for match in pane.matches]
    key = next((match.spot.phrase for match in matches if match.level == level), None)
    for stub in dict.fromkeys(sheet.row(m.spot.phrase)[0] for m in matches if m.level > level):
        if key and sheet.is_free(stub) and stub.style == key.style and abs(stub.x0 - key.x0) < 1:
            yield patterns[level].name, stub


def doubts(reading: Reading, patterns: tuple[Pattern, ...]) -> Iterator[Problem]:
    sheet = reading.sheet
    used = {locator.column for p in patterns for f in p.fields for locator in f.locators}
    for frame in reading.frames:
        for column, note in frame.notes.items():
            if column in used:
                yield Problem(note, sheet.number, sheet.page.to_display(around(frame.headings)))
    for frame in _idle(reading):
        message = "the rows under these headings matched nothing"
        yield Problem(message, sheet.number, sheet.page.to_display(around(frame.headings)))
    for match in (match for pane in reading.panes for match in pane.matches if _is_thin(match)):
        name, text = patterns[match.level].name, quoted(match.spot.phrase.text)
        message = f"the row of {text} was taken for a {name}, though it lacks usual cells"
        yield Problem(message, sheet.number, sheet.page.to_display(match.box))
    for name, stub in islice(_lost_stubs(reading, patterns), 1):
        message = f"{quoted(stub.text)} stands where a {name} does, but was not taken for one"
        yield Problem(message, sheet.number, sheet.displayed([stub]))
    reported: set[object] = set()
    # On a page without records, such as a cover, a lone text is no title of any.
    filled = any(pane.matches for pane in reading.panes)
    for match in near_misses(reading):
        if not filled and patterns[match.level].child and len(match.spot.cells) == 1:
            continue
        reported.update(word for cell in match.spot.cells.values() for word in cell.words)
        failed = max(match.failed, key=lambda condition: condition.weight, default=None)
        message = f"{quoted(match.spot.phrase.text)} is nearly a {patterns[match.level].name}"
        cause = f", but it does not hold that {failed.words()}" if failed else ""
        yield Problem(message + cause, sheet.number, sheet.page.to_display(match.box))
    for level, pattern in enumerate(patterns):
        for check in (c for c in pattern.checks if isinstance(c, Complete) and not c.off):
            for name, value in islice(_unused_labels(reading, pattern), 1):
                message = f"{quoted(value.text)} is labelled as {name}, but is in no {pattern.name}"
                yield Problem(message, sheet.number, sheet.displayed([value]))
            own = {locator.column for field in pattern.fields for locator in field.locators}
            strays = unclaimed(reading, level, own if check.but_usual else None)
            for line in strays or islice(_stragglers(reading, level, used), 1):
                if line[0].words[0] not in reported:
                    message = (
                        f"{quoted(line[0].text)} inside the {pattern.name} list matched nothing"
                    )
                    reported.update(word for phrase in line for word in phrase.words)
                    yield Problem(message, sheet.number, sheet.displayed(line))
    for rule in (c for p in patterns for c in p.checks if isinstance(c, Highlights) and not c.off):
        unreported = (p for p in passed_over(sheet, rule) if p.words[0] not in reported)
        for phrase in islice(unreported, 1):
            message = f"{quoted(phrase.text)} is picked out in colour, and was not taken"
            yield Problem(message, sheet.number, sheet.displayed([phrase]))


def unclaimed(reading: Reading, level: int, read: set[str] | None = None) -> list[list[Phrase]]:
    """Return the text, line by line, that stands among a pattern's records and belongs to none.

    Given the columns that are read, only the unusual lines in those count.
    """
    strays = list(_strays(reading, level))
    if read is None or not strays:
        return [line for _, line in strays]
    # What is set like a value, and stands in the column of one, may be the rest of it.
    records = sum(match.level == level for pane in reading.panes for match in pane.matches)
    # What stands beside a further field is another of the record's entries.
    strays = [(match, line) for match, line in strays if not _has_a_field(reading.sheet, line[0])]
    sorts = [_sort_of(match, line, read) for match, line in strays]
    counts = Counter(sorts)
    return [
        line
        for (_, line), sort in zip(strays, sorts, strict=True)
        if sort and counts[sort] < _USUAL * records
    ]


def _has_a_field(sheet: Sheet, phrase: Phrase) -> bool:
    return any(other in sheet.searched for other in sheet.row(phrase))


def _stragglers(reading: Reading, level: int, read: set[str]) -> Iterator[list[Phrase]]:
    """Yield the lines soon after a table's last record that have several cells like its own."""
    sheet = reading.sheet
    for pane in reading.panes:
        if not pane.matches or (match := pane.matches[-1]).level != level or not match.frame.headed:
            continue
        bottom = min(match.box.y1 + _AFTERWARDS * match.frame.em, pane.region.y1)
        for line in sheet.between(match.box.y1, bottom):
            if any(is_total(phrase.text) for phrase in sheet.row(line.phrases[0])):
                break
            free = [p for p in line.phrases if sheet.is_free(p) and pane.region.holds(p)]
            alike = [phrase for phrase in free if _sort_of(match, [phrase], read)]
            if len(free) > 1 and not alike:
                break  # Sums, or the headings of another table.
            if len(alike) > 1 and alike[0].words[0] not in sheet.furniture:
                yield alike


def _sort_of(match: Match, line: list[Phrase], read: set[str]) -> str:
    """Return the first of a record's columns in which a line has a text like the record's own."""
    if _is_highlighted(match, line):
        return "highlighted"
    for phrase in line:
        slot = match.frame.slot_of(phrase)
        cell = match.spot.cells.get(slot.name) if slot else None
        if not (slot and cell and slot.name in read and slot.is_aligned(phrase, match.frame.em)):
            continue
        if cell.style == phrase.style and broad_kind(cell.text) == broad_kind(phrase.text):
            return "" if LABELLED.match(phrase.text) or phrase.text[0] in _NOTE else slot.name
    return ""


def _is_highlighted(match: Match, line: list[Phrase]) -> bool:
    """Whether a line has most of a record's cells, of the same kinds, in another colour."""
    own = match.spot.cells
    if len(line) < 2 or all(p.style.colour == match.spot.phrase.style.colour for p in line):
        return False
    cells = ((p, own.get(slot.name)) for p in line if (slot := match.frame.slot_of(p)))
    alike = [p for p, cell in cells if cell and broad_kind(cell.text) == broad_kind(p.text)]
    return len(alike) > max(1, len(own) / 2) and any(broad_kind(p.text) != "text" for p in alike)


def _unused_labels(reading: Reading, pattern: Pattern) -> Iterator[tuple[str, Phrase]]:
    """Yield the fields whose labels stand between records with a value that none has taken."""
    sheet = reading.sheet
    for field in pattern.fields:
        own = max(places_of(field.locators[0]), key=lambda c: c.weight, default=None)
        if own and own.label.endswith(":") and own.y == ("overlap",) and own.pick == 1:
            hits = label_hits(own, sheet)
            for pane in (pane for pane in reading.panes if pane.matches and len(hits) > 1):
                inside = (h for h in hits if pane.region.holds(h.phrase))
                values = [v for hit in inside for v in from_label(own, hit, pane.region)]
                free = [v for v in values if sheet.is_free(v) and v.y0 > pane.matches[0].top]
                if 0 < len(free) < len(values) / 2:
                    yield field.name, free[0]


def _strays(reading: Reading, level: int) -> Iterator[tuple[Match, list[Phrase]]]:
    sheet = reading.sheet
    # A row that is indented under a record is a detail of it.
    details = {
        m.spot.phrase for m in reading.near if any(isinstance(c, Outermost) for c in m.failed)
    }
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
            # Unknown headings beside the known ones may be another table's.
            known = [i for i, slot in enumerate(match.frame.slots) if slot.name[0] != "?"]
            x0, x1 = match.frame.bounds[known[0]], match.frame.bounds[known[-1] + 1]
            for line in sheet.between(top, bottom):
                free = [
                    phrase
                    for phrase in line.phrases
                    if phrase.x1 > x0 and phrase.x0 < x1 and sheet.is_free(phrase)
                    if pane.region.holds(phrase) and any(map(str.isalnum, phrase.text))
                ]
                if not details.isdisjoint(line.phrases):
                    continue
                if free and not _is_expected(match, line.phrases, free, not (before and after)):
                    yield match, free


def _is_expected(match: Match, line: list[Phrase], free: list[Phrase], outer: bool) -> bool:
    """Whether a line is a total or, at an end of the list, a title, a note or a running foot."""
    if any(is_total(p.text) or is_continuation_note(p.text) for p in line):
        return True
    first, sheet = free[0], match.spot.sheet
    ruled_off = sheet.rulings(first.y0 - first.style.size, first.y0 + first.style.size / 3, first)
    if len(free) == 1 and broad_kind(first.text) == "number" and ruled_off and outer:
        return True
    if not outer:
        return False
    if first.text[0] in _NOTE or (len(free) == 1 and LABELLED.match(first.text)):
        return True
    cells = match.spot.cells.values()
    worded = len(free) < _ROW and all(broad_kind(phrase.text) != "number" for phrase in free)
    title = worded and not any(same_look(first.style, c.style, sheet) for c in cells)
    frame = match.frame
    heading = frame.headings and first.style == frame.headings[0].style != match.spot.phrase.style
    unit = bool(heading) and first.y0 < frame.top + frame.em and broad_kind(first.text) == "text"
    return title or unit or first.words[0] in sheet.furniture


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
