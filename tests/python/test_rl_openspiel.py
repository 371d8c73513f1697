"""The OpenSpiel game."""

import copy
import pickle

import pyspiel
import pytest
from open_spiel.python.algorithms.minimax import expectiminimax

import shutthebox as stb
from shutthebox.errors import IllegalMoveError, InvalidArgumentError, InvalidRollError
from shutthebox.rl import openspiel


def value_by_search(game):
    return expectiminimax(game.new_initial_state(), game.max_game_length() + 1, None, 0)[0]


@pytest.mark.parametrize("rules", ["classic", "unlucky_seven", "jackpot", "evens", "twenty", stb.Rules(6)], ids=str)
@pytest.mark.parametrize("format", ["solo", "duel", stb.Format.rounds(2, 3, False)], ids=str)
def test_random_sim(rules, format):
    pyspiel.random_sim_test(openspiel.load_game(rules, format), num_sims=3, serialize=True, verbose=False)


def test_expectiminimax_agrees_with_the_solver_on_six_tiles():
    rules = stb.Rules(6)
    assert value_by_search(openspiel.load_game(rules)) == pytest.approx(-stb.Solver(rules).value(), abs=1e-12)


@pytest.mark.parametrize("format", [stb.Format.duel(), stb.Format.rounds(1)], ids=str)
def test_expectiminimax_agrees_with_the_match_solver(format):
    rules = stb.Rules(3, sides=2)
    equity = stb.MatchSolver(rules, format).value()
    assert value_by_search(openspiel.load_game(rules, format)) == pytest.approx(2 * equity - 1, abs=1e-12)


def test_it_loads_by_name():
    game = pyspiel.load_game("python_shut_the_box(rules=jackpot,format=rounds,rounds=2,players=3)")
    assert (game.task.rules, game.task.format) == (stb.Rules.preset("jackpot"), stb.Format.rounds(2, 3))
    own = openspiel.load_game(stb.Rules([2, 3, 5], losing_totals=[4, 9]), reward="shut")
    assert pyspiel.load_game(str(own)).task == own.task
    with pytest.raises(InvalidArgumentError, match="format=rounds"):
        pyspiel.load_game(openspiel.NAME, {"players": 3})


def test_copies_go_on_identically():
    state = openspiel.load_game(stb.Rules(6), "duel").new_initial_state()
    for _ in range(3):
        state.apply_action(state.legal_actions()[-1])
    states = [state, state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))]
    for each in states:
        assert len(each.history()) == 3
        while not each.is_terminal():
            each.apply_action(each.legal_actions()[0])
    assert len({(each.position, tuple(each.history())) for each in states}) == 1


def test_refusals_change_nothing():
    game = openspiel.load_game()
    state = game.new_initial_state()
    with pytest.raises(InvalidRollError, match="0 to 10"):
        state.apply_action(11)
    state.apply_action(0)
    with pytest.raises(IllegalMoveError, match="legal ones"):
        state.apply_action(game.task.to_number([9]))
    assert (state.history(), state.legal_actions()) == ([0], [game.task.to_number([2])])
    assert state.observation_tensor(0) == game.task.vector(stb.Position(faces=(1, 1))).tolist()
