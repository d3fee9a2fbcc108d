"""The options of ONE UP."""

from dataclasses import dataclass
from functools import cached_property

from onelib.core.checks import one_of, quote, whole_number
from onelib.oneup.engine.board import Board
from onelib.oneup.engine.layouts import board_name, board_named

COLOR_NAMES = {"R": "red", "G": "green", "P": "purple", "Y": "yellow"}


@dataclass(frozen=True)
class Rules:
    """How a game is played. The defaults are the publisher's rules as we read them.

    players:     2 to 4 (U2).
    board:       "4x5", another rectangle up to "6x6" (rows first), "4x4-outside", or a drawing (U1).
    colors:      the four colour letters by seat; those beyond `players` belong to no one (U2).
    reversal:    "never", or "own" to let a player take back a step of their own turn (U5).
    counter_max: where the counter stops rising, or None if it never does (U6).
    advanced:    whether a bearing may jump between access squares (U9).
    """

    players: int = 2
    board: str = "4x5"
    colors: str = "RGPY"
    reversal: str = "never"
    counter_max: int | None = 10
    advanced: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.colors, str) or sorted(self.colors.upper()) != sorted(COLOR_NAMES):
            raise ValueError(f"colors must be the letters R, G, P and Y, once each, not {quote(self.colors)}.")
        object.__setattr__(self, "reversal", one_of("reversal", self.reversal, ("never", "own")))
        object.__setattr__(self, "advanced", one_of("advanced", self.advanced, (False, True)))
        object.__setattr__(self, "players", whole_number("players", self.players, 2, 4))
        object.__setattr__(self, "board", board_name(self.board))
        object.__setattr__(self, "colors", self.colors.upper())
        if self.counter_max is not None:
            object.__setattr__(self, "counter_max", whole_number("counter_max", self.counter_max, 1))

    @property
    def layout(self) -> Board:
        """The board itself: its holes, their neighbours and its lines."""
        return board_named(self.board)

    @cached_property
    def steps(self) -> dict[int, tuple[int, ...]]:
        """The holes that one move leads to from each hole (U4, U9)."""
        access = self.layout.access
        return {
            hole: tuple(sorted({*near, *access} - {hole})) if self.advanced and hole in access else near
            for hole, near in self.layout.neighbors.items()
        }

    def owner(self, color: str) -> int | None:
        """The seat that plays this colour letter, or None if it belongs to no one."""
        seat = self.colors.index(color)
        return seat if seat < self.players else None

    def color_name(self, seat: int) -> str:
        return COLOR_NAMES[self.colors[seat]]

    def counter_after(self, counter: int) -> int:
        """The next round's counter (U6)."""
        return counter if counter == self.counter_max else counter + 1


DEFAULT_RULES = Rules()
