"""Ctrl-C stops every long call at once, and a daemon thread in a callback lets the process end."""

import contextlib
import random
import select
import signal
import subprocess
import sys
import time
from collections.abc import Mapping

import numpy as np
import pytest

import long_calls
import shutthebox as stb
from shutthebox import rl

PATIENCE = 60
SECONDS_TO_ANSWER = 0.5


@contextlib.contextmanager
def caller():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([sys.executable, long_calls.__file__], bufsize=0, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def next_line(process, name):
    assert select.select([process.stdout], [], [], PATIENCE)[0], f"{name} runs on"
    return process.stdout.readline().decode().strip()


def seconds_to_stop(process, name, after):
    process.stdin.write(f"{name}\n".encode())
    assert next_line(process, name) == "started"
    time.sleep(after)
    sent = time.monotonic()
    process.send_signal(signal.SIGINT)
    return float(next_line(process, name)) - sent


@pytest.mark.long
@pytest.mark.parametrize(
    ("signals", "latest"), [(len(long_calls.CALLS), 0.15), pytest.param(200, 1.5, marks=pytest.mark.stress)]
)
def test_no_real_signal_is_lost_or_late(signals, latest):
    names, chance = sorted((list(long_calls.CALLS) * signals)[:signals]), random.Random(signals)
    with caller() as process:
        waits = [(seconds_to_stop(process, name, chance.uniform(0.01, latest)), name) for name in names]
    print(f"{len(waits)} signals to {len(set(names))} kinds of call; the slowest answer: {max(waits)}")
    assert [(seconds, name) for seconds, name in waits if seconds > SECONDS_TO_ANSWER] == []


def interrupt(*_):
    raise KeyboardInterrupt


def interrupted_in(method, base=object):
    """An object in whose method a Ctrl-C arrives."""
    return type("Interrupted", (base,), {method: interrupt})()


class InterruptedInIsinstance:
    __class__ = property(interrupt)


class InterruptedInItems(Mapping):
    __getitem__ = __iter__ = __len__ = interrupt


class InterruptedInRules:
    rules = property(interrupt)
    __call__ = staticmethod(long_calls.first_action)


class InterruptedInRepr:
    __repr__ = interrupt
    __call__ = staticmethod(long_calls.first_action)


def answering(answer):
    return lambda: stb.simulate(lambda position: answer, games=1)


READINGS = {
    "whether an answer is a mapping": answering(InterruptedInIsinstance()),
    "the entries of an answer": answering(InterruptedInItems()),
    "the tiles of an answer": answering(interrupted_in("__iter__")),
    "the dice of an answer": answering(interrupted_in("__index__")),
    "a probability": answering({2: interrupted_in("__float__")}),
    "whether meta is a mapping": lambda: stb.Game(meta=InterruptedInIsinstance()),
    "the entries of meta": lambda: stb.Game(meta=InterruptedInItems()),
    "a seed": lambda: stb.Game(seed=interrupted_in("__index__")),
    "the tiles of rules": lambda: stb.Rules(interrupted_in("__iter__")),
    "a table of answers": lambda: stb.Rules(answers=InterruptedInItems()),
    "a function of the faces": lambda: stb.Rules(answers=interrupt),
    "a choice": lambda: stb.Game().shut(type("Interrupted", (), {"action": property(interrupt)})()),
    "a roll": lambda: stb.Rules().legal_moves([1], interrupted_in("__iter__")),
    "a payoff": lambda: stb.Solver(payoff=lambda open: interrupted_in("__float__")),
    "the rules of a strategy": lambda: stb.simulate(InterruptedInRules(), games=1),
    "the repr of a function": lambda: repr(stb.MatchSolver(stb.Rules(2), "duel", opponent=InterruptedInRepr())),
    "progress": lambda: stb.Solver(progress=interrupt),
    "an agent": lambda: rl.evaluate(lambda obs, mask: interrupt()),
}


@pytest.mark.parametrize("call", READINGS.values(), ids=list(READINGS))
def test_ctrl_c_is_not_dropped_while_a_value_is_read(call):
    with pytest.raises(KeyboardInterrupt):
        call()


@contextlib.contextmanager
def interrupted_after(seconds):
    previous = signal.signal(signal.SIGALRM, interrupt)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, seconds)
            yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


def test_an_interrupted_reset_moves_no_environment():
    env = rl.BatchEnv(1 << 11, "three_hundred", stb.Format.rounds(1, 8), opponent="medium", seat=7, seed=1)
    before, _ = env.observe()
    with interrupted_after(0.001):
        env.reset(seed=2)
    assert np.array_equal(env.observe()[0], before)


DAEMONS = """
import threading, time, shutthebox as stb

def spin(*_):
    is_inside.release()
    while True:
        pass

class Slow:
    __index__ = __float__ = spin

def yielding(position):
    yield spin()

is_inside = threading.Semaphore(0)
calls = [
    lambda: stb.simulate(spin, games=1),
    lambda: stb.simulate(yielding, games=1),
    lambda: stb.simulate(lambda position: Slow(), games=1),
    lambda: stb.play(stb.Game(), stb.Strategy(spin)),
    lambda: stb.Solver(payoff=lambda open: Slow()),
    lambda: stb.Solver(progress=spin),
]
for call in calls:
    threading.Thread(target=call, daemon=True).start()
    is_inside.acquire()
threading.Thread(target=lambda: stb.simulate(lambda at: at.actions()[0], games=10**12), daemon=True).start()
threading.Thread(target=lambda: stb.simulate("hard", games=10**12, threads=1), daemon=True).start()

class Lingering:
    # Lets each thread ask for the GIL while Python shuts down.
    def __del__(self, sleep=time.sleep):
        sleep(0.1)

import sys
sys.modules["lingering"] = Lingering()
"""


@pytest.mark.parametrize("runs", [2, pytest.param(30, marks=pytest.mark.stress)])
def test_daemon_threads_in_callbacks_let_the_process_end(runs):
    for _ in range(runs):
        done = subprocess.run([sys.executable, "-c", DAEMONS], capture_output=True, timeout=PATIENCE)
        assert (done.returncode, done.stderr) == (0, b"")
