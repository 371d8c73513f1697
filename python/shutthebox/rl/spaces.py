"""A task's Gymnasium spaces, and single observations out of a batch."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import DTypeLike

from shutthebox.rl.arrays import Form
from shutthebox.rl.task import Task


def mask_type(given: DTypeLike | None) -> DTypeLike:
    """That of the masks in infos and observations, which a space's `sample(mask)` takes only as int8."""
    return np.int8 if given is None else given


def flags(size: int, dtype: np.dtype[Any]) -> spaces.Box:
    return spaces.Box(0, 1, (size,), dtype.type)


def action_space(task: Task) -> spaces.Space[Any]:
    return spaces.Discrete(task.num_actions)


def observation_space(task: Task, form: Form) -> spaces.Space[Any]:
    """That of one environment."""
    if form.by_index:
        return spaces.Discrete(task.num_states)
    vector = flags(task.observation_size, form.dtype)
    if form.observation == "dict":
        return spaces.Dict({form.keys[0]: vector, form.keys[1]: flags(task.num_actions, form.mask_dtype)})
    return vector


def observation_of(obs: Any, env: int) -> Any:
    return {key: rows[env] for key, rows in obs.items()} if isinstance(obs, dict) else obs[env]
