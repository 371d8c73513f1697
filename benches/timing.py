"""The clockwork that the Python benchmarks share."""

import sys
import timeit
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

REPEATS = 3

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


def median_rates(native: Timer, baseline: Timer, runs: int) -> tuple[float, float]:
    """The pair of rates with the median ratio of three. Each is the best of `runs`, taken in turn with the other's."""

    def best_pair() -> tuple[float, float]:
        natives, baselines = zip(*((native(), baseline()) for _ in range(runs)), strict=True)
        return max(natives), max(baselines)

    return sorted((best_pair() for _ in range(REPEATS)), key=lambda pair: pair[0] / pair[1])[REPEATS // 2]


def chosen_on_command_line(rows: Sequence[Row]) -> list[Row]:
    """The rows whose names contain all the words of any one argument. Without arguments, all rows."""
    filters = [argument.split() for argument in sys.argv[1:]] or [[]]
    chosen = [row for row in rows if any(all(word in row.name for word in words) for words in filters)]
    if not chosen:
        raise SystemExit(f"No name contains the words of any of {sys.argv[1:]}.")
    return chosen
