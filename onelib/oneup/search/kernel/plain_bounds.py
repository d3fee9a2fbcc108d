"""`bounds.bound` for plain Python. Its table is a function of a colour's holes and the empty ones."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from itertools import combinations
from math import comb
from operator import add

from onelib.oneup.engine.board import LINE_LENGTH
from onelib.oneup.engine.rules import Rules
from onelib.oneup.search.kernel.bits import mask_of, pack_rules, rank
from onelib.oneup.search.kernel.bounds import EMPTY_SETS, NEVER, TABLE_HOLES
from onelib.oneup.search.steps import steps_apart

Bound = Callable[[int, int], int]
Mirror = tuple[int, ...]  # each bit's image

_PAIRS, _TRIPLES, _FOURS = ([comb(n, k) for n in range(TABLE_HOLES)] for k in (2, 3, 4))


def from_table(rules: Rules, table: bytes) -> Bound:
    """It reads only the rows that `folded` keeps."""
    game, mirrors = pack_rules(rules), _mirrors(rules)
    below_images = {mirror: cache(partial(_below_each_image, mirror)) for mirror in mirrors}

    @cache
    def row_of(own: int) -> tuple[int, int, Callable[[int], list[int]]]:
        image, mirror = min((_image(mirror, own), mirror) for mirror in mirrors)
        return rank(game, image, 0) * EMPTY_SETS, ~image, below_images[mirror]

    def bound(own: int, empty: int) -> int:
        row, free, below_each = row_of(own)
        a, b, c, d = below_each(empty)
        row += (a & free).bit_count() + _PAIRS[(b & free).bit_count()]
        return table[row + _TRIPLES[(c & free).bit_count()] + _FOURS[(d & free).bit_count()]]

    return bound


def folded(rules: Rules, table: bytes) -> bytes:
    """The table with only one row of each set of mirror images filled in, which compresses to about a quarter."""
    game, mirrors, kept = pack_rules(rules), _mirrors(rules), bytearray(len(table))
    for holes in combinations(range(TABLE_HOLES), LINE_LENGTH):
        own = sum(1 << hole for hole in holes)
        row = rank(game, min(_image(mirror, own) for mirror in mirrors), 0) * EMPTY_SETS
        kept[row : row + EMPTY_SETS] = table[row : row + EMPTY_SETS]
    return bytes(kept)


def from_walks(rules: Rules) -> Bound:
    """As `bounds.walk_table` gives, but worked out for one set of four holes at a time."""
    board, apart = rules.layout, steps_apart(rules)
    goals = [mask_of(rules, goal) for goal in board.goals]

    @cache
    def to_halves(first: int, second: int) -> list[list[int]]:
        """The steps that take two bearings to two holes of each goal: a list for each of the six choices of holes.

        Reading the choices backwards gives, for each, the two holes that are left for the other two bearings.
        """
        one, other = apart[board.holes[first]], apart[board.holes[second]]
        halves = combinations(range(LINE_LENGTH), 2)
        return [[min(one[g[i]] + other[g[j]], one[g[j]] + other[g[i]]) for g in board.goals] for i, j in halves]

    @lru_cache(2**12)
    def nearest_first(own: int) -> list[tuple[int, int]]:
        a, b, c, d = _bits(own)
        ways = (map(add, half, rest) for half, rest in zip(to_halves(a, b), to_halves(c, d)[::-1], strict=True))
        return sorted(zip(map(min, *ways), goals, strict=True))

    def bound(own: int, empty: int) -> int:
        others, least = ~(own | empty), NEVER
        for walk, goal in nearest_first(own):
            if walk >= least:
                break
            least = min(least, walk + (goal & others).bit_count())
        return least

    return bound


def _mirrors(rules: Rules) -> list[Mirror]:
    holes = rules.layout.holes
    return [tuple(holes.index(symmetry[hole]) for hole in holes) for symmetry in rules.layout.symmetries]


def _bits(mask: int) -> list[int]:
    return [bit for bit in range(mask.bit_length()) if mask >> bit & 1]


def _image(mirror: Mirror, mask: int) -> int:
    return sum(1 << mirror[bit] for bit in _bits(mask))


def _below_each_image(mirror: Mirror, mask: int) -> list[int]:
    """For each bit of the mask's image, lowest first, a mask of all the bits below it."""
    return sorted((1 << mirror[bit]) - 1 for bit in _bits(mask))
