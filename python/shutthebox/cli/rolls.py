"""Rolls as a player names them."""

from collections.abc import Sequence

import shutthebox as stb
from shutthebox.cli.reading import InputError, Roll
from shutthebox.cli.text import dice_text, joined


def roll_of(rules: stb.Rules, outcome: stb.Outcome) -> Roll:
    """An outcome as a player names it: by its total, unless the faces matter."""
    return tuple(outcome.faces) if rules.faces_matter else outcome.total


def roll_text(roll: Roll) -> str:
    """`8` or `3+5`."""
    return str(roll) if isinstance(roll, int) else joined(roll, "+")


def faces_from(numbers: Sequence[int], rules: stb.Rules, options: Sequence[int]) -> Sequence[int]:
    """The faces of real dice, from each or from their total. A number that one allowed die shows is that die."""
    is_total = len(numbers) == 1 and options[-1] > 1 and not (1 in options and numbers[0] <= rules.sides)
    example = joined(([1, 2] * options[-1])[: options[-1]], " ")
    if not is_total and len(numbers) in options:
        return numbers
    if rules.faces_matter:
        raise InputError(f"the faces matter in these rules: type what each die shows, as in {example}")
    if not is_total:
        raise InputError(f"roll {dice_text(*options)}, then type the total or what each die shows, as in {example}")
    by_total = {outcome.total: outcome.faces for outcome in rules.rolls(options[-1])}
    if numbers[0] not in by_total:
        raise InputError(f"{dice_text(options[-1])} show from {min(by_total)} to {max(by_total)}, not {numbers[0]}")
    return by_total[numbers[0]]
