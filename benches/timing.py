"""The clockwork that the Python benchmarks share."""

import sys
import time
import timeit
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

# Does some work, and tells how many units of it that makes a second.
Timer = Callable[[], float]


class Named(Protocol):
    @property
    def name(self) -> str: ...


Row = TypeVar("Row", bound=Named)


def timer(call: Callable[[], object], units_a_call: float, calls: int = 1) -> Timer:
    return lambda: calls * units_a_call / timeit.timeit(call, number=calls)


def step_timer(env: Any, size: int, steps: float) -> Timer:
    """Times `step(sample())` with fresh arrays, for about that many steps of single environments."""
    return timer(lambda: env.step(env.sample()), size, calls=max(1, int(steps // size)))


def best_in_turn(timers: Sequence[Timer], runs: int) -> list[float]:
    """The best rate of each. They take turns, so that a busy moment slows all."""
    rates = [[measure() for measure in timers] for _ in range(runs)]
    return [max(of_one) for of_one in zip(*rates, strict=True)]


def best_within(measure: Timer, seconds: float) -> float:
    """The best rate of the runs that begin within that time. There is always one."""
    deadline = time.perf_counter() + seconds
    best = measure()
    while time.perf_counter() < deadline:
        best = max(best, measure())
    return best


def chosen_on_command_line(rows: Sequence[Row]) -> list[Row]:
    """The rows whose names contain all the words of any one argument. Without arguments, all rows."""
    filters = [argument.split() for argument in sys.argv[1:]] or [[]]
    chosen = [row for row in rows if any(all(word in row.name for word in words) for words in filters)]
    if not chosen:
        raise SystemExit(f"No name contains the words of any of {sys.argv[1:]}.")
    return chosen
