"""Observations and actions, between the forms that callers use and the arrays of the core."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from shutthebox._native import _RlTask
from shutthebox.errors import InvalidArgumentError, TooLargeError

OBSERVATIONS = ("vector", "index", "dict")
KEYS = ("observations", "action_mask")
"""Those that RLlib's action masking expects."""
BOOL, INT8, INT64, FLOAT32 = np.dtype(np.bool_), np.dtype(np.int8), np.dtype(np.int64), np.dtype(np.float32)

ENTRIES_A_PIECE = 2**22
"""NumPy hears no Ctrl-C within a call, so it is given no more than this at once."""

Mask = NDArray[Any]
Keys = tuple[str, str] | list[str]


class Form:
    """How a caller wants to be shown observations and masks."""

    def __init__(
        self,
        observation: str = "vector",
        dtype: DTypeLike | None = None,
        mask_dtype: DTypeLike | None = None,
        keys: Keys | None = None,
    ) -> None:
        if observation not in OBSERVATIONS:
            raise InvalidArgumentError(f"unknown observation {observation!r}; choose from {', '.join(OBSERVATIONS)}")
        self.observation, self.by_index = observation, observation == "index"
        vector_dtype = _read_dtype(FLOAT32 if dtype is None else dtype, "dtype")
        self.dtype: np.dtype[Any] = INT64 if self.by_index else vector_dtype
        self.mask_dtype = _read_dtype(BOOL if mask_dtype is None else mask_dtype, "mask_dtype")
        self.keys = KEYS if keys is None else _read_keys(keys, observation)
        self.is_dict = observation == "dict"

    def show(self, obs: NDArray[Any], mask: NDArray[np.int8]) -> tuple[Any, Mask]:
        """Takes over fresh arrays in the core's types."""
        return self.pack(convert(obs, self.dtype), convert(mask, self.mask_dtype))

    def pack(self, obs: NDArray[Any], mask: Mask) -> tuple[Any, Mask]:
        """Takes over fresh arrays in the caller's types."""
        if self.is_dict:
            return {self.keys[0]: obs, self.keys[1]: convert(mask, mask.dtype, copy=True)}, mask
        return obs, mask


def convert(array: NDArray[Any], dtype: np.dtype[Any], *, copy: bool = False) -> NDArray[Any]:
    """Observations or masks in another type. Every type of one byte spells 0 and 1 alike."""
    if dtype.itemsize == array.itemsize == 1:
        array = array.view(dtype)
    try:
        if array.size <= ENTRIES_A_PIECE or (array.dtype == dtype and not copy):
            return array.astype(dtype, order="C", copy=copy)
        converted = np.empty(array.shape, dtype)
        for rows in _pieces(array):
            converted[rows] = array[rows]
        return converted
    except MemoryError:
        raise TooLargeError(f"there is no memory for the {dtype} array; free some, or ask for less") from None


def _pieces(array: NDArray[Any]) -> Iterator[slice]:
    rows = max(1, ENTRIES_A_PIECE * len(array) // max(1, array.size))
    return (slice(first, first + rows) for first in range(0, len(array), rows))


def _read_dtype(dtype: DTypeLike, name: str) -> np.dtype[Any]:
    try:
        found = np.dtype(dtype)
    except TypeError:
        raise TypeError(f"{name} must be a NumPy type, such as np.float32 or bool, not {dtype!r}") from None
    if found.kind not in "biuf":
        raise InvalidArgumentError(f"{name} must be bool, or a type of integer or float, not {found}")
    return found


def _read_keys(keys: Keys, observation: str) -> tuple[str, str]:
    if observation != "dict":
        raise InvalidArgumentError(f'keys go with observation="dict", not {observation!r}')
    if not isinstance(keys, tuple | list) or [type(key) for key in keys] != [str, str] or keys[0] == keys[1]:
        raise InvalidArgumentError(f"keys must be two names, for the vector and the mask, such as {KEYS}, not {keys!r}")
    return keys[0], keys[1]


def read_integers(values: ArrayLike, what: str) -> NDArray[np.int64]:
    array = np.asarray(values)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{what} must be integers, not {array.dtype}")
    return np.require(array, np.int64, ("C", "A", "E"))


def is_one(obs: Any, task: _RlTask) -> bool:
    """Whether this is a single observation, and not a batch."""
    array = _without_mask(obs, task)
    # No environment shows the state indices 0 and 1, so this mistakes no batch.
    return array.ndim == 0 or (array.shape == (task.observation_size(),) and _only_bits(array))


def read_one(obs: Any, task: _RlTask) -> NDArray[Any]:
    """A single observation, as a batch."""
    return read_batch(_without_mask(obs, task)[np.newaxis], task)


def read_batch(obs: Any, task: _RlTask) -> NDArray[Any]:
    """Observations as the core takes them: state indices in one dimension, or a copy of the vectors in two."""
    array = _without_mask(obs, task)
    if array.ndim == 1 and is_one(array, task):
        raise InvalidArgumentError("this is one observation vector, not a batch; give [obs]")
    if array.ndim == 1 and array.size and array.dtype.kind in "fb" and _only_bits(array):
        raise InvalidArgumentError(f"an observation vector has {task.observation_size()} entries, not {array.size}")
    if array.ndim == 1:
        return read_integers(array, "state indices")
    if array.ndim != 2 or not _only_bits(array):
        raise InvalidArgumentError("a batch of observations is a list of state indices, or of vectors of 0 and 1")
    return convert(array, INT8, copy=True)


def _without_mask(obs: Any, task: _RlTask) -> NDArray[Any]:
    """The keys of a dict are the caller's choice, so its vectors are told by their length, or else by their key."""
    if not isinstance(obs, Mapping):
        return np.asarray(obs)
    if KEYS[0] in obs:
        return np.asarray(obs[KEYS[0]])
    found = [key for key, part in obs.items() if np.shape(part)[-1:] == (task.observation_size(),)]
    if len(found) > 1:
        found = [key for key in found if "mask" not in key]
    if len(found) != 1:
        raise InvalidArgumentError(f"cannot tell which of {list(obs)} holds vectors of the task; give those alone")
    return np.asarray(obs[found[0]])


def _only_bits(array: NDArray[Any]) -> bool:
    return all(np.all((array[rows] == 0) | (array[rows] == 1)) for rows in _pieces(array))
