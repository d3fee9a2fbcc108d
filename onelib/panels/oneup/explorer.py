"""A move graph to wander through."""

from onelib.core.checks import one_of, whole_number
from onelib.core.compiling import promptly
from onelib.core.match import Match
from onelib.core.words import counted, listing
from onelib.oneup.analysis import PROOFS, evaluate
from onelib.oneup.engine.state import State
from onelib.oneup.graphs import MoveGraph, Node, graphml, move_graph, node_of, route_to
from onelib.oneup.search.exact_tables import DamagedTables
from onelib.panels.base import Panel
from onelib.panels.markup import beside, box, button, checkbox, group, heading, note, paragraph, row, slider
from onelib.views.graph_svg import draw_move_graph
from onelib.views.oneup.graph_guide import PLACING
from onelib.views.oneup.pictures import board_svg
from onelib.views.oneup.words import status
from onelib.views.svg import escape

MAX_DEPTH = 6
NODE_LIMIT = 12_000


class GraphExplorerPanel(Panel):
    """The move graph of a state, with a depth slider. Click a node to see its board, and again to go on from it.

    `graph` is the graph on show, and `selected` the state at the node that was clicked.
    """

    _route: Match[State]  # from the start of the graph to the selected node

    def __init__(self, state: State, depth: int = 3, *, merge_mirrors: bool = False) -> None:
        self._depth = whole_number("depth", depth, 1, MAX_DEPTH)
        self._merge_mirrors = one_of("merge_mirrors", merge_mirrors, (False, True))
        self._earlier: list[Match[State]] = []
        self._show(Match(state))
        super().__init__()
        self.refresh()

    @property
    def graph(self) -> MoveGraph:
        return self._drawing.guide.graph

    @property
    def selected(self) -> State:
        return self._route.state

    def do_depth(self, value: str) -> None:
        self._depth = whole_number("depth", int(value), 1, MAX_DEPTH)
        self._redraw(self._route)

    def do_mirrors(self, value: str) -> None:
        self._merge_mirrors = bool(value)
        self._redraw(self._route)

    def do_node(self, value: str) -> None:
        made, _, diagram = value.partition(" ")
        node = (int(made), diagram)
        if node == self._nodes()[-1]:
            self.do_onward("")
        elif node in self.graph:  # or else the click was on a picture that has since been replaced
            self._route = Match(self._route.start, route_to(self.graph, node))
            self.announce(self._where())

    def do_move(self, value: str) -> None:
        """Follow one edge. At the foot of the graph, go on from there first."""
        if value not in map(str, self.selected.legal_moves()):
            return
        if node_of(self.graph, len(self._route.moves) + 1, self.selected.play(value)) is None:
            self.do_onward("")
        self._route.play(value)
        self.announce(self._where())

    def do_onward(self, _: str) -> None:
        if self._route.moves and not self.selected.is_over:
            self._earlier.append(self._route)
            self._redraw(Match(self.selected))

    def do_back(self, _: str) -> None:
        if self._route.moves:
            self._route.undo()
            self.announce(self._where())
        elif self._earlier:
            self._redraw(self._earlier.pop())

    def do_restart(self, _: str) -> None:
        first, self._earlier = [*self._earlier, self._route][0], []
        self._redraw(Match(first.start))

    def do_save(self, _: str) -> None:
        self.download("move-graph.graphml", graphml(self.graph))

    def render(self) -> str:
        state, moves = self.selected, self._route.moves
        at_first = not (moves or self._earlier)
        controls = row(
            slider("Depth", "depth", self._depth, 1, MAX_DEPTH, shown=counted(self._depth, "move"), live=False),
            checkbox("Merge mirror images", "mirrors", self._merge_mirrors),
            button("Save as GraphML", "save"),
        )
        choices = (button(str(move), "move", move, data_focus=True) for move in state.legal_moves())
        details = beside(
            board_svg(state, last=moves[-1] if moves else None, track=False, width=250),
            heading(status(state)),
            paragraph(self._where()),
            note(promptly(_best_play, state), title="With best play:"),
            group("Follow a move", *choices),
            row(
                button("Go on from here", "onward", primary=True, disabled=not moves or state.is_over),
                button("Back", "back", disabled=at_first),
                button("Start again", "restart", disabled=at_first),
            ),
        )
        return "".join(
            [
                controls,
                paragraph("Click a board or a dot to see it. Click it again to go on from there.", quiet=True),
                box("ol-narrow", escape(f"{self._drawing.title}. Slide the graph sideways to see it all.")),
                box("ol-graph", self._drawing.svg(route=self._nodes(), action="node")),
                details,
            ]
        )

    def picture(self) -> bytes:
        return self._drawing.png(zoom=1)

    def _show(self, route: Match[State]) -> None:
        graph = move_graph(route.start, self._depth, merge_mirrors=self._merge_mirrors, node_limit=NODE_LIMIT)
        self._drawing, self._route = draw_move_graph(graph), route
        while node_of(graph, len(route.moves), route.state) is None:
            route.undo()

    def _redraw(self, route: Match[State]) -> None:
        self._show(route)
        self.announce(self._drawing.title)

    def _nodes(self) -> list[Node]:
        """The path from the start to the selected node."""
        found = (node_of(self.graph, made, state) for made, state in enumerate(self._route.states))
        return [node for node in found if node]

    def _where(self) -> str:
        guide, node, moves = self._drawing.guide, self._nodes()[-1], [str(move) for move in self._route.moves]
        words = [f"After {listing(moves)}." if moves else "This is where the graph starts."]
        if node[1] != self.selected.diagram:
            words.append("Its node shows a mirror image.")
        if 0 < (needed := guide.distances[node]) < PLACING:
            words.append(f"{guide.color.capitalize()} needs at least {counted(int(needed), 'more move')}.")
        return " ".join(words)


def _best_play(state: State) -> str:
    """What the coach can prove without a long search. With the exact tables, that is everything."""
    if state.is_over or state.players > 2:
        return ""
    try:
        evaluation = evaluate(state, PROOFS)
    except DamagedTables as error:
        return str(error)
    mover, rival = (state.rules.color_name(seat) for seat in (state.to_move, 1 - state.to_move))
    return f"{evaluation.words(mover, rival)}." if evaluation.proved else ""
