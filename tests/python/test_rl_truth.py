"""Optimal values and exact grades, against the solvers, value iteration and play."""

import pickle

import numpy as np
import pytest

import shutthebox as stb
from shutthebox import rl

SMALL = stb.Rules(4, sides=3)
SOLO = ["classic", "unlucky_seven", "jackpot", "evens", stb.Rules(5, moves="face_or_sum"), stb.Rules(4, dice=1)]
FORMATS = [stb.Format.duel(), stb.Format.rounds(2), stb.Format.rounds(2, shut_wins=False)]


def uniform(obs, mask):
    return mask / mask.sum(axis=1, keepdims=True)


def first_legal(obs, mask):
    return mask.argmax(axis=1)


def first_action(position):
    return position.actions()[0]


def copy_of(bot, task):
    """An agent that reads a position from each vector and asks a bot."""
    rules, format, seat = task.rules, task.format, task.seat
    size, totals = len(rules.tiles), rules.dice * rules.sides

    def tiles(bits):
        return [tile for tile, bit in zip(rules.tiles, bits, strict=False) if bit]

    def position_of(vector):
        rest, fields = vector[size + totals + 5 :], {"open": tiles(vector)}
        if format.kind == "duel":
            step = 1 if seat == 0 else -1
            fields = {"boxes": [tiles(vector), tiles(rest)][::step], "finished": [False, bool(rest[size])][::step]}
        if format.kind == "rounds":
            ahead, behind = (int(bits @ 2 ** np.arange(len(bits))) for bits in np.split(rest[format.count :], 2))
            fields |= {"round": rest.argmax() + 1, "scores": [behind, ahead] if seat == 0 else [ahead, behind]}
        position = stb.Position(rules, format, player=seat, **fields)
        if not vector[size : size + totals].any():
            return position
        total = vector[size:].argmax() + 1
        rolls = (it.faces for dice in position.dice_options() for it in rules.rolls(dice))
        return position.roll(next(faces for faces in rolls if sum(faces) == total))

    def agent(obs, mask):
        rows = np.zeros(mask.shape)
        for row, vector in zip(rows, obs, strict=True):
            for action, share in bot.policy(position_of(vector)).items():
                row[task.to_number(action)] = share
        return rows

    return agent


def assert_mean_return(env, agent, expected):
    """Only first episodes count, since a cut after some steps would favor the short ones."""
    (obs, mask), returns = env.reset(), np.full(env.num_envs, np.nan)
    while np.isnan(returns).any():
        obs, mask, reward, done = env.step(agent(obs, mask))
        returns = np.where(done & np.isnan(returns), reward, returns)
    assert abs(returns.mean() - expected) < 4 * returns.std() / len(returns) ** 0.5


@pytest.mark.parametrize("rules", ["classic", "unlucky_seven"])
def test_playing_the_optimal_q_gives_the_solvers_value(rules):
    optimal, value = rl.Optimal(rules), -stb.Solver(rules).value()
    assert optimal.value() == value
    best = optimal.q_table().argmax(axis=1)
    env = rl.BatchEnv(100_000, rules, observation="index", illegal="raise", seed=1)
    assert_mean_return(env, lambda obs, mask: best[obs], value)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("format", FORMATS, ids=repr)
def test_playing_the_best_reply_gives_its_value(format, seat):
    options = {"rules": SMALL, "format": format, "opponent": "easy", "seat": seat}
    optimal = rl.Optimal(**options)
    players = [stb.MatchSolver(**options), "easy"]
    found = stb.evaluate_match(players if seat == 0 else players[::-1], SMALL, format)
    value = (found.win - found.loss) * (-1) ** seat
    assert optimal.value() == pytest.approx(value, abs=1e-12)
    assert_mean_return(rl.BatchEnv(5000, illegal="raise", seed=1, **options), optimal, value)
    assert rl.evaluate(optimal, **options).expected_return == pytest.approx(value, abs=1e-12)


@pytest.mark.parametrize("reward", ["score", "shut"])
@pytest.mark.parametrize("rules", SOLO, ids=repr)
def test_value_iteration_finds_the_optimal_q(rules, reward):
    mdp, optimal = rl.mdp(rules, reward=reward), rl.Optimal(rules, reward=reward)
    shape = mdp.task.num_states, mdp.task.num_actions
    cells, states, v = np.ravel_multi_index((mdp.state, mdp.action), shape), np.unique(mdp.state), np.zeros(shape[0])
    total = np.bincount(cells, mdp.probability, np.prod(shape)).reshape(shape)
    np.testing.assert_allclose(total[total > 0], 1)
    for _ in range(2 * len(mdp.task.rules.tiles) + 1):
        gains = mdp.probability * (mdp.reward + np.where(mdp.done, 0, v[mdp.next_state]))
        q = np.where(total > 0, np.bincount(cells, gains, total.size).reshape(shape), -np.inf)
        v = q.max(axis=1)
    np.testing.assert_allclose(optimal.q_table()[states], q[states], atol=1e-12)
    np.testing.assert_allclose(optimal.v(mdp.task.to_vectors(states)), v[states], atol=1e-12)
    assert mdp.start_probability @ v[mdp.start_state] == pytest.approx(optimal.value(), abs=1e-12)


def test_a_total_that_cannot_be_rolled_has_no_q():
    optimal = rl.Optimal(stb.Rules(4, dice=3, sides=2, one_die="never"))
    has_action = np.isfinite(optimal.q_table()).any(axis=1)
    assert has_action[-7:].tolist() == [False, False, True, True, True, True, True]
    with pytest.raises(stb.InvalidArgumentError, match="total 1"):
        optimal.q([optimal.task.num_states - 7])


def test_a_total_between_one_die_and_all_is_no_state():
    optimal = rl.Optimal(stb.Rules(2, dice=4, sides=2))
    three = 3 * 10 + 3
    assert not np.isfinite(optimal.q_table()[three]).any()
    with pytest.raises(stb.InvalidArgumentError, match="total 3"):
        optimal.task.to_vectors([three])


@pytest.mark.parametrize("level", stb.BOTS)
@pytest.mark.parametrize("rules", ["classic", "unlucky_seven", "evens"])
def test_a_copy_of_a_bot_gets_its_grade(rules, level):
    agent, expected = copy_of(stb.Bot(level, rules), rl.Task(rules)), stb.evaluate(level, rules)
    grade = rl.evaluate(agent, rules)
    assert (grade.expected_return, grade.regret) == pytest.approx((-expected.expected_score, expected.regret))
    assert rl.evaluate(agent, rules, reward="shut").expected_return == pytest.approx(expected.shut_probability)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("level", stb.BOTS)
@pytest.mark.parametrize("format", FORMATS, ids=repr)
def test_a_copy_of_a_bot_gets_its_grade_in_a_match(format, level, seat):
    agent = copy_of(stb.Bot(level, SMALL, format), rl.Task(SMALL, format, seat=seat))
    grade = rl.evaluate(agent, SMALL, format, opponent="medium", seat=seat)
    found = stb.evaluate_match([level, "medium"] if seat == 0 else ["medium", level], SMALL, format)
    assert grade.expected_return == pytest.approx((found.win - found.loss) * (-1) ** seat, abs=1e-12)
    assert grade.regret == pytest.approx(grade.optimal_return - grade.expected_return, abs=1e-12)


@pytest.mark.parametrize("observation", ["vector", "index", "dict"])
@pytest.mark.parametrize("rules", SOLO, ids=repr)
def test_any_observation_and_any_answer(rules, observation):
    def grade(agent):
        return rl.evaluate(agent, rules, observation=observation)

    assert grade(rl.Optimal(rules)).regret == pytest.approx(0, abs=1e-12)
    assert grade(first_legal).regret == pytest.approx(stb.evaluate(first_action, rules).regret)
    rounded = grade(lambda obs, mask: uniform(obs, mask).astype(np.float32))
    assert rounded.regret == pytest.approx(grade(uniform).regret, abs=1e-5)


@pytest.mark.parametrize(
    ("agent", "error", "cause"),
    [
        (lambda obs, mask: mask.argmin(axis=1), stb.IllegalMoveError, "is masked"),
        (lambda obs, mask: np.ones(mask.shape) / mask.shape[1], stb.IllegalMoveError, "is masked"),
        (lambda obs, mask: np.where(mask, np.nan, 0), stb.ShutTheBoxError, "the agent failed"),
        (lambda obs, mask: -uniform(obs, mask), stb.ShutTheBoxError, "the agent failed"),
        (lambda obs, mask: mask * 0.0, stb.ShutTheBoxError, "the agent failed"),
        (lambda obs, mask: 0, stb.StrategyFailedError, "shape"),
        (lambda obs, mask: np.zeros(len(mask)), TypeError, "integers"),
        (lambda obs, mask: 1 / 0, ZeroDivisionError, "division"),
    ],
)
def test_a_bad_agent_is_refused(agent, error, cause):
    with pytest.raises(error, match=cause):
        rl.evaluate(agent)


def test_optimal_pickles():
    optimal = rl.Optimal(SMALL, "duel", opponent="easy", seat=1)
    assert np.array_equal(pickle.loads(pickle.dumps(optimal)).q_table(), optimal.q_table())


@pytest.mark.parametrize(
    "options",
    [
        {"rules": "three_hundred"},
        {"rules": "twenty", "format": "duel"},
        {"rules": "digits", "format": "rounds"},
        {"rules": "full_house", "format": "rounds"},
        {"format": stb.Format.rounds(50)},
    ],
    ids=repr,
)
def test_too_large_a_grade_is_refused_before_any_work(options):
    calls = []
    with pytest.raises(stb.TooLargeError):
        rl.evaluate(lambda *batch: calls.append(batch), progress=calls.append, **options)
    assert calls == []


def test_other_limits():
    with pytest.raises(stb.TooLargeError, match="14 tiles"):
        rl.mdp(stb.Rules(15))
    with pytest.raises(stb.TooLargeError, match="use q"):
        rl.Optimal(stb.Rules(17)).q_table()
    with pytest.raises(stb.ShutTheBoxError, match="players"):
        rl.evaluate(uniform, SMALL, stb.Format.duel(3))


def test_a_bot_given_as_an_agent_is_sent_to_the_other_evaluate():
    with pytest.raises(TypeError, match=r"shutthebox\.evaluate grades bots"):
        rl.evaluate(stb.Bot("greedy"))


@pytest.mark.parametrize(
    "options",
    [
        {"rules": "digits"},
        {"reward": "shut"},
        {"target": 9},
        {"rules": SMALL, "format": "duel", "opponent": "easy", "seat": 1},
        {"rules": SMALL, "format": stb.Format.rounds(1, 3, False), "opponent": "greedy", "seat": 2},
    ],
    ids=repr,
)
def test_optimal_is_graded_in_its_own_task(options):
    optimal = rl.Optimal(**options)
    grades = rl.evaluate(optimal), rl.evaluate(optimal, observation="index"), rl.evaluate(rl.Agent(optimal))
    for grade in grades:
        assert (grade.expected_return, grade.optimal_return) == pytest.approx((optimal.value(),) * 2, rel=1e-12)


@pytest.mark.parametrize("goal", [{"reward": "shut"}, {"target": 9}], ids=repr)
def test_the_agent_of_a_task_is_graded_by_its_reward(goal):
    solver = stb.Solver("tile_count", goal.get("reward"), target=goal.get("target"))
    agent = rl.Task("tile_count", **goal).agent(solver)
    assert rl.evaluate(agent).expected_return == pytest.approx(solver.value())
    for player in (agent, rl.Optimal("tile_count", **goal)):
        assert stb.evaluate(player).regret == pytest.approx(0, abs=1e-12)
        by_score = rl.evaluate(player, reward="score")
        assert by_score.optimal_return == pytest.approx(-stb.Solver("tile_count").value())


def test_optimal_may_be_graded_in_another_seat_or_against_another_opponent():
    optimal = rl.Optimal(SMALL, "duel", opponent="easy")
    in_seat_1 = rl.Optimal(SMALL, "duel", opponent="easy", seat=1).value()
    assert rl.evaluate(optimal, seat=1).expected_return == pytest.approx(in_seat_1, abs=1e-12)
    against_hard = 2 * stb.evaluate_match([optimal, "hard"]).equity - 1
    assert rl.evaluate(optimal, opponent="hard").expected_return == pytest.approx(against_hard, abs=1e-12)


@pytest.mark.parametrize("form", [{}, {"observation": "index"}], ids=repr)
@pytest.mark.parametrize("agent", [rl.Optimal("digits"), rl.Task("digits").agent("hard")], ids=type)
def test_whatever_knows_its_task_refuses_another_game(agent, form):
    with pytest.raises(stb.InvalidPositionError, match="other rules"):
        rl.evaluate(agent, "classic", **form)
    with pytest.raises(stb.InvalidPositionError, match="another format"):
        rl.evaluate(agent, format="duel", **form)


def test_the_returns_of_equal_players_are_those_of_equal_shares():
    """The shares add up to 1, so the returns of three seats do to -1."""
    format = stb.Format.rounds(1, 3, shut_wins=False)
    grades = [rl.evaluate(uniform, SMALL, format, opponent="easy", seat=seat) for seat in range(3)]
    assert [it.expected_return for it in grades] == pytest.approx([-1 / 3] * 3, abs=1e-12)
