"""Plain, immutable values that the library returns."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from shutthebox._native import Action


class Roll(NamedTuple):
    """A roll in a game. A blocked one has no answer, and has ended the turn."""

    faces: tuple[int, ...]
    total: int
    blocked: bool


class Outcome(NamedTuple):
    """Rolls that the rules cannot tell apart: all with one total, or under `face_or_sum` all with the same faces."""

    faces: tuple[int, ...]
    """The first of these rolls, which stands for all of them."""
    total: int
    ways: int
    """How many of the equally likely rolls they are."""
    probability: float


class Choice(NamedTuple):
    """A legal action and what it is worth."""

    action: Action
    value: float
    """The value afterwards, with best play from there on."""
    loss: float
    """How much worse that is than the best choice: never negative, and 0 for a tie."""
    best: bool


@dataclass(frozen=True)
class _Event:
    player: int
    round: int
    open: tuple[int, ...]
    """That player's open tiles afterwards."""


@dataclass(frozen=True)
class RollEvent(_Event):
    """Dice were rolled, by the seed or, if `supplied`, by the caller."""

    faces: tuple[int, ...]
    total: int
    blocked: bool
    supplied: bool
    kind: Literal["roll"] = field(default="roll", init=False, repr=False)


@dataclass(frozen=True)
class ShutEvent(_Event):
    """Tiles were shut."""

    tiles: tuple[int, ...]
    kind: Literal["shut"] = field(default="shut", init=False, repr=False)


@dataclass(frozen=True)
class TurnEndEvent(_Event):
    """A turn ended, blocked or with the box shut."""

    score: int
    kind: Literal["turn_end"] = field(default="turn_end", init=False, repr=False)


Event = RollEvent | ShutEvent | TurnEndEvent
"""One entry of `Game.history`."""
