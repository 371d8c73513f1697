"""The Gymnasium environment."""

import copy
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence

import shutthebox as stb
from shutthebox import rl
from shutthebox.errors import IllegalMoveError, InvalidArgumentError

ID = "shutthebox.rl:ShutTheBox-v1"
SETUPS = [
    {},
    {"rules": "unlucky_seven", "observation": "index"},
    {"rules": "jackpot", "observation": "dict", "reward": "shut"},
    {"format": "duel", "opponent": "easy", "seat": 1},
    {"rules": "three_down", "format": stb.Format.rounds(2, 3), "opponent": "medium", "seat": 2},
]


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60, check=False)


def play(env, steps):
    trace = []
    for _ in range(steps):
        trace.append(env.step(env.unwrapped.action_masks().argmax()))
        if trace[-1][2]:
            trace.append(env.reset())
    return trace


@pytest.mark.parametrize("setup", SETUPS + [{"rules": name} for name in stb.PRESETS], ids=str)
def test_check_env(setup):
    check_env(gymnasium.make(ID, **setup).unwrapped)


def test_it_warns_of_an_agent_that_ignores_the_mask_and_only_once():
    def blunder(env):
        for _ in range(60):
            env.reset()
            env.step(-1)

    careful = gymnasium.make(ID)
    careful.reset()
    play(careful, 300)
    blunder(careful)
    with pytest.warns(UserWarning, match="20 of the first 20 episodes ended on an illegal action") as caught:
        blunder(gymnasium.make(ID))
    assert len(caught) == 1


def test_an_unseeded_run_can_be_repeated_from_its_np_random_seed():
    env = gymnasium.make(ID)
    first = (env.reset(), *play(env, 20))
    seed = env.np_random_seed
    np.testing.assert_equal((env.reset(seed=seed), *play(env, 20)), first)
    assert env.np_random_seed == seed


@pytest.mark.parametrize("rules", ["classic", "unlucky_seven", "jackpot"])
def test_a_seed_plays_the_games_of_that_seed(rules):
    env, solver = gymnasium.make(ID, rules=rules), stb.Solver(rules)
    task = env.unwrapped.task
    for index in range(40):
        _, info = env.reset(seed=None if index else 5)
        total, done = 0, False
        while not done:
            position = env.unwrapped.position
            action = task.pass_action if position.is_over else task.to_number(solver.hint(position)[0].action)
            assert info["action_mask"].dtype == np.int8
            assert info["action_mask"][action] == env.unwrapped.action_masks()[action] == 1
            _, reward, done, _, info = env.step(action)
            total += reward
        assert total == -stb.play(stb.Game(rules, seed=5, index=index), solver).scores[0]


@pytest.mark.parametrize("setup", SETUPS, ids=str)
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_identically(setup, clone):
    env = gymnasium.make(ID, **setup)
    env.reset(seed=3)
    play(env, 1)
    other = clone(env)
    assert data_equivalence(tuple(play(env, 30)), tuple(play(other, 30)), exact=True)


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_later_steps_leave_earlier_arrays_alone(setup):
    env = gymnasium.make(ID, **setup)
    first = (env.reset(seed=3), *play(env, 1))
    kept = copy.deepcopy(first)
    play(env, 10)
    assert data_equivalence(first, kept, exact=True)


def test_an_illegal_action_ends_the_episode_for_good():
    env = rl.ShutTheBoxEnv()
    env.reset(seed=1)
    _, reward, done, truncated, info = env.step(env.task.pass_action)
    assert (reward, done, truncated, info["illegal_action"]) == (-45, True, False, True)
    assert (info["score"], info["shut"]) == (45, False)
    assert env.step(env.action_masks().argmax())[1:3] == (0, True)
    assert not env.reset()[1]["illegal_action"]


def test_refusals_change_nothing():
    env = rl.ShutTheBoxEnv(illegal="raise")
    with pytest.raises(ResetNeeded):
        env.step(0)
    env.reset(seed=1)
    before = env.position
    with pytest.raises(IllegalMoveError, match="pass"):
        env.step(env.task.pass_action)
    with pytest.raises(TypeError, match="integers"):
        env.step(1.5)
    with pytest.raises(InvalidArgumentError, match="seed"):
        env.reset(seed=-1)
    assert env.position == before
    with pytest.raises(InvalidArgumentError, match="render mode"):
        rl.ShutTheBoxEnv(render_mode="rgb")


def test_rendering(capsys):
    env = gymnasium.make(ID, rules="jackpot", render_mode="ansi")
    env.reset(seed=1)
    box, roll = env.render().splitlines()
    assert box == "[1][2][3][4][5][6][7][8][9]"
    assert sorted(map(int, roll.split()[1].split("+"))) == sorted(env.unwrapped.position.faces)
    action = env.unwrapped.action_masks().argmax()
    env.step(action)
    assert env.render().count(".") == len(env.unwrapped.task.to_action(action).tiles)
    assert not capsys.readouterr().out
    gymnasium.make(ID, rules="jackpot", render_mode="human").reset(seed=1)
    assert capsys.readouterr().out == f"{box}\n{roll}\n\n"


def test_other_frameworks_load_only_when_used():
    result = python(
        "import sys; from shutthebox import rl;"
        "print({'pettingzoo', 'pyspiel', 'ray', 'stable_baselines3', 'torch'} & set(sys.modules), rl.openspiel.NAME)"
    )
    assert result.stdout.split() == ["set()", "python_shut_the_box"], result.stderr


@pytest.mark.parametrize(
    ("missing", "name", "package"),
    [
        ("gymnasium", "Task", "gymnasium"),
        ("pettingzoo", "pettingzoo", "pettingzoo"),
        ("pyspiel", "openspiel", "open-spiel"),
        ("torch", "rllib", '"ray[rllib]" torch'),
        ("stable_baselines3", "sb3", "stable-baselines3"),
    ],
)
def test_a_missing_framework_is_named(missing, name, package):
    result = python(f"import sys; sys.modules[{missing!r}] = None; from shutthebox import rl; rl.{name}")
    assert result.stderr.endswith(f"needs {missing}: pip install {package}\n")
