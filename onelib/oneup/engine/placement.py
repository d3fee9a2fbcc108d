"""Setting up the board (U3)."""

from functools import lru_cache
from itertools import count

from onelib.oneup.engine.board import GAP, LINE_LENGTH, Board
from onelib.oneup.engine.notation import EMPTY


def touched_by(cells: str, board: Board, hole: int, color: str) -> list[int]:
    """The bearings of this colour that touch the hole."""
    return [near for near in board.touching[hole] if cells[near] == color]


def allowed_holes(cells: str, board: Board, color: str) -> list[int]:
    """Where this colour may be placed: apart from its own bearings, unless no free hole is."""
    free = [hole for hole in board.ordinary if cells[hole] == EMPTY]
    return [hole for hole in free if not touched_by(cells, board, hole, color)] or free


def with_cell(cells: str, hole: int, content: str) -> str:
    return cells[:hole] + content + cells[hole + 1 :]


def with_neutrals(cells: str, board: Board, colors: str) -> str:
    """Add the bearings that belong to no one, with as few alike pairs touching as can be.

    Of equally good ways, the first in reading order is taken. Saved games depend on that.
    """
    taken = "".join(cell if cell == EMPTY else GAP for cell in cells)  # whose bearings they are changes nothing
    filled = _best_filling(taken, board, "".join(color * LINE_LENGTH for color in colors))
    return "".join(new if old == EMPTY else old for old, new in zip(cells, filled, strict=True))


@lru_cache(maxsize=2**14)
def _best_filling(cells: str, board: Board, bearings: str) -> str:
    fillings = (_fill(cells, board, bearings, touches, after=-1) for touches in count())
    return next(filled for filled in fillings if filled)


def _fill(cells: str, board: Board, bearings: str, touches: int, after: int) -> str | None:
    """`cells` with the bearings added, the first of them beyond `after`, and at most `touches` alike pairs."""
    if not bearings:
        return cells
    color, rest = bearings[0], bearings[1:]
    for hole in board.ordinary:
        if hole > after and cells[hole] == EMPTY:
            spare = touches - len(touched_by(cells, board, hole, color))
            next_after = hole if rest.startswith(color) else -1
            if spare >= 0 and (filled := _fill(with_cell(cells, hole, color), board, rest, spare, next_after)):
                return filled
    return None
