"""Following the stored strategy, with which the first player wins by round 5 against every defence."""

from functools import cache

from onelib.oneup.engine.rules import is_standard
from onelib.oneup.engine.state import State
from onelib.oneup.search.bookshelf import DATA
from onelib.oneup.search.planning import Line
from onelib.oneup.search.strategy import LAST_ROUND, STRATEGY_FILE, read_havens, stored_key


def covers(state: State) -> bool:
    """Whether the strategy has havens for this round, under these rules."""
    return not state.is_placing and state.counter < LAST_ROUND and is_standard(state.rules)


def is_haven(state: State) -> bool:
    return state.to_move == 1 and state.moves_left == state.counter and stored_key(state) in _havens()


def way_to_haven(state: State) -> Line | None:
    """A way for the first player to end this turn in a haven."""
    seen: set[State] = set()

    def search(position: State) -> Line | None:
        if position.is_over or position in seen:
            return None
        seen.add(position)
        if position.to_move == 1:
            return () if is_haven(position) else None
        for move in position.legal_moves():
            if (rest := search(position.play(move))) is not None:
                return (move, *rest)
        return None

    return search(state)


@cache
def _havens() -> frozenset[int]:
    return frozenset(read_havens(DATA / STRATEGY_FILE))
