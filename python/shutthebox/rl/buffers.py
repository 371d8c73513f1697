"""The arrays that a caller gives as `out`."""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shutthebox.errors import InvalidArgumentError


def check_buffer(array: Any, name: str, shape: tuple[int, ...], dtype: np.dtype[Any]) -> None:
    if not (isinstance(array, np.ndarray) and array.shape == shape and array.dtype == dtype and array.flags.carray):
        raise InvalidArgumentError(f"{name} must be a writable, contiguous {dtype} array of shape {shape}")


def check_apart(*given: Any) -> None:
    arrays = [array for array in given if isinstance(array, np.ndarray)]
    if any(np.shares_memory(one, other) for one, other in combinations(arrays, 2)):
        raise InvalidArgumentError("an array of out overlaps another, or the actions; give each its own memory")


def view_for_core(array: NDArray[Any], dtype: np.dtype[Any]) -> NDArray[Any] | None:
    """The same memory in the core's type, if that spells its entries alike. They are 0 and 1, or state indices."""
    return array.view(dtype) if array.itemsize == dtype.itemsize else None
