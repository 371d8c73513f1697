"""Trains sb3-contrib's MaskablePPO, unmodified, and grades it exactly. It takes about a minute on two cores.

Needs `shutthebox[rl]` and `sb3-contrib`.
"""

import argparse

import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecNormalize

import shutthebox as stb
from shutthebox import rl
from shutthebox.rl.sb3 import make_vec_env


def grade(model: MaskablePPO, rules: str) -> rl.Grade:
    def agent(obs: NDArray[np.int8], mask: NDArray[np.int8]) -> NDArray[np.int64]:
        return np.asarray(model.predict(obs, action_masks=mask.astype(bool), deterministic=True)[0])

    return rl.evaluate(agent, rules)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="classic", choices=stb.PRESETS)
    parser.add_argument("--steps", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    # A network this small is only slowed by threads.
    torch.set_num_threads(1)
    # Scores run to dozens, and PPO's defaults are made for rewards near 1.
    env = VecNormalize(make_vec_env(256, args.rules, seed=args.seed), norm_obs=False, gamma=1.0)
    model = MaskablePPO(
        "MlpPolicy", env, learning_rate=2e-3, n_steps=32, batch_size=1024, n_epochs=4, gamma=1.0, seed=args.seed
    )
    before = grade(model, args.rules)
    after = grade(model.learn(args.steps), args.rules)

    print(f"Return of best play: {after.optimal_return:.4f}")
    print(f"Regret before training: {before.regret:.4f}")
    print(f"Regret after {model.num_timesteps} steps: {after.regret:.4f}")
    if after.regret >= before.regret:
        raise SystemExit("The agent has learned nothing.")


if __name__ == "__main__":
    main()
