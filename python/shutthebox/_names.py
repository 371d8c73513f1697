"""What a simulation calls a caller's function. Runs add up only if their strategies have the same names."""

import contextlib
import functools
import zlib
from collections.abc import Iterator
from types import CodeType, FunctionType

_PLAIN = (int, float, str, type(None))
"""The types whose repr is the same in every process. That of other objects may hold an address."""


def name_of(function: object) -> str:
    """The qualified name of a function, or of a callable object's class, with the plain values that are bound to it."""
    if isinstance(function, functools.partial):
        keywords = sorted(f"{name}={_shown(value)}" for name, value in function.keywords.items())
        return f"{name_of(function.func)}({', '.join([*map(_shown, function.args), *keywords])})"
    if not isinstance(function, FunctionType):
        return str(getattr(function, "__qualname__", type(function).__qualname__))
    name = function.__qualname__
    if function.__name__ == "<lambda>":
        # All lambdas have one name, so their code must tell them apart.
        name = f"lambda {zlib.crc32(_instructions(function.__code__).encode()):08x}"
    bound = [ascii(value) for value in _bound_values(function) if isinstance(value, _PLAIN)]
    return f"{name}({', '.join(bound)})" if bound else name


def _bound_values(function: FunctionType) -> Iterator[object]:
    """Its defaults and what it captured: these differ among the functions that one factory or loop makes."""
    yield from function.__defaults__ or ()
    yield from (function.__kwdefaults__ or {}).values()
    for cell in function.__closure__ or ():
        with contextlib.suppress(ValueError):  # The variable has no value yet.
            yield cell.cell_contents


def _shown(value: object) -> str:
    return ascii(value) if isinstance(value, _PLAIN) else name_of(value)


def _instructions(code: CodeType) -> str:
    constants = [_instructions(it) if isinstance(it, CodeType) else _shown(it) for it in code.co_consts]
    return repr((code.co_code, code.co_names, constants))
