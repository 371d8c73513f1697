"""Every kind of call that can take seconds, and a process that runs them until it is interrupted.

Each function prepares, and returns the call. Run as a program, this reads a name from each line of stdin.
"""

import fractions
import functools
import signal
import sys
import time
from types import MappingProxyType

import numpy as np

import shutthebox as stb
from shutthebox import rl

ENDLESS = 10**12
LARGEST_BATCH = 1 << 20
FOUR_DICE = {"dice": 4, "one_die": "low_total"}
CALLS = {}


def long_call(prepare):
    CALLS[prepare.__name__] = functools.cache(prepare)


def long_step(prepare):
    """A batch whose step was cut short refuses the next, so each interruption gets a new one."""
    CALLS[prepare.__name__] = prepare


def first_action(position):
    return position.actions()[0]


def first_legal(obs, mask):
    return mask.argmax(axis=1)


@long_call
def simulate_a_bot():
    return lambda: stb.simulate("hard", games=ENDLESS)


@long_call
def simulate_with_progress():
    return lambda: stb.simulate("easy", games=ENDLESS, progress=lambda done: np.True_)


@long_call
def simulate_a_function():
    return lambda: stb.simulate(first_action, games=ENDLESS)


@long_call
def simulate_a_function_that_yields_its_tiles():
    def strategy(position):
        return np.int64(2) if position.phase == "roll" else (tile for tile in position.legal_moves()[0])

    return lambda: stb.simulate(strategy, games=ENDLESS)


@long_call
def simulate_a_function_that_mixes():
    def strategy(position):
        actions = position.actions()
        return MappingProxyType(dict.fromkeys(actions, fractions.Fraction(1, len(actions))))

    return lambda: stb.simulate(strategy, games=ENDLESS)


@long_call
def simulate_an_agent():
    return lambda: stb.simulate_match([rl.Agent(first_legal), "hard"], games=ENDLESS)


@long_call
def simulate_the_perfect_bot():
    return lambda: stb.simulate_match("perfect", "full_house", games=ENDLESS)


@long_call
def tabulate_a_strategy():
    return lambda: stb.simulate(stb.Strategy(lambda open, roll, moves: moves[0]), stb.Rules(15), games=1)


@long_call
def play_with_a_function():
    return lambda: stb.play(stb.Game(None, stb.Format.rounds(50, 8, False), meta=stb.Game().meta), first_action)


@long_call
def solve_a_turn():
    return lambda: stb.Solver("three_hundred")


@long_call
def solve_a_payoff():
    return lambda: stb.Solver("twenty", payoff=lambda open: fractions.Fraction(len(open)))


@long_call
def exact_value():
    return stb.Solver(stb.Rules(16, **FOUR_DICE)).exact_value


@long_call
def table():
    return stb.Solver(stb.Rules(18)).table


@long_call
def solve_rounds():
    return lambda: stb.MatchSolver("full_house", stb.Format.rounds(20))


@long_call
def solve_for_four():
    return lambda: stb.MatchSolver(None, stb.Format.rounds(2, players=4))


@long_call
def solve_a_duel():
    return lambda: stb.Bot("perfect", "full_house", "duel")


@long_call
def reply_to_a_function():
    return lambda: stb.MatchSolver(None, stb.Format.rounds(1), opponent=first_action)


@long_call
def evaluate_a_bot():
    return lambda: stb.evaluate("medium", stb.Rules(22, **FOUR_DICE))


@long_call
def evaluate_a_function():
    return lambda: stb.evaluate(first_action, stb.Rules(15))


@long_call
def evaluate_a_match():
    return lambda: stb.evaluate_match(["perfect", "medium"], "full_house", "rounds")


@long_call
def first_hint():
    return stb.Position(stb.Rules(23), "duel", faces=(4, 4)).hint


@long_call
def make_an_advisor():
    return lambda: stb.Advisor("three_hundred", "rounds")


@long_call
def review():
    game = stb.play(stb.Game("three_hundred", seed=1), "greedy")
    return lambda: stb.review(game)


@long_call
def tables():
    return lambda: rl.tables(stb.Rules(19))


@long_call
def mdp():
    return lambda: rl.mdp(stb.Rules(14, moves="face_or_sum", **FOUR_DICE))


@long_call
def make_a_batch():
    return lambda: rl.BatchEnv(LARGEST_BATCH, stb.Rules(16, **FOUR_DICE))


@long_call
def make_a_batch_whose_rivals_start():
    return lambda: rl.BatchEnv(LARGEST_BATCH, "three_hundred", stb.Format.rounds(1, 8), opponent="medium", seat=7)


@long_call
def reset_a_batch():
    return rl.BatchEnv(1 << 16, "three_hundred", stb.Format.rounds(1, 8), opponent="medium", seat=7).reset


@long_step
def step_a_batch():
    env = rl.BatchEnv(1 << 18, "three_hundred", stb.Format.duel(8), opponent="medium", observation="vector")
    return lambda: env.step(env.sample())


@long_step
def step_a_batch_against_a_function():
    env = rl.BatchEnv(1 << 16, None, "duel", opponent=first_action)
    return lambda: env.step(env.sample())


@long_call
def set_up_a_batch_beyond_play():
    rules = stb.Rules(10)
    reply = stb.MatchSolver(rules, "duel", opponent=rl.Agent(first_legal), seat=1)
    start = stb.Position(rules, "duel", boxes=[rules.tiles, [1]])
    return lambda: rl.BatchEnv(1, rules, "duel", opponent=reply).reset(options={"position": start})


@long_call
def optimal_values():
    return lambda: rl.Optimal("full_house", "duel")


@long_call
def optimal_in_the_other_seat():
    return lambda: stb.simulate_match(["hard", rl.Optimal(stb.Rules(11), "duel")], games=10**6)


@long_call
def q_table():
    return rl.Optimal(stb.Rules(15)).q_table


@long_call
def convert_observations():
    task = rl.Task()
    states = np.full(1 << 23, task.index(stb.Position(faces=(4, 4))))
    return lambda: task.to_vectors(states)


@long_call
def grade_an_agent():
    return lambda: rl.evaluate(first_legal, None, "duel")


@long_call
def exploitability():
    return lambda: rl.exploitability("medium", "full_house", "duel")


def main():
    # A test run in the background ignores SIGINT, and its children would too.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for line in sys.stdin:
        call = CALLS[line.strip()]()
        try:
            print("started", flush=True)
            while True:
                call()
        except KeyboardInterrupt:
            print(time.monotonic(), flush=True)


if __name__ == "__main__":
    main()
