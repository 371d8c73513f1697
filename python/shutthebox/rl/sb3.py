"""The native batch as a Stable-Baselines3 `VecEnv`. Needs `stable-baselines3`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shutthebox._native import Format, Rules
from shutthebox.errors import InvalidArgumentError
from shutthebox.rl import spaces, text
from shutthebox.rl._needs import needs
from shutthebox.rl.batch import BatchEnv, Mask

with needs(__name__, "stable-baselines3", "stable_baselines3"):
    from stable_baselines3.common.vec_env import VecEnv

__all__ = ["ShutTheBoxVecEnv", "make_vec_env"]

_Indices = int | Iterable[int] | None


class ShutTheBoxVecEnv(VecEnv):
    """Steps `batch`. After `seed(s)`, the next reset gives environment i the seed `s + i`, as in a `DummyVecEnv`."""

    def __init__(self, batch: BatchEnv, render_mode: str | None = None) -> None:
        self.batch, self.task = batch, batch.task
        self.render_mode = text.check_render_mode(render_mode)
        self._actions: Any = None
        super().__init__(batch.num_envs, spaces.observation_space(batch), spaces.action_space(batch.task))
        self.metadata = {"render_modes": list(text.RENDER_MODES)}

    def reset(self) -> Any:
        """Starts a new episode everywhere, and returns the observations."""
        self.batch.reset(self._seeds[0])
        for env, seed in enumerate(self._seeds):
            if seed is not None:
                self.batch._core.restart(env, seed)
        self._reset_seeds()
        self._reset_options()
        return self.batch.observe()[0]

    def step_async(self, actions: NDArray[Any]) -> None:
        """Keeps the actions for `step_wait`."""
        self._actions = actions

    def step_wait(self) -> tuple[Any, NDArray[np.float32], NDArray[np.bool_], list[dict[str, Any]]]:
        """Returns `obs, reward, done, infos`. Where an episode ended, its info has the `terminal_observation`."""
        final, _, reward, done = self.batch._step(self._actions, False)
        infos: list[dict[str, Any]] = [
            {"illegal_action": illegal, "TimeLimit.truncated": False} for illegal in self.batch.illegal.tolist()
        ]
        for env in np.flatnonzero(done).tolist():
            infos[env]["terminal_observation"] = spaces.observation_of(final, env)
        self.batch._core.restart_ended()
        return self.batch.observe()[0], reward.astype(np.float32), done, infos

    def action_masks(self) -> Mask:
        """A row for each environment, with 1 for each legal action."""
        return self.batch.observe()[1]

    def env_method(self, method_name: str, *args: Any, indices: _Indices = None, **kwargs: Any) -> list[Any]:
        """Serves `action_masks`, which is how MaskablePPO asks for them."""
        if method_name != "action_masks":
            raise AttributeError(f"the environments of a batch have the method 'action_masks', not {method_name!r}")
        masks = self.action_masks(*args, **kwargs)
        return [masks[env] for env in self._get_indices(indices)]

    def get_attr(self, attr_name: str, indices: _Indices = None) -> list[Any]:
        """The environments share the attributes of this object."""
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: _Indices = None) -> None:
        """Sets an attribute, which can be done only for all the environments at once."""
        if set(self._get_indices(indices)) != set(range(self.num_envs)):
            raise InvalidArgumentError(f"the environments of a batch share {attr_name!r}; set it for all of them")
        setattr(self, attr_name, value)

    def env_is_wrapped(self, wrapper_class: type, indices: _Indices = None) -> list[bool]:
        """No Gymnasium wrapper is inside; `VecMonitor` does the work of `Monitor`."""
        return [False for _ in self._get_indices(indices)]

    def render(self, mode: str | None = None) -> Any:
        """Each position as text: returned under "ansi", printed under "human"."""
        mode = text.check_render_mode(mode) or self.render_mode
        return [text.render(self.batch.position(env), mode) for env in range(self.num_envs)]

    def close(self) -> None:
        """There is nothing to release, but every `VecEnv` has this."""


def make_vec_env(
    num_envs: int,
    rules: Rules | str | None = None,
    format: Format | str = "solo",
    *,
    render_mode: str | None = None,
    **keywords: Any,
) -> ShutTheBoxVecEnv:
    """A `VecEnv` on the `BatchEnv` with these arguments."""
    return ShutTheBoxVecEnv(BatchEnv(num_envs, rules, format, **keywords), render_mode)
