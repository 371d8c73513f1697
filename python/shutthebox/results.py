"""Plain, immutable values that the library returns.

Each class declares the fields of the core's one form as data, in its order. The annotations say what Python makes of
them, and are read when a result is built.
"""

from array import array
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from shutthebox._data import NOT_DATA, FieldsAsData, FloatOrNan, from_data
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


@dataclass(frozen=True, kw_only=True)
class _Event(FieldsAsData):
    """Every event has every field, and those of the other kinds are None."""

    kind: str = field(repr=False)
    player: int
    round: int
    open: tuple[int, ...]
    """That player's open tiles afterwards."""
    faces: tuple[int, ...] | None = field(default=None, repr=False)
    total: int | None = field(default=None, repr=False)
    blocked: bool | None = field(default=None, repr=False)
    supplied: bool | None = field(default=None, repr=False)
    tiles: tuple[int, ...] | None = field(default=None, repr=False)
    score: int | None = field(default=None, repr=False)


@dataclass(frozen=True, kw_only=True)
class RollEvent(_Event):
    """Dice were rolled, by the seed or, if `supplied`, by the caller."""

    kind: Literal["roll"] = field(default="roll", repr=False)
    faces: tuple[int, ...] = field()
    total: int = field()
    blocked: bool = field()
    supplied: bool = field()


@dataclass(frozen=True, kw_only=True)
class ShutEvent(_Event):
    """Tiles were shut."""

    kind: Literal["shut"] = field(default="shut", repr=False)
    tiles: tuple[int, ...] = field()


@dataclass(frozen=True, kw_only=True)
class TurnEndEvent(_Event):
    """A turn ended, blocked or with the box shut."""

    kind: Literal["turn_end"] = field(default="turn_end", repr=False)
    score: int = field()


Event = RollEvent | ShutEvent | TurnEndEvent
"""One entry of `Game.history`."""


@dataclass(frozen=True)
class Record(FieldsAsData):
    """The best finished turn under one set of rules in one kind of format."""

    rules: Rules
    format: str
    score: int
    open: tuple[int, ...]


@dataclass(frozen=True)
class Mistake(FieldsAsData):
    """A decision that a strategy gets wrong. It adds `probability * loss` to the regret."""

    position: Position = field(metadata=NOT_DATA, repr=False)
    open: tuple[int, ...]
    faces: tuple[int, ...] | None
    """The roll to answer, or None if the choice is the number of dice."""
    action: Action
    best: Action
    loss: float
    """How much it costs by the objective, each time."""
    probability: float
    """The chance that a turn gets here and does this."""


@dataclass(frozen=True)
class Evaluation(FieldsAsData):
    """How a strategy does in one turn, without sampling."""

    expected_score: float
    shut_probability: float
    distribution: dict[int, float] = field(hash=False, repr=False)
    """Each score that can occur, rising, with its probability."""
    regret: float
    """How much worse the value is than with best play: never negative."""
    mistakes: tuple[Mistake, ...] = field(repr=False)
    """The decisions that add most to the regret, the worst first."""
    objective: Literal["score", "shut", "target", "payoff"]
    """What the value, the regret and the mistakes are measured by."""
    value: float
    """What the strategy can expect by that objective."""
    expected_rolls: float
    """The mean number of rolls in a turn. A roll that blocks counts."""
    reach: "array[float] | None" = field(hash=False, repr=False)
    """If it was asked for: the chance that a turn gets to each box, indexed by `rules.index(open)`."""


@dataclass(frozen=True)
class MatchEvaluation(FieldsAsData):
    """How a match ends, without sampling. All but the shares is for seat 0."""

    win: float
    draw: float
    loss: float
    equity: float
    """The share of seat 0."""
    shares: tuple[float, ...]
    """Each seat's chance to win, a win among k counting 1/k. They add up to 1."""


@dataclass(frozen=True)
class Part(FieldsAsData):
    """Games of one seed with adjoining indices."""

    seed: int = field(repr=False)
    start: int
    """The index of the first game."""
    games: int


class _Run(FieldsAsData):
    """A simulation of either kind. Every field counts in equality, and the NaN error of a single game equals itself."""

    strategies: tuple[str, ...]
    parts: tuple[Part, ...]

    def __eq__(self, other: object) -> bool:
        return self._comparable() == other._comparable() if isinstance(other, _Run) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.strategies, self.parts))

    def _comparable(self) -> dict[str, object]:
        return {name: None if value != value else value for name, value in vars(self).items()}


@dataclass(frozen=True, eq=False)
class Simulation(_Run):
    """The scores of many solo games. Runs of one strategy over different games add up, with `+` or `sum`."""

    games: int
    mean: float
    standard_error: FloatOrNan
    shut_rate: float
    histogram: dict[int, int] = field(repr=False)
    """Each score that occurred, rising, with the number of games that had it."""
    seed: int | None = field(repr=False)
    """None for a sum over several seeds."""
    rules: Rules
    strategies: tuple[str, ...] = field(repr=False)
    """The name of the one strategy."""
    parts: tuple[Part, ...] = field(repr=False)
    """Which games were played."""

    def __add__(self, other: "Simulation") -> "Simulation":
        return _add_simulations(self._to_data(), other._to_data()) if isinstance(other, Simulation) else NotImplemented

    def __radd__(self, zero: int) -> "Simulation":
        return self if zero == 0 else NotImplemented


@dataclass(frozen=True, eq=False)
class MatchSimulation(_Run):
    """The results of many matches. Runs of the same strategies over different games add up, with `+` or `sum`."""

    games: int
    wins: tuple[int, ...]
    """For each seat, how many it won alone."""
    draws: tuple[int, ...]
    """For each seat, how many wins it shared."""
    ties: tuple[tuple[int, ...], ...] = field(repr=False)
    """For each seat, how many wins it shared among two players, among three, and so on."""
    equity: float
    """The share of seat 0."""
    standard_error: FloatOrNan
    shares: tuple[float, ...]
    """Each seat's part of all wins, a win among k counting 1/k. They add up to 1."""
    seed: int | None = field(repr=False)
    """None for a sum over several seeds."""
    rules: Rules
    strategies: tuple[str, ...] = field(repr=False)
    """The name of the strategy in each seat."""
    parts: tuple[Part, ...] = field(repr=False)
    """Which games were played."""
    format: Format

    def __add__(self, other: "MatchSimulation") -> "MatchSimulation":
        if not isinstance(other, MatchSimulation):
            return NotImplemented
        return _add_match_simulations(self._to_data(), other._to_data())

    def __radd__(self, zero: int) -> "MatchSimulation":
        return self if zero == 0 else NotImplemented


@dataclass(frozen=True)
class ReviewStep(FieldsAsData):
    """One roll or move of a reviewed game."""

    position: Position = field(metadata=NOT_DATA, repr=False)
    """The position before it."""
    player: int
    round: int
    open: tuple[int, ...]
    """The mover's tiles before it."""
    faces: tuple[int, ...] | None
    """What the dice showed, if it was a roll."""
    action: Action
    best: Action
    loss: float
    luck: float
    """How much better than the average that roll was for the player; 0 for a move."""
    value: float
    """Afterwards: the value of the player's turn, or in a match the share of seat 0."""
    had_choice: bool
    """Whether more than one action was legal."""


@dataclass(frozen=True)
class PlayerReview(FieldsAsData):
    """One seat's totals. In score, `result = start - luck + loss`.

    In equity, `result = start + luck - loss`, less the other seat's luck and plus its loss.
    """

    start: float
    luck: float
    loss: float
    result: float


@dataclass(frozen=True)
class Review(FieldsAsData):
    """A game split into luck, which is positive when it helps, and losses, which are never negative."""

    unit: Literal["equity", "share", "score", "shut", "target", "payoff"]
    """Equity for a `MatchSolver`, or share with three or more players; or else the objective of the `Solver`."""
    players: tuple[PlayerReview, ...]
    steps: tuple[ReviewStep, ...] = field(repr=False)

    @property
    def decisions(self) -> tuple[ReviewStep, ...]:
        """The steps where the player had a choice."""
        return tuple(step for step in self.steps if step.had_choice)

    @property
    def rolls(self) -> tuple[ReviewStep, ...]:
        """The steps that rolled dice."""
        return tuple(step for step in self.steps if step.faces is not None)


_EVENTS = {event.kind: event for event in (RollEvent, ShutEvent, TurnEndEvent)}


def _build(name: str, data: dict[str, Any]) -> object:
    """The native module's way in: the result of the class with this name, for its data."""
    return from_data(_EVENTS[data["kind"]] if name == "Event" else globals()[name], data)
