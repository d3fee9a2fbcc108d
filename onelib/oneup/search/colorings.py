"""Numbering the ways to colour a row of bearings."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations

import numpy as np

from onelib.oneup.search.shape import Shape


class Colorings:
    """A colouring's code has two bits a bearing: 0 for no one's, else the seat plus 1. Its number is its rank."""

    def __init__(self, game: Shape) -> None:
        self._bearings = game.bearings
        hands = list(combinations(range(game.bearings), game.each))
        self.hands = {hand: index for index, hand in enumerate(hands)}
        firsts, seconds = self._pairs()
        self.codes = np.sort(firsts | seconds << 1)

        # A number is the sum of one look-up for each half of the code.
        self.first = np.searchsorted(self.codes, np.arange(2**16, dtype=np.uint32) << 16).astype(np.uint32)
        self.last = np.zeros(2**16, np.uint32)
        self.last[self.codes & 0xFFFF] = np.arange(len(self.codes)) - self.first[self.codes >> 16]

    @cached_property
    def holders(self) -> list[np.ndarray]:
        """holders[seat][hand] numbers every colouring in which that seat has exactly those bearings."""
        firsts, seconds = self._pairs()
        return [
            self.numbers(a | b << 1).reshape(len(self.hands), -1) for a, b in ((firsts, seconds), (seconds, firsts))
        ]

    def _pairs(self) -> tuple[np.ndarray, np.ndarray]:
        """Every two hands that share no bearing, each coded as the first player's."""
        ones = np.array([self.code(hand, ()) for hand in self.hands], np.uint32)
        firsts, seconds = np.nonzero(ones[:, None] & ones == 0)
        return ones[firsts], ones[seconds]

    def code(self, first: Sequence[int], second: Sequence[int]) -> int:
        """The code in which the two seats have the bearings at these places."""
        return sum(
            seat + 1 << 2 * (self._bearings - 1 - place) for seat, hand in enumerate((first, second)) for place in hand
        )

    def numbers(self, codes: np.ndarray) -> np.ndarray:
        return np.asarray(self.first[codes >> 16] + self.last[codes & 0xFFFF])

    def swapped(self) -> np.ndarray:
        """The number that each colouring gets when the players swap colours."""
        return self.numbers((self.codes & 0x55555555) << 1 | self.codes >> 1 & 0x55555555).astype(np.int64)
