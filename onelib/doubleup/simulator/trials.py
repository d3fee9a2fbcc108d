"""What to roll out, as both engines are told it."""

from collections.abc import Sequence
from typing import NamedTuple

from onelib.doubleup.engine.cards import Card
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.view import View

DRAWN, UNFINISHED = 254, 255  # a rollout that somebody won ends in their seat
FEWEST_ROUNDS = 10  # a rollout is cut short if it would leave no effort for this many


class Trials(NamedTuple):
    """In a round every move meets the same hidden cards, so that luck plays less part in comparing them."""

    view: View
    hidden: Sequence[Card]  # the deck takes the first, and then each other seat its hand
    moves: Sequence[Move | None]  # None leaves the first move to the bot too
    seed: int
    most: int  # rounds, unless the effort runs out first
    bot: str = "greedy"  # who finishes the game, in every seat
    effort: float = 1.0  # as a share of what one piece of advice may take
    hands_known: bool = False  # whether only the deck is shuffled
