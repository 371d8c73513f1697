"""Larger boxes and matches in plain NumPy, all by table look-up: what the native batches are measured against.

One die is never allowed. An environment resets within the step, returns fresh arrays and checks no action. In a match
the agent has seat 0, and the other seat plays each turn for the lowest expected score.
"""

from collections.abc import Callable
from functools import partial, reduce

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.integer]
Step = tuple[np.ndarray, ...]

# The library's entries for "over", "won", "lost" and the two seats, while seat 0 is to move.
PLAYING_IN_SEAT_0 = [0, 0, 0, 1, 0]


def binary_digits(numbers: Integers, width: int) -> NDArray[np.int8]:
    return (numbers[:, None] >> np.arange(width) & 1).astype(np.int8)


def after_status(*columns: np.ndarray) -> NDArray[np.int8]:
    """The part of a match's observation that follows the agent's own box and roll."""
    status = np.broadcast_to(PLAYING_IN_SEAT_0, (len(columns[0]), len(PLAYING_IN_SEAT_0)))
    return np.concatenate([status, *columns], axis=1).astype(np.int8)


class Boxes:
    """The agent's box in each environment. Tables have a row for each box and total, at box * totals + total - 1."""

    def __init__(self, size: int, tiles: int, dice: int) -> None:
        every_box = np.arange(2**tiles, dtype=np.int32)
        self.totals, self.full_box = 6 * dice, 2**tiles - 1
        standing = binary_digits(every_box, tiles)
        self.pips: Integers = (standing @ np.arange(1, tiles + 1)).astype(np.int32)
        self.tile_counts: Integers = standing.sum(axis=1, dtype=np.int32)
        self.moves = every_box[(dice <= self.pips) & (self.pips <= self.totals)]
        self.throws: Integers = np.ravel(reduce(np.add.outer, [np.arange(1, 7, dtype=np.int32)] * dice)) - 1

        box, face_up = np.divmod(np.arange(len(every_box) * self.totals, dtype=np.int32), self.totals)
        fits = (self.moves & ~box[:, None] == 0) & (self.pips[self.moves] == face_up[:, None] + 1)
        self.masks = fits.astype(np.int8)
        self.vectors = np.concatenate([standing[box], np.eye(self.totals, dtype=np.int8)[face_up]], axis=1)
        self.blocked = ~fits.any(axis=1)

        # The legal moves of each row, padded to one length.
        self.counts = fits.sum(axis=1, dtype=np.int32)
        self.most_legal = int(self.counts.max())
        self.legal: Integers = np.zeros((len(fits), self.most_legal), np.int16)
        self.legal[np.arange(self.most_legal) < self.counts[:, None]] = fits.nonzero()[1]

        self.size, self.random = size, np.random.default_rng(0)
        self.rows = self.thrown_at(self.full_boxes(size))

    def full_boxes(self, count: int) -> Integers:
        return np.full(count, self.full_box, np.int32)

    def thrown_at(self, boxes: Integers) -> Integers:
        """The rows of these boxes after a throw of the dice at each."""
        ways = self.random.integers(len(self.throws), size=len(boxes), dtype=np.uint32)
        return self.throws.take(ways) + self.totals * boxes

    def sample(self) -> Integers:
        fractions = self.random.integers(2**16, size=self.size, dtype=np.int32)
        places: Integers = self.most_legal * self.rows + (fractions * self.counts.take(self.rows) >> 16)
        return self.legal.take(places)

    def move_and_throw(self, actions: Integers) -> tuple[Integers, NDArray[np.bool_]]:
        """The boxes that the actions leave, and where the next throw has no answer."""
        left = self.moves.take(actions) ^ (self.rows // self.totals)
        self.rows = self.thrown_at(left)
        return left, self.blocked.take(self.rows)

    def begin_turns(self, where: Integers) -> None:
        """No throw blocks a full box, so the agent always has a move next."""
        self.rows[where] = self.thrown_at(self.full_boxes(len(where)))


class Solo(Boxes):
    def step(self, actions: Integers) -> Step:
        left, done = self.move_and_throw(actions)
        rewards = np.where(done, -self.pips.take(left), 0).astype(np.float32)
        self.begin_turns(np.flatnonzero(done))
        return self.vectors.take(self.rows, 0), self.masks.take(self.rows, 0), rewards, done


class AgainstBestTurns(Boxes):
    """Nine tiles and two dice, with a table of the rival's move in each row. It holds 0 where there is none."""

    def __init__(self, size: int, *, count_tiles: bool) -> None:
        super().__init__(size, tiles=9, dice=2)
        self.scores = self.tile_counts if count_tiles else self.pips
        self.replies = np.zeros(len(self.masks), np.int32)
        expected = self.scores.astype(np.float64)
        for box in range(1, self.full_box + 1):
            by_total = np.full(self.totals, expected[box])
            for face_up, row in enumerate(range(box * self.totals, (box + 1) * self.totals)):
                if not self.blocked[row]:
                    moves = self.moves[self.masks[row] == 1]
                    self.replies[row] = moves[expected[box ^ moves].argmin()]
                    by_total[face_up] = expected[box ^ self.replies[row]]
            expected[box] = by_total[self.throws].mean()

    def rival_scores(self, boxes: Integers) -> Integers:
        """Plays the rival's turns to their ends, changing `boxes`."""
        playing = np.arange(len(boxes))
        while playing.size:
            replies = self.replies.take(self.thrown_at(boxes.take(playing)))
            boxes[playing] ^= replies
            playing = playing[replies > 0]
        return self.scores.take(boxes)

    def observe(self, standings: NDArray[np.int8]) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
        return np.concatenate([self.vectors.take(self.rows, 0), standings], axis=1), self.masks.take(self.rows, 0)


class Duel(AgainstBestTurns):
    """The seats throw in turn, and the one with fewer open tiles wins."""

    def __init__(self, size: int) -> None:
        super().__init__(size, count_tiles=True)
        self.rival_boxes, self.rival_finished = self.full_boxes(size), np.zeros(size, np.bool_)
        # A row for each box of the rival's, and then each again with the rival finished.
        self.box_count = self.full_box + 1
        finished, box = np.divmod(np.arange(2 * self.box_count), self.box_count)
        self.standings = after_status(binary_digits(box, 9), finished[:, None])

    def step(self, actions: Integers) -> Step:
        left, done = self.move_and_throw(actions)
        replies = self.replies.take(self.thrown_at(self.rival_boxes)) * ~self.rival_finished
        self.rival_boxes ^= replies
        self.rival_finished = replies == 0

        ended = np.flatnonzero(done)
        boxes, going_on = self.rival_boxes[ended], ~self.rival_finished[ended]
        theirs = self.scores.take(boxes)
        theirs[going_on] = self.rival_scores(boxes[going_on])
        rewards = np.zeros(self.size, np.float32)
        rewards[ended] = np.sign(theirs - self.scores.take(left[ended]))

        self.begin_turns(ended)
        self.rival_boxes[ended] = self.full_box
        self.rival_finished[ended] = False
        standings = self.standings.take(self.box_count * self.rival_finished + self.rival_boxes, 0)
        return *self.observe(standings), rewards, done


class Rounds(AgainstBestTurns):
    """The lower total of five turns wins, unless somebody shuts the box first."""

    ROUNDS = 5
    LARGEST_LEAD = ROUNDS * 45
    LEADS = 2 * LARGEST_LEAD + 1

    def __init__(self, size: int) -> None:
        super().__init__(size, count_tiles=False)
        self.played, self.leads = np.zeros((2, size), np.int32)
        # A row for each number of rounds played and each lead.
        played, lead = np.divmod(np.arange(self.ROUNDS * self.LEADS), self.LEADS)
        lead, width = lead - self.LARGEST_LEAD, self.LARGEST_LEAD.bit_length()
        ahead, behind = binary_digits(lead.clip(0), width), binary_digits((-lead).clip(0), width)
        self.standings = after_status(np.eye(self.ROUNDS)[played], ahead, behind)

    def step(self, actions: Integers) -> Step:
        left, blocked = self.move_and_throw(actions)
        ended = np.flatnonzero(blocked)
        ours, theirs = self.scores.take(left[ended]), self.rival_scores(self.full_boxes(len(ended)))
        played, leads = self.played[ended] + 1, self.leads[ended] + (theirs - ours)
        we_shut, they_shut = ours == 0, theirs == 0
        decided = we_shut | they_shut | (played == self.ROUNDS)

        rewards, done = np.zeros(self.size, np.float32), np.zeros(self.size, np.bool_)
        rewards[ended] = np.where(we_shut, 1, np.where(they_shut, -1, decided * np.sign(leads)))
        done[ended] = decided

        self.begin_turns(ended)
        going_on = ~decided
        self.played[ended], self.leads[ended] = going_on * played, going_on * leads
        standings = self.standings.take(self.LEADS * self.played + self.leads + self.LARGEST_LEAD, 0)
        return *self.observe(standings), rewards, done


# Each takes the size of the batch.
ENVIRONMENTS: dict[str, Callable[[int], Boxes]] = {
    "14 tiles": partial(Solo, tiles=14, dice=2),
    "duel": Duel,
    "rounds": Rounds,
}
