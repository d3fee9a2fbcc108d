"""Samples of starts, whether or not placement can reach them."""

from functools import cache
from itertools import combinations

import numpy as np

from onelib import oneup
from onelib.oneup.engine.notation import format_diagram
from onelib.oneup.search.placements import BOARD
from onelib.oneup.search.shape import ONE_UP


@cache
def _hands(places):
    return list(combinations(range(places), 4))


def random_starts(book, value, count, rng, rules=None):
    """Starts to which the book gives this value."""
    numbers = np.flatnonzero(np.frombuffer(book.start_values, np.uint8) == value)
    for _ in range(count):
        red, green = divmod(int(numbers[rng.below(len(numbers))]), len(_hands(12)))
        cells, free = ["."] * ONE_UP.holes, ONE_UP.occupied(ONE_UP.corners)
        for color, hand in zip("RGPY", (_hands(16)[red], _hands(12)[green], range(4), range(4)), strict=True):
            for hole in [free[place] for place in hand]:
                cells[hole] = color
                free.remove(hole)
        yield oneup.position(format_diagram("".join(cells), BOARD), rules)
