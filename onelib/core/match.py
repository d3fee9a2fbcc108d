"""A game in progress: its history, with undo and redo."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from onelib.core.checks import quote, whole_number
from onelib.core.state import GameState

S = TypeVar("S", bound=GameState)


class Match(Generic[S]):
    """A start and the moves played from it. A refused move changes nothing."""

    def __init__(self, start: S, moves: Iterable[Any] = ()) -> None:
        if not hasattr(start, "legal_moves"):
            raise ValueError(f"start must be a state of either game, not {quote(start)}.")
        if isinstance(moves, str) or not isinstance(moves, Iterable):
            raise ValueError(f"moves must be a list of moves, not {quote(moves)}.")
        self._states = [start]
        self._moves: list[Any] = []
        self._cursor = 0
        for move in moves:
            self.play(move)

    @property
    def start(self) -> S:
        return self._states[0]

    @property
    def state(self) -> S:
        return self._states[self._cursor]

    @property
    def moves(self) -> tuple[Any, ...]:
        """The moves that led to `state`; those undone are left out."""
        return tuple(self._moves[: self._cursor])

    @property
    def states(self) -> tuple[S, ...]:
        """Every state from `start` to `state`: `moves[i]` was played in `states[i]`."""
        return tuple(self._states[: self._cursor + 1])

    @property
    def length(self) -> int:
        """How many moves are kept, counting those that can be redone."""
        return len(self._moves)

    @property
    def can_undo(self) -> bool:
        return self._cursor > 0

    @property
    def can_redo(self) -> bool:
        return self._cursor < self.length

    def play(self, move: Any) -> S:
        """Play a move or its text. Moves that were undone are forgotten."""
        checked = self.state.check(move)
        following = self.state.play(checked)
        self._moves[self._cursor :] = [checked]
        self._cursor += 1
        self._states[self._cursor :] = [following]
        return following

    def undo(self) -> S:
        return self.go_to(max(self._cursor - 1, 0))

    def redo(self) -> S:
        return self.go_to(min(self._cursor + 1, self.length))

    def go_to(self, moves_played: int) -> S:
        """Undo or redo until that many moves have been played."""
        self._cursor = whole_number("moves_played", moves_played, 0, self.length)
        return self.state

    def __repr__(self) -> str:
        return f"<Match at move {self._cursor} of {self.length}>"
