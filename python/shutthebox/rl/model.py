"""The rules of a turn as arrays, for environments and solvers in PyTorch, CuPy or JAX."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from shutthebox._data import Data
from shutthebox._native import Rules
from shutthebox.results import Outcome
from shutthebox.rl.task import Task


@dataclass(frozen=True, eq=False)
class Tables:
    """Every rule of a turn. The arrays are the caller's own, and have these axes:

    box: as `rules.index(open)` numbers it. The shut box is 0 and the full one is last. A move lowers the number, and by
        the same amount in every box.
    roll: a place in `rolls`.
    move: the number of its action. The next two actions roll one die and all the dice, and the last is pass.
    dice: 0 for one die and 1 for all of them. Rules with a single die use only 0.
    """

    rules: Rules
    rolls: tuple[Outcome, ...] = field(repr=False)
    """Those of one die, if the rules ever allow it, and then those of all the dice."""
    legal: NDArray[np.bool_] = field(repr=False)
    """`[box, roll, move]`. A roll with no legal move ends the turn."""
    next_box: NDArray[np.int32] = field(repr=False)
    """`[box, move]`; the same box if the move answers no roll there."""
    roll_probability: NDArray[np.float64] = field(repr=False)
    """`[dice, roll]`; all 0 for dice that the rules never allow."""
    dice_allowed: NDArray[np.bool_] = field(repr=False)
    """`[box, dice]`. The shut box allows none."""
    score: NDArray[np.int64] = field(repr=False)
    """`[box]`, for a turn that ends there."""
    box_vector: NDArray[np.bool_] = field(repr=False)
    """`[box, tile]`: the open tiles, with which every observation vector starts."""
    roll_vector: NDArray[np.bool_] = field(repr=False)
    """`[roll, entry]`: what follows them in the vector, while the roll is to be answered."""


def tables(rules: Rules | str | Data | None = None) -> Tables:
    """The tables of any rules for which they take up to 1 GiB: about a byte for each box, roll and move."""
    task = Task(rules)
    legal, next_box, roll_probability, dice_allowed, score, box_vector, roll_vector = task._core.tables()
    rules, boxes, dice_allowed = task.rules, len(score), dice_allowed.reshape(-1, 2)
    roll_probability = roll_probability.reshape(2, -1)
    in_use = [dice for dice, odds in zip((1, rules.dice), roll_probability, strict=True) if odds.any()]
    rolls = tuple(roll for dice in in_use for roll in rules.rolls(dice))
    return Tables(
        rules=rules,
        rolls=rolls,
        legal=legal.reshape(boxes, len(rolls), -1),
        next_box=next_box.reshape(boxes, -1),
        roll_probability=roll_probability,
        dice_allowed=dice_allowed,
        score=score,
        box_vector=box_vector.reshape(boxes, -1),
        roll_vector=roll_vector.reshape(len(rolls), -1),
    )
