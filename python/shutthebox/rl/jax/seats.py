"""Values by seat, as tuples. Under `vmap` each is a plain vector, which compiles to far quicker code than an axis."""

import functools
from collections.abc import Iterable

import jax
import jax.numpy as jnp

BySeat = tuple[jax.Array, ...]


def of_seat(values: BySeat, seat: jax.Array) -> jax.Array:
    chosen = values[0]
    for other, value in enumerate(values[1:], 1):
        chosen = jnp.where(seat == other, value, chosen)
    return chosen


def with_seat(values: BySeat, seat: jax.Array, value: jax.Array) -> BySeat:
    return tuple(jnp.where(seat == other, value, old) for other, old in enumerate(values))


def seat_after(seat: jax.Array, ahead: int, seats: int) -> jax.Array:
    return jnp.where(seat < seats - ahead, seat + ahead, seat - (seats - ahead))


def count(flags: Iterable[jax.Array]) -> jax.Array:
    return functools.reduce(jnp.add, (flag.astype(jnp.int32) for flag in flags))


def every(flags: Iterable[jax.Array]) -> jax.Array:
    return functools.reduce(jnp.logical_and, flags)
