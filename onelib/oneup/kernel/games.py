"""Whole games in compiled code: setting up, random playouts, and the easy and medium bots."""

import numpy as np

from onelib.core.jit import below, compiled
from onelib.oneup.board import LINE_LENGTH
from onelib.oneup.kernel.bits import (
    MAX_MOVES,
    NEUTRAL,
    Game,
    Work,
    count,
    has_won,
    lean,
    lowest,
)
from onelib.oneup.kernel.bounds import bound

NO_ONE = -1


@lean
def _any_bit(mask: int, rng: np.ndarray) -> int:
    for _ in range(below(rng, 0, count(mask))):
        mask &= mask - 1
    return int(lowest(mask))


@lean
def finish_setup(game: Game, work: Work, placed: int, rng: np.ndarray) -> int:
    """Make the players' remaining placements at random (U3), noting them in `work.line`. Returns who won by it."""
    for number in range(placed, LINE_LENGTH * game.players):
        seat, free = number % game.players, work.empty & game.ordinary
        apart, own = free, work.masks[seat]
        while own:
            apart &= ~game.touching[lowest(own)]
            own &= own - 1
        hole = work.line[number] = _any_bit(apart if apart else free, rng)
        work.masks[seat] |= 1 << hole
        work.empty ^= 1 << hole
        if count(work.masks[seat]) == LINE_LENGTH and has_won(game, work, seat):
            return int(seat)
    return NO_ONE


@compiled
def setup_lead(game: Game, table: np.ndarray, work: Work, seat: int, samples: int, rng: np.ndarray) -> int:
    """How much nearer to a line than its rivals `seat` starts, summed over random ends to this set-up."""
    masks, empty, lead = work.masks.copy(), work.empty, 0
    for _ in range(samples):
        for owner in range(NEUTRAL + 1):
            work.masks[owner] = masks[owner]
        work.empty = empty
        winner = finish_setup(game, work, game.holes - count(empty), rng)
        if winner != NO_ONE:
            lead += 10 * game.players * (1 if winner == seat else -1)
            continue
        while game.holes - count(work.empty) < NEUTRAL * LINE_LENGTH:
            work.empty ^= 1 << _any_bit(work.empty & game.ordinary, rng)
        for rival in range(game.players):
            lead += bound(game, table, work, rival) - bound(game, table, work, seat)
    return lead
