"""Learns the duel by tabular Q-learning against itself, and measures exactly how exploitable the result is.

Needs `shutthebox[rl]`.
"""

import argparse

import numpy as np
from numpy.typing import NDArray

import shutthebox as stb
from shutthebox import rl

ENVS = 4096
EXPLORATION = 0.1


def train(rules: stb.Rules, steps: int, seed: int) -> rl.Agent:
    """An index is the mover's view and does not tell the seat, so both seats share one table."""
    env = rl.SelfPlayEnv(ENVS, rules, "duel", observation="index", seed=seed)
    shape = env.task.num_states, env.task.num_actions
    q, visits = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
    random, envs = np.random.default_rng(seed), np.arange(ENVS)

    def values(states: NDArray[np.int64], mask: NDArray[np.bool_]) -> NDArray[np.float32]:
        return np.where(mask, q[states], -np.inf)

    states, mask, player = env.reset()
    now = values(states, mask)
    for _ in range(steps // ENVS):
        actions = np.where(random.random(ENVS) < EXPLORATION, env.sample(), now.argmax(axis=1))
        next_states, mask, next_player, rewards, done = env.step(actions)
        now = values(next_states, mask)
        # What one player wins the other loses, so a value changes sign with the mover.
        future = np.where(next_player == player, 1, -1) * now.max(axis=1)
        errors = np.where(done, rewards[envs, player], future) - q[states, actions]
        np.add.at(visits, (states, actions), 1)
        np.add.at(q, (states, actions), (errors / visits[states, actions] ** 0.8).astype(np.float32))
        states, player = next_states, next_player
    return rl.Agent(lambda states, mask: values(states, mask).argmax(axis=1), "index")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tiles", type=int, default=6)
    parser.add_argument("--steps", type=int, default=4_000_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    rules = stb.Rules.preset("tile_count", tiles=args.tiles)
    for name in ("easy", "greedy", "hard"):
        print(f"Exploitability of {name}: {rl.exploitability(name, rules, 'duel'):.4f}")
    agent = train(rules, args.steps, args.seed)
    print(f"Exploitability after {args.steps} steps: {rl.exploitability(agent, rules, 'duel'):.4f}")


if __name__ == "__main__":
    main()
