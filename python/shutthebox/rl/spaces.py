"""A task's Gymnasium spaces, and single observations out of a batch."""

from typing import Any

import numpy as np
from gymnasium import spaces

from shutthebox.rl.batch import BatchEnv
from shutthebox.rl.task import Task


def flags(size: int) -> spaces.Box:
    return spaces.Box(0, 1, (size,), np.int8)


def action_space(task: Task) -> spaces.Space[Any]:
    return spaces.Discrete(task.num_actions)


def observation_space(batch: BatchEnv) -> spaces.Space[Any]:
    """That of one environment of the batch."""
    if batch.observation == "index":
        return spaces.Discrete(batch.task.num_states)
    vector = flags(batch.task.observation_size)
    if batch.observation == "dict":
        return spaces.Dict({"observations": vector, "action_mask": flags(batch.task.num_actions)})
    return vector


def observation_of(obs: Any, env: int) -> Any:
    return {key: rows[env] for key, rows in obs.items()} if isinstance(obs, dict) else obs[env]
