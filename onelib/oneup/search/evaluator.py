"""A small neural network, fitted to the exact tables, that estimates how a position stands at the start of a turn.

It is built like a chess engine's NNUE. A position picks six rows of an embedding table: for each colour's holes,
the empty holes, the barred move and each colour's distance. Their sum is cut in two halves, which are multiplied, and
each turn of the game has two dense layers of its own after that. Its weights and sums are whole numbers.

One network knows the whole game, and is small enough for a phone. With numba, each later phase has one of its own.
"""

import struct
import zlib
from functools import cache
from math import comb, exp
from operator import mul
from pathlib import Path
from typing import NamedTuple

from onelib.core.compiling import IS_COMPILED
from onelib.oneup.engine.rules import Rules, is_standard
from onelib.oneup.search.bookshelf import DATA
from onelib.oneup.search.kernel.backend import Array, array, compiled, lean, lowest, or_plainly, unfilled
from onelib.oneup.search.kernel.bits import PackedRules, rank
from onelib.oneup.search.kernel.bounds import TABLE_HOLES, distance
from onelib.oneup.search.kernel.endings import TURNS
from onelib.oneup.search.kernel.search import Search
from onelib.oneup.search.kernel.tables import has_every_distance

if IS_COMPILED:
    from numpy import int16, int32

HEADING = b"onelib evaluator 3\n"
WHOLE_GAME = range(1, TURNS)  # the book has the first turn
PHASES = [range(first, first + 4) for first in range(4, TURNS, 4)]
FILES = {WHOLE_GAME: DATA / "evaluator.bin"}
FILES |= {phase: DATA / "phases" / f"rounds-{phase[0] // 2 + 1}-{phase[-1] // 2 + 1}.bin" for phase in PHASES}

PICKED, HALF, HIDDEN = 6, 160, 32
WIN, QUICK_WIN, LOSS, QUICK_LOSS = range(OUTPUTS := 4)  # for the player who has just moved; see `quickness`
ROW_ONE, LAYER_ONE = 16, 256  # the whole numbers that stand for 1.0

_FOURS, _DISTANCES, _COLUMNS = comb(TABLE_HOLES, 4), 16, 5
BAR_ROWS = 3 * _FOURS
DISTANCE_ROWS = BAR_ROWS + 4 * TABLE_HOLES
ROWS = DISTANCE_ROWS + 2 * TURNS * _DISTANCES

_BOARD = (1 << TABLE_HOLES) - 1
_LEFT_COLUMN = sum(1 << hole for hole in range(0, 3 * TABLE_HOLES, _COLUMNS))  # of three boards side by side
_TOP_ROW = sum(0b11111 << board * TABLE_HOLES for board in range(3))
_HURRY = 0.8  # what it is worth that a sure win is quick, or a sure loss slow
_MERIT_ONE = 10**9  # merits are compared as whole numbers


class Weights(NamedTuple):
    """Flat arrays. In each layer a unit's weights lie together, and its bias after them."""

    rows: Array
    hidden: Array
    last: Array


_SHAPES = (("b", ROWS * 2 * HALF), ("h", TURNS * HIDDEN * (HALF + 1)), ("h", TURNS * OUTPUTS * (HIDDEN + 1)))


def fits(rules: Rules) -> bool:
    """Whether these are the rules that it was fitted to, and the distances that it reads are at hand."""
    return is_standard(rules) and has_every_distance(rules)


def shipped(turn: int) -> Weights:
    """The network for the start of that turn."""
    return read_weights(FILES[next((phase for phase in PHASES if IS_COMPILED and turn in phase), WHOLE_GAME)])


@cache
def read_weights(path: Path) -> Weights:
    try:
        content = memoryview(zlib.decompress(path.read_bytes()))
    except zlib.error as error:
        raise ValueError(f"The evaluator {path} is damaged: {error}") from error
    sizes = [struct.calcsize(kind) * size for kind, size in _SHAPES]
    if content[: len(HEADING)] != HEADING or len(content) != len(HEADING) + sum(sizes):
        raise ValueError(f"The evaluator {path} was made by another version of onelib.")
    parts: list[Array] = []
    for number, (kind, _) in enumerate(_SHAPES):
        part = content[len(HEADING) + sum(sizes[:number]) :][: sizes[number]]
        parts.append(part.cast(kind))  # type: ignore[call-overload]
    if IS_COMPILED:
        import numpy as np

        parts = [np.array(part) for part in parts]
    return Weights(*parts)


def quickness(round_: int) -> float:
    """How quick a win in that round is, from 1 down to 0. It falls most when the counter stops."""
    return min(1.4 - round_ / 10, 1.0) if round_ < TURNS // 2 else 0.2 * 0.6 ** (round_ - TURNS // 2)


@lean
def _mirrored(boards: int, mirror: int) -> int:
    """Up to three masks in one number, flipped left to right if `mirror` is odd, and upside down from 2."""
    if mirror & 1:
        edge, inner = _LEFT_COLUMN, _LEFT_COLUMN << 1
        outer_pair = (boards & edge) << 4 | boards >> 4 & edge
        boards = outer_pair | (boards & inner) << 2 | boards >> 2 & inner | boards & edge << 2
    if mirror & 2:
        edge, inner = _TOP_ROW, _TOP_ROW << 5
        boards = (boards & edge) << 15 | boards >> 15 & edge | (boards & inner) << 5 | boards >> 5 & inner
    return boards


@lean
def pick_rows(game: PackedRules, table: Array, turn: int, ending: Array, picked: Array) -> None:
    """The rows for an ending, with which that turn begins. Mirror images pick the same ones."""
    empty, barred = ending[2], ending[3]
    boards = (empty << TABLE_HOLES | ending[1]) << TABLE_HOLES | ending[0]
    step = 1 << (barred >> 6) | 1 << (barred & 63) + TABLE_HOLES
    least, bar = boards, step
    for mirror in range(1, 4):
        image = _mirrored(boards, mirror)
        if image < least or (image == least and _mirrored(step, mirror) < bar):
            least, bar = image, _mirrored(step, mirror)
    for board in range(3):
        picked[board] = board * _FOURS + rank(game, least >> board * TABLE_HOLES & _BOARD, 0)
    source, target = lowest(bar), lowest(bar >> TABLE_HOLES)
    picked[3] = BAR_ROWS + 4 * source + 2 * (target > source) + (abs(target - source) == 1)
    for side in range(2):
        picked[4 + side] = DISTANCE_ROWS + (2 * turn + side) * _DISTANCES + distance(game, table, ending[side], empty)


def _forward(weights: Weights, turn: int, picked: Array, units: Array, odds: Array) -> None:
    def layer(matrix: Array, size: int, inputs: list[int]) -> list[int]:
        width = len(inputs)
        return [
            sum(map(mul, inputs, matrix[width * at : width * (at + 1)])) for at in range(turn * size, (turn + 1) * size)
        ]

    rows = [weights.rows[2 * HALF * row : 2 * HALF * (row + 1)] for row in picked]
    sums = [0 if x < 0 else ROW_ONE if x > ROW_ONE else x for x in map(sum, zip(*rows, strict=True))]
    hidden = layer(weights.hidden, HIDDEN, [*map(mul, sums, sums[HALF:]), ROW_ONE**2])
    odds[:] = layer(weights.last, OUTPUTS, [*(max(x, 0) // ROW_ONE**2 for x in hidden), LAYER_ONE])


@or_plainly(_forward)
def forward(weights: Weights, turn: int, picked: Array, units: Array, odds: Array) -> None:
    """Write the log odds of each output into `odds`. `units` is room to work in, of 16-bit numbers.

    The casts to small whole numbers let the loops run in vector registers, which is several times quicker.
    """
    units[:] = 0
    for row in picked:
        values = weights.rows[2 * HALF * row :]
        for unit in range(2 * HALF):
            units[unit] += values[unit]
    for unit in range(2 * HALF):
        units[unit] = min(max(units[unit], int16(0)), int16(ROW_ONE))
    for unit in range(HALF):
        units[unit] *= units[HALF + unit]
    for hidden in range(HIDDEN):
        values, total = weights.hidden[(turn * HIDDEN + hidden) * (HALF + 1) :], int32(0)
        for unit in range(HALF):
            total = int32(total + int32(int32(values[unit]) * int32(units[unit])))
        units[HALF + hidden] = max(total + values[HALF] * ROW_ONE**2, 0) // ROW_ONE**2
    for output in range(OUTPUTS):
        values = weights.last[(turn * OUTPUTS + output) * (HIDDEN + 1) :]
        odds[output] = values[HIDDEN] * LAYER_ONE
        for hidden in range(HIDDEN):
            odds[output] += values[hidden] * units[HALF + hidden]


@lean
def chance(odds: int) -> float:
    return 1 / (1 + exp(min(-odds / LAYER_ONE**2, 50.0)))


@lean
def merit(lead: float, pace: float) -> float:
    """What to maximise, given the chance of a win less that of a loss, and the same for their `quickness`.

    Pace counts only once the result is nearly sure, so that a win is seldom risked for a quicker one.
    """
    return lead + _HURRY * pace * lead**6


def weigh(search: Search, turn: int, endings: Array, weights: Weights | None = None) -> tuple[Array, Array, Array]:
    """For each of these endings, with which that turn begins: its merit, its log odds, and the rows that it picks."""
    return _weigh(search.game, search.table, weights or shipped(turn), turn, endings, array([0] * 2 * HALF, "i2"))


@compiled
def _weigh(
    game: PackedRules, table: Array, weights: Weights, turn: int, endings: Array, units: Array
) -> tuple[Array, Array, Array]:
    merits, odds, picked = unfilled(len(endings)), unfilled((len(endings), OUTPUTS)), unfilled((len(endings), PICKED))
    for place in range(len(endings)):
        pick_rows(game, table, turn, endings[place], picked[place])
    for place in range(len(endings)):
        found = odds[place]
        forward(weights, turn, picked[place], units, found)
        lead, pace = chance(found[WIN]) - chance(found[LOSS]), chance(found[QUICK_WIN]) - chance(found[QUICK_LOSS])
        merits[place] = int(_MERIT_ONE * merit(lead, pace))
    return merits, odds, picked
