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


def dice_that_show(total: int, rules: stb.Rules, options: Sequence[int]) -> list[int]:
    """Those of the allowed numbers of dice that can add up to `total`."""
    return [dice for dice in options if any(outcome.total == total for outcome in rules.rolls(dice))]


def check_rollable(roll: Roll, rules: stb.Rules, options: Sequence[int]) -> None:
    """Refuses a total or a number of faces that the allowed dice cannot show."""
    dice = dice_text(*options)
    if not isinstance(roll, int):
        if len(roll) not in options:
            raise InputError(f"this box rolls {dice}, not {len(roll)}")
    elif not dice_that_show(roll, rules, options):
        totals = [outcome.total for count in options for outcome in rules.rolls(count)]
        raise InputError(f"this box rolls {dice}, so the total is from {min(totals)} to {max(totals)}, not {roll}")


def faces_from(roll: Roll, rules: stb.Rules, options: Sequence[int]) -> Sequence[int]:
    """The faces of real dice. A total gets some faces that add up to it, and must fit just one of the `options`."""
    if isinstance(roll, int) and rules.faces_matter and options[-1] > 1 and dice_that_show(roll, rules, options) != [1]:
        example = joined([1, 2, 1, 2][: options[-1]], " ")
        raise InputError(f"the faces matter in these rules: type what each die shows, as in {example}")
    check_rollable(roll, rules, options)
    if not isinstance(roll, int):
        return roll
    (dice,) = dice_that_show(roll, rules, options)
    return next(outcome.faces for outcome in rules.rolls(dice) if outcome.total == roll)
