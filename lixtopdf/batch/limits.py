"""What a document may take before it is given up."""

from dataclasses import dataclass

from lixtopdf.errors import LixtoError

LONGEST_TIME_LIMIT = 1_000_000
"""Seconds. Timers on Windows go little further."""


@dataclass(frozen=True, slots=True)
class Limits:
    seconds: float = 60
    """For each page, so that a long file is not cut short and a hang in it is still found soon."""
    megabytes: int = 4096

    def __post_init__(self) -> None:
        if not 0 < self.seconds <= LONGEST_TIME_LIMIT:
            raise LixtoError(f"the time limit must be above 0 and at most {LONGEST_TIME_LIMIT} s")
        if not self.megabytes > 0:
            raise LixtoError("the memory limit must be above 0")
