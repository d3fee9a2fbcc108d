"""What a "Why?" button opens."""

from functools import reduce

from onelib.core.compiling import promptly
from onelib.oneup import book
from onelib.oneup.analysis import analyse
from onelib.oneup.engine.state import State
from onelib.oneup.turns import written
from onelib.panels.markup import button, column, note, row
from onelib.views.oneup.explanation_svg import explanation_svg


def why(state: State, action: str, opened: str = "") -> str:
    """The proof graph if the mover has a proved win, and otherwise the turn graph. It may take a second or two.

    A click on a deeper level, or on the way back, sends `action` the value to pass next as `opened`.
    """
    back = button("‹ Back a level", action, opened.rpartition(",")[0]) if opened else ""
    try:
        return column(row(back), promptly(_picture, state, action, opened))
    except ValueError as error:
        return column(row(back), note(str(error)))


def _picture(state: State, action: str, opened: str) -> str:
    from onelib.oneup.explanations import TURN, proof_graph, turn_graph  # only now does a browser fetch networkx

    state = reduce(State.play, opened.replace(",", " ").split(), state)
    coach = analyse(state)
    graph = proof_graph(state) if opened or (coach.proved and coach.result == "win") else turn_graph(state)
    values = {
        node: f"{opened},{written(coach.line + graph.edges[TURN, node]['moves'])}"
        for node, facts in graph.nodes.items()
        if facts.get("opens")
    }
    return explanation_svg(graph, action=action, values=values)


def has_answer(state: State) -> bool:
    """During the set-up there is no turn graph, so there must be a proof."""
    if state.is_placing:
        return (verdict := book.lookup(state)) is not None and verdict.winner == state.to_move
    return not state.is_over
