"""Batched functions as strategies, strategies as batched functions, and exploitability."""

import pickle
import threading
from itertools import product

import numpy as np
import pytest

import shutthebox as stb
from shutthebox import rl

SMALL = [
    stb.Rules(4, sides=4),
    stb.Rules(5, sides=3, one_die="low_total", scoring="count"),
    stb.Rules(4, moves="face_or_sum", sides=3),
    stb.Rules([3, 4, 6], scoring="digits"),
]
MATCHES = [stb.Format.duel(), stb.Format.rounds(2), stb.Format.rounds(2, shut_wins=False)]


def first(obs, mask):
    return mask.argmax(axis=1)


def uniform(obs, mask):
    return mask / mask.sum(axis=1, keepdims=True)


def fickle(obs, mask):
    """Depends on every entry of the observation."""
    salt = obs.astype(np.int64) @ (np.arange(obs.shape[1]) ** 2 + 1)
    return np.where(mask, (salt[:, None] + 1) * (np.arange(mask.shape[1]) + 3) % 11, -1).argmax(axis=1)


def one_by_one(function, rules, format):
    """The same player as a function of the position, which the library asks the plain way."""
    tasks = [rl.Task(rules, format, seat=seat) for seat in range(stb.Position(rules, format).format.players)]

    def play(position):
        task = tasks[position.player]
        return task.to_action(function(task.vector(position)[None], task.mask(position)[None])[0])

    return play


def every_position(rules, format):
    """All that any dice and moves lead to, by search."""
    seen, todo = set(), [stb.Position(rules, format)]
    while todo:
        if (position := todo.pop()) not in seen:
            seen.add(position)
            todo += [position.shut(move) for move in position.legal_moves()]
            todo += [position.roll(it.faces) for dice in position.dice_options() for it in rules.rolls(dice)]
    return seen


def every_situation(rules, format, seat):
    """The arguments of a position for each way that the rest of a match of two can stand, whatever leads there."""
    if format.kind == "duel":
        for box in rules.boxes():
            for is_finished in (False, True) if box else (True,):
                finished = [is_finished and other != seat for other in (0, 1)]
                yield {"boxes": [rules.tiles if other == seat else box for other in (0, 1)], "finished": finished}
        return
    scores = {rules.score(box) for box in rules.boxes()}
    for round in range(1, format.count + 1):
        turns = (round - 1 + seat, round - 1)
        totals = [{sum(it) for it in product(scores, repeat=count)} for count in turns]
        for pair in {one - other: (one, other) for one, other in product(*totals)}.values():
            yield {"round": round, "scores": pair}


def every_decision(rules, format, seat):
    """Each choice of dice, and each roll of one die or of all that has an answer, in every situation."""
    for situation, box in product(every_situation(rules, format, seat), filter(None, rules.boxes())):
        if "boxes" in situation:
            own = {"boxes": [box if other == seat else theirs for other, theirs in enumerate(situation["boxes"])]}
        else:
            own = {"open": box}
        position = stb.Position(rules, format, player=seat, **situation | own)
        if len(position.dice_options()) > 1:
            yield position
        rolled = (position.roll(it.faces) for dice in position.dice_options() for it in rules.rolls(dice))
        yield from (it for it in rolled if it.faces)


class Spy:
    def __init__(self):
        self.asked, self.calls, self.threads = [], 0, set()

    def __call__(self, obs, mask):
        self.asked += map(bytes, obs)
        self.calls += 1
        self.threads.add(threading.get_ident())
        return first(obs, mask)


@pytest.mark.parametrize("rules", SMALL, ids=str)
@pytest.mark.parametrize("format", MATCHES, ids=str)
@pytest.mark.parametrize("seat", [0, 1])
def test_it_is_asked_twice_about_every_choice_of_its_task(rules, format, seat):
    task, spy = rl.Task(rules, format, seat=seat), Spy()
    stb.MatchSolver(rules, format, opponent=rl.Agent(spy, pad=False), seat=1 - seat)
    decisions = list(every_decision(rules, format, seat))
    assert sorted(spy.asked) == sorted(2 * [bytes(task.vector(it)) for it in decisions if len(it.actions()) > 1])
    assert spy.calls == 2 * -(-len(decisions) // 4096)
    in_play = [it for it in every_position(rules, format) if it.player == seat and len(it.actions()) > 1]
    assert {bytes(task.vector(it)) for it in in_play} <= set(spy.asked)


@pytest.mark.long
@pytest.mark.parametrize("rules", SMALL, ids=str)
@pytest.mark.parametrize("format", MATCHES, ids=str)
def test_analyses_agree_with_the_same_player_asked_one_by_one(rules, format):
    agent, plain = rl.Agent(fickle), one_by_one(fickle, rules, format)
    for seats in ([agent, "easy"], ["perfect", agent], [agent, agent], [plain, agent]):
        expected = stb.evaluate_match([plain if it is agent else it for it in seats], rules, format)
        found = stb.evaluate_match(seats, rules, format)
        assert (found.win, found.draw) == pytest.approx((expected.win, expected.draw), abs=1e-13)
    for seat in (0, 1):
        ours, theirs = (stb.MatchSolver(rules, format, opponent=it, seat=seat) for it in (agent, plain))
        for position in every_position(rules, format):
            assert ours.value(position) == pytest.approx(theirs.value(position), abs=1e-13)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_best_reply_is_right_in_positions_that_no_play_leads_to(seat):
    rules, format = stb.Rules(5), stb.Format.duel()
    ours, theirs = (
        stb.MatchSolver(rules, format, opponent=it, seat=seat)
        for it in (rl.Agent(fickle), one_by_one(fickle, rules, format))
    )
    boxes = [box for box in rules.boxes() if box]
    for position in (stb.Position(rules, format, boxes=[one, other]) for one in boxes for other in boxes):
        assert ours.value(position) == pytest.approx(theirs.value(position), abs=1e-13)
    tables = [rl.Optimal(rules, format, opponent=it, seat=seat).q_table() for it in (rl.Agent(first), "greedy")]
    np.testing.assert_allclose(*tables, atol=1e-13)


@pytest.mark.parametrize("rules", ["classic", "jackpot", stb.Rules(13, dice=3)], ids=str)
@pytest.mark.parametrize(("function", "bot"), [(first, "greedy"), (uniform, "easy")])
def test_a_solo_evaluation_is_that_of_the_bot(rules, function, bot):
    spy = Spy()
    found, expected = stb.evaluate(rl.Agent(function), rules), stb.evaluate(bot, rules)
    assert (found.expected_score, found.regret) == pytest.approx((expected.expected_score, expected.regret))
    assert found.mistakes[0].position == expected.mistakes[0].position
    stb.evaluate(rl.Agent(spy), rules)
    assert spy.calls == 2 * -(-rl.evaluate(first, rules).states // 4096)


@pytest.mark.parametrize("format", [*MATCHES, stb.Format.rounds(2, 4)], ids=str)
@pytest.mark.parametrize("rules", ["classic", "jackpot", "evens", "twenty"])
def test_it_plays_the_same_games_everywhere(rules, format):
    for function, same in ((fickle, one_by_one(fickle, rules, format)), (uniform, "easy")):
        seats = [[it, "greedy", it, it][: format.players] for it in (rl.Agent(function), same)]
        assert len({stb.play(stb.Game(rules, format, seed=3), it).to_json() for it in seats}) == 1
        ours, theirs = (stb.simulate_match(it, rules, format, games=200, seed=4) for it in seats)
        assert (ours.wins, ours.draws, ours.shares) == (theirs.wins, theirs.draws, theirs.shares)
        envs = [rl.BatchEnv(33, rules, format, opponent=it[0], seat=1, seed=5) for it in seats]
        for _ in range(30):
            np.testing.assert_equal(*(env.step(env.sample()) for env in envs))


def test_a_single_player_is_shown_the_solo_game():
    agent, alone = rl.Agent(fickle), stb.Format.rounds(3, players=1)
    plain = one_by_one(fickle, "classic", "solo")
    assert stb.simulate(agent, games=500, seed=1).histogram == stb.simulate(plain, games=500, seed=1).histogram
    game = stb.play(stb.Game(format=alone, seed=2), agent)
    assert game.sheet[0][0] == stb.play(stb.Game(seed=2), plain).scores[0]


def test_simulations_ask_many_states_at_once_on_the_calling_thread():
    spy = Spy()
    stb.simulate_match([rl.Agent(spy, pad=False), "hard"], "classic", "duel", games=20_000, seed=1, threads=2)
    assert len(spy.asked) > 500 * spy.calls
    assert spy.threads == {threading.get_ident()}


def test_an_opponent_that_learns_is_asked_anew():
    functions = [first]
    env = rl.BatchEnv(64, "classic", "duel", opponent=rl.Agent(lambda obs, mask: functions[0](obs, mask)))
    for _ in range(600):
        env.step(env.sample())
    functions[0] = fickle
    fresh = rl.BatchEnv(64, "classic", "duel", opponent=rl.Agent(fickle))
    np.testing.assert_equal(env.reset(seed=1), fresh.reset(seed=1))
    for _ in range(20):
        np.testing.assert_equal(env.step(env.sample()), fresh.step(fresh.sample()))


def test_it_is_shown_the_form_that_it_asks_for():
    def by_keys(obs, mask):
        assert (obs["obs"].dtype, obs["mask"].dtype, mask.dtype) == (np.int8, np.int8, np.int8)
        return fickle(obs["obs"], obs["mask"])

    task = rl.Task(stb.Rules(5), "duel")
    by_dict = rl.Agent(by_keys, "dict", dtype=np.int8, mask_dtype=np.int8, keys=("obs", "mask"))
    by_index = rl.Agent(lambda obs, mask: fickle(task.to_vectors(obs), mask), observation="index")
    agents = [by_dict, by_index, rl.Agent(fickle)]
    assert len({stb.evaluate_match([it, "hard"], task.rules, "duel") for it in agents}) == 1
    assert len({rl.evaluate(it, task.rules, "duel") for it in agents}) == 1


def test_probabilities_may_be_as_coarse_as_bfloat16():
    def coarse(obs, mask):
        return (uniform(obs, mask).astype(np.float32).view(np.uint32) & 0xFFFF0000).view(np.float32)

    expected = stb.evaluate("easy").expected_score
    assert rl.evaluate(coarse).expected_return == pytest.approx(-expected)
    assert stb.evaluate(rl.Agent(coarse)).expected_score == pytest.approx(expected)


USES = [
    lambda agent: stb.play(stb.Game(seed=1), agent),
    lambda agent: stb.evaluate(agent),
    lambda agent: stb.simulate(agent, games=100, seed=1),
    lambda agent: stb.evaluate_match([agent, "easy"], stb.Rules(5), "duel"),
    lambda agent: stb.MatchSolver(stb.Rules(5), opponent=agent),
    lambda agent: rl.BatchEnv(50, format="rounds", opponent=agent, seat=1, seed=1),
    lambda agent: rl.exploitability(agent, stb.Rules(5), "rounds"),
]


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize(
    ("function", "error", "words"),
    [
        (lambda obs, mask: mask.argmin(1), stb.IllegalMoveError, r"the agent failed at \[open .* is masked"),
        (lambda obs, mask: np.full(len(obs), -1), stb.IllegalMoveError, "action -1 is masked"),
        (lambda obs, mask: np.ones(mask.shape) / mask.shape[1], stb.IllegalMoveError, "is masked"),
        (lambda obs, mask: uniform(obs, mask) * 0.9, stb.StrategyFailedError, "less than 1"),
        (lambda obs, mask: np.where(mask, np.nan, 0), stb.StrategyFailedError, "NaN"),
        (lambda obs, mask: mask[:, 1:], stb.StrategyFailedError, "shape"),
        (lambda obs, mask: 1 / 0, ZeroDivisionError, "division"),
    ],
)
def test_a_wrong_answer_is_named(use, function, error, words):
    with pytest.raises(error, match=words):
        use(rl.Agent(function))


def test_a_step_in_which_the_opponent_fails_changes_nothing():
    functions = [lambda obs, mask: mask.argmin(1)]
    env = rl.BatchEnv(40, format="duel", opponent=rl.Agent(lambda obs, mask: functions[0](obs, mask)), seed=1)
    twin = rl.BatchEnv(40, format="duel", opponent="greedy", seed=1)
    actions = twin.sample()
    with pytest.raises(stb.IllegalMoveError):
        env.step(actions)
    functions[0] = first
    np.testing.assert_equal(env.step(actions), twin.step(actions))


def test_an_opponent_may_reuse_the_array_of_the_callers_actions():
    size = 40_000
    shared = np.zeros(size, np.int64)

    def scribbling(obs, mask):
        shared[:] = -1
        return first(obs, mask)

    ours, theirs = (rl.BatchEnv(size, None, "duel", opponent=rl.Agent(it), seed=1) for it in (scribbling, first))
    actions = theirs.sample()
    shared[:] = actions
    for found, expected in zip(ours.step(shared), theirs.step(actions), strict=True):
        assert np.array_equal(found, expected)


def test_too_large_a_game_is_refused_before_it_is_asked():
    spy = Spy()
    with pytest.raises(stb.TooLargeError, match="simulation"):
        rl.exploitability(spy, "full_house", "duel")
    assert spy.calls == 0


@pytest.mark.parametrize("format", MATCHES, ids=str)
@pytest.mark.parametrize("opponent", ["easy", rl.Agent(fickle)], ids=["easy", "agent"])
def test_optimal_is_a_strategy_in_either_seat(format, opponent):
    rules = stb.Rules(5)
    optimal = rl.Optimal(rules, format, opponent=opponent)
    assert isinstance(optimal, rl.Agent)
    for seat, seats in enumerate([[optimal, opponent], [opponent, optimal]]):
        best = stb.MatchSolver(rules, format, opponent=opponent, seat=seat).value()
        assert stb.evaluate_match(seats).shares[seat] == pytest.approx(best, abs=1e-13)
    assert stb.evaluate(rl.Optimal(rules, reward="shut")).shut_probability == pytest.approx(
        stb.Solver(rules, "shut").value()
    )


@pytest.mark.parametrize("rules", SMALL, ids=str)
@pytest.mark.parametrize(
    "format", [stb.Format.solo(), *MATCHES, stb.Format.rounds(1), stb.Format.rounds(1, 3)], ids=str
)
def test_every_observation_leads_back_to_a_position_that_shows_it(rules, format):
    tasks = [rl.Task(rules, format, seat=seat) for seat in range(format.players)]
    for position in every_position(rules, format):
        for task in tasks if position.is_over else [tasks[position.player]]:
            vector = task.vector(position)
            for found in (tasks[0].to_position(vector), task.to_position(task.index(position))):
                assert task.vector(found).tolist() == vector.tolist()
                assert (found.actions(), found.is_over) == (position.actions(), position.is_over)


@pytest.mark.parametrize("form", [{}, {"observation": "index"}, {"observation": "dict", "keys": ("x", "legal")}])
def test_a_strategy_answers_observations(form):
    env = rl.BatchEnv(50, "classic", "rounds", seed=1, **form)
    task, perfect = env.task, stb.Bot("perfect", "classic", "rounds")
    agent = pickle.loads(pickle.dumps(task.agent(perfect)))
    obs, mask = env.reset()
    for _ in range(30):
        positions = [env.position(i) for i in range(50)]
        assert [it.open for it in task.to_position(obs)] == [it.open for it in positions]
        expected = [task.to_number(*perfect.policy(it)) if it.actions() else task.pass_action for it in positions]
        assert agent(obs, mask).tolist() == expected
        assert task.agent("greedy", probabilities=True)(obs, mask).argmax(1).tolist() == mask.argmax(1).tolist()
        np.testing.assert_allclose(task.agent("easy", probabilities=True)(obs, mask), uniform(obs, mask))
        obs, mask, _, _ = env.step(env.sample())


def test_the_agent_of_a_task_plays_that_game_alone():
    solo, rounds = rl.Task().agent("hard"), stb.Format.rounds(2)
    rotating = rl.Task(None, rounds.replace(rotate=True)).agent("hard")
    for call, words in [
        (lambda: stb.evaluate(solo, "tile_count"), "other rules"),
        (lambda: rl.evaluate(solo, "unlucky_seven"), "other rules"),
        (lambda: stb.simulate_match(["hard", rotating], None, rounds, games=1), "another format"),
        (lambda: rl.BatchEnv(1, None, rounds, opponent=rotating), "another format"),
    ]:
        with pytest.raises(stb.InvalidPositionError, match=words):
            call()
    alone = [stb.play(stb.Game(None, stb.Format.rounds(3, 1), seed=1), [it]).scores for it in (solo, "hard")]
    assert alone[0] == alone[1]


def test_an_observation_that_no_game_shows_is_refused():
    task = rl.Task()
    with pytest.raises(stb.InvalidArgumentError, match="no observation"):
        task.to_position(np.ones(task.observation_size))
    with pytest.raises(stb.InvalidPositionError, match="no agent is asked"):
        task.to_position(0b1 * 14 + 8)
    with pytest.raises(stb.InvalidArgumentError, match="cannot tell which"):
        task.to_position({"other": [1, 2]})
    with pytest.raises(stb.InvalidArgumentError, match=f"has {task.observation_size} entries, not 5"):
        task.to_position(np.ones(5, np.float32))


def test_a_function_of_observations_in_place_of_a_strategy_is_pointed_to_agent():
    with pytest.raises(TypeError) as raised:
        stb.evaluate(first)
    assert "rl.Agent" in raised.value.__notes__[-1]
    for faulty in (lambda position: position + 1, lambda position: first(position)):
        with pytest.raises(TypeError) as raised:
            stb.evaluate(faulty)
        assert "rl.Agent" not in raised.value.__notes__[-1]


@pytest.mark.parametrize(
    ("bot", "rules", "format", "figure"),
    [
        ("greedy", "tile_count", "duel", 0.057887007626),
        ("hard", "classic", "rounds", 0.002218317664),
        ("perfect", "tile_count", "duel", 0),
        ("perfect", "classic", "rounds", 0),
    ],
)
def test_exploitability(bot, rules, format, figure):
    assert rl.exploitability(bot, rules, format) == pytest.approx(figure, abs=1e-12 if figure else 0)
    # A function is asked about every state, so it gets a smaller box.
    small = stb.Rules.preset(rules, tiles=6)
    agent, expected = rl.Task(small, format).agent(bot), rl.exploitability(bot, small, format)
    found = rl.exploitability(lambda obs, mask: agent(obs, mask), small, format)
    assert found == pytest.approx(expected, abs=1e-12 if figure else 0)


def test_exploitability_takes_every_kind_of_player():
    rules = stb.Rules(5)
    returns = [rl.Optimal(rules, "duel", opponent="greedy", seat=seat).value() for seat in (0, 1)]
    table = stb.Strategy(lambda open, roll, moves: moves[0], lambda open, options: options[0])
    for player in (first, rl.Agent(first), table, lambda position: position.actions()[0], stb.Bot("greedy", rules)):
        assert rl.exploitability(player, rules, "duel") == pytest.approx(sum(returns) / 2, abs=1e-14)
    assert rl.exploitability(lambda obs, mask: obs["action_mask"].argmax(1), rules, "duel", observation="dict") > 0
    assert rl.exploitability(stb.MatchSolver(rules, "duel")) == 0


def test_exploitability_reports_progress_and_can_be_cancelled():
    fractions = []
    rl.exploitability(first, stb.Rules(7), "rounds", progress=fractions.append)
    assert fractions == sorted(fractions)
    assert (len(set(fractions)) > 10, fractions[-1]) == (True, 1)
    with pytest.raises(stb.CancelledError):
        rl.exploitability(first, None, "rounds", progress=lambda done: done < 0.1)


@pytest.mark.parametrize(
    "job",
    [
        lambda *game: rl.evaluate(first, *game, opponent="easy"),
        lambda *game: rl.Optimal(*game, opponent="easy"),
        lambda *game: rl.exploitability("easy", *game),
    ],
)
@pytest.mark.parametrize("game", [("classic", stb.Format.duel(3)), (stb.Rules(13), "duel")], ids=str)
def test_a_refusal_blames_no_bot_that_is_not_playing(job, game):
    with pytest.raises(stb.ShutTheBoxError, match=r"^a best reply .*; a simulation covers any game$"):
        job(*game)


@pytest.mark.parametrize("use", USES)
def test_by_default_it_is_shown_what_it_was_trained_on(use):
    shown = set()

    def agent(obs, mask):
        shown.add((obs.dtype, mask.dtype))
        return first(obs, mask)

    use(rl.Agent(agent))
    rl.evaluate(agent, stb.Rules(4))
    obs, mask = rl.BatchEnv(1).reset()
    assert [*shown] == [(obs.dtype, mask.dtype)] == [(np.float32, bool)]


@pytest.mark.parametrize(
    "player", [first, rl.Agent(first), lambda position: position.actions()[0], rl.Optimal(stb.Rules(4))], ids=type
)
def test_the_exploitability_of_a_function_needs_its_format(player):
    with pytest.raises(stb.InvalidArgumentError, match="name the format"):
        rl.exploitability(player, stb.Rules(4))


def test_the_exploitability_of_a_tasks_agent_is_in_its_game():
    rules = stb.Rules(5)
    agent, expected = rl.Task(rules, "duel").agent("greedy"), rl.exploitability("greedy", rules, "duel")
    assert rl.exploitability(agent) == rl.exploitability(rl.Agent(agent)) == pytest.approx(expected, abs=1e-12)
    with pytest.raises(stb.InvalidPositionError, match="another format"):
        rl.exploitability(agent, format="rounds")


def at_random():
    chance = np.random.default_rng(1)
    return rl.Agent(lambda obs, mask: np.where(mask, chance.random(mask.shape), -1).argmax(axis=1))


@pytest.mark.parametrize(
    "analysis",
    [
        rl.evaluate,
        stb.evaluate,
        lambda agent: stb.evaluate_match([agent, "hard"], stb.Rules(6), "duel"),
        lambda agent: rl.Optimal(stb.Rules(6), "duel", opponent=agent),
        lambda agent: rl.exploitability(agent, stb.Rules(6), "duel"),
    ],
)
def test_exact_analysis_refuses_an_agent_that_draws_its_answers(analysis):
    with pytest.raises(stb.StrategyFailedError, match="probabilities"):
        analysis(at_random())


def test_an_agent_that_draws_its_answers_plays_as_the_easy_bot():
    found = stb.simulate(at_random(), games=200_000, seed=1)
    assert abs(found.mean - stb.evaluate("easy").expected_score) < 4 * found.standard_error


def test_an_agent_whose_weights_changed_is_graded_by_the_new_ones():
    functions = [first]
    agent = rl.Agent(lambda obs, mask: functions[0](obs, mask))
    for function, bot in ((first, "greedy"), (uniform, "easy")):
        functions[0], regret = function, stb.evaluate(bot).regret
        assert (rl.evaluate(agent).regret, stb.evaluate(agent).regret) == pytest.approx((regret, regret))


def test_the_simulations_of_different_agents_do_not_add_up():
    def run(agent, start):
        return stb.simulate(agent, games=10, start=start, seed=1)

    assert (run(rl.Agent(first), 0) + run(rl.Agent(first), 10)).games == 20
    for one, other in [(rl.Agent(first), rl.Agent(fickle)), (rl.Task().agent("hard"), rl.Task().agent("greedy"))]:
        with pytest.raises(stb.InvalidArgumentError, match="strateg"):
            run(one, 0) + run(other, 10)


def test_the_expert_answers_observations_as_it_does_positions():
    rules, format = stb.Rules(6), stb.Format.rounds(2, 4)
    env, expert = rl.SelfPlayEnv(8, rules, format, seed=1), stb.Bot("expert", rules, format)
    agents = env.task.agent("expert"), env.task.agent(stb.Advisor(rules, format))
    obs, mask, _ = env.reset()
    for _ in range(25):
        expected = [env.task.to_number(*expert.policy(env.position(i))) for i in range(8)]
        assert [agent(obs, mask).tolist() for agent in agents] == [expected] * 2
        obs, mask, *_ = env.step(env.sample())


def test_an_expert_of_less_skill_has_probabilities_and_is_more_exploitable():
    rules = stb.Rules(5)
    weaker, task = stb.Bot("expert", rules, "duel", skill=0.5), rl.Task(rules, "duel")
    forced = task.vector(stb.Position(rules, "duel", boxes=[[2, 5], [1]], faces=[1, 1]))
    rows = task.agent(weaker, probabilities=True)([forced], None)
    assert rows.tolist() == [np.eye(task.num_actions)[task.to_number([2])].tolist()]
    best, less, easy = (rl.exploitability(it, rules, "duel") for it in ("expert", weaker, "easy"))
    assert best == 0 < less < easy
    assert rl.evaluate(task.agent("expert"), opponent="expert").regret == pytest.approx(0, abs=1e-12)


PADDED = {1, 32, 256, 512, 1024, 2048, 3072, 4096, 8192, 12288, 16384}


@pytest.mark.parametrize("observation", ["vector", "index", "dict"])
@pytest.mark.parametrize("function", [first, uniform])
def test_padding_gives_few_sizes_and_changes_no_result(function, observation):
    def results(pad):
        sizes = set()

        def counted(obs, mask):
            assert len(obs["observations"] if observation == "dict" else obs) == len(mask)
            assert mask.any(axis=1).all()
            sizes.add(len(mask))
            return function(obs, mask)

        agent, rules = rl.Agent(counted, observation, pad=pad), stb.Rules(6)
        env = rl.BatchEnv(3000, rules, "duel", opponent=agent, seed=1)
        rewards = [env.step(env.sample())[2].tolist() for _ in range(5)]
        run = stb.simulate_match([agent, "hard"], rules, "duel", games=40_000, seed=1)
        return sizes, (rewards, run.wins, rl.evaluate(agent, rules), rl.exploitability(agent, rules, "duel"))

    (padded_sizes, padded), (sizes, plain) = results(True), results(False)
    assert padded == plain
    assert padded_sizes <= PADDED
    assert len(sizes - PADDED) > 20


def test_the_agent_of_a_bot_that_mixes_draws_its_actions():
    env = rl.BatchEnv(4000, "classic", illegal="raise", seed=1)
    obs, mask = env.reset(options={"position": stb.Position(faces=(4, 4))})
    agent, legal = env.task.agent("easy", seed=5), np.flatnonzero(mask[0])
    twin, actions = pickle.loads(pickle.dumps(agent)), agent(obs, mask)
    assert np.bincount(actions)[legal] / 4000 == pytest.approx([1 / 6] * 6, abs=0.025)
    assert actions.tolist() == twin(obs, mask).tolist() != agent(obs, mask).tolist()
    for strategy in ("easy", stb.Bot("expert", skill=0.3)):
        for _ in range(3):
            obs, mask, _, _ = env.step(env.task.agent(strategy)(obs, mask))


def test_the_agent_of_a_bot_that_mixes_is_graded_as_the_bot():
    agent, regret = rl.Task().agent("easy"), stb.evaluate("easy").regret
    grades = [rl.evaluate(agent), rl.evaluate(agent, observation="index"), stb.evaluate(rl.Agent(agent))]
    assert [grade.regret for grade in grades] == pytest.approx([regret] * 3)
