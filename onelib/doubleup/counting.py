"""Counting the hands that hold no sum, by dynamic programming over subset sums.

Only the totals that a hand can make matter to the cards added later, so hands with the same totals are counted
together. As in `sums`, a set of totals is a bit mask: bit n is set if some of the cards add up to n.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from math import comb

from onelib.doubleup.engine.cards import NUMBERS

Copies = tuple[int, ...]  # how many cards there are of each number, 1 to 10

_ONLY_ZERO = 1  # the totals of an empty hand


def copies_of(numbers: Iterable[int]) -> Copies:
    found = Counter(numbers)
    return tuple(found[number] for number in NUMBERS)


@lru_cache(maxsize=4096)
def sumless_hands(copies: Copies, value: int, largest: int) -> tuple[int, ...]:
    """For each hand size from 0 to `largest`, in how many hands no cards add up to the value."""
    # The counts by hand size are a polynomial's coefficients, and adding a group of cards multiplies two polynomials.
    # Each is packed into one integer, `width` bits a coefficient, so that `*` does it (Kronecker substitution).
    width = comb(sum(copies), min(largest, sum(copies) // 2)).bit_length()
    all_digits = (1 << width * (largest + 1)) - 1
    hands = {_ONLY_ZERO: 1}
    for number, held in zip(NUMBERS, copies, strict=True):
        ways = [comb(held, taken) << width * taken for taken in range(min(held, largest) + 1)]
        enough = value // number  # further copies make no new total
        ways[enough:] = [sum(ways[enough:])]
        useful = _useful_totals(value, number)
        grown: Counter[int] = Counter()
        for totals, count in hands.items():
            for way in ways:
                if totals >> value & 1:
                    break
                grown[totals & useful] += count * way & all_digits
                totals |= totals << number
        hands = grown
    packed = sum(hands.values())
    return tuple(packed >> width * size & (1 << width) - 1 for size in range(largest + 1))


@lru_cache(maxsize=4096)
def sumless_picks(groups: tuple[Copies, ...], value: int) -> int:
    """In how many ways one card can be taken from each group so that no cards add up to the value."""
    hands = {_ONLY_ZERO: 1}
    for copies in groups:
        grown: Counter[int] = Counter()
        for number, held in zip(NUMBERS, copies, strict=True):
            for totals, count in hands.items() if held else ():
                if not (larger := totals | totals << number) >> value & 1:
                    grown[larger & (1 << value) - 1] += count * held
        hands = grown
    return sum(hands.values())


@lru_cache(maxsize=256)
def _useful_totals(value: int, number: int) -> int:
    """The totals that cards above this number could still bring up to the value."""
    useful = 1 << value
    for later in range(number + 1, NUMBERS.stop):
        for _ in range(value // later):
            useful |= useful >> later
    return useful
