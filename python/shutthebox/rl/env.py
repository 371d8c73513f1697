"""The Gymnasium environment."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import gymnasium
from gymnasium.error import ResetNeeded

from shutthebox._native import Format, Position, Rules
from shutthebox.rl import spaces, text
from shutthebox.rl.batch import BatchEnv, Mask

if TYPE_CHECKING:
    from shutthebox._native import _Player


class ShutTheBoxEnv(gymnasium.Env[Any, Any]):
    """One seat of a game; the arguments are those of `BatchEnv`.

    `reset(seed=s)` plays the dice of `Game(seed=s)`, and each later `reset()` those of the next index. `info` has the
    `action_mask` and tells of an `illegal_action`. A step after the end changes nothing and pays nothing.
    """

    metadata = {"render_modes": list(text.RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules | str | None = None,
        format: Format | str = "solo",
        *,
        opponent: _Player | None = None,
        seat: int = 0,
        reward: str | None = None,
        observation: str = "vector",
        illegal: str = "end",
        render_mode: str | None = None,
    ) -> None:
        self.render_mode = text.check_render_mode(render_mode)
        self._batch = BatchEnv(
            1, rules, format, opponent=opponent, seat=seat, reward=reward, observation=observation, illegal=illegal
        )
        self.task = self._batch.task
        self.action_space = spaces.action_space(self.task)
        self.observation_space = spaces.observation_space(self._batch)
        self._started = self._ended = False

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        """Starts an episode, and returns `obs, info`. There are no options."""
        obs, mask = self._batch.reset(seed)
        super().reset(seed=None if seed is None else int(seed))
        self._started, self._ended = True, False
        return self._report(obs, mask, False)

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
        return spaces.observation_of(obs, 0), {"action_mask": mask[0], "illegal_action": illegal}

    def action_masks(self) -> Mask:
        """1 for each legal action."""
        return self._batch.observe()[1].reshape(-1)

    @property
    def position(self) -> Position:
        """Where the game stands."""
        return self._batch.position(0)

    def render(self) -> Any:
        """The position as text: returned under "ansi", printed under "human"."""
        return text.render(self.position, self.render_mode)
