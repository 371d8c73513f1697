"""Between Python's objects and plain data: `to_data`, data as the text that the core reads, and results from data."""

import dataclasses
import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from numbers import Rational
from typing import Any, cast, get_args, get_origin

from shutthebox.errors import _damaged_field

Data = Mapping[str, Any]
"""What `to_data` gives for one value."""

NOT_DATA = {"is_data": False}
"""The `metadata` of a result's attribute that its form as data lacks."""


class FieldsAsData:
    """A dataclass whose fields, in their order, are its form as data."""

    def _to_data(self) -> Data:
        data = {name: to_data(getattr(self, name)) for name in _data_fields(type(self))}
        # Many readers of JSON round large numbers.
        return data if data.get("seed") is None else data | {"seed": str(data["seed"])}


def to_data(value: object) -> Any:
    """Any value, result or error as plain JSON data: the same dicts and lists in every language.

    Lists, tuples, arrays and dicts of them give lists and dicts. A game gives its save, which holds the seed; its
    `position` does not. Such data is taken wherever rules, a format, an action or a position is.
    """
    return _plain(value, "", not_finite=lambda _field, _number: None)


def as_json(data: Data, code: str) -> str:
    """Data as compact text, in which an error's place is the same as in JavaScript's. A refusal has this `code`."""
    import json  # Not above, so that importing the package stays quick.

    def refuse(field: str, number: float) -> None:
        # As null, it would stand for an option's default.
        raise _damaged_field(code, field, f"{field} cannot be {number}; data holds finite numbers only")

    try:
        return json.dumps(_plain(data, "", not_finite=refuse), separators=(",", ":"))
    except RecursionError:
        # The core refuses this as it would the whole: for its depth.
        return '{"":' * 1000


def _plain(value: Any, field: str, not_finite: Callable[[str, float], None]) -> Any:
    """`value` as data. It is in a `field` of that name, and `not_finite` deals with NaN and the infinities."""
    if value is None or isinstance(value, int | str):
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else not_finite(field, value)
    if hasattr(type(value), "_to_data"):
        return value._to_data()
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {_key(key, field): _plain(item, str(key), not_finite) for key, item in value.items()}
    if hasattr(value, "tolist"):
        return _plain(value.tolist(), field, not_finite)
    if isinstance(value, Sequence) and not isinstance(value, bytes | bytearray):
        return [_plain(item, field, not_finite) for item in value]
    if isinstance(value, Rational):
        return f"{value.numerator}/{value.denominator}"
    raise TypeError(f"{type(value).__name__} has no form as data; give a value, a result, an error or a list of them")


def _key(key: object, field: str) -> str:
    if field == "answers" and isinstance(key, tuple):
        return "+".join(map(str, key))
    if not isinstance(key, str | int):
        raise TypeError(f"a key of data must be a string or an integer, not {type(key).__name__}")
    return str(key)


def from_data(kind: type, data: dict[str, Any]) -> Any:
    """The result of class `kind` for the core's `data`, whose lists are tuples. It uses `data` up."""
    for name, read in _readers(kind):
        data[name] = read(data[name])
    return kind(**data)


def _data_fields(kind: type) -> dict[str, Any]:
    """The names and declared types of the fields that a result has as data. It is a dataclass or a named tuple."""
    if not dataclasses.is_dataclass(kind):
        return kind.__annotations__
    return {it.name: it.type for it in dataclasses.fields(kind) if it.metadata != NOT_DATA}


def _find_readers(kind: type) -> list[tuple[str, Callable[[Any], Any]]]:
    """The fields of a result that Python does not keep as the data has them, each with its conversion."""
    return [(name, read) for name, declared in _data_fields(kind).items() if (read := _reader(name, declared))]


_readers = cache(_find_readers)


def _reader(name: str, kind: Any) -> Callable[[Any], Any] | None:
    """The conversion to a field's declared type, or None if it needs none."""
    if name == "seed":
        return lambda digits: None if digits is None else int(digits)
    if name.startswith("standard_error") and kind is float:
        return lambda figure: math.nan if figure is None else figure
    if get_origin(kind) is tuple and (read_item := _reader(name, get_args(kind)[0])):
        return lambda items: tuple(map(read_item, items))
    if type(None) in get_args(kind) and (read_given := _reader(name, get_args(kind)[0])):
        return lambda data: None if data is None else read_given(data)
    if hasattr(kind, "_from_data"):
        return cast(Callable[[Any], Any], kind._from_data)
    if hasattr(kind, "_to_data"):
        # Mistakes cross one by one, since there may be millions, and so are built already.
        return lambda data: from_data(kind, data) if isinstance(data, dict) else data
    return None
