"""Numbering the ways to colour a row of bearings."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from onelib.oneup.search.shape import Shape
from onelib.oneup.solver import kernels


class Colorings:
    """A colouring's code has two bits a bearing: 0 for no one's, else the seat plus 1. Its number is its rank."""

    def __init__(self, game: Shape) -> None:
        self._bearings = game.bearings
        hands = list(combinations(range(game.bearings), game.each))
        self.hands = {hand: index for index, hand in enumerate(hands)}
        ones = np.array([self.code(hand, ()) for hand in hands], np.uint32)
        firsts, seconds = np.nonzero(ones[:, None] & ones == 0)
        self.codes = np.sort(ones[firsts] | ones[seconds] << 1)

        # A number is the sum of one look-up for each half of the code.
        self.first = np.searchsorted(self.codes, np.arange(2**16, dtype=np.uint32) << 16).astype(np.uint32)
        self.last = np.zeros(2**16, np.uint32)
        self.last[self.codes & 0xFFFF] = np.arange(len(self.codes)) - self.first[self.codes >> 16]

        # holders[seat][hand] numbers every colouring in which that seat has exactly those bearings.
        self.holders = [
            self.numbers(codes).reshape(len(hands), -1)
            for codes in (ones[firsts] | ones[seconds] << 1, ones[firsts] << 1 | ones[seconds])
        ]

    def code(self, first: Sequence[int], second: Sequence[int]) -> int:
        """The code in which the two seats have the bearings at these places."""
        return sum(
            seat + 1 << 2 * (self._bearings - 1 - place) for seat, hand in enumerate((first, second)) for place in hand
        )

    def numbers(self, codes: np.ndarray) -> np.ndarray:
        return np.asarray(self.first[codes >> 16] + self.last[codes & 0xFFFF])

    def reordered(self, places: Sequence[int]) -> np.ndarray:
        """The number that each colouring gets when bearing i goes to place `places[i]`."""
        return kernels.reordered(self.codes, kernels.mover(np.array(places)), self.first, self.last)

    def swapped(self) -> np.ndarray:
        """The number that each colouring gets when the players swap colours."""
        return self.numbers((self.codes & 0x55555555) << 1 | self.codes >> 1 & 0x55555555).astype(np.int64)
