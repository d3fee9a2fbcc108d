"""A state of Double Up, and what a move does to it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from onelib.core.checks import whole_number
from onelib.doubleup.engine.history import Draw, Event, with_event
from onelib.doubleup.engine.moment import Moment
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.table import Table
from onelib.doubleup.engine.view import View


@dataclass(frozen=True, slots=True, repr=False)
class State(Moment):
    """Make one with `deal` or `position`. `play` returns the next state and leaves this one as it is."""

    def view(self, seat: int | None = None) -> View:
        """What a seat can see; by default the seat to move."""
        seat = self.to_move if seat is None else whole_number("seat", seat, 0, self.players - 1)
        is_over = self.is_over
        is_my_turn = seat == self.to_move and not is_over
        view = View(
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
        view.pages = self.pages
        return view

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
        move, table, pages = self.check(move), Table(self), self.pages
        table.carry_out(move)
        if move.kind != "pass":  # only a player who holds a wild is asked, so a pass is kept secret
            pages = with_event(pages, Event(self.to_move, move, self.rule, self.stack, tuple(table.draws)))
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
            pages,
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
