"""The batch environment against ordinary games, replayed from the documented seed and index."""

import copy
import pickle

import numpy as np
import pytest

import shutthebox as stb
from shutthebox import rl

ODD_RULES = [
    stb.Rules(1),
    stb.Rules(2),
    stb.Rules(3, one_die_forced=True),
    stb.Rules(6, dice=1),
    stb.Rules(one_die_forced=True, one_die="low_total"),
    stb.Rules([2, 3, 7, 11, 24]),
    stb.Rules([24]),
    stb.Rules(6, moves="face_or_sum"),
    stb.Rules(7, dice=3, sides=4, moves="face_or_sum", losing_totals=[2, 6]),
    stb.Rules(12, dice=1, sides=24, moves="face_or_sum"),
    stb.Rules(10, sides=8),
    stb.Rules(5, dice=3, one_die="never"),
    stb.Rules(13),
]
MATCHES = [
    (stb.Format.duel(), 0),
    (stb.Format.duel(), 1),
    (stb.Format.rounds(2), 0),
    (stb.Format.rounds(2), 1),
    (stb.Format.rounds(2, 3, shut_wins=False), 1),
]
# A small box has its moves listed, a large one computes them, and a match adds an opponent.
engines = pytest.mark.parametrize(
    "options",
    [{}, {"rules": stb.Rules(17)}, {"rules": stb.Rules(5), "format": "duel", "seat": 1, "opponent": "easy"}],
    ids=["small", "large", "match"],
)


class Replay:
    """One environment, played as ordinary games."""

    def __init__(self, task, bot, seed, env):
        self.task, self.bot, self.seed, self.index = task, bot, seed, env * 2**32 - 1
        self.start()

    def start(self):
        self.index += 1
        self.game = stb.Game(self.task.rules, self.task.format, seed=self.seed, index=self.index)
        self.play_on()

    def play_on(self):
        game = self.game
        while not game.is_over:
            if game.player != self.task.seat:
                self.bot.play(game)
            elif game.phase == "roll" and len(game.dice_options()) == 1:
                game.roll(game.dice_options()[0])
            else:
                return

    def step(self, number):
        game, action = self.game, self.task.to_action(number)
        if action is not None:
            game.apply(action)
            self.play_on()
        if not game.is_over:
            return 0, False
        self.start()
        if self.bot is not None:
            return 2 * (self.task.seat in game.winners) / len(game.winners) - 1, True
        return (int(game.scores[0] == 0) if self.task.reward == "shut" else -game.scores[0]), True


def assert_replays(env, seed, bot=None, steps=40):
    task = env.task
    replays = [Replay(task, bot, seed, index) for index in range(env.num_envs)]
    observe = task.index if env.observation == "index" else task.vector
    (obs, mask), episodes = env.reset(), 0
    for _ in range(steps):
        assert np.array_equal(obs, [observe(it.game) for it in replays])
        assert np.array_equal(mask, [task.mask(it.game) for it in replays])
        assert mask.any(axis=1).all()
        assert np.array_equal(observe(env.position(1)), obs[1])
        actions = env.sample()
        obs, mask, reward, done = env.step(actions)
        assert list(zip(reward, done, strict=True)) == [it.step(n) for it, n in zip(replays, actions, strict=True)]
        assert not env.illegal.any()
        episodes += done.sum()
    assert episodes >= env.num_envs


def rollout(env, steps=25, first=None):
    return [[array[:first].tolist() for array in env.step(env.sample())] for _ in range(steps)]


def under_way(options, **more):
    env = rl.BatchEnv(6, seed=3, **options, **more)
    rollout(env, 3)
    return env


@pytest.mark.parametrize(("observation", "reward"), [("vector", "score"), ("index", "shut")])
@pytest.mark.parametrize("rules", [*stb.PRESETS, *ODD_RULES], ids=repr)
def test_solo_replays(rules, observation, reward):
    assert_replays(rl.BatchEnv(11, rules, observation=observation, reward=reward, seed=5), 5)


def test_a_batch_replays_beyond_its_first_64_environments():
    assert_replays(rl.BatchEnv(139, seed=2**64 - 1), 2**64 - 1, steps=15)


@pytest.mark.parametrize(("format", "seat"), MATCHES, ids=repr)
@pytest.mark.parametrize("rules", [*stb.PRESETS, *ODD_RULES], ids=repr)
def test_matches_replay(rules, format, seat):
    env = rl.BatchEnv(3, rules, format, seat=seat, opponent="easy", seed=6)
    assert_replays(env, 6, stb.Bot("easy", rules, format))


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "perfect"])
@pytest.mark.parametrize(("format", "seat"), MATCHES[:4], ids=repr)
def test_a_large_batch_plays_as_a_small_one_while_its_tables_grow(format, seat, level):
    small, large = (rl.BatchEnv(size, "classic", format, seat=seat, opponent=level, seed=9) for size in (2, 300))
    assert rollout(small, 2200) == rollout(large, 2200, first=2)


@pytest.mark.parametrize("format", [stb.Format.duel(), stb.Format.rounds(2)], ids=repr)
def test_the_default_opponent_is_the_hard_bot(format):
    rules = stb.Rules(7)
    assert_replays(rl.BatchEnv(16, rules, format, observation="index", seed=7), 7, stb.Bot("hard", rules, format))


@pytest.mark.parametrize(
    ("options", "payoff"),
    [
        ({"rules": "unlucky_seven"}, -45),
        ({"rules": stb.Rules(13, losing_totals=[7])}, -91),
        ({"rules": stb.Rules(2, sides=2), "format": "rounds", "seat": 1}, -1),
    ],
)
def test_an_episode_that_is_over_at_once_is_passed(options, payoff):
    env = rl.BatchEnv(200, seed=1, **options)
    mask = env.reset()[1]
    over = np.array([env.position(index).is_over for index in range(200)])
    assert 10 < over.sum() < 190
    assert np.array_equal(mask[:, -1], over)
    assert (mask[over].sum(axis=1) == 1).all()
    _, _, reward, done = env.step(env.sample())
    assert done[over].all()
    assert (reward[over] == payoff).all()


@pytest.mark.parametrize("rules", ["classic", "unlucky_seven", "jackpot", *ODD_RULES], ids=repr)
@pytest.mark.filterwarnings("ignore:.* ended on an illegal action")
def test_exactly_the_masked_actions_are_illegal(rules):
    env, rng = rl.BatchEnv(300, rules, seed=1), np.random.default_rng(1)
    mask = env.reset()[1]
    for _ in range(30):
        actions = np.where(rng.random(300) < 0.3, rng.integers(env.task.num_actions, size=300), env.sample())
        illegal = mask[np.arange(300), actions] == 0
        _, mask, reward, done = env.step(actions)
        assert np.array_equal(env.illegal, illegal)
        assert done[illegal].all()
        assert (reward[illegal] == env.task.worst_reward).all()


@engines
@pytest.mark.parametrize("bad", [-1, 10**6, 2**63 - 1, -(2**63), "masked"])
def test_an_illegal_action_ends_its_episode_or_raises(options, bad):
    env, twin, strict = (rl.BatchEnv(6, seed=3, illegal=way, **options) for way in ("end", "end", "raise"))
    legal = env.sample()
    actions = legal.copy()
    actions[5] = env.observe()[1][5].argmin() if bad == "masked" else bad
    expected, found = twin.step(legal), env.step(actions)
    assert all(np.array_equal(left[:5], right[:5]) for left, right in zip(expected, found, strict=True))
    assert (found[2][5], found[3][5], env.illegal.tolist()) == (env.task.worst_reward, True, [False] * 5 + [True])
    assert np.array_equal(found[0][5], touched(options).reset()[0][5])

    with pytest.raises(stb.IllegalMoveError, match=f"action {actions[5]} in environment 5"):
        strict.step(actions)
    assert all(map(np.array_equal, strict.step(legal), expected))


def touched(options):
    """A batch whose next reset starts its second episodes."""
    env = rl.BatchEnv(6, seed=3, **options)
    env.reset()
    return env


@pytest.mark.parametrize(
    "convert",
    [
        *(lambda it, kind=kind: it.astype(kind) for kind in [*"bBhHiIqQ", ">i8", ">u2"]),
        lambda it: np.repeat(it, 3)[::3],
        lambda it: it[::-1].copy()[::-1],
        lambda it: np.frombuffer(b"\0" + it.tobytes(), np.int64, offset=1),
        np.ndarray.tolist,
    ],
)
def test_actions_have_any_integer_type_and_stride(convert):
    env, twin = under_way({}), under_way({})
    actions = env.sample()
    assert all(map(np.array_equal, env.step(convert(actions)), twin.step(actions)))


@pytest.mark.parametrize(
    ("actions", "error"),
    [
        (np.zeros(6), TypeError),
        (np.zeros(6, bool), TypeError),
        (None, TypeError),
        (np.zeros(5, np.int64), stb.InvalidArgumentError),
        (np.zeros((6, 1), np.int64), stb.InvalidArgumentError),
        (0, stb.InvalidArgumentError),
    ],
)
def test_malformed_actions_change_nothing(actions, error):
    env = under_way({})
    with pytest.raises(error, match="actions must"):
        env.step(actions)
    assert rollout(env) == rollout(under_way({}))


@engines
@pytest.mark.parametrize("form", [{}, {"dtype": np.int8, "mask_dtype": np.int8}, {"observation": "index"}], ids=repr)
def test_arrays_are_fresh_unless_buffers_are_given(options, form):
    env, twin = under_way(options, **form), under_way(options, **form)
    first, buffers, actions = env.step(env.sample()), twin.step(twin.sample()), np.empty(6, np.int64)
    kept = copy.deepcopy(first)
    for _ in range(10):
        assert twin.sample(out=actions) is actions
        assert all(left is right for left, right in zip(twin.step(actions, out=buffers), buffers, strict=True))
        assert all(map(np.array_equal, env.step(env.sample()), buffers))
    assert all(map(np.array_equal, first, kept))


def test_dict_observations_hold_the_mask_in_buffers_too():
    env, twin = rl.BatchEnv(6, observation="dict", seed=3), rl.BatchEnv(6, seed=3)
    out = None
    for _ in range(4):
        actions = env.sample()
        found, (vectors, mask, _, _) = env.step(actions, out=out), twin.step(actions)
        out = out or found
        for obs in (found[0], out[0]):
            assert np.array_equal(obs["observations"], vectors)
            assert np.array_equal(obs["action_mask"], mask)
    before = env.observe()[1]
    with pytest.raises(stb.InvalidArgumentError, match="action_mask"):
        env.step(env.sample(), out=({**out[0], "action_mask": np.empty(3)}, *out[1:]))
    assert np.array_equal(env.observe()[1], before)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda it: it.astype(np.float16),
        lambda it: it[1:],
        lambda it: np.repeat(it, 2, axis=0)[::2],
        lambda it: np.broadcast_to(it, it.shape),
        np.ndarray.tolist,
    ],
    ids=["type", "shape", "stride", "read-only", "list"],
)
@pytest.mark.parametrize(("place", "name"), list(enumerate(["obs", "mask", "reward", "done"])))
def test_a_bad_buffer_changes_nothing(place, name, spoil):
    env, twin = under_way({}), under_way({})
    actions = env.sample()
    expected = twin.step(actions)
    out = [spoil(it.copy()) if at == place else it.copy() for at, it in enumerate(expected)]
    with pytest.raises(stb.InvalidArgumentError, match=f"{name} must be"):
        env.step(actions, out=out)
    assert all(map(np.array_equal, env.step(actions), expected))


def test_buffers_must_not_overlap():
    env = rl.BatchEnv(6, observation="index", seed=1)
    out = env.step(env.sample())
    with pytest.raises(stb.InvalidArgumentError, match="overlaps"):
        env.step(env.sample(out=out[0]), out=out)


@engines
def test_streams_depend_on_the_seed_and_not_on_the_size(options):
    small, large = rl.BatchEnv(3, seed=4, **options), rl.BatchEnv(70, seed=4, **options)
    played = rollout(small)
    assert played == rollout(large, first=3)
    small.reset(seed=4)
    assert rollout(small) == played
    small.reset(seed=5)
    assert rollout(small) != played


@engines
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_identically(options, clone):
    env = under_way(options)
    twin = clone(env)
    assert all(map(np.array_equal, env.observe(), twin.observe()))
    assert rollout(env) == rollout(twin)
    assert all(map(np.array_equal, env.reset(), twin.reset()))


def test_a_failing_opponent_leaves_the_step_undone():
    def opponent(position):
        if failing:
            raise KeyError("broken")
        return position.actions()[0]

    failing, options = False, {"format": "duel", "opponent": opponent}
    env, twin = under_way(options), under_way(options)
    actions, failing = env.sample(), True
    with pytest.raises(KeyError, match="broken"):
        env.step(actions)
    failing = False
    assert all(map(np.array_equal, env.step(actions), twin.step(actions)))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"num_envs": 0}, "from 1 to"),
        ({"num_envs": 2**20 + 1}, "from 1 to"),
        ({"opponent": "easy"}, "no opponent"),
        ({"observation": "pixels"}, "pixels"),
        ({"illegal": "ignore"}, "ignore"),
        ({"seed": -1}, "seed"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(stb.InvalidArgumentError, match=cause):
        rl.BatchEnv(**{"num_envs": 1, **options})


def test_a_step_whose_rewards_are_lost_is_followed_by_no_other_until_a_reset():
    def opponent(position):
        # In seat 0 of a single round, it plays only while an episode opens.
        if failing:
            raise KeyError("broken")
        return position.actions()[0]

    failing, options = False, {"format": stb.Format.rounds(1), "opponent": opponent, "seat": 1}
    env, failing = under_way(options), True
    with pytest.raises(KeyError, match="broken"):
        rollout(env)
    failing = False
    for use in (rollout, copy.deepcopy):
        with pytest.raises(stb.WrongPhaseError, match=r"cut short.*call reset"):
            use(env)
    env.reset(seed=5)
    assert rollout(env) == rollout(rl.BatchEnv(6, seed=5, **options))


def test_a_mask_is_flags_that_index_and_invert():
    env, values = rl.BatchEnv(500, illegal="raise", seed=1), np.random.default_rng(1)
    mask = env.reset()[1]
    for _ in range(20):
        q = values.random(mask.shape)
        q[~mask] = -np.inf
        assert np.isfinite(q[mask]).all()
        mask = env.step(q.argmax(axis=1))[1]


@pytest.mark.parametrize("skill", [None, 0.5])
@pytest.mark.parametrize(
    ("rules", "format"),
    [(stb.Rules(5), stb.Format.duel()), (stb.Rules(6), stb.Format.duel(3)), ("digits", stb.Format.rounds(2, 4))],
    ids=str,
)
def test_the_expert_is_an_opponent_at_any_table(rules, format, skill):
    bot = stb.Bot("expert", rules, format, skill=skill)
    env = rl.BatchEnv(3, rules, format, seat=1, opponent="expert" if skill is None else bot, seed=6)
    assert_replays(pickle.loads(pickle.dumps(env)), 6, bot)
