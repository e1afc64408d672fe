"""Finds a place on the screen for a tag or a button, near its subject and hiding little."""

from collections.abc import Sequence
from functools import reduce

from PySide6.QtCore import QPointF, QRectF, QSizeF

SHIFTS = 6
"""Steps in which the places above and below a thing go from its left end to its right."""
VITAL = 10
"""How many times worse it is to hide another tag, or the value in hand, than other text."""


def beside(subject: QRectF, size: QSizeF, view: QRectF) -> list[QRectF]:
    """Return the places in view that touch a rectangle: above it, to its sides, and below."""
    left, right = subject.left(), subject.right() - size.width()
    shifted = (left + (right - left) * step / SHIFTS for step in range(SHIFTS + 1))
    across = [min(max(x, view.left()), view.right() - size.width()) for x in shifted]
    level = subject.top() + min(0, (subject.height() - size.height()) / 2)
    corners = [
        *((x, subject.top() - size.height()) for x in across),
        (subject.right(), level),
        (left - size.width(), level),
        *((x, subject.bottom()) for x in across),
    ]
    places = (QRectF(QPointF(x, y), size) for x, y in corners)
    return [place for place in places if view.adjusted(-1, -1, 1, 1).contains(place)]


def least_hiding(
    places: Sequence[QRectF], texts: Sequence[QRectF], vital: Sequence[QRectF] = ()
) -> QRectF:
    """Return the first of the places that hide least."""
    reach = reduce(QRectF.united, places)
    weighed = [
        (rect, weight)
        for rects, weight in ((texts, 1), (vital, VITAL))
        for rect in filter(reach.intersects, rects)
    ]

    def hidden(place: QRectF) -> int:
        parts = ((place.intersected(rect), weight) for rect, weight in weighed)
        return round(sum(part.width() * part.height() * weight for part, weight in parts))

    return min(places, key=hidden)
