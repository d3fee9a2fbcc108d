"""Built-in opponents. A bot is a function from a state, and a seeded Rng, to a move.

From `quick` on, a bot is some of the sources in `analysis` and a budget. Those bots import what they need when first
called, because numba is slow to load.
"""

from collections.abc import Callable
from dataclasses import replace

from onelib.core.rng import Rng
from onelib.oneup.engine.fields import holes_of
from onelib.oneup.engine.notation import Move
from onelib.oneup.engine.state import State
from onelib.oneup.openings import in_any_opening, should_swap
from onelib.oneup.search.steps import steps_to_line

__all__ = [
    "BOTS",
    "DESCRIPTIONS",
    "easy",
    "expert",
    "greedy",
    "medium",
    "perfect",
    "quick",
    "random",
    "remark",
    "strong",
]


def random(state: State, rng: Rng) -> Move:
    """Any legal move, each as likely as the next."""
    return rng.choice(state.legal_moves())


@in_any_opening
def greedy(state: State, rng: Rng) -> Move:
    """Win if one move does it; otherwise bring its own bearings nearest to a line.

    >>> from onelib import Rng, oneup
    >>> oneup.bots.greedy(oneup.position("GPYG./RRR.P/YGPRY/.PGY."), Rng())
    <Move d2-d3>
    """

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
def quick(state: State, rng: Rng) -> Move:
    """Take any win this turn; otherwise make the step that looks best, defence first."""
    return _ask("quick", state, rng)


@in_any_opening
def medium(state: State, rng: Rng) -> Move:
    """Take any win this turn; otherwise pick from a few promising turns, one that stops the next player if it can."""
    return _ask("medium", state, rng)


@in_any_opening
def strong(state: State, rng: Rng) -> Move:
    """Take any win this turn, and leave the next player none if that can be avoided.

    With two players it also looks for turns that force a win, and avoids those that allow one.
    It looks at a limited number of positions, and `remark` says when that was not enough.
    """
    return _ask("strong", state, rng)


def expert(state: State, rng: Rng) -> Move:
    """Follow any proof that comes with onelib; otherwise search with an evaluator fitted to the solved game.

    It never reads the exact tables, so it plays the same everywhere. Under other rules it moves as `strong`.
    """
    return _ask("expert", state, rng)


def perfect(state: State, rng: Rng) -> Move:
    """Play best, with the exact tables. Without them play as `expert`, which wins by round 5 if it places first."""
    return _ask("perfect", state, rng)


def _sources_and_budget(name: str) -> tuple[frozenset[str], int]:
    from onelib.oneup.analysis import EVERY_SOURCE, WITHOUT_TABLES
    from onelib.oneup.search.kernel.beam import MEDIUM_WIDTH
    from onelib.oneup.search.planning import QUICK_WIDTH
    from onelib.oneup.search.tree_search import THOROUGH

    beam_search = frozenset({"plan"})
    return {
        "quick": (beam_search, QUICK_WIDTH),
        "medium": (beam_search, MEDIUM_WIDTH),
        "strong": (beam_search, THOROUGH),
        "expert": (WITHOUT_TABLES - {"guard"}, THOROUGH),
        "perfect": (EVERY_SOURCE - {"guard"}, THOROUGH),
    }[name]


def _ask(name: str, state: State, rng: Rng) -> Move:
    """The next move of a turn that is planned only once. A bot is known by its Rng: one seat in one game."""
    from onelib.oneup.analysis import consult

    if state.is_toss:
        return random(state, rng)
    draw = Rng(rng.next())  # one draw a move, however many lines there are to choose from
    return consult(state, *_sources_and_budget(name), asker=rng, rng=draw).line[0]


def remark(name: str, state: State) -> str:
    """What the named bot has to say about its choice in this state, or "" if nothing."""
    if name not in REMARKING or state.is_over or state.is_toss or should_swap(state):
        return ""
    from onelib.oneup.analysis import consult
    from onelib.oneup.search.planning import plan

    found, remarks = consult(state, *_sources_and_budget(name)), []
    if found.source in ("plan", "guess") and not found.proved:
        if name != "strong":
            remarks.append("I was not fitted to these rules, so I am playing as strong.")
        if plan(state.usual).ran_out:
            remarks.append(
                "I reached my limit of positions before I had tried every way to play this turn, "
                "so I may have missed a better one."
            )
    elif name == "perfect" and not found.proved and found.source != "book":
        remarks.append("No proof here, so I am playing as expert.")
    return " ".join(filter(None, [found.trouble, *remarks]))


# Weakest first.
BOTS: dict[str, Callable[[State, Rng], Move]] = {
    "random": random,
    "greedy": greedy,
    "easy": easy,
    "quick": quick,
    "medium": medium,
    "strong": strong,
    "expert": expert,
    "perfect": perfect,
}
DESCRIPTIONS = {
    "random": "plays any move",
    "greedy": "rushes for its line",
    "easy": "sees short wins",
    "quick": "sees every win",
    "medium": "defends",
    "strong": "sets traps",
    "expert": "seldom slips",
    "perfect": "exact, with tables",
}
REMARKING = ("strong", "expert", "perfect")
