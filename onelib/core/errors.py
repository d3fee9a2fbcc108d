"""The errors that onelib raises on purpose."""

from collections.abc import Iterable

from onelib.core.rulings import Ruling


class IllegalMove(ValueError):
    """A readable move that the rules forbid. The message says why, in a player's words.

    `ruling` is the id of the ruling broken, such as "U5", and `source` is that ruling's text.
    `culprits` names, in notation, the holes or cards that a picture should point at.
    `is_our_reading` is true if the refusal rests on our reading, not on what the publisher's book says.
    """

    def __init__(
        self, source: Ruling, reason: str, culprits: Iterable[object] = (), is_our_reading: bool = False
    ) -> None:
        self.source = source
        self.ruling = source.id
        self.culprits = tuple(map(str, culprits))
        self.is_our_reading = is_our_reading
        super().__init__(reason)
        self.add_note(f"See ruling {source.id}, {source.title}.")

    @property
    def verdict(self) -> str:
        """The refusal in short, so that our reading does not pass for the publisher's rule."""
        return "Not allowed, by our reading" if self.is_our_reading else "Not allowed"

    def __reduce__(self) -> tuple[type["IllegalMove"], tuple[Ruling, str, tuple[str, ...], bool]]:
        return type(self), (self.source, str(self), self.culprits, self.is_our_reading)


class NotationError(ValueError):
    """Text that cannot be read as a move, a card, a diagram or a board."""


class RecordError(ValueError):
    """A game record that cannot be opened. The message gives the place and the cause."""
