"""What a picture of a move graph points out: how far each board is from a win, and the shortest win."""

from dataclasses import dataclass
from math import inf

from onelib.core.match import Match
from onelib.core.words import counted
from onelib.oneup.distances import distance
from onelib.oneup.engine.notation import Move
from onelib.oneup.engine.state import State
from onelib.oneup.graphs import MoveGraph, Node, node_of, route_to, start_of
from onelib.oneup.wins import shortest_win

PLACING, LOST = 1e6, inf  # in place of a distance, so that these boards sort last


@dataclass(frozen=True)
class Guide:
    """A move graph as the player to move at its start sees it."""

    graph: MoveGraph
    start: State
    distances: dict[Node, float]
    win: list[Move]  # the shortest this turn; empty if there is none
    path: list[Node]  # as much of that win as the graph holds, from the start
    movers: list[str]  # the colour that makes each move

    @property
    def color(self) -> str:
        return self.start.rules.color_name(self.start.to_move)

    @property
    def headline(self) -> str:
        if self.start.winner is not None:
            return f"The game is over: {self.start.rules.color_name(self.start.winner)} has won"
        if self.win:
            return f"{self.color.capitalize()} can win in {counted(len(self.win), 'move')}"
        if self.start.is_placing:
            return f"{self.color.capitalize()} is to place a bearing"
        return f"{self.color.capitalize()} cannot win with the {counted(self.start.moves_left, 'move')} left this turn"

    @property
    def limit_words(self) -> str:
        """What the node limit cut off, or nothing if it did not bite."""
        facts = self.graph.graph
        if not facts["truncated"]:
            return ""
        limit = f"the limit of {counted(facts['node_limit'], 'node')}"
        if "wins" in facts:
            return f"The search was cut short by {limit}: there may be more wins."
        whole = counted(facts["complete_depth"], "move")
        return f"Cut short at {limit}: complete up to {whole}, of the {facts['depth']} asked for."

    def board(self, node: Node) -> State:
        """The node's bearings, to draw. It does not know whose turn it is."""
        return _board(self.start, node)


def guide_to(graph: MoveGraph) -> Guide:
    start = start_of(graph)
    root = (0, start.diagram)
    if root not in graph or any(not graph.pred[node] for node in graph if node != root):
        raise ValueError("Every node must be joined to the start. To draw part of a graph, keep the nodes' ancestors.")
    color = start.rules.color_name(start.to_move)
    distances: dict[Node, float] = {}
    for node in graph:
        board = _board(start, node)
        if winner := graph.nodes[node]["winner"]:
            distances[node] = 0 if winner == color else LOST
        else:
            distances[node] = distance(board, start.to_move) if board.has_all_bearings else PLACING
    win = list(shortest_win(start) or ())
    path, state = [root], start
    for made, move in enumerate(win, 1):
        state = state.play(move)
        following = node_of(graph, made, state)
        if following is None or not graph.has_edge(path[-1], following):
            break
        path.append(following)
    movers = [start.rules.color_name(state.to_move) for state in Match(start, route_to(graph, max(graph))).states]
    return Guide(graph, start, distances, win, path if len(path) > 1 else [], movers)


def _board(start: State, node: Node) -> State:
    return State(start.rules, node[1].replace("/", ""), start.to_move)
