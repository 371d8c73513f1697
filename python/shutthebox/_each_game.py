"""The scores and winners of each game of a simulation, which `keep=True` asks for."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, cast

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from shutthebox.results import Part

_BYTES_A_SCORE = 8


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


def merged(runs: Iterable[tuple[Sequence["Part"], EachGame]], seats: int) -> EachGame:
    """The games of several runs, each given with its parts, by seed and then by index."""
    pieces = []
    for parts, each in runs:
        scores, winners, first = memoryview(each.scores), memoryview(each.winners), 0
        for part in parts:
            end = first + part.games * seats
            own_scores = scores[first * _BYTES_A_SCORE : end * _BYTES_A_SCORE]
            pieces.append(((part.seed, part.start), own_scores, winners[first:end]))
            first = end
    _, all_scores, all_winners = zip(*sorted(pieces, key=lambda piece: piece[0]), strict=True)
    return EachGame(b"".join(all_scores), b"".join(all_winners))
