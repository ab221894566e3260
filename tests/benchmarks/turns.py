"""Times engines in turn, so that a machine whose speed drifts slows them all alike."""

import statistics
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

Timer = Callable[[int], Sequence[float]]
"""Warms up, runs the given number of forward passes, and gives the time of each in milliseconds."""


@dataclass(frozen=True)
class Spread:
    median: float
    low: float
    high: float

    @staticmethod
    def of(values: Sequence[float]) -> "Spread":
        return Spread(statistics.median(values), min(values), max(values))

    def __format__(self, spec: str) -> str:
        return f"{self.median:{spec}} ({self.low:{spec}} to {self.high:{spec}})"


def take_turns(timers: Mapping[str, Timer], rounds: int, passes: int) -> dict[str, list[float]]:
    """Each engine's median time in each round. The engine that goes first changes from round to round."""
    names = list(timers)
    medians: dict[str, list[float]] = {name: [] for name in names}
    for number in range(rounds):
        first = number % len(names)
        for name in names[first:] + names[:first]:
            medians[name].append(statistics.median(timers[name](passes)))
    return medians


def speedup(times: Sequence[float], baseline: Sequence[float]) -> Spread:
    """How many times faster than the baseline an engine was, round by round."""
    return Spread.of([theirs / ours for ours, theirs in zip(times, baseline, strict=True)])
