"""The OpenSpiel game."""

import copy
import pickle

import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms.minimax import expectiminimax
from open_spiel.python.algorithms.value_iteration import value_iteration

import shutthebox as stb
from shutthebox.errors import IllegalMoveError, InvalidArgumentError, InvalidRollError
from shutthebox.rl import openspiel


def value_by_search(game):
    return expectiminimax(game.new_initial_state(), game.max_game_length() + 1, None, 0)[0]


@pytest.mark.parametrize("rules", ["classic", "unlucky_seven", "jackpot", "evens", "twenty", stb.Rules(6)], ids=str)
@pytest.mark.parametrize("format", ["solo", "duel", stb.Format.rounds(2, 3, False)], ids=str)
def test_random_sim(rules, format):
    pyspiel.random_sim_test(openspiel.load_game(rules, format), num_sims=3, serialize=True, verbose=False)


def test_expectiminimax_agrees_with_the_solver_on_five_tiles():
    rules = stb.Rules(5)
    assert value_by_search(openspiel.load_game(rules)) == pytest.approx(-stb.Solver(rules).value(), abs=1e-12)


@pytest.mark.parametrize("format", [stb.Format.duel(), stb.Format.rounds(1)], ids=str)
def test_expectiminimax_agrees_with_the_match_solver(format):
    rules = stb.Rules(3, sides=2)
    equity = stb.MatchSolver(rules, format).value()
    assert value_by_search(openspiel.load_game(rules, format)) == pytest.approx(2 * equity - 1, abs=1e-12)


@pytest.mark.parametrize("format", [stb.Format.duel(), stb.Format.rounds(1, shut_wins=False)], ids=str)
@pytest.mark.parametrize("rules", [stb.Rules(3, sides=3), stb.Rules(3, sides=2, moves="face_or_sum")], ids=str)
def test_value_iteration_which_goes_by_the_text_of_states_agrees_with_the_match_solver(rules, format):
    game = openspiel.load_game(rules, format)
    values, solver = value_iteration(game, depth_limit=-1, threshold=1e-12), stb.MatchSolver(rules, format)

    def value(state):
        if state.is_chance_node():
            return sum(chance * value(state.child(outcome)) for outcome, chance in state.chance_outcomes())
        return values[str(state)]

    assert value(game.new_initial_state()) == pytest.approx(2 * solver.value() - 1, abs=1e-9)


@pytest.mark.parametrize("format", ["solo", "duel", stb.Format.rounds(1)], ids=str)
def test_rl_environment_starts_with_a_player_to_move_even_if_the_opening_roll_blocks(format):
    env = rl_environment.Environment(openspiel.load_game("evens", format))
    env.seed(1)
    passes = 0
    for _ in range(40):
        step = env.reset()
        while not step.last():
            legal = step.observations["legal_actions"][step.current_player()]
            passes += legal == [env.game.task.pass_action]
            step = env.step(legal[:1])
        assert step.rewards[0] == env.game.task.payoff(env.get_state.position)
    assert passes > 3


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


def test_a_win_among_three_pays_each_twice_its_share_less_one():
    game = openspiel.load_game(stb.Rules([2]), stb.Format.rounds(1, 3, shut_wins=False))
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[-1])
    assert (state.position.winners, state.returns()) == ((0, 1, 2), pytest.approx([-1 / 3] * 3))
    assert (game.get_type().utility, game.utility_sum()) == (pyspiel.GameType.Utility.CONSTANT_SUM, -1)


def test_a_limit_without_rounds_is_played_to_the_limit():
    for rounds, format in (("", stb.Format.rounds(limit=100)), (",rounds=5", stb.Format.rounds(5, limit=100))):
        game = pyspiel.load_game(f"python_shut_the_box(format=rounds,limit=100{rounds})")
        assert game.task.format == format == pyspiel.load_game(str(openspiel.load_game(None, format))).task.format
        pyspiel.random_sim_test(game, num_sims=2, serialize=False, verbose=False)
