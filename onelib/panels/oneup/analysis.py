"""ONE UP on the analysis board."""

from collections.abc import Sequence
from contextlib import suppress

from onelib import oneup
from onelib.games import ONE_UP
from onelib.oneup import Move, State, reasons
from onelib.oneup.analysis import EVERY_SOURCE, WITHOUT_TABLES, evaluate
from onelib.oneup.search.evaluation import UNKNOWN, Evaluation
from onelib.oneup.search.planning import Line, after
from onelib.oneup.turns import name_of, written
from onelib.panels.analysis import Assessment, Choice
from onelib.panels.markup import fold
from onelib.panels.oneup.move_input import BoardInput
from onelib.panels.oneup.setup_form import BoardSetup
from onelib.views.oneup.explanation_svg import explanation_svg
from onelib.views.oneup.pictures import board_svg

Input, Setup = BoardInput, BoardSetup
NAMES = ()  # players go by their colours
EXAMPLE = oneup.position(".RRR./YPRPG/.PYYG/GGP.Y", counter=2)

_MOST_CHOICES = 4


def surface(board: BoardInput, best: Sequence[Move]) -> str:
    return board.render(arrows=[move for move in best if not move.is_call])


def still(state: State) -> str:
    return board_svg(state)


def assess(state: State) -> Assessment:
    """The coach's turn, and then one from each of the turn graph's best groups."""
    coach, picture = oneup.analyse(state), ""
    lines = [coach.line, *coach.ties]
    if state.is_placing:
        lines += ((move,) for move in state.legal_moves() if move.is_call)
    else:
        with suppress(ValueError):  # the turn is too long to list
            graph = oneup.turn_graph(state)
            groups = {node: facts for node, facts in graph.nodes.items() if "kind" in facts}
            lines += (facts["moves"] for facts in groups.values())
            values = {node: ",".join(map(str, facts["moves"])) for node, facts in groups.items()}
            svg = explanation_svg(graph, action="line", values=values)
            picture = fold("The turn graph", svg, is_open=True)

    ends: dict[State, Line] = {}
    for line in filter(None, lines):
        ends.setdefault(after(state, line), line)
    wins_now = after(state, coach.line).winner == state.to_move
    verdict = _outlook(after(state, coach.line) if wins_now else state, coach.evaluation)
    sources = WITHOUT_TABLES if coach.trouble else EVERY_SOURCE
    choices = []
    for end, line in list(ends.items())[:_MOST_CHOICES]:
        outlook = "The coach's choice." if line == coach.line else _outlook(end, evaluate(end, sources))
        choices.append(Choice(line, written(line), outlook))
    is_won = coach.proved and coach.result == "win"
    why = coach.reason.replace(reasons.by_estimate(state, coach), "")  # the verdict says that
    reason = f"Play {written(coach.line)}. " * bool(coach.line) + why
    return Assessment(verdict, reason, choices, ONE_UP.setting(state.rules), picture, is_won)


def _outlook(position: State, evaluation: Evaluation) -> str:
    if position.winner is not None:
        return f"Proved: {name_of(position, position.winner)} wins."
    if evaluation == UNKNOWN or (position.players > 2 and not evaluation.win):
        return "No evaluation."
    words = reasons.outlook(position, evaluation)
    return f"{'Proved' if evaluation.proved else 'Estimate'}: {words}."
