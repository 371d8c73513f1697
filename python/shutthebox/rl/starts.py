"""The options of `reset`."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from shutthebox._native import Position
from shutthebox.errors import InvalidArgumentError
from shutthebox.rl.task import Task

Options = Mapping[str, Any] | None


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
