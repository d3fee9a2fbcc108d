"""The inner loops of `tail`.

Within a turn a position keeps only a pair of outcomes, its best and second best, in four bits. The best move is
left out: where the two differ, looking one move further shows whether the barred move is the best one.
"""

from typing import NamedTuple

import numpy as np

from onelib.core.jit import compiled
from onelib.oneup.search.kernel.backend import lean, lowest
from onelib.oneup.search.values import BEST_SHIFT, MOVE_MASK, OPEN, SECOND_SHIFT, VALUE_MASK, WIN
from onelib.oneup.solver.kernels import renumbered, u64

LOST, UNDECIDED, WON = 0, 1, 2
BOTH_WON = WON << 2 | WON


class Arrays(NamedTuple):
    pairs: np.ndarray  # [moves made in the turn - 1, row, number // 2]
    starts: np.ndarray  # the layer at the start of the round, with full entries
    swapped: np.ndarray  # each colouring's number once the players have swapped colours
    codes: np.ndarray
    first: np.ndarray
    last: np.ndarray
    may_reverse: bool  # within a turn


@lean
def _signed(number: np.unsignedinteger) -> int:
    """numba makes floats of sums that mix signed and unsigned numbers."""
    return int(np.int64(number))


@lean
def _outcome(value: int) -> int:
    return int(value >= OPEN) + int(value > OPEN)


@lean
def _pair_of(entry: int) -> int:
    return _outcome(entry >> BEST_SHIFT) << 2 | _outcome(entry >> SECOND_SHIFT & VALUE_MASK)


@lean
def _stored_pair(pairs: np.ndarray, made: int, row: int, number: int) -> int:
    return _signed(pairs[u64(made - 1), u64(row), u64(number >> 1)]) >> 4 * (number & 1) & 15


@lean
def keep_pairs(entries: np.ndarray, pairs: np.ndarray) -> None:
    for i in range(len(pairs)):
        pairs[i] = _pair_of(_signed(entries[2 * i])) | _pair_of(_signed(entries[2 * i + 1])) << 4


@compiled
def first_changes(arrays: Arrays, row: int) -> np.ndarray:
    """Where the kept end of the turn differs from the start of the round, which looks one turn further."""
    pairs, starts, swapped = arrays.pairs, arrays.starts[row], arrays.swapped
    numbers, count = np.empty(len(swapped), np.int32), 0
    for number in range(len(swapped)):
        numbers[count] = number
        count += _stored_pair(pairs, len(pairs), row, number) != _pair_of(_signed(starts[swapped[number]]))
    return numbers[:count].copy()


@lean
def _outcome_of_move(arrays: Arrays, made: int, here: tuple[int, int, int], there: tuple[int, int, int]) -> int:
    """The outcome of the move from `here`, after `made` moves, to `there`.

    Each is (row, number, code of the move to the other).
    """
    pairs, starts, swapped = arrays.pairs, arrays.starts, arrays.swapped
    waiting, outcome = 0, UNDECIDED
    for further in range(made + 1, len(pairs) + 1):
        row, number, barred = there if (further - made) % 2 else here
        if further == len(pairs):
            entry = _signed(starts[row, swapped[number]])
            outcome = _pair_of(entry) & 3 if entry & MOVE_MASK == barred else _pair_of(entry) >> 2
            break
        pair = _stored_pair(pairs, further, row, number)
        if pair >> 2 == pair & 3:
            outcome = pair & 3
            break
        waiting = waiting << 4 | pair
    while waiting:
        best, second = waiting >> 2 & 3, waiting & 3
        outcome, waiting = second if outcome == best else best, waiting >> 4
    return outcome


@lean
def _updated(entry: int, best: int, second: int, move: int, rounds: int) -> int:
    """An entry at the start of the round, whose open values are decided `rounds` ahead if they now are at all."""
    old_best, old_second = entry >> BEST_SHIFT, entry >> SECOND_SHIFT & VALUE_MASK
    values = (WIN - rounds, OPEN, rounds)  # as the other player sees them
    new_best = values[best] if old_best == OPEN else old_best
    new_second = values[second] if old_second == OPEN else old_second
    return new_best << BEST_SHIFT | new_second << SECOND_SHIFT | (move if old_best == old_second else entry & MOVE_MASK)


@lean
def _weighed(
    arrays: Arrays, made: int, number: int, links: np.ndarray, movers: np.ndarray, ceiling: int
) -> tuple[int, int]:
    """A position's pair and the code of its best move. The pair is known to be no better than `ceiling`."""
    best, second, best_code = LOST, LOST, 0
    for move in range(len(links)):
        reached = renumbered(arrays.codes[number], movers[move, 0], arrays.first, arrays.last)
        here, there = (links[move, 2], number, links[move, 3]), (links[move, 0], reached, links[move, 1])
        outcome = _outcome_of_move(arrays, made, here, there)
        best_code = links[move, 4] if outcome > best else best_code
        best, second = max(best, outcome), max(second, min(best, outcome))
        second = best if made and arrays.may_reverse else second
        if best << 2 | second == ceiling:
            break
    return best << 2 | second, best_code


@compiled
def _predecessors(
    arrays: Arrays, links: np.ndarray, movers: np.ndarray, changed: np.ndarray, firsts: np.ndarray
) -> np.ndarray:
    """The numbers in one row that have a move to a changed position, in rising order, which the caches like."""
    bits, most = np.zeros(len(arrays.codes) // 32 + 1, np.uint32), 0
    for link in range(len(links)):
        back = movers[link, 1]
        for change in changed[firsts[links[link, 0]] : firsts[links[link, 0] + 1]]:
            number = renumbered(arrays.codes[change], back, arrays.first, arrays.last)
            bits[number >> 5] |= 1 << (number & 31)
            most += 1
    due, count = np.empty(most, np.int64), 0
    for word in range(len(bits)):
        left = _signed(bits[word])
        while left:
            due[count], count = 32 * word + lowest(left), count + 1
            left &= left - 1
    return due[:count]


@compiled
def revisit(
    arrays: Arrays,
    made: int,
    row: int,
    links: np.ndarray,
    movers: np.ndarray,
    changed: np.ndarray,
    firsts: np.ndarray,
    rounds: int,
    gains: bool,
) -> tuple[np.ndarray, np.ndarray]:
    """Work out again the positions of one row that have a move to a changed position.

    `changed[firsts[r] : firsts[r + 1]]` are the changes in row r of the next layer: all new wins for the mover if
    `gains`, else all new losses. Gives the numbers that change in this row and, at the start of the round, their
    new entries. Those are not stored yet: other rows read them.
    """
    pairs, starts = arrays.pairs, arrays.starts
    due = _predecessors(arrays, links, movers, changed, firsts)
    numbers, entries, count = np.empty(len(due), np.int32), np.empty(0 if made else len(due), np.uint16), 0
    for number in due:
        old = _stored_pair(pairs, made, row, number) if made else BOTH_WON - _pair_of(_signed(starts[row, number]))
        if old >> 2 != UNDECIDED and old & 3 != UNDECIDED:
            continue
        new, code = _weighed(arrays, made, number, links, movers, BOTH_WON if gains else old)
        if new != old:
            numbers[count] = number
            if made:
                pairs[made - 1, row, number >> 1] ^= (old ^ new) << 4 * (number & 1)
            else:
                entries[count] = _updated(_signed(starts[row, number]), new >> 2, new & 3, code, rounds)
            count += 1
    return numbers[:count].copy(), entries[:count].copy()
