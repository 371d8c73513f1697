"""Ground truth: optimal values, the decision process itself, and the exact grade of any agent."""

from __future__ import annotations

import inspect
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from shutthebox._data import Data, FieldsAsData
from shutthebox._native import Format, Rules, _rl_exploitability, _RlOptimal
from shutthebox.errors import TooLargeError
from shutthebox.rl.agent import Agent, AgentFunction
from shutthebox.rl.arrays import Keys, read_batch
from shutthebox.rl.task import Task, TaskAgent, opponent_for

if TYPE_CHECKING:
    from shutthebox._native import _Player, _Progress

MOST_TABLE_ENTRIES = 2**26


class Optimal(TaskAgent):
    """The optimal Q and V of a task, undiscounted; in a match, those of the best reply to `opponent`.

    Its methods take a batch of observations of any kind. Called with `obs, mask`, it plays best. It is an `Agent`,
    and so a strategy too; in the other seat it plays the best reply from there.
    """

    def __init__(
        self,
        rules: Rules | str | Data | None = None,
        format: Format | str | Data = "solo",
        *,
        opponent: _Player | None = None,
        seat: int = 0,
        reward: str | None = None,
        target: int | None = None,
        threads: int | None = None,
        progress: _Progress | None = None,
    ) -> None:
        super().__init__(Task(rules, format, seat=seat, reward=reward, target=target))
        self.opponent = opponent_for(self.task, opponent)
        self._core = _RlOptimal(self.task._core, self.opponent, threads, progress)

    def value(self) -> float:
        """The expected return of an episode."""
        return self._core.value()

    def q(self, obs: Any) -> NDArray[np.float64]:
        """A row for each observation, with the Q of each action: minus infinity if it is illegal."""
        return self._core.q(read_batch(obs, self.task._core), True)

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

    def _for_core(self) -> _RlOptimal:
        return self._core

    def __repr__(self) -> str:
        return f"<Optimal for {self.task!r}, opponent={self.opponent!r}>"

    def __getstate__(self) -> tuple[Task, _Player | None]:
        return self.task, self.opponent

    def __setstate__(self, state: tuple[Task, _Player | None]) -> None:
        super().__init__(state[0])
        self.opponent = state[1]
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


def mdp(rules: Rules | str | Data | None = None, *, reward: str | None = None, target: int | None = None) -> Mdp:
    """The whole decision process of one turn, for up to 14 tiles."""
    task = Task(rules, reward=reward, target=target)
    return Mdp(task, *task._core.mdp())


@dataclass(frozen=True)
class Grade(FieldsAsData):
    """How an agent does, without sampling."""

    expected_return: float
    optimal_return: float
    """That of best play; in a match, of the best reply to the opponent."""
    regret: float
    states: int
    """How many states the agent was asked about."""


def evaluate(
    agent: AgentFunction,
    rules: Rules | str | Data | None = None,
    format: Format | str | Data = "solo",
    *,
    opponent: _Player | None = None,
    seat: int = 0,
    reward: str | None = None,
    target: int | None = None,
    observation: str | None = None,
    dtype: DTypeLike | None = None,
    mask_dtype: DTypeLike | None = None,
    keys: Keys | None = None,
    threads: int | None = None,
    progress: _Progress | None = None,
) -> Grade:
    """The exact expected return and regret of `agent`, in the environment that these arguments describe.

    `agent(obs, mask)` is called on batches that cover every reachable state. It returns an action for each, or a row of
    probabilities. An answer that the mask forbids is an error. An `Agent` is shown what it asks for, by default.
    """
    asked = _as_agent(agent, observation, dtype, mask_dtype, keys)._asked_in_batches()
    task = Task(rules, format, seat=seat, reward=reward, target=target)
    return Grade(*asked.grade(task._core, opponent_for(task, opponent), threads, progress))


def exploitability(
    agent: AgentFunction | _Player,
    rules: Rules | str | Data | None = None,
    format: Format | str | Data | None = None,
    *,
    observation: str | None = None,
    dtype: DTypeLike | None = None,
    mask_dtype: DTypeLike | None = None,
    keys: Keys | None = None,
    threads: int | None = None,
    progress: _Progress | None = None,
) -> float:
    """The exact return of the best reply to `agent`, averaged over both seats: 0 for perfect play, and 1 at most.

    `agent` is a function of `(obs, mask)` or any strategy. The game is the strategy's own, or else classic "rounds".
    """
    form = observation, dtype, mask_dtype, keys
    player: Any = agent
    if any(option is not None for option in form) or _takes_two(agent):
        player = _as_agent(player, *form)
    return _rl_exploitability(player, rules, format, threads, progress)


def _takes_two(function: Any) -> bool:
    """Tells `fn(obs, mask)` from `fn(position)`. Whatever can be called with two arguments is taken for the first."""
    if not callable(function):
        return False
    try:
        inspect.signature(function).bind("obs", "mask")
    except TypeError:
        return False
    return True


def _as_agent(
    agent: AgentFunction,
    observation: str | None,
    dtype: DTypeLike | None,
    mask_dtype: DTypeLike | None,
    keys: Keys | None,
) -> Agent:
    if isinstance(agent, Agent) and all(option is None for option in (observation, dtype, mask_dtype, keys)):
        return agent
    return Agent(agent, "vector" if observation is None else observation, dtype=dtype, mask_dtype=mask_dtype, keys=keys)
