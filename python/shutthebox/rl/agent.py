"""A function of observations and masks, as a strategy."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from shutthebox._names import name_of
from shutthebox._native import Format, Rules, _RlAgent, _RlTask
from shutthebox.errors import StrategyFailedError
from shutthebox.rl.arrays import Form, Keys, read_integers

if TYPE_CHECKING:
    from shutthebox._native import _CorePlayer, _Player

AgentFunction = Callable[[Any, Any], Any]


class Agent:
    """`fn(obs, mask)` as a strategy: an opponent, or a player in `play`, an evaluation, a solver or a simulation.

    `fn` gets a batch of what the mover's `Task` shows, in any seat, and returns an action or a row of probabilities for
    each. It is asked only where there is a choice.

    With `pad`, rows are repeated to fill a batch of 1, 32, 256, 512, or a multiple of 1024 (above 4096, of 4096), so
    that a compiled function meets few shapes. The other arguments are those of `BatchEnv`.
    """

    def __init__(
        self,
        fn: AgentFunction,
        observation: str = "vector",
        *,
        dtype: DTypeLike | None = None,
        mask_dtype: DTypeLike | None = None,
        keys: Keys | None = None,
        pad: bool = True,
    ) -> None:
        if not callable(fn):
            raise TypeError(
                f"the agent must be a function of (obs, mask), not {type(fn).__name__}; "
                "shutthebox.evaluate grades bots and strategies"
            )
        self._fn = fn
        self._form = Form(observation, dtype, mask_dtype, keys)
        self._pad = bool(pad)

    @property
    def observation(self) -> str:
        """What it is shown: "vector", "index" or "dict"."""
        return self._form.observation

    @property
    def rules(self) -> Rules | None:
        """Those of the task that it was made for, if any. They are the default wherever it plays."""
        task = self._made_for()
        return None if task is None else task.arguments()[0]

    @property
    def format(self) -> Format | None:
        """That of the task that it was made for, if any."""
        task = self._made_for()
        return None if task is None else task.arguments()[1]

    def __call__(self, obs: Any, mask: Any) -> Any:
        """The answer of `fn`."""
        return self._fn(obs, mask)

    def __repr__(self) -> str:
        return f"Agent({self._fn!r}, {self.observation!r})"

    def _as_player(self, rules: Rules, format: Format) -> _CorePlayer:
        """The core looks for this method on whatever it is given as a strategy."""
        return self._asked_in_batches().as_player(rules, format)

    def _asked_in_batches(self) -> _RlAgent:
        return _RlAgent(self._ask, self._form.by_index, self._pad, self._name(), self._made_for())

    def _name(self) -> str:
        """What a simulation calls it, so as not to add up the games of different players."""
        return self._fn._name() if isinstance(self._fn, Agent) else name_of(self._fn)

    def _made_for(self) -> _RlTask | None:
        return self._fn._made_for() if isinstance(self._fn, Agent) else None

    def _replies_to(self) -> _Player | None:
        """The opponent that it was solved against, if any."""
        return self._fn._replies_to() if isinstance(self._fn, Agent) else None

    def _answer(self, obs: Any, mask: Any) -> Any:
        """The answer for the core, which wants the probabilities of an agent that would draw from them."""
        return self._fn._answer(obs, mask) if isinstance(self._fn, Agent) else self(obs, mask)

    def _ask(self, obs: NDArray[Any], mask: NDArray[np.int8], count: int) -> NDArray[Any]:
        """The rows after the first `count` are padding."""
        shape = mask.shape
        answer = _as_array(self._answer(*self._form.show(obs, mask)))
        if answer.shape == shape:
            return np.ascontiguousarray(answer[:count], np.float64)
        if answer.shape == shape[:1]:
            return read_integers(answer[:count], "the agent's actions")
        raise StrategyFailedError(f"the agent's answer has the shape {answer.shape}, not ({shape[0]},) or {shape}")


def _as_array(answer: Any) -> NDArray[Any]:
    """NumPy refuses a PyTorch tensor that has a gradient, is on a GPU or is in bfloat16."""
    if hasattr(answer, "detach"):
        answer = answer.detach().cpu()
        answer = answer.double() if answer.is_floating_point() else answer
    return np.asarray(answer)
