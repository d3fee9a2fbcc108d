"""The one source of randomness: SplitMix64, small enough for compiled code to repeat exactly.

Saved games depend on every line of this file, so its results never change. All arithmetic is modulo 2**64.

    next:     state += 0x9E3779B97F4A7C15; the result is mix(state)
    below(n): (the top 32 bits of next) * n >> 32; the bias is under n / 2**32
    shuffle:  for i from the last index down to 1, swap items i and below(i + 1)
    derive:   the seed of stream k is output k (from 0) of a generator started at mix(seed)
"""

import struct
from collections.abc import Iterable, MutableSequence, Sequence
from functools import cache
from typing import Any, TypeVar

from onelib.core.checks import whole_number

T = TypeVar("T")

MASK = 2**64 - 1
GAMMA = 0x9E3779B97F4A7C15
_FIRST, _SECOND = 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
_LANES = 128


def mix(z: int) -> int:
    z = (z ^ (z >> 30)) * _FIRST & MASK
    z = (z ^ (z >> 27)) * _SECOND & MASK
    return z ^ (z >> 31)


def check_seed(seed: object) -> int:
    return whole_number("seed", seed, 0, MASK)


def derive(seed: int, stream: int) -> int:
    """An unrelated seed for each numbered stream: one for each game of a run, or each seat of a game."""
    return mix((mix(check_seed(seed)) + (int(stream) + 1) * GAMMA) & MASK)


class Rng:
    """A seeded generator. `Rng(rng.state)` carries on exactly where `rng` stands.

    >>> from onelib import Rng
    >>> Rng(7).below(100) == Rng(7).below(100)
    True
    """

    __slots__ = ("state",)

    def __init__(self, seed: int = 0) -> None:
        self.state = check_seed(seed)

    def next(self) -> int:
        self.state = (self.state + GAMMA) & MASK
        return mix(self.state)

    def below(self, n: int) -> int:
        """A whole number from 0 to n - 1."""
        z = self.state = (self.state + GAMMA) & MASK  # `next`, written out: a bot spends much of its time here
        if n == 1:
            return 0
        z = (z ^ z >> 30) * _FIRST & MASK
        z = (z ^ z >> 27) * _SECOND & MASK
        return (z >> 32 ^ z >> 63) * n >> 32

    def random(self) -> float:
        """A number from 0 up to, but never, 1."""
        return (self.next() >> 11) / 2**53

    def choice(self, items: Iterable[T]) -> T:
        options = items if type(items) is list or isinstance(items, (tuple, range, Sequence)) else list(items)
        if not options:
            raise ValueError("There is nothing to choose from.")
        return options[self.below(len(options))]

    def shuffle(self, items: MutableSequence[Any]) -> None:
        i = len(items) - 1
        while i > 3:
            for top in self._tops(min(i, _LANES)):
                j = top * (i + 1) >> 32
                items[i], items[j] = items[j], items[i]
                i -= 1
        while i > 0:  # so few are quicker one at a time
            j = self.below(i + 1)
            items[i], items[j] = items[j], items[i]
            i -= 1

    def _tops(self, count: int) -> tuple[int, ...]:
        """The top 32 bits of the next few outputs. Mixing them side by side in one long integer is quicker."""
        ones, steps, mask, tops = _lanes(count)
        z = (self.state * ones + steps) & mask
        z = ((z ^ z >> 30) & mask) * _FIRST & mask
        z = ((z ^ z >> 27) & mask) * _SECOND & mask
        self.state = (self.state + count * GAMMA) & MASK
        return tops.unpack((z ^ z >> 31).to_bytes(tops.size, "little"))


@cache
def _lanes(count: int) -> tuple[int, int, int, struct.Struct]:
    """In each lane of 128 bits: a 1, that lane's step from the state, and MASK. Then a reader of their top bits."""
    ones = sum(1 << 128 * lane for lane in range(count))
    steps = sum((lane + 1) * GAMMA << 128 * lane for lane in range(count))
    return ones, steps, MASK * ones, struct.Struct("<" + "4xI8x" * count)
