"""Finishing a set-up at random (U3)."""

from typing import Any

from onelib.oneup.engine.board import BEARINGS, LINE_LENGTH
from onelib.oneup.engine.state import State
from onelib.oneup.search.kernel.backend import (
    Array,
    array,
    below,
    compiled,
    count,
    derive,
    lean,
    lowest,
    unsigned,
)
from onelib.oneup.search.kernel.bits import (
    NEUTRAL,
    NO_MOVE,
    PackedRules,
    Work,
    has_won,
    restore,
    save,
)
from onelib.oneup.search.kernel.bounds import bound
from onelib.oneup.search.kernel.search import Search

NO_ONE = -1
_FAR_OFF = 20


@lean
def any_bit(mask: int, rng: Array) -> int:
    for _ in range(below(rng, 0, count(mask))):
        mask &= mask - 1
    return int(lowest(mask))


@lean
def _finish(game: PackedRules, work: Work, rng: Array, placements: Array) -> int:
    """Make the players' remaining placements, and note them. Returns who won by one, or NO_ONE."""
    placed = game.holes - count(work.empty)
    for number in range(placed, LINE_LENGTH * game.players):
        seat, free = number % game.players, work.empty & game.ordinary
        apart, own = free, work.masks[seat]
        while own:
            apart &= ~game.touching[lowest(own)]
            own &= own - 1
        hole = placements[number - placed] = any_bit(apart if apart else free, rng)
        work.masks[seat] |= 1 << hole
        work.empty ^= 1 << hole
        if count(work.masks[seat]) == LINE_LENGTH and has_won(game, work, seat):
            return int(seat)
    # These go in at random, which agrees with the engine only where they fill every hole that is left.
    while game.holes - count(work.empty) < BEARINGS:
        neutral = 1 << any_bit(work.empty & game.ordinary, rng)
        work.masks[NEUTRAL] |= neutral
        work.empty ^= neutral
    return NO_ONE


@compiled
def _finish_all(
    game: PackedRules, work: Work, seed: Any, rng: Array, boards: Array, placements: Array, winners: Array
) -> None:
    """Finish the set-up in each row of `boards`."""
    for number in range(len(boards)):
        rng[0] = derive(seed, 2 * number)
        restore(game, work, boards[number])
        winners[number] = _finish(game, work, rng, placements[number])
        save(work, boards[number])


@lean
def _measure(game: PackedRules, table: Array, work: Work, boards: Array, winners: Array, out: Array) -> None:
    for number in range(len(boards)):
        restore(game, work, boards[number])
        for seat in range(game.players):
            if winners[number] == NO_ONE:
                out[number][seat] = bound(game, table, work, seat)
            else:
                out[number][seat] = 0 if winners[number] == seat else _FAR_OFF


class Setups:
    """Random ways to finish a state's set-up; or, if it is finished, that many copies of its board."""

    def __init__(self, search: Search, state: State, samples: int, seed: int) -> None:
        search.load(state)
        self._search = search
        self.boards = array(search.work["masks"], times=samples)
        self.placements = array([NO_MOVE] * BEARINGS, "i1", times=samples)
        self.winners = array([NO_ONE if state.winner is None else state.winner] * samples)
        if state.is_placing:
            rng = array([0], "u8")
            _finish_all(search.game, search.work, unsigned(seed), rng, self.boards, self.placements, self.winners)

    def distances(self) -> Array:
        """A row for each set-up and a column for each seat. Where a placement won, the others count as far off."""
        search = self._search
        out = array([0] * search.rules.players, times=len(self.boards))
        _measure(search.game, search.table, search.work, self.boards, self.winners, out)
        return out
