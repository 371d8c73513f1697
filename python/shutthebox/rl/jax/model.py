"""A task's tables, in 32 bits and small enough to be constants of a compiled program."""

import math
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from numpy.typing import NDArray

from shutthebox.errors import TooLargeError
from shutthebox.rl.model import Tables, tables
from shutthebox.rl.task import Task

# The phases. In the second and third, the dice are in the air. Roll r waits for its answer in phase FIRST_ROLL + r.
CHOOSING_DICE, ONE_DIE, ALL_DICE, OVER, FIRST_ROLL = range(5)
SHUT = 0
NO_ANSWER = 0
"""The number of the empty menu."""
ABOVE_EVERY_TOTAL = 2**31 - 1


def look_up(table: NDArray[Any], *indices: jax.Array) -> jax.Array:
    """`table[indices]`, where an index out of range gives any entry. That is quicker than indexing, which wraps.

    The tables stay NumPy's until they are traced, so that they belong to no device and to no trace.
    """
    flat = indices[0]
    for index, length in zip(indices[1:], table.shape[1:], strict=False):
        flat = flat * length + index
    return jnp.take(table.reshape(-1, *table.shape[len(indices) :]), flat, axis=0, mode="clip")


class Model:
    """Models of equal tasks are equal, so that JAX compiles once for them all."""

    def __init__(self, task: Task) -> None:
        if (highest := task._core.highest_total()) >= ABOVE_EVERY_TOTAL:
            raise TooLargeError(
                f"a total can reach {highest} in this game, too much for 32 bits; "
                "take fewer tiles or rounds, or a native environment"
            )
        turn = tables(task.rules)
        boxes = np.arange(len(turn.score), dtype=np.int32)
        self.task, self.format, self.rolls, self.full_box = task, task.format, turn.rolls, len(boxes) - 1
        self.total_bits = highest.bit_length()
        self.score = turn.score.astype(np.int32)
        self.box_vector, self.move_count = turn.box_vector, turn.next_box.shape[1]
        # By phase: the entries of a roll in an observation.
        self.roll_vector = np.pad(turn.roll_vector, [(FIRST_ROLL, 0), (0, 0)])
        # By action: how much it lowers the number of a box.
        self.drop = np.pad(boxes[:, None] - turn.next_box, [(0, 0), (0, 3)]).max(axis=0)
        # By box: the phase in which its roll comes up.
        one_die, all_dice = turn.dice_allowed.T
        self.first_phase = np.select([one_die & all_dice, one_die], [CHOOSING_DICE, ONE_DIE], ALL_DICE).astype(np.int32)
        # By box and roll: whether any dice that it may roll can show that.
        self.can_show = turn.dice_allowed @ (turn.roll_probability > 0)
        # Few boxes and phases differ in their legal actions, so each such menu is stored once.
        self.menus, self.menu_number = _menus(turn)
        # By phase and roll. Where no dice are in the air, roll 0 is certain and changes nothing.
        self.chances = np.zeros((len(self.roll_vector), len(turn.rolls)), np.float32)
        self.chances[:, 0], self.chances[ONE_DIE:OVER] = 1, turn.roll_probability
        # By dice and cell, which is one of the equally likely ways that all the dice can fall: the roll.
        cells = task.rules.sides**task.rules.dice
        reached = np.rint(cells * turn.roll_probability.cumsum(axis=1))
        self.thrown = (reached[:, None, :] > np.arange(cells)[:, None]).argmax(axis=2).astype(np.int32)
        self.most_opening_rolls, self.most_rolls_a_step = _most_rolls(task, turn)

    def __eq__(self, other: object) -> bool:
        return self.task == other.task if isinstance(other, Model) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.task)

    def __repr__(self) -> str:
        return f"<Model of {self.task!r}>"


def _menus(turn: Tables) -> tuple[NDArray[np.bool_], NDArray[np.int32]]:
    """The different masks, and by box and phase the number of its own."""
    boxes, rolls, moves = turn.legal.shape
    packed = np.packbits(turn.legal, axis=2).reshape(boxes * rolls, -1)
    # Sorted as bytes, the empty one comes first. The shut box has it.
    _, firsts, numbers = np.unique(packed.view(f"V{packed.shape[1]}").ravel(), return_index=True, return_inverse=True)
    choosing, passing = len(firsts), len(firsts) + 1
    menus = np.pad(turn.legal.reshape(-1, moves)[firsts], [(0, 2), (0, 3)])
    menus[choosing, moves : moves + 2] = menus[passing, -1] = True
    menu_number = np.full((boxes, FIRST_ROLL + rolls), passing, np.int32)
    menu_number[:, CHOOSING_DICE], menu_number[:, FIRST_ROLL:] = choosing, numbers.reshape(boxes, rolls)
    return menus, menu_number


def _most_rolls(task: Task, turn: Tables) -> tuple[float, float]:
    """How many rolls can come before the first decision, and how many between two decisions."""
    is_blocked = ~turn.legal[-1].any(axis=1)
    may_open_with_a_block = turn.roll_probability[turn.dice_allowed[-1]][:, is_blocked].any()
    if task.format.kind == "rounds":
        return (math.inf, math.inf) if may_open_with_a_block else (1, 2)
    return task.format.players if may_open_with_a_block else 1, task.format.players
