"""The advisor, the expert, and games and analyses that start from a position."""

import copy
import pickle

import pandas as pd
import polars as pl
import pytest

import shutthebox as stb

FOUR = stb.Format.rounds(players=4)
# The last seat wins alone with 4 or less, and shares the win with 5.
NEEDS_FOUR = stb.Position(None, FOUR, round=5, player=3, scores=[50, 60, 60, 45], open=[1, 3, 5, 6, 8], faces=[5, 6])


def test_a_hint_goes_by_the_standings():
    advisor, game = stb.Advisor("classic", FOUR), stb.Game.from_position(NEEDS_FOUR)
    assert game.hint() == NEEDS_FOUR.hint() == advisor.hint(game) == advisor.hint(stb.to_data(NEEDS_FOUR))
    assert stb.Solver().hint(game)[0].action == stb.Action.shut([3, 8])
    assert game.hint()[0].action == stb.Action.shut([5, 6])
    assert game.hint()[0].value == pytest.approx(stb.Solver(target=4).value([1, 3, 8])) == advisor.shares(game)[3]
    assert (advisor.exact, stb.Advisor.is_exact_for("classic", FOUR)) == (False, False)


def test_where_it_is_exact_it_agrees_with_the_solvers():
    alone, match = stb.Position(faces=[4, 4]), stb.Position("odds", "duel", faces=[4, 4])
    assert alone.hint() == stb.Solver().hint(alone)
    advisor, solver = stb.Advisor("odds", "duel"), stb.MatchSolver("odds", "duel")
    assert advisor.exact and stb.Advisor.is_exact_for("odds", "duel")
    assert (advisor.shares(), set(advisor.hint(match))) == (solver.shares(), set(solver.hint(match)))
    assert stb.evaluate_match(advisor).shares == pytest.approx(solver.shares())


def test_an_explanation_worked_by_hand():
    # With one die of three sides, tiles 1 and 2 answer every roll; tile 3 alone answers one roll in three.
    position = stb.Position(stb.Rules(3, dice=1, sides=3), faces=[3])
    best, other = stb.Advisor(position.rules).explain(position)
    assert (best.action.tiles, best.severity, other.severity) == ((3,), "best", "blunder")
    assert (best.block_probability, best.shut_probability, best.expected_score) == pytest.approx((0, 5 / 9, 2 / 3))
    assert (other.block_probability, other.shut_probability, other.loss) == pytest.approx((2 / 3, 1 / 3, 4 / 3))
    assert other.sentence.endswith(".")
    assert stb.SEVERITIES == ("best", "slight", "mistake", "blunder")


@pytest.mark.parametrize("format", ["rounds", FOUR, stb.Format.duel(3)], ids=str)
def test_the_default_judge_finds_no_mistake_by_the_expert(format):
    for seed in range(5):
        review = stb.review(stb.play(stb.Game(None, format, seed=seed), "expert"))
        assert {step.severity for step in review.steps} == {"best"}
        assert review.exact == (format == "rounds")


def test_the_rows_of_many_reviews_make_one_data_frame():
    games = [stb.play(stb.Game(None, format, seed=1), "easy") for format in ("solo", "rounds", FOUR)]
    steps = [step for game in games for step in stb.review(game).steps]
    for frame in (pd.DataFrame(stb.to_data(steps)), pl.DataFrame(stb.to_data(steps), infer_schema_length=None)):
        assert list(frame["roll"]) == [sum(step.faces or step.position.faces) for step in steps]
        assert set(frame["severity"]) == set(stb.SEVERITIES)
        assert [stb.Position.from_json(it) for it in frame["position"]][-1] == steps[-1].position


def test_skill_runs_from_easy_to_hard():
    scores = [stb.evaluate(stb.Bot("expert", skill=skill)).expected_score for skill in (0, 0.5, 1)]
    assert scores[0] == pytest.approx(stb.evaluate("easy").expected_score)
    assert scores[0] > scores[1] > scores[2] == pytest.approx(stb.Solver().value())
    assert (stb.Bot("expert").skill, stb.Bot("hard").skill) == (1, None)


@pytest.mark.parametrize(("level", "skill"), [("expert", -0.1), ("expert", float("nan")), ("hard", 0.5)])
def test_a_wrong_skill_is_refused_before_any_solving(level, skill):
    with pytest.raises(stb.InvalidArgumentError, match="skill"):
        stb.Bot(level, skill=skill, progress=lambda done: pytest.fail("it began to solve"))


def test_a_game_from_a_position_is_saved_with_its_start():
    game = stb.Game.from_position(NEEDS_FOUR, seed=3, index=2, meta={"puzzle": "1"})
    game.shut([3, 8])
    for twin in (stb.Game.from_json(game.to_json()), pickle.loads(pickle.dumps(game)), copy.deepcopy(game)):
        assert (twin, twin.start, twin.seed, twin.index) == (game, NEEDS_FOUR, 3, 2)
        assert stb.review(twin).steps[0].best == stb.Action.shut([5, 6])
        twin.undo()
        assert twin.position == NEEDS_FOUR
    assert stb.Game("odds").start == stb.Position("odds")


def test_analyses_start_from_a_position():
    position = stb.Position("odds", open=[1, 3, 9])
    value, run = stb.Solver("odds").value(position.open), stb.simulate("hard", position=position, games=5000, seed=1)
    assert stb.evaluate("hard", position=position).expected_score == pytest.approx(value)
    assert (run.mean, run.position) == (pytest.approx(value, abs=4 * run.standard_error), position)
    assert stb.Simulation.from_json(stb.to_data(run)) == run
    with pytest.raises(stb.InvalidArgumentError, match="different"):
        run + stb.simulate("hard", "odds", games=5, seed=2)

    share = stb.evaluate_match("hard", position=NEEDS_FOUR).shares[3]
    run = stb.simulate_match("hard", "classic", FOUR, position=NEEDS_FOUR, games=5000, seed=1)
    chances = stb.evaluate("hard", position=NEEDS_FOUR).distribution
    assert share == pytest.approx(sum(chances.get(score, 0) for score in range(5)) + chances[5] / 2)
    assert run.shares[3] == pytest.approx(share, abs=4 * 0.5 / 5000**0.5)


@pytest.mark.parametrize(
    "call",
    [
        lambda: stb.evaluate("hard", "odds", position=NEEDS_FOUR),
        lambda: stb.simulate("hard", "odds", position=NEEDS_FOUR, games=1),
        lambda: stb.evaluate_match("hard", None, "duel", position=NEEDS_FOUR),
        lambda: stb.simulate_match("hard", "odds", position=NEEDS_FOUR, games=1),
        lambda: stb.Advisor("classic", "rounds").hint(NEEDS_FOUR),
    ],
)
def test_a_position_of_another_game_is_refused(call):
    with pytest.raises(stb.InvalidPositionError, match="other"):
        call()
