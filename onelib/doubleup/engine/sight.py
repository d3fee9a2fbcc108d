"""The facts that one player can see."""

from typing import NamedTuple

from onelib.doubleup.engine.cards import Card, Rule
from onelib.doubleup.engine.rules import Rules


class Sight(NamedTuple):
    """The facts of a `View`, which `choices` and `legality` go by."""

    rules: Rules
    seat: int
    is_my_turn: bool  # whether this seat must decide now
    hand: tuple[Card, ...]
    rule: Rule
    stack: int
    counts: tuple[int, ...]  # the size of every seat's hand
    scores: tuple[int, ...]
    deck_size: int
    discards: tuple[Card, ...]
    scored: tuple[Card, ...]  # the cards in all the score piles
    flipped: Card | None  # a flipped wild that waits for its name (D13)
    victim: int | None  # the seat that has just laid down to one card, if this seat is being asked (D15)
    winner: int | None
    is_over: bool
