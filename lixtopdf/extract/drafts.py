"""What the scan of some pages hands on: records that are not yet nested, and problems."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass, field

from lixtopdf.extract.folios import Folio
from lixtopdf.extract.result import Problem, Value


@dataclass(slots=True, eq=False)
class Draft:
    """A record, or the piece of one that stands on one page."""

    level: int
    page: int
    values: dict[str, Value]
    certainty: float = 1.0
    shares: dict[str, float] = field(default_factory=dict)
    """For the fields that were searched for, the share of the evidence that they have."""
    doubts: dict[str, Problem] = field(default_factory=dict)
    """What is amiss with a field's value, should it be kept."""
    suspects: Set[str] = frozenset()
    """The empty fields of which there is a sign on the page."""
    broken: tuple[str, ...] = ()
    """The fields whose cells hold texts that stand apart."""
    lane: tuple[float, float] = (0.0, 0.0)
    """The left and the right edge of its column of the page."""
    place: tuple[float, float] = (0.0, 0.0)
    """The left edge and the baseline of its key."""
    leads: bool = False
    """It is the first of its pattern in its column of the page."""
    detached: bool = False
    """Its parent is still to come."""
    totals: dict[str, list[Value]] = field(default_factory=dict)
    """The totals that are printed under its fields."""
    children: list[Draft] = field(default_factory=list)
    ranks: dict[str, int] = field(default_factory=dict)
    """For the fields that a later locator than the first has found, its index."""


@dataclass(slots=True)
class Scan:
    """What a run of pages holds."""

    drafts: list[Draft] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    """Those that stand whatever the document turns out to be."""
    doubts: list[Problem] = field(default_factory=list)
    """Those that matter only if it is of the wrapper's family."""
    folios: list[Folio] = field(default_factory=list)
    landmarks: set[str] = field(default_factory=set)
    fonts: set[str] = field(default_factory=set)
    """Those of the wrapper's fonts that the pages have, where the landmarks say too little."""
    evidence: list[str] = field(default_factory=list)
    """Texts that show how the document writes numbers and dates."""
