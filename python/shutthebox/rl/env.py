"""The Gymnasium environment."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import DTypeLike, NDArray

from shutthebox._data import Data
from shutthebox._native import Format, Position, Rules
from shutthebox.rl import rendering, spaces
from shutthebox.rl.arrays import Keys, Mask
from shutthebox.rl.batch import BatchEnv
from shutthebox.rl.mask_check import IN_INFO, MaskCheck
from shutthebox.rl.seeds import read_seed, seed_of
from shutthebox.rl.starts import read_starts

if TYPE_CHECKING:
    from shutthebox._native import _Player


class ShutTheBoxEnv(gymnasium.Env[Any, Any]):
    """`ShutTheBox-v1`: one seat of a game; the arguments are those of `BatchEnv`.

    `reset(seed=s)` plays the dice of `Game(seed=s)`, and each later `reset()` those of the next index. `info` has the
    `action_mask` and tells of an `illegal_action`; the last one also has the `score`, and whether the box was `shut`.
    A step after the end changes nothing and pays nothing. Masks in `info` and observations are int8 by default, which
    `action_space.sample` needs.
    """

    metadata = rendering.metadata()

    def __init__(
        self,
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
        render_mode: str | None = None,
    ) -> None:
        self.render_mode = rendering.check_render_mode(render_mode)
        self._batch = BatchEnv(
            1,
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
        self._batch._mask_check = MaskCheck(1, IN_INFO)
        self.task = self._batch.task
        self.action_space = spaces.action_space(self.task)
        self.observation_space = spaces.observation_space(self.task, self._batch._form)
        self._started = self._ended = False

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        """Starts an episode, and returns `obs, info`. It starts from `options["position"]`, if that is given."""
        starts = read_starts(self.task, options, 1)
        if seed is None:
            self._batch._reset(None if self._started else seed_of(self), starts)
        else:
            self._batch._reset(read_seed(seed), starts)
            super().reset(seed=int(seed))
        self._started, self._ended = True, False
        return self._report(*self._batch.observe(), False)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Returns `obs, reward, terminated, truncated, info`. No episode is truncated."""
        if not self._started:
            raise ResetNeeded("call reset() before step()")
        if self._ended:
            obs, info = self._report(*self._batch.observe(), False)
            return obs, 0.0, True, False, info
        obs, mask, reward, done = self._batch._step([action], False)
        self._ended = bool(done[0])
        obs, info = self._report(obs, mask, self._ended and bool(self._batch.illegal[0]))
        return obs, float(reward[0]), self._ended, False, info

    def _report(self, obs: Any, mask: Mask, illegal: bool) -> tuple[Any, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": mask[0], "illegal_action": illegal}
        if self._ended:
            score, shut = self._batch._results()
            info |= {"score": int(score[0]), "shut": bool(shut[0])}
        return spaces.observation_of(obs, 0), info

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each legal action."""
        return self._batch._legal().reshape(-1)

    @property
    def position(self) -> Position:
        """Where the game stands."""
        return self._batch.position(0)

    def render(self) -> Any:
        """The position: an image under "rgb_array", text under "ansi", or printed under "human"."""
        return rendering.render(self.position, self.render_mode)
