"""The Double Up course: the goals that its exercises set, and the rivals' replies. See lessons.toml for the rest."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from onelib.core.match import Match
from onelib.core.words import counted
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.positions import position
from onelib.doubleup.engine.rules import Rules
from onelib.doubleup.engine.state import State
from onelib.learn.tasks import LEARNER, Chapter, read_chapters

NAMES = ("You", "Ben", "Cleo")

# Enough cards for every draw in the course. No exercise deals any of them.
_DECK = "O7s P2c Y6t O3s P5s O2c Y3t P3s"


def wins(match: Match[State], _: bool) -> str:
    state = match.state
    if state.winner is not None:
        return "" if state.winner == LEARNER else f"{NAMES[state.winner]} has won."
    if state.rules.target is not None:
        return f"You have {counted(state.scores[LEARNER], 'point')}, and it takes {state.rules.target} to win."
    return f"You still hold {counted(len(state.hands[LEARNER]), 'card')}."


def lays(match: Match[State], cards: int) -> str:
    laid = len(match.start.hands[LEARNER]) - len(match.state.hands[LEARNER])
    return "" if laid >= cards else f"You laid {counted(laid, 'card')}, not {cards}."


def rule(match: Match[State], value: int) -> str:
    state = match.state
    if state.flipped:
        return "The flipped wild has no name yet."
    return "" if state.rule.value == value else f"That makes the rule {state.rule.value}, not {value}."


def color(match: Match[State], wanted: str) -> str:
    shown = match.state.rule.units.color
    return "" if shown == wanted else f"That makes the rule {shown}, not {wanted}."


def draws(match: Match[State], wanted: dict[str, int]) -> str:
    played = zip(match.states, match.moves, strict=False)
    forced = [draw for state, move in played for draw in state.play_with_draws(move)[1]]
    for name, cards in wanted.items():
        if (drawn := sum(draw.size for draw in forced if NAMES[draw.seat] == name)) != cards:
            return f"{name} drew {counted(drawn, 'card') if drawn else 'nothing'}, and the goal was {cards}."
    return ""


def scores(match: Match[State], points: int) -> str:
    scored = match.state.scores[LEARNER] - match.start.scores[LEARNER]
    return "" if scored >= points else f"You scored {counted(scored, 'point')}, not {points}."


def _reply(state: State) -> list[Move]:
    """A rival lays as many cards as it can, so it never misses a win or a Double Up."""
    return [max(state.legal_moves(), key=lambda move: len(move.cards))]


def _set_up(entry: dict[str, Any]) -> dict[str, Any]:
    given = {"deck": _DECK, **entry["position"]}
    start = position(**given, rules=Rules(**entry.get("rules", {})))
    if "opening" in entry:
        start = start.play(entry["opening"])
    rivals = _reply if entry.get("replies") else None
    return {"state": start, "limit": len(entry["answer"]), "rivals": rivals, "names": NAMES[: start.players]}


def _with_growing_controls(chapters: Iterable[Chapter]) -> Iterator[Chapter]:
    """A kind of move gets its button in the exercise that first needs it."""
    kinds: set[str] = set()
    for title, tasks in chapters:
        shown = []
        for task in tasks:
            kinds.update(move.split()[0] for move in task.solution)
            shown.append(replace(task, controls=frozenset(kinds)))
        yield Chapter(title, tuple(shown))


_COURSE = read_chapters("onelib.doubleup", [wins, lays, rule, color, draws, scores], _set_up)
CHAPTERS = tuple(_with_growing_controls(_COURSE))
