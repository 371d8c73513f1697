"""Notices a learner that ignores the mask, which otherwise trains without an error and learns little."""

import sys
import warnings

FIRST_EPISODES = 20
IN_INFO = 'in info["action_mask"], in action_masks(), and with observation="dict" in the observation'


class MaskCheck:
    """Warns once, if most of the first episodes end on an illegal action.

    Such episodes are short and so end first, which is why a batch waits for as many as it has environments.
    """

    def __init__(self, num_envs: int, where_the_mask_is: str) -> None:
        self._enough, self._where = max(FIRST_EPISODES, num_envs), where_the_mask_is
        self._episodes = self._illegal = 0
        self.is_watching = True

    def count(self, episodes: int, illegal: int) -> None:
        if not self.is_watching:
            return
        self._episodes += episodes
        self._illegal += illegal
        self.is_watching = self._episodes < self._enough
        if not self.is_watching and 2 * self._illegal > self._episodes:
            warnings.warn(
                f"{self._illegal} of the first {self._episodes} episodes ended on an illegal action, so the agent "
                f"seems to ignore the mask. It is {self._where}; use a learner that masks its actions.",
                stacklevel=_level_of_caller(),
            )


def _level_of_caller() -> int:
    """The `stacklevel` of the first frame outside this package, since adapters call from various depths."""
    frame, level = sys._getframe(1), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    return level
