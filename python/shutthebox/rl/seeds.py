"""Seeds, as Gymnasium and NumPy give them."""

import operator
from typing import Any

from shutthebox.errors import InvalidArgumentError

SEEDS = 2**64


def read_seed(seed: Any) -> int:
    """Gymnasium's own seeds have 128 bits, of which the dice take the lowest 64."""
    number = operator.index(seed)
    if number < 0:
        raise InvalidArgumentError(f"a seed must be 0 or more, not {number}")
    return number % SEEDS


def seed_of(env: Any) -> int:
    """The seed for a Gymnasium environment that was given none: its `np_random_seed`, unless that is unknown."""
    return read_seed(env.np_random_seed if env.np_random_seed >= 0 else env.np_random.integers(2**63))
