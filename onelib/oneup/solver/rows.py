"""The rows of a layer: one for each pattern of empty holes, and a second if its moves outnumber an entry's codes."""

from typing import NamedTuple

from onelib.oneup.search.shape import Pattern, Shape, Step
from onelib.oneup.search.values import MOVE_MASK

LAST_CODE = MOVE_MASK


class Row(NamedTuple):
    """A move's code is its place in `steps`, but all from LAST_CODE on share that one.

    Only advanced play comes to that, with 17 moves in two patterns. Their second row lists the moves backwards,
    so that each move has a code of its own in one row or the other. That is cheaper than wider entries.
    """

    pattern: Pattern
    steps: tuple[Step, ...]


def rows_after(game: Shape, moves: int) -> list[Row]:
    return [row for pattern in game.patterns(moves) for row in _rows_of(game, pattern)]


def row_barring(game: Shape, pattern: Pattern, barred: Step) -> tuple[Row, int]:
    """The row to read when this step is barred, and the step's code there."""
    rows = _rows_of(game, pattern)
    row = rows[0] if rows[0].steps.index(barred) < LAST_CODE else rows[-1]
    return row, row.steps.index(barred)


def _rows_of(game: Shape, pattern: Pattern) -> list[Row]:
    steps = tuple(game.steps(pattern))
    return [Row(pattern, steps), *[Row(pattern, steps[::-1])] * (len(steps) > LAST_CODE + 1)]
