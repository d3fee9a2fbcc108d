"""A state of ONE UP, and what a move does to it."""

from dataclasses import dataclass
from typing import Any

from onelib.oneup.engine import legality
from onelib.oneup.engine.board import LINE_LENGTH
from onelib.oneup.engine.moment import Moment, holes_of
from onelib.oneup.engine.notation import EMPTY, Move, parse_move
from onelib.oneup.engine.placement import allowed_holes, with_cell, with_neutrals
from onelib.oneup.engine.rules import Rules


@dataclass(frozen=True, slots=True, repr=False)
class State(Moment):
    """Make one with `start` or `position`. `play` returns the next state and leaves this one as it is."""

    def view(self) -> "State":
        """Nothing is hidden in ONE UP, so a bot sees the state itself."""
        return self

    def legal_moves(self) -> list[Move]:
        board, cells = self.rules.layout, self.cells
        if self.is_over:
            return []
        if self.is_placing:
            return [Move(None, board.names[hole]) for hole in allowed_holes(cells, board, self.color)]
        steps = (
            Move(board.names[source], board.names[target])
            for target in board.holes
            if cells[target] == EMPTY
            for source in self.rules.steps[target]
            if cells[source] != EMPTY
        )
        return [move for move in steps if move != self.barred]

    def check(self, move: Move | str) -> Move:
        """The move, read from text if need be. Raises IllegalMove if it may not be played."""
        parsed = move if isinstance(move, Move) else parse_move(move)
        legality.check(self, parsed)
        return parsed

    def play(self, move: Move | str) -> "State":
        source, target = self.check(move)
        return self._place(target) if source is None else self._slide(source, target)

    def _place(self, name: str) -> "State":
        rules = self.rules
        cells = with_cell(self.cells, rules.layout.index[name], self.color)
        if is_lined_up(cells, rules, self.color):
            return State(rules, cells, self.to_move, moves_left=0, winner=self.to_move)
        following = (self.to_move + 1) % rules.players
        if following == 0 and cells.count(self.color) == LINE_LENGTH:
            cells = with_neutrals(cells, rules.layout, rules.colors[rules.players :])
        return State(rules, cells, following)

    def _slide(self, source: str, target: str) -> "State":
        rules, bearing = self.rules, self.at(source)
        cells = with_cell(with_cell(self.cells, rules.layout.index[source], EMPTY), rules.layout.index[target], bearing)
        reverse, moves_left = Move(target, source), self.moves_left - 1

        # U8: a line wins for the colour's owner, whoever made the move.
        if (owner := rules.owner(bearing)) is not None and is_lined_up(cells, rules, bearing):
            return State(rules, cells, self.to_move, self.counter, moves_left, winner=owner)
        if moves_left:
            barred = reverse if rules.reversal == "never" else None
            return State(rules, cells, self.to_move, self.counter, moves_left, barred)

        # U6: the counter rises once everyone has had a turn.
        following = (self.to_move + 1) % rules.players
        counter = self.counter if following else rules.counter_after(self.counter)
        return State(rules, cells, following, counter, counter, reverse)

    def __repr__(self) -> str:
        if self.winner is not None:
            status = f"{self.rules.color_name(self.winner)} has won"
        elif self.is_placing:
            status = f"{self.rules.color_name(self.to_move)} to place"
        else:
            status = f"{self.rules.color_name(self.to_move)} to move, {self.moves_left} of {self.counter} left"
        return f"<ONE UP {self.diagram}: {status}>"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        from onelib.views.display import oneup_bundle

        return oneup_bundle(self)


def is_lined_up(cells: str, rules: Rules, color: str) -> bool:
    """Whether the colour's four bearings make a line or fill the access squares (U7)."""
    return holes_of(cells, color) in rules.layout.goals
