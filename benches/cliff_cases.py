"""A seeded sample of small rules in every format with several bots, and the floor that is nearest to each.

- A batch has the floor of its format and size, or that of `perfect` if it plays against that bot.
- A simulation has the floor of `easy`, of `hard` on two threads, of matches, or of matches with `perfect`.
- Exact analyses have one floor each, beside the textbook's job for as many tiles. Small boxes are left out, since the
  cost of a call would outweigh the work, and so are rounds, whose work grows with the scores and not with the tiles.
- The players are the bots that look their moves up. The expert solves as it plays, and has rows of its own in speed/.
  A function of the caller's is asked anew in each call, which would time Python.

Work is counted by the turns played. A simulation's unit is a turn. A step among n players counts as n / 2 steps, since
each turn of the agent's comes with n turns in all, and with two in the baseline.
"""

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import product

import rl_speed
import shutthebox as stb
from load_baselines import numpy_env, textbook_seconds
from shutthebox import rl
from timing import Timer, step_timer, timer

SEED = 1
BOTS = ("easy", "greedy", "medium", "hard", "perfect")
SAMPLE_SIZES = {"solo batch": 6, "match batch": 26, "simulation": 20, "evaluation": 8}

MOST_COLUMNS = 12
# Solving a larger match for `perfect` would take much of the minute.
MOST_TILES_FOR_PERFECT = 9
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
FORMATS["to 45"] = stb.Format.rounds(shut_wins=False, limit=45)
FORMATS["rotating"] = stb.Format.rounds(rotate=True)
FORMATS["knockout of four"] = stb.Format.rounds(players=4, shut_wins=False, limit=45, knockout=True, rotate=True)
FORMATS["duel of four"] = stb.Format.duel(4)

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
        return FORMATS[self.format_name]

    @property
    def solves_the_match(self) -> bool:
        return self.player_name == "perfect" and self.format.players > 1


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
    # As times the speed of the baseline.
    floor: float
    prepare: Callable[[], Workload]

    @property
    def name(self) -> str:
        return f"{self.setting}: {self.work}"


def make_player(setting: Setting) -> stb.Bot:
    assert setting.player_name is not None
    return stb.Bot(setting.player_name, setting.rules, setting.format)


def turns_a_match(players: list[stb.Bot], rules: stb.Rules, format: stb.Format) -> float:
    """Counted in a sample, since a shut box ends a match early."""
    games = [stb.play(stb.Game(rules, format, seed=0, index=index), players) for index in range(500)]
    return sum(len(turns) for game in games for turns in game.sheet) / len(games)


def stepping(setting: Setting, size: int, seat: int) -> Workload:
    opponent = make_player(setting) if setting.player_name else None
    env = rl.BatchEnv(size, setting.rules, setting.format, opponent=opponent, seat=seat, seed=0, **rl_speed.AS_INT8)
    env.reset()
    units_a_step = max(1, setting.format.players / 2)

    def workload(units: float) -> Timer:
        steps_a_second = step_timer(env, size, units / units_a_step)
        return lambda: units_a_step * steps_a_second()

    return workload


def simulating(setting: Setting, threads: int) -> Workload:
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
        games = max(1, round(turns / turns_a_game))
        return timer(partial(simulate, games=games, seed=1, threads=threads), games * turns_a_game)

    return workload


def evaluating(setting: Setting) -> Workload:
    """A bot is given by name, since the rows include its solving. In a match it meets `greedy`."""
    assert setting.player_name is not None
    player = setting.player_name
    evaluate: Callable[[], object]
    if setting.format.players == 1:
        evaluate = partial(stb.evaluate, player, setting.rules, threads=1)
    else:
        evaluate = partial(stb.evaluate_match, [player, "greedy"], setting.rules, setting.format, threads=1)
    return lambda calls: timer(evaluate, 1, max(1, round(calls)))


def batch_cases(setting: Setting) -> Iterator[Case]:
    players = setting.format.players
    game = "9 tiles" if players == 1 else "duel" if setting.format.kind == "duel" else "rounds"
    floors = {(row.size, row.opponent): row.floor for row in rl_speed.ROWS if row.game == game}
    for size, seat in dict.fromkeys([(LARGE_BATCH, 0), (LARGE_BATCH, players - 1), (SMALL_BATCH, 0)]):
        work = f"BatchEnv of {size}" + (f" in seat {seat}" if seat else "")
        row = (LARGE_BATCH, "perfect") if setting.solves_the_match else (size, "hard" if players > 1 else None)
        yield Case(setting, work, NumpyBaseline(game, size), floors[row], partial(stepping, setting, size, seat))


@cache
def textbook_matches() -> TextbookBaseline:
    rules, games = stb.Rules(one_die="never"), 200_000
    turns = turns_a_match([stb.Bot("hard", rules)] * 2, rules, stb.Format.rounds())
    return TextbookBaseline(f"matches {games}", games * turns)


# The floors of this function and of `evaluation_cases` are those of speed/cases.rs.
def simulation_case(setting: Setting) -> Case:
    games, threads = 1_000_000, 1
    if setting.format.players > 1:
        baseline, floor = textbook_matches(), 0.15 if setting.solves_the_match else 0.8
    elif setting.player_name == "easy":
        baseline, floor = TextbookBaseline(f"random {games}", games), 0.8
    else:
        baseline, floor, threads = TextbookBaseline(f"simulate {games}", games), 2.0, 2
    work = "simulate" if setting.format.players == 1 else "simulate_match"
    return Case(setting, work, baseline, floor, partial(simulating, setting, threads))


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
        yield Case(setting, "evaluate", TextbookBaseline(f"evaluate {tiles} {dice}"), 3.0, prepare)
    elif tiles <= MOST_COLUMNS:  # The textbook takes minutes for a larger duel.
        yield Case(setting, "evaluate_match", TextbookBaseline(f"duel {tiles}"), 1.0, prepare)


def is_quick_to_set_up(setting: Setting) -> bool:
    rules, format = setting.rules, setting.format
    is_small = format.players == 2 and len(rules.tiles) <= MOST_TILES_FOR_PERFECT and rules.scoring != "digits"
    return is_small or not setting.solves_the_match


def sample_of_cases() -> list[Case]:
    settings = [Setting(*names) for names in product(RULES, FORMATS, BOTS)]
    settings = [setting for setting in settings if is_quick_to_set_up(setting)]
    alone = [Setting(preset, "solo", None) for preset in RULES]
    matches = [setting for setting in settings if setting.format.players > 1]
    kinds = {
        "solo batch": [case for setting in alone for case in batch_cases(setting)],
        "match batch": [case for setting in matches for case in batch_cases(setting)],
        "simulation": [simulation_case(setting) for setting in settings],
        "evaluation": [case for setting in settings for case in evaluation_cases(setting)],
    }
    chance = random.Random(SEED)
    return [case for kind, cases in kinds.items() for case in chance.sample(cases, SAMPLE_SIZES[kind])]
