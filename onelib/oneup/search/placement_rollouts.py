"""Which hole to take where no book can say: place there, finish the set-up at random, and let quick bots play on."""

from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from onelib.core.compiling import IS_COMPILED
from onelib.oneup.engine.moment import is_undecided
from onelib.oneup.engine.state import State

SEED = 0  # every hole meets the same random numbers
_GAMES, _MOST_A_HOLE = 2_000, 400
_HOLES = 20  # on a larger board the games are too slow
_MOVES_A_SEAT = 75  # twelve rounds; a game that lasts longer counts as not won


class WinRates(NamedTuple):
    """The share of its games that the mover won after each placement."""

    by_hole: dict[str, float]
    games: int  # for each hole

    @property
    def best(self) -> str:
        return max(self.by_hole, key=self.by_hole.__getitem__)

    @property
    def sample(self) -> str:
        """How far to trust them: no 95% interval is wider."""
        return f"{self.games:,} games a hole, seed {SEED}; give or take {98 / sqrt(self.games):.0f} points"


def can_estimate(state: State) -> bool:
    """Plain Python would take minutes."""
    is_open = state.is_placing and not is_undecided(state)
    return IS_COMPILED and is_open and state.players > 2 and len(state.rules.layout.holes) == _HOLES


@lru_cache(maxsize=64)
def win_rates(state: State) -> WinRates:
    """For a state where `can_estimate` holds, and seat 0 moves first."""
    import numpy as np

    from onelib.oneup.search.kernel.bits import NO_MOVE
    from onelib.oneup.search.kernel.games import WINNER, play
    from onelib.oneup.search.kernel.search import Search
    from onelib.oneup.search.kernel.setups import Setups
    from onelib.oneup.search.planning import QUICK_ROOM

    search, moves, rates = Search(state.rules), state.legal_moves(), {}
    games = min(_GAMES // len(moves), _MOST_A_HOLE)
    bots, record = np.full((games, state.players), QUICK_ROOM), np.empty(_MOVES_A_SEAT * state.players, np.int64)
    for move in moves:
        setups, results = Setups(search, state.play(move), games, SEED), np.empty((games, 3), np.int64)
        results[:, WINNER] = setups.winners
        first_turn, seed = (0, 1, 1, NO_MOVE), np.uint64(SEED)
        play(search.game, search.table, search.work, first_turn, bots, seed, 0, setups.boards, results, record)
        rates[move.target] = float(np.mean(results[:, WINNER] == state.to_move))
    return WinRates(rates, games)
