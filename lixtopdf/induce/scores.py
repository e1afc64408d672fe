"""Which of a filter's candidates meet which conditions, worked out once for each."""

from collections.abc import Iterable
from dataclasses import replace

from lixtopdf.extract.evidence import Spot
from lixtopdf.extract.rows import BY_ORDER, LIMIT, Match, best_of, judge
from lixtopdf.wrapper.conditions import Condition, Spaced


class Scores:
    def __init__(self, candidates: list[Match]) -> None:
        self.matches = {match.spot: match for match in candidates}
        self._failing: dict[Condition, set[Spot]] = {}
        self._latest: list[Condition] | None = None
        self._costs: dict[Spot, float] = {}

    def failing(self, condition: Condition) -> set[Spot]:
        key = replace(condition, weight=1.0)
        if key not in self._failing:
            holds = judge(key)
            self._failing[key] = {spot for spot in self.matches if not holds(spot)}
        return self._failing[key]

    def costs(self, conditions: list[Condition]) -> dict[Spot, float]:
        if conditions != self._latest:
            self._latest = list(conditions)
            self._costs = {spot: BY_ORDER * m.by_order for spot, m in self.matches.items()}
            for condition in conditions:
                for spot in self.failing(condition):
                    self._costs[spot] += condition.weight
        return self._costs

    def under(self, conditions: list[Condition], limit: float) -> list[Spot]:
        return [spot for spot, cost in self.costs(conditions).items() if cost < limit]

    def records(self, conditions: list[Condition], without: Iterable[Spot] = ()) -> list[Match]:
        """Return what a filter with these conditions would find."""
        costs, left_out = self.costs(conditions), set(without)
        spots = (spot for spot in self.under(conditions, LIMIT) if spot not in left_out)
        return best_of([replace(self.matches[spot], cost=costs[spot]) for spot in spots])


def true_of(examples: list[Spot], conditions: Iterable[Condition]) -> list[Condition]:
    return [condition for condition in conditions if all(map(judge(condition), examples))]


def is_about_surroundings(condition: Condition) -> bool:
    return isinstance(condition, Spaced) or getattr(condition, "of", "") in ("above", "below")
