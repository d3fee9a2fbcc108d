"""Built-in opponents. A bot is a function from its player's view, and a seeded Rng, to a move."""

from collections.abc import Callable

from onelib.core.rng import Rng
from onelib.doubleup.adviser import best_move
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.view import View
from onelib.doubleup.simulator.expert.player import expert
from onelib.doubleup.simulator.simple_bots import greedy, random, saver, stacker, wins

__all__ = ["BOTS", "expert", "greedy", "random", "saver", "stacker", "strong"]

_STRONG_ROLLOUTS = 300


def strong(view: View, rng: Rng) -> Move:
    """Win if it can; otherwise play what the adviser likes best."""
    move = greedy(view, rng)
    if wins(view, move):
        return move
    return best_move(view, rng.next(), _STRONG_ROLLOUTS)


BOTS: dict[str, Callable[[View, Rng], Move]] = {
    bot.__name__: bot for bot in (random, greedy, saver, stacker, strong, expert)
}
