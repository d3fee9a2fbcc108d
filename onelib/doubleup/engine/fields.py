"""The fields of a state, hidden cards and all, those of one player's view of it, and the history that both hold."""

from dataclasses import dataclass, field
from typing import NamedTuple

from onelib.doubleup.engine.cards import Card, Rule
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.rules import Rules


class Draw(NamedTuple):
    """Cards that a seat took. The cause is "stuck", "stack", "double_up", "house_rule" or, when scoring, "refill"."""

    seat: int
    cause: str
    size: int  # the cards really drawn, which is fewer than those owed if they ran out


class Event(NamedTuple):
    """A seat's move, the rule and the stack that it faced, and how many cards it made anyone draw."""

    seat: int
    move: Move
    rule: Rule
    stack: int
    draws: tuple[Draw, ...]


# The history is cut into pages of events, which the states of a game share. A whole copy in every state would fill
# the memory in a long game.
EventFields = tuple[int, Move, Rule, int, tuple[Draw, ...]]  # an Event's, as a plain tuple is quicker to make
Pages = tuple[tuple[EventFields, ...], ...]
_PAGE = 64


def with_event(pages: Pages, event: EventFields) -> Pages:
    if len(pages) == 1 and len(pages[0]) < _PAGE:  # as in most games
        return (pages[0] + (event,),)
    if pages and len(pages[-1]) < _PAGE:
        return (*pages[:-1], (*pages[-1], event))
    return (*pages, (event,))


class _Caches:
    """Slots that are not fields: for the mover's view once it is made, and for the draws of the move that led here."""

    __slots__ = ("_draws", "_view")


@dataclass(frozen=True, slots=True, repr=False)
class StateFields(_Caches):
    """The fields of a `State`, which a `Table` starts from."""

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


class ViewFields(NamedTuple):
    """The fields of a `View`, which `choices` and `legality` go by."""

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
