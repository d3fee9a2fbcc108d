"""Built-in opponents. A bot is a function from its player's view, and a seeded Rng, to a move."""

from collections.abc import Callable
from itertools import islice

from onelib.core.rng import Rng
from onelib.doubleup.moves import Move
from onelib.doubleup.view import View


def random(view: View, rng: Rng) -> Move:
    """Any kind of move that is open, then any cards for it."""
    return rng.choice(islice(view.legal_moves(rng.choice(view.kinds())), 200))


def greedy(view: View, rng: Rng) -> Move:
    """Win if it can; otherwise shed the most cards."""
    kinds = view.kinds()
    if "rainbow" in kinds:
        return Move("rainbow")
    moves = [move for kind in kinds for move in islice(view.legal_moves(kind), 200)]
    most = max(len(move.cards) for move in moves)
    return rng.choice(move for move in moves if len(move.cards) == most)


BOTS: dict[str, Callable[[View, Rng], Move]] = {"random": random, "greedy": greedy}
