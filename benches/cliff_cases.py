"""Small rules in every format with every kind of player, and the benchmark row that is nearest to each.

A player that never draws is held to the row for `hard`, one that draws to that for `easy`, and `perfect` in a match to
its own. Where there is no such row:

- A batch of 64 has the target of `hard`, lowered by as much as the player's is in a batch of 4096.
- `simulate` has the target of two threads, halved.
- A simulated match with a player that draws has the row of `simulate("easy")`.
- Exact analyses have one row each, beside the textbook's job for as many tiles. Small boxes are left out, since the
  cost of a call would outweigh the work, and so are rounds, whose work grows with the scores and not with the tiles.

Work is counted by the turns played. A simulation's unit is a turn. A step among n players counts as n / 2 steps, since
each turn of the agent's comes with n turns in all, and with two in the baseline.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import product
from typing import Literal

import rl_speed
import shutthebox as stb
from load_baselines import numpy_env, textbook_seconds
from shutthebox import rl
from timing import Timer, step_timer, timer

MOST_COLUMNS = 12
FEWEST_TILES_TO_EVALUATE = {"solo": 12, "duel": 9}
LARGE_BATCH, SMALL_BATCH = 4096, 64

RULES = {name: rules for name in stb.PRESETS if len((rules := stb.Rules.preset(name)).layout()) <= MOST_COLUMNS}
# The options that no preset has.
RULES["faces_or_total"] = stb.Rules(moves="faces_or_total")
RULES["one_die_after"] = stb.Rules(10, one_die_after=[7, 8, 9])
RULES["one_die_limit"] = stb.Rules(one_die="low_total", one_die_limit=1)
RULES["six_twice"] = stb.Rules(6, back_row="same")

FORMATS = {name: stb.Position(format=name).format for name in stb.FORMATS}
FORMATS["rounds of four"] = stb.Format.rounds(players=4)
# These go with a few of the rules only, since solving one takes seconds.
MORE_FORMATS = {
    "to 45": stb.Format.rounds(50, shut_wins=False, limit=45),
    "rotating": stb.Format.rounds(rotate=True),
    "knockout of four": stb.Format.rounds(50, 4, shut_wins=False, limit=45, knockout=True, rotate=True),
    "one round of four": stb.Format.rounds(1, 4),
    "duel of four": stb.Format.duel(4),
}
RULES_IN_MORE_FORMATS = ("classic", "tile_count", "double_shutter")

TABLES = {
    "fixed table": stb.Strategy(
        tiles=lambda _open, _roll, moves: max(moves, key=len),
        dice=lambda open, options: options[0] if sum(open) <= 6 else options[-1],
    ),
    "drawing table": stb.Strategy(
        tiles=lambda _open, _roll, moves: {move: len(move) / sum(map(len, moves)) for move in moves},
        dice=lambda _open, options: {dice: dice / sum(options) for dice in options},
    ),
}

Player = stb.Bot | stb.Strategy
RowPlayer = Literal["hard", "easy", "perfect"]
# Gives a timer for about that many units of work a run.
Workload = Callable[[float], Timer]


@dataclass(frozen=True)
class Setting:
    preset: str
    format_name: str
    # None where the agent of an environment plays alone.
    player_name: str | None

    def __str__(self) -> str:
        return ", ".join(filter(None, [self.preset, self.format_name, self.player_name]))

    @property
    def rules(self) -> stb.Rules:
        return RULES[self.preset]

    @property
    def format(self) -> stb.Format:
        return (FORMATS | MORE_FORMATS)[self.format_name]


@dataclass(frozen=True)
class NumpyBaseline:
    game: str
    size: int

    def rate(self) -> float:
        return step_timer(numpy_env(self.game, self.size), self.size, steps=50 * self.size + 50_000)()


@dataclass(frozen=True)
class TextbookBaseline:
    job: str
    units_a_run: float = 1

    def rate(self) -> float:
        return self.units_a_run / textbook_seconds(self.job)


Baseline = NumpyBaseline | TextbookBaseline


@dataclass(frozen=True)
class Case:
    setting: Setting
    work: str
    baseline: Baseline
    # That of the nearest row, as times the speed of the baseline.
    target: float
    prepare: Callable[[], Workload]

    @property
    def name(self) -> str:
        return f"{self.setting}: {self.work}"


# The cases of a setting follow each other, so one player is enough to keep.
@lru_cache(maxsize=1)
def make_player(setting: Setting) -> Player:
    name = setting.player_name
    assert name is not None
    return TABLES[name] if name in TABLES else stb.Bot(name, setting.rules, setting.format)


def row_player(setting: Setting) -> RowPlayer:
    name = setting.player_name
    if name == "perfect" and setting.format.players > 1:
        return "perfect"
    return "easy" if name is not None and draws(name) else "hard"


@cache
def draws(player_name: str) -> bool:
    if player_name in TABLES:
        return player_name == "drawing table"
    bot = stb.Bot(player_name)
    return any(len(bot.policy(stb.Position(faces=roll.faces))) > 1 for roll in bot.rules.rolls())


def turns_a_match(players: list[Player], rules: stb.Rules, format: stb.Format) -> float:
    """Counted in a sample, since a shut box ends a match early."""
    games = [stb.play(stb.Game(rules, format, seed=0, index=index), players) for index in range(500)]
    return sum(len(turns) for game in games for turns in game.sheet) / len(games)


def stepping(setting: Setting, size: int, seat: int) -> Workload:
    opponent = make_player(setting) if setting.player_name else None
    env = rl.BatchEnv(size, setting.rules, setting.format, opponent=opponent, seat=seat, seed=0)
    env.reset()
    units_a_step = max(1, setting.format.players / 2)

    def workload(units: float) -> Timer:
        steps_a_second = step_timer(env, size, units / units_a_step)
        return lambda: units_a_step * steps_a_second()

    return workload


def simulating(setting: Setting) -> Workload:
    """In a match, `hard` has the last seat and the player all others."""
    player, rules, format = make_player(setting), setting.rules, setting.format
    simulate: Callable[..., object]
    if format.players == 1:
        simulate, turns_a_game = partial(stb.simulate, player, rules), 1.0
    else:
        players = [*[player] * (format.players - 1), stb.Bot("hard", rules)]
        simulate = partial(stb.simulate_match, players, rules, format)
        turns_a_game = turns_a_match(players, rules, format)

    def workload(turns: float) -> Timer:
        games = round(turns / turns_a_game)
        return timer(partial(simulate, games=games, seed=1, threads=1), games * turns_a_game)

    return workload


def evaluating(setting: Setting) -> Workload:
    """A bot is given by name, since the rows include its solving. In a match it meets `greedy`."""
    assert setting.player_name is not None
    player = TABLES.get(setting.player_name, setting.player_name)
    evaluate: Callable[[], object]
    if setting.format.players == 1:
        evaluate = partial(stb.evaluate, player, setting.rules, threads=1)
    else:
        evaluate = partial(stb.evaluate_match, [player, "greedy"], setting.rules, setting.format, threads=1)
    return lambda calls: timer(evaluate, 1, max(1, round(calls)))


def batch_target(game: str, size: int, opponent: RowPlayer | None) -> float:
    targets = {(row.size, row.opponent): row.target for row in rl_speed.ROWS if row.game == game and row.is_batch_env}
    if (size, opponent) in targets:
        return targets[size, opponent]
    return targets[size, "hard"] * targets[LARGE_BATCH, opponent] / targets[LARGE_BATCH, "hard"]


def batch_cases(setting: Setting) -> Iterator[Case]:
    players = setting.format.players
    if players == 1:
        game, opponent = "9 tiles", None
    else:
        game, opponent = "duel" if setting.format.kind == "duel" else "rounds", row_player(setting)
    for size, seat in dict.fromkeys([(LARGE_BATCH, 0), (LARGE_BATCH, players - 1), (SMALL_BATCH, 0)]):
        work = f"BatchEnv of {size}" + (f" in seat {seat}" if seat else "")
        target = batch_target(game, size, opponent)
        yield Case(setting, work, NumpyBaseline(game, size), target, partial(stepping, setting, size, seat))


@cache
def textbook_matches() -> TextbookBaseline:
    rules, games = stb.Rules(one_die="never"), 1_000_000
    turns = turns_a_match([stb.Bot("hard", rules)] * 2, rules, stb.Format.rounds())
    return TextbookBaseline(f"matches {games}", games * turns)


# The targets of this function and the next are those of speed/cases.rs.
def simulation_case(setting: Setting) -> Case:
    alone, nearest, games = setting.format.players == 1, row_player(setting), 5_000_000
    if nearest == "easy":
        baseline, target = TextbookBaseline(f"random {games}", games), 1.0
    elif alone:
        baseline, target = TextbookBaseline(f"simulate {games}", games), 1.0
    else:
        baseline, target = textbook_matches(), 0.2 if nearest == "perfect" else 1.2
    return Case(setting, "simulate" if alone else "simulate_match", baseline, target, partial(simulating, setting))


@cache
def moves_in_all(rules: stb.Rules) -> int:
    return sum(len(rules.legal_moves(open, roll.total)) for open in rules.boxes() for roll in rules.rolls())


def tiles_in_one_row(rules: stb.Rules) -> int:
    """Two rows count as the single row whose boxes have about as many moves in all. Each tile doubles them."""
    if rules.back_row is None:
        return len(rules.tiles)
    return MOST_COLUMNS + round(math.log2(moves_in_all(rules) / moves_in_all(stb.Rules(MOST_COLUMNS))))


def evaluation_cases(setting: Setting) -> Iterator[Case]:
    tiles, dice, kind = tiles_in_one_row(setting.rules), setting.rules.dice, setting.format_name
    if kind not in FEWEST_TILES_TO_EVALUATE or tiles < FEWEST_TILES_TO_EVALUATE[kind]:
        return
    prepare = partial(evaluating, setting)
    if kind == "solo":
        yield Case(setting, "evaluate", TextbookBaseline(f"evaluate {tiles} {dice}"), 4.0, prepare)
    else:
        yield Case(setting, "evaluate_match", TextbookBaseline(f"duel {tiles}"), 1.0, prepare)


def all_cases() -> Iterator[Case]:
    for preset, format_name in product(RULES, FORMATS | MORE_FORMATS):
        if format_name in MORE_FORMATS and preset not in RULES_IN_MORE_FORMATS:
            continue
        alone = format_name == "solo"
        if alone:
            yield from batch_cases(Setting(preset, format_name, None))
        for player_name in [*stb.BOTS, *TABLES]:
            setting = Setting(preset, format_name, player_name)
            if not alone:
                yield from batch_cases(setting)
            yield simulation_case(setting)
            yield from evaluation_cases(setting)
