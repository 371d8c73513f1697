"""The scenarios. Each is drawn from its own name, so adding one changes no other."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from transcripts.chance import Chance
from transcripts.games import DUEL, ROUNDS, SOLO, Format, Rules, random_match, random_rules, states, up_to
from transcripts.players import FUNCTIONS, PLAYERS, is_quick


@dataclass(frozen=True)
class Scenario:
    """What is left open here, such as the seed, the seat and the reward, is drawn from the name when it is played."""

    name: str
    """Its first word tells what is played."""
    rules: Rules
    format: Format
    players: tuple[str, ...] = ()
    """A strategy for each seat, or the one opponent."""
    size: int = 0
    """Environments, or games."""
    steps: int = 0


Fits = Callable[[Scenario], bool]
# None stands for no opponent, and so for a game of one player.
OPPONENTS = (*PLAYERS, None, None, None, None)
NATIVE_OPPONENTS = tuple(name for name in OPPONENTS if name not in FUNCTIONS)
# The ground truth of `rl` needs an opponent that sees no more than an observation holds.
MARKOV_OPPONENTS = tuple(name for name in OPPONENTS if name not in ("function", "mixed_function"))
SOLO_PLAYERS = tuple(name for name in PLAYERS if name not in ("match_solver", "best_reply"))


def native(players: Sequence[str]) -> tuple[str, ...]:
    return tuple(name for name in players if name not in FUNCTIONS)


def draw(name: str, attempt: Callable[[Chance], Scenario], fits: Fits = lambda _: True) -> Scenario:
    """The first attempt that fits, whose strategies are quick to make, and which is not both long and dull."""
    chance = Chance(name)
    while True:
        found = attempt(chance)
        is_worth_its_time = found.size * max(found.steps, 1) < 3000 or found.rules.is_lively
        if is_worth_its_time and fits(found) and all(is_quick(it, found.rules, found.format) for it in found.players):
            return found


def in_turn(family: str, count: int, items: Sequence[str | None]) -> Iterator[tuple[str, str | None]]:
    """Names for `count` scenarios, which take the items in turn so that none is left out by chance."""
    return ((f"{family}-{number}", items[number % len(items)]) for number in range(count))


def environment(name: str, opponent: str | None, sizes: Sequence[int], steps: int) -> Scenario:
    def attempt(chance: Chance) -> Scenario:
        rules, size = random_rules(chance, 24), chance.pick(sizes)
        if opponent is None:
            return Scenario(name, rules, SOLO, (), size, steps)
        return Scenario(name, rules, random_match(chance, 8 if size < 2000 else 3), (opponent,), size, steps)

    # A large batch takes few steps, in which episodes must still end.
    return draw(name, attempt, lambda found: 6 * found.format.count <= steps)


def environments() -> Iterator[Scenario]:
    for family, count, opponents, sizes, steps in [
        ("batch-one", 38, OPPONENTS, [1], 120),
        ("batch-few", 57, OPPONENTS, [2, 3, 5, 7, 9, 17], 80),
        ("batch-64", 57, OPPONENTS, [63, 64, 65], 40),
        ("batch-1000", 16, NATIVE_OPPONENTS, [513, 1000, 1025], 30),
        ("batch-4096", 16, NATIVE_OPPONENTS, [4096], 14),
        ("batch-long", 16, NATIVE_OPPONENTS, [1, 4, 8, 16], 2500),
        ("vector-same", 19, OPPONENTS, [1, 5, 64], 40),
        ("vector-next", 19, OPPONENTS, [1, 5, 64], 40),
        ("vector-disabled", 19, OPPONENTS, [1, 5, 64], 40),
    ]:
        yield from (environment(name, opponent, sizes, steps) for name, opponent in in_turn(family, count, opponents))


def simulation(name: str, player: str, games: Sequence[int], rivals: Sequence[str]) -> Scenario:
    def attempt(chance: Chance) -> Scenario:
        rules, size = random_rules(chance, 24), chance.pick(games)
        if not rivals:
            return Scenario(name, rules, SOLO, (player,), size)
        format = random_match(chance, 8)
        others = [rival for rival in rivals if is_quick(rival, rules, format)]
        seats = [chance.pick(others) for _ in range(format.players - 1)]
        seats.insert(chance.within(0, len(seats)), player)
        return Scenario(name, rules, format, tuple(seats), size)

    return draw(name, attempt, lambda found: found.size * found.format.count * found.format.players <= 200_000)


def simulations() -> Iterator[Scenario]:
    for family, count, players, games, rivals in [
        ("simulate-one", 13, SOLO_PLAYERS, [1], ()),
        ("simulate-tens", 26, SOLO_PLAYERS, range(10, 100), ()),
        ("simulate-thousands", 26, SOLO_PLAYERS, range(1000, 5000), ()),
        ("simulate-many", 10, native(SOLO_PLAYERS), range(100_000, 140_000), ()),
        ("matches-one", 15, PLAYERS, [1], PLAYERS),
        ("matches-tens", 45, PLAYERS, range(10, 100), PLAYERS),
        ("matches-thousands", 36, native(PLAYERS), range(1000, 5000), native(PLAYERS)),
    ]:
        yield from (simulation(name, str(player), games, rivals) for name, player in in_turn(family, count, players))


def analysis(name: str, player: str | None, is_match: bool, most_states: int) -> Scenario:
    def attempt(chance: Chance) -> Scenario:
        format = random_match(chance, 2) if is_match else SOLO
        seats = [player] if player else []
        if name.startswith("evaluate_match"):
            seats.insert(chance.within(0, 1), chance.pick(PLAYERS))
        return Scenario(name, random_rules(chance, 16), format, tuple(seats))

    def fits(found: Scenario) -> bool:
        # A function is slow to ask, and in rounds it is asked about both totals.
        totals = found.format.count * found.rules.worst_score if found.format.kind == "rounds" else 1
        asks_python = any(seat in FUNCTIONS for seat in found.players)
        most = min(most_states, 60_000 // totals) if asks_python else most_states
        return len(found.rules.tiles) > 2 and states(found.rules, found.format) <= most

    return draw(name, attempt, fits)


def analyses() -> Iterator[Scenario]:
    for name, player in in_turn("evaluate", 52, SOLO_PLAYERS):
        yield analysis(name, player, False, 2_000_000)
    for name, player in in_turn("evaluate_match", 60, PLAYERS):
        yield analysis(name, player, True, 3_000_000)
    for name, opponent in in_turn("match_solver", 38, OPPONENTS):
        yield analysis(name, opponent, True, 3_000_000)
    for name, opponent in [*in_turn("grade", 34, MARKOV_OPPONENTS), *in_turn("optimal", 34, MARKOV_OPPONENTS)]:
        yield analysis(name, opponent, opponent is not None, 200_000)
    for name, _ in in_turn("mdp", 20, [None]):
        yield analysis(name, None, False, 20_000)


def chosen() -> Iterator[Scenario]:
    """The main uses, and the largest sizes, which chance would miss or make too slow."""
    classic, tile_count = Rules(), Rules(scoring="count", one_die="low_total")
    twelve, twenty, largest = Rules(up_to(12)), Rules(up_to(20), dice=4), Rules(up_to(24), dice=4)
    six, longest = Rules(up_to(6)), Format("rounds", 50, 8, False)
    yield Scenario("batch-classic", classic, SOLO, (), 20_001, 30)
    yield Scenario("batch-fourteen", Rules(up_to(14)), SOLO, (), 4096, 16)
    yield Scenario("batch-three-dice", replace(twelve, dice=3), SOLO, (), 16_385, 10)
    yield Scenario("batch-twenty", twenty, SOLO, (), 4096, 16)
    yield Scenario("batch-duel-hard", tile_count, DUEL, ("hard",), 16_500, 12)
    yield Scenario("batch-duel-perfect", tile_count, DUEL, ("perfect",), 4096, 16)
    yield Scenario("batch-rounds-hard", classic, ROUNDS, ("hard",), 4096, 36)
    yield Scenario("batch-rounds-perfect", classic, ROUNDS, ("perfect",), 1000, 36)
    yield Scenario("batch-rounds-easy", six, Format("rounds", 2, 2, True), ("easy",), 17_000, 10)
    yield Scenario("batch-largest", largest, DUEL, ("hard",), 64, 60)
    yield Scenario("batch-longest", Rules(up_to(12), "digits"), longest, ("medium",), 3, 600)
    yield Scenario("batch-untabulated", twenty, ROUNDS, ("mixed_table",), 16, 100)
    yield Scenario("batch-function", six, DUEL, ("mixed_function",), 1000, 12)
    yield Scenario("vector-same-large", tile_count, DUEL, ("hard",), 4096, 12)
    yield Scenario("vector-next-large", classic, SOLO, (), 4096, 20)
    yield Scenario("vector-disabled-large", six, Format("rounds", 2, 3, True), ("easy",), 1000, 20)
    yield Scenario("simulate-classic", classic, SOLO, ("hard",), 1_000_003)
    yield Scenario("simulate-largest", largest, SOLO, ("easy",), 20_000)
    yield Scenario("simulate-untabulated", twenty, SOLO, ("mixed_table",), 300)
    yield Scenario("matches-rounds-hard", classic, ROUNDS, ("hard", "hard"), 100_000)
    yield Scenario("matches-rounds-perfect", classic, ROUNDS, ("perfect", "hard"), 100_001)
    yield Scenario("matches-duel-perfect", tile_count, DUEL, ("easy", "perfect"), 120_000)
    yield Scenario("matches-duel-reply", six, DUEL, ("best_reply", "mixed_table"), 100_000)
    yield Scenario("matches-three", six, Format("rounds", 1, 3, False), ("seeded_easy", "medium", "easy"), 100_000)
    yield Scenario("matches-function", six, DUEL, ("mixed_function", "hard"), 3000)
    yield Scenario("matches-longest", twelve, longest, ("easy", "greedy", "medium", "hard") * 2, 200)
    yield Scenario("evaluate-eighteen", Rules(up_to(18), dice=3), SOLO, ("greedy",))
    yield Scenario("evaluate_match-rounds", classic, ROUNDS, ("perfect", "medium"))
    yield Scenario("evaluate_match-duel", tile_count, DUEL, ("greedy", "perfect"))
    yield Scenario("evaluate_match-large-duel", Rules(up_to(14), dice=3), DUEL, ("hard", "easy"))
    yield Scenario("match_solver-rounds", classic, ROUNDS, ("hard",))
    yield Scenario("grade-classic", classic, SOLO)
    yield Scenario("mdp-classic", classic, SOLO)


SCENARIOS = {found.name: found for found in (*environments(), *simulations(), *analyses(), *chosen())}
