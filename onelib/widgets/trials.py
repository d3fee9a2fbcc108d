"""Trying out the answers that are code. Each trial gives an outcome for the answer key to judge, and a remark.

An outcome of None means that the exercise has not been tried.
"""

import sys
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from onelib import doubleup, oneup
from onelib.homework.answers import kind_of

Outcome = tuple[Any, str]

_MOST_LINES = 100_000
_DEALS = 3_000


class Flaw(Exception):
    """What is wrong with a student's code, in a sentence."""


def _search(search: Any) -> Outcome:
    import networkx as nx

    _need_function(search)
    plain, advanced = oneup.board_graph(), oneup.board_graph(oneup.Rules(advanced=True))
    for holes, start in ((plain, "a1"), (plain, "c2"), (advanced, "b2")):
        routes = _within_limit(search, start, lambda hole, holes=holes: list(holes.neighbors(hole)))
        if not isinstance(routes, dict):
            raise Flaw(f"Your search should return the dictionary of routes, and it returns {kind_of(routes)}.")
        if routes == {"a1": ["a1"]} and not {"pop", "popleft", "append"} & set(search.__code__.co_names):
            return None, ""
        for hole, steps in nx.shortest_path_length(holes, start).items():
            if hole not in routes:
                raise Flaw(f"From {start}, your search never reaches {hole}. Does each new hole join the queue?")
            route = routes[hole]
            if not isinstance(route, list) or route[:1] + route[-1:] != [start, hole] or not nx.is_path(holes, route):
                raise Flaw(f"Your route from {start} to {hole} is {route!r:.60}. It should list each hole on the way.")
            if len(route) - 1 != steps:
                raise Flaw(
                    f"Your route from {start} to {hole} takes {len(route) - 1} steps, and networkx finds one of "
                    f"{steps}. Do you take from the front of the queue, and add to the back?"
                )
    routes = search("a1", plain.neighbors)
    lengths = [len(routes[hole]) - 1 for hole in sorted(plain)]
    return lengths, f"All 60 routes are as short as networkx's. From a1 to e4, yours is {' '.join(routes['e4'])}."


def _win(route: Any, start: oneup.State) -> Outcome:
    """A route of boards, or of moves, as its moves."""
    if not isinstance(route, list | tuple) or not route:
        raise Flaw(f"This asks for a list of boards, from `state` to the win, and you gave {kind_of(route)}.")
    if all(isinstance(board, oneup.State) for board in route):
        steps = [[move for move in old.legal_moves() if old.play(move) == new] for old, new in pairwise(route)]
        if route[0] != start or not all(steps):
            raise Flaw("A route begins with `state`, and each board is one move on from the last.")
        route = [step[0] for step in steps]
    try:
        for move in route:
            start = start.play(move)
    except ValueError as error:
        raise Flaw(str(error)) from None
    moves = [str(move) for move in route]
    return moves, f"Red {'wins' if start.winner == 0 else 'has not won'} after {', '.join(moves) or 'no move'}."


def _stuck_share(share_of: Any) -> Outcome:
    _need_function(share_of)
    if (share := share_of(_DEALS)) is None or share is ...:
        if not {"range", "is_stuck"} & set(share_of.__code__.co_names):
            return None, ""
        raise Flaw("Your function returns nothing. End it with `return`, after the loop.")
    if kind_of(share) != "one number" or share > 1:
        raise Flaw(f"stuck_share({_DEALS}) gives {share!r:.40}, but a share is one number from 0 to 1.")
    if any(abs(count - round(count)) > 1e-6 for count in (share * _DEALS, share_of(7) * 7)):
        raise Flaw("That is not a count of games divided by `games`.")
    return share, f"stuck_share({_DEALS}) gives {float(share):.4f}."


def _mended(bot: Any) -> Outcome:
    """How many chances to match by colour it lets go."""
    from onelib.tournaments import tournament

    result = tournament(doubleup, {"mended": _need_function(bot), "mended again": bot}, games=40, seed=1)
    turns = (turn for match in map(result.match, range(40)) for turn in zip(match.states, match.moves, strict=False))
    missed = sum(move.kind != "color" for state, move in turns if "color" in state.view().kinds())
    return missed, f"In 40 games it let {missed} chances to match by colour go."


def _challenger(bot: Any, liner: Any) -> Outcome:
    """Its wins in 60 games."""
    from onelib.tournaments import tournament

    entrants = {"challenger": _need_function(bot), "liner": liner}
    rate = tournament(oneup, entrants, games=60, seed=1).win_rate("challenger")
    return round(60 * rate.value), f"Your bot wins {rate}, seed 1."


def _need_function(answer: Any) -> Any:
    if not callable(answer):
        raise Flaw(f"This asks for a function, and you gave {kind_of(answer)}.")
    return answer


def _within_limit(function: Callable[..., Any], *arguments: object) -> Any:
    """Call it, but stop a loop that never ends before it fills the memory."""
    lines, before = 0, sys.gettrace()

    def count(*_: object) -> Any:
        nonlocal lines
        if (lines := lines + 1) > _MOST_LINES:
            raise Flaw("Your search never ends. Does it take nodes off the queue, and add only those it has not seen?")
        return count

    sys.settrace(count)
    try:
        return function(*arguments)
    finally:
        sys.settrace(before)


TRIALS: dict[str, Callable[..., Outcome]] = {
    "02 exercise 4": _search,
    "02 exercise 5": _win,
    "05 exercise 4": _stuck_share,
    "07 exercise 1": _mended,
    "07 exercise 2": _challenger,
}
