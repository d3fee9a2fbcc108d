"""Built-in opponents. A bot is a function from its player's view, and a seeded Rng, to a move."""

from collections.abc import Callable

from onelib.core.rng import Rng
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.view import View
from onelib.doubleup.hidden import check_view
from onelib.doubleup.simulator import rollouts
from onelib.doubleup.simulator.expert.player import chances, expert
from onelib.doubleup.simulator.judge import Judge
from onelib.doubleup.simulator.shortlist import likeliest, sensible_plays
from onelib.doubleup.simulator.simple_bots import greedy, random, saver, stacker, wins
from onelib.doubleup.simulator.trials import Trials
from onelib.doubleup.strategy_card import card

__all__ = ["BOTS", "card", "coach", "expert", "greedy", "random", "saver", "stacker", "strong"]

_STRONG_ROLLOUTS = 300
_FEW_PLAYS = 3  # all that are worth trying without numba


def strong(view: View, rng: Rng) -> Move:
    """Win if it can; otherwise make the play that does best when greedy bots finish the game, 300 times over."""
    # It is the yardstick that other bots are measured by, so its moves never change.
    move = greedy(view, rng)
    if wins(view, move):
        return move
    check_view(view)
    seed = rng.next()
    if rollouts.kernel():
        moves = sensible_plays(view, Rng(seed))
    else:
        quickest = greedy(view, Rng(seed))
        moves = likeliest(view, chances(view, [quickest]), _FEW_PLAYS) or [quickest]
    if len(moves) == 1:
        return moves[0]
    won = [ended.count(view.seat) for ended in rollouts.roll_out(Trials(view, moves, seed, _STRONG_ROLLOUTS))]
    return moves[won.index(max(won))]


def coach(view: View, rng: Rng) -> Move:
    """Play what Hint would: the expert's best plays, told apart by rollouts."""
    check_view(view)
    return Judge(view).best(rng.next())


BOTS: dict[str, Callable[[View, Rng], Move]] = {
    bot.__name__: bot for bot in (random, greedy, saver, stacker, card, strong, expert, coach)
}

# For menus, in the order of BOTS.
DESCRIPTIONS = {
    "random": "plays anything",
    "greedy": "sheds the most cards",
    "saver": "keeps its wilds",
    "stacker": "builds stacks",
    "card": "follows the strategy card",
    "strong": "tries its plays out",
    "expert": "learnt by playing itself",
    "coach": "plays what Hint says",
}
