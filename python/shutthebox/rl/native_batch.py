"""What `BatchEnv` and `SelfPlayEnv` have in common: the core's batch, and the arrays that it fills."""

from __future__ import annotations

import contextlib
import secrets
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from shutthebox._native import Position, _RlBatch
from shutthebox.errors import InvalidArgumentError
from shutthebox.rl import rendering
from shutthebox.rl.arrays import BOOL, INT64, Form, Mask, read_integers
from shutthebox.rl.mask_check import MaskCheck
from shutthebox.rl.task import Task

if TYPE_CHECKING:
    from shutthebox._native import _Player

Step = tuple[Any, Mask, NDArray[np.float64], NDArray[np.bool_]]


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
        self._mask_check = MaskCheck(self.num_envs, "the second array that reset and step return")
        self._is_seeded = seed is not None
        # Until a reset or a step, the core stands at the start of its first episodes.
        self._untouched = True

    def _make_core(self, num_envs: int, seed: int | str | None) -> None:
        form = self._form.by_index, self._form.dtype, self._form.mask_dtype
        self._core = _RlBatch(self.task._core, self.opponent, num_envs, seed, self._on_illegal, form)

    def _reset(self, seed: int | str | None, starts: list[tuple[int, Position]]) -> None:
        if seed is None and not self._is_seeded:
            # Not before, so that copies of a new batch, and processes forked with one, have dice of their own.
            seed = secrets.randbits(64)
        if seed is not None or not self._untouched:
            self._core.reset(seed)
        self._is_seeded, self._untouched = True, False
        self._core.finish_reset(starts)

    def _observe(self) -> tuple[Any, Mask]:
        return self._form.pack(*self._core.observe())

    def _legal(self) -> NDArray[np.bool_]:
        """The masks as flags, whatever type they are shown in."""
        return self._core.observe()[1].astype(BOOL, copy=False)

    def _step(self, actions: ArrayLike, restart: bool, out: Any = None) -> tuple[Any, ...]:
        """A `Step` and, in self-play, the players after it.

        Without `restart`, an episode that ends is observed as it ended, and the next step only starts another.
        """
        step = self._core.step(actions, restart, out)
        if step is None:
            return self._step(self._read_actions(actions), restart, out)
        self._untouched = False
        if self._mask_check.is_watching:
            # Another thread may be in its own step by now. This one has been taken, and so must not be refused.
            with contextlib.suppress(RuntimeError):
                self._mask_check.count(int(step[3].sum()), int(self.illegal.sum()))
        if self._form.is_dict and out is None:
            return *self._form.pack(step[0], step[1]), *step[2:]
        return step

    def _step_into(self, actions: ArrayLike, out: Step, player: NDArray[np.int64] | None = None) -> Step:
        """`player` is the fifth array of self-play."""
        form, (obs, mask, reward, done) = self._form, out
        vectors, mask_in_dict = map(obs.get, form.keys) if isinstance(obs, dict) else (obs, mask)
        self._step(actions, True, (vectors, mask, reward, done, player, mask_in_dict))
        if form.is_dict and not isinstance(obs, dict):
            obs = dict(zip(form.keys, (vectors, mask), strict=True))
        return obs, mask, reward, done

    def _read_actions(self, actions: ArrayLike) -> NDArray[np.int64]:
        """A copy of the kind that the core takes."""
        array = read_integers(actions, "actions")
        if array.shape != (self.num_envs,):
            raise InvalidArgumentError(f"actions must have the shape ({self.num_envs},), not {array.shape}")
        return array.copy()

    def _results(self) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        """Where an episode has ended and the next has not started: the score, and whether the box was shut."""
        score, shut = np.zeros(self.num_envs, INT64), np.zeros(self.num_envs, BOOL)
        self._core.results(score, shut)
        return score, shut

    def sample(self, out: NDArray[np.int64] | None = None) -> NDArray[np.int64]:
        """A random legal action for each environment. It is seeded too, and leaves the dice as they are."""
        return self._core.sample(out)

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
        is_yet_to_draw = self._untouched and not self._is_seeded
        return {**vars(self), "_core": None if is_yet_to_draw else self._core.snapshot()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._make_core(self.num_envs, None)
        if state["_core"] is not None:
            self._core.restore(state["_core"])
