"""A move graph to wander through, over an analysis board."""

from onelib.core.checks import one_of, whole_number
from onelib.core.words import counted, listing
from onelib.oneup.engine.positions import checked_state
from onelib.oneup.engine.state import State
from onelib.oneup.graphs import MoveGraph, Node, graphml, move_graph, node_of, route_to
from onelib.panels.analysis import AnalysisPanel
from onelib.panels.markup import box, button, checkbox, paragraph, row, slider
from onelib.views.graph_svg import draw_move_graph
from onelib.views.oneup.graph_guide import PLACING
from onelib.views.svg import escape

MAX_DEPTH = 6
NODE_LIMIT = 12_000


class GraphExplorerPanel(AnalysisPanel):
    """The move graph of a state, with a depth slider. Click a node to see its board, and again to go on from it.

    `graph` is the graph on show, and `selected` the state at the node that was clicked.
    """

    _KIND = "graph"

    def __init__(self, state: State, depth: int = 3, *, merge_mirrors: bool = False) -> None:
        self._depth = whole_number("depth", depth, 1, MAX_DEPTH)
        self._merge_mirrors = one_of("merge_mirrors", merge_mirrors, (False, True))
        self._draw(checked_state(state), 0)
        self._first_drawing = self._drawing
        super().__init__(state)

    @property
    def graph(self) -> MoveGraph:
        return self._drawing.guide.graph

    @property
    def selected(self) -> State:
        state: State = self.state
        return state

    def do_depth(self, value: str) -> None:
        self._depth = whole_number("depth", int(value), 1, MAX_DEPTH)
        self._redraw(self._top)

    def do_mirrors(self, value: str) -> None:
        self._merge_mirrors = bool(value)
        self._redraw(self._top)

    def do_node(self, value: str) -> None:
        made, _, diagram = value.partition(" ")
        node = (int(made), diagram)
        if node == self._route()[-1]:
            self.do_onward("")
        elif node in self.graph:  # or else the click was on a picture that has since been replaced
            self.match.go_to(self._top)
            self._changed()
            self._try(route_to(self.graph, node))
            self.announce(self._where())

    def do_onward(self, _: str) -> None:
        if not self.state.is_over:
            self._redraw(len(self.match.moves))

    def do_save(self, _: str) -> None:
        self.download("move-graph.graphml", graphml(self.graph))

    def render(self) -> str:
        if self._is_setting_up:
            return super().render()
        controls = row(
            slider("Depth", "depth", self._depth, 1, MAX_DEPTH, shown=counted(self._depth, "move"), live=False),
            checkbox("Merge mirror images", "mirrors", self._merge_mirrors),
            button("Go on from here", "onward", disabled=len(self._route()) == 1 or self.state.is_over),
            button("Save as GraphML", "save"),
        )
        return "".join(
            [
                controls,
                paragraph("Pick a board or a dot to see it. Pick it again to go on from there.", quiet=True),
                box("ol-narrow", escape(f"{self._drawing.title}. Slide the graph sideways to see it all.")),
                box("ol-graph", self._drawing.svg(route=self._route(), action="node")),
                paragraph(self._where()),
                super().render(),
            ]
        )

    def picture(self) -> bytes:  # type: ignore[override]
        return (self._first_drawing if self._is_resumed else self._drawing).png(zoom=1)

    def _draw(self, start: State, top: int) -> None:
        """`top` is how many moves were played before `start`."""
        graph = move_graph(start, self._depth, merge_mirrors=self._merge_mirrors, node_limit=NODE_LIMIT)
        self._drawing, self._start, self._top = draw_move_graph(graph), start, top

    def _redraw(self, top: int) -> None:
        self._draw(self.match.states[top], top)
        self._changed(f"{self._drawing.title}.")

    def _changed(self, *happened: str) -> None:
        """A position that is off the graph gets a new one, which begins a move before it."""
        super()._changed(*happened)
        states = self.match.states[self._top :]
        if states[:1] != (self._start,) or node_of(self.graph, len(states) - 1, self.state) is None:
            top = max(len(self.match.moves) - 1, 0)
            self._draw(self.match.states[top], top)

    def _route(self) -> list[Node]:
        """The path from the start of the graph to the selected node."""
        found = (node_of(self.graph, made, state) for made, state in enumerate(self.match.states[self._top :]))
        return [node for node in found if node]

    def _where(self) -> str:
        guide, node, moves = self._drawing.guide, self._route()[-1], self.match.moves[self._top :]
        words = [f"After {listing([*map(str, moves)])}." if moves else "This is where the graph starts."]
        if node[1] != self.selected.diagram:
            words.append("Its node shows a mirror image.")
        if 0 < (needed := guide.distances[node]) < PLACING:
            words.append(f"{guide.color.capitalize()} needs at least {counted(int(needed), 'more move')}.")
        return " ".join(words)
