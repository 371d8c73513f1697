"""Trains RLlib's PPO with a mask, and grades it exactly.

Needs `shutthebox[rl]`, `ray[rllib]` and `torch`. Run it through offline.sh to keep Ray off the network.
"""

import argparse

import ray
import torch
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core.rl_module.rl_module import RLModuleSpec

import shutthebox as stb
from shutthebox import rl
from shutthebox.rl.rllib import MaskedPPOModule

BATCH = 4096


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="classic", choices=stb.PRESETS)
    parser.add_argument("--steps", type=int, default=20 * BATCH)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    torch.set_num_threads(1)  # A network this small is only slowed by threads.
    ray.init(include_dashboard=False)
    algorithm = (
        PPOConfig()
        .environment("shutthebox.rl:ShutTheBox-v1", env_config={"rules": args.rules, "observation": "dict"})
        .env_runners(num_env_runners=0, num_envs_per_env_runner=64, gym_env_vectorize_mode="vector_entry_point")
        .rl_module(rl_module_spec=RLModuleSpec(MaskedPPOModule, model_config={"fcnet_hiddens": [64, 64]}))
        .training(lr=3e-3, gamma=1.0, lambda_=0.9, train_batch_size_per_learner=BATCH, minibatch_size=512, num_epochs=4)
        # Scores run to dozens, and by default a squared error of the critic's above 10 teaches it nothing.
        .training(vf_clip_param=float("inf"))
        .debugging(seed=args.seed)
        .build_algo()
    )
    before = rl.evaluate(algorithm.get_module().as_agent(), args.rules)
    for _ in range(args.steps // BATCH):
        algorithm.train()
    after = rl.evaluate(algorithm.get_module().as_agent(), args.rules)
    algorithm.stop()

    print(f"Regret before training: {before.regret:.4f}")
    print(f"Regret after {args.steps // BATCH * BATCH} steps: {after.regret:.4f}")
    if after.regret > before.regret / 2:
        raise SystemExit("The agent has not even halved its regret.")


if __name__ == "__main__":
    main()
