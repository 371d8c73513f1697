"""Ground truth: optimal values, the decision process itself, and the exact grade of any agent."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from shutthebox._native import Format, Rules, _RlOptimal
from shutthebox.errors import StrategyFailedError, TooLargeError
from shutthebox.rl.arrays import as_dict, check_observation, read_batch, read_integers
from shutthebox.rl.task import Task, opponent_for

if TYPE_CHECKING:
    from shutthebox._native import _Player, _Progress

MOST_TABLE_ENTRIES = 2**26


class Optimal:
    """The optimal Q and V of a task, undiscounted; in a match, those of the best reply to `opponent`.

    Its methods take a batch of observations of any kind. Called with `obs, mask`, it is an agent that plays best.
    """

    def __init__(
        self,
        rules: Rules | str | None = None,
        format: Format | str = "solo",
        *,
        opponent: _Player | None = None,
        seat: int = 0,
        reward: str | None = None,
        threads: int | None = None,
        progress: _Progress | None = None,
    ) -> None:
        self.task = Task(rules, format, seat=seat, reward=reward)
        self.opponent = opponent_for(self.task, opponent)
        self._core = _RlOptimal(self.task._core, self.opponent, threads, progress)

    def value(self) -> float:
        """The expected return of an episode."""
        return self._core.value()

    def q(self, obs: Any) -> NDArray[np.float64]:
        """A row for each observation, with the Q of each action: minus infinity if it is illegal."""
        return self._core.q(read_batch(obs, self.task.observation_size), True)

    def v(self, obs: Any) -> NDArray[np.float64]:
        """The V of each observation. Where the game is over, that is the reward that pass collects."""
        return np.asarray(self.q(obs).max(axis=1))

    def q_table(self) -> NDArray[np.float64]:
        """`q` of every state index. An index that is not in use has no legal action."""
        entries = self.task.num_states * self.task.num_actions
        if entries > MOST_TABLE_ENTRIES:
            raise TooLargeError(f"the table would have {entries} entries, above {MOST_TABLE_ENTRIES}; use q(obs)")
        return self._core.q(np.arange(self.task.num_states, dtype=np.int64), False)

    def __call__(self, obs: Any, mask: object = None) -> NDArray[np.int64]:
        """The action with the highest Q for each observation."""
        return np.asarray(self.q(obs).argmax(axis=1), np.int64)

    def __repr__(self) -> str:
        return f"<Optimal for {self.task!r}, opponent={self.opponent!r}>"

    def __getstate__(self) -> tuple[Task, _Player | None]:
        return self.task, self.opponent

    def __setstate__(self, state: tuple[Task, _Player | None]) -> None:
        self.task, self.opponent = state
        self._core = _RlOptimal(self.task._core, self.opponent, None, None)


@dataclass(frozen=True, eq=False)
class Mdp:
    """A solo task as sparse arrays, in its own state indices and action numbers.

    An episode starts in `start_state[i]` with `start_probability[i]`. The other arrays have one entry for each way that
    a legal action can go. Nothing follows a transition that is `done`.
    """

    task: Task
    start_state: NDArray[np.int64]
    start_probability: NDArray[np.float64]
    state: NDArray[np.int64]
    action: NDArray[np.int64]
    next_state: NDArray[np.int64]
    probability: NDArray[np.float64]
    reward: NDArray[np.float64]
    done: NDArray[np.bool_]


def mdp(rules: Rules | str | None = None, *, reward: str | None = None) -> Mdp:
    """The whole decision process of one turn, for up to 14 tiles."""
    task = Task(rules, reward=reward)
    return Mdp(task, *task._core.mdp())


@dataclass(frozen=True)
class Grade:
    """How an agent does, without sampling."""

    expected_return: float
    optimal_return: float
    """That of best play; in a match, of the best reply to the opponent."""
    regret: float
    states: int
    """How many states the agent was asked about."""


def evaluate(
    agent: Callable[[Any, NDArray[np.int8]], ArrayLike],
    rules: Rules | str | None = None,
    format: Format | str = "solo",
    *,
    opponent: _Player | None = None,
    seat: int = 0,
    reward: str | None = None,
    observation: str = "vector",
    threads: int | None = None,
    progress: _Progress | None = None,
) -> Grade:
    """The exact expected return and regret of `agent`, in the environment that these arguments describe.

    `agent(obs, mask)` is called on batches that cover every reachable state. It returns an action for each, or a row of
    probabilities. An answer that the mask forbids is an error.
    """
    if not callable(agent):
        raise TypeError(
            f"the agent must be a function of (obs, mask), not {type(agent).__name__}; "
            "shutthebox.evaluate grades bots and strategies"
        )
    task = Task(rules, format, seat=seat, reward=reward)
    check_observation(observation)

    def ask(obs: NDArray[Any], mask: NDArray[np.int8]) -> NDArray[Any]:
        answer = np.asarray(agent(as_dict(obs, mask.copy()) if observation == "dict" else obs, mask))
        if answer.shape == mask.shape:
            return np.ascontiguousarray(answer, np.float64)
        if answer.shape == mask.shape[:1]:
            return read_integers(answer, "the agent's actions")
        raise StrategyFailedError(
            f"the agent's answer has the shape {answer.shape}, not ({len(mask)},) or {mask.shape}"
        )

    opponent = opponent_for(task, opponent)
    return Grade(*_RlOptimal.grade(task._core, opponent, ask, observation == "index", threads, progress))
