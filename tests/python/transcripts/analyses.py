"""Plays the scenarios of the exact analyses, whose numbers may differ by rounding."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

import shutthebox as stb
from shutthebox import rl
from transcripts import players
from transcripts.chance import Chance
from transcripts.environments import AS_INT8, any_observation, task_arguments
from transcripts.facts import Facts, Rounded
from transcripts.scenarios import Scenario
from transcripts.simulations import seats

MISTAKES_KEPT = 10


def blend(values: ArrayLike) -> Rounded:
    """One number for many of one sign: a mean with uneven weights, so that their order counts too."""
    flat = np.ravel(values)
    weights = 1 + np.arange(len(flat)) * 37 % 101
    return Rounded((flat * weights).sum() / max(1, weights.sum()))


def untied(mistakes: Sequence[stb.Mistake]) -> Iterator[tuple[Any, ...]]:
    """The mistakes in an order that rounding cannot change, without those that may tie with one that was cut off."""
    tied: list[tuple[Any, ...]] = []
    for mistake, following in zip(mistakes, [*mistakes[1:], None], strict=False):
        at, action, best = mistake.position, mistake.action, mistake.best
        tied.append((at.open, repr(players.roll_of(at)), action.dice, action.tiles, best.dice, best.tiles))
        cost = mistake.probability * mistake.loss
        if following.probability * following.loss < cost * (1 - 1e-9) if following else len(mistakes) < MISTAKES_KEPT:
            yield from sorted(tied)
            tied = []


def evaluate(scenario: Scenario, chance: Chance) -> Facts:
    found = stb.evaluate(*seats(scenario, chance), scenario.rules.build(), objective="score")
    yield "expected_score", Rounded(found.expected_score)
    yield "shut_probability", Rounded(found.shut_probability)
    yield "regret", Rounded(found.regret)
    yield "scores", tuple(found.distribution)
    # As logarithms, the rarest scores count as much as the others.
    yield "distribution", blend(np.log(list(found.distribution.values())))
    yield "mistakes", (len(found.mistakes), *untied(found.mistakes))
    yield "their costs", blend([mistake.probability * mistake.loss for mistake in found.mistakes])
    clear = found.mistakes[: len(list(untied(found.mistakes)))]
    yield "their probabilities", blend(sorted(mistake.probability for mistake in clear))


def evaluate_match(scenario: Scenario, chance: Chance) -> Facts:
    found = stb.evaluate_match(seats(scenario, chance), scenario.rules.build(), scenario.format.build())
    yield from ((name, Rounded(getattr(found, name))) for name in ("win", "draw", "loss", "equity"))


def match_solver(scenario: Scenario, chance: Chance) -> Facts:
    rules, format, reply = scenario.rules.build(), scenario.format.build(), {}
    if scenario.players:
        seat = chance.within(0, 1)
        opponent = players.build(*scenario.players, scenario.rules, scenario.format, 1 - seat, chance)
        reply = {"opponent": opponent, "seat": seat}
    solver = stb.MatchSolver(rules, format, **reply)
    values, hints = [], []
    for _ in range(6):
        game = stb.Game(rules, format, seed=chance.word())
        while not game.is_over:
            hints += sorted(solver.hint(game), key=lambda choice: choice.action)
            game.apply(chance.pick(game.actions()))
            values.append(solver.value(game))
    yield "start", Rounded(solver.value())
    yield "values in play", blend(values)
    yield "values of hints", blend([choice.value for choice in hints])


def grade(scenario: Scenario, chance: Chance) -> Facts:
    arguments, is_mixed = task_arguments(scenario, chance), chance.one_in(2)
    task = rl.Task(**{name: value for name, value in arguments.items() if name != "opponent"})
    asked = []

    def agent(obs: Any, mask: NDArray[np.int8]) -> NDArray[Any]:
        asked.append(task.to_indices(obs))
        weights = mask * (1 + (asked[-1][:, None] % 1009 + 1) * (np.arange(task.num_actions) + 3) % 13)
        return weights / weights.sum(axis=1, keepdims=True) if is_mixed else weights.argmax(axis=1)

    found = rl.evaluate(agent, **arguments, **AS_INT8, observation=any_observation(scenario, chance))
    # Each is asked about twice.
    yield "states", (found.states, np.unique(np.concatenate(asked)) if asked else None)
    yield "expected_return", Rounded(found.expected_return)
    yield "optimal_return", Rounded(found.optimal_return)
    # It is a difference, so its rounding is relative to the returns and not to itself.
    yield "regret", Rounded(found.regret / max(1, abs(found.expected_return)))


def optimal(scenario: Scenario, chance: Chance) -> Facts:
    arguments = task_arguments(scenario, chance)
    truth = rl.Optimal(**arguments)
    env = rl.BatchEnv(32, **arguments, observation="index", seed=chance.word())
    obs = np.concatenate([env.reset()[0], *(env.step(env.sample())[0] for _ in range(20))])
    yield "value", Rounded(truth.value())
    yield "v in play", blend(truth.v(obs) - 1)
    q = truth.q(obs) if scenario.players else truth.q_table()
    yield "legal actions", np.isfinite(q)
    yield "q", blend(q[np.isfinite(q)] - 1)


def mdp(scenario: Scenario, chance: Chance) -> Facts:
    found = rl.mdp(scenario.rules.build(), reward=chance.pick(["score", "shut"]))
    # The order of the entries is not promised.
    starts = np.lexsort([found.start_probability, found.start_state])
    yield "start_state", found.start_state[starts]
    yield "start_probability", blend(found.start_probability[starts])
    columns = found.state, found.action, found.next_state, found.reward, found.done
    order = np.lexsort([found.probability, *columns])
    yield "transitions", tuple(column[order] for column in columns)
    yield "probability", blend(found.probability[order])
