"""Plays the scenarios of `simulate` and `simulate_match`."""

from typing import Any

import shutthebox as stb
from transcripts import players
from transcripts.chance import Chance
from transcripts.facts import Facts
from transcripts.scenarios import Scenario


def seats(scenario: Scenario, chance: Chance) -> list[Any]:
    rules, format = scenario.rules, scenario.format
    return [players.build(name, rules, format, seat, chance) for seat, name in enumerate(scenario.players)]


def run_arguments(games: int, chance: Chance) -> dict[str, Any]:
    start = chance.pick([None, chance.within(1, 5000), 2**32 - games // 2 - 1, 2**53 - games])
    return {"games": games, "seed": chance.word(), "start": start, "threads": chance.pick([None, 1, 2, 3])}


def simulate(scenario: Scenario, chance: Chance) -> Facts:
    found = stb.simulate(*seats(scenario, chance), scenario.rules.build(), **run_arguments(scenario.size, chance))
    yield "histogram", tuple(found.histogram.items())
    yield "figures", (found.games, found.seed, found.mean, found.standard_error, found.shut_rate)


def matches(scenario: Scenario, chance: Chance) -> Facts:
    game = scenario.rules.build(), scenario.format.build()
    found = stb.simulate_match(seats(scenario, chance), *game, **run_arguments(scenario.size, chance))
    yield "wins, draws", (found.wins, found.draws)
    yield "figures", (found.games, found.seed, found.equity, found.standard_error)
