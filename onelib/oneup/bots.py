"""Built-in opponents. A bot is a function from a state, and a seeded Rng, to a move.

The bots that search import what they need when first called, because numba is slow to load.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from onelib.core.rng import Rng
from onelib.oneup.engine.moment import holes_of
from onelib.oneup.engine.notation import Move
from onelib.oneup.engine.state import State
from onelib.oneup.openings import best_moves, in_any_opening, should_swap
from onelib.oneup.search.steps import steps_to_line

__all__ = ["BOTS", "easy", "expert", "greedy", "medium", "perfect", "random", "remark", "strong"]


def random(state: State, rng: Rng) -> Move:
    """Any legal move, each as likely as the next."""
    return rng.choice(state.legal_moves())


@in_any_opening
def greedy(state: State, rng: Rng) -> Move:
    """Win if one move does it; otherwise bring its own bearings nearest to a line."""

    def cost(after: State) -> float:
        if after.is_over:
            return -1 if after.winner == state.to_move else float("inf")
        return steps_to_line(state.rules, holes_of(after.cells, state.color))

    costs = {move: cost(state.play(move)) for move in state.legal_moves()}
    least = min(costs.values())
    return rng.choice(move for move in costs if costs[move] == least)


@in_any_opening
def easy(state: State, rng: Rng) -> Move:
    """Take any win of up to three moves; otherwise play as `greedy` does. It never defends."""
    from onelib.oneup.wins import shortest_win

    win = shortest_win(replace(state, moves_left=min(state.moves_left, 3)))
    return win[0] if win else greedy(state, rng)


@in_any_opening
def medium(state: State, rng: Rng) -> Move:
    """Take any win this turn; otherwise pick from a few promising turns, one that stops the next player if it can."""
    from onelib.oneup.search.planning import planned_move

    return planned_move(state, rng, thorough=False)


@in_any_opening
def strong(state: State, rng: Rng) -> Move:
    """Take any win this turn, and leave the next player none if that can be avoided.

    With two players it also looks for turns that force a win, and avoids those that allow one.
    It looks at a limited number of positions, and `remark` says when that was not enough.
    """
    from onelib.oneup.search.planning import planned_move

    return planned_move(state, rng, thorough=True)


@partial(in_any_opening, by_the_book=True)
def expert(state: State, rng: Rng) -> Move:
    """Place by the opening book, and move by search with an evaluator that was fitted to the solved game.

    It never reads the exact tables, so it plays the same everywhere. Under other rules it moves as `strong`.
    """
    from onelib.oneup.coach.advice import advise
    from onelib.oneup.perfect import best_placements
    from onelib.oneup.search import evaluator

    if moves := best_placements(state):
        return rng.choice(moves)
    if state.is_placing or not evaluator.fits(state.rules):
        return strong(state, rng)
    return advise(state, tables=False, asker=rng).line[0]


@partial(in_any_opening, by_the_book=True)
def perfect(state: State, rng: Rng) -> Move:
    """Play best, with the exact tables. Without them follow a proved win where there is one, or play as `strong`."""
    from onelib.oneup.coach.advice import advise
    from onelib.oneup.perfect import best_placements, is_exact, proved_moves

    if is_exact(state):
        return rng.choice(best_placements(state)) if state.is_placing else advise(state, asker=rng).line[0]
    moves = proved_moves(state)
    return rng.choice(moves) if moves else strong(state, rng)


def remark(name: str, state: State) -> str:
    """What the named bot has to say about its choice in this state, or "" if nothing."""
    if state.is_over or state.is_toss or name not in ("strong", "expert", "perfect") or should_swap(state):
        return ""
    if name != "strong" and best_moves(state):
        return ""
    from onelib.oneup.coach.advice import advise
    from onelib.oneup.perfect import best_placements, is_exact, proved_moves
    from onelib.oneup.search import evaluator
    from onelib.oneup.search.planning import plan

    state = state.usual
    if name == "strong":
        limit = "I reached my limit of positions before I had tried every way to play this turn"
        return f"{limit}, so I may have missed a better one." if plan(state, True).ran_out else ""
    if name == "perfect" and is_exact(state):
        return advise(state).trouble if state.moves_left == state.counter else ""
    if proved_moves(state) if name == "perfect" else best_placements(state) or evaluator.fits(state.rules):
        return ""
    why = "No proof here" if name == "perfect" else "I was not fitted to these rules"
    return f"{why}, so I am playing as strong. {remark('strong', state)}".strip()


BOTS: dict[str, Callable[[State, Rng], Move]] = {
    "random": random,
    "greedy": greedy,
    "easy": easy,
    "medium": medium,
    "strong": strong,
    "expert": expert,
    "perfect": perfect,
}
