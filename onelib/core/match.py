"""A game in progress: who plays it, and its history, with undo and redo."""

from collections.abc import Container, Iterable, Mapping, Set
from typing import Any, Generic, Protocol, Self, TypeVar

from onelib.core.checks import quote, whole_number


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


S = TypeVar("S", bound=GameState)

MAX_SEAT_NAME = 100


class Person(str):
    """The name of a seat that is a person's, even if a bot has the same name."""


class Computer(str):
    """The name of a seat that is a bot's, built in or not."""


def is_bot(seat: str, built_in: Container[str]) -> bool:
    """Whether one of `Match.seats` is a bot's. A plain name is, if a built-in bot has exactly that name."""
    return isinstance(seat, Computer) or (not isinstance(seat, Person) and seat in built_in)


class Match(Generic[S]):
    """A start and the moves played from it. A refused move changes nothing.

    seats: a person's name or a built-in bot's for each seat, as ["Al", "strong"], or None if that is not known.

    >>> from onelib import Match, oneup
    >>> match = Match(oneup.start(), ["b1", "c3"])
    >>> match.undo().to_move, match.moves
    (1, (<Move b1>,))
    """

    def __init__(self, start: S, moves: Iterable[Any] = (), seats: Iterable[str] | None = None) -> None:
        if not hasattr(start, "legal_moves"):
            raise ValueError(f"start must be a state of either game, not {quote(start)}.")
        if isinstance(moves, str) or not isinstance(moves, Iterable):
            raise ValueError(f"moves must be a list of moves, not {quote(moves)}.")
        self._states = [start]
        self._moves: list[Any] = []
        self._cursor = 0
        self.seats = seats
        for move in moves:
            self.play(move)

    @property
    def seats(self) -> tuple[str, ...] | None:
        """Who plays each seat. It can be set, and a record keeps it."""
        return self._seats

    @seats.setter
    def seats(self, seats: Iterable[str] | None) -> None:
        self._seats = None if seats is None else _checked_seats(seats, self.start.players)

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


def _checked_seats(seats: object, players: int) -> tuple[str, ...]:
    if isinstance(seats, str | Set | Mapping) or not isinstance(seats, Iterable):
        raise ValueError(f'seats must list a name for each seat, as ["Al", "greedy"], not {quote(seats)}.')
    names = tuple(seats)
    if len(names) != players:
        raise ValueError(f"The game has {players} seats, but seats lists {len(names)}.")
    for name in names:
        # Half of a surrogate pair is no character, and cannot be saved.
        if not isinstance(name, str) or any("\ud800" <= letter <= "\udfff" for letter in name):
            raise ValueError(f"A seat's name must be text, not {quote(name)}.")
        if len(name) > MAX_SEAT_NAME:
            raise ValueError(f"The name {quote(name)} is over the limit of {MAX_SEAT_NAME} characters.")
    return names
