"""What the states of both games have in common."""

from collections.abc import Iterable
from typing import Any, Protocol, Self


class GameState(Protocol):
    """An immutable, hashable moment of a game. Seats count from 0."""

    @property
    def players(self) -> int: ...

    @property
    def to_move(self) -> int: ...

    @property
    def winner(self) -> int | None: ...

    @property
    def is_over(self) -> bool: ...

    def legal_moves(self) -> Iterable[Any]: ...

    def check(self, move: Any) -> Any:
        """The move (given as a move or as text) if it is legal; otherwise raises IllegalMove."""

    def play(self, move: Any) -> Self: ...

    def view(self) -> Any:
        """All that the player to move may know. This is what a bot is given."""
