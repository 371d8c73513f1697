"""The native batch as a Gymnasium vector environment."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from shutthebox._native import Format, Rules
from shutthebox.errors import InvalidArgumentError
from shutthebox.rl import spaces, text
from shutthebox.rl.batch import BatchEnv, Mask

if TYPE_CHECKING:
    from shutthebox._native import _Player

Flags = NDArray[np.bool_]


class ShutTheBoxVectorEnv(VectorEnv[Any, Any, Any]):
    """What `gymnasium.make_vec` gives: the episodes of a `SyncVectorEnv` of `ShutTheBoxEnv`, stepped natively.

    `autoreset_mode` is an `AutoresetMode` or its value. The other arguments are those of `BatchEnv`.
    """

    metadata = {  # noqa: RUF012
        "render_modes": list(text.RENDER_MODES),
        "render_fps": 1,
        "autoreset_mode": AutoresetMode.SAME_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        rules: Rules | str | None = None,
        format: Format | str = "solo",
        *,
        opponent: _Player | None = None,
        seat: int = 0,
        reward: str | None = None,
        observation: str = "vector",
        illegal: str = "end",
        autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
        render_mode: str | None = None,
    ) -> None:
        self.autoreset_mode = _read_mode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.render_mode = text.check_render_mode(render_mode)
        self._batch = BatchEnv(
            num_envs,
            rules,
            format,
            opponent=opponent,
            seat=seat,
            reward=reward,
            observation=observation,
            illegal=illegal,
        )
        self.num_envs, self.task = self._batch.num_envs, self._batch.task
        self.single_action_space = spaces.action_space(self.task)
        self.single_observation_space = spaces.observation_space(self._batch)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        # Copying these is quicker than filling new arrays.
        self._all, self._none = np.ones(self.num_envs, np.bool_), np.zeros(self.num_envs, np.bool_)
        self._started = False

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Starts an episode everywhere, or where `options["reset_mask"]` is set, and returns `obs, info`.

        `seed` has an entry for each environment, or is one number, which gives environment i `seed + i`.
        """
        seeds, chosen = _read_seeds(seed, self.num_envs), self._read_reset_mask(options)
        if seeds[0] is not None and chosen.all():
            super().reset(seed=seeds[0])
            self._batch.reset(seeds[0])  # This seeds `sample`.
        for env in np.flatnonzero(chosen).tolist():
            self._batch._core.restart(env, seeds[env])
        self._started = True
        obs, mask = self._batch.observe()
        if self.render_mode == "human":
            self.render()
        return obs, _info(mask, self._none.copy(), chosen)

    def step(self, actions: Any) -> tuple[Any, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        """Returns `obs, reward, terminated, truncated, info`, in fresh arrays. No episode is truncated."""
        batch, mode = self._batch, self.autoreset_mode
        if not self._started:
            raise ResetNeeded("call reset() before step()")
        if mode is AutoresetMode.DISABLED and (ended := batch._core.ended()).any():
            raise ResetNeeded(f"environment {ended.argmax()} has ended; reset it with options={{'reset_mask': ...}}")
        if mode is AutoresetMode.SAME_STEP:
            obs, reward, done, info = self._step_and_restart(actions)
        else:
            obs, mask, reward, done = batch._step(actions, False)
            info = _info(mask, batch.illegal, self._all)
        if self.render_mode == "human":
            self.render()
        return obs, reward, done, self._none.copy(), info

    def _step_and_restart(self, actions: Any) -> tuple[Any, NDArray[np.float64], Flags, dict[str, Any]]:
        batch = self._batch
        final, final_mask, reward, done = batch._step(actions, False)
        illegal = batch.illegal
        batch._core.restart_ended()
        obs, mask = batch.observe()
        info = _info(mask, self._none.copy(), self._all)
        if done.any():
            info["final_obs"] = self._one_by_one(final, done) if isinstance(final, dict) else final
            info["final_info"] = _info(final_mask, illegal, done)
            info["_final_obs"], info["_final_info"] = done.copy(), done.copy()
        return obs, reward, done, info

    def action_masks(self) -> Mask:
        """A row for each environment, with 1 for each legal action."""
        return self._batch.observe()[1]

    def sample(self) -> NDArray[np.int64]:
        """A random legal action for each environment. A seeded reset of them all seeds this too."""
        return self._batch.sample()

    def render(self) -> Any:
        """Each position as text: returned under "ansi", printed under "human"."""
        return tuple(text.render(self._batch.position(env), self.render_mode) for env in range(self.num_envs))

    def _one_by_one(self, obs: Any, done: Flags) -> NDArray[np.object_]:
        """Gymnasium indexes final observations by environment, which a dict of arrays does not allow."""
        final = np.full(self.num_envs, None, object)
        for env in np.flatnonzero(done).tolist():
            final[env] = spaces.observation_of(obs, env)
        return final

    def _read_reset_mask(self, options: dict[str, Any] | None) -> Flags:
        chosen = np.asarray((options or {}).get("reset_mask", self._all))
        if chosen.dtype != np.bool_ or chosen.shape != (self.num_envs,):
            raise InvalidArgumentError(
                f"reset_mask must be bool of shape ({self.num_envs},), not {chosen.dtype} of shape {chosen.shape}"
            )
        return chosen


def _info(mask: Mask, illegal: Flags, present: Flags) -> dict[str, Any]:
    """Beside each key, Gymnasium expects one that tells which environments have it."""
    return {
        "action_mask": mask,
        "_action_mask": present.copy(),
        "illegal_action": illegal,
        "_illegal_action": present.copy(),
    }


def _read_mode(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        known = ", ".join(known.value for known in AutoresetMode)
        raise InvalidArgumentError(f"unknown autoreset mode {mode!r}; choose from {known}") from None


def _read_seeds(seed: Any, count: int) -> list[int | None]:
    """All are checked here, so that a bad one restarts no environment."""
    if seed is None:
        return [None] * count
    given = seed if np.ndim(seed) else range(operator.index(seed), operator.index(seed) + count)
    seeds = [None if each is None else operator.index(each) for each in given]
    if len(seeds) != count:
        raise InvalidArgumentError(f"there must be a seed for each of the {count} environments, not {len(seeds)}")
    for each in seeds:
        if each is not None and not 0 <= each < 2**64:
            raise InvalidArgumentError(f"a seed must be from 0 to 2**64 - 1, not {each}")
    return seeds
