"""The board: its holes, which of them adjoin, and its winning lines (U1, U7)."""

import re
from dataclasses import dataclass
from functools import cached_property

from onelib.core.checks import quote

HOLE, ACCESS, GAP = ".", "*", "#"
BEARINGS = 16
LINE_LENGTH = 4
MAX_SIDE = 8
MAX_HOLES = 40

_ORTHOGONAL = ((-1, 0), (0, -1), (0, 1), (1, 0))
_DIAGONAL = ((-1, -1), (-1, 1), (1, -1), (1, 1))


@dataclass(frozen=True)
class Board:
    """A grid of cells, numbered from 0 in reading order. Each is a hole, an access square or a gap."""

    rows: tuple[str, ...]

    def __post_init__(self) -> None:
        if not self.rows or any(len(row) != self.width or not re.fullmatch(r"[.*#]+", row) for row in self.rows):
            raise ValueError(f"A board is rows of equal length made of . * and #, not {quote(self.rows)}.")
        if max(self.width, self.height) > MAX_SIDE:
            raise ValueError(
                f"The board has {self.height} rows and {self.width} columns; the limit is {MAX_SIDE} of each."
            )
        if len(self.holes) > MAX_HOLES:
            raise ValueError(f"The board has {len(self.holes)} holes; the limit is {MAX_HOLES}.")
        if len(self.access) != LINE_LENGTH:
            raise ValueError(f"The board needs four access squares, marked *, but has {len(self.access)}.")
        if len(self.ordinary) < BEARINGS:
            raise ValueError(
                f"The board needs {BEARINGS} holes besides its access squares, but has {len(self.ordinary)}."
            )
        self._check_play_can_always_go_on()

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def drawing(self) -> str:
        return "/".join(self.rows)

    @cached_property
    def holes(self) -> tuple[int, ...]:
        """Every cell that can hold a bearing, access squares included."""
        return self._cells_marked(HOLE + ACCESS)

    @cached_property
    def access(self) -> tuple[int, ...]:
        return self._cells_marked(ACCESS)

    @cached_property
    def ordinary(self) -> tuple[int, ...]:
        """The holes that are not access squares."""
        return self._cells_marked(HOLE)

    @cached_property
    def outside(self) -> tuple[int, ...]:
        """Access squares beyond the rectangle that the other holes span. They count in no line."""
        rows, columns = zip(*map(self.place, self.ordinary), strict=True)
        return tuple(
            hole
            for hole in self.access
            for row, column in [self.place(hole)]
            if not (min(rows) <= row <= max(rows) and min(columns) <= column <= max(columns))
        )

    @cached_property
    def names(self) -> dict[int, str]:
        """Each hole's name: columns from a on the left, rows from 1 at the bottom."""
        return {hole: f"{chr(ord('a') + hole % self.width)}{self.height - hole // self.width}" for hole in self.holes}

    @cached_property
    def index(self) -> dict[str, int]:
        """The hole that each name stands for."""
        return {name: hole for hole, name in self.names.items()}

    @cached_property
    def neighbors(self) -> dict[int, tuple[int, ...]]:
        """The holes one step from each hole. An access square drawn off a corner adjoins that corner."""
        steps = {hole: self._around(hole, _ORTHOGONAL) for hole in self.holes}
        for square in self.outside:
            corners = [hole for hole in self._around(square, _DIAGONAL) if hole in self.ordinary]
            if len(corners) == 1 and not steps[square]:
                steps[square] = corners
                steps[corners[0]].append(square)
        return {hole: tuple(sorted(near)) for hole, near in steps.items()}

    @cached_property
    def touching(self) -> dict[int, tuple[int, ...]]:
        """The holes that touch each hole, diagonals too (U3)."""
        return {hole: tuple(self._around(hole, _ORTHOGONAL + _DIAGONAL)) for hole in self.holes}

    @cached_property
    def lines(self) -> tuple[tuple[int, ...], ...]:
        """Every run of four holes in a row, column or diagonal."""
        found = []
        for row, column in map(self.place, self.holes):
            for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
                run = [self.hole_at(row + down * step, column + right * step) for step in range(LINE_LENGTH)]
                line = tuple(hole for hole in run if hole is not None and hole not in self.outside)
                if len(line) == LINE_LENGTH:
                    found.append(line)
        return tuple(found)

    @cached_property
    def goals(self) -> tuple[tuple[int, ...], ...]:
        """Every set of holes that wins, each in rising order: the lines, then the access squares."""
        return tuple(dict.fromkeys((*self.lines, self.access)))

    @cached_property
    def symmetries(self) -> tuple[tuple[int, ...], ...]:
        """The flips and turns that leave the board as it is, identity first: `symmetry[cell]` is its image."""
        places = [self.place(cell) for cell in range(self.height * self.width)]
        layouts = [places, [(column, row) for row, column in places]] if self.width == self.height else [places]
        images = (
            tuple(rows[row] * self.width + columns[column] for row, column in layout)
            for layout in layouts
            for rows in (range(self.height), range(self.height)[::-1])
            for columns in (range(self.width), range(self.width)[::-1])
        )
        marks = "".join(self.rows)
        return tuple(image for image in images if "".join(marks[cell] for cell in image) == marks)

    def place(self, cell: int) -> tuple[int, int]:
        """The cell's row and column, from the top left."""
        return divmod(cell, self.width)

    def hole_at(self, row: int, column: int) -> int | None:
        on_grid = 0 <= row < self.height and 0 <= column < self.width
        return row * self.width + column if on_grid and self.rows[row][column] != GAP else None

    def _cells_marked(self, marks: str) -> tuple[int, ...]:
        return tuple(cell for cell, mark in enumerate("".join(self.rows)) if mark in marks)

    def _around(self, hole: int, directions: tuple[tuple[int, int], ...]) -> list[int]:
        row, column = self.place(hole)
        found = (self.hole_at(row + down, column + right) for down, right in directions)
        return [near for near in found if near is not None]

    def _reach(self, start: int, closed: tuple[int, int] | None = None) -> set[int]:
        """The holes that steps lead to from `start`, never taking the step `closed`."""
        seen, waiting = {start}, [start]
        while waiting:
            hole = waiting.pop()
            fresh = [near for near in self.neighbors[hole] if near not in seen and (hole, near) != closed]
            seen.update(fresh)
            waiting += fresh
        return seen

    def _check_play_can_always_go_on(self) -> None:
        reached = self._reach(self.ordinary[0])
        for hole in self.holes:
            if hole not in reached:
                raise ValueError(
                    f"No steps lead from {self.names[self.ordinary[0]]} to {self.names[hole]}: "
                    "the board must be in one piece."
                )
        # With all the bearings behind one narrow step, the only move left would be the barred one.
        for hole in self.holes:
            for near in self.neighbors[hole]:
                if len(self._reach(hole, closed=(hole, near))) == BEARINGS:
                    raise ValueError(
                        f"The step {self.names[hole]}-{self.names[near]} is the only way out of a part of the "
                        f"board with exactly {BEARINGS} holes, so a player could be left with no move."
                    )
