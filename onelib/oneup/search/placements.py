"""The placement phase of the default two-player game, on cells that hold only the players' bearings."""

from functools import cache

from onelib.oneup.engine.board import LINE_LENGTH
from onelib.oneup.engine.fields import holes_of
from onelib.oneup.engine.notation import EMPTY
from onelib.oneup.engine.placement import allowed_holes, touched_by, with_cell
from onelib.oneup.engine.rules import DEFAULT_RULES
from onelib.oneup.engine.state import State

BOARD = DEFAULT_RULES.layout
SEATS = DEFAULT_RULES.colors[:2]
NOTHING_PLACED = EMPTY * len(BOARD.holes)
PLACEMENTS = len(SEATS) * LINE_LENGTH


def players_only(state: State) -> str:
    """The state's cells in the default colours, without the bearings that belong to no one."""
    return state.cells.translate(str.maketrans(state.rules.colors, SEATS + EMPTY * 2))


def placed(cells: str) -> int:
    return len(cells) - cells.count(EMPTY)


def following(cells: str) -> dict[int, str]:
    """What each allowed placement leads to."""
    color = SEATS[placed(cells) % 2]
    return {hole: with_cell(cells, hole, color) for hole in allowed_holes(cells, BOARD, color)}


@cache
def reachable(placements: int = PLACEMENTS) -> tuple[str, ...]:
    """Every position that play can reach after so many placements. After all eight, these are the set-ups."""
    if placements == 0:
        return (NOTHING_PLACED,)
    return tuple(sorted({after for cells in reachable(placements - 1) for after in following(cells).values()}))


def is_reachable(cells: str) -> bool:
    """Whether the bearings could have been placed in some order."""
    color = SEATS[(placed(cells) - 1) % 2]
    earlier = (with_cell(cells, hole, EMPTY) for hole in holes_of(cells, color))
    return cells == NOTHING_PLACED or any(
        cells in following(before).values() and is_reachable(before) for before in earlier
    )


def is_apart(cells: str) -> bool:
    """Whether neither player's bearings touch their own colour."""
    return not any(touched_by(cells, BOARD, hole, color) for color in SEATS for hole in holes_of(cells, color))


def first_mirror(cells: str) -> str:
    """The one mirror image that stands for them all."""
    return min("".join([cells[cell] for cell in mirror]) for mirror in BOARD.symmetries)
