"""A moment in a game of Double Up, hidden cards and all."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from onelib.core.checks import whole_number
from onelib.doubleup.cards import Card, Rule
from onelib.doubleup.moves import Move
from onelib.doubleup.rules import Rules
from onelib.doubleup.table import Draw, Table
from onelib.doubleup.view import View


@dataclass(frozen=True, slots=True, repr=False)
class State:
    """Make one with `deal` or `position`. `play` returns the next state and leaves this one as it is."""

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

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def is_over(self) -> bool:
        """Whether the game is won, or drawn because nobody can play or flip (D20)."""
        return self.winner is not None or self.empty_flips >= len(self.hands)

    def view(self, seat: int | None = None) -> View:
        """What a seat can see; by default the seat to move."""
        seat = self.to_move if seat is None else whole_number("seat", seat, 0, self.players - 1)
        is_over = self.is_over
        is_my_turn = seat == self.to_move and not is_over
        return View(
            self.rules,
            seat,
            is_my_turn,
            self.hands[seat],
            self.rule,
            self.stack,
            tuple(map(len, self.hands)),
            self.scores,
            len(self.deck),
            self.discards,
            self.scored,
            self.flipped,
            self.victim if is_my_turn else None,  # that anyone is being asked would give a wild away
            self.winner,
            is_over,
        )

    def legal_moves(self, kind: str | None = None) -> Iterator[Move]:
        """Every legal move, or every one of a kind. Lazy: a big hand can have millions."""
        return self.view().legal_moves(kind)

    def check(self, move: Move | str) -> Move:
        """The move in standard form, read from text if need be. Raises IllegalMove if it may not be played."""
        return self.view().check(move)

    def play(self, move: Move | str) -> "State":
        return self.play_with_draws(move)[0]

    def play_with_draws(self, move: Move | str) -> tuple["State", list[Draw]]:
        """The next state, and who had to draw how many cards on the way, and why."""
        table = Table(self)
        table.carry_out(self.check(move))
        following = State(
            self.rules,
            tuple(table.hands),
            table.rule,
            table.deck,
            table.scores,
            table.seed,
            table.to_move,
            table.stack,
            table.discards,
            table.scored,
            table.flipped,
            table.victim,
            table.empty_flips,
            table.winner,
        )
        return following, table.draws

    def __repr__(self) -> str:
        status = f"seat {self.to_move} to move"
        if self.is_over:
            status = "drawn" if self.winner is None else f"seat {self.winner} has won"
        hands = " | ".join(" ".join(map(str, hand)) for hand in self.hands)
        stack = f", stack {self.stack}" if self.stack else ""
        return f"<Double Up: rule {self.rule}{stack}, hands {hands}: {status}>"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        from onelib.views.display import doubleup_bundle

        return doubleup_bundle(self)
