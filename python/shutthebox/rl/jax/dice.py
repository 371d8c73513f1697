"""Rolls from a key. Random words cost more than all else in a step, so they are drawn in one call, and few of them."""

from itertools import accumulate

import jax
import jax.numpy as jnp

from shutthebox.rl.jax.model import ALL_DICE, look_up
from shutthebox.rl.jax.state import State
from shutthebox.rl.jax.steps import is_rolling, land

# Up to so many rolls have a word each. More are a loop, and have a key of that many words.
WORDS_OF_A_KEY = 2


def words_for(key: jax.Array, *most_rolls: float) -> list[jax.Array]:
    """The random words for each of some calls of `roll_on`."""
    counts = [int(min(most, WORDS_OF_A_KEY)) for most in most_rolls]
    words = jax.random.bits(key, (sum(counts),), jnp.uint32)
    return jnp.split(words, list(accumulate(counts[:-1])))


def roll_on(state: State, words: jax.Array, most_rolls: float) -> State:
    """Rolls until somebody has to decide, or the game is over."""
    if most_rolls <= WORDS_OF_A_KEY:
        for word in words:
            state = _throw(state, word)
        return state
    key = jax.random.wrap_key_data(words, impl="threefry2x32")

    def once(carry: tuple[State, jax.Array]) -> tuple[State, jax.Array]:
        state, count = carry
        return _throw(state, jax.random.key_data(jax.random.fold_in(key, count))[0]), count + 1

    return jax.lax.while_loop(lambda carry: is_rolling(carry[0]), once, (state, jnp.uint32(0)))[0]


def _throw(state: State, word: jax.Array) -> State:
    thrown = state._model.thrown
    roll = look_up(thrown, (state._phase == ALL_DICE).astype(jnp.int32), word % thrown.shape[1])
    return land(state, roll, is_rolling(state))
