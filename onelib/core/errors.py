"""The errors that onelib raises on purpose."""

from collections.abc import Iterable

from onelib.core.rulings import Ruling


class IllegalMove(ValueError):
    """A readable move that the rules forbid. The message says why, in a player's words.

    `ruling` is the id of the ruling broken, such as "U5", and `source` is that ruling's text.
    `culprits` names, in notation, the holes or cards that a picture should point at.
    """

    def __init__(self, source: Ruling, reason: str, culprits: Iterable[object] = ()) -> None:
        self.source = source
        self.ruling = source.id
        self.culprits = tuple(map(str, culprits))
        super().__init__(reason)
        self.add_note(f"See ruling {source.id}, {source.title}.")

    def __reduce__(self) -> tuple[type["IllegalMove"], tuple[Ruling, str, tuple[str, ...]]]:
        return type(self), (self.source, str(self), self.culprits)


class NotationError(ValueError):
    """Text that cannot be read as a move, a card, a diagram or a board."""


class RecordError(ValueError):
    """A game record that cannot be opened. The message gives the place and the cause."""
