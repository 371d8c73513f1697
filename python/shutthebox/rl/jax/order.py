"""Who rolls next, and when the game is over: the core's src/game/format/order.rs, without branches."""

import jax
import jax.numpy as jnp

from shutthebox.rl.jax.model import OVER, SHUT, look_up
from shutthebox.rl.jax.state import State, is_seat, movers_box, of_seat


def pass_dice(state: State, has_moved: jax.Array, turn_ends: jax.Array) -> State:
    """The state once the mover `has_moved`, or its `turn_ends`, or both. If neither, the same state."""
    model, ends = state._model, turn_ends & is_seat(state, state.current_player)
    state = state.replace(scores=state.scores + ends * look_up(model.score, movers_box(state)))
    if model.format.kind == "rounds":
        state, is_over = _after_whole_turn(state, turn_ends)
        state = state.replace(boxes=jnp.where(ends & ~is_over, model.full_box, state.boxes))
    else:
        # A solo game is a duel of one.
        finished = state._skipped | ends
        player = jnp.where(has_moved | turn_ends, _next_after(state.current_player, finished), state.current_player)
        state, is_over = state.replace(current_player=player, _skipped=finished), finished.all()
    phase = jnp.where(is_over, OVER, look_up(model.first_phase, movers_box(state)))
    return state.replace(_phase=jnp.where(has_moved | turn_ends, phase, state._phase))


def _after_whole_turn(state: State, turn_ends: jax.Array) -> tuple[State, jax.Array]:
    """Also tells whether the game is now over."""
    format, seats = state._model.format, state._model.format.players

    def first_seat(round: jax.Array) -> jax.Array:
        return (round - 1) % seats if format.rotate else jnp.int32(0)

    places = (jnp.arange(seats) - first_seat(state.round)) % seats
    round_ends = (state._skipped | (places <= of_seat(places, state.current_player))).all()
    at_limit = state.scores >= format.limit if format.limit else state._skipped
    is_last_round = (~at_limit).sum() < 2 if format.knockout else at_limit.any()
    if format.count:
        is_last_round |= state.round == format.count
    wins_at_once = format.shut_wins & (movers_box(state) == SHUT)
    is_over = turn_ends & (round_ends & is_last_round | wins_at_once)

    goes_on = turn_ends & ~is_over
    round = state.round + (goes_on & round_ends)
    skipped = jnp.where(goes_on & round_ends, at_limit, state._skipped)
    player = _next_after(jnp.where(round_ends, first_seat(round) - 1, state.current_player) % seats, skipped)
    player = jnp.where(goes_on, player, state.current_player)
    return state.replace(current_player=player, round=round, _skipped=skipped), is_over


def _next_after(seat: jax.Array, skipped: jax.Array) -> jax.Array:
    """The first seat that is not skipped, going round the table and back to `seat`."""
    found = seat
    for ahead in range(len(skipped) - 1, 0, -1):
        other = (seat + ahead) % len(skipped)
        found = jnp.where(of_seat(skipped, other), found, other)
    return found
