"""The values on a page: the user's marks and the wrapper's matches, put together."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from lixtopdf.gui.jobs.findings import Match
from lixtopdf.gui.model.draft import Draft
from lixtopdf.gui.model.library import Entry
from lixtopdf.induce.propose.aims import overlap
from lixtopdf.wrapper.examples import Example, Mark


@dataclass(frozen=True, slots=True)
class Spot:
    """A value on the page: one that the user marked, one that the wrapper matched, or both."""

    field: str
    record: Example
    """The example if the value is marked, and else the match in the form of one."""
    marked: bool
    match: Match | None = None

    @property
    def marks(self) -> tuple[Mark, ...]:
        return self.record.fields[self.field]

    @property
    def text(self) -> str:
        """What the wrapper takes here."""
        return self.match.texts[self.field] if self.match else ""


def matches_on(entry: Entry, page: int) -> list[Match]:
    """Return the latest that is known of the matches on a page."""
    found = entry.preview if entry.preview and page in entry.preview.pages else entry.findings
    matches = found.matches(page) if found else []
    if (sketch := entry.sketch) is None or page not in sketch.pages:
        return matches
    rest = (
        match._replace(marks={n: m for n, m in match.marks.items() if n not in sketch.fields})
        for match in matches
    )
    return [*sketch.matches(page), *(match for match in rest if match.marks)]


def as_example(draft: Draft, entry: Entry, match: Match) -> Example:
    """Return a match as the example that would confirm it."""
    known = draft.fields
    fields = {name: marks for name, marks in match.marks.items() if name in known}
    pattern = draft.level_of(next(iter(fields))).name if fields else match.pattern
    return Example(pattern, fields, entry.name, partial=True)


def spots_on(draft: Draft, entry: Entry, page: int) -> Iterator[Spot]:
    """Yield the values on a page, the marked ones last."""
    marked: dict[str, list[Spot]] = {}
    for example in draft.examples.examples:
        for name, marks in example.fields.items() if example.document == entry.name else ():
            if any(mark.page == page for mark in marks):
                marked.setdefault(name, []).append(Spot(name, example, marked=True))
    for match in matches_on(entry, page):
        record = as_example(draft, entry, match)
        for name, marks in record.fields.items():
            for index, spot in enumerate(marked.get(name, ())):
                if overlap(spot.marks, marks):
                    marked[name][index] = replace(spot, match=spot.match or match)
                    break
            else:
                yield Spot(name, record, marked=False, match=match)
    yield from (spot for spots in marked.values() for spot in spots)
