"""The scores and winners of each game of a simulation, which `keep=True` asks for."""

from typing import TYPE_CHECKING, Any, Literal, NamedTuple, cast

if TYPE_CHECKING:
    from numpy.typing import NDArray


class EachGame(NamedTuple):
    """The bytes of two arrays, by game and then by seat. Bytes cannot change, and pickle without NumPy."""

    scores: bytes
    winners: bytes


def as_array(data: bytes, item: Literal["q", "?"], games: int, seats: int) -> "NDArray[Any]":
    """A read-only view of `data`. Scores are signed, so that the difference of two does not wrap around."""
    try:
        import numpy as np  # Not above: it is optional, and slow to import.
    except ImportError:
        return cast("NDArray[Any]", memoryview(data).cast(item, [games, seats]))
    return np.frombuffer(data, np.int64 if item == "q" else np.bool_).reshape(games, seats)
