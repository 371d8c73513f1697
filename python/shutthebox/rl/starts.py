"""What `reset` is given: seeds and options."""

import operator
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from shutthebox._native import Position
from shutthebox.errors import InvalidArgumentError
from shutthebox.rl.task import Task

SEEDS = 2**64

Options = Mapping[str, Any] | None


def read_seed(seed: Any) -> int:
    """Gymnasium's own seeds have 128 bits, of which the dice take the lowest 64."""
    number = operator.index(seed)
    if number < 0:
        raise InvalidArgumentError(f"a seed must be 0 or more, not {number}")
    return number % SEEDS


def seed_of(env: Any) -> int:
    """The seed for a Gymnasium environment that was given none: its `np_random_seed`, unless that is unknown."""
    return read_seed(env.np_random_seed if env.np_random_seed >= 0 else env.np_random.integers(2**63))


def read_starts(task: Task, options: Options, count: int, known: Sequence[str] = ()) -> list[tuple[int, Position]]:
    """Each of `count` environments that is to start from a position, with that. Warns of keys that are not `known`."""
    if options is None:
        return []
    if not isinstance(options, Mapping):
        raise TypeError(f"options must be a dict, not {type(options).__name__}")
    known = ("position", *known)
    if unknown := [key for key in options if key not in known]:
        warnings.warn(f"reset ignores the unknown options {unknown}; it knows {', '.join(known)}", stacklevel=3)
    given = options.get("position")
    if not isinstance(given, list | tuple):
        given = [given] * count
    if len(given) != count:
        raise InvalidArgumentError(f"give one position, or one for each of the {count} environments, not {len(given)}")
    return [(env, task._core.start_from(start)) for env, start in enumerate(given) if start is not None]
