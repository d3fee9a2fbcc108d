"""What to roll out, as both engines are told it."""

from collections.abc import Sequence
from typing import NamedTuple

from onelib.doubleup.engine.cards import Card
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.state import State
from onelib.doubleup.engine.view import View
from onelib.doubleup.hidden import unseen_cards

DRAWN, UNFINISHED = 254, 255  # a rollout that somebody won ends in their seat
FEWEST_ROUNDS = 10  # a rollout is cut short if it would leave no effort for this many


class Trials(NamedTuple):
    """In a round every move meets the same hidden cards, so that luck plays less part in comparing them."""

    view: View
    moves: Sequence[Move | None]  # None leaves the first move to the bot too
    seed: int
    most: int  # rounds, unless the effort runs out first
    bot: str = "greedy"  # who finishes the game, in every seat
    effort: float = 1.0  # as a share of what one piece of advice may take
    face_up: State | None = None  # the state behind the view, if every hand is known and only the deck is shuffled

    def hidden(self) -> tuple[list[Card], int]:
        """The cards to deal, first to the deck and then to each other seat, and how many of the first are shuffled."""
        if self.face_up is None:
            cards = unseen_cards(self.view)
            return cards, len(cards)
        others = (card for seat, hand in enumerate(self.face_up.hands) if seat != self.view.seat for card in hand)
        return [*sorted(self.face_up.deck), *others], self.view.deck_size
