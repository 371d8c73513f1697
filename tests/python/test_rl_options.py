"""What every environment offers: types, keys, targets, pictures, starts from a position, and the last info."""

import copy
import pickle
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import shutthebox as stb
from shutthebox import rl

ID = "shutthebox.rl:ShutTheBox-v1"
FORM = {"dtype": np.float64, "mask_dtype": np.uint8, "keys": ("obs", "mask")}
FORMATS = [stb.Format.solo(), stb.Format.duel(), stb.Format.rounds(2), stb.Format.rounds(2, 3, False)]

# Each gives the first observation, with these options.
FIRST_OBSERVATION = {
    "batch": lambda **it: rl.BatchEnv(2, format="duel", observation="dict", **it).reset(1)[0],
    "self-play": lambda **it: rl.SelfPlayEnv(2, observation="dict", **it).reset(1)[0],
    "gymnasium": lambda **it: gymnasium.make(ID, format="duel", observation="dict", **it).reset(seed=1)[0],
    "vector": lambda **it: gymnasium.make_vec(ID, 2, format="duel", observation="dict", **it).reset(seed=1)[0],
    "pettingzoo": lambda **it: rl.pettingzoo.parallel_env(**it).reset(1)[0]["player_0"],
}


@pytest.mark.parametrize("make", FIRST_OBSERVATION.values(), ids=FIRST_OBSERVATION)
def test_types_and_keys(make):
    obs, usual = make(**FORM), make()
    assert {key: part.dtype for key, part in obs.items()} == {"obs": np.float64, "mask": np.uint8}
    np.testing.assert_equal([obs["mask"], obs["obs"]], [usual[key] for key in sorted(usual)])
    for wrong, error, words in [
        ({"dtype": "nothing"}, TypeError, "dtype must be a NumPy type"),
        ({"mask_dtype": str}, stb.InvalidArgumentError, "mask_dtype must be bool"),
        ({"keys": "ab"}, stb.InvalidArgumentError, "two names"),
        ({"keys": ("a", "a")}, stb.InvalidArgumentError, "two names"),
    ]:
        with pytest.raises(error, match=words):
            make(**wrong)


@pytest.mark.parametrize("name", FIRST_OBSERVATION)
def test_vectors_are_float32_and_masks_bool_unless_a_space_samples_by_them(name):
    mask, vector = (part for _, part in sorted(FIRST_OBSERVATION[name]().items()))
    assert (vector.dtype, mask.dtype) == (np.float32, bool if name in ("batch", "self-play") else np.int8)


def test_tasks_and_action_masks_have_those_types_too():
    task, single, vector = rl.Task(), gymnasium.make(ID).unwrapped, gymnasium.make_vec(ID, 2)
    assert task.vector(stb.Position()).dtype == task.to_vectors([7154]).dtype == np.float32
    assert task.mask(stb.Position()).dtype == single.action_masks().dtype == vector.action_masks().dtype == bool


def first_observations(env):
    """Enough of them that no two seeds give the same."""
    return b"".join(pickle.dumps(env.reset()) + pickle.dumps(getattr(env, "game", None)) for _ in range(20))


UNSEEDED = {
    "batch": lambda: rl.BatchEnv(2),
    "self-play": lambda: rl.SelfPlayEnv(2),
    "gymnasium": lambda: gymnasium.make(ID),
    "vector": lambda: gymnasium.make_vec(ID, 2),
    "pettingzoo": rl.pettingzoo.env,
    "parallel": rl.pettingzoo.parallel_env,
}


@pytest.mark.parametrize("make", UNSEEDED.values(), ids=UNSEEDED)
def test_unseeded_copies_differ_if_they_are_made_before_the_first_reset(make):
    env = make()
    assert first_observations(copy.deepcopy(env)) != first_observations(pickle.loads(pickle.dumps(env)))
    env.reset()
    assert first_observations(copy.deepcopy(env)) == first_observations(copy.deepcopy(env))


def test_unseeded_batches_differ_in_forked_workers_and_without_a_reset():
    env = rl.BatchEnv(64)
    # A forked worker has the very same core, which must not decide its dice.
    assert not np.array_equal(env.observe()[0], copy.deepcopy(env).observe()[0])
    assert not np.array_equal(env.observe()[0], env.reset()[0])


def blunder_in_a_match(env):
    env.reset()
    env.step(-1 if hasattr(env, "agent_selection") else dict.fromkeys(env.agents, -1))


BLUNDERS = {
    "batch": lambda env: env.step([-1, -1]),
    "self-play": lambda env: env.step([-1, -1]),
    "gymnasium": lambda env: (env.reset(), env.step(-1)),
    "vector": lambda env: env.step([-1, -1]),
    "pettingzoo": blunder_in_a_match,
    "parallel": blunder_in_a_match,
}


@pytest.mark.parametrize("name", UNSEEDED)
def test_every_environment_warns_once_of_an_ignored_mask(name):
    env = UNSEEDED[name]()
    env.reset()
    with pytest.warns(UserWarning, match="20 of the first 20 episodes ended on an illegal action") as caught:
        [BLUNDERS[name](env) for _ in range(60)]
    assert len(caught) == 1
    assert Path(caught[0].filename).parent != Path(rl.__file__).parent


def test_a_few_illegal_actions_in_a_large_batch_are_no_ignored_mask():
    env = rl.BatchEnv(4096, seed=1)
    for _ in range(10):
        actions = env.sample()
        actions[:50] = -1
        env.step(actions)
        assert env.illegal.sum() == 50


@pytest.mark.parametrize("size", [3, 600])
def test_given_arrays_have_the_chosen_types(size):
    env, plain = rl.BatchEnv(size, observation="dict", seed=1, **FORM), rl.BatchEnv(size, seed=1)
    out, _ = env.step(env.sample()), plain.step(plain.sample())
    with pytest.raises(stb.InvalidArgumentError, match="mask must be a writable, contiguous uint8 array"):
        env.step(plain.observe()[1].argmax(1), out=(out[0], out[1].astype(np.int8), *out[2:]))
    for _ in range(10):
        env.step(env.sample(), out=out)
        obs, mask, reward, done = plain.step(plain.sample())
        np.testing.assert_equal(out, ({"obs": obs, "mask": mask}, mask, reward, done))
    with pytest.raises(stb.InvalidArgumentError, match='observation="dict"'):
        rl.BatchEnv(size, keys=FORM["keys"])


def test_a_target_pays_for_that_score_or_less():
    env, by_score = rl.BatchEnv(200, target=9, seed=1), rl.BatchEnv(200, seed=1)
    for _ in range(20):
        (_, _, reward, done), minus_score = env.step(env.sample()), by_score.step(by_score.sample())[2]
        assert reward.tolist() == (done & (-minus_score <= 9)).tolist()
    chance = sum(share for score, share in stb.evaluate("greedy").distribution.items() if score <= 9)
    grade = rl.evaluate(lambda obs, mask: mask.argmax(1), target=9)
    assert (grade.expected_return, grade.optimal_return) == pytest.approx((chance, stb.Solver(target=9).value()))
    tasks = [
        pickle.loads(pickle.dumps(env.task)),
        rl.Optimal(reward="target", target=9).task,
        rl.mdp(target=9).task,
        gymnasium.make(ID, target=9).unwrapped.task,
        gymnasium.make_vec(ID, 2, target=9).task,
        rl.pettingzoo.env(format="solo", target=9).tasks["player_0"],
        rl.openspiel.load_game(target=9).task,
    ]
    assert set(tasks) == {rl.Task(target=9)} != {rl.Task(target=8)}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"reward": "target"}, "give the target"),
        ({"reward": "shut", "target": 3}, "leave out shut"),
        ({"format": "duel", "target": 3}, "does not go with duel"),
        ({"target": -1}, "target"),
    ],
)
def test_a_target_that_does_not_fit_is_refused(options, words):
    with pytest.raises(stb.InvalidArgumentError, match=words):
        rl.Task(**options)


@pytest.mark.parametrize("rules", ["classic", "digits", "three_hundred", stb.Rules(3, dice=1, sides=20)], ids=str)
@pytest.mark.parametrize("format", [*FORMATS, stb.Format.rounds(50, 8), stb.Format.rounds(limit=45)], ids=str)
def test_images_have_one_size_and_differ_as_the_text_does(rules, format):
    env = rl.BatchEnv(1, rules, format, opponent="easy" if format.players > 1 else None, seed=1)
    frames = {}
    for _ in range(25):
        frames[env.render(mode="ansi")] = env.render()
        env.step(env.sample())
    assert len({(frame.shape, frame.dtype) for frame in frames.values()}) == 1
    assert (env.render().ndim, env.render().shape[2], env.render().dtype) == (3, 3, np.uint8)
    assert len({frame.tobytes() for frame in frames.values()}) == len(frames) > 3


def test_every_framework_renders_images():
    single, match = (
        gymnasium.make(ID, format="duel", render_mode="rgb_array"),
        rl.pettingzoo.env(render_mode="rgb_array"),
    )
    vector = gymnasium.make_vec(ID, 2, format="duel", render_mode="rgb_array")
    for env in (single, match, vector):
        env.reset(seed=1)
    np.testing.assert_equal([match.render(), vector.render()[0]], [single.render()] * 2)


def some_positions(rules, format):
    for seed in range(6):
        game, bot = stb.Game(rules, format, seed=seed), stb.Bot("easy", rules)
        while not game.is_over:
            yield game.position
            bot.play(game)


@pytest.mark.parametrize("rules", ["classic", "jackpot", stb.Rules(6, dice=4)], ids=str)
@pytest.mark.parametrize("format", FORMATS[1:], ids=str)
def test_a_match_goes_on_from_any_position(rules, format):
    starts = list(some_positions(rules, format))
    env = rl.SelfPlayEnv(len(starts), rules, format, illegal="raise")
    env.reset(1, {"position": starts})
    env = pickle.loads(pickle.dumps(env))
    for i, start in enumerate(starts):
        if len(start.dice_options()) != 1:
            assert env.position(i) == start
        elif env.position(i).player == start.player and env.position(i).scores == start.scores:
            assert env.position(i) == start.roll(env.position(i).faces)
    for _ in range(40):
        env.step(env.sample())


@pytest.mark.parametrize("format", FORMATS[:3], ids=str)
@pytest.mark.parametrize("opponent", ["hard", "easy", "perfect"])
def test_returns_from_a_position_are_its_value(format, opponent):
    rules, size = stb.Rules(6), 3000
    opponent = opponent if format.players > 1 else None
    optimal = rl.Optimal(rules, format, opponent=opponent)
    solver = stb.MatchSolver(rules, format, opponent=opponent) if opponent else None
    env, agent = rl.BatchEnv(size, rules, format, opponent=opponent, illegal="raise"), optimal.task.agent(optimal)
    for seed, start in enumerate(list(some_positions(rules, format))[3::11]):
        (obs, mask), returns = env.reset(seed, {"position": start}), np.full(size, np.nan)
        while np.isnan(returns).any():
            obs, mask, reward, done = env.step(agent(obs, mask))
            returns = np.where(done & np.isnan(returns), reward, returns)
        value = 2 * solver.value(start) - 1 if solver else -stb.Solver(rules).hint(start)[0].value
        assert abs(returns.mean() - value) < 4.5 * returns.std() / size**0.5 + 0.003


START = stb.Position(format="duel", boxes=[[1, 2, 3, 5, 8], [4, 9]], finished=[False, True], faces=[6, 2])
RESETS = {
    "batch": (lambda: rl.BatchEnv(2, format="duel", seed=1), lambda env: env.position(1)),
    "self-play": (lambda: rl.SelfPlayEnv(2, seed=1), lambda env: env.position(1)),
    "gymnasium": (lambda: gymnasium.make(ID, format="duel"), lambda env: env.unwrapped.position),
    "vector": (lambda: gymnasium.make_vec(ID, 2, format="duel"), lambda env: env.get_attr("position")[1]),
    "pettingzoo": (rl.pettingzoo.env, lambda env: env.game),
    "parallel": (rl.pettingzoo.parallel_env, lambda env: env.aec_env.game),
}


@pytest.mark.parametrize(("make", "position"), RESETS.values(), ids=RESETS)
def test_reset_takes_a_position_and_warns_of_other_options(make, position):
    env = make()
    env.reset(seed=1, options={"position": START})
    assert position(env) == START
    over = stb.Position(format="duel", finished=[True, True])
    for wrong, error in [(stb.Position(), stb.InvalidPositionError), (over, stb.InvalidPositionError), (3, TypeError)]:
        with pytest.raises(error):
            env.reset(seed=2, options={"position": wrong})
    assert position(env) == START
    with pytest.warns(UserWarning, match=r"unknown options \['postion'\]; it knows position"):
        env.reset(options={"postion": START})
    assert position(env).boxes[0] == tuple(range(1, 10))


@pytest.mark.parametrize("format", FORMATS, ids=str)
def test_the_last_info_has_the_score_and_whether_the_box_was_shut(format):
    rules, shut_seen = stb.Rules(5), set()
    for seat in range(format.players):
        opponent = "greedy" if format.players > 1 else None
        env = gymnasium.make(ID, rules=rules, format=format, seat=seat, opponent=opponent)
        for index in range(60):
            (_, info), done = env.reset(seed=None if index else 1), False
            while not done:
                assert not {"score", "shut"} & info.keys()
                _, _, done, _, info = env.step(info["action_mask"].argmax())
            game = stb.play(stb.Game(rules, format, seed=1, index=index), "greedy")
            assert (info["score"], info["shut"]) == (game.scores[seat], game.sheet[seat][-1:] == (0,))
            shut_seen.add((seat, info["shut"]))
    assert len(shut_seen) == 2 * format.players
