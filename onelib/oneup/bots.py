"""Built-in opponents. A bot is a function from a state, and a seeded Rng, to a move."""

from collections.abc import Callable
from functools import lru_cache
from itertools import permutations

from onelib.core.rng import Rng
from onelib.oneup.notation import Move
from onelib.oneup.rules import Rules
from onelib.oneup.state import State, holes_of


def random(state: State, rng: Rng) -> Move:
    """Any legal move, each as likely as the next."""
    return rng.choice(state.legal_moves())


def greedy(state: State, rng: Rng) -> Move:
    """Win if one move does it; otherwise bring its own bearings nearest to a line."""

    def cost(after: State) -> float:
        if after.is_over:
            return -1 if after.winner == state.to_move else float("inf")
        return steps_to_line(state.rules, holes_of(after.cells, state.color))

    costs = {move: cost(state.play(move)) for move in state.legal_moves()}
    least = min(costs.values())
    return rng.choice(move for move in costs if costs[move] == least)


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


BOTS: dict[str, Callable[[State, Rng], Move]] = {"random": random, "greedy": greedy}
