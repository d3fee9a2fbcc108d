"""The inner loops of `tail`.

Within a turn a position keeps only a pair of outcomes, its best and second best, in four bits. The best move is
left out: where the two differ, looking one move further shows whether the barred move is the best one.
"""

from typing import NamedTuple

import numpy as np

from onelib.core.jit import compiled
from onelib.oneup.search.values import OPEN, WIN
from onelib.oneup.solver.kernels import BEST_SHIFT, MOVE_MASK, SECOND_SHIFT, VALUE_MASK, renumbered

LOST, UNDECIDED, WON = 0, 1, 2


class Tables(NamedTuple):
    pairs: np.ndarray  # [moves made in the turn - 1, row, number // 2]
    starts: np.ndarray  # the layer at the start of the round, with full entries
    swapped: np.ndarray  # each colouring's number once the players have swapped colours
    codes: np.ndarray
    first: np.ndarray
    last: np.ndarray


@compiled
def _signed(number: np.unsignedinteger) -> int:
    """numba makes floats of sums that mix signed and unsigned numbers."""
    return int(np.int64(number))


@compiled
def _outcome(value: int) -> int:
    return int(value >= OPEN) + int(value > OPEN)


@compiled
def _pair_of(entry: int) -> int:
    return _outcome(entry >> BEST_SHIFT) << 2 | _outcome(entry >> SECOND_SHIFT & VALUE_MASK)


@compiled
def _stored_pair(pairs: np.ndarray, made: int, row: int, number: int) -> int:
    return _signed(pairs[made - 1, row, number >> 1]) >> 4 * (number & 1) & 15


@compiled
def keep_pairs(entries: np.ndarray, pairs: np.ndarray) -> None:
    for i in range(len(pairs)):
        pairs[i] = _pair_of(_signed(entries[2 * i])) | _pair_of(_signed(entries[2 * i + 1])) << 4


@compiled
def first_changes(tables: Tables, row: int) -> np.ndarray:
    """Where the kept end of the turn differs from the start of the round, which looks one turn further."""
    pairs, starts, swapped = tables.pairs, tables.starts, tables.swapped
    return np.array(
        [
            number
            for number in range(len(swapped))
            if _stored_pair(pairs, len(pairs), row, number) != _pair_of(_signed(starts[row, swapped[number]]))
        ]
    )


@compiled
def _outcome_of_move(tables: Tables, made: int, here: tuple[int, int, int], there: tuple[int, int, int]) -> int:
    """The outcome of the move from `here`, after `made` moves, to `there`. Each is (row, number, move to the other)."""
    pairs, starts, swapped = tables.pairs, tables.starts, tables.swapped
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


@compiled
def _updated(entry: int, best: int, second: int, move: int, rounds: int) -> int:
    """An entry at the start of the round, whose open values are decided `rounds` ahead if they now are at all."""
    old_best, old_second = entry >> BEST_SHIFT, entry >> SECOND_SHIFT & VALUE_MASK
    values = (WIN - rounds, OPEN, rounds)  # as the other player sees them
    new_best = values[best] if old_best == OPEN else old_best
    new_second = values[second] if old_second == OPEN else old_second
    return new_best << BEST_SHIFT | new_second << SECOND_SHIFT | (move if old_best == old_second else entry & MOVE_MASK)


@compiled
def revisit(
    tables: Tables,
    made: int,
    row: int,
    moves: np.ndarray,
    movers: np.ndarray,
    changed: np.ndarray,
    firsts: np.ndarray,
    rounds: int,
) -> tuple[np.ndarray, np.ndarray]:
    """Work out again the positions of one row that have a move to a changed position.

    `changed[firsts[r] : firsts[r + 1]]` are the changes in row r of the next layer. Gives the numbers that change
    in this row and, at the start of the round, their new entries. Those are not stored yet: other rows read them.
    """
    pairs, starts, _, codes, first, last = tables
    seen = np.zeros(len(codes) // 8 + 1, np.uint8)
    numbers, entries = [0][:0], [0][:0]
    for link in range(len(moves)):
        for change in changed[firsts[moves[link, 0]] : firsts[moves[link, 0] + 1]]:
            number = renumbered(codes[change], movers[link, 1], first, last)
            old = (
                _stored_pair(pairs, made, row, number)
                if made
                else (WON << 2 | WON) - _pair_of(_signed(starts[row, number]))
            )
            if (old >> 2 != UNDECIDED and old & 3 != UNDECIDED) or seen[number >> 3] >> (number & 7) & 1:
                continue
            seen[number >> 3] |= 1 << (number & 7)
            best, second, best_move = LOST, LOST, 0
            for move in range(len(moves)):
                there = moves[move, 0], renumbered(codes[number], movers[move, 0], first, last), moves[move, 1]
                outcome = _outcome_of_move(tables, made, (row, number, move), there)
                best_move = move if outcome > best else best_move
                best, second = max(best, outcome), max(second, min(best, outcome))
            if best << 2 | second != old:
                numbers.append(number)
                if made:
                    pairs[made - 1, row, number >> 1] ^= (old ^ (best << 2 | second)) << 4 * (number & 1)
                else:
                    entries.append(_updated(_signed(starts[row, number]), best, second, best_move, rounds))
    return np.array(numbers), np.array(entries)
