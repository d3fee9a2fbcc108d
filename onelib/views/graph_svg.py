"""A move graph as SVG: miniature boards where a layer has few, dots where it has many."""

import base64
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise, starmap
from typing import Any

from onelib.core.words import counted
from onelib.oneup.graphs import MoveGraph, Node
from onelib.views import palette
from onelib.views.oneup.graph_guide import LOST, PLACING, Guide, guide_to
from onelib.views.oneup.graph_layout import Edge, Layer, layered_layout
from onelib.views.oneup.pictures import mini_svg
from onelib.views.svg import Point, circle, fitted, picture, placed, rect, tag, text

__all__ = ["draw_move_graph"]

WIDTH = 880
_LEFT, _RIGHT, _WIN_COLUMN, _WIN_BOARD = 112, 14, 100, 68
_WIN, _WIN_INK, _THREAD, _BLANK = "#f08a1c", "#8a4500", "#9aa1ad", "#c6cad1"
_LABEL_SIZE = (42, 15)
_SHADES = 8
_MAX_LABELS = 20  # between two layers


def draw_move_graph(graph: MoveGraph, *, title: str = "") -> "GraphPicture":
    """A picture of a graph from `move_graph` or `shortest_wins_graph`. It shows itself in a notebook.

    A subgraph will do, if legal moves within it lead from the start to each of its nodes.
    """
    return GraphPicture(guide_to(graph), title)


class GraphPicture:
    """A move graph laid out once, to be drawn as often as need be. `svg()` and `png()` give the picture."""

    def __init__(self, guide: Guide, title: str = "") -> None:
        self.guide = guide
        self.title = title or f"{guide.headline}: {self._size_words()}"
        board = guide.start.rules.layout
        self._aspect = (3 * board.height + 1) / (3 * board.width + 1)
        self._scale = sorted(set(guide.distances.values()))
        self._paints = {value: self._paint(value) for value in self._scale}
        self.layers = self._lay_out(WIDTH - _LEFT - _RIGHT, 0)
        # Dots do not show the winning boards, so those get a column of their own.
        self._has_win_column = any(not self.layers[made].boards for made, _ in guide.path)
        if self._has_win_column:
            self.layers = self._lay_out(WIDTH - _LEFT - _RIGHT - _WIN_COLUMN, _WIN_BOARD * self._aspect + 34)
        self.places = {node: point for layer in self.layers for node, point in layer.places.items()}

    def svg(self, *, route: Sequence[Node] = (), action: str | None = None) -> str:
        """`route` is a path to pick out. `action` makes each node a widget's control, which sends "depth diagram"."""
        guide, top = self.guide, 104
        bottom = top + max(layer.bottom for layer in self.layers) + (36 if self._has_win_column else 22)
        notes = self._notes()
        height = bottom + 18 * len(notes) + 4
        body = [
            *map(self._lines, self.layers),
            self._thread(guide.path, _WIN, 5),
            self._thread(route, palette.GUIDE, 2.5),
            *(self._nodes(layer, action) for layer in self.layers),
            tag("g", *self._marks(route), *starmap(_label, self.labels), self._close_up(route), pointer_events="none"),
        ]
        title = self.title
        return picture(
            WIDTH,
            height,
            f"A move graph. {title}. {guide.limit_words}".strip(),
            rect(0.5, 0.5, WIDTH - 1, height - 1, palette.PAPER, rx=10, stroke=palette.GRID),
            text(16, 24, title, fitted(title, WIDTH, 16), text_anchor="start", font_weight=700),
            placed(16, 54, *self._legend()),
            placed(16, top, *self._layer_names()),
            placed(_LEFT, top, *body),
            placed(WIDTH - _WIN_COLUMN / 2 - 8, top, *self._win_column()),
            *(
                text(16, bottom + 4 + 18 * i, words, 12, ink, text_anchor="start")
                for i, (words, ink) in enumerate(notes)
            ),
        )

    def png(self, *, zoom: float = 1.5) -> bytes:
        from onelib.views.display import svg_to_png  # not at the top, since a browser draws only the SVG

        return svg_to_png(self.svg(), zoom=zoom, few_colors=True)

    def __repr__(self) -> str:
        return f"<{self.title}>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {"image/png": base64.b64encode(self.png()).decode(), "text/plain": repr(self)}
        return data, {"image/png": {"width": WIDTH, "alt": self.title}}

    @cached_property
    def labels(self) -> list[tuple[Point, str, bool]]:
        """Each move that is written on its line: where, its words, and whether it is part of the shortest win."""
        graph, winning = self.guide.graph, set(pairwise(self.guide.path))
        found: list[tuple[Point, str, bool]] = []
        for above, layer in pairwise(self.layers):
            if _is_fan(layer):
                for edge in layer.lines:
                    x, y = self._ends(edge)[1]
                    found.append(((x, y + _LABEL_SIZE[1] / 2), graph.edges[edge]["move"], edge in winning))
                continue
            if not (above.boards and layer.boards):
                continue
            # A layer's lines are all labelled or else only the win's: a few here and there would mislead.
            for edges in (layer.lines[: _MAX_LABELS + 1], [edge for edge in layer.lines if edge in winning]):
                if len(edges) <= _MAX_LABELS and (spots := self._label_spots(edges)):
                    found += ((spots[edge], graph.edges[edge]["move"], edge in winning) for edge in edges)
                    break
        return found

    def _lay_out(self, width: float, min_pitch: float) -> list[Layer]:
        guide = self.guide
        rank = guide.distances | {node: guide.distances[node] - 0.5 for node in guide.path}
        return layered_layout(guide.graph, rank, width=width, aspect=self._aspect, min_pitch=min_pitch, keep=guide.path)

    def _paint(self, value: float) -> str:
        if value in (0, PLACING, LOST):
            return {0: _WIN, PLACING: _BLANK, LOST: palette.ALERT}[value]
        steps = [step for step in self._scale if 0 < step < PLACING]
        # Distances up to 8 have the same colours in every picture. Further off, the scale slides along.
        palest = max(steps[-1], _SHADES)
        darkest = min(steps[0], palest - _SHADES + 1)
        return palette.ramp(1 - (value - darkest) / (palest - darkest))

    def _size_words(self) -> str:
        graph = self.guide.graph
        if graph.graph.get("wins"):
            ways = f"{'at least ' * graph.graph['truncated']}{counted(graph.graph['wins'], 'way')}"
            return f"{ways}, through {counted(len(graph), 'board')}"
        merged = ", mirror images merged" * graph.graph["merge_mirrors"]
        first = "the first " * graph.graph["truncated"]
        return f"{first}{counted(len(graph), 'node')} within {counted(max(graph)[0], 'move')}{merged}"

    def _notes(self) -> list[tuple[str, str]]:
        notes = [(self.guide.limit_words, palette.ALERT)]
        if any(layer.thinned for layer in self.layers):
            words = "Where lines would crowd, only one is drawn to each dot, or to the top of its column of dots."
            notes.append((words, palette.MUTED))
        return [note for note in notes if note[0]]

    def _legend(self) -> Iterator[str]:
        x, name = 0.0, self.guide.color.capitalize()
        if steps := [value for value in self._scale if value < PLACING]:
            words = f"Moves that {name} still needs, at least:"
            yield text(x, 0, words, 12.5, text_anchor="start")
            x += 6.9 * len(words) + 12
            pitch = min(23, 280 / len(steps))
            for value in steps:
                yield self._badge((x, 0), value, pitch * 0.44)
                x += pitch
            x += 14
        for value, words in ((PLACING, "still placing"), (LOST, "someone else won")):
            if value in self._scale:
                yield self._badge((x + 10, 0), value, 10) + text(x + 25, 0, words, 12.5, text_anchor="start")
                x += 40 + 6.9 * len(words)
        if self.guide.path:
            yield rect(x, -2.5, 24, 5, _WIN, rx=2.5) + text(x + 30, 0, "a shortest win", 12.5, text_anchor="start")

    def _layer_names(self) -> Iterator[str]:
        for made, layer in enumerate(self.layers):
            y = (layer.top + layer.bottom) / 2
            yield text(0, y - 15, f"Move {made}" if made else "Start", 12.5, text_anchor="start", font_weight=700)
            if made:
                cut = "+" * (made > self.guide.graph.graph["complete_depth"])
                boards = counted(len(layer.places), "board").replace(" ", f"{cut} ")
                yield text(0, y, f"by {self.guide.movers[made - 1]}", 11.5, palette.MUTED, text_anchor="start")
                yield text(0, y + 15, boards, 11.5, palette.MUTED, text_anchor="start")

    def _ends(self, edge: Edge) -> tuple[Point, Point]:
        """Where a line leaves the layer above and meets the layer below, or the label on top of its board."""
        parent, child = edge
        above, below = self.layers[parent[0]], self.layers[child[0]]
        raised = _LABEL_SIZE[1] + 5 if _is_fan(below) else 0
        return (self.places[parent][0], above.bottom), (self.places[child][0], below.top - raised)

    def _lines(self, layer: Layer) -> str:
        lines = list(map(self._ends, layer.lines))
        if layer.thinned:  # one line to each column of dots
            lines = list({end: (start, end) for start, end in lines}.values())
        path = "".join(f"M{x:.1f} {y:.1f}L{to_x:.1f} {to_y:.1f}" for (x, y), (to_x, to_y) in lines)
        return tag("path", d=path, stroke=_THREAD, stroke_width=1.2 if len(lines) < 30 else 0.7)

    def _thread(self, nodes: Sequence[Node], color: str, width: float) -> str:
        points = [point for edge in pairwise(nodes) for point in (*self._ends(edge), self.places[edge[1]])]
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in [*map(self.places.__getitem__, nodes[:1]), *points])
        return tag("polyline", points=path, fill="none", stroke=color, stroke_width=width, stroke_linejoin="round")

    def _nodes(self, layer: Layer, action: str | None) -> str:
        parts = []
        for node, (x, y) in layer.places.items():
            value = self.guide.distances[node]
            control = f' data-action="{action}" data-value="{node[0]} {node[1]}"' if action else ""
            if layer.boards:
                parts.append(f"<g{control}>{self._miniature(node, (x, y), layer.size)}</g>")
            elif layer.size >= 14:
                parts.append(f"<g{control}>{self._badge((x, y), value, layer.size / 2)}</g>")
            else:  # written out by hand, as there may be thousands
                paint = self._paints[value]
                parts.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{layer.size / 2:.1f}" fill="{paint}"{control}/>')
        edge = {} if layer.size >= 14 else {"stroke": palette.MUTED, "stroke_width": layer.size / 30}
        return tag("g", *parts, **edge)

    def _miniature(self, node: Node, point: Point, size: float) -> str:
        value, height = self.guide.distances[node], size * self._aspect
        left, top = point[0] - size / 2, point[1] - height / 2
        frame = rect(
            left - 2, top - 2, size + 4, height + 4, self._paints[value], rx=6, stroke=_THREAD, stroke_width=0.6
        )
        board = placed(left, top, mini_svg(self.guide.board(node), width=size, frame=self._paints[value]))
        return frame + board + ("" if value == PLACING else self._badge((left + size - 6, top + height + 6), value, 8))

    def _badge(self, point: Point, value: float, radius: float) -> str:
        paint, words = self._paints[value], {PLACING: "", LOST: "×"}.get(value, value)
        label = text(
            *point, words, radius * (1.25 if len(str(words)) < 2 else 1.05), palette.ink_on(paint), font_weight=700
        )
        return circle(*point, radius, paint, stroke=palette.MUTED, stroke_width=0.6) + label

    def _marks(self, route: Sequence[Node]) -> Iterator[str]:
        """Rings around the dots of the shortest win, and around the end of the route."""
        ringed = [(node, _WIN) for node in self.guide.path if not self.layers[node[0]].boards]
        for node, color in ringed + [(node, palette.GUIDE) for node in route[-1:]]:
            (x, y), layer = self.places[node], self.layers[node[0]]
            across = max(layer.size, 8) / 2 + (4.5 if layer.boards else 2)
            down = layer.size * self._aspect / 2 + 4.5 if layer.boards else across
            for stroke, width in (("#fff", 5), (color, 3)):
                corner = 8 if layer.boards else across
                yield rect(x - across, y - down, 2 * across, 2 * down, rx=corner, stroke=stroke, stroke_width=width)
            if layer.boards and (value := self.guide.distances[node]) != PLACING:
                yield self._badge((x + across - 10.5, y + down + 1.5), value, 8)

    def _close_up(self, route: Sequence[Node]) -> str:
        """The board of the dot at the end of the route, just above it."""
        if not route or self.layers[route[-1][0]].boards:
            return ""
        (x, y), width = self.places[route[-1]], 100
        board = mini_svg(self.guide.board(route[-1]), width=width, frame=palette.GUIDE)
        return placed(x - width / 2, y - width * self._aspect - 16, board)

    def _label_spots(self, edges: Sequence[Edge]) -> dict[Edge, Point]:
        """A place on each line where its label touches no other; nothing if one has no such place."""
        spots: dict[Edge, Point] = {}
        for edge in edges:
            choices: list[tuple[int, int, Point]] = []
            for share in (0.5, 0.75, 0.36):
                spot = self._along(edge, share)
                if not any(_overlap(spot, other) for other in spots.values()):
                    lines_hidden = sum(abs(self._along(line, share)[0] - spot[0]) < 22 for line in edges)
                    choices.append((lines_hidden, len(choices), spot))
            if not choices:
                return {}
            spots[edge] = min(choices)[-1]
        return spots

    def _along(self, edge: Edge, share: float) -> Point:
        (x, y), (to_x, to_y) = self._ends(edge)
        return x + (to_x - x) * share, y + (to_y - y) * share

    def _win_column(self) -> Iterator[str]:
        if not self._has_win_column:
            return
        guide, state = self.guide, self.guide.start
        middles = [(layer.top + layer.bottom) / 2 for layer in self.layers[: len(guide.path)]]
        yield text(0, -22, "The win", 12.5, _WIN_INK, font_weight=700)
        yield rect(-2.5, middles[0], 5, middles[-1] - middles[0], _WIN)
        for made, y in enumerate(middles):
            if made:
                state = state.play(guide.win[made - 1])
                yield _label((0, (y + middles[made - 1]) / 2), str(guide.win[made - 1]), True)
            yield placed(
                -_WIN_BOARD / 2, y - _WIN_BOARD * self._aspect / 2, mini_svg(state, width=_WIN_BOARD, frame=_WIN)
            )
        if rest := len(guide.win) + 1 - len(guide.path):
            yield text(0, middles[-1] + _WIN_BOARD * self._aspect / 2 + 11, f"and {rest} more", 11.5, _WIN_INK)


def _label(point: Point, move: str, winning: bool) -> str:
    (x, y), (width, height) = point, _LABEL_SIZE
    plate = rect(x - width / 2, y - height / 2, width, height, "#fff", rx=7, stroke=_WIN if winning else palette.GRID)
    return plate + text(x, y, move, 10.5, _WIN_INK if winning else palette.INK, font_weight=700 if winning else None)


def _is_fan(layer: Layer) -> bool:
    """Whether each of the layer's boards has one line to it, so that its move can be written on top of it."""
    return layer.boards and not layer.thinned and len(layer.lines) == len(layer.places)


def _overlap(spot: Point, other: Point) -> bool:
    return all(abs(a - b) < size + 1 for a, b, size in zip(spot, other, _LABEL_SIZE, strict=True))
