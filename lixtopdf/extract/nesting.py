"""Puts each record inside its parent, and joins the pieces of one that goes on over pages."""

from lixtopdf.extract.drafts import Draft
from lixtopdf.extract.result import Problem
from lixtopdf.extract.search import SURE
from lixtopdf.extract.texts import magnitude
from lixtopdf.wrapper.model import Pattern

# A page starts a new record if it has this share of the fields that a first page has.
_FIRST_PAGE = 0.6
# In points: keys whose baselines are nearer stand in one row of cards or panels.
_LEVEL = 4.0
# Where the children of a parent may come before it.
_LATE = ("above", "around")


class Nest:
    """Takes drafts in reading order."""

    def __init__(self, patterns: tuple[Pattern, ...]) -> None:
        self.patterns = patterns
        self.roots: list[Draft] = []
        self.orphans: list[Draft] = []
        self._open: list[Draft] = []

    def add(self, draft: Draft) -> None:
        level, pattern = draft.level, self.patterns[draft.level]
        if draft.detached:
            del self._open[level - 1 :]
        if level and not self._find_parent(draft):
            return
        siblings = self._open[level - 1].children if level else self.roots
        last = siblings[-1] if siblings else None
        if last and self._continues(last, draft, pattern):
            _absorb(last, draft, pattern)
            # What was open inside it stays open.
            if self._open[level : level + 1] != [last]:
                self._open[level:] = [last]
        else:
            siblings.append(draft)
            self._open[level:] = [draft]
        if pattern.children == "above":
            del self._open[level:]

    def finish(self) -> list[Draft]:
        _prune(self.roots, self.patterns)
        _sort(self.roots, self.patterns)
        return self.roots

    def _find_parent(self, draft: Draft) -> bool:
        """Open the parents of a record. Those that have not been seen yet are left empty."""
        level = draft.level
        while len(self._open) < level:
            outer = self.patterns[len(self._open)]
            if outer.filters and outer.children not in _LATE:
                self.orphans.append(draft)
                if self.patterns[level].orphans == "skip":
                    return False
            empty = Draft(len(self._open), draft.page, {})
            (self._open[-1].children if self._open else self.roots).append(empty)
            self._open.append(empty)
        parent = self._open[level - 1]
        if self.patterns[level - 1].order == "across" and not _is_in_lane(draft, parent):
            uncles = self._open[level - 2].children if level > 1 else self.roots
            self._open[level - 1] = next((p for p in uncles[::-1] if _is_in_lane(draft, p)), parent)
        return True

    def _continues(self, last: Draft, draft: Draft, pattern: Pattern) -> bool:
        if not last.values:
            return not pattern.filters or pattern.children in _LATE
        if not pattern.filters:
            return not _starts_anew(last, draft, pattern)
        shared = last.values.keys() & draft.values.keys()
        repeated = draft.leads and pattern.child is not None and bool(shared)
        return repeated and all(_agree(last.values[n].text, draft.values[n].text) for n in shared)


def _agree(first: str, again: str) -> bool:
    return first.replace(" ", "") == again.replace(" ", "")


def _starts_anew(last: Draft, draft: Draft, pattern: Pattern) -> bool:
    """Whether a page is the first of another record, as in a file of several forms."""
    early = [field.name for field in pattern.fields if not field.late and field.name in last.values]
    sure = [name for name in early if draft.shares.get(name, 0) >= min(SURE, last.shares[name])]
    sure = [name for name in sure if draft.ranks.get(name, 0) <= last.ranks.get(name, 0)]
    differing = [n for n in sure if not _agree(last.values[n].text, draft.values[n].text)]
    if not differing or all(last.shares[name] < SURE - 0.2 for name in differing):
        return False
    return len(sure) >= _FIRST_PAGE * len(early) and not any(
        locator.last for field in pattern.fields if field.name in differing for locator in field.locators
    )


def _absorb(record: Draft, piece: Draft, pattern: Pattern) -> None:
    record.suspects |= piece.suspects
    for field in pattern.fields:
        name = field.name
        if (value := piece.values.get(name)) is None:
            continue
        old, new = record.shares.get(name, 1.0), piece.shares.get(name, 1.0)
        last = any(locator.last for locator in field.locators)
        rank = piece.ranks.get(name, 0)
        if name not in record.values or rank != record.ranks.get(name, 0):
            better, tied = name not in record.values or rank < record.ranks.get(name, 0), False
        elif field.locators[rank].greatest:
            better, tied = magnitude(value.text) > magnitude(record.values[name].text), False
        else:
            tied = abs(new - old) <= 1e-6
            better = last if tied else new > old
        if better:
            record.values[name], record.shares[name], record.ranks[name] = value, new, rank
            record.doubts.pop(name, None)
            if name in piece.doubts:
                record.doubts[name] = piece.doubts[name]
        elif tied and not _agree(record.values[name].text, value.text):
            message = f"{name} is “{record.values[name].text}”, but here it is “{value.text}”"
            record.doubts.setdefault(name, Problem(message, value.page, value.box))
    if not pattern.filters:
        record.certainty = min(record.shares.values(), default=1.0)
        record.page = min(value.page for value in record.values.values())


def _is_in_lane(draft: Draft, parent: Draft) -> bool:
    return not parent.values or parent.lane[0] <= draft.place[0] < parent.lane[1]


def _prune(siblings: list[Draft], patterns: tuple[Pattern, ...]) -> None:
    """Drop the parents with nothing in them, where their pattern says that those are none."""
    if siblings and (pattern := patterns[siblings[0].level]).child:
        for draft in siblings:
            _prune(draft.children, patterns)
        if pattern.childless == "skip":
            siblings[:] = [draft for draft in siblings if draft.children]


def _sort(siblings: list[Draft], patterns: tuple[Pattern, ...]) -> None:
    """Order the records that are read across the page by rows."""
    if not siblings:
        return
    pattern = patterns[siblings[0].level]
    if pattern.order == "across":
        rows: dict[int, tuple[int, float]] = {}
        row = (0, 0.0)
        for draft in sorted(siblings, key=lambda d: (d.page, d.place[1])):
            if draft.page != row[0] or draft.place[1] - row[1] > _LEVEL:
                row = (draft.page, draft.place[1])
            rows[id(draft)] = row
        siblings.sort(key=lambda draft: (rows[id(draft)], draft.place[0]))
    if pattern.child:
        for draft in siblings:
            _sort(draft.children, patterns)
