"""Coordinate systems that are turned against the page as displayed."""

from dataclasses import dataclass
from math import cos, radians, sin

from lixtopdf.spatial.box import Box, Boxed, box_of


@dataclass(frozen=True, slots=True)
class Frame:
    """Axes whose x runs along (cos, sin) of the outer system, and whose origin is at (x, y)."""

    cos: float = 1.0
    sin: float = 0.0
    x: float = 0.0
    y: float = 0.0

    @classmethod
    def turned(cls, degrees: float) -> "Frame":
        """Return the frame in which text that is turned clockwise by the angle stands upright."""
        # Rounding makes quarter turns exact.
        return cls(round(cos(radians(degrees)), 12), round(sin(radians(degrees)), 12))

    @classmethod
    def of_page(cls, degrees: float, width: float, height: float) -> "Frame":
        """Return the turned frame in which a page of that size lies against both axes."""
        frame = cls.turned(degrees)
        page = frame.inward(Box(0, 0, width, height))
        x, y, _, _ = frame.outward(Box(page.x0, page.y0, page.x0, page.y0))
        return cls(frame.cos, frame.sin, x, y)

    @property
    def inverse(self) -> "Frame":
        c, s = self.cos, self.sin
        return Frame(c, -s, -self.x * c - self.y * s, self.x * s - self.y * c)

    def matrix_inward(self, scale: float = 1.0) -> tuple[float, ...]:
        """Return the PDF matrix that takes the outer system into this frame, enlarged."""
        back = self.inverse
        return tuple([scale * v for v in (back.cos, back.sin, -back.sin, back.cos, back.x, back.y)])

    def outward(self, box: Boxed) -> Box:
        """Return the box around this frame's box in the outer system."""
        c, s = self.cos, self.sin
        x0, x1, y0, y1 = box.x0, box.x1, box.y0, box.y1
        if c == 1.0:
            return box_of((x0 + self.x, y0 + self.y, x1 + self.x, y1 + self.y))
        xs = (x0 * c - y0 * s, x1 * c - y0 * s, x0 * c - y1 * s, x1 * c - y1 * s)
        ys = (x0 * s + y0 * c, x1 * s + y0 * c, x0 * s + y1 * c, x1 * s + y1 * c)
        return Box(min(xs) + self.x, min(ys) + self.y, max(xs) + self.x, max(ys) + self.y)

    def inward(self, box: Boxed) -> Box:
        """Return the box around the outer system's box in this frame."""
        return self.inverse.outward(box)
