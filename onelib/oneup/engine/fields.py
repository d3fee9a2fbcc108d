"""The fields of a state: the bearings, whose turn it is, and the counter."""

from dataclasses import dataclass

from onelib.core.checks import quote
from onelib.oneup.engine.board import BEARINGS, GAP
from onelib.oneup.engine.notation import EMPTY, Move, format_diagram
from onelib.oneup.engine.rules import Rules

SWAP_AFTER = 3  # placements: any sooner, and every position would be worth taking over


@dataclass(frozen=True, slots=True, repr=False)
class StateFields:
    """The fields of a `State`, which `legality` judges a move by."""

    rules: Rules
    cells: str  # the diagram without its slashes
    to_move: int = 0
    counter: int = 1
    moves_left: int = 1
    barred: Move | None = None  # the step that would reverse the last move (U5)
    winner: int | None = None
    first: int | None = 0  # the seat that begins each round, or None until the toss (U2)

    @property
    def players(self) -> int:
        return self.rules.players

    @property
    def is_over(self) -> bool:
        return self.winner is not None

    @property
    def placed(self) -> int:
        """How many bearings are on the board."""
        return len(self.cells) - self.cells.count(EMPTY) - self.cells.count(GAP)

    @property
    def has_all_bearings(self) -> bool:
        return self.placed == BEARINGS

    @property
    def is_placing(self) -> bool:
        """Whether the set-up is still going on. The toss, if there is one, is the last of it."""
        return not self.is_over and (self.first is None or not self.has_all_bearings)

    @property
    def is_toss(self) -> bool:
        """Whether chance, and not a player, picks the next move: who is to go first (U2)."""
        return self.first is None and self.has_all_bearings and not self.is_over

    @property
    def may_swap(self) -> bool:
        """Whether the player to move may swap sides instead of placing (U2)."""
        return self.rules.opening == "swap" and self.first == 0 and self.placed == SWAP_AFTER

    @property
    def round(self) -> int:
        """The round that the counter shows. Once the counter has stopped, so has this."""
        return self.counter if self.rules.counter_rises == "round" else (self.counter - 1) // self.players + 1

    def counter_for(self, seat: int) -> int:
        """How many moves that seat's next turn has; for the mover, the turn after this one (U6)."""
        turns = (seat - self.to_move - 1) % self.players + 1
        if self.rules.counter_rises == "turn":
            return self.rules.counter_after(self.counter, turns)
        had_a_turn = (self.to_move - (self.first or 0)) % self.players
        return self.rules.counter_after(self.counter, (had_a_turn + turns) // self.players)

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


def is_undecided(state: StateFields) -> bool:
    """Whether a toss or a chance to swap is still to come, so that no one knows who will move first (U2)."""
    may_yet_swap = state.rules.opening == "swap" and state.first == 0 and state.placed <= SWAP_AFTER
    return not state.is_over and (state.first is None or may_yet_swap)


def holes_of(cells: str, color: str) -> tuple[int, ...]:
    return tuple(hole for hole, cell in enumerate(cells) if cell == color)
