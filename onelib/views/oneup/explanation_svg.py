"""A turn graph or a proof graph as SVG: a card for each node, down a tree that is as narrow as a phone."""

import textwrap
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from onelib.core.words import counted
from onelib.oneup.engine.state import State
from onelib.oneup.turns import written
from onelib.views import palette
from onelib.views.oneup.pictures import mini_svg
from onelib.views.svg import circle, picture, placed, rect, tag, text

if TYPE_CHECKING:
    from onelib.oneup.explanations import Explanation

WIDTH = 380
_INDENT, _GAP, _BOARD, _LINE = 14, 8, 96, 16
_LETTER = 0.56  # a letter's width, as a share of its size
_PAINTS = {"wins": "#8a4500", "safe": palette.GUIDE, "loses": palette.ALERT}


def explanation_svg(graph: "Explanation", *, action: str = "", values: Mapping[str, str] | None = None) -> str:
    """Each node in `values` is a widget's control, which sends its value to `action`."""
    cards, threads, top = [], [], float(_GAP)
    bottoms: dict[str, float] = {}
    for node, parent, depth in _in_order(graph):
        left = _GAP + _INDENT * depth
        value = (values or {}).get(node)
        card, height = _card(graph, node, parent, WIDTH - _GAP - left, opens=value is not None)
        if value is not None:
            card = tag("g", card, role="button", tabindex=0, data_action=action, data_value=value)
        cards.append(placed(left, top, card))
        if parent is not None:
            threads.append(f"M{left - _INDENT / 2:g} {bottoms[parent]:g}V{top + 18:g}H{left}")
        bottoms[node] = top + height
        top += height + _GAP
    paper = rect(0, 0, WIDTH, top, palette.PAPER, rx=10)
    tree = tag("path", d="".join(threads), fill="none", stroke=palette.MUTED, stroke_width=1.5)
    return picture(WIDTH, top, explanation_words(graph), paper, tree, *cards, role="group" if values else "img")


def explanation_words(graph: "Explanation") -> str:
    """The same as an indented list."""
    return "\n".join(
        "  " * depth + " | ".join(filter(None, _words(graph, node, parent))) for node, parent, depth in _in_order(graph)
    )


def _in_order(graph: "Explanation") -> Iterator[tuple[str, str | None, int]]:
    """Each node with its parent and depth, depth first. A reader may have cut the tree up, or added to it."""
    waiting: list[tuple[str, str | None, int]] = [(node, None, 0) for node in graph if not graph.in_degree(node)]
    seen = set()
    while waiting:
        node, _, depth = found = waiting.pop(0)
        if node not in seen and "state" in graph.nodes[node]:
            seen.add(node)
            yield found
            waiting[:0] = [(child, node, depth + 1) for child in graph[node]]


def _words(graph: "Explanation", node: str, parent: str | None) -> tuple[str, str, str, str]:
    """A node's title, count, moves and sentence."""
    facts, edge = graph.nodes[node], {} if parent is None else graph.edges[parent, node]
    count, moves = "", written(edge.get("moves", ()))
    if "boards" in facts or parent == "winning turn":
        count = counted(edge.get("count", 0), "board" if "boards" in facts else "defence")
        count += f"{' in the sample' * (not graph.graph['exact'])}{', such as' * (edge.get('count') != 1)}:"
    return facts["title"], count, moves, facts["sentence"]


def _card(graph: "Explanation", node: str, parent: str | None, width: float, *, opens: bool) -> tuple[str, float]:
    facts, (title, count, moves, sentence) = graph.nodes[node], _words(graph, node, parent)
    state = facts["state"]
    paint = _PAINTS.get(facts.get("kind", "wins" if state.is_over else ""), palette.INK)
    left, y = _BOARD + 26, 2.0
    board, board_height = _board(state, facts["holes"].split())
    parts = [placed(18, 8, board)]
    for words, size, ink, weight in (
        (title, 14, paint, 700),
        (count, 12.5, palette.MUTED, 400),
        (moves, 12.5, palette.INK, 700),
        (sentence, 12.5, palette.INK, 400),
        (("Play it ›" if "kind" in facts else "Open the next level ›") * opens, 13, palette.GUIDE, 700),
    ):
        room = int((width - left - 6) / (size * _LETTER * (1.12 if weight == 700 else 1)))
        for line in textwrap.wrap(words, room, break_on_hyphens=False):
            y += _LINE
            parts.append(text(left, y, line, size, ink, text_anchor="start", font_weight=weight))
        y += 2 * bool(words)
    height = max(y + 12, board_height + 24)
    frame = rect(0, 0, width, height, "#fff", rx=8, stroke=palette.GRID if paint == palette.INK else paint)
    return frame + "".join(parts), height


def _board(state: State, ringed: list[str]) -> tuple[str, float]:
    """A miniature with its letters and numbers, and its height. A miniature has 12 units a cell, and 2 around."""
    board = state.rules.layout
    unit = _BOARD / (12 * board.width + 4)
    height, parts = unit * (12 * board.height + 4), [mini_svg(state, width=_BOARD)]
    middles = [unit * (8 + 12 * index) for index in range(max(board.width, board.height))]
    parts += (text(middles[at], height + 7, chr(ord("a") + at), 10, palette.MUTED) for at in range(board.width))
    parts += (text(-7, middles[at], board.height - at, 10, palette.MUTED) for at in range(board.height))
    for row, column in (board.place(board.index[name]) for name in ringed):
        parts.append(circle(middles[column], middles[row], 6 * unit, stroke=palette.INK, stroke_width=2))
    return "".join(parts), height
