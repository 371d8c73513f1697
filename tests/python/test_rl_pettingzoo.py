"""The PettingZoo environment."""

import copy
import pickle
import warnings

import numpy as np
import pytest
from gymnasium.error import ResetNeeded

import shutthebox as stb
from shutthebox import rl
from shutthebox.errors import IllegalMoveError, InvalidArgumentError

with warnings.catch_warnings():
    # PettingZoo's tests import its own games in a way that it has deprecated.
    warnings.simplefilter("ignore", DeprecationWarning)
    from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test, state_test

FORMATS = ["duel", "rounds", stb.Format.rounds(1, 3, False), stb.Format.rounds(2, 8)]


def finish(env, choose=lambda obs: obs["action_mask"].argmax()):
    """Plays to the end, and returns what each agent was paid."""
    paid = dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        obs, reward, done, _, _ = env.last()
        paid[agent] += reward
        env.step(None if done else choose(obs))
    return list(paid.values())


# The checker says this of every dict with a mask, unless the game is one of PettingZoo's own.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array", "ignore:Observation space for each agent prob")
@pytest.mark.parametrize("rules", ["classic", "unlucky_seven", "jackpot", "evens", "full_house"])
@pytest.mark.parametrize("format", FORMATS, ids=str)
def test_pettingzoo_accepts_it(rules, format):
    with pytest.warns(UserWarning, match="unknown options"):
        api_test(rl.pettingzoo.env(rules, format), num_cycles=50)
    with pytest.warns(UserWarning, match="unknown options"):
        parallel_api_test(rl.pettingzoo.parallel_env(rules, format))
    state_test(rl.pettingzoo.raw_env(rules, format), rl.pettingzoo.parallel_env(rules, format))
    parallel_seed_test(lambda: rl.pettingzoo.parallel_env(rules, format))
    seed_test(lambda: rl.pettingzoo.env(rules, format), num_cycles=50)


@pytest.mark.parametrize("format", FORMATS, ids=str)
def test_a_seed_plays_the_games_of_that_seed(format):
    env = rl.pettingzoo.env("unlucky_seven", format)
    task = env.tasks["player_0"]

    def first(position):
        return min(position.actions(), key=task.to_number)

    for index in range(20):
        env.reset(seed=None if index else 6)
        paid, game = finish(env), stb.Game("unlucky_seven", format, seed=6, index=index)
        while not game.is_over:
            game.apply(first(game))
        assert env.game == game
        assert paid == [2 * (seat in game.winners) / len(game.winners) - 1 for seat in range(len(paid))]


@pytest.mark.parametrize("format", FORMATS, ids=str)
def test_the_parallel_form_plays_the_same_games_and_tells_the_scores(format):
    rules = stb.Rules(5)
    env = rl.pettingzoo.parallel_env(rules, format)
    for index in range(30):
        obs, infos = env.reset(seed=None if index else 6)
        while env.agents:
            (mover,) = (agent for agent, info in infos.items() if info["to_move"])
            assert env.state().tolist() == obs[mover]["observation"].tolist()
            obs, rewards, _, _, infos = env.step({mover: obs[mover]["action_mask"].argmax()})
        assert not any(info["to_move"] for info in infos.values())
        game = stb.play(stb.Game(rules, format, seed=6, index=index), "greedy")
        assert [rewards[agent] > -1 for agent in infos] == [seat in game.winners for seat in range(len(infos))]
        assert [(it["score"], it["shut"]) for it in infos.values()] == [
            (sum(turns), turns[-1:] == (0,)) for turns in game.sheet
        ]


@pytest.mark.parametrize("format", FORMATS, ids=str)
def test_every_info_has_the_same_keys_and_the_score_so_far(format):
    env = rl.pettingzoo.env(format=format)
    env.reset(seed=1)
    for agent in env.agent_iter():
        obs, _, done, _, info = env.last()
        assert list(info) == ["illegal_action", "score", "shut"]
        assert info["score"] == env.game.scores[env.tasks[agent].seat]
        env.step(None if done else obs["action_mask"].argmax())


def test_a_match_from_a_position_is_seeded_and_fair():
    start = stb.Position(format="duel", boxes=[[1, 2, 3], [4, 5]])
    env, greedy = rl.pettingzoo.env(), stb.MatchSolver(format="duel", opponent="greedy")

    def paid(seed):
        env.reset(seed, {"position": start})
        return finish(env, best)[0]

    def best(obs):
        if env.game.player == 1 or env.game.is_over:
            return obs["action_mask"].argmax()
        return env.tasks["player_0"].to_number(greedy.hint(env.game)[0].action)

    returns = [paid(seed) for seed in range(1500)]
    assert returns[:50] == [paid(seed) for seed in range(50)]
    assert np.mean(returns) == pytest.approx(2 * greedy.value(start) - 1, abs=0.08)


def test_a_match_that_is_over_before_any_decision_takes_one_pass():
    env = rl.pettingzoo.env("evens", stb.Format.rounds(1))
    seed = next(seed for seed in range(100) if env.reset(seed) or env.game.is_over)
    obs, reward, done, _, _ = env.last()
    assert np.flatnonzero(obs["action_mask"]).tolist() == [env.tasks["player_0"].pass_action]
    assert (reward, done, env.game.seed, env.game.index) == (0, False, seed, 0)
    assert finish(env) == [0, 0]


@pytest.mark.parametrize("format", FORMATS, ids=str)
def test_copies_go_on_identically(format):
    env = rl.pettingzoo.env("classic", format)
    env.reset(seed=2)
    env.step(env.last()[0]["action_mask"].argmax())
    copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    paid = finish(env)
    assert all(finish(other) == paid and other.game == env.game for other in copies)


def test_an_illegal_action_costs_its_agent_alone():
    env = rl.pettingzoo.env()
    env.reset(seed=1)
    env.step(-1)
    assert env.infos == {"player_0": {"illegal_action": True}, "player_1": {"illegal_action": False}}
    assert finish(env) == [-1, 0]


def test_refusals_change_nothing():
    env = rl.pettingzoo.env(illegal="raise", render_mode="ansi")
    with pytest.raises(ResetNeeded):
        env.step(0)
    env.reset(seed=1)
    before = env.game.copy()
    with pytest.raises(IllegalMoveError, match="player_0"):
        env.step(env.tasks["player_0"].pass_action)
    assert env.game == before
    assert env.render().startswith("Seat 0  {0}\nSeat 1  {0}\nSeat 0 rolled ".format("[1][2][3][4][5][6][7][8][9]"))
    with pytest.raises(InvalidArgumentError, match="end, raise"):
        rl.pettingzoo.env(illegal="ignore")
