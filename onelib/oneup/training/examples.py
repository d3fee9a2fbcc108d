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
from onelib.oneup.search.kernel.backend import count
from onelib.oneup.search.kernel.bits import MAX_MOVES, NEUTRAL, NO_MOVE, PackedRules, Work, has_won, list_moves
from onelib.oneup.search.kernel.bounds import TABLE_HOLES, bound
from onelib.oneup.search.kernel.search import Search
from onelib.oneup.search.kernel.turn import NO_WIN, win_length
from onelib.oneup.search.values import LOSS, OPEN, WIN

QUICK = 3  # rounds


class Examples(NamedTuple):
    """The rows that each position picks, and whether each of the evaluator's guesses is true of it."""

    picked: np.ndarray
    truths: np.ndarray


def examples(tables: Tables, turn: int, size: int, seed: int) -> Examples:
    """About `size` positions at the start of that turn in which the mover cannot win at once, shuffled."""
    counter, seat = turn // 2 + 1, turn % 2
    search, rng = Search(DEFAULT_RULES), np.array([derive(seed, turn)], np.uint64)
    patterns = np.array(tables.patterns(counter, seat), np.int64)
    positions, picked = np.empty((4, size), np.int64), np.empty((size, PICKED), np.uint16)
    _draw(search.game, search.table, search.work, turn, patterns, rng, positions, picked)
    values = tables.values(counter, seat, *positions)
    truths = np.empty((size, evaluator.GUESSES), np.uint8)
    truths[:, evaluator.WIN], truths[:, evaluator.QUICK_WIN] = values < OPEN, values <= LOSS + QUICK
    truths[:, evaluator.LOSS], truths[:, evaluator.QUICK_LOSS] = values > OPEN, values >= WIN - QUICK
    kept = np.random.default_rng([seed, turn]).permutation(np.flatnonzero(values != WIN))
    return Examples(picked[kept], truths[kept])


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
        mover = work.masks[seat] = _four_more(work.empty, rng)
        barred = moves[below(rng, 0, list_moves(game, work.empty, NO_MOVE, moves))]
        work.masks[1 - seat] = _four_more(work.empty | mover, rng)
        work.masks[NEUTRAL] = (1 << TABLE_HOLES) - 1 ^ work.empty ^ mover ^ work.masks[1 - seat]
        if bound(game, table, work, seat) < counter - 1 or has_won(game, work, seat):
            continue
        if win_length(game, table, work, seat, counter, barred) != NO_WIN:
            continue
        for _ in range(min(counter, len(picked) - drawn)):
            work.masks[1 - seat] = _four_more(work.empty | mover, rng)
            if not has_won(game, work, 1 - seat):
                positions[0, drawn], positions[1, drawn] = mover, work.masks[1 - seat]
                positions[2, drawn], positions[3, drawn] = work.empty, barred
                pick_rows(game, table, work, turn, barred, picked[drawn])
                drawn += 1


@compiled
def _four_more(taken: int, rng: np.ndarray) -> int:
    four = 0
    while count(four) < LINE_LENGTH:
        four |= 1 << below(rng, 0, TABLE_HOLES) & ~taken
    return four
