"""Looks for slow paths beside the rows of the other benchmarks, and fails if a case is far below its nearest row.

cliff_cases.py says which row that is. Arguments choose cases: `cliffs.py "classic duel easy" jackpot` runs those with
all of the first words, and those with the last. load_baselines.py tells how to measure against other baselines.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import groupby

import shutthebox as stb
from cliff_cases import Baseline, Case, all_cases
from timing import best_within, chosen_on_command_line

LEAST_SHARE = 0.25
SLOWEST_SHOWN = 25
# A run is as much work as takes this long at the speed of the target.
RUN_SECONDS = 0.03
CASE_SECONDS, BASELINE_SECONDS = 0.06, 0.7
# A case that misses is tried again with longer runs, in which noise and setting up count for less. The longest are
# about as long as those of the rows. The first is a probe, so that a very slow case cannot hold up the rest.
RUN_LENGTHS = (1 / 64, 1, 4, 16, 64)
LONGEST_RUN_SECONDS = 4


@dataclass(frozen=True)
class Result:
    case: Case
    times_baseline: float

    @property
    def share(self) -> float:
        """How much of its target the case reaches."""
        return self.times_baseline / self.case.target

    @property
    def missed(self) -> bool:
        return self.share < LEAST_SHARE


@cache
def usual_rate(baseline: Baseline) -> float:
    return best_within(baseline.rate, BASELINE_SECONDS)


def measure(case: Case) -> Result:
    workload = case.prepare()
    units = case.target * usual_rate(case.baseline) * RUN_SECONDS
    probe, *lengths = RUN_LENGTHS
    # Twice, since the first call may tabulate a strategy.
    rate = max(best_within(workload(probe * units), CASE_SECONDS / 16) for _ in range(2))
    result = Result(case, rate / usual_rate(case.baseline))
    for length in lengths:
        # Setting up can take most of a short run, so the next is taken to be at least four times as fast.
        if length * units / (4 * rate) > LONGEST_RUN_SECONDS:
            break
        rate = best_within(workload(length * units), length * CASE_SECONDS)
        # The machine may have grown busy, so after a miss the baseline is timed again too.
        baseline = usual_rate(case.baseline) if length == 1 else best_within(case.baseline.rate, CASE_SECONDS)
        before, result = result, Result(case, rate / baseline)
        is_hopeless = length > 1 and result.share < min(LEAST_SHARE / 2, 1.2 * before.share)
        if not result.missed or is_hopeless:
            break
    return result


def print_refusals(refusals: dict[str, list[Case]]) -> None:
    for reason, cases in refusals.items():
        print(f"\nRefused: {reason}")
        for setting, of_setting in groupby(cases, lambda case: case.setting):
            print(f"  {setting}: {', '.join(case.work for case in of_setting)}")


def print_slowest(results: list[Result]) -> None:
    """Every miss is shown, however many there are."""
    print(f"\n{'The slowest cases':74}{'ratio':>8}{'target':>8}{'share':>8}")
    for rank, result in enumerate(sorted(results, key=lambda result: result.share)):
        if rank < SLOWEST_SHOWN or result.missed:
            figures = f"{result.times_baseline:8.2f}{result.case.target:8.1f}{result.share:8.2f}"
            print(f"{result.case.name:74}{figures}{'  missed' if result.missed else ''}")
    print("The ratio is to the baseline of the nearest row, and the target is that row's.")
    print("Simulations are counted in turns played, and a step among n players as n / 2 steps.")


def main() -> None:
    results: list[Result] = []
    refusals: dict[str, list[Case]] = defaultdict(list)
    for preset, cases in groupby(chosen_on_command_line(list(all_cases())), lambda case: case.setting.preset):
        print(f"Timing {preset}", flush=True)
        for case in cases:
            try:
                results.append(measure(case))
            except (stb.TooLargeError, stb.InvalidFormatError) as refusal:
                refusals[str(refusal)].append(case)
    print_refusals(refusals)
    print_slowest(results)
    missed, refused = sum(result.missed for result in results), sum(map(len, refusals.values()))
    print(f"\n{len(results)} cases timed, {refused} refused, {missed} below {LEAST_SHARE} of their target.")
    if missed:
        raise SystemExit("A speed target was missed.")


if __name__ == "__main__":
    main()
