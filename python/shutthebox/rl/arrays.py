"""Observations and actions, between the forms that callers use and the arrays of the core."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from shutthebox.errors import InvalidArgumentError

OBSERVATIONS = ("vector", "index", "dict")


def check_observation(observation: str) -> str:
    if observation not in OBSERVATIONS:
        raise InvalidArgumentError(f"unknown observation {observation!r}; choose from {', '.join(OBSERVATIONS)}")
    return observation


def as_dict(vectors: NDArray[Any], masks: NDArray[np.int8]) -> dict[str, NDArray[Any]]:
    """The shape that RLlib's action masking expects."""
    return {"observations": vectors, "action_mask": masks}


def read_integers(values: ArrayLike, what: str) -> NDArray[np.int64]:
    array = np.asarray(values)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{what} must be integers, not {array.dtype}")
    return np.require(array, np.int64, ("C", "A", "E"))


def read_batch(obs: Any, observation_size: int) -> NDArray[Any]:
    """Observations as the core takes them: state indices in one dimension, or vectors in two."""
    array = np.asarray(obs["observations"] if isinstance(obs, dict) else obs)
    # No environment shows the state indices 0 and 1, so this mistakes no batch.
    if array.shape == (observation_size,) and _only_bits(array):
        raise InvalidArgumentError("this is one observation vector, not a batch; give [obs]")
    if array.ndim == 1:
        return read_integers(array, "state indices")
    if array.ndim != 2 or not _only_bits(array):
        raise InvalidArgumentError("a batch of observations is a list of state indices, or of vectors of 0 and 1")
    return array.astype(np.int8)


def _only_bits(array: NDArray[Any]) -> bool:
    return bool(np.all((array == 0) | (array == 1)))
