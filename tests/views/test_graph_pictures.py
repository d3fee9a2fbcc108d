import io
import math
from itertools import combinations
from xml.etree import ElementTree

import networkx as nx
import pytest
from PIL import Image

from onelib import oneup
from onelib.core.match import Match
from onelib.views import graph_charts
from onelib.views.graph_svg import WIDTH, draw_move_graph
from onelib.views.oneup.graph_guide import LOST
from onelib.views.oneup.graph_layout import crossings
from tests.oneup.graph_cases import LESSON, OPENING, STATES


def words_in(drawing):
    return [element.text for element in ElementTree.fromstring(drawing.svg()).findall(".//{*}text")]


@pytest.mark.parametrize("name", STATES)
def test_every_node_is_drawn_and_nothing_overlaps(name):
    graph = oneup.move_graph(*STATES[name])
    drawing = draw_move_graph(graph)
    controls = ElementTree.fromstring(drawing.svg(action="node")).findall(".//*[@data-action]")
    assert sorted(c.get("data-value") for c in controls) == sorted(f"{made} {diagram}" for made, diagram in graph)
    for layer in drawing.layers:
        assert all(0 < x < WIDTH and layer.top < y < layer.bottom for x, y in layer.places.values())
        assert all(math.dist(a, b) > layer.size for a, b in combinations(layer.places.values(), 2))
        assert {child for _, child in layer.lines} == set(layer.places) - {(0, STATES[name][0].diagram)}
    assert all(above.bottom < below.top for above, below in nx.utils.pairwise(drawing.layers))


def test_move_labels_keep_apart():
    for graph in (oneup.shortest_wins_graph(LESSON), oneup.move_graph(LESSON, 1)):
        labels = draw_move_graph(graph).labels
        assert sorted(words for _, words, _ in labels) == sorted(move for *_, move in graph.edges(data="move"))
        assert all(abs(a[0] - b[0]) > 42 or abs(a[1] - b[1]) > 15 for (a, *_), (b, *_) in combinations(labels, 2))


def test_few_nodes_are_boards_and_many_are_dots_whose_lines_do_not_cross():
    drawing = draw_move_graph(oneup.move_graph(LESSON, 4))
    assert [layer.boards for layer in drawing.layers] == [True, True, False, False, False]
    across = {node: x for node, (x, _) in drawing.places.items()}
    assert drawing.layers[3].thinned
    assert crossings(drawing.layers[3].lines, across) == 0
    assert any("only one is drawn" in words for words in words_in(drawing) if words)


def test_ordering_removes_crossings():
    graph = oneup.move_graph(LESSON, 2)
    drawing = draw_move_graph(graph)
    lines, across = drawing.layers[2].lines, {node: x for node, (x, _) in drawing.places.items()}
    assert crossings(lines, across) < crossings(lines, {node: i for i, node in enumerate(sorted(graph))}) * 0.7
    wins = draw_move_graph(oneup.shortest_wins_graph(LESSON))
    assert not any(crossings(layer.lines, {node: x for node, (x, _) in wins.places.items()}) for layer in wins.layers)


def test_the_picture_does_not_depend_on_the_order_in_which_nodes_were_added():
    graph = oneup.move_graph(LESSON, 3)
    backwards = nx.DiGraph(**graph.graph)
    backwards.add_nodes_from(reversed(list(graph.nodes.items())))
    backwards.add_edges_from(reversed(list(graph.edges(data=True))))
    assert draw_move_graph(backwards).svg() == draw_move_graph(graph).svg()


def test_the_shortest_win_is_marked_as_far_as_the_graph_goes():
    win = oneup.shortest_win(LESSON)
    path = [(made, state.diagram) for made, state in enumerate(Match(LESSON, win).states)]
    whole, part = (draw_move_graph(oneup.move_graph(LESSON, depth)) for depth in (4, 2))
    assert (whole.guide.path, part.guide.path) == (path, path[:3])
    assert [whole.guide.distances[node] for node in path] == [4, 3, 2, 1, 0]
    assert all(edge in whole.layers[edge[1][0]].lines for edge in nx.utils.pairwise(path))
    assert {"a shortest win", *map(str, win)} <= set(words_in(whole))
    assert "and 2 more" in words_in(part)


def test_layers_say_who_moves_and_a_rivals_win_is_not_shown_as_near():
    assert draw_move_graph(oneup.move_graph(OPENING, 4)).guide.movers[:4] == ["red", "green", "red", "red"]
    drawing = draw_move_graph(oneup.move_graph(*STATES["rival one move away"]))
    assert LOST in drawing.guide.distances.values()
    assert "someone else won" in words_in(drawing)


def test_the_node_limit_is_on_the_picture_only_when_it_bites():
    warning = "Cut short at the limit of 100 nodes: complete up to 2 moves, of the 5 asked for."
    assert warning in words_in(draw_move_graph(oneup.move_graph(OPENING, 5, node_limit=100)))
    assert "limit" not in draw_move_graph(oneup.move_graph(OPENING, 2, node_limit=100)).svg()
    assert "may be more wins" in draw_move_graph(oneup.shortest_wins_graph(LESSON, node_limit=7)).svg()


def test_a_title_stays_text_and_the_png_is_full_size():
    drawing = draw_move_graph(oneup.move_graph(LESSON, 1), title="<b>&")
    assert "<b>&" in words_in(drawing)
    assert Image.open(io.BytesIO(drawing.png(zoom=1))).width == WIDTH


def test_other_graphs_are_refused():
    with pytest.raises(ValueError, match="must come from move_graph"):
        draw_move_graph(oneup.board_graph())
    graph = oneup.move_graph(LESSON, 2)
    with pytest.raises(ValueError, match="joined to the start"):
        draw_move_graph(graph.subgraph(node for node in graph if node[0] != 1))


@pytest.mark.parametrize("board", ["4x5", "4x4-outside"])
def test_hole_charts_write_each_value(board):
    holes = oneup.board_graph(oneup.Rules(board=board, advanced=True))
    chart = graph_charts.hole_chart(holes, dict(holes.degree), "Degrees", form="{} ways")
    written = [text.get_text() for text in chart.axes[0].texts if text.get_text()]
    assert written == [words for hole, degree in holes.degree for words in (hole, f"{degree} ways")]


def test_every_list_of_counts_gets_a_line():
    chart = graph_charts.growth_chart({name: [1, 2] for name in "abcde"}, "Growth")
    assert [line.get_label() for line in chart.axes[0].lines] == list("abcde")


def test_chart_titles_are_counted():
    assert graph_charts.goals_chart(oneup.Rules()).title.startswith("18 ways to win: 17 lines")
    assert (
        graph_charts.tree_chart(oneup.shortest_wins_graph(LESSON)).title
        == "The tree has 14 nodes; the graph needs only 11"
    )
    with pytest.raises(ValueError, match="only 26 letters"):
        graph_charts.tree_chart(oneup.move_graph(LESSON, 2))
