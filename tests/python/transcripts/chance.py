"""Random numbers that no version of Python or NumPy can change."""

import zlib
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")
WORD = 2**64 - 1


class Chance:
    """SplitMix64, seeded by any numbers, strings and tuples of them."""

    def __init__(self, *seed: object) -> None:
        self.state = zlib.crc32(repr(seed).encode())

    def word(self) -> int:
        word = self.state = (self.state + 0x9E3779B97F4A7C15) & WORD
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & WORD
        word = (word ^ word >> 27) * 0x94D049BB133111EB & WORD
        return word ^ word >> 31

    def within(self, least: int, most: int) -> int:
        return least + self.word() % (most - least + 1)

    def one_in(self, times: int) -> bool:
        return self.word() % times == 0

    def pick(self, items: Sequence[T]) -> T:
        return items[self.word() % len(items)]

    def some(self, count: int, items: Sequence[T]) -> list[T]:
        """Up to `count` different items, in any order."""
        left = list(items)
        return [left.pop(self.word() % len(left)) for _ in range(min(count, len(left)))]
