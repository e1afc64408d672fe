"""Builds the chain of patterns for one choice of anchors, and replays it on the sample."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from lixtopdf.extract.family import own_labels
from lixtopdf.extract.rows import Match
from lixtopdf.extract.scanner import Found, Scanner
from lixtopdf.extract.search import Scope, Search
from lixtopdf.extract.sheets import SAME_ROW, Book
from lixtopdf.induce.anchors import Anchor
from lixtopdf.induce.filters import Learnt
from lixtopdf.induce.labels import Wording
from lixtopdf.induce.locators import SearchLearner, Shown, column_locator, without_flags
from lixtopdf.induce.sample import Instance, Marked, Sample, stacked
from lixtopdf.layout.text import Phrase
from lixtopdf.wrapper.model import Field, Locator, Pattern, chain_of, nest

# In records: how many of the sample's are used to learn the fields.
_SETTLED = 200
# In font sizes: a child this near a parent's baseline is beside it, and on that very line.
_BESIDE, _ON_LINE = 1.1, 0.3
# In font sizes: a child that is further above a parent does not show that parent to be centred.
_JUST_ABOVE = 3
# The share of the parents that must be centred on their children, for all to be taken so.
_CENTRED = 0.15
# The share of the records that must have a neighbour on their line, for them to read across.
_IN_ROWS = 0.7
# In font sizes: a field that starts further left of its row is in another part of the page.
_WIDEST_MARGIN = 15


@dataclass(slots=True)
class Plan:
    """How one pattern finds its records. Without an anchor it takes whole pages."""

    anchor: Anchor | None
    filters: list[Learnt]

    @property
    def matches(self) -> list[Match]:
        return [match for learnt in self.filters for match in learnt.matches]


def build(sample: Sample, wording: Wording, plans: list[Plan]) -> tuple[Pattern, ...]:
    """Return the patterns, with a locator for each field for which one could be found."""
    bare = tuple(_bare(sample, level, plans) for level in range(len(plans)))
    for book in sample.books:
        book.labels = set()
    scopes: list[list[Scope]] = [[] for _ in plans]
    for book in sample.books:
        scanner = Scanner(bare, book)
        for number in book.numbers:
            for level, scope in scanner.scopes(number):
                scopes[level].append(scope)
    patterns = [
        replace(pattern, fields=_fields(sample, wording, level, plans[level], scopes[level]))
        for level, pattern in enumerate(bare)
    ]
    return chain_of(nest(patterns))


def scan(sample: Sample, patterns: tuple[Pattern, ...]) -> dict[Book, list[Found]]:
    """Replay the patterns on the pages of the sample."""
    labels = own_labels(patterns[0])
    found = {}
    for book in sample.books:
        book.labels = labels
        scanner = Scanner(patterns, book)
        found[book] = [one for number in book.numbers for one in scanner.records(number)]
    return found


def _bare(sample: Sample, level: int, plans: list[Plan]) -> Pattern:
    """Return a pattern with its filters and its place in the flow, and its columns as fields."""
    plan = plans[level]
    fields = tuple(
        Field(name=name, locators=tuple(Locator(column=c) for c in _columns(plan, name)))
        for name in sample.levels[level].fields
    )
    pattern = Pattern(
        name=sample.levels[level].name,
        filters=tuple(learnt.filter for learnt in plan.filters),
        fields=fields,
    )
    if plan.anchor is None:
        return pattern
    children = plans[level + 1].matches if level + 1 < len(plans) else []
    return replace(
        pattern,
        children=_placement(plan.matches, children),
        order="across"
        if _reads_across(sample, level, plan.anchor, plan.matches, bool(children))
        else "down",
        margin=_margin(sample.positives(level), plan.anchor),
    )


def _columns(plan: Plan, field: str) -> list[str]:
    strips = (learnt.template.strip_of(field) for learnt in plan.filters)
    return list(dict.fromkeys(strip.name for strip in strips if strip))


def _placement(
    parents: list[Match], children: list[Match]
) -> Literal["below", "beside", "around", "above"]:
    """Return where a pattern's children stand."""
    if not parents or not children:
        return "below"
    beside, centred = 0, 0.0
    for parent in parents:
        own = [child for child in children if child.spot.sheet is parent.spot.sheet]
        key, em = parent.spot.phrase, parent.frame.em
        if any(_covers(child, key) for child in own):
            continue
        offsets = [by for child in own if (by := abs(child.top - key.baseline)) < _BESIDE * em]
        beside += bool(offsets)
        between_lines = bool(offsets) and min(offsets) > _ON_LINE * em
        if between_lines or _has_child_above(parent, parents, own):
            # A child above the first parent can be no other's, which all but settles it.
            centred += 1 + (parent is parents[0]) * len(parents) / 6
    if 2 * beside >= len(parents):
        return "around" if centred > _CENTRED * len(parents) else "beside"
    return "above" if _follow(parents, children) else "below"


def _covers(child: Match, key: Phrase) -> bool:
    """Whether a child's key or fields stand in a parent's column, which makes that a heading."""
    own = child.spot.phrase
    marked = (c for name, c in child.spot.cells.items() if not name.startswith(("other-", "?")))
    return (own.x0 <= key.x1 and own.x1 >= key.x0) or any(stacked(cell, key) for cell in marked)


def _has_child_above(parent: Match, parents: list[Match], children: list[Match]) -> bool:
    """Whether a child stands just above a parent, in the first group or in its ruled band."""
    sheet, key, em = parent.spot.sheet, parent.spot.phrase, parent.frame.em
    earlier = [p.top for p in parents if p.spot.sheet is sheet and p.top < parent.top]
    rulings = sheet.rulings(max(earlier), key.y0 + 1, key) if earlier else []
    top = 0.0 if parent is parents[0] else key.y0
    if rulings:
        top = rulings[-1]
    higher = [c.top for c in children if top < c.top < key.baseline - SAME_ROW * em]
    return bool(higher) and key.baseline - max(higher) < _JUST_ABOVE * em


def _follow(parents: list[Match], children: list[Match]) -> bool:
    """Whether the document starts with a child and ends with a parent."""

    def place(match: Match) -> tuple[int, float]:
        return match.spot.sheet.number, match.top

    book = parents[-1].spot.sheet.book
    return (
        len(parents) > 1
        and book.numbers[-1] == book.document.page_count
        and all(place(parents[end]) > place(children[end]) for end in (0, -1))
    )


def _reads_across(
    sample: Sample, level: int, anchor: Anchor, matches: list[Match], parent: bool
) -> bool:
    """Cells, cards and panels stand in rows. Lines of a folded table or of columns do not."""
    if anchor.cross:
        return True
    if not parent and len(anchor.fields) == len(sample.levels[level].fields):
        return False
    rows = Counter((m.spot.sheet, round(m.top / m.frame.em * 2)) for m in matches)
    return sum(count for count in rows.values() if count > 1) >= _IN_ROWS * rows.total() > 0


def _margin(positives: list[Instance], anchor: Anchor) -> float:
    """Return how far, in font sizes, the fields below a record's row start to the left of it."""
    if anchor.cross:
        return 0.0
    reach = 0.0
    for instance in positives:
        if (key := instance.values.get(anchor.key)) is None:
            continue
        left = min(v.host.x0 for name, v in instance.values.items() if name in anchor.fields)
        for value in instance.values.values():
            if value.sheet is key.sheet and value.first.baseline > key.first.baseline:
                reach = max(reach, (left - value.host.x0) / key.first.style.size)
    return round(reach, 1) if reach < _WIDEST_MARGIN else 0.0


def scope_of(instance: Instance, plan: Plan, scopes: list[Scope]) -> Scope | None:
    """Return the scope of the match that an example is."""
    key = instance.values.get(plan.anchor.key) if plan.anchor else None
    values = [key] if key else list(instance.values.values())
    for scope in scopes:
        spot = scope.match.spot if scope.match else None
        if spot and any(v.touches(spot.sheet, c) for v in values for c in spot.cells.values()):
            return scope
    if key:
        return None
    for scope in scopes:
        region = next(scope.regions())
        if region.sheet is values[0].sheet and region.holds(values[0].host):
            return scope
    return None


def _fields(
    sample: Sample, wording: Wording, level: int, plan: Plan, scopes: list[Scope]
) -> tuple[Field, ...]:
    """Learn the fields: those in columns first, then in page order, so each can cite others."""
    names, positives = sample.levels[level].fields, sample.positives(level)
    homes = {i: scope_of(i, plan, scopes) for i in positives} if plan.anchor else {}
    scopes = scopes[:: len(scopes) // _SETTLED + 1]
    by_page = {} if plan.anchor else {next(scope.regions()).sheet: scope for scope in scopes}

    def shown(name: str) -> Shown:
        found: Shown = []
        for instance in positives:
            mark = instance.values.get(name)
            first = min(instance.values.values(), key=lambda value: value.sheet.number)
            scope = homes.get(instance) or by_page.get((mark or first).sheet)
            if scope and (mark or not instance.partial):
                found.append((scope, mark))
        return found

    def position(name: str) -> tuple[bool, int, float, float]:
        mark = next(i.values[name] for i in positives if name in i.values)
        return not _columns(plan, name), mark.sheet.number, _height(mark), mark.first.x0

    learnt: dict[str, list[Locator]] = {}
    marks = [mark for instance in positives for mark in instance.values.values()]
    for name in sorted(names, key=position):
        in_columns = (column_locator(c, shown(name), scopes) for c in _columns(plan, name))
        locators = [locator for locator in in_columns if locator]
        cross = bool(plan.anchor and plan.anchor.cross)
        learner = SearchLearner(shown(name), scopes, None if cross else wording, marks)
        learnt[name] = locators or learner.learn()
        _settle(name, learnt[name], scopes + [s for s in homes.values() if s])
    learnt = without_flags(learnt, positives)
    return tuple(
        Field(name=name, locators=tuple(learnt[name]), late=_is_late(name, plan, positives))
        for name in names
    )


def _height(mark: Marked) -> float:
    """Values that are level have one height, though their baselines differ a little."""
    return min(phrase.baseline for phrase in mark.sheet.row(mark.host))


def _settle(name: str, locators: list[Locator], scopes: list[Scope]) -> None:
    """Note where a field starts in each record, for the fields that will refer to it."""
    for locator in locators[::-1]:
        search = None if locator.column else Search(locator)
        for scope in scopes:
            if search and (choice := search.best(scope)):
                scope.chosen[name] = choice.region.sheet, choice.phrase
            elif scope.match and (cell := scope.match.spot.cells.get(locator.column)):
                scope.chosen[name] = scope.match.spot.sheet, cell


def _is_late(name: str, plan: Plan, positives: list[Instance]) -> bool:
    """Whether a field of a whole-page record is marked after the record's first page."""
    return plan.anchor is None and any(
        i.values[name].sheet.number > min(value.sheet.number for value in i.values.values())
        for i in positives
        if name in i.values
    )
