"""How ONE UP's tasks and players look in the pictures that both games share."""

from collections.abc import Sequence

from onelib.core.match import Match
from onelib.learn.tasks import Task
from onelib.oneup.engine.state import State
from onelib.views import palette
from onelib.views.oneup.pictures import board_svg
from onelib.views.oneup.words import player

_HEIGHT = 314


def task_art(task: Task[State], moves: Sequence[str], width: float) -> tuple[str, float]:
    """The position with these moves pointed out, and its height."""
    return board_svg(task.state, arrows=moves, faded=task.faded, width=width), _HEIGHT


def solution_words(task: Task[State]) -> str:
    return f"{', then '.join(map(str, task.solution))}."


def seat_names(match: Match[State], names: Sequence[str]) -> Sequence[str]:
    return [player(match.start, seat, names if match.seats else ()) for seat in range(len(names))]


def seat_paints(state: State) -> Sequence[str]:
    return [palette.BEARINGS[color] for color in state.rules.colors[: state.players]]
