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
    if form.is_dict:
        return spaces.Dict({form.keys[0]: vector, form.keys[1]: _mask_space(task, form.mask_dtype)})
    return vector


def _mask_space(task: Task, dtype: np.dtype[Any]) -> spaces.Space[Any]:
    """Stable-Baselines3's `VecNormalize` would scale a `Box`, and its buffer cut the result down to this type."""
    if dtype.kind == "f":
        return flags(task.num_actions, dtype)
    space = spaces.MultiBinary(task.num_actions)
    space.dtype = dtype  # Frameworks make their buffers of this type, which would always be int8.
    return space


def observation_of(obs: Any, env: int) -> Any:
    return {key: rows[env] for key, rows in obs.items()} if isinstance(obs, dict) else obs[env]
