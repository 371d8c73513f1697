"""What `BatchEnv` and `SelfPlayEnv` have in common: the core's batch, and the arrays that it fills."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy import empty
from numpy.typing import ArrayLike, NDArray

from shutthebox._native import Position, _RlBatch
from shutthebox.errors import InvalidArgumentError
from shutthebox.rl import rendering
from shutthebox.rl.arrays import INT8, INT64, Form, Mask, read_integers
from shutthebox.rl.task import Task

if TYPE_CHECKING:
    from shutthebox._native import _Player

Players = NDArray[np.int64] | None
Step = tuple[Any, Mask, NDArray[np.float64], NDArray[np.bool_]]

_FLOAT64, _BOOL = np.dtype(np.float64), np.dtype(np.bool_)
# Up to this size the core makes the arrays, which is quicker. It could not report a lack of memory for larger ones.
_SMALL = 4096


def _keep_memory_for(size: int) -> None:
    """Saves a step that returns so many bytes from faulting in each page anew, which makes it three times slower.

    glibc gives free memory back to the system once that is twice the largest block below 32 MiB that it has freed.
    """
    empty(min(16 * size, 31 << 20), INT8)


class NativeBatch:
    def __init__(
        self, num_envs: int, task: Task, opponent: _Player | None, form: Form, illegal: str, seed: int | str | None
    ) -> None:
        self.task = task
        self.opponent = opponent
        self.observation = form.observation
        self._form, self._on_illegal = form, illegal
        self._make_core(num_envs, seed)
        self.num_envs = int(num_envs)
        self._untouched = True
        self._is_small = self.num_envs <= _SMALL
        self._obs_shape = (self.num_envs,) if form.by_index else (self.num_envs, task.observation_size)
        self._mask_shape = (self.num_envs, task.num_actions)
        self._reward_shape: tuple[int, ...] = (self.num_envs,)

    def _make_core(self, num_envs: int, seed: int | str | None) -> None:
        task, form = self.task, self._form
        self._core = _RlBatch(task._core, self.opponent, num_envs, seed, self._on_illegal, form.by_index)
        row = task.observation_size * form.dtype.itemsize + task.num_actions * form.mask_dtype.itemsize
        _keep_memory_for(int(num_envs) * row)

    def _reset(self, seed: int | str | None, starts: list[tuple[int, Position]]) -> None:
        if seed is not None or not self._untouched:
            self._core.reset(seed)
        self._untouched = False
        self._core.set_up(starts)

    def _observe(self, players: Players = None) -> tuple[Any, Mask]:
        obs, mask = empty(self._obs_shape, self._form.core_dtype), empty(self._mask_shape, INT8)
        self._core.observe(obs, mask, players)
        return (obs, mask) if self._form.is_core else self._form.show(obs, mask)

    def _step(self, actions: ArrayLike, restart: bool, players: Players = None) -> Step:
        """Without `restart`, an episode that ends is observed as it ended, and the next step only starts another."""
        obs, mask = empty(self._obs_shape, self._form.core_dtype), empty(self._mask_shape, INT8)
        reward, done = empty(self._reward_shape, _FLOAT64), empty(self.num_envs, _BOOL)
        if not self._core.step(actions, restart, obs, mask, reward, done, players):
            self._core.step(self._read_actions(actions), restart, obs, mask, reward, done, players)
        self._untouched = False
        return (obs, mask, reward, done) if self._form.is_core else (*self._form.show(obs, mask), reward, done)

    def _step_into(self, actions: ArrayLike, out: Step, players: Players = None) -> Step:
        form, (obs, mask, reward, done) = self._form, out
        vectors, mask_in_dict = map(obs.get, form.keys) if isinstance(obs, dict) else (obs, None)
        # The core fills arrays of its own types. Any other is checked here, and filled from one of those.
        core_obs, core_mask, copies = vectors, mask, []
        if form.dtype != form.core_dtype:
            core_obs = empty(self._obs_shape, form.core_dtype)
            copies.append((_writable(vectors, "obs", self._obs_shape, form.dtype), core_obs))
        if form.mask_dtype != INT8:
            core_mask = empty(self._mask_shape, INT8)
            copies.append((_writable(mask, "mask", self._mask_shape, form.mask_dtype), core_mask))
        if isinstance(obs, dict):
            copies.append((_writable(mask_in_dict, f'obs["{form.keys[1]}"]', self._mask_shape), core_mask))
        elif form.observation == "dict":
            obs = dict(zip(form.keys, (vectors, mask), strict=True))
        if copies:
            # The core checks only the arrays that it fills. A dict may hold the mask itself.
            own_mask = None if mask_in_dict is mask else mask_in_dict
            _check_apart([actions, vectors, mask, own_mask, reward, done, players])
        if not self._core.step(actions, True, core_obs, core_mask, reward, done, players):
            self._core.step(self._read_actions(actions), True, core_obs, core_mask, reward, done, players)
        self._untouched = False
        for array, source in copies:
            array[...] = source
        return obs, mask, reward, done

    def _read_actions(self, actions: ArrayLike) -> NDArray[np.int64]:
        array = read_integers(actions, "actions")
        if array.shape != (self.num_envs,):
            raise InvalidArgumentError(f"actions must have the shape ({self.num_envs},), not {array.shape}")
        return array

    def _results(self) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        """Where an episode has ended and the next has not started: the score, and whether the box was shut."""
        score, shut = np.zeros(self.num_envs, INT64), np.zeros(self.num_envs, _BOOL)
        self._core.results(score, shut)
        return score, shut

    def sample(self, out: NDArray[np.int64] | None = None) -> NDArray[np.int64]:
        """A random legal action for each environment. It is seeded too, and leaves the dice as they are."""
        if out is None and self._is_small:
            return self._core.sample_small()
        actions = empty(self.num_envs, INT64) if out is None else out
        self._core.sample(actions)
        return actions

    @property
    def illegal(self) -> NDArray[np.bool_]:
        """Where the last step's action was illegal."""
        return self._core.illegal()

    def position(self, env: int) -> Position:
        """The position of one environment."""
        return self._core.position(env)

    def render(self, env: int = 0, mode: str = "rgb_array") -> Any:
        """The position of one environment: an image under "rgb_array", text under "ansi", or printed under "human"."""
        return rendering.render(self.position(env), rendering.check_render_mode(mode))

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_core": self._core.snapshot()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._make_core(self.num_envs, 0)
        self._core.restore(state["_core"])


def _writable(array: Any, name: str, shape: tuple[int, ...], dtype: np.dtype[Any] | None = None) -> NDArray[Any]:
    fits = isinstance(array, np.ndarray) and array.shape == shape and array.flags.writeable
    if not fits or (dtype is not None and array.dtype != dtype):
        kind = "array" if dtype is None else f"{dtype} array"
        raise InvalidArgumentError(f"{name} must be a writable {kind} of shape {shape}")
    return np.asarray(array)


def _check_apart(given: Iterable[Any]) -> None:
    arrays = [array for array in given if isinstance(array, np.ndarray)]
    if any(map(_overlaps_itself, arrays)) or any(np.shares_memory(*pair) for pair in combinations(arrays, 2)):
        raise InvalidArgumentError("the arrays of out overlap; give each entry its own memory")


def _overlaps_itself(array: NDArray[Any]) -> bool:
    """Whether a stride is shorter than what it must step over, as `as_strided` allows."""
    span = array.itemsize
    for stride, length in sorted(zip(map(abs, array.strides), array.shape, strict=True)):
        if length > 1 and stride < span:
            return True
        span += stride * (length - 1)
    return False
