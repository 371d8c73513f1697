"""Times `rl.jax.Env` beside an environment that is written for one game, and fails if the ratio is below its floor.

Both take the first legal action, read every observation, and reset within the step. Arguments are sizes of the batch.
RL_BASELINE may name another folder with a jax_env.py that has the same `init`, `step` and `observe`.
"""

import os
import runpy
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp

import shutthebox as stb
from load_baselines import OWN
from shutthebox import rl
from timing import Timer, median_rates, timer

RULES = stb.Rules(scoring="count", one_die="never")
FLOOR = 0.7
RUNS, STEPS, CHECKED_SIZE = 4, 256, 2048
# Short games end first, so the check leaves out the first steps.
UNCOUNTED_STEPS = 64


class Side(NamedTuple):
    init: Callable[[jax.Array], Any]
    step: Callable[[Any, jax.Array, jax.Array], tuple[Any, jax.Array, jax.Array]]
    observe: Callable[[Any], tuple[jax.Array, jax.Array]]


def library() -> Side:
    env = rl.jax.Env(RULES, "duel")

    def step(state: rl.jax.State, action: jax.Array, key: jax.Array) -> tuple[rl.jax.State, jax.Array, jax.Array]:
        state = env.step_and_reset(state, action, key)
        return state, state.rewards, state.terminated

    return Side(env.init, step, lambda state: (state.observation, state.legal_action_mask))


def baseline() -> Side:
    folder = Path(os.environ.get("RL_BASELINE") or OWN)
    if not (folder / "jax_env.py").is_file():
        raise SystemExit(f"RL_BASELINE must name a folder with jax_env.py, not {folder}.")
    # It may import the files beside it.
    sys.path.append(str(folder))
    names = runpy.run_path(str(folder / "jax_env.py"))
    return Side(*(names[name] for name in Side._fields))


def first_legal(mask: jax.Array, _key: jax.Array) -> jax.Array:
    return mask.argmax()


def any_legal(mask: jax.Array, key: jax.Array) -> jax.Array:
    return jax.random.choice(jax.random.fold_in(key, 99), len(mask), p=mask / mask.sum())


def compiled_run(side: Side, size: int, choose: Callable[[jax.Array, jax.Array], jax.Array]) -> Callable[[], Any]:
    """For each step, sums over the batch: of the observations, of the first seat's wins, and of the games ended."""

    def one_game(state: Any, key: jax.Array) -> tuple[Any, tuple[jax.Array, ...]]:
        obs, mask = side.observe(state)
        state, rewards, done = side.step(state, choose(mask, key), key)
        return state, (obs.sum(), rewards[0] > 0, done)

    def all_games(states: Any, key: jax.Array) -> tuple[Any, tuple[jax.Array, ...]]:
        states, read = jax.vmap(one_game)(states, jax.random.split(key, size))
        return states, jax.tree.map(jnp.sum, read)

    @jax.jit
    def run(first_key: jax.Array, key: jax.Array) -> Any:
        states = jax.vmap(side.init)(jax.random.split(first_key, size))
        return jax.lax.scan(all_games, states, jax.random.split(key, STEPS))[1]

    return lambda: jax.block_until_ready(run(jax.random.key(0), jax.random.key(1)))


def checked_timer(name: str, side: Side, size: int) -> Timer:
    """Random play must win as exact analysis says, or the two sides play different games."""
    exact = stb.evaluate_match(["easy", "easy"], RULES, "duel").win
    _, wins, games = (float(sums[UNCOUNTED_STEPS:].sum()) for sums in compiled_run(side, CHECKED_SIZE, any_legal)())
    if not abs(wins / games - exact) <= 5 * (exact * (1 - exact) / games) ** 0.5:
        raise SystemExit(f"{name} plays another game: the first seat wins {wins / games:.4f}, not {exact:.4f}.")
    run = compiled_run(side, size, first_legal)
    run()
    return timer(run, size * STEPS)


def main() -> None:
    print(f"{'Million steps a second':50}{'library':>8}{'by hand':>8}{'ratio':>8}{'floor':>8}")
    missed = False
    for size in map(int, sys.argv[1:] or ["4096"]):
        timers = checked_timer("The library", library(), size), checked_timer("The baseline", baseline(), size)
        ours, theirs = median_rates(*timers, RUNS)
        missed |= ours / theirs < FLOOR
        name = f"rl.jax.Env of {size}, duel, on {jax.devices()[0].device_kind}"
        print(f"{name:50}{ours / 1e6:8.1f}{theirs / 1e6:8.1f}{ours / theirs:8.2f}{FLOOR:8.1f}", flush=True)
    if missed:
        raise SystemExit("A row is below its floor.")


if __name__ == "__main__":
    main()
