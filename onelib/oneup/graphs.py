"""The board and its moves as networkx graphs. They save as GraphML."""

import io
import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

import networkx as nx

from onelib.core.checks import one_of, quote, whole_number
from onelib.core.files import PathLike, replacing
from onelib.oneup.engine import record
from onelib.oneup.engine.notation import Move, format_diagram
from onelib.oneup.engine.positions import checked_rules, checked_state
from onelib.oneup.engine.rules import Rules
from onelib.oneup.engine.state import State

MAX_DEPTH = 100
NODE_LIMIT = 25_000
MAX_NODE_LIMIT = 250_000  # about 500 MB

Node = tuple[int, str]  # moves made, diagram
if TYPE_CHECKING:
    MoveGraph = nx.DiGraph[Node]
else:
    MoveGraph = nx.DiGraph


def board_graph(rules: Rules | None = None) -> "nx.Graph[str]":
    """A node for each hole, and an edge wherever one move leads from hole to hole.

    Nodes carry "x" and "y" (from the bottom left), "access" and "lines": how many ways to win use the hole.
    Edges carry "jump", which is true for the jumps of advanced play.

    >>> sorted(board_graph().neighbors("a1"))
    ['a2', 'b1']
    """
    rules = checked_rules(rules)
    board = rules.layout
    graph: nx.Graph[str] = nx.Graph(board=rules.board)
    for hole, name in board.names.items():
        row, column = board.place(hole)
        lines = sum(hole in goal for goal in board.goals)
        graph.add_node(name, x=column, y=board.height - 1 - row, access=hole in board.access, lines=lines)
    for hole, targets in rules.steps.items():
        for target in targets:
            graph.add_edge(board.names[hole], board.names[target], jump=target not in board.neighbors[hole])
    return graph


def move_graph(state: State, depth: int, *, merge_mirrors: bool = False, node_limit: int = NODE_LIMIT) -> MoveGraph:
    """Everything that can happen in the next `depth` moves, whoever makes them.

    A node is the pair (moves made, diagram). It carries "depth", "diagram" and "winner" (a colour's name, or ""),
    and has an edge, carrying "move", for every move that is legal after any way of reaching it.

    With `merge_mirrors`, boards that are flips or turns of each other share the node of the first one found.
    Moves are named as on that board, and where several lead to one node the edge carries the first.

    The graph stops growing at `node_limit` nodes. Then `graph.graph["truncated"]` is true, and only the
    layers down to `graph.graph["complete_depth"]` are whole.

    >>> from onelib import oneup
    >>> print(move_graph(oneup.position(".GRG./PYPYP/RGRGR/.YPY."), depth=2))
    DiGraph with 49 nodes and 72 edges
    """
    depth = whole_number("depth", depth, 0, MAX_DEPTH)
    graph = _rooted_graph(state, depth, one_of("merge_mirrors", merge_mirrors, (False, True)), node_limit)
    layer = {state.cells: state}
    for made in range(depth):
        layer = _add_layer(graph, layer.values(), made)
        if graph.graph["truncated"]:
            graph.graph["complete_depth"] = made
            break
    return graph


def shortest_wins_graph(state: State, *, node_limit: int = NODE_LIMIT) -> MoveGraph:
    """The part of the move graph that lies on the mover's shortest wins this turn.

    `graph.graph["wins"]` counts the sequences of moves that win. With none, the graph is the start alone.
    If `graph.graph["truncated"]` is true, the search stopped at its limit and there may be more.
    """
    from onelib.oneup.wins import shortest_win

    graph = _rooted_graph(state, 0, False, node_limit)
    length = len(shortest_win(state) or ())

    @cache
    def wins_from(here: State, made: int) -> int:
        if here.is_over or made == length:
            return int(here.winner == state.to_move)
        if not shortest_win(replace(here, moves_left=length - made)):
            return 0
        total = 0
        for move in here.legal_moves():
            # Room is kept for a whole win, so that no path is left hanging.
            if len(graph) + length > node_limit:
                graph.graph.update(truncated=True, complete_depth=0)
                break
            after = here.play(move)
            if wins := wins_from(after, made + 1):
                total += wins
                graph.add_edge(_add_node(graph, made, here), _add_node(graph, made + 1, after), move=str(move))
        return total

    graph.graph.update(depth=length, complete_depth=length)
    graph.graph["wins"] = wins_from(state, 0) if length else 0
    return graph


def write_graphml(graph: "nx.Graph[Any]", path: PathLike) -> None:
    """Save a graph for Gephi, Cytoscape or yEd. If that fails, a file already there is left as it was."""
    if not isinstance(graph, nx.Graph):
        raise ValueError(f"graph must be a networkx graph, not {quote(graph)}.")
    with replacing(path) as file:
        nx.write_graphml(_as_text(graph), file)  # with lxml installed, it writes a node at a time


def graphml(graph: "nx.Graph[Any]") -> bytes:
    nx.write_graphml(_as_text(graph), content := io.BytesIO())
    return content.getvalue()


def _as_text(graph: "nx.Graph[Any]") -> "nx.Graph[Any]":
    """GraphML holds only text and numbers, so a state is written as in a record, and moves with spaces between."""
    if not any(isinstance(facts.get("state"), State) for facts in graph.nodes.values()):
        return graph
    graph = graph.copy()
    for facts in (*graph.nodes.values(), *graph.edges.values()):
        if isinstance(facts.get("state"), State):
            facts.update(diagram=facts["state"].diagram, state=json.dumps(record.write_start(facts["state"])))
        if isinstance(facts.get("moves"), tuple):
            facts["moves"] = " ".join(map(str, facts["moves"]))
    return graph


def start_of(graph: MoveGraph) -> State:
    """The state that a move graph grew from."""
    if not isinstance(graph, nx.DiGraph) or "start" not in graph.graph:
        raise ValueError(f"graph must come from move_graph or shortest_wins_graph, not {quote(graph)}.")
    rules = record.read_rules(json.loads(graph.graph["rules"]))
    return record.read_start(json.loads(graph.graph["start"]), rules)


def node_of(graph: MoveGraph, made: int, state: State) -> Node | None:
    """The node that stands for this state's board after that many moves, if the graph has one."""
    return next((node for node, _ in _images(graph, made, state) if node in graph), None)


def route_to(graph: MoveGraph, node: Node) -> list[Move]:
    """Moves that lead from the start to the node. Not every path would do: one may reverse its last move."""
    if node not in graph:
        raise ValueError(f"The graph has no node {quote(node)}.")
    on_the_way = nx.ancestors(graph, node) | {node}
    tried: set[tuple[int, State]] = set()

    def go_on(here: State, moves: list[Move]) -> list[Move] | None:
        if (len(moves), here) in tried or node_of(graph, len(moves), here) not in on_the_way:
            return None
        if len(moves) == node[0]:
            return moves
        tried.add((len(moves), here))
        return next(filter(None, (go_on(here.play(move), [*moves, move]) for move in here.legal_moves())), None)

    route = go_on(start_of(graph), [])
    if route is None:
        raise ValueError(f"No legal moves in this graph lead to {quote(node)}.")
    return route


def _rooted_graph(state: State, depth: int, merge_mirrors: bool, node_limit: int) -> MoveGraph:
    checked_state(state)
    graph = MoveGraph(
        rules=json.dumps(record.write_rules(state.rules)),
        start=json.dumps(record.write_start(state)),
        depth=depth,
        merge_mirrors=merge_mirrors,
        node_limit=whole_number("node_limit", node_limit, 1, MAX_NODE_LIMIT),
        truncated=False,
        complete_depth=depth,
    )
    _add_node(graph, 0, state)
    return graph


def _add_node(graph: MoveGraph, made: int, state: State) -> Node:
    diagram = state.diagram
    winner = "" if state.winner is None else state.rules.color_name(state.winner)
    graph.add_node((made, diagram), depth=made, diagram=diagram, winner=winner)
    return made, diagram


def _add_layer(graph: MoveGraph, states: Iterable[State], made: int) -> dict[str, State]:
    """Add every move from these states, and return the states that they lead to, one for each board."""
    reached: dict[str, State] = {}
    nodes: dict[str, Node] = {}
    for state in states:
        parent, symmetry = next(image for image in _images(graph, made, state) if image[0] in graph)
        for move in state.legal_moves():
            after = state.play(move)
            if after.cells not in reached:
                child = node_of(graph, made + 1, after)
                if child is None and len(graph) >= graph.graph["node_limit"]:
                    graph.graph["truncated"] = True
                    continue
                reached[after.cells], nodes[after.cells] = after, child or _add_node(graph, made + 1, after)
            elif reached[after.cells].barred not in (None, after.barred):
                # What one way of getting here bars, the other allows.
                reached[after.cells] = replace(after, barred=None)
            if not graph.has_edge(parent, nodes[after.cells]):
                graph.add_edge(parent, nodes[after.cells], move=str(_mirrored(move, symmetry, state.rules)))
    return reached


def _images(graph: MoveGraph, made: int, state: State) -> Iterator[tuple[Node, tuple[int, ...] | None]]:
    """The nodes that could stand for the state, each with the symmetry that gives its board."""
    yield (made, state.diagram), None
    if graph.graph["merge_mirrors"]:
        board = state.rules.layout
        for symmetry in board.symmetries[1:]:
            yield (made, format_diagram("".join([state.cells[cell] for cell in symmetry]), board)), symmetry


def _mirrored(move: Move, symmetry: tuple[int, ...] | None, rules: Rules) -> Move:
    if symmetry is None or move.is_call:
        return move
    names, index = rules.layout.names, rules.layout.index
    source = move.source and names[symmetry.index(index[move.source])]
    return Move(source, names[symmetry.index(index[move.target])])
