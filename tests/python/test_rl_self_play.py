"""`SelfPlayEnv`, against ordinary games."""

import copy
import pickle

import numpy as np
import pytest

import shutthebox as stb
from shutthebox import rl

FORMATS = [stb.Format.duel(), stb.Format.rounds(2), stb.Format.rounds(2, 3, False), stb.Format.rounds(1, 8)]
FORMATS += [stb.Format.duel(3), stb.Format.rounds(3, limit=20), stb.Format.rounds(3, 3, limit=25, knockout=True)]
RULES = ["classic", "tile_count", "jackpot", "evens", "unlucky_seven", "digits", "twenty"]
RULES += [
    stb.Rules(4, back_row="reversed", front_weight=2),
    stb.Rules(10, one_die_after=[7, 8, 9], moves="faces_or_total"),
]


def at_rest(game):
    while len(game.dice_options()) == 1:
        game.roll()
    return game


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("format", FORMATS, ids=str)
@pytest.mark.parametrize(("size", "observation"), [(3, "vector"), (700, "vector"), (3, "dict")])
def test_it_plays_the_games_of_its_seed(rules, format, size, observation):
    env = rl.SelfPlayEnv(size, rules, format, seed=9, observation=observation)
    games = {i: at_rest(stb.Game(rules, format, seed=9, index=i << 32)) for i in (0, 1, size - 1)}
    (obs, mask, player), ends = env.reset(), 0
    for _ in range(150):
        vectors, actions = obs["observations"] if observation == "dict" else obs, env.sample()
        for i, game in games.items():
            task = env.tasks[game.player]
            assert (env.position(i), player[i]) == (game.position, game.player)
            assert (vectors[i].tolist(), mask[i].tolist()) == (task.vector(game).tolist(), task.mask(game).tolist())
            if action := task.to_action(actions[i]):
                game.apply(action)
        obs, mask, player, rewards, done = env.step(actions)
        for i, game in games.items():
            assert done[i] == at_rest(game).is_over
            shares = [(seat in game.winners) / max(1, len(game.winners)) for seat in range(format.players)]
            paid = [2 * share - 1 if done[i] else 0 for share in shares]
            assert rewards[i].tolist() == paid
            if done[i]:
                games[i], ends = at_rest(stb.Game(rules, format, seed=9, index=game.index + 1)), ends + 1
    assert ends >= 3


@pytest.mark.parametrize("format", FORMATS[:3], ids=str)
def test_indices_are_the_movers(format):
    env = rl.SelfPlayEnv(20, "classic", format, observation="index", seed=1)
    for _ in range(40):
        obs, _, player, _, _ = env.step(env.sample())
        assert obs.tolist() == [env.tasks[player[i]].index(env.position(i)) for i in range(20)]


@pytest.mark.parametrize("size", [5, 40_000])
def test_an_illegal_action_costs_its_seat_alone(size):
    env = rl.SelfPlayEnv(size, seed=1)
    player = env.step(env.sample())[2]
    actions = env.sample()
    actions[[0, -1]] = -1
    _, _, _, rewards, done = env.step(actions)
    assert (player[[0, -1]].tolist(), rewards[[0, -1]].tolist()) == ([1, 1], [[0, -1], [0, -1]])
    assert done[[0, -1]].all()
    assert np.flatnonzero(env.illegal).tolist() == [0, size - 1]


def test_refusals_change_nothing():
    env = rl.SelfPlayEnv(4, illegal="raise", seed=1)
    out, before = env.step(env.sample()), env.observe()
    with pytest.raises(stb.IllegalMoveError, match="environment 0"):
        env.step([-1] * 4)
    for place, name in enumerate(["obs", "mask", "player", "rewards", "done"]):
        with pytest.raises(stb.InvalidArgumentError, match=f"^{name} must be"):
            env.step(env.sample(), out=(*out[:place], np.zeros(3), *out[place + 1 :]))
    np.testing.assert_equal(env.observe(), before)
    with pytest.raises(stb.InvalidFormatError, match="BatchEnv"):
        rl.SelfPlayEnv(4, format="solo")


@pytest.mark.parametrize("format", FORMATS, ids=str)
def test_copies_and_given_arrays_go_on_identically(format):
    env = rl.SelfPlayEnv(9, "classic", format, seed=2)
    for _ in range(7):
        out = env.step(env.sample())
    copied, unpickled = copy.deepcopy(env), pickle.loads(pickle.dumps(env))
    for _ in range(60):
        expected = env.step(env.sample())
        assert all(a is b for a, b in zip(copied.step(copied.sample(), out=out), out, strict=True))
        np.testing.assert_equal([out, unpickled.step(unpickled.sample())], [expected] * 2)
