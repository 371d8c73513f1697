"""Who rolls next, and when the game is over: the core's src/game/format/order.rs, without branches."""

import jax
import jax.numpy as jnp

from shutthebox.rl.jax.model import OVER, SHUT, look_up
from shutthebox.rl.jax.seats import BySeat, count, every, of_seat, seat_after, with_seat
from shutthebox.rl.jax.state import State, movers_box


def pass_dice(state: State, has_moved: jax.Array, turn_ends: jax.Array) -> State:
    """The state once the mover `has_moved`, or its `turn_ends`, or both. If neither, the same state."""
    model, mover, score = state._model, state.current_player, look_up(state._model.score, movers_box(state))
    ends = [turn_ends & (mover == seat) for seat in range(model.format.players)]
    state = state.replace(_scores=tuple(total + it * score for total, it in zip(state._scores, ends, strict=True)))
    if model.format.kind == "rounds":
        state, is_over = _after_whole_turn(state, turn_ends)
    else:
        # A solo game is a duel of one.
        finished = tuple(map(jnp.logical_or, state._skipped, ends))
        player = jnp.where(has_moved | turn_ends, _next_after(mover, finished), mover)
        state, is_over = state.replace(current_player=player, _skipped=finished), every(finished)
    phase = jnp.where(is_over, OVER, look_up(model.first_phase, movers_box(state)))
    return state.replace(_phase=jnp.where(has_moved | turn_ends, phase, state._phase))


def _after_whole_turn(state: State, turn_ends: jax.Array) -> tuple[State, jax.Array]:
    """Also tells whether the game is now over."""
    format, seats, mover = state._model.format, state._model.format.players, state.current_player

    def last_seat(round: jax.Array) -> jax.Array:
        return (round - 2) % seats if format.rotate else jnp.int32(seats - 1)

    def place(seat: jax.Array | int) -> jax.Array:
        return (seat - last_seat(state.round) - 1) % seats

    round_ends = every(is_out | (place(seat) <= place(mover)) for seat, is_out in enumerate(state._skipped))
    at_limit = tuple(total >= format.limit for total in state._scores) if format.limit else state._skipped
    is_last_round = count(at_limit) > (seats - 2 if format.knockout else 0)
    if format.count:
        is_last_round |= state.round == format.count
    wins_at_once = format.shut_wins & (movers_box(state) == SHUT)
    is_over = turn_ends & (round_ends & is_last_round | wins_at_once)

    goes_on = turn_ends & ~is_over
    round = state.round + (goes_on & round_ends)
    skipped = tuple(
        jnp.where(goes_on & round_ends, new, old) for new, old in zip(at_limit, state._skipped, strict=True)
    )
    player = jnp.where(goes_on, _next_after(jnp.where(round_ends, last_seat(round), mover), skipped), mover)
    boxes = with_seat(state._boxes, mover, jnp.where(goes_on, state._model.full_box, movers_box(state)))
    return state.replace(current_player=player, round=round, _boxes=boxes, _skipped=skipped), is_over


def _next_after(seat: jax.Array, skipped: BySeat) -> jax.Array:
    """The first seat that is not skipped, going round the table and back to `seat`."""
    found = seat
    for ahead in range(len(skipped) - 1, 0, -1):
        other = seat_after(seat, ahead, len(skipped))
        found = jnp.where(of_seat(skipped, other), found, other)
    return found
