"""Bots, a user's own strategies, and the analyses that take them."""

import json
import multiprocessing
from collections import Counter
from pathlib import Path

import pytest

import shutthebox as stb

FIGURES = json.loads((Path(__file__).parents[1] / "figures.json").read_text())


def first_action(position):
    return position.actions()[0]


def any_of(choices):
    return dict.fromkeys(choices, 1 / len(choices))


LIKE_A_BOT = [
    ("greedy", first_action),
    ("greedy", stb.Strategy(tiles=lambda open, roll, moves: moves[0], dice=lambda open, options: options[0])),
    ("easy", lambda position: any_of(position.actions())),
    ("easy", stb.Strategy(lambda open, roll, moves: any_of(moves), lambda open, options: any_of(options))),
    ("hard", stb.Solver(stb.Rules(6))),
]


@pytest.mark.parametrize("figure", FIGURES["bots"], ids=str)
def test_known_bots(figure):
    found = stb.evaluate(figure["bot"], stb.Rules(**figure["rules"]))
    assert found.expected_score == pytest.approx(figure["expected_score"], rel=1e-9)
    assert found.distribution[0] == found.shut_probability == pytest.approx(figure["shut_probability"], rel=1e-9)


@pytest.mark.parametrize("figure", FIGURES["matches"], ids=str)
def test_known_matches(figure):
    rules, seats = stb.Rules(**figure["rules"]), figure["seats"]
    if "best_reply" in seats:
        seat = seats.index("best_reply")
        reply = stb.MatchSolver(rules, figure["format"], opponent=seats[1 - seat], seat=seat)
        shares = (figure["equity"], 1 - figure["equity"])
        assert (reply.value(), *reply.shares()) == pytest.approx((shares[seat], *shares), rel=1e-9)
        seats = [reply if name == "best_reply" else name for name in seats]
    assert stb.evaluate_match(seats, rules, figure["format"]).equity == pytest.approx(figure["equity"], rel=1e-9)


@pytest.mark.parametrize(("bot", "mine"), LIKE_A_BOT)
@pytest.mark.parametrize("format", [stb.Format.rounds(2), "duel"], ids=str)
def test_a_strategy_goes_wherever_a_bot_goes(bot, mine, format):
    rules = stb.Rules(6)

    def results(player):
        return [
            *stb.play(stb.Game(rules, format, seed=3), ["medium", player]).scores,
            stb.evaluate(player, rules).regret,
            stb.evaluate_match(["perfect", player], rules, format).equity,
            stb.MatchSolver(rules, format, opponent=player, seat=1).value(),
            stb.simulate(player, rules, games=500, seed=1).mean,
            stb.simulate_match([player, "hard"], rules, format, games=100, seed=1).equity,
        ]

    assert results(mine) == pytest.approx(results(bot), rel=1e-12)


def test_a_long_simulation_asks_a_strategy_at_most_twice_about_each_choice():
    asked = Counter()
    mine = stb.Strategy(tiles=lambda open, roll, moves: asked.update([(open, roll)]) or moves[-1])
    stb.simulate(mine, "jackpot", games=100_000)
    assert max(asked.values()) == asked[(3, 7), (3, 4)] == 2


def test_a_box_too_large_for_a_table_asks_the_strategy_as_it_goes():
    mine = stb.Strategy(tiles=lambda open, roll, moves: moves[0], dice=lambda open, options: options[0])
    assert stb.play(stb.Game("twenty", seed=1), mine) == stb.play(stb.Game("twenty", seed=1), "greedy")


@pytest.mark.parametrize(
    ("answer", "error"),
    [
        (lambda position: 1 / 0, ZeroDivisionError),
        (lambda position: [1, 2, 3, 4, 5], stb.IllegalMoveError),
        (lambda position: 2, stb.WrongPhaseError),
        (lambda position: None, TypeError),
        (lambda position: {position.actions()[0]: 0.5}, stb.StrategyFailedError),
    ],
)
def test_a_failing_strategy_tells_the_position_and_leaves_the_game_intact(answer, error):
    game = stb.Game("classic", "duel", seed=1)
    with pytest.raises(error) as caught:
        stb.play(game, ["hard", answer])
    assert (caught.value.position.player, caught.value.position.phase) == (1, "shut")
    assert game == stb.Game("classic", "duel", seed=1)


def test_a_strategy_may_look_at_the_game_it_plays():
    game = stb.Game(seed=2)
    assert stb.play(game, lambda position: game.history or first_action(position)).is_over


def test_what_would_explode_is_refused():
    assert not stb.MatchSolver.supports("digits", "rounds")
    with pytest.raises(stb.TooLargeError, match="expert"):
        stb.Bot("perfect", "digits", "rounds")
    with pytest.raises(stb.InvalidFormatError, match="expert"):
        stb.Bot("perfect", "classic", stb.Format.duel(3))
    with pytest.raises(stb.TooLargeError, match="callback"):
        stb.evaluate_match([first_action, "hard"])


def part(start):
    return stb.simulate("hard", games=25_000, seed=5, start=start)


def test_a_process_pool_can_share_a_run():
    # Not a ProcessPoolExecutor, which hangs under Wine whatever it runs.
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        total = sum(pool.map(part, range(0, 100_000, 25_000)))
    whole = stb.simulate("hard", games=100_000, seed=5)
    assert (total, total.mean, total.standard_error) == (whole, whole.mean, whole.standard_error)
    halves = [stb.simulate_match("easy", games=50, seed=5, start=start) for start in (0, 50)]
    assert sum(halves) == stb.simulate_match("easy", games=100, seed=5)


def test_a_review_adds_up():
    game = stb.play(stb.Game("classic", "rounds", seed=4), ["easy", "hard"])
    for player, score in zip(stb.review(game, stb.Solver()).players, game.scores, strict=True):
        assert player.start - player.luck + player.loss == pytest.approx(player.result) == score
    review = stb.review(game, stb.MatchSolver())
    first, second = review.players
    assert first.start + first.luck - first.loss - second.luck + second.loss == pytest.approx(first.result)
    assert (first.result, game.winners) == (0, (1,))
    assert sum(step.loss for step in review.decisions) == pytest.approx(first.loss + second.loss)
    assert sum(step.luck for step in review.rolls) == pytest.approx(first.luck + second.luck)


def test_records_keep_rules_apart_and_merge():
    nine, twelve = stb.Records(), stb.Records()
    game = stb.play(stb.Game(seed=1), "hard")
    assert nine.add(game)
    assert not nine.add(game)
    twelve.add(stb.play(stb.Game("full_house", seed=1), "hard"))
    assert nine.best("full_house") is None
    nine.merge(twelve)
    nine.merge(nine)
    assert len(nine) == 2
    assert nine.best(stb.Rules(), "solo") == stb.Record(stb.Rules(), "solo", game.scores[0], game.open)


def test_runs_of_different_games_do_not_add_up():
    with pytest.raises(stb.InvalidArgumentError, match='"max_tiles":2'):
        sum(stb.simulate("easy", rules, games=5, seed=1) for rules in ["classic", "two_tiles"])
    rounds = stb.simulate_match("easy", "classic", "rounds", games=5, seed=1)
    for rules, format in [("odds", "rounds"), ("classic", "duel"), ("classic", stb.Format.rounds(players=3))]:
        with pytest.raises(stb.InvalidArgumentError, match="same game"):
            rounds + stb.simulate_match("easy", rules, format, games=5, seed=1)
    both = rounds + stb.simulate_match("easy", games=5, seed=2)
    assert (both.games, both.seed, both.rules, both.format) == (10, None, stb.Rules(), stb.Format.rounds())


def test_a_match_defaults_to_the_one_that_its_bot_was_made_for():
    seats = ["easy", stb.Bot("perfect", stb.Rules(4), "duel")]
    assert stb.evaluate_match(seats) == stb.evaluate_match(seats, stb.Rules(4), "duel")
    assert stb.simulate_match(seats, games=5).format == stb.Format.duel()


def test_a_bot_tells_its_policy_in_a_bare_position():
    position = stb.Position(open=[1, 2, 3, 5, 8], faces=[4, 4])
    assert stb.Bot("hard").policy(position) == {stb.Action.shut([8]): 1}
    assert stb.Bot("easy").policy(position) == pytest.approx(any_of(position.actions()))
    with pytest.raises(TypeError, match="a Game or a Position"):
        stb.Bot("hard").policy([1, 2])


def test_units_and_kinds_of_event_have_their_documented_names():
    rules = stb.Rules(4)
    game = stb.Game(rules, "duel", seed=1)
    game.roll(faces=(1, 2))
    game.shut([3])
    game.roll(faces=(6, 6))
    assert [event.kind for event in game.history] == ["roll", "shut", "roll", "turn_end"]
    judges = {
        "score": stb.Solver(rules),
        "shut": stb.Solver(rules, "shut"),
        "target": stb.Solver(rules, target=3),
        "payoff": stb.Solver(rules, payoff=len),
        "equity": stb.MatchSolver(rules, "duel"),
    }
    assert [stb.review(game, judge).unit for judge in judges.values()] == list(judges)
