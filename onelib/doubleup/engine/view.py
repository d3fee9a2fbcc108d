"""What one player can see, and so all that a bot is given."""

from collections.abc import Iterator

from onelib.core.checks import one_of
from onelib.doubleup.engine import choices, legality
from onelib.doubleup.engine.cards import Card
from onelib.doubleup.engine.fields import Event, Pages, ViewFields
from onelib.doubleup.engine.moves import KINDS, WITHOUT_CARDS, Move
from onelib.doubleup.engine.notation import parse_move, standard_form


class View(ViewFields):
    """One seat's knowledge. It never holds another hand, the deck's order, or who else holds a wild."""

    pages: Pages = ()  # not one of the tuple's fields, so two ways to one position make equal views

    @property
    def history(self) -> tuple[Event, ...]:
        """Every move that the table has watched since the deal or the position, oldest first. A `pass` is secret."""
        return tuple(Event(*fields) for page in self.pages for fields in page)

    def kinds(self) -> list[str]:
        """The kinds of move that are open, such as ["color", "sum"]."""
        return choices.legal_kinds(self)

    def legal_moves(self, kind: str | None = None) -> Iterator[Move]:
        """Every legal move, or every one of a kind. Lazy: a big hand can have millions."""
        if kind is not None:
            kind = one_of("kind", "color" if kind == "colour" else kind, list(KINDS))
        kinds = [open_kind for open_kind in self.kinds() if kind in (None, open_kind)]
        return (move for open_kind in kinds for move in choices.moves_of_kind(self, open_kind))

    def check(self, move: Move | str) -> Move:
        """The move in standard form, read from text if need be. Raises IllegalMove if it may not be played."""
        if not isinstance(move, Move):
            move = parse_move(move, self.rules.legend, self.hand)
        elif not _is_well_formed(move, self):  # built by hand, so its text decides what it means
            move = parse_move(str(move), self.rules.legend)
        elif len(move.cards) > 1:
            move = standard_form(move, self.rules.legend)
        legality.check(self, move)
        return move


_WITH_CARDS = KINDS.keys() - {*WITHOUT_CARDS, "name"}


def _is_well_formed(move: Move, view: View) -> bool:
    cards = move.cards
    if move.whole or type(cards) is not tuple:
        return False
    for card in cards:
        if type(card) is not Card or (card.wild and card.color not in view.rules.legend.colors):
            return False
    return move.kind in (_WITH_CARDS if cards else WITHOUT_CARDS)
