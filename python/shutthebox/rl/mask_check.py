"""Notices a learner that ignores the mask, which otherwise trains without an error and learns little."""

import warnings

FIRST_EPISODES = 20


class MaskCheck:
    """Warns once, if most of the first episodes end on an illegal action."""

    def __init__(self) -> None:
        self._episodes = self._illegal = 0

    @property
    def is_done(self) -> bool:
        return self._episodes >= FIRST_EPISODES

    def count(self, episodes: int, illegal: int) -> None:
        if self.is_done:
            return
        self._episodes += episodes
        self._illegal += illegal
        if self.is_done and 2 * self._illegal > self._episodes:
            warnings.warn(
                f"{self._illegal} of the first {self._episodes} episodes ended on an illegal action, so the agent "
                'seems to ignore the mask. It is in info["action_mask"], in action_masks(), and with '
                'observation="dict" in the observation; use a learner that masks its actions.',
                stacklevel=3,
            )
