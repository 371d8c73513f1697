"""What an agent is to learn: numbered actions, observations and a reward."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

from shutthebox._data import Data
from shutthebox._native import Action, Format, Game, Position, Rules, _RlPolicy, _RlTask
from shutthebox.rl.agent import Agent
from shutthebox.rl.arrays import BOOL, FLOAT32, INT8, INT64, Form, convert, is_one, read_batch, read_one
from shutthebox.rl.seeds import read_seed

if TYPE_CHECKING:
    from shutthebox._native import _Player

    _At = Game | Position | Data


class Task:
    """A game as one seat sees it; frozen and hashable.

    The actions are every move that the rules have, in canonical order, then one die, all the dice, and pass. `reward`
    is "score" (minus the score; the default) or "shut" (1 for a shut box) alone. Given a `target`, a solo
    game pays 1 for that score or less. A match pays its "result": twice the share of the win, less one.
    """

    __slots__ = ("_core",)

    def __init__(
        self,
        rules: Rules | str | Data | None = None,
        format: Format | str | Data = "solo",
        *,
        seat: int = 0,
        reward: str | None = None,
        target: int | None = None,
    ) -> None:
        self._core = _RlTask(rules, format, seat, reward, target)

    @property
    def rules(self) -> Rules:
        """The rules."""
        return self._core.arguments()[0]

    @property
    def format(self) -> Format:
        """The format."""
        return self._core.arguments()[1]

    @property
    def seat(self) -> int:
        """The agent's seat."""
        return self._core.arguments()[2]

    @property
    def reward(self) -> str:
        """What an episode pays at its end: "score", "shut", "target" or "result"."""
        return self._core.arguments()[3]

    @property
    def target(self) -> int | None:
        """The score to reach, or None for another reward."""
        return self._core.arguments()[4]

    @property
    def num_actions(self) -> int:
        """How many actions there are."""
        return self._core.num_actions()

    @property
    def pass_action(self) -> int:
        """The last action, which is legal only where the agent has nothing to decide."""
        return self.num_actions - 1

    @property
    def observation_size(self) -> int:
        """How many entries an observation vector has."""
        return self._core.observation_size()

    @property
    def num_states(self) -> int:
        """How many state indices there are, some of them unused."""
        return self._core.num_states()

    @property
    def worst_reward(self) -> float:
        """The least that an episode can pay, which is also what an illegal action does."""
        return self._core.worst_reward()

    def to_action(self, number: SupportsIndex) -> Action | None:
        """The action with this number, whose `tiles` or `dice` tell what it does; None for pass."""
        return self._core.to_action(number)

    def to_number(self, action: Action | Data | Iterable[SupportsIndex]) -> int:
        """The number of an action, or of shutting these tiles."""
        return self._core.to_number(action)

    def vector(self, game: _At | Sequence[_At]) -> NDArray[np.float32]:
        """What the agent observes of a game, as a vector; of a list of games, as a row for each."""
        if isinstance(game, Sequence):
            return _of_each(self._core.vector, game, FLOAT32, self.observation_size)
        return self._core.vector(game).astype(FLOAT32)

    @overload
    def index(self, game: _At) -> int: ...
    @overload
    def index(self, game: Sequence[_At]) -> NDArray[np.int64]: ...
    def index(self, game: _At | Sequence[_At]) -> int | NDArray[np.int64]:
        """What the agent observes of a game, or of each of a list, as a state index."""
        return _of_each(self._core.index, game, INT64) if isinstance(game, Sequence) else self._core.index(game)

    def mask(self, game: _At | Sequence[_At]) -> NDArray[np.bool_]:
        """True for each legal action: pass alone if the game is over or another seat is to move. A list gives rows."""
        if isinstance(game, Sequence):
            return _of_each(self._core.mask, game, BOOL, self.num_actions)
        return self._core.mask(game).view(BOOL)

    @overload
    def payoff(self, game: _At) -> float: ...
    @overload
    def payoff(self, game: Sequence[_At]) -> NDArray[np.float64]: ...
    def payoff(self, game: _At | Sequence[_At]) -> float | NDArray[np.float64]:
        """What the agent is paid on getting here, or to each of a list: nothing before the end."""
        return _of_each(self._core.payoff, game, np.float64) if isinstance(game, Sequence) else self._core.payoff(game)

    def to_vectors(self, obs: Any) -> NDArray[np.float32]:
        """A batch of observations of any kind, as vectors."""
        return convert(self._core.to_vectors(read_batch(obs, self._core)), FLOAT32)

    def to_indices(self, obs: Any) -> NDArray[np.int64]:
        """A batch of observations of any kind, as state indices."""
        return self._core.to_indices(read_batch(obs, self._core))

    def to_position(self, obs: Any) -> Any:
        """The `Position` of which an agent observes `obs`, or a list of them for a batch. A vector may be of any seat.

        What an observation leaves out is made up: the first faces with that total, the lowest totals with those leads.
        """
        if is_one(obs, self._core):
            return self._core.to_positions(read_one(obs, self._core))[0]
        return self._core.to_positions(read_batch(obs, self._core))

    def agent(self, strategy: _Player, *, probabilities: bool = False, seed: int | None = None) -> Agent:
        """Any strategy as `fn(obs, mask)`, for batches of observations of any kind, and vectors of any seat.

        It returns actions, or rows of `probabilities`. Where the strategy mixes, as "easy" does, a call draws the
        actions by `seed`. Given to the library as an opponent or to be graded, it plays as the strategy itself does.
        """
        draws = None if seed is None else np.random.default_rng(read_seed(seed))
        return _StrategyAgent(self, strategy, probabilities, draws)

    def __eq__(self, other: object) -> bool:
        return self._core.arguments() == other._core.arguments() if isinstance(other, Task) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._core.arguments())

    def __repr__(self) -> str:
        pays = f"reward={self.reward!r}" if self.target is None else f"target={self.target}"
        return f"Task({self.rules!r}, {self.format!r}, seat={self.seat}, {pays})"

    def __getstate__(self) -> tuple[Rules, Format, int, str, int | None]:
        return self._core.arguments()

    def __setstate__(self, arguments: tuple[Rules, Format, int, str, int | None]) -> None:
        self._core = _RlTask(*arguments)


def _of_each(function: Callable[[_At], Any], games: Sequence[_At], dtype: DTypeLike, *row: int) -> NDArray[Any]:
    if isinstance(games, str):
        raise TypeError("the game must be a Game or a Position, or a list of those, not str")
    results = np.empty((len(games), *row), dtype)
    for at, game in enumerate(games):
        results[at] = function(game)
    return results


class TaskAgent(Agent):
    """An agent that is made for one task, and answers by itself."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self._form = Form(dtype=INT8, mask_dtype=INT8)
        self._pad = False

    def _answer(self, obs: Any, mask: Any) -> Any:
        return self(obs, mask)

    def _made_for(self) -> _RlTask:
        return self.task._core

    def _replies_to(self) -> _Player | None:
        return None


class _StrategyAgent(TaskAgent):
    def __init__(self, task: Task, strategy: _Player, probabilities: bool, draws: np.random.Generator | None) -> None:
        super().__init__(task)
        self._strategy, self._as_rows, self._draws = strategy, probabilities, draws
        self._core = _RlPolicy(task._core, strategy)

    def __call__(self, obs: Any, mask: object = None) -> NDArray[Any]:
        answer = self._answer(obs, mask)
        return answer if self._as_rows or answer.ndim == 1 else self._draw(answer)

    def _answer(self, obs: Any, mask: Any) -> NDArray[Any]:
        return self._core.answer(read_batch(obs, self.task._core), self._as_rows)

    def _draw(self, probabilities: NDArray[np.float64]) -> NDArray[np.int64]:
        # Not before, so that copies of an agent without a seed have draws of their own.
        self._draws = self._draws or np.random.default_rng()
        reached = probabilities.cumsum(axis=1)
        drawn = self._draws.random((len(reached), 1)) * reached[:, -1:]
        return np.asarray((reached > drawn).argmax(axis=1), INT64)

    def _name(self) -> str:
        return self._core.name()

    def __repr__(self) -> str:
        return f"{self.task!r}.agent({self._strategy!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.task, self._strategy, self._as_rows, self._draws)


def opponent_for(task: Task, opponent: _Player | None) -> _Player | None:
    """A match is played against the hard bot unless another is named."""
    return "hard" if opponent is None and task.format.players > 1 else opponent
