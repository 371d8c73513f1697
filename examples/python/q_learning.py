"""Tabular Q-learning in NumPy, with a plot of the exact regret against steps.

Needs `shutthebox[rl,plot]`.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

import shutthebox as stb
from shutthebox import rl

NUM_ENVS = 1024
EXPLORATION = 0.3
# The nth visit of a state and action weighs n ** -DECAY. Below 1, early targets fade, which were only guesses.
DECAY = 0.85
POINTS = 24


class Learner:
    def __init__(self, task: rl.Task, rng: np.random.Generator) -> None:
        # Ties would go to the first legal action, which is a good strategy already.
        self.q = rng.uniform(0, 1e-6, (task.num_states, task.num_actions))
        self.visits = np.zeros(self.q.size)

    def legal_q(self, obs: NDArray[np.int64], mask: NDArray[np.bool_]) -> NDArray[np.float64]:
        return np.where(mask, self.q[obs], -np.inf)

    def act(self, obs: NDArray[np.int64], mask: NDArray[np.bool_]) -> NDArray[np.int64]:
        return np.asarray(self.legal_q(obs, mask).argmax(axis=1))

    def update(self, obs: NDArray[np.int64], actions: NDArray[np.int64], targets: NDArray[np.float64]) -> None:
        # Many environments take the same action in the same state, so their targets are averaged.
        cells, which, counts = np.unique(obs * self.q.shape[1] + actions, return_inverse=True, return_counts=True)
        self.visits[cells] += counts
        rate = np.minimum(1, counts / self.visits[cells] ** DECAY)
        q = self.q.reshape(-1)
        q[cells] += rate * (np.bincount(which, targets) / counts - q[cells])


def train(rules: str, steps: int, seed: int) -> Iterator[tuple[int, float]]:
    """Yields the steps so far and the greedy agent's regret, at intervals that grow."""
    env = rl.BatchEnv(NUM_ENVS, rules, observation="index", seed=seed)
    rng = np.random.default_rng(seed)
    learner = Learner(env.task, rng)
    batches = max(1, steps // NUM_ENVS)
    graded = set(np.geomspace(1, batches, POINTS).round())
    obs, mask = env.reset()
    for batch in range(1, batches + 1):
        actions = np.where(rng.random(NUM_ENVS) < EXPLORATION, env.sample(), learner.act(obs, mask))
        next_obs, mask, reward, done = env.step(actions)
        learner.update(obs, actions, np.where(done, reward, learner.legal_q(next_obs, mask).max(axis=1)))
        obs = next_obs
        if batch in graded:
            yield batch * NUM_ENVS, rl.evaluate(learner.act, rules, observation="index").regret


def draw(curve: list[tuple[int, float]], gap: float, rules: str) -> Figure:
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    axes.loglog(*zip(*curve, strict=True), marker=".", label="Q-learning")
    axes.axhline(gap, color="gray", linestyle="--", label="The easy bot")
    axes.axhline(gap * 0.02, color="gray", linestyle=":", label="98% of the way from easy to best play")
    axes.set(xlabel="Steps", ylabel="Exact regret (points a game)", title=f"Tabular Q-learning on {rules}")
    axes.legend(loc="lower left")
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="classic", choices=[name for name in stb.PRESETS if is_small(name)])
    parser.add_argument("--steps", type=int, default=8_000_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--plot", type=Path, default=Path("q_learning.png"))
    args = parser.parse_args()

    curve = list(train(args.rules, args.steps, args.seed))
    steps, regret = curve[-1]
    gap = stb.evaluate("easy", args.rules).regret
    draw(curve, gap, args.rules).savefig(args.plot, dpi=120)
    print(f"Regret of the easy bot: {gap:.4f}")
    print(f"Regret after {steps} steps: {regret:.4f}")
    print(f"Gap closed: {1 - regret / gap:.2%}")
    print(f"Plot: {args.plot}")


def is_small(preset: str) -> bool:
    """Whether a table of Q fits in memory with ease."""
    return len(stb.Rules.preset(preset).tiles) <= 12


if __name__ == "__main__":
    main()
