"""Ground truth: optimal values, the decision process itself, and the exact grade of any agent."""

from __future__ import annotations

import inspect
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from shutthebox._data import Data, FieldsAsData
from shutthebox._native import Format, Position, Rules, _rl_exploitability, _RlOptimal
from shutthebox.errors import InvalidArgumentError, TooLargeError
from shutthebox.rl.agent import Agent, AgentFunction
from shutthebox.rl.arrays import Keys, read_batch
from shutthebox.rl.task import Task, TaskAgent, opponent_for

if TYPE_CHECKING:
    from shutthebox._native import _CorePlayer, _Player, _Progress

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

    def _as_player(self, rules: Rules, format: Format) -> _CorePlayer:
        return self._core.as_player()

    def _name(self) -> str:
        return repr(self)

    def _replies_to(self) -> _Player | None:
        return self.opponent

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
    format: Format | str | Data | None = None,
    *,
    opponent: _Player | None = None,
    seat: int | None = None,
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

    An `Optimal`, or the agent of a task, is graded in its own task unless another opponent, seat or reward is given,
    and refuses other rules or another format. For any other agent the defaults are those of `BatchEnv`.
    """
    asked = _as_agent(agent, observation, dtype, mask_dtype, keys)
    task = _task_to_grade(asked, rules, format, seat, reward, target)
    opponent = opponent_for(task, asked._replies_to() if opponent is None else opponent)
    if isinstance(agent, Optimal) and task.seat != agent.task.seat:
        # Its own answers are for its own seat, but as a strategy it plays in any.
        asked = task.agent(agent)
    return Grade(*asked._asked_in_batches().grade(task._core, opponent, threads, progress))


def _task_to_grade(
    agent: Agent,
    rules: Rules | str | Data | None,
    format: Format | str | Data | None,
    seat: int | None,
    reward: str | None,
    target: int | None,
) -> Task:
    """What the caller leaves out is taken from the agent's own task."""
    own = agent._made_for()
    if own is None:
        return Task(
            rules, "solo" if format is None else format, seat=0 if seat is None else seat, reward=reward, target=target
        )
    own_rules, own_format, own_seat, own_reward, own_target = own.arguments()
    own.start_from(Position(own_rules if rules is None else rules, own_format if format is None else format))
    if reward in (None, own_reward) and target is None:
        reward, target = own_reward, own_target
    return Task(own_rules, own_format, seat=own_seat if seat is None else seat, reward=reward, target=target)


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

    `agent` is a function of `(obs, mask)` or any strategy. The game is its own, if it has one. Else the rules are
    classic, and the format must be named for a function or an `Agent`, and is "rounds" for any other strategy.
    """
    form = observation, dtype, mask_dtype, keys
    player: Any = agent
    if any(option is not None for option in form) or _takes_two(agent):
        player = _as_agent(player, *form)
    own_format = getattr(player, "format", None)
    if format is None and callable(player) and not (isinstance(own_format, Format) and own_format.players > 1):
        raise InvalidArgumentError('name the format that the agent plays in, such as format="duel" or "rounds"')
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
