"""Many environments that step together, natively."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike, DTypeLike

from shutthebox._data import Data
from shutthebox._native import Format, Rules
from shutthebox.rl.arrays import Form, Keys, Mask
from shutthebox.rl.native_batch import NativeBatch, Step
from shutthebox.rl.starts import Options, read_starts
from shutthebox.rl.task import Task, opponent_for

if TYPE_CHECKING:
    from shutthebox._native import _Player


class BatchEnv(NativeBatch):
    """`num_envs` environments. One whose episode ends starts the next within the same step.

    Episode e of environment i has the dice of `Game(seed=seed, index=i * 2**32 + e)`, whatever the size of the batch.

    opponent: any strategy, which plays every other seat of a match; the hard bot by default.
    seat, reward, target: see `Task`.
    observation: "vector", "index", or "dict" with two `keys`, by default "observations" and "action_mask".
    dtype, mask_dtype: the types of vectors and of masks, float32 and bool by default. State indices are always int64.
    illegal: an illegal action "end"s the episode with the worst reward, or "raise"s before any environment has moved.
    seed: without one, the first reset draws it.
    """

    def __init__(
        self,
        num_envs: int,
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
        seed: int | str | None = None,
    ) -> None:
        task = Task(rules, format, seat=seat, reward=reward, target=target)
        form = Form(observation, dtype, mask_dtype, keys)
        super().__init__(num_envs, task, opponent_for(task, opponent), form, illegal, seed)

    def reset(self, seed: int | str | None = None, options: Options = None) -> tuple[Any, Mask]:
        """Starts a new episode everywhere, and returns `obs, mask`. With a seed, the dice start over from it.

        `options["position"]` is where these episodes start: one position, or a list with one or None for each.
        """
        self._reset(seed, read_starts(self.task, options, self.num_envs))
        return self._observe()

    def observe(self) -> tuple[Any, Mask]:
        """The present `obs, mask`, in fresh arrays."""
        return self._observe()

    # `out` is not keyword-only, since Python calls such a function more slowly.
    def step(self, actions: ArrayLike, out: Step | None = None) -> Step:
        """Takes one action in each environment, and returns `obs, mask, reward, done`.

        Where `done` is set, `obs` and `mask` belong to the next episode. The arrays are fresh, unless `out` gives four
        to fill, such as those of an earlier step.
        """
        return self._step(actions, True) if out is None else self._step_into(actions, out)

    def __repr__(self) -> str:
        return f"<BatchEnv of {self.num_envs}: {self.task!r}>"
