"""The ONE UP course: the goals that its exercises set, and the rival's replies. The exercises are in lessons.toml."""

from typing import Any

from onelib.core.match import Match
from onelib.learn.tasks import LEARNER, read_chapters
from onelib.oneup.engine.notation import Move
from onelib.oneup.engine.positions import placing, position
from onelib.oneup.engine.rules import Rules
from onelib.oneup.engine.state import State


def wins(match: Match[State], _: bool) -> str:
    if match.state.winner == LEARNER:
        return ""
    return _lost(match.state) or "Your turn is over, and red's four are not lined up."


def ends_turn_on(match: Match[State], hole: str) -> str:
    state = match.state
    if state.to_move != LEARNER and state.at(hole) == state.rules.colors[LEARNER]:
        return ""
    return _lost(state) or f"Your turn is over, and there is no red bearing on {hole}."


def survives(match: Match[State], _: bool) -> str:
    state = match.state
    if state.winner == LEARNER or (state.winner is None and state.to_move != LEARNER and not _winning_step(state)):
        return ""
    return _lost(state) or "Your rival can still win."


def places(match: Match[State], bearings: int) -> str:
    state = match.state
    return "" if state.cells.count(state.rules.colors[LEARNER]) >= bearings else "You have more bearings to place."


def finishes_set_up(match: Match[State], _: bool) -> str:
    return "The set-up is not finished." if match.state.is_placing else ""


def _lost(state: State) -> str:
    if state.winner is None:
        return ""
    name = state.rules.color_name(state.winner)
    if state.to_move == LEARNER:
        return f"You completed {name}'s line, so {name} wins."
    return f"{name.capitalize()} has four in a line, and wins."


def _winning_step(state: State) -> list[Move]:
    return [move for move in state.legal_moves() if state.play(move).winner == state.to_move][:1]


def _reply(state: State) -> list[Move]:
    """The rival places a bearing, or punishes a mistake that leaves it one step from winning."""
    return state.legal_moves()[-1:] if state.is_placing else _winning_step(state)


def _set_up(entry: dict[str, Any]) -> dict[str, Any]:
    rules = Rules(**entry.get("rules", {}))
    if "placed" in entry:
        return {"state": placing(entry["placed"], rules), "limit": len(entry["answer"]), "rivals": _reply}
    start = position(entry["board"], rules, entry.get("counter", 1), last_move=entry.get("last_move"))
    cells = entry["board"].replace("/", "")
    faded = frozenset(rules.layout.names[hole] for hole, cell in enumerate(cells) if cell.islower())
    return {"state": start, "limit": start.counter, "rivals": _reply, "faded": faded}


CHAPTERS = read_chapters("onelib.oneup", [wins, ends_turn_on, survives, places, finishes_set_up], _set_up)
