"""Many matches in which the caller plays every seat."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from shutthebox._data import Data
from shutthebox._native import Format, Rules
from shutthebox.errors import InvalidFormatError
from shutthebox.rl.arrays import Form, Keys, Mask
from shutthebox.rl.native_batch import NativeBatch
from shutthebox.rl.starts import Options, read_starts
from shutthebox.rl.task import Task

Shown = tuple[Any, Mask, NDArray[np.int64]]
Step = tuple[Any, Mask, NDArray[np.int64], NDArray[np.float64], NDArray[np.bool_]]


class SelfPlayEnv(NativeBatch):
    """`num_envs` matches. Each shows what its mover, `player`, observes: that is, what `tasks[player]` does.

    The arguments and the dice are those of `BatchEnv`. An illegal action that ends a match costs its seat the worst
    reward, and pays the others nothing.
    """

    def __init__(
        self,
        num_envs: int,
        rules: Rules | str | Data | None = None,
        format: Format | str | Data = "duel",
        *,
        reward: str | None = None,
        observation: str = "vector",
        dtype: DTypeLike | None = None,
        mask_dtype: DTypeLike | None = None,
        keys: Keys | None = None,
        illegal: str = "end",
        seed: int | str | None = None,
    ) -> None:
        task = Task(rules, format, reward=reward)
        seats = task.format.players
        if seats == 1:
            raise InvalidFormatError("self-play needs a match of two or more; a BatchEnv plays solo")
        super().__init__(num_envs, task, None, Form(observation, dtype, mask_dtype, keys), illegal, seed)
        self.tasks = tuple(Task(rules, format, seat=seat) for seat in range(seats))

    def reset(self, seed: int | str | None = None, options: Options = None) -> Shown:
        """Starts a new match everywhere, as `BatchEnv.reset` does, and returns `obs, mask, player`."""
        self._reset(seed, read_starts(self.task, options, self.num_envs))
        return self.observe()

    def observe(self) -> Shown:
        """The present `obs, mask, player`, in fresh arrays."""
        return *self._observe(), self._core.players()

    def step(self, actions: ArrayLike, out: Step | None = None) -> Step:
        """Takes each mover's action, and returns `obs, mask, player, rewards, done`, with a reward for each seat.

        Where `done` is set, the first three belong to the next match. The arrays are fresh, unless `out` gives five.
        """
        if out is None:
            obs, mask, rewards, done, player = self._step(actions, True)
            return obs, mask, player, rewards, done
        obs, mask, player, rewards, done = out
        obs = self._step_into(actions, (obs, mask, rewards, done), player)[0]
        return obs, mask, player, rewards, done

    def __repr__(self) -> str:
        return f"<SelfPlayEnv of {self.num_envs}: {self.task.rules!r}, {self.task.format!r}>"
