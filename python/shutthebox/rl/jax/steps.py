"""The parts of a step: a decision, a roll, and the payment at the end."""

import jax
import jax.numpy as jnp
import numpy as np

from shutthebox.rl.jax.model import CHOOSING_DICE, FIRST_ROLL, NO_ANSWER, ONE_DIE, OVER, SHUT, Model, look_up
from shutthebox.rl.jax.order import pass_dice
from shutthebox.rl.jax.seats import count, with_seat
from shutthebox.rl.jax.state import State, menu_number, movers_box, winners


def start(model: Model) -> State:
    seats, no = model.format.players, jnp.bool_(False)
    return State(
        current_player=jnp.int32(0),
        rewards=jnp.zeros(seats, jnp.float32),
        terminated=no,
        truncated=no,
        illegal=no,
        round=jnp.int32(1),
        _phase=jnp.int32(model.first_phase[model.full_box]),
        _boxes=(jnp.int32(model.full_box),) * seats,
        _scores=tuple(map(jnp.int32, model.format.handicap or [0] * seats)),
        _skipped=(no,) * seats,
        _has_ended=no,
        _step_count=jnp.int32(0),
        _model=model,
    )


def decide(state: State, action: jax.Array) -> State:
    model, mover = state._model, state.current_player
    is_legal = (action >= 0) & (action < model.task.num_actions) & look_up(model.menus, menu_number(state), action)
    acts, is_refused = is_legal & ~state._has_ended, ~is_legal & ~state._has_ended
    has_moved, has_chosen_dice = acts & (state._phase >= FIRST_ROLL), acts & (state._phase == CHOOSING_DICE)
    box = movers_box(state) - has_moved * look_up(model.drop, action)
    is_mover = jnp.arange(model.format.players) == mover
    state = state.replace(
        rewards=jnp.where(is_refused & is_mover, jnp.float32(model.task.worst_reward), 0),
        terminated=state._has_ended | is_refused,
        illegal=is_refused | state.illegal & state._has_ended,
        _boxes=with_seat(state._boxes, mover, box),
        _phase=jnp.where(has_chosen_dice, ONE_DIE + action - model.move_count, state._phase),
        _has_ended=state._has_ended | is_refused,
        _step_count=state._step_count + (is_refused | acts & ~state.is_chance),
    )
    return pass_dice(state, has_moved, has_moved & (box == SHUT))


def is_rolling(state: State) -> jax.Array:
    return state.is_chance & ~state._has_ended


def land(state: State, roll: jax.Array, lands: jax.Array) -> State:
    """If the dice land, they show `roll`. A roll without an answer ends the turn."""
    state = state.replace(_phase=jnp.where(lands, FIRST_ROLL + roll, state._phase))
    return pass_dice(state, jnp.bool_(False), menu_number(state) == NO_ANSWER)


def pay(state: State) -> State:
    """Ends a game that is over. If that is before the first decision, it waits for a pass."""
    ends = (state._phase == OVER) & ~state._has_ended & (state._step_count > 0)
    rewards = jnp.where(ends, _payoffs(state), state.rewards)
    return state.replace(rewards=rewards, terminated=state.terminated | ends, _has_ended=state._has_ended | ends)


def _payoffs(state: State) -> jax.Array:
    task = state._model.task
    if task.reward == "result":
        won = winners(state)
        # A table, since a division in 32 bits would round otherwise than the core does.
        by_winners = np.array([2 / among - 1 for among in range(1, len(won) + 1)], np.float32)
        return jnp.where(jnp.stack(won), look_up(by_winners, count(won) - 1), -1)
    if task.reward == "score":
        return (-state.scores).astype(jnp.float32)
    return (state.scores <= min(task.target or 0, task.rules.worst_score)).astype(jnp.float32)
