"""The lines that divide a table, drawn or implied by shading, and the frames that they form."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from lixtopdf.layout.page import Page
from lixtopdf.spatial.box import Box
from lixtopdf.understand.spans import union

SNAP = 1.0  # points: strokes this close are one line to the eye, whatever the size of the type
TOUCH = 3.0  # points: producers leave such gaps at corners and between double lines
WHITE = 0xFFFFFF
ABUT = 0.3  # points: fills this close show no seam


class Rule(NamedTuple):
    """A straight line at one coordinate, from `start` to `end` along the other."""

    at: float
    start: float
    end: float


class Rules:
    """Parallel rules, in order, with the strokes of one line joined."""

    def __init__(self, strokes: Iterable[Rule] = ()) -> None:
        self.all: list[Rule] = []
        level: list[Rule] = []
        for stroke in sorted(strokes):
            if level and stroke.at - level[0].at > SNAP:
                self._add(level)
                level = []
            level.append(stroke)
        if level:
            self._add(level)
        self._at = [rule.at for rule in self.all]

    def _add(self, level: list[Rule]) -> None:
        at = (level[0].at + level[-1].at) / 2
        spans = union([(rule.start, rule.end) for rule in level], SNAP * 2)
        self.all += [Rule(at, start, end) for start, end in spans]

    def between(self, low: float, high: float) -> list[Rule]:
        return self.all[bisect_left(self._at, low) : bisect_right(self._at, high)]

    def parts(self, low: float, high: float, along: float) -> bool:
        """Say whether a rule lies between two coordinates at one place along them."""
        return any(rule.start <= along <= rule.end for rule in self.between(low, high))

    def cover(self, low: float, high: float, start: float, end: float) -> float:
        """Return the share of a stretch that the rules between two coordinates run along."""
        spans = [(max(rule.start, start), min(rule.end, end)) for rule in self.between(low, high)]
        if not spans or end <= start:
            return 0.0
        return sum(b - a for a, b in union([s for s in spans if s[0] < s[1]], 0)) / (end - start)

    def within(self, low: float, high: float, start: float, end: float) -> "Rules":
        return Rules(r for r in self.between(low, high) if r.start < end and r.end > start)


class Mesh(NamedTuple):
    across: Rules
    down: Rules

    def within(self, box: Box) -> "Mesh":
        return Mesh(
            self.across.within(box.y0, box.y1, box.x0, box.x1),
            self.down.within(box.x0, box.x1, box.y0, box.y1),
        )

    def plus(self, other: "Mesh") -> "Mesh":
        return Mesh(
            Rules(self.across.all + other.across.all), Rules(self.down.all + other.down.all)
        )


class Frame(NamedTuple):
    """Rules that touch one another."""

    box: Box
    mesh: Mesh


def drawn(page: Page) -> Mesh:
    return Mesh(
        Rules([Rule(r.y0, r.x0, r.x1) for r in page.horizontals]),
        Rules([Rule(r.x0, r.y0, r.y1) for r in page.verticals]),
    )


def shaded(page: Page) -> Mesh:
    """Return the outlines of shaded areas. One area is often painted as many rectangles."""
    by_colour = defaultdict(list)
    for fill in page.fills:
        if fill.colour != WHITE:
            by_colour[fill.colour].append(Box(fill.x0, fill.y0, fill.x1, fill.y1))
    across: list[Rule] = []
    down: list[Rule] = []
    for boxes in by_colour.values():
        across += _outline(boxes)
        down += _outline([Box(b.y0, b.x0, b.y1, b.x1) for b in boxes])
    return Mesh(Rules(across), Rules(down))


def _outline(boxes: list[Box]) -> list[Rule]:
    """Return the parts of the boxes' top and bottom edges that have no box on their other side."""
    edges = [(b.y0 - ABUT, b.y0, b) for b in boxes] + [(b.y1 + ABUT, b.y1, b) for b in boxes]
    waiting = sorted(boxes, key=lambda box: -box.y0)
    active: list[Box] = []
    outline = []
    last, covered = None, []
    for outside, at, box in sorted(edges):
        if outside != last:
            while waiting and waiting[-1].y0 <= outside:
                active.append(waiting.pop())
            active = [other for other in active if other.y1 >= outside]
            last, covered = outside, union([(other.x0, other.x1) for other in active], ABUT)
        start = box.x0
        for low, high in covered:
            if high > start and low < box.x1:
                if low - start > SNAP:
                    outline.append(Rule(at, start, low))
                start = high
        if box.x1 - start > SNAP:
            outline.append(Rule(at, start, box.x1))
    return outline


def frames(mesh: Mesh) -> list[Frame]:
    """Return the connected groups of rules that run both ways, smallest first."""
    group_of: dict[Rule, list[Rule]] = {}
    posts: dict[int, list[Rule]] = {}
    for post in mesh.down.all:
        group: list[Rule] | None = None
        for rule in mesh.across.between(post.start - TOUCH, post.end + TOUCH):
            if not rule.start - TOUCH <= post.at <= rule.end + TOUCH:
                continue
            other = group_of.get(rule)
            if other is None:
                other = group_of[rule] = [rule]
                posts[id(other)] = []
            if group is None:
                group = other
            elif other is not group:
                if len(other) > len(group):
                    group, other = other, group
                group += other
                posts[id(group)] += posts.pop(id(other))
                group_of.update(dict.fromkeys(other, group))
        if group is not None:
            posts[id(group)].append(post)
    found = []
    for key, across in {id(group): group for group in group_of.values()}.items():
        down = posts[key]
        box = Box(
            min(rule.start for rule in across),
            min(min(rule.at for rule in across), min(post.start for post in down)),
            max(rule.end for rule in across),
            max(max(rule.at for rule in across), max(post.end for post in down)),
        )
        found.append(Frame(box, Mesh(Rules(across), Rules(down))))
    return sorted(found, key=lambda frame: frame.box.width * frame.box.height)
