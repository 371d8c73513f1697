"""Random rules and formats, as plain data, so that no build of the library has a say in which are drawn."""

from dataclasses import asdict, dataclass
from math import comb

import shutthebox as stb
from transcripts.chance import Chance


@dataclass(frozen=True)
class Rules:
    tiles: tuple[int, ...] = tuple(range(1, 10))
    scoring: str = "sum"
    one_die: str = "high_shut"
    one_die_forced: bool = False
    dice: int = 2
    sides: int = 6
    moves: str = "sum"
    max_tiles: int | None = None
    losing_totals: tuple[int, ...] = ()

    def build(self) -> stb.Rules:
        return stb.Rules(**asdict(self))

    @property
    def rolls(self) -> int:
        """At least the number of rolls that the rules tell apart."""
        faces = comb(self.sides + self.dice - 1, self.dice)
        return self.sides + (self.dice * self.sides if self.moves == "sum" else faces)

    @property
    def positions(self) -> int:
        """Roughly how many a turn has."""
        return self.rolls << len(self.tiles)

    @property
    def is_lively(self) -> bool:
        """Whether a turn is likely to last for some rolls."""
        highest_roll = self.dice * self.sides
        in_reach = [tile for tile in self.tiles if tile <= highest_roll]
        return len(in_reach) >= max(4, highest_roll / 2, 3 * len(self.losing_totals))

    @property
    def worst_score(self) -> int:
        digits = int("".join(map(str, self.tiles)))
        return {"sum": sum(self.tiles), "count": len(self.tiles), "digits": digits}[self.scoring]


@dataclass(frozen=True)
class Format:
    kind: str
    count: int = 1
    players: int = 2
    shut_wins: bool = False

    def build(self) -> stb.Format:
        if self.kind == "rounds":
            return stb.Format.rounds(self.count, self.players, self.shut_wins)
        return stb.Format.duel() if self.kind == "duel" else stb.Format.solo()


SOLO, DUEL, ROUNDS = Format("solo", players=1), Format("duel"), Format("rounds", 5, 2, True)


def up_to(highest: int) -> tuple[int, ...]:
    return tuple(range(1, highest + 1))


def standings(rules: Rules, format: Format) -> int:
    """Roughly how many ways the rest of the game can stand while a turn is played."""
    if format.kind == "duel":
        return 2 << len(rules.tiles)
    return format.count * (2 * format.count * rules.worst_score + 1) ** (format.players - 1)


def states(rules: Rules, format: Format) -> int:
    """At least the number of state indices."""
    return ((rules.rolls + 4) << len(rules.tiles)) * standings(rules, format)


def random_rules(chance: Chance, most_tiles: int) -> Rules:
    least, most = chance.pick([(1, 5), (4, 8), (6, 9), (6, 9), (9, 12), (10, 12), (13, 16), (17, 24)])
    count = chance.within(least, most) if most <= most_tiles else chance.within(1, most_tiles)
    highest = chance.pick([count, count, count, min(count + 3, 24), min(2 * count, 24), 24])
    tiles = tuple(sorted(chance.some(count, up_to(highest))))
    dice = chance.pick([1, 2, 2, 2, 3, 4])
    # Dice that suit the box keep a turn going, so that shut boxes and single dice occur.
    suited = min(max(2, highest // dice + chance.within(0, 2)), 24 // dice)
    sides = chance.pick([suited, suited, 6, chance.within(2, 24 // dice)])
    return Rules(
        tiles,
        scoring=chance.pick(["sum", "sum", "count", "digits"] if tiles[-1] <= 12 else ["sum", "count"]),
        one_die=chance.pick(["never", "high_shut", "high_shut", "low_total"]),
        one_die_forced=chance.one_in(4),
        dice=dice,
        sides=sides,
        moves=chance.pick(["sum", "sum", "sum", "face_or_sum"]),
        max_tiles=chance.within(1, 4) if chance.one_in(4) else None,
        losing_totals=tuple(sorted(chance.some(chance.pick([0, 0, 0, 1, 3]), up_to(dice * sides)))),
    )


def random_match(chance: Chance, most_players: int) -> Format:
    if chance.one_in(3):
        return DUEL
    players = chance.pick([2, chance.within(2, most_players)])
    return Format("rounds", chance.pick([1, 2, 2, 3, 5, chance.within(1, 12)]), players, chance.one_in(2))
