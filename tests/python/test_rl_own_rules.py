"""Tasks, environments and adapters under `answers`, `points` and a `handicap`."""

import pickle

import gymnasium
import numpy as np
import pyspiel
import pytest
from pettingzoo.test import api_test

import shutthebox as stb
from shutthebox import rl

OWN = stb.Rules(5, answers={(1, 1): [2, [5]], (2, 3): [[1], [2, 4]], (5, 6): [], (4,): [4, 3]}, points={5: 20, 1: 3})
HANDICAPS = [
    stb.Format.rounds(2, handicap=[70, 0]),
    stb.Format.rounds(players=3, shut_wins=False, limit=50, knockout=True, rotate=True, handicap=[0, 9, 49]),
]
each_handicap = pytest.mark.parametrize("format", HANDICAPS, ids=["count", "knockout"])
each_rules = pytest.mark.parametrize("rules", [OWN, "any_faces", "arithmetic"], ids=["own", "any_faces", "arithmetic"])


def at_rest(game):
    while len(game.dice_options()) == 1:
        game.roll()
    return game


@each_rules
@pytest.mark.parametrize("format", [*HANDICAPS, stb.Format.duel()], ids=["count", "knockout", "duel"])
def test_self_play_and_pettingzoo_play_the_game_of_their_seed(rules, format):
    match = rl.pettingzoo.env(rules, format)
    for seed in range(6):
        game, env = at_rest(stb.Game(rules, format, seed=seed)), rl.SelfPlayEnv(1, rules, format, seed=seed)
        (obs, mask, _), done = env.reset(), [False]
        match.reset(seed=seed)
        while not done[0]:
            task, actions, (shown, *_, info) = env.tasks[game.player], env.sample(), match.last()
            assert (env.position(0), env.render(mode="ansi")) == (game.position, game.position.render())
            assert obs[0].tolist() == shown["observation"].tolist() == task.vector(task.to_position(obs[0])).tolist()
            assert task.to_vectors([task.index(game)]).tolist() == obs.tolist()
            assert ([task.to_action(it) for it in mask[0].nonzero()[0]]) == (list(game.actions()) or [None])
            assert info["score"] == game.scores[game.player]
            if action := task.to_action(actions[0]):
                game.apply(action)
            obs, mask, _, rewards, done = env.step(actions)
            match.step(actions[0])
            assert done[0] == at_rest(game).is_over
        paid = [2 * (seat in game.winners) / len(game.winners) - 1 for seat in range(format.players)]
        assert rewards[0].tolist() == list(match.rewards.values()) == pytest.approx(paid)


def test_the_score_is_in_points():
    env = gymnasium.make("ShutTheBox-v1", rules=OWN)
    env.reset(seed=1, options={"position": stb.Position(OWN, open=[1, 5], faces=(3, 2))})
    assert env.unwrapped.task.worst_reward == -32
    # What is left is the 5, which then must block or be shut.
    _, reward, terminated, _, info = env.step(env.unwrapped.task.to_number([1]))
    while not terminated:
        _, reward, terminated, _, info = env.step(info["action_mask"].argmax())
    assert (reward, info["score"]) == ((0, 0) if info["shut"] else (-20, 20))
    assert rl.Task(OWN).payoff(stb.Position(OWN, open=[1, 5]).roll((6, 5))) == -23


def test_a_handicap_shows_as_a_lead_and_widens_its_field():
    task, start = rl.Task(OWN, HANDICAPS[0], seat=1), stb.Position(OWN, HANDICAPS[0])
    # The highest total is 70 + 2 * 32, which takes 8 bits.
    assert task.vector(start)[-16:].tolist() == [70 >> bit & 1 for bit in range(8)] + [0] * 8
    env = gymnasium.make("ShutTheBox-v1", rules=OWN, format=HANDICAPS[0])
    env.reset(seed=1)
    assert env.step(-1)[4]["score"] == 70 + 2 * 32


def test_the_grades_are_those_of_exact_analysis():
    format = stb.Format.rounds(2, handicap=[7, 0])
    assert rl.Optimal(OWN).value() == pytest.approx(-stb.Solver(OWN).value())
    for seat, seats in enumerate([["greedy", "hard"], ["hard", "greedy"]]):
        grade = rl.evaluate(lambda obs, mask: mask.argmax(1), OWN, format, seat=seat)
        assert grade.expected_return == pytest.approx(2 * stb.evaluate_match(seats, OWN, format).shares[seat] - 1)
    agent = rl.Task(OWN, format).agent("perfect")
    assert rl.exploitability(pickle.loads(pickle.dumps(agent))) == pytest.approx(0, abs=1e-12)


def test_an_image_has_room_for_a_handicap():
    def image(first_total):
        format = stb.Format.rounds(1, 8, handicap=[first_total] + [0] * 7)
        return rl.SelfPlayEnv(1, OWN, format, seed=1).render()

    # Totals that differ in their first digit only, which would be cut off.
    one, other = image(10**8), image(2 * 10**8)
    assert one.shape == other.shape
    assert not np.array_equal(one, other)


@each_handicap
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
def test_pettingzoo_accepts_it(format):
    api_test(rl.pettingzoo.env(OWN, format), num_cycles=30)


@each_rules
@each_handicap
def test_openspiel_keeps_it_in_the_games_string(rules, format):
    game = rl.openspiel.load_game(rules, format)
    assert pyspiel.load_game(str(game)).task == pickle.loads(pickle.dumps(game)).task == rl.Task(rules, format)
    assert game.new_initial_state().position.scores == tuple(format.handicap)
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)


def test_openspiel_reads_a_handicap_by_name():
    name = rl.openspiel.NAME
    assert pyspiel.load_game(f"{name}(format=rounds,handicap=5:0)").task.format == stb.Format.rounds(handicap=[5, 0])
    for params, words in [({"format": "rounds", "handicap": "5 0"}, "such as 5:0"), ({"handicap": "5:0"}, "rounds")]:
        with pytest.raises(stb.InvalidArgumentError, match=words):
            pyspiel.load_game(name, params)
