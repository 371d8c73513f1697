"""A batch environment in plain NumPy, all by table look-up: what the native one is measured against.

It plays `Rules(one_die="never")` for minus the score, resets within the step, and returns fresh arrays. It checks no
action, and leaves out the choices of dice and pass, which these rules never offer.
"""

import numpy as np
from numpy.typing import NDArray

TILES, TOTALS = 9, 12


class NumpyEnv:
    def __init__(self, size: int, seed: int = 0) -> None:
        boxes = np.arange(2**TILES)
        standing = boxes[:, None] >> np.arange(TILES) & 1
        pips = standing @ np.arange(1, TILES + 1)
        moves = boxes[(pips > 0) & (pips <= TOTALS)]

        # Every table has a row for each box and total, at box * TOTALS + total - 1.
        box, face_up = np.divmod(np.arange(len(boxes) * TOTALS), TOTALS)
        fits = (moves & ~box[:, None] == 0) & (pips[moves] == face_up[:, None] + 1)
        self.masks = fits.astype(np.int8)
        self.vectors = np.concatenate([standing[box], np.eye(TOTALS)[face_up]], axis=1).astype(np.int8)
        self.blocked = ~fits.any(axis=1)
        self.payoffs = (-pips[box] * self.blocked).astype(np.float32)

        # The legal moves of all rows, end to end.
        self.counts = fits.sum(axis=1)
        self.firsts = self.counts.cumsum() - self.counts
        self.legal = fits.nonzero()[1]

        self.removed = moves * TOTALS
        self.throws = np.add.outer(np.arange(6), np.arange(6)).ravel() + 1
        self.openings = boxes[-1] * TOTALS + self.throws
        self.box_rows = box * TOTALS
        self.size, self.random = size, np.random.default_rng(seed)
        self.rows = self.openings.take(self.throw())

    def throw(self) -> NDArray[np.intp]:
        return (self.random.random(self.size) * 36).astype(np.intp)

    def sample(self) -> NDArray[np.intp]:
        picks = (self.random.random(self.size) * self.counts.take(self.rows)).astype(np.intp)
        return self.legal.take(self.firsts.take(self.rows) + picks)

    def step(self, actions: NDArray[np.intp]) -> tuple[np.ndarray, ...]:
        reached = self.box_rows.take(self.rows) - self.removed.take(actions) + self.throws.take(self.throw())
        done = self.blocked.take(reached)
        self.rows = np.where(done, self.openings.take(self.throw()), reached)
        return self.vectors.take(self.rows, 0), self.masks.take(self.rows, 0), self.payoffs.take(reached), done
