"""The game as the solver sees it: a rectangle, two colours, and bearings that are all alike otherwise."""

from dataclasses import dataclass
from functools import cached_property
from math import comb

from onelib.oneup.engine.rules import DEFAULT_RULES, Rules

Pattern = tuple[int, ...]  # the empty holes, in rising order
Step = tuple[int, int]  # from a hole, to a hole

SOLVED_OPTIONS = ("advanced", "reversal", "counter_max", "counter_rises")


@dataclass(frozen=True)
class Shape:
    """Holes are numbered in reading order, and play starts with the corners empty.

    Each player has as many bearings as a goal has holes, and the goals must look the same in every mirror.
    The other fields are the options of `Rules` that go by the same names.
    """

    height: int
    width: int
    goals: tuple[tuple[int, ...], ...]
    counter_max: int | None
    advanced: bool = False
    reversal: str = "never"
    counter_rises: str = "round"

    @classmethod
    def of(cls, rules: Rules) -> "Shape":
        board = rules.layout
        return cls(board.height, board.width, board.goals, **{name: getattr(rules, name) for name in SOLVED_OPTIONS})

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

    def counter(self, round_: int, seat: int) -> int:
        """How many moves that seat's turn has in that round."""
        counter = round_ if self.counter_rises == "round" else 2 * round_ - 1 + seat
        return min(counter, self.counter_max or counter)

    def moves_before(self, round_: int, seat: int = 0) -> int:
        return sum(self.counter(turn // 2 + 1, turn % 2) for turn in range(2 * (round_ - 1) + seat))

    @property
    def steady_round(self) -> int | None:
        """The round from which all rounds are alike, or None if the counter never stops."""
        if self.counter_max is None or self.counter_rises == "round":
            return self.counter_max
        return self.counter_max // 2 + 1

    def occupied(self, pattern: Pattern) -> list[int]:
        """The holes with bearings, column by column, so that a step up or down keeps their order."""
        by_column = (hole for column in range(self.width) for hole in range(column, self.holes, self.width))
        return [hole for hole in by_column if hole not in pattern]

    def steps(self, pattern: Pattern) -> list[Step]:
        """Every step or jump into an empty hole. The solver knows a move by its place in this list."""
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
        """The stored patterns that a layer holds after so many moves: all that can stand then.

        Every step switches between two families of patterns, so one is enough. Both are needed if a jump can stay
        in its family, or if the turns that repeat are of odd length, as they then begin in each family by turns.
        """
        families = 1 if self.advanced or (self.counter_max or 0) % 2 else 2
        return [each for each, away in self.distances.items() if away <= moves and (moves - away) % families == 0]

    @cached_property
    def _neighbors(self) -> list[list[int]]:
        def adjoin(hole: int, other: int) -> bool:
            is_step = sum(abs(a - b) for a, b in zip(*(divmod(h, self.width) for h in (hole, other)), strict=True)) == 1
            return is_step or (self.advanced and hole != other and {hole, other} <= set(self.corners))

        return [[other for other in range(self.holes) if adjoin(hole, other)] for hole in range(self.holes)]


def after(pattern: Pattern, step: Step) -> Pattern:
    source, target = step
    return tuple(sorted(source if hole == target else hole for hole in pattern))


ONE_UP = Shape.of(DEFAULT_RULES)
