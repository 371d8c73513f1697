"""The core's positions as states."""

from collections.abc import Sequence

import jax
import jax.numpy as jnp
import numpy as np

from shutthebox._data import Data
from shutthebox._native import Game, Position
from shutthebox.rl.jax import steps
from shutthebox.rl.jax.model import FIRST_ROLL, Model
from shutthebox.rl.jax.seats import BySeat
from shutthebox.rl.jax.state import State


def states_of(model: Model, games: Sequence[Game | Position | Data]) -> State:
    rules, seats, positions = model.task.rules, model.format.players, list(map(model.task._core.start_from, games))

    def told_apart_by(faces: Sequence[int]) -> tuple[int, ...]:
        return (len(faces), *sorted(faces)) if rules.faces_matter else (len(faces), sum(faces))

    phase_of_roll = {told_apart_by(roll.faces): phase for phase, roll in enumerate(model.rolls, FIRST_ROLL)}

    def phase(position: Position) -> int:
        if position.faces is None:
            return int(model.first_phase[rules.index(position.open)])
        return phase_of_roll[told_apart_by(position.faces)]

    def by_seat(rows: Sequence[Sequence[int]], dtype: type = np.int32) -> BySeat:
        return tuple(map(jnp.asarray, np.array(rows, dtype).reshape(-1, seats).T))

    starts: State = jax.tree.map(lambda field: jnp.broadcast_to(field, (len(games), *field.shape)), steps.start(model))
    return starts.replace(
        current_player=jnp.asarray(np.array([it.player for it in positions], np.int32)),
        _boxes=by_seat([list(map(rules.index, it.boxes)) for it in positions]),
        _scores=by_seat([it.scores for it in positions]),
        round=jnp.asarray(np.array([it.round for it in positions], np.int32)),
        _phase=jnp.asarray(np.array(list(map(phase, positions)), np.int32)),
        _skipped=by_seat([it.finished if model.format.kind == "duel" else it.knocked_out for it in positions], bool),
    )
