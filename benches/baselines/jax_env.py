"""One game in JAX, with nothing general about it: what `rl.jax.Env` is measured against.

It is the duel of nine tiles and two dice for the fewer open tiles, in self-play. It resets within the step, and checks
no action. A game is held as the mover sees it, so that nothing is indexed by seat.
"""

from typing import NamedTuple

import jax
import jax.numpy as jnp
from numpy_matches import Boxes

BOXES = Boxes(1, tiles=9, dice=2)


class Duel(NamedTuple):
    seat: jax.Array
    box: jax.Array
    is_finished: jax.Array
    rival_box: jax.Array
    rival_is_finished: jax.Array
    face_up: jax.Array


def either(condition: jax.Array, if_so: Duel, if_not: Duel) -> Duel:
    return Duel(*(jnp.where(condition, one, other) for one, other in zip(if_so, if_not, strict=True)))


def throw(duel: Duel, word: jax.Array) -> Duel:
    face_up = jnp.asarray(BOXES.throws)[word % len(BOXES.throws)]
    return duel._replace(face_up=face_up, is_finished=jnp.asarray(BOXES.blocked)[duel.box * BOXES.totals + face_up])


def hand_over_and_throw(duel: Duel, word: jax.Array) -> Duel:
    """A shut box is finished by its next throw, which has no answer."""
    turned = Duel(1 - duel.seat, duel.rival_box, duel.rival_is_finished, duel.box, duel.is_finished, duel.face_up)
    return throw(either(duel.rival_is_finished, duel, turned), word)


def opened_by(word: jax.Array) -> Duel:
    full, no = jnp.int32(BOXES.full_box), jnp.bool_(False)
    return throw(Duel(jnp.int32(0), full, no, full, no, jnp.int32(0)), word)


def init(key: jax.Array) -> Duel:
    return opened_by(jax.random.bits(key))


def step(duel: Duel, action: jax.Array, key: jax.Array) -> tuple[Duel, jax.Array, jax.Array]:
    """The next state, each seat's reward, and whether the game has ended."""
    words = jax.random.bits(key, (3,))
    duel = hand_over_and_throw(duel._replace(box=duel.box - jnp.asarray(BOXES.moves)[action]), words[0])
    duel = either(duel.is_finished & ~duel.rival_is_finished, hand_over_and_throw(duel, words[1]), duel)
    done = duel.is_finished & duel.rival_is_finished
    lead = jax.lax.population_count(duel.rival_box) - jax.lax.population_count(duel.box)
    rewards = done * jnp.sign(lead) * jnp.where(jnp.arange(2) == duel.seat, 1, -1)
    return either(done, opened_by(words[2]), duel), rewards, done


def observe(duel: Duel) -> tuple[jax.Array, jax.Array]:
    """The library's vector, and the mask."""
    tiles = jnp.arange(9)
    own = [duel.box >> tiles & 1, jnp.arange(BOXES.totals) == duel.face_up, jnp.zeros(3), jnp.arange(2) == duel.seat]
    vector = jnp.concatenate([*own, duel.rival_box >> tiles & 1, duel.rival_is_finished[None]], dtype=jnp.float32)
    return vector, jnp.asarray(BOXES.masks == 1)[duel.box * BOXES.totals + duel.face_up]
