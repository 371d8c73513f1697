"""Every kind of strategy, by name."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import shutthebox as stb
from transcripts.chance import Chance
from transcripts.games import Format, Rules, standings

BOTS = ("easy", "greedy", "medium", "hard", "perfect")
TABLES = ("table", "mixed_table")
FUNCTIONS = ("function", "mixed_function", "lead_function")
PLAYERS = (*BOTS, "seeded_easy", "shut_solver", "target_solver", "match_solver", "best_reply", *TABLES, *FUNCTIONS)
MATCH_SOLVERS = ("perfect", "match_solver", "best_reply")


@dataclass(frozen=True)
class Whim:
    """Arbitrary answers that depend on all that a strategy of each kind may see. It can be pickled."""

    salt: int
    mixed: bool

    def choose(self, choices: Sequence[Any], *seen: object) -> Any:
        chance = Chance(self.salt, *seen)
        if not self.mixed:
            return chance.pick(choices)
        # A draw goes through these in the order given, which is not the canonical one. Some have no weight.
        weights = {choice: chance.within(0 if at else 1, 7) for at, choice in enumerate(chance.some(4, choices))}
        return {choice: weight / sum(weights.values()) for choice, weight in weights.items()}

    def tiles(self, open: tuple[int, ...], roll: Any, moves: list[tuple[int, ...]]) -> Any:
        return self.choose(moves, open, roll)

    def dice(self, open: tuple[int, ...], options: list[int]) -> Any:
        return self.choose(options, open)

    def by_everything(self, at: stb.Position) -> Any:
        return self.choose(at.actions(), at.player, at.round, at.boxes, at.scores, at.finished, roll_of(at))

    def by_lead(self, at: stb.Position) -> Any:
        """Sees no more than an observation holds, as the ground truth of `rl` needs."""
        return self.choose(at.actions(), at.player, at.round, at.boxes, at.scores[0] - at.scores[-1], roll_of(at))


def roll_of(position: stb.Position) -> int | tuple[int, ...]:
    """As much of the roll as the rules can tell: which faces stand for it is not promised."""
    faces = position.faces or ()
    return sum(faces) if position.rules.moves == "sum" else tuple(sorted(faces))


def build(name: str, rules: Rules, format: Format, seat: int, chance: Chance) -> Any:
    whim = Whim(chance.word(), name.startswith("mixed"))
    match name:
        case "seeded_easy":
            return stb.Bot("easy", rules.build(), format.build(), seed=chance.word())
        case "shut_solver":
            return stb.Solver(rules.build(), "shut")
        case "target_solver":
            return stb.Solver(rules.build(), target=rules.worst_score // 3)
        case "match_solver":
            return stb.MatchSolver(rules.build(), format.build())
        case "best_reply":
            opponent = chance.pick(["easy", "greedy", "medium", "hard"])
            return stb.MatchSolver(rules.build(), format.build(), opponent=opponent, seat=seat)
        case "table" | "mixed_table":
            return stb.Strategy(whim.tiles, whim.dice if whim.mixed or chance.one_in(2) else None)
        case "function" | "mixed_function":
            return whim.by_everything
        case "lead_function":
            return whim.by_lead
    return name


def is_quick(name: str, rules: Rules, format: Format) -> bool:
    """Whether the release makes this strategy, and soon."""
    if name in MATCH_SOLVERS and format.players > 1:
        return format.players == 2 and rules.positions * standings(rules, format) < 10_000_000
    if name in TABLES:
        return rules.positions < 15_000
    if name in ("perfect", "hard", "shut_solver", "target_solver"):
        return rules.positions < 20_000_000
    return name not in MATCH_SOLVERS
