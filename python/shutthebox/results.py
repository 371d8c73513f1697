"""Plain, immutable values that the library returns.

Each class declares the fields of the core's one form as data, in its order. The annotations say what Python makes of
them, and are read when a result is built.
"""

from abc import abstractmethod
from array import array
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar, cast

from shutthebox._data import NOT_DATA, Data, FieldsAsData, from_data, to_data
from shutthebox._each_game import EachGame, as_array
from shutthebox._native import Action, Format, Position, Rules, _choice_row, _read_match_simulation, _read_simulation

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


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

    def __str__(self) -> str:
        return _choice_row(*self)


@dataclass(frozen=True)
class Advice(FieldsAsData):
    """A choice of a hint, and what follows from it if the mover plays the rest of its turn as advised."""

    action: Action
    value: float
    """The mover's share afterwards or, for a single player, the expected score."""
    loss: float
    best: bool
    severity: Literal["best", "slight", "mistake", "blunder"]
    """How bad that loss is."""
    block_probability: float
    """The chance that the mover's next roll has no answer."""
    shut_probability: float
    """The chance that this turn shuts the box."""
    expected_score: float
    """The mean score of this turn."""
    sentence: str
    """Why the first choice is better than this one or, for the first, than the next. The wording may change."""

    def __str__(self) -> str:
        return f"{_choice_row(self.action, self.value, self.loss, self.best)}. {self.sentence}"


_Ranked = TypeVar("_Ranked", Choice, Advice)


class Hint(list[_Ranked]):
    """A list of choices, best first, that prints as a row for each."""

    def __repr__(self) -> str:
        return "\n".join(map(str, self)) or "[]"


@dataclass(frozen=True, kw_only=True)
class _Event(FieldsAsData):
    """Every event has every field, and those of the other kinds are None."""

    kind: str = field(repr=False)
    player: int
    round: int
    open: tuple[int, ...]
    """That player's open tiles afterwards."""
    faces: tuple[int, ...] | None = field(repr=False)
    total: int | None = field(repr=False)
    blocked: bool | None = field(repr=False)
    supplied: bool | None = field(repr=False)
    tiles: tuple[int, ...] | None = field(repr=False)
    score: int | None = field(repr=False)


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


_Same = TypeVar("_Same", bound="_Run")


class _Run(FieldsAsData):
    """A simulation of either kind. Every field counts in equality, and the NaN error of a single game equals itself.

    The kept games are no field: the rest settles them, so neither equality nor the form as data has them.
    """

    games: int
    strategies: tuple[str, ...]
    parts: tuple[Part, ...]
    _each_game: EachGame | None = None

    @property
    def scores(self) -> "NDArray[np.int64] | None":
        """With `keep=True`: each game's final totals, as a read-only array of games by seats.

        It is a NumPy array or, if NumPy is not installed, a `memoryview`. A sum of runs has it if all of them do,
        in the order in which they were added.
        """
        each = self._each_game
        return None if each is None else as_array(each.scores, "q", self.games, len(self.strategies))

    @property
    def winners(self) -> "NDArray[np.bool_] | None":
        """As `scores`: whether each seat won or shares the win. A single player wins nothing."""
        each = self._each_game
        return None if each is None else as_array(each.winners, "?", self.games, len(self.strategies))

    def _keeping(self: _Same, scores: bytes, winners: bytes) -> _Same:
        """Completes a result that was just built."""
        object.__setattr__(self, "_each_game", EachGame(scores, winners))
        return self

    @staticmethod
    @abstractmethod
    def _read(data: str | Data, more: Data | None) -> Any:
        """The run that `data` stands for, with the games of `more` added."""

    @classmethod
    def from_json(cls: type[_Same], text: str | Data) -> _Same:
        """Reads and checks what `to_data` wrote, as JSON text or a dict."""
        return cast(_Same, cls._read(text, None))

    def __add__(self: _Same, other: _Same) -> _Same:
        if type(other) is not type(self):
            return NotImplemented
        total = cast(_Same, self._read(self._to_data(), other._to_data()))
        first, second = self._each_game, other._each_game
        if first is None or second is None:
            return total
        return total._keeping(first.scores + second.scores, first.winners + second.winners)

    def __radd__(self: _Same, zero: int) -> _Same:
        return self if zero == 0 else NotImplemented

    def __eq__(self, other: object) -> bool:
        return self._comparable() == other._comparable() if isinstance(other, _Run) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.strategies, self.parts))

    def _comparable(self) -> dict[str, object]:
        fields = {name: value for name, value in vars(self).items() if name != "_each_game"}
        # As data, NaN is None.
        return fields | {name: to_data(value) for name, value in fields.items() if name.startswith("standard_error")}


@dataclass(frozen=True, eq=False)
class Simulation(_Run):
    """The scores of many solo games. Runs of one strategy over different games add up, with `+` or `sum`."""

    games: int
    mean: float
    standard_error: float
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
    position: Position | None = field(repr=False)
    """Where they started, unless that is the start of a game."""

    @staticmethod
    def _read(data: str | Data, more: Data | None) -> "Simulation":
        return _read_simulation(data, more)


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
    standard_error: float
    standard_errors: tuple[float, ...] = field(repr=False)
    """That of each seat's share."""
    shares: tuple[float, ...]
    """Each seat's part of all wins, a win among k counting 1/k. They add up to 1."""
    seed: int | None = field(repr=False)
    """None for a sum over several seeds."""
    rules: Rules
    strategies: tuple[str, ...] = field(repr=False)
    """The name of the strategy in each seat."""
    parts: tuple[Part, ...] = field(repr=False)
    """Which games were played."""
    position: Position | None = field(repr=False)
    """Where they started, unless that is the start of a game."""
    format: Format

    @staticmethod
    def _read(data: str | Data, more: Data | None) -> "MatchSimulation":
        return _read_match_simulation(data, more)


@dataclass(frozen=True)
class ReviewStep(FieldsAsData):
    """One roll or move of a reviewed game."""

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
    severity: Literal["best", "slight", "mistake", "blunder"]
    """How bad the loss is."""
    roll: int
    """The total that this step has rolled or answered."""
    position: Position = field(repr=False)
    """The position before it."""


@dataclass(frozen=True)
class PlayerReview(FieldsAsData):
    """One seat's totals. In score, `result = start - luck + loss`.

    In a match of two, `result = start + luck - loss - rival.luck + rival.loss`, where `rival` is the other seat's.
    """

    start: float
    luck: float
    loss: float
    result: float


@dataclass(frozen=True)
class Review(FieldsAsData):
    """A game split into luck, which is positive when it helps, and losses, which are never negative."""

    unit: Literal["equity", "share", "score", "shut", "target", "payoff"]
    """In a match, equity for two players and share for more; for turns on their own, the objective of the solver."""
    players: tuple[PlayerReview, ...]
    steps: tuple[ReviewStep, ...] = field(repr=False)
    exact: bool
    """Whether the values are those of best play. If not, they are the expert's."""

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
