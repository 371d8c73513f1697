"""`rl.jax.Env` with dice of its own, its bots, and jitted agents.

These tests run in a process of their own, since JAX starts threads and other tests fork.
"""

import pickle

import jax
import jax.numpy as jnp
import numpy as np
import pytest

import shutthebox as stb
from shutthebox import rl

KEY = jax.random.key(1)
SMALL = stb.Rules(5, sides=4, one_die="low_total")


def play(env, policy, step, games, steps):
    """Every state after the first, by game and step."""

    def one_step(state, key):
        choice_key, dice_key = jax.random.split(key)
        state = step(state, policy(state, choice_key), dice_key)
        return state, state

    def one_game(key):
        keys = jax.random.split(key, steps + 1)
        return jax.lax.scan(one_step, env.init(keys[0]), keys[1:])[1]

    return jax.jit(jax.vmap(one_game))(jax.random.split(KEY, games))


def assert_mean(samples, exact):
    samples = np.asarray(samples, float)
    assert abs(samples.mean() - exact) < 4 * samples.std() / np.sqrt(samples.size)


@pytest.mark.parametrize(
    ("rules", "format", "bot"),
    [
        (SMALL, stb.Format.duel(3), "easy"),
        ("evens", stb.Format.rounds(2, handicap=[3, 0]), "hard"),
        (stb.Rules(6, dice=1), stb.Format.rounds(2, rotate=True), "greedy"),
        (stb.Rules(4, losing_totals=[7]), stb.Format.duel(), "medium"),
    ],
    ids=["a loop of rolls", "turns without a decision", "two rolls at most", "two opening rolls"],
)
def test_dice_from_the_key_give_the_exact_shares(rules, format, bot):
    env = rl.jax.Env(rules, format)
    states = play(env, env.policy(bot), env.step, games=8000, steps=26)
    assert states.terminated[:, -1].all()
    assert not np.any(np.asarray(states.illegal) | np.asarray(states.is_chance))
    shares = stb.evaluate_match([bot] * format.players, rules, format).shares
    for seat, share in enumerate(shares):
        assert_mean(np.asarray(states.rewards)[:, :, seat].sum(axis=1), 2 * share - 1)
    after_the_end = np.asarray(states.terminated)[:, :-1]
    assert not np.asarray(states.rewards)[:, 1:][after_the_end].any()
    for field in map(np.asarray, jax.tree.leaves(states.replace(rewards=None))):
        np.testing.assert_array_equal(field[:, 1:][after_the_end], field[:, :-1][after_the_end])


@pytest.fixture(params=[False, True], ids=["32 bits", "64 bits"])
def x64(request):
    before = jax.config.jax_enable_x64
    jax.config.update("jax_enable_x64", request.param)
    yield
    jax.config.update("jax_enable_x64", before)


def test_a_game_that_ends_makes_way_for_one_with_new_dice(x64):
    env = rl.jax.Env("unlucky_seven")
    states = play(env, env.policy("hard"), env.step_and_reset, games=6000, steps=20)
    obs = np.asarray(states.observation)
    ended, rewards = np.asarray(states.terminated), np.asarray(states.rewards)[:, :, 0]
    assert (obs.dtype, rewards.dtype, states.boxes.dtype) == (np.float32, np.float32, np.int32)
    assert obs[ended][:, :9].all()
    assert not rewards[~ended].any()
    # A sixth of the games open with a 7, and wait for a pass.
    assert_mean(obs[ended][:, -1], 1 / 6)
    assert_mean(rewards[ended & (ended.cumsum(axis=1) == 2)], -stb.Solver("unlucky_seven").value())


@pytest.fixture(scope="module")
def batch():
    """A native batch well into its games, its last `obs, mask, player`, and the same games in JAX."""
    format = stb.Format.rounds(players=3, shut_wins=False, limit=15, knockout=True, handicap=[0, 9, 3])
    native, env = rl.SelfPlayEnv(200, SMALL, format, seed=1), rl.jax.Env(SMALL, format)
    for _ in range(20):
        native.step(native.sample())
    return native, env, env.state_of([native.position(i) for i in range(200)])


def test_a_position_gives_the_state_that_a_native_batch_shows(batch):
    native, env, states = batch
    for found, expected in zip(
        (states.observation, states.legal_action_mask, states.current_player), native.observe(), strict=True
    ):
        np.testing.assert_array_equal(found, expected)
    one = pickle.loads(pickle.dumps(env.state_of(native.position(7))))
    np.testing.assert_array_equal(one.observation, states.observation[7])
    assert env.state_of(stb.Position(SMALL, env.task.format)).is_chance


@pytest.mark.filterwarnings("ignore:.*ignore the mask")
def test_an_illegal_action_pays_as_in_a_native_batch(batch):
    native, env, states = batch
    actions = native.observe()[1].argmin(axis=1)
    *_, rewards, done = pickle.loads(pickle.dumps(native)).step(actions)
    states = jax.vmap(env.decide)(states, actions)
    np.testing.assert_equal((np.asarray(states.rewards), np.asarray(states.terminated)), (rewards, done))


@pytest.mark.parametrize("strategy", ["easy", "greedy", "medium", "hard", stb.Solver(SMALL, "shut")], ids=str)
def test_a_policy_answers_as_its_strategy(batch, strategy):
    native, env, states = batch
    expected = env.task.agent(strategy, probabilities=True)(*native.observe()[:2])
    np.testing.assert_allclose(jax.jit(env.policy(strategy, probabilities=True))(states), expected, rtol=1e-6)
    assert expected[np.arange(200), jax.jit(env.policy(strategy))(states, KEY)].all()


def test_a_solo_policy_may_mix_as_it_likes():
    env, bot = rl.jax.Env(SMALL), stb.Bot("expert", SMALL, skill=0.5)
    positions = [stb.Position(SMALL, faces=(2, 3)), stb.Position(SMALL, open=[1, 2]), stb.Position(SMALL)]
    found = jax.jit(env.policy(bot, probabilities=True))(env.state_of(positions))
    expected = env.task.agent(bot, probabilities=True)(env.task.vector(positions[:2]), None)
    np.testing.assert_allclose(found[:2], expected, rtol=1e-6)
    assert found[2, -1] == 1 > expected.max()


@pytest.mark.parametrize(
    "game",
    [
        (stb.Rules(10, scoring="digits"), "solo"),
        ("digits", stb.Format.rounds(18)),
        ("digits", stb.Format.rounds(10, handicap=[10**9, 0])),
    ],
    ids=["one turn", "many rounds", "a handicap"],
)
def test_totals_that_32_bits_cannot_hold_are_refused(game):
    with pytest.raises(stb.TooLargeError, match="32 bits"):
        rl.jax.Env(*game)


@pytest.mark.parametrize(
    "format", [stb.Format.duel(3), stb.Format.rounds(limit=9, rotate=True, knockout=True)], ids=str
)
def test_a_step_keeps_the_types_of_a_match(x64, format):
    env = rl.jax.Env(SMALL, format)
    first = jax.eval_shape(env.init, KEY)
    second = jax.eval_shape(env.step_and_reset, first, 0, KEY)
    types = [[(it.dtype.name, it.weak_type) for it in jax.tree.leaves(state)] for state in (first, second)]
    assert types[0] == types[1]
    assert set(types[0]) == {("bool", False), ("int32", False), ("float32", False)}


def test_a_wrong_argument_is_named(batch):
    _, env, states = batch
    for call, error, words in [
        (lambda: env.step(env.start(), 1.0, KEY), TypeError, "must be an integer"),
        (lambda: env.step(states, np.zeros(200, int), KEY), stb.InvalidArgumentError, "vmap"),
        (lambda: env.decide(states, 0), stb.InvalidArgumentError, "vmap"),
        (lambda: env.step(KEY, 0, env.start()), TypeError, "the state must be"),
        (lambda: rl.jax.Env(SMALL).roll(env.start(), 0), stb.InvalidArgumentError, "this state is of"),
        (lambda: env.observe(states, 3), stb.InvalidArgumentError, "from 0 to 2"),
        (lambda: env.state_of(stb.Position()), stb.InvalidPositionError, "other rules"),
        (lambda: env.policy("easy")(states), TypeError, "give it a key"),
        (lambda: rl.evaluate(env.policy("hard"), SMALL), TypeError, "takes a State, not ndarray"),
        (lambda: env.decide(env.start(), stb.Action.shut([3])), TypeError, "to_number"),
        (lambda: env.policy("expert"), stb.InvalidArgumentError, "own box only"),
        (lambda: env.policy(lambda position: None), stb.InvalidArgumentError, "own box only"),
    ]:
        with pytest.raises(error, match=words):
            call()


def counting_compilations():
    shapes = []

    @jax.jit
    def agent(obs, mask):
        shapes.append(mask.shape)
        return jnp.argmax(mask, axis=1)

    return agent, shapes


def test_a_jitted_opponent_is_compiled_a_few_times():
    agent, shapes = counting_compilations()
    ours, theirs = (rl.BatchEnv(4096, "tile_count", "duel", opponent=it, seed=1) for it in (rl.Agent(agent), "greedy"))
    for _ in range(50):
        np.testing.assert_equal(ours.step(ours.sample()), theirs.step(theirs.sample()))
    assert len(shapes) <= 7


def test_a_jitted_agent_is_compiled_a_few_times_in_exact_analysis():
    (agent, shapes), rules = counting_compilations(), stb.Rules(7)
    assert rl.exploitability(agent, rules, "duel") == pytest.approx(rl.exploitability("greedy", rules, "duel"))
    assert len(shapes) <= 5
