"""`Strategy`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from shutthebox._names import name_of
from shutthebox._native import Format, Rules, _player_of_box

if TYPE_CHECKING:
    from shutthebox._native import _Answer, _CorePlayer


@dataclass(frozen=True)
class Strategy:
    """A strategy that sees its own box only, so that a long call can make a table of its answers and run natively.

    tiles(open, roll, moves) returns one of `moves`. `roll` is the total, or if `rules.faces_matter` the sorted faces.
    dice(open, options) returns one of `options`; without it, all the dice are rolled.
    Either may return a dict of choices to probabilities. One that answers a question differently when it is asked
    again is called at each decision in play and simulation, and refused in exact analysis.
    """

    tiles: Callable[[tuple[int, ...], Any, list[tuple[int, ...]]], _Answer]
    dice: Callable[[tuple[int, ...], list[int]], _Answer] | None = None

    def __post_init__(self) -> None:
        for name, function in self._functions().items():
            if not callable(function):
                raise TypeError(f"{name} must be a function, not {type(function).__name__}")

    def _functions(self) -> dict[str, Any]:
        return {"tiles": self.tiles} if self.dice is None else {"tiles": self.tiles, "dice": self.dice}

    def _as_player(self, _rules: Rules, _format: Format) -> _CorePlayer:
        return _player_of_box(self.tiles, self.dice, " and ".join(map(name_of, self._functions().values())))
