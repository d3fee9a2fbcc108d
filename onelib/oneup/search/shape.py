"""The game as the solver sees it: a rectangle, two colours, and bearings that are all alike otherwise."""

from dataclasses import dataclass
from functools import cached_property
from math import comb

from onelib.oneup.engine.board import Board
from onelib.oneup.engine.rules import DEFAULT_RULES

Pattern = tuple[int, ...]  # the empty holes, in rising order
Step = tuple[int, int]  # from a hole, to a hole


@dataclass(frozen=True)
class Shape:
    """Holes are numbered in reading order, and play starts with the corners empty.

    Each player has as many bearings as a goal has holes. The goals must look the same in every mirror, and
    `counter_max` must be even, so that both players' turns in the last round start from the same patterns.
    """

    height: int
    width: int
    goals: tuple[tuple[int, ...], ...]
    counter_max: int

    @classmethod
    def on(cls, board: Board, counter_max: int) -> "Shape":
        return cls(board.height, board.width, board.goals, counter_max)

    @property
    def holes(self) -> int:
        return self.height * self.width

    @property
    def corners(self) -> Pattern:
        return (0, self.width - 1, self.holes - self.width, self.holes - 1)

    @property
    def bearings(self) -> int:
        return self.holes - len(self.corners)

    @property
    def each(self) -> int:
        """How many bearings a player has."""
        return len(self.goals[0])

    @property
    def colorings(self) -> int:
        """The ways to hand the bearings to the two players and to no one."""
        return comb(self.bearings, self.each) * comb(self.bearings - self.each, self.each)

    @cached_property
    def mirrors(self) -> tuple[tuple[int, ...], ...]:
        """Each hole's image in each mirror, identity first. A mirror undoes itself."""
        return tuple(
            tuple(row * self.width + column for row in rows for column in columns)
            for columns in (range(self.width), range(self.width)[::-1])
            for rows in (range(self.height), range(self.height)[::-1])
        )

    def moves_before(self, round_: int) -> int:
        return 2 * sum(min(earlier, self.counter_max) for earlier in range(1, round_))

    def occupied(self, pattern: Pattern) -> list[int]:
        """The holes with bearings, column by column, so that a step up or down keeps their order."""
        by_column = (hole for column in range(self.width) for hole in range(column, self.holes, self.width))
        return [hole for hole in by_column if hole not in pattern]

    def steps(self, pattern: Pattern) -> list[Step]:
        """Every step into an empty hole. The solver knows a move by its place in this list."""
        return [(source, target) for target in pattern for source in self._neighbors[target] if source not in pattern]

    def representative(self, pattern: Pattern) -> tuple[Pattern, tuple[int, ...]]:
        """The one mirror image of the pattern that is stored, and the mirror that gives it.

        It is the image whose empty holes lie furthest left and up, so most steps lead to a stored image.
        """

        def leaning(mirror: tuple[int, ...]) -> tuple[int, int, list[int]]:
            image = sorted(mirror[hole] for hole in pattern)
            return sum(hole % self.width for hole in image), sum(hole // self.width for hole in image), image

        mirror = min(self.mirrors, key=leaning)
        return tuple(sorted(mirror[hole] for hole in pattern)), mirror

    @cached_property
    def distances(self) -> dict[Pattern, int]:
        """The fewest moves from the start to each stored pattern, nearest first."""
        found, queue = {self.corners: 0}, [self.corners]
        for pattern in queue:
            for step in self.steps(pattern):
                following, _ = self.representative(after(pattern, step))
                if following not in found:
                    found[following] = found[pattern] + 1
                    queue.append(following)
        return found

    def patterns(self, moves: int) -> list[Pattern]:
        """The stored patterns that can stand after so many moves. Every move switches between two families."""
        return [pattern for pattern, away in self.distances.items() if away <= moves and (moves - away) % 2 == 0]

    @cached_property
    def _neighbors(self) -> list[list[int]]:
        places = [divmod(hole, self.width) for hole in range(self.holes)]
        return [[near for near, (r, c) in enumerate(places) if abs(r - row) + abs(c - col) == 1] for row, col in places]


def after(pattern: Pattern, step: Step) -> Pattern:
    source, target = step
    return tuple(sorted(source if hole == target else hole for hole in pattern))


ONE_UP = Shape.on(DEFAULT_RULES.layout, DEFAULT_RULES.counter_max or 0)
