"""Trains RLlib's PPO in both seats of a duel, and measures exactly how well it plays and how exploitable it is.

Needs `shutthebox[rl]`, `pettingzoo`, `ray[rllib]` and `torch`. Run it through offline.sh to keep Ray off the network.
To repeat a run, fix PYTHONHASHSEED as well as the seed.
"""

import argparse

import ray
import torch
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core.rl_module.rl_module import RLModuleSpec
from ray.rllib.env.wrappers.pettingzoo_env import PettingZooEnv
from ray.tune import register_env

import shutthebox as stb
from shutthebox import rl
from shutthebox.rl.rllib import MaskedPPOModule

BATCH = 2048


def report(when: str, agent: rl.Agent, rules: stb.Rules) -> float:
    regret, exploitability = rl.evaluate(agent, rules, "duel").regret, rl.exploitability(agent, rules, "duel")
    print(f"{when}: regret against hard {regret:.4f}, exploitability {exploitability:.4f}")
    return exploitability


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tiles", type=int, default=6)
    parser.add_argument("--steps", type=int, default=20 * BATCH)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    rules = stb.Rules.preset("tile_count", tiles=args.tiles)
    torch.set_num_threads(1)  # A network this small is only slowed by threads.
    ray.init(include_dashboard=False)
    register_env("duel", lambda _: PettingZooEnv(rl.pettingzoo.env(rules, "duel")))
    algorithm = (
        PPOConfig()
        .environment("duel")
        .env_runners(num_env_runners=0, num_envs_per_env_runner=32)
        # An observation is the mover's view, so one network serves both seats.
        .multi_agent(policies={"both"}, policy_mapping_fn=lambda *_, **__: "both")
        .rl_module(rl_module_spec=RLModuleSpec(MaskedPPOModule, model_config={"fcnet_hiddens": [64, 64]}))
        .training(lr=3e-3, gamma=1.0, lambda_=0.9, train_batch_size_per_learner=BATCH, minibatch_size=512, num_epochs=4)
        .debugging(seed=args.seed)
        .build_algo()
    )
    before = report("Before training", algorithm.get_module("both").as_agent(), rules)
    for _ in range(args.steps // BATCH):
        algorithm.train()
    after = report(f"After {args.steps // BATCH * BATCH} steps", algorithm.get_module("both").as_agent(), rules)
    algorithm.stop()

    if after > before / 2:
        raise SystemExit("The agent has not even halved its exploitability.")


if __name__ == "__main__":
    main()
