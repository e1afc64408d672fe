"""What became of one document of a batch."""

from dataclasses import dataclass

from lixtopdf.extract.result import Problem, Status


@dataclass(frozen=True, slots=True)
class Outcome:
    file: str
    """The path as the user gave it."""
    status: Status
    records: int = 0
    """The number of rows that it gave."""
    problems: tuple[Problem, ...] = ()
    wrapper: str | None = None
    """The wrapper that was picked for it, where there were several."""
