"""Ordinary calls under default settings give the right value, or a refusal that names the cause."""

import copy
import dataclasses
import functools
import json
import math
import pickle
import random
import statistics

import pytest

import shutthebox as stb
from shutthebox import rl


@pytest.mark.parametrize(("rules", "limit"), [(stb.Rules(3, scoring="count"), 4), (stb.Rules(4), 13)], ids=str)
def test_perfect_plays_every_standing_with_a_limit_above_the_worst_score(rules, limit):
    table = (["easy", "easy", "perfect"], rules, stb.Format.rounds(3, players=3, limit=limit))
    run = stb.simulate_match(*table, games=10_000, seed=1)
    assert run.shares == pytest.approx(stb.evaluate_match(*table).shares, abs=4 * 0.5 / math.sqrt(run.games))


@pytest.mark.parametrize(
    "format",
    [
        stb.Format.rounds(limit=100),
        stb.Format.rounds().replace(limit=100),
        pickle.loads(pickle.dumps(stb.Format.rounds())).replace(limit=100),
        stb.Format.from_json({"kind": "rounds", "limit": 100}),
    ],
)
def test_with_a_limit_and_no_count_play_goes_on_to_the_limit(format):
    games = [stb.play(stb.Game(None, format, seed=seed), "greedy") for seed in range(100)]
    assert format.count is None
    assert all(max(game.scores) >= 100 or any(0 in turns for turns in game.sheet) for game in games)
    assert max(game.round for game in games) > 5
    assert ", round 1<" in stb.Game(None, format)._repr_svg_()


def test_a_count_that_was_given_stays_beside_a_limit():
    assert stb.Format.rounds().count == stb.Format.rounds(limit=9).replace(limit=None).count == 5
    assert pickle.loads(pickle.dumps(stb.Format.rounds(5))).replace(limit=100).count == 5


@pytest.mark.parametrize(
    ("options", "change"),
    [({"one_die_after": (7, 8, 9)}, {"tiles": 10}), ({"one_die": "low_total", "one_die_limit": 6}, {"sides": 8})],
)
def test_replace_keeps_an_option_that_restated_the_default(options, change):
    rules = stb.Rules(**options)
    for twin in (rules, pickle.loads(pickle.dumps(rules)), eval(repr(rules), vars(stb).copy())):
        changed = twin.replace(**change)
        assert {name: getattr(changed, name) for name in options} == options
        assert changed == stb.Rules(**options, **change)


def at_random(seed):
    chance = random.Random(seed)
    return {
        "of its box": stb.Strategy(lambda open, roll, moves: chance.choice(moves)),
        "of the position": lambda position: chance.choice(position.legal_moves() or [2]),
    }


@pytest.mark.parametrize("kind", at_random(0))
def test_a_random_function_is_asked_at_each_decision_of_a_simulation(kind):
    evenly = stb.Strategy(lambda open, roll, moves: dict.fromkeys(moves, 1 / len(moves)))
    exact = stb.evaluate(evenly).expected_score
    assert exact == pytest.approx(20.419, abs=5e-4)
    for seed in range(3):
        run = stb.simulate(at_random(seed)[kind], games=20_000, seed=seed)
        assert run.mean == pytest.approx(exact, abs=4 * run.standard_error)


@pytest.mark.parametrize("kind", at_random(0))
@pytest.mark.parametrize(
    "analyse",
    [
        stb.evaluate,
        lambda strategy: stb.evaluate_match([strategy, "hard"], stb.Rules(6), "duel"),
        lambda strategy: stb.evaluate_match(["hard", strategy], stb.Rules(6), stb.Format.rounds(1)),
        lambda strategy: stb.MatchSolver(stb.Rules(6), stb.Format.rounds(1), opponent=strategy),
    ],
)
def test_exact_analysis_refuses_a_random_function_and_names_the_way_out(kind, analyse):
    with pytest.raises(stb.StrategyFailedError, match="return the probabilities") as refusal:
        analyse(at_random(1)[kind])
    assert refusal.value.reason == "unsteady"


def test_a_function_that_has_changed_is_judged_as_it_is_now():
    def results(strategy):
        run, game = stb.simulate(strategy, games=20_000, seed=1), stb.play(stb.Game(seed=7), strategy)
        return stb.evaluate(strategy).expected_score, run.histogram, game

    place = 0
    learner = stb.Strategy(lambda open, roll, moves: moves[place])
    before = results(learner)
    place = -1
    assert before != results(learner) == results(stb.Strategy(lambda open, roll, moves: moves[-1]))


def test_a_seeded_bot_draws_anew_in_each_game():
    bot = stb.Bot("easy", seed=1)
    scores = [stb.play(stb.Game(seed=seed), bot).scores[0] for seed in range(5000)]
    error = statistics.stdev(scores) / math.sqrt(len(scores))
    assert statistics.mean(scores) == pytest.approx(stb.evaluate("easy").expected_score, abs=4 * error)


@pytest.mark.parametrize(
    "make",
    [
        lambda: stb.Solver(objective="shut"),
        lambda: stb.Solver("digits", target=99),
        lambda: stb.Solver("odds", payoff=len),
        lambda: rl.Optimal("digits"),
        lambda: rl.Optimal(reward="shut"),
    ],
)
def test_a_solver_is_judged_in_its_own_game_by_its_own_objective(make):
    solver = make()
    found = stb.evaluate(solver)
    assert (found.regret, found.mistakes) == (pytest.approx(0, abs=1e-9), ())
    for analyse in (stb.evaluate, functools.partial(stb.simulate, games=1)):
        with pytest.raises(stb.ShutTheBoxError, match="rules"):
            analyse(solver, "two_tiles")


def test_a_shared_win_is_a_share_for_everyone_who_asks():
    table = ("hard", "tile_count", stb.Format.rounds(1, players=8, shut_wins=False))
    exact, run = stb.evaluate_match(*table), stb.simulate_match(*table, games=20_000, seed=1)
    assert exact.equity == exact.shares[0] == pytest.approx(1 / 8)
    assert run.equity == run.shares[0] == pytest.approx(1 / 8, abs=4 * run.standard_error)
    assert run.draws[0] > run.games / 20


def test_the_value_of_a_best_reply_is_the_repliers():
    reply = stb.MatchSolver(opponent="easy", seat=1)
    assert reply.value() == reply.shares()[1] == pytest.approx(0.895, abs=5e-4)


def nth_move(open, roll, moves, place):
    return moves[place]


def always(place):
    return stb.Strategy(lambda open, roll, moves: moves[place])


OTHERS = [
    "easy",
    "hard",
    stb.Bot("easy", seed=1),
    stb.Solver(objective="shut"),
    lambda position: position.actions()[0],
    lambda position: position.actions()[-1],
    stb.Strategy(lambda open, roll, moves: moves[0]),
    stb.Strategy(lambda open, roll, moves: moves[-1]),
    stb.Strategy(lambda open, roll, moves: moves[-1], lambda open, options: options[0]),
    stb.Strategy(functools.partial(nth_move, place=0)),
    stb.Strategy(functools.partial(nth_move, place=-1)),
    always(0),
    always(-1),
]


@pytest.mark.parametrize("simulate", [stb.simulate, stb.simulate_match])
def test_runs_add_up_only_with_the_same_strategies_and_other_games(simulate):
    firsts, seconds = ([simulate(it, games=5, seed=1, start=start) for it in OTHERS] for start in (0, 5))
    for strategy, first, own_second in zip(OTHERS, firsts, seconds, strict=True):
        assert type(first).from_json(stb.to_data(first)) == first
        assert first + own_second == simulate(strategy, games=10, seed=1)
        with pytest.raises(stb.InvalidArgumentError, match="overlap: both have game 4"):
            first + simulate(strategy, games=5, seed=1, start=4)
        for second in seconds:
            if second is not own_second:
                with pytest.raises(stb.InvalidArgumentError, match="different strategies"):
                    first + second


def test_a_simulation_that_is_rebuilt_from_its_fields_has_its_shares():
    def run(start, games):
        return stb.simulate_match("easy", "tile_count", stb.Format.duel(5), seed=1, start=start, games=games)

    rebuilt = stb.MatchSimulation(**vars(run(0, 300)))
    assert stb.MatchSimulation.from_json(json.dumps(stb.to_data(rebuilt))) == rebuilt
    assert rebuilt + run(300, 700) == run(0, 1000)
    assert sum((rebuilt + run(300, 700)).shares) == pytest.approx(1)
    with pytest.raises(stb.InvalidArgumentError, match="do not count the 300 games"):
        dataclasses.replace(rebuilt, wins=(0,) * 5) + run(300, 1)


@pytest.mark.parametrize(
    "make",
    [
        lambda: stb.evaluate("easy", reach=True),
        lambda: stb.evaluate_match("easy", "odds"),
        lambda: stb.simulate("easy", games=1),
        lambda: stb.simulate_match("easy", games=1),
        lambda: stb.review(stb.play(stb.Game(), "easy")).steps[0],
    ],
)
def test_every_field_of_a_result_counts_in_comparisons(make):
    result = make()
    assert result == copy.deepcopy(result) == pickle.loads(pickle.dumps(result))
    for field in dataclasses.fields(result):
        assert dataclasses.replace(result, **{field.name: "other"}) != result, field.name


def test_no_repr_shows_a_seed():
    seed = 987654321
    bot, run = stb.Bot("easy", seed=seed), stb.simulate("easy", games=2, seed=seed)
    for value in [
        stb.Game(seed=seed),
        stb.play(stb.Game(None, "duel", seed=seed), bot),
        bot,
        stb.MatchSolver(stb.Rules(3), opponent=stb.Bot("easy", stb.Rules(3), seed=seed)),
        run,
        run.parts,
        stb.simulate_match(bot, games=2, seed=seed),
    ]:
        assert str(seed) not in f"{value!r} {value}"
    assert (run.seed, run.parts[0].seed, pickle.loads(pickle.dumps(bot)).seed) == (seed, seed, seed)
