"""The largest batch, with any amount of memory to spare, works or raises `too_large`. It never aborts the process."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")

# Each try is a fork, so that it starts from the same heap. The cap is on top of what is mapped by then.
TRIES = """
import os, resource, sys
import shutthebox as stb
from shutthebox import rl

def use():
    env = {make}
    env.reset(seed=1)
    env.step(env.sample())
    env.illegal

for mebibytes in {rooms}:
    if not os.fork():
        with open("/proc/self/statm") as sizes:
            cap = int(sizes.read().split()[0]) * resource.getpagesize() + (mebibytes << 20)
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
        try:
            use()
        except stb.TooLargeError:
            os._exit(3)
        os._exit(0)
    status = os.waitstatus_to_exitcode(os.wait()[1])
    print(mebibytes, {{0: "works", 3: "too_large"}}.get(status, f"status_{{status}}"))
"""
# The steps are smaller than any list of four bytes for each environment.
ROOMS = [*range(2, 128, 3), *range(128, 400, 34), 1000]


@pytest.mark.long
@pytest.mark.parametrize(
    "make",
    [
        "rl.BatchEnv(2**20)",
        "rl.BatchEnv(2**20, stb.Rules(5), 'duel', opponent='medium', observation='index')",
        "rl.SelfPlayEnv(2**20, stb.Rules(5), 'rounds', observation='dict')",
    ],
)
def test_the_largest_batch_works_or_is_refused(make):
    command = [sys.executable, "-c", TRIES.format(make=make, rooms=ROOMS)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=True)
    outcomes = dict(map(str.split, done.stdout.splitlines()))
    assert {room: it for room, it in outcomes.items() if it not in ("works", "too_large")} == {}, done.stderr
    assert (outcomes["2"], outcomes["1000"]) == ("too_large", "works")
