"""The native batch as a Stable-Baselines3 `VecEnv`. Needs `stable-baselines3`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shutthebox._data import Data
from shutthebox._native import Format, Rules
from shutthebox.errors import InvalidArgumentError
from shutthebox.rl import rendering, spaces
from shutthebox.rl._needs import needs
from shutthebox.rl.batch import BatchEnv
from shutthebox.rl.mask_check import IN_INFO, MaskCheck
from shutthebox.rl.seeds import read_seed
from shutthebox.rl.starts import read_starts

with needs(__name__, "stable-baselines3", "stable_baselines3"):
    from stable_baselines3.common.vec_env import VecEnv
    from stable_baselines3.common.vec_env.base_vec_env import tile_images

__all__ = ["ShutTheBoxVecEnv", "make_vec_env"]

_Indices = int | Iterable[int] | None


class ShutTheBoxVecEnv(VecEnv):
    """Steps `batch`. After `seed(s)`, the next reset gives environment i the seed `s + i`, as in a `DummyVecEnv`."""

    def __init__(self, batch: BatchEnv, render_mode: str | None = None) -> None:
        self.batch, self.task = batch, batch.task
        self.render_mode = rendering.check_render_mode(render_mode)
        batch._mask_check = MaskCheck(batch.num_envs, IN_INFO)
        self._actions: Any = None
        super().__init__(
            batch.num_envs, spaces.observation_space(self.task, batch._form), spaces.action_space(self.task)
        )
        self.metadata = rendering.metadata()

    def reset(self) -> Any:
        """Starts a new episode everywhere, as `seed` and `set_options` have asked, and returns the observations."""
        seeds = [None if seed is None else read_seed(seed) for seed in self._seeds]
        options = enumerate(self._options)
        starts = [(env, start) for env, each in options for _, start in read_starts(self.task, each, 1)]
        self.batch.reset(seeds[0])
        for env, seed in enumerate(seeds):
            if seed is not None:
                self.batch._core.restart(env, seed)
        self.batch._core.finish_reset(starts)
        self._reset_seeds()
        self._reset_options()
        return self._show(range(self.num_envs))

    def _show(self, restarted: Iterable[int]) -> Any:
        obs, mask = self.batch.observe()
        for env in restarted:
            self.reset_infos[env] = {"action_mask": mask[env], "illegal_action": False}
        if self.render_mode == "human":
            self.render()
        return obs

    def step_async(self, actions: NDArray[Any]) -> None:
        """Keeps the actions for `step_wait`."""
        self._actions = actions

    def step_wait(self) -> tuple[Any, NDArray[np.float32], NDArray[np.bool_], list[dict[str, Any]]]:
        """Returns `obs, reward, done, infos`.

        Where an episode ended, its info has the `terminal_observation`, the `score` and whether the box was `shut`, and
        the mask for the next episode is in `reset_infos`.
        """
        final, masks, reward, done = self.batch._step(self._actions, False)
        infos: list[dict[str, Any]] = [
            {"action_mask": mask, "illegal_action": illegal, "TimeLimit.truncated": False}
            for mask, illegal in zip(masks, self.batch.illegal.tolist(), strict=True)
        ]
        ended, (scores, shut) = np.flatnonzero(done).tolist(), self.batch._results()
        for env in ended:
            last = spaces.observation_of(final, env)
            infos[env] |= {"terminal_observation": last, "score": int(scores[env]), "shut": bool(shut[env])}
        self.batch._core.restart_ended()
        return self._show(ended), reward.astype(np.float32), done, infos

    def action_masks(self) -> NDArray[np.bool_]:
        """A row for each environment, with True for each legal action."""
        return self.batch._legal()

    def env_method(self, method_name: str, *args: Any, indices: _Indices = None, **kwargs: Any) -> list[Any]:
        """Serves `action_masks`, which is how MaskablePPO asks for them, and `render`."""
        if method_name == "render":
            return [rendering.render(each, self.render_mode) for each in self.get_attr("position", indices)]
        if method_name != "action_masks":
            raise AttributeError(f"the environments of a batch have 'action_masks' and 'render', not {method_name!r}")
        masks = self.action_masks(*args, **kwargs)
        return [masks[env] for env in self._get_indices(indices)]

    def get_attr(self, attr_name: str, indices: _Indices = None) -> list[Any]:
        """Each environment has a `position` of its own, and shares the other attributes of this object."""
        if attr_name == "position":
            return [self.batch.position(range(self.num_envs)[env]) for env in self._get_indices(indices)]
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: _Indices = None) -> None:
        """Sets an attribute, which can be done only for all the environments at once."""
        if attr_name == "position":
            raise InvalidArgumentError("a position is set by set_options({'position': ...}), at the next reset")
        if set(self._get_indices(indices)) != set(range(self.num_envs)):
            raise InvalidArgumentError(f"the environments of a batch share {attr_name!r}; set it for all of them")
        setattr(self, attr_name, value)

    def env_is_wrapped(self, wrapper_class: type, indices: _Indices = None) -> list[bool]:
        """No Gymnasium wrapper is inside; `VecMonitor` does the work of `Monitor`."""
        return [False for _ in self._get_indices(indices)]

    def get_images(self) -> list[NDArray[np.uint8]]:
        """An image of each position."""
        return [self.batch.render(env) for env in range(self.num_envs)]

    def render(self, mode: str | None = None) -> Any:
        """One image of all positions under "rgb_array". Else each as text: returned under "ansi", or printed."""
        mode = rendering.check_render_mode(mode) or self.render_mode
        if mode == "rgb_array":
            return tile_images(self.get_images())
        return [rendering.render(each, mode) for each in self.get_attr("position")]

    def close(self) -> None:
        """There is nothing to release, but every `VecEnv` has this."""


def make_vec_env(
    num_envs: int,
    rules: Rules | str | Data | None = None,
    format: Format | str | Data = "solo",
    *,
    render_mode: str | None = None,
    **keywords: Any,
) -> ShutTheBoxVecEnv:
    """A `VecEnv` on the `BatchEnv` with these arguments."""
    return ShutTheBoxVecEnv(BatchEnv(num_envs, rules, format, **keywords), render_mode)
