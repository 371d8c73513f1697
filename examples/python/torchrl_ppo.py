"""Trains PPO with a mask from TorchRL's parts, and grades it exactly.

Needs `shutthebox[rl]` and `torchrl`.
"""

import argparse

import gymnasium
import torch
from tensordict.nn import TensorDictModule
from torchrl.collectors import Collector
from torchrl.envs import GymWrapper
from torchrl.modules import MLP, MaskedCategorical, ProbabilisticActor, ValueOperator
from torchrl.objectives import ClipPPOLoss
from torchrl.objectives.value import GAE

import shutthebox as stb
from shutthebox import rl

ENVS, BATCH, MINIBATCH, EPOCHS = 256, 8192, 1024, 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="classic", choices=stb.PRESETS)
    parser.add_argument("--steps", type=int, default=60 * BATCH)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    torch.set_num_threads(1)  # A network this small is only slowed by threads.
    torch.manual_seed(args.seed)
    # TorchRL refuses the default mode, NextStep. In this one it starts the episodes itself.
    envs = gymnasium.make_vec(
        "ShutTheBox-v1", ENVS, rules=args.rules, observation="dict", mask_dtype=bool, autoreset_mode="Disabled"
    )
    env = GymWrapper(envs, categorical_action_encoding=True)
    env.set_seed(args.seed)

    task = rl.Task(args.rules)
    network = MLP(task.observation_size, task.num_actions, num_cells=[64, 64])
    actor = ProbabilisticActor(
        TensorDictModule(network, ["observations"], ["logits"]),
        in_keys={"logits": "logits", "mask": "action_mask"},
        distribution_class=MaskedCategorical,
        return_log_prob=True,
    )
    critic = ValueOperator(MLP(task.observation_size, 1, num_cells=[64, 64]), ["observations"])
    advantage = GAE(gamma=1.0, lmbda=0.9, value_network=critic, average_gae=True)
    loss = ClipPPOLoss(actor, critic)
    optimizer = torch.optim.Adam(loss.parameters(), lr=3e-3)
    collector = Collector(
        env, actor, frames_per_batch=BATCH, total_frames=args.steps, auto_register_policy_transforms=False
    )
    agent = rl.Agent(lambda obs, mask: MaskedCategorical(network(torch.tensor(obs)), mask=torch.tensor(mask)).mode)

    before = rl.evaluate(agent, args.rules)
    for batch in collector:
        with torch.no_grad():
            steps = advantage(batch).reshape(-1)
        for _ in range(EPOCHS):
            for chosen in torch.randperm(BATCH).split(MINIBATCH):
                losses = loss(steps[chosen])
                optimizer.zero_grad()
                (losses["loss_objective"] + losses["loss_critic"] + losses["loss_entropy"]).backward()
                optimizer.step()
    after = rl.evaluate(agent, args.rules)

    print(f"Regret before training: {before.regret:.4f}")
    print(f"Regret after {args.steps} steps: {after.regret:.4f}")
    if after.regret > before.regret / 2:
        raise SystemExit("The agent has not even halved its regret.")


if __name__ == "__main__":
    main()
