"""What a simulation calls a caller's function. Runs add up only if their strategies have the same names."""

import functools
import zlib
from types import CodeType, FunctionType


def name_of(function: object) -> str:
    """The qualified name of a function, or of a callable object's class. It is the same in every process."""
    if isinstance(function, functools.partial):
        keywords = [f"{name}={_argument(value)}" for name, value in function.keywords.items()]
        return f"{name_of(function.func)}({', '.join([*map(_argument, function.args), *sorted(keywords)])})"
    if isinstance(function, FunctionType) and function.__name__ == "<lambda>":
        # All lambdas have one name, so their code must tell them apart.
        return f"lambda {zlib.crc32(_instructions(function.__code__).encode()):08x}"
    name = getattr(function, "__qualname__", None)
    return name if isinstance(name, str) else type(function).__qualname__


def _argument(value: object) -> str:
    """The repr of other objects may hold an address, which differs between processes."""
    return ascii(value) if value is None or isinstance(value, int | float | str) else name_of(value)


def _instructions(code: CodeType) -> str:
    constants = [_instructions(it) if isinstance(it, CodeType) else _argument(it) for it in code.co_consts]
    return repr((code.co_code, code.co_names, constants))
