"""The solver's inner loops.

A position's entry is 16 bits: its best value (6), its second-best value (6) and its best move (4). Whoever
arrives by the reverse of the best move takes the second-best value, which settles the no-reversing rule.
A value is stored as the player who made the last move sees it.
"""

from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from onelib.core.jit import compiled
from onelib.oneup.search.values import FURTHEST, WIN

BEST_SHIFT, SECOND_SHIFT, VALUE_MASK, MOVE_MASK = 10, 4, 63, 15
BLOCK = 4096  # entries worked on at a time, so that they stay in the processor's cache
PIECE = 16  # entries that one machine instruction copies
SAME_ORDER = -1

u16, u64 = np.uint16, np.uint64


def entry(value: int) -> int:
    """The entry of a position whose value does not depend on how it was reached."""
    return value << BEST_SHIFT | value << SECOND_SHIFT


@intrinsic  # type: ignore[untyped-decorator]
def _copy_piece(_: Any, target: Any, to: Any, source: Any, start: Any) -> Any:
    """`target[to : to + PIECE] = source[start : start + PIECE]`, without the checks that would take longer."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        into, out_of = (
            builder.gep(context.make_array(signature.args[i])(context, builder, args[i]).data, [args[i + 1]])
            for i in (0, 2)
        )
        cgutils.raw_memcpy(builder, into, out_of, context.get_constant(types.intp, PIECE), 2)
        return context.get_dummy_value()

    return types.void(target, types.uint64, source, types.uint64), generate


@compiled
def mover(places: np.ndarray) -> np.ndarray:
    """A table for each byte of a colouring's code, which sends bearing i to place `places[i]`."""
    count = len(places)
    table = np.zeros((4, 256), np.uint32)
    for bearing in range(count):
        shift = 2 * (count - 1 - bearing)
        for byte in range(256):
            table[shift // 8, byte] |= (byte >> shift % 8 & 3) << 2 * (count - 1 - places[bearing])
    return table


@compiled
def renumbered(code: int, table: np.ndarray, first: np.ndarray, last: np.ndarray) -> int:
    """The number of a colouring once a `mover` table has reordered it."""
    image = table[0, code & 255] | table[1, code >> 8 & 255] | table[2, code >> 16 & 255] | table[3, code >> 24]
    return int(np.int64(first[image >> 16]) + np.int64(last[image & 0xFFFF]))


@compiled
def reordered(codes: np.ndarray, table: np.ndarray, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    numbers = np.empty(len(codes), np.uint32)
    for i in range(len(codes)):
        numbers[i] = renumbered(codes[i], table, first, last)
    return numbers


@compiled
def cut_into_pieces(numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A reordering as runs of at most PIECE neighbours, each (to, from), and each block's first run."""
    pieces = np.empty((len(numbers), 2), np.uint32)
    firsts = np.empty((len(numbers) + BLOCK - 1) // BLOCK + 1, np.int64)
    count = begun = 0
    for i in range(len(numbers)):
        if i % BLOCK == 0:
            firsts[i // BLOCK] = count
        if i % BLOCK == 0 or i - begun == PIECE or numbers[i] != numbers[i - 1] + 1:
            pieces[count, 0], pieces[count, 1] = i % BLOCK, numbers[i]
            count, begun = count + 1, i
    firsts[-1] = count
    return pieces[:count].copy(), firsts


@compiled
def mirror_row(source: np.ndarray, numbers: np.ndarray, target: np.ndarray) -> None:
    for i in range(len(numbers)):
        target[i] = source[numbers[i]]


@compiled
def _weigh(reached: np.ndarray, move: np.uint16, back: np.uint16, best: np.ndarray, second: np.ndarray) -> None:
    """Let one more move compete for best and second best. The casts keep the loop in 16-bit vector registers."""
    for i in range(len(reached)):
        word = reached[i]
        value = word if u16(word & u16(MOVE_MASK)) == back else u16(word >> u16(BEST_SHIFT - SECOND_SHIFT))
        offer = u16(u16(value & u16(VALUE_MASK << SECOND_SHIFT)) | move)
        leader = best[i]
        second[i] = max(second[i], min(leader, offer))
        best[i] = max(leader, offer)


@compiled
def _handed_back(value: np.uint16, new_turn: bool, new_round: bool) -> np.uint16:
    """A value as the player who moved before sees it."""
    value = u16(u16(WIN) - value) if new_turn else value
    later = u16(u16(value + u16(value < u16(FURTHEST))) - u16(value > u16(WIN - FURTHEST)))
    return later if new_round else value


@compiled
def _pack(best: np.ndarray, second: np.ndarray, new_turn: bool, new_round: bool, entries: np.ndarray) -> None:
    for i in range(len(entries)):
        top = _handed_back(u16(best[i] >> u16(SECOND_SHIFT)), new_turn, new_round)
        runner_up = _handed_back(u16(second[i] >> u16(SECOND_SHIFT)), new_turn, new_round)
        entries[i] = top << u16(BEST_SHIFT) | runner_up << u16(SECOND_SHIFT) | best[i] & u16(MOVE_MASK)


@compiled
def back_up_block(
    block: int,
    later: np.ndarray,
    mirrored: np.ndarray,
    links: np.ndarray,
    pieces: np.ndarray,
    firsts: np.ndarray,
    new_turn: bool,
    new_round: bool,
    layer: np.ndarray,
) -> None:
    """Fill one block of every row of `layer` from the layer one move later. `Links` explains the tables."""
    start = block * BLOCK
    stop = min(start + BLOCK, layer.shape[1] - PIECE)
    best, second, gathered = np.empty(BLOCK, u16), np.empty(BLOCK, u16), np.empty(BLOCK + PIECE, u16)
    for row in range(len(layer)):
        best[:], second[:] = 0, 0
        for move in range(links.shape[1]):
            child, order, back, is_mirrored = links[row, move]
            if child < 0:
                break
            source = mirrored[child] if is_mirrored else later[child]
            if order == SAME_ORDER:
                reached = source[start:stop]
            else:
                # A piece may run past its end: the next one overwrites that.
                runs = pieces[firsts[order, block] : firsts[order, block + 1]]
                for i in range(len(runs)):
                    _copy_piece(gathered, u64(runs[i, 0]), source, u64(runs[i, 1]))
                reached = gathered[: stop - start]
            _weigh(reached, u16(move), u16(back), best, second)
        _pack(best, second, new_turn, new_round, layer[row, start:stop])


@compiled
def mark_lines(layer: np.ndarray, lines: np.ndarray, holders: np.ndarray, word: int) -> None:
    """Set the entries where one player is lined up: `lines` pairs a row with a row of `holders`."""
    for line in range(len(lines)):
        for number in holders[lines[line, 1]]:
            layer[lines[line, 0], number] = word


@compiled
def without_idle_moves(row: np.ndarray) -> np.ndarray:
    """The row with the best move blanked wherever the second best is as good, which makes it pack far better."""
    plain = np.empty_like(row)
    for i in range(len(row)):
        is_idle = row[i] >> BEST_SHIFT == row[i] >> SECOND_SHIFT & VALUE_MASK
        plain[i] = row[i] & ~MOVE_MASK if is_idle else row[i]
    return plain
