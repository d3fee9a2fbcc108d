"""A layered (Sugiyama) layout of a move graph: a layer for each move, ordered so that few lines cross."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from math import ceil, sqrt
from statistics import fmean, median_low

from onelib.oneup.graphs import MoveGraph, Node
from onelib.views.svg import Point

Edge = tuple[Node, Node]

MAX_LINES = 90  # between two layers; any more and each node keeps just one, so that none cross
_SWEEPS = 6
_BOARD_WIDTHS = (42, 80)
_BOARD_GAP = 8
_DOT_PITCHES = (2.5, 24)
_BAND_HEIGHT = 150


@dataclass(frozen=True)
class Layer:
    """The nodes after one number of moves: a row of miniature boards, or a band of dots."""

    places: dict[Node, Point]  # centres
    lines: list[Edge]  # the edges to draw from the layer above
    thinned: bool  # whether some of those edges were left out
    boards: bool
    size: float  # a node's width
    top: float
    bottom: float


def layered_layout(
    graph: MoveGraph,
    rank: Mapping[Node, float],
    *,
    width: float,
    aspect: float,
    min_pitch: float = 0,
    keep: Sequence[Node] = (),
) -> list[Layer]:
    """Lay the graph out from the top down. Of nodes that could go either way round, low `rank` comes first.

    `aspect` is a board's height over its width, and `min_pitch` the least drop from one layer to the next.
    The lines along the path `keep` are never left out.
    """
    layers: list[Layer] = []
    for nodes, lines in _ordered(graph, rank, keep):
        thinned = len(lines) < sum(graph.in_degree(node) for node in nodes)
        top = max(layers[-1].bottom + _gap(len(lines)), layers[-1].top + min_pitch) if layers else 0
        size = min(width / len(nodes) - _BOARD_GAP, _BOARD_WIDTHS[1])
        if boards := size >= _BOARD_WIDTHS[0]:
            height = size * aspect
            pitch = min(width / len(nodes), 2.4 * size)
            places = {node: (_x(i, len(nodes), pitch, width), top + height / 2) for i, node in enumerate(nodes)}
        else:
            places, size, height = _dots(nodes, rank, width, top)
        layers.append(Layer(places, lines, thinned, boards, size, top, top + height))
    return layers


def crossings(lines: Sequence[Edge], position: Mapping[Node, float]) -> int:
    """How many pairs of lines between two layers cross."""
    return sum(
        (position[a] - position[c]) * (position[b] - position[d]) < 0 for (a, b), (c, d) in combinations(lines, 2)
    )


def _ordered(graph: MoveGraph, rank: Mapping[Node, float], keep: Sequence[Node]) -> list[tuple[list[Node], list[Edge]]]:
    """Each layer's nodes from left to right, with the lines that lead down to them."""
    rows: list[list[Node]] = [[] for _ in range(max(made for made, _ in graph) + 1)]
    for node in sorted(graph, key=lambda node: (rank[node], node)):
        rows[node[0]].append(node)
    lines = [[(parent, node) for node in row for parent in sorted(graph.pred[node])] for row in rows]
    sparse = next((made for made, edges in enumerate(lines) if len(edges) > MAX_LINES), len(rows))
    position = _untangled(graph, rows[:sparse], lines[:sparse])
    for made in range(sparse, len(rows)):
        if len(lines[made]) > MAX_LINES:
            kept = {node: median_low(position[parent] for parent in graph.pred[node]) for node in rows[made]}
            kept |= {node: position[parent] for parent, node in pairwise(keep) if node[0] == made}
            lines[made] = [(parent, node) for parent, node in lines[made] if position[parent] == kept[node]]
            position |= _numbered(sorted(rows[made], key=kept.__getitem__))
        else:
            position |= _beside(rows[made], graph.pred, position)
    return [(sorted(row, key=position.__getitem__), edges) for row, edges in zip(rows, lines, strict=True)]


def _untangled(graph: MoveGraph, rows: list[list[Node]], lines: list[list[Edge]]) -> dict[Node, float]:
    """The barycentre heuristic: sweep down and up, moving each node to the middle of its neighbours; keep the best."""
    position = {node: place for row in rows for node, place in _numbered(row).items()}
    tried = [dict(position)]
    for _ in range(_SWEEPS):
        for sweep, neighbors in ((rows[1:], graph.pred), (rows[-2:0:-1], graph.succ)):
            for row in sweep:
                position |= _beside(row, neighbors, position)
            tried.append(dict(position))
    return min(tried, key=lambda order: sum(crossings(edges, order) for edges in lines))


def _beside(
    row: list[Node], neighbors: Mapping[Node, Mapping[Node, object]], position: dict[Node, float]
) -> dict[Node, float]:
    def middle(node: Node) -> float:
        return fmean(position[near] for near in neighbors[node]) if neighbors[node] else position[node]

    return _numbered(sorted(row, key=middle))


def _numbered(row: list[Node]) -> dict[Node, float]:
    return {node: place for place, node in enumerate(row)}


def _dots(
    nodes: list[Node], rank: Mapping[Node, float], width: float, top: float
) -> tuple[dict[Node, Point], float, float]:
    """Places in columns that keep the nodes' order, with a dot's width and the band's height."""
    smallest, largest = _DOT_PITCHES
    if len(nodes) <= MAX_LINES:
        rows, pitch = 1, min(width / len(nodes), largest)
    else:
        pitch = max(min(sqrt(width * _BAND_HEIGHT / len(nodes)), largest / 2), smallest)
        rows = ceil(len(nodes) / (width // pitch))
    columns = [sorted(nodes[first : first + rows], key=rank.__getitem__) for first in range(0, len(nodes), rows)]
    places = {
        node: (_x(across, len(columns), width / len(columns), width), top + (down + 0.5) * pitch)
        for across, column in enumerate(columns)
        for down, node in enumerate(column)
    }
    return places, pitch * 0.88, rows * pitch


def _x(place: int, count: int, pitch: float, width: float) -> float:
    return width / 2 + (place - (count - 1) / 2) * pitch


def _gap(lines: int) -> float:
    return 84 if 16 < lines <= MAX_LINES else 70
