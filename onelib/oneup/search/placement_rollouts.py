"""Which hole to take where no book can say: place there, finish the set-up at random, and let quick bots play on."""

from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from onelib.core.compiling import IS_COMPILED
from onelib.oneup.engine.fields import is_undecided
from onelib.oneup.engine.rules import Rules
from onelib.oneup.engine.state import State

SEED = 0  # every hole meets the same random numbers
_GAMES, _MOST_A_HOLE = 2_000, 400
_HOLES = 20  # on a larger board the games are too slow
_MOVES_A_SEAT = 75  # twelve rounds; a game that lasts longer counts as not won


class WinRates(NamedTuple):
    """The share of games won: by the mover after each placement, or after the set-up by each colour."""

    shares: dict[str, float]
    games: int

    @property
    def best(self) -> str:
        return max(self.shares, key=self.shares.__getitem__)

    @property
    def sample(self) -> str:
        """How far to trust them: no 95% interval is wider."""
        return f"{self.games:,} games each, seed {SEED}; give or take {98 / sqrt(self.games):.0f} points"


def fits(rules: Rules) -> bool:
    """Plain Python would take minutes."""
    return IS_COMPILED and rules.players > 2 and len(rules.layout.holes) == _HOLES


@lru_cache(maxsize=64)
def win_rates(state: State) -> WinRates | None:
    """For a placement position or a start, where seat 0 moves first. None unless it `fits` the rules."""
    if not fits(state.rules) or is_undecided(state):
        return None
    if not state.is_placing:
        winners = _winners(state, _GAMES)
        shares = {state.rules.color_name(seat): winners.count(seat) / _GAMES for seat in range(state.players)}
        return WinRates(shares, _GAMES)
    moves = state.legal_moves()
    games = min(_GAMES // len(moves), _MOST_A_HOLE)
    shares = {move.target: _winners(state.play(move), games).count(state.to_move) / games for move in moves}
    return WinRates(shares, games)


def _winners(state: State, games: int) -> list[int]:
    import numpy as np

    from onelib.oneup.search.kernel.bits import NO_MOVE
    from onelib.oneup.search.kernel.games import WINNER, play
    from onelib.oneup.search.kernel.search import Search
    from onelib.oneup.search.kernel.setups import Setups
    from onelib.oneup.search.planning import QUICK_WIDTH

    search = Search(state.rules)
    setups, results = Setups(search, state, games, SEED), np.empty((games, 3), np.int64)
    results[:, WINNER] = setups.winners
    bots, record = np.full((games, state.players), QUICK_WIDTH), np.empty(_MOVES_A_SEAT * state.players, np.int64)
    first_turn, seed = (0, 1, 1, NO_MOVE), np.uint64(SEED)
    play(search.game, search.table, search.work, first_turn, bots, seed, 0, setups.boards, results, record)
    return [int(winner) for winner in results[:, WINNER]]
