"""Threads that share games, records, solvers and batches. Free-threaded Python runs them at the same moment."""

import contextlib
import subprocess
import sys
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import shutthebox as stb
from shutthebox import rl

THREADS = 4


@pytest.fixture(autouse=True)
def _switch_often():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(usual)


def at_once(job):
    start = threading.Barrier(THREADS)

    def run(thread):
        start.wait()
        return job(thread)

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(run, range(THREADS)))


def test_importing_brings_no_gil_back():
    code = "import shutthebox, sys; print(getattr(sys, '_is_gil_enabled', lambda: True)())"
    printed = subprocess.check_output([sys.executable, "-W", "error", "-c", code], text=True)
    assert printed.strip() == str(not sysconfig.get_config_var("Py_GIL_DISABLED"))


@pytest.mark.parametrize("seed", range(10))
def test_each_step_of_a_shared_game_is_whole(seed):
    def start():
        return stb.Game("classic", stb.Format.rounds(10, players=4, shut_wins=False), seed=seed)

    game, bot = start(), stb.Bot("hard")

    def play(_):
        while not game.is_over:
            with contextlib.suppress(stb.WrongPhaseError):
                bot.play(game)
            assert len(game.history) <= len(game.copy().history)
            assert game == game and repr(game) and game.position.rules == game.rules

    at_once(play)
    assert game == stb.play(start(), bot)
    assert game.history == stb.Game.from_json(game.to_json()).history


def test_shared_records_lose_none():
    games = [
        stb.play(stb.Game(stb.Rules(tiles, sides=sides), seed=0), "easy") for tiles in range(1, 13) for sides in (4, 6)
    ]
    shared, alone = stb.Records(), stb.Records()

    def add(thread):
        for game in games[thread::THREADS] * 20:
            shared.add(game)
            shared.merge(shared)
            assert len(list(shared)) <= len(games)

    at_once(add)
    for game in games:
        alone.add(game)
    assert shared == alone


def test_shared_solvers_and_strategies_give_what_they_do_alone():
    def players():
        return [stb.MatchSolver("classic", "rounds"), stb.Strategy(lambda _open, _roll, moves: moves[-1])]

    def results(seats, seed):
        games = [stb.play(stb.Game("classic", "rounds", seed=seed, index=at), seats) for at in range(20)]
        return games, stb.simulate_match(seats, games=2000, seed=seed), stb.review(games[0], seats[0])

    shared = players()
    assert at_once(lambda thread: results(shared, thread)) == [results(players(), seed) for seed in range(THREADS)]


def test_a_shared_iterator_gives_each_box_once():
    boxes = stb.Rules(14).boxes()
    assert sorted(box for part in at_once(lambda _: list(boxes)) for box in part) == sorted(stb.Rules(14).boxes())


@pytest.mark.filterwarnings("ignore:.*seems to ignore the mask")
@pytest.mark.parametrize("kind", [rl.BatchEnv, rl.SelfPlayEnv])
def test_a_shared_batch_takes_a_step_whole_or_refuses_it(kind):
    def start():
        env = kind(600, "classic", "duel", seed=1, illegal="end")
        env.reset()
        return env

    shared, alone, actions = start(), start(), start().sample()

    def step(_):
        taken = 0
        while taken < 50:
            try:
                shared.step(actions.copy())
                taken += 1
            except RuntimeError as error:
                assert "in the middle of another call" in str(error)

    at_once(step)
    for _ in range(50 * THREADS):
        alone.step(actions)
    assert [shared.position(env) for env in range(600)] == [alone.position(env) for env in range(600)]


def test_batches_of_their_own_share_an_opponent():
    def rewards(opponent, seed):
        env = rl.BatchEnv(256, "classic", "rounds", opponent=opponent, seed=seed)
        env.reset()
        return [env.step(env.sample())[2].tolist() for _ in range(100)]

    bot = stb.Bot("perfect", "classic", "rounds")
    assert at_once(lambda thread: rewards(bot, thread)) == [rewards("perfect", seed) for seed in range(THREADS)]
