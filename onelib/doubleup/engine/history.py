"""What everyone at the table has watched happen."""

from typing import NamedTuple

from onelib.doubleup.engine.cards import Rule
from onelib.doubleup.engine.moves import Move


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
