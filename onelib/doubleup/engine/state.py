"""A state of Double Up, and what a move does to it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from onelib.core.checks import whole_number
from onelib.doubleup.engine.fields import Draw, StateFields, with_event
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.table import Table
from onelib.doubleup.engine.view import View

_keep_view = StateFields._view.__set__  # type: ignore[attr-defined]


@dataclass(frozen=True, slots=True, repr=False)
class State(StateFields):
    """Make one with `deal` or `position`. `play` returns the next state and leaves this one as it is.

    >>> from onelib import doubleup
    >>> doubleup.position(["R3c G4s", "B1"], rule="R7c").play("sum R3c G4s").winner
    0
    """

    def view(self, seat: int | None = None) -> View:
        """What a seat can see; by default the seat to move."""
        if seat is not None:
            return self._view_from(whole_number("seat", seat, 0, self.players - 1))
        view: View | None = getattr(self, "_view", None)  # a bot asks for it, and then `play` does
        if view is None:
            _keep_view(self, view := self._view_from(self.to_move))
        return view

    def _view_from(self, seat: int) -> View:
        is_over = self.winner is not None or self.empty_flips >= len(self.hands)
        is_my_turn = seat == self.to_move and not is_over
        fields = (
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
        view = tuple.__new__(View, fields)  # twice as quick as View(*fields)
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
        move, table = self.view().check(move), Table(self)
        table.carry_out(move)
        draws = table._draws
        if move.kind != "pass":  # only a player who holds a wild is asked, so a pass is kept secret
            table.pages = with_event(self.pages, (self.to_move, move, self.rule, self.stack, tuple(draws)))
        return table.freeze(State), draws

    def draw(self, seat: int, count: int = 1) -> "State":
        """For a house rule: the state after that seat takes cards from the deck, which is renewed if it runs out."""
        table = Table(self)
        table.draw(whole_number("seat", seat, 0, self.players - 1), whole_number("count", count, 0), "house_rule")
        return table.freeze(State)

    def __repr__(self) -> str:
        status = f"seat {self.to_move} to move"
        if self.is_over:
            status = "tied" if self.winner is None else f"seat {self.winner} has won"
        hands = " | ".join(" ".join(map(str, hand)) for hand in self.hands)
        stack = f", stack {self.stack}" if self.stack else ""
        return f"<Double Up: rule {self.rule}{stack}, hands {hands}: {status}>"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        from onelib.views.display import Drawing
        from onelib.views.doubleup.pictures import table_svg

        return Drawing(table_svg(self), repr(self))._repr_mimebundle_()
