"""Many environments that step together, natively."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy import empty
from numpy.typing import ArrayLike, NDArray

from shutthebox._native import Format, Position, Rules, _RlBatch
from shutthebox.errors import InvalidArgumentError
from shutthebox.rl.arrays import as_dict, check_observation, read_integers
from shutthebox.rl.task import Task, opponent_for

if TYPE_CHECKING:
    from shutthebox._native import _Player

Mask = NDArray[np.int8]
Step = tuple[Any, Mask, NDArray[np.float64], NDArray[np.bool_]]

_INT8, _INT64, _FLOAT64, _BOOL = (np.dtype(kind) for kind in (np.int8, np.int64, np.float64, np.bool_))
# Up to this size, copying results into new arrays is quicker than writing them there.
_SMALL = 512


def _keep_memory_for(entries: int) -> None:
    """Saves a step that returns so many entries from faulting in each page anew, which makes it three times slower.

    glibc gives free memory back to the system once that is twice the largest block below 32 MiB that it has freed.
    """
    empty(min(16 * entries, 31 << 20), _INT8)


class BatchEnv:
    """`num_envs` environments. One whose episode ends starts the next within the same step.

    Episode e of environment i has the dice of `Game(seed=seed, index=i * 2**32 + e)`, whatever the size of the batch.

    opponent: any strategy, which plays every other seat of a match; the hard bot by default.
    seat, reward: see `Task`.
    observation: "vector", "index", or "dict" with the keys "observations" and "action_mask".
    illegal: an illegal action "end"s the episode with the worst reward, or "raise"s before any environment has moved.
    """

    def __init__(
        self,
        num_envs: int,
        rules: Rules | str | None = None,
        format: Format | str = "solo",
        *,
        opponent: _Player | None = None,
        seat: int = 0,
        reward: str | None = None,
        observation: str = "vector",
        illegal: str = "end",
        seed: int | None = None,
    ) -> None:
        self.task = Task(rules, format, seat=seat, reward=reward)
        self.opponent = opponent_for(self.task, opponent)
        self.observation = check_observation(observation)
        self._on_illegal = illegal
        self._core = self._make_core(num_envs, seed)
        self.num_envs = int(num_envs)
        self._untouched = True
        self._is_small = self.num_envs <= _SMALL and observation == "vector"
        by_index = observation == "index"
        self._obs_shape = (self.num_envs,) if by_index else (self.num_envs, self.task.observation_size)
        self._obs_dtype = _INT64 if by_index else _INT8
        self._mask_shape = (self.num_envs, self.task.num_actions)
        _keep_memory_for(self.num_envs * (self.task.observation_size + self.task.num_actions))

    def _make_core(self, num_envs: int, seed: int | None) -> _RlBatch:
        return _RlBatch(self.task._core, self.opponent, num_envs, seed, self._on_illegal, self.observation == "index")

    def reset(self, seed: int | None = None) -> tuple[Any, Mask]:
        """Starts a new episode everywhere, and returns `obs, mask`. With a seed, the dice start over from it."""
        if seed is not None or not self._untouched:
            self._core.reset(seed)
        self._untouched = False
        return self.observe()

    def observe(self) -> tuple[Any, Mask]:
        """The present `obs, mask`, in fresh arrays."""
        obs, mask = empty(self._obs_shape, self._obs_dtype), empty(self._mask_shape, _INT8)
        self._core.observe(obs, mask)
        return (as_dict(obs, mask.copy()) if self.observation == "dict" else obs), mask

    # `out` is not keyword-only, since Python calls such a function more slowly.
    def step(self, actions: ArrayLike, out: Step | None = None) -> Step:
        """Takes one action in each environment, and returns `obs, mask, reward, done`.

        Where `done` is set, `obs` and `mask` belong to the next episode. The arrays are fresh, unless `out` gives four
        to fill, such as those of an earlier step.
        """
        if out is None and self._is_small and (result := self._core.step_small(actions)):
            self._untouched = False
            return result
        return self._step(actions, True, out)

    def _step(self, actions: ArrayLike, restart: bool, out: Step | None = None) -> Step:
        """Without `restart`, an episode that ends is observed as it ended, and the next step only starts another."""
        if out is None:
            obs, mask = empty(self._obs_shape, self._obs_dtype), empty(self._mask_shape, _INT8)
            reward, done = empty(self.num_envs, _FLOAT64), empty(self.num_envs, _BOOL)
        else:
            obs, mask, reward, done = out
            if isinstance(obs, dict):
                return self._step_into_dict(actions, restart, out)
        if not self._core.step(actions, restart, obs, mask, reward, done):
            self._core.step(self._read_actions(actions), restart, obs, mask, reward, done)
        self._untouched = False
        if self.observation == "dict":
            return as_dict(obs, mask.copy() if out is None else mask), mask, reward, done
        return obs, mask, reward, done

    def _step_into_dict(self, actions: ArrayLike, restart: bool, out: Step) -> Step:
        obs, mask, reward, done = out
        inner = obs["action_mask"]
        if not (isinstance(inner, np.ndarray) and inner.shape == self._mask_shape and inner.flags.writeable):
            raise InvalidArgumentError(f'obs["action_mask"] must be a writable array of shape {self._mask_shape}')
        self._step(actions, restart, (obs["observations"], mask, reward, done))
        inner[:] = mask
        return obs, mask, reward, done

    def _read_actions(self, actions: ArrayLike) -> NDArray[np.int64]:
        array = read_integers(actions, "actions")
        if array.shape != (self.num_envs,):
            raise InvalidArgumentError(f"actions must have the shape ({self.num_envs},), not {array.shape}")
        return array

    def sample(self, out: NDArray[np.int64] | None = None) -> NDArray[np.int64]:
        """A random legal action for each environment. It is seeded too, and leaves the dice as they are."""
        if out is None and self._is_small:
            return self._core.sample_small()
        actions = empty(self.num_envs, _INT64) if out is None else out
        self._core.sample(actions)
        return actions

    @property
    def illegal(self) -> NDArray[np.bool_]:
        """Where the last step's action was illegal."""
        return self._core.illegal()

    def position(self, env: int) -> Position:
        """The position of one environment."""
        return self._core.position(env)

    def __repr__(self) -> str:
        return f"<BatchEnv of {self.num_envs}: {self.task!r}>"

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_core": self._core.snapshot()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._core = self._make_core(self.num_envs, 0)
        self._core.restore(state["_core"])
