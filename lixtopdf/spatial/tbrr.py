"""Thick Boundary Rectangle Relations, after Aiello, Monz, Todoran and Worring.

They are Allen's 13 relations between intervals, on each axis, where two ends that lie within a
thickness of each other count as equal.
"""

from enum import StrEnum
from typing import NamedTuple

from lixtopdf.spatial.box import Boxed

# In font sizes. More than the jitter of aligned text, and less than half a character, so that
# an indent of one character is not "the same start".
THICKNESS = 0.25


class Relation(StrEnum):
    """How an interval a lies to an interval b. A relation and its inverse mirror each other."""

    PRECEDES = "precedes"
    MEETS = "meets"
    OVERLAPS = "overlaps"
    FINISHED_BY = "finished-by"
    CONTAINS = "contains"
    STARTS = "starts"
    EQUALS = "equals"
    STARTED_BY = "started-by"
    DURING = "during"
    FINISHES = "finishes"
    OVERLAPPED_BY = "overlapped-by"
    MET_BY = "met-by"
    PRECEDED_BY = "preceded-by"

    @property
    def inverse(self) -> "Relation":
        """How b lies to a."""
        return _INVERSES[self]


_INVERSES = dict(zip(Relation, reversed(Relation), strict=True))


class Relations(NamedTuple):
    """How one box lies to another, from left to right and from top to bottom."""

    x: Relation
    y: Relation

    @property
    def inverse(self) -> "Relations":
        return Relations(self.x.inverse, self.y.inverse)


def relate(a0: float, a1: float, b0: float, b1: float, thickness: float) -> Relation:
    """Return the one relation that the interval from a0 to a1 has to that from b0 to b1."""
    starts, ends = a0 - b0, a1 - b1
    if starts < -thickness:
        if ends >= -thickness:
            return Relation.CONTAINS if ends > thickness else Relation.FINISHED_BY
        gap = b0 - a1
        if gap > thickness:
            return Relation.PRECEDES
        return Relation.OVERLAPS if gap < -thickness else Relation.MEETS
    if starts > thickness:
        if ends <= thickness:
            return Relation.DURING if ends < -thickness else Relation.FINISHES
        gap = a0 - b1
        if gap > thickness:
            return Relation.PRECEDED_BY
        return Relation.OVERLAPPED_BY if gap < -thickness else Relation.MET_BY
    if ends < -thickness:
        return Relation.STARTS
    return Relation.STARTED_BY if ends > thickness else Relation.EQUALS


def relate_boxes(a: Boxed, b: Boxed, font_size: float) -> Relations:
    """Return how a lies to b on both axes, with boundaries as thick as suits the font size."""
    thickness = THICKNESS * font_size
    return Relations(
        relate(a.x0, a.x1, b.x0, b.x1, thickness), relate(a.y0, a.y1, b.y0, b.y1, thickness)
    )
