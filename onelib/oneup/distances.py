"""How many moves a colour is from a line."""

from functools import lru_cache
from threading import Lock

from onelib.core.checks import whole_number
from onelib.oneup.engine.positions import checked_rules, checked_state
from onelib.oneup.engine.rules import Rules
from onelib.oneup.engine.state import State
from onelib.oneup.search.kernel.bounds import NEVER, TABLE_HOLES
from onelib.oneup.search.kernel.search import Search
from onelib.oneup.search.kernel.tables import stored_table

__all__ = ["NEVER", "distance", "has_table", "histogram"]

_shared_search = lru_cache(maxsize=4)(Search)
_one_at_a_time = Lock()


def distance(state: State, seat: int | None = None) -> int:
    """The fewest moves that could line up a seat's colour (by default the mover's), if no one interfered.

    It overlooks the barred move and other players' lines, so a real win may take longer: `shortest_win` is exact.
    On a board of more than 20 holes it is rougher: the steps to a line, plus one for each bearing on that line.
    On a drawn board so narrow that the colour can never line up, it is NEVER.

    >>> from onelib import oneup
    >>> oneup.distance(oneup.position("GPYG./RRR.P/YGPRY/.PGY."))
    1
    """
    state = checked_state(state)
    seat = state.to_move if seat is None else whole_number("seat", seat, 0, state.players - 1)
    if seat == state.winner:
        return 0
    if not state.has_all_bearings:
        raise ValueError("Distances are measured once all 16 bearings are on the board, and this set-up is unfinished.")
    with _one_at_a_time:
        return _shared_search(state.rules).bound(state, seat)


def has_table(rules: Rules | None = None) -> bool:
    """Whether the board is small enough for a table of every distance."""
    return len(checked_rules(rules).layout.holes) == TABLE_HOLES


def histogram(rules: Rules | None = None) -> dict[int, int]:
    """For each distance, how many ways of choosing a colour's four holes and the four empty ones have it."""
    rules = checked_rules(rules)
    if not has_table(rules):
        raise ValueError(
            f"Only boards of {TABLE_HOLES} holes have a table of every distance, "
            f"and this one has {len(rules.layout.holes)}."
        )
    table = stored_table(rules)
    return {moves: table.count(moves) for moves in sorted(set(table))}
