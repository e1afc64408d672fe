"""What stands above and below a passage, found without looking at the whole page."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator

from lixtopdf.spatial.tbrr import THICKNESS, Relation, relate
from lixtopdf.understand.passages import Passage

_APART = (Relation.PRECEDES, Relation.MEETS, Relation.MET_BY, Relation.PRECEDED_BY)


def share_width(a: Passage, b: Passage, size: float) -> bool:
    """Whether one passage is over or under the other, by more than their thick boundaries."""
    if a.x1 < b.x0 or b.x1 < a.x0:
        return False
    return relate(a.x0, a.x1, b.x0, b.x1, THICKNESS * size) not in _APART


class Stacking:
    def __init__(self, passages: Iterable[Passage], size: float) -> None:
        self._size = size
        self._by_top = sorted(passages, key=lambda passage: passage.y0)
        self._by_bottom = sorted(self._by_top, key=lambda passage: passage.y1)

    def over(self, passage: Passage) -> Passage | None:
        """Return the nearest passage that ends above this one's end, and starts above it."""
        end = bisect_left(self._by_bottom, passage.y1 + self._size, key=lambda other: other.y1)
        nearest_first = (self._by_bottom[index] for index in range(end - 1, -1, -1))
        return next(
            (p for p in nearest_first if p.y0 < passage.y0 and share_width(p, passage, self._size)),
            None,
        )

    def under(self, passage: Passage) -> Iterator[Passage]:
        """Yield the passages that start lower down, nearest first."""
        start = bisect_right(self._by_top, passage.y0, key=lambda other: other.y0)
        for index in range(start, len(self._by_top)):
            if share_width(self._by_top[index], passage, self._size):
                yield self._by_top[index]
