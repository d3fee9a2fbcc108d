"""Lower bounds on the moves that a colour needs to line up, and the tables behind them."""

from itertools import combinations, permutations
from math import comb

from onelib.oneup.engine.board import BEARINGS, LINE_LENGTH
from onelib.oneup.search.kernel.backend import Array, count, lean, lowest, or_plainly, signed, unsigned
from onelib.oneup.search.kernel.bits import PackedRules, Work, rank

TABLE_HOLES = BEARINGS + 4  # with more empty holes than four, a full table would be too big
EMPTY_SETS = comb(TABLE_HOLES - LINE_LENGTH, 4)
TABLE_SIZE = comb(TABLE_HOLES, LINE_LENGTH) * EMPTY_SETS
NEVER = 255


@lean
def entry(game: PackedRules, own: int, empty: int) -> int:
    return rank(game, own, 0) * EMPTY_SETS + rank(game, empty, own)


@or_plainly(lambda game, table, own, empty: table(own, empty))
def distance(game: PackedRules, table: Array, own: int, empty: int) -> int:
    """Only for a board that has a full table."""
    return int(signed(table[entry(game, own, empty)]))


@or_plainly(lambda game, table, work, seat: table(work.masks[seat], work.empty))
def bound(game: PackedRules, table: Array, work: Work, seat: int) -> int:
    """No win for `seat` takes fewer moves than this. One move changes it by at most one."""
    own = work.masks[seat]
    if game.holes == TABLE_HOLES:
        return distance(game, table, own, work.empty)
    # Its own bearings must walk to some goal, and every other bearing on that goal must move at least once.
    walks, others, least = table[rank(game, own, 0) * game.goal_count :], ~(own | work.empty), NEVER
    for goal in range(game.goal_count):
        least = min(least, walks[unsigned(goal)] + count(game.goals[unsigned(goal)] & others))
    return least


@lean
def next_four(four: int) -> int:
    """The set of four holes that comes after this one in `rank`'s order."""
    carried = four + (four & -four)
    return int(carried | (four ^ carried) >> (lowest(four) + 2))


@lean
def start_table(game: PackedRules, table: Array, queue: Array) -> int:
    """Mark and queue the positions at distance 0. Returns how many there are."""
    end = 0
    for own in game.goals[: game.goal_count]:
        empty = 0b1111
        while empty < 1 << TABLE_HOLES:
            if not own & empty:
                table[entry(game, own, empty)] = 0
                queue[end] = own << TABLE_HOLES | empty
                end += 1
            empty = next_four(empty)
    return end


@lean
def grow_table(game: PackedRules, table: Array, queue: Array, start: int, end: int, away: int) -> int:
    """One layer of breadth-first search: queue what is new beside `queue[start:end]`. Returns the queue's length."""
    for position in queue[start:end]:
        own, empty = position >> TABLE_HOLES, position & ((1 << TABLE_HOLES) - 1)
        targets = empty
        while targets:
            target = targets & -targets
            targets ^= target
            sources = game.steps[lowest(target)] & ~empty
            while sources:
                source = sources & -sources
                sources ^= source
                moved = own ^ (source | target) if own & source else own
                index = entry(game, moved, empty ^ source ^ target)
                if table[index] == NEVER:
                    table[index] = away
                    queue[end] = moved << TABLE_HOLES | empty ^ source ^ target
                    end += 1
    return end


def walk_table(game: PackedRules, apart: Array) -> Array:
    """For every four holes and every goal, the fewest steps between them on an empty board."""
    import numpy as np

    fours = np.array(list(combinations(range(game["holes"])[::-1], LINE_LENGTH))[::-1])  # in `rank`'s order
    apart = np.array(apart, np.uint8)
    walks = np.empty((len(fours), game["goal_count"]), np.uint8)
    for number, goal in enumerate(game["goals"][: game["goal_count"]].tolist()):
        steps = [[apart[hole][bearing] for hole in range(len(apart)) if goal >> hole & 1] for bearing in fours.T]
        ways = [a[i] + b[j] + c[k] + d[m] for a, b, c, d in [steps] for i, j, k, m in permutations(range(LINE_LENGTH))]
        walks[:, number] = np.min(ways, axis=0)
    return walks.ravel()
