"""Printed page numbers, which show that a page is missing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from lixtopdf.concepts.ontology import builtin
from lixtopdf.extract.result import Problem
from lixtopdf.extract.sheets import Sheet
from lixtopdf.layout.text import Line
from lixtopdf.spatial.box import Box

# In lines: how far from the top or the bottom of a page its number stands.
_MARGIN = 3
# In pages: the most that are taken to be lost from the start or the end of a file.
_LOST = 2
# "Page 2", "Seite 2 von 7". After another word, as in "see page 2", it is a reference.
_LABELLED = re.compile(
    r"(?<![^\W\d] )(?<!\w)([^\W\d]+)(?: (?i:n[^\W\d]{0,5}))?[.:]?"  # the label, and "number"
    r" *(\d{1,5})"  # the number
    r"(?: *(?:/|[^\W\d]{1,3}) *(\d{1,5}))?"  # the count, after a slash or a short word
    r"(?![\w.,/-])"
)
_COUNTED = re.compile(r"([1-9]\d{0,3}) of ([1-9]\d{0,3})")
# This could be a date or a score, so it counts only in the first or the last line.
_BARE = re.compile(r"([1-9]\d{0,3}) ?(?:/|of) ?([1-9]\d{0,3})")


@dataclass(frozen=True, slots=True)
class Folio:
    """The number that is printed on a page of the file."""

    page: int
    following: int
    """How many pages the file has after this one."""
    number: int
    count: int
    """The number of the last page, or 0 if that is not printed."""
    box: Box


def folio_of(sheet: Sheet) -> Folio | None:
    """Return the page's printed number, looking at its foot before its head."""
    lines = sheet.lines
    for line in (*reversed(lines[-_MARGIN:]), *lines[:_MARGIN]):
        is_outermost = line is lines[0] or line is lines[-1]
        for number, count in _numbers_in(line, _BARE if is_outermost else _COUNTED):
            if not count or number <= count:
                following = sheet.book.document.page_count - sheet.number
                return Folio(sheet.number, following, number, count, sheet.page.to_display(line))
    return None


def _numbers_in(line: Line, unlabelled: re.Pattern[str]) -> Iterator[tuple[int, int]]:
    """Yield what could be a page's number, each with the count of pages or else 0."""
    texts = [phrase.text for phrase in line.phrases]
    for match in _LABELLED.finditer("  ".join(texts)):
        if "page" in builtin().labels_of(match[1]):
            yield int(match[2]), int(match[3] or 0)
    for text in texts:
        if whole := unlabelled.fullmatch(text):
            yield int(whole[1]), int(whole[2])


def missing_pages(folios: list[Folio], ends: bool, most: float = _LOST) -> Iterator[Problem]:
    """Yield the gaps in the numbers and, if `ends`, up to `most` pages that an end lacks."""
    for before, after in pairwise([None, *folios, None]):
        if before and after and before.count == after.count and after.number > before.number:
            if after.number - before.number > after.page - before.page:
                message = f"the page numbers jump from {before.number} to {after.number}"
                yield Problem(f"{message}, so a page is missing", after.page, after.box)
        elif ends:
            yield from _missing_ends(before, after, most)


def _missing_ends(before: Folio | None, after: Folio | None, most: float) -> Iterator[Problem]:
    """Yield what is missing where one run of numbers ends and the next starts."""
    # A file that lacks many pages is an excerpt, which whoever cut it knows.
    if after and 0 < after.number - after.page + (before.page if before else 0) <= most:
        message = f"the page numbers start at {after.number}, so a page is missing"
        yield Problem(message, after.page, after.box)
    if before:
        unnumbered = after.page - before.page - 1 if after else before.following
        if 0 < before.count - before.number - unnumbered <= most:
            message = f"the pages end at number {before.number} of {before.count}"
            yield Problem(message, before.page, before.box)
