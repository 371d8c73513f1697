"""What a scenario shows, and how that is kept in a line."""

import hashlib
from collections.abc import Iterator
from typing import Any

import numpy as np

Facts = Iterator[tuple[str, Any]]
"""Labelled values, each of which must stay the same to the bit unless it is `Rounded`."""


class Rounded(float):
    """A number that may differ by rounding."""


def pieces(value: Any) -> Iterator[bytes]:
    """A value as bytes that are the same on every platform and with every NumPy."""
    if isinstance(value, np.ndarray) and value.dtype != object:
        yield f"{value.dtype.kind}{value.dtype.itemsize}{value.shape}".encode()
        yield value.astype(value.dtype.newbyteorder("<"), copy=False).tobytes()
    elif isinstance(value, dict):
        yield from pieces(sorted(value.items()))
    elif isinstance(value, tuple | list | np.ndarray):
        yield b"("
        for item in value:
            yield from pieces(item)
        yield b")"
    else:
        assert value is None or type(value) in (bool, int, float, str), f"the repr of {type(value)} may change"
        yield f"{value!r},".encode()


def condense(facts: Facts) -> tuple[str, dict[str, float]]:
    """A digest of the exact values, and the rounded ones by their labels."""
    digest, numbers = hashlib.sha256(), {}
    for label, value in facts:
        if isinstance(value, Rounded):
            numbers[label] = float(value)
        else:
            digest.update(b"".join(pieces(value)))
    return digest.hexdigest()[:12], numbers
