"""The `perfect` opponent: moving first from the empty board, it wins by round 5 against every defence.

With the exact tables it plays best in either seat.
"""

from functools import cache, lru_cache

from onelib.oneup import book
from onelib.oneup.coach import exact
from onelib.oneup.engine.moment import holes_of
from onelib.oneup.engine.notation import Move
from onelib.oneup.engine.rules import is_standard
from onelib.oneup.engine.state import State
from onelib.oneup.search import exact_tables, placements
from onelib.oneup.search.bookshelf import DATA
from onelib.oneup.search.strategy import LAST_ROUND, STRATEGY_FILE, read_havens, steps_alone, stored_key


def is_exact(state: State) -> bool:
    """Whether the exact tables are there to carry on from this state, or from the set-up that it leads to."""
    return exact_tables.find(state.rules) is not None if state.is_placing else exact.covers(state)


def best_placements(state: State) -> tuple[Move, ...]:
    """Every placement that is as good as the best, by the opening book. Empty where the book is silent."""
    best, after = book.lookup(state), book.choices(state)
    as_good = (hole for hole in after if best and (after[hole].winner, after[hole].round) == (best.winner, best.round))
    return tuple(Move(None, hole) for hole in as_good)


@lru_cache(maxsize=64)
def proved_moves(state: State) -> tuple[Move, ...]:
    """The moves that `perfect` picks from: every quickest placement, or the one next step. Empty without a proof."""
    if state.is_over or state.to_move != 0 or state.counter > LAST_ROUND or not is_standard(state.rules):
        return ()
    if state.is_placing:
        return _placements(state)
    for allowed in range(1, state.moves_left + 1):
        if move := _toward_win(state, allowed, set()):
            return (move,)
    move = _toward_haven(state, set()) if state.counter < LAST_ROUND else None
    return (move,) if move else ()


def _placements(state: State) -> tuple[Move, ...]:
    verdict = book.lookup(state)
    is_won = verdict and verdict.winner == 0 and verdict.round and verdict.round <= LAST_ROUND
    # The strategy starts only from set-ups that play can reach.
    if not (verdict and is_won and placements.is_reachable(placements.players_only(state))):
        return ()
    return best_placements(state)


def _toward_win(state: State, allowed: int, tried: set[State]) -> Move | None:
    """The first of at most `allowed` moves that win."""
    if state in tried or steps_alone()[sum(1 << hole for hole in holes_of(state.cells, state.color))] > allowed:
        return None
    tried.add(state)
    for move in state.legal_moves():
        after = state.play(move)
        if after.winner == 0 or (allowed > 1 and not after.is_over and _toward_win(after, allowed - 1, tried)):
            return move
    return None


def _toward_haven(state: State, tried: set[State]) -> Move | None:
    """The first move of a way to end this turn in a haven."""
    for move in state.legal_moves():
        after = state.play(move)
        if after.is_over or after in tried:
            continue
        tried.add(after)
        if _toward_haven(after, tried) if after.to_move == 0 else stored_key(after) in _havens():
            return move
    return None


@cache
def _havens() -> frozenset[int]:
    return frozenset(read_havens(DATA / STRATEGY_FILE))
