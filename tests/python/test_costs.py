"""A job knows its cost first: it fits in memory or is refused, and named bots are solved as a part of it."""

import subprocess
import sys

import pytest

import shutthebox as stb

MB = 10**6
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")

# The cap is on top of what the interpreter has mapped, which depends on the machine.
CAPPED = """
import resource
import numpy as np
import shutthebox as stb
from shutthebox import rl

with open("/proc/self/statm") as sizes:
    cap = int(sizes.read().split()[0]) * resource.getpagesize() + {room}
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
try:
    print({job})
except stb.TooLargeError as error:
    print(error)
print(round(stb.Solver().value(), 3))
"""


def answer_within(room, job):
    """What `job` gives or why it is refused, in a process that must work on afterwards."""
    done = subprocess.run([sys.executable, "-c", CAPPED.format(room=room, job=job)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    answer, afterwards = done.stdout.splitlines()
    assert float(afterwards) == round(stb.Solver().value(), 3)
    return answer


@needs_linux
@pytest.mark.parametrize(
    "job",
    [
        "stb.Solver('three_hundred')",
        "stb.Solver('three_hundred', payoff=len)",
        "stb.Bot('hard', 'three_hundred')",
        "stb.MatchSolver('full_house', 'duel')",
        "stb.evaluate('greedy', 'three_hundred')",
        "stb.evaluate('greedy', stb.Rules(22), reach=True)",
        "stb.evaluate('easy', stb.Rules(15, dice=3), mistakes=10**15)",
        "stb.Solver('twenty').table()",
        "stb.evaluate_match(['perfect', 'greedy'], 'full_house', 'duel')",
        "stb.simulate('hard', 'three_hundred', games=1)",
        "stb.simulate_match('perfect', 'full_house', 'duel', games=1)",
        "rl.mdp(stb.Rules(12, dice=4, moves='face_or_sum'))",
        "rl.Optimal('three_hundred')",
        "rl.Optimal('full_house').q(np.zeros(2 * 10**6, np.int64))",
        "rl.Task('three_hundred').to_vectors(np.zeros(2 * 10**6, np.int64))",
        "rl.BatchEnv(2**20, 'classic', stb.Format.rounds(5, 8))",
    ],
)
def test_a_job_that_does_not_fit_is_refused(job):
    assert "there is no memory for the" in answer_within(60 * MB, job)


@needs_linux
@pytest.mark.parametrize("room", [2 * MB, 12 * MB, 60 * MB])
@pytest.mark.parametrize(
    ("job", "answer"),
    [
        ("stb.Solver(stb.Rules(16)).exact_value() > 0", "True"),
        ("len(stb.evaluate('easy', stb.Rules(12), mistakes=10**4).mistakes)", "10000"),
        ("len(stb.evaluate('greedy', stb.Rules(18), reach=True).reach)", str(2**18)),
        ("len(stb.Solver(stb.Rules(12)).table())", "4"),
    ],
)
def test_a_large_result_is_given_or_refused_with_any_room(job, answer, room):
    found = answer_within(room, job)
    assert found == answer or "there is no memory for the" in found


@needs_linux
def test_a_million_matches_of_eight_fit_in_300_megabytes():
    job = "rl.BatchEnv(2**20, 'classic', stb.Format.rounds(5, 8), seat=7).num_envs"
    assert answer_within(300 * MB, job) == str(2**20)


def first_move(position):
    return position.actions()[0]


@pytest.mark.parametrize(
    "job",
    [
        lambda **work: stb.evaluate_match(["perfect", first_move], "full_house", stb.Format.rounds(50), **work),
        lambda **work: stb.evaluate_match([first_move, "perfect"], "full_house", "duel", **work),
        lambda **work: stb.evaluate_match(["hard", first_move], "three_hundred", "duel", **work),
        lambda **work: stb.MatchSolver("three_hundred", "duel", opponent="hard", **work),
    ],
)
def test_a_refusal_comes_before_any_solving(job):
    fractions = []
    with pytest.raises(stb.TooLargeError):
        job(progress=fractions.append)
    assert fractions == []


NAMED_BOT_JOBS = [
    lambda **work: stb.simulate("hard", "twenty", games=1, **work),
    lambda **work: stb.evaluate("hard", "twenty", **work),
    lambda **work: stb.simulate_match(["perfect", "hard"], stb.Rules(10), "duel", games=1, **work),
    lambda **work: stb.simulate_match("perfect", "classic", "rounds", games=1, **work),
    lambda **work: stb.evaluate_match(["easy", "perfect"], "classic", "duel", **work),
]


@pytest.mark.parametrize("job", NAMED_BOT_JOBS)
def test_progress_covers_the_solving_of_a_named_bot(job):
    fractions = []
    job(progress=fractions.append, threads=1)
    assert fractions == sorted(fractions)
    assert len({it for it in fractions if 0 < it < 1}) >= 3
    assert fractions[-1] == 1


@pytest.mark.parametrize("job", NAMED_BOT_JOBS)
def test_the_solving_of_a_named_bot_can_be_cancelled(job):
    fractions = []

    def stop(fraction):
        fractions.append(fraction)
        return False

    with pytest.raises(stb.CancelledError):
        job(progress=stop, threads=1)
    assert len(fractions) == 1
    assert fractions[0] < 0.5
