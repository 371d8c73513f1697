"""The environments inside TorchRL, Tianshou and RLlib. `make test-frameworks` runs this.

The imports are late so that others can collect it.
"""

import socket
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import shutthebox as stb
from shutthebox import rl
from shutthebox.errors import InvalidArgumentError

pytestmark = [
    pytest.mark.ppo,
    # The frameworks warn of their own use of each other.
    pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::FutureWarning"),
    pytest.mark.filterwarnings("ignore:PettingZoo in TorchRL is tested using"),
]

NAME = "shutthebox.rl:ShutTheBox-v1"
FORMATS = ["duel", stb.Format.rounds(2, players=3)]


@pytest.fixture
def offline():
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "run this through examples/python/offline.sh"
    assert Path("~/ray_bootstrap_config.yaml").expanduser().exists()


@pytest.mark.parametrize("mode", ["Disabled", "SameStep"])
@pytest.mark.filterwarnings("ignore:.* ended on an illegal action")  # TorchRL tries random actions to learn the infos.
def test_torchrl_sees_the_native_batch_as_it_sees_a_sync_vector_env(mode):
    import torch
    from tensordict.nn import TensorDictModule
    from torchrl.envs import GymWrapper

    optimal = rl.Optimal()
    policy = TensorDictModule(lambda obs: torch.tensor(optimal.q(obs.numpy())).argmax(1), ["observation"], ["action"])

    def rollout(envs):
        env = GymWrapper(envs, categorical_action_encoding=True)
        env.set_seed(3)
        return env.rollout(30, policy, break_when_any_done=False)

    ours = rollout(gymnasium.make_vec(NAME, 4, autoreset_mode=mode))
    theirs = rollout(gymnasium.make_vec(NAME, 4, "sync", {"autoreset_mode": mode}))
    assert ours["next", "done"].sum() > 8
    for key in ("observation", ("next", "observation"), ("next", "reward"), ("next", "terminated")):
        assert torch.equal(ours[key], theirs[key]), key


@pytest.mark.parametrize("format", FORMATS, ids=str)
@pytest.mark.parametrize("form", ["env", "parallel_env"])
def test_torchrl_plays_a_pettingzoo_match_to_its_end(form, format):
    from torchrl.envs import PettingZooWrapper

    match = getattr(rl.pettingzoo, form)(format=format, illegal="raise")
    groups = {agent: [agent] for agent in match.possible_agents}
    last = PettingZooWrapper(match, group_map=groups, use_mask=True, seed=1).rollout(200)[-1]["next"]
    game = getattr(match, "aec_env", match).game
    assert game.is_over
    assert [last[agent, "info", "score"].item() for agent in groups] == list(game.scores)
    assert [last[agent, "reward"].item() for agent in groups] == [match.tasks[agent].payoff(game) for agent in groups]


def collect_with_tianshou(algorithm, make_env):
    from tianshou.data import Collector, VectorReplayBuffer
    from tianshou.env import DummyVectorEnv

    envs, buffer = DummyVectorEnv([make_env] * 4), VectorReplayBuffer(2000, 4)
    envs.seed(1)
    Collector(algorithm, envs, buffer).collect(n_episode=20, reset_before_collect=True)
    return buffer[buffer.sample_indices(0)]


def test_tianshou_keeps_to_the_mask_and_stores_the_scores():
    from tianshou.algorithm.random import MARLRandomDiscreteMaskedOffPolicyAlgorithm as Random

    def make_env():
        return gymnasium.make(NAME, observation="dict", keys=("obs", "mask"), mask_dtype=bool, illegal="raise")

    steps = collect_with_tianshou(Random(make_env().action_space), make_env)
    assert steps.terminated.sum() == 20
    np.testing.assert_array_equal(steps.info.score, -steps.rew)


def test_tianshou_plays_a_pettingzoo_match():
    from tianshou.algorithm.multiagent.marl import MultiAgentOffPolicyAlgorithm
    from tianshou.algorithm.random import MARLRandomDiscreteMaskedOffPolicyAlgorithm as Random
    from tianshou.env import PettingZooEnv

    def make_env():
        return PettingZooEnv(rl.pettingzoo.env(illegal="raise"))

    env = make_env()
    both = MultiAgentOffPolicyAlgorithm(algorithms=[Random(env.action_space) for _ in env.agents], env=env)
    steps = collect_with_tianshou(both, make_env)
    assert steps.terminated.sum() == 20
    assert not steps.rew[~steps.terminated].any()
    assert {(1, -1), (-1, 1)} <= set(map(tuple, steps.rew[steps.terminated])) <= {(1, -1), (-1, 1), (0, 0)}


def masked_ppo():
    from ray.rllib.algorithms.ppo import PPOConfig
    from ray.rllib.core.rl_module.rl_module import RLModuleSpec

    spec = RLModuleSpec(rl.rllib.MaskedPPOModule, model_config={"fcnet_hiddens": [16]})
    return PPOConfig().rl_module(rl_module_spec=spec).env_runners(num_env_runners=0).debugging(seed=1)


@pytest.mark.usefixtures("offline")
@pytest.mark.parametrize("mode", ["sync", "vector_entry_point"])
def test_rllib_samples_whole_legal_episodes(mode):
    from ray.rllib.env.single_agent_env_runner import SingleAgentEnvRunner

    config = masked_ppo().environment(NAME, env_config={"observation": "dict", "illegal": "raise"})
    config.env_runners(num_envs_per_env_runner=4, gym_env_vectorize_mode=mode)
    episodes = SingleAgentEnvRunner(config=config).sample(num_episodes=20)
    assert len(episodes) == 20
    for episode in episodes:
        first, last = (episode.get_observations(at)["observations"] for at in (0, -1))
        assert first[:9].all()
        assert episode.get_return() == -last[:9] @ np.arange(1, 10) == -episode.get_infos(-1)["score"]


@pytest.mark.usefixtures("offline")
@pytest.mark.parametrize("form", ["env", "parallel_env"])
@pytest.mark.filterwarnings("ignore::UserWarning:gymnasium")  # It takes RLlib's wrapper for a single agent's.
def test_rllib_samples_legal_matches(form):
    from ray.rllib.env.multi_agent_env_runner import MultiAgentEnvRunner
    from ray.rllib.env.wrappers.pettingzoo_env import ParallelPettingZooEnv, PettingZooEnv
    from ray.tune import register_env

    wrapper = PettingZooEnv if form == "env" else ParallelPettingZooEnv
    register_env(form, lambda _: wrapper(getattr(rl.pettingzoo, form)()))
    config = masked_ppo().environment(form).multi_agent(policies={"both"}, policy_mapping_fn=lambda *_, **__: "both")
    episodes = MultiAgentEnvRunner(config=config).sample(num_episodes=20)
    infos = [info for each in episodes for seat in each.agent_episodes.values() for info in seat.get_infos()]
    assert {info.get("illegal_action", False) for info in infos} == {False}
    returns = {tuple(each.agent_episodes[f"player_{seat}"].get_return() for seat in (0, 1)) for each in episodes}
    assert {(1, -1), (-1, 1)} <= returns <= {(1, -1), (-1, 1), (0, 0)}


def masked_module(**options):
    env = gymnasium.make(NAME, **options)
    return rl.rllib.MaskedPPOModule(
        observation_space=env.observation_space, action_space=env.action_space, model_config={"fcnet_hiddens": [16]}
    )


@pytest.mark.usefixtures("offline")
@pytest.mark.parametrize("dtype", [np.float32, np.int8, bool])
def test_the_rllib_module_masks_every_pass_and_leaves_its_batch_alone(dtype):
    import torch

    options = {"observation": "dict", "dtype": dtype, "mask_dtype": dtype}
    module, (obs, mask) = masked_module(**options), rl.BatchEnv(8, seed=1, **options).reset()
    batch = {"obs": {key: torch.tensor(rows) for key, rows in obs.items()}}
    for forward in (module.forward_inference, module.forward_exploration, module.forward_train):
        distribution = module.get_train_action_dist_cls().from_logits(logits := forward(batch)["action_dist_inputs"])
        np.testing.assert_array_equal(logits.softmax(dim=1) > 0, mask != 0)
        assert (distribution.entropy() + distribution.kl(distribution)).isfinite().all()
    assert module.compute_values(batch).shape == (8,)
    assert list(batch) == ["obs"]
    np.testing.assert_equal({key: rows.numpy() for key, rows in batch["obs"].items()}, obs)


@pytest.mark.usefixtures("offline")
def test_the_rllib_module_comes_back_from_a_checkpoint(tmp_path):
    from ray.rllib.core.rl_module.rl_module import RLModule

    module = masked_module(observation="dict")
    module.save_to_path(tmp_path)
    assert rl.evaluate(RLModule.from_checkpoint(tmp_path).as_agent()) == rl.evaluate(module.as_agent())


@pytest.mark.usefixtures("offline")
@pytest.mark.parametrize("options", [{}, {"observation": "dict", "keys": ("obs", "mask")}], ids=str)
def test_the_rllib_module_tells_which_observations_it_needs(options):
    with pytest.raises(InvalidArgumentError, match='observation="dict"'):
        masked_module(**options)
