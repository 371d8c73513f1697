"""The Stable-Baselines3 adapter. `make test-ppo` runs this; the imports are late so that others can collect it."""

import copy
import pickle

import numpy as np
import pytest

import shutthebox as stb
from shutthebox import rl
from shutthebox.errors import InvalidArgumentError

pytestmark = pytest.mark.ppo

SETUPS = [
    {},
    {"rules": "unlucky_seven", "observation": "index"},
    {"rules": "jackpot", "observation": "dict"},
    {"format": "duel", "opponent": "easy", "seat": 1},
]


def play(env, steps):
    return [env.step(env.action_masks().argmax(axis=1)) for _ in range(steps)]


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_it_plays_as_a_dummy_vec_env_does(setup):
    from sb3_contrib.common.maskable.utils import get_action_masks
    from stable_baselines3.common.vec_env import DummyVecEnv

    native, dummy = rl.sb3.make_vec_env(4, **setup), DummyVecEnv([lambda: rl.ShutTheBoxEnv(**setup)] * 4)
    assert native.seed(7) == dummy.seed(7)
    np.testing.assert_equal(native.reset(), dummy.reset())
    for step in range(50):
        np.testing.assert_equal(get_action_masks(native), get_action_masks(dummy))
        actions = native.batch.sample() * (step % 9 > 0)  # Action 0 is mostly illegal.
        ours, theirs = native.step(actions), dummy.step(actions)
        np.testing.assert_equal((ours, native.reset_infos), (theirs, dummy.reset_infos))
        assert native.get_attr("position", [3, -4]) == dummy.get_attr("position", [3, -4])
    start = stb.Position(native.task.rules, native.task.format, open=[2, 5, 6], player=native.task.seat)
    for env in (native, dummy):
        env.set_options([{}, {"position": start}] * 2)
    np.testing.assert_equal(native.reset(), dummy.reset())
    np.testing.assert_equal(native.reset(), dummy.reset())


def test_copies_go_on_identically_and_arrays_stay():
    env = rl.sb3.make_vec_env(4, seed=1)
    early = [env.reset(), *play(env, 3)]
    np.testing.assert_equal(early[0], rl.BatchEnv(4, seed=1).reset()[0])
    kept, copies = copy.deepcopy(early), [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    np.testing.assert_equal([play(other, 20) for other in copies], [play(env, 20)] * 2)
    np.testing.assert_equal(early, kept)


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_maskable_ppo_takes_only_legal_actions(setup):
    from sb3_contrib import MaskablePPO
    from stable_baselines3.common.vec_env import VecMonitor

    env = VecMonitor(rl.sb3.make_vec_env(8, illegal="raise", **setup))
    policy = "MultiInputPolicy" if setup.get("observation") == "dict" else "MlpPolicy"
    model = MaskablePPO(policy, env, n_steps=16, n_epochs=1, seed=1).learn(256)
    assert len(model.ep_info_buffer) > 8


@pytest.mark.filterwarnings("ignore:.* ended on an illegal action")
def test_it_is_made_by_id_and_draws_as_a_dummy_vec_env_does():
    from stable_baselines3 import PPO
    from stable_baselines3.common.env_util import make_vec_env

    name = "shutthebox.rl:ShutTheBox-v1"
    assert len(PPO("MlpPolicy", name, n_steps=64, n_epochs=1, seed=1).learn(64).ep_info_buffer) > 8
    native, dummy = rl.sb3.make_vec_env(3, render_mode="rgb_array"), make_vec_env(name, 3)
    for env in (native, dummy):
        env.seed(1)
        env.reset()
    np.testing.assert_equal((native.render(), native.env_method("render")), (dummy.render(), dummy.get_images()))


def test_an_agent_may_answer_with_a_bfloat16_tensor_that_has_a_gradient():
    import torch

    def agent(obs, mask):
        logits = torch.zeros(mask.shape, dtype=torch.bfloat16, requires_grad=True)
        return logits.masked_fill(torch.from_numpy(mask == 0), -torch.inf).softmax(dim=1)

    assert rl.evaluate(agent).expected_return == pytest.approx(-stb.evaluate("easy").expected_score)


def test_attributes_are_shared():
    env = rl.sb3.make_vec_env(3, render_mode="ansi")
    env.set_attr("note", 1)
    assert env.get_attr("note", [0, 2]) == [1, 1]
    assert not env.has_attr("other")
    assert [frame.splitlines()[0] for frame in env.render()] == ["[1][2][3][4][5][6][7][8][9]"] * 3
    with pytest.raises(InvalidArgumentError, match="all of them"):
        env.set_attr("note", 2, 0)
    with pytest.raises(AttributeError, match="action_masks"):
        env.env_method("other")


def test_it_warns_of_a_learner_that_ignores_the_mask():
    from stable_baselines3 import PPO

    with pytest.warns(UserWarning, match="ignore the mask") as caught:
        PPO("MlpPolicy", rl.sb3.make_vec_env(8), n_steps=16, n_epochs=1, seed=1).learn(128)
    assert len(caught) == 1


def test_unseeded_copies_have_dice_of_their_own():
    env = rl.sb3.make_vec_env(64)
    assert len({copy.deepcopy(env).reset().tobytes() for _ in range(3)}) == 3


def test_vec_normalize_refuses_to_scale_the_mask_in_a_dict():
    from stable_baselines3.common.env_util import make_vec_env
    from stable_baselines3.common.vec_env import VecNormalize

    by_id = make_vec_env("shutthebox.rl:ShutTheBox-v1", 2, env_kwargs={"observation": "dict"})
    for env in (rl.sb3.make_vec_env(2, observation="dict"), by_id):
        with pytest.raises(ValueError, match="norm_obs_keys"):
            VecNormalize(env)
        assert np.isin(VecNormalize(env, norm_obs_keys=["observations"]).reset()["action_mask"], [0, 1]).all()


def test_the_learner_is_trained_on_the_vectors_that_vec_normalize_gave():
    from sb3_contrib import MaskablePPO
    from stable_baselines3.common.vec_env import VecNormalize

    model = MaskablePPO("MlpPolicy", VecNormalize(rl.sb3.make_vec_env(8)), n_steps=16, n_epochs=1, seed=1).learn(128)
    stored = model.rollout_buffer.observations
    assert (stored != stored.round()).mean() > 0.5
