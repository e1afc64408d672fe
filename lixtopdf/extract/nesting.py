"""Puts each record inside its parent, and joins the pieces of one that goes on over pages."""

from lixtopdf.extract.drafts import Draft
from lixtopdf.extract.result import Problem
from lixtopdf.extract.search import SURE
from lixtopdf.extract.texts import magnitude
from lixtopdf.wrapper.model import Field, Pattern

# A page starts a new record if it has this share of the fields that a first page has.
_FIRST_PAGE = 0.6
# A value with less than this share of its evidence is too weak for another to contradict it.
_CREDIBLE = SURE - 0.2
# A title with nothing under it only looks like one if it is less certain than this or, away from
# the lists, at all uncertain.
_LOOK_ALIKE = 0.8
# Between two groups, one is a title though the space and the text around it are unusual.
_AMID = 0.65
# Shares of evidence that are this close differ by rounding alone.
_TIE = 1e-6
# In points: keys whose baselines are nearer stand in one row of cards or panels.
_LEVEL = 4.0
# Where the children of a parent may come before it.
_LATE = ("above", "around")


class Nest:
    """The tree of a document's records, which grows as drafts are added in reading order."""

    def __init__(self, patterns: tuple[Pattern, ...]) -> None:
        self.patterns = patterns
        self.roots: list[Draft] = []
        self.orphans: list[Draft] = []
        # For each level, outermost first, the record that takes the next children.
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
        """Return the outermost records, with everything in its final order."""
        _prune(self.roots, self.patterns)
        _sort(self.roots, self.patterns)
        return self.roots

    def _find_parent(self, draft: Draft) -> bool:
        """Open the parents of a record, or return False if it is an orphan that is skipped.

        Parents that have not been seen yet are left empty.
        """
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
            in_lane = (uncle for uncle in reversed(uncles) if _is_in_lane(draft, uncle))
            self._open[level - 1] = next(in_lane, parent)
        return True

    def _continues(self, last: Draft, draft: Draft, pattern: Pattern) -> bool:
        """Whether a draft is another piece of the record before it."""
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
    early = [field for field in pattern.fields if not field.late and field.name in last.values]
    sure = [field for field in early if _is_as_sure(draft, last, field.name)]
    differing = [
        field
        for field in sure
        if not _agree(last.values[field.name].text, draft.values[field.name].text)
    ]
    return (
        any(last.shares[field.name] >= _CREDIBLE for field in differing)
        and len(sure) >= _FIRST_PAGE * len(early)
        and not any(map(_takes_last, differing))
    )


def _is_as_sure(draft: Draft, last: Draft, name: str) -> bool:
    """Whether a draft has a field on evidence as good as the last record's, or beyond doubt."""
    has_evidence = draft.shares.get(name, 0) >= min(SURE, last.shares[name])
    return has_evidence and draft.ranks.get(name, 0) <= last.ranks.get(name, 0)


def _takes_last(field: Field) -> bool:
    return any(locator.last for locator in field.locators)


def _absorb(record: Draft, piece: Draft, pattern: Pattern) -> None:
    """Add a later piece to a record. For each field the better value stays."""
    record.suspects |= piece.suspects
    # Unpacked drafts share their empty dictionaries.
    record.shares, record.ranks = dict(record.shares), dict(record.ranks)
    record.doubts = dict(record.doubts)
    for field in pattern.fields:
        if field.name in piece.values:
            _absorb_field(record, piece, field)
    if not pattern.filters:
        record.certainty = min(record.shares.values(), default=1.0)
        record.page = min(value.page for value in record.values.values())


def _absorb_field(record: Draft, piece: Draft, field: Field) -> None:
    name = field.name
    old, new = record.values.get(name), piece.values[name]
    old_share, share = record.shares.get(name, 1.0), piece.shares.get(name, 1.0)
    old_rank, rank = record.ranks.get(name, 0), piece.ranks.get(name, 0)
    if old is None:
        is_better = True
    elif rank != old_rank:
        is_better = rank < old_rank
    elif field.locators[rank].greatest:
        is_better = magnitude(new.text) > magnitude(old.text)
    elif abs(share - old_share) > _TIE:
        is_better = share > old_share
    else:
        is_better = _takes_last(field)
        if not is_better and not _agree(old.text, new.text):
            message = f"{name} is “{old.text}”, but here it is “{new.text}”"
            record.doubts.setdefault(name, Problem(message, new.page, new.box))
    if is_better:
        record.values[name], record.shares[name], record.ranks[name] = new, share, rank
        record.doubts.pop(name, None)
        if name in piece.doubts:
            record.doubts[name] = piece.doubts[name]


def _is_in_lane(draft: Draft, parent: Draft) -> bool:
    return not parent.values or parent.lane[0] <= draft.place[0] < parent.lane[1]


def _prune(siblings: list[Draft], patterns: tuple[Pattern, ...]) -> None:
    """Drop the parents with nothing in them, where their pattern says that those are none."""
    if siblings and (pattern := patterns[siblings[0].level]).child:
        for draft in siblings:
            _prune(draft.children, patterns)
        if pattern.childless == "skip":
            siblings[:] = [draft for draft in siblings if draft.children]
        elif pattern.filters and pattern.children == "below":
            pages = {child.page for draft in siblings for child in draft.children}
            triples = zip(siblings, siblings[1:], siblings[2:], strict=False)
            amid = {id(b) for a, b, c in triples if a.children and c.children and a.page == c.page}
            siblings[:] = [
                draft
                for draft in siblings
                if draft.children
                or (id(draft) in amid and draft.certainty >= _AMID)
                or draft.certainty >= (_LOOK_ALIKE if draft.page in pages or not pages else 1)
            ]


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
