"""What there is to know at a moment in a game: the bearings, whose turn it is, and the counter."""

from dataclasses import dataclass

from onelib.core.checks import quote
from onelib.oneup.engine.board import BEARINGS, GAP
from onelib.oneup.engine.notation import EMPTY, Move, format_diagram
from onelib.oneup.engine.rules import Rules


@dataclass(frozen=True, slots=True, repr=False)
class Moment:
    """The facts of a `State`, which `legality` judges a move by."""

    rules: Rules
    cells: str  # the diagram without its slashes
    to_move: int = 0
    counter: int = 1
    moves_left: int = 1
    barred: Move | None = None  # the step that would reverse the last move (U5)
    winner: int | None = None

    @property
    def players(self) -> int:
        return self.rules.players

    @property
    def is_over(self) -> bool:
        return self.winner is not None

    @property
    def has_all_bearings(self) -> bool:
        return len(self.cells) - self.cells.count(EMPTY) - self.cells.count(GAP) == BEARINGS

    @property
    def is_placing(self) -> bool:
        """Whether the set-up is still going on."""
        return not (self.is_over or self.has_all_bearings)

    @property
    def color(self) -> str:
        """The colour letter of the player to move."""
        return self.rules.colors[self.to_move]

    @property
    def diagram(self) -> str:
        return format_diagram(self.cells, self.rules.layout)

    @property
    def winning_line(self) -> tuple[str, ...]:
        """The four holes that won the game, or none while it goes on."""
        if self.winner is None:
            return ()
        return tuple(self.rules.layout.names[hole] for hole in holes_of(self.cells, self.rules.colors[self.winner]))

    def at(self, hole: str) -> str:
        """The colour letter of the bearing on the named hole, or "." if it is empty."""
        cell = self.rules.layout.index.get(str(hole).strip().lower())
        if cell is None:
            raise ValueError(f"The board has no hole called {quote(hole)}.")
        return self.cells[cell]


def holes_of(cells: str, color: str) -> tuple[int, ...]:
    return tuple(hole for hole, cell in enumerate(cells) if cell == color)
