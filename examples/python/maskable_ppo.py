"""Trains sb3-contrib's MaskablePPO, unmodified, and grades it exactly.

Needs `shutthebox[rl]` and `sb3-contrib`.
"""

import argparse

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

import shutthebox as stb
from shutthebox import rl

ENVS = 256


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="classic", choices=stb.PRESETS)
    parser.add_argument("--steps", type=int, default=400_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--native", action="store_true", help="step the same episodes in one native batch")
    args = parser.parse_args()

    torch.set_num_threads(1)  # A network this small is only slowed by threads.
    if args.native:
        envs = rl.sb3.make_vec_env(ENVS, args.rules)
    else:
        envs = make_vec_env("ShutTheBox-v1", ENVS, env_kwargs={"rules": args.rules})
    # Scores run to dozens, and PPO's defaults are made for rewards near 1.
    env = VecNormalize(envs, norm_obs=False, gamma=1.0)
    model = MaskablePPO(
        "MlpPolicy", env, learning_rate=2e-3, n_steps=32, batch_size=1024, n_epochs=4, gamma=1.0, seed=args.seed
    )
    agent = rl.Agent(lambda obs, mask: model.predict(obs, action_masks=mask, deterministic=True)[0])

    before = rl.evaluate(agent, args.rules)
    model.learn(args.steps)
    after = rl.evaluate(agent, args.rules)

    print(f"Regret before training: {before.regret:.4f}")
    print(f"Regret after {model.num_timesteps} steps: {after.regret:.4f}")
    if after.regret > before.regret / 2:
        raise SystemExit("The agent has not even halved its regret.")


if __name__ == "__main__":
    main()
