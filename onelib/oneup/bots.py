"""Built-in opponents. A bot is a function from a state, and a seeded Rng, to a move.

The bots that search import what they need when first called, because numba is slow to load.
"""

from collections.abc import Callable
from dataclasses import replace

from onelib.core.rng import Rng
from onelib.oneup.engine.moment import holes_of
from onelib.oneup.engine.notation import Move
from onelib.oneup.engine.state import State
from onelib.oneup.search.steps import steps_to_line

__all__ = ["BOTS", "easy", "greedy", "medium", "perfect", "random", "remark", "strong"]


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


def easy(state: State, rng: Rng) -> Move:
    """Take any win of up to three moves; otherwise play as `greedy` does. It never defends."""
    from onelib.oneup.wins import shortest_win

    win = shortest_win(replace(state, moves_left=min(state.moves_left, 3)))
    return win[0] if win else greedy(state, rng)


def medium(state: State, rng: Rng) -> Move:
    """Take any win this turn; otherwise pick from a few promising turns, one that stops the next player if it can."""
    from onelib.oneup.search.planning import MEDIUM

    return MEDIUM.move(state, rng)


def strong(state: State, rng: Rng) -> Move:
    """Take any win this turn, and leave the next player none if that can be avoided; `remark` says if time ran out.

    With two players it also looks for turns that force a win, and avoids those that allow one.
    """
    from onelib.oneup.search.planning import STRONG

    return STRONG.move(state, rng)


def perfect(state: State, rng: Rng) -> Move:
    """Follow a proved winning strategy where there is one, and play as `strong` elsewhere."""
    from onelib.oneup.perfect import proved_moves

    moves = proved_moves(state)
    return rng.choice(moves) if moves else strong(state, rng)


def remark(name: str, state: State) -> str:
    """What the named bot has to say about its choice in this state, or "" if nothing."""
    if state.is_over or name not in ("strong", "perfect"):
        return ""
    if name == "perfect":
        from onelib.oneup.perfect import has_proof

        return (
            "" if has_proof(state) else f"No proof here, so I am playing as strong. {remark('strong', state)}".strip()
        )
    from onelib.oneup.search.planning import STRONG

    if STRONG.plan_at(state).ran_out:
        return "My time ran out before I had tried every way to play this turn, so I may have missed a better one."
    return ""


BOTS: dict[str, Callable[[State, Rng], Move]] = {
    "random": random,
    "greedy": greedy,
    "easy": easy,
    "medium": medium,
    "strong": strong,
    "perfect": perfect,
}
