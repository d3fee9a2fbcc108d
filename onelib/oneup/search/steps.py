"""How many steps apart holes and lines are, on a board with nothing in the way."""

from functools import lru_cache
from itertools import permutations

from onelib.oneup.engine.rules import Rules


@lru_cache(maxsize=2**15)
def steps_to_line(rules: Rules, bearings: tuple[int, ...]) -> int:
    """The fewest steps that would line these bearings up if nothing stood in their way."""
    apart = steps_apart(rules)
    return min(
        sum(apart[bearing][hole] for bearing, hole in zip(bearings, order, strict=True))
        for goal in rules.layout.goals
        for order in permutations(goal, len(bearings))
    )


@lru_cache(maxsize=32)
def steps_apart(rules: Rules) -> dict[int, dict[int, int]]:
    """The fewest steps between any two holes of the empty board."""
    table = {}
    for origin in rules.layout.holes:
        steps, queue = {origin: 0}, [origin]
        for hole in queue:
            for near in rules.steps[hole]:
                if near not in steps:
                    steps[near] = steps[hole] + 1
                    queue.append(near)
        table[origin] = steps
    return table
