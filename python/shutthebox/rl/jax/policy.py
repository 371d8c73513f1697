"""Strategies that see their own box only, as functions of the state."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import jax
import jax.numpy as jnp
import numpy as np
from numpy.typing import NDArray

from shutthebox._native import Bot, Solver
from shutthebox._strategy import Strategy
from shutthebox.errors import InvalidArgumentError
from shutthebox.rl.jax.model import CHOOSING_DICE, FIRST_ROLL, NO_ANSWER, Model, look_up
from shutthebox.rl.jax.state import State, movers_box
from shutthebox.rl.task import Task

if TYPE_CHECKING:
    from shutthebox._native import _Player

_SEE_THEIR_OWN_BOX = ("easy", "greedy", "medium", "hard")


class Policy:
    """The core is asked once about every decision of a turn, and its answers are kept in a table."""

    def __init__(self, model: Model, strategy: _Player, probabilities: bool) -> None:
        if isinstance(strategy, str):
            # A match's own bots are refused below, so none is solved for the match.
            strategy = Bot(strategy, model.task.rules)
        level = strategy.level if isinstance(strategy, Bot) else None
        if model.format.players > 1 and level not in _SEE_THEIR_OWN_BOX and not isinstance(strategy, Solver | Strategy):
            raise InvalidArgumentError(
                f"in a match, a policy sees its own box only: give {', '.join(_SEE_THEIR_OWN_BOX)}, a Solver or a "
                f"Strategy, not {level or type(strategy).__name__}; a BatchEnv takes any opponent"
            )
        self._model, self._as_rows = model, probabilities
        if level == "easy":
            self._rows = (model.menus / model.menus.sum(axis=1, keepdims=True).clip(1)).astype(np.float32)
            self._row_number = model.menu_number
        else:
            self._rows, self._row_number = _answers(model, strategy)

    def __call__(self, state: State, key: jax.Array | None = None) -> jax.Array:
        if not isinstance(state, State):
            raise TypeError(
                f"a policy takes a State, not {type(state).__name__}; task.agent(strategy) takes observations"
            )
        if state._model.task.rules != self._model.task.rules:
            raise InvalidArgumentError("this state is of other rules than the policy")
        number = look_up(self._row_number, movers_box(state), state._phase)
        if self._rows is None:
            return jax.nn.one_hot(number, self._model.task.num_actions, dtype=jnp.float32) if self._as_rows else number
        if self._as_rows:
            return look_up(self._rows, number)
        if key is None:
            raise TypeError("this strategy plays at random, so give it a key: policy(state, key)")
        return jax.random.categorical(key, jnp.log(look_up(self._rows, number))).astype(jnp.int32)


def _answers(model: Model, strategy: _Player) -> tuple[Any, NDArray[np.int32]]:
    """None, and the action by box and phase. If the strategy mixes: rows of probabilities, and the number of each."""
    is_asked = np.zeros(model.menu_number.shape, bool)
    is_asked[:, CHOOSING_DICE] = model.first_phase == CHOOSING_DICE
    is_asked[:, FIRST_ROLL:] = model.can_show & (model.menu_number[:, FIRST_ROLL:] != NO_ANSWER)
    boxes, phases = is_asked.nonzero()
    vectors = np.hstack([model.box_vector[boxes], model.roll_vector[phases], np.zeros((len(boxes), 1), bool)])
    answers = Task(model.task.rules).agent(strategy)._answer(vectors, None)
    pass_action = model.task.pass_action
    if answers.ndim == 1:
        actions = np.full(is_asked.shape, pass_action, np.int32)
        actions[is_asked] = answers
        return None, actions
    numbers = np.full(is_asked.shape, len(answers), np.int32)
    numbers[is_asked] = np.arange(len(answers))
    return np.vstack([answers, np.arange(pass_action + 1) == pass_action], dtype=np.float32), numbers
