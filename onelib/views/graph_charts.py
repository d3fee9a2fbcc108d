"""Charts for the graph lesson: the board as a graph, the ways to win, a tree beside its graph, and growth."""

from collections.abc import Mapping, Sequence
from math import ceil
from string import ascii_uppercase

import networkx as nx
from matplotlib.axes import Axes
from matplotlib.patches import Circle
from matplotlib.ticker import StrMethodFormatter

from onelib.core.words import counted
from onelib.oneup.engine.rules import Rules
from onelib.oneup.engine.state import State
from onelib.oneup.graphs import MoveGraph, board_graph
from onelib.views import palette
from onelib.views.charts import Chart, legend, new_chart, panel_title, series_look, write_on

__all__ = ["boards_chart", "goals_chart", "growth_chart", "hole_chart", "tree_chart"]

_HOLE_INCHES = 0.72


def hole_chart(
    holes: "nx.Graph[str]", values: Mapping[str, float], title: str, note: str = "", *, form: str = "{:g}"
) -> Chart:
    """A `board_graph` with a number on each hole, darker for more. Access squares are square."""
    places = _places(holes)
    columns, rows = (max(axis) + 1 for axis in zip(*places.values(), strict=True))
    chart = Chart(title, note, size=(6.4, _HOLE_INCHES * rows + 0.3))
    (axes,) = chart.panels()
    low, high = min(values.values()), max(values.values())
    for (source, target), facts in holes.edges.items():
        bend = {"connectionstyle": "arc3,rad=0.2", "linestyle": ":"} if facts["jump"] else {}
        axes.annotate(
            "", places[source], places[target], arrowprops={"arrowstyle": "-", "color": palette.MUTED, **bend}, zorder=1
        )
    for hole, (x, y) in places.items():
        paint = palette.ramp((values[hole] - low) / (high - low or 1)) if hole in values else palette.PAPER
        marker = "s" if holes.nodes[hole]["access"] else "o"
        axes.plot(x, y, marker, markersize=35, color=paint, markeredgecolor=palette.MUTED)
        write_on(axes, x, y + 0.17, hole, paint, size=7.5)
        write_on(axes, x, y - 0.07, form.format(values[hole]) if hole in values else "", paint, size=10, weight="bold")
    _frame(axes, columns, rows)
    return chart


def goals_chart(rules: Rules) -> Chart:
    """A small board for each set of four holes that wins."""
    board, places = rules.layout, _places(board_graph(rules))
    title = f"{len(board.goals)} ways to win: {counted(len(board.lines), 'line')}, and the access squares"
    goals = sorted(board.goals, key=lambda goal: (goal == board.access, goal[1] - goal[0]))
    rows = ceil(len(board.goals) / 6)
    chart = Chart(title, f"On the {board.height} x {board.width} board.", size=(6.4, 0.9 * rows + 0.2), fit=False)
    chart.set_margins(0.15, 0.15, 0.1, 0.1, wspace=0.2, hspace=0.25)
    for number, axes in enumerate(chart.panels(rows, 6)):
        _frame(axes, board.width, board.height)
        if number < len(board.goals):
            filled = [places[board.names[hole]] for hole in goals[number]]
            axes.plot(*zip(*places.values(), strict=True), "o", color=palette.GRID, markersize=40 / board.width)
            axes.plot(*zip(*filled, strict=True), "o", color=palette.BEARINGS["R"], markersize=45 / board.width)
    return chart


def boards_chart(states: Sequence[State], title: str, note: str = "") -> Chart:
    """The boards side by side."""
    chart = Chart(title, note, size=(6.4, 1.7))
    for axes, state in zip(chart.panels(1, len(states)), states, strict=True):
        draw_board(axes, state, size=8)
    return chart


def draw_board(axes: Axes, state: State, *, size: float) -> None:
    """The bearings as discs, with the columns' letters and the rows' numbers. `size` is the font's."""
    board = state.rules.layout
    for hole in board.holes:
        (y, x), color = board.place(hole), state.cells[hole]
        paint = palette.BEARINGS.get(color)
        axes.add_patch(Circle((x, y), 0.4 if paint else 0.09, facecolor=paint or palette.MUTED))
        if paint:
            write_on(axes, x, y, color, paint, size=size, weight="bold")
    axes.set_xticks(range(board.width), [chr(ord("a") + column) for column in range(board.width)])
    axes.set_yticks(range(board.height), [str(board.height - row) for row in range(board.height)])
    axes.set(xlim=(-0.55, board.width - 0.45), ylim=(board.height - 0.45, -0.55), aspect="equal")
    axes.tick_params(length=0, labelsize=size)
    axes.grid(visible=False)
    axes.spines[:].set_visible(False)


def tree_chart(graph: MoveGraph) -> Chart:
    """A small move graph beside the tree of its paths, with a letter for each board."""
    if len(graph) > len(ascii_uppercase):
        raise ValueError(f"The graph has {len(graph):,} nodes, and there are only {len(ascii_uppercase)} letters.")
    letters = dict(zip(sorted(graph), ascii_uppercase, strict=False))
    lettered = nx.DiGraph(sorted((letters[parent], letters[child]) for parent, child in graph.edges))
    tree = nx.dag_to_branching(lettered)
    title = f"The tree has {counted(len(tree), 'node')}; the graph needs only {len(graph)}"
    chart = Chart(title, "Each letter is one board. Every move goes down a row.", size=(6.4, 2.8))
    panels = zip(chart.panels(1, 2), ("Tree: a node for each sequence", "Graph: a node for each board"), strict=True)
    for (axes, name), shown in zip(panels, (tree, lettered), strict=True):
        labels = {node: shown.nodes[node].get("source", node) for node in shown}
        places = {
            node: ((place + 0.5) / len(row), -depth)
            for depth, row in enumerate(nx.topological_generations(shown))
            for place, node in enumerate(row)
        }
        nx.draw_networkx_edges(shown, places, ax=axes, edge_color=palette.MUTED, node_size=420)
        for node, (x, y) in places.items():
            paint = palette.SERIES[ascii_uppercase.index(labels[node]) % len(palette.SERIES)]
            axes.plot(x, y, "o", color=paint, markersize=20)
            write_on(axes, x, y, labels[node], paint, weight="bold")
        axes.margins(0.1)
        axes.set_axis_off()
        panel_title(axes, name)
    return chart


def growth_chart(counts: Mapping[str, Sequence[int]], title: str, note: str = "") -> Chart:
    """A line for each list of counts by depth, on a scale where steady multiplying is a straight line."""
    chart, axes = new_chart(title, note, x="Moves made", y="How many (× 10 at each gridline)")
    for at, (name, numbers) in enumerate(counts.items()):
        axes.plot(numbers, label=name, **series_look(at))
        end = (len(numbers) - 1, numbers[-1])
        axes.annotate(f"{numbers[-1]:,}", end, (8, 0), textcoords="offset points", va="center", color=palette.INK)
    depths = max(map(len, counts.values()))
    axes.set(yscale="log", xticks=range(depths), xlim=(-0.2, depths - 0.3))
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.minorticks_off()
    legend(axes, loc="upper left")
    return chart


def _places(holes: "nx.Graph[str]") -> dict[str, tuple[int, int]]:
    return {hole: (facts["x"], facts["y"]) for hole, facts in holes.nodes.items()}


def _frame(axes: Axes, columns: int, rows: int) -> None:
    axes.set(xlim=(-0.5, columns - 0.5), ylim=(-0.5, rows - 0.5), aspect="equal")
    axes.set_axis_off()
