"""`keep=True` gives each game of a simulation, also through sums and pickles."""

import copy
import math
import pickle
import sys

import numpy as np
import pytest

import shutthebox as stb

RULES = stb.Rules(6)
THREE = stb.Format.rounds(2, players=3, handicap=[0, 2, 1])
SEATS = ["easy", "hard", "greedy"]


def match(games, start=0, seed=5, keep=True, **options):
    return stb.simulate_match(SEATS, RULES, THREE, games=games, start=start, seed=seed, keep=keep, **options)


def solo(games, start=0, seed=5, keep=True):
    return stb.simulate("easy", RULES, games=games, start=start, seed=seed, keep=keep)


def arrays(run):
    return run.scores.tolist(), run.winners.tolist()


def test_each_row_is_the_game_of_that_index():
    ends = [stb.play(stb.Game(RULES, THREE, seed=5, index=index), SEATS) for index in range(7, 107)]
    winners = [[seat in end.winners for seat in range(3)] for end in ends]
    assert arrays(match(100, start=7)) == ([list(end.scores) for end in ends], winners)


def test_a_turn_from_a_position():
    start = stb.Position(open=[1, 2, 3, 5, 8], faces=(4, 4))
    ends = [stb.play(stb.Game.from_position(start, seed=1, index=index), "easy") for index in range(20)]
    run = stb.simulate("easy", position=start, games=20, seed=1, keep=True)
    assert arrays(run) == ([list(end.scores) for end in ends], [[False]] * 20)


def test_the_arrays_give_the_figures_of_the_run():
    run = match(20_000)
    assert (run.scores.dtype, run.winners.dtype, run.scores.shape) == (np.int64, np.bool_, (20_000, 3))
    shares = run.winners / run.winners.sum(axis=1, keepdims=True)
    assert run.shares == pytest.approx(shares.mean(axis=0), rel=1e-12)
    assert run.standard_errors == pytest.approx(shares.std(axis=0, ddof=1) / math.sqrt(20_000), rel=1e-9)
    assert arrays(run) == arrays(match(20_000, threads=1))
    with pytest.raises(ValueError, match="read-only"):
        run.scores[0, 0] = 1


@pytest.mark.parametrize("play", [solo, match])
def test_keeping_changes_nothing_else(play):
    kept, plain = play(50), play(50, keep=False)
    assert (kept, hash(kept), repr(kept), stb.to_data(kept)) == (plain, hash(plain), repr(plain), stb.to_data(plain))
    assert (plain.scores, plain.winners) == (None, None)


@pytest.mark.parametrize("play", [solo, match])
def test_a_sum_has_its_games_in_the_order_of_its_terms(play):
    assert arrays(sum([play(10, 0), play(20, 10), play(10, 30)])) == arrays(play(40))
    both = play(3, seed=10) + play(2, seed=9)
    assert [part.seed for part in both.parts] == [9, 10]
    assert both.scores.tolist() == play(3, seed=10).scores.tolist() + play(2, seed=9).scores.tolist()


def test_a_sum_never_holds_only_some_games():
    for total in (match(10) + match(10, 10, keep=False), match(10, keep=False) + match(10, 10)):
        assert (total.games, total.scores, total.winners) == (20, None, None)


@pytest.mark.parametrize("run", [solo(9), match(9), match(1)], ids=["solo", "match", "one match"])
def test_pickles_and_copies_keep_the_games(run):
    for again in (pickle.loads(pickle.dumps(run)), copy.deepcopy(run), copy.copy(run)):
        assert (again, arrays(again)) == (run, arrays(run))


def test_one_match_has_no_standard_errors():
    assert [math.isnan(error) for error in match(1).standard_errors] == [True] * 3
    assert stb.to_data(match(1))["standard_errors"] == [None] * 3


def test_numpy_is_not_needed(monkeypatch):
    expected = arrays(match(9))
    monkeypatch.setitem(sys.modules, "numpy", None)
    run = match(4) + match(5, 4)
    assert isinstance(run.scores, memoryview)
    assert (arrays(run), run.scores.shape, run.scores[8, 2]) == (expected, (9, 3), expected[0][8][2])


def test_what_is_refused():
    with pytest.raises(stb.TooLargeError, match="up to 33333333 games of this format"):
        match(10**9)
    with pytest.raises(TypeError, match="keep must be True or False"):
        solo(1, keep="scores")
