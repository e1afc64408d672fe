"""Whole rulings from the pieces in which they are drawn."""

from collections.abc import Iterator

from lixtopdf.pdf.content import Ruling

# In points: pieces that are this close across their direction look like one line.
_SAME_LINE = 1.2
# In points: the widest gap in a dashed line, or where lines cross.
_DASH = 3.0
# In points: anything shorter is a speck, a minus sign or the side of a thick line.
_SHORTEST = 4.5

Piece = tuple[float, float, float]


def horizontal_rulings(pieces: list[Piece]) -> list[Ruling]:
    """Return the rulings from top to bottom."""
    return [Ruling(x0, y, x1, y) for y, x0, x1 in _merged(pieces)]


def vertical_rulings(pieces: list[Piece]) -> list[Ruling]:
    """Return the rulings from left to right."""
    return [Ruling(x, y0, x, y1) for x, y0, y1 in _merged(pieces)]


def _merged(pieces: list[Piece]) -> list[Piece]:
    merged = []
    for track in _tracks(pieces):
        track.sort()
        start, end, level = track[0]
        longest = end - start
        for low, high, at in track:
            if low > end + _DASH:
                merged.append((level, start, end))
                start, end, level, longest = low, high, at, high - low
            elif high > end:
                end = high
                if high - low > longest:
                    level, longest = at, high - low
        merged.append((level, start, end))
    return sorted([piece for piece in merged if piece[2] - piece[1] >= _SHORTEST])


def _tracks(pieces: list[Piece]) -> Iterator[list[Piece]]:
    """Group the pieces that lie on one line, each as its start, end and level."""
    track: list[Piece] = []
    for level, start, end in sorted(pieces):
        if track and (level - track[-1][2] > _SAME_LINE or level - track[0][2] > 2 * _SAME_LINE):
            yield track
            track = []
        track.append((start, end, level))
    if track:
        yield track
