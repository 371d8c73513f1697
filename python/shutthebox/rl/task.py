"""What an agent is to learn: numbered actions, observations and a reward."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from shutthebox._native import Action, Format, Game, Position, Rules, _RlTask
from shutthebox.rl.arrays import read_batch

if TYPE_CHECKING:
    from shutthebox._native import _Player


class Task:
    """A game as one seat sees it; frozen and hashable.

    The actions are every move that the rules have, in canonical order, then one die, all the dice, and pass. `reward`
    is "score" (minus the score; the default) or "shut" (1 for a shut box) alone, and "result" (1, 0, -1) in a match.
    """

    __slots__ = ("_core",)

    def __init__(
        self,
        rules: Rules | str | None = None,
        format: Format | str = "solo",
        *,
        seat: int = 0,
        reward: str | None = None,
    ) -> None:
        self._core = _RlTask(rules, format, seat, reward)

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
        """What an episode pays at its end: "score", "shut" or "result"."""
        return self._core.arguments()[3]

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

    def to_number(self, action: Action | Iterable[SupportsIndex]) -> int:
        """The number of an action, or of shutting these tiles."""
        return self._core.to_number(action)

    def vector(self, game: Game | Position) -> NDArray[np.int8]:
        """What the agent observes of a game, as a vector."""
        return self._core.vector(game)

    def index(self, game: Game | Position) -> int:
        """What the agent observes of a game, as a state index."""
        return self._core.index(game)

    def mask(self, game: Game | Position) -> NDArray[np.int8]:
        """1 for each legal action: pass alone if the game is over or another seat is to move."""
        return self._core.mask(game)

    def payoff(self, game: Game | Position) -> float:
        """What the agent is paid on getting here: nothing before the end."""
        return self._core.payoff(game)

    def to_vectors(self, obs: Any) -> NDArray[np.int8]:
        """A batch of observations of any kind, as vectors."""
        return self._core.to_vectors(read_batch(obs, self.observation_size))

    def to_indices(self, obs: Any) -> NDArray[np.int64]:
        """A batch of observations of any kind, as state indices."""
        return self._core.to_indices(read_batch(obs, self.observation_size))

    def __eq__(self, other: object) -> bool:
        return self._core.arguments() == other._core.arguments() if isinstance(other, Task) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._core.arguments())

    def __repr__(self) -> str:
        return f"Task({self.rules!r}, {self.format!r}, seat={self.seat}, reward={self.reward!r})"

    def __getstate__(self) -> tuple[Rules, Format, int, str]:
        return self._core.arguments()

    def __setstate__(self, arguments: tuple[Rules, Format, int, str]) -> None:
        self._core = _RlTask(*arguments)


def opponent_for(task: Task, opponent: _Player | None) -> _Player | None:
    """A match is played against the hard bot unless another is named."""
    return "hard" if opponent is None and task.format.players > 1 else opponent
