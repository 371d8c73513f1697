"""Where a game stands, and what a seat observes of that."""

from __future__ import annotations

import dataclasses
import functools
from typing import Any

import jax
import jax.numpy as jnp

from shutthebox.rl.jax.model import ABOVE_EVERY_TOTAL, ALL_DICE, CHOOSING_DICE, ONE_DIE, OVER, SHUT, Model, look_up
from shutthebox.rl.jax.seats import BySeat, count, of_seat, seat_after


@jax.tree_util.register_dataclass
@dataclasses.dataclass(frozen=True, eq=False)
class State:
    """A pytree with the names that Pgx uses. Under `vmap` and `scan`, all gain leading axes.

    `observation` and `legal_action_mask` are worked out when they are read, so a state is a few dozen bytes.
    """

    current_player: jax.Array
    """The seat to move or, once the game is over, the one that moved last."""
    rewards: jax.Array
    """For each seat, what the last step paid."""
    terminated: jax.Array
    truncated: jax.Array
    """Never set here."""
    illegal: jax.Array
    """Whether an illegal action ended the game."""
    round: jax.Array
    _phase: jax.Array
    _boxes: BySeat
    _scores: BySeat
    _skipped: BySeat
    """Whether the dice pass over a seat: it is finished in a duel, or was knocked out before this round."""
    _has_ended: jax.Array
    """As `terminated`, but for a game that has just replaced one which ended."""
    _step_count: jax.Array
    _model: Model = dataclasses.field(metadata={"static": True}, repr=False)

    @property
    def observation(self) -> jax.Array:
        """The vector of `current_player`, in float32."""
        return observe(self, self.current_player)  # type: ignore[no-any-return]

    @property
    def legal_action_mask(self) -> jax.Array:
        """True for each legal action. While dice are in the air, and once the game is over, that is pass alone."""
        return _mask(self)  # type: ignore[no-any-return]

    @property
    def boxes(self) -> jax.Array:
        """For each seat, as `rl.tables` numbers them."""
        return jnp.stack(self._boxes, axis=-1)

    @property
    def scores(self) -> jax.Array:
        """Each seat's total over its finished turns, with any handicap."""
        return jnp.stack(self._scores, axis=-1)

    @property
    def is_chance(self) -> jax.Array:
        """Whether dice are in the air. They never are after `init` or `step`."""
        return (self._phase == ONE_DIE) | (self._phase == ALL_DICE)

    def replace(self, **fields: Any) -> State:
        """A copy with other values in these fields."""
        return dataclasses.replace(self, **fields)


def movers_box(state: State) -> jax.Array:
    return of_seat(state._boxes, state.current_player)


def menu_number(state: State) -> jax.Array:
    return look_up(state._model.menu_number, movers_box(state), state._phase)


def winners(state: State) -> BySeat:
    """These mean something only in a match that is over."""
    format, totals = state._model.format, state._scores
    if format.knockout:
        totals = tuple(jnp.where(out, ABOVE_EVERY_TOTAL, it) for out, it in zip(state._skipped, totals, strict=True))
    lowest = functools.reduce(jnp.minimum, totals)
    if not format.shut_wins:
        return tuple(total == lowest for total in totals)
    is_shut = movers_box(state) == SHUT
    return tuple(jnp.where(is_shut, state.current_player == seat, it == lowest) for seat, it in enumerate(totals))


@jax.jit
def _mask(state: State) -> jax.Array:
    return look_up(state._model.menus, menu_number(state))


@jax.jit
def observe(state: State, seat: jax.Array) -> jax.Array:
    """The fields of docs/rl.md, in order."""
    model, is_over = state._model, state._phase == OVER
    own_phase = jnp.where(seat == state.current_player, state._phase, CHOOSING_DICE)
    fields = [look_up(model.box_vector, of_seat(state._boxes, seat)), look_up(model.roll_vector, own_phase)]
    fields.append(is_over[..., None])
    if model.format.players > 1:
        won = winners(state)
        has_lost, is_alone = ~of_seat(won, seat), count(won) == 1
        fields += [(is_over & ~has_lost & is_alone)[..., None], (is_over & has_lost)[..., None]]
        fields.append(jnp.arange(model.format.players) == seat[..., None])
        rivals = [seat_after(seat, ahead, model.format.players) for ahead in range(1, model.format.players)]
        fields += _boxes_of(state, rivals) if model.format.kind == "duel" else _standing(state, seat, rivals)
    return jnp.concatenate(fields, axis=-1, dtype=jnp.float32)


def _boxes_of(state: State, rivals: list[jax.Array]) -> list[jax.Array]:
    fields = []
    for rival in rivals:
        fields.append(look_up(state._model.box_vector, of_seat(state._boxes, rival)))
        fields.append(of_seat(state._skipped, rival)[..., None])
    return fields


def _standing(state: State, seat: jax.Array, rivals: list[jax.Array]) -> list[jax.Array]:
    format, own_total = state._model.format, of_seat(state._scores, seat)

    def bits(number: jax.Array) -> jax.Array:
        return number[..., None] >> jnp.arange(state._model.total_bits) & 1

    rounds_shown = format.count or (format.players if format.rotate else 1)
    fields = [jnp.arange(rounds_shown) == (state.round[..., None] - 1) % rounds_shown]
    for rival in rivals:
        lead = of_seat(state._scores, rival) - own_total
        fields += [bits(jnp.maximum(lead, 0)), bits(jnp.maximum(-lead, 0))]
    if format.limit:
        fields.append(bits(own_total))
    if format.knockout:
        fields += [of_seat(state._skipped, rival)[..., None] for rival in rivals]
    return fields
