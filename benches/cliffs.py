"""Looks for slow paths in a seeded sample of games, and fails if one is below a tenth of its nearest floor.

cliff_cases.py says which floor that is. Arguments choose cases: `cliffs.py "duel easy" jackpot` runs those with both of
the first words, and those with the last. load_baselines.py tells how to measure against other baselines.
"""

import statistics
from functools import cache

from cliff_cases import Baseline, Workload, sample_of_cases
from timing import REPEATS, Timer, chosen_on_command_line

LEAST_SHARE = 0.1
# In a shorter run, noise and setting up would count for too much.
LEAST_RUN_SECONDS = 0.04


def median_rate(measure: Timer) -> float:
    return statistics.median(measure() for _ in range(REPEATS))


@cache
def baseline_rate(baseline: Baseline) -> float:
    return median_rate(baseline.rate)


def rate_of(workload: Workload, units: float) -> float:
    """Starts with runs of so many units of work, and lengthens them until one is long enough."""
    while units / workload(units)() < LEAST_RUN_SECONDS:
        units *= 3
    return median_rate(workload(units))


def main() -> None:
    cases, missed = chosen_on_command_line(sample_of_cases()), 0
    print(f"{'Times the baseline of the nearest floor':78}{'ratio':>8}{'floor':>8}{'share':>8}")
    for case in cases:
        baseline = baseline_rate(case.baseline)
        ratio = rate_of(case.prepare(), case.floor * baseline * LEAST_RUN_SECONDS) / baseline
        share = ratio / case.floor
        missed += share < LEAST_SHARE
        figures = f"{ratio:8.2f}{case.floor:8.2f}{share:8.2f}"
        print(f"{case.name:78}{figures}{'  missed' if share < LEAST_SHARE else ''}", flush=True)
    if missed:
        raise SystemExit(f"{missed} of {len(cases)} cases are below {LEAST_SHARE} of their floor.")


if __name__ == "__main__":
    main()
