"""Numbers, tiles and rules, written for people. All of the text is ASCII, which every terminal can show."""

import itertools
from collections.abc import Iterable, Sequence

from shutthebox import Review, Rules


def number(value: float) -> str:
    """Four decimals, or more where those would hide a small value."""
    if 0 < abs(value) < 0.001:
        return f"{value:.2e}"
    return f"{value:,.4f}" if abs(value) < 1e9 else f"{value:,.0f}"


def percent(chance: float) -> str:
    """A chance. Only a certainty is shown as 100%."""
    shown = number(100 * chance)
    return ">99.9999%" if chance < 1 and shown == "100.0000" else shown + "%"


def in_unit(value: float, review: Review) -> str:
    """A value or a loss of a review: points of score, or else a part of the win."""
    return number(value) if review.unit == "score" else percent(value)


def counted(count: int, noun: str) -> str:
    """`1 game` or `2,000 games`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def dice_text(*counts: int) -> str:
    """`1 die`, or `1 die or 2 dice`."""
    return " or ".join("1 die" if count == 1 else f"{count} dice" for count in counts)


def joined(numbers: Iterable[int], separator: str) -> str:
    """`3+5` or `3, 5`."""
    return separator.join(map(str, numbers))


def tile_ranges(tiles: Sequence[int]) -> str:
    """Rising tiles as they could be typed: `1-3, 5, 8`."""
    parts = []
    for _, pairs in itertools.groupby(enumerate(tiles), lambda pair: pair[1] - pair[0]):
        run = [tile for _, tile in pairs]
        parts.append(f"{run[0]}-{run[-1]}" if len(run) > 2 else joined(run, ", "))
    return ", ".join(parts)


def open_text(rules: Rules, tiles: Sequence[int]) -> str:
    """Rising tiles as they could be typed, without spaces: `1-3,5,b1-9`."""
    front = [tile for tile in tiles if rules.number(tile) == tile]
    back = [rules.number(tile) for tile in tiles if tile not in front]
    runs = [*tile_ranges(front).split(", "), *(f"b{run}" for run in tile_ranges(back).split(", ") if run)]
    return ",".join(filter(None, runs))


def move_text(rules: Rules, tiles: Sequence[int]) -> str:
    """`3+5` or `1+back 7`."""
    return rules.describe_action(tiles).removeprefix("shut ")


def rule_fields(rules: Rules) -> list[tuple[str, str]]:
    """Every rule in words, as labelled lines."""
    lines = (line.removesuffix(".").partition(": ") for line in rules.describe().splitlines())
    return [(label, text) for label, _, text in lines]
