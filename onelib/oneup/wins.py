"""Can the player to move win this turn?"""

from onelib.oneup.engine.notation import Move
from onelib.oneup.engine.positions import checked_state
from onelib.oneup.engine.state import State
from onelib.oneup.search.kernel.bits import ENDLESS
from onelib.oneup.search.kernel.search import OutOfTime, Search

__all__ = ["shortest_win"]

_BRIEF = 500_000  # nodes


def shortest_win(state: State) -> list[Move] | None:
    """A shortest sequence of moves with which the mover wins this turn, or None if there is none.

    It is exact for wins of up to 250 moves: it heeds the barred move, and completes no one else's line on the way.
    During the set-up a turn is one placement. Once the game is over there is nothing to win, so the answer is None.
    """
    search = Search(checked_state(state).rules, _BRIEF)
    try:
        return search.shortest_win(state)
    except OutOfTime:
        search.allow(ENDLESS)
        return search.run(lambda: search.shortest_win(state))
