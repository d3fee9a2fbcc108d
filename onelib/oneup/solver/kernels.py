"""The solver's inner loops, on the entries that `values` lays out."""

from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from onelib.core.jit import compiled
from onelib.oneup.search.kernel.backend import lean
from onelib.oneup.search.values import BEST_SHIFT, FURTHEST, MOVE_MASK, OPEN, SECOND_SHIFT, VALUE_MASK, WIN

BLOCK_BITS = 12
BLOCK = 1 << BLOCK_BITS  # entries worked on at a time, so that they stay in the processor's cache
PIECE, SHORT_PIECE = 16, 4  # entries that one machine instruction copies; a long copy takes longer
SAME_ORDER = -1

u16, u64 = np.uint16, np.uint64


def entry(value: int) -> int:
    """The entry of a position whose value does not depend on how it was reached."""
    return value << BEST_SHIFT | value << SECOND_SHIFT


@intrinsic  # type: ignore[untyped-decorator]
def _copy_piece(_: Any, target: Any, to: Any, source: Any, start: Any, size: Any) -> Any:
    """`target[to : to + size] = source[start : start + size]`, without the checks that would take longer."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        into, out_of = (
            builder.gep(context.make_array(signature.args[i])(context, builder, args[i]).data, [args[i + 1]])
            for i in (0, 2)
        )
        cgutils.raw_memcpy(builder, into, out_of, args[4], 2)
        return context.get_dummy_value()

    return types.void(target, types.uint64, source, types.uint64, types.intp), generate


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


@lean
def renumbered(code: int, table: np.ndarray, first: np.ndarray, last: np.ndarray) -> int:
    """The number of a colouring once a `mover` table has reordered it."""
    image = table[0, np.uint8(code)] | table[1, np.uint8(code >> 8)]
    image |= table[2, np.uint8(code >> 16)] | table[3, np.uint8(code >> 24)]
    return int(np.int64(first[u16(image >> 16)]) + np.int64(last[u16(image)]))


@compiled
def reordered(codes: np.ndarray, table: np.ndarray, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    numbers = np.empty(len(codes), np.uint32)
    for i in range(len(codes)):
        numbers[i] = renumbered(codes[i], table, first, last)
    return numbers


@compiled
def cut_into_pieces(numbers: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """A reordering as runs of at most `size` neighbours, each `from << BLOCK_BITS | to`, and each block's first run."""
    pieces = np.empty(len(numbers), np.uint32)
    firsts = np.empty((len(numbers) + BLOCK - 1) // BLOCK + 1, np.int64)
    count = begun = 0
    for i in range(len(numbers)):
        if i % BLOCK == 0:
            firsts[i // BLOCK] = count
        if i % BLOCK == 0 or i - begun == size or numbers[i] != numbers[i - 1] + 1:
            pieces[count] = np.int64(numbers[i]) << BLOCK_BITS | i % BLOCK
            count, begun = count + 1, i
    firsts[-1] = count
    return pieces[:count].copy(), firsts


@compiled
def gather(source: np.ndarray, numbers: np.ndarray, target: np.ndarray) -> None:
    for i in range(len(numbers)):
        target[i] = source[numbers[i]]


@lean
def _weigh(reached: np.ndarray, move: np.uint16, back: np.uint16, best: np.ndarray, second: np.ndarray) -> None:
    """Let one more move compete for best and second best. The casts keep the loop in 16-bit vector registers."""
    for i in range(len(reached)):
        word = reached[i]
        value = word if u16(word & u16(MOVE_MASK)) == back else u16(word >> u16(BEST_SHIFT - SECOND_SHIFT))
        offer = u16(u16(value & u16(VALUE_MASK << SECOND_SHIFT)) | move)
        leader = best[i]
        second[i] = max(second[i], min(leader, offer))
        best[i] = max(leader, offer)


@lean
def _handed_back(value: np.uint16, new_turn: bool, new_round: bool) -> np.uint16:
    """A value as the player who moved before sees it."""
    value = u16(u16(WIN) - value) if new_turn else value
    later = u16(u16(value + u16(value < u16(FURTHEST))) - u16(value > u16(WIN - FURTHEST)))
    return later if new_round else value


@lean
def _pack(best: np.ndarray, second: np.ndarray, new_turn: bool, new_round: bool, entries: np.ndarray) -> None:
    for i in range(len(entries)):
        top = _handed_back(u16(best[i] >> u16(SECOND_SHIFT)), new_turn, new_round)
        runner_up = _handed_back(u16(second[i] >> u16(SECOND_SHIFT)), new_turn, new_round)
        entries[i] = top << u16(BEST_SHIFT) | runner_up << u16(SECOND_SHIFT) | best[i] & u16(MOVE_MASK)


@compiled
def scratch() -> np.ndarray:
    """Room for three blocks, each on a boundary of the processor's cache lines: that doubles the speed."""
    width = BLOCK + 10 * PIECE
    room = np.empty(3 * width + 32, u16)
    skipped = -np.int64(room.ctypes.data) % 64 // 2
    return room[skipped : skipped + 3 * width].reshape(3, width)


@lean
def back_up_block(
    block: int,
    later: np.ndarray,
    mirrored: np.ndarray,
    links: np.ndarray,
    pieces: np.ndarray,
    firsts: np.ndarray,
    is_short: np.ndarray,
    moment: tuple[bool, bool, bool],
    room: np.ndarray,
    layer: np.ndarray,
) -> None:
    """Fill one block of every row of `layer` from the layer one move later. `Links` explains the tables.

    `moment` says whether a turn begins, whether a round does, and whether the last move may be reversed.
    """
    new_turn, new_round, may_reverse = moment
    start = block * BLOCK
    stop = min(start + BLOCK, layer.shape[1] - PIECE)
    best, second, gathered = room[0], room[1], room[2]
    for row in range(len(layer)):
        for i in range(BLOCK):
            best[i] = second[i] = 0
        for move in range(links.shape[1]):
            link = links[row, move]
            child, order, code, back = link[0], link[1], link[2], link[3]
            if child < 0:
                break
            source = mirrored[child] if link[4] else later[child]
            if order == SAME_ORDER:
                reached = source[start:stop]
            else:
                # A piece may run past its end: the next one overwrites that.
                runs = pieces[firsts[order, block] : firsts[order, block + 1]]
                if is_short[order]:
                    for run in runs:
                        _copy_piece(gathered, u64(run & BLOCK - 1), source, u64(run >> BLOCK_BITS), SHORT_PIECE)
                else:
                    for run in runs:
                        _copy_piece(gathered, u64(run & BLOCK - 1), source, u64(run >> BLOCK_BITS), PIECE)
                reached = gathered[: stop - start]
            _weigh(reached, u16(code), u16(back), best, second)
        _pack(best, best if may_reverse else second, new_turn, new_round, layer[row, start:stop])


@compiled
def count_open(row: np.ndarray) -> int:
    """How many of the row's best and second-best values are undecided."""
    count = 0
    for i in range(len(row)):
        count += (row[i] >> BEST_SHIFT == OPEN) + (row[i] >> SECOND_SHIFT & VALUE_MASK == OPEN)
    return count


@compiled
def mark_lines(layer: np.ndarray, lines: np.ndarray, holders: np.ndarray, word: int) -> None:
    """Set the entries where one player is lined up: `lines` pairs a row with a row of `holders`."""
    for line in range(len(lines)):
        for number in holders[lines[line, 1]]:
            layer[lines[line, 0], number] = word
