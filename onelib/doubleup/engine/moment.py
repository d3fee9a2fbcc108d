"""What there is to know at a moment in a game, hidden cards and all."""

from dataclasses import dataclass, field

from onelib.doubleup.engine.cards import Card, Rule
from onelib.doubleup.engine.history import Pages
from onelib.doubleup.engine.rules import Rules


class _Scratch:
    """Room beside the fields: for the mover's view once it is made, and for the draws of the move that led here."""

    __slots__ = ("_draws", "_view")


@dataclass(frozen=True, slots=True, repr=False)
class Moment(_Scratch):
    """The facts of a `State`, which a `Table` starts from."""

    rules: Rules
    hands: tuple[tuple[Card, ...], ...]  # each sorted
    rule: Rule
    deck: tuple[Card, ...]  # top card first
    scores: tuple[int, ...]
    seed: int  # the state of the generator for the next shuffle
    to_move: int = 0
    stack: int = 0
    discards: tuple[Card, ...] = ()
    scored: tuple[Card, ...] = ()  # the cards in all the score piles
    flipped: Card | None = None  # a flipped wild that waits for its name (D13)
    victim: int | None = None  # the seat at which a wild may be thrown just now (D15)
    empty_flips: int = 0  # how many players in a row have found nothing to flip (D20)
    winner: int | None = None
    pages: Pages = field(default=(), compare=False)  # the history; two ways to one position make equal states

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def is_over(self) -> bool:
        """Whether the game is won, or drawn because nobody can play or flip (D20)."""
        return self.winner is not None or self.empty_flips >= len(self.hands)
