"""What a ONE UP exercise may be: its start, its goals and the rival's replies. Ours are in lessons.toml."""

from collections.abc import Iterator
from typing import Any

from onelib.core.checks import one_of
from onelib.core.compiling import promptly
from onelib.core.match import Match
from onelib.core.words import listing
from onelib.learn.lesson_files import Dialect, Entry, our_chapters
from onelib.learn.tasks import Shortfall
from onelib.oneup.engine import record
from onelib.oneup.engine.board import GAP
from onelib.oneup.engine.notation import EMPTY, Move
from onelib.oneup.engine.positions import placing, position
from onelib.oneup.engine.rules import COLOR_NAMES, DEFAULT_RULES, Rules
from onelib.oneup.engine.rulings import RULINGS
from onelib.oneup.engine.state import State

_TURN = {"counter": int, "to_move": int, "moves_left": int, "last_move": str, "first": int}


def wins(match: Match[State], _: bool) -> str:
    if match.state.winner == (learner := match.start.to_move):
        return ""
    return _lost(match) or f"Your turn is over, and {match.start.rules.color_name(learner)}'s four are not lined up."


def ends_turn_on(match: Match[State], hole: str) -> str:
    return fills(match, {hole: match.start.rules.colors[match.start.to_move]})


def fills(match: Match[State], holes: dict[str, str]) -> str:
    state, colors = match.state, list(COLOR_NAMES)
    wrong = [hole for hole, color in holes.items() if state.at(hole) != one_of(f"The colour on {hole}", color, colors)]
    words = [f"Your turn is over, and there is no {COLOR_NAMES[holes[hole]]} bearing on {hole}." for hole in wrong]
    return _lost(match) or "".join(words[:1])


def survives(match: Match[State], _: bool) -> str:
    state, learner = match.state, match.start.to_move
    if state.is_over or state.to_move == learner:
        return "" if state.winner == learner else _lost(match) or "Your turn is not over."
    if state.moves_left == 1:  # which needs no search to be loaded
        return "Your rival can still win." if _winning_step(state) else ""
    from onelib.oneup.turns import win_now, written

    if (reply := promptly(win_now, state)) is None:
        return "That could not be checked: the search for your rival's win reached its limit of positions."
    return f"Your rival can still win, with {written(reply)}." if reply else ""


def places(match: Match[State], bearings: int) -> str:
    placed = match.state.cells.count(match.start.rules.colors[match.start.to_move])
    return "" if placed >= bearings else "You have more bearings to place."


def finishes_set_up(match: Match[State], _: bool) -> str:
    return "The set-up is not finished." if match.state.is_placing else ""


def drafts(match: Match[State]) -> Iterator[Entry]:
    """Exercises that this turn may be the answer to, the likeliest first."""
    from onelib.oneup.turns import turn_of, win_now

    start, end = match.start, match.state
    fields = record.write_start(start)
    fields = {"placed" if fields.pop("placing", False) else "board": fields.pop("diagram")} | fields
    yield {"task": "Win on this turn.", **fields, "goal": {"wins": True}}
    if not (end.is_over or start.is_placing) and promptly(win_now, turn_of(start, end.to_move)):
        yield {"task": "Leave your rival no win on their next turn.", **fields, "goal": {"survives": True}}
    holes = {hole: end.at(hole) for hole in start.rules.layout.index if end.at(hole) not in (start.at(hole), EMPTY)}
    words = listing([f"{COLOR_NAMES[color]} on {hole}" for hole, color in holes.items()])
    yield {"task": f"End your turn with {words}.", **fields, "goal": {"fills": holes}}


def _lost(match: Match[State]) -> str:
    state, learner = match.state, match.start.to_move
    if state.winner is None or state.winner == learner:
        return ""
    name = state.rules.color_name(state.winner)
    if state.to_move == learner:
        return f"You completed {name}'s line, so {name} wins."
    return f"{name.capitalize()} has four in a line, and wins."


def _winning_step(state: State) -> list[Move]:
    return [move for move in state.legal_moves() if state.play(move).winner == state.to_move][:1]


def _reply(state: State) -> list[Move]:
    """The rival places a bearing, or punishes a mistake that leaves it one step from winning."""
    return state.legal_moves()[-1:] if state.is_placing else _winning_step(state)


def _set_up(entry: Entry, rules: Rules, par: int) -> dict[str, Any]:
    turn = {name: entry[name] for name in _TURN if name in entry}
    if ("placed" in entry) == ("board" in entry) or ("placed" in entry and turn):
        raise ValueError("An exercise has either board, with any counter, or else placed.")
    if "placed" in entry:
        start = placing(entry["placed"], rules, swapped=entry.get("swapped", False))
        return {"state": start, "limit": par, "rivals": _reply}
    start = position(entry["board"], rules, **turn)
    cells = [cell for cell in entry["board"] if cell.upper() in (*COLOR_NAMES, EMPTY, GAP)]
    faded = frozenset(name for hole, name in rules.layout.names.items() if "".join(cells[hole : hole + 1]).islower())
    return {"state": start, "limit": start.moves_left, "rivals": _reply, "faded": faded}


_GOALS: list[Shortfall] = [wins, ends_turn_on, fills, survives, places, finishes_set_up]
_FIELDS = {"board": str, "placed": str, "swapped": bool, **_TURN}
DIALECT = Dialect("oneup", _GOALS, _FIELDS, _set_up, DEFAULT_RULES, record, RULINGS)
CHAPTERS = our_chapters(DIALECT)
