"""A state of ONE UP, and what a move does to it."""

from dataclasses import dataclass, replace
from typing import Any

from onelib.oneup.engine import legality
from onelib.oneup.engine.board import LINE_LENGTH
from onelib.oneup.engine.fields import StateFields, holes_of
from onelib.oneup.engine.notation import EMPTY, GOES_FIRST, SWAP, Move, parse_move
from onelib.oneup.engine.placement import allowed_holes, with_cell, with_neutrals
from onelib.oneup.engine.rules import Rules, seated_from


@dataclass(frozen=True, slots=True, repr=False)
class State(StateFields):
    """Make one with `start` or `position`. `play` returns the next state and leaves this one as it is.

    >>> from onelib import oneup
    >>> state = oneup.position("GPYG./RRR.P/YGPRY/.PGY.")
    >>> state.play("d2-d3").winner, state.winner
    (0, None)
    """

    def view(self) -> "State":
        """Nothing is hidden in ONE UP, so a bot sees the state itself."""
        return self

    @property
    def usual(self) -> "State":
        """The same position under the plain opening, with the seats renumbered so that seat 0 begins each round.

        Each colour keeps its bearings and its moves; seat `s` there is seat `(s + first) % players` here.
        Whatever analyses a position can start from this, and know nothing of tosses and swaps.
        """
        if self.first == 0 and self.rules.opening == "plain":
            return self
        first, players = self.first or 0, self.players
        winner = None if self.winner is None else (self.winner - first) % players
        rules = seated_from(self.rules, first)
        return replace(self, rules=rules, to_move=(self.to_move - first) % players, winner=winner, first=0)

    def legal_moves(self) -> list[Move]:
        board, cells = self.rules.layout, self.cells
        if self.is_over:
            return []
        if self.is_toss:
            return [GOES_FIRST[color] for color in self.rules.colors[: self.players]]
        if self.is_placing:
            placements = [Move(None, board.names[hole]) for hole in allowed_holes(cells, board, self.color)]
            return [*placements, SWAP] if self.may_swap else placements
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
        move = self.check(move)
        if move.source is not None:
            return self._slide(move.source, move.target)
        if self.is_toss:
            first = self.legal_moves().index(move)
            return State(self.rules, self.cells, first, first=first)
        return self._swap() if move == SWAP else self._place(move.target)

    def _place(self, name: str) -> "State":
        rules, first = self.rules, self.first
        cells = with_cell(self.cells, rules.layout.index[name], self.color)
        if is_lined_up(cells, rules, self.color):
            return State(rules, cells, self.to_move, moves_left=0, winner=self.to_move, first=first)
        if self.placed + 1 == LINE_LENGTH * rules.players:
            cells = with_neutrals(cells, rules.layout, rules.colors[rules.players :])
        return State(rules, cells, (self.to_move + 1) % rules.players, first=first)

    def _swap(self) -> "State":
        """U2: each player keeps their colour, so it is the bearings that change."""
        both = self.rules.colors[:2]
        return State(self.rules, self.cells.translate(str.maketrans(both, both[::-1])), to_move=0, first=1)

    def _slide(self, source: str, target: str) -> "State":
        rules, bearing, first = self.rules, self.at(source), self.first
        cells = with_cell(with_cell(self.cells, rules.layout.index[source], EMPTY), rules.layout.index[target], bearing)
        reverse, moves_left = Move(target, source), self.moves_left - 1

        # U8: a line wins for the colour's owner, whoever made the move.
        if (owner := rules.owner(bearing)) is not None and is_lined_up(cells, rules, bearing):
            return State(rules, cells, self.to_move, self.counter, moves_left, winner=owner, first=first)
        if moves_left:
            barred = reverse if rules.reversal == "never" else None
            return State(rules, cells, self.to_move, self.counter, moves_left, barred, first=first)

        following = (self.to_move + 1) % rules.players
        counter = self.counter_for(following)
        return State(rules, cells, following, counter, counter, reverse, first=first)

    def __repr__(self) -> str:
        if self.winner is not None:
            status = f"{self.rules.color_name(self.winner)} has won"
        elif self.is_toss:
            status = "toss for the first move"
        elif self.is_placing:
            status = f"{self.rules.color_name(self.to_move)} to place"
        else:
            status = f"{self.rules.color_name(self.to_move)} to move, {self.moves_left} of {self.counter} left"
        return f"<ONE UP {self.diagram}: {status}>"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        from onelib.views.display import Drawing
        from onelib.views.oneup import pictures, words

        return Drawing(pictures.board_svg(self, caption=words.status(self)), repr(self))._repr_mimebundle_()


def is_lined_up(cells: str, rules: Rules, color: str) -> bool:
    """Whether the colour's four bearings make a line or fill the access squares (U7)."""
    return holes_of(cells, color) in rules.layout.goals
