"""Trains Tianshou's DQN with a mask, and grades it exactly.

Needs `shutthebox[rl]` and `tianshou`.
"""

import argparse
from typing import Any

import gymnasium
import numpy as np
import torch
from tianshou.algorithm.modelfree.dqn import DQN, DiscreteQLearningPolicy
from tianshou.algorithm.optim import AdamOptimizerFactory
from tianshou.data import Batch, Collector, VectorReplayBuffer
from tianshou.env import DummyVectorEnv
from tianshou.trainer import OffPolicyTrainerParams
from tianshou.utils.net.common import Net

import shutthebox as stb
from shutthebox import rl

ENVS = 64
# Tianshou looks for the mask under these keys.
SHOWN: dict[str, Any] = {"observation": "dict", "keys": ("obs", "mask"), "mask_dtype": bool}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="classic", choices=stb.PRESETS)
    parser.add_argument("--steps", type=int, default=80_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    torch.set_num_threads(1)  # A network this small is only slowed by threads.
    torch.manual_seed(args.seed)
    np.random.seed(args.seed)  # Tianshou explores with NumPy's global generator.
    envs = DummyVectorEnv([lambda: gymnasium.make("ShutTheBox-v1", rules=args.rules, **SHOWN)] * ENVS)
    envs.seed(args.seed)
    task = rl.Task(args.rules)
    network = Net(state_shape=task.observation_size, action_shape=task.num_actions, hidden_sizes=[128, 128])
    policy = DiscreteQLearningPolicy(model=network, action_space=envs.action_space[0], eps_training=0.3)
    dqn = DQN(policy=policy, optim=AdamOptimizerFactory(lr=1e-3), gamma=1.0, target_update_freq=100)
    agent = rl.Agent(lambda obs, _: policy(Batch(obs=obs, info={})).act, **SHOWN)

    before = rl.evaluate(agent, args.rules)
    dqn.run_training(
        OffPolicyTrainerParams(
            training_collector=Collector(dqn, envs, VectorReplayBuffer(args.steps, ENVS), exploration_noise=True),
            max_epochs=1,
            epoch_num_steps=args.steps,
            collection_step_num_env_steps=5 * ENVS,
            batch_size=256,
            update_step_num_gradient_steps_per_sample=0.05,
            verbose=False,
            show_progress=False,
        )
    )
    after = rl.evaluate(agent, args.rules)

    print(f"Regret before training: {before.regret:.4f}")
    print(f"Regret after {args.steps} steps: {after.regret:.4f}")
    if after.regret > before.regret / 2:
        raise SystemExit("The agent has not even halved its regret.")


if __name__ == "__main__":
    main()
