"""What a player can say and lay."""

from typing import NamedTuple

from onelib.doubleup.engine.cards import Card

# Each kind of move, and the ruling that describes it.
KINDS = {
    "rainbow": "D10",
    "color": "D5",
    "number": "D5",
    "tens": "D7",
    "symbol": "D8",
    "wild": "D9",
    "sum": "D6",
    "flip": "D12",
    "draw": "D14",
    "name": "D13",
    "double-up": "D15",
    "pass": "D15",
}
WITHOUT_CARDS = ("rainbow", "flip", "draw", "pass")


class Move(NamedTuple):
    """A kind of move and its cards in the order laid, wilds named. `str(move)` is its notation.

    A `name` move holds the face given to the flipped wild, and `whole` if it becomes the whole rule.
    """

    kind: str
    cards: tuple[Card, ...] = ()
    whole: bool = False

    def __str__(self) -> str:
        return " ".join([self.kind, *map(str, self.cards), *["whole"] * self.whole])

    def __repr__(self) -> str:
        return f"<Move {self}>"
