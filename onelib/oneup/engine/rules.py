"""The options of ONE UP."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from onelib.core.checks import quote
from onelib.core.options import changed, check_options, option
from onelib.oneup.engine.board import Board
from onelib.oneup.engine.layouts import BOARDS, board_name, board_named

COLOR_NAMES = {"R": "red", "G": "green", "P": "purple", "Y": "yellow"}


def _checked_colors(colors: object) -> str:
    if not isinstance(colors, str) or sorted(colors.upper()) != sorted(COLOR_NAMES):
        raise ValueError(f"colors must be the letters R, G, P and Y, once each, not {quote(colors)}.")
    return colors.upper()


def _color_words(colors: str) -> str:
    return ", ".join(COLOR_NAMES[color] for color in colors).capitalize()


def _board_words(board: str) -> str:
    if "/" in board:
        return "Your own drawing"
    return board.replace("x", " × ").replace("-outside", ", access squares outside")


@dataclass(frozen=True)
class Rules:
    """How a game is played. The defaults are the publisher's rules as we read them.

    players:       2 to 4 (U2).
    board:         "4x5", another rectangle up to "6x6" (rows first), "4x4-outside", or a drawing (U1).
    colors:        the four colour letters by seat; those beyond `players` belong to no one (U2).
    reversal:      "never", or "own" to let a player take back a step of their own turn (U5).
    counter_max:   where the counter stops rising, or None if it never does (U6).
    advanced:      whether a bearing may jump between access squares (U9).
    counter_rises: after every "round", or after every "turn" (U6).
    opening:       "plain": who places first moves first; "toss": a toss after placing decides;
                   "swap": the swap rule, for two; "ready": a fair set-up, ready-made (U2).
    """

    players: int = option(
        2, "Players", "U2", span=(2, 4), choices={2: "2", 3: "3", 4: "4"}, ways={4: "Four play. The default is two."}
    )
    board: str = option(
        "4x5",
        "Board",
        "U1",
        read=board_name,
        choices={board: _board_words(board) for board in BOARDS},
        unlisted=_board_words,
        ways={
            "4x4-outside": "The board is 4 by 4, with the access squares attached outside it.",
            "5x5": "The board is 5 by 5. Other rectangles up to 6 by 6, and drawn boards, work too.",
        },
    )
    colors: str = option(
        "RGPY",
        "Colours by seat",
        "U2",
        read=_checked_colors,
        choices={colors: _color_words(colors) for colors in ("RGPY", "GPYR", "PYRG", "YRGP")},
        unlisted=_color_words,
        ways={"YRGP": "Yellow goes first, then red, green and purple."},
    )
    reversal: str = option(
        "never",
        "Reversing a move",
        "U5",
        choices={"never": "Never", "own": "Within your own turn"},
        ways={"own": "You may take back a step made earlier in your own turn."},
    )
    counter_max: int | None = option(
        10,
        "Counter stops at",
        "U6",
        span=(1, None),
        blank="never",
        ways={None: "The counter never stops rising. A number sets another limit."},
    )
    advanced: bool = option(
        False,
        "Advanced play",
        "U9",
        choices={False: "Off", True: "Jumps between access squares"},
        ways={True: "Bearings may jump between access squares."},
    )
    counter_rises: str = option(
        "round",
        "Counter rises",
        "U6",
        choices={"round": "Every round", "turn": "Every turn"},
        ways={"turn": "The counter rises after every turn: the first turn has one move, the next two, and so on."},
    )
    opening: str = option(
        "plain",
        "Opening",
        "U2",
        choices={
            "plain": "Place first, move first",
            "toss": "Toss after placing",
            "swap": "Swap rule",
            "ready": "Fair ready-made set-up",
        },
        ways={
            "toss": "As in the publisher's order, who moves first is settled after the set-up, here by a toss.",
            "swap": "With three bearings down, the second of two players may swap sides instead of placing: "
            "the bearings change colour, the other player places next, and whoever swapped moves first.",
            "ready": "Nobody places. Play begins from a ready-made set-up that we chose for being fair.",
        },
    )

    def __post_init__(self) -> None:
        check_options(self)
        if self.opening == "swap" and self.players != 2:
            raise ValueError(f"The swap rule is for two players, not {self.players}. Choose another opening.")
        if self.opening == "ready" and self.board != "4x5":
            raise ValueError("The ready-made set-up is for the 4 × 5 board. Choose that board, or another opening.")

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

    def counter_after(self, counter: int, rises: int = 1) -> int:
        """The counter once it has risen, by default once (U6)."""
        return counter + rises if self.counter_max is None else min(counter + rises, self.counter_max)


@lru_cache(maxsize=64)
def seated_from(rules: Rules, first: int) -> Rules:
    """The same game with the plain opening, and with seat `first` renumbered as seat 0."""
    colors, players = rules.colors, rules.players
    return replace(rules, opening="plain", colors=colors[first:players] + colors[:first] + colors[players:])


def is_standard(rules: Rules) -> bool:
    """Whether these are the default rules, whichever seat has which colour."""
    return changed(rules).keys() <= {"colors"}


DEFAULT_RULES = Rules()
