"""Plain, immutable values that the library returns."""

from __future__ import annotations

import math
from array import array
from dataclasses import dataclass, field, fields
from typing import Literal, NamedTuple

from shutthebox._native import Action, Format, Position, Rules, _add_match_simulations, _add_simulations


class Roll(NamedTuple):
    """A roll in a game. A blocked one has no answer, and has ended the turn."""

    faces: tuple[int, ...]
    total: int
    blocked: bool


class Outcome(NamedTuple):
    """Rolls that the rules cannot tell apart: all with one total, or if faces matter all with the same faces."""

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


@dataclass(frozen=True)
class Record:
    """The best finished turn under one set of rules in one kind of format."""

    rules: Rules
    format: str
    score: int
    open: tuple[int, ...]


@dataclass(frozen=True)
class Mistake:
    """A decision that a strategy gets wrong. It adds `probability * loss` to the regret."""

    position: Position
    action: Action
    best: Action
    loss: float
    """How much it costs by the objective, each time."""
    probability: float
    """The chance that a turn gets here and does this."""


@dataclass(frozen=True)
class Evaluation:
    """How a strategy does in one turn, without sampling."""

    expected_score: float
    shut_probability: float
    distribution: dict[int, float] = field(hash=False, repr=False)
    """Each score that can occur, rising, with its probability."""
    regret: float
    """How much worse the value is than with best play: never negative."""
    mistakes: tuple[Mistake, ...] = field(repr=False)
    """The decisions that add most to the regret, the worst first."""
    objective: Literal["score", "shut", "target", "payoff"] = "score"
    """What the value, the regret and the mistakes are measured by."""
    value: float = field(default=math.nan, compare=False)
    """What the strategy can expect by that objective."""
    expected_rolls: float = field(default=math.nan, compare=False)
    """The mean number of rolls in a turn. A roll that blocks counts."""
    reach: array[float] | None = field(default=None, hash=False, repr=False)
    """If it was asked for: the chance that a turn gets to each box, indexed by `rules.index(open)`."""


def _repr_of_match(result: MatchEvaluation | MatchSimulation) -> str:
    """For two seats, the shares say no more than the equity."""
    shown = [it.name for it in fields(result) if it.repr or (it.name == "shares" and len(result.shares) > 2)]
    return f"{type(result).__qualname__}({', '.join(f'{name}={getattr(result, name)!r}' for name in shown)})"


@dataclass(frozen=True)
class MatchEvaluation:
    """How a match ends for seat 0, without sampling."""

    win: float
    draw: float
    loss: float
    equity: float
    shares: tuple[float, ...] = field(default=(), compare=False, repr=False)
    """Each seat's chance to win, a win among k counting 1/k. They add up to 1."""

    def __repr__(self) -> str:
        return _repr_of_match(self)


@dataclass(frozen=True)
class Simulation:
    """The scores of many solo games. Results add up, with `+` or `sum`, to that of all their games."""

    games: int
    mean: float = field(compare=False)
    standard_error: float = field(compare=False)
    shut_rate: float = field(compare=False)
    histogram: dict[int, int] = field(hash=False, repr=False)
    """Each score that occurred, rising, with the number of games that had it."""
    seed: int | None
    """None for a sum over several seeds."""
    rules: Rules

    def __add__(self, other: Simulation) -> Simulation:
        return _add_simulations(self, other) if isinstance(other, Simulation) else NotImplemented

    def __radd__(self, zero: int) -> Simulation:
        return self if zero == 0 else NotImplemented


@dataclass(frozen=True)
class MatchSimulation:
    """The results of many matches. Results add up, with `+` or `sum`, to that of all their games."""

    games: int
    wins: tuple[int, ...]
    """For each seat, how many it won alone."""
    draws: tuple[int, ...]
    """For each seat, how many wins it shared."""
    equity: float = field(compare=False)
    """The share of wins plus half the share of draws, for seat 0."""
    standard_error: float = field(compare=False)
    seed: int | None
    """None for a sum over several seeds."""
    rules: Rules
    format: Format
    shares: tuple[float, ...] = field(default=(), compare=False, repr=False)
    """Each seat's part of all wins, a win among k counting 1/k. They add up to 1."""
    parts_drawn: tuple[int, ...] | None = field(default=None, compare=False, repr=False)
    """For each seat, its part of the wins that it shared, in 840ths of a win. It keeps the shares of a sum exact."""

    def __repr__(self) -> str:
        return _repr_of_match(self)

    def __add__(self, other: MatchSimulation) -> MatchSimulation:
        return _add_match_simulations(self, other) if isinstance(other, MatchSimulation) else NotImplemented

    def __radd__(self, zero: int) -> MatchSimulation:
        return self if zero == 0 else NotImplemented


@dataclass(frozen=True)
class ReviewStep:
    """One roll or move of a reviewed game."""

    position: Position
    """The position before it."""
    had_choice: bool
    """Whether more than one action was legal."""
    action: Action
    best: Action
    loss: float
    faces: tuple[int, ...] | None
    """What the dice showed, if it was a roll."""
    luck: float
    """How much better than the average that roll was for the player; 0 for a move."""
    value: float
    """Afterwards: the value of the player's turn, or in equity or share that of seat 0."""

    @property
    def player(self) -> int:
        """The seat that rolled or moved."""
        return self.position.player

    @property
    def round(self) -> int:
        """The round that it happened in."""
        return self.position.round


@dataclass(frozen=True)
class PlayerReview:
    """One seat's totals. In score, `result = start - luck + loss`.

    In equity, `result = start + luck - loss`, less the other seat's luck and plus its loss.
    """

    start: float
    luck: float
    loss: float
    result: float


@dataclass(frozen=True)
class Review:
    """A game split into luck, which is positive when it helps, and losses, which are never negative."""

    unit: Literal["equity", "share", "score", "shut", "target", "payoff"]
    """Equity for a `MatchSolver`, or share with three or more players; or else the objective of the `Solver`."""
    steps: tuple[ReviewStep, ...] = field(repr=False)
    players: tuple[PlayerReview, ...]

    @property
    def decisions(self) -> tuple[ReviewStep, ...]:
        """The steps where the player had a choice."""
        return tuple(step for step in self.steps if step.had_choice)

    @property
    def rolls(self) -> tuple[ReviewStep, ...]:
        """The steps that rolled dice."""
        return tuple(step for step in self.steps if step.faces is not None)
