"""Random positions with their exact results, for the evaluator to learn from."""

from typing import NamedTuple

import numpy as np

from onelib.core.jit import below, compiled
from onelib.core.rng import derive
from onelib.oneup.engine.board import LINE_LENGTH
from onelib.oneup.engine.rules import DEFAULT_RULES
from onelib.oneup.search import evaluator
from onelib.oneup.search.evaluator import PICKED, pick_rows
from onelib.oneup.search.exact_tables import Tables
from onelib.oneup.search.kernel.backend import count, lean
from onelib.oneup.search.kernel.bits import MAX_MOVES, NEUTRAL, NO_MOVE, PackedRules, Work, has_won, list_moves
from onelib.oneup.search.kernel.bounds import TABLE_HOLES, bound
from onelib.oneup.search.kernel.search import Search
from onelib.oneup.search.kernel.setups import any_bit
from onelib.oneup.search.kernel.turn import NO_WIN, win_length
from onelib.oneup.search.values import LOSS, OPEN, WIN

TRUE = 255  # the label that stands for 1.0
_TRIES = 40  # to bring a colour to the distance wanted
_FURTHEST = 11
_BOARD = (1 << TABLE_HOLES) - 1


class Examples(NamedTuple):
    """The rows that each position picks, and a label for each of the evaluator's outputs."""

    picked: np.ndarray
    labels: np.ndarray


def examples(tables: Tables, turn: int, size: int, seed: int) -> Examples:
    """About `size` positions at the start of that turn in which the mover cannot win at once, shuffled."""
    counter, seat = turn // 2 + 1, turn % 2
    search, rng = Search(DEFAULT_RULES), np.array([derive(seed, turn)], np.uint64)
    patterns = np.array(tables.patterns(counter, seat), np.int64)
    positions, picked = np.empty((4, size), np.int64), np.empty((size, PICKED), np.uint16)
    _draw(search.game, search.table, search.work, turn, patterns, rng, positions, picked)
    values = tables.values(counter, seat, *positions)
    kept = np.random.default_rng([seed, turn]).permutation(np.flatnonzero(values != WIN))
    return Examples(picked[kept], _labels(counter)[values[kept]])


def _labels(counter: int) -> np.ndarray:
    """A row of labels for each value that a table can give."""
    labels = np.zeros((WIN + 1, evaluator.OUTPUTS))
    for rounds in range(OPEN):
        labels[LOSS + rounds, [evaluator.WIN, evaluator.QUICK_WIN]] = 1, evaluator.quickness(counter + rounds)
        labels[WIN - rounds, [evaluator.LOSS, evaluator.QUICK_LOSS]] = 1, evaluator.quickness(counter + rounds)
    return np.rint(TRUE * labels).astype(np.uint8)


@compiled
def _draw(
    game: PackedRules,
    table: np.ndarray,
    work: Work,
    turn: int,
    patterns: np.ndarray,
    rng: np.ndarray,
    positions: np.ndarray,
    picked: np.ndarray,
) -> None:
    """Fill `positions` and `picked`. Late in the game few movers lack a win, so each one found meets many rivals."""
    seat, counter, moves, drawn = turn % 2, turn // 2 + 1, np.empty(MAX_MOVES, np.int64), 0
    while drawn < len(picked):
        work.empty = patterns[below(rng, 0, len(patterns))]
        mover = work.masks[seat] = _four_holes(work.empty, rng)
        barred = moves[below(rng, 0, list_moves(game, work.empty, NO_MOVE, moves))]
        work.masks[1 - seat] = _four_holes(work.empty | mover, rng)
        work.masks[NEUTRAL] = _BOARD ^ work.empty ^ mover ^ work.masks[1 - seat]
        away = bound(game, table, work, seat)
        if away < max(counter - 1, 1) or away < below(rng, 0, _FURTHEST):  # good play keeps the mover far from a line
            continue
        if win_length(game, table, work, seat, counter, barred) != NO_WIN:
            continue
        for _ in range(min(counter, len(picked) - drawn)):
            # Good play brings a colour far nearer to a line than chance does, above all the first player's.
            wanted = below(rng, 0, _FURTHEST)
            if seat == 1:
                wanted = min(wanted, below(rng, 0, _FURTHEST))
            _scatter(game, table, work, 1 - seat, wanted + 1, rng)
            if not has_won(game, work, 1 - seat):
                positions[0, drawn], positions[1, drawn] = mover, work.masks[1 - seat]
                positions[2, drawn], positions[3, drawn] = work.empty, barred
                pick_rows(game, table, work, turn, barred, picked[drawn])
                drawn += 1


@lean
def _scatter(game: PackedRules, table: np.ndarray, work: Work, seat: int, distance: int, rng: np.ndarray) -> None:
    """Place a seat's bearings at random, and then hill-climb until they are about that far from a line."""
    taken = work.empty | work.masks[1 - seat]
    work.masks[seat] = _four_holes(taken, rng)
    away = bound(game, table, work, seat)
    for _ in range(_TRIES):
        if away == distance:
            return
        own = work.masks[seat]
        work.masks[seat] = own ^ 1 << any_bit(own, rng) ^ 1 << any_bit(_BOARD ^ taken ^ own, rng)
        moved = bound(game, table, work, seat)
        if abs(moved - distance) <= abs(away - distance):
            away = moved
        else:
            work.masks[seat] = own


@lean
def _four_holes(taken: int, rng: np.ndarray) -> int:
    four = 0
    while count(four) < LINE_LENGTH:
        four |= 1 << below(rng, 0, TABLE_HOLES) & ~taken
    return four
