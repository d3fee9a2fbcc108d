"""Can the player to move win this turn?"""

from onelib.core.checks import whole_number
from onelib.core.compiling import effort
from onelib.oneup.engine.notation import Move
from onelib.oneup.engine.positions import checked_state
from onelib.oneup.engine.state import State
from onelib.oneup.search.kernel.bits import ENDLESS
from onelib.oneup.search.kernel.search import OutOfTime, Search

__all__ = ["shortest_win"]

NODE_LIMIT = effort(60_000_000, 200_000)  # a few seconds

_BRIEF = 500_000  # nodes


def shortest_win(state: State, *, node_limit: int = NODE_LIMIT) -> list[Move] | None:
    """A shortest sequence of moves with which the mover wins this turn, or None if there is none.

    It is exact for wins of up to 250 moves: it heeds the barred move, and completes no one else's line on the way.
    During the set-up a turn is one placement. Once the game is over there is nothing to win, so the answer is None.
    A long turn on a board of over 20 holes can be too much: after `node_limit` positions it raises a ValueError.

    >>> from onelib import oneup
    >>> oneup.shortest_win(oneup.position("GPYG./RRR.P/YGPRY/.PGY."))
    [<Move d2-d3>]
    """
    node_limit = whole_number("node_limit", node_limit, 1, ENDLESS)
    search = Search(checked_state(state).rules, min(_BRIEF, node_limit))
    try:
        try:
            return search.shortest_win(state)
        except OutOfTime:
            search.allow(node_limit - search.nodes)
            return search.run(lambda: search.shortest_win(state))
    except OutOfTime:
        error = ValueError(
            f"Whether {state.rules.color_name(state.to_move)} can win in {state.moves_left:,} moves is unknown: "
            f"the search stopped at its limit of {node_limit:,} positions. Try a turn with fewer moves."
        )
        error.add_note("A larger node_limit searches for longer.")  # a note, since no control on screen sets it
        raise error from None
