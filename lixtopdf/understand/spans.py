"""Stretches along one axis."""

Span = tuple[float, float]


def union(spans: list[Span], reach: float) -> list[Span]:
    """Join the spans that are within reach. With a negative reach, they must overlap by that."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start - joined[-1][1] <= reach:
            if end > joined[-1][1]:
                joined[-1] = (joined[-1][0], end)
        else:
            joined.append((start, end))
    return joined
