"""The native batch as a Gymnasium vector environment."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import DTypeLike, NDArray

from shutthebox._data import Data
from shutthebox._native import Format, Rules
from shutthebox.errors import InvalidArgumentError
from shutthebox.rl import rendering, spaces
from shutthebox.rl.arrays import Keys, Mask
from shutthebox.rl.batch import BatchEnv
from shutthebox.rl.mask_check import IN_INFO, MaskCheck
from shutthebox.rl.seeds import SEEDS, read_seed, seed_of
from shutthebox.rl.starts import read_starts

if TYPE_CHECKING:
    from shutthebox._native import _Player

Flags = NDArray[np.bool_]
_FIXED_WHEN_MADE = ("rules", "format", "opponent", "seat", "reward", "target", "observation", "illegal")


class ShutTheBoxVectorEnv(VectorEnv[Any, Any, Any]):
    """`make_vec` of `ShutTheBox-v1`: the episodes of a `SyncVectorEnv` of `ShutTheBoxEnv`, stepped natively.

    `autoreset_mode` is an `AutoresetMode` or its value. An episode is truncated after `max_episode_steps`. The other
    arguments are those of `ShutTheBoxEnv`.
    """

    metadata = rendering.metadata() | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        rules: Rules | str | Data | None = None,
        format: Format | str | Data = "solo",
        *,
        opponent: _Player | None = None,
        seat: int = 0,
        reward: str | None = None,
        target: int | None = None,
        observation: str = "vector",
        dtype: DTypeLike | None = None,
        mask_dtype: DTypeLike | None = None,
        keys: Keys | None = None,
        illegal: str = "end",
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.autoreset_mode = _read_mode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.render_mode = rendering.check_render_mode(render_mode)
        self._batch = BatchEnv(
            num_envs,
            rules,
            format,
            opponent=opponent,
            seat=seat,
            reward=reward,
            target=target,
            observation=observation,
            dtype=dtype,
            mask_dtype=spaces.mask_type(mask_dtype),
            keys=keys,
            illegal=illegal,
        )
        self.num_envs, self.task = self._batch.num_envs, self._batch.task
        self._batch._mask_check = MaskCheck(self.num_envs, IN_INFO)
        self.single_action_space = spaces.action_space(self.task)
        self.single_observation_space = spaces.observation_space(self.task, self._batch._form)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        # Copying these is quicker than filling new arrays.
        self._all, self._none = np.ones(self.num_envs, np.bool_), np.zeros(self.num_envs, np.bool_)
        self.max_episode_steps = _read_limit(max_episode_steps)
        self._steps = np.zeros(self.num_envs, np.int64)
        self._seeds: dict[int, int] = {}
        self._started = False
        self._own_attributes: dict[str, tuple[Any, ...]] = {}

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Starts an episode everywhere, or where `options["reset_mask"]` is set, and returns `obs, info`.

        `seed` has an entry for each environment, or is one number, which gives environment i `seed + i`.
        `options["position"]` is as for `BatchEnv.reset`.
        """
        starts = read_starts(self.task, options, self.num_envs, ["reset_mask"])
        seeds = _read_seeds(seed, self.num_envs)
        if None in seeds and not self._started:
            own_seeds = _read_seeds(seed_of(self), self.num_envs)
            seeds = [own if given is None else given for own, given in zip(own_seeds, seeds, strict=True)]
        chosen = self._take_reset_mask(options)
        if None not in seeds and chosen.all():
            super().reset(seed=None if seed is None else seeds[0])
            self._batch.reset(seeds[0])  # This seeds `sample`.
        for env in np.flatnonzero(chosen).tolist():
            self._batch._core.restart(env, seeds[env])
            if (given := seeds[env]) is not None:
                self._seeds[env] = given
        self._batch._core.finish_reset([(env, start) for env, start in starts if chosen[env]])
        self._steps[chosen] = 0
        self._started = True
        obs, mask = self._batch.observe()
        if self.render_mode == "human":
            self.render()
        return obs, _info(mask, self._none.copy(), chosen)

    def step(self, actions: Any) -> tuple[Any, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        """Returns `obs, reward, terminated, truncated, info`, in fresh arrays."""
        batch, mode = self._batch, self.autoreset_mode
        if not self._started:
            raise ResetNeeded("call reset() before step()")
        if mode is AutoresetMode.DISABLED and (ended := batch._core.ended()).any():
            raise ResetNeeded(f"environment {ended.argmax()} has ended; reset it with options={{'reset_mask': ...}}")
        restarting = None if self.max_episode_steps is None else batch._core.ended()
        obs, mask, reward, terminated = batch._step(actions, False)
        # Counting is several times quicker than `any`.
        results = self._results(terminated) if np.count_nonzero(terminated) else {}
        truncated = self._none.copy() if restarting is None else self._truncate(restarting)
        done = terminated if restarting is None else terminated | truncated
        if mode is AutoresetMode.SAME_STEP and np.count_nonzero(done):
            obs, info = self._restart(obs, _info(mask, batch.illegal, done) | results, done)
        else:
            info = _info(mask, batch.illegal, self._all) | results
        if self.render_mode == "human":
            self.render()
        return obs, reward, terminated, truncated, info

    def _results(self, terminated: Flags) -> dict[str, Any]:
        score, shut = self._batch._results()
        return {"score": score, "_score": terminated.copy(), "shut": shut, "_shut": terminated.copy()}

    def _truncate(self, restarting: Flags) -> Flags:
        self._steps = np.where(restarting, 0, self._steps + 1)
        truncated: Flags = self._steps == self.max_episode_steps
        self._batch._core.truncate(truncated)
        return truncated

    def _restart(self, final_obs: Any, final_info: dict[str, Any], done: Flags) -> tuple[Any, dict[str, Any]]:
        """The observations and info after starting an episode wherever one is `done`."""
        self._batch._core.restart_ended()
        if self.max_episode_steps is not None:
            self._steps[done] = 0
        obs, mask = self._batch.observe()
        info = _info(mask, self._none.copy(), self._all)
        info["final_obs"] = self._one_by_one(final_obs, done) if isinstance(final_obs, dict) else final_obs
        info["final_info"], info["_final_obs"], info["_final_info"] = final_info, done.copy(), done.copy()
        return obs, info

    def action_masks(self) -> Flags:
        """A row for each environment, with True for each legal action."""
        return self._batch._legal()

    def sample(self) -> NDArray[np.int64]:
        """A random legal action for each environment. A seeded reset of them all seeds this too."""
        return self._batch.sample()

    def render(self) -> Any:
        """Each position: an image under "rgb_array", text under "ansi", or printed under "human"."""
        return tuple(rendering.render(self._batch.position(env), self.render_mode) for env in range(self.num_envs))

    def call(self, name: str) -> tuple[Any, ...]:
        """Each environment's `position`, `np_random_seed`, `action_masks`, `render`, or other attribute.

        A seed is -1 if it is not known, as in Gymnasium.
        """
        if name in self._own_attributes:
            return tuple(value() if callable(value) else value for value in self._own_attributes[name])
        if name == "np_random_seed":
            if not self._started:
                return tuple(_read_seeds(seed_of(self), self.num_envs))
            return tuple(self._seeds.get(env, -1) for env in range(self.num_envs))
        if name == "position":
            return tuple(map(self._batch.position, range(self.num_envs)))
        if name in ("action_masks", "render"):
            return tuple(getattr(self, name)())
        shared = getattr(self, f"single_{name}" if name.endswith("_space") else name)
        if callable(shared):
            raise InvalidArgumentError(f"{name} cannot be called for each environment; call it on the batch")
        return (shared,) * self.num_envs

    get_attr = call

    def set_attr(self, name: str, values: Any) -> None:
        """Sets the `render_mode`, or an attribute of the caller's own: to one value, or to a list with one for each."""
        each = tuple(values) if isinstance(values, list | tuple) else (values,) * self.num_envs
        if len(each) != self.num_envs:
            raise InvalidArgumentError(f"give one value, or one for each of the {self.num_envs}, not {len(each)}")
        if name == "render_mode":
            if any(mode != each[0] for mode in each):
                raise InvalidArgumentError("the environments of a batch share one render_mode")
            self.render_mode = rendering.check_render_mode(each[0])
        elif name == "position":
            raise InvalidArgumentError('a position is set by reset(options={"position": ...})')
        elif name in dir(self) or name in _FIXED_WHEN_MADE:
            raise InvalidArgumentError(f"{name} cannot be set for the environments of a batch; make another batch")
        else:
            self._own_attributes[name] = each

    def _one_by_one(self, obs: Any, done: Flags) -> NDArray[np.object_]:
        """Gymnasium indexes final observations by environment, which a dict of arrays does not allow."""
        final = np.full(self.num_envs, None, object)
        for env in np.flatnonzero(done).tolist():
            final[env] = spaces.observation_of(obs, env)
        return final

    def _take_reset_mask(self, options: dict[str, Any] | None) -> Flags:
        """It is taken out of the options, as Gymnasium's own vector environments do."""
        chosen = np.asarray((options or {}).get("reset_mask", self._all))
        if chosen.dtype != np.bool_ or chosen.shape != (self.num_envs,):
            raise InvalidArgumentError(
                f"reset_mask must be bool of shape ({self.num_envs},), not {chosen.dtype} of shape {chosen.shape}"
            )
        if not self._started and not chosen.all():
            raise ResetNeeded("the first reset must be of every environment; leave out reset_mask")
        if options:
            options.pop("reset_mask", None)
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


def _read_limit(steps: int | None) -> int | None:
    """As in `gymnasium.make`, -1 means none."""
    if steps is None or operator.index(steps) == -1:
        return None
    if steps < 1:
        raise InvalidArgumentError(f"max_episode_steps must be 1 or more, not {steps}")
    return int(steps)


def _read_seeds(seed: Any, count: int) -> list[int | None]:
    """All are checked here, so that a bad one restarts no environment."""
    if seed is None:
        return [None] * count
    if not np.ndim(seed):
        if (first := read_seed(seed)) + count > SEEDS:
            raise InvalidArgumentError(f"the seed {seed} leaves no room below 2**64 for {count} environments")
        return list(range(first, first + count))
    if len(seed) != count:
        raise InvalidArgumentError(f"there must be a seed for each of the {count} environments, not {len(seed)}")
    return [None if each is None else read_seed(each) for each in seed]
