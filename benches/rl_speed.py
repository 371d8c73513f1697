"""Times `step(sample())` with fresh arrays beside a NumPy environment, and fails if a ratio misses its target.

RL_BASELINE may name another file with a class `NumpyEnv(size)` to measure against.
"""

import os
import runpy
import timeit
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

import shutthebox as stb
from shutthebox import rl

RULES = stb.Rules(one_die="never")
RUNS, STEPS_A_RUN = 25, 400_000


def batch_env(size: int) -> Any:
    env = rl.BatchEnv(size, RULES, seed=0)
    env.reset()
    return env


def vector_env(size: int) -> Any:
    env = gymnasium.make_vec("ShutTheBox-v0", size, rules=RULES)
    env.reset(seed=0)
    return env


CASES = [("BatchEnv", batch_env, 4096, 2.5), ("BatchEnv", batch_env, 64, 8.0), ("make_vec", vector_env, 4096, 1.5)]


def steps_a_second(env: Any, size: int) -> float:
    calls = STEPS_A_RUN // size
    return calls * size / timeit.timeit(lambda: env.step(env.sample()), number=calls)


def check_same_game(baseline: Any) -> None:
    """Random play must score in the baseline what it does under `RULES`, or the two do different work."""
    exact = rl.evaluate(lambda _, mask: mask / mask.sum(axis=1, keepdims=True), RULES).expected_return
    steps = [baseline.step(baseline.sample())[2:] for _ in range(1000)]
    mean = np.concatenate([reward[done] for reward, done in steps]).mean(dtype=np.float64)
    if abs(mean - exact) > 0.1:
        raise SystemExit(f"The baseline plays another game: random play returns {mean:.3f}, not {exact:.3f}.")


def main() -> None:
    path = os.environ.get("RL_BASELINE") or Path(__file__).parent / "baselines" / "numpy_env.py"
    numpy_env = runpy.run_path(str(path))["NumpyEnv"]
    check_same_game(numpy_env(4096))
    print(f"{'Million steps a second':24}{'native':>8}{'NumPy':>8}{'ratio':>8}{'target':>8}")
    missed = False
    for name, make, size, target in CASES:
        pair = make(size), numpy_env(size)
        # The two take turns, so that a busy moment slows both.
        native, baseline = np.max([[steps_a_second(env, size) for env in pair] for _ in range(RUNS)], axis=0) / 1e6
        ratio = native / baseline
        missed |= ratio < target
        row = f"{f'{name} of {size}':24}{native:8.1f}{baseline:8.1f}{ratio:8.2f}{target:8.1f}"
        print(row + ("  missed" if ratio < target else ""))
    if missed:
        raise SystemExit("A speed target was missed.")


if __name__ == "__main__":
    main()
