"""The native vector environment, against Gymnasium's own."""

import copy
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

import shutthebox as stb
from shutthebox import rl
from shutthebox.errors import InvalidArgumentError

ID = "shutthebox.rl:ShutTheBox-v1"
SIZE = 5
SETUPS = [
    {},
    {"rules": "unlucky_seven", "observation": "index"},
    {"rules": "jackpot", "observation": "dict"},
    {"format": "duel", "opponent": "easy", "seat": 1},
    {"max_episode_steps": 3, "dtype": np.int8, "mask_dtype": bool},
    {"format": "rounds", "max_episode_steps": 7, "observation": "dict", "keys": ("obs", "mask")},
]


def play(env, steps):
    return tuple(env.step(env.sample()) for _ in range(steps))


@pytest.mark.parametrize("setup", SETUPS, ids=str)
@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("seed", [11, [9, 2, 2, 70, 1]], ids=str)
def test_it_plays_as_a_sync_vector_env_does(setup, mode, seed):
    native = gymnasium.make_vec(ID, SIZE, autoreset_mode=mode, **setup)
    sync = gymnasium.make_vec(ID, SIZE, "sync", {"autoreset_mode": mode}, **setup)
    assert isinstance(native, rl.ShutTheBoxVectorEnv)
    assert native.autoreset_mode is native.metadata["autoreset_mode"] is mode
    assert (native.observation_space, native.action_space) == (sync.observation_space, sync.action_space)
    # This wrapper keeps only the entries of `info` that are marked as present.
    pair = DictInfoToList(native), DictInfoToList(sync)

    def same(ours, theirs):
        assert native.observation_space.contains(ours[0])
        assert data_equivalence((*ours[:-1], *ours[-1]), (*theirs[:-1], *theirs[-1]), exact=True)
        return ours

    same(*(env.reset(seed=seed) for env in pair))
    ends = 0
    for step in range(60):
        actions = native.sample()
        if step % 7 == 0:
            actions[step % SIZE] = 0  # Mostly illegal.
        done = np.logical_or(*same(*(env.step(actions) for env in pair))[2:4])
        ends += done.sum()
        if done.any() and (mode is AutoresetMode.DISABLED or step % 5 == 0):
            again = step if step % 2 else None
            same(*(env.reset(seed=again, options={"reset_mask": done}) for env in pair))
    assert ends > 2 * SIZE
    for name in ("position", "action_masks", "task", "action_space", "np_random_seed"):
        np.testing.assert_equal(native.call(name), sync.call(name))


@pytest.mark.parametrize("seeds", [[9, None, None], [None, 9, None], [None, None, None]])
def test_an_environment_without_a_new_seed_goes_on_with_its_own(seeds):
    native, sync = (gymnasium.make_vec(ID, 3, mode) for mode in (None, "sync"))
    for seed in ([1, 2, 3], seeds, None, None):
        np.testing.assert_equal(native.reset(seed=seed)[0], sync.reset(seed=seed)[0])
        assert native.get_attr("np_random_seed") == sync.get_attr("np_random_seed")


@pytest.mark.parametrize("seeds", [[9, None, None], [None, None, None]])
def test_the_seeds_that_a_first_reset_makes_up_repeat_it(seeds):
    first, again, other = (gymnasium.make_vec(ID, 3) for _ in range(3))
    first.reset(seed=seeds), other.reset(seed=seeds)
    again.reset(seed=first.get_attr("np_random_seed"))
    assert first.get_attr("np_random_seed")[1:] != other.get_attr("np_random_seed")[1:]
    for _ in range(5):
        np.testing.assert_equal(first.reset()[0], again.reset()[0])


def test_the_default_is_next_step_whatever_others_chose():
    gymnasium.make_vec(ID, 2, autoreset_mode="SameStep")
    assert gymnasium.make_vec(ID, 2).metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP


def test_it_has_gymnasiums_defaults():
    native, sync = (gymnasium.make_vec(ID, SIZE, mode) for mode in (None, "sync"))
    assert native.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    assert native.observation_space == sync.observation_space
    assert native.reset()[0].dtype == np.float32


def test_it_warns_once_of_an_agent_that_ignores_the_mask():
    env = gymnasium.make_vec(ID, SIZE)
    env.reset(seed=1)
    with pytest.warns(UserWarning, match="ignore the mask") as caught:
        [env.step([-1] * SIZE) for _ in range(50)]
    assert len(caught) == 1


def test_it_records_true_returns():
    env = RecordEpisodeStatistics(gymnasium.make_vec(ID, 500, rules="evens"), buffer_length=10**6)
    env.reset(seed=1)
    [env.step(env.unwrapped.sample()) for _ in range(200)]
    assert np.mean(env.return_queue) == pytest.approx(-stb.evaluate("easy", "evens").expected_score, abs=0.2)


def test_an_unseeded_run_can_be_repeated_from_its_np_random_seed():
    env = gymnasium.make_vec(ID, SIZE)
    first = (env.reset(), *play(env, 20))
    np.testing.assert_equal((env.reset(seed=env.np_random_seed), *play(env, 20)), first)


def test_one_environment_of_an_unseeded_run_can_be_repeated_from_its_own_seed():
    env, single = gymnasium.make_vec(ID, SIZE), gymnasium.make(ID)
    seeds = env.get_attr("np_random_seed")
    env.reset()
    assert env.get_attr("np_random_seed") == seeds
    for seed, position in zip(seeds, env.get_attr("position"), strict=True):
        single.reset(seed=seed)
        assert single.unwrapped.position == position


def test_call_refuses_a_method_that_it_would_not_call():
    with pytest.raises(InvalidArgumentError, match="call it on the batch"):
        gymnasium.make_vec(ID, SIZE).call("reset")


def test_a_partial_reset_takes_its_mask_out_of_the_options():
    env, start = gymnasium.make_vec(ID, 2), stb.Position(open=[2, 5], faces=[1, 1])
    env.reset(seed=1)
    options, kept = {"reset_mask": np.array([False, True]), "position": start}, env.call("position")[0]
    env.reset(options=options)
    assert (options, env.call("position")) == ({"position": start}, (kept, start))


def test_episode_statistics():
    env = RecordEpisodeStatistics(gymnasium.make_vec(ID, SIZE, autoreset_mode="NextStep"))
    env.reset(seed=1)
    ends = [step for step in (env.step(env.unwrapped.sample()) for _ in range(20)) if step[2].any()]
    assert ends
    assert all((info["episode"]["r"][done] == reward[done]).all() for _, reward, done, _, info in ends)


@pytest.mark.parametrize("setup", SETUPS, ids=str)
@pytest.mark.parametrize("mode", ["SameStep", "NextStep"])
def test_copies_go_on_identically_and_arrays_stay(setup, mode):
    env = gymnasium.make_vec(ID, SIZE, autoreset_mode=mode, **setup)
    early = (env.reset(seed=4), *play(env, 5))
    kept, copies = copy.deepcopy(early), [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    later = play(env, 20)
    assert all(data_equivalence(later, play(other, 20), exact=True) for other in copies)
    assert data_equivalence(early, kept, exact=True)
    assert data_equivalence(early, (env.reset(seed=4), *play(env, 5)), exact=True)


def test_refusals_change_nothing():
    env = gymnasium.make_vec(ID, 2, autoreset_mode="Disabled", render_mode="ansi")
    with pytest.raises(ResetNeeded):
        env.step([0, 0])
    with pytest.raises(ResetNeeded, match="first reset"):
        env.reset(options={"reset_mask": np.array([True, False])})
    env.reset(seed=1)
    env.step([env.sample()[0], env.task.pass_action])
    before = env.render()
    with pytest.raises(ResetNeeded, match="environment 1 has ended"):
        env.step(env.sample())
    for seed in (-1, [1], [1, -1], 2**64 - 1):
        with pytest.raises(InvalidArgumentError, match="seed"):
            env.reset(seed=seed)
    for mask in ([0, 1], [True]):
        with pytest.raises(InvalidArgumentError, match="reset_mask"):
            env.reset(options={"reset_mask": np.array(mask)})
    assert env.render() == before
    with pytest.raises(InvalidArgumentError, match="max_episode_steps"):
        gymnasium.make_vec(ID, 2, max_episode_steps=0)
    with pytest.raises(InvalidArgumentError, match="SameStep"):
        gymnasium.make_vec(ID, 2, autoreset_mode="never")


AFTER_A_THREADED_SOLVE = """
import sys
import gymnasium
import numpy as np
import shutthebox as stb

stb.Solver(stb.Rules(16, dice=3), threads=2).value()
stb.MatchSolver(stb.Rules(7), "duel", threads=2).value()
name, setup = "shutthebox.rl:ShutTheBox-v1", {"rules": stb.Rules(6), "format": "duel", "opponent": "hard"}
remote = gymnasium.make_vec(name, 2, "async", {"context": sys.argv[1]}, **setup)
native = gymnasium.make_vec(name, 2, autoreset_mode="NextStep", **setup)
np.testing.assert_equal(remote.reset(seed=8), native.reset(seed=8))
for _ in range(40):
    actions = native.sample()
    np.testing.assert_equal(remote.step(actions), native.step(actions))
remote.close()
"""


@pytest.mark.parametrize("context", ["fork", "spawn"])
def test_async_workers_after_a_threaded_solve(context):
    # A process of its own, so that a deadlock ends in a timeout.
    command = [sys.executable, "-c", AFTER_A_THREADED_SOLVE, context]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("mode", ["vector_entry_point", "sync"])
def test_set_attr_is_as_in_gymnasium(mode):
    env = gymnasium.make_vec(ID, 3, mode)
    env.reset(seed=1)
    env.set_attr("label", ["a", "b", "c"])
    env.set_attr("level", 7)
    assert (env.get_attr("label"), env.call("level")) == (("a", "b", "c"), (7, 7, 7))
    with pytest.raises(ValueError, match="2"):
        env.set_attr("label", ["x", "y"])
    assert env.get_attr("label") == ("a", "b", "c")


def test_set_attr_changes_the_render_mode_and_refuses_what_would_have_no_effect():
    env = gymnasium.make_vec(ID, 2)
    env.reset(seed=1)
    env.set_attr("render_mode", "ansi")
    for name, value, words in [
        ("render_mode", ["human", None], "share one"),
        ("render_mode", "rgb", "render mode"),
        ("position", None, "reset"),
        ("task", None, "another batch"),
        ("opponent", "easy", "another batch"),
    ]:
        with pytest.raises(ValueError, match=words):
            env.set_attr(name, value)
    assert env.render() == tuple(position.render() for position in env.call("position"))
