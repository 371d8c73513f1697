"""`to_data`, and data as the text that the core reads."""

import math
from collections.abc import Mapping, Sequence
from numbers import Rational
from typing import Any

from shutthebox._native import _to_json

Data = Mapping[str, Any]
"""What `to_data` gives for one value."""


class FieldsAsData:
    """A result that only Python has. Its fields are its data."""


def to_data(value: object) -> Any:
    """Any value, result or error as plain JSON data: the same dicts and lists in every language.

    Lists, tuples, arrays and dicts of them give lists and dicts. A game gives its save, which holds the seed; its
    `position` does not. Such data is taken wherever rules, a format, an action or a position is.
    """
    if value is None or isinstance(value, int | str):
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if (text := _to_json(value)) is not None:
        import json  # Not above, so that importing the package stays quick.

        return json.loads(text)
    if isinstance(value, Mapping):
        return {_key(key): to_data(item) for key, item in value.items()}
    if hasattr(value, "tolist"):
        return to_data(value.tolist())
    if isinstance(value, Sequence) and not isinstance(value, bytes | bytearray):
        return [to_data(item) for item in value]
    if isinstance(value, FieldsAsData):
        return to_data(vars(value))
    if isinstance(value, Rational):
        return f"{value.numerator}/{value.denominator}"
    raise TypeError(f"{type(value).__name__} has no form as data; give a value, a result, an error or a list of them")


def _key(key: object) -> str:
    if not isinstance(key, str | int):
        raise TypeError(f"a key of data must be a string or an integer, not {type(key).__name__}")
    return str(key)


def as_json(data: Data) -> str:
    """Data as compact text, in which an error's place is the same as in JavaScript's."""
    import json

    try:
        return json.dumps(to_data(data), separators=(",", ":"))
    except RecursionError:
        # The core refuses this as it would the whole: for its depth.
        return '{"":' * 1000
