"""The opening book's verdicts, and estimates where there is no book, as words, colours and a labelled board."""

from typing import Any

from onelib.oneup import book
from onelib.oneup.book import Verdict
from onelib.oneup.engine.rules import DEFAULT_RULES, Rules
from onelib.oneup.engine.state import State
from onelib.oneup.search.placement_rollouts import WinRates
from onelib.views import palette

_FADED_BY_ROUND = 13


def words(verdict: Verdict, rules: Rules = DEFAULT_RULES) -> str:
    """The verdict with the winner's colour, such as "red wins by round 5"."""
    if verdict.winner is None:
        return str(verdict)
    return f"{rules.color_name(verdict.winner)} wins by round {verdict.round}"


def label(verdict: Verdict, rules: Rules = DEFAULT_RULES) -> str:
    """The verdict in a hole's width: "R5", "draw", or "?" if it is not settled."""
    if verdict.winner is None:
        return "draw" if verdict.proved else "?"
    return f"{rules.colors[verdict.winner]}{verdict.round}"


def tint(verdict: Verdict, rules: Rules = DEFAULT_RULES) -> str:
    """The winner's colour, paler the longer the win takes, or grey if no one wins."""
    if verdict.winner is None or verdict.round is None:
        return palette.GRID
    lateness = min(max(verdict.round - 5, 0) / (_FADED_BY_ROUND - 5), 1)
    return palette.blend(palette.BEARINGS[rules.colors[verdict.winner]], "#ffffff", 0.75 * lateness**0.7)


def overlays(state: State) -> dict[str, Any]:
    """For `board_svg`: the verdict on each allowed placement, or at a start an arrow for a best first move."""
    if choices := book.choices(state):
        # Paler than any bearing, so that an empty hole is not taken for one.
        tints = {hole: palette.blend(tint(after, state.rules), "#ffffff", 0.45) for hole, after in choices.items()}
        return {"labels": {hole: label(after, state.rules) for hole, after in choices.items()}, "tints": tints}
    verdict = book.lookup(state)
    return {"arrows": [verdict.move]} if verdict else {}


def rate_overlays(state: State, rates: WinRates) -> dict[str, Any]:
    """For `board_svg`: how often the mover wins from each hole. More is a deeper shade of their colour."""
    color = palette.BEARINGS[state.color]
    return {
        "labels": {hole: f"{share:.0%}" for hole, share in rates.shares.items()},
        "tints": {hole: palette.blend(color, "#ffffff", max(1 - share, 0.5)) for hole, share in rates.shares.items()},
    }
