"""Times engines in turn, so that a machine whose speed drifts slows them all alike."""

import statistics
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

Timer = Callable[[int], Sequence[float]]
"""Warms up, runs the given number of forward passes, and gives the time of each in milliseconds."""
LONGEST_SPIN_SECONDS = 5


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


def order_of_round(names: Sequence[str], number: int) -> list[str]:
    """The engine that goes first changes from round to round."""
    first = number % len(names)
    return [*names[first:], *names[:first]]


def take_turns(timers: Mapping[str, Timer], rounds: int, passes: int) -> dict[str, list[float]]:
    """Each engine's median time in each round."""
    names = list(timers)
    medians: dict[str, list[float]] = {name: [] for name in names}
    for number in range(rounds):
        for name in order_of_round(names, number):
            medians[name].append(statistics.median(timers[name](passes)))
    return medians


def speedup(times: Sequence[float], baseline: Sequence[float]) -> Spread:
    """How many times faster than the baseline an engine was, round by round."""
    return Spread.of([theirs / ours for ours, theirs in zip(times, baseline, strict=True)])


def fill_turn(time_pass: Callable[[], float], seconds: float) -> list[float]:
    """Passes until the time is up. The first only warms up, unless it is so long that there is no other."""
    times = [time_pass()]
    while sum(times) < seconds * 1e3:
        times.append(time_pass())
    return times[1:] or times


def wait_until_idle() -> None:
    """An engine's threads spin for a while after its last pass, and would take a core from the next engine."""
    children = psutil.Process().children(recursive=True)
    tasks = [task for child in children for task in Path(f"/proc/{child.pid}/task").glob("*/stat")]
    deadline = time.monotonic() + LONGEST_SPIN_SECONDS
    while any(map(is_running, tasks)):
        if time.monotonic() > deadline:
            raise RuntimeError("An idle engine keeps a core busy, so the others cannot be timed fairly.")
        time.sleep(0.001)


def is_running(stat: Path) -> bool:
    try:
        return stat.read_text().rpartition(")")[2].split()[0] == "R"
    except (FileNotFoundError, ProcessLookupError):
        return False
